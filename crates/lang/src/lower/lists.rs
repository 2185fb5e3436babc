//! Makes lists and maps, and searches them.
//!
//! A list is its length and then its elements. A map is the list of its keys, and then their values.

use rulepack_base::{Span, text};

use super::build::{
    BLANK, ELEMENTS, EMPTY_LIST, FALSE, LENGTH, TRUE, and, bump, choose, compare, equal, equals_any, int,
    known, load, nonzero, not, offset, seq, set, store, then, when,
};
use super::coerce::common;
use super::walks::Walker;
use super::{Home, Lowerer, Value};
use crate::declare::Type;
use crate::ir::{Binary, Compare, Node};
use crate::report::{Checked, TYPE};
use crate::syntax::{Expr, ExprKind};
use crate::{Cell, TableId, Ty};

/// A constant list of at most this many is searched without a loop.
const SHORT: usize = 8;
/// A list that is worked out at load has at most this many elements. A longer one is built in play.
pub(super) const MAX_CONSTANT: usize = 4_096;

impl Value {
    /// Copies the first `count` cells of this list or `per` value, wherever they are, to scratch space.
    pub(super) fn copy_to(self, to: Node, count: Node) -> Node {
        self.copy_into(None, to, count)
    }

    /// As [`copy_to`](Self::copy_to), into a row of this table, if there is one.
    pub(super) fn copy_into(self, table: Option<TableId>, to: Node, count: Node) -> Node {
        let from_state = matches!(self.home, Home::State(_) | Home::Fresh);
        Node::Copy { to: Box::new(to), from: Box::new(self.node), count: Box::new(count), from_state, table }
    }

    /// A cell of this list or `per` value. Cell 0 is a list's length.
    pub(super) fn cell(&self, index: Node) -> Node {
        // Only play can tell whether such a list is in the state or in the ROM.
        if !matches!(self.home, Home::State(_) | Home::Fresh) {
            return Node::Item(Box::new(self.node.clone()), Box::new(index));
        }
        // `b.stages[LUCK]` is at `b + stages + LUCK`. Adding up the constants makes it a single load.
        let mut base = self.node.clone();
        let mut fixed = 0;
        if let Node::Binary(Binary::Offset, row, field) = &self.node
            && let Some(field_offset) = known(field)
        {
            base = (**row).clone();
            fixed = field_offset;
        }
        match known(&index) {
            Some(index) => load(base, (fixed + index) as u32),
            None => load(offset(base, index), fixed as u32),
        }
    }
}

impl<'d, 's> Lowerer<'d, 's> {
    pub(super) fn length(&self, list: &Value) -> Node {
        match self.rom.elements(&list.node) {
            Some(elements) => int(elements.len() as Cell),
            None => list.cell(int(LENGTH)),
        }
    }

    /// As [`Self::keep`], for a value with its type.
    pub(super) fn kept(&mut self, value: Value, setup: &mut Vec<Node>) -> Value {
        Value { node: self.keep(value.node, setup), ..value }
    }

    /// `value`, kept safe from later changes to the state: after `let old = b.types`, `b.types = []` leaves
    /// `old` alone.
    pub(super) fn snapshot(&mut self, value: Value, span: Span, setup: &mut Vec<Node>) -> Value {
        let value = self.kept(value, setup);
        let cells = match (value.ty, value.home) {
            // Copying a short list with its unused cells takes no loop.
            (Type::List(_), Home::State(size @ ..=super::places::SHORT)) => int(size + 1),
            (Type::List(_), Home::State(_) | Home::Unknown) => {
                self.keep(offset(self.length(&value), int(1)), setup)
            }
            (Type::Per(kind, _), Home::State(_) | Home::Unknown) => int(self.decls.width(kind) as Cell),
            _ => return value,
        };
        let fresh = self.allocate(cells.clone(), span, setup);
        let ty = value.ty;
        setup.push(value.copy_to(fresh.clone(), cells));
        Value { node: fresh, ty, home: Home::Fresh }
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
        let mut ty = self.shared_hint(items, hint).unwrap_or(Type::Nothing);
        let mut values = Vec::new();
        for item in items {
            let value = self.expr(item, Some(ty))?;
            ty = if ty == Type::Nothing { value.ty } else { common(ty, value.ty) };
            values.push(value);
        }
        // Only now is the type known: in `[1, 1.5]`, the second makes the first a `Num`.
        let mut nodes = Vec::new();
        for (value, item) in values.into_iter().zip(items) {
            nodes.push(self.coerce(value, ty, item.span)?.node);
        }
        Ok((nodes, self.scalar(ty, span)?))
    }

