//! Why an edit is refused.

use crate::{Text, text};

/// Why an edit is refused. The message does not name the file, so put its name before it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.text())]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are what each variant's message quotes")]
pub enum EditError {
    /// The file mixes encodings, or has bytes that are no character.
    DamagedFile,
    /// The file ends its lines with bare carriage returns.
    BareReturns,
    /// The file's encoding has no such character.
    Unencodable { character: char },
    /// The value has a line break.
    LineBreak,
    /// The value has a `#`, which would start a comment.
    Hash,
    /// The text cannot be a key, a row or a header.
    Misspelt { text: String },
    /// The file's old layout has no column for the key.
    NoColumn { key: String },
    /// The file's old layout needs a value for the key.
    NeedsValue { key: String },
    /// The file's old layout has room for fewer values.
    TooManyValues { key: String, most: usize },
    /// The place is not in the file, was removed or changed by an earlier edit, or cannot take this edit.
    BadPlace,
}

impl EditError {
    /// The message for users, with the next step.
    pub fn text(&self) -> Text {
        match self {
            Self::DamagedFile => text!(
                "this file cannot be changed without changing other bytes; first save it as UTF-8, with Windows or Unix line ends",
                "este archivo no se puede cambiar sin alterar otros bytes; guárdalo antes como UTF-8, con saltos de línea de Windows o Unix"
            ),
            Self::BareReturns => text!(
                "this file's lines end in a bare carriage return (CR), so it cannot be edited; first save it with Windows (CRLF) or Unix (LF) line ends",
                "las líneas de este archivo terminan en un retorno de carro suelto (CR), así que no se puede editar; guárdalo antes con saltos de línea de Windows (CRLF) o de Unix (LF)"
            ),
            Self::Unencodable { character } => text!(
                "the file is saved as Windows-1252 (\"ANSI\"), which has no `{character}`; first save it as UTF-8",
                "el archivo está guardado como Windows-1252 («ANSI»), que no tiene `{character}`; guárdalo antes como UTF-8"
            ),
            Self::LineBreak => text!(
                "a value cannot have a line break; write it on one line",
                "un valor no puede llevar un salto de línea; escríbelo en una sola línea"
            ),
            Self::Hash => text!(
                "a value cannot have a `#`, since that starts a comment; take it out",
                "un valor no puede llevar `#`, porque inicia un comentario; quítalo"
            ),
            Self::Misspelt { text } => text!(
                "`{text}` would not be read back as it is written; correct it",
                "`{text}` no se leería tal como está escrito; corrígelo"
            ),
            Self::NoColumn { key } => text!(
                "this file has an old layout, with no column for `{key}`; leave that out",
                "este archivo tiene un formato antiguo, sin columna para `{key}`; omítelo"
            ),
            Self::NeedsValue { key } => text!(
                "this file needs a value for `{key}` here; give one",
                "este archivo necesita aquí un valor para `{key}`; indica uno"
            ),
            Self::TooManyValues { key, most } => text!(
                "this file has an old layout, where `{key}` holds no more than {most}; give fewer values",
                "este archivo tiene un formato antiguo, en el que `{key}` no admite más de {most}; indica menos valores"
            ),
            Self::BadPlace => text!(
                "that part of the file cannot take this edit; change it by hand",
                "esa parte del archivo no admite este cambio; hazlo a mano"
            ),
        }
    }
}
