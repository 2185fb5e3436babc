//! Kinds of ID, with their traits and properties.
//!
//! - A kind's IDs come in this order: those that rules walk, the hidden ones, and those under `[Expects]`
//!   that the game lacks.

use rulepack_base::{Role, text};
use rustc_hash::FxHashMap;

use super::keys::words;
use super::{Declarer, Scoped, Type};
use crate::aliases::Sort;
use crate::merge::Ordered;
use crate::program::Coverage;
use crate::report::MISPLACED;
use crate::syntax::{Expr, FieldDecl, Name};
use crate::{Cell, KindId, Registry};

/// The built-in kind of all conditions.
pub(crate) const CONDITION: KindId = KindId(0);

#[derive(Default)]
pub(crate) struct Kind<'s> {
    pub name: &'s str,
    pub ids: Ordered<&'s str, Coverage>,
    /// How many IDs rules walk.
    pub listed: usize,
    /// How many IDs the game has.
    pub present: usize,
    pub registry: Option<&'s Registry>,
    pub properties: Ordered<&'s str, Property<'s>>,
}

pub(crate) struct Property<'s> {
    pub name: Name<'s>,
    pub ty: Type,
    pub decl: FieldDecl<'s>,
    /// What effects set it to.
    pub values: Vec<(Cell, Scoped<Expr<'s>>)>,
}

impl<'s> Kind<'s> {
    pub fn find(&self, name: &str) -> Option<Cell> {
        self.ids.get_index_of(name).map(|index| index as Cell + 1)
    }

    pub fn id_name(&self, id: Cell) -> &'s str {
        self.ids.get_index(id as usize - 1).map_or("", |(name, _)| name)
    }

    pub fn lacks(&self, id: Cell) -> bool {
        id > self.present as Cell
    }

    fn add(&mut self, name: &'s str) {
        self.ids.entry(name).or_default();
    }
}

impl<'s> Declarer<'s, '_> {
    pub(super) fn kinds(&mut self, registries: &'s [Registry]) {
        let merged = self.merged;
        let mut open = vec!["Condition"];
        self.decls.kinds.insert("Condition", Kind { name: "Condition", ..Kind::default() });
        for registry in registries {
            let mut kind = Kind { name: &registry.kind, registry: Some(registry), ..Kind::default() };
            kind.ids.extend(registry.ids.iter().map(|id| (id.as_str(), Coverage::default())));
            self.decls.kinds.insert(kind.name, kind);
        }
        for section in merged.of_kind("Kind") {
            let Some(Name { text: name, .. }) = section.header.name else { continue };
            let values = self.names_of(section, "Values", Sort::Id, name);
            for value in &values {
                self.report.mentions.note_with(Role::Defines, || name.into(), value.span);
            }
            let kind = self.decls.kinds.entry(name).or_insert_with(|| Kind { name, ..Kind::default() });
            values.iter().for_each(|value| kind.add(value.text));
            open.push(name);
        }
        for header in merged.sections.values().map(|section| &section.header) {
            if let Some(name) = header.name.filter(|_| open.contains(&header.kind.text)) {
                self.decls.kinds[header.kind.text].add(name.text);
            }
        }
        for kind in self.decls.kinds.values_mut() {
            kind.present = kind.ids.len();
            kind.listed = kind.present.saturating_sub(kind.registry.map_or(0, |registry| registry.hidden));
        }
        for section in merged.of_kind("Expects") {
            for (key, setting) in words(section) {
                let Ok(kind) = self.decls.kind(setting.name, self.report) else { continue };
                if kind == CONDITION {
                    self.misplaced(setting, "Expects");
                    continue;
                }
                for name in self.names_of(section, key, Sort::Id, key) {
                    self.report.uses(key, name);
                    self.decls.kinds[kind.index()].add(name.text);
                }
            }
        }
    }

    pub(super) fn traits(&mut self) {
        for (name, _) in self.merged.of_kind("Traits").flat_map(words) {
            self.decls.traits.insert(name, ());
        }
        let mut by_flag: FxHashMap<String, usize> = FxHashMap::default();
        // A game's PBS files may hold a trait's old name as a flag.
        for (old, current) in self.decls.aliases.renamed(Sort::Trait) {
            by_flag
                .extend(self.decls.traits.get_index_of(current).map(|mark| (old.to_ascii_lowercase(), mark)));
        }
        for (mark, name) in self.decls.traits.keys().enumerate() {
            by_flag.insert(name.to_ascii_lowercase(), mark);
        }
        for (index, kind) in self.decls.kinds.values().enumerate() {
            for (id, flags) in (1..).zip(kind.registry.map_or(&[][..], |registry| &registry.flags)) {
                for mark in flags.iter().filter_map(|flag| by_flag.get(&flag.to_ascii_lowercase())) {
                    self.decls.marked.entry((KindId(index as u32), *mark)).or_default().push(id);
                }
            }
        }
    }

    pub(super) fn properties(&mut self) {
        for section in self.merged.of_kind("Properties") {
            let Some(Ok(kind)) = section.header.name.map(|name| self.decls.kind(name, self.report)) else {
                continue;
            };
            for (key, setting) in words(section) {
                let Some(decl) = self.value(setting, |p| p.field_decl()) else { continue };
                let Ok(ty) = self.decls.resolve(decl.ty, self.report) else { continue };
                if let Some(lifetime) = decl.lifetime {
                    let message = text!(
                        "a property is constant, so it has no lifetime",
                        "una propiedad es constante, así que no tiene duración"
                    );
                    self.report.error(MISPLACED, lifetime.span, message);
                }
                let property = Property { name: setting.name, ty, decl, values: Vec::new() };
                self.decls.kinds[kind.index()].properties.insert(key, property);
            }
        }
    }
}
