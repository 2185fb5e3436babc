//! The wording of the rules' messages. Rules only emit a message's ID and values; a host words it on request.

use crate::{Cell, Ty};

/// A message, in every language that the packs give.
#[derive(Clone, Debug)]
pub struct Message {
    pub(crate) name: String,
    pub(crate) params: Vec<(String, Ty)>,
    /// English comes first, if it is there.
    pub(crate) texts: Vec<(String, Vec<Part>)>,
    /// It is `Kind_ID` for an ID of the game's, and has no text in English.
    pub(crate) only_translates_name: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Part {
    Text(String),
    Value(usize),
}

impl Message {
    /// Its name in the rule files.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name and type of each value.
    pub fn params(&self) -> &[(String, Ty)] {
        &self.params
    }

    /// The languages in which it is worded.
    pub fn languages(&self) -> impl Iterator<Item = &str> {
        self.texts.iter().map(|(language, _)| language.as_str())
    }

    /// Whether it is worded in `language`, such as `es`.
    pub fn speaks(&self, language: &str) -> bool {
        self.texts.iter().any(|(known, _)| known == language)
    }

    /// The wording in `language`, or else in English or the first language that has it, with `show` naming
    /// each value.
    pub fn word(&self, language: &str, values: &[Cell], mut show: impl FnMut(Ty, Cell) -> String) -> String {
        let in_language = self.texts.iter().find(|(known, _)| known == language);
        let Some((_, parts)) = in_language.or(self.texts.first()) else { return String::new() };
        let mut worded = String::new();
        for part in parts {
            match *part {
                Part::Text(ref text) => worded.push_str(text),
                Part::Value(index) => {
                    let (_, ty) = self.params[index];
                    let value = values.get(index).copied().unwrap_or(0);
                    worded.push_str(&show(ty, value));
                }
            }
        }
        worded
    }
}
