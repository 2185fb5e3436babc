//! Brings a battle that was saved in the middle of a round back to its question, by playing the round again.
//!
//! - Under the same rules, the tape leads to exactly the saved state.
//! - Under other rules it may not. Then other rolls are tried, for the round that looks most like the saved one.
//!   If no round asks anything, the battle opens at the round's end.

use rulepack_lang::Prng;

use super::exposure::{self, Exposure};
use super::tape::Tape;
use super::{Battle, BattleError};

/// How many rounds are played with fresh dice, after the tapes that are like the saved one.
const FRESH_TRIES: u64 = 200;
/// How far into a tape a roll is put in or taken out.
const MOST_PLACES: usize = 64;

/// How unlike the saved round another is. The fields count in this order, and the least is the best.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    asks_nothing: bool,
    /// How many sides have other members standing, and how many members another status.
    mismatches: usize,
    /// The sum of the differences in HP, in percent.
    hp: u64,
}

impl Battle {
    /// Plays the waiting round from the state that it has now. Its exposure is that of the saved question.
    pub(super) fn replay(&self, tape: &Tape) -> Result<Self, BattleError> {
        let mut best = self.try_tape(tape.clone(), 0);
        let fresh = (0..FRESH_TRIES).map(|_| Vec::new());
        for (seed, rolls) in (1..).zip(near(&tape.rolls).chain(fresh)) {
            if matches!(best, Ok((distance, _)) if distance == Distance::default()) {
                break;
            }
            let Ok((distance, battle)) = self.try_tape(Tape { rolls, answers: tape.answers.clone() }, seed)
            else {
                continue;
            };
            let is_closer = best.as_ref().map_or(true, |(least, _)| distance < *least);
            // Other rolls are only worth taking if they lead to a question.
            if is_closer && !distance.asks_nothing {
                best = Ok((distance, battle));
            }
        }
        best.map(|(_, battle)| battle)
    }

    fn try_tape(&self, tape: Tape, seed: u64) -> Result<(Distance, Self), BattleError> {
        let mut battle = self.clone();
        battle.play(self.rounds, self.state.clone(), tape, &mut Prng::new(seed))?;
        // The saved exposure has already seen this round's events, so it only needs to see how things stand.
        let mut shown = self.exposure.clone();
        exposure::settle(&mut shown, battle.board());
        let mut distance = Distance { asks_nothing: battle.waiting.is_none(), ..Distance::default() };
        for (saved, now) in self.exposure.iter().zip(&shown) {
            distance.add(saved, now);
        }
        battle.exposure = shown;
        Ok((distance, battle))
    }
}

/// The rolls with one put in or taken out, as they would be if a rule had gained or lost a roll.
fn near(rolls: &[u32]) -> impl Iterator<Item = Vec<u32>> {
    (0..rolls.len().min(MOST_PLACES)).flat_map(|at| {
        let (before, after) = rolls.split_at(at);
        [[before, &after[1..]].concat(), [before, &[0], after].concat()]
    })
}

impl Distance {
    fn add(&mut self, saved: &Exposure, now: &Exposure) {
        self.mismatches += usize::from(saved.fronts != now.fronts);
        for ((_, saved), (_, now)) in saved.sightings.iter().zip(&now.sightings) {
            self.mismatches += usize::from(saved.status != now.status);
            self.hp = self.hp.saturating_add(saved.hp_percent.abs_diff(now.hp_percent));
        }
    }
}
