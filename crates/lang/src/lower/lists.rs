//! Makes lists and maps, and searches them.

use rulepack_base::{Span, text};

use super::build::{
    FALSE, TRUE, and, bump, choose, compare, copy, equal, int, known, load, nonzero, not, offset, or, seq,
    set, store, then, when,
};
use super::coerce::common;
use super::{Home, Lowerer, Value};
use crate::declare::Type;
use crate::ir::{Binary, Compare, Node};
use crate::report::{Checked, TYPE};
use crate::syntax::{Expr, ExprKind};
use crate::{Cell, Ty};

/// A constant list of at most this many is searched without a loop.
const SHORT: usize = 8;
/// A list that is worked out at load has at most this many elements. A longer one is built in play.
pub(super) const MAX_CONSTANT: usize = 4_096;

impl Value {
    /// A cell of this list or `per` value. Cell 0 is a list's length.
    pub(super) fn cell(&self, index: Node) -> Node {
        let (mut base, mut fixed) = (self.node.clone(), 0);
        if !matches!(self.home, Home::State(_) | Home::Fresh) {
            return Node::Item(Box::new(base), Box::new(index));
        }
        if let Node::Binary(Binary::Offset, row, by) = &base
            && let Some(by) = known(by)
        {
            (base, fixed) = ((**row).clone(), by);
        }
        match known(&index) {
            Some(index) => load(base, (fixed + index) as u32),
            None => load(offset(base, index), fixed as u32),
        }
    }
}

impl<'d, 's> Lowerer<'d, 's> {
    pub(super) fn length(&self, list: &Value) -> Node {
        self.rom.elements(&list.node).map_or_else(|| list.cell(FALSE), |elements| int(elements.len() as Cell))
    }

    pub(super) fn kept(&mut self, value: Value, setup: &mut Vec<Node>) -> Value {
        Value { node: self.keep(value.node, setup), ..value }
    }

    /// `value`, kept safe from later changes to the state.
    pub(super) fn snapshot(&mut self, value: Value, span: Span, setup: &mut Vec<Node>) -> Value {
        let value = self.kept(value, setup);
        let cells = match (value.ty, value.home) {
            (Type::List(_), Home::State(size @ ..=super::places::SHORT)) => int(size + 1),
            (Type::List(_), Home::State(_) | Home::Unknown) => {
                self.keep(offset(self.length(&value), int(1)), setup)
            }
            (Type::Per(kind, _), Home::State(_) | Home::Unknown) => {
                int(self.decls.kinds[kind.index()].ids.len() as Cell + 1)
            }
            _ => return value,
        };
        let fresh = self.allocate(cells.clone(), span, setup);
        setup.push(copy(fresh.clone(), value.node, cells));
        Value { node: fresh, ty: value.ty, home: Home::Fresh }
    }

    /// An expression that must be a list or a map.
    pub(super) fn listed(&mut self, expr: &'d Expr<'s>, hint: Option<Type>) -> Checked<Value> {
        if self.names_whole(expr) {
            return self.gather(expr);
        }
        let value = self.expr(expr, hint)?;
        match value.ty {
            Type::List(_) | Type::Map(..) | Type::Empty => Ok(value),
            other => Err(self.mismatch(other, text!("a list", "una lista"), expr.span)),
        }
    }

    /// Expressions made to have one type.
    fn alike(&mut self, items: &[&'d Expr<'s>], hint: Option<Type>, span: Span) -> Checked<(Vec<Node>, Ty)> {
        let mut ty = hint.unwrap_or(Type::Nothing);
        let mut values = Vec::new();
        for item in items {
            let value = self.expr(item, Some(ty))?;
            ty = if ty == Type::Nothing { value.ty } else { common(ty, value.ty) };
            values.push(value);
        }
        let nodes =
            values.into_iter().zip(items).map(|(value, item)| Ok(self.coerce(value, ty, item.span)?.node));
        Ok((nodes.collect::<Checked<_>>()?, self.scalar(ty, span)?))
    }

    fn lacking(&self, ty: Ty, cell: Cell) -> bool {
        matches!(ty, Ty::Id(kind) if self.decls.kinds[kind.index()].lacks(cell))
    }

    /// `none` in place of an ID that the game lacks.
    pub(super) fn unless_lacking(&self, ty: Ty, cell: Cell) -> Cell {
        if self.lacking(ty, cell) { 0 } else { cell }
    }

