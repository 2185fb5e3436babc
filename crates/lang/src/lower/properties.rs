//! Constant fields of IDs. Each becomes a column of the ROM when it is first read.
//!
//! - A column has a cell for `none` and then one for each ID, so `move.power` is one read with no test.
//! - An ID that the game lacks has nothing, like `none`. Its section is checked, and then left out.

use rulepack_base::text;

use super::build::{int, known, offset, scale, then};
use super::{Home, Lazy, Lowerer, Value};
use crate::aliases::Sort;
use crate::declare::{Property, Type};
use crate::ir::Node;
use crate::program::Coverage;
use crate::report::{Checked, Reported, Sought, TYPE};
use crate::syntax::Name;
use crate::{Cell, Column, KindData, KindId, Ty};

impl<'d, 's> Lowerer<'d, 's> {
    /// Checks the values that the rules give, even to a property that nothing reads.
    pub(super) fn check_properties(&mut self) {
        for (kind, ids) in self.decls.kinds.values().enumerate() {
            for (index, property) in ids.properties.values().enumerate() {
                let decl = &property.decl;
                if !property.values.is_empty() || decl.default.is_some() || decl.key.is_some() {
                    let _ = self.column(KindId(kind as u32), index, property.name);
                }
            }
        }
    }

    pub(super) fn property(&mut self, id: Node, kind: KindId, name: Name<'s>) -> Checked<Value> {
        let ids = &self.decls.kinds[kind.index()];
        let name = self.current(Sort::Property, name);
        let Some((index, _, property)) = ids.properties.get_full(name.text) else {
            if name.text == "defined" {
                return Ok(Value::one(self.has_section(id, kind), Ty::Bool));
            }
            return Err(self.report.unknown(
                Sought::PropertyOf(ids.name),
                name,
                ids.properties.keys().copied(),
            ));
        };
        self.report.uses_field(ids.name, name);
        let column = self.column(kind, index, name)?;
        // A program that has the value in its code must be compiled again when the game changes the value.
        self.rom.read_at_load.extend(known(&id).map(|id| (column, id)));
        let node = match (property.ty, known(&id)) {
            // This gives the address of the ID's line of the grid. It is negative, as is any in the ROM.
            (Type::Per(key, _), _) => {
                let line_size = self.decls.width(key) as Cell;
                offset(scale(id, -line_size), int(-Cell::from(column)))
            }
            (_, Some(id)) => int(self.rom.cells[column as usize + id as usize]),
            (_, None) => Node::Rom(Box::new(id), column),
        };
        Ok(Value { node, ty: property.ty, home: Home::Rom })
    }

    /// `id.defined`.
    fn has_section(&mut self, id: Node, kind: KindId) -> Node {
        let ids = &self.decls.kinds[kind.index()];
        let mut defined = Vec::new();
        for (other, &coverage) in (1..).zip(ids.ids.values().take(ids.present)) {
            if coverage != Coverage::Missing {
                defined.push(other);
            }
        }
        let mut setup = Vec::new();
        let id = self.keep(id, &mut setup);
        then(setup, self.member(kind, &id, &defined))
    }

    /// Where a property's column starts in the ROM.
    fn column(&mut self, kind: KindId, index: usize, name: Name<'s>) -> Checked<u32> {
        let key = (kind, index);
        match self.columns.get(&key) {
            Some(Lazy::Done(column)) => return Ok(*column),
            Some(Lazy::Working) => return Err(self.circular(name.text, name.span)),
            Some(Lazy::Failed) => return Err(Reported),
            Some(Lazy::Waiting) | None => {}
        }
        self.columns.insert(key, Lazy::Working);
        let column = self.fill_column(kind, &self.decls.kinds[kind.index()].properties[index]);
        self.columns.insert(key, column.map_or(Lazy::Failed, Lazy::Done));
        column
    }

    fn default_of(&mut self, property: &'d Property<'s>, ty: Type) -> Checked<Cell> {
        match &property.decl.default {
            Some(default) => self.constant(default, None, ty),
            None => Ok(0),
        }
    }

