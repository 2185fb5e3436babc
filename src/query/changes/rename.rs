//! `rename`: gives a record another ID, or a trainer another name, in the whole game.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{ChangeDetail, ChangeReport};
use crate::game::record::Kind;
use crate::ide::Project;
use crate::query::{Context, QueryError, RecordRequest};

/// What to rename.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct RenameRecordRequest {
    /// The record's ID or name. A trainer is `TYPE,Name`.
    pub record: String,
    /// Its new ID, or a trainer's new name.
    pub new: String,
    /// The record's kind, where two kinds share its name.
    #[serde(default)]
    pub kind: Option<String>,
    /// How much to tell of the files.
    #[serde(default)]
    pub with: ChangeDetail,
}

/// Works out the changes that rename a record in PBS files, rules, scenarios, events, pictures and sounds.
pub fn rename_record(
    project: &Project,
    request: &RenameRecordRequest,
    context: &Context,
) -> Result<ChangeReport, QueryError> {
    let analysis = project.analysis()?;
    let data = &analysis.pack().data;
    let mut wanted = RecordRequest::new(&request.record);
    wanted.kind.clone_from(&request.kind);
    let record = wanted.find(analysis.pack(), Kind::ALL)?;

    // A look-up takes the first kind that fits. A change must not guess.
    let id = record.id(data);
    let kinds: Vec<_> =
        Kind::ALL.iter().filter(|kind| kind.find(data, id).is_some()).map(|kind| kind.table()).collect();
    if request.kind.is_none() && kinds.len() > 1 {
        let kinds = kinds.join(", ");
        let reason = rulepack_base::text!(
            "several kinds of record have the ID `{id}`; choose one with `--kind`: {kinds}",
            "varias clases de registro tienen el ID `{id}`; elige una con `--kind`: {kinds}"
        );
        return Err(QueryError::argument("kind", reason));
    }
    Ok(ChangeReport::new(analysis.rename_in_game(record, &request.new)?, request.with, context))
}
