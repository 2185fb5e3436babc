//! Constant fields of IDs. Each becomes a column of the ROM when it is first read.

use rulepack_base::text;

use super::build::{int, known, offset, scale};
use super::{Home, Lazy, Lowerer, Value};
use crate::aliases::Sort;
use crate::declare::{Property, Table, Type};
use crate::ir::Node;
use crate::program::Coverage;
use crate::report::{Checked, Reported, TYPE};
use crate::syntax::Name;
use crate::{Cell, Column, KindId, Shape, Ty};

impl<'d, 's> Lowerer<'d, 's> {
    pub(super) fn check_properties(&mut self) {
        for (kind, ids) in self.decls.kinds.values().enumerate() {
            for (index, property) in ids.properties.values().enumerate() {
                if !property.values.is_empty()
                    || property.decl.default.is_some()
                    || property.decl.key.is_some()
                {
                    let _ = self.column(KindId(kind as u32), index, property.name);
                }
            }
        }
    }

    pub(super) fn property(&mut self, id: Node, kind: KindId, name: Name<'s>) -> Checked<Value> {
        let ids = &self.decls.kinds[kind.index()];
        let name = self.current(Sort::Property, name);
        let Some((index, _, property)) = ids.properties.get_full(name.text) else {
            if name.text != "defined" {
                let what = text!("property of `{}`", "una propiedad de `{}`", ids.name);
                return Err(self.report.unknown(what, name, ids.properties.keys().copied()));
            }
            let defined = (1..)
                .zip(ids.ids.values().take(ids.present))
                .filter(|(_, coverage)| **coverage != Coverage::Missing);
            let mut setup = Vec::new();
            let id = self.keep(id, &mut setup);
            let test = self.member(kind, &id, &defined.map(|(id, _)| id).collect::<Vec<_>>());
            return Ok(Value::one(super::build::then(setup, test), Ty::Bool));
        };
        self.report.uses_field(ids.name, name);
        let column = self.column(kind, index, name)?;
        let node = match (property.ty, known(&id)) {
            (Type::Per(key, _), _) => offset(scale(id, -(self.width(key) as Cell)), int(-Cell::from(column))),
            (_, Some(id)) => int(self.rom.cells[column as usize + id as usize]),
            (_, None) => Node::Rom(Box::new(id), column),
        };
        Ok(Value { node, ty: property.ty, home: Home::Rom })
    }

    /// How many cells it takes to hold one for `none` and one for each ID.
    fn width(&self, kind: KindId) -> usize {
        self.decls.kinds[kind.index()].ids.len() + 1
    }

    fn column(&mut self, kind: KindId, index: usize, name: Name<'s>) -> Checked<u32> {
        match self.columns.insert((kind, index), Lazy::Working) {
            Some(Lazy::Working) => Err(self.circular(name.text, name.span)),
            known => {
                let column = match known {
                    Some(Lazy::Done(column)) => Ok(column),
                    Some(Lazy::Failed) => Err(Reported),
                    _ => self.fill_column(kind, &self.decls.kinds[kind.index()].properties[index]),
                };
                self.columns.insert((kind, index), column.map_or(Lazy::Failed, Lazy::Done));
                column
            }
        }
    }

    fn fill_column(&mut self, kind: KindId, property: &'d Property<'s>) -> Checked<u32> {
        let ids = &self.decls.kinds[kind.index()];
        let columns = ids.registry.map_or(&[][..], |registry| &registry.columns);
        let given = columns.iter().find(|(name, _)| name == property.name.text).map(|(_, column)| column);
        if let Type::Per(key, ty) = property.ty {
            if let Some(pbs_key) = property.decl.key {
                self.scalar(property.ty, pbs_key.span)?;
            }
            return self.fill_grid(kind, key, ty, property, given);
        }
        let default = property
            .decl
            .default
            .as_ref()
            .map_or(Ok(0), |default| self.constant(default, None, property.ty))?;
        let mut cells = vec![0; self.width(kind)];
        cells[1..=ids.present].fill(default);
        match (given, property.ty) {
            (Some(Column::Cells(values)), Type::One(_)) => {
                cells[1..].iter_mut().zip(values).for_each(|(cell, value)| *cell = *value)
            }
            (Some(Column::Lists(lists)), Type::List(_)) => {
                cells[1..].iter_mut().zip(lists).for_each(|(cell, list)| *cell = self.rom.list(list, &[]));
            }
            (Some(_), _) => return Err(self.hosts_own(property)),
            (None, _) => {}
        }
        if let (Some(pattern), Some(registry)) = (property.decl.flag, ids.registry) {
            let ty = self.scalar(property.ty, pattern.span)?;
            if let (Ty::Id(kind), true) = (ty, self.report.mentions.is_recording()) {
                self.note_flags(registry, pattern.text, kind);
            }
            for (cell, flags) in cells[1..].iter_mut().zip(&registry.flags) {
                *cell = flags
                    .iter()
                    .find_map(|flag| self.flag_value(captured(pattern.text, flag)?, ty))
                    .unwrap_or(*cell);
            }
        }
        if let Some(key) = property.decl.key {
            self.fill_from_key(kind, property, key, &mut cells)?;
        }
        for (id, (value, env)) in &property.values {
            cells[*id as usize] = self.constant(value, *env, property.ty).unwrap_or_default();
        }
        // The section of an ID that the game lacks is checked, but it is dormant: like `none`, the ID has nothing.
        cells[ids.present + 1..].fill(0);
        let column = self.rom.reserve(cells.len());
        self.rom.cells[column as usize..].copy_from_slice(&cells);
        Ok(column)
    }

