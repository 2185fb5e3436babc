//! Gives each loop that is nearly always short a quick way through. This is what fits the code to a format.
//!
//! In a single battle, `for b in field.standing` takes two turns at most, and `for ally in b.allies` takes none.
//! Setting up such a loop costs more than running it. The quick way keeps the elements in variables, and so
//! needs no copy of the list. A longer list still takes the whole loop, which moves to a part.
//!
//! Both ways take the same steps. The quick one cannot run long, so it leaves the test of that limit for later.

use super::build::{choose, compare, set};
use super::outline::{Outliner, Parts};
use super::walks::{Reading, Snapshot, Walk, read_gauge};
use crate::ir::{Binary, Cell, Compare, Function, Local, Node, Rarity};
use crate::optimise::inline::common_size;

/// A loop's body is written out once for each turn if that adds no more than this many nodes, or twice as many
/// for a loop of more than two turns.
const MOST_NODES_ADDED: usize = 64;

/// `callee_size` says how many nodes a call of a function will become.
pub(super) fn unroll(function: &mut Function, parts: &mut Parts, callee_size: &impl Fn(usize) -> usize) {
    let mut body = function.body.take();
    let outliner = Outliner::new(function, &body, parts);
    Unroller { outliner, callee_size }.visit(&mut body);
    function.body = body;
}

struct Unroller<'a, F> {
    outliner: Outliner<'a>,
    callee_size: &'a F,
}

impl<F: Fn(usize) -> usize> Unroller<'_, F> {
    fn visit(&mut self, node: &mut Node) {
        if node.is_rare() {
            return;
        }
        if let Node::Seq(nodes) = node
            && let Some(plan) = self.plan(nodes)
        {
            return self.rewrite(nodes, plan);
        }
        node.each_child_mut(|child| self.visit(child));
    }

    /// How to shorten the loop at the end of `nodes`, if there is one and that would gain anything.
    fn plan(&self, nodes: &[Node]) -> Option<Plan> {
        let [setup @ .., gauge, whole_loop @ Node::Block(..)] = nodes else { return None };
        let reading = read_gauge(gauge)?;
        let snapshot = Snapshot::of(setup);
        if reading.most == 0 {
            return Some(Plan { reading, snapshot, turns: Turns::None });
        }
        let walk = Walk::of(whole_loop)?;
        let size: usize = walk.work.iter().map(|node| common_size(node, self.callee_size)).sum();
        let copies = reading.most as usize - 1;
        let turns = if size * copies <= MOST_NODES_ADDED * copies.min(2) {
            Turns::WrittenOut(walk)
        } else if reading.most == 2 && snapshot.is_some() {
            Turns::TwiceThrough(walk)
        } else {
            return None;
        };
        Some(Plan { reading, snapshot, turns })
    }

    fn rewrite(&mut self, nodes: &mut Vec<Node>, Plan { reading, snapshot, turns }: Plan) {
        let whole_loop = nodes.split_off(nodes.len() - 1);
        // The gauge has served its purpose.
        nodes.pop();
        let counts_turns = nodes.pop();
        let charge = nodes.iter().rposition(|node| matches!(node, Node::Charge(..)));
        // Only the slow way takes a copy of the list, and looks at the steps that are left.
        let mut slow_way = match (&snapshot, charge) {
            (Some(snapshot), _) => {
                let setup = nodes.split_off(snapshot.at);
                nodes.push(set(snapshot.count, snapshot.cell(0)));
                setup
            }
            (None, Some(charge)) => vec![nodes.remove(charge)],
            (None, None) => Vec::new(),
        };
        nodes.extend(counts_turns);
        slow_way.extend(whole_loop);
        let mut slow_way = Node::Seq(slow_way);
        self.outliner.move_out_a_copy(&mut slow_way);
        let slow_way = Node::Aside(Rarity::Rare, Box::new(slow_way));

        let mut quick_way = match turns {
            Turns::None => Node::NOTHING,
            Turns::WrittenOut(walk) => self.quick_way(walk, &reading, snapshot, write_out),
            Turns::TwiceThrough(walk) => self.quick_way(walk, &reading, snapshot, twice_through),
        };
        if charge.is_some() && reading.most > 0 {
            quick_way = Node::Seq(vec![Node::Owe(Box::new(Node::Get(reading.turns))), quick_way]);
        }
        let mut is_unusual = compare(reading.turns, Compare::Gt, reading.most);
        if reading.is_exact {
            // The usual passes then drop each test for the loop's end.
            is_unusual = compare(reading.turns, Compare::Ne, reading.most);
            quick_way = Node::Seq(vec![set(reading.turns, Node::Const(reading.most)), quick_way]);
        }
        nodes.push(choose(is_unusual, slow_way, quick_way));
    }

    /// `arrange` makes the turns, given the variable with their number and what reads each element.
    fn quick_way(
        &mut self,
        mut walk: Walk,
        reading: &Reading,
        snapshot: Option<Snapshot>,
        arrange: fn(&Walk, Local, &[Node]) -> Vec<Node>,
    ) -> Node {
        // The slow way has its own copy of the work, in which the inner loops stay whole.
        walk.work.iter_mut().for_each(|node| self.visit(node));
        let mut steps = Vec::new();
        let mut elements = Vec::new();
        for turn in 0..reading.most {
            elements.push(match &snapshot {
                // The work may change the list, so each element is read before any of it.
                Some(snapshot) => {
                    let kept = self.outliner.new_local();
                    steps.push(set(kept, snapshot.cell(turn + 1)));
                    Node::Get(kept)
                }
                None => element_at(&walk, turn),
            });
        }
        steps.extend(arrange(&walk, reading.turns, &elements));
        Node::Block(walk.out, Box::new(Node::Seq(steps)))
    }
}

