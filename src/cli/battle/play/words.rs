//! The commands that the player can type.
//!
//! - A whole word works in either language, and an initial in the language shown.

use rulepack::pbs::Lang;

use crate::cli::teams::plain;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Word {
    Switch,
    Bag,
    Mega,
    Shift,
    Run,
    Team,
    Back,
    Save,
    Quit,
}

impl Word {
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

    /// Its short form, which may be empty, and its whole word.
    fn spelling(self, lang: Lang) -> (&'static str, &'static str) {
        let (en, es) = match self {
            Self::Switch => (("s", "switch"), ("c", "cambiar")),
            Self::Bag => (("b", "bag"), ("b", "bolsa")),
            Self::Mega => (("m", "mega"), ("m", "mega")),
            Self::Shift => (("", "shift"), ("d", "desplazar")),
            Self::Run => (("r", "run"), ("h", "huir")),
            Self::Team => (("t", "team"), ("e", "equipo")),
            Self::Back => (("0", "back"), ("0", "volver")),
            Self::Save => (("", "save"), ("g", "guardar")),
            Self::Quit => (("q", "quit"), ("", "salir")),
        };
        if lang == Lang::Es { es } else { en }
    }

    /// The command that a line starts with, and the rest of the line.
    pub fn read(line: &str, lang: Lang) -> Option<(Self, &str)> {
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let first = Some(plain(first)).filter(|first| !first.is_empty())?;
        let spelt = |word: &Self| {
            [word.spelling(lang).0, word.spelling(Lang::En).1, word.spelling(Lang::Es).1].contains(&&*first)
        };
        Self::ALL.into_iter().find(spelt).map(|word| (word, rest.trim()))
    }

    /// How a menu offers it.
    pub fn label(self, lang: Lang) -> String {
        match self.spelling(lang) {
            ("", word) => word.to_owned(),
            (short, word) => format!("{short}) {word}"),
        }
    }
}