    pub(super) fn list(&mut self, items: &'d [Expr<'s>], hint: Option<Type>, span: Span) -> Checked<Value> {
        if items.is_empty() {
            return Ok(Value { node: FALSE, ty: Type::Empty, home: Home::Rom });
        }
        let hint = hint.and_then(Type::element).map(Type::One);
        let (nodes, ty) = self.alike(&Vec::from_iter(items), hint, span)?;
        if let Some(mut cells) = nodes.iter().map(known).collect::<Option<Vec<_>>>() {
            cells.retain(|&cell| !self.lacking(ty, cell));
            return Ok(Value { node: int(self.rom.list(&cells, &[])), ty: Type::List(ty), home: Home::Rom });
        }
        let mut setup = Vec::new();
        let list = self.allocate(int(nodes.len() as Cell + 1), span, &mut setup);
        let cells = std::iter::once(int(nodes.len() as Cell)).chain(nodes);
        setup.extend((0..).zip(cells).map(|(at, node)| store(list.clone(), at, node)));
        Ok(Value { node: then(setup, list), ty: Type::List(ty), home: Home::Fresh })
    }

    pub(super) fn map(
        &mut self,
        pairs: &'d [(Expr<'s>, Expr<'s>)],
        hint: Option<Type>,
        span: Span,
    ) -> Checked<Value> {
        match hint {
            Some(Type::Map(key, value)) => {
                self.map_of(pairs, Some(Type::One(key)), Some(Type::One(value)), span)
            }
            _ => self.map_of(pairs, None, None, span),
        }
    }

    pub(super) fn map_of(
        &mut self,
        pairs: &'d [(Expr<'s>, Expr<'s>)],
        key: Option<Type>,
        value: Option<Type>,
        span: Span,
    ) -> Checked<Value> {
        if pairs.is_empty() {
            return self.list(&[], None, span);
        }
        let (keys, values): (Vec<_>, Vec<_>) = pairs.iter().map(|(key, value)| (key, value)).unzip();
        let (keys, key) = self.assigning(false, |l| l.alike(&keys, key, span))?;
        let (values, value) = self.assigning(false, |l| l.alike(&values, value, span))?;
        let Some(cells) = keys
            .iter()
            .zip(&values)
            .map(|(key, value)| known(key).zip(known(value)))
            .collect::<Option<Vec<_>>>()
        else {
            let message = text!(
                "a map's keys and values must be known at load",
                "las claves y los valores de un mapa deben conocerse al cargar"
            );
            return Err(self.report.error(TYPE, span, message));
        };
        let (keys, values): (Vec<_>, Vec<_>) = cells
            .into_iter()
            .filter(|(cell, _)| !self.lacking(key, *cell))
            .map(|(key, cell)| (key, self.unless_lacking(value, cell)))
            .unzip();
        Ok(Value { node: int(self.rom.list(&keys, &values)), ty: Type::Map(key, value), home: Home::Rom })
    }

    pub(super) fn join(&mut self, a: Value, b: Value, span: Span) -> Value {
        let ty = b.ty;
        if let (Some(a), Some(b)) = (self.rom.elements(&a.node), self.rom.elements(&b.node))
            && a.len() + b.len() <= MAX_CONSTANT
        {
            let cells = [a, b].concat();
            return Value { node: int(self.rom.list(&cells, &[])), ty, home: Home::Rom };
        }
        let mut setup = Vec::new();
        let (a, b) = (self.kept(a, &mut setup), self.kept(b, &mut setup));
        let [first, second] = [&a, &b].map(|list| self.keep(self.length(list), &mut setup));
        let total = self.keep(offset(first.clone(), second.clone()), &mut setup);
        let list = self.allocate(offset(total.clone(), int(1)), span, &mut setup);
        // The second goes in first, so that the first's last element covers its length.
        setup.push(copy(offset(list.clone(), first.clone()), b.node, offset(second, int(1))));
        setup.push(copy(list.clone(), a.node, offset(first, int(1))));
        setup.push(store(list.clone(), 0, total));
        Value { node: then(setup, list), ty, home: Home::Fresh }
    }

    pub(super) fn contains(&mut self, [element, list]: &'d [Expr<'s>; 2]) -> Checked<Value> {
        if let ExprKind::Range(ends) = &list.kind {
            let mut setup = Vec::new();
            let number = self.typed(element, Type::INT)?;
            let number = self.keep(number, &mut setup);
            let above = compare(Compare::Ge, number.clone(), self.typed(&ends[0], Type::INT)?);
            let below = compare(Compare::Le, number, self.typed(&ends[1], Type::INT)?);
            return Ok(Value::one(then(setup, and(above, below)), Ty::Bool));
        }
        let (element, elements) = self.element_and_list(element, list)?;
        Ok(Value::one(self.holds(elements, element, list.span)?, Ty::Bool))
    }

    pub(super) fn holds(&mut self, list: Value, element: Node, span: Span) -> Checked<Node> {
        let mut setup = Vec::new();
        let element = self.keep(element, &mut setup);
        let found = match (self.rom.elements(&list.node).map(<[Cell]>::to_vec), list.ty.element()) {
            (Some(set), Some(Ty::Id(kind))) => self.member(kind, &element, &set),
            (Some(set), _) if set.len() <= SHORT => {
                set.iter().fold(FALSE, |test, &cell| or(test, equal(element.clone(), int(cell))))
            }
            _ => {
                let walker = self.walker(list, false, span)?;
                self.any(walker, |_, other| Ok(equal(other.node, element)))?
            }
        };
        Ok(then(setup, found))
    }

    /// Where `element` first stands, counted from 1, or 0.
    pub(super) fn position(&mut self, list: Value, element: Node, span: Span) -> Checked<Node> {
        if let (Some(elements), Some(element)) = (self.rom.elements(&list.node), known(&element)) {
            return Ok(int(elements.iter().position(|&cell| cell == element).map_or(0, |at| at as Cell + 1)));
        }
        let mut setup = Vec::new();
        let element = self.keep(element, &mut setup);
        let passed = self.variable(FALSE, &mut setup);
        let walker = self.walker(list, false, span)?;
        let found =
            self.any(walker, |_, other| Ok(seq(vec![bump(passed, 1), equal(other.node, element)])))?;
        Ok(then(setup, choose(found, Node::Get(passed), FALSE)))
    }

    pub(super) fn lookup(&mut self, map: Value, key: Node, span: Span) -> Checked<Value> {
        let Type::Map(_, ty) = map.ty else {
            return Err(self.mismatch(map.ty, text!("a map", "un mapa"), span));
        };
        let mut setup = Vec::new();
        let map = self.kept(map, &mut setup);
        let position = self.position(map.clone(), key, span)?;
        let position = self.keep(position, &mut setup);
        let index = offset(position.clone(), self.length(&map));
        let value = match (known(&map.node), known(&index)) {
            (Some(address), Some(index)) => int(self.rom.cells[(index - address) as usize]),
            _ => map.cell(index),
        };
        Ok(Value::one(then(setup, choose(nonzero(position), value, FALSE)), ty))
    }

    pub(super) fn same_list(&mut self, a: Value, b: Value, span: Span) -> Checked<Node> {
        if known(&a.node) == Some(0) || known(&b.node) == Some(0) {
            return Ok(equal(self.length(&a), self.length(&b)));
        }
        let mut setup = Vec::new();
        let (a, b) = (self.kept(a, &mut setup), self.kept(b, &mut setup));
        let passed = self.variable(FALSE, &mut setup);
        let as_long = equal(self.length(&a), self.length(&b));
        let walker = self.walker(a, false, span)?;
        let differ = self.any(walker, |_, element| {
            Ok(seq(vec![bump(passed, 1), not(equal(element.node, b.cell(Node::Get(passed))))]))
        })?;
        Ok(then(setup, and(as_long, not(differ))))
    }

    /// Whether `test` holds for some element.
    pub(super) fn any(
        &mut self,
        walker: super::walks::Walker,
        test: impl FnOnce(&mut Self, Value) -> Checked<Node>,
    ) -> Checked<Node> {
        let mut setup = Vec::new();
        let found = self.variable(FALSE, &mut setup);
        setup.push(self.iterate(walker, |l, element, out| {
            Ok(when(test(l, element)?, seq(vec![set(found, TRUE), Node::Break(out)])))
        })?);
        Ok(then(setup, Node::Get(found)))
    }
}
