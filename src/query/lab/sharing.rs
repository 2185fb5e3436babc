//! Lets several engines play one run, when they have no memory in common.
//!
//! - A run has one or more stages. A stage is jobs that do not depend on each other, and needs all the stages before it.
//! - The same code plays a whole run and a share of one, so the report is the same however the work was shared.
//! - A part is sealed with the version, the packs and the request. One from any other run is refused, never added in.

use rulepack_base::{Text, text};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::lab::{Shard, named_seed};
use crate::query::QueryError;

/// What one engine found in one stage.
struct Part<'a> {
    stage: usize,
    shard: Shard,
    json: &'a str,
}

impl<'a> Part<'a> {
    fn read(written: &'a str, run_key: u64) -> Option<Self> {
        let (written_seal, sealed) = written.split_once(' ')?;
        if written_seal != seal(run_key, sealed) {
            return None;
        }
        let (stage, rest) = sealed.split_once(' ')?;
        let (shard, json) = rest.split_once(' ')?;
        Some(Self { stage: stage.parse().ok()?, shard: shard.parse().ok()?, json })
    }

    fn write(&self, run_key: u64) -> String {
        let sealed = format!("{} {} {}", self.stage, String::from(self.shard), self.json);
        format!("{} {sealed}", seal(run_key, &sealed))
    }
}

fn seal(run_key: u64, content: &str) -> String {
    format!("{:016x}", named_seed(run_key, content))
}

/// Decides which jobs of a run this engine plays. The default plays them all.
#[derive(Default)]
pub(super) struct Sharing<'a> {
    /// A hash of all that decides the run's results.
    run_key: u64,
    /// What has been played already.
    parts: Vec<Part<'a>>,
    /// This engine's share of the first stage that has not been played. With none, it plays all that is left.
    shard: Option<Shard>,
    /// How many stages have begun.
    stages_begun: usize,
    /// The part that this engine has played.
    pub played: Option<String>,
}

impl<'a> Sharing<'a> {
    pub fn new(run_key: u64, written_parts: &'a [String], shard: Option<Shard>) -> Result<Self, QueryError> {
        let parts = written_parts.iter().map(|written| Part::read(written, run_key)).collect::<Option<_>>();
        let parts = parts.ok_or_else(foreign_part)?;
        Ok(Self { run_key, parts, shard, ..Self::default() })
    }

    /// How many stages have begun.
    pub fn stages_begun(&self) -> usize {
        self.stages_begun
    }

    /// What each share of the next stage came to, in the order of the shards.
    ///
    /// There is nothing if this engine plays only its own share of it. The run must then end here.
    pub fn stage<T: Serialize + DeserializeOwned>(
        &mut self,
        play: impl FnOnce(Shard) -> Result<T, QueryError>,
    ) -> Result<Option<Vec<T>>, QueryError> {
        let stage = self.stages_begun;
        self.stages_begun += 1;
        let known: Vec<_> = self.parts.iter().filter(|part| part.stage == stage).collect();
        if !known.is_empty() {
            return read_stage(known).map(Some);
        }
        let Some(shard) = self.shard else { return Ok(Some(vec![play(Shard::WHOLE)?])) };
        let json = serde_json::to_string(&play(shard)?).expect("a part is plain data");
        self.played = Some(Part { stage, shard, json: &json }.write(self.run_key));
        Ok(None)
    }
}

fn read_stage<T: DeserializeOwned>(mut parts: Vec<&Part<'_>>) -> Result<Vec<T>, QueryError> {
    parts.sort_by_key(|part| part.shard.index());
    let count = parts.len() as u32;
    let has_each_once = (1..).zip(&parts).all(|(index, part)| Shard::new(index, count) == Some(part.shard));
    if !has_each_once {
        let given = Vec::from_iter(parts.iter().map(|part| String::from(part.shard))).join(", ");
        return Err(refusal(text!(
            "a stage has the parts {given}; give each of its parts once, from `1/N` to `N/N`",
            "una etapa tiene las partes {given}; indica cada una de sus partes una vez, de `1/N` a `N/N`"
        )));
    }
    parts.iter().map(|part| serde_json::from_str(part.json).map_err(|_| foreign_part())).collect()
}

/// The error for a part that does not fit the run.
pub(super) fn foreign_part() -> QueryError {
    refusal(text!(
        "a part is of another run, or was changed; give every engine the same version of rulepack, the same packs \
         and the same `run`",
        "una parte es de otra simulación, o se ha modificado; usa en todos los motores la misma versión de rulepack, \
         los mismos paquetes y el mismo `run`"
    ))
}

fn refusal(reason: Text) -> QueryError {
    QueryError::argument("parts", reason)
}
