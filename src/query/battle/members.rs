//! `members`: creatures as the rules build them, for a form that starts from a trainer's member or from a species.
//!
//! - A member's `line` gives the same creature again wherever a creature is written on one line.

use std::sync::Arc;

use indexmap::IndexMap;
use rulepack_base::text;
use rulepack_rules::battle::{Creature, Team, as_built};
use rulepack_rules::breeding::{BreedingPair, CreatureGender, Player};
use rulepack_rules::{Rules, notation};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Pack;
use crate::query::{Context, Entrant, QueryError, TeamSource};

/// Whom to build. Give one of the two.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct MembersRequest {
    /// A trainer's name, or a team in Showdown's format.
    pub team: Option<TeamSource>,
    /// A creature on one line: `SPECIES, level 30, item ITEM`.
    pub creature: Option<String>,
}

/// Creatures with nothing left to a default.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MembersReport {
    /// In the team's order.
    pub members: Vec<BuiltMember>,
}

/// A creature, and what else its species allows.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct BuiltMember {
    /// The record of its species: `ID`, or `ID_1` for a form that has one.
    pub species: String,
    /// Its whole record.
    pub creature: Creature,
    /// It on one line, at full HP, as `damage` takes it.
    pub line: String,
    /// The abilities of its species, with the hidden ones last.
    pub abilities: Vec<String>,
    /// The genders that a parent of its species can have.
    pub genders: Vec<CreatureGender>,
}

/// Builds a team's members, or one creature, as a battle would.
pub fn members(pack: &Pack, request: &MembersRequest, _: &Context) -> Result<MembersReport, QueryError> {
    let rules = pack.playable_rules()?;
    let team = match (&request.team, &request.creature) {
        (Some(source), None) => Entrant::find(rules, source).map_err(|error| error.at("team"))?.team,
        (None, Some(line)) => {
            let read = notation::for_battle_under(line, rules, &mut |_, _| {});
            Team::new([read.map_err(|error| QueryError::argument("creature", error.text()))?])
        }
        _ => {
            let reason = text!("give either `team` or `creature`", "indica `team` o bien `creature`");
            return Err(QueryError::argument("team", reason));
        }
    };
    let built = as_built(rules, &team)?;
    Ok(MembersReport { members: built.into_iter().map(|one| BuiltMember::new(rules, one)).collect() })
}

impl BuiltMember {
    fn new(rules: &Arc<Rules>, creature: Creature) -> Self {
        let data = rules.data();
        let form = format!("{}_{}", creature.species, creature.form);
        let species = if data.species.get(&form).is_some() { form } else { creature.species.clone() };
        let mut abilities = Vec::new();
        if let Some(record) = data.species.get(&species) {
            for &id in record.abilities.iter().chain(&record.hidden_abilities) {
                let ability = data.abilities.key(id).to_owned();
                if !abilities.contains(&ability) {
                    abilities.push(ability);
                }
            }
        }
        Self {
            line: line(&species, &creature),
            genders: genders(rules, &species),
            species,
            creature,
            abilities,
        }
    }
}

/// The rules of breeding refuse a parent whose species never has its gender.
fn genders(rules: &Arc<Rules>, species: &str) -> Vec<CreatureGender> {
    let Ok(mut parent) = notation::for_breeding(species, rules.data()) else { return Vec::new() };
    let is_allowed = |gender: &CreatureGender| {
        parent.gender = Some(*gender);
        BreedingPair::new(rules, [&parent, &parent], &Player::default()).is_ok()
    };
    let all = [CreatureGender::Female, CreatureGender::Male, CreatureGender::Genderless];
    all.into_iter().filter(is_allowed).collect()
}

fn line(species: &str, creature: &Creature) -> String {
    let mut parts = vec![species.to_owned(), format!("level {}", creature.level)];
    let form_has_no_record = creature.form > 0 && species == creature.species;
    if form_has_no_record {
        parts.push(format!("form {}", creature.form));
    }
    let ability = creature.ability.clone().flatten();
    parts.push(format!("ability {}", ability.as_deref().unwrap_or("none")));
    for (key, id) in [("item", &creature.item), ("nature", &creature.nature), ("gender", &creature.gender)] {
        parts.extend(id.iter().map(|id| format!("{key} {id}")));
    }
    if !creature.moves.is_empty() {
        parts.push(format!("moves {}", creature.moves.join(" ")));
    }
    parts.extend(creature.happiness.map(|happiness| format!("happiness {happiness}")));
    parts.extend(by_stat("ivs", &creature.ivs));
    parts.extend(by_stat("evs", &creature.evs));
    for (key, value) in &creature.inputs {
        match value {
            Value::Null => {}
            Value::String(id) => parts.push(format!("{key} {id}")),
            other => parts.push(format!("{key} {other}")),
        }
    }
    parts.join(", ")
}

/// One number if every stat has the same, or else each stat with its own.
fn by_stat(key: &str, values: &IndexMap<String, u32>) -> Option<String> {
    let (_, first) = values.first()?;
    if values.values().all(|value| value == first) {
        return Some(format!("{key} {first}"));
    }
    let each = Vec::from_iter(values.iter().map(|(stat, value)| format!("{stat} {value}")));
    Some(format!("{key} {}", each.join(" ")))
}
