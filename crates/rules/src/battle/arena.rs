//! The world of a simulated battle. It rolls the dice, lets the policies choose, and says which hook runs next.

use std::sync::Arc;

use rulepack_lang::{Cell, Dice, Entry, Prng, Question, Site, World};

use super::back_end::BackEnd;
use super::board::Board;
use super::policy::{Dream, Mind, at_random, pick, play_at_random, write};
use super::{MAX_ROUNDS, Pairing, Policy};
use crate::Rules;

/// Which hook has just run.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Latest {
    Nothing,
    /// `Open` or `Round`.
    Play,
    Menu,
}

pub(super) struct Arena {
    rules: Arc<Rules>,
    mind: Mind,
    dice: Prng,
    choosing: Prng,
    policies: [Policy; 2],
    /// Kept only for policies that think, and empty during the opening.
    round_start: Vec<Cell>,
    latest: Latest,
    /// How many rounds have begun.
    pub rounds: u32,
    /// No round follows this one.
    pub last_round: u32,
}

impl Arena {
    pub fn new(back_end: &BackEnd) -> Self {
        let rules = back_end.rules.clone();
        Self {
            mind: Mind::new(rules.clone(), back_end.runner(Dream::default)),
            rules,
            dice: Prng::new(0),
            choosing: Prng::new(0),
            policies: Default::default(),
            round_start: Vec::new(),
            latest: Latest::Nothing,
            rounds: 0,
            last_round: MAX_ROUNDS,
        }
    }

    /// Gets ready for a battle, with its dice and those that the policies choose with.
    pub fn begin(&mut self, pairing: &Pairing, policies: [Policy; 2], [dice, choosing]: [Prng; 2]) {
        self.dice = dice;
        self.choosing = choosing;
        self.policies = policies;
        self.round_start.clear();
        self.latest = Latest::Nothing;
        self.rounds = 0;
        self.last_round = MAX_ROUNDS;
        if self.thinks() {
            self.mind.prepare(pairing.state());
        }
    }

    /// Whether the state is that at the end of the opening or of a round.
    pub fn is_between_rounds(&self) -> bool {
        self.latest == Latest::Play
    }

    /// Only a policy that looks ahead needs a mind, and a copy of each round's start.
    fn thinks(&self) -> bool {
        self.policies != [Policy::Random; 2]
    }

    fn give_commands(&mut self, cells: &mut [Cell]) {
        let rules = &*self.rules;
        if !self.thinks() {
            return play_at_random(rules, cells, &mut self.choosing);
        }
        // Both choose before either's commands are written, so neither sees the other's.
        let commands = [0, 1].map(|side| match self.policies[side] {
            Policy::Random => at_random(Board { rules, cells }, side, &mut self.choosing),
            policy => self.mind.commands(policy, cells, side, &mut self.choosing),
        });
        write(rules, cells, 0, &commands[0]);
        write(rules, cells, 1, &commands[1]);
        self.round_start.clear();
        self.round_start.extend_from_slice(cells);
    }
}

impl Dice for Arena {
    #[inline]
    fn roll(&mut self, n: u32, site: Site) -> u32 {
        self.dice.roll(n, site)
    }
}

impl World for Arena {
    fn ask(&mut self, question: Question<'_>, cells: &[Cell]) -> Option<usize> {
        let board = Board { rules: &self.rules, cells };
        let Some(battler) = board.replaced(&question) else { return Some(0) };
        let side = board.position(board.get(board.battler.slot, battler)) % 2;
        Some(match self.policies[side] {
            Policy::Random => pick(&mut self.choosing, question.options.len()),
            // In the opening there is no earlier round to imagine from.
            _ if self.round_start.is_empty() => 0,
            policy => self.mind.replacement(policy, &self.round_start, cells, battler, question.options),
        })
    }

    fn next_entry(&mut self, cells: &mut [Cell]) -> Option<Entry> {
        match self.latest {
            Latest::Nothing => {
                self.latest = Latest::Play;
                Some(self.rules.battle.hooks.open)
            }
            Latest::Play => {
                let is_over = Board { rules: &self.rules, cells }.outcome().is_some();
                if is_over || self.rounds == self.last_round {
                    return None;
                }
                self.latest = Latest::Menu;
                Some(self.rules.battle.hooks.menu)
            }
            Latest::Menu => {
                self.give_commands(cells);
                self.rounds += 1;
                self.latest = Latest::Play;
                Some(self.rules.battle.hooks.round)
            }
        }
    }
}
