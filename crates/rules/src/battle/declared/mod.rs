//! What a pack adds to the host's own input and output: options, inputs of a member, and fields on show.
//!
//! - Each is a value of a kind in `defaults.txt`. Its fields, hooks and messages are found by its name, at load.
//! - A pack that declares none pays nothing for them.

mod inputs;
mod options;
mod shown;

use rulepack_lang::{Field, Program, Shape, Ty};
use rulepack_pbs::{Diagnostic, Span, Stack, Text, text};
use schemars::JsonSchema;

pub(crate) use self::inputs::check_trainer_inputs;
pub use self::inputs::{InputError, MemberInput, declared_trainer_keys};
pub(crate) use self::options::BattleOption;
use self::shown::Shown;
use super::{ActiveView, MemberView};
use crate::sections::sections;

pub(crate) struct Declared {
    pub options: Vec<BattleOption>,
    pub inputs: Vec<MemberInput>,
    pub of_member: Vec<Shown>,
    pub of_battler: Vec<Shown>,
}

/// A value of one of the kinds, with the program in which its parts are looked up.
#[derive(Clone, Copy)]
struct Declaration<'p> {
    program: &'p Program,
    kind: &'static str,
    name: &'p str,
}

/// A declaration that cannot be used.
pub(crate) struct Unusable {
    kind: &'static str,
    name: String,
    help: Text,
}

impl Declared {
    pub fn find(program: &Program) -> Result<Self, Unusable> {
        let of_member = |declared: Declaration<'_>| {
            declared.avoid_keys_of::<MemberView>()?;
            Shown::find(declared, "Member")
        };
        let of_battler = |declared: Declaration<'_>| {
            declared.avoid_keys_of::<ActiveView>()?;
            Shown::find(declared, "Battler")
        };
        Ok(Self {
            options: each(program, "BattleOption", BattleOption::find)?,
            inputs: each(program, "MemberInput", MemberInput::find)?,
            of_member: each(program, "ShownOfMember", of_member)?,
            of_battler: each(program, "ShownOfBattler", of_battler)?,
        })
    }
}

fn each<T>(
    program: &Program,
    kind: &'static str,
    find: impl Fn(Declaration<'_>) -> Result<T, Unusable>,
) -> Result<Vec<T>, Unusable> {
    let ids = program.kind(kind).into_iter().flat_map(|kind| program.ids(kind));
    ids.map(|(_, name)| find(Declaration { program, kind, name })).collect()
}

impl Declaration<'_> {
    fn unusable(self, help: Text) -> Unusable {
        Unusable { kind: self.kind, name: self.name.to_owned(), help }
    }

    fn field(self, table: &str, name: &str) -> Option<Field> {
        self.program.field(self.program.table(table)?, name)
    }

    /// The field of this declaration's own name, which must hold something that JSON can.
    fn plain_field(self, table: &str) -> Result<Field, Unusable> {
        let name = self.name;
        match self.field(table, name) {
            Some(field @ Field { ty: Ty::Bool | Ty::Int | Ty::Id(_), shape: Shape::One, .. }) => Ok(field),
            _ => Err(self.unusable(text!(
                "declare `{name}` under `[Vars,{table}]`, as a `Bool`, an `Int` or an ID",
                "declara `{name}` en `[Vars,{table}]`, como `Bool`, `Int` o un ID"
            ))),
        }
    }

    /// The name becomes a key in the JSON of a `T`, so it must not be one already.
    fn avoid_keys_of<T: JsonSchema>(self) -> Result<(), Unusable> {
        if keys_of::<T>().iter().any(|key| key == self.name) {
            return Err(self.unusable(text!(
                "the engine has a key of that name; choose another",
                "el motor ya tiene una clave con ese nombre; elige otro"
            )));
        }
        Ok(())
    }
}

/// The fixed keys in the JSON of a `T`.
fn keys_of<T: JsonSchema>() -> Vec<String> {
    let schema = schemars::schema_for!(T);
    let properties = schema.get("properties").and_then(|properties| properties.as_object());
    properties.map(|properties| properties.keys().cloned().collect()).unwrap_or_default()
}

/// `two_words` as `TwoWords`.
fn capitalised(name: &str) -> String {
    let mut joined = String::new();
    for word in name.split('_') {
        let mut letters = word.chars();
        joined.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        joined.extend(letters);
    }
    joined
}

impl Unusable {
    /// The error, at the line that lists the name. `elsewhere` is its place if no such line is found.
    pub fn diagnostic(self, stack: &Stack, elsewhere: Span) -> Diagnostic {
        let span = self.place(stack).unwrap_or(elsewhere);
        let Self { kind, name, help } = self;
        let message = text!(
            "`{name}` cannot be a value of `[Kind,{kind}]` as it is",
            "`{name}` no puede ser un valor de `[Kind,{kind}]` tal como está"
        );
        Diagnostic::error("rule-misplaced", span, message).help(help)
    }

    fn place(&self, stack: &Stack) -> Option<Span> {
        for &file in stack.layers.iter().flat_map(|layer| &layer.rule_files).rev() {
            let text = stack.sources.text(file);
            for section in sections(text).iter().filter(|section| section.is("Kind", self.kind)) {
                if let Some(word) = section.words().find(|&word| word == self.name) {
                    let start = word.as_ptr().addr() - text.as_ptr().addr();
                    return Some(Span::new(file, start, start + word.len()));
                }
            }
        }
        None
    }
}
