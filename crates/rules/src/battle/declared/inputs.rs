//! Fields of a member that a team may give, beyond those that every creature has.

use indexmap::IndexMap;
use rulepack_lang::{Cell, Field, Ty};
use rulepack_pbs::{Diagnostic, Stack, Text, closest, text};
use serde_json::Value;

use super::{Declaration, Unusable, capitalised, keys_of};
use crate::battle::board::Board;
use crate::battle::{BattleError, Creature};
use crate::sections::sections;
use crate::{NameError, Rules};

const KIND: &str = "MemberInput";

/// A field of a member that a pack lets teams give.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MemberInput {
    /// The field's name, which is its key in [`Creature::inputs`].
    pub name: String,
    field: Field,
}

/// Why a value does not fit a [`MemberInput`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.text())]
#[non_exhaustive]
pub enum InputError {
    /// It should be `true` or `false`.
    NotABool,
    /// It should be a whole number.
    NotANumber,
    /// It should be the name of an ID.
    NotAName,
    /// No ID has that name.
    Unknown(NameError),
}

impl InputError {
    /// The error, worded for users.
    pub fn text(&self) -> Text {
        match self {
            Self::NotABool => text!("write `true` or `false` here", "escribe aquí `true` o `false`"),
            Self::NotANumber => text!("a whole number goes here", "aquí va un número entero"),
            Self::NotAName => text!("a name goes here", "aquí va un nombre"),
            Self::Unknown(error) => error.text(),
        }
    }
}

impl MemberInput {
    pub(super) fn find(declared: Declaration<'_>) -> Result<Self, Unusable> {
        declared.avoid_keys_of::<Creature>()?;
        Ok(Self { name: declared.name.to_owned(), field: declared.plain_field("Member")? })
    }

    /// The type of its values: `Bool`, `Int` or an ID.
    pub fn ty(&self) -> Ty {
        self.field.ty
    }

    /// The cell for a value. Text stands for a value of any type, as it does in a PBS file.
    pub fn read(&self, rules: &Rules, value: &Value) -> Result<Cell, InputError> {
        match self.field.ty {
            Ty::Bool => value
                .as_bool()
                .or_else(|| yes_or_no(value.as_str()?))
                .map(Cell::from)
                .ok_or(InputError::NotABool),
            Ty::Int => value.as_i64().or_else(|| value.as_str()?.parse().ok()).ok_or(InputError::NotANumber),
            ty => rules.lookup(ty, value.as_str().ok_or(InputError::NotAName)?).map_err(InputError::Unknown),
        }
    }
}

fn yes_or_no(word: &str) -> Option<bool> {
    match word.to_lowercase().as_str() {
        "true" | "yes" | "y" | "1" => Some(true),
        "false" | "no" | "n" | "0" => Some(false),
        _ => None,
    }
}

/// The letters of a key that count.
fn letters(key: &str) -> impl Iterator<Item = char> {
    key.chars().filter(|letter| !matches!(letter, '_' | ' ')).map(|letter| letter.to_ascii_lowercase())
}

impl Rules {
    /// The fields of a member that packs let a team give.
    pub fn member_inputs(&self) -> &[MemberInput] {
        &self.battle.declared.inputs
    }

    /// The input that a key names. Case, `_` and spaces do not count, and an `Alias` works too.
    pub fn member_input(&self, key: &str) -> Option<&MemberInput> {
        let program = self.program();
        let kind = program.kind(KIND)?;
        let name = program.id(kind, key).and_then(|id| program.id_name(kind, id)).unwrap_or(key);
        self.member_inputs().iter().find(|input| letters(&input.name).eq(letters(name)))
    }

    /// Writes a creature's inputs in its row. `place` gives the place of a key in the setup.
    pub(crate) fn write_inputs(
        &self,
        creature: &Creature,
        cells: &mut [Cell],
        row: Cell,
        place: &dyn Fn(&str) -> String,
    ) -> Result<(), BattleError> {
        let mut write = |input: &MemberInput, key: &str, value: &Value| {
            let cell =
                input.read(self, value).map_err(|error| BattleError::invalid(place(key), error.text()))?;
            input.field.set(cells, row, cell);
            Ok::<_, BattleError>(())
        };
        for (key, value) in &creature.trainer_keys {
            if let Some(input) = self.member_input(key) {
                write(input, key, &value.as_str().into())?;
            }
        }
        for (key, value) in &creature.inputs {
            let input = self.expect_input(key, place)?;
            if !value.is_null() {
                write(input, key, value)?;
            }
        }
        Ok(())
    }

    pub(crate) fn expect_input(
        &self,
        key: &str,
        place: &dyn Fn(&str) -> String,
    ) -> Result<&MemberInput, BattleError> {
        let unknown = || BattleError::UnknownKey {
            place: place(&key.escape_debug().to_string()),
            reason: self.no_such_key(key),
        };
        self.member_input(key).ok_or_else(unknown)
    }

    fn no_such_key(&self, key: &str) -> Text {
        let mut known = keys_of::<Creature>();
        known.extend(self.member_inputs().iter().map(|input| input.name.clone()));
        match closest(key, known.iter().map(String::as_str)) {
            Some(near) => text!(
                "there is no such field; did you mean `{near}`?",
                "no existe ese campo; ¿querías decir `{near}`?"
            ),
            None => text!(
                "there is no such field; check its spelling, and that the rule set which reads it is in use",
                "no existe ese campo; revisa cómo se escribe y que esté en uso el conjunto de reglas que lo lee"
            ),
        }
    }
}

impl Board<'_> {
    /// Every input of a member, as it stands now.
    pub fn inputs_of(self, member: Cell) -> IndexMap<String, Value> {
        let inputs = self.rules.member_inputs().iter();
        inputs.map(|input| (input.name.clone(), self.json(input.field, member))).collect()
    }
}

/// The keys of trainers' members that a pack's rule files read, for the reader of the PBS files to accept.
pub fn declared_trainer_keys(stack: &Stack) -> Vec<String> {
    let mut keys = Vec::new();
    let texts = stack.layers.iter().flat_map(|layer| &layer.rule_files).map(|&file| stack.sources.text(file));
    // Few files have such a section, and a search is far quicker than a skim.
    for text in texts.filter(|text| text.contains(KIND)) {
        for section in sections(text).iter().filter(|section| section.is("Kind", KIND)) {
            let names = section.words().filter(|word| !matches!(*word, "Values" | "Alias" | "id" | KIND));
            keys.extend(names.map(capitalised));
        }
    }
    keys
}

/// The values in trainers' records that do not fit their inputs.
pub(crate) fn check_trainer_inputs(rules: &Rules) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    let members = rules.data().trainers.values().flat_map(|trainer| &trainer.team);
    for extra in members.flat_map(|member| &member.origin.extras).filter(|extra| !extra.value.is_empty()) {
        if let Some(input) = rules.member_input(&extra.key)
            && let Err(error) = input.read(rules, &extra.value.as_str().into())
        {
            let code = if matches!(error, InputError::Unknown(_)) { "unknown-name" } else { "invalid-value" };
            found.push(Diagnostic::error(code, extra.span, error.text()));
        }
    }
    found
}