    /// Each of these overrides the one before: the default, the game's data, a PBS flag or key, and the
    /// effect's section.
    fn fill_column(&mut self, kind: KindId, property: &'d Property<'s>) -> Checked<u32> {
        let ids = &self.decls.kinds[kind.index()];
        let given = ids.game_column(property.name.text);
        if let Type::Per(key, ty) = property.ty {
            if let Some(pbs_key) = property.decl.key {
                // This reports that a key cannot fill a grid.
                self.scalar(property.ty, pbs_key.span)?;
            }
            return self.fill_grid(kind, key, ty, property, given);
        }
        let default = self.default_of(property, property.ty)?;
        let mut cells = vec![0; self.decls.width(kind)];
        cells[1..=ids.present].fill(default);
        match (given, property.ty) {
            (Some(Column::Cells(values)), Type::One(_)) => {
                for (cell, value) in cells[1..].iter_mut().zip(values) {
                    *cell = *value;
                }
            }
            (Some(Column::Lists(lists)), Type::List(_)) => {
                for (cell, list) in cells[1..].iter_mut().zip(lists) {
                    *cell = self.rom.list(list, &[]);
                }
            }
            (Some(_), _) => return Err(self.hosts_own(property)),
            (None, _) => {}
        }
        if let (Some(pattern), Some(registry)) = (property.decl.flag, ids.registry) {
            self.fill_from_flags(&mut cells[1..], registry, pattern, property.ty)?;
        }
        if let Some(key) = property.decl.key {
            self.fill_from_key(kind, property, key, &mut cells)?;
        }
        for (id, (value, env)) in &property.values {
            cells[*id as usize] = self.constant(value, *env, property.ty).unwrap_or_default();
        }
        cells[ids.present + 1..].fill(0);
        let column = self.rom.reserve(cells.len());
        self.rom.cells[column as usize..].copy_from_slice(&cells);
        Ok(column)
    }

    /// For `fling = Int from flag Fling_*`. An ID takes its value from the first of its flags that fits.
    fn fill_from_flags(
        &mut self,
        cells: &mut [Cell],
        registry: &KindData,
        pattern: Name<'s>,
        declared: Type,
    ) -> Checked<()> {
        let ty = self.scalar(declared, pattern.span)?;
        if self.report.mentions.is_recording()
            && let Ty::Id(kind) = ty
        {
            self.note_flags(registry, pattern.text, kind);
        }
        for (cell, flags) in cells.iter_mut().zip(&registry.flags) {
            let mut texts = flags.iter().filter_map(|flag| captured(pattern.text, flag));
            if let Some(value) = texts.find_map(|text| self.flag_value(text, ty)) {
                *cell = value;
            }
        }
        Ok(())
    }

    /// A `per` property is a grid, with a line for each ID of `kind` and a cell in it for each ID of `key`.
    fn fill_grid(
        &mut self,
        kind: KindId,
        key: KindId,
        ty: Ty,
        property: &'d Property<'s>,
        given: Option<&Column>,
    ) -> Checked<u32> {
        let line_size = self.decls.width(key);
        let line_count = self.decls.width(kind);
        let default = self.default_of(property, Type::One(ty))?;
        let grid = self.rom.reserve(line_count * line_size);
        let line_start = |id: usize| grid as usize + id * line_size;
        for id in 1..line_count {
            let line = &mut self.rom.cells[line_start(id)..][1..line_size];
            line.fill(default);
            match given {
                Some(Column::Lists(lists)) => {
                    let values = lists.get(id - 1).into_iter().flatten();
                    for (cell, value) in line.iter_mut().zip(values) {
                        *cell = *value;
                    }
                }
                Some(Column::Cells(_)) => return Err(self.hosts_own(property)),
                None => {}
            }
        }
        // An effect sets its line with a map, such as `boosts = {LUCK: 2}`.
        for (id, (value, env)) in &property.values {
            let address = self.constant(value, *env, Type::Map(Ty::Id(key), ty)).unwrap_or_default();
            let map = -address as usize;
            let cells = &mut self.rom.cells;
            let length = cells[map] as usize;
            for at in 1..=length {
                let key_id = cells[map + at] as usize;
                cells[line_start(*id as usize) + key_id] = cells[map + length + at];
            }
        }
        let first_lacking = self.decls.kinds[kind.index()].present + 1;
        self.rom.cells[line_start(first_lacking)..line_start(line_count)].fill(0);
        Ok(grid)
    }

    fn hosts_own(&mut self, property: &Property<'s>) -> Reported {
        let message = text!(
            "the game's data fills this property, with another type",
            "los datos del juego rellenan esta propiedad, con otro tipo"
        );
        let help = text!("choose another name", "elige otro nombre");
        self.report.advise(TYPE, property.name.span, message, help)
    }

    /// Notes, for editors, the part of each matching flag that is an ID of `kind`.
    fn note_flags(&self, registry: &KindData, pattern: &str, kind: KindId) {
        let before = pattern.split('_').take_while(|part| *part != "*").count();
        for flag in registry.flags.iter().flatten() {
            if let Some(id) = captured(pattern, flag).filter(|id| !id.is_empty()) {
                let start: usize = flag.split('_').take(before).map(|part| part.len() + 1).sum();
                let kind_name = self.decls.kinds[kind.index()].name;
                self.report.mentions.note_in_flag(&registry.kind, flag, start..start + id.len(), kind_name);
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
}

/// The part of `flag` that stands where `pattern` has `*`, if the rest matches.
fn captured<'f>(pattern: &str, flag: &'f str) -> Option<&'f str> {
    let mut parts = flag.split('_');
    let mut found = "";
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
