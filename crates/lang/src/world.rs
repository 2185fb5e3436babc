//! What running rules see of their host: dice, answers to questions, and a listener for events.
//!
//! - The mode changes what is reported and nothing else: state, rolls, questions and faults are the same.

use crate::{Cell, Dice, Entry, Site, SiteKind};

/// How much a run reports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mode {
    /// Nothing. This is the fastest.
    #[default]
    Quiet,
    /// Messages, changes to watched fields, and conditions that come and go.
    Narrated,
    /// Also every hook, handler, variable, write and roll.
    Explained,
}

impl Mode {
    /// Whether a message or a write of this kind is reported.
    pub(crate) fn wants(self, kind: &SiteKind) -> bool {
        match self {
            Self::Quiet => false,
            Self::Narrated => !kind.explains_only(),
            Self::Explained => true,
        }
    }
}

/// An `ask` in the rules.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Question<'a> {
    /// Its site, a [`SiteKind::Ask`].
    pub site: Site,
    /// The arguments of its message.
    pub args: &'a [Cell],
    /// What may be picked. It is never empty.
    pub options: &'a [Cell],
}

/// Something that the rules did.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Event<'a> {
    /// What the values mean.
    pub kind: EventKind,
    /// Where it happened.
    pub site: Site,
    /// See [`EventKind`].
    pub values: &'a [Cell],
    /// The innermost open [`SiteKind::Handler`].
    pub cause: Option<Site>,
}

/// What an [`Event`] reports. All but the first two are for [`Mode::Explained`] only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// A message, a condition that came or went, or a gated handler. The [`SiteKind`] describes the values.
    Emit,
    /// A field was written: its address, the old value and the new. Narration skips those that are equal.
    /// A watched list gives one for each element that changes, and then one for its length.
    Store,
    /// A variable was set: the old value (0 for a `let`) and the new.
    Set,
    /// A roll: the number of outcomes, and the result.
    Roll,
    /// A chance of `k` in `n`: `k`, `n`, and 1 if it came up.
    Chance,
    /// A hook, a step or a handler starts.
    Enter,
    /// It ends. A call that stops early leaves its open ones without this.
    Leave,
}

/// The host's side of a run. `cells` is the state as it stands, followed by scratch space.
pub trait World: Dice {
    /// The index of the option picked; the first, by default. `None` ends the call with
    /// [`Stop::Paused`](crate::Stop::Paused), and the host replays it later from its checkpoint.
    fn ask(&mut self, _question: Question<'_>, _cells: &[Cell]) -> Option<usize> {
        Some(0)
    }

    /// Hears an event, just after it happened.
    fn event(&mut self, _event: Event<'_>, _cells: &[Cell]) {}

    /// For [`Runner::call_each`](crate::Runner::call_each): the entry to run next, which takes no arguments, or
    /// `None` to end. Here `cells` is the state alone, and it may be changed.
    fn next_entry(&mut self, _cells: &mut [Cell]) -> Option<Entry> {
        None
    }
}

impl<W: World + ?Sized> World for &mut W {
    fn ask(&mut self, question: Question<'_>, cells: &[Cell]) -> Option<usize> {
        (**self).ask(question, cells)
    }

    fn event(&mut self, event: Event<'_>, cells: &[Cell]) {
        (**self).event(event, cells);
    }

    fn next_entry(&mut self, cells: &mut [Cell]) -> Option<Entry> {
        (**self).next_entry(cells)
    }
}

/// A world that rolls these dice, picks every first option and hears nothing.
#[derive(Clone, Debug, Default)]
pub struct JustDice<D>(pub D);

impl<D: Dice> Dice for JustDice<D> {
    fn roll(&mut self, n: u32, site: Site) -> u32 {
        self.0.roll(n, site)
    }

    fn below(&mut self, k: u32, n: u32, site: Site) -> bool {
        self.0.below(k, n, site)
    }
}

impl<D: Dice> World for JustDice<D> {}
