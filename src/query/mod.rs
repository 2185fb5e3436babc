//! The answer to each command: a request, a report, and the function between them.
//!
//! - Each answer is computed here, once. The command line, the protocol and any other front end only present it.
//! - A report serialises to the JSON that its command prints. [`render`](crate::render) writes it for people.
//! - Nothing here opens a file or prints. A request holds the text of its inputs.

mod context;
mod error;

pub use context::{Cancel, Context, Progress, Task};
pub use error::QueryError;

// Checking and looking up
mod check;
mod diff;
mod explain;
mod export;
mod finding;
mod show;

pub use check::{CheckReport, CheckRequest, FixEdit, FixedFile, Fixes, HiddenCounts, check};
pub use diff::{DiffReport, DiffRequest, diff};
pub use explain::{ExplainReport, ExplainRequest, ExplainedCheck, explain};
pub use export::{ExportReport, ExportRequest, export};
pub use finding::{Finding, FindingEdit, Findings, MarkedText, RelatedPlace};
pub use show::{ShowReport, ShowRequest, ShownField, WrittenAt, show};

// The whole game
mod game;
pub use game::*;

// Battles
mod battle;
mod teams;
pub use battle::*;
pub use teams::*;

// A creature outside battle
mod creatures;
pub use creatures::*;

// The lab
mod lab;
pub use lab::*;

// Breeding and troops
mod breed;
pub(crate) mod creature_words;
mod daycare;
mod troops;
pub use breed::*;
pub use daycare::*;
pub use troops::*;

// A pack's own rules
mod coverage;
mod demo;
mod new_files;
mod rules_show;
mod scenarios;

pub use coverage::{
    CoverageReport, CoverageRequest, CoverageTotals, CoveredShare, EffectUser, MissingEffect, coverage,
};
pub(crate) use demo::DEMO_PACK;
pub use demo::{DemoPlay, DemoReport, DemoRequest, demo};
pub use new_files::{
    ListedRuleSet, NewFiles, NewPackRequest, RulesEjectRequest, RulesListReport, RulesListRequest, new_pack,
    rules_eject, rules_list,
};
pub use rules_show::{RulesShowReport, RulesShowRequest, ShownLayer, rules_show};
pub use scenarios::{PlayedScenario, TestReport, TestRequest, test};

// Changing a game
mod changes;
pub use changes::*;

// The editor
pub mod editor;