    /// A `per` property. Effects set it with a map.
    fn fill_grid(
        &mut self,
        kind: KindId,
        key: KindId,
        ty: Ty,
        property: &'d Property<'s>,
        given: Option<&Column>,
    ) -> Checked<u32> {
        let width = self.width(key);
        let default = property
            .decl
            .default
            .as_ref()
            .map_or(Ok(0), |default| self.constant(default, None, Type::One(ty)))?;
        let column = self.rom.reserve(self.width(kind) * width) as usize;
        for id in 1..self.width(kind) {
            let row = &mut self.rom.cells[column + id * width..][1..width];
            row.fill(default);
            match given {
                Some(Column::Lists(lists)) => row
                    .iter_mut()
                    .zip(lists.get(id - 1).into_iter().flatten())
                    .for_each(|(cell, value)| *cell = *value),
                Some(Column::Cells(_)) => return Err(self.hosts_own(property)),
                None => {}
            }
        }
        for (id, (value, env)) in &property.values {
            let map = -self.constant(value, *env, Type::Map(Ty::Id(key), ty)).unwrap_or_default() as usize;
            let cells = &mut self.rom.cells;
            for at in 1..=cells[map] as usize {
                let (key, value) = (cells[map + at] as usize, cells[map + cells[map] as usize + at]);
                cells[column + *id as usize * width + key] = value;
            }
        }
        let first_lacking = self.decls.kinds[kind.index()].present + 1;
        let end = column + self.width(kind) * width;
        self.rom.cells[column + first_lacking * width..end].fill(0);
        Ok(column as u32)
    }

    fn hosts_own(&mut self, property: &Property<'s>) -> Reported {
        let message = text!(
            "the game's data fills this property, with another type",
            "los datos del juego rellenan esta propiedad, con otro tipo"
        );
        self.report.advise(
            TYPE,
            property.name.span,
            message,
            text!("choose another name", "elige otro nombre"),
        )
    }

    /// Notes, for editors, the part of each matching flag that is an ID of `kind`.
    fn note_flags(&self, registry: &crate::Registry, pattern: &str, kind: KindId) {
        let before = pattern.split('_').take_while(|part| *part != "*").count();
        for flag in registry.flags.iter().flatten() {
            if let Some(id) = captured(pattern, flag).filter(|id| !id.is_empty()) {
                let start: usize = flag.split('_').take(before).map(|part| part.len() + 1).sum();
                let kind = self.decls.kinds[kind.index()].name;
                self.report.mentions.note_in_flag(&registry.kind, flag, start..start + id.len(), kind);
            }
        }
    }

    fn flag_value(&self, text: &str, ty: Ty) -> Option<Cell> {
        match ty {
            Ty::Bool => Some(1),
            Ty::Int => text.parse().ok(),
            Ty::Num => text.parse().ok().map(|number: f64| number.to_bits() as Cell),
            Ty::Id(kind) => self.decls.kinds[kind.index()].find(text).map(|id| self.unless_lacking(ty, id)),
            Ty::Row(_) => None,
        }
    }

    /// The cells of a row that do not start at 0.
    pub(super) fn starting_cells(&mut self, table: &'d Table<'s>) -> Vec<(u32, Cell)> {
        let mut cells = Vec::new();
        for (field, default) in &table.initial {
            let ty =
                if let Shape::List(_) = field.shape { Type::List(field.ty) } else { Type::One(field.ty) };
            let Ok(value) = self.constant(default, None, ty) else { continue };
            match field.shape {
                Shape::One => cells.push((field.offset, value)),
                Shape::Per(kind) => {
                    cells.extend((1..self.width(kind) as u32).map(|id| (field.offset + id, value)))
                }
                Shape::List(bound) => {
                    let elements = self.rom.elements(&int(value)).unwrap_or_default();
                    if elements.len() > bound as usize {
                        self.report.error(
                            TYPE,
                            default.span,
                            text!("this is longer than the list's bound", "esto supera el tope de la lista"),
                        );
                    }
                    cells.extend((field.offset..).zip([&[elements.len() as Cell], elements].concat()));
                }
            }
        }
        cells.retain(|(_, value)| *value != 0);
        cells
    }
}

/// The part of `flag` that stands where `pattern` has `*`, if the rest matches.
fn captured<'f>(pattern: &str, flag: &'f str) -> Option<&'f str> {
    let (mut parts, mut found) = (flag.split('_'), "");
    for wanted in pattern.split('_') {
        match (wanted, parts.next()?) {
            ("*", part) => found = part,
            ("?", _) => {}
            (_, part) if part.eq_ignore_ascii_case(wanted) => {}
            _ => return None,
        }
    }
    parts.next().is_none().then_some(found)
}
