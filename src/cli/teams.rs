//! Where teams come from, and the terms on which two of them meet.
//!
//! - Every command builds its [`Setup`] through [`Terms::setup`], so that one can replay another's battle.

use std::path::Path;
use std::sync::Arc;

use rulepack::lab::showdown::{self, NamedTeam, TeamError};
use rulepack::lang::Prng;
use rulepack::pbs::{Data, Id, Text, Trainer, text};
use rulepack::rules::Rules;
use rulepack::rules::battle::{Setup, Team};
pub use rulepack::trainers::plain;

use super::common::Failure;
use super::input::read_text;

/// A team, and what to call it.
#[derive(Clone)]
pub struct Entrant {
    /// What to type to get it again.
    pub id: String,
    /// What players call it.
    pub name: String,
    pub team: Team,
    /// The items in its bag.
    pub items: Vec<String>,
}

impl Entrant {
    pub fn of_trainer(data: &Data, id: Id<Trainer>) -> Self {
        Self {
            id: rulepack::trainers::id(data, id).to_owned(),
            name: rulepack::trainers::name(data, id),
            team: Team::of_trainer(data, id),
            items: data.trainers[id].items.iter().map(|&item| data.items.key(item).to_owned()).collect(),
        }
    }

    /// The team that a user has named.
    pub fn find(rules: &Arc<Rules>, typed: &str) -> Result<Self, Failure> {
        let [found] =
            <[Self; 1]>::try_from(Self::find_all(rules, typed)?).map_err(|several: Vec<Self>| {
                let (count, id) = (several.len(), &several[0].id);
                Failure(text!(
                    "{typed} has {count} teams; name one, as in `{id}`",
                    "{typed} tiene {count} equipos; indica uno, como en `{id}`"
                ))
            })?;
        Ok(found)
    }

    /// A trainer, the teams of a file in Showdown's format, or one of them as `FILE#NAME` or `FILE#NUMBER`.
    pub fn find_all(rules: &Arc<Rules>, typed: &str) -> Result<Vec<Self>, Failure> {
        let data = rules.data();
        let of_file = |name: &str| Self::of_showdown(rules, name.as_ref(), &read_text(name.as_ref())?);
        let mut splits = typed.match_indices('#').map(|(at, _)| (&typed[..at], &typed[at + 1..]));
        if typed == "-" || typed.ends_with(".txt") || Path::new(typed).is_file() {
            return of_file(typed);
        }
        let Some((file, part)) = splits.find(|(file, _)| Path::new(file).is_file()) else {
            return Ok(vec![Self::of_trainer(data, find_trainer(data, typed)?)]);
        };
        let all = of_file(file)?;
        let numbered = || all.get(part.parse::<usize>().ok()?.checked_sub(1)?);
        let found = numbered().or_else(|| all.iter().find(|team| team.name == part)).ok_or_else(|| {
            Failure(text!(
                "{file} has no team `{part}`; give a name from a `===` line, or a number from 1 to {}",
                "{file} no tiene el equipo `{part}`; indica el nombre de una línea `===` o un número de 1 a {}",
                all.len()
            ))
        });
        Ok(vec![found?.clone()])
    }

    /// The teams of a file in Showdown's format. There is at least one.
    pub fn of_showdown(rules: &Arc<Rules>, path: &Path, written: &str) -> Result<Vec<Self>, Failure> {
        let file = path.display();
        let all = showdown::read_with_rules(written, rules).map_err(
            |TeamError { line, reason: Text { en, es }, .. }| {
                Failure(text!("{file}:{line}: {en}", "{file}:{line}: {es}"))
            },
        )?;
        if all.is_empty() {
            return Err(Failure(text!(
                "{file} has no team; paste one into it from Showdown's team builder",
                "{file} no tiene ningún equipo; pega uno del constructor de equipos de Showdown"
            )));
        }
        let entrant = |(number, NamedTeam { name, team, .. }): (u32, &NamedTeam)| {
            let is_unique = all.iter().filter(|other| other.name == *name).count() == 1;
            let id = match name {
                _ if all.len() == 1 => file.to_string(),
                Some(name) if is_unique && name.parse::<usize>().is_err() => format!("{file}#{name}"),
                _ => format!("{file}#{number}"),
            };
            Self {
                name: name.clone().unwrap_or_else(|| id.clone()),
                id,
                team: team.clone(),
                items: Vec::new(),
            }
        };
        Ok((1..).zip(&all).map(entrant).collect())
    }

    fn top_level(&self) -> u32 {
        self.team.party.iter().map(|member| member.level).max().unwrap_or(0)
    }
}

/// Every trainer that has a team, in file order.
pub fn trainers(data: &Data) -> Vec<Entrant> {
    let all = data.trainers.ids().map(|id| Entrant::of_trainer(data, id));
    all.filter(|entrant| !entrant.team.party.is_empty()).collect()
}

/// Two teams. For one that is not named, it takes the trainer nearest in level to the other, or one by the seed.
pub fn pair(rules: &Arc<Rules>, named: [Option<&str>; 2], seed: u64) -> Result<[Entrant; 2], Failure> {
    let data = rules.data();
    let [first, second] = named.map(|typed| typed.map(|typed| Entrant::find(rules, typed)).transpose());
    Ok(match (first?, second?) {
        (Some(first), Some(second)) => [first, second],
        (None, Some(second)) => [rival(data, &second)?, second],
        (first, None) => {
            let all = trainers(data);
            let drawn = || all.get(Prng::new(seed).pick(all.len() as u32) as usize).cloned();
            let first = first.or_else(drawn).ok_or_else(no_trainers)?;
            let second = rival(data, &first)?;
            [first, second]
        }
    })
}

/// The trainer whose team is most like this one in level and in number.
pub fn rival(data: &Data, of: &Entrant) -> Result<Entrant, Failure> {
    let distance = |other: &Entrant| {
        let members = other.team.party.len().abs_diff(of.team.party.len());
        (other.name == of.name, other.top_level().abs_diff(of.top_level()) as usize + members)
    };
    trainers(data).into_iter().min_by_key(distance).ok_or_else(no_trainers)
}

fn no_trainers() -> Failure {
    Failure(rulepack::trainers::none())
}

pub fn find_trainer(data: &Data, typed: &str) -> Result<Id<Trainer>, Failure> {
    rulepack::trainers::find(data, typed).map_err(Failure)
}

/// How two teams meet.
#[derive(Clone, Copy, Default, clap::Args)]
pub struct Terms {
    /// Slots a side, or as many as the smaller team can fill [default: 1]
    #[arg(long, value_name = "1..3", value_parser = clap::value_parser!(u8).range(1..=3))]
    pub size: Option<u8>,
    /// Put every member at this level
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    pub level: Option<u32>,
}

impl Terms {
    pub fn setup(self, teams: [&Team; 2]) -> Setup {
        let mut setup = Setup::new(teams[0].clone(), teams[1].clone());
        let smaller = teams[0].party.len().min(teams[1].party.len());
        setup.size = usize::from(self.size.unwrap_or(1)).min(smaller).max(1);
        for member in setup.sides.iter_mut().flat_map(|team| &mut team.party) {
            member.level = self.level.unwrap_or(member.level);
        }
        setup
    }
}
