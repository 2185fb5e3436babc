//! The plainest reading of the intermediate form: a tree walk with no optimiser, as the oracle for the rest.

use crate::arith::{sides, sides_below};
use crate::ir::{Cell, Label, Module, Node};
use crate::memory::{self, Halt};
use crate::state::SCRATCH_LIMIT;
use crate::{Event, EventKind, Fault, FaultKind, Mode, Site, SiteInfo, SiteKind, Stop, World};

pub enum Exit {
    Break(Label),
    Stop(Stop),
}

pub struct Reference<'a> {
    pub module: &'a Module,
    pub sites: &'a [SiteInfo],
    pub guarded: &'a [bool],
    pub mode: Mode,
    pub world: &'a mut dyn World,
    /// The state, then the scratch cells in use.
    pub cells: Vec<Cell>,
    pub steps: i64,
    pub depth: u32,
    pub muted: Cell,
    pub chain: Vec<Site>,
}

type Flow<T = Cell> = Result<T, Exit>;

impl Reference<'_> {
    fn kind(&self, site: Site) -> &SiteKind {
        &self.sites[site.0 as usize].kind
    }

    fn check<T>(&self, result: Result<T, FaultKind>, site: Option<Site>) -> Flow<T> {
        result
            .map_err(|kind| Exit::Stop(Fault { kind, site: site.unwrap(), chain: self.chain.clone() }.into()))
    }

    fn require(&self, holds: bool, kind: FaultKind, site: Site) -> Flow<()> {
        self.check(if holds { Ok(()) } else { Err(kind) }, Some(site))
    }

    fn report(&mut self, kind: EventKind, site: Site, values: &[Cell]) {
        let wanted = match (kind, self.kind(site)) {
            (EventKind::Emit, SiteKind::Say(_)) if self.muted > 0 => false,
            _ if self.mode == Mode::Explained => true,
            (EventKind::Emit, kind) => self.mode.wants(kind),
            (EventKind::Store, kind) => self.mode.wants(kind) && values[1] != values[2],
            _ => false,
        };
        let cause =
            self.chain.iter().copied().rfind(|&site| matches!(self.kind(site), SiteKind::Handler(..)));
        if wanted {
            self.world.event(Event { kind, site, values, cause }, &self.cells);
        }
    }

    fn scope(&mut self, site: Site, body: &Node, locals: &mut [Cell]) -> Flow {
        self.report(EventKind::Enter, site, &[]);
        self.chain.push(site);
        let result = self.run(body, locals);
        self.chain.pop();
        if !matches!(result, Err(Exit::Stop(_))) {
            self.report(EventKind::Leave, site, &[]);
        }
        result
    }

    fn charge(&mut self, steps: Cell, site: Site) -> Flow<()> {
        self.steps -= steps;
        self.require(self.steps >= 0, FaultKind::TooManySteps, site)
    }

    pub fn call(&mut self, index: usize, mut locals: Vec<Cell>) -> Flow {
        let function = &self.module.functions[index];
        let guarded = self.guarded[index];
        locals.resize(function.locals as usize, 0);
        self.depth += u32::from(guarded);
        self.require(self.depth <= self.module.max_depth, FaultKind::TooDeep, function.site)?;
        self.charge(guarded.into(), function.site)?;
        let result = match self.kind(function.site) {
            SiteKind::Hook(_) => self.scope(function.site, &function.body, &mut locals),
            _ => self.run(&function.body, &mut locals),
        };
        self.depth -= u32::from(guarded);
        result
    }

    fn run(&mut self, node: &Node, locals: &mut [Cell]) -> Flow {
        match node {
            Node::And(a, b) => return if self.run(a, locals)? == 1 { self.run(b, locals) } else { Ok(0) },
            Node::Or(a, b) => return if self.run(a, locals)? == 0 { self.run(b, locals) } else { Ok(1) },
            Node::If(test, yes, no) => {
                let arm = if self.run(test, locals)? != 0 { yes } else { no };
                return self.run(arm, locals);
            }
            Node::Switch(key, cases) => {
                let key = self.run(key, locals)?;
                return cases
                    .iter()
                    .find(|case| case.0 == key)
                    .map_or(Ok(0), |case| self.run(&case.1, locals));
            }
            Node::Block(label, body) => {
                return match self.run(body, locals) {
                    Err(Exit::Break(left)) if left == *label => Ok(0),
                    other => other,
                };
            }
            Node::Loop(body) => loop {
                self.run(body, locals)?;
            },
            Node::Muted(when, body) => {
                let when = self.run(when, locals)?;
                self.muted += when;
                let result = self.run(body, locals);
                self.muted -= when;
                return result;
            }
            Node::Scope(site, body) => return self.scope(*site, body, locals),
            _ => {}
        }
        let mut children = Vec::new();
        node.each_child(|child| children.push(child));
        let operands = children.into_iter().map(|child| self.run(child, locals)).collect::<Flow<Vec<_>>>()?;
        self.apply(node, operands, locals)
    }

    /// Runs a node whose children have all run, and given `v`.
    fn apply(&mut self, node: &Node, v: Vec<Cell>, locals: &mut [Cell]) -> Flow {
        let rom = &self.module.rom;
        let at = |offset: u32| (v[0] + Cell::from(offset)) as usize;
        match *node {
            Node::Const(value) => return Ok(value),
            Node::Get(local) => return Ok(locals[local.0 as usize]),
            Node::Load(_, offset) => return Ok(self.cells[at(offset)]),
            Node::Rom(_, offset) => return Ok(rom[at(offset)]),
            Node::Item(..) => {
                return Ok(if v[0] < 0 { rom } else { &self.cells }[(v[0].abs() + v[1]) as usize]);
            }
            Node::Unary(op, _) => return self.check(op.apply(v[0]), op.fault_site()),
            Node::Binary(op, ..) => return self.check(op.apply(v[0], v[1]), op.fault_site(None)),
            Node::Seq(_) => return Ok(v.last().copied().unwrap_or(0)),
            Node::Break(label) => return Err(Exit::Break(label)),
            Node::Call(callee, ..) => return self.call(callee.0 as usize, v),
            Node::Mark => return Ok(self.cells.len() as Cell),
            Node::Alloc(_, site) => {
                self.require(v[0] as usize <= SCRATCH_LIMIT, FaultKind::OutOfMemory, site)?;
                self.cells.resize(self.cells.len() + v[0] as usize, 0);
                return Ok(self.cells.len() as Cell - v[0]);
            }
            Node::Roll(_, site) => {
                let n = self.check(sides(v[0]), Some(site))?;
                let result = self.world.roll(n, site).into();
                self.report(EventKind::Roll, site, &[v[0], result]);
                return Ok(result);
            }
            Node::Below(_, _, site) => {
                let n = self.check(sides(v[1]), Some(site))?;
                let result = self.world.below(sides_below(v[0], n), n, site).into();
                self.report(EventKind::Chance, site, &[v[0], v[1], result]);
                return Ok(result);
            }
            Node::Ask { site, .. } => {
                let (&options, args) = v.split_last().unwrap();
                return match memory::ask(self.world, &self.cells, rom, site, args, options) {
                    Ok(picked) => Ok(picked),
                    Err(Halt::Paused) => Err(Exit::Stop(Stop::Paused)),
                    Err(Halt::Fault(kind)) => self.check(Err(kind), Some(site)),
                };
            }
            Node::Set(local, _, site) => {
                let old = std::mem::replace(&mut locals[local.0 as usize], v[0]);
                if let Some(site) = site {
                    let is_new = matches!(self.kind(site), SiteKind::Declared(_));
                    self.report(EventKind::Set, site, &[if is_new { 0 } else { old }, v[0]]);
                }
            }
            Node::Store { offset, site, .. } => {
                let old = std::mem::replace(&mut self.cells[at(offset)], v[1]);
                if let Some(site) = site {
                    self.report(EventKind::Store, site, &[at(offset) as Cell, old, v[1]]);
                }
            }
            Node::Copy { .. } => memory::copy(&mut self.cells, rom, v[0], v[1], v[2]).unwrap(),
            Node::Clear { offset, count, .. } => self.cells[at(offset)..][..count as usize].fill(0),
            Node::Release(_) => self.cells.truncate(v[0] as usize),
            Node::Charge(_, site) => self.charge(v[0], site)?,
            Node::ListFull(site) => self.require(false, FaultKind::ListFull, site)?,
            Node::Emit(site, _) => self.report(EventKind::Emit, site, &v),
            _ => unreachable!("control flow is run above"),
        }
        Ok(0)
    }
}
