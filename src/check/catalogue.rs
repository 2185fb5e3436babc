//! Every check of every part, by its stable name.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rulepack_pbs::{CHECKS, Text, closest, text};

use crate::game::checks::catalogue::{OF_DESIGN, OF_FOLDERS};
use crate::scenario;

pub(crate) const DAMAGED_SCRIPTS: &str = "damaged-scripts";
pub(crate) const INTERRUPTED_CHANGE: &str = "interrupted-change";
pub(super) const UNUSED_IGNORE: &str = "unused-ignore";

const OWN: [(&str, &str, &str); 5] = [
    (
        DAMAGED_SCRIPTS,
        "One of the game's script files cannot be read to its end. Names that only a script could define then get the benefit of the doubt.",
        "Uno de los archivos de scripts del juego no se puede leer hasta el final. Los nombres que solo podría definir un script se dan entonces por buenos.",
    ),
    (
        INTERRUPTED_CHANGE,
        "A command that changes several files, such as `rename`, was cut short, as by a power cut. Some files have the change and others do not, until `check --fix` undoes it.",
        "Una orden que cambia varios archivos, como `rename`, quedó a medias, por ejemplo por un apagón. Unos archivos tienen el cambio y otros no, hasta que `check --fix` lo deshace.",
    ),
    (
        UNUSED_IGNORE,
        "A `# rulepack: ignore` comment, or a line under [Ignore] in rulepack.txt, hides nothing. Left there, it could hide a new mistake.",
        "Un comentario `# rulepack: ignore`, o una línea de [Ignore] en rulepack.txt, no oculta nada. Si se queda, podría ocultar un error nuevo.",
    ),
    (
        scenario::SYNTAX,
        "A line of a scenario under tests/ cannot be read, so that scenario does not run.",
        "No se puede leer una línea de un escenario de tests/, así que ese escenario no se ejecuta.",
    ),
    (
        scenario::FAILED,
        "A scenario did not go as it says. Only `rulepack test` plays scenarios and reports this.",
        "Un escenario no salió como dice. Solo `rulepack test` ejecuta los escenarios e informa de esto.",
    ),
];

/// The name of each check, with what it finds and why that matters.
pub fn checks() -> &'static BTreeMap<&'static str, Text> {
    static ALL: LazyLock<BTreeMap<&str, Text>> = LazyLock::new(|| {
        let of_data = [
            CHECKS,
            OF_DESIGN,
            OF_FOLDERS,
            rulepack_rules::breeding::CHECKS,
            &[rulepack_rules::breeding::CONSTANT_CHECK],
            rulepack_rules::troops::CHECKS,
        ];
        let mut all: BTreeMap<_, _> =
            of_data.into_iter().flatten().map(|check| (check.name, check.text())).collect();
        all.extend(rulepack_lang::checks());
        all.extend(OWN.map(|(name, en, es)| (name, Text::new(en, es))));
        all
    });
    &ALL
}

/// Whether a check runs only on request, so that an ignore for it may hide nothing in other runs.
pub(super) fn is_optional(name: &str) -> bool {
    rulepack_rules::breeding::CHECKS.iter().chain(OF_FOLDERS).any(|check| check.name == name)
}

/// There is no check of some name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.text())]
#[non_exhaustive]
pub struct UnknownCheck {
    /// The name.
    pub name: String,
}

impl UnknownCheck {
    /// The message for users, with the nearest name if one is near.
    pub fn text(&self) -> Text {
        let name = &self.name;
        match closest(name, checks().keys().copied()) {
            Some(near) => text!(
                "there is no check named `{name}`; did you mean `{near}`?",
                "no existe la comprobación `{name}`; ¿querías decir `{near}`?"
            ),
            None => text!(
                "there is no check named `{name}`; `rulepack explain` lists them",
                "no existe la comprobación `{name}`; `rulepack explain` las enumera"
            ),
        }
    }
}

/// A check's name, as findings have it, and its explanation.
pub fn find_check(name: &str) -> Result<(&'static str, &'static Text), UnknownCheck> {
    match checks().get_key_value(name) {
        Some((&name, about)) => Ok((name, about)),
        None => Err(UnknownCheck { name: name.to_owned() }),
    }
}

/// Like [`find_check`], with only the message of its error.
#[deprecated = "use `find_check`, whose error is a type"]
pub fn explain(name: &str) -> Result<(&'static str, &'static Text), Text> {
    find_check(name).map_err(|error| error.text())
}
