//! Why a set of changes cannot be made or written.

use std::io;
use std::path::PathBuf;

use rulepack_pbs::{Text, text};

use crate::atomic;

/// Why a set of changes cannot be made or written. Unless it says otherwise, every file is as it was.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.text())]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are what each variant's message quotes")]
pub enum ChangeError {
    /// The file belongs to a pack that this one extends.
    NotOwn { file: String },
    /// The file's text does not give back its bytes.
    DamagedText { file: String },
    /// The files are in memory.
    NotOnDisk,
    /// The file no longer holds what the change was made from.
    Changed { path: PathBuf },
    /// Something is where a new or a moved file must go.
    Exists { path: PathBuf },
    /// The file cannot be written.
    Unwritable { path: PathBuf, cause: io::Error },
    /// The user stopped the program.
    Interrupted,
    /// Another program is changing the same folder.
    Busy { folder: PathBuf },
    /// An earlier change was cut short, and must be undone first.
    Unfinished { folder: PathBuf },
    /// The record of an earlier change cannot be used.
    BadUndoFile { path: PathBuf },
    /// A change was cut short, and this file could not be put back. The record of the change is kept.
    NotUndone { path: PathBuf, cause: io::Error },
}

impl ChangeError {
    /// The message for users, with the next step.
    pub fn text(&self) -> Text {
        match self {
            Self::NotOwn { file } => text!(
                "`{file}` belongs to a pack that this one extends, so it is not changed from here; run the command on that pack",
                "`{file}` es de un paquete que este extiende, así que no se cambia desde aquí; ejecuta la orden en ese paquete"
            ),
            Self::DamagedText { file } => {
                rulepack_pbs::edit::EditError::DamagedFile.text().prefixed(format!("{file}: "))
            }
            Self::NotOnDisk => text!(
                "these files are not on disk, so they cannot be written; use a pack in a folder",
                "estos archivos no están en el disco, así que no se pueden escribir; usa un paquete que esté en una carpeta"
            ),
            Self::Changed { path } => text!(
                "`{}` changed while the command ran, so it is left as it is; run the command again",
                "`{}` cambió mientras se ejecutaba la orden, así que se deja como está; repite la orden",
                path.display()
            ),
            Self::Exists { path } => text!(
                "`{}` already exists, and is left as it is; move it away, or choose another name",
                "`{}` ya existe y se deja como está; muévelo a otro sitio o elige otro nombre",
                path.display()
            ),
            Self::Unwritable { path, cause } => {
                let path = path.display();
                let reason = atomic::explain(cause);
                text!("cannot write `{path}`: {reason}", "no se puede escribir `{path}`: {reason}"; reason)
            }
            Self::Interrupted => text!("the command was interrupted", "se ha interrumpido la orden"),
            Self::Busy { folder } => text!(
                "another command is changing `{}`; wait for it to end",
                "otra orden está cambiando `{}`; espera a que termine",
                folder.display()
            ),
            Self::Unfinished { folder } => text!(
                "an earlier change to `{}` was cut short; run `rulepack check --fix` there to undo it",
                "un cambio anterior de `{}` quedó a medias; ejecuta allí `rulepack check --fix` para deshacerlo",
                folder.display()
            ),
            Self::BadUndoFile { path } => text!(
                "`{}` is not a record that this version can undo; restore the game from a copy, and delete that file",
                "`{}` no es un registro que esta versión pueda deshacer; restaura el juego de una copia y borra ese archivo",
                path.display()
            ),
            Self::NotUndone { path, cause } => {
                let path = path.display();
                let reason = atomic::explain(cause);
                text!(
                    "a change was cut short, and `{path}` cannot be put back: {reason}; then run `rulepack check --fix`",
                    "un cambio quedó a medias y no se puede restaurar `{path}`: {reason}; después ejecuta `rulepack check --fix`";
                    reason
                )
            }
        }
    }
}
