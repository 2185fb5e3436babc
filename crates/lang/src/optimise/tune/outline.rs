//! Moves long stretches that seldom run to functions of their own, called parts.
//!
//! A branch hint moves only the first few instructions of a stretch out of the way. A call is just that long.
//!
//! - A part takes the variables that it shares with the rest of its function.
//! - It hands back those that it sets in the free cells at the top of the scratch space.
//! - Its result is the stretch's value, or else the number of the `Break` that left the stretch, or 0.

use indexmap::IndexMap;

use super::build::{choose, compare, set};
use super::walks::is_gauge;
use crate::ir::{Cell, Compare, FuncId, Function, Label, Local, Node, Rarity};
use crate::optimise::inline::common_size;
use crate::optimise::slots::rename;
use crate::state::SLACK;

/// A stretch of at most this many nodes is no longer than the call that would take its place.
const SHORT: usize = 12;
/// An occasional stretch pays for its call more often than a rare one, so it stays in place up to this size.
const MEDIUM: usize = 40;
/// A stretch that shares more variables than this stays where it is.
const MOST_SHARED: usize = 32;
/// The block that a part leaves in place of any block outside it. No function has this many labels.
const END: Label = Label(u32::MAX);

/// The parts made so far. Their numbers follow those of the module's own functions.
pub(super) struct Parts {
    next: usize,
    /// Those that have not been taken yet, each after the parts that it calls.
    new: Vec<(usize, Function)>,
}

impl Parts {
    pub fn after(function_count: usize) -> Self {
        Self { next: function_count, new: Vec::new() }
    }

    /// One more than the highest number of any function or part.
    pub fn end(&self) -> usize {
        self.next
    }

    pub fn take(&mut self) -> Vec<(usize, Function)> {
        std::mem::take(&mut self.new)
    }

    fn add(&mut self, part: Function) -> FuncId {
        self.new.push((self.next, part));
        self.next += 1;
        FuncId(self.next as u32 - 1)
    }
}

pub(super) fn outline(function: &mut Function, parts: &mut Parts) {
    // A function that is rare as a whole has no common code to make room for.
    if function.body.is_rare() {
        return;
    }
    let mut body = function.body.take();
    Outliner::new(function, &body, parts).visit(&mut body, true);
    function.body = body;
}

pub(super) struct Outliner<'a> {
    function: &'a mut Function,
    /// How often the whole function reads or sets each variable.
    mentions: Vec<i32>,
    parts: &'a mut Parts,
}

/// How a stretch uses one variable.
#[derive(Clone, Copy, Default)]
struct Use {
    mentions: i32,
    is_set: bool,
}

/// What ties a stretch to the rest of its function.
struct Ties {
    shared: Vec<Local>,
    /// Those of `shared` that it sets.
    changed: Vec<Local>,
    /// The rest of its variables.
    own: Vec<Local>,
    /// The blocks outside it that it may leave.
    exits: Vec<Label>,
}

impl Ties {
    fn allow_a_part(&self, is_used: bool) -> bool {
        // The one result cannot be both a value and the number of a way out.
        let has_two_results = is_used && !self.exits.is_empty();
        !has_two_results && self.shared.len() <= MOST_SHARED && self.changed.len() <= SLACK
    }
}

impl<'a> Outliner<'a> {
    /// `body` has been taken out of `function`, to be changed.
    pub fn new(function: &'a mut Function, body: &Node, parts: &'a mut Parts) -> Self {
        function.locals = function.locals.max(function.params);
        let mut mentions = vec![0; function.locals as usize];
        // The caller sets a parameter, which counts as a mention outside every stretch.
        mentions[..function.params as usize].fill(1);
        let mut outliner = Self { function, mentions, parts };
        outliner.count_mentions(body, 1);
        outliner
    }

    pub fn new_local(&mut self) -> Local {
        self.mentions.push(0);
        self.function.locals += 1;
        Local(self.function.locals - 1)
    }

    fn count_mentions(&mut self, node: &Node, each: i32) {
        node.each_node(&mut |node| {
            if let Node::Get(local) | Node::Set(local, ..) = node {
                self.mentions[local.0 as usize] += each;
            }
        });
    }

    /// Moves out a rare statement, of which the caller keeps a copy in the function.
    pub fn move_out_a_copy(&mut self, stretch: &mut Node) {
        let ties = self.ties(stretch);
        if ties.allow_a_part(false) {
            self.replace(stretch, &ties, Rarity::Rare, false);
        }
    }

