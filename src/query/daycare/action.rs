//! What the player can do at a day care.

use rulepack_rules::breeding::{BreedingCreature, BreedingError, DayCare, DayCareEvent, Player};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::query::{QueryError, Task};

/// The most steps between two reports of progress.
pub(super) const LEG: u64 = 100_000;

/// What a day care does in place of what the rules say.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct DayCareSettings {
    /// Whether the deposited gain experience.
    gain_exp: Option<bool>,
    /// Whether the deposited share egg moves.
    share_egg_moves: Option<bool>,
}

impl DayCareSettings {
    /// Sets those that are given.
    pub fn apply(&self, care: &mut DayCare) {
        if let Some(on) = self.gain_exp {
            care.set_gains_exp(on);
        }
        if let Some(on) = self.share_egg_moves {
            care.set_shares_moves(on);
        }
    }
}

/// One thing that the player does. Places in the party and slots count from 0.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum DayCareAction {
    /// Adds a creature or an egg to the party.
    Join(Box<BreedingCreature>),
    /// Takes this member out of the party.
    Release(usize),
    /// Leaves this member at the day care.
    Deposit(usize),
    /// Takes back the creature in this slot.
    Withdraw(usize),
    /// Walks this many steps.
    Walk(u64),
    /// Takes the waiting egg.
    Collect,
    /// Changes the player's bag or whereabouts.
    Player(Player),
}

impl DayCareAction {
    /// Does it, and gives what happened if it was a walk.
    pub fn apply(&self, care: &mut DayCare) -> Result<Vec<DayCareEvent>, BreedingError> {
        match self {
            Self::Walk(steps) => return care.walk(*steps),
            Self::Join(creature) => {
                care.join(creature)?;
            }
            Self::Release(member) => {
                care.release(*member)?;
            }
            Self::Deposit(member) => {
                care.deposit(*member)?;
            }
            Self::Withdraw(slot) => {
                care.withdraw(*slot)?;
            }
            Self::Collect => {
                care.collect()?;
            }
            Self::Player(player) => care.set_player(player)?,
        }
        Ok(Vec::new())
    }

    /// The fee that it would cost now, if it takes a creature back.
    pub(crate) fn fee(&self, care: &DayCare) -> Option<i64> {
        let Self::Withdraw(slot) = *self else { return None };
        let boarder = care.slots().into_iter().nth(slot).flatten()?;
        Some(boarder.fee)
    }

    /// The steps that it walks. A walk that is too long will be refused, and so has none.
    pub(super) fn steps(&self) -> u64 {
        match *self {
            Self::Walk(steps) if steps <= DayCare::LONGEST_WALK => steps,
            _ => 0,
        }
    }

    /// As [`apply`](Self::apply), and each step advances `task`. A walk that fails may be left half done.
    pub(super) fn apply_watched(
        &self,
        care: &mut DayCare,
        task: &Task,
    ) -> Result<Vec<DayCareEvent>, QueryError> {
        let mut left = self.steps();
        if left == 0 {
            task.advance(0)?;
            return Ok(self.apply(care)?);
        }
        let mut events = Vec::new();
        while left > 0 {
            let leg = left.min(LEG);
            events.extend(care.walk(leg)?);
            left -= leg;
            task.advance(leg)?;
        }
        Ok(events)
    }
}
