//! What a battler is told to do, by name, and its form in JSON.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One battler's choice for a round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Keys", into = "Keys")]
#[non_exhaustive]
pub enum Choice {
    /// Use a move.
    Move {
        /// One of its current moves.
        id: String,
        /// The position to aim at. Without one, the rules pick.
        target: Option<usize>,
        /// Whether to take its Mega form first.
        mega: bool,
    },
    /// Give way to the member with this party index.
    Switch(usize),
    /// Use an item from the bag.
    Item {
        /// The item.
        id: String,
        /// The party index of the member that gets it.
        on: Option<usize>,
        /// That member's move, for an item that needs one.
        on_move: Option<String>,
        /// The position to throw it at.
        target: Option<usize>,
    },
    /// Try to flee.
    Run,
    /// Change places with the ally in the centre.
    Shift,
    /// For a slot with nothing to choose: it is empty, locked in, or has no move to pick.
    Auto,
}

impl Choice {
    /// A move with no stated target.
    pub fn fight(id: impl Into<String>) -> Self {
        Self::Move { id: id.into(), target: None, mega: false }
    }
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct Keys {
    #[serde(skip_serializing_if = "Option::is_none")]
    r#move: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    switch: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    item: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    on: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none", alias = "on_move")]
    on_move: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<usize>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    mega: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    run: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    shift: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    auto: bool,
}

impl TryFrom<Keys> for Choice {
    type Error = &'static str;

    fn try_from(keys: Keys) -> Result<Self, Self::Error> {
        let Keys { r#move, switch, item, on, on_move, target, mega, run, shift, auto } = keys;
        let for_item = on.is_some() || on_move.is_some();
        let aimed = target.is_some();
        let plain = !(for_item || aimed || mega);
        match (r#move, switch, item, [run, shift, auto]) {
            (Some(id), None, None, [false, false, false]) if !for_item => Ok(Self::Move { id, target, mega }),
            (None, None, Some(id), [false, false, false]) if !mega => {
                Ok(Self::Item { id, on, on_move, target })
            }
            (None, Some(member), None, [false, false, false]) if plain => Ok(Self::Switch(member)),
            (None, None, None, [true, false, false]) if plain => Ok(Self::Run),
            (None, None, None, [false, true, false]) if plain => Ok(Self::Shift),
            (None, None, None, [false, false, true]) if plain => Ok(Self::Auto),
            _ => Err(
                "a choice has one of `move` (with `target`, `mega`), `item` (with `on`, `onMove`, `target`), `switch`, `run`, `shift` and `auto`",
            ),
        }
    }
}

impl From<Choice> for Keys {
    fn from(choice: Choice) -> Self {
        let none = Self::default();
        match choice {
            Choice::Move { id, target, mega } => Self { r#move: Some(id), target, mega, ..none },
            Choice::Switch(member) => Self { switch: Some(member), ..none },
            Choice::Item { id, on, on_move, target } => Self { item: Some(id), on, on_move, target, ..none },
            Choice::Run => Self { run: true, ..none },
            Choice::Shift => Self { shift: true, ..none },
            Choice::Auto => Self { auto: true, ..none },
        }
    }
}
