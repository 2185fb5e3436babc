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
use crate::report::{Checked, MISPLACED, Report, Sought};
use crate::syntax::{Expr, FieldDecl, Name};
use crate::{Cell, Column, KindData, KindId};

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
    pub registry: Option<&'s KindData>,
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

    /// As [`Self::find`], with an error if there is no such ID.
    pub fn require(&self, name: Name<'_>, report: &mut Report) -> Checked<Cell> {
        let sought = Sought::Id { kind: self.name, is_from_game: self.registry.is_some() };
        self.find(name.text).ok_or_else(|| report.unknown(sought, name, self.ids.keys().copied()))
    }

    /// The values that the game's data gives to a property.
    pub fn game_column(&self, property: &str) -> Option<&'s Column> {
        let (_, column) = self.registry?.columns.iter().find(|(name, _)| name == property)?;
        Some(column)
    }

    pub fn id_name(&self, id: Cell) -> &'s str {
        self.ids.get_index(id as usize - 1).map_or("", |(name, _)| name)
    }

    /// Whether the ID is only under `[Expects]`.
    pub fn lacks(&self, id: Cell) -> bool {
        id > self.present as Cell
    }

    fn add(&mut self, name: &'s str) {
        self.ids.entry(name).or_default();
    }
}

impl<'s> Declarer<'s, '_> {
    pub(super) fn kinds(&mut self, registries: &'s [KindData]) {
        let merged = self.merged;
        // The kinds in which a section makes a new ID. `[Move,X]` does not, since moves come from the game's
        // data.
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
            for value in &values {
                kind.add(value.text);
            }
            open.push(name);
        }
        for header in merged.sections.values().map(|section| &section.header) {
            if let Some(name) = header.name
                && open.contains(&header.kind.text)
            {
                self.decls.kinds[header.kind.text].add(name.text);
            }
        }
        for kind in self.decls.kinds.values_mut() {
            kind.present = kind.ids.len();
            let hidden = kind.registry.map_or(0, |registry| registry.hidden);
            kind.listed = kind.present.saturating_sub(hidden);
        }
        self.expected_ids();
    }

    fn expected_ids(&mut self) {
        for section in self.merged.of_kind("Expects") {
            for (key, setting) in words(section) {
                let Ok(kind) = self.decls.kind(setting.name, self.report) else { continue };
                if kind == CONDITION {
                    let message = text!(
                        "a condition cannot be under [Expects]",
                        "una condición no puede ir en [Expects]"
                    );
                    let help = text!(
                        "remove this line, and give each condition a section of its own",
                        "quita esta línea y da a cada condición su propia sección"
                    );
                    self.report.advise(MISPLACED, setting.span, message, help);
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
        // A PBS flag, in any case, gives the trait of the same name.
        let by_flag = self.traits_by_flag();
        for (index, kind) in self.decls.kinds.values().enumerate() {
            let Some(registry) = kind.registry else { continue };
            for (id, flags) in (1..).zip(&registry.flags) {
                for flag in flags {
                    if let Some(&trait_index) = by_flag.get(&flag.to_ascii_lowercase()) {
                        self.decls.marked.entry((KindId(index as u32), trait_index)).or_default().push(id);
                    }
                }
            }
        }
    }

    fn traits_by_flag(&self) -> FxHashMap<String, usize> {
        let mut by_flag = FxHashMap::default();
        // A game's PBS files may hold a trait's old name as a flag.
        for (old, current) in self.decls.aliases.renamed(Sort::Trait) {
            if let Some(index) = self.decls.traits.get_index_of(current) {
                by_flag.insert(old.to_ascii_lowercase(), index);
            }
        }
        for (index, name) in self.decls.traits.keys().enumerate() {
            by_flag.insert(name.to_ascii_lowercase(), index);
        }
        by_flag
    }

    pub(super) fn properties(&mut self) {
        for section in self.merged.of_kind("Properties") {
            let Some(name) = section.header.name else { continue };
            let Ok(kind) = self.decls.kind(name, self.report) else { continue };
            for (key, setting) in words(section) {
                let Some(decl) = self.value(setting, |parser| parser.field_decl()) else { continue };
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