struct Plan {
    reading: Reading,
    snapshot: Option<Snapshot>,
    turns: Turns,
}

/// How the quick way takes its turns.
enum Turns {
    None,
    /// With a copy of the work for each.
    WrittenOut(Walk),
    /// Two at most, through one copy of work that is too long to repeat.
    TwiceThrough(Walk),
}

fn write_out(walk: &Walk, turns: Local, elements: &[Node]) -> Vec<Node> {
    let mut steps = Vec::new();
    for (turn, element) in (0..).zip(elements) {
        steps.push(leave_if(walk, turns, turn));
        steps.push(set(walk.element, element.clone()));
        steps.extend(walk.work.iter().cloned());
    }
    steps
}

/// Here `turns` counts down.
fn twice_through(walk: &Walk, turns: Local, elements: &[Node]) -> Vec<Node> {
    let mut turn = walk.work.clone();
    turn.push(leave_if(walk, turns, 1));
    turn.push(set(turns, Node::Const(1)));
    turn.push(set(walk.element, elements[1].clone()));
    vec![
        leave_if(walk, turns, 0),
        set(walk.element, elements[0].clone()),
        Node::Loop(Box::new(Node::Seq(turn))),
    ]
}

/// Leaves the loop if `turns` is that number.
fn leave_if(walk: &Walk, turns: Local, number: Cell) -> Node {
    choose(compare(turns, Compare::Eq, number), Node::Break(walk.out), Node::NOTHING)
}

/// What the loop reads on that turn, while the cursor stays at the start.
fn element_at(walk: &Walk, turn: Cell) -> Node {
    fn shift(node: &mut Node, cursor: Local, distance: Cell) {
        if *node == Node::Get(cursor) {
            *node = Node::Binary(Binary::Offset, Box::new(node.take()), Box::new(Node::Const(distance)));
        } else {
            node.each_child_mut(|child| shift(child, cursor, distance));
        }
    }
    let mut read = walk.read.clone();
    shift(&mut read, walk.cursor, turn * walk.step);
    read
}
