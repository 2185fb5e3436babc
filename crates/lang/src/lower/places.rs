//! Assignment, and `with`.

use rulepack_base::{Span, text};

use super::build::{
    ELEMENTS, EMPTY_LIST, LENGTH, NOTHING, bump, choose, compare, equal, int, load, offset, seq, store_in,
    then, unary, when,
};
use super::fields::Reached;
use super::{Home, Lowerer, Value};
use crate::declare::Type;
use crate::ir::{Compare, Local, Node, Unary};
use crate::report::{Checked, TYPE};
use crate::syntax::{Expr, ExprKind, Operator, Stmt};
use crate::{Cell, Field, Shape, SiteKind, TableId, Ty};

/// The bound up to which a list is copied whole.
pub(super) const SHORT: u32 = 8;

/// Something that can be written.
#[derive(Clone)]
pub(super) enum Place {
    Variable(Local, Ty),
    Cells(Spot),
}

/// A field of a row.
#[derive(Clone)]
pub(super) struct Spot {
    pub row: Node,
    pub field: Field,
    /// The ID that picks one value of a `per` field.
    pub index: Option<Node>,
    /// Whether the field is under its table's `Watch`.
    pub watched: bool,
    /// The table of the row. A list that belongs to a variable has none.
    pub table: Option<TableId>,
}

impl Spot {
    pub fn new(table: Option<TableId>, row: Node, field: Field) -> Self {
        Self { row, field, index: None, watched: false, table }
    }
}

impl Place {
    pub(super) fn read(&self) -> Value {
        Reached::Place(self.clone()).read()
    }
}

impl<'d, 's> Lowerer<'d, 's> {
    /// The place that `target` names, worked out once by `setup` and checked not to belong to `none`.
    fn place(&mut self, target: &'d Expr<'s>, setup: &mut Vec<Node>) -> Checked<Place> {
        match self.assigning(false, |lowerer| lowerer.reach(target, None))? {
            Reached::Place(Place::Cells(mut spot)) => {
                if spot.table.is_some() {
                    self.impure(target.span)?;
                }
                spot.row = self.present(spot.row, target.span, setup);
                spot.index = spot.index.map(|id| self.present(id, target.span, setup));
                Ok(Place::Cells(spot))
            }
            Reached::Place(place) => Ok(place),
            Reached::Value(_) => {
                let help = text!(
                    "fields, `let` variables and a hook's `Values` can change; a list needs a bound, as in `let xs: List<Int, 8>`",
                    "pueden cambiar los campos, las variables de `let` y los `Values` de un gancho; una lista necesita un tope, como en `let xs: List<Int, 8>`"
                );
                let message = text!("this is read-only", "esto es de solo lectura");
                Err(self.report.advise(TYPE, target.span, message, help))
            }
        }
    }

    /// A row or an ID that is about to be written through. The rules stop if it is `none`, whose cells must
    /// stay 0.
    pub(super) fn present(&mut self, value: Node, span: Span, setup: &mut Vec<Node>) -> Node {
        let site = self.plain(span);
        self.keep(unary(Unary::Present(site), value), setup)
    }

    pub(super) fn assign(
        &mut self,
        target: &'d Expr<'s>,
        operator: Option<Operator>,
        value: &'d Expr<'s>,
    ) -> Checked<Node> {
        let mut setup = Vec::new();
        let place = self.place(target, &mut setup)?;
        let change = self.assigning(true, |lowerer| lowerer.change(&place, operator, value, target.span))?;
        Ok(then(setup, self.reporting(&place, change, target.span)?))
    }

    fn change(
        &mut self,
        place: &Place,
        operator: Option<Operator>,
        value: &'d Expr<'s>,
        span: Span,
    ) -> Checked<Node> {
        let old = place.read();
        let new = match (operator, old.ty, place) {
            (None, ty, _) => self.fitted(value, ty)?,
            (Some(Operator::Add), Type::List(ty), Place::Cells(spot)) => {
                return self.append(old, spot, ty, value);
            }
            // `b.types -= COSMIC` stores no ID, so it is sound in a game that lacks that one.
            (Some(Operator::Sub), Type::List(ty), Place::Cells(spot)) => {
                return self.assigning(false, |lowerer| lowerer.remove_all(old, spot, ty, value));
            }
            (Some(operator), ..) => self.updated(old, operator, value, span)?,
        };
        Ok(self.write(place, new, span))
    }

    /// The new value for `old += operand` and the like, on a number.
    fn updated(
        &mut self,
        old: Value,
        operator: Operator,
        operand: &'d Expr<'s>,
        span: Span,
    ) -> Checked<Value> {
        let ty = old.ty;
        let whole_span = span.to(operand.span);
        let left = self.numeric(old, span)?;
        let right = self.number(operand)?;
        let new = self.arithmetic(operator, left, right, whole_span)?;
        // The usual advice is to put the value in `floor`. For `hp *= 1.5` that would floor the 1.5.
        if ty == Type::INT && new.ty == Type::NUM {
            let message = text!(
                "this gives a `Num`, but the place holds an `Int`",
                "esto da un valor de tipo `Num`, pero el destino es de tipo `Int`"
            );
            let sign = operator.sign();
            let help = text!(
                "write it in full and round the result, as in `x = floor(x {sign} y)`",
                "escríbelo entero y redondea el resultado, como en `x = floor(x {sign} y)`"
            );
            return Err(self.report.advise(TYPE, whole_span, message, help));
        }
        self.coerce(new, ty, whole_span)
    }

