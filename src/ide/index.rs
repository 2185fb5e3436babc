//! Every name in a pack, by place and by meaning.
//!
//! - A form's name holds its species' name, and a flag is the trait of the same name in any case. Both are
//!   settled here, so two names mean the same if their [`Symbol`]s are equal.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};

use rulepack_pbs::{Data, Mention, MentionLog, Role, Sources, Span};

use super::words;
use crate::Pack;

/// The kind of a flag that no rule declares as a trait, so that only scripts read it.
pub const FLAG: &str = "flag";
/// The kind of any other text that only scripts read.
const OPAQUE: &str = "";

/// What a name means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Symbol<'a> {
    /// As in [`Mention::kind`].
    pub kind: &'a str,
    pub name: &'a str,
}

impl Symbol<'_> {
    /// Whether it is an ID, and not a hook, a function or the like.
    pub fn is_id(self) -> bool {
        words::is_capitalised(self.kind)
    }

    pub fn is_field(self) -> bool {
        self.kind.starts_with("field")
    }
}

/// One place where a name is written.
#[derive(Debug)]
pub struct Name {
    pub span: Span,
    pub role: Role,
    pub kind: Cow<'static, str>,
    /// The name that it stands for, if that is spelt in another way.
    meant: Option<Box<str>>,
}

impl Name {
    pub fn is_for_scripts(&self) -> bool {
        self.role == Role::Opaque || self.kind == FLAG
    }
}

#[derive(Debug)]
pub struct Index {
    sources: Sources,
    /// Sorted by place.
    pub names: Vec<Name>,
}

impl Index {
    pub fn new(pack: &Pack, log: &MentionLog) -> Self {
        let sources = pack.sources();
        let mentions = log.take(sources);
        let traits = traits_by_lower_case(&mentions, sources);
        let mut names = Vec::with_capacity(mentions.len());
        for mention in mentions {
            let written = sources.slice(mention.span);
            let mut name = Name { span: mention.span, role: mention.role, kind: mention.kind, meant: None };
            if name.role == Role::Opaque {
                name.kind = OPAQUE.into();
            } else if name.role == Role::Flag {
                name.meant = traits.get(&written.to_lowercase()).map(|&declared| declared.into());
                name.kind = if name.meant.is_some() { "trait".into() } else { FLAG.into() };
            } else if name.kind == "Form" || name.kind == "Species" {
                names.extend(settle_species(&mut name, written, &pack.data));
            }
            names.push(name);
        }
        names.sort_by_key(|name| name.span);
        Self { sources: sources.clone(), names }
    }

    pub fn symbol<'a>(&'a self, name: &'a Name) -> Symbol<'a> {
        let spelling = name.meant.as_deref().unwrap_or_else(|| self.sources.slice(name.span));
        Symbol { kind: &name.kind, name: spelling }
    }

    /// The names that hold all of `span`, which is on one line.
    pub fn over(&self, span: Span) -> impl Iterator<Item = &Name> {
        // With an end of 0, it sorts before every name of the line.
        let line_start = Span { end: 0, ..self.sources.line_span(span) };
        let first = self.names.partition_point(|name| name.span < line_start);
        let starts_before = move |name: &&Name| name.span.file == span.file && name.span.start <= span.start;
        self.names[first..].iter().take_while(starts_before).filter(move |name| span.end <= name.span.end)
    }

    /// The shortest name that touches the cursor.
    pub fn at(&self, cursor: Span) -> Option<(Symbol<'_>, Span)> {
        let is_known = |name: &&Name| name.role != Role::Opaque && !name.span.range().is_empty();
        let shortest = self.over(cursor).filter(is_known).min_by_key(|name| name.span.range().len())?;
        Some((self.symbol(shortest), shortest.span))
    }

    /// Every place where `symbol` is written.
    pub fn of<'a>(&'a self, symbol: Symbol<'a>) -> impl Iterator<Item = &'a Name> {
        // The kind is compared first, because that is quicker.
        self.names.iter().filter(move |name| name.kind == symbol.kind && self.symbol(name) == symbol)
    }

    pub fn definitions<'a>(&'a self, symbol: Symbol<'a>) -> impl Iterator<Item = Span> {
        self.of(symbol).filter(|name| name.role == Role::Defines).map(|name| name.span)
    }

    /// Everything that the pack defines.
    pub fn defined(&self) -> BTreeSet<Symbol<'_>> {
        self.names.iter().filter(|name| name.role == Role::Defines).map(|name| self.symbol(name)).collect()
    }
}

fn traits_by_lower_case<'s>(mentions: &[Mention], sources: &'s Sources) -> HashMap<String, &'s str> {
    let mut traits = HashMap::new();
    for mention in mentions.iter().filter(|mention| mention.role == Role::Defines && mention.kind == "trait")
    {
        let name = sources.slice(mention.span);
        traits.insert(name.to_lowercase(), name);
    }
    traits
}

/// Settles which species or form `name` means. For `SPECIES_1` it also gives the name of the species inside it.
fn settle_species(name: &mut Name, written: &str, data: &Data) -> Option<Name> {
    // The header `[SPECIES,1]` defines `SPECIES_1`.
    if name.role == Role::Defines && name.kind == "Form" && written.contains(',') {
        let parts: Vec<_> = written.split(',').map(str::trim).collect();
        name.meant = Some(parts.join("_").into());
        return None;
    }
    if (name.role == Role::Uses || name.kind == "Form")
        && let Some((species, form)) = written.rsplit_once('_')
        && form.parse::<u32>().is_ok()
        && data.species.find(species).is_some()
    {
        name.kind = "Form".into();
        let span = Span { end: name.span.start + species.len() as u32, ..name.span };
        return Some(Name { span, role: Role::Uses, kind: "Species".into(), meant: None });
    }
    // A species stands for its first form.
    if name.role == Role::Uses && name.kind == "Form" && data.species.find(written).is_some() {
        name.kind = "Species".into();
    }
    // Some files may name a species in small letters.
    if written.contains(char::is_lowercase) && data.species.find(written).is_none() {
        name.meant = data.species.keys().find(|id| id.eq_ignore_ascii_case(written)).map(Into::into);
    }
    None
}
