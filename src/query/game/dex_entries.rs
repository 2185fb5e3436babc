//! `dex_index`, `dex_entry` and `dex_values`: a game's wiki as data, for a tool that shows it to the game's makers.
//!
//! - The pages are those of `dex`, with what no player can reach added. Paths of pictures are from the game's folder.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{DexKind, DexPage, RecordLabel};
use crate::Pack;
use crate::query::{Context, QueryError, ShowRequest, WrittenAt};

/// It has no fields yet.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct DexIndexRequest {}

/// Every page of the wiki.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DexIndexReport {
    /// Kind by kind, each in the order of its files.
    pub entries: Vec<DexListing>,
}

/// One page, as a list shows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DexListing {
    /// What it is about.
    pub kind: DexKind,
    /// The ID of a record, or the number of a map.
    pub id: String,
    /// What players call it.
    pub name: String,
    /// The path of its small picture.
    pub icon: Option<String>,
    /// The IDs of its types.
    pub types: Vec<String>,
    /// One line about it.
    pub summary: String,
}

/// Lists the pages of the wiki.
pub fn dex_index(pack: &Pack, _: &DexIndexRequest, context: &Context) -> Result<DexIndexReport, QueryError> {
    Ok(DexIndexReport { entries: crate::dex::index(pack, context.lang()) })
}

/// Which page to give.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct DexEntryRequest {
    /// What it is about.
    pub kind: DexKind,
    /// The ID or the name of a record, or the number of a map.
    pub record: String,
}

impl DexEntryRequest {
    /// A request for this page.
    pub fn new(kind: DexKind, record: impl Into<String>) -> Self {
        Self { kind, record: record.into() }
    }
}

/// One page of the wiki.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DexEntryReport {
    /// Its ID, as the index has it.
    pub id: String,
    /// What it says.
    pub page: DexPage,
    /// The records that it is about, for `dex_values`. A map has its tables of encounters and its metadata.
    pub records: Vec<RecordLabel>,
    /// It is false for a species while the rules have errors. The page then lacks evolutions and chains of parents.
    pub is_complete: bool,
}

/// Makes one page of the wiki, without the others.
pub fn dex_entry(
    pack: &Pack,
    request: &DexEntryRequest,
    context: &Context,
) -> Result<DexEntryReport, QueryError> {
    crate::dex::entry(pack, request.kind, &request.record, context.lang())
}

/// One record, as a form.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DexValuesReport {
    /// The header of the first section that defines it.
    pub source: Option<WrittenAt>,
    /// Every key that it may have. A trainer's own keys come first, and then those of each member.
    pub values: Vec<EditableValue>,
}

/// One value that `set_value` can change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct EditableValue {
    /// The `key` to give. Each base stat has its own.
    pub key: String,
    /// The `member` to give, if it is a key of a team member.
    pub member: Option<usize>,
    /// The value that the game uses, even if that is a default. It is empty if there is none.
    pub value: String,
    /// What sort of value it is.
    pub kind: ValueKind,
    /// How it is written, such as `level,MOVE,...`.
    pub grammar: String,
    /// Whether it may have several lines, with ` | ` between them.
    pub has_lines: bool,
    /// If it is an ID, or a plain list of IDs: the kind for which `records` lists them.
    pub ids_of: Option<&'static str>,
    /// If it is one of a few fixed words: those.
    pub options: Vec<String>,
    /// Where the record gives it. A default or an inherited value has no place.
    pub source: Option<WrittenAt>,
}

/// What sort of value a key takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ValueKind {
    /// A whole number.
    Whole,
    /// A number that may have decimals.
    Decimal,
    /// `true` or `false`.
    Truth,
    /// Text with no comma.
    Text,
    /// Any text on one line.
    Prose,
    /// One ID or word.
    Name,
    /// IDs, words or numbers, with commas between them.
    List,
}

/// Lists the values of a record of any kind, with how each is written.
pub fn dex_values(pack: &Pack, request: &ShowRequest, _: &Context) -> Result<DexValuesReport, QueryError> {
    let (table, record) = request.find(pack)?;
    let source = record.span.map(|span| WrittenAt::new(pack, span));
    Ok(DexValuesReport { source, values: crate::sheet::values(pack, table, &record) })
}
