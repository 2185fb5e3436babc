//! `sort(x in xs: keys)`.

use rulepack_base::Span;

use super::build::{
    ELEMENTS, FALSE, LENGTH, and, binary, block, bump, choose, equal, int, load, not, offset, or, scale, seq,
    set, store, then, when,
};
use super::walks::Walker;
use super::{Home, Lowerer, Value};
use crate::Cell;
use crate::declare::Type;
use crate::ir::{Binary, Compare, Node};
use crate::report::Checked;
use crate::syntax::{Expr, Name, Walk};

/// How the keys of one element are worked out.
struct Keying {
    element: Node,
    steps: Vec<Node>,
    keys: Vec<Value>,
}

fn less(ty: Type, a: Node, b: Node) -> Node {
    let op = if ty == Type::NUM { Binary::CompareNum(Compare::Lt) } else { Binary::Compare(Compare::Lt) };
    binary(op, a, b)
}

/// Whether an element with these keys sorts before another. `other_key` reads a key of that one.
fn sorts_before(keys: &[Value], other_key: impl Fn(usize) -> Node) -> Node {
    // This starts from the last key, since each key leaves a tie to those after it.
    let mut wins_tie = FALSE;
    for (at, key) in keys.iter().enumerate().rev() {
        let theirs = other_key(at);
        let ahead = less(key.ty, key.node.clone(), theirs.clone());
        let behind = less(key.ty, theirs, key.node.clone());
        wins_tie = if wins_tie == FALSE { ahead } else { or(ahead, and(not(behind), wins_tie)) };
    }
    wins_tie
}

impl<'d, 's> Lowerer<'d, 's> {
    /// An insertion sort, which keeps ties in order and is quick for a handful of battlers.
    ///
    /// The keys of the sorted elements are kept in a second array. So each is worked out once, and a key that
    /// rolls, as in `sort(b in Battler: -b.speed, roll(100))`, rolls once for each element.
    pub(super) fn sort(
        &mut self,
        name: Name<'s>,
        walk: &'d Walk<'s>,
        mut walker: Walker,
        keys: &'d [Expr<'s>],
    ) -> Checked<Value> {
        let ty = Type::List(walker.ty);
        let (list, mut setup) = self.room_for(&mut walker);
        // The array starts with a spare set of keys, so that the first element has a neighbour's address too.
        let key_cells = scale(offset(walker.count.clone(), int(1)), keys.len() as Cell);
        let mut any_length = Vec::new();
        let key_array = self.allocate(key_cells, name.span, &mut any_length);
        let is_pair = equal(walker.count.clone(), int(2));
        let first_two = walker.first_two().filter(|_| walk.filter.is_none());
        let mut keying = None;
        let pass = self.walk(walk, walker, |lowerer, element, _| {
            let mut steps = Vec::new();
            let mut own_keys = Vec::new();
            for key in keys {
                let mut value = lowerer.expr(key, None)?;
                if value.ty != Type::BOOL {
                    value = lowerer.numeric(value, key.span)?;
                }
                own_keys.push(lowerer.kept(value, &mut steps));
            }
            keying =
                Some(Keying { element: element.node.clone(), steps: steps.clone(), keys: own_keys.clone() });
            steps.extend(lowerer.insert_sorted(&list, key_array, element.node, &own_keys, name.span));
            Ok(seq(steps))
        })?;
        let mut sorting = then(any_length, pass);
        if let Some(first_two) = first_two
            && let Some(keying) = keying
            && let Some(of_pair) = self.sort_pair(&list, first_two, keying)
        {
            sorting = choose(is_pair, of_pair, sorting);
        }
        setup.push(sorting);
        Ok(Value { node: then(setup, list), ty, home: Home::Fresh })
    }

    /// A single battle sorts its two battlers several times a round. One comparison does that, with no array.
    fn sort_pair(&mut self, list: &Node, [first, second]: [Node; 2], keying: Keying) -> Option<Node> {
        let Node::Get(element) = keying.element else { return None };
        // The keys' code is copied twice. With a sort in it, which makes a list, it would triple at each level.
        if keying.steps.iter().any(|step| step.contains(&mut |node| matches!(node, Node::Alloc(..)))) {
            return None;
        }
        let mut steps = Vec::new();
        // A key may change the list, so the element is kept.
        let first = Node::Get(self.variable(first, &mut steps));
        steps.push(set(element, first.clone()));
        steps.extend(keying.steps.clone());
        let mut first_keys = Vec::new();
        for key in &keying.keys {
            first_keys.push(self.variable(key.node.clone(), &mut steps));
        }
        steps.push(set(element, second));
        steps.extend(keying.steps);
        let is_reversed = sorts_before(&keying.keys, |at| Node::Get(first_keys[at]));
        let is_reversed = Node::Get(self.variable(is_reversed, &mut steps));
        let second = Node::Get(element);
        steps.push(store(list.clone(), ELEMENTS, choose(is_reversed.clone(), second.clone(), first.clone())));
        steps.push(store(list.clone(), ELEMENTS + 1, choose(is_reversed, first, second)));
        Some(then(steps, store(list.clone(), LENGTH, int(2))))
    }

    /// Opens a gap at the end of `list`, moves it towards the front as far as `keys` say, and puts `element`
    /// there.
    fn insert_sorted(
        &mut self,
        list: &Node,
        key_array: Node,
        element: Node,
        keys: &[Value],
        span: Span,
    ) -> Vec<Node> {
        let mut steps = Vec::new();
        let key_count = keys.len() as Cell;
        let length = self.keep(load(list.clone(), LENGTH), &mut steps);
        let gap = self.variable(length.clone(), &mut steps);
        // The address of the keys of the element just before the gap. The gap's own keys follow them.
        let neighbour = self.variable(offset(key_array, scale(length.clone(), key_count)), &mut steps);
        let set_gap_key = |at: usize, key| store(Node::Get(neighbour), (keys.len() + at) as u32, key);
        let before_gap = || offset(list.clone(), Node::Get(gap));

        let done = self.label();
        let neighbour_key = |at| load(Node::Get(neighbour), at as u32);
        let is_in_place = or(equal(Node::Get(gap), int(0)), not(sorts_before(keys, neighbour_key)));
        let mut shift = vec![when(is_in_place, Node::Break(done))];
        for at in 0..keys.len() {
            shift.push(set_gap_key(at, neighbour_key(at)));
        }
        shift.push(store(before_gap(), 1, load(before_gap(), 0)));
        shift.push(bump(gap, -1));
        shift.push(bump(neighbour, -key_count));
        // How far the gap moves is not known at the start, so each move takes its own step.
        shift.push(Node::Charge(Box::new(int(1)), self.plain(span)));
        steps.push(block(done, Node::Loop(Box::new(seq(shift)))));

        for (at, key) in keys.iter().enumerate() {
            steps.push(set_gap_key(at, key.node.clone()));
        }
        steps.push(store(before_gap(), 1, element));
        steps.push(store(list.clone(), LENGTH, offset(length, int(1))));
        steps
    }
}
