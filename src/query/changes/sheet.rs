//! `sheet export` and `sheet import`: a table of records as CSV.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{ChangeDetail, ChangeReport};
use crate::Pack;
use crate::changes::records::MANIFEST;
use crate::ide::Project;
use crate::inspect::find_table;
use crate::query::{Context, QueryError};
use crate::render::csv::{self, Style};
use crate::sheet::{self, Table};

/// A pack that starts from a sheet has the standard rules, with their table of attacks and armour.
const NEW_MANIFEST: &str = "Format = 1\r\nExtends = standard\r\n";

/// Which table to give as CSV.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SheetExportRequest {
    /// A kind of record, such as `moves`.
    pub table: String,
    /// Whether to write semicolons between columns, and decimal commas.
    #[serde(default)]
    pub semicolons: bool,
}

/// The text of a file for another program.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ExportedText {
    /// All of it.
    pub text: String,
}

/// A sheet, and the table that its rows belong to.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SheetImportRequest {
    /// A kind of record, such as `moves`.
    pub table: String,
    /// The sheet, as CSV.
    pub text: String,
    /// Whether the pack's folder is empty or missing, so that the sheet starts a new pack.
    #[serde(default)]
    pub new_pack: bool,
    /// How much to tell of the files.
    #[serde(default)]
    pub with: ChangeDetail,
}

fn table_named(name: &str) -> Result<&'static str, QueryError> {
    find_table(name).map_err(|error| QueryError::argument("table", error.text()))
}

/// Gives a table as CSV.
pub fn sheet_export(
    pack: &Pack,
    request: &SheetExportRequest,
    _: &Context,
) -> Result<ExportedText, QueryError> {
    let table = Table::new(&pack.data, table_named(&request.table)?);
    let style = if request.semicolons { Style::Semicolon } else { Style::Comma };
    Ok(ExportedText { text: csv::write_marked(&table.as_csv_rows(), style) })
}

/// Works out the edits that give a table the values of a sheet.
pub fn sheet_import(
    project: &Project,
    request: &SheetImportRequest,
    context: &Context,
) -> Result<ChangeReport, QueryError> {
    let table = table_named(&request.table)?;
    let mut project = project.clone();
    if request.new_pack {
        let manifest = project.source().root().join(MANIFEST);
        project = project.with_unsaved([(manifest.as_path(), NEW_MANIFEST)]);
    }
    let (mut changes, notes) = sheet::import(&project, table, &request.text)?;
    if request.new_pack {
        changes.create(MANIFEST, NEW_MANIFEST);
    }
    Ok(ChangeReport::new((changes, notes), request.with, context))
}
