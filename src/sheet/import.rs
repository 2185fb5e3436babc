//! Compares a sheet with a table, makes the edits, and tries them out.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use rulepack_pbs::edit::FileEditor;
use rulepack_pbs::write::TableWriter;
use rulepack_pbs::{Diagnostic, Span, Text, text};

use super::edits::{ChangedRow, RowWriter};
use super::error::{BadCell, SheetError};
use super::read::{Meaning, NAME_TITLE, Sheet, bare, id_from_name};
use super::table::{Row, Table};
use super::typed;
use crate::Pack;
use crate::changes::records::{RecordEdits, new_mistakes};
use crate::changes::{ChangeSet, Note};
use crate::ide::Project;
use crate::query::QueryError;

/// The edits that give the table `name` the values of a sheet.
pub(crate) fn import(
    project: &Project,
    name: &str,
    text: &str,
) -> Result<(ChangeSet, Vec<Note>), QueryError> {
    let pack = project.load()?;
    let mut table = Table::new(&pack.data, name);
    let sheet = Sheet::read(text, &mut table)?;
    Ok((changes_for(project, &pack, &table, &sheet)?, sheet.notes))
}

/// The same for a sheet that is already read. `pack` is the project's, and `table` is of that pack.
pub(super) fn changes_for(
    project: &Project,
    pack: &Pack,
    table: &Table,
    sheet: &Sheet,
) -> Result<ChangeSet, QueryError> {
    let mut import = Import { rows: RowIndex::new(table), table, sheet, bad: Vec::new() };
    let changed = import.changed_rows();
    let changes = import.write(pack, &changed).finish()?;
    if !changes.is_empty() {
        import.try_out(pack, &project.after(&changes).load()?, &changed);
    }
    let mut cells = import.bad;
    if cells.is_empty() {
        return Ok(changes);
    }
    cells.sort_by_key(|cell| (cell.row, cell.column.clone()));
    cells.dedup_by_key(|cell| (cell.row, cell.column.clone()));
    Err(SheetError { cells }.into())
}

/// An ID as it is compared: without spaces around its commas, and without a version of 0.
fn tidy_id(table: &Table, typed: &str) -> String {
    table.writer.header(&Vec::from_iter(typed.split(',').map(str::trim)).join(","))
}

/// Finds a table's rows.
struct RowIndex<'t> {
    by_id: HashMap<(&'t str, usize), &'t Row>,
    ids_in_any_case: HashMap<String, &'t str>,
    /// A name that several records have leads to none.
    ids_by_name: HashMap<String, Option<&'t str>>,
}

impl<'t> RowIndex<'t> {
    fn new(table: &'t Table) -> Self {
        let by_id = table.rows.iter().map(|row| ((row.id.as_str(), row.member), row)).collect();
        let ids_in_any_case = table.rows.iter().map(|row| (row.id.to_lowercase(), row.id.as_str())).collect();
        let mut ids_by_name = HashMap::new();
        if let Some(column) = table.columns.get_index_of(NAME_TITLE) {
            for row in &table.rows {
                let entry = ids_by_name.entry(bare(&row.cells[column].text));
                entry.and_modify(|id| *id = None).or_insert(Some(row.id.as_str()));
            }
        }
        Self { by_id, ids_in_any_case, ids_by_name }
    }

    fn get(&self, id: &str, member: usize) -> Option<&'t Row> {
        let by_id: &HashMap<(&str, usize), &'t Row> = &self.by_id;
        by_id.get(&(id, member)).copied()
    }

    /// The ID of the record that `id` names in any case, or else `id`.
    fn known_spelling(&self, id: String) -> String {
        let other_case = self.ids_in_any_case.get(&id.to_lowercase()).filter(|_| self.get(&id, 1).is_none());
        other_case.map_or(id, |&known| known.to_owned())
    }
}

struct Import<'t> {
    table: &'t Table,
    sheet: &'t Sheet,
    rows: RowIndex<'t>,
    bad: Vec<BadCell>,
}

