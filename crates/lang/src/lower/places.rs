//! Assignment, and `with`.

use rulepack_base::{Span, text};

use super::build::{
    FALSE, NOTHING, bump, choose, compare, copy, equal, int, known, load, offset, seq, store, then, unary,
    when,
};
use super::fields::Reached;
use super::{Home, Lowerer, Value};
use crate::declare::Type;
use crate::ir::{Compare, Local, Node, Unary};
use crate::report::{Checked, TYPE};
use crate::syntax::{Expr, ExprKind, Operator, Stmt};
use crate::{Cell, Field, Shape, SiteKind, Ty};

/// The bound up to which a list is copied whole.
pub(super) const SHORT: u32 = 8;

/// Something that can be written.
#[derive(Clone)]
pub(super) enum Place {
    Variable(Local, Ty),
    Cells(Spot),
}

#[derive(Clone)]
pub(super) struct Spot {
    pub row: Node,
    pub field: Field,
    /// The ID that picks one value of a `per` field.
    pub index: Option<Node>,
    pub watched: bool,
    /// Whether it belongs to a variable, rather than to the state.
    pub local: bool,
}

impl Spot {
    pub fn new(row: Node, field: Field) -> Self {
        Self { row, field, index: None, watched: false, local: false }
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
        match self.assigning(false, |l| l.reach(target, None))? {
            Reached::Place(Place::Cells(mut spot)) => {
                if !spot.local {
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
                Err(self.report.advise(
                    TYPE,
                    target.span,
                    text!("this is read-only", "esto es de solo lectura"),
                    help,
                ))
            }
        }
    }

    /// A row or an ID that is about to be written through.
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
        let (mut setup, span) = (Vec::new(), target.span);
        let place = self.place(target, &mut setup)?;
        let old = place.read();
        let change = self.assigning(true, |l| match (operator, old.ty, &place) {
            (None, ..) => l.fitted(value, old.ty).map(|new| l.write(&place, new, span)),
            (Some(Operator::Add), Type::List(ty), Place::Cells(spot)) => {
                l.append(old, spot.field.bound(), ty, value)
            }
            (Some(Operator::Sub), Type::List(ty), _) => l.assigning(false, |l| l.strike_out(old, ty, value)),
            (Some(operator), ty, _) => {
                let (old, by) = (l.numeric(old, span)?, l.number(value)?);
                let new = l.arithmetic(operator, old, by, span.to(value.span))?;
                l.coerce(new, ty, span.to(value.span)).map(|new| l.write(&place, new, span))
            }
        })?;
        Ok(then(setup, self.reporting(&place, change, span)?))
    }

    pub(super) fn write(&mut self, place: &Place, new: Value, span: Span) -> Node {
        let spot = match place {
            Place::Variable(local, ty) => {
                return Node::Set(*local, Box::new(new.node), Some(self.site(span, SiteKind::Assigned(*ty))));
            }
            Place::Cells(spot) => spot,
        };
        match spot.field.shape {
            Shape::One => {
                let site = Some(self.site(
                    span,
                    if spot.watched { SiteKind::Changed } else { SiteKind::Assigned(spot.field.ty) },
                ));
                let base = Box::new(offset(spot.row.clone(), spot.index.clone().unwrap_or(FALSE)));
                Node::Store { base, offset: spot.field.offset, value: Box::new(new.node), site }
            }
            Shape::Per(kind) => {
                copy(place.read().node, new.node, int(self.decls.kinds[kind.index()].ids.len() as Cell + 1))
            }
            Shape::List(_) if known(&new.node) == Some(0) => {
                store(spot.row.clone(), spot.field.offset, FALSE)
            }
            // Copying a short list with its unused cells takes no loop.
            Shape::List(bound)
                if let Home::State(size) = new.home
                    && size <= bound.min(SHORT) =>
            {
                copy(place.read().node, new.node, int(size + 1))
            }
            Shape::List(bound) => {
                let mut setup = Vec::new();
                let new = self.kept(new, &mut setup);
                let length = self.keep(self.length(&new), &mut setup);
                setup.push(when(
                    compare(Compare::Gt, length.clone(), int(bound)),
                    Node::ListFull(self.plain(span)),
                ));
                then(setup, copy(place.read().node, new.node, offset(length, int(1))))
            }
        }
    }

