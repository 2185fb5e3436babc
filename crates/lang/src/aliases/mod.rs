//! Lets a rule set rename and add things without breaking the packs that were written before.
//!
//! - `Alias function old = new` makes `old` stand for `new` in every layer, above and below.
//! - A pack may already use a new name for something of its own. Then the pack keeps the name, which is in
//!   its saves, and the rule set's thing goes by a spare one. See [`mod@clashes`].
//! - Every later pass asks here before it files or looks up a name. Asking twice gives the same answer.

mod clashes;
mod definitions;
mod former;
mod reading;
mod sort;

use rulepack_base::{Diagnostic, FileId, Fix, Safety, Sources, Span, text};
use rustc_hash::FxHashMap;

pub(crate) use self::definitions::{could_create, sort_of_header, sort_of_keys};
pub(crate) use self::former::FormerNames;
pub(crate) use self::sort::{SORT_WORDS, Sort};
use crate::report::{OLD_NAME, Report};
use crate::syntax::{Name, RawSection};

/// The owner of a name whose sort has none.
///
/// A plain `""` points at no memory, and comparing it is then very slow on processors with AVX-512.
pub(crate) const NO_OWNER: &str = "-".split_at(0).0;

/// A name that a rule set has introduced.
struct NewName<'s> {
    sort: Sort,
    owner: &'s str,
    name: &'s str,
    /// What it was called before. Empty for something that was added.
    old_names: Vec<&'s str>,
    /// The layers that declare it, lowest first.
    declared_in: Vec<usize>,
    /// The layers that list it under `Replaces`.
    replaced_in: Vec<usize>,
    clash: Option<Clash>,
}

/// A pack has a new name for something of its own.
struct Clash {
    /// The first layer that does.
    layer: usize,
    /// What the rule set's thing is called in its place.
    spare_name: String,
}

impl NewName<'_> {
    /// The name under which the rule set's thing is filed.
    fn filed_as(&self) -> &str {
        self.clash.as_ref().map_or(self.name, |clash| &clash.spare_name)
    }

    /// Whether the layer says that it knows of the rule set's thing.
    fn is_known_in(&self, layer: usize) -> bool {
        self.declared_in.contains(&layer) || self.replaced_in.contains(&layer)
    }

    /// Whether the new name stands for the pack's own thing in this layer.
    fn is_taken_in(&self, layer: usize) -> bool {
        self.clash.as_ref().is_some_and(|clash| layer >= clash.layer) && !self.is_known_in(layer)
    }

    /// The key by which a pack says that it means the rule set's thing.
    fn replaces_key(&self) -> String {
        let sort = self.sort.word();
        match self.owner {
            NO_OWNER => format!("Replaces {sort} = {}", self.name),
            owner => format!("Replaces {sort} {owner} = {}", self.name),
        }
    }

    /// The note for a layer that still writes an old name. It has no fix yet.
    fn note_on(&self, old: Name<'_>) -> Diagnostic {
        let new = self.name;
        let message = text!("`{}` is now called `{new}`", "`{}` ahora se llama `{new}`", old.text);
        Diagnostic::note(OLD_NAME, old.span, message).help(text!(
            "write `{new}`; the old name still works",
            "escribe `{new}`; el nombre antiguo sigue funcionando"
        ))
    }
}

/// Every name that the layers have renamed or added.
pub(crate) struct Aliases<'s> {
    sources: &'s Sources,
    layers: FxHashMap<FileId, usize>,
    names: Vec<NewName<'s>>,
    /// For a new or an old name, its places in `names`.
    by_word: FxHashMap<&'s str, Vec<usize>>,
}

impl<'s> Aliases<'s> {
    pub fn new(
        sources: &'s Sources,
        files: &[Vec<FileId>],
        layers: &[Vec<RawSection<'s>>],
        report: &mut Report,
    ) -> Self {
        let mut aliases =
            Self { sources, layers: FxHashMap::default(), names: Vec::new(), by_word: FxHashMap::default() };
        for (layer, files) in files.iter().enumerate() {
            aliases.layers.extend(files.iter().map(|&file| (file, layer)));
        }
        aliases.read(layers, report);
        aliases.find_clashes(layers, report);
        aliases
    }

    fn layer_of(&self, span: Span) -> usize {
        self.layers.get(&span.file).copied().unwrap_or_default()
    }

    /// The entries that have `word` as their new name or as an old one.
    fn spelt(&self, word: &str) -> impl Iterator<Item = &NewName<'s>> {
        self.by_word.get(word).into_iter().flatten().map(|&index| &self.names[index])
    }

    /// Whether `owner`, which may itself have been renamed, is the owner of `entry`.
    fn owns(&self, owner: &str, entry: &NewName<'s>) -> bool {
        entry.owner == owner || self.spelt(owner).any(|renamed| renamed.name == entry.owner)
    }

