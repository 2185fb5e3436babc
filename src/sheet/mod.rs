//! A table of records as a spreadsheet, and a spreadsheet as edits.
//!
//! - A cell shows the value that the game uses, even if that is a default.
//! - An import compares each cell with what an export would show. Only a cell that differs changes a line.
//! - The edited pack is loaded before anything is offered. A cell that it refuses or misreads stops the import.

mod edits;
mod encounters;
mod error;
mod form;
mod import;
mod read;
mod table;
mod typed;
mod value;

pub use self::error::{BadCell, SheetError};
pub(crate) use self::form::values;
pub(crate) use self::import::import;
pub(crate) use self::table::Table;
pub(crate) use self::value::set_value;
