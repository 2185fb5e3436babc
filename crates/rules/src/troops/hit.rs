//! One hit: from bare figures, or from one troop on another.

use rulepack_lang::{Cell, EventKind, Mode, SiteKind, TraceNode, Traced, Ty, World};
use rulepack_pbs::{ArmorType, AttackType, Id, text};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::lane::{InterpretedLane, OPEN_GROUND, fixed_dice};
use super::{TroopError, TroopId, Troops};
use crate::catalog::troops::num;
use crate::catalog::{cell, id};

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
    Troops(TroopId, TroopId),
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
    /// The damage before the table.
    pub base: f64,
    /// The armour points, with every bonus.
    pub points: i64,
    /// The cell.
    pub percent: f64,
    /// What armour points or magic resistance leave.
    pub factor: f64,
    /// The damage dealt.
    pub damage: f64,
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

/// A figure that a rule changed on the way to a hit's damage.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Working {
    /// The step or handler.
    pub rule: String,
    /// Its file and line.
    pub place: String,
    /// The figure's name.
    pub name: String,
    /// Its new value.
    pub value: f64,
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
    pub points: i64,
    /// The cell of the table.
    pub percent: f64,
    /// What armour points or magic resistance leave.
    pub factor: f64,
    /// How the attack fares.
    pub edge: Edge,
    /// What it takes to kill the defender, if there is one and it can be done.
    pub kill: Option<Kill>,
}

/// The IDs of the prelude's kind `TroopEdge`.
const STRONG_AGAINST: Cell = 1;
const WEAK_AGAINST: Cell = 2;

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
            points: hit.points,
            percent: hit.percent,
            factor: hit.factor,
            edge: hit.edge,
            kill: hit.kill,
        });
        HitSummary { damage: hit.map(|hit| hit.damage), reachable: hit.is_some(), figures }
    }

    /// A result of [`hit`](Self::hit) as JSON. Out of reach, `damage` is null.
    pub fn hit_json(&self, hit: Option<&Hit>) -> Value {
        // Only a map with keys that are not text can fail to become JSON, and a summary has none.
        serde_json::to_value(self.summarize(hit)).unwrap_or_default()
    }

    /// Each figure that the rules set in working out a hit.
    pub fn explain(&self, setup: HitSetup) -> Result<Vec<Working>, TroopError> {
        let mut lane = self.stage(setup, Traced::new(self.rules.program(), fixed_dice()))?;
        lane.outlast_timed_conditions()?;
        lane.runner.mode = Mode::Explained;
        self.quote(&mut lane)?;

        let mut workings = Vec::new();
        for node in lane.runner.world.trace.take() {
            self.gather_workings(&node, "", &mut workings);
        }
        Ok(workings)
    }

    fn gather_workings(&self, node: &TraceNode, rule: &str, workings: &mut Vec<Working>) {
        let site = self.rules.program().site(node.site);
        if node.kind == EventKind::Set
            && let SiteKind::Assigned(Ty::Num) = site.kind
            && let [_old, new] = node.values[..]
        {
            workings.push(Working {
                rule: rule.to_owned(),
                place: self.rules.place(node.site),
                name: self.rules.sources().slice(site.span).to_owned(),
                value: f64::from_bits(new as u64),
            });
        }
        for child in &node.children {
            self.gather_workings(child, &self.rules.describe(node.site), workings);
        }
    }

    /// A lane at the start of a fight, with the question about this hit filled in.
    pub(super) fn stage<W: World>(
        &self,
        setup: HitSetup,
        world: W,
    ) -> Result<InterpretedLane<'r, W>, TroopError> {
        let quote = &self.rules.troops.quote;
        match setup {
            HitSetup::Figures { attack, armor, damage, points, resistance } => {
                check_figures(damage, resistance)?;
                let mut lane = InterpretedLane::open(self.rules, [&[], &[]], OPEN_GROUND, world)?;
                let row = lane.rows(quote.table).get(0);
                lane.set(quote.attack, row, cell(attack));
                lane.set(quote.armor, row, cell(armor));
                lane.set(quote.damage, row, num(damage));
                lane.set(quote.points, row, Cell::from(points));
                lane.set(quote.resistance, row, num(resistance));
                Ok(lane)
            }
            HitSetup::Troops(attacker, defender) => {
                let armies = [&[(attacker, 1)][..], &[(defender, 1)]];
                let mut lane = InterpretedLane::open(self.rules, armies, OPEN_GROUND, world)?;
                lane.ready()?;
                let row = lane.rows(quote.table).get(0);
                let units = lane.rows(self.rules.troops.unit.table);
                lane.set(quote.attacker, row, units.get(0));
                lane.set(quote.defender, row, units.get(1));
                Ok(lane)
            }
        }
    }

    /// Has the rules answer the question of a staged lane.
    pub(super) fn quote<W: World>(&self, lane: &mut InterpretedLane<W>) -> Result<Option<Hit>, TroopError> {
        let quote = &self.rules.troops.quote;
        let data = self.rules.data();
        let row = lane.rows(quote.table).get(0);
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
        Ok(Some(Hit {
            attack: id(&data.attack_types, lane.get(quote.attack, row)),
            armor: id(&data.armor_types, lane.get(quote.armor, row)),
            base: lane.number(quote.damage, row),
            points: lane.get(quote.points, row),
            percent: lane.number(quote.percent, row),
            factor: lane.number(quote.factor, row),
            damage,
            negligible: lane.get(quote.negligible, row) != 0,
            edge: match lane.get(quote.edge, row) {
                STRONG_AGAINST => Edge::Strong,
                WEAK_AGAINST => Edge::Weak,
                _ => Edge::Even,
            },
            kill: (hits > 0).then_some(kill),
        }))
    }
}

fn check_figures(damage: f64, resistance: f64) -> Result<(), TroopError> {
    if !(0.0..f64::INFINITY).contains(&damage) {
        return Err(TroopError::Input(text!(
            "the damage is `{damage}`; give a number of 0 or more",
            "el daño es `{damage}`; indica un número igual o mayor que 0"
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
