//! Merges the layers of a pack by header, then by key.
//!
//! - Within a layer every `=` applies before any `+=` or `-=`, so the order of files doesn't matter to it.
//! - A deleted key stays, with no value, so that an `Order` may still name it.

use indexmap::IndexMap;
use indexmap::map::Entry;
use rulepack_base::{Diagnostic, Sources, Span, text};
use rustc_hash::FxBuildHasher;

use crate::aliases::{Aliases, NO_OWNER, Sort, could_create, sort_of_header, sort_of_keys};
use crate::report::{DUPLICATE, MISPLACED, Report};
use crate::syntax::{Edit, Head, Header, Line, Name, Param, RawSection, TypeExpr};

pub(crate) type Ordered<K, V> = IndexMap<K, V, FxBuildHasher>;

/// The layer of the host's own declarations.
pub(crate) const PRELUDE: usize = 0;

#[derive(Default)]
pub(crate) struct Merged<'s> {
    /// By the parts of their headers. A part that is absent is empty.
    pub sections: Ordered<[&'s str; 3], Section<'s>>,
    /// Every `Get` and `Do`, whichever section holds it.
    pub functions: Ordered<&'s str, Setting<'s>>,
    /// For each function, the names of its parameters in every layer that defines it.
    pub parameter_names: Ordered<&'s str, Vec<Vec<&'s str>>>,
}

pub(crate) struct Section<'s> {
    pub header: Header<'s>,
    /// The first layer that has it.
    pub layer: usize,
    /// The layer that gave the header's parameters, if any did.
    params_layer: Option<usize>,
    pub keys: Ordered<Key<'s>, Setting<'s>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Key<'s> {
    Word(&'s str),
    /// Hook, role and label. An absent one is empty.
    On(&'s str, &'s str, &'s str),
    Step(&'s str),
    Gate(&'s str),
}

pub(crate) struct Setting<'s> {
    /// The word that names the key; for a handler, its hook.
    pub name: Name<'s>,
    pub head: Head<'s>,
    pub span: Span,
    /// The first layer that has it.
    pub first_layer: usize,
    /// The last layer that set it with `=`, or else the first.
    pub last_layer: usize,
    /// The latest `=`, then the edits since. Empty if it was deleted.
    pub parts: Vec<(Edit, Span)>,
}

impl Setting<'_> {
    pub fn is_deleted(&self) -> bool {
        self.parts.is_empty()
    }
}

impl<'s> Section<'s> {
    /// The value of a plain key, and its edits. Empty if the section lacks the key.
    pub fn parts(&self, key: &'s str) -> &[(Edit, Span)] {
        self.keys.get(&Key::Word(key)).map_or(&[], |setting| &setting.parts)
    }
}

pub(crate) fn merge<'s>(
    sources: &Sources,
    layers: Vec<Vec<RawSection<'s>>>,
    aliases: &'s Aliases<'s>,
    report: &mut Report,
) -> Merged<'s> {
    let mut merged = Merged::default();
    for (layer, sections) in layers.into_iter().enumerate() {
        merged.sections.reserve(sections.len());
        let mut edits = Vec::new();
        for mut raw in sections {
            crate::mentions::section(&raw, report);
            apply_aliases(&mut raw, aliases, report);
            // Each pack expects IDs of its own, so `=` must not drop those of the packs below.
            let adds_up = raw.header.kind.text == "Expects";
            let section = merged.open(raw.header, layer, sources, report);
            merged.sections[section].keys.reserve_exact(raw.lines.len());
            for mut line in raw.lines {
                if adds_up && line.edit == Edit::Set {
                    line.edit = Edit::Add;
                }
                match line.edit {
                    Edit::Set => merged.apply(section, line, layer, report),
                    _ => edits.push((section, line)),
                }
            }
        }
        for (section, line) in edits {
            merged.apply(section, line, layer, report);
        }
    }
    merged
}

