//! The search policy: each choice is played out several times, with both sides going on greedily.
//!
//! - Choices compete in heats. The worse half drops out after each, so most playouts go to the close calls.
//! - Every choice meets the same dice, so that luck doesn't decide between them.

use std::cmp::Reverse;

use rulepack_lang::{Cell, Prng, State};

use super::greedy::{CAREFUL, HASTY};
use super::mind::WORST;
use super::{Commands, Dream, Mind};
use crate::battle::board::Board;
use crate::battle::command::Command;

/// The playouts of each choice in a heat, and of each member that could come in.
const PLAYOUTS: u64 = 10;
/// The rounds of a playout. Longer ones add more noise than foresight.
const HORIZON: u32 = 3;
/// What the greedy choice gets for nothing in each playout, so that noise alone doesn't unseat it.
const HEAD_START: Cell = 30;
/// How many degrees of a foe's health a habit tells apart.
const HEALTH_BANDS: Cell = 3;

/// A command that is still in the running.
pub(super) struct Candidate {
    command: Command,
    /// The sum over its playouts.
    worth: Cell,
    /// Breaks ties. The greedy choice is first.
    order: usize,
}

/// What a side does in one kind of situation. Working it out anew each round would cost too much.
pub(super) struct Habit {
    situation: u64,
    commands: Commands,
}

impl Mind {
    pub(super) fn search(&mut self, state: &State, side: usize, seed: u64) -> Commands {
        let rules = self.rules.clone();
        let board = Board { rules: &rules, cells: state };
        let mut chosen = self.greedy(state, side, CAREFUL);
        let foe = self.greedy(state, 1 - side, CAREFUL);
        // The list is borrowed and given back, so that a search allocates nothing.
        let mut running = std::mem::take(&mut self.candidates);
        self.habits.clear();
        for (slot, battler) in board.battlers(side).enumerate() {
            let usual = chosen[slot];
            let mut allies = chosen;
            allies[slot] = Command::default();
            let fights = board.fights(battler, &allies).flat_map(|command| board.aimed(command));
            let others = fights.chain(board.switches(battler, &allies)).filter(|&command| command != usual);
            let commands = std::iter::once(usual).chain(others).enumerate();
            running.clear();
            running.extend(commands.map(|(order, command)| Candidate { command, worth: 0, order }));
            let mut played = 0;
            while running.len() > 1 {
                for candidate in &mut running {
                    chosen[slot] = candidate.command;
                    for run in played..played + PLAYOUTS {
                        candidate.worth += self.play_out(state, side, &chosen, &foe, Prng::stream(seed, run));
                        if candidate.order == 0 {
                            candidate.worth += HEAD_START;
                        }
                    }
                }
                running.sort_unstable_by_key(|candidate| (Reverse(candidate.worth), candidate.order));
                running.truncate(running.len().div_ceil(2));
                played += PLAYOUTS;
            }
            chosen[slot] = running[0].command;
        }
        self.candidates = running;
        chosen
    }

    /// What a state is worth over a few playouts, which always meet the same dice.
    pub(super) fn prospects(&mut self, state: &State, side: usize) -> Cell {
        let own = self.greedy(state, side, HASTY);
        let foe = self.greedy(state, 1 - side, HASTY);
        let mut total = 0;
        for run in 0..PLAYOUTS {
            total += self.play_out(state, side, &own, &foe, Prng::new(run));
        }
        total / PLAYOUTS as Cell
    }

    /// What the state is worth at the horizon.
    fn play_out(&mut self, state: &State, side: usize, own: &Commands, foe: &Commands, dice: Prng) -> Cell {
        self.rewind(state);
        *self.runner.world_mut() = Dream::Rolled(dice);
        if self.round(side, own, foe).is_none() {
            return WORST;
        }
        for _ in 1..HORIZON {
            if self.menu().is_none() {
                break;
            }
            let own = self.habit(side);
            let foe = self.habit(1 - side);
            if self.round(side, &own, &foe).is_none() {
                break;
            }
        }
        self.worth(side)
    }

    /// What the greedy policy does in the imagined state, or did in one like it.
    fn habit(&mut self, side: usize) -> Commands {
        let board = self.board();
        let situation = self.board().situation(side);
        let still_legal = |commands: &Commands| {
            board.battlers(side).enumerate().all(|(slot, battler)| {
                let fights = board.fights(battler, &commands[..slot]);
                fights.flat_map(|command| board.aimed(command)).any(|command| command == commands[slot])
            })
        };
        let fits = |habit: &&Habit| habit.situation == situation && still_legal(&habit.commands);
        if let Some(habit) = self.habits.iter().find(fits) {
            return habit.commands;
        }
        // The greedy policy changes the dice, and the playout must go on with its own.
        let dream = std::mem::take(self.runner.world_mut());
        let commands = self.pausing(|mind, state| mind.greedy(state, side, HASTY));
        *self.runner.world_mut() = dream;
        self.habits.push(Habit { situation, commands });
        commands
    }
}

impl Board<'_> {
    /// A hash of who faces whom, with what statuses and stages, and roughly how healthy the foes of `side` are.
    fn situation(self, side: usize) -> u64 {
        let mut hash = side as u64;
        let mut add = |value: Cell| hash = (hash.rotate_left(5) ^ value as u64).wrapping_mul(MIXER);
        for of in 0..2 {
            for battler in self.battlers(of) {
                let member = self.get(self.battler.member, battler);
                add(member);
                add(self.get(self.member.status, member));
                for stat in 1..=self.rules.data().stats.len() as Cell {
                    add(self.battler.stages.at(self.cells, battler, stat).clamp(-2, 2));
                }
                if of != side {
                    let hp = self.get(self.member.hp, member);
                    let most = self.get(self.member.max_hp, member);
                    add(hp.saturating_mul(HEALTH_BANDS) / most.saturating_add(1).max(1));
                }
            }
        }
        hash
    }
}

/// An odd number with well mixed bits, which spreads a hash.
const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
