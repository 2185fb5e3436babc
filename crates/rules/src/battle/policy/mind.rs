//! Plays imagined rounds on a state of its own.

use std::sync::Arc;

use rulepack_lang::{Cell, Dice, Luck, Prng, Runner, Site, State, World};

use super::search::{Candidate, Habit};
use super::{Commands, Policy, at_random};
use crate::Rules;
use crate::battle::board::Board;

/// What a choice is worth if playing it stops the rules.
pub(super) const WORST: Cell = Cell::MIN / 1024;

/// The dice of an imagined round. Each question gets its first option.
pub(crate) enum Dream {
    Steady(Luck),
    Rolled(Prng),
}

impl Dice for Dream {
    fn roll(&mut self, n: u32, site: Site) -> u32 {
        match self {
            Self::Steady(luck) => luck.roll(n, site),
            Self::Rolled(dice) => dice.roll(n, site),
        }
    }
}

impl World for Dream {}

/// What a policy thinks with.
pub(crate) struct Mind {
    pub(super) rules: Arc<Rules>,
    pub(super) runner: Box<dyn Runner<World = Dream> + Send>,
    /// Copies of states, kept for their memory.
    spares: Vec<Vec<Cell>>,
    pub(super) habits: Vec<Habit>,
    pub(super) candidates: Vec<Candidate>,
}

impl Mind {
    pub fn new(rules: Arc<Rules>, runner: Box<dyn Runner<World = Dream> + Send>) -> Self {
        Self { rules, runner, spares: Vec::new(), habits: Vec::new(), candidates: Vec::new() }
    }

    /// Makes room for the states of one battle.
    pub fn prepare(&mut self, state: &State) {
        self.runner.load(state);
    }

    /// A side's commands for the coming round.
    pub fn commands(&mut self, policy: Policy, cells: &[Cell], side: usize, dice: &mut Prng) -> Commands {
        match policy {
            Policy::Random => at_random(Board { rules: &self.rules, cells }, side, dice),
            Policy::Greedy => self.greedy(cells, side, super::greedy::CAREFUL),
            Policy::Search => self.search(cells, side, dice),
        }
    }

    pub(super) fn board(&self) -> Board<'_> {
        Board { rules: &self.rules, cells: self.runner.cells() }
    }

    pub(super) fn rewind(&mut self, cells: &[Cell]) {
        self.runner.cells_mut().copy_from_slice(cells);
    }

    /// Gives `inner` a copy of the imagined state, and goes back to it afterwards.
    pub(super) fn pausing<T>(&mut self, inner: impl FnOnce(&mut Self, &[Cell]) -> T) -> T {
        let mut copy = self.spares.pop().unwrap_or_default();
        copy.clear();
        copy.extend_from_slice(self.runner.cells());
        let result = inner(self, &copy);
        self.rewind(&copy);
        self.spares.push(copy);
        result
    }

    /// Plays a round in which `side` has the first commands. A blank command does nothing.
    pub(super) fn round(&mut self, side: usize, own: &Commands, foe: &Commands) -> Option<()> {
        write(&self.rules, self.runner.cells_mut(), side, own);
        write(&self.rules, self.runner.cells_mut(), 1 - side, foe);
        self.runner.call(self.rules.battle.hooks.round, &[]).ok()?;
        Some(())
    }

    /// Fills in the menu, unless the battle is over.
    pub(super) fn menu(&mut self) -> Option<()> {
        if self.board().outcome().is_some() {
            return None;
        }
        self.runner.call(self.rules.battle.hooks.menu, &[]).ok()?;
        Some(())
    }

    pub(super) fn worth(&mut self, side: usize) -> Cell {
        let row = self.board().side_row(side);
        match self.runner.call(self.rules.battle.hooks.appraise, &[row]) {
            // The bounds leave room to add up many results.
            Ok(worth) => worth.clamp(WORST, -WORST),
            Err(_) => WORST,
        }
    }
}

/// Gives a side's battlers their commands.
pub(crate) fn write(rules: &Rules, cells: &mut [Cell], side: usize, commands: &Commands) {
    let layout = &rules.battle;
    let row = Board { rules, cells }.side_row(side);
    for (slot, command) in commands.iter().enumerate().take(layout.side.slots.list(cells, row).len()) {
        let battler = layout.slot.battler.get(cells, layout.side.slots.list(cells, row)[slot]);
        command.write(layout, cells, battler);
    }
}
