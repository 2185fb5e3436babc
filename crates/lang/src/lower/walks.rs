//! Loops over lists, ranges, kinds and tables.
//!
//! - Every loop knows its number of turns at the start. It takes them all from `Steps` then, and none later.
//! - `for b in Battler` and `for n in 1..6` make no list. They count through addresses or numbers.

use rulepack_base::{Span, text};

use super::build::{
    BLANK, ELEMENTS, LENGTH, STATE_START, TRUE, and, binary, block, bump, choose, compare, equal, int, known,
    load, offset, scale, seq, set, store, then, when,
};
use super::frame::Bound;
use super::lists::MAX_CONSTANT;
use super::{Home, Lowerer, Value};
use crate::declare::Type;
use crate::ir::{Binary, Compare, Label, Node};
use crate::layout::Size;
use crate::report::{Checked, Reported};
use crate::syntax::{Expr, ExprKind, Name, Walk};
use crate::{Cell, TableId, Ty};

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
    /// What reads each of the first two elements, if it walks a list.
    pub fn first_two(&self) -> Option<[Node; 2]> {
        let list = self.list.as_ref()?;
        Some([0, 1].map(|turn| list.cell(int(ELEMENTS + turn))))
    }

    /// For `Move[3]` and the like: the element at `position` of a walker with no list.
    pub fn element_at(self, position: Node) -> Node {
        let exists = within(&position, self.count);
        choose(exists, offset(self.first, scale(position, self.step)), BLANK)
    }
}

/// The rows of a table.
pub(super) struct Extent {
    pub first: Node,
    pub count: Node,
}

/// Whether `position` is from 0 to `count - 1`.
pub(super) fn within(position: &Node, count: Node) -> Node {
    and(compare(Compare::Ge, position.clone(), int(0)), compare(Compare::Lt, position.clone(), count))
}

impl<'d, 's> Lowerer<'d, 's> {
    /// Whether `expr` is the name of a kind or a table.
    pub(super) fn names_whole(&self, expr: &Expr<'s>) -> bool {
        let ExprKind::Name(name) = &expr.kind else { return false };
        self.decls.kinds.contains_key(name.text) || self.decls.tables.contains_key(name.text)
    }

    /// A walker for a range, a kind or a table, which need no list.
    pub(super) fn counted(&mut self, expr: &'d Expr<'s>) -> Checked<Option<Walker>> {
        match &expr.kind {
            ExprKind::Name(name) => Ok(self.named_walker(*name)),
            ExprKind::Range(ends) => {
                let mut setup = Vec::new();
                let first = self.typed(&ends[0], Type::INT)?;
                let first = self.keep(first, &mut setup);
                let last = self.typed(&ends[1], Type::INT)?;
                let site = self.plain(expr.span);
                let distance = binary(Binary::Sub(site), last, first.clone());
                let count = binary(Binary::Add(site), distance, int(1));
                Ok(Some(Walker { first, ..self.times(count, setup, expr.span) }))
            }
            _ => Ok(None),
        }
    }

    /// Counts `count` turns from 0.
    pub(super) fn times(&mut self, count: Node, mut setup: Vec<Node>, span: Span) -> Walker {
        let count = self.keep(binary(Binary::Max, count, int(0)), &mut setup);
        Walker { setup, count, first: int(0), step: 1, list: None, ty: Ty::Int, span }
    }

    /// A walker for the kind or the table of this name.
    fn named_walker(&mut self, Name { text, span }: Name<'s>) -> Option<Walker> {
        let mut setup = Vec::new();
        if let Some(kind) = self.decls.kind_named(text) {
            let count = int(self.decls.kinds[kind.index()].listed as Cell);
            // IDs count from 1.
            return Some(Walker { setup, count, first: int(1), step: 1, list: None, ty: Ty::Id(kind), span });
        }
        let table = self.decls.table_named(text)?;
        let extent = self.extent(table);
        let count = self.keep(extent.count, &mut setup);
        let first = self.keep(extent.first, &mut setup);
        let step = self.decls.tables[table.index()].layout.stride.into();
        Some(Walker { setup, count, first, step, list: None, ty: Ty::Row(table), span })
    }

