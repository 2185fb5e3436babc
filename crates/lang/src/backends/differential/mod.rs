//! Runs random modules on every back end and in every mode, against a plain tree walk.

mod fixed;
mod generate;
mod reference;

use std::collections::HashSet;

use crate::backends::vm::Code;
#[cfg(feature = "native")]
use crate::backends::wasm::changes::ColdTable;
use crate::ir::{FuncId, Module};
use crate::optimise::limits::CallGraph;
#[cfg(feature = "native")]
use crate::optimise::tune::Counts;
use crate::*;
use generate::{STATE_LEN, generate, params};
use reference::{Exit, Reference};

/// Where each state says that its one table starts at 0, and has two rows.
const HEADER: usize = 150;

/// Set `RULEPACK_SEEDS` for a longer search.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("RULEPACK_SEEDS").map_or(usual, |count| count.parse().unwrap())
}

/// A world that writes down all that it is asked and told. Now and then it pauses or answers wrongly.
struct Recorder {
    dice: Prng,
    log: Vec<String>,
}

impl Dice for Recorder {
    fn roll(&mut self, n: u32, site: Site) -> u32 {
        self.log.push(format!("roll {n} {site:?}"));
        self.dice.pick(n)
    }

    fn below(&mut self, k: u32, n: u32, site: Site) -> bool {
        self.log.push(format!("below {k} {n} {site:?}"));
        self.dice.pick(n) < k
    }
}

impl World for Recorder {
    fn ask(&mut self, question: Question<'_>, cells: &[Cell]) -> Option<usize> {
        self.log.push(format!("{question:?} {:?}", &cells[..40]));
        match self.dice.pick(60) as usize {
            0 => None,
            1 => Some(question.options.len()),
            any => Some(any % question.options.len()),
        }
    }

    fn event(&mut self, event: Event<'_>, _: &[Cell]) {
        self.log.push(format!("{event:?}"));
    }
}

#[derive(Debug, PartialEq)]
struct Outcome {
    result: Result<Cell, Stop>,
    log: Vec<String>,
    cells: Vec<Cell>,
}

impl Outcome {
    /// Points at the first difference.
    fn assert_is(&self, expected: &Self, seed: u64) {
        for (line, expected) in self.log.iter().zip(&expected.log) {
            assert_eq!(line, expected, "seed {seed}");
        }
        assert_eq!(self, expected, "seed {seed}");
    }
}

/// One call from the host.
struct Case {
    entry: Entry,
    args: Vec<Cell>,
    state: State,
    dice: Prng,
}

fn cases(seed: u64) -> impl Iterator<Item = Case> {
    (0..12).map(move |number| {
        let mut dice = Prng::stream(seed, number);
        let function = number as u32 % 4;
        let mut small = || Cell::from(dice.pick(14)) - 4;
        let args = (0..params(function)).map(|_| small()).collect();
        let mut cells: Vec<_> = (0..STATE_LEN).map(|_| small()).collect();
        (cells[0], cells[1], cells[50], cells[51]) = (0, 3, Cell::MAX - 2, Cell::MIN);
        cells[HEADER..][..2].copy_from_slice(&[0, 2]);
        Case { entry: Entry(FuncId(function)), args, state: State::new(cells), dice }
    })
}

impl Case {
    fn world(&self) -> Recorder {
        Recorder { dice: self.dice.clone(), log: Vec::new() }
    }

    fn expected(&self, module: &Module, sites: &[SiteInfo], mode: Mode) -> Outcome {
        let guarded = &CallGraph::new(module).guarded;
        let mut world = self.world();
        let cells = self.state.to_vec();
        let steps = module.max_steps;
        let chain = Vec::new();
        let mut walk = Reference {
            module,
            sites,
            guarded,
            mode,
            world: &mut world,
            cells,
            steps,
            depth: 0,
            muted: 0,
            chain,
        };
        let result = walk.call(self.entry.0.0 as usize, self.args.clone()).map_err(|exit| match exit {
            Exit::Stop(stop) => stop,
            Exit::Break(label) => panic!("{label:?} left its function"),
        });
        let cells = walk.cells[..STATE_LEN].to_vec();
        Outcome { result, log: world.log, cells }
    }
}

