//! Reads the values of keys, and checks that each section has the header and keys of its sort.

use rulepack_base::{Text, text};

use super::Declarer;
use crate::aliases::Sort;
use crate::merge::{Key, Section, Setting};
use crate::report::{Checked, MISPLACED, SYNTAX, Sought};
use crate::syntax::{Body, Edit, Head, Name, Parser};

/// The sections that are not effects: the header's form, and the keys if they are fixed.
pub(super) const DECLARATIONS: &[(&str, Option<&[&str]>)] = &[
    ("[Constants]", None),
    ("[Define]", Some(&[])),
    ("[Expects]", None),
    ("[Traits]", None),
    ("[Limits]", Some(&["Depth", "Steps"])),
    ("[Messages,language]", None),
    ("[Kind,Name]", Some(&["Values"])),
    ("[Properties,Kind]", None),
    ("[Vars,Table]", None),
    ("[Source,name,Table]", Some(&["Is", "Works"])),
    (
        "[Hook,Name]",
        Some(&["Mode", "Roles", "Args", "Values", "Gives", "Otherwise", "Says", "Pure", "Order"]),
    ),
    (
        "[Table,Name]",
        Some(&[
            "Rows",
            "Single",
            "Per",
            "Lifetimes",
            "Lasts",
            "Forwards",
            "Links",
            "Watch",
            "Clock",
            "Default",
        ]),
    ),
];

/// `Hook`, for the form `[Hook,Name]`.
pub(super) fn first_word(form: &str) -> &str {
    form[1..].split([',', ']']).next().unwrap_or_default()
}

/// A header's form, with the words that stand for the pack's own names translated.
fn in_each_language(form: &str) -> Text {
    let blanks = [
        (",Name", ",Nombre"),
        (",name", ",nombre"),
        (",language", ",idioma"),
        (",Kind", ",Clase"),
        (",Table", ",Tabla"),
    ];
    let mut spanish = form.to_owned();
    for (blank, translation) in blanks {
        spanish = spanish.replace(blank, translation);
    }
    Text::new(form, spanish)
}

pub(crate) fn is_declaration(sort: &str) -> bool {
    // This is asked many times for every section, and a comparison of the start rules out most forms quickly.
    DECLARATIONS
        .iter()
        .any(|(form, _)| form.trim_start_matches('[').starts_with(sort) && first_word(form) == sort)
}

/// The plain keys that have a value.
pub(super) fn words<'m, 's>(section: &'m Section<'s>) -> impl Iterator<Item = (&'s str, &'m Setting<'s>)> {
    section.keys.iter().filter_map(|(key, setting)| match key {
        Key::Word(word) if !setting.is_deleted() => Some((*word, setting)),
        _ => None,
    })
}

