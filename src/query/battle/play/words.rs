//! The commands that the player can type.
//!
//! - A whole word works in any language, and an initial works in the language shown.

use rulepack_base::{Lang, Text, text};
use rulepack_rules::notation::plain;

/// A command that a menu offers beside its numbered entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MenuWord {
    /// Bring in another member.
    Switch,
    /// Use an item.
    Bag,
    /// Take the Mega form with the next move, or undo that.
    Mega,
    /// Change places with the ally in the centre.
    Shift,
    /// Try to flee.
    Run,
    /// Look at the team.
    Team,
    /// Go to the menu before.
    Back,
    /// Save the battle.
    Save,
    /// Stop playing.
    Quit,
}

impl MenuWord {
    const ALL: [Self; 9] = [
        Self::Switch,
        Self::Bag,
        Self::Mega,
        Self::Shift,
        Self::Run,
        Self::Team,
        Self::Back,
        Self::Save,
        Self::Quit,
    ];

    /// Its whole word.
    pub fn word(self) -> Text {
        match self {
            Self::Switch => text!("switch", "cambiar"),
            Self::Bag => text!("bag", "bolsa"),
            Self::Mega => text!("mega", "mega"),
            Self::Shift => text!("shift", "desplazar"),
            Self::Run => text!("run", "huir"),
            Self::Team => text!("team", "equipo"),
            Self::Back => text!("back", "volver"),
            Self::Save => text!("save", "guardar"),
            Self::Quit => text!("quit", "salir"),
        }
    }

    /// Its short form. It is empty where the initial could be taken for another word's.
    pub fn initial(self) -> Text {
        match self {
            Self::Switch => text!("s", "c"),
            Self::Bag => text!("b", "b"),
            Self::Mega => text!("m", "m"),
            Self::Shift => text!("", "d"),
            Self::Run => text!("r", "h"),
            Self::Team => text!("t", "e"),
            Self::Back => text!("0", "0"),
            Self::Save => text!("", "g"),
            Self::Quit => text!("q", ""),
        }
    }

    /// The command that a line starts with, and the rest of the line.
    pub(super) fn read(line: &str, lang: Lang) -> Option<(Self, &str)> {
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let typed = plain(first);
        if typed.is_empty() {
            return None;
        }
        let is_typed = |command: &Self| {
            let is_whole_word = Lang::ALL.iter().any(|&any| command.word().get(any) == typed);
            is_whole_word || command.initial().get(lang) == typed
        };
        let command = Self::ALL.into_iter().find(is_typed)?;
        Some((command, rest.trim()))
    }
}