/// Puts the header and the keys under their current names, so that `Do old_name` replaces `Do new_name`.
fn apply_aliases<'s>(raw: &mut RawSection<'s>, aliases: &'s Aliases<'s>, report: &mut Report) {
    let kind = raw.header.kind.text;
    let header_sort = sort_of_header(kind);
    if let (Some((sort, owner)), Some(name)) = (header_sort, raw.header.name) {
        raw.header.name = Some(if could_create(raw) {
            aliases.defined(sort, owner, name, report)
        } else {
            aliases.used(sort, owner, name, report)
        });
    }
    let section_name = word(raw.header.name);
    let is_translation = kind == "Messages" && section_name != "en";
    for line in &mut raw.lines {
        let defines = line.has_value() && !is_translation;
        let mut rename = |sort: Sort, name: &mut Name<'s>| {
            let owner = if sort.has_owner() { section_name } else { NO_OWNER };
            *name = if defines {
                aliases.defined(sort, owner, *name, report)
            } else {
                aliases.used(sort, owner, *name, report)
            };
        };
        match &mut line.head {
            Head::Function(signature) => rename(Sort::Function, &mut signature.name),
            Head::Step(name, _) => rename(Sort::Step, name),
            Head::Gate(name) => rename(Sort::Gate, name),
            Head::Word(name, _) => match sort_of_keys(kind) {
                Some(sort) => rename(sort, name),
                // An effect sets a property with a key that starts with a small letter.
                None if !name.is_capital() => *name = aliases.used(Sort::Property, NO_OWNER, *name, report),
                None => {}
            },
            Head::On { hooks, label, .. } => {
                for hook in hooks {
                    *hook = aliases.used(Sort::Hook, NO_OWNER, *hook, report);
                    *label = label.map(|label| aliases.entry_name(hook.text, label, report));
                }
            }
        }
    }
}

fn word(name: Option<Name<'_>>) -> &str {
    name.map_or(NO_OWNER, |name| name.text)
}

impl<'s> Merged<'s> {
    pub fn of_kind<'m>(&'m self, kind: &'m str) -> impl Iterator<Item = &'m Section<'s>> {
        self.sections.values().filter(move |section| section.header.kind.text == kind)
    }

    fn open(&mut self, header: Header<'s>, layer: usize, sources: &Sources, report: &mut Report) -> usize {
        // `[Source,item,Battler]` and `[Source,item,Member]` are two sections. But a pack may leave out the
        // table when it adds to `[Condition,Name,Side]`.
        let scope = if header.kind.text == "Source" { word(header.scope) } else { NO_OWNER };
        let entry = self.sections.entry([header.kind.text, word(header.name), scope]);
        let index = entry.index();
        let section = entry.or_insert_with(|| Section {
            header: header.clone(),
            layer,
            params_layer: None,
            keys: Ordered::default(),
        });
        if let (Some(old), Some(new)) = (section.header.scope, header.scope)
            && old.text != new.text
        {
            report.duplicate(word(header.name), new.span, old.span);
        }
        section.header.scope = section.header.scope.or(header.scope);
        if !header.params.is_empty() {
            if header.kind.text == "Template" && section.params_layer == Some(layer) {
                check_same_params(word(header.name), &section.header.params, &header.params, sources, report);
            }
            section.header.params = header.params;
            section.params_layer = Some(layer);
        }
        index
    }

    fn apply(&mut self, section: usize, line: Line<'s>, layer: usize, report: &mut Report) {
        let keys = &mut self.sections[section].keys;
        match &line.head {
            Head::Function(signature) => {
                let names = signature.params.iter().map(|param| param.name.text).collect();
                self.parameter_names.entry(signature.name.text).or_default().push(names);
                set(&mut self.functions, signature.name.text, signature.name, &line, layer, report)
            }
            Head::Word(name, _) => set(keys, Key::Word(name.text), *name, &line, layer, report),
            Head::Step(name, _) => set(keys, Key::Step(name.text), *name, &line, layer, report),
            Head::Gate(name) => set(keys, Key::Gate(name.text), *name, &line, layer, report),
            Head::On { hooks, role, label } => {
                for hook in hooks {
                    set(keys, Key::On(hook.text, word(*role), word(*label)), *hook, &line, layer, report);
                }
            }
        }
    }
}

