//! Writes loaded records as the lines of today's PBS files.
//!
//! - Only what a file gives is written, so defaults stay defaults and a form still inherits.
//! - What could not be read is not in the records, and so is not written.

use serde_json::Value;

use crate::data::{FORMS_FILE, FORMS_TABLE, Header, KINDS, Record};
use crate::{
    Data, EncounterTable, FacilityMember, FieldView, FileSchema, KeySchema, MapConnection, ParameterKind,
    Provenance, RecordView, RegionalDex, Sources, Span, Species, Trainer, ValueShape,
};

/// The key that starts a team member.
pub const MEMBER_KEY: &str = "Pokemon";

const EVOLUTIONS: &str = "Evolutions";

const INDENT: &str = "    ";

/// The one key whose stats are written with their names.
const NAMED_STATS: &str = "EVs";

/// One line of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// Its text, without a line end.
    pub text: String,
    /// Where its value was read from.
    pub span: Span,
}

/// How one table is written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TableWriter {
    /// The table's name in an export.
    pub table: &'static str,
    /// Its file and its keys.
    pub schema: FileSchema,
    /// The keys of a team member, if its records have teams.
    pub member_keys: Vec<KeySchema>,
    header: Header,
}

impl TableWriter {
    /// The writer for one of [`Data::tables`].
    pub fn of(table: &str) -> Option<Self> {
        let table = Data::tables().find(|&known| known == table)?;
        let keys_of = if table == FORMS_TABLE { Species::KIND.table } else { table };
        let header = KINDS.iter().find(|kind| kind.table == keys_of)?.header;
        let mut schemas = crate::schema().into_iter().filter(|schema| schema.table == keys_of);
        let mut schema = schemas.next()?;
        if table == FORMS_TABLE {
            schema.file = Some(FORMS_FILE);
        }
        let member_keys = schemas.next().map(|members| members.keys).unwrap_or_default();
        Some(Self { table, schema, member_keys, header })
    }

    /// Whether each record has an ID that its maker chose, and not a number or several parts.
    pub fn has_plain_ids(&self) -> bool {
        matches!(self.header, Header::Id | Header::Species) && self.table != FORMS_TABLE
    }

    /// Whether its records have only a position in their file.
    pub fn is_counted(&self) -> bool {
        self.header == Header::Counted
    }

    /// Whether its records are lists of wild encounters, with one field for each type of encounter.
    pub fn has_encounters(&self) -> bool {
        self.table == EncounterTable::KIND.table
    }

    /// Whether each of its records is one list of species.
    pub fn is_dex(&self) -> bool {
        self.table == RegionalDex::KIND.table
    }

    /// What stands between the brackets of the record with this ID.
    pub fn header(&self, id: &str) -> String {
        let has_version = matches!(self.header, Header::Trainer | Header::Map | Header::Variant);
        let header = id.strip_suffix(",0").filter(|_| has_version).unwrap_or(id);
        // Old versions take the quote marks off a name, and today's would keep them.
        header.replace('"', "")
    }

    /// A field's value as it is written, with one text for each line. An encounter type's first line is its chance.
    pub fn values(&self, field: &FieldView, data: &Data) -> Vec<String> {
        let mut keys = self.schema.keys.iter().chain(&self.member_keys);
        let key = keys.find(|key| key.name == field.key);
        let is_whole_line = key.is_none_or(|key| key.shape() == ValueShape::Prose);
        let line = |value: &Value| match value {
            Value::String(text) if is_whole_line => text.clone(),
            _ => joined(value, &field.key, data),
        };
        let mut lines = match &field.value {
            Value::Array(items) if key.is_some_and(|key| key.repeats) => items.iter().map(line).collect(),
            Value::Object(block) if self.has_encounters() => {
                let slots = block["Slots"].as_array().into_iter().flatten().map(slot);
                std::iter::once(line(&block["StepChance"])).chain(slots).collect()
            }
            value => vec![line(value)],
        };
        lines.retain(|line| !line.is_empty());
        lines
    }

    /// The lines of a record, with the fields that are written at a place that `is_wanted`.
    pub fn lines(
        &self,
        record: &RecordView,
        data: &Data,
        sources: &Sources,
        is_wanted: impl Fn(Span) -> bool,
    ) -> Vec<Line> {
        let is_given = |field: &&FieldView| {
            field.provenance == Provenance::Written && field.span.is_some_and(&is_wanted)
        };
        let given: Vec<_> = record.fields.iter().filter(is_given).collect();
        let own_header = record.span.filter(|&span| is_wanted(span));
        let Some(span) = own_header.or_else(|| given.first()?.span) else { return Vec::new() };

        // These records are one row each, which no version has changed.
        if [MapConnection::KIND.table, FacilityMember::KIND.table].contains(&self.table) {
            return vec![Line { text: sources.slice(span).to_owned(), span }];
        }
        let header = if self.is_counted() { sources.slice(span).to_owned() } else { self.header(&record.id) };
        let mut lines = vec![Line { text: format!("[{header}]"), span }];
        // A team comes last, since a plugin's key after it would be its last member's.
        let is_team = |field: &&FieldView| self.table == Trainer::KIND.table && field.key == MEMBER_KEY;
        let (teams, own): (Vec<_>, Vec<_>) = given.into_iter().partition(is_team);
        for field in own {
            let mut field = field.clone();
            drop_implied_evolutions(&mut field, &record.id, data, sources);
            fill_in_levels(&mut field, data);
            self.push_field(&field, "", data, &mut lines);
        }
        for part in teams.into_iter().flat_map(|team| &team.parts) {
            let indent = if part.key == MEMBER_KEY { "" } else { INDENT };
            self.push_field(part, indent, data, &mut lines);
        }
        lines
    }

