//! The search policy: each choice is played out several times, with both sides going on greedily.
//!
//! - Every choice meets the same dice, so that luck doesn't decide between them.

use rulepack_lang::{Cell, Prng};

use super::greedy::{CAREFUL, HASTY};
use super::mind::WORST;
use super::{Commands, Dream, Mind};
use crate::battle::board::Board;

/// How many times each choice is played out, and for how many rounds.
const PLAYOUTS: u64 = 6;
const HORIZON: usize = 4;

/// What a side does with these members facing each other. Working it out anew each round would cost too much.
pub(super) struct Habit {
    side: usize,
    members: [[Cell; 3]; 2],
    commands: Commands,
}

impl Mind {
    pub(super) fn search(&mut self, cells: &[Cell], side: usize, dice: &mut Prng) -> Commands {
        let rules = self.rules.clone();
        let (board, seed) = (Board { rules: &rules, cells }, dice.next_u64());
        let (mut chosen, foe) = (self.greedy(cells, side, CAREFUL), self.greedy(cells, 1 - side, CAREFUL));
        self.habits.clear();
        for (slot, battler) in board.battlers(side).enumerate() {
            let (usual, mut allies) = (chosen[slot], chosen);
            allies[slot] = Default::default();
            let others = board
                .fights(battler, &allies)
                .flat_map(|command| board.aimed(command))
                .chain(board.switches(battler, &allies));
            let mut others = others.filter(|&command| command != usual).peekable();
            if others.peek().is_none() {
                continue;
            }
            let mut best = (Cell::MIN, usual);
            for command in std::iter::once(usual).chain(others) {
                chosen[slot] = command;
                let worth = (0..PLAYOUTS)
                    .map(|run| self.play_out(cells, side, &chosen, &foe, Prng::stream(seed, run)))
                    .sum();
                if worth > best.0 {
                    best = (worth, command);
                }
            }
            chosen[slot] = best.1;
        }
        chosen
    }

    /// What the state is worth at the horizon.
    fn play_out(&mut self, cells: &[Cell], side: usize, own: &Commands, foe: &Commands, dice: Prng) -> Cell {
        self.rewind(cells);
        *self.runner.world_mut() = Dream::Rolled(dice);
        if self.round(side, own, foe).is_none() {
            return WORST;
        }
        for _ in 1..HORIZON {
            if self.menu().is_none() {
                break;
            }
            let (own, foe) = (self.habit(side), self.habit(1 - side));
            if self.round(side, &own, &foe).is_none() {
                break;
            }
        }
        self.worth(side)
    }

    fn habit(&mut self, side: usize) -> Commands {
        let board = self.board();
        let mut members = [[0; 3]; 2];
        for (side, members) in members.iter_mut().enumerate() {
            members
                .iter_mut()
                .zip(board.battlers(side))
                .for_each(|(member, battler)| *member = board.get(board.battler.member, battler));
        }
        let still_legal = |commands: &Commands| {
            let allowed = |(slot, battler): (usize, Cell)| {
                board
                    .fights(battler, &commands[..slot])
                    .flat_map(|command| board.aimed(command))
                    .any(|command| command == commands[slot])
            };
            board.battlers(side).enumerate().all(allowed)
        };
        if let Some(habit) = self
            .habits
            .iter()
            .find(|habit| habit.side == side && habit.members == members && still_legal(&habit.commands))
        {
            return habit.commands;
        }
        let dream = std::mem::replace(self.runner.world_mut(), Dream::Steady(rulepack_lang::Luck(0)));
        let commands = self.pausing(|mind, cells| mind.greedy(cells, side, HASTY));
        *self.runner.world_mut() = dream;
        self.habits.push(Habit { side, members, commands });
        commands
    }
}
