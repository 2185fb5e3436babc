//! `troops hit`: one hit, and how the rules came to it.

use rulepack_base::text;
use rulepack_rules::troops::{
    Hit, HitSetup, HitSummary, TimedCondition, TroopError, TroopId, Troops, Working,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::named::{NamedId, Reporter};
use crate::Pack;
use crate::query::{Context, QueryError};

/// One hit: either `attacker` and `defender`, or else `attack`, `armor` and `damage`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct TroopsHitRequest {
    /// The troop or building that strikes.
    pub attacker: Option<String>,
    /// The troop or building that is struck.
    pub defender: Option<String>,
    /// One of the attacker's weapons. Without one, it uses the first that reaches.
    pub weapon: Option<String>,
    /// The attack type.
    pub attack: Option<String>,
    /// The armour type.
    pub armor: Option<String>,
    /// The damage before the table.
    pub damage: Option<f64>,
    /// Armour points.
    pub points: f64,
    /// Resistance to magic, in percent.
    pub resistance: f64,
    /// Whether to add the file and line of each rule that set a figure.
    pub explain: bool,
}

impl TroopsHitRequest {
    fn setup(&self, troops: &Troops) -> Result<HitSetup, QueryError> {
        let has_other_figures = self.points != 0.0 || self.resistance != 0.0;
        match (&self.attacker, &self.defender, &self.attack, &self.armor, self.damage) {
            (Some(attacker), Some(defender), None, None, None) if !has_other_figures => {
                let attacker = troops.find(attacker)?;
                let defender = troops.find(defender)?;
                Ok(match &self.weapon {
                    Some(weapon) => HitSetup::Weapon(attacker, defender, troops.weapon(weapon)?),
                    None => HitSetup::Troops(attacker, defender),
                })
            }
            (None, None, Some(attack), Some(armor), Some(damage)) if self.weapon.is_none() => {
                Ok(HitSetup::ExactFigures {
                    attack: troops.attack_type(attack)?,
                    armor: troops.armor_type(armor)?,
                    damage,
                    points: self.points,
                    resistance: self.resistance,
                })
            }
            _ => Err(QueryError::argument(
                "attacker",
                text!(
                    "name both the attacker and the defender, or else give `attack`, `armor` and `damage` and no troop",
                    "indica el atacante y el defensor, o bien `attack`, `armor` y `damage` sin ninguna tropa"
                ),
            )),
        }
    }
}

/// One hit, once any timed conditions of the two troops have ended.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TroopsHitReport {
    /// Its damage and figures.
    #[serde(flatten)]
    pub hit: HitSummary,
    /// The hit at the start of a fight, if either troop then has a condition that runs out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opening: Option<HitAtStart>,
    /// How the rules came to it, on request.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<HitExplanation>,
    /// The attacker and the defender, unless it is a hit of bare figures.
    #[serde(skip)]
    pub troops: Option<[NamedId; 2]>,
    /// The attacker's weapon, unless it is the attack of its own section.
    #[serde(skip)]
    pub weapon: Option<NamedId>,
    /// The attack type.
    #[serde(skip)]
    pub attack: Option<NamedId>,
    /// The armour type.
    #[serde(skip)]
    pub armor: Option<NamedId>,
    /// Whether the table has no cell for the two, so that the rules chose the percent.
    #[serde(skip)]
    pub lacks_cell: bool,
}

/// A hit while timed conditions still hold.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct HitAtStart {
    /// The damage at the very start. There is none if the defender is then out of reach.
    pub damage: Option<f64>,
    /// The conditions, in the order in which they end.
    pub conditions: Vec<ConditionSpan>,
}

/// A timed condition, and when it holds.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ConditionSpan {
    /// The condition.
    pub id: NamedId,
    /// The troop that has it.
    pub on: NamedId,
    /// When it begins, in seconds from the start of a fight.
    pub begins: f64,
    /// When it ends.
    pub ends: f64,
}

/// Where the figures of a hit come from.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct HitExplanation {
    /// The file and line of the table's cell, if it has one.
    pub cell: Option<String>,
    /// Each figure that a rule set, in order.
    pub workings: Vec<Working>,
    /// The damage before the rules' constants round it or raise it to a minimum.
    pub unrounded: f64,
    /// Damage, cell and factor multiplied, if the rules' own formula gives something else.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub product: Option<f64>,
}

/// Works out one hit.
pub fn troops_hit(
    pack: &Pack,
    request: &TroopsHitRequest,
    context: &Context,
) -> Result<TroopsHitReport, QueryError> {
    let reporter = Reporter::of(pack, context)?;
    let setup = request.setup(&reporter.troops)?;
    let mut report = reporter.hit(setup)?;
    if request.explain
        && let Some(hit) = reporter.troops.hit(setup)?
    {
        let workings = reporter.troops.explain(setup)?;
        report.explanation = Some(HitExplanation {
            cell: reporter.place_of_cell(&hit),
            workings,
            unrounded: hit.unrounded,
            product: hit.product,
        });
    }
    Ok(report)
}

impl Reporter<'_> {
    pub(super) fn hit(&self, setup: HitSetup) -> Result<TroopsHitReport, TroopError> {
        let hit = self.troops.hit(setup)?;
        let attack = hit.as_ref().and_then(|hit| hit.attack);
        let armor = hit.as_ref().and_then(|hit| hit.armor);
        let table = &self.troops.rules().data().attack_types;
        let mut report = TroopsHitReport {
            hit: self.troops.summarize(hit.as_ref()),
            opening: None,
            explanation: None,
            troops: None,
            weapon: hit.as_ref().and_then(|hit| hit.weapon).map(|id| self.weapon(id)),
            attack: attack.map(|id| self.attack(id)),
            armor: armor.map(|id| self.armor(id)),
            lacks_cell: attack.zip(armor).is_some_and(|(row, column)| table[row].percent(column).is_none()),
        };
        if let HitSetup::Troops(attacker, defender) | HitSetup::Weapon(attacker, defender, _) = setup {
            report.troops = Some([self.troop(attacker), self.troop(defender)]);
            report.opening = self.troops.opening_hit(setup)?.map(|opening| HitAtStart {
                damage: opening.damage,
                conditions: self.spans(&opening.conditions, &[attacker, defender]),
            });
        }
        Ok(report)
    }

    /// `sides` has the troop on each side of the lane.
    pub(super) fn spans(&self, conditions: &[TimedCondition], sides: &[TroopId]) -> Vec<ConditionSpan> {
        let span = |condition: &TimedCondition| ConditionSpan {
            id: self.of_kind("Condition", &condition.id),
            on: self.troop(sides[condition.side]),
            begins: condition.begins,
            ends: condition.ends,
        };
        conditions.iter().map(span).collect()
    }

    fn place_of_cell(&self, hit: &Hit) -> Option<String> {
        let row = &self.troops.rules().data().attack_types[hit.attack?];
        let span = match row.cells.get(&hit.armor?) {
            Some(&(_percent, span)) => span,
            None if row.default.is_some() => row.span_of("Default"),
            None => row.armor_defaults.get(&hit.armor?)?.1,
        };
        let sources = self.troops.rules().sources();
        Some(format!("{}:{}", sources.path(span.file), sources.line(span)))
    }
}
