//! The manual's examples, run as they are written.

mod effects;
mod event_reference;
mod reference;
mod rule_reference;
mod rule_text;
mod schemas;
mod transcripts;