    /// Known at load if the rules fix the table's size. If the host sizes it, its header in the state tells.
    pub(super) fn extent(&self, table: TableId) -> Extent {
        let layout = &self.decls.tables[table.index()].layout;
        match layout.size {
            Size::Fixed { rows, base } => Extent { first: int(base), count: int(rows) },
            _ => Extent {
                first: load(STATE_START, layout.header),
                count: load(STATE_START, layout.header + 1),
            },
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
        Ok(Walker { setup, count, first: int(ELEMENTS), step: 1, list: Some(list), ty, span })
    }

    pub(super) fn walker_of(&mut self, over: &'d Expr<'s>, steady: bool) -> Checked<Walker> {
        self.assigning(false, |lowerer| match lowerer.counted(over)? {
            Some(walker) => Ok(walker),
            None => {
                let list = lowerer.listed(over, None)?;
                lowerer.walker(list, steady, over.span)
            }
        })
    }

    /// A loop. `body` gets the element, and the label that leaves the loop.
    pub(super) fn iterate(
        &mut self,
        walker: Walker,
        body: impl FnOnce(&mut Self, Value, Label) -> Checked<Node>,
    ) -> Checked<Node> {
        let Walker { mut setup, count, mut first, step, list, ty, span } = walker;
        let is_short = matches!(list, Some(Value { home: Home::State(..=SHORT), .. }));
        // A list that is known not to be in the ROM is walked by address, which saves an addition on each
        // turn.
        let by_address = matches!(list, Some(Value { home: Home::State(_) | Home::Fresh, .. }));
        if by_address && let Some(list) = &list {
            first = list.node.clone();
        }
        let charge = Node::Charge(Box::new(count.clone()), self.plain(span));
        let charge_at = setup.len();
        let cursor = self.variable(first.clone(), &mut setup);
        let mut end = self.keep(offset(first, scale(count.clone(), step)), &mut setup);
        // In `repeat n: n += 1`, the end would be the rule's own variable. It needs one that the body cannot
        // change.
        if known(&end).is_none() {
            end = Node::Get(self.variable(end, &mut setup));
        }
        let element = self.local();
        let out = self.label();
        let read = match list {
            Some(_) if by_address => load(Node::Get(cursor), ELEMENTS),
            Some(list) => list.cell(Node::Get(cursor)),
            None => Node::Get(cursor),
        };
        let work = self.tidily(|lowerer| {
            lowerer.scoped(|lowerer| body(lowerer, Value::one(Node::Get(element), ty), out))
        })?;
        // Only now is it known whether the body could make a short walk take long.
        if !is_short || work.contains(&mut |node| matches!(node, Node::Loop(_) | Node::Call(..))) {
            setup.insert(charge_at, charge);
        }
        // Tuning finds the number of turns here, just before the loop. See `optimise/tune/walks.rs`.
        self.variable(count, &mut setup);
        let leave_at_end = when(equal(Node::Get(cursor), end), Node::Break(out));
        let turn = seq(vec![leave_at_end, set(element, read), bump(cursor, step), work]);
        Ok(then(setup, block(out, Node::Loop(Box::new(turn)))))
    }

    /// A test that may be left out, as a `where` may. Then it passes.
    pub(super) fn optional_test(&mut self, test: Option<&'d Expr<'s>>) -> Checked<Node> {
        match test {
            Some(test) => self.test(test),
            None => Ok(TRUE),
        }
    }

    /// A loop that binds the walk's variable and applies its filter.
    pub(super) fn walk(
        &mut self,
        walk: &'d Walk<'s>,
        walker: Walker,
        body: impl FnOnce(&mut Self, Value, Label) -> Checked<Node>,
    ) -> Checked<Node> {
        self.iterate(walker, |lowerer, element, out| {
            lowerer.bind(walk.var.text, Bound::Fixed(element.clone()));
            let wanted = lowerer.optional_test(walk.filter.as_ref());
            let work = body(lowerer, element, out);
            Ok(when(wanted?, work?))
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
        let list = self.allocate(offset(walker.count.clone(), int(1)), walker.span, &mut setup);
        setup.push(store(list.clone(), LENGTH, int(0)));
        (list, setup)
    }
}

/// Appends to a list that has room. `element` must not change the list.
fn push(list: &Node, element: Node) -> Node {
    let length = || load(list.clone(), LENGTH);
    let write = store(offset(list.clone(), length()), ELEMENTS, element);
    let grow = store(list.clone(), LENGTH, offset(length(), int(1)));
    seq(vec![write, grow])
}
