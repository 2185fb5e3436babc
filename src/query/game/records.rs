//! `records`: the IDs and names of one kind, for a list to choose from.

use rulepack_base::Lang;
use rulepack_lang::KindId;
use rulepack_rules::Rules;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Pack;
use crate::game::record::{Kind, Record};
use crate::inspect::find_table;
use crate::query::{Context, QueryError};

/// Which kind to list.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct RecordsRequest {
    /// A kind of record, such as `moves`, or a kind of the rules, such as `weathers` or `BattleRule`.
    pub kind: String,
}

/// All of one kind, in the order of the files.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RecordsReport {
    /// Forms are among the species, as `ID_1`. A rule set's hidden moves are left out.
    pub records: Vec<ListedRecord>,
}

/// An ID, with what players call it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ListedRecord {
    /// The ID.
    pub id: String,
    /// Its name in the request's language if the pack has one, or else as its file gives it.
    pub name: String,
}

/// Lists the IDs and names of one kind.
pub fn records(
    pack: &Pack,
    request: &RecordsRequest,
    context: &Context,
) -> Result<RecordsReport, QueryError> {
    let lang = context.lang();
    let unknown = match find_table(&request.kind) {
        Ok(table) => return Ok(RecordsReport { records: of_table(pack, table, lang) }),
        Err(error) => error,
    };
    let rules = pack.playable_rules()?;
    let kind = rule_kind(rules, &request.kind).ok_or_else(|| QueryError::argument("kind", unknown.text()))?;
    let kind_name = rules.program().kind_name(kind);
    let named = |(_, id): (_, &str)| ListedRecord {
        id: id.to_owned(),
        name: rules.display_name(kind_name, id, lang),
    };
    Ok(RecordsReport { records: rules.program().ids(kind).map(named).collect() })
}

fn of_table(pack: &Pack, table: &str, lang: Lang) -> Vec<ListedRecord> {
    let data = &pack.data;
    let in_rules = pack.rules.as_ref().and_then(|rules| Some((rules, rule_kind(rules, table)?)));
    // The rules may translate a name. They call a form by the name of its species, so they are not asked about those.
    let named = |id: &str, written: String| {
        let translated = in_rules
            .filter(|_| Kind::of_table(table) != Some(Kind::Species))
            .map(|(rules, kind)| rules.display_name(rules.program().kind_name(kind), id, lang));
        ListedRecord { id: id.to_owned(), name: translated.filter(|name| name != id).unwrap_or(written) }
    };
    if let Some(kind) = Kind::of_table(table) {
        let is_listed = |record: &Record| match table {
            "forms" => data.species[record.typed()].form > 0,
            _ => !record.is_hidden(data),
        };
        return kind
            .records(data)
            .filter(is_listed)
            .map(|record| named(record.id(data), record.name(data)))
            .collect();
    }
    let mut records = Vec::new();
    for record in data.records(table) {
        let name =
            record.fields.iter().find(|field| field.key == "Name").and_then(|field| field.value.as_str());
        records
            .push(named(&record.id, name.filter(|name| !name.is_empty()).unwrap_or(&record.id).to_owned()));
    }
    records
}

/// The kind of the rules that `word` names: `BattleRule` for itself, for `battle_rule` and for `battle_rules`.
fn rule_kind(rules: &Rules, word: &str) -> Option<KindId> {
    let capitalised = |part: &str| {
        let mut letters = part.chars();
        String::from_iter(letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters))
    };
    let name: String = word.split('_').map(capitalised).collect();
    [("", ""), ("s", ""), ("es", ""), ("ies", "y")].into_iter().find_map(|(plural, singular)| {
        rules.program().kind(&format!("{}{singular}", name.strip_suffix(plural)?))
    })
}
