//! Writes the reports of [`query`](crate::query) for people: as text, HTML, CSV and the formats of CI services.
//!
//! - Nothing here opens a file, prints, or works out an answer.
//! - Text from a pack stays text: it reaches a terminal only through [`safe`].

pub mod csv;
pub mod html;
mod table;
mod terminal;

pub use table::{Align, Table};
pub use terminal::safe;

// Checking and looking up
mod check;
mod diagnostic;
mod diff;
mod explain;
mod github;
mod records;
mod sarif;

pub use check::{check, check_in_colour, check_summary};
pub use diagnostic::diagnostic;
pub use diff::{diff, diff_markdown};
pub use explain::explain;
pub use github::github;
pub use records::{export, show};
pub use sarif::{Sarif, sarif};

// The whole game
mod changes;
mod game;
pub use changes::changes;
pub use game::*;

// Battles
mod battle;
pub mod narrate;
mod play;
pub use battle::*;
pub use play::PlayScreen;

// The lab
mod lab;
mod opponent;
pub use lab::*;

// Breeding and troops
mod breed;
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

pub use coverage::{coverage, coverage_in_full};
pub use demo::demo;
pub use new_files::{new_for_game, new_pack, rules_eject, rules_list};
pub use rules_show::rules_show;
pub use scenarios::test;
