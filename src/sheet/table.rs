//! The rows and columns that one table of records has in a spreadsheet.
//!
//! - Base stats have a column each. A trainer has a row for each member of its team.

use indexmap::IndexMap;
use rulepack_pbs::write::{MEMBER_KEY, TableWriter, stats_in_file_order};
use rulepack_pbs::{Data, FieldView, KeySchema, Provenance, RecordView, Span, ValueShape};

use crate::render::csv;

pub(super) const ID_TITLE: &str = "ID";
pub(super) const MEMBER_TITLE: &str = "Member";

/// What separates the lines of a value that has several.
pub(super) const NEXT_LINE: &str = " | ";

/// One column, after those that say which record a row is.
#[derive(Clone, Debug)]
pub(super) struct Column {
    pub key: String,
    /// Which of the key's values it holds, if that key has a column for each.
    pub part: Option<usize>,
    pub shape: ValueShape,
    /// Whether it describes a team member, and not the record.
    pub of_member: bool,
    /// Whether the key may have many lines.
    pub repeats: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Cell {
    pub text: String,
    /// Where the record's own section gives it.
    pub written: Option<Span>,
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    /// As it stands between brackets.
    pub id: String,
    /// The number of the team member, from 1. It is 1 in a table without teams.
    pub member: usize,
    pub header: Option<Span>,
    /// The line that starts the team member.
    pub member_line: Option<Span>,
    /// One for each column.
    pub cells: Vec<Cell>,
}

pub(crate) struct Table {
    pub(super) writer: TableWriter,
    /// By title.
    pub(super) columns: IndexMap<String, Column>,
    pub(super) rows: Vec<Row>,
}

impl Column {
    pub fn new(key: &str, shape: ValueShape, repeats: bool) -> Self {
        Self { key: key.to_owned(), part: None, shape, of_member: false, repeats }
    }

    pub fn is_number(&self) -> bool {
        matches!(self.shape, ValueShape::Whole | ValueShape::Decimal)
    }

    fn cell(&self, fields: &[FieldView], writer: &TableWriter, data: &Data) -> Cell {
        let own: Vec<_> = fields.iter().filter(|field| field.key == self.key).collect();
        let Some(last) = own.last() else { return Cell::default() };
        let mut lines: Vec<_> = own.iter().flat_map(|field| writer.values(field, data)).collect();
        for line in &mut lines {
            if let Some(part) = self.part {
                *line = line.split(',').nth(part).unwrap_or_default().to_owned();
            } else if self.shape == ValueShape::Values {
                // With a space, a spreadsheet does not take `2,5` for a number.
                *line = line.replace(',', ", ");
            }
        }
        let written = last.span.filter(|_| last.provenance == Provenance::Written);
        Cell { text: lines.join(NEXT_LINE), written }
    }
}

impl Table {
    /// `name` is one of [`Data::tables`].
    pub fn new(data: &Data, name: &str) -> Self {
        let writer = TableWriter::of(name).expect("the table exists");
        let records = data.records(name);
        let mut table = Self { writer, columns: IndexMap::new(), rows: Vec::new() };
        table.add_columns(&records, data);
        for record in &records {
            table.add_rows(record, data);
        }
        table
    }

    pub(super) fn has_teams(&self) -> bool {
        !self.writer.member_keys.is_empty()
    }

    /// Whether its columns are the types of armour.
    pub(super) fn is_attack_table(&self) -> bool {
        self.writer.table == "attack_types"
    }

    fn add_column(&mut self, title: &str, column: Column) {
        if ![ID_TITLE, MEMBER_TITLE].contains(&title) {
            self.columns.entry(title.to_owned()).or_insert(column);
        }
    }

