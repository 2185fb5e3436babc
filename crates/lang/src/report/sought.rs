//! What an unknown name was meant to be, and how a pack makes one of those.

use indexmap::IndexSet;
use rulepack_base::{Text, text};

/// What a name should have stood for.
#[derive(Clone, Copy)]
pub(crate) enum Sought<'a> {
    /// An ID of this kind.
    Id {
        kind: &'a str,
        /// Whether the game's PBS files list the kind's IDs. If not, the rules do.
        is_from_game: bool,
    },
    IdOrConstant,
    /// What follows `has`.
    Holdable,
    Variable,
    Function,
    Hook,
    Message,
    Trait,
    Template,
    Kind,
    Table,
    Type,
    /// A field of this table.
    FieldOf(&'a str),
    /// A property of this kind.
    PropertyOf(&'a str),
    /// A property that an effect of this kind sets.
    PropertyToSet(&'a str),
    /// A variable of this condition.
    VariableOf(&'a str),
    Lifetime,
    /// An entry in the order of this hook.
    EntryOf(&'a str),
    /// A key of this sort of section.
    KeyOf(&'a str),
    KeyOfEffect,
    /// A field that this key of a table can name.
    FieldFor(&'a str),
    /// A parameter of this function, hook, template or message.
    ParameterOf(&'a str),
    Placeholder,
    ValueOfHook,
    Role,
    SourceOfHolder,
    SourceOfRole,
    Gate,
    Mode,
    SortOfSection,
    SortOfName,
}

impl Sought<'_> {
    /// The words that follow "there is no". Editors label their suggestions with the English.
    pub fn noun(self) -> Text {
        match self {
            Self::Id { kind: "Condition", .. } => text!("Condition", "la condición"),
            Self::Id { kind, .. } => text!("{kind}", "en `[{kind}]` el ID"),
            Self::IdOrConstant => text!("ID or constant", "el ID ni la constante"),
            Self::Holdable => text!(
                "trait, condition or effect of this holder",
                "para este portador el rasgo, la condición ni el efecto"
            ),
            Self::Variable => text!("variable", "la variable"),
            Self::Function => text!("function", "la función"),
            Self::Hook => text!("hook", "el gancho"),
            Self::Message => text!("message", "el mensaje"),
            Self::Trait => text!("trait", "el rasgo"),
            Self::Template => text!("template", "la plantilla"),
            Self::Kind => text!("kind", "la clase de ID"),
            Self::Table => text!("table", "la tabla"),
            Self::Type => text!("type", "el tipo de dato"),
            Self::FieldOf(table) => text!("field of `{table}`", "en la tabla `{table}` el campo"),
            Self::PropertyOf(kind) => text!("property of `{kind}`", "en `[Properties,{kind}]` la propiedad"),
            Self::PropertyToSet(_) => text!("property", "la propiedad"),
            Self::VariableOf(_) => text!("variable of this condition", "en esta condición la variable"),
            Self::Lifetime => text!("lifetime", "la duración"),
            Self::EntryOf(hook) => {
                text!("entry in the order of `{hook}`", "en el orden de `{hook}` la entrada")
            }
            Self::KeyOf(sort) => text!("key of [{sort}]", "en [{sort}] la clave"),
            Self::KeyOfEffect => text!("key of an effect", "en un efecto la clave"),
            Self::FieldFor(key) => text!("field that `{key}` can use", "para `{key}` el campo"),
            Self::ParameterOf(callee) => text!("parameter of `{callee}`", "en `{callee}` el parámetro"),
            Self::Placeholder => text!("parameter of this message", "en este mensaje el parámetro"),
            Self::ValueOfHook => text!("value of this hook", "en este gancho el valor"),
            Self::Role => text!("role of this hook", "en este gancho el rol"),
            Self::SourceOfHolder => text!("source of this holder", "para este portador la fuente"),
            Self::SourceOfRole => text!("source of this role", "para este rol la fuente"),
            Self::Gate => text!("gate", "la compuerta"),
            Self::Mode => text!("mode", "el modo"),
            Self::SortOfSection => text!("sort of section", "la clase de sección"),
            Self::SortOfName => text!("sort of name", "la clase de nombre"),
        }
    }

    /// The next step, for a `name` that is near to none of `known`.
    pub fn advice(self, name: &str, known: &[&str]) -> Text {
        if let Some(step) = self.how_to_declare(name) {
            return text!("check the spelling, or {step}", "revisa cómo está escrito, o {step}"; step);
        }
        if known.is_empty() {
            return text!("there are none, so remove it", "no hay opciones, así que quítalo");
        }
        let distinct: IndexSet<&str> = known.iter().copied().collect();
        let choices = Vec::from_iter(distinct).join(", ");
        text!("write one of these: {choices}", "escribe una de estas opciones: {choices}")
    }

    /// Absent where the choices are few, and a pack seldom means to add one.
    fn how_to_declare(self, name: &str) -> Option<Text> {
        let section = |header: String| text!("add a section `{header}`", "añade una sección `{header}`");
        let line_under = |line: String, header: String| {
            text!("add `{line}` under `{header}`", "añade `{line}` bajo `{header}`")
        };
        Some(match self {
            Self::Id { kind, is_from_game: true } => text!(
                "add it to the PBS files; if a game may lack it, add `{kind} += {name}` under `[Expects]`",
                "añádelo a los archivos PBS; si puede faltar en un juego, añade `{kind} += {name}` bajo `[Expects]`"
            ),
            Self::Id { kind, is_from_game: false } => section(format!("[{kind},{name}]")),
            Self::IdOrConstant => text!(
                "add a line such as `{name} = 1` under `[Constants]`; a PBS ID that a game may lack goes under [Expects]",
                "añade una línea como `{name} = 1` bajo `[Constants]`; un ID de PBS que pueda faltar en un juego va en [Expects]"
            ),
            Self::Holdable => text!(
                "add a section `[Condition,{name}]`; a trait goes under [Traits], and a PBS ID that a game may lack under [Expects]",
                "añade una sección `[Condition,{name}]`; un rasgo va en [Traits], y un ID de PBS que pueda faltar en un juego, en [Expects]"
            ),
            Self::Variable => text!(
                "declare it on an earlier line, as in `let {name} = 1`",
                "declárala en una línea anterior, como en `let {name} = 1`"
            ),
            Self::Function => text!(
                "write it under [Define], as a `Do` or a `Get`",
                "escríbela en [Define], como un `Do` o un `Get`"
            ),
            Self::Hook => text!(
                "add a section `[Hook,{name}]`, and `fire` the hook where it should run",
                "añade una sección `[Hook,{name}]`, y dispara el gancho con `fire` donde deba ejecutarse"
            ),
            Self::Message => text!(
                "add `{name} = your text` under `[Messages,en]`",
                "añade `{name} = tu texto` bajo `[Messages,es]`"
            ),
            Self::Trait => text!(
                "add `{name} = what it means` under `[Traits]`",
                "añade `{name} = lo que significa` bajo `[Traits]`"
            ),
            Self::Template => section(format!("[Template,{name}]")),
            Self::FieldOf(table) => line_under(format!("{name} = Int"), format!("[Vars,{table}]")),
            Self::PropertyOf(kind) | Self::PropertyToSet(kind) => {
                line_under(format!("{name} = Int"), format!("[Properties,{kind}]"))
            }
            Self::VariableOf(condition) => {
                line_under(format!("Vars += {name}: Int"), format!("[Condition,{condition}]"))
            }
            Self::Placeholder => text!(
                "list it after the message's name where that is declared, as in `({name}: Int)`",
                "ponlo tras el nombre del mensaje donde este se declara, como en `({name}: Int)`"
            ),
            _ => return None,
        })
    }
}
