//! Runs the intermediate form down every path of rolls at once.
//!
//! - The guard is 1 on the paths that are running. A write changes only those, and paths that part at a test
//!   are one again after it.
//! - An operand is narrowed to the guard before it is used, so a fault is always one that can happen.
//! - Scratch space is never freed, since a waiting path may still need it.

use super::OddsError;
use super::diagram::{Diagram, NO, Uncertain, YES, ZERO};
use crate::arith::{sides, sides_below};
use crate::ir::{Label, Node};
use crate::memory::{index, read};
use crate::state::SCRATCH_LIMIT;
use crate::{Cell, Fault, FaultKind, Program, Site, SiteKind};

/// The most nodes that may be open at once, which keeps this within any thread's stack.
const MAX_NESTING: usize = 400;

type Made<T = Uncertain> = Result<T, OddsError>;

/// A cell or a variable. One that was never written holds nothing that another path could want.
type Slot = Option<Uncertain>;

struct Frame {
    locals: Vec<Slot>,
    /// The paths that made this call. The variables mean nothing on the others.
    entered: Uncertain,
    /// For each open block, the paths that have left it.
    exits: Vec<(Label, Uncertain)>,
    site: Site,
}

pub(super) struct Run<'p> {
    program: &'p Program,
    pub diagram: Diagram,
    pub cells: Vec<Slot>,
    /// 1 on the paths that are running.
    guard: Uncertain,
    /// The steps that are left.
    steps: i64,
    /// How many nodes are open.
    nesting: usize,
    /// How many hooks are open.
    hooks: u32,
    /// The open hooks and handlers, for a fault to name.
    chain: Vec<Site>,
}

fn fault(kind: FaultKind, site: Site, chain: &[Site]) -> OddsError {
    OddsError::Fault(Fault { kind, site, chain: chain.to_vec() })
}

impl<'p> Run<'p> {
    pub fn new(program: &'p Program, cells: &[Cell], cap: u64) -> Self {
        Self {
            program,
            diagram: Diagram::new(cap),
            cells: cells.iter().map(|&cell| Some(Uncertain::known(cell))).collect(),
            guard: YES,
            steps: program.module.max_steps,
            nesting: 0,
            hooks: 0,
            chain: Vec::new(),
        }
    }

    fn require(&self, holds: bool, kind: FaultKind, site: Site) -> Made<()> {
        if holds { Ok(()) } else { Err(fault(kind, site, &self.chain)) }
    }

    pub fn call(&mut self, function: usize, mut locals: Vec<Slot>) -> Made {
        let program = self.program;
        let function = &program.module.functions[function];
        let site = function.site;
        let is_hook = matches!(program.site(site).kind, SiteKind::Hook(_));
        self.require(locals.len() == function.params as usize, FaultKind::BadInput, site)?;
        self.diagram.spend(1)?;
        // Every cycle of calls passes through a hook, so it is enough to count those.
        if is_hook {
            self.hooks += 1;
            self.require(self.hooks <= program.module.max_depth, FaultKind::TooDeep, site)?;
            self.chain.push(site);
        }
        locals.resize(function.locals as usize, None);
        let mut frame = Frame { locals, entered: self.guard, exits: Vec::new(), site };
        let result = self.run(&function.body, &mut frame)?;
        if is_hook {
            self.chain.pop();
            self.hooks -= 1;
        }
        Ok(result)
    }

    fn run(&mut self, node: &Node, frame: &mut Frame) -> Made {
        match *node {
            _ if self.guard == NO => return Ok(ZERO),
            Node::Const(value) => return Ok(Uncertain::known(value)),
            Node::Get(local) => return Ok(frame.locals[local.0 as usize].unwrap_or(ZERO)),
            _ => {}
        }
        self.nesting += 1;
        self.require(self.nesting <= MAX_NESTING, FaultKind::TooDeep, frame.site)?;
        let result = match node {
            Node::And(a, b) => self.branch(a, b, &Node::NOTHING, frame),
            Node::Or(a, b) => self.branch(a, &Node::Const(1), b, frame),
            Node::If(test, yes, no) => self.branch(test, yes, no, frame),
            Node::Switch(key, cases) => self.switch(key, cases, frame),
            Node::Seq(nodes) => nodes.iter().try_fold(ZERO, |_, node| self.run(node, frame)),
            Node::Block(label, body) => self.block(*label, body, frame),
            Node::Loop(body) => self.repeat(body, frame),
            Node::Scope(site, body) => self.scope(*site, body, frame),
            Node::Muted(_, body) => self.run(body, frame),
            Node::Emit(..) => Ok(ZERO),
            Node::Call(callee, args, _) => self.call_with(callee.0 as usize, args, frame),
            _ => self.operate(node, frame),
        };
        self.nesting -= 1;
        result
    }

    fn scope(&mut self, site: Site, body: &Node, frame: &mut Frame) -> Made {
        self.chain.push(site);
        let result = self.run(body, frame);
        self.chain.pop();
        result
    }

