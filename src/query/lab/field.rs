//! The teams of a tournament, as one pack has them.

use std::sync::Arc;

use rulepack_base::{Text, text};
use rulepack_rules::Rules;
use rulepack_rules::battle::{Gap, Pairing, Team};

use super::TournamentRequest;
use crate::game::Game;
use crate::game::player::{Assumptions, Cast, Omission};
use crate::query::{Entrant, QueryError};
use crate::{Pack, trainers};

/// The IDs of the trainers that stay out of a tournament.
#[derive(Default)]
pub(super) struct Absent {
    /// No event that a player can get to uses them. They still take part if they are named.
    pub unused: Vec<String>,
    /// The settings skip them. They too take part if they are named.
    skipped: Vec<String>,
    excluded: Vec<String>,
}

impl Absent {
    pub fn find(pack: &Pack, request: &TournamentRequest) -> Result<Self, QueryError> {
        let id_of = |trainer| trainers::id(&pack.data, trainer).to_owned();
        let excluded = Cast::excluded(&pack.data, &request.exclude)?;
        let mut absent = Self { excluded: excluded.into_iter().map(id_of).collect(), ..Self::default() };
        if !request.teams.is_empty() {
            return Ok(absent);
        }
        let game = Game::read(pack);
        for (trainer, omission) in Cast::new(&game, &Assumptions::of(&game)?, &[]).omitted {
            match omission {
                Omission::Excluded => absent.skipped.push(id_of(trainer)),
                Omission::Unused | Omission::Unreached if !request.keep_unused => {
                    absent.unused.push(id_of(trainer));
                }
                _ => {}
            }
        }
        Ok(absent)
    }
}

/// A team that can battle.
pub(super) struct Contender {
    pub entrant: Entrant,
    pub gaps: Vec<Gap>,
}

impl Contender {
    /// The mean level of its members in the game, whatever level they play at.
    pub fn level(&self) -> f64 {
        let party = &self.entrant.team.party;
        let sum: f64 = party.iter().map(|member| f64::from(member.level)).sum();
        sum / party.len() as f64
    }
}

pub(super) struct Field {
    pub rules: Arc<Rules>,
    pub teams: Vec<Contender>,
    /// For each team that cannot battle, the reason.
    pub left_out: Vec<Text>,
    /// For each name that finds no team, the error.
    pub not_found: Vec<QueryError>,
}

/// How many of a tournament's matches show the compiler what its battles are like.
const SAMPLE: usize = 24;

impl Field {
    /// Some teams from all through the field, each against the next.
    pub fn sample(&self, request: &TournamentRequest) -> Vec<Pairing> {
        let neighbours = self.teams.windows(2).step_by(self.teams.len().div_ceil(SAMPLE).max(1));
        let setups = neighbours.map(|two| request.terms.setup([&two[0].entrant.team, &two[1].entrant.team]));
        setups.filter_map(|setup| Pairing::new(&self.rules, &setup).ok()).collect()
    }

    pub fn gather(rules: &Arc<Rules>, request: &TournamentRequest, absent: &Absent) -> Self {
        let mut entrants = Vec::new();
        if request.teams.is_empty() {
            entrants = Entrant::trainers(rules.data());
            entrants.retain(|it| !absent.unused.contains(&it.id) && !absent.skipped.contains(&it.id));
        }
        let mut not_found = Vec::new();
        for (argument, sources) in [("teams", &request.teams), ("with", &request.with)] {
            for source in sources {
                match Entrant::find_all(rules, source) {
                    Ok(found) => entrants.extend(found),
                    Err(error) => not_found.push(error.at(argument)),
                }
            }
        }

        let mut field = Self { rules: rules.clone(), teams: Vec::new(), left_out: Vec::new(), not_found };
        for entrant in entrants {
            if field.find(&entrant.id).is_some() || absent.excluded.contains(&entrant.id) {
                continue;
            }
            // A battle against itself shows whether a team can be built, and which effects it brings.
            let setup = request.terms.setup([&entrant.team, &entrant.team]);
            match Pairing::new(rules, &setup) {
                Ok(battle) => field.teams.push(Contender { entrant, gaps: battle.gaps().to_vec() }),
                Err(error) => {
                    let id = &entrant.id;
                    let reason = error.text();
                    field
                        .left_out
                        .push(text!("{id} is left out: {reason}", "{id} queda fuera: {reason}"; reason));
                }
            }
        }
        field
    }

    pub fn find(&self, id: &str) -> Option<&Contender> {
        self.teams.iter().find(|team| team.entrant.id == id)
    }

    pub fn by_id(&self) -> Vec<(&str, &Team)> {
        self.teams.iter().map(|team| (team.entrant.id.as_str(), &team.entrant.team)).collect()
    }

    /// The IDs that `other` lacks.
    pub fn ids_not_in(&self, other: &Self) -> Vec<String> {
        let ids = self.teams.iter().map(|team| &team.entrant.id);
        ids.filter(|id| other.find(id).is_none()).cloned().collect()
    }
}
