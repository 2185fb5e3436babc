//! Live hits by name, as plain data for JSON and other languages.

use indexmap::IndexMap;
use rulepack_lang::Prng;
use rulepack_pbs::text;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Aura, HitOutcome, HitResolver, HitResult, LiveHit, LiveUnit, Strike};
use crate::troops::{TroopError, Troops};

/// Some units, and the hits between them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct HitBatch {
    /// The units. A hit names them by their places here, from 0.
    pub units: Vec<BatchUnit>,
    /// The hits, in the order in which they land.
    pub hits: Vec<BatchHit>,
    /// Seeds the dice. Give each batch another, such as the number of the game's tick.
    #[serde(default)]
    pub seed: u64,
}

impl HitBatch {
    /// A batch of these hits.
    pub fn new(units: Vec<BatchUnit>, hits: Vec<BatchHit>, seed: u64) -> Self {
        Self { units, hits, seed }
    }
}

/// A [`LiveUnit`] by name. It can be stored, and read again under other rules.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct BatchUnit {
    /// Its troop or building.
    pub troop: String,
    /// Its HP. Without any, it has the `HitPoints` of its troop.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hp: Option<f64>,
    /// Its upgrades. One that is listed twice acts twice.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub upgrades: Vec<String>,
    /// The units near it whose auras it may feel.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub auras: Vec<BatchAura>,
    /// Its conditions.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<String>,
    /// The variables of its conditions, as `Condition.name`, and any other fields that must last.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub values: IndexMap<String, f64>,
}

impl BatchUnit {
    /// An unhurt unit with nothing else.
    pub fn new(troop: impl Into<String>) -> Self {
        Self { troop: troop.into(), ..Self::default() }
    }
}

/// An [`Aura`] by name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct BatchAura {
    /// The troop of the unit that is near.
    pub troop: String,
    /// How far away it is.
    #[serde(default)]
    pub distance: f64,
    /// Whether it is an enemy.
    #[serde(default)]
    pub enemy: bool,
}

/// A [`LiveHit`] by name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct BatchHit {
    /// The place of the unit that strikes.
    pub attacker: usize,
    /// The place of the unit that is struck.
    pub defender: usize,
    /// How far apart they are.
    #[serde(default)]
    pub distance: f64,
    /// One of the attacker's `Weapons`. Without one, the rules choose.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weapon: Option<String>,
    /// For a spell or the like, its attack type. It goes with `damage`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attack: Option<String>,
    /// The damage of that spell, before the table.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub damage: Option<f64>,
}

impl BatchHit {
    /// An ordinary attack, from no distance.
    pub fn new(attacker: usize, defender: usize) -> Self {
        Self { attacker, defender, ..Self::default() }
    }

    fn read(&self, troops: &Troops) -> Result<LiveHit, TroopError> {
        let strike = match (&self.weapon, &self.attack, self.damage) {
            (None, None, None) => Strike::Attack,
            (Some(weapon), None, None) => {
                Strike::Weapon(troops.weapon(weapon).map_err(|error| error.at("weapon"))?)
            }
            (None, Some(attack), Some(damage)) => {
                Strike::Damage(troops.attack_type(attack).map_err(|error| error.at("attack"))?, damage)
            }
            _ => {
                return Err(TroopError::Input(text!(
                    "give a `weapon`, or both `attack` and `damage`, or none of these",
                    "indica un `weapon`, o bien `attack` y `damage`, o nada de ello"
                )));
            }
        };
        Ok(LiveHit { attacker: self.attacker, defender: self.defender, strike, distance: self.distance })
    }
}

/// What a batch did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct BatchReport {
    /// What each hit did.
    pub hits: Vec<BatchOutcome>,
    /// The units after the last hit, ready for the next batch.
    pub units: Vec<BatchUnit>,
}

