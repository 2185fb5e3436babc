//! One hit: from bare figures, or from one troop on another.

use rulepack_lang::{Cell, World};
use rulepack_pbs::{ArmorType, AttackType, Id, TroopWeapon, text};
use schemars::JsonSchema;
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::lane::{InterpretedLane, OPEN_GROUND, fixed_dice};
use super::{TroopError, TroopId, Troops};
use crate::catalog::troops::num;
use crate::catalog::{cell, id, optional};

/// What strikes what.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum HitSetup {
    /// Figures with no troop behind them.
    Figures {
        /// The row of the table.
        attack: Id<AttackType>,
        /// The column.
        armor: Id<ArmorType>,
        /// The damage before the table.
        damage: f64,
        /// Armour points.
        points: i32,
        /// Resistance to magic, in percent.
        resistance: f64,
    },
    /// The first troop's attack on the second, with the abilities that each has when alone and unhurt.
    ///
    /// Timed conditions have run out. [`Troops::opening_hit`] gives the hit while they last.
    /// A troop with several weapons uses the first that reaches.
    Troops(TroopId, TroopId),
    /// The same as `Troops`, with one of the attacker's `Weapons`.
    Weapon(TroopId, TroopId, Id<TroopWeapon>),
    /// The same as `Figures`, with armour points that may have a fraction.
    ExactFigures {
        /// The row of the table.
        attack: Id<AttackType>,
        /// The column.
        armor: Id<ArmorType>,
        /// The damage before the table.
        damage: f64,
        /// Armour points.
        points: f64,
        /// Resistance to magic, in percent.
        resistance: f64,
    },
}

/// A number of armour points. In JSON it has decimals only if it needs them.
#[derive(Clone, Copy, Debug, PartialEq, JsonSchema)]
#[schemars(inline)]
pub struct Points(pub f64);

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 {
            serializer.serialize_i64(self.0 as i64)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}

/// How an attack fares against an armour, by the rules' thresholds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Edge {
    /// It is strong against it.
    Strong,
    /// Neither.
    Even,
    /// It is weak against it.
    Weak,
}

/// A hit that lands.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The row of the table.
    pub attack: Option<Id<AttackType>>,
    /// The column.
    pub armor: Option<Id<ArmorType>>,
    /// The attacker's weapon, unless it is the attack of its own section.
    pub weapon: Option<Id<TroopWeapon>>,
    /// The damage before the table. For a range of damage, it is the middle.
    pub base: f64,
    /// The damage that the defender's armour classes add.
    pub bonus: f64,
    /// The whole armour points, with every bonus, that count against any attack.
    pub points: i64,
    /// All the armour points that count against this attack.
    pub exact_points: f64,
    /// The cell.
    pub percent: f64,
    /// What armour points or magic resistance leave.
    pub factor: f64,
    /// The damage dealt.
    pub damage: f64,
    /// The damage before the rules' constants round it or raise it to a minimum.
    pub unrounded: f64,
    /// Damage, cell and factor multiplied, if the rules' own formula gives something else.
    pub product: Option<f64>,
    /// The damage dealt at the lowest roll and at the highest, if it is rolled.
    pub range: Option<[f64; 2]>,
    /// Whether it should hurt, but comes to nothing.
    pub negligible: bool,
    /// How the attack fares.
    pub edge: Edge,
    /// What it takes to kill the defender, if there is one and it can be done.
    pub kill: Option<Kill>,
}

/// What it takes one troop to kill another that stands still.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Kill {
    /// The number of hits.
    pub hits: u64,
    /// The time for that many attacks.
    pub seconds: f64,
}

/// A hit by name, as JSON gives it.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct HitSummary {
    /// The damage dealt. There is none out of reach.
    pub damage: Option<f64>,
    /// Whether the attack reaches the defender.
    pub reachable: bool,
    /// How the damage comes about, if it does.
    #[serde(flatten)]
    pub figures: Option<HitFigures>,
}

/// The rest of a [`HitSummary`], for a hit that lands.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct HitFigures {
    /// The ID of the attack type.
    pub attack: Option<String>,
    /// The ID of the armour type.
    pub armor: Option<String>,
    /// The damage before the table.
    pub base: f64,
    /// The armour points, with every bonus.
    pub points: Points,
    /// The cell of the table.
    pub percent: f64,
    /// What armour points or magic resistance leave.
    pub factor: f64,
    /// How the attack fares.
    pub edge: Edge,
    /// What it takes to kill the defender, if there is one and it can be done.
    pub kill: Option<Kill>,
    /// The ID of the attacker's weapon, unless it is the attack of its own section.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weapon: Option<String>,
    /// The damage that the defender's armour classes add, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bonus: Option<f64>,
    /// The damage dealt at the lowest roll and at the highest, if it is rolled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub damage_range: Option<[f64; 2]>,
}

