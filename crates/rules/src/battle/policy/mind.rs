//! Plays imagined rounds on a state of its own.

use std::sync::Arc;

use rulepack_lang::{Cell, Dice, Entry, Luck, Mode, Prng, Site, State, World};

use super::search::{Candidate, Habit};
use super::trainer::Coach;
use super::{Commands, Policy, at_random};
use crate::Rules;
use crate::battle::back_end::{AnyRunner, BackEnd, is_unexplained};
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
    pub(super) runner: AnyRunner<Dream>,
    /// Copies of states, kept for their memory.
    spares: Vec<State>,
    pub(super) habits: Vec<Habit>,
    pub(super) candidates: Vec<Candidate>,
    /// Machine code stopped during the present decision, and the interpreter might not have.
    is_in_doubt: bool,
    /// What it runs on, unless it was made for the interpreter alone.
    back_end: Option<BackEnd>,
    /// It is made when the trainer policy first chooses.
    coach: Option<Coach>,
}

impl Mind {
    /// A mind on this back end.
    pub(in crate::battle) fn on(back_end: &BackEnd) -> Self {
        Self {
            back_end: Some(back_end.clone()),
            ..Self::new(&back_end.rules, back_end.runner(Dream::default))
        }
    }

    /// A mind on the interpreter.
    pub(super) fn interpreted(rules: &Arc<Rules>) -> Self {
        let runner = crate::rules::interpreter(rules, Mode::Quiet, State::default(), Dream::default());
        Self::new(rules, Box::new(runner))
    }

    fn new(rules: &Arc<Rules>, runner: AnyRunner<Dream>) -> Self {
        Self {
            rules: rules.clone(),
            runner,
            spares: Vec::new(),
            habits: Vec::new(),
            candidates: Vec::new(),
            is_in_doubt: false,
            back_end: None,
            coach: None,
        }
    }

    /// A side's commands for the coming round.
    pub fn commands(&mut self, policy: Policy, state: &State, side: usize, dice: &mut Prng) -> Commands {
        match policy {
            Policy::Random => at_random(Board { rules: &self.rules, cells: state }, side, dice),
            Policy::Greedy => self.surely(|mind| mind.greedy(state, side, super::greedy::CAREFUL)),
            Policy::Search => {
                let seed = dice.next_u64();
                self.surely(|mind| mind.search(state, side, seed))
            }
            Policy::Trainer => self.coach().commands(state, side, dice.next_u64()),
        }
    }

    pub(super) fn coach(&mut self) -> &mut Coach {
        self.coach.get_or_insert_with(|| match &self.back_end {
            Some(back_end) => Coach::beside(back_end),
            None => Coach::interpreted(&self.rules, Mode::Quiet),
        })
    }

    /// Makes a decision, and makes it again on the interpreter if machine code stopped on the way.
    pub(super) fn surely<T>(&mut self, decide: impl Fn(&mut Self) -> T) -> T {
        self.is_in_doubt = false;
        let decision = decide(self);
        if !self.is_in_doubt {
            return decision;
        }
        decide(&mut Self::interpreted(&self.rules))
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

    pub(super) fn rewind(&mut self, state: &State) {
        self.runner.load(state);
    }

    /// Gives `inner` a copy of the imagined state, and goes back to it afterwards.
    pub(super) fn pausing<T>(&mut self, inner: impl FnOnce(&mut Self, &State) -> T) -> T {
        let mut copy = self.spares.pop().unwrap_or_default();
        self.runner.hand_over(&mut copy);
        let result = inner(self, &copy);
        self.rewind(&copy);
        self.spares.push(copy);
        result
    }

    /// Plays a round in which `side` has the first commands. A blank command does nothing.
    pub(super) fn round(&mut self, side: usize, own: &Commands, foe: &Commands) -> Option<()> {
        let cells = self.runner.hot_cells_mut();
        write(&self.rules, cells, side, own);
        write(&self.rules, cells, 1 - side, foe);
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