    fn push_field(&self, field: &FieldView, indent: &str, data: &Data, lines: &mut Vec<Line>) {
        let key = &field.key;
        let span = field.span.unwrap_or_default();
        let values = self.values(field, data);
        let texts = if self.has_encounters() {
            encounter_rows(key, &values)
        } else if self.is_dex() {
            values.iter().flat_map(|list| list.split(',')).map(str::to_owned).collect()
        } else {
            values.iter().map(|value| format!("{indent}{key} = {value}")).collect()
        };
        lines.extend(texts.into_iter().map(|text| Line { text, span }));
    }
}

/// Gives a 0 to each evolution that lacks its number. Before version 19 that was allowed, and meant 0.
pub fn fill_in_levels(field: &mut FieldView, data: &Data) {
    let links = match (field.key.as_str(), &mut field.value) {
        (EVOLUTIONS, Value::Array(links)) => links.as_mut_slice(),
        ("EvolvesFrom", link) => std::slice::from_mut(link),
        _ => return,
    };
    for link in links.iter_mut().filter_map(Value::as_array_mut) {
        let [_, Value::String(method), parameter @ Value::Null] = &mut link[..] else { continue };
        let kind = data.evolution_methods.get(method).map(|method| method.parameter);
        if matches!(kind, Some(ParameterKind::Level | ParameterKind::Number)) {
            *parameter = 0.into();
        }
    }
}

/// Leaves out the links that reading adds to a species when only one of its forms evolves.
fn drop_implied_evolutions(field: &mut FieldView, id: &str, data: &Data, sources: &Sources) {
    let Some(species) = data.species.get(id).filter(|_| field.key == EVOLUTIONS) else { return };
    let Value::Array(links) = &mut field.value else { return };
    let own_line = field.span.map(|span| sources.line_span(span));
    let mut evolutions = species.evolutions.iter();
    links.retain(|_| {
        evolutions.next().is_none_or(|link| {
            !data.evolution_methods[link.method].placeholder || Some(sources.line_span(link.span)) == own_line
        })
    });
}

/// The rows for a type of encounter, given its chance and then its slots.
pub fn encounter_rows(encounter_type: &str, values: &[String]) -> Vec<String> {
    let Some((chance, slots)) = values.split_first() else { return Vec::new() };
    let slots = slots.iter().map(|slot| format!("{INDENT}{slot}"));
    std::iter::once(format!("{encounter_type},{chance}")).chain(slots).collect()
}

/// The stats that a file lists without their names, in the order that it lists them.
pub fn stats_in_file_order(data: &Data) -> Vec<&str> {
    let listed = data.stats.iter().filter(|(_, stat)| stat.main && stat.pbs_order.is_some());
    let mut stats: Vec<_> = listed.collect();
    stats.sort_by_key(|(_, stat)| stat.pbs_order);
    stats.into_iter().map(|(id, _)| data.stats.key(id)).collect()
}

/// A slot gives its highest level only if that is not its lowest.
fn slot(value: &Value) -> String {
    let mut parts: Vec<_> = value.as_array().into_iter().flatten().map(single).collect();
    if matches!(&parts[..], [_, _, lowest, highest] if lowest == highest) {
        parts.pop();
    }
    parts.join(",")
}

fn joined(value: &Value, key: &str, data: &Data) -> String {
    let mut cells = Vec::new();
    push_cells(value, key, data, &mut cells);
    while cells.last().is_some_and(String::is_empty) {
        cells.pop();
    }
    cells.join(",")
}

fn push_cells(value: &Value, key: &str, data: &Data, cells: &mut Vec<String>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| push_cells(item, key, data, cells)),
        Value::Object(stats) if key == NAMED_STATS => {
            for (stat, amount) in stats.iter().filter(|&(_, amount)| amount != 0) {
                cells.extend([stat.clone(), single(amount)]);
            }
        }
        Value::Object(stats) => {
            let amounts = stats_in_file_order(data).into_iter().filter_map(|stat| stats.get(stat));
            cells.extend(amounts.map(single));
        }
        _ => cells.push(single(value)),
    }
}

fn single(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) if text.contains(',') && !text.contains('"') => format!("\"{text}\""),
        Value::String(text) => text.clone(),
        Value::Number(number) if number.is_f64() => number.as_f64().unwrap_or_default().to_string(),
        _ => value.to_string(),
    }
}
