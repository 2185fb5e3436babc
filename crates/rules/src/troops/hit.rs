//! One hit: from bare figures, or from one troop on another.

use rulepack_lang::{Cell, EventKind, JustDice, Mode, Prng, SiteKind, TraceNode, Traced, Ty, World};
use rulepack_pbs::{ArmorType, AttackType, Id, text};
use serde::Serialize;
use serde_json::{Value, json};

use super::lane::Lane;
use super::{TroopError, TroopId, Troops};
use crate::catalog::troops::num;
use crate::catalog::{cell, id};

/// What strikes what.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Blow {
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
    Troops(TroopId, TroopId),
}

/// How an attack fares against an armour, by the rules' thresholds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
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
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Kill {
    /// The number of hits.
    pub hits: u64,
    /// The time for that many attacks.
    pub seconds: f64,
}

/// A figure that a rule changed on the way to a hit's damage.
#[derive(Clone, Debug, PartialEq, Serialize)]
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

impl Troops<'_> {
    /// The hit, or `None` if the defender is out of reach or the attacker has no attack.
    pub fn hit(&self, blow: Blow) -> Result<Option<Hit>, TroopError> {
        Ok(self.quote(blow, Mode::Quiet, JustDice(Prng::new(0)))?.0)
    }

    /// A result of [`hit`](Self::hit) as JSON. Out of reach, `damage` is null.
    pub fn hit_json(&self, hit: Option<&Hit>) -> Value {
        let Some(hit) = hit else { return json!({"damage": null, "reachable": false}) };
        let data = self.rules.data();
        json!({
            "damage": hit.damage,
            "reachable": true,
            "attack": hit.attack.map(|id| data.attack_types.key(id)),
            "armor": hit.armor.map(|id| data.armor_types.key(id)),
            "base": hit.base,
            "points": hit.points,
            "percent": hit.percent,
            "factor": hit.factor,
            "edge": hit.edge,
            "kill": hit.kill,
        })
    }

    /// Each figure that the rules set in working out a hit.
    pub fn explain(&self, blow: Blow) -> Result<Vec<Working>, TroopError> {
        let world = Traced::new(self.rules.program(), JustDice(Prng::new(0)));
        let mut workings = Vec::new();
        for node in self.quote(blow, Mode::Explained, world)?.1.trace.take() {
            self.gather(&node, "", &mut workings);
        }
        Ok(workings)
    }

    fn gather(&self, node: &TraceNode, rule: &str, workings: &mut Vec<Working>) {
        let info = self.rules.program().site(node.site);
        if let (EventKind::Set, SiteKind::Assigned(Ty::Num), &[_, new]) =
            (node.kind, &info.kind, &node.values[..])
        {
            workings.push(Working {
                rule: rule.to_owned(),
                place: self.rules.place(node.site),
                name: self.rules.sources().slice(info.span).to_owned(),
                value: f64::from_bits(new as u64),
            });
        }
        node.children.iter().for_each(|child| self.gather(child, &self.rules.describe(node.site), workings));
    }

    fn quote<W: World>(&self, blow: Blow, mode: Mode, world: W) -> Result<(Option<Hit>, W), TroopError> {
        let (at, data) = (&self.rules.troops.quote, self.rules.data());
        let (mut lane, inputs) = match blow {
            Blow::Figures { attack, armor, damage, points, resistance } => {
                check_figures(damage, resistance)?;
                let inputs = vec![
                    (at.attack, cell(attack)),
                    (at.armor, cell(armor)),
                    (at.damage, num(damage)),
                    (at.points, Cell::from(points)),
                    (at.resistance, num(resistance)),
                ];
                (Lane::open(self.rules, [&[], &[]], 0, world)?, inputs)
            }
            Blow::Troops(attacker, defender) => {
                let mut lane = Lane::open(self.rules, [&[(attacker, 1)], &[(defender, 1)]], 0, world)?;
                lane.ready()?;
                let rows = self.rules.program().rows(&lane.runner.state, self.rules.troops.unit.table);
                (lane, vec![(at.attacker, rows.get(0)), (at.defender, rows.get(1))])
            }
        };
        let row = lane.first_row(at.table);
        inputs.into_iter().for_each(|(field, value)| lane.set(field, row, value));
        lane.runner.mode = mode;
        lane.fire(self.rules.troops.quoted, row)?;
        let hits = u64::try_from(lane.get(at.hits, row)).ok().filter(|&hits| hits > 0);
        let hit = Hit {
            attack: id(&data.attack_types, lane.get(at.attack, row)),
            armor: id(&data.armor_types, lane.get(at.armor, row)),
            base: lane.number(at.damage, row),
            points: lane.get(at.points, row),
            percent: lane.number(at.percent, row),
            factor: lane.number(at.factor, row),
            damage: lane.number(at.dealt, row),
            negligible: lane.get(at.negligible, row) != 0,
            edge: match lane.get(at.edge, row) {
                1 => Edge::Strong,
                2 => Edge::Weak,
                _ => Edge::Even,
            },
            kill: hits.map(|hits| Kill { hits, seconds: lane.number(at.seconds, row) }),
        };
        if !hit.damage.is_finite() {
            return Err(TroopError::Input(text!(
                "the damage is too large to work out; use smaller figures",
                "el daño es demasiado grande para calcularlo; usa cifras más pequeñas"
            )));
        }
        Ok(((lane.get(at.reachable, row) != 0).then_some(hit), lane.runner.world))
    }

    /// One cell of the table, as a hit of 100 on no armour points.
    pub fn cell(&self, attack: Id<AttackType>, armor: Id<ArmorType>) -> Result<Option<Hit>, TroopError> {
        self.hit(Blow::Figures { attack, armor, damage: 100.0, points: 0, resistance: 0.0 })
    }
}

fn check_figures(damage: f64, resistance: f64) -> Result<(), TroopError> {
    Err(TroopError::Input(if !(0.0..f64::INFINITY).contains(&damage) {
        text!(
            "the damage is {damage}; give a number of 0 or more",
            "el daño es {damage}; indica un número igual o mayor que 0"
        )
    } else if !(0.0..=100.0).contains(&resistance) {
        text!(
            "the resistance is {resistance}; give a percent from 0 to 100",
            "la resistencia es {resistance}; indica un porcentaje entre 0 y 100"
        )
    } else {
        return Ok(());
    }))
}
