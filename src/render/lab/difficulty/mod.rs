//! The report of `difficulty`, as text and as a page.

pub(crate) mod assumptions;
mod charts;
mod page;
mod text;
pub(crate) mod words;

pub use self::page::difficulty_page;
pub use self::text::{difficulty, difficulty_problems};
