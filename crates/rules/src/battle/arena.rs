//! The world of a simulated battle. It rolls the dice, lets the policies choose, and says which hook runs next.

use std::sync::Arc;

use rulepack_lang::{Cell, Dice, Entry, Prng, Question, Site, State, World};

use super::back_end::BackEnd;
use super::board::Board;
use super::policy::{Mind, pick, play_at_random, write};
use super::{MAX_ROUNDS, Policy};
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
    /// What policies imagine from. If both are random, it stays as the battle began.
    pub round_start: State,
    latest: Latest,
    /// How many rounds have begun.
    pub rounds: u32,
    /// No round follows this one.
    pub last_round: u32,
}

impl Arena {
    pub fn new(back_end: &BackEnd) -> Self {
        Self {
            rules: back_end.rules.clone(),
            mind: Mind::on(back_end),
            dice: Prng::new(0),
            choosing: Prng::new(0),
            policies: Default::default(),
            round_start: State::default(),
            latest: Latest::Nothing,
            rounds: 0,
            last_round: MAX_ROUNDS,
        }
    }

    /// Gets ready for a battle, with its first state, its dice and those that the policies choose with.
    pub fn begin(&mut self, start: State, policies: [Policy; 2], [dice, choosing]: [Prng; 2]) {
        self.dice = dice;
        self.choosing = choosing;
        self.policies = policies;
        self.round_start = start;
        self.latest = Latest::Nothing;
        self.rounds = 0;
        self.last_round = MAX_ROUNDS;
    }

    /// Whether the state is that at the end of the opening or of a round.
    pub fn is_between_rounds(&self) -> bool {
        self.latest == Latest::Play
    }

    /// Whether the menu has just been filled in.
    pub fn is_at_menu(&self) -> bool {
        self.latest == Latest::Menu
    }

    /// Only a policy that looks ahead needs a mind.
    fn thinks(&self) -> bool {
        self.policies != [Policy::Random; 2]
    }

    fn give_commands(&mut self, cells: &mut [Cell]) {
        let rules = &*self.rules;
        if !self.thinks() {
            return play_at_random(rules, cells, &mut self.choosing);
        }
        self.round_start.assign(cells);
        // Both choose from that copy, so neither sees the other's commands.
        for side in 0..2 {
            let commands =
                self.mind.commands(self.policies[side], &self.round_start, side, &mut self.choosing);
            write(rules, cells, side, &commands);
        }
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
            Policy::Greedy | Policy::Search if self.rounds == 0 => 0,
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
