//! What one use of a move can do, found by taking the rules down every path of their dice.
//!
//! - There is no formula here, and no sampling. Passing the cap on paths is an error.
//! - The opening and the moves used beforehand happen once, at middling luck.

mod explain;
mod options;
mod walk;

use std::sync::Arc;

use indexmap::IndexMap;
use rulepack_lang::{Cell, Luck};
use rulepack_pbs::{Text, text};
use schemars::JsonSchema;
use serde::Serialize;

pub use self::explain::{Explanation, Factor};
use super::situation::Writer;
use super::{Battle, BattleError, Creature, Event, Setup, Team};
use crate::Rules;

/// The luck of all that comes before the move.
const MIDDLING: Luck = Luck(500);
/// The default of [`Trial::max_paths`].
const MAX_PATHS: u64 = 500_000;

/// One of the two in a [`Trial`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Combatant {
    /// Who it is.
    pub creature: Creature,
    /// The moves that it uses beforehand, in order. The attacker's go first.
    pub used: Vec<String>,
    /// Its stages by stat, in place of what it has by then.
    pub stages: IndexMap<String, i64>,
    /// The [option](Rules::battle_options) that it takes, after the moves that come first.
    pub option: Option<String>,
}

/// An attacker, a move and a defender, and the conditions in which they meet.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trial {
    /// The attacker, then the defender.
    pub sides: [Combatant; 2],
    /// The move, which the attacker need not know.
    pub r#move: String,
    /// The weather before either comes in.
    pub weather: Option<String>,
    /// The terrain before either comes in.
    pub terrain: Option<String>,
    /// The `BattleRule` IDs in force.
    pub battle_rules: Vec<String>,
    /// Whether the defender has a copy of itself as an ally.
    pub double: bool,
    /// Whether the defender has already had its turn.
    pub second: bool,
    /// The most paths to go down.
    pub max_paths: u64,
}

/// One way in which a [`Trial`] can end.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Blow {
    /// The damage of all its strikes, even past the defender's HP. Strikes stop once the defender faints.
    pub damage: i64,
    /// How many strikes landed.
    pub hits: i64,
    /// Whether any was critical.
    pub critical: bool,
    /// Whether one missed.
    pub missed: bool,
    /// The defender's HP once the move, and all that reacts to it, is over.
    pub hp_left: i64,
    /// Its probability, which is above 0.
    pub chance: f64,
    /// One series of rolls that leads here.
    #[serde(skip)]
    rolls: Vec<u32>,
}

/// Every way in which a [`Trial`] can end.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Damage {
    /// The battle just before the move, with the attacker at position 0 and the defender at 1.
    pub battle: Battle,
    /// What led up to it.
    pub events: Vec<Event>,
    /// By rising damage. Their chances add up to 1.
    pub blows: Vec<Blow>,
    /// The arguments of the `Trial` hook.
    call: [Cell; 4],
}

impl Trial {
    /// A trial with nothing else in play.
    pub fn new(attacker: Creature, r#move: impl Into<String>, defender: Creature) -> Self {
        let sides = [attacker, defender];
        Self {
            sides: sides.map(|creature| Combatant {
                creature,
                used: Vec::new(),
                stages: IndexMap::new(),
                option: None,
            }),
            r#move: r#move.into(),
            weather: None,
            terrain: None,
            battle_rules: Vec::new(),
            double: false,
            second: false,
            max_paths: MAX_PATHS,
        }
    }

    /// Goes down every path.
    pub fn run(&self, rules: &Arc<Rules>) -> Result<Damage, BattleError> {
        let known = &rules.battle.known;
        let id = find_move(rules, &self.r#move)?;
        let mut dice = MIDDLING;
        let (mut battle, mut events) = Battle::start(rules.clone(), self.setup(rules), &mut dice)?;
        let battlers = [0, 1].map(|position| battle.board().battler_at(position));
        for (side, combatant) in self.sides.iter().enumerate() {
            for used in &combatant.used {
                let args = [battlers[side], battlers[1 - side], find_move(rules, used)?];
                events.extend(battle.aside(rules.battle.hooks.rehearse, &args, &mut dice)?);
            }
        }
        for (side, combatant) in self.sides.iter().enumerate() {
            if let Some(option) = &combatant.option {
                let used = (side == 0).then_some(id);
                events.extend(battle.take_option(side, option, used, &mut dice)?);
            }
        }
        for (combatant, battler) in self.sides.iter().zip(battlers) {
            Writer { rules, state: &mut battle.state }.stages(battler, &combatant.stages, "stages")?;
        }
        let board = battle.board();
        let moves = board.list(board.battler.moves, battlers[0]);
        let slot = moves.iter().find(|&&row| board.get(known.id, row) == id);
        let both_stand = battlers.iter().all(|&battler| board.is(board.battler.alive, battler));
        let &slot = slot.filter(|_| both_stand).ok_or_else(|| BattleError::invalid("move", too_late()))?;
        let call = [battlers[0], battlers[1], slot, self.second.into()];
        let blows = walk::blows(&battle, call, self.max_paths)?;
        Ok(Damage { battle, events, blows, call })
    }

    fn setup(&self, rules: &Rules) -> Setup {
        let [mut attacker, defender] = self.sides.each_ref().map(|side| side.creature.clone());
        if !attacker.moves.iter().any(|known| known.eq_ignore_ascii_case(&self.r#move)) {
            let kept = rules.data().limits.max_moves.saturating_sub(1) as usize;
            // The PP of a move that makes way must not pass to the new one.
            if attacker.moves.len() > kept {
                attacker.moves.truncate(kept);
                attacker.pp.truncate(kept);
                attacker.max_pp.truncate(kept);
            }
            attacker.moves.push(self.r#move.clone());
        }
        let slots = 1 + usize::from(self.double);
        let defenders = Team { slots: Some(slots), ..Team::new(vec![defender; slots]) };
        let weather = self.weather.clone();
        let terrain = self.terrain.clone();
        Setup {
            weather,
            terrain,
            rules: self.battle_rules.clone(),
            ..Setup::new(Team::new([attacker]), defenders)
        }
    }
}

fn find_move(rules: &Rules, name: &str) -> Result<Cell, BattleError> {
    rules.lookup(rules.battle.known.id.ty, name).map_err(|error| BattleError::unknown_name("move", &error))
}

fn too_late() -> Text {
    text!(
        "before it can be used, one of the two faints or the attacker loses the move; change what comes first",
        "antes de poder usarlo, uno de los dos se debilita o el atacante pierde el movimiento; cambia lo que pasa antes"
    )
}

impl Damage {
    /// The probability of the blows that pass a test. It is exactly 1 if all do.
    pub fn chance(&self, test: impl Fn(&Blow) -> bool) -> f64 {
        let passing = self.blows.iter().filter(|blow| test(blow));
        // An empty `sum` of floats is -0.0, which would be shown with its sign.
        let add = |sum: f64, blow: &Blow| sum + blow.chance;
        passing.fold(0.0, add) / self.blows.iter().fold(0.0, add)
    }

    /// The least and the most damage among the blows that land and pass a test.
    pub fn range(&self, test: impl Fn(&Blow) -> bool) -> Option<(i64, i64)> {
        let mut landed = self.blows.iter().filter(|blow| blow.hits > 0 && test(blow)).map(|blow| blow.damage);
        let least = landed.next()?;
        Some((least, landed.next_back().unwrap_or(least)))
    }
}
