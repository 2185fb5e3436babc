//! Counts how often each stretch of the rules runs, so that machine code can be laid out to suit.
//!
//! - The rules run on the interpreter, with a one-sided die at the start of each stretch. The world never sees
//!   those rolls, so state, rolls, questions and faults are as in [`Mode::Quiet`].

use std::ops::{Deref, Range};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::backends::vm::Code;
use crate::ir::{Function, Module, Node};
use crate::optimise::limits::CallGraph;
use crate::optimise::tune::{Counts, Expected, stretches};
use crate::{
    Cell, Dice, Entry, Interpreter, KindId, Machine, Mode, Program, Question, Runner, Site, SiteInfo, State,
    Stop, TableId, World,
};

/// What some entries did while a sample was played on [`Profile::runner`]. Clones share their counts.
///
/// It decides only how fast the compiled rules are. A poor sample gives the same results as a good one.
#[derive(Clone, Debug)]
pub struct Profile {
    tally: Arc<Tally>,
    expected: Expected,
    cold_tables: Vec<TableId>,
    /// The bytecode that counts, until the sample has ended.
    code: Option<Arc<Code>>,
}

#[derive(Debug)]
struct Tally {
    entries: Vec<Entry>,
    /// The site of the first stretch's die, which is past every site of the rules.
    first_site: u32,
    /// For each function, where its stretches are in `runs`.
    stretches: Vec<Range<usize>>,
    runs: Vec<AtomicU32>,
    calls: AtomicU32,
}

impl Profile {
    /// A profile of these entries that has counted nothing yet.
    pub fn new(program: &Program, entries: &[Entry]) -> Self {
        Self::of_module(&program.module, &program.sites, entries)
    }

    pub(crate) fn of_module(module: &Module, sites: &[SiteInfo], entries: &[Entry]) -> Self {
        let roots =
            entries.iter().map(|entry| entry.0.0 as usize).filter(|&root| root < module.functions.len());
        let graph = CallGraph::new(module);
        let wanted = graph.reachable(roots);
        let first_site = sites.len() as u32;
        let mut next_site = first_site;
        let mut functions = Vec::new();
        let mut stretches = Vec::new();
        for (function, &is_wanted) in module.functions.iter().zip(&wanted) {
            let start = (next_site - first_site) as usize;
            if is_wanted {
                let mut marked = stretches::mark(function);
                add_dice(&mut marked.body, &mut next_site);
                functions.push(marked);
            } else {
                functions.push(Function { body: Node::NOTHING, ..*function });
            }
            stretches.push(start..(next_site - first_site) as usize);
        }
        let counting = Module { functions, rom: module.rom.clone(), ..*module };
        // The dice add no call, so the module's own graph still holds.
        let code = Code::reaching(&counting, sites, Mode::Quiet, &graph, &wanted);
        let runs = (first_site..next_site).map(|_| AtomicU32::new(0)).collect();
        let entries = entries.to_vec();
        let tally = Tally { entries, first_site, stretches, runs, calls: AtomicU32::new(0) };
        Self {
            tally: Arc::new(tally),
            expected: Expected::default(),
            cold_tables: Vec::new(),
            code: Some(Arc::new(code)),
        }
    }

    /// Says that only these IDs of a kind will be met, beside those that the sample meets.
    ///
    /// The handlers of the others are not compiled, which saves time and memory. A call that needs one of them
    /// stops with [`FaultKind::Unexplained`](crate::FaultKind::Unexplained).
    pub fn expect_only(&mut self, kind: KindId, ids: impl IntoIterator<Item = Cell>) {
        self.expected.entry(kind).or_default().extend(ids);
    }

    /// Says that a call changes little in the rows of this table, which makes it *cold*.
    ///
    /// Machine code notes where it writes to them. Going back to a state with [`Runner::load`] is then quicker.
    pub fn expect_few_writes(&mut self, table: TableId) {
        if !self.cold_tables.contains(&table) {
            self.cold_tables.push(table);
        }
    }

    /// Frees the memory that counting takes. The counts stay, and runners that are made from now on add nothing.
    pub fn end_sample(&mut self) {
        self.code = None;
    }

    /// A runner that adds to the counts. `program` must be the profile's own, as a `&Program` or the like.
    pub fn runner<P: Deref<Target = Program>, W: World>(
        &self,
        program: P,
        state: State,
        world: W,
    ) -> impl Runner<World = W> + use<P, W> {
        let mut interpreter = Interpreter::new(program, Mode::Quiet, state, world);
        interpreter.profile = self.code.is_some().then(|| self.clone());
        interpreter
    }

    pub(crate) fn entries(&self) -> &[Entry] {
        &self.tally.entries
    }

    #[cfg(feature = "native")]
    pub(crate) fn cold_tables(&self) -> &[TableId] {
        &self.cold_tables
    }

    pub(crate) fn counts(&self) -> Counts {
        let tally = &*self.tally;
        let runs_of =
            |range: &Range<usize>| tally.runs[range.clone()].iter().map(|runs| runs.load(Relaxed)).collect();
        Counts {
            stretches: tally.stretches.iter().map(runs_of).collect(),
            calls: tally.calls.load(Relaxed),
            expected: self.expected.clone(),
        }
    }

    /// Runs an entry, and counts what it does.
    pub(crate) fn count(
        &self,
        machine: &mut Machine,
        rom: &[Cell],
        entry: Entry,
        args: &[Cell],
        state: &mut State,
        world: &mut impl World,
    ) -> Result<Cell, Stop> {
        let tally = &*self.tally;
        let code = self.code.as_ref().expect("no runner counts once the sample has ended");
        add_one(&tally.calls);
        machine.run(code, rom, entry, args, state, &mut Counting { tally, world })
    }
}

/// Puts a die of its own in place of each mark, parents first.
fn add_dice(node: &mut Node, next_site: &mut u32) {
    if let Node::Aside(_, stretch) = node {
        let die = Node::Roll(Box::new(Node::Const(1)), Site(*next_site));
        *next_site += 1;
        *node = Node::Seq(vec![die, stretch.take()]);
    }
    node.each_child_mut(|child| add_dice(child, next_site));
}

/// Two threads may lose a count between them. That is harmless, and much quicker than an atomic addition.
fn add_one(count: &AtomicU32) {
    count.store(count.load(Relaxed).saturating_add(1), Relaxed);
}

/// Counts the rolls of the stretches' dice, and passes all else on.
struct Counting<'a, W> {
    tally: &'a Tally,
    world: &'a mut W,
}

impl<W: World> Dice for Counting<'_, W> {
    fn roll(&mut self, n: u32, site: Site) -> u32 {
        let Some(stretch) = site.0.checked_sub(self.tally.first_site) else {
            return self.world.roll(n, site);
        };
        add_one(&self.tally.runs[stretch as usize]);
        0
    }

    fn below(&mut self, k: u32, n: u32, site: Site) -> bool {
        self.world.below(k, n, site)
    }
}

impl<W: World> World for Counting<'_, W> {
    fn ask(&mut self, question: Question<'_>, cells: &[Cell]) -> Option<usize> {
        self.world.ask(question, cells)
    }
}
