//! Checks of meaning, past what the schema can tell.
//!
//! - An error means that the game does not compile, or breaks. A guess is a warning or a note.
//! - Every code used here is in the [`catalogue`].

pub(crate) mod advice;
pub(crate) mod battle;
pub(crate) mod catalogue;
pub(crate) mod cycles;
pub(crate) mod evolution;
pub(crate) mod limits;
pub(crate) mod metadata;
pub(crate) mod names;
pub(crate) mod team;
