//! Scenarios: short battles, written by hand under a pack's `tests/` folder, with what must come of them.
//!
//! - A name that the pack lacks fails the scenario, even after `not`, so a typo cannot pass.
//! - A scenario that expects nothing is an error.

mod check;
mod choices;
mod failure;
mod member;
mod mentions;
mod odds;
mod path;
mod play;
mod read;
mod words;

use rulepack_pbs::{Diagnostic, Span, Text};
use rulepack_rules::battle::{Battle, Choice, Event, Setup};

use self::check::Check;
#[allow(deprecated)]
pub use self::member::read_creature;
use self::odds::OddsCheck;
pub use self::read::{SCENARIO_FORMAT, read, read_in, read_noting};

/// The name of the check for a scenario that cannot be read.
pub const SYNTAX: &str = "scenario-syntax";
/// The name of the check for a scenario that does not go as it says.
pub const FAILED: &str = "scenario-failed";

/// One scenario.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scenario {
    /// The rule that it states.
    pub title: String,
    /// Its header.
    pub span: Span,
    /// Its teams and conditions.
    pub setup: Setup,
    steps: Vec<(Span, Step)>,
}

#[derive(Clone, Debug)]
enum Step {
    Luck(u32),
    Send(usize),
    Round([Vec<Choice>; 2]),
    Refuse(usize, Choice),
    Expect(Check),
    Odds(OddsCheck),
}

impl Step {
    /// The battle opens at the first step that needs it, so that the others can steer its opening.
    fn needs_battle(&self) -> bool {
        !matches!(self, Self::Luck(_) | Self::Send(_))
    }

    fn is_check(&self) -> bool {
        matches!(self, Self::Expect(_) | Self::Refuse(..) | Self::Odds(_))
    }
}

/// How a scenario went.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// Each check that did not hold, or what stopped the battle. Empty if it passed.
    pub failures: Vec<Diagnostic>,
    /// The battle as it was left, if it started.
    pub battle: Option<Battle>,
    /// The events of the opening and of each round.
    pub rounds: Vec<Vec<Event>>,
}

fn unreadable(span: Span, message: Text) -> Box<Diagnostic> {
    Box::new(Diagnostic::error(SYNTAX, span, message))
}

type Parsed<T> = Result<T, Box<Diagnostic>>;
