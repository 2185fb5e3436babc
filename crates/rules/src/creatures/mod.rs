//! A creature outside battle: making it, changing it and reading it, all by the pack's own rules.
//!
//! - [`Creature`] is the one record that a game keeps. Battles take it as it is, and the day care through `into`.
//! - No function here changes its input or keeps anything. Each gives a new record.
//! - What the rules turn down is an answer, in [`Change::refusal`]. An error means that the input does not fit the pack.

mod change;
mod encounter;
mod event;
mod host;
mod layout;
mod make;
mod sheet;
mod stated;

pub use change::{Action, Change, Occasion, change};
pub use encounter::{Encounter, Habitat, encounter};
pub use event::CreatureEvent;
pub use host::GameState;
pub(crate) use layout::Layout;
pub use make::{Origin, make};
pub use sheet::{Sheet, read};

/// Why a request about a creature has no answer. Its `place` is a path such as `creature.item`.
pub use crate::battle::BattleError as CreatureError;
pub use crate::battle::{Creature, Evolution};

type Result<T> = std::result::Result<T, CreatureError>;