    fn repeat(&mut self, body: &Node, frame: &mut Frame) -> Made {
        while self.guard != NO {
            self.run(body, frame)?;
        }
        Ok(ZERO)
    }

    fn block(&mut self, label: Label, body: &Node, frame: &mut Frame) -> Made {
        frame.exits.push((label, NO));
        self.run(body, frame)?;
        let left = frame.exits.pop().map_or(NO, |(_, left)| left);
        self.guard = self.either(left, self.guard)?;
        Ok(ZERO)
    }

    /// The paths that are in one guard or in the other.
    fn either(&mut self, first: Uncertain, second: Uncertain) -> Made {
        self.diagram.choose(first, YES, second)
    }

    fn call_with(&mut self, callee: usize, args: &[Node], frame: &mut Frame) -> Made {
        let mut locals = Vec::new();
        for arg in args {
            locals.push(Some(self.run(arg, frame)?));
        }
        self.call(callee, locals)
    }

    fn branch(&mut self, test: &Node, yes: &Node, no: &Node, frame: &mut Frame) -> Made {
        let test = self.run(test, frame)?;
        let test = self.diagram.within(test, self.guard)?;
        if let Some(test) = test.constant() {
            return self.run(if test != 0 { yes } else { no }, frame);
        }
        // The test depends on a roll, as in `if chance(30%)`. Both arms run, each on its own paths.
        let before = self.guard;
        self.guard = self.diagram.choose(test, before, NO)?;
        let yes_value = self.run(yes, frame)?;
        let past_yes = self.guard;
        self.guard = self.diagram.choose(test, NO, before)?;
        let no_value = self.run(no, frame)?;
        self.guard = self.either(past_yes, self.guard)?;
        self.diagram.choose(test, yes_value, no_value)
    }

    fn switch(&mut self, key: &Node, cases: &[(Cell, Node)], frame: &mut Frame) -> Made {
        let key = self.run(key, frame)?;
        self.split(key, &mut |this, key| {
            cases.iter().find(|case| case.0 == key).map_or(Ok(ZERO), |case| this.run(&case.1, frame))
        })
    }

    /// Runs `each` once for all that `value` can be, on the paths where it is that, and joins the results.
    fn split(&mut self, value: Uncertain, each: &mut dyn FnMut(&mut Self, Cell) -> Made) -> Made {
        let value = self.diagram.within(value, self.guard)?;
        if let Some(value) = value.constant() {
            return each(self, value);
        }
        let before = self.guard;
        let mut after = NO;
        let mut result = None;
        for case in self.diagram.range(value) {
            let here = self.diagram.is(value, case)?;
            self.guard = self.diagram.choose(here, before, NO)?;
            if self.guard != NO {
                let found = each(self, case)?;
                result = Some(self.diagram.choose(here, found, result.unwrap_or(found))?);
                after = self.either(after, self.guard)?;
            }
        }
        self.guard = after;
        Ok(result.unwrap_or(ZERO))
    }

    /// Runs a node's children, and then the node.
    fn operate(&mut self, node: &Node, frame: &mut Frame) -> Made {
        let mut operands = [ZERO; 3];
        let mut count = 0;
        let mut result = Ok(());
        node.each_child(|child| {
            if result.is_ok() {
                // Only a question has more than three, and it needs only its last.
                result = self.run(child, frame).map(|value| operands[count.min(2)] = value);
                count += 1;
            }
        });
        result?;
        if matches!(node, Node::Ask { .. }) {
            operands[0] = operands[count.min(3) - 1];
        }
        if self.guard == NO { Ok(ZERO) } else { self.apply(node, operands, frame) }
    }

    fn zip(
        &mut self,
        [a, b]: [Uncertain; 2],
        site: Site,
        apply: impl Fn(Cell, Cell) -> Result<Cell, FaultKind>,
    ) -> Made {
        let a = self.diagram.within(a, self.guard)?;
        let b = self.diagram.within(b, self.guard)?;
        let chain = &self.chain;
        self.diagram.zip(a, b, &mut |a, b| apply(a, b).map_err(|kind| fault(kind, site, chain)))
    }

    /// The cell at a list-style address.
    fn fetch(&self, address: Cell, site: Site) -> Made {
        let found = match address {
            ..0 => read(&self.program.module.rom, address.wrapping_neg(), 0).ok().map(Uncertain::known),
            _ => self.cells.get(index(address)).map(|slot| slot.unwrap_or(ZERO)),
        };
        found.ok_or_else(|| fault(FaultKind::BadInput, site, &self.chain))
    }

    fn item(&mut self, list: Uncertain, at: Uncertain, site: Site) -> Made {
        let address = self.zip([list, at], site, |list, at| Ok(further(list, at)))?;
        // The ROM holds nothing uncertain, so all paths can read it at once.
        if self.most(address)? < 0 {
            let rom = &self.program.module.rom;
            return self.zip([address, ZERO], site, |address, _| read(rom, address.wrapping_neg(), 0));
        }
        self.split(address, &mut |this, address| this.fetch(address, site))
    }