    /// `[a, b, c]`. It goes in the ROM if all its elements are known at load.
    pub(super) fn list(&mut self, items: &'d [Expr<'s>], hint: Option<Type>, span: Span) -> Checked<Value> {
        if items.is_empty() {
            return Ok(Value { node: EMPTY_LIST, ty: Type::Empty, home: Home::Rom });
        }
        let element_hint = hint.and_then(Type::element).map(Type::One);
        let (nodes, ty) = self.alike(&Vec::from_iter(items), element_hint, span)?;
        if let Some(mut cells) = nodes.iter().map(known).collect::<Option<Vec<_>>>() {
            cells.retain(|&cell| !self.lacking(ty, cell));
            return Ok(Value { node: int(self.rom.list(&cells, &[])), ty: Type::List(ty), home: Home::Rom });
        }
        let mut setup = Vec::new();
        let length = nodes.len() as Cell;
        let list = self.allocate(int(length + 1), span, &mut setup);
        setup.push(store(list.clone(), LENGTH, int(length)));
        for (at, node) in (ELEMENTS..).zip(nodes) {
            setup.push(store(list.clone(), at, node));
        }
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
        key_hint: Option<Type>,
        value_hint: Option<Type>,
        span: Span,
    ) -> Checked<Value> {
        if pairs.is_empty() {
            return self.list(&[], None, span);
        }
        let key_exprs: Vec<_> = pairs.iter().map(|(key, _)| key).collect();
        let value_exprs: Vec<_> = pairs.iter().map(|(_, value)| value).collect();
        let (key_nodes, key_ty) =
            self.assigning(false, |lowerer| lowerer.alike(&key_exprs, key_hint, span))?;
        let (value_nodes, value_ty) =
            self.assigning(false, |lowerer| lowerer.alike(&value_exprs, value_hint, span))?;
        let mut keys = Vec::new();
        let mut values = Vec::new();
        for (key_node, value_node) in key_nodes.iter().zip(&value_nodes) {
            let (Some(key), Some(value)) = (known(key_node), known(value_node)) else {
                let message = text!(
                    "a map's keys and values must be known at load",
                    "las claves y los valores de un mapa deben conocerse al cargar"
                );
                return Err(self.report.error(TYPE, span, message));
            };
            if !self.lacking(key_ty, key) {
                keys.push(key);
                values.push(self.unless_lacking(value_ty, value));
            }
        }
        let address = self.rom.list(&keys, &values);
        Ok(Value { node: int(address), ty: Type::Map(key_ty, value_ty), home: Home::Rom })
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
        let a = self.kept(a, &mut setup);
        let b = self.kept(b, &mut setup);
        let a_length = self.keep(self.length(&a), &mut setup);
        let b_length = self.keep(self.length(&b), &mut setup);
        let total = self.keep(offset(a_length.clone(), b_length.clone()), &mut setup);
        let list = self.allocate(offset(total.clone(), int(1)), span, &mut setup);
        // A copy brings the list's length with it. So `b` goes in first, and the last element of `a` covers
        // that cell.
        setup.push(b.copy_to(offset(list.clone(), a_length.clone()), offset(b_length, int(1))));
        setup.push(a.copy_to(list.clone(), offset(a_length, int(1))));
        setup.push(store(list.clone(), LENGTH, total));
        Value { node: then(setup, list), ty, home: Home::Fresh }
    }

    pub(super) fn contains(&mut self, [element, list]: &'d [Expr<'s>; 2]) -> Checked<Value> {
        // `n in 1..100` is two comparisons, with no list.
        if let ExprKind::Range(ends) = &list.kind {
            let mut setup = Vec::new();
            let number = self.typed(element, Type::INT)?;
            let number = self.keep(number, &mut setup);
            let above = compare(Compare::Ge, number.clone(), self.typed(&ends[0], Type::INT)?);
            let below = compare(Compare::Le, number, self.typed(&ends[1], Type::INT)?);
            return Ok(Value::one(then(setup, and(above, below)), Ty::Bool));
        }
        let (wanted, elements) = self.element_and_list(element, list)?;
        Ok(Value::one(self.holds(elements, wanted, list.span)?, Ty::Bool))
    }

    pub(super) fn holds(&mut self, list: Value, element: Node, span: Span) -> Checked<Node> {
        let mut setup = Vec::new();
        let element = self.keep(element, &mut setup);
        let constants = self.rom.elements(&list.node).map(<[Cell]>::to_vec);
        let found = match (constants, list.ty.element()) {
            (Some(set), Some(Ty::Id(kind))) => self.member(kind, &element, &set),
            (Some(set), _) if set.len() <= SHORT => equals_any(&element, &set),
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
            let index = elements.iter().position(|&cell| cell == element);
            return Ok(int(index.map_or(0, |index| index as Cell + 1)));
        }
        let mut setup = Vec::new();
        let element = self.keep(element, &mut setup);
        let passed = self.variable(int(0), &mut setup);
        let walker = self.walker(list, false, span)?;
        let found =
            self.any(walker, |_, other| Ok(seq(vec![bump(passed, 1), equal(other.node, element)])))?;
        Ok(then(setup, choose(found, Node::Get(passed), int(0))))
    }

    /// `map[key]`. A value stands as far past its key as the map is long.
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
        Ok(Value::one(then(setup, choose(nonzero(position), value, BLANK)), ty))
    }

    pub(super) fn same_list(&mut self, a: Value, b: Value, span: Span) -> Checked<Node> {
        // `xs == []` needs no loop.
        if a.node == EMPTY_LIST || b.node == EMPTY_LIST {
            return Ok(equal(self.length(&a), self.length(&b)));
        }
        let mut setup = Vec::new();
        let a = self.kept(a, &mut setup);
        let b = self.kept(b, &mut setup);
        let passed = self.variable(int(0), &mut setup);
        let as_long = equal(self.length(&a), self.length(&b));
        let walker = self.walker(a, false, span)?;
        let differ = self.any(walker, |_, element| {
            let counterpart = b.cell(Node::Get(passed));
            Ok(seq(vec![bump(passed, 1), not(equal(element.node, counterpart))]))
        })?;
        Ok(then(setup, and(as_long, not(differ))))
    }

    /// Whether `test` holds for some element.
    pub(super) fn any(
        &mut self,
        walker: Walker,
        test: impl FnOnce(&mut Self, Value) -> Checked<Node>,
    ) -> Checked<Node> {
        let mut setup = Vec::new();
        let found = self.variable(FALSE, &mut setup);
        let search = self.iterate(walker, |lowerer, element, out| {
            let holds = test(lowerer, element)?;
            Ok(when(holds, seq(vec![set(found, TRUE), Node::Break(out)])))
        })?;
        setup.push(search);
        Ok(then(setup, Node::Get(found)))
    }
}
