//! The commands that the player can type.
//!
//! - A whole word works in any language, and an initial works in the language shown.

use std::collections::HashSet;

use rulepack_base::{Lang, Text, text};
use rulepack_rules::Rules;
use rulepack_rules::notation::plain;

/// A command that a menu offers beside its numbered entries.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MenuWord {
    /// Bring in another member.
    Switch,
    /// Use an item.
    Bag,
    /// Take one of the pack's options with the next move, or undo that.
    #[non_exhaustive]
    BattleOption {
        /// The option's name.
        name: String,
        /// Whether no earlier option starts with the same letter.
        is_first_of_letter: bool,
    },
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
    const FIXED: [Self; 8] =
        [Self::Switch, Self::Bag, Self::Shift, Self::Run, Self::Team, Self::Back, Self::Save, Self::Quit];

    /// The command for each option of a pack.
    pub(super) fn of_options(rules: &Rules) -> Vec<Self> {
        let mut letters = HashSet::new();
        let to_word = |name: &str| Self::BattleOption {
            name: name.to_owned(),
            is_first_of_letter: letters.insert(name.chars().next()),
        };
        rules.battle_options().map(to_word).collect()
    }

    /// Its whole word.
    pub fn word(&self) -> Text {
        match self {
            Self::Switch => text!("switch", "cambiar"),
            Self::Bag => text!("bag", "bolsa"),
            Self::BattleOption { name, .. } => text!("{name}", "{name}"),
            Self::Shift => text!("shift", "desplazar"),
            Self::Run => text!("run", "huir"),
            Self::Team => text!("team", "equipo"),
            Self::Back => text!("back", "volver"),
            Self::Save => text!("save", "guardar"),
            Self::Quit => text!("quit", "salir"),
        }
    }

    /// Its short form. It is empty where the initial could be taken for another word's.
    pub fn initial(&self) -> Text {
        match self {
            Self::Switch => text!("s", "c"),
            Self::Bag => text!("b", "b"),
            Self::BattleOption { name, is_first_of_letter } => Text::each(|lang| {
                let letter = name.get(..1).unwrap_or_default();
                let is_taken = Self::FIXED.iter().any(|word| word.initial().get(lang) == letter);
                if *is_first_of_letter && !is_taken { letter.to_owned() } else { String::new() }
            }),
            Self::Shift => text!("", "d"),
            Self::Run => text!("r", "h"),
            Self::Team => text!("t", "e"),
            Self::Back => text!("0", "0"),
            Self::Save => text!("", "g"),
            Self::Quit => text!("q", ""),
        }
    }

    /// The command that a line starts with, and the rest of the line.
    pub(super) fn read<'l>(line: &'l str, rules: &Rules, lang: Lang) -> Option<(Self, &'l str)> {
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let typed = plain(first);
        if typed.is_empty() {
            return None;
        }
        let is_typed = |command: &Self| {
            let is_whole_word = Lang::ALL.iter().any(|&any| command.word().get(any) == typed);
            is_whole_word || command.initial().get(lang) == typed
        };
        let command = Self::FIXED.into_iter().chain(Self::of_options(rules)).find(is_typed)?;
        Some((command, rest.trim()))
    }
}
