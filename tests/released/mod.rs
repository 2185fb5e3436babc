//! What the release ef04600 stored, printed and offered to programs, which every later release must keep.
//!
//! - Everything in `fixtures` was written by that release, or for it. Never change it.
//! - The snapshots were recorded from that release: `RULEPACK_PROGRAM` names another program to test.
//! - A snapshot may gain a key, or change where a wrong result was corrected. Nothing else may change.

mod api;
mod commands;
mod desk;
mod snapshot;
mod stored;
