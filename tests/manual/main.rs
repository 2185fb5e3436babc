//! The manual's examples, run as they are written.

mod effects;
mod reference;
mod transcripts;
