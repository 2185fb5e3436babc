//! Plays imagined rounds on a state of its own.

use std::sync::Arc;

use rulepack_lang::{Cell, Dice, Entry, Luck, Mode, Prng, Runner, Site, State, World};

use super::search::{Candidate, Habit};
use super::{Commands, Policy, at_random};
use crate::Rules;
use crate::battle::back_end::is_unexplained;
use crate::battle::board::Board;

/// What a choice is worth if playing it stops the rules.
pub(super) const WORST: Cell = Cell::MIN / 1024;

/// The dice of an imagined round. Each question gets its first option.
pub(crate) enum Dream {
    Steady {
        luck: Luck,
        /// Another luck, for as long as it would have given the same results.
        twin: Option<Luck>,
    },
    Rolled(Prng),
}

impl Default for Dream {
    fn default() -> Self {
        Self::Steady { luck: Luck(0), twin: None }
    }
}

impl Dream {
    fn draw<T: PartialEq>(&mut self, mut from: impl FnMut(&mut dyn Dice) -> T) -> T {
        match self {
            Self::Rolled(dice) => from(dice),
            Self::Steady { luck, twin } => {
                let result = from(luck);
                twin.take_if(|twin| from(twin) != result);
                result
            }
        }
    }
}

impl Dice for Dream {
    fn roll(&mut self, n: u32, site: Site) -> u32 {
        self.draw(|dice| dice.roll(n, site))
    }

    fn below(&mut self, k: u32, n: u32, site: Site) -> bool {
        self.draw(|dice| dice.below(k, n, site))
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
    /// Machine code stopped during the present decision, and the interpreter might not have.
    is_in_doubt: bool,
}

impl Mind {
    pub fn new(rules: Arc<Rules>, runner: Box<dyn Runner<World = Dream> + Send>) -> Self {
        Self {
            rules,
            runner,
            spares: Vec::new(),
            habits: Vec::new(),
            candidates: Vec::new(),
            is_in_doubt: false,
        }
    }

    /// Makes room for the states of one battle.
    pub fn prepare(&mut self, state: &State) {
        self.runner.load(state);
    }

    /// A side's commands for the coming round.
    pub fn commands(&mut self, policy: Policy, cells: &[Cell], side: usize, dice: &mut Prng) -> Commands {
        match policy {
            Policy::Random => at_random(Board { rules: &self.rules, cells }, side, dice),
            Policy::Greedy => self.surely(|mind| mind.greedy(cells, side, super::greedy::CAREFUL)),
            Policy::Search => {
                let seed = dice.next_u64();
                self.surely(|mind| mind.search(cells, side, seed))
            }
        }
    }

    /// Makes a decision, and makes it again on the interpreter if machine code stopped on the way.
    pub(super) fn surely<T>(&mut self, decide: impl Fn(&mut Self) -> T) -> T {
        self.is_in_doubt = false;
        let decision = decide(self);
        if !self.is_in_doubt {
            return decision;
        }
        let mut state = self.rules.program().new_state(&[]);
        self.runner.copy_to(&mut state);
        let runner = crate::rules::interpreter(&self.rules, Mode::Quiet, state, Dream::default());
        decide(&mut Self::new(self.rules.clone(), Box::new(runner)))
    }

    /// What a hook gives, unless it stops.
    fn fire(&mut self, hook: Entry, args: &[Cell]) -> Option<Cell> {
        let given = self.runner.call(hook, args);
        self.is_in_doubt |= given.as_ref().is_err_and(is_unexplained);
        given.ok()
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
        self.fire(self.rules.battle.hooks.round, &[])?;
        Some(())
    }

    /// Fills in the menu, unless the battle is over.
    pub(super) fn menu(&mut self) -> Option<()> {
        if self.board().outcome().is_some() {
            return None;
        }
        self.fire(self.rules.battle.hooks.menu, &[])?;
        Some(())
    }

    pub(super) fn worth(&mut self, side: usize) -> Cell {
        let row = self.board().side_row(side);
        match self.fire(self.rules.battle.hooks.appraise, &[row]) {
            // The bounds leave room to add up many results.
            Some(worth) => worth.clamp(WORST, -WORST),
            None => WORST,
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
