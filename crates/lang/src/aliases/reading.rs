//! Reads the `Alias`, `Added` and `Replaces` keys of every layer.

use rulepack_base::text;
use rustc_hash::FxHashMap;

use super::{Aliases, NewName, Sort};
use crate::report::{Checked, LIMIT, MISPLACED, Report};
use crate::syntax::{Edit, Name, Naming, NamingLine, NamingVerb, Parser, RawSection};

/// One `Alias` key.
struct Alias<'s> {
    sort: Sort,
    owner: &'s str,
    old: Name<'s>,
    new: Name<'s>,
    layer: usize,
}

/// The aliases of each old name, in the order written.
type ByOldName<'a, 's> = FxHashMap<&'s str, Vec<&'a Alias<'s>>>;

impl<'s> Aliases<'s> {
    pub(super) fn read(&mut self, layers: &[Vec<RawSection<'s>>], report: &mut Report) {
        let mut aliases = Vec::new();
        let mut added = Vec::new();
        let mut replaced = Vec::new();
        for (layer, sections) in layers.iter().enumerate() {
            for line in sections.iter().flat_map(|section| &section.namings) {
                let Naming { verb, sort, owner } = line.naming;
                let Ok(names) = self.value_of(line, report) else { continue };
                for name in names {
                    match verb {
                        NamingVerb::Alias(old) => aliases.push(Alias { sort, owner, old, new: name, layer }),
                        NamingVerb::Added => added.push((sort, owner, name, layer)),
                        NamingVerb::Replaces => replaced.push((sort, owner, name, layer)),
                    }
                }
            }
        }
        let mut by_old_name = ByOldName::default();
        for alias in &aliases {
            by_old_name.entry(alias.old.text).or_default().push(alias);
        }
        for alias in &aliases {
            if let Ok(newest) = newest_name(alias, &by_old_name, report) {
                self.add_alias(alias, newest);
            }
        }
        for (sort, owner, name, layer) in added {
            self.declare(sort, owner, name.text, layer);
        }
        // A name that is not new needs no `Replaces`, as over an older rule set. The key then does nothing.
        for (sort, owner, name, layer) in replaced {
            if let Some(index) = self.index_of(sort, owner, name.text) {
                self.names[index].replaced_in.push(layer);
            }
        }
    }

    /// The one new name of an `Alias`, or the list of the other two keys.
    fn value_of(&self, line: &NamingLine<'s>, report: &mut Report) -> Checked<Vec<Name<'s>>> {
        if line.edit == Edit::Remove {
            let message = text!("this key does not take `-=`", "esta clave no admite `-=`");
            return Err(report.advise(MISPLACED, line.value, message, text!("write `=`", "escribe `=`")));
        }
        let mut parser = Parser::flat(self.sources, line.value, report)?;
        match line.naming.verb {
            NamingVerb::Alias(_) => Ok(vec![parser.whole(Parser::name)?]),
            NamingVerb::Added | NamingVerb::Replaces => parser.list(Parser::name),
        }
    }

    fn index_of(&self, sort: Sort, owner: &str, word: &str) -> Option<usize> {
        let is_same = |&index: &usize| self.names[index].sort == sort && self.names[index].owner == owner;
        self.by_word.get(word)?.iter().copied().find(is_same)
    }

    /// Notes that `layer` introduces `name`, and returns the place of its entry.
    fn declare(&mut self, sort: Sort, owner: &'s str, name: &'s str, layer: usize) -> usize {
        let index = self.index_of(sort, owner, name).unwrap_or(self.names.len());
        if index == self.names.len() {
            self.by_word.entry(name).or_default().push(index);
            self.names.push(NewName {
                sort,
                owner,
                name,
                old_names: Vec::new(),
                declared_in: Vec::new(),
                replaced_in: Vec::new(),
                clash: None,
            });
        }
        self.names[index].declared_in.push(layer);
        self.names[index].declared_in.sort_unstable();
        index
    }

    fn add_alias(&mut self, alias: &Alias<'s>, newest: &'s str) {
        let index = self.declare(alias.sort, alias.owner, newest, alias.layer);
        // An overlay repeats the aliases that it needs, so that it also fits a copy of an older rule set.
        if !self.names[index].old_names.contains(&alias.old.text) {
            self.names[index].old_names.push(alias.old.text);
            self.by_word.entry(alias.old.text).or_default().push(index);
        }
    }
}

/// Follows a name that was renamed more than once: with `a = b` and `b = c`, `a` stands for `c`.
fn newest_name<'s>(alias: &Alias<'s>, all: &ByOldName<'_, 's>, report: &mut Report) -> Checked<&'s str> {
    let alias_of = |word: &str| {
        all.get(word)?.iter().find(|other| other.sort == alias.sort && other.owner == alias.owner)
    };
    if let Some(first) = alias_of(alias.old.text)
        && first.new.text != alias.new.text
    {
        return Err(report.duplicate(alias.old.text, alias.old.span, first.old.span));
    }
    let mut newest = alias.new.text;
    // A chain that is longer than the list has gone round in a circle.
    for _ in 0..all.len() {
        match alias_of(newest) {
            Some(next) => newest = next.new.text,
            None => return Ok(newest),
        }
    }
    let message = text!("this alias leads back to itself", "este alias vuelve a sí mismo");
    let help = text!(
        "write the old name before the `=`, and the name in use today after it",
        "escribe el nombre antiguo antes del `=` y el que se usa hoy después"
    );
    Err(report.advise(LIMIT, alias.old.span, message, help))
}
