//! Loops over lists, ranges, kinds and tables. Each pays for all its turns before the first.

use rulepack_base::{Span, text};

use super::build::{
    FALSE, TRUE, binary, block, bump, equal, int, known, load, offset, scale, seq, set, store, then, when,
};
use super::frame::Bound;
use super::lists::MAX_CONSTANT;
use super::{Home, Lowerer, Value};
use crate::declare::Type;
use crate::ir::{Binary, Label, Node};
use crate::layout::Size;
use crate::report::{Checked, Reported};
use crate::syntax::{Expr, ExprKind, Name, Walk};
use crate::{Cell, Ty};

/// A walk of at most this many turns is free, unless it holds a loop or a call.
const SHORT: u32 = 32;

/// A counter, and how to get each element from it.
pub(super) struct Walker {
    pub setup: Vec<Node>,
    /// This and `first` can be read twice.
    pub count: Node,
    first: Node,
    step: Cell,
    /// The list that the counter indexes. Without one, the counter is the element.
    list: Option<Value>,
    pub ty: Ty,
    span: Span,
}

impl Walker {
    /// The count, the first element, the step and the type of a walker with no list.
    pub fn open(mut self, setup: &mut Vec<Node>) -> (Node, Node, Cell, Ty) {
        setup.append(&mut self.setup);
        (self.count, self.first, self.step, self.ty)
    }
}

impl<'d, 's> Lowerer<'d, 's> {
    /// Whether `expr` is the name of a kind or a table.
    pub(super) fn names_whole(&self, expr: &Expr<'s>) -> bool {
        let decls = self.decls;
        matches!(&expr.kind, ExprKind::Name(name) if decls.kinds.contains_key(name.text) || decls.tables.contains_key(name.text))
    }

    /// A walker for a range, a kind or a table, which need no list.
    pub(super) fn counted(&mut self, expr: &'d Expr<'s>) -> Checked<Option<Walker>> {
        match &expr.kind {
            ExprKind::Name(name) => Ok(self.named_walker(*name)),
            ExprKind::Range(ends) => {
                let mut setup = Vec::new();
                let first = self.typed(&ends[0], Type::INT)?;
                let first = self.keep(first, &mut setup);
                let (last, site) = (self.typed(&ends[1], Type::INT)?, self.plain(expr.span));
                let count = binary(Binary::Add(site), binary(Binary::Sub(site), last, first.clone()), TRUE);
                Ok(Some(Walker { first, ..self.times(count, setup, expr.span) }))
            }
            _ => Ok(None),
        }
    }

    /// Counts `count` turns from 0.
    pub(super) fn times(&mut self, count: Node, mut setup: Vec<Node>, span: Span) -> Walker {
        let count = self.keep(binary(Binary::Max, count, FALSE), &mut setup);
        Walker { setup, count, first: FALSE, step: 1, list: None, ty: Ty::Int, span }
    }

    fn named_walker(&mut self, Name { text, span }: Name<'s>) -> Option<Walker> {
        let mut setup = Vec::new();
        let (count, first, step, ty) = match self.decls.kind_named(text) {
            Some(kind) => (int(self.decls.kinds[kind.index()].listed as Cell), TRUE, 1, Ty::Id(kind)),
            None => {
                let table = self.decls.table_named(text)?;
                let (first, count) = self.extent(table);
                let stride = self.decls.tables[table.index()].layout.stride.into();
                (self.keep(count, &mut setup), self.keep(first, &mut setup), stride, Ty::Row(table))
            }
        };
        Some(Walker { setup, count, first, step, list: None, ty, span })
    }

    /// A table's first row, and how many it has.
    pub(super) fn extent(&self, table: crate::TableId) -> (Node, Node) {
        let layout = &self.decls.tables[table.index()].layout;
        match layout.size {
            Size::Fixed { rows, base } => (int(base), int(rows)),
            _ => (load(FALSE, layout.header), load(FALSE, layout.header + 1)),
        }
    }

    /// With `steady`, changes to the list during the walk go unseen.
    pub(super) fn walker(&mut self, list: Value, steady: bool, span: Span) -> Checked<Walker> {
        let ty = list.ty.element().ok_or_else(|| {
            self.mismatch(list.ty, text!("a list of a known type", "una lista de tipo conocido"), span)
        })?;
        let mut setup = Vec::new();
        let list = if steady { self.snapshot(list, span, &mut setup) } else { self.kept(list, &mut setup) };
        let count = self.keep(self.length(&list), &mut setup);
        Ok(Walker { setup, count, first: TRUE, step: 1, list: Some(list), ty, span })
    }