    fn store(&mut self, address: Cell, value: Uncertain, site: Site) -> Made {
        self.require(index(address) < self.cells.len(), FaultKind::BadInput, site)?;
        let slot = &mut self.cells[index(address)];
        *slot = Some(self.diagram.choose(self.guard, value, slot.unwrap_or(value))?);
        Ok(ZERO)
    }

    fn copy(&mut self, to: Cell, from: Cell, count: Cell, site: Site) -> Made {
        // All are read before any is written, since the two runs may overlap.
        let values = (0..count).map(|at| self.fetch(further(from, at), site)).collect::<Made<Vec<_>>>()?;
        for (address, value) in (to..).zip(values) {
            self.store(address, value, site)?;
        }
        Ok(ZERO)
    }

    /// The most that `value` can be on the running paths.
    fn most(&mut self, value: Uncertain) -> Made<Cell> {
        let value = self.diagram.within(value, self.guard)?;
        Ok(value.constant().or_else(|| self.diagram.range(value).pop_last()).unwrap_or(0))
    }

    fn apply(&mut self, node: &Node, [a, b, c]: [Uncertain; 3], frame: &mut Frame) -> Made {
        let site = frame.site;
        let rom = &self.program.module.rom;
        match *node {
            Node::Set(local, ..) => {
                let slot = &mut frame.locals[local.0 as usize];
                // The old value matters only if some path of this call is not running now.
                let kept = slot.filter(|_| self.guard != frame.entered).unwrap_or(a);
                *slot = Some(self.diagram.choose(self.guard, a, kept)?);
                Ok(ZERO)
            }
            Node::Load(_, offset) => {
                self.split(a, &mut |this, base| this.fetch(base + Cell::from(offset), site))
            }
            Node::Rom(_, offset) => self.zip([a, ZERO], site, |at, _| read(rom, at, offset)),
            Node::Item(..) => self.item(a, b, site),
            Node::Store { offset, .. } => {
                self.split(a, &mut |this, base| this.store(base + Cell::from(offset), b, site))
            }
            Node::Copy { .. } => self.split(a, &mut |this, to| {
                this.split(b, &mut |this, from| {
                    this.split(c, &mut |this, count| this.copy(to, from, count, site))
                })
            }),
            Node::Clear { offset, count, .. } => self.split(a, &mut |this, base| {
                for at in offset..offset + count {
                    this.store(base + Cell::from(at), ZERO, site)?;
                }
                Ok(ZERO)
            }),
            Node::Unary(op, _) => self.zip([a, ZERO], op.fault_site().unwrap_or(site), |a, _| op.apply(a)),
            Node::Binary(op, ..) => {
                self.zip([a, b], op.fault_site(None).unwrap_or(site), |a, b| op.apply(a, b))
            }
            Node::Break(label) => {
                if let Some((_, left)) = frame.exits.iter_mut().rfind(|(open, _)| *open == label) {
                    *left = self.diagram.choose(self.guard, YES, *left)?;
                }
                self.guard = NO;
                Ok(ZERO)
            }
            Node::Alloc(_, site) => {
                let start = self.cells.len();
                let count = index(self.most(a)?);
                self.require(count.saturating_add(start) <= SCRATCH_LIMIT, FaultKind::OutOfMemory, site)?;
                self.cells.resize(start + count, None);
                Ok(Uncertain::known(start as Cell))
            }
            Node::Charge(_, site) => {
                self.steps = self.steps.saturating_sub(self.most(a)?);
                self.require(self.steps >= 0, FaultKind::TooManySteps, site)?;
                Ok(ZERO)
            }
            Node::ListFull(site) => Err(fault(FaultKind::ListFull, site, &self.chain)),
            Node::Roll(_, site) => self.split(a, &mut |this, n| {
                let n = sides(n).map_err(|kind| fault(kind, site, &this.chain))?;
                this.diagram.roll(n)
            }),
            Node::Below(_, _, site) => self.split(b, &mut |this, n| {
                let n = sides(n).map_err(|kind| fault(kind, site, &this.chain))?;
                this.split(a, &mut |this, k| this.diagram.below(sides_below(k, n), n))
            }),
            Node::Ask { site, .. } => {
                // A list starts with its length, and the first option follows that.
                let length = self.item(a, ZERO, site)?;
                self.split(length, &mut |this, length| match length {
                    0 => Ok(ZERO),
                    _ => this.item(a, Uncertain::known(1), site),
                })
            }
            _ => Ok(ZERO),
        }
    }
}

/// The list-style address that is `by` cells further on.
fn further(address: Cell, by: Cell) -> Cell {
    if address < 0 { address.wrapping_sub(by) } else { address.wrapping_add(by) }
}
