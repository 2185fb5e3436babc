//! Why a pack could not be gathered at all, and the limits on what will be read.

use std::io::{self, ErrorKind};

use crate::{Text, text};

/// The largest file that is read.
pub const MAX_FILE_BYTES: usize = 64 << 20;
/// The longest line that is read.
pub const MAX_LINE_BYTES: usize = 100_000;
/// The most files and folders that are looked at in one pack.
pub const MAX_FILES: usize = 20_000;
/// How deep folders, and packs that extend packs, may go.
pub const MAX_NESTING: usize = 32;

/// A fault that leaves nothing to read. Faults in the data itself are diagnostics.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.text())]
#[non_exhaustive]
pub enum LoadError {
    /// There is no such folder.
    NotFound {
        /// The folder.
        path: String,
    },
    /// The folder holds nothing that a pack has.
    NotAPack {
        /// The folder.
        path: String,
    },
    /// A file or folder could not be read.
    Io {
        /// The file or folder.
        path: String,
        /// What the system said.
        error: io::Error,
    },
    /// A rule set is neither built in nor a folder.
    UnknownBase {
        /// Its name.
        name: String,
        /// The file and line that ask for it, if any do.
        place: Option<String>,
        /// The names of the built-in rule sets.
        built_in: Vec<String>,
    },
    /// A `pack.txt` is wrong.
    Manifest {
        /// The file and line.
        place: String,
        /// What is wrong, and the next step.
        problem: Text,
    },
    /// Packs extend each other.
    Cycle {
        /// The file and line that close the circle.
        place: String,
        /// The packs, starting and ending with the same one.
        chain: Vec<String>,
    },
    /// One of the limits on size was passed.
    TooLarge {
        /// The file, with the line if one is to blame.
        place: String,
        /// Which limit.
        problem: Text,
    },
    /// The folder holds nothing to read, but has a file that was probably meant to be read.
    OnlyUnread {
        /// That file.
        path: String,
        /// Why it is not read.
        problem: Text,
        /// The next step.
        help: Text,
    },
}

impl LoadError {
    /// The message for users, with the place and the next step.
    pub fn text(&self) -> Text {
        match self {
            Self::NotFound { path } => text!(
                "there is no folder `{path}`; give the folder of a pack, of a game, or its PBS folder",
                "no existe la carpeta `{path}`; indica la carpeta de un paquete, la de un juego o su carpeta PBS"
            ),
            Self::NotAPack { path } => text!(
                "`{path}` has no pack.txt and no PBS files; give the folder of a pack, of a game, or its PBS folder",
                "`{path}` no tiene pack.txt ni archivos PBS; indica la carpeta de un paquete, la de un juego o su carpeta PBS"
            ),
            Self::Io { path, error } => match error.kind() {
                ErrorKind::NotFound => text!(
                    "cannot read `{path}`: there is no such file; check its name",
                    "no se puede leer `{path}`: el archivo no existe; revisa su nombre"
                ),
                ErrorKind::PermissionDenied => text!(
                    "cannot read `{path}`: permission denied; let your user read it",
                    "no se puede leer `{path}`: permiso denegado; da permiso de lectura a tu usuario"
                ),
                ErrorKind::IsADirectory => text!(
                    "cannot read `{path}`: it is a folder; name a file",
                    "no se puede leer `{path}`: es una carpeta; indica un archivo"
                ),
                _ => text!("cannot read `{path}`: {error}", "no se puede leer `{path}`: {error}"),
            },
            Self::OnlyUnread { path, problem, help } => {
                text!("{path}: {problem}; {help}", "{path}: {problem}; {help}"; problem, help)
            }
            Self::UnknownBase { name, place, built_in } => {
                let place = place.as_ref().map(|place| format!("{place}: ")).unwrap_or_default();
                let list = built_in.join(", ");
                match crate::closest(name, built_in.iter().map(String::as_str)) {
                    Some(near) => text!(
                        "{place}there is no rule set or folder `{name}`; did you mean `{near}`?",
                        "{place}no existe el conjunto de reglas ni la carpeta `{name}`; ¿querías decir `{near}`?"
                    ),
                    None => text!(
                        "{place}there is no rule set or folder `{name}`; the built-in ones are: {list}",
                        "{place}no existe el conjunto de reglas ni la carpeta `{name}`; los incluidos son: {list}"
                    ),
                }
            }
            Self::Cycle { place, chain } => text!(
                "{place}: these packs extend each other: {}; remove one of them from `Extends`",
                "{place}: estos paquetes se extienden entre sí: {}; quita uno de `Extends`",
                chain.join(" -> ")
            ),
            Self::Manifest { place, problem } | Self::TooLarge { place, problem } => {
                problem.prefixed(format!("{place}: "))
            }
        }
    }

    /// The error for a failure of [`Files`](crate::Files) at `path`.
    pub fn unreadable(path: String, error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::FileTooLarge => Self::file_too_large(path),
            _ => Self::Io { path, error },
        }
    }

    /// The file at `place` is over [`MAX_FILE_BYTES`].
    pub fn file_too_large(place: String) -> Self {
        let limit = MAX_FILE_BYTES >> 20;
        let problem = text!(
            "the file is over the limit of {limit} MiB; split it, or move it out of the pack",
            "el archivo supera el límite de {limit} MiB; divídelo o sácalo del paquete"
        );
        Self::TooLarge { place, problem }
    }

    pub(super) fn line_too_long(place: String) -> Self {
        let problem = text!(
            "the line is over the limit of {MAX_LINE_BYTES} bytes; check that this is a text file",
            "la línea supera el límite de {MAX_LINE_BYTES} bytes; comprueba que sea un archivo de texto"
        );
        Self::TooLarge { place, problem }
    }

    pub(crate) fn too_many(place: String) -> Self {
        let problem = text!(
            "over the limit of {MAX_FILES} files or {MAX_NESTING} levels of nesting; look for a link that loops",
            "se supera el límite de {MAX_FILES} archivos o {MAX_NESTING} niveles de anidación; busca un enlace circular"
        );
        Self::TooLarge { place, problem }
    }
}
