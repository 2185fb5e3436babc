//! Builds an explanation from the events of a run in [`Mode::Explained`](crate::Mode::Explained).
//!
//! - The result is plain data. Wording it is the host's job.
//! - A hook in which nothing ran is left out.

use crate::{Cell, Dice, Event, EventKind, Program, Question, Site, SiteKind, World};

/// One thing that happened, and what happened inside it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TraceNode {
    /// [`EventKind::Enter`] for a hook, a step or a handler. It is never [`EventKind::Leave`].
    pub kind: EventKind,
    /// Where it happened.
    pub site: Site,
    /// The event's values.
    pub values: Vec<Cell>,
    /// What happened inside, in order.
    pub children: Vec<TraceNode>,
}

/// Collects events into a tree.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    roots: Vec<TraceNode>,
    open: Vec<TraceNode>,
}

impl Trace {
    /// Adds an event of a run of `program`.
    pub fn record(&mut self, program: &Program, event: Event<'_>) {
        let Event { kind, site, values, .. } = event;
        let node = TraceNode { kind, site, values: values.to_vec(), children: Vec::new() };
        match kind {
            EventKind::Enter => self.open.push(node),
            EventKind::Leave => {
                let Some(ended) = self.open.pop() else { return };
                let is_hook = matches!(program.site(ended.site).kind, SiteKind::Hook(_));
                if !is_hook || !ended.children.is_empty() {
                    self.add(ended);
                }
            }
            _ => self.add(node),
        }
    }

    /// Takes the tree so far, and starts afresh. Whatever a fault or a pause left open is kept.
    pub fn take(&mut self) -> Vec<TraceNode> {
        while let Some(node) = self.open.pop() {
            self.add(node);
        }
        std::mem::take(&mut self.roots)
    }

    fn add(&mut self, node: TraceNode) {
        match self.open.last_mut() {
            Some(parent) => parent.children.push(node),
            None => self.roots.push(node),
        }
    }
}

/// A world that keeps a [`Trace`], and passes everything on to another.
pub struct Traced<'p, W> {
    /// The world that rolls, answers and listens.
    pub world: W,
    /// What has happened so far.
    pub trace: Trace,
    program: &'p Program,
}

impl<'p, W> Traced<'p, W> {
    /// Traces runs of `program` in `world`.
    pub fn new(program: &'p Program, world: W) -> Self {
        Self { world, trace: Trace::default(), program }
    }
}

impl<W: Dice> Dice for Traced<'_, W> {
    fn roll(&mut self, n: u32, site: Site) -> u32 {
        self.world.roll(n, site)
    }

    fn below(&mut self, k: u32, n: u32, site: Site) -> bool {
        self.world.below(k, n, site)
    }
}

impl<W: World> World for Traced<'_, W> {
    fn ask(&mut self, question: Question<'_>, cells: &[Cell]) -> Option<usize> {
        self.world.ask(question, cells)
    }

    fn event(&mut self, event: Event<'_>, cells: &[Cell]) {
        self.trace.record(self.program, event);
        self.world.event(event, cells);
    }
}
