//! The pairs of teams that a simulation takes in rotation.
//!
//! - `sim` and `battle watch` both read them here, so that battle `K` has the same teams in each.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rulepack::pbs::{Lang, Text, text};
use rulepack::rules::Rules;
use rulepack::rules::battle::{Pairing, Setup, Team};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::cli::common::Failure;
use crate::cli::input::{json_lines_of, read_text};
use crate::cli::teams::{self, Entrant, Terms};

/// The most teams in one file that can all meet each other.
const MAX_TEAMS: usize = 200;

#[derive(clap::Args)]
#[group(id = "lineup")]
pub struct Args {
    /// The first side: a trainer, as `TYPE,Name` or just `Name`, or a file with a team in Showdown's format
    /// [default: a trainer drawn by the seed]
    first: Option<String>,
    /// The second side [default: the trainer nearest in level]
    second: Option<String>,
    /// Pairs of teams to take in rotation, as JSON Lines; or teams in Showdown's format, which all meet
    #[arg(long, value_name = "FILE", conflicts_with = "first")]
    teams: Option<PathBuf>,
    /// Play each pair of teams twice running, the two policies changing teams
    #[arg(long)]
    pub mirror: bool,
    #[command(flatten)]
    pub terms: Terms,
}

/// The three lists run side by side, and are never empty.
#[derive(Default)]
pub struct Lineup {
    pub sides: Vec<[Entrant; 2]>,
    pub setups: Vec<Setup>,
    pub pairings: Vec<Pairing>,
    /// An `id` and an `error` for each line that was left out.
    pub errors: Vec<Value>,
}

#[derive(Deserialize)]
struct Line {
    size: Option<u8>,
    sides: [Team; 2],
}

impl Args {
    /// Reads the teams, and shows what is wrong with any line of them.
    pub fn read(&self, rules: &Arc<Rules>, seed: u64, lang: Lang) -> Result<Lineup, Failure> {
        let mut lineup = Lineup::default();
        let mut meet = |sides: [Entrant; 2]| {
            let setup = self.terms.setup([&sides[0].team, &sides[1].team]);
            lineup.add(rules, sides, setup).map_err(Failure)
        };
        let Some(path) = &self.teams else {
            meet(teams::pair(rules, [self.first.as_deref(), self.second.as_deref()], seed)?)?;
            return Ok(lineup);
        };
        let (written, name) = (read_text(path)?, path.display());
        if written.lines().any(|line| line.trim_start().starts_with('{') && line.contains('"')) {
            self.read_lines(&mut lineup, rules, path, &written, lang);
        } else {
            let all = Entrant::of_showdown(rules, path, &written)?;
            if all.len() > MAX_TEAMS {
                return Err(Failure(text!(
                    "{name} has more than {MAX_TEAMS} teams; split it, or use `rulepack tournament`",
                    "{name} tiene más de {MAX_TEAMS} equipos; divídelo o usa `rulepack tournament`"
                )));
            }
            for (at, first) in all.iter().enumerate() {
                all[at + 1..].iter().try_for_each(|second| meet([first.clone(), second.clone()]))?;
            }
        }
        if lineup.pairings.is_empty() {
            return Err(Failure(text!(
                "{name} has no two teams that can meet; give lines with `sides`, or teams under `=== Name ===` lines",
                "{name} no tiene dos equipos que puedan enfrentarse; pon líneas con `sides`, o equipos bajo líneas \
                 `=== Nombre ===`"
            )));
        }
        Ok(lineup)
    }

    fn read_lines(&self, lineup: &mut Lineup, rules: &Rules, path: &Path, written: &str, lang: Lang) {
        for line in json_lines_of(path, written) {
            let added = line.parse(|value| Line::deserialize(value)).and_then(|Line { size, sides }| {
                let mut setup = self.terms.setup([&sides[0], &sides[1]]);
                if self.terms.size.is_none() {
                    setup.size = size.unwrap_or(1).into();
                }
                let side = |name: Text| Entrant {
                    id: line.id().as_str().map_or_else(|| path.display().to_string(), String::from),
                    name: name.get(lang).to_owned(),
                    team: Team::default(),
                    items: Vec::new(),
                };
                let names = [text!("First side", "Primer bando"), text!("Second side", "Segundo bando")];
                lineup.add(rules, names.map(side), setup)
            });
            if let Err(error) = added.map_err(|error| line.locate(&error)) {
                lineup.errors.push(json!({"id": line.id(), "error": error.get(lang)}));
                super::complain(error, lang);
            }
        }
    }
}

impl Lineup {
    fn add(&mut self, rules: &Rules, sides: [Entrant; 2], setup: Setup) -> Result<(), Text> {
        self.pairings.push(Pairing::new(rules, &setup).map_err(|error| error.text())?);
        self.sides.push(sides);
        self.setups.push(setup);
        Ok(())
    }
}
