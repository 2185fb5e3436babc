//! The greedy policy: each move is tried for one round, against a foe that does nothing.

use rulepack_lang::{Cell, Luck, State};

use super::mind::WORST;
use super::{Commands, Dream, Mind};
use crate::battle::board::Board;

/// The luck of each trial: spread evenly, so that a chance counts for about what it is.
pub(super) const CAREFUL: &[u32] = &[166, 500, 833];
/// One trial only, for the many choices that are made while looking ahead.
pub(super) const HASTY: &[u32] = &[500];

impl Mind {
    /// The best commands against an idle foe, slot after slot.
    pub(super) fn greedy(&mut self, state: &State, side: usize, lucks: &[u32]) -> Commands {
        let rules = self.rules.clone();
        let board = Board { rules: &rules, cells: state };
        let mut chosen = Commands::default();
        for (slot, battler) in board.battlers(side).enumerate() {
            let allies = chosen;
            let candidates =
                || board.fights(battler, &allies[..slot]).flat_map(|command| board.aimed(command));
            let mut best_command = candidates().next().unwrap_or_default();
            // A battler that is locked in, or has one move left, has nothing to weigh.
            if candidates().nth(1).is_some() {
                let mut best_worth = None;
                for command in candidates() {
                    chosen[slot] = command;
                    let worth = self.trials(state, side, &chosen, lucks);
                    if best_worth.is_none_or(|best| worth > best) {
                        best_command = command;
                        best_worth = Some(worth);
                    }
                }
            }
            chosen[slot] = best_command;
        }
        chosen
    }

    /// The sum of a trial for each luck, against an idle foe.
    ///
    /// Most status moves go the same way whatever the luck. A trial whose rolls would repeat the last is not played.
    fn trials(&mut self, state: &State, side: usize, own: &Commands, lucks: &[u32]) -> Cell {
        let mut total = 0;
        let mut repeated = None;
        for (index, &luck) in lucks.iter().enumerate() {
            if let Some(worth) = repeated.take() {
                total += worth;
                continue;
            }
            let dream = Dream::Steady { luck: Luck(luck), twin: lucks.get(index + 1).copied().map(Luck) };
            let worth = self.imagine(state, side, [own, &Commands::default()], dream);
            total += worth;
            if let Dream::Steady { twin: Some(_), .. } = self.runner.world() {
                repeated = Some(worth);
            }
        }
        total
    }

    /// What the state is worth to `side` after one round with these commands and this luck.
    pub(super) fn trial(
        &mut self,
        state: &State,
        side: usize,
        own: &Commands,
        foe: &Commands,
        luck: u32,
    ) -> Cell {
        self.imagine(state, side, [own, foe], Dream::Steady { luck: Luck(luck), twin: None })
    }

    fn imagine(&mut self, state: &State, side: usize, [own, foe]: [&Commands; 2], dream: Dream) -> Cell {
        self.rewind(state);
        *self.runner.world_mut() = dream;
        self.round(side, own, foe).map_or(WORST, |()| self.worth(side))
    }
}
