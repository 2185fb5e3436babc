//! Places in the rules that faults, rolls, events and explanations point back to.

use std::sync::Arc;

use rulepack_base::Span;

use crate::Cell;
use crate::types::{KindId, MessageId, Ty};

/// A place in the compiled rules. [`Program::site`](crate::Program::site) says what is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Site(pub(crate) u32);

/// What a [`Site`] stands for.
#[derive(Clone, Debug)]
pub struct SiteInfo {
    /// Its text in a rule file.
    pub span: Span,
    /// What happens there.
    pub kind: SiteKind,
}

/// One ID of one kind: an ability, an item, a condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct EffectId {
    /// Its kind.
    pub kind: KindId,
    /// Its value in that kind.
    pub id: Cell,
}

/// What happens at a [`Site`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum SiteKind {
    /// Arithmetic, a roll, a call or a loop.
    Plain,
    /// A `Get`, a `Do` or a gate, by name.
    Function(Arc<str>),
    /// A hook, by name.
    Hook(Arc<str>),
    /// A step, by name.
    Step(Arc<str>),
    /// An effect's handler for the named hook.
    Handler(EffectId, Arc<str>),
    /// A message that is said. Its values are the message's arguments.
    Say(MessageId),
    /// A question. Its options are of this type.
    Ask(MessageId, Ty),
    /// A write to a watched field.
    Changed,
    /// A condition is added. Its one value is the holder.
    Added(EffectId),
    /// A condition is removed. Its one value is the holder.
    Removed(EffectId),
    /// Explanations only: a `let` of this type. The span is the name.
    Declared(Ty),
    /// Explanations only: a write to a variable, or to a field that is not watched. The span is the place.
    Assigned(Ty),
    /// Explanations only: an effect's handler was kept from running by a gate or an `unless`. Its one value
    /// is the effect's ID in this kind.
    Gated(KindId),
}

impl SiteKind {
    /// Whether only an explanation reports this, and plain narration does not.
    pub(crate) fn explains_only(&self) -> bool {
        matches!(self, Self::Declared(_) | Self::Assigned(_) | Self::Gated(_))
    }
}