fn set<'s, K: std::hash::Hash + Eq>(
    keys: &mut Ordered<K, Setting<'s>>,
    key: K,
    name: Name<'s>,
    line: &Line<'s>,
    layer: usize,
    report: &mut Report,
) {
    let deletes = !line.has_value();
    let entry = keys.entry(key);
    let known = match &entry {
        Entry::Occupied(known) => Some(known.get()),
        Entry::Vacant(_) => None,
    };
    // An empty `On` may delete a template's handler, which is not known yet. `declare` checks those.
    if deletes && known.is_none() && !matches!(line.head, Head::Word(..) | Head::On { .. }) {
        deletes_nothing(line.head_span, report);
    }
    if let Some(old) = known
        && line.edit == Edit::Set
        && old.last_layer == layer
    {
        report.duplicate(name.text, name.span, old.name.span);
        return;
    }
    let fresh = || Setting {
        name,
        head: line.head.clone(),
        span: line.head_span,
        first_layer: layer,
        last_layer: layer,
        parts: Vec::with_capacity(1),
    };
    let setting = entry.or_insert_with(fresh);
    if line.edit == Edit::Set && setting.last_layer != layer {
        // A message that is reworded keeps its parameters.
        if !matches!(line.head, Head::Word(_, None)) {
            setting.head = line.head.clone();
        }
        setting.name = name;
        setting.span = line.head_span;
        setting.last_layer = layer;
        setting.parts.clear();
    }
    if !deletes {
        setting.parts.push((line.edit, line.value));
    }
}

/// The keys of two sections add up, but their parameters cannot. In one layer, the order of files would choose.
fn check_same_params(template: &str, old: &[Param], new: &[Param], sources: &Sources, report: &mut Report) {
    let is_same = |(old, new): (&Param, &Param)| spelling(old, sources) == spelling(new, sources);
    if old.len() == new.len() && old.iter().zip(new).all(is_same) {
        return;
    }
    let message = text!(
        "the template `{template}` has two different lists of parameters, and both sections use this one",
        "la plantilla `{template}` tiene dos listas de parámetros distintas, y las dos secciones usan esta"
    );
    let help = text!(
        "if they are two templates, rename one; if they are one, write its parameters in only one header",
        "si son dos plantillas, cambia el nombre de una; si son la misma, escribe sus parámetros en una sola cabecera"
    );
    let ignored = text!("these parameters are ignored", "estos parámetros se ignoran");
    let warning = Diagnostic::warning(DUPLICATE, new[0].name.span, message).help(help);
    report.add(warning.related(old[0].name.span, ignored));
}

/// A parameter as it is written, but for its spaces.
fn spelling(param: &Param, sources: &Sources) -> String {
    let ty = match param.ty {
        TypeExpr::Plain(name) => name.text.to_owned(),
        TypeExpr::List(element, bound) => format!("List<{},{bound:?}>", element.text),
        TypeExpr::Map(key, value) => format!("Map<{},{}>", key.text, value.text),
        TypeExpr::Per(value, kind) => format!("{} per {}", value.text, kind.text),
    };
    let default = param.default.as_ref().map_or("", |default| sources.slice(default.span));
    let default = String::from_iter(default.split_whitespace());
    format!("{}:{ty}={default}", param.name.text)
}

pub(crate) fn deletes_nothing(key: Span, report: &mut Report) {
    let message = text!(
        "this is empty, and there is nothing for it to delete",
        "esto está vacío y no hay nada que borrar"
    );
    let help = text!(
        "give it a body; to delete, repeat the earlier key exactly, with its `as` and `at`",
        "dale un cuerpo; para borrar, repite la clave anterior tal cual, con su `as` y su `at`"
    );
    report.add(Diagnostic::warning(MISPLACED, key, message).help(help));
}