    fn append(&mut self, list: Value, bound: usize, ty: Ty, extra: &'d Expr<'s>) -> Checked<Node> {
        let (mut setup, span) = (Vec::new(), extra.span);
        let list = self.keep(list.node, &mut setup);
        let push = |l: &mut Self, element: Node| {
            let mut steps = Vec::new();
            let element = l.keep(element, &mut steps);
            let length = l.keep(load(list.clone(), 0), &mut steps);
            steps.push(when(
                compare(Compare::Ge, length.clone(), int(bound as Cell)),
                Node::ListFull(l.plain(span)),
            ));
            steps.push(store(offset(list.clone(), length.clone()), 1, element));
            then(steps, store(list.clone(), 0, offset(length, int(1))))
        };
        let extra = self.one_or_many(extra, ty)?;
        if extra.ty == Type::One(ty) {
            return Ok(then(setup, push(self, extra.node)));
        }
        let walker = self.walker(extra, false, span)?;
        Ok(then(setup, self.iterate(walker, |l, element, _| Ok(push(l, element.node)))?))
    }

    fn one_or_many(&mut self, expr: &'d Expr<'s>, ty: Ty) -> Checked<Value> {
        let many = matches!(expr.kind, ExprKind::List(_));
        let value = self.expr(expr, Some(if many { Type::List(ty) } else { Type::One(ty) }))?;
        let wanted =
            if matches!(value.ty, Type::List(_) | Type::Empty) { Type::List(ty) } else { Type::One(ty) };
        self.coerce(value, wanted, expr.span)
    }

    fn strike_out(&mut self, list: Value, ty: Ty, gone: &'d Expr<'s>) -> Checked<Node> {
        let (mut setup, span) = (Vec::new(), gone.span);
        let list = self.kept(list, &mut setup);
        let gone = self.one_or_many(gone, ty)?;
        let gone = self.snapshot(gone, span, &mut setup);
        let kept = self.variable(FALSE, &mut setup);
        let walker = self.walker(list.clone(), false, span)?;
        setup.push(self.iterate(walker, |l, element, _| {
            let goes = match gone.ty {
                Type::One(_) => equal(element.node.clone(), gone.node),
                _ => l.holds(gone, element.node.clone(), span)?,
            };
            let keep =
                seq(vec![store(offset(list.node.clone(), Node::Get(kept)), 1, element.node), bump(kept, 1)]);
            Ok(choose(goes, NOTHING, keep))
        })?);
        Ok(then(setup, store(list.node, 0, Node::Get(kept))))
    }

    pub(super) fn with(
        &mut self,
        target: &'d Expr<'s>,
        value: &'d Expr<'s>,
        body: &'d [Stmt<'s>],
    ) -> Checked<Node> {
        let (mut setup, span) = (Vec::new(), target.span);
        let place = self.place(target, &mut setup)?;
        let old = place.read();
        let ty = old.ty;
        let old = match ty {
            Type::One(_) => Value::new(Node::Get(self.variable(old.node, &mut setup)), ty),
            _ => self.snapshot(old, span, &mut setup),
        };
        let new = self.assigning(true, |l| l.fitted(value, ty))?;
        let change = self.write(&place, new, span);
        setup.push(self.reporting(&place, change, span)?);
        let change_back = self.write(&place, old, span);
        let restore = self.reporting(&place, change_back, span)?;
        self.frame.restores.push(restore);
        setup.push(self.block(body));
        setup.extend(self.frame.restores.pop());
        Ok(seq(setup))
    }
}
