//! How each kind of record is read: its keys, and whatever it does beyond them.
//!
//! - Each file here goes with the file of the same name in `records`, which holds the fields.
//! - To add a key, add a field there and a line to the kind's `keys!` here.

mod behaviour;
mod dex;
mod encounter;
mod evolution;
mod facility;
mod item;
mod moves;
mod prelude;
mod species;
mod stat;
mod trainer;
mod troop;
mod vocabulary;
mod world;

pub(crate) use behaviour::Behaviour;
pub(crate) use evolution::link_families;