    pub(super) fn write(&mut self, place: &Place, new: Value, span: Span) -> Node {
        let spot = match place {
            Place::Variable(local, ty) => {
                let site = self.site(span, SiteKind::Assigned(*ty));
                return Node::Set(*local, Box::new(new.node), Some(site));
            }
            Place::Cells(spot) => spot,
        };
        match spot.field.shape {
            Shape::One => {
                let kind = if spot.watched { SiteKind::Changed } else { SiteKind::Assigned(spot.field.ty) };
                let site = Some(self.site(span, kind));
                let base = Box::new(offset(spot.row.clone(), spot.index.clone().unwrap_or(int(0))));
                Node::Store {
                    base,
                    offset: spot.field.offset,
                    value: Box::new(new.node),
                    site,
                    table: spot.table,
                }
            }
            Shape::Per(kind) => {
                new.copy_into(spot.table, place.read().node, int(self.decls.width(kind) as Cell))
            }
            // `xs = []` only has to set the length.
            Shape::List(_) if new.node == EMPTY_LIST => {
                store_in(spot.table, spot.row.clone(), spot.field.offset, int(0))
            }
            // Copying a short list with its unused cells takes no loop.
            Shape::List(bound)
                if let Home::State(size) = new.home
                    && size <= bound.min(SHORT) =>
            {
                new.copy_into(spot.table, place.read().node, int(size + 1))
            }
            Shape::List(bound) => {
                let mut setup = Vec::new();
                let new = self.kept(new, &mut setup);
                let length = self.keep(self.length(&new), &mut setup);
                let too_long = compare(Compare::Gt, length.clone(), int(bound));
                setup.push(when(too_long, Node::ListFull(self.plain(span))));
                then(setup, new.copy_into(spot.table, place.read().node, offset(length, int(1))))
            }
        }
    }

    /// `list += extra`, where `extra` is an element or a list.
    fn append(&mut self, list: Value, spot: &Spot, ty: Ty, extra: &'d Expr<'s>) -> Checked<Node> {
        let mut setup = Vec::new();
        let span = extra.span;
        let address = self.keep(list.node, &mut setup);
        let added = self.one_or_many(extra, ty)?;
        let change = if added.ty == Type::One(ty) {
            self.append_one(&address, spot, added.node, span)
        } else {
            let walker = self.walker(added, false, span)?;
            self.iterate(walker, |lowerer, element, _| {
                Ok(lowerer.append_one(&address, spot, element.node, span))
            })?
        };
        Ok(then(setup, change))
    }

    fn append_one(&mut self, list: &Node, spot: &Spot, element: Node, span: Span) -> Node {
        let mut steps = Vec::new();
        // The element is worked out before the length is read, since a call in it may change the list.
        let element = self.keep(element, &mut steps);
        let length = self.keep(load(list.clone(), LENGTH), &mut steps);
        let is_full = compare(Compare::Ge, length.clone(), int(spot.field.bound() as Cell));
        steps.push(when(is_full, Node::ListFull(self.plain(span))));
        steps.push(store_in(spot.table, offset(list.clone(), length.clone()), ELEMENTS, element));
        then(steps, store_in(spot.table, list.clone(), LENGTH, offset(length, int(1))))
    }

    fn one_or_many(&mut self, expr: &'d Expr<'s>, ty: Ty) -> Checked<Value> {
        let many = matches!(expr.kind, ExprKind::List(_));
        let value = self.expr(expr, Some(if many { Type::List(ty) } else { Type::One(ty) }))?;
        let wanted =
            if matches!(value.ty, Type::List(_) | Type::Empty) { Type::List(ty) } else { Type::One(ty) };
        self.coerce(value, wanted, expr.span)
    }

    /// `list -= unwanted`. The elements that stay move to the front, so it takes one pass and no second list.
    fn remove_all(&mut self, list: Value, spot: &Spot, ty: Ty, unwanted: &'d Expr<'s>) -> Checked<Node> {
        let mut setup = Vec::new();
        let span = unwanted.span;
        let list = self.kept(list, &mut setup);
        let gone = self.one_or_many(unwanted, ty)?;
        // In `xs -= xs`, the right side would shrink along with the left.
        let gone = self.snapshot(gone, span, &mut setup);
        let staying = self.variable(int(0), &mut setup);
        let walker = self.walker(list.clone(), false, span)?;
        let pass = self.iterate(walker, |lowerer, element, _| {
            let goes = match gone.ty {
                Type::One(_) => equal(element.node.clone(), gone.node),
                _ => lowerer.holds(gone, element.node.clone(), span)?,
            };
            let move_up =
                store_in(spot.table, offset(list.node.clone(), Node::Get(staying)), ELEMENTS, element.node);
            Ok(choose(goes, NOTHING, seq(vec![move_up, bump(staying, 1)])))
        })?;
        setup.push(pass);
        Ok(then(setup, store_in(spot.table, list.node, LENGTH, Node::Get(staying))))
    }

    pub(super) fn with(
        &mut self,
        target: &'d Expr<'s>,
        value: &'d Expr<'s>,
        body: &'d [Stmt<'s>],
    ) -> Checked<Node> {
        let mut setup = Vec::new();
        let span = target.span;
        let place = self.place(target, &mut setup)?;
        let old = place.read();
        let ty = old.ty;
        let old = match ty {
            Type::One(_) => Value::new(Node::Get(self.variable(old.node, &mut setup)), ty),
            _ => self.snapshot(old, span, &mut setup),
        };
        let new = self.assigning(true, |lowerer| lowerer.fitted(value, ty))?;
        let change = self.write(&place, new, span);
        setup.push(self.reporting(&place, change, span)?);
        let change_back = self.write(&place, old, span);
        let restore = self.reporting(&place, change_back, span)?;
        // Each `stop`, `give` or `break` in the body gets a copy of this. See `leave`.
        self.frame.restores.push(restore);
        setup.push(self.block(body));
        setup.extend(self.frame.restores.pop());
        Ok(seq(setup))
    }
}
