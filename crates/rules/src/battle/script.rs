//! A battle whose choices and luck are all given in advance.
//!
//! - Every roll of `n` in a round gives `luck * n / 1000`, rounded down.
//! - A replacement is the lowest party index that can come in.

use std::collections::BTreeMap;
use std::sync::Arc;

use rulepack_lang::Luck;
use rulepack_pbs::text;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Barred, Battle, BattleError, Choice, Event, Request, Setup};
use crate::Rules;

/// The highest luck.
const MAX_LUCK: u32 = 999;

/// A setup, with the luck and the choices of each round.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Script {
    /// The teams.
    #[serde(flatten)]
    pub setup: Setup,
    /// The luck of the opening, from 0 to 999.
    #[serde(default)]
    pub luck: u32,
    /// The rounds.
    #[serde(default)]
    pub rounds: Vec<ScriptRound>,
}

/// One round of a [`Script`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ScriptRound {
    /// From 0 to 999.
    pub luck: u32,
    /// For each side, the choice of each slot.
    pub choices: [Vec<Choice>; 2],
}

/// What the opening or a round of a [`Script`] did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Played {
    /// What could not be chosen as it began, by position.
    pub barred: BTreeMap<usize, Barred>,
    /// What happened.
    pub events: Vec<Event>,
}

impl Script {
    /// Plays it, and shows `watch` the battle after the opening and after each round.
    pub fn play(
        &self,
        rules: Arc<Rules>,
        mut watch: impl FnMut(&Battle, Played),
    ) -> Result<Battle, BattleError> {
        let dice = &mut luck(self.luck)?;
        let (mut battle, events) = Battle::start(rules, self.setup.clone(), dice)?;
        let events = settle(&mut battle, events, dice)?;
        watch(&battle, Played { barred: BTreeMap::new(), events });
        for round in &self.rounds {
            let barred = barred_by_position(&battle);
            let dice = &mut luck(round.luck)?;
            let events = battle.submit([&round.choices[0], &round.choices[1]], dice)?;
            let events = settle(&mut battle, events, dice)?;
            watch(&battle, Played { barred, events });
        }
        Ok(battle)
    }
}

fn barred_by_position(battle: &Battle) -> BTreeMap<usize, Barred> {
    let mut all = BTreeMap::new();
    for side in 0..2 {
        for slot in 0..battle.slots(side) {
            let position = 2 * slot + side;
            if let Some(barred) = battle.barred(position) {
                all.insert(position, barred);
            }
        }
    }
    all
}

fn luck(luck: u32) -> Result<Luck, BattleError> {
    if luck > MAX_LUCK {
        let reason = text!("it goes from 0 to {MAX_LUCK}, not {luck}", "va de 0 a {MAX_LUCK}, no {luck}");
        return Err(BattleError::invalid("luck", reason));
    }
    Ok(Luck(luck))
}

/// Answers every question for a replacement, and adds the events that follow.
fn settle(battle: &mut Battle, mut events: Vec<Event>, dice: &mut Luck) -> Result<Vec<Event>, BattleError> {
    while let Request::Replacement { options, .. } = battle.request() {
        events.extend(battle.replace(options.into_iter().min().unwrap_or(0), dice)?);
    }
    Ok(events)
}
