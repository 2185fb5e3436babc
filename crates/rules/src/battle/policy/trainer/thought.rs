//! The world in which the trainer policy's hooks run: their dice, and the reasons that they give.

use std::sync::Arc;

use rulepack_lang::{self as lang, Cell, Dice, Prng, Site, World};

use crate::Rules;
use crate::battle::board::Board;
use crate::battle::{Event, EventKind};

/// How the name of a message starts if it gives a reason for a choice.
const REASON_PREFIX: &str = "Because";

pub(super) struct Thought {
    rules: Arc<Rules>,
    /// Whether rolls are left to chance. Otherwise each gives its highest result.
    pub is_deciding: bool,
    pub dice: Prng,
    /// With one, it is followed in place of the dice.
    pub path: Option<Path>,
    pub reasons: Vec<Event>,
}

impl Thought {
    pub fn new(rules: &Arc<Rules>) -> Self {
        Self { rules: rules.clone(), is_deciding: false, dice: Prng::new(0), path: None, reasons: Vec::new() }
    }
}

impl Dice for Thought {
    fn roll(&mut self, n: u32, site: Site) -> u32 {
        match &mut self.path {
            _ if !self.is_deciding => n.saturating_sub(1),
            Some(path) => path.roll(n),
            None => self.dice.roll(n, site),
        }
    }

    fn below(&mut self, k: u32, n: u32, site: Site) -> bool {
        match &mut self.path {
            Some(path) if self.is_deciding => path.below(k, n),
            _ => self.roll(n, site) < k,
        }
    }
}

impl World for Thought {
    fn event(&mut self, event: lang::Event<'_>, cells: &[Cell]) {
        let Some(told) = Board { rules: &self.rules, cells }.event(&event) else { return };
        if matches!(&told.kind, EventKind::Message { id, .. } if id.starts_with(REASON_PREFIX)) {
            self.reasons.push(told);
        }
    }
}

/// One way in which all the rolls of a hook can fall. [`advance`](Self::advance) goes through every way in turn.
pub(super) struct Path {
    forks: Vec<Fork>,
    passed: usize,
    /// The chance of the rolls so far.
    pub chance: f64,
}

struct Fork {
    taken: u32,
    ways: u32,
}

impl Path {
    pub fn first() -> Self {
        Self { forks: Vec::new(), passed: 0, chance: 1.0 }
    }

    /// Becomes the next path, and tells whether there is one.
    pub fn advance(&mut self) -> bool {
        self.passed = 0;
        self.chance = 1.0;
        while let Some(fork) = self.forks.last_mut() {
            fork.taken += 1;
            if fork.taken < fork.ways {
                return true;
            }
            self.forks.pop();
        }
        false
    }

    fn fork(&mut self, ways: u32) -> u32 {
        if self.passed == self.forks.len() {
            self.forks.push(Fork { taken: 0, ways });
        }
        self.passed += 1;
        self.forks[self.passed - 1].taken
    }

    fn roll(&mut self, n: u32) -> u32 {
        self.chance /= f64::from(n);
        self.fork(n)
    }

    fn below(&mut self, k: u32, n: u32) -> bool {
        if k == 0 || k >= n {
            return k > 0;
        }
        let comes_up = self.fork(2) == 0;
        let results = if comes_up { k } else { n - k };
        self.chance *= f64::from(results) / f64::from(n);
        comes_up
    }
}
