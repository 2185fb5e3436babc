//! What `sim` prints. As JSON it is also the stored format of a shard.
//!
//! - It holds nothing of the machine or the time, so merged shards print exactly what the whole run does.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use rulepack::lab::{Plan, Run, Shard};
use rulepack::lang::Prng;
use rulepack::pbs::{Lang, Text, text};
use rulepack::rules::Rules;
use rulepack::rules::battle::Gap;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{columns, complain, headings, percent, stoppage};
use crate::cli::battle::narrate;
use crate::cli::common::{Failure, Format, Globals, Outcome, print_json, stdout};
use crate::cli::input::read_text;
use rulepack::query::{Lineup, SkippedLine};

const FORMAT: u32 = 1;
/// Shards store a hash that starts with this. It must never change, or older shards would stop merging.
const HASH_PREFIX: &str = "0.1.0";

/// What the shards of one run have in common.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Subject {
    #[serde(flatten)]
    plan: Plan,
    /// The battles of the whole run.
    planned: u64,
    /// The two teams' IDs, if there are only two.
    teams: Option<[String; 2]>,
    pairings: usize,
    /// Of the pack and the teams. A built-in rule set counts by its name alone.
    fingerprint: String,
    gaps: BTreeSet<Gap>,
}

impl Subject {
    pub fn new(rules: &Rules, lineup: &Lineup, plan: Plan, planned: u64) -> Self {
        let absorb =
            |hash, bytes: &[u8]| bytes.iter().fold(hash, |hash, &it| Prng::stream_seed(hash, it.into()));
        let start = absorb(0, format!("{HASH_PREFIX} {}", rules.fingerprint()).as_bytes());
        let setups = lineup.setups.iter().flat_map(serde_json::to_vec);
        Self {
            plan,
            planned,
            teams: match &lineup.sides[..] {
                [[first, second]] if first.id != second.id => Some([first.id.clone(), second.id.clone()]),
                _ => None,
            },
            pairings: lineup.pairings.len(),
            fingerprint: format!("{:016x}", setups.fold(start, |hash, setup| absorb(hash, &setup))),
            gaps: lineup.pairings.iter().flat_map(|pairing| pairing.gaps()).cloned().collect(),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Summary {
    format: u32,
    #[serde(flatten)]
    run: Run,
    #[serde(flatten)]
    subject: Subject,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    shard: Option<Shard>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    errors: Vec<SkippedLine>,
}

impl Summary {
    pub fn new(run: Run, subject: Subject, shard: Option<Shard>, errors: Vec<SkippedLine>) -> Self {
        Self { format: FORMAT, run, subject, shard, errors }
    }

    /// The whole run, from a file for each of its shards.
    pub fn merge(paths: &[PathBuf]) -> Result<Self, Failure> {
        let (first, mut whole) = Self::read(&paths[0])?;
        let mut seen = BTreeSet::from([first.index()]);
        for path in &paths[1..] {
            let ((shard, mut part), name, other) = (Self::read(path)?, path.display(), paths[0].display());
            // A later release may have an effect that an earlier one lacked. The run is still the same.
            whole.subject.gaps.extend(part.subject.gaps.iter().cloned());
            part.subject.gaps.clone_from(&whole.subject.gaps);
            if part.subject != whole.subject || shard.count() != first.count() {
                return Err(Failure(text!(
                    "{name} and {other} are of different runs; give each shard the same pack, teams and options",
                    "{name} y {other} son de simulaciones distintas; usa en cada fragmento el mismo paquete y los mismos \
                     equipos y opciones"
                )));
            }
            if !seen.insert(shard.index()) {
                let shard = String::from(shard);
                return Err(Failure(text!(
                    "{name} repeats shard {shard}; give each shard once",
                    "{name} repite el fragmento {shard}; indica cada fragmento una vez"
                )));
            }
            whole.run.merge(part.run);
        }
        let count = first.count();
        match (1..=count).find(|index| !seen.contains(index)) {
            None => Ok(whole),
            Some(index) => Err(Failure(text!(
                "shard {index}/{count} is missing; add its file",
                "falta el fragmento {index}/{count}; añade su archivo"
            ))),
        }
    }

    fn read(path: &Path) -> Result<(Shard, Self), Failure> {
        let (value, name) = (serde_json::from_str(&read_text(path)?).unwrap_or(Value::Null), path.display());
        if value["format"].as_u64().is_some_and(|format| format > FORMAT.into()) {
            return Err(Failure(text!(
                "{name} is from a later version of rulepack; merge it with that version",
                "{name} es de una versión posterior de rulepack; combínalo con esa versión"
            )));
        }
        let part = Self::deserialize(&value).ok().and_then(|mut part| Some((part.shard.take()?, part)));
        part.filter(|(shard, part)| part.adds_up(*shard)).ok_or_else(|| {
            Failure(text!(
                "{name} is not the result of a shard; make one with `sim --shard I/N --format json`",
                "{name} no es el resultado de un fragmento; créalo con `sim --shard I/N --format json`"
            ))
        })
    }

    fn adds_up(&self, shard: Shard) -> bool {
        let (Run { tally, stopped, .. }, numbers) = (&self.run, shard.numbers(self.subject.planned));
        tally.wins.iter().try_fold(tally.draws, |sum, &wins| sum.checked_add(wins)) == Some(tally.battles)
            && tally.battles.checked_add(stopped.as_ref().map_or(0, |it| it.count))
                == Some(numbers.end - numbers.start)
    }

    pub fn print(&self, globals: &Globals) -> anyhow::Result<Outcome> {
        let (tally, lang) = (self.run.tally, globals.lang());
        if globals.format == Format::Text {
            self.tell(lang)?;
        } else {
            let mut value = json!(self);
            value["win_rates"] = json!([0, 1].map(|party| tally.win_rate(party)));
            value["intervals"] = json!([0, 1].map(|party| tally.interval(party)));
            value["exact"] = self.subject.gaps.is_empty().into();
            print_json(&value)?;
        }
        if let Some(stopped) = &self.run.stopped {
            complain(stoppage(stopped), lang);
        }
        Ok(Outcome::failed_if(self.run.stopped.is_some() || !self.errors.is_empty()))
    }

    fn party(&self, party: usize) -> Text {
        let Subject { plan, teams, .. } = &self.subject;
        let policy = json!(plan.policies[party]);
        let policy = policy.as_str().unwrap_or_default();
        match (teams, party) {
            _ if plan.mirror => Text::new(policy, policy),
            (Some(ids), _) => text!("{} ({policy})", "{} ({policy})", ids[party]),
            (None, 0) => text!("first side ({policy})", "primer bando ({policy})"),
            (None, _) => text!("second side ({policy})", "segundo bando ({policy})"),
        }
    }

    fn tell(&self, lang: Lang) -> std::io::Result<()> {
        let (mut out, tally, seed) = (stdout(), self.run.tally, self.subject.plan.seed);
        let (battles, length) = (tally.battles, tally.rounds as f64 / tally.battles.max(1) as f64);
        let title = text!(
            "{battles} battles, {length:.1} rounds on average, seed {seed}",
            "{battles} combates, {length:.1} turnos de media, semilla {seed}"
        );
        let shard = self.shard.map(|shard| format!(" ({})", String::from(shard))).unwrap_or_default();
        let example = |at: usize| self.run.examples[at].map(|number| number.to_string()).unwrap_or_default();
        let head = text!("Wins|Rate|95% interval|Example|", "Victorias|Tasa|Intervalo del 95%|Ejemplo|");
        let mut rows = vec![headings(&head, lang)];
        rows.extend([0, 1].map(|party| {
            let (rate, range) =
                (percent(tally.win_rate(party)), tally.interval(party).map(percent).join(" - "));
            vec![
                tally.wins[party].to_string(),
                rate,
                range,
                example(party),
                self.party(party).get(lang).into(),
            ]
        }));
        if tally.draws > 0 {
            let (rate, name) = (percent(tally.draws as f64 / battles as f64), text!("draws", "empates"));
            rows.push(vec![tally.draws.to_string(), rate, String::new(), example(2), name.get(lang).into()]);
        }
        writeln!(out, "{}{shard}\n\n{}", title.get(lang), columns(&rows))?;
        let replay = text!(
            "To see an example, give `rulepack battle watch` the same teams, policy and seed, and `--battle NUMBER`.",
            "Para ver un ejemplo, pasa a `rulepack battle watch` los mismos equipos, política y semilla, y \
             `--battle NÚMERO`."
        );
        let gaps = Vec::from_iter(self.subject.gaps.iter().cloned());
        for remark in [replay].into_iter().chain(narrate::inexact(&gaps)) {
            writeln!(out, "{}", remark.get(lang))?;
        }
        out.flush()
    }
}