/// The IDs of the prelude's kind `TroopEdge`.
const STRONG_AGAINST: Cell = 1;
const WEAK_AGAINST: Cell = 2;

impl Edge {
    pub(super) fn of_cell(cell: Cell) -> Self {
        match cell {
            STRONG_AGAINST => Self::Strong,
            WEAK_AGAINST => Self::Weak,
            _ => Self::Even,
        }
    }
}

impl<'r> Troops<'r> {
    /// The hit, or `None` if the defender is out of reach or the attacker has no attack.
    pub fn hit(&self, setup: HitSetup) -> Result<Option<Hit>, TroopError> {
        let mut lane = self.stage(setup, fixed_dice())?;
        lane.outlast_timed_conditions()?;
        self.quote(&mut lane)
    }

    /// One cell of the table, as a hit of 100 on no armour points.
    pub fn cell(&self, attack: Id<AttackType>, armor: Id<ArmorType>) -> Result<Option<Hit>, TroopError> {
        self.hit(HitSetup::Figures { attack, armor, damage: 100.0, points: 0, resistance: 0.0 })
    }

    /// A result of [`hit`](Self::hit), with names in place of IDs.
    pub fn summarize(&self, hit: Option<&Hit>) -> HitSummary {
        let data = self.rules.data();
        let figures = hit.map(|hit| HitFigures {
            attack: hit.attack.map(|id| data.attack_types.key(id).to_owned()),
            armor: hit.armor.map(|id| data.armor_types.key(id).to_owned()),
            base: hit.base,
            points: Points(hit.exact_points),
            percent: hit.percent,
            factor: hit.factor,
            edge: hit.edge,
            kill: hit.kill,
            weapon: hit.weapon.map(|id| data.troop_weapons.key(id).to_owned()),
            bonus: (hit.bonus > 0.0).then_some(hit.bonus),
            damage_range: hit.range,
        });
        HitSummary { damage: hit.map(|hit| hit.damage), reachable: hit.is_some(), figures }
    }

    /// A result of [`hit`](Self::hit) as JSON. Out of reach, `damage` is null.
    pub fn hit_json(&self, hit: Option<&Hit>) -> Value {
        // Only a map with keys that are not text can fail to become JSON, and a summary has none.
        serde_json::to_value(self.summarize(hit)).unwrap_or_default()
    }