    fn find(&self, sort: Sort, owner: &str, word: &str) -> Option<&NewName<'s>> {
        self.spelt(word).find(|entry| entry.sort == sort && self.owns(owner, entry))
    }

    /// The entry that `name` is an old name of, if its layer should hear of it and can write the new one.
    fn outdated(&self, sort: Sort, owner: &str, name: Name<'_>) -> Option<&NewName<'s>> {
        let entry = self.find(sort, owner, name.text)?;
        let layer = self.layer_of(name.span);
        // A layer below the first alias could not use the new name alone.
        let is_above = entry.declared_in.first().is_some_and(|&first| layer > first);
        let is_as_written = self.sources.slice(name.span) == name.text;
        (name.text != entry.name && is_above && is_as_written && entry.clash.is_none()).then_some(entry)
    }

    /// The name under which `name` is filed. It reports nothing.
    pub fn filed(&'s self, sort: Sort, owner: &str, name: Name<'s>) -> Name<'s> {
        match self.find(sort, owner, name.text) {
            Some(entry) if name.text == entry.name && entry.is_taken_in(self.layer_of(name.span)) => name,
            Some(entry) => Name { text: entry.filed_as(), span: name.span },
            None => name,
        }
    }

    /// As [`Self::filed`], with a note if `name` is an old one.
    pub fn used(&'s self, sort: Sort, owner: &str, name: Name<'s>, report: &mut Report) -> Name<'s> {
        // Nearly every name has always been what it is.
        if !self.by_word.contains_key(name.text) {
            return name;
        }
        if let Some(entry) = self.outdated(sort, owner, name) {
            report.add(entry.note_on(name).fix(Fix::replace(name.span, entry.name, Safety::Safe)));
        }
        self.filed(sort, owner, name)
    }

    /// As [`Self::used`], where the new name would mean something else, so there is no fix.
    pub fn used_without_fix(&'s self, sort: Sort, name: Name<'s>, report: &mut Report) -> Name<'s> {
        if let Some(entry) = self.outdated(sort, NO_OWNER, name) {
            let help = text!(
                "rename the variable `{0}` first, and then write `{0}` here",
                "cambia antes el nombre de la variable `{0}` y luego escribe aquí `{0}`",
                entry.name
            );
            report.add(entry.note_on(name).help(help));
        }
        self.filed(sort, NO_OWNER, name)
    }

    /// As [`Self::used`], for the name in a key or a header that replaces the rule set's thing.
    ///
    /// With only the name changed, the pack might seem to define something of its own. So the fix also adds a
    /// `Replaces` key.
    pub fn defined(&'s self, sort: Sort, owner: &str, name: Name<'s>, report: &mut Report) -> Name<'s> {
        if let Some(entry) = self.outdated(sort, owner, name) {
            let mut fix = Fix::replace(name.span, entry.name, Safety::Safe);
            if !entry.is_known_in(self.layer_of(name.span)) {
                self.add_key(&mut fix, name, entry);
            }
            report.add(entry.note_on(name).fix(fix));
        }
        self.filed(sort, owner, name)
    }

    /// Makes `fix` write the `Replaces` key above the key that holds `name`, or below the header that does.
    fn add_key(&self, fix: &mut Fix, name: Name<'_>, entry: &NewName<'s>) {
        let line = self.sources.line_span(name.span);
        let line_text = self.sources.slice(line);
        let line_end = if self.sources.text(line.file).contains("\r\n") { "\r\n" } else { "\n" };
        let key = entry.replaces_key();
        let insert =
            |at: u32, text: String| Fix::replace(Span { start: at, end: at, ..line }, text, Safety::Safe);
        if line_text.starts_with('[') {
            let header_end = line.start + line_text.trim_end().len() as u32;
            fix.edits.extend(insert(header_end, format!("{line_end}{key}")).edits);
        } else if line.start == name.span.start {
            fix.edits[0].replacement.insert_str(0, &format!("{key}{line_end}"));
        } else {
            fix.edits.splice(0..0, insert(line.start, format!("{key}{line_end}")).edits);
        }
    }

    /// As [`Self::used`], for an entry of a hook's order, which names a step or an effect of any kind.
    pub fn entry_name(&'s self, hook: &str, name: Name<'s>, report: &mut Report) -> Name<'s> {
        if self.find(Sort::Step, hook, name.text).is_some() {
            return self.used(Sort::Step, hook, name, report);
        }
        self.id_of_any_kind(name, report)
    }

    /// As [`Self::used`], for an ID whose kind is not known yet.
    pub fn id_of_any_kind(&'s self, name: Name<'s>, report: &mut Report) -> Name<'s> {
        match self.spelt(name.text).find(|entry| entry.sort == Sort::Id) {
            Some(entry) => self.used(Sort::Id, entry.owner, name, report),
            None => name,
        }
    }

    /// Whether some pack has `word` for a thing of its own, though the rule set has it too.
    pub fn clashes(&self, sort: Sort, word: &str) -> bool {
        self.spelt(word).any(|entry| entry.sort == sort && entry.name == word && entry.clash.is_some())
    }

    /// All the names that one thing has had, given any of them. Empty if it was never renamed or added.
    pub fn spellings(&self, sort: Sort, owner: &str, word: &str) -> Vec<&'s str> {
        let Some(entry) = self.find(sort, owner, word) else { return Vec::new() };
        std::iter::once(entry.name).chain(entry.old_names.iter().copied()).collect()
    }

    /// Each old name of this sort, with the name under which its thing is filed.
    pub fn renamed(&self, sort: Sort) -> impl Iterator<Item = (&str, &str)> {
        let entries = self.names.iter().filter(move |entry| entry.sort == sort);
        entries.flat_map(|entry| entry.old_names.iter().map(|old| (*old, entry.filed_as())))
    }
}
