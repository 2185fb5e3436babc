//! Why a check of a scenario did not pass.

use rulepack_pbs::{Text, text};
use rulepack_rules::NameError;

#[derive(Debug)]
pub(super) enum Failure {
    /// The check makes sense, and the battle is otherwise.
    DoesNotHold {
        found: String,
    },
    NoSlot {
        name: String,
    },
    NoField {
        owner: Option<String>,
        name: String,
    },
    NoElement {
        index: String,
    },
    NoMessage {
        name: String,
        near: Option<String>,
    },
    NoId(NameError),
    NotAValue {
        word: String,
    },
    NotAlike,
    NotOrdered,
    NotARow,
}

impl Failure {
    pub fn text(self) -> Text {
        match self {
            Self::DoesNotHold { found } => {
                text!("this does not hold; found: {found}", "esto no se cumple; hay: {found}")
            }
            Self::NoSlot { name } => {
                text!("this battle has no slot `{name}`", "este combate no tiene el puesto `{name}`")
            }
            Self::NoField { owner: Some(owner), name } => {
                text!("`{owner}` has no field `{name}`", "`{owner}` no tiene el campo `{name}`")
            }
            Self::NoField { owner: None, name } => {
                text!("this value has no field `{name}`", "este valor no tiene el campo `{name}`")
            }
            Self::NoElement { index } => {
                text!("the list has no element {index}", "la lista no tiene el elemento {index}")
            }
            Self::NoMessage { name, near } => {
                let near = near.map(|near| format!(" (`{near}`?)")).unwrap_or_default();
                text!(
                    "there is no message named `{name}`{near}",
                    "no existe un mensaje con el nombre `{name}`{near}"
                )
            }
            Self::NoId(error) => error.text(),
            Self::NotAValue { word } => {
                text!("`{word}` is not a value of that field", "`{word}` no es un valor de ese campo")
            }
            Self::NotAlike => {
                text!("these two cannot be compared", "no se pueden comparar estos dos valores")
            }
            Self::NotOrdered => text!("only numbers have an order", "solo los números tienen orden"),
            Self::NotARow => {
                text!("only a row can have a condition", "solo una fila puede tener una condición")
            }
        }
    }
}
