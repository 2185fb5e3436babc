//! The teams of a tournament, as one pack has them.

use std::sync::Arc;

use rulepack::pbs::{Text, text};
use rulepack::query::Entrant;
use rulepack::rules::Rules;
use rulepack::rules::battle::{Gap, Pairing, Team};

use super::Args;
use crate::cli::common::Failure;
use crate::cli::teams;

pub struct Contender {
    pub entrant: Entrant,
    /// The mean level of its members, whatever level they play at.
    pub level: f64,
    pub gaps: Vec<Gap>,
}

pub struct Field {
    pub rules: Arc<Rules>,
    pub teams: Vec<Contender>,
    /// Why each team that cannot battle cannot.
    pub left_out: Vec<Text>,
}

impl Field {
    /// `unknown` decides what becomes of a name that finds no team.
    pub fn gather(
        rules: &Arc<Rules>,
        args: &Args,
        unknown: fn(Failure) -> Result<(), Failure>,
    ) -> Result<Self, Failure> {
        let mut entrants = if args.only.is_empty() { Entrant::trainers(rules.data()) } else { Vec::new() };
        for typed in args.only.iter().chain(&args.with) {
            let found =
                Entrant::find_all(rules, &teams::source(typed)?).map_err(|error| Failure(error.text()));
            found.map(|found| entrants.extend(found)).or_else(unknown)?;
        }
        let mut field = Self { rules: rules.clone(), teams: Vec::new(), left_out: Vec::new() };
        for entrant in entrants {
            let (id, team) = (&entrant.id, &entrant.team);
            if field.has(id) {
                continue;
            }
            match Pairing::new(rules, &args.terms.terms().setup([team, team])).map_err(|error| error.text()) {
                Ok(pairing) => {
                    let levels: f64 = team.party.iter().map(|member| f64::from(member.level)).sum();
                    let level = levels / team.party.len() as f64;
                    field.teams.push(Contender { entrant, level, gaps: pairing.gaps().to_vec() });
                }
                Err(Text { en, es }) => {
                    field.left_out.push(text!("{id} is left out: {en}", "{id} queda fuera: {es}"));
                }
            }
        }
        Ok(field)
    }

    pub fn has(&self, id: &str) -> bool {
        self.teams.iter().any(|team| team.entrant.id == id)
    }

    pub fn by_id(&self) -> Vec<(&str, &Team)> {
        self.teams.iter().map(|team| (team.entrant.id.as_str(), &team.entrant.team)).collect()
    }

    /// The IDs that `other` lacks.
    pub fn beyond<'a>(&'a self, other: &Self) -> Vec<&'a str> {
        self.teams.iter().map(|team| team.entrant.id.as_str()).filter(|id| !other.has(id)).collect()
    }
}
