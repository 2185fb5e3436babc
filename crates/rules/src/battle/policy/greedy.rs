//! The greedy policy, and how it picks a replacement.

use rulepack_lang::{Cell, Luck};

use super::mind::WORST;
use super::{Commands, Dream, Mind};
use crate::battle::board::Board;
use crate::battle::command::Command;

/// The luck of each trial: spread evenly, so that a chance counts for about what it is.
pub(super) const CAREFUL: &[u32] = &[166, 500, 833];
pub(super) const HASTY: &[u32] = &[500];

impl Mind {
    /// The best commands against an idle foe, slot after slot.
    pub(super) fn greedy(&mut self, cells: &[Cell], side: usize, lucks: &[u32]) -> Commands {
        let rules = self.rules.clone();
        let (board, mut chosen) = (Board { rules: &rules, cells }, Commands::default());
        for (slot, battler) in board.battlers(side).enumerate() {
            let mut best: Option<(Cell, Command)> = None;
            for command in board.fights(battler, &chosen[..slot]).flat_map(|command| board.aimed(command)) {
                chosen[slot] = command;
                let tried: Cell = lucks
                    .iter()
                    .map(|&luck| self.trial(cells, side, &chosen, &Commands::default(), luck))
                    .sum();
                if best.is_none_or(|(most, _)| tried > most) {
                    best = Some((tried, command));
                }
            }
            chosen[slot] = best.unwrap_or_default().1;
        }
        chosen
    }

    fn trial(&mut self, cells: &[Cell], side: usize, own: &Commands, foe: &Commands, luck: u32) -> Cell {
        self.rewind(cells);
        *self.runner.world_mut() = Dream::Steady(Luck(luck));
        self.round(side, own, foe).map_or(WORST, |()| self.worth(side))
    }

    /// Which of `options` should take the place of `battler`. A round cannot be played on from its middle,
    /// so each is imagined switching in from `start`, the state as the round began, to face whoever is there `now`.
    pub fn replacement(&mut self, start: &[Cell], now: &[Cell], battler: Cell, options: &[Cell]) -> usize {
        let rules = self.rules.clone();
        let [then, now] = [start, now].map(|cells| Board { rules: &rules, cells });
        let position = now.position(now.get(now.battler.slot, battler));
        let (side, switch) =
            (position % 2, |member| Command { member, ..Command::of(rules.battle.actions.switch) });
        let mut foe = Commands::default();
        for (command, battler) in foe.iter_mut().zip(now.battlers(1 - side)) {
            let member = now.get(now.battler.member, battler);
            if then.list(then.side.reserves, then.side_row(1 - side)).contains(&member) {
                *command = switch(member);
            }
        }
        let mut best = (WORST, 0);
        for (index, &member) in options.iter().enumerate() {
            let mut own = Commands::default();
            own[position / 2] = switch(member);
            self.trial(start, side, &own, &foe, HASTY[0]);
            let worth =
                self.menu().map_or(WORST, |()| self.pausing(|mind, cells| mind.exchange(cells, side)));
            if worth > best.0 {
                best = (worth, index);
            }
        }
        best.1
    }

    /// What one round is worth in which both sides do their worst.
    fn exchange(&mut self, cells: &[Cell], side: usize) -> Cell {
        let (own, foe) = (self.greedy(cells, side, HASTY), self.greedy(cells, 1 - side, HASTY));
        self.trial(cells, side, &own, &foe, HASTY[0])
    }
}