impl<'t> Import<'t> {
    fn changed_rows(&mut self) -> Vec<ChangedRow<'t>> {
        let mut changed = Vec::new();
        let mut seen: HashMap<(String, usize), usize> = HashMap::new();
        for (number, cells) in &self.sheet.rows {
            let (id, member) = match self.identify(*number, cells) {
                Ok(identity) => identity,
                Err(cell) => {
                    self.bad.push(cell);
                    continue;
                }
            };
            let is_after_gap =
                |earlier| !seen.contains_key(&(id.clone(), earlier)) && self.rows.get(&id, earlier).is_none();
            if member > 1 && is_after_gap(member - 1) {
                let reason = text!(
                    "the member before this one is missing; number the members from 1, in order",
                    "falta el miembro anterior a este; numera los miembros desde 1 y en orden"
                );
                self.bad.push(BadCell::in_row(*number, reason));
            } else if let Some(earlier) = seen.insert((id.clone(), member), *number) {
                let reason = text!(
                    "row {earlier} is `{id}` too; keep one of them",
                    "la fila {earlier} también es `{id}`; deja solo una"
                );
                self.bad.push(BadCell::in_row(*number, reason));
            } else {
                let old = self.rows.get(&id, member);
                let values = self.changed_values(*number, cells, old);
                if old.is_none() || !values.is_empty() {
                    changed.push(ChangedRow { number: *number, id, member, old, values });
                }
            }
        }
        changed
    }

    /// The record of a row, and the number of its team member.
    fn identify(&self, number: usize, cells: &[String]) -> Result<(String, usize), BadCell> {
        let sheet = self.sheet;
        let cell = |meaning| cells.get(sheet.position(meaning)?).filter(|cell| !cell.is_empty());
        if cells.iter().skip(sheet.titles.len()).any(|cell| !cell.is_empty()) {
            let reason = text!(
                "it has more cells than the header has titles; put text with a separator between quote marks",
                "tiene más celdas que títulos la cabecera; pon entre comillas el texto que lleve un separador"
            );
            return Err(BadCell::in_row(number, reason));
        }
        let name =
            self.table.columns.get_index_of(NAME_TITLE).and_then(|column| cell(Meaning::Value(column)));
        let by_name = |name: &String| match self.rows.ids_by_name.get(&bare(name)) {
            Some(known) => known.map(str::to_owned),
            None => Some(id_from_name(name)),
        };
        let from_name = || name.filter(|_| self.table.writer.has_plain_ids()).and_then(by_name);
        let Some(id) = cell(Meaning::Id).map(|id| tidy_id(self.table, id)).or_else(from_name) else {
            let reason = text!(
                "it has no `ID`; give it one, or delete the row",
                "no tiene `ID`; ponle uno o borra la fila"
            );
            return Err(BadCell::in_row(number, reason));
        };
        let member = if self.table.has_teams() {
            cell(Meaning::Member).and_then(|it| it.parse().ok())
        } else {
            Some(1)
        };
        let Some(member @ 1..) = member else {
            let reason = text!(
                "it needs a `Member`: 1 for the first of the team, 2 for the second, and so on",
                "necesita un `Member`: 1 para el primero del equipo, 2 para el segundo, etc."
            );
            return Err(BadCell::in_row(number, reason));
        };
        let id = self.rows.known_spelling(id);
        if let Some(label) = cells.iter().find(|cell| !cell.is_empty()).filter(|cell| is_summary_label(cell))
            && self.rows.get(&id, member).is_none()
        {
            let capitals = label.to_uppercase();
            let reason = text!(
                "`{label}` looks like a sum of other rows; delete the row, or write `{capitals}` if it is a new record",
                "`{label}` parece una suma de otras filas; borra la fila o, si es un registro nuevo, escribe `{capitals}`"
            );
            return Err(BadCell::in_row(number, reason));
        }
        Ok((id, member))
    }

    fn changed_values(
        &mut self,
        number: usize,
        cells: &[String],
        old: Option<&Row>,
    ) -> IndexMap<usize, String> {
        let mut values = IndexMap::new();
        for (index, (typed, &meaning)) in cells.iter().zip(&self.sheet.meanings).enumerate() {
            let Meaning::Value(column) = meaning else { continue };
            let old = old.map(|old| &old.cells[column]);
            let shown = old.map_or("", |old| &old.text);
            // An empty cell takes a line away. Where there is only a default, it has none to take.
            let has_nothing_to_take = typed.is_empty() && old.is_none_or(|old| old.written.is_none());
            if has_nothing_to_take || typed::is_untouched(typed, shown) {
                continue;
            }
            match typed::value(typed, &self.table.columns[column], self.sheet.has_semicolons) {
                Ok(value) if value == shown => {}
                Ok(value) => {
                    values.insert(column, value);
                }
                Err(mistake) => self.bad.push(self.sheet.bad_cell(number, index, mistake.0)),
            }
        }
        values
    }

    fn write<'p>(&mut self, pack: &'p Pack, changed: &[ChangedRow]) -> RecordEdits<'p> {
        let mut edits = RecordEdits::new(pack);
        let armours = TableWriter::of("armor_types").expect("the table exists");
        for name in &self.sheet.new_armours {
            let added = edits.add(&armours, &id_from_name(name), &[(NAME_TITLE.to_owned(), name.clone())]);
            self.bad.extend(
                added.err().map(|error| BadCell::in_sheet(error.text().prefixed(format!("{name}: ")))),
            );
        }
        let mut writer = RowWriter::new(self.table, edits);
        for row in changed {
            if let Err(refusal) = writer.write(row, self.rows.get(&row.id, 1)) {
                self.blame(row, refusal.column, refusal.reason);
            }
        }
        writer.edits
    }

    fn blame(&mut self, row: &ChangedRow, column: Option<usize>, reason: Text) {
        self.bad.push(match column.and_then(|column| self.sheet.position(Meaning::Value(column))) {
            Some(index) => self.sheet.bad_cell(row.number, index, reason),
            None => BadCell::in_row(row.number, reason),
        });
    }

    /// Blames a cell for each new mistake of the edited pack, and for each value that it reads in another way.
    fn try_out(&mut self, before: &Pack, after: &Pack, changed: &[ChangedRow]) {
        let mut editors = HashMap::new();
        let by_id = changed.iter().fold(HashMap::<_, Vec<_>>::new(), |mut all, row| {
            all.entry(row.id.as_str()).or_default().push(row);
            all
        });
        for (span, finding) in new_mistakes(before, after) {
            let editor =
                editors.entry(span.file).or_insert_with(|| FileEditor::open(&after.stack, span.file).ok());
            let header =
                editor.as_ref().and_then(|editor| Some(editor.header(editor.owner_at(span.start as usize)?)));
            let rows = header.and_then(|header| by_id.get(tidy_id(self.table, &header).as_str()));
            self.blame_for(after, span, finding, rows.map_or(&[], Vec::as_slice));
        }

        let reread = Table::new(&after.data, self.table.writer.table);
        let new_rows = RowIndex::new(&reread);
        let blamed: HashSet<_> = self.bad.iter().filter_map(|cell| cell.row).collect();
        // A member that cannot be read moves the later ones up, so its whole team is passed over.
        let is_sound =
            |row: &&ChangedRow| !by_id[row.id.as_str()].iter().any(|it| blamed.contains(&it.number));
        for row in changed.iter().filter(is_sound) {
            for (&column, wanted) in row.values.iter().filter(|(_, wanted)| !wanted.is_empty()) {
                let (title, kind) = self.table.columns.get_index(column).expect("the column exists");
                let cell = new_rows.get(&row.id, if kind.of_member { row.member } else { 1 });
                let read =
                    cell.zip(reread.columns.get_index_of(title)).map_or("", |(row, at)| &row.cells[at].text);
                if !typed::have_same_parts(read, wanted) {
                    let reason = text!(
                        "the game would read `{wanted}` as `{read}`; write it as the game takes it",
                        "el juego leería `{wanted}` como `{read}`; escríbelo como lo toma el juego"
                    );
                    self.blame(row, Some(column), reason);
                }
            }
        }
    }

    /// `rows` are the changed rows of the record that has the mistake.
    fn blame_for(&mut self, after: &Pack, span: Span, finding: &Diagnostic, rows: &[&ChangedRow]) {
        let sources = after.sources();
        let found = sources.slice(span);
        let line = sources.slice(sources.line_span(span)).trim_start();
        let message = finding.message.clone();
        // A finding that stands for many places is worded for its first.
        let reason = if found == sources.slice(finding.span) {
            match finding.help.clone() {
                Some(help) => text!("{message}; {help}", "{message}; {help}"; message, help),
                None => message,
            }
        } else {
            text!("`{found}` cannot be used here; correct it", "`{found}` no se puede usar aquí; corrígelo")
        };
        let cells =
            rows.iter().flat_map(|&row| row.values.iter().map(move |(&column, value)| (row, column, value)));
        let likeness = |&(_, column, value): &(&ChangedRow, usize, &String)| {
            let has_key = line.starts_with(&self.table.columns[column].key);
            let has_value = value.replace(", ", ",").contains(found) || value.contains(found);
            u8::from(has_key) + 2 * u8::from(has_value)
        };
        match (cells.filter(|cell| likeness(cell) > 0).max_by_key(likeness), rows.first()) {
            (Some((row, column, _)), _) if !line.starts_with('[') => self.blame(row, Some(column), reason),
            (_, Some(row)) => self.blame(row, None, reason),
            _ => {
                let place = format!("{}:{}: ", sources.path(span.file), sources.line(span));
                self.bad.push(BadCell::in_sheet(reason.prefixed(place)));
            }
        }
    }
}

/// Whether a row's first cell is a word that spreadsheets put before a sum or a mean. In capitals it is an ID.
fn is_summary_label(cell: &str) -> bool {
    const LABELS: [&str; 9] =
        ["total", "totals", "subtotal", "sum", "average", "totales", "suma", "promedio", "media"];
    cell != cell.to_uppercase() && LABELS.contains(&cell.to_lowercase().as_str())
}