#[test]
fn bytecode_gives_the_state_rolls_events_and_faults_of_a_tree_walk() {
    let mut machine = Machine::default();
    let mut endings = HashSet::new();
    for seed in seeds(150) {
        let (module, sites) = generate(seed);
        for mode in [Mode::Quiet, Mode::Narrated, Mode::Explained] {
            let code = Code::new(&module, &sites, mode);
            for case in cases(seed) {
                let mut state = case.state.clone();
                let mut world = case.world();
                let result = machine.run(&code, &module.rom, case.entry, &case.args, &mut state, &mut world);
                let outcome = Outcome { result, log: world.log, cells: state.to_vec() };
                outcome.assert_is(&case.expected(&module, &sites, mode), seed);
                endings.insert(outcome.result.err().map(|stop| match stop {
                    Stop::Fault(fault) => Some(fault.kind),
                    Stop::Paused => None,
                }));
            }
        }
    }
    assert_eq!(endings.len(), 12, "some runs finish, pause, and meet each fault but bad input: {endings:?}");
}

/// Compiles a module, with these counts or with none, and tests each case of its seed.
#[cfg(feature = "native")]
fn test_machine_code(seed: u64, counts: impl Fn(&Module, &[SiteInfo], &[Entry]) -> Option<Counts>) {
    let (module, sites) = generate(seed);
    let entries: Vec<_> = cases(seed).map(|case| case.entry).take(4).collect();
    let counts = counts(&module, &sites, &entries);
    // Two rows cover the state. A row is longer than any copy, as it is in real rules.
    let table = ColdTable { id: TableId(0), header: HEADER as u32, stride: STATE_LEN as u32 / 2 };
    let cold_tables = if seed.is_multiple_of(5) { &[][..] } else { &[table] };
    let native = Native::compile(&module, &sites, &entries, counts.as_ref(), cold_tables).unwrap();
    let idle = Recorder { dice: Prng::new(0), log: Vec::new() };
    let mut runner = native.runner(&State::new(Vec::new()), idle).unwrap();
    for case in cases(seed) {
        runner.load(&case.state);
        *runner.world_mut() = case.world();
        let result = runner.call(case.entry, &case.args);
        let outcome = Outcome { result, log: runner.world().log.clone(), cells: runner.cells().to_vec() };
        let expected = case.expected(&module, &sites, Mode::Quiet);
        // Tuned code must stop at every fault, and at nothing else, but does not explain it.
        if counts.is_some() && matches!(expected.result, Err(Stop::Fault(_))) {
            let is_unexplained =
                matches!(&outcome.result, Err(Stop::Fault(fault)) if fault.kind == FaultKind::Unexplained);
            assert!(is_unexplained, "seed {seed}: {:?}", outcome.result);
            assert!(outcome.log.starts_with(&expected.log), "seed {seed}");
        } else {
            outcome.assert_is(&expected, seed);
        }
        // Only what the call changed is copied, one way or the other.
        let mut state = case.state.clone();
        if seed.is_multiple_of(2) {
            runner.load(&state);
            assert_eq!(runner.cells(), &*case.state, "seed {seed}");
        } else {
            runner.hand_over(&mut state);
            assert_eq!(*state, outcome.cells, "seed {seed}");
        }
    }
}

#[cfg(feature = "native")]
#[test]
fn machine_code_gives_the_state_rolls_and_faults_of_a_tree_walk() {
    for seed in seeds(40) {
        test_machine_code(seed, |_, _, _| None);
    }
}

#[cfg(feature = "native")]
#[test]
fn counting_changes_nothing_and_neither_does_tuning_to_the_counts() {
    for seed in seeds(30) {
        test_machine_code(seed, |module, sites, entries| {
            let profile = Profile::of_module(module, sites, entries);
            // The other cases then meet code that the sample took to be rare.
            for case in cases(seed).take(6) {
                let mut state = case.state.clone();
                let mut world = case.world();
                let machine = &mut Machine::default();
                let result =
                    profile.count(machine, &module.rom, case.entry, &case.args, &mut state, &mut world);
                let outcome = Outcome { result, log: world.log, cells: state.to_vec() };
                outcome.assert_is(&case.expected(module, sites, Mode::Quiet), seed);
            }
            Some(profile.counts())
        });
    }
}

#[cfg(feature = "native")]
#[test]
fn tuning_to_any_counts_changes_nothing() {
    for seed in seeds(40) {
        test_machine_code(seed, |module, sites, entries| {
            let mut counts = Profile::of_module(module, sites, entries).counts();
            let mut dice = Prng::new(seed);
            counts.calls = 1000;
            for runs in counts.stretches.iter_mut().flatten() {
                // Rare, occasional or common.
                *runs = [0, 100, 5000, 5000][dice.pick(4) as usize];
            }
            Some(counts)
        });
    }
}
