//! Collects diagnostics, and names the checks that rule files can fail.
//!
//! - One place gives one diagnostic, however many times a template is expanded there.
//! - A [`Reported`] proves that the cause is on record, so callers give up without a second message.

mod sought;

use rulepack_base::{Diagnostic, Lang, MentionLog, Role, Span, Text, closest, text};
use rustc_hash::FxHashSet;

pub(crate) use self::sought::Sought;
use crate::CompileOptions;
use crate::mentions::field_of;
use crate::syntax::Name;

pub(crate) const SYNTAX: &str = "rule-syntax";
pub(crate) const UNKNOWN: &str = "rule-unknown-name";
pub(crate) const TYPE: &str = "rule-type";
pub(crate) const DUPLICATE: &str = "rule-duplicate";
pub(crate) const MISPLACED: &str = "rule-misplaced";
pub(crate) const IMPURE: &str = "rule-impure";
pub(crate) const ORDER: &str = "rule-order";
pub(crate) const UNFIRED: &str = "rule-unfired-hook";
pub(crate) const SWITCHED_OFF: &str = "rule-switched-off";
pub(crate) const LIMIT: &str = "rule-limit";
pub(crate) const WHITESPACE: &str = "rule-whitespace";
pub(crate) const OLD_NAME: &str = "rule-old-name";
pub(crate) const NAME_CLASH: &str = "rule-name-clash";

/// Searching for a near spelling takes time, so only this many diagnostics get one.
const MAX_SUGGESTIONS: usize = 500;

/// The name and explanation of each check that the compiler makes.
pub fn checks() -> Vec<(&'static str, Text)> {
    [
        (SYNTAX, "A line of a rule file cannot be read.", "No se puede leer una línea de un archivo de reglas."),
        (
            UNKNOWN,
            "A rule names something that nothing declares. A PBS ID that a game may lack belongs under [Expects].",
            "Una regla nombra algo que no está declarado. Un ID de PBS que pueda faltar en un juego va en [Expects].",
        ),
        (TYPE, "A value is of another type than its place needs.", "Un valor no es del tipo que se necesita en ese lugar."),
        (DUPLICATE, "One pack declares the same thing twice.", "Un mismo paquete declara dos veces lo mismo."),
        (MISPLACED, "A key or statement has no meaning where it stands.", "Una clave o instrucción no tiene sentido donde está."),
        (
            IMPURE,
            "A Get, a gate or a Pure hook changes something or rolls dice.",
            "Un Get, una compuerta o un gancho Pure cambia algo o tira los dados.",
        ),
        (
            ORDER,
            "A handler has no place in its hook's Order, or an entry of the Order takes no handler.",
            "Un manejador no tiene sitio en el Order de su gancho, o una entrada del Order no recibe ninguno.",
        ),
        (
            WHITESPACE,
            "A rule is indented with both tabs and spaces, or has an unusual line end. It may not run as it looks.",
            "Una regla mezcla tabuladores y espacios en la sangría, o tiene un fin de línea poco común. Puede que no haga lo que parece.",
        ),
        (
            OLD_NAME,
            "A rule uses the old name of something that the rule set has renamed. It still works.",
            "Una regla usa el nombre antiguo de algo que el conjunto de reglas ha renombrado. Sigue funcionando.",
        ),
        (
            NAME_CLASH,
            "A pack has its own use for a name that the rule set gained later. The two are kept apart.",
            "Un paquete da un uso propio a un nombre que el conjunto de reglas incorporó después. Los dos se mantienen separados.",
        ),
        (UNFIRED, "Nothing fires a hook, so its handlers never run.", "Nada dispara un gancho, así que sus manejadores nunca se ejecutan."),
        (
            SWITCHED_OFF,
            "A handler would assign an ID that this game lacks, so it does not run.",
            "Un manejador asignaría un ID que falta en este juego, así que no se ejecuta.",
        ),
        (LIMIT, "Rules nest too deeply, call themselves or are too large.", "Las reglas se anidan demasiado, se llaman a sí mismas o son demasiado grandes."),
    ]
    .map(|(name, en, es)| (name, Text::new(en, es)))
    .into()
}

/// An error that is already on record.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reported;

pub(crate) type Checked<T> = Result<T, Reported>;

