//! The pairs of teams that a simulation takes in rotation.
//!
//! - `sim` and `battle watch` both read them here, so that battle `K` has the same teams in each.

use std::sync::Arc;

use rulepack_base::{Lang, Text, text};
use rulepack_rules::Rules;
use rulepack_rules::battle::{BattleError, Pairing, Policy, Setup, Team};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Entrant, TeamFile, TeamSource, Terms};
use crate::json;
use crate::query::QueryError;

/// The most teams in one file that can all meet each other.
const MAX_TEAMS: usize = 200;

/// Who meets whom: two teams, or a file of many.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct LineupRequest {
    /// The first side. The default is the trainer nearest in level to the second, or else one drawn by the seed.
    pub first: Option<TeamSource>,
    /// The second side. The default is the trainer nearest in level to the first.
    pub second: Option<TeamSource>,
    /// In place of those two: pairs of teams as JSON Lines, or teams in Showdown's format, which all meet.
    pub teams: Option<TeamFile>,
    /// Whether each pair plays two battles in a row, with the policies changing teams.
    pub mirror: bool,
    /// How they meet.
    pub terms: Terms,
}

/// Pairs of teams that can battle. The three lists run side by side, and are never empty.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Lineup {
    /// What to call each pair.
    pub sides: Vec<[Entrant; 2]>,
    /// Each pair's setup.
    pub setups: Vec<Setup>,
    /// Each pair, built for a simulation.
    pub pairings: Vec<Pairing>,
    /// The lines that were left out.
    pub errors: Vec<SkippedLine>,
}

/// A line of a file of teams that was left out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SkippedLine {
    /// Its `id`, or null.
    pub id: Value,
    /// Its place, and what is wrong with it.
    pub error: String,
}

/// A line of JSON Lines.
#[derive(Deserialize)]
struct WrittenPair {
    size: Option<u8>,
    sides: [Team; 2],
}

impl Lineup {
    /// Finds and builds the teams. A bad line of JSON Lines is left out, with a reason in `lang`.
    pub fn new(
        rules: &Arc<Rules>,
        request: &LineupRequest,
        seed: u64,
        lang: Lang,
    ) -> Result<Self, QueryError> {
        let terms = &request.terms;
        terms.check()?;
        let mut lineup =
            Self { sides: Vec::new(), setups: Vec::new(), pairings: Vec::new(), errors: Vec::new() };
        let named = [request.first.as_ref(), request.second.as_ref()];
        let Some(file) = &request.teams else {
            let sides = Entrant::pair(rules, named, seed).map_err(|error| error.at("lineup"))?;
            lineup.add_pair(rules, sides, terms)?;
            return Ok(lineup);
        };
        if named != [None, None] {
            return Err(refused(text!(
                "give `teams`, or `first` and `second`, but not both",
                "indica `teams`, o bien `first` y `second`, pero no las dos cosas"
            )));
        }
        if is_json_lines(&file.text) {
            lineup.add_lines(rules, file, terms, lang);
        } else {
            lineup.add_every_pair(rules, file, terms)?;
        }
        if lineup.pairings.is_empty() {
            return Err(lineup.nobody_meets(&file.file));
        }
        Ok(lineup)
    }

    /// Whether some trainer of pair number `pair` has items that it cannot use under these policies and terms.
    pub(crate) fn leaves_bag_unused(&self, pair: usize, policies: [Policy; 2]) -> bool {
        (0..2).any(|side| {
            let is_used =
                policies[side] == Policy::Trainer && !self.setups[pair].sides[side].items.is_empty();
            !is_used && !self.sides[pair][side].team.items.is_empty()
        })
    }

    fn add(&mut self, rules: &Rules, sides: [Entrant; 2], setup: Setup) -> Result<(), BattleError> {
        self.pairings.push(Pairing::new(rules, &setup)?);
        self.sides.push(sides);
        self.setups.push(setup);
        Ok(())
    }

    fn add_pair(&mut self, rules: &Rules, sides: [Entrant; 2], terms: &Terms) -> Result<(), QueryError> {
        let setup = terms.setup([&sides[0].team, &sides[1].team]);
        self.add(rules, sides, setup).map_err(|error| refused(error.text()))
    }

    fn add_every_pair(
        &mut self,
        rules: &Arc<Rules>,
        file: &TeamFile,
        terms: &Terms,
    ) -> Result<(), QueryError> {
        let all = Entrant::of_file(rules, file).map_err(|error| error.at("lineup"))?;
        if all.len() > MAX_TEAMS {
            let name = &file.file;
            return Err(refused(text!(
                "{name} has more than {MAX_TEAMS} teams; split it, or use `rulepack tournament`",
                "{name} tiene más de {MAX_TEAMS} equipos; divídelo o usa `rulepack tournament`"
            )));
        }
        for (index, first) in all.iter().enumerate() {
            for second in &all[index + 1..] {
                self.add_pair(rules, [first.clone(), second.clone()], terms)?;
            }
        }
        Ok(())
    }

    fn add_lines(&mut self, rules: &Rules, file: &TeamFile, terms: &Terms, lang: Lang) {
        let names = [text!("First side", "Primer bando"), text!("Second side", "Segundo bando")];
        let shown_name = if file.file == "-" { "<stdin>" } else { &file.file };
        for line in json::lines(shown_name, &file.text) {
            let id = line.id();
            let skipped =
                |reason: Text| SkippedLine { id: id.clone(), error: line.locate(&reason).say(lang) };
            let written = match line.read::<WrittenPair>() {
                Ok(written) => written,
                Err(error) => {
                    self.errors.push(skipped(error.text()));
                    continue;
                }
            };
            let mut setup = terms.setup(written.sides.each_ref());
            if terms.size.is_none() {
                setup.size = written.size.unwrap_or(1).into();
            }
            let sides = [0, 1].map(|side| Entrant {
                id: id.as_str().unwrap_or(&file.file).to_owned(),
                name: names[side].say(lang),
                items: Vec::new(),
                team: written.sides[side].clone(),
            });
            if let Err(error) = self.add(rules, sides, setup) {
                self.errors.push(skipped(error.text()));
            }
        }
    }

    /// The error for a file that gave no pair. It starts with what was wrong with each line.
    fn nobody_meets(&self, name: &str) -> QueryError {
        let advice = text!(
            "{name} has no two teams that can meet; give lines with `sides`, or teams under `=== Name ===` lines",
            "{name} no tiene dos equipos que puedan enfrentarse; pon líneas con `sides`, o equipos bajo líneas \
             `=== Nombre ===`"
        );
        let lines: String = self.errors.iter().map(|line| format!("{}\n", line.error)).collect();
        refused(advice.prefixed(lines))
    }
}

fn is_json_lines(written: &str) -> bool {
    written.lines().any(|line| line.trim_start().starts_with('{') && line.contains('"'))
}

fn refused(reason: Text) -> QueryError {
    QueryError::argument("lineup", reason)
}
