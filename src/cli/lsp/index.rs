//! Every name in a pack, by place and by meaning.
//!
//! - A form's name holds its species' name, and a flag is the trait of the same name in any case. Both are
//!   settled here, so two names mean the same if their [`Symbol`]s are equal.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};

use rulepack::Pack;
use rulepack::pbs::{MentionLog, Role, Sources, Span};

/// The kinds that stand for what only scripts read.
pub const FLAG: &str = "flag";
const OPAQUE: &str = "";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Symbol<'a> {
    /// As in [`Mention::kind`](rulepack::pbs::Mention::kind).
    pub kind: &'a str,
    pub name: &'a str,
}

impl Symbol<'_> {
    /// Whether it is an ID, and not a hook, a function or the like.
    pub fn is_id(self) -> bool {
        self.kind.starts_with(char::is_uppercase)
    }
}

pub struct Name {
    pub span: Span,
    pub role: Role,
    pub kind: Cow<'static, str>,
    /// The name that it stands for, if that is spelt in another way.
    meant: Option<Box<str>>,
}

pub struct Index {
    sources: Sources,
    /// Sorted by place.
    pub names: Vec<Name>,
}

impl Index {
    pub fn new(pack: &Pack, log: &MentionLog) -> Self {
        let (sources, species) = (pack.sources().clone(), &pack.data.species);
        let mentions = log.take(&sources);
        let traits: HashMap<_, _> =
            (mentions.iter().filter(|mention| mention.role == Role::Defines && mention.kind == "trait"))
                .map(|mention| (sources.slice(mention.span).to_lowercase(), sources.slice(mention.span)))
                .collect();
        let mut names = Vec::with_capacity(mentions.len());
        for mention in mentions {
            let (span, role, mut kind, mut meant) = (mention.span, mention.role, mention.kind, None);
            let text = sources.slice(span);
            match (role, &*kind) {
                (Role::Opaque, _) => kind = OPAQUE.into(),
                (Role::Flag, _) => {
                    meant = traits.get(&text.to_lowercase()).map(|&name| name.into());
                    kind = if meant.is_some() { "trait" } else { FLAG }.into();
                }
                (Role::Defines, "Form") if text.contains(',') => {
                    meant = Some(text.split(',').map(str::trim).collect::<Vec<_>>().join("_").into());
                }
                (_, "Form" | "Species") => {
                    let is_number = |part: &str| part.parse::<u32>().is_ok();
                    let of_form = text
                        .rsplit_once('_')
                        .filter(|(base, form)| is_number(form) && species.find(base).is_some());
                    if let Some((base, _)) = of_form.filter(|_| role == Role::Uses || kind == "Form") {
                        let span = Span { end: span.start + base.len() as u32, ..span };
                        names.push(Name { span, role: Role::Uses, kind: "Species".into(), meant: None });
                        kind = "Form".into();
                    } else if text.contains(char::is_lowercase) && species.find(text).is_none() {
                        meant = species.keys().find(|key| key.eq_ignore_ascii_case(text)).map(Into::into);
                    }
                }
                _ => {}
            }
            names.push(Name { span, role, kind, meant });
        }
        names.sort_by_key(|name| name.span);
        Self { sources, names }
    }

    pub fn symbol<'a>(&'a self, name: &'a Name) -> Symbol<'a> {
        Symbol {
            kind: &name.kind,
            name: name.meant.as_deref().unwrap_or_else(|| self.sources.slice(name.span)),
        }
    }

    /// The names that hold all of `span`, which is on one line.
    pub fn over(&self, span: Span) -> impl Iterator<Item = &Name> {
        let line = Span { end: 0, ..self.sources.line_span(span) };
        let from_line = self.names[self.names.partition_point(|name| name.span < line)..].iter();
        from_line
            .take_while(move |name| name.span.file == span.file && name.span.start <= span.start)
            .filter(move |name| span.end <= name.span.end)
    }

    /// The shortest name that touches the cursor.
    pub fn at(&self, cursor: Span) -> Option<(Symbol<'_>, Span)> {
        let names =
            self.over(cursor).filter(|name| name.role != Role::Opaque && !name.span.range().is_empty());
        names.min_by_key(|name| name.span.range().len()).map(|name| (self.symbol(name), name.span))
    }

    pub fn of<'a>(&'a self, symbol: Symbol<'a>) -> impl Iterator<Item = &'a Name> {
        self.names.iter().filter(move |name| name.kind == symbol.kind && self.symbol(name) == symbol)
    }

    pub fn definitions<'a>(&'a self, symbol: Symbol<'a>) -> impl Iterator<Item = Span> {
        self.of(symbol).filter(|name| name.role == Role::Defines).map(|name| name.span)
    }

    pub fn defined(&self) -> BTreeSet<Symbol<'_>> {
        self.names.iter().filter(|name| name.role == Role::Defines).map(|name| self.symbol(name)).collect()
    }
}
