//! Finds the team that a request names: a trainer's, or one written in Showdown's format.

use std::sync::Arc;

use rulepack_lang::Prng;
use rulepack_pbs::{Data, Id, Trainer};
use rulepack_rules::Rules;
use rulepack_rules::battle::Team;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::EntrantError;
use crate::lab::showdown::{self, NamedTeam};
use crate::trainers::{self, TrainerError};

/// How a request names a team.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "give a trainer's name, or an object with `file`, `text` and perhaps `pick`")]
#[non_exhaustive]
pub enum TeamSource {
    /// A trainer of the pack, as `TYPE,Name` or just `Name`.
    Trainer(String),
    /// Teams in Showdown's format.
    File(TeamFile),
}

/// The text of a file of teams.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct TeamFile {
    /// What reports and messages call it. No file is opened.
    pub file: String,
    /// All that it holds.
    pub text: String,
    /// Takes only the team with this name or this number, counting from 1.
    #[serde(default)]
    pub pick: Option<String>,
}

impl TeamFile {
    /// All the teams of a file.
    pub fn new(file: impl Into<String>, text: impl Into<String>) -> Self {
        Self { file: file.into(), text: text.into(), pick: None }
    }
}

/// A team, and what to call it.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Entrant {
    /// What to type to get it again.
    pub id: String,
    /// What players call it.
    pub name: String,
    /// The items in its bag.
    pub items: Vec<String>,
    /// Its members.
    pub team: Team,
}

impl Entrant {
    /// A trainer with its team and its bag.
    pub fn of_trainer(data: &Data, id: Id<Trainer>) -> Self {
        Self {
            id: trainers::id(data, id).to_owned(),
            name: trainers::name(data, id),
            items: data.trainers[id].items.iter().map(|&item| data.items.key(item).to_owned()).collect(),
            team: Team::of_trainer(data, id),
        }
    }

    /// Every trainer that has a team, in file order.
    pub fn trainers(data: &Data) -> Vec<Self> {
        let all = data.trainers.ids().map(|id| Self::of_trainer(data, id));
        all.filter(|entrant| !entrant.team.party.is_empty()).collect()
    }

    /// The one team that a source names.
    pub fn find(rules: &Arc<Rules>, source: &TeamSource) -> Result<Self, EntrantError> {
        let mut all = Self::find_all(rules, source)?;
        let count = all.len();
        let first = all.swap_remove(0);
        match source {
            TeamSource::File(file) if count > 1 => {
                Err(EntrantError::Several { file: file.file.clone(), count, example: first.id })
            }
            _ => Ok(first),
        }
    }

    /// Every team that a source names. There is at least one.
    pub fn find_all(rules: &Arc<Rules>, source: &TeamSource) -> Result<Vec<Self>, EntrantError> {
        let data = rules.data();
        match source {
            TeamSource::Trainer(name) => Ok(vec![Self::of_trainer(data, trainers::lookup(data, name)?)]),
            TeamSource::File(file) => Self::of_file(rules, file),
        }
    }

    /// Two teams. One that is not named is the trainer nearest in level to the other. If neither is named, the
    /// seed draws the first.
    pub fn pair(
        rules: &Arc<Rules>,
        [first, second]: [Option<&TeamSource>; 2],
        seed: u64,
    ) -> Result<[Self; 2], EntrantError> {
        let data = rules.data();
        let first = first.map(|source| Self::find(rules, source)).transpose()?;
        let second = second.map(|source| Self::find(rules, source)).transpose()?;
        let first = match (first, &second) {
            (Some(first), _) => first,
            (None, Some(second)) => second.rival(data)?,
            (None, None) => Self::drawn(data, seed)?,
        };
        let second = match second {
            Some(second) => second,
            None => first.rival(data)?,
        };
        Ok([first, second])
    }

    pub(super) fn of_file(rules: &Arc<Rules>, source: &TeamFile) -> Result<Vec<Self>, EntrantError> {
        let file = &source.file;
        let teams = showdown::read_with_rules(&source.text, rules)
            .map_err(|error| EntrantError::BadLine { file: file.clone(), error })?;
        if teams.is_empty() {
            return Err(EntrantError::EmptyFile(file.clone()));
        }
        let mut all = Vec::new();
        for (index, named) in teams.iter().enumerate() {
            let id = id_in_file(file, &teams, index);
            let name = named.name.clone().unwrap_or_else(|| id.clone());
            all.push(Self { id, name, items: Vec::new(), team: named.team.clone() });
        }
        let Some(pick) = &source.pick else { return Ok(all) };
        let count = all.len();
        let by_number = pick.parse::<usize>().ok().filter(|number| (1..=count).contains(number));
        let by_name = || all.iter().position(|team| team.name == *pick);
        match by_number.map(|number| number - 1).or_else(by_name) {
            Some(index) => Ok(vec![all.swap_remove(index)]),
            None => Err(EntrantError::NotInFile { file: file.clone(), pick: pick.clone(), count }),
        }
    }

    fn drawn(data: &Data, seed: u64) -> Result<Self, TrainerError> {
        let all = Self::trainers(data);
        let index = Prng::new(seed).pick(all.len() as u32);
        all.into_iter().nth(index as usize).ok_or(TrainerError::NoTrainers)
    }

    /// The trainer whose team is most like this one in level and in number.
    fn rival(&self, data: &Data) -> Result<Self, TrainerError> {
        let distance = |other: &Self| {
            // Anybody else is a better rival than the same person.
            let is_same_person = other.name == self.name;
            let levels = other.top_level().abs_diff(self.top_level()) as usize;
            let members = other.team.party.len().abs_diff(self.team.party.len());
            (is_same_person, levels + members)
        };
        Self::trainers(data).into_iter().min_by_key(distance).ok_or(TrainerError::NoTrainers)
    }

    fn top_level(&self) -> u32 {
        self.team.party.iter().map(|member| member.level).max().unwrap_or(0)
    }
}

/// `FILE` for a file's only team, `FILE#NAME` if the name picks no other team, and otherwise `FILE#NUMBER`.
fn id_in_file(file: &str, teams: &[NamedTeam], index: usize) -> String {
    if teams.len() == 1 {
        return file.to_owned();
    }
    let name = &teams[index].name;
    let is_unique = teams.iter().filter(|other| other.name == *name).count() == 1;
    match name {
        Some(name) if is_unique && name.parse::<usize>().is_err() => format!("{file}#{name}"),
        _ => format!("{file}#{}", index + 1),
    }
}
