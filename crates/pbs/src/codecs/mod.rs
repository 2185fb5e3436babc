//! The grammars of values, and the reading of a section's entries with them.
//!
//! - A codec reports what it cannot read. Its caller only leaves the value out.

mod apply;
mod compound;
mod keys;
pub(crate) mod labels;
mod numbers;
mod reference;
mod reject;
mod text;
mod unknown;
mod words;

pub(crate) use apply::{apply, read_cells, read_header, read_value};
pub(crate) use compound::{List, Maybe, Opt, Repeat, Set};
pub(crate) use numbers::{Float, Int, Pos, Uint};
pub(crate) use reference::Ref;
pub(crate) use reject::{reject, take};
pub(crate) use text::{Prose, Str};
pub(crate) use words::{Bool, Choice, Flags, OneOf, Word};