    fn add_key(&mut self, key: &KeySchema, of_member: bool, data: &Data) {
        let column = Column { of_member, ..Column::new(key.name, key.shape(), key.repeats) };
        if key.shape() != ValueShape::EveryStat {
            return self.add_column(key.name, column);
        }
        for (part, stat) in stats_in_file_order(data).into_iter().enumerate() {
            self.add_column(stat, Column { part: Some(part), shape: ValueShape::Whole, ..column.clone() });
        }
    }

    fn add_columns(&mut self, records: &[RecordView], data: &Data) {
        let TableWriter { schema, member_keys, .. } = self.writer.clone();
        // Species and forms share their keys, but each has some that the other may not give.
        let is_given = |key: &&KeySchema| {
            records.first().is_none_or(|first| first.fields.iter().any(|it| it.key == key.name))
        };
        for key in schema.keys.iter().filter(is_given) {
            self.add_key(key, false, data);
        }
        if self.has_teams() {
            let first_line = Column { of_member: true, ..Column::new(MEMBER_KEY, ValueShape::Values, false) };
            self.add_column("Species", Column { part: Some(0), ..first_line.clone() });
            self.add_column("Level", Column { part: Some(1), shape: ValueShape::Whole, ..first_line });
        }
        for key in &member_keys {
            self.add_key(key, true, data);
        }
        if self.is_attack_table() {
            for armour in data.armor_types.keys() {
                self.add_column(armour, Column::new(armour, ValueShape::Decimal, false));
            }
        }
        if self.writer.has_encounters() {
            for kind in data.encounter_types.keys() {
                self.add_column(kind, Column::new(kind, ValueShape::Values, true));
            }
        }
        if self.writer.is_dex() {
            self.add_column("Species", Column::new("Species", ValueShape::Values, false));
        }
        // The keys of plugins are kept as text.
        let is_text = |field: &&FieldView| field.value.is_string();
        for record in records {
            for field in record.fields.iter().filter(is_text) {
                self.add_column(&field.key, Column::new(&field.key, ValueShape::Prose, true));
            }
            for field in record.fields.iter().flat_map(|field| &field.parts).filter(is_text) {
                let column = Column { of_member: true, ..Column::new(&field.key, ValueShape::Prose, true) };
                self.add_column(&field.key, column);
            }
        }
    }

    fn add_rows(&mut self, record: &RecordView, data: &Data) {
        let team = record.fields.iter().find(|field| self.has_teams() && field.key == MEMBER_KEY);
        let parts = team.map_or(&[][..], |team| &team.parts);
        let mut members: Vec<_> = parts.chunk_by(|_, next| next.key != MEMBER_KEY).collect();
        if members.is_empty() {
            members.push(&[]);
        }
        for (fields, member) in members.into_iter().zip(1..) {
            let cell = |column: &Column| match column.of_member {
                true => column.cell(fields, &self.writer, data),
                // What a trainer has apart from its team is on its first row.
                false if member == 1 => column.cell(&record.fields, &self.writer, data),
                false => Cell::default(),
            };
            let cells = self.columns.values().map(cell).collect();
            let member_line = fields.first().and_then(|first| first.span);
            let id = self.writer.header(&record.id);
            self.rows.push(Row { id, member, header: record.span, member_line, cells });
        }
    }

    /// The titles, and then every row.
    pub fn as_csv_rows(&self) -> Vec<Vec<csv::Cell>> {
        let mut titles = vec![csv::Cell::text(ID_TITLE)];
        titles.extend(self.has_teams().then(|| csv::Cell::text(MEMBER_TITLE)));
        titles.extend(self.columns.keys().map(csv::Cell::text));
        let mut lines = vec![titles];
        for row in &self.rows {
            let mut line = vec![csv::Cell::text(row.id.replace(',', ", "))];
            line.extend(self.has_teams().then(|| csv::Cell::number(row.member)));
            for (column, Cell { text, .. }) in self.columns.values().zip(&row.cells) {
                line.push(if column.is_number() { csv::Cell::number(text) } else { csv::Cell::text(text) });
            }
            lines.push(line);
        }
        lines
    }
}
