//! `sim --merge`: adds up the shards of a run. It needs no pack, so no later edit of a pack can stop it.

use std::collections::BTreeSet;

use rulepack_base::{Text, text};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::sim::{FORMAT, SimReport};
use crate::lab::Shard;
use crate::query::{Context, QueryError};

/// The shards to add up.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SimMergeRequest {
    /// Every shard of the run, in any order.
    pub shards: Vec<ShardFile>,
    /// Whether to accept shards between which the pack or the teams were edited.
    #[serde(default)]
    pub allow_edits: bool,
}

/// The stored result of one shard.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ShardFile {
    /// What to call it in an error.
    pub file: String,
    /// The JSON that `sim` gave for the shard.
    pub text: String,
}

impl ShardFile {
    /// A file's name and its content.
    pub fn new(file: impl Into<String>, text: impl Into<String>) -> Self {
        Self { file: file.into(), text: text.into() }
    }

    fn read(&self) -> Result<(Shard, SimReport), QueryError> {
        let name = &self.file;
        let value = serde_json::from_str(&self.text).unwrap_or(Value::Null);
        if value["format"].as_u64().is_some_and(|format| format > FORMAT.into()) {
            return Err(refusal(text!(
                "{name} is from a later version of rulepack; merge it with that version",
                "{name} es de una versión posterior de rulepack; combínalo con esa versión"
            )));
        }
        if let Ok(mut report) = SimReport::deserialize(&value)
            && let Some(shard) = report.shard.take()
            && counts_add_up(&report, shard)
        {
            return Ok((shard, report));
        }
        Err(refusal(text!(
            "{name} is not the result of a shard; make one with `sim --shard I/N --format json`",
            "{name} no es el resultado de un fragmento; créalo con `sim --shard I/N --format json`"
        )))
    }
}

/// The report that the whole run would have given.
pub fn sim_merge(request: &SimMergeRequest, _: &Context) -> Result<SimReport, QueryError> {
    let Some((first_file, other_files)) = request.shards.split_first() else {
        return Err(refusal(text!("give at least one shard", "indica al menos un fragmento")));
    };
    let first_name = &first_file.file;
    let (first_shard, mut whole) = first_file.read()?;
    let count = first_shard.count();
    let mut seen = BTreeSet::from([first_shard.index()]);

    for file in other_files {
        let name = &file.file;
        let (shard, part) = file.read()?;
        if shard.count() != count || !has_same_options(&part, &whole) {
            return Err(refusal(text!(
                "{name} and {first_name} are of different runs; give each shard the same pack, teams and options",
                "{name} y {first_name} son de simulaciones distintas; usa en cada fragmento el mismo paquete y los \
                 mismos equipos y opciones"
            )));
        }
        if part.fingerprint != whole.fingerprint && !request.allow_edits {
            return Err(refusal(text!(
                "{name} and {first_name} are of different runs: the pack, the teams, `--level` or `--size` changed; \
                 if the change cannot affect these battles, as with an edited description, add `--allow-edits`",
                "{name} y {first_name} son de simulaciones distintas: ha cambiado el paquete, los equipos, `--level` \
                 o `--size`; si el cambio no afecta a estos combates, como al editar una descripción, añade \
                 `--allow-edits`"
            )));
        }
        if !seen.insert(shard.index()) {
            let shard_name = String::from(shard);
            return Err(refusal(text!(
                "{name} repeats shard {shard_name}; give each shard once",
                "{name} repite el fragmento {shard_name}; indica cada fragmento una vez"
            )));
        }
        // A later release may have an effect that an earlier one lacked. The run is still the same.
        whole.gaps.extend(part.gaps);
        whole.unused_bags |= part.unused_bags;
        whole.run.merge(part.run);
    }

    if let Some(index) = (1..=count).find(|index| !seen.contains(index)) {
        return Err(refusal(text!(
            "shard {index}/{count} is missing; add its file",
            "falta el fragmento {index}/{count}; añade su archivo"
        )));
    }
    Ok(whole.with_rates())
}

fn refusal(reason: Text) -> QueryError {
    QueryError::argument("shards", reason)
}

fn has_same_options(one: &SimReport, other: &SimReport) -> bool {
    one.plan == other.plan
        && one.planned == other.planned
        && one.teams == other.teams
        && one.pairings == other.pairings
}

/// Whether the report accounts for each battle of its shard exactly once.
fn counts_add_up(report: &SimReport, shard: Shard) -> bool {
    // The numbers come from a file, so the sums use a type in which they cannot overflow.
    let sum = |counts: &[u64]| counts.iter().map(|&count| u128::from(count)).sum::<u128>();
    let tally = report.run.tally;
    let stopped = report.run.stopped.as_ref().map_or(0, |stopped| stopped.count);
    let numbers = shard.numbers(report.planned);
    sum(&[tally.wins[0], tally.wins[1], tally.draws]) == u128::from(tally.battles)
        && sum(&[tally.battles, stopped]) == u128::from(numbers.end - numbers.start)
}