#[derive(Default)]
pub(crate) struct Report {
    pub diagnostics: Vec<Diagnostic>,
    /// The `Like` line whose template is being checked.
    pub expanding: Option<Span>,
    pub mentions: MentionLog,
    /// How often an error was reported, repeats included. Warnings and notes do not count.
    pub errors: usize,
    seen: FxHashSet<(Span, &'static str)>,
    kind_noun: Option<fn(&str) -> Option<Text>>,
}

impl Report {
    pub fn new(options: &CompileOptions) -> Self {
        Self { mentions: options.mentions.clone(), kind_noun: options.kind_noun, ..Self::default() }
    }

    /// Records a finding, unless its check has already reported that place.
    pub fn add(&mut self, mut diagnostic: Diagnostic) -> Reported {
        self.errors += usize::from(diagnostic.is_error());
        if self.seen.insert((diagnostic.span, diagnostic.code)) {
            if let Some(like) = self.expanding {
                diagnostic =
                    diagnostic.related(like, text!("the template is used here", "la plantilla se usa aquí"));
            }
            self.diagnostics.push(diagnostic);
        }
        Reported
    }

    /// Notes, for editors, that `name` stands for something of `kind`.
    pub fn uses(&self, kind: &str, name: Name<'_>) {
        self.mentions.note_with(Role::Uses, || kind.into(), name.span);
    }

    /// Like [`uses`](Self::uses), for a field or a property of `owner`.
    pub fn uses_field(&self, owner: &str, name: Name<'_>) {
        self.mentions.note_with(Role::Uses, || field_of(owner), name.span);
    }

    pub fn error(&mut self, code: &'static str, span: Span, message: Text) -> Reported {
        self.add(Diagnostic::error(code, span, message))
    }

    pub fn advise(&mut self, code: &'static str, span: Span, message: Text, help: Text) -> Reported {
        self.add(Diagnostic::error(code, span, message).help(help))
    }

    pub fn duplicate(&mut self, name: &str, span: Span, first: Span) -> Reported {
        let message = text!("`{name}` is given twice", "`{name}` aparece dos veces");
        let help = text!("remove or rename one of the two", "quita una de las dos o cámbiale el nombre");
        let diagnostic = Diagnostic::error(DUPLICATE, span, message).help(help);
        self.add(diagnostic.related(first, text!("it is also here", "también está aquí")))
    }

    /// The place of `name` in `known`. If it is not there, that is reported.
    pub fn position<'k>(
        &mut self,
        sought: Sought<'_>,
        name: Name<'_>,
        known: impl Iterator<Item = &'k str> + Clone,
    ) -> Checked<usize> {
        match known.clone().position(|known| known == name.text) {
            Some(index) => Ok(index),
            None => Err(self.unknown(sought, name, known)),
        }
    }

    /// Reports `name` as unknown, with the nearest of `known`.
    pub fn unknown<'k>(
        &mut self,
        sought: Sought<'_>,
        name: Name<'_>,
        known: impl IntoIterator<Item = &'k str>,
    ) -> Reported {
        let word = name.text;
        // An editor finds what could stand at the cursor by compiling with a made-up name there.
        if self.mentions.is_probe(word) {
            self.mentions.offer(word, sought.noun().get(Lang::En), known);
            return self.error(UNKNOWN, name.span, Text::same(word));
        }
        let noun = self.noun(sought);
        let message = text!("there is no {noun} named `{word}`", "no existe {noun} `{word}`"; noun);
        if self.errors >= MAX_SUGGESTIONS {
            return self.advise(
                UNKNOWN,
                name.span,
                message,
                text!("check the spelling", "revisa cómo está escrito"),
            );
        }
        let choices: Vec<&str> = known.into_iter().collect();
        let diagnostic = Diagnostic::error(UNKNOWN, name.span, message).help(sought.advice(word, &choices));
        self.add(diagnostic.suggest(closest(word, choices)))
    }

    fn noun(&self, sought: Sought<'_>) -> Text {
        if let Sought::Id { kind, .. } = sought
            && let Some(kind_noun) = self.kind_noun
            && let Some(noun) = kind_noun(kind)
        {
            return noun;
        }
        sought.noun()
    }
}