    pub(super) fn walker_of(&mut self, over: &'d Expr<'s>, steady: bool) -> Checked<Walker> {
        self.assigning(false, |l| match l.counted(over)? {
            Some(walker) => Ok(walker),
            None => l.listed(over, None).and_then(|list| l.walker(list, steady, over.span)),
        })
    }

    /// A loop. `body` gets the element, and the label that leaves the loop.
    pub(super) fn iterate(
        &mut self,
        walker: Walker,
        body: impl FnOnce(&mut Self, Value, Label) -> Checked<Node>,
    ) -> Checked<Node> {
        let Walker { mut setup, count, mut first, step, mut list, ty, span } = walker;
        let short = matches!(list, Some(Value { home: Home::State(..=SHORT), .. }));
        // A list that is known to be in the state is walked by address.
        let direct =
            list.take_if(|list| matches!(list.home, Home::State(_) | Home::Fresh)).map(|list| list.node);
        if let Some(address) = &direct {
            first = address.clone();
        }
        let (charge, charge_at) = (Node::Charge(Box::new(count.clone()), self.plain(span)), setup.len());
        let cursor = self.variable(first.clone(), &mut setup);
        let end = self.keep(offset(first, scale(count, step)), &mut setup);
        let end = if known(&end).is_some() { end } else { Node::Get(self.variable(end, &mut setup)) };
        let (element, out, at) = (self.local(), self.label(), Node::Get(cursor));
        let read = match list {
            Some(list) => list.cell(at.clone()),
            None if direct.is_some() => load(at.clone(), 1),
            None => at.clone(),
        };
        let body = self.tidily(|l| l.scoped(|l| body(l, Value::one(Node::Get(element), ty), out)))?;
        if !short || body.contains(&mut |node| matches!(node, Node::Loop(_) | Node::Call(..))) {
            setup.insert(charge_at, charge);
        }
        let turn =
            seq(vec![when(equal(at, end), Node::Break(out)), set(element, read), bump(cursor, step), body]);
        Ok(then(setup, block(out, Node::Loop(Box::new(turn)))))
    }

    /// A loop that binds the walk's variable and applies its filter.
    pub(super) fn walk(
        &mut self,
        walk: &'d Walk<'s>,
        walker: Walker,
        body: impl FnOnce(&mut Self, Value, Label) -> Checked<Node>,
    ) -> Checked<Node> {
        self.iterate(walker, |l, element, out| {
            l.bind(walk.var.text, Bound::Fixed(element.clone()));
            let wanted = walk.filter.as_ref().map_or(Ok(TRUE), |filter| l.test(filter));
            let body = body(l, element, out);
            Ok(when(wanted?, body?))
        })
    }

    /// A whole kind or table as a list.
    pub(super) fn whole(&mut self, name: Name<'s>) -> Checked<Value> {
        let walker = self.named_walker(name).ok_or(Reported)?;
        self.spell_out(walker)
    }

    /// A range, a kind or a table as a list.
    pub(super) fn gather(&mut self, expr: &'d Expr<'s>) -> Checked<Value> {
        let walker = self.counted(expr)?.ok_or(Reported)?;
        self.spell_out(walker)
    }

    fn spell_out(&mut self, mut walker: Walker) -> Checked<Value> {
        let ty = Type::List(walker.ty);
        if let (Some(first), Some(count)) = (known(&walker.first), known(&walker.count))
            && count <= MAX_CONSTANT as Cell
        {
            let cells: Vec<Cell> = (0..count).map(|at| first + at * walker.step).collect();
            return Ok(Value { node: int(self.rom.list(&cells, &[])), ty, home: Home::Rom });
        }
        let (list, mut setup) = self.room_for(&mut walker);
        setup.push(self.iterate(walker, |_, element, _| Ok(push(&list, element.node)))?);
        Ok(Value { node: then(setup, list), ty, home: Home::Fresh })
    }

    /// An empty list with room for all that `walker` yields, and what sets both up.
    pub(super) fn room_for(&mut self, walker: &mut Walker) -> (Node, Vec<Node>) {
        let mut setup = std::mem::take(&mut walker.setup);
        let list = self.allocate(offset(walker.count.clone(), TRUE), walker.span, &mut setup);
        setup.push(store(list.clone(), 0, FALSE));
        (list, setup)
    }
}

/// Appends to a list that has room. `element` must not change the list.
fn push(list: &Node, element: Node) -> Node {
    let length = || load(list.clone(), 0);
    seq(vec![
        store(offset(list.clone(), length()), 1, element),
        store(list.clone(), 0, offset(length(), TRUE)),
    ])
}
