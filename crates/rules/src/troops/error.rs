//! Why a question about troops has no answer.

use rulepack_pbs::{Text, text};

/// Why a question about troops has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.text())]
#[non_exhaustive]
pub enum TroopError {
    /// No layer of the pack has troop rules.
    NoRules,
    /// A name, a number or an army cannot be used.
    Input(Text),
    /// A rule could not go on.
    Rule(Text),
    /// The fight outlasted the work that one fight may take.
    TooLong,
}

impl TroopError {
    /// The cause and the next step.
    pub fn text(&self) -> Text {
        match self {
            Self::NoRules => text!(
                "this pack has no troop rules; add `--rules standard` or `--rules frozen-throne`, or name one of them after `Extends` in pack.txt",
                "este paquete no tiene reglas de tropas; añade `--rules standard` o `--rules frozen-throne`, o pon uno de ellos tras `Extends` en pack.txt"
            ),
            Self::Input(text) | Self::Rule(text) => text.clone(),
            Self::TooLong => text!(
                "this fight goes on for too long; use smaller armies, or lower the time limit in the rules",
                "este combate dura demasiado; usa ejércitos más pequeños o baja el límite de tiempo en las reglas"
            ),
        }
    }
}