    /// A lane at the start of a fight, with the question about this hit filled in.
    pub(super) fn stage<W: World>(
        &self,
        setup: HitSetup,
        world: W,
    ) -> Result<InterpretedLane<'r, W>, TroopError> {
        match setup {
            HitSetup::Troops(attacker, defender) => self.stage_troops([attacker, defender], None, world),
            HitSetup::Weapon(attacker, defender, weapon) => {
                self.check_weapon(attacker, weapon)?;
                self.stage_troops([attacker, defender], Some(weapon), world)
            }
            HitSetup::Figures { attack, armor, damage, points, resistance } => self.stage(
                HitSetup::ExactFigures { attack, armor, damage, points: points.into(), resistance },
                world,
            ),
            HitSetup::ExactFigures { attack, armor, damage, points, resistance } => {
                check_damage(damage)?;
                check_defence(points, resistance)?;
                if points.fract() != 0.0 && !self.has_detailed_rules()? {
                    return Err(TroopError::old_rules());
                }
                let quote = &self.rules.troops.quote;
                let mut lane = InterpretedLane::open(self.rules, [&[], &[]], OPEN_GROUND, world)?;
                let row = lane.quote_row();
                lane.set(quote.attack, row, cell(attack));
                lane.set(quote.armor, row, cell(armor));
                lane.set(quote.damage, row, num(damage));
                lane.set(quote.points, row, points as Cell);
                lane.set(quote.added_armor, row, num(points.fract()));
                lane.set(quote.resistance, row, num(resistance));
                Ok(lane)
            }
        }
    }

    fn stage_troops<W: World>(
        &self,
        [attacker, defender]: [TroopId; 2],
        weapon: Option<Id<TroopWeapon>>,
        world: W,
    ) -> Result<InterpretedLane<'r, W>, TroopError> {
        let quote = &self.rules.troops.quote;
        let armies = [&[(attacker, 1)][..], &[(defender, 1)]];
        let mut lane = InterpretedLane::open(self.rules, armies, OPEN_GROUND, world)?;
        lane.ready()?;
        let row = lane.quote_row();
        let units = lane.rows(self.rules.troops.unit.table);
        lane.set(quote.attacker, row, units.get(0));
        lane.set(quote.defender, row, units.get(1));
        lane.set(quote.weapon, row, optional(weapon));
        Ok(lane)
    }

    pub(super) fn check_weapon(&self, troop: TroopId, weapon: Id<TroopWeapon>) -> Result<(), TroopError> {
        if self.record(troop).weapons.contains(&weapon) {
            return Ok(());
        }
        let troop = self.key(troop);
        let weapon = self.rules.data().troop_weapons.key(weapon);
        Err(TroopError::Input(text!(
            "`{troop}` does not have the weapon `{weapon}`; choose one of its `Weapons`",
            "`{troop}` no tiene el arma `{weapon}`; elige una de sus `Weapons`"
        )))
    }

    /// Whether the rules know of weapons, classes, ranges of damage and fractions of armour.
    pub(super) fn has_detailed_rules(&self) -> Result<bool, TroopError> {
        let layout = &self.rules.troops;
        let mut lane = self.empty_lane()?;
        lane.fire(layout.quoted, lane.quote_row())?;
        Ok(lane.get(layout.quote.is_detailed, lane.quote_row()) != 0)
    }

    /// Has the rules answer the question of a staged lane.
    pub(super) fn quote<W: World>(&self, lane: &mut InterpretedLane<W>) -> Result<Option<Hit>, TroopError> {
        let quote = &self.rules.troops.quote;
        let data = self.rules.data();
        let row = lane.quote_row();
        lane.fire(self.rules.troops.quoted, row)?;

        let damage = lane.number(quote.dealt, row);
        if !damage.is_finite() {
            return Err(TroopError::Input(text!(
                "the damage is too large to work out; use smaller figures",
                "el daño es demasiado grande para calcularlo; usa cifras más pequeñas"
            )));
        }
        if lane.get(quote.reachable, row) == 0 {
            return Ok(None);
        }
        let hits = lane.get(quote.hits, row);
        let kill = Kill { hits: hits as u64, seconds: lane.number(quote.seconds, row) };
        let points = lane.get(quote.points, row);
        let is_detailed = lane.get(quote.is_detailed, row) != 0;
        let unrounded = if is_detailed { lane.number(quote.unrounded, row) } else { damage };
        let product = lane.number(quote.product, row);

        let mut range = None;
        if lane.number(quote.spread, row) > 0.0 {
            lane.fire(self.rules.troops.ranged, row)?;
            range = Some([lane.number(quote.least, row), lane.number(quote.most, row)]);
        }
        let mut edge = lane.get(quote.edge, row);
        // The comparison is with a hit on nobody. A pack's rule need not be ready for that, so its fault is no error.
        if lane.get(quote.defender, row) != 0 && lane.fire(self.rules.troops.compared, row).is_ok() {
            edge = lane.get(quote.edge, row);
        }
        Ok(Some(Hit {
            attack: id(&data.attack_types, lane.get(quote.attack, row)),
            armor: id(&data.armor_types, lane.get(quote.armor, row)),
            base: lane.number(quote.damage, row),
            weapon: id(&data.troop_weapons, lane.get(quote.weapon, row)),
            bonus: lane.number(quote.bonus, row),
            points,
            exact_points: points as f64 + lane.number(quote.added_armor, row),
            unrounded,
            product: (is_detailed && product != unrounded).then_some(product),
            range,
            percent: lane.number(quote.percent, row),
            factor: lane.number(quote.factor, row),
            damage,
            negligible: lane.get(quote.negligible, row) != 0,
            edge: Edge::of_cell(edge),
            kill: (hits > 0).then_some(kill),
        }))
    }
}

pub(super) fn check_damage(damage: f64) -> Result<(), TroopError> {
    if !(0.0..f64::INFINITY).contains(&damage) {
        return Err(TroopError::Input(text!(
            "the damage is `{damage}`; give a number of 0 or more",
            "el daño es `{damage}`; indica un número igual o mayor que 0"
        )));
    }
    Ok(())
}

fn check_defence(points: f64, resistance: f64) -> Result<(), TroopError> {
    if !(f64::from(i32::MIN)..=f64::from(i32::MAX)).contains(&points) {
        return Err(TroopError::Input(text!(
            "the armour points are `{points}`; give a number nearer to 0",
            "los puntos de armadura son `{points}`; indica un número más cercano a 0"
        )));
    }
    if !(0.0..=100.0).contains(&resistance) {
        return Err(TroopError::Input(text!(
            "the resistance is `{resistance}`; give a percent from 0 to 100",
            "la resistencia es `{resistance}`; indica un porcentaje entre 0 y 100"
        )));
    }
    Ok(())
}
