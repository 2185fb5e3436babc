//! What a battler is told to do, by name, and its form in JSON.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The option that has a flag of its own, in [`Choice::Move`] and in [`Options`](super::Options).
pub(super) const FLAGGED_OPTION: &str = "mega";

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
    /// Use a move with any other option that the pack declares. [`Choice::fight_with`] makes one.
    #[non_exhaustive]
    MoveWith {
        /// One of its current moves.
        id: String,
        /// The position to aim at. Without one, the rules pick.
        target: Option<usize>,
        /// The option's name.
        option: String,
    },
}

impl Choice {
    /// A move with no stated target.
    pub fn fight(id: impl Into<String>) -> Self {
        Self::Move { id: id.into(), target: None, mega: false }
    }

    /// A move with one of the pack's [options](crate::Rules::battle_options), or with none.
    pub fn fight_with(id: impl Into<String>, target: Option<usize>, option: Option<&str>) -> Self {
        let id = id.into();
        match option {
            None | Some(FLAGGED_OPTION) => Self::Move { id, target, mega: option.is_some() },
            Some(option) => Self::MoveWith { id, target, option: option.to_owned() },
        }
    }

    /// The option that goes with its move, if any.
    pub fn option(&self) -> Option<&str> {
        match self {
            Self::Move { mega: true, .. } => Some(FLAGGED_OPTION),
            Self::MoveWith { option, .. } => Some(option),
            _ => None,
        }
    }
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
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
    /// The pack's other options, each `true` or `false`.
    #[serde(flatten)]
    #[schemars(with = "IndexMap<String, bool>")]
    options: IndexMap<String, Value>,
}

impl Keys {
    /// The one option that is `true`, if any. Only a battle can tell whether its pack has that option.
    fn option(&self) -> Result<Option<&str>, String> {
        let mut option = self.mega.then_some(FLAGGED_OPTION);
        for (key, value) in &self.options {
            let Some(is_taken) = value.as_bool().filter(|_| self.r#move.is_some()) else {
                return Err(format!("unknown field `{}`, expected one of {FIXED_KEYS}", key.escape_debug()));
            };
            if is_taken && let Some(other) = option.replace(key) {
                let both = format!("`{}` and `{}`", other.escape_debug(), key.escape_debug());
                return Err(format!("a move takes one option, not both {both}"));
            }
        }
        Ok(option)
    }
}

const FIXED_KEYS: &str = "`move`, `switch`, `item`, `on`, `onMove`, `target`, `mega`, `run`, `shift`, `auto`";

impl TryFrom<Keys> for Choice {
    type Error = String;

    fn try_from(keys: Keys) -> Result<Self, Self::Error> {
        let option = keys.option()?.map(String::from);
        let Keys { r#move, switch, item, on, on_move, target, mega, run, shift, auto, .. } = keys;
        let for_item = on.is_some() || on_move.is_some();
        let aimed = target.is_some();
        let plain = !(for_item || aimed || mega);
        match (r#move, switch, item, [run, shift, auto]) {
            (Some(id), None, None, [false, false, false]) if !for_item => Ok(Self::fight_with(id, target, option.as_deref())),
            (None, None, Some(id), [false, false, false]) if !mega => {
                Ok(Self::Item { id, on, on_move, target })
            }
            (None, Some(member), None, [false, false, false]) if plain => Ok(Self::Switch(member)),
            (None, None, None, [true, false, false]) if plain => Ok(Self::Run),
            (None, None, None, [false, true, false]) if plain => Ok(Self::Shift),
            (None, None, None, [false, false, true]) if plain => Ok(Self::Auto),
            _ => Err(
                "a choice has one of `move` (with `target`, `mega`), `item` (with `on`, `onMove`, `target`), `switch`, `run`, `shift` and `auto`".into(),
            ),
        }
    }
}

impl From<Choice> for Keys {
    fn from(choice: Choice) -> Self {
        let none = Self::default();
        match choice {
            Choice::Move { id, target, mega } => Self { r#move: Some(id), target, mega, ..none },
            Choice::MoveWith { id, target, option } => {
                Self { r#move: Some(id), target, options: [(option, true.into())].into(), ..none }
            }
            Choice::Switch(member) => Self { switch: Some(member), ..none },
            Choice::Item { id, on, on_move, target } => Self { item: Some(id), on, on_move, target, ..none },
            Choice::Run => Self { run: true, ..none },
            Choice::Shift => Self { shift: true, ..none },
            Choice::Auto => Self { auto: true, ..none },
        }
    }
}