/// A [`HitOutcome`] by name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct BatchOutcome {
    /// What came of it.
    pub result: HitResult,
    /// The HP that it took from the defender.
    pub damage: f64,
    /// The defender's HP after it.
    pub hp: f64,
    /// The attacker's HP after it.
    pub attacker_hp: f64,
    /// The attacker's weapon, unless it is the attack of its own section.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weapon: Option<String>,
}

/// Reads each element of the list `key`. An error names the element.
fn read_each<T, U>(
    key: &str,
    list: &[T],
    read: impl Fn(&T) -> Result<U, TroopError>,
) -> Result<Vec<U>, TroopError> {
    let placed = |(at, element)| read(element).map_err(|error| error.at(format_args!("{key}[{at}]")));
    list.iter().enumerate().map(placed).collect()
}

impl HitResolver {
    /// Deals a batch by name. It looks each name up, so [`resolve`](Self::resolve) is quicker.
    pub fn resolve_batch(&mut self, batch: &HitBatch) -> Result<BatchReport, TroopError> {
        let troops = self.troops();
        let mut units = read_each("units", &batch.units, |unit| self.read_unit(unit))?;
        let hits = read_each("hits", &batch.hits, |hit| hit.read(&troops))?;
        let mut outcomes = Vec::new();
        self.resolve(&mut units, &hits, &mut Prng::new(batch.seed), &mut outcomes)?;
        Ok(BatchReport {
            hits: outcomes.iter().map(|outcome| self.name_outcome(outcome)).collect(),
            units: units.iter().map(|unit| self.name_unit(unit)).collect(),
        })
    }

    /// A unit with IDs in place of its names.
    pub fn read_unit(&self, named: &BatchUnit) -> Result<LiveUnit, TroopError> {
        let troops = self.troops();
        let troop = troops.find(&named.troop).map_err(|error| error.at("troop"))?;
        let mut unit = LiveUnit::new(troop, named.hp.unwrap_or(troops.record(troop).hit_points));
        unit.upgrades = read_each("upgrades", &named.upgrades, |name| self.upgrade(name))?;
        unit.conditions = read_each("conditions", &named.conditions, |name| self.condition(name))?;
        unit.auras = read_each("auras", &named.auras, |aura| {
            let troop = troops.find(&aura.troop).map_err(|error| error.at("troop"))?;
            Ok(Aura { troop, distance: aura.distance, is_enemy: aura.enemy })
        })?;
        for (name, &number) in &named.values {
            unit.values.push((self.value(name).map_err(|error| error.at("values"))?, number));
        }
        Ok(unit)
    }

    /// A unit with names in place of its IDs.
    pub fn name_unit(&self, unit: &LiveUnit) -> BatchUnit {
        let troops = self.troops();
        let words = &self.vocabulary;
        let upgrade_name =
            |id| self.rules.program().id_name(self.rules.troops.upgrades, id).unwrap_or_default();
        let name_aura = |aura: &Aura| BatchAura {
            troop: troops.key(aura.troop).to_owned(),
            distance: aura.distance,
            enemy: aura.is_enemy,
        };
        BatchUnit {
            troop: troops.key(unit.troop).to_owned(),
            hp: Some(unit.hp),
            upgrades: unit.upgrades.iter().map(|upgrade| upgrade_name(upgrade.0).to_owned()).collect(),
            auras: unit.auras.iter().map(name_aura).collect(),
            conditions: unit.conditions.iter().map(|&held| words.condition_name(held).to_owned()).collect(),
            values: unit
                .values
                .iter()
                .map(|&(value, number)| (words.value_name(value).to_owned(), number))
                .collect(),
        }
    }

    fn name_outcome(&self, outcome: &HitOutcome) -> BatchOutcome {
        let &HitOutcome { result, damage, hp, attacker_hp, weapon } = outcome;
        let weapon = weapon.map(|id| self.rules.data().troop_weapons.key(id).to_owned());
        BatchOutcome { result, damage, hp, attacker_hp, weapon }
    }
}
