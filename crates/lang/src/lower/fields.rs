//! Reads `x.field` and `xs[i]`, as a place if it can be written and as a value otherwise.

use rulepack_base::{Span, text};

use super::build::{BLANK, ELEMENTS, LENGTH, NONE, choose, int, known, load, offset, then};
use super::frame::Bound;
use super::names::Meaning;
use super::places::{Place, Spot};
use super::walks::within;
use super::{Home, Lowerer, Value};
use crate::aliases::Sort;
use crate::declare::{CONDITION, Type};
use crate::ir::Node;
use crate::report::{Checked, MISPLACED, Reported, Sought};
use crate::syntax::{Expr, ExprKind as Kind, Name};
use crate::{Cell, Field, Shape, TableId, Ty};

/// What a name, a field or an index leads to.
pub(super) enum Reached {
    Place(Place),
    Value(Value),
}

impl<'d, 's> Lowerer<'d, 's> {
    pub(super) fn access(&mut self, expr: &'d Expr<'s>, hint: Option<Type>) -> Checked<Value> {
        Ok(self.reach(expr, hint)?.read())
    }

    pub(super) fn reach(&mut self, expr: &'d Expr<'s>, hint: Option<Type>) -> Checked<Reached> {
        match &expr.kind {
            Kind::Field(base, name) => self.dotted(base, *name),
            Kind::Index(parts) => self.nested(expr.span, |lowerer| {
                lowerer.assigning(false, |lowerer| lowerer.indexed(parts, hint))
            }),
            Kind::Name(name) => match self.meaning(name.text) {
                Some(Meaning::Bound(Bound::Variable(local, ty))) => {
                    Ok(Reached::Place(Place::Variable(local, ty)))
                }
                Some(Meaning::Bound(Bound::Buffer(local, ty, bound))) => {
                    let field = Field { offset: 0, ty, shape: Shape::List(bound) };
                    let spot = Spot::new(None, Node::Get(local), field);
                    Ok(Reached::Place(Place::Cells(spot)))
                }
                _ => self.expr(expr, hint).map(Reached::Value),
            },
            _ => self.expr(expr, hint).map(Reached::Value),
        }
    }

    fn dotted(&mut self, base: &'d Expr<'s>, name: Name<'s>) -> Checked<Reached> {
        match &base.kind {
            Kind::Name(owner) => {
                if let Some(reached) = self.qualified(*owner, name)? {
                    return Ok(reached);
                }
            }
            // `b.Decoy.hp` is a condition's variable, but `Move.SHOVE.power` is an ID's property.
            Kind::Field(holder, condition) if condition.is_capital() && !self.names_kind(holder) => {
                let row = self.expr(holder, None)?;
                let id = self.id(CONDITION, *condition)?;
                return self.condition_var(row, known(&id.node).unwrap_or_default(), name, base.span);
            }
            _ => {}
        }
        let value = self.assigning(false, |lowerer| lowerer.unsettled(base, None))?;
        match value.ty {
            Type::Outcome(hook) => self.outcome_part(value.node, hook, name).map(Reached::Value),
            Type::One(Ty::Row(table)) => self.field(value.node, table, name),
            Type::One(Ty::Id(kind)) => self.property(value.node, kind, name).map(Reached::Value),
            other => Err(self.mismatch(other, text!("a row or an ID", "una fila o un ID"), base.span)),
        }
    }

    fn names_kind(&self, expr: &Expr<'s>) -> bool {
        matches!(&expr.kind, Kind::Name(name) if self.decls.kinds.contains_key(name.text))
    }