    /// `is_used` says whether anything takes the node's value.
    fn visit(&mut self, node: &mut Node, is_used: bool) {
        match node {
            Node::Aside(rarity, stretch) => {
                self.visit(stretch, is_used);
                self.move_out(stretch, *rarity, is_used);
            }
            Node::Seq(nodes) => {
                let count = nodes.len();
                for (number, node) in (1..).zip(nodes) {
                    self.visit(node, is_used && number == count);
                }
            }
            Node::If(test, yes, no) => {
                self.visit(test, true);
                self.visit(yes, is_used);
                self.visit(no, is_used);
            }
            Node::Switch(key, cases) => {
                self.visit(key, true);
                cases.iter_mut().for_each(|(_, case)| self.visit(case, false));
            }
            Node::Block(_, body) | Node::Loop(body) => self.visit(body, false),
            Node::Scope(_, body) => self.visit(body, is_used),
            _ => node.each_child_mut(|child| self.visit(child, true)),
        }
    }

    fn move_out(&mut self, stretch: &mut Node, rarity: Rarity, is_used: bool) {
        let most_in_place = match rarity {
            Rarity::Occasional => MEDIUM,
            Rarity::Rare => SHORT,
        };
        if common_size(stretch, &|_| 0) <= most_in_place || is_gauge(stretch) {
            return;
        }
        let ties = self.ties(stretch);
        if ties.allow_a_part(is_used) {
            self.count_mentions(stretch, -1);
            self.replace(stretch, &ties, rarity, is_used);
        }
    }

    fn replace(&mut self, stretch: &mut Node, ties: &Ties, rarity: Rarity, is_used: bool) {
        let mut part = self.part(stretch.take(), ties, is_used);
        if rarity == Rarity::Rare {
            part.body = Node::Aside(rarity, Box::new(part.body));
        }
        let id = self.parts.add(part);
        *stretch = self.call(id, ties);
        self.count_mentions(stretch, 1);
    }

    fn ties(&self, stretch: &Node) -> Ties {
        let mut uses: IndexMap<Local, Use> = IndexMap::new();
        let mut own_blocks = Vec::new();
        let mut exits = Vec::new();
        stretch.each_node(&mut |node| match node {
            Node::Get(local) | Node::Set(local, ..) => {
                let usage = uses.entry(*local).or_default();
                usage.mentions += 1;
                usage.is_set |= matches!(node, Node::Set(..));
            }
            Node::Block(label, _) => own_blocks.push(*label),
            Node::Break(label) if !own_blocks.contains(label) && !exits.contains(label) => exits.push(*label),
            _ => {}
        });
        let mut ties = Ties { shared: Vec::new(), changed: Vec::new(), own: Vec::new(), exits };
        for (local, usage) in uses {
            if usage.mentions == self.mentions[local.0 as usize] {
                ties.own.push(local);
                continue;
            }
            ties.shared.push(local);
            if usage.is_set {
                ties.changed.push(local);
            }
        }
        ties
    }

    /// The function that runs a stretch.
    fn part(&self, mut stretch: Node, ties: &Ties, is_used: bool) -> Function {
        let numbers: IndexMap<Local, Local> =
            ties.shared.iter().chain(&ties.own).copied().zip((0..).map(Local)).collect();
        let result = Local(numbers.len() as u32);
        rename(&mut stretch, &mut |local| numbers[&local]);
        redirect_exits(&mut stretch, &ties.exits, result);

        let mut steps = Vec::new();
        if is_used {
            steps.push(set(result, stretch));
        } else {
            steps.push(set(result, Node::Const(0)));
            steps.push(Node::Block(END, Box::new(stretch)));
        }
        for (offset, local) in (0..).zip(&ties.changed) {
            let value = Box::new(Node::Get(numbers[local]));
            steps.push(Node::Store { base: Box::new(Node::Mark), offset, value, site: None, table: None });
        }
        steps.push(Node::Get(result));
        let body = Node::Seq(steps);
        Function { site: self.function.site, params: ties.shared.len() as u32, locals: result.0 + 1, body }
    }

    /// What takes the place of the stretch.
    fn call(&mut self, part: FuncId, ties: &Ties) -> Node {
        let result = self.new_local();
        let args = ties.shared.iter().copied().map(Node::Get).collect();
        let mut steps = vec![set(result, Node::Call(part, args, self.function.site))];
        for (offset, &local) in (0..).zip(&ties.changed) {
            steps.push(set(local, Node::Load(Box::new(Node::Mark), offset)));
        }
        for (number, &exit) in (1..).zip(&ties.exits) {
            steps.push(choose(compare(result, Compare::Eq, number), Node::Break(exit), Node::NOTHING));
        }
        steps.push(Node::Get(result));
        Node::Seq(steps)
    }
}

/// Makes each `Break` out of the stretch note its number in `result`, and go to the part's end.
fn redirect_exits(node: &mut Node, exits: &[Label], result: Local) {
    if let Node::Break(label) = node
        && let Some(index) = exits.iter().position(|exit| exit == label)
    {
        *node = Node::Seq(vec![set(result, Node::Const(index as Cell + 1)), Node::Break(END)]);
        return;
    }
    node.each_child_mut(|child| redirect_exits(child, exits, result));
}
