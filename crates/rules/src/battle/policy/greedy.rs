//! The greedy policy: each move is tried for one round, against a foe that does nothing.

use rulepack_lang::{Cell, Luck};

use super::mind::WORST;
use super::{Commands, Dream, Mind};
use crate::battle::board::Board;
use crate::battle::command::Command;

/// The luck of each trial: spread evenly, so that a chance counts for about what it is.
pub(super) const CAREFUL: &[u32] = &[166, 500, 833];
/// One trial only, for the many choices that are made while looking ahead.
pub(super) const HASTY: &[u32] = &[500];

impl Mind {
    /// The best commands against an idle foe, slot after slot.
    pub(super) fn greedy(&mut self, cells: &[Cell], side: usize, lucks: &[u32]) -> Commands {
        let rules = self.rules.clone();
        let board = Board { rules: &rules, cells };
        let mut chosen = Commands::default();
        for (slot, battler) in board.battlers(side).enumerate() {
            let mut best_command = Command::default();
            let mut best_worth = None;
            let allies = chosen;
            for command in board.fights(battler, &allies[..slot]).flat_map(|command| board.aimed(command)) {
                chosen[slot] = command;
                let mut worth = 0;
                for &luck in lucks {
                    worth += self.trial(cells, side, &chosen, &Commands::default(), luck);
                }
                if best_worth.is_none_or(|best| worth > best) {
                    best_command = command;
                    best_worth = Some(worth);
                }
            }
            chosen[slot] = best_command;
        }
        chosen
    }

    /// What the state is worth to `side` after one round with these commands and this luck.
    pub(super) fn trial(
        &mut self,
        cells: &[Cell],
        side: usize,
        own: &Commands,
        foe: &Commands,
        luck: u32,
    ) -> Cell {
        self.rewind(cells);
        *self.runner.world_mut() = Dream::Steady(Luck(luck));
        self.round(side, own, foe).map_or(WORST, |()| self.worth(side))
    }
}