    /// `Kind.ID`, `my.variable`, and the values that a `let` took from a hook.
    fn qualified(&mut self, owner: Name<'s>, name: Name<'s>) -> Checked<Option<Reached>> {
        if name.is_capital()
            && let Some(kind) = self.decls.kind_named(owner.text)
        {
            let id = self.id(kind, name)?;
            self.note_lack(&id, name);
            return Ok(Some(Reached::Value(id)));
        }
        match self.meaning(owner.text) {
            Some(Meaning::Bound(Bound::Outcome(parts))) => {
                let at =
                    self.report.position(Sought::ValueOfHook, name, parts.iter().map(|part| part.name))?;
                Ok(Some(Reached::Place(Place::Variable(parts[at].local, parts[at].ty))))
            }
            None if owner.text == "my" => {
                let (holder, id) = self.own_condition(owner.span)?;
                self.condition_var(holder, id, name, owner.span).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// The holder and the ID of the condition whose handler this is.
    pub(super) fn own_condition(&mut self, span: Span) -> Checked<(Value, Cell)> {
        let Some(this) = self.frame.view.this.filter(|this| this.kind == CONDITION) else {
            let message = text!(
                "this only works in a condition's handler",
                "esto solo vale en un manejador de una condición"
            );
            return Err(self.report.error(MISPLACED, span, message));
        };
        Ok((self.name(Name { text: "self", span }, None)?, this.id))
    }

    fn condition_var(&mut self, holder: Value, id: Cell, name: Name<'s>, span: Span) -> Checked<Reached> {
        let condition = &self.decls.conditions[id as usize - 1];
        let row = self.holder_of(holder, id, span)?;
        let owner = self.decls.kinds[CONDITION.index()].id_name(id);
        let name = self.decls.aliases.used(Sort::Field, owner, name, self.report);
        let names = condition.vars.iter().map(|var| var.name);
        let at = self.report.position(Sought::VariableOf(owner), name, names)?;
        Ok(Reached::Place(Place::Cells(Spot::new(condition.table, row, condition.vars[at].field))))
    }

    /// A field of the row's table, or of one that it `Forwards` to: `b.hp` is `b.member.hp`.
    fn field(&mut self, mut row: Node, id: TableId, written: Name<'s>) -> Checked<Reached> {
        let decls = self.decls;
        let chain = decls.forwarding_chain(id);
        let mut name = written;
        if decls.aliases.clashes(Sort::Field, written.text) {
            // The rule set's `b.x` must pass over a pack's own `x` on the first table, to reach its own on
            // the next.
            for table in &chain {
                name = decls.aliases.filed(Sort::Field, table.name.text, name);
            }
        }
        let mut row_table = id;
        for table in &chain {
            let current = decls.aliases.used(Sort::Field, table.name.text, name, self.report);
            if let Some(&field) = table.layout.fields.get(current.text) {
                self.report.uses_field(table.name.text, current);
                let spot = Spot {
                    watched: table.watched.contains(&field),
                    ..Spot::new(Some(row_table), row, field)
                };
                return Ok(Reached::Place(Place::Cells(spot)));
            }
            if let Some(link) = table.forwards
                && let Ty::Row(next) = link.ty
            {
                row = load(row, link.offset);
                row_table = next;
            }
        }
        let known = chain.iter().flat_map(|table| table.layout.fields.keys()).map(String::as_str);
        let owner = decls.tables[id.index()].name.text;
        Err(self.report.unknown(Sought::FieldOf(owner), written, known))
    }

    fn indexed(&mut self, [base, index]: &'d [Expr<'s>; 2], hint: Option<Type>) -> Checked<Reached> {
        if let Some(mut walker) = self.counted(base)? {
            let mut setup = std::mem::take(&mut walker.setup);
            let position = self.typed(index, Type::INT)?;
            let position = self.keep(position, &mut setup);
            let ty = walker.ty;
            return Ok(Reached::Value(Value::one(then(setup, walker.element_at(position)), ty)));
        }
        let base_hint = match &base.kind {
            Kind::Map(_) => return self.literal_lookup(base, index, hint).map(Reached::Value),
            // In `b.status = [DAZE, CHILL][n]`, the place tells which kind the names are of.
            Kind::List(_) => hint.and_then(Type::list_of),
            _ => None,
        };
        match self.reach(base, base_hint)? {
            Reached::Place(Place::Cells(spot)) if spot.field.shape != Shape::One => {
                self.element_place(spot, index)
            }
            other => self.element(other.read(), base.span, index).map(Reached::Value),
        }
    }

    /// `{FLAME: 2, FROST: 3}[move.type]`. The key is checked first, since it tells which kind the names are
    /// of.
    fn literal_lookup(&mut self, map: &'d Expr<'s>, key: &'d Expr<'s>, hint: Option<Type>) -> Checked<Value> {
        let Kind::Map(pairs) = &map.kind else { return Err(Reported) };
        let key_value = self.expr(key, None)?;
        let key_type = Type::One(self.scalar(key_value.ty, key.span)?);
        let value_hint = hint.filter(|hint| matches!(hint, Type::One(_)));
        let table = self.map_of(pairs, Some(key_type), value_hint, map.span)?;
        self.lookup(table, key_value.node, key.span)
    }

    fn element_place(&mut self, spot: Spot, index: &'d Expr<'s>) -> Checked<Reached> {
        let element = Field { shape: Shape::One, ..spot.field };
        if let Shape::Per(kind) = spot.field.shape {
            let id = self.typed(index, Type::One(Ty::Id(kind)))?;
            return Ok(Reached::Place(Place::Cells(Spot { field: element, index: Some(id), ..spot })));
        }
        // An element that is not there is a field of `none`: it reads as nothing, and writing to it faults.
        let mut setup = Vec::new();
        let list = self.keep(offset(spot.row, int(spot.field.offset)), &mut setup);
        let position = self.typed(index, Type::INT)?;
        let position = self.keep(position, &mut setup);
        let exists = within(&position, load(list.clone(), LENGTH));
        let row = then(setup, choose(exists, offset(list, position), NONE));
        let field = Field { offset: ELEMENTS, ..element };
        Ok(Reached::Place(Place::Cells(Spot { row, field, index: None, ..spot })))
    }

    fn element(&mut self, list: Value, span: Span, index: &'d Expr<'s>) -> Checked<Value> {
        match list.ty {
            Type::List(ty) => {
                let position = self.typed(index, Type::INT)?;
                Ok(Value::one(self.nth(list, position), ty))
            }
            Type::Per(kind, ty) => {
                let id = self.typed(index, Type::One(Ty::Id(kind)))?;
                Ok(Value::one(list.cell(id), ty))
            }
            Type::Map(key_type, _) => {
                let key = self.typed(index, Type::One(key_type))?;
                self.lookup(list, key, index.span)
            }
            other => Err(self.mismatch(other, text!("a list or a map", "una lista o un mapa"), span)),
        }
    }

    /// The element at `position`, or 0 if there is none.
    pub(super) fn nth(&mut self, list: Value, position: Node) -> Node {
        if let (Some(elements), Some(position)) = (self.rom.elements(&list.node), known(&position)) {
            let element = usize::try_from(position).ok().and_then(|at| elements.get(at));
            return element.map_or(BLANK, |&cell| int(cell));
        }
        let mut setup = Vec::new();
        let list = self.kept(list, &mut setup);
        let position = self.keep(position, &mut setup);
        let test = within(&position, self.length(&list));
        then(setup, choose(test, list.cell(offset(position, int(ELEMENTS))), BLANK))
    }
}

impl Reached {
    pub(super) fn read(self) -> Value {
        match self {
            Self::Value(value) => value,
            Self::Place(Place::Variable(local, ty)) => Value::one(Node::Get(local), ty),
            Self::Place(Place::Cells(Spot { row, field, index, table, .. })) => {
                let home = if table.is_none() { Home::BUFFER } else { Home::State(field.bound() as u32) };
                let address = |row| offset(row, int(field.offset));
                match (field.shape, index) {
                    (Shape::One, None) => Value::one(load(row, field.offset), field.ty),
                    (Shape::One, Some(id)) => {
                        let whole_field = Value { node: address(row), ty: Type::Void, home };
                        Value::one(whole_field.cell(id), field.ty)
                    }
                    (Shape::List(_), _) => Value { node: address(row), ty: Type::List(field.ty), home },
                    (Shape::Per(kind), _) => {
                        Value { node: address(row), ty: Type::Per(kind, field.ty), home }
                    }
                }
            }
        }
    }
}
