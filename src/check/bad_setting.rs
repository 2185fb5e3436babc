//! Why a line of `rulepack.txt` is not understood.

use rulepack_base::{Text, closest, text};

use super::{CONFIG_FORMAT, UnknownCheck};

#[derive(Debug, thiserror::Error)]
#[error("{}", self.text())]
pub(super) enum BadSetting {
    /// The first line is not `Format`.
    NoFormat,
    /// `Format` has a value that this release does not read.
    Format(String),
    /// The line is not an entry, or is under no header.
    Misplaced,
    /// A word is not one of those that its place allows.
    Word {
        word: String,
        allowed: Vec<&'static str>,
    },
    Check(#[from] UnknownCheck),
    /// A check has two severities.
    Twice(String),
    /// A limit is not a number.
    Number(String),
    /// A number is not one that its place allows.
    Range {
        value: String,
        lowest: u32,
        highest: u32,
    },
    /// An item of a list is not one name.
    Name(String),
}

impl BadSetting {
    pub fn text(&self) -> Text {
        match self {
            Self::NoFormat => text!(
                "the file must start with the line `Format = {CONFIG_FORMAT}`",
                "el archivo debe empezar por la línea `Format = {CONFIG_FORMAT}`"
            ),
            Self::Format(value) => text!(
                "this version reads settings of format {CONFIG_FORMAT}, not `{value}`; update rulepack, or write `Format = {CONFIG_FORMAT}`",
                "esta versión lee ajustes de formato {CONFIG_FORMAT}, no `{value}`; actualiza rulepack o escribe `Format = {CONFIG_FORMAT}`"
            ),
            Self::Misplaced => text!(
                "expected `name = value`, under a header such as [Severity], [Ignore] or [Player]",
                "se esperaba `nombre = valor`, debajo de una cabecera como [Severity], [Ignore] o [Player]"
            ),
            Self::Word { word, allowed } => {
                let list =
                    closest(word, allowed.iter().copied()).map_or_else(|| allowed.join(", "), str::to_owned);
                text!(
                    "`{word}` means nothing here; try: {list}",
                    "`{word}` no significa nada aquí; prueba con: {list}"
                )
            }
            Self::Check(unknown) => unknown.text(),
            Self::Twice(check) => {
                text!(
                    "`{check}` is given twice; keep one line",
                    "`{check}` aparece dos veces; deja una sola línea"
                )
            }
            Self::Number(value) => {
                text!(
                    "`{value}` is not a whole number from 1 up",
                    "`{value}` no es un número entero de 1 en adelante"
                )
            }
            Self::Range { value, lowest, highest } => text!(
                "`{value}` is not a whole number from {lowest} to {highest}",
                "`{value}` no es un número entero de {lowest} a {highest}"
            ),
            Self::Name(name) => text!(
                "`{name}` is not one name; put commas between names",
                "`{name}` no es un solo nombre; separa los nombres con comas"
            ),
        }
    }
}
