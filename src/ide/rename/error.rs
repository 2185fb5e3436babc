//! Why a rename is refused.

use rulepack_pbs::{LoadError, Text, text};

/// Why a rename is refused. A `place` is a file and a line.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.text())]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are the names and the place that each variant's message quotes")]
pub enum RenameError {
    /// No pack that loads has the file.
    NotLoaded,
    /// The pack could not be read again.
    Load(#[from] LoadError),
    /// The cursor is not on a name.
    NotAName,
    /// A form is named after its species.
    Form,
    /// Only scripts define the name, or nothing does.
    Undefined { name: String },
    /// A built-in rule set uses the name.
    BuiltIn { name: String, place: String },
    /// The name is in a file that the editor would damage.
    Encoding { name: String, place: String },
    /// The name is in a file whose lines end in bare carriage returns.
    BareReturns { name: String, place: String },
    /// One word stands for the name and for something else.
    TwoMeanings { name: String, place: String },
    /// The name is on a line that loading did not understand.
    Unclear { name: String, place: String },
    /// The name is in an event, which an editor cannot change.
    InEvents { name: String, file: String },
    /// The name is in a map that is damaged, or that belongs to a pack which this one extends.
    Outside { name: String, file: String },
    /// The new name has a character that a name cannot have.
    BadSpelling { new: String },
    /// The new name must start with a capital.
    NeedsCapital,
    /// The new name must start with a small letter.
    NeedsSmallLetter,
    /// The new name is in use.
    Taken { new: String, place: String },
    /// The pack would have a new finding.
    CausesMistake { new: String, place: String, mistake: Text },
    /// A line would still load, but would mean something else.
    ChangesMeaning { new: String, place: String },
}

impl RenameError {
    /// The message for users, with the next step.
    pub fn text(&self) -> Text {
        match self {
            Self::NotLoaded => text!(
                "this file is not part of a pack that loads; run `rulepack check` to see why",
                "este archivo no forma parte de un paquete que se pueda cargar; ejecuta `rulepack check` para ver por qué"
            ),
            Self::Load(error) => error.text(),
            Self::NotAName => text!(
                "only IDs, hooks, functions, templates, traits, messages, constants and fields can be renamed; put the cursor on one",
                "solo se pueden renombrar IDs, ganchos, funciones, plantillas, rasgos, mensajes, constantes y campos; pon el cursor sobre uno"
            ),
            Self::Form => text!(
                "a form is named after its species; rename the species",
                "una forma toma el nombre de su especie; renombra la especie"
            ),
            Self::Undefined { name } => text!(
                "no file of this pack defines `{name}`, so it cannot be renamed here",
                "ningún archivo de este paquete define `{name}`, así que no se puede renombrar aquí"
            ),
            Self::BuiltIn { name, place } => text!(
                "the built-in rules name `{name}` at {place}, and would lose track of it; change its `Name` instead, or add a new one",
                "las reglas integradas nombran `{name}` en {place}, y dejarían de encontrarlo; cambia su `Name` o añade otro"
            ),
            Self::Encoding { name, place } => text!(
                "`{name}` is at {place}, in a file that is not UTF-8, which the editor could damage; save that file as UTF-8 first",
                "`{name}` está en {place}, en un archivo que no es UTF-8 y que el editor podría dañar; guárdalo antes como UTF-8"
            ),
            Self::BareReturns { name, place } => text!(
                "`{name}` is at {place}, in a file whose lines end in a bare carriage return (CR); first save that file with Windows (CRLF) or Unix (LF) line ends",
                "`{name}` está en {place}, en un archivo cuyas líneas terminan en un retorno de carro suelto (CR); guárdalo antes con saltos de línea de Windows (CRLF) o de Unix (LF)"
            ),
            Self::TwoMeanings { name, place } => text!(
                "at {place}, `{name}` also stands for something else; write the two uses apart first",
                "en {place}, `{name}` también designa otra cosa; separa antes los dos usos"
            ),
            Self::Unclear { name, place } => text!(
                "it is not clear what `{name}` means at {place}; correct that line, or change it by hand first",
                "no está claro qué significa `{name}` en {place}; corrige esa línea o cámbiala antes a mano"
            ),
            Self::InEvents { name, file } => text!(
                "`{name}` is also in {file}, which an editor cannot change; run `rulepack rename {name} NEW`, which changes events, pictures and sounds too",
                "`{name}` también está en {file}, que un editor no puede cambiar; ejecuta `rulepack rename {name} NUEVO`, que cambia también eventos, imágenes y sonidos"
            ),
            Self::Outside { name, file } => text!(
                "`{name}` is also in {file}, which a rename cannot change; change it there first",
                "`{name}` también está en {file}, que no se puede cambiar al renombrar; cámbialo antes allí"
            ),
            Self::BadSpelling { new } => text!(
                "`{new}` cannot be a name: start with a letter, and use only plain letters, digits and `_`",
                "`{new}` no vale como nombre: empieza por una letra y usa solo letras sin tilde, cifras y `_`"
            ),
            Self::NeedsCapital => {
                text!("this name must start with a capital", "este nombre debe empezar por mayúscula")
            }
            Self::NeedsSmallLetter => {
                text!("this name must start with a small letter", "este nombre debe empezar por minúscula")
            }
            Self::Taken { new, place } => text!(
                "`{new}` is already taken, at {place}; choose another name",
                "`{new}` ya está en uso, en {place}; elige otro nombre"
            ),
            Self::CausesMistake { new, place, mistake } => text!(
                "`{new}` would cause a mistake at {place} ({mistake}); choose another name",
                "`{new}` causaría un error en {place} ({mistake}); elige otro nombre";
                mistake
            ),
            Self::ChangesMeaning { new, place } => text!(
                "`{new}` would change the meaning of {place}; choose another name",
                "`{new}` cambiaría el significado de {place}; elige otro nombre"
            ),
        }
    }
}