impl<'s> Declarer<'s, '_> {
    /// Checks a declaration's header and keys. Returns `false` if the section is no declaration.
    pub(super) fn check_declaration(&mut self, section: &Section<'s>) -> bool {
        let header = &section.header;
        let sort = header.kind.text;
        let Some((form, known)) = DECLARATIONS.iter().find(|(form, _)| first_word(form) == sort) else {
            return false;
        };
        let parts = usize::from(header.name.is_some()) + usize::from(header.scope.is_some());
        let needed = form.matches(',').count();
        // A header that needs no name may still have one as a label, as in `[Define,Health]`.
        if parts < needed || parts > needed.max(1) || !header.params.is_empty() {
            let shown = in_each_language(form);
            let message = text!("this header must have the form {shown}", "esta cabecera debe tener la forma {shown}"; shown);
            self.report.error(SYNTAX, header.kind.span, message);
        }
        for (key, setting) in &section.keys {
            match (key, known) {
                (Key::Word(word), Some(known)) if !known.contains(word) => {
                    self.report.unknown(Sought::KeyOf(sort), setting.name, known.iter().copied());
                }
                (Key::Word(_), _) => {}
                (Key::Step(_), _) if sort == "Hook" => {}
                (Key::Gate(_), _) if sort == "Source" => {}
                _ => self.misplaced(setting, sort),
            }
        }
        true
    }

    pub(super) fn misplaced(&mut self, setting: &Setting<'s>, sort: &str) {
        let message = text!("this key has no meaning in [{sort}]", "esta clave no tiene sentido en [{sort}]");
        let help = match setting.head {
            Head::Step(..) => text!(
                "move it to the section of its hook; an effect has `On` keys, not `Step` keys",
                "llévala a la sección de su gancho; un efecto tiene claves `On`, no claves `Step`"
            ),
            Head::Gate(_) => text!("move it to a [Source] section", "llévala a una sección [Source]"),
            _ => text!(
                "move it to the section of an effect; a hook has `Step` keys, not `On` keys",
                "llévala a la sección de un efecto; un gancho tiene claves `Step`, no claves `On`"
            ),
        };
        self.report.advise(MISPLACED, setting.span, message, help);
    }

    /// Reads a value that is not a list. With `flat`, line breaks in it mean nothing.
    fn single<T>(
        &mut self,
        setting: &Setting<'s>,
        flat: bool,
        rule: impl FnOnce(&mut Parser<'s, '_>) -> Checked<T>,
    ) -> Option<T> {
        if let Some((_, span)) = setting.parts.iter().find(|(edit, _)| *edit != Edit::Set) {
            let message = text!("only a list can take `+=` or `-=`", "solo una lista admite `+=` o `-=`");
            let help = text!(
                "write this key once in the pack, with `=` and its whole value",
                "escribe esta clave una sola vez en el paquete, con `=` y su valor entero"
            );
            self.report.advise(MISPLACED, *span, message, help);
            return None;
        }
        let &(_, span) = setting.parts.first()?;
        let parser = Parser::new(self.sources, span, flat, self.report).ok()?;
        parser.whole(rule).ok()
    }

    /// The value, unless it is deleted or wrong.
    pub(super) fn value<T>(
        &mut self,
        setting: &Setting<'s>,
        rule: impl FnOnce(&mut Parser<'s, '_>) -> Checked<T>,
    ) -> Option<T> {
        self.single(setting, true, rule)
    }

    pub(super) fn body(&mut self, setting: &Setting<'s>) -> Option<Body<'s>> {
        self.single(setting, false, |parser| parser.body())
    }

    pub(super) fn key<T>(
        &mut self,
        section: &Section<'s>,
        key: &'s str,
        rule: impl FnOnce(&mut Parser<'s, '_>) -> Checked<T>,
    ) -> Option<T> {
        self.value(section.keys.get(&Key::Word(key))?, rule)
    }

    pub(super) fn required<T>(
        &mut self,
        section: &Section<'s>,
        key: &'s str,
        rule: impl FnOnce(&mut Parser<'s, '_>) -> Checked<T>,
    ) -> Option<T> {
        if !words(section).any(|(word, _)| word == key) {
            let message =
                text!("this section needs a `{key}` key", "esta sección necesita una clave `{key}`");
            self.report.error(MISPLACED, section.header.kind.span, message);
        }
        self.key(section, key, rule)
    }

    /// A list after its edits. `-=` takes names.
    pub(super) fn list<T>(
        &mut self,
        section: &Section<'s>,
        key: &'s str,
        rule: impl Fn(&mut Parser<'s, '_>) -> Checked<T>,
        name: impl Fn(&T) -> &'s str,
    ) -> Vec<T> {
        let mut items = Vec::new();
        for &(edit, span) in section.parts(key) {
            let Ok(mut parser) = Parser::flat(self.sources, span, self.report) else { continue };
            if edit == Edit::Remove {
                let gone = parser.list(Parser::name).unwrap_or_default();
                items.retain(|item| !gone.iter().any(|gone| gone.text == name(item)));
            } else {
                items.extend(parser.list(&rule).unwrap_or_default());
            }
        }
        items
    }

    /// As [`Self::list`], for items that are named by something that may have been renamed.
    pub(super) fn list_of<T>(
        &mut self,
        section: &Section<'s>,
        key: &'s str,
        sort: Sort,
        owner: &str,
        rule: impl Fn(&mut Parser<'s, '_>) -> Checked<T>,
        name_of: impl Fn(&mut T) -> &mut Name<'s>,
    ) -> Vec<T> {
        let aliases = self.decls.aliases;
        let mut items = Vec::new();
        for &(edit, span) in section.parts(key) {
            let Ok(mut parser) = Parser::flat(self.sources, span, self.report) else { continue };
            if edit == Edit::Remove {
                for written in parser.list(Parser::name).unwrap_or_default() {
                    let gone = aliases.used(sort, owner, written, self.report);
                    items.retain_mut(|item| name_of(item).text != gone.text);
                }
                continue;
            }
            for mut item in parser.list(&rule).unwrap_or_default() {
                let name = name_of(&mut item);
                *name = aliases.used(sort, owner, *name, self.report);
                items.push(item);
            }
        }
        items
    }

    /// A list of names of one sort, as they are called today.
    pub(super) fn names_of(
        &mut self,
        section: &Section<'s>,
        key: &'s str,
        sort: Sort,
        owner: &str,
    ) -> Vec<Name<'s>> {
        self.list_of(section, key, sort, owner, |parser| parser.name(), |name| name)
    }
}
