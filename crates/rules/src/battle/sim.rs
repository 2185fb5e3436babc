//! Plays many battles between policies, as fast as the rules can run.
//!
//! - Battle number `k` depends on the seed and `k` alone. [`seeded`] gives its dice, so that a [`Battle`](super::Battle)
//!   can play it again, with events.
//! - Once a worker is warm, a battle between random or greedy policies allocates nothing.

use std::sync::Arc;

use rulepack_lang::{Prng, Runner, Stop, WasmEngine, World};
use rulepack_pbs::{Id, Move};

use super::arena::Arena;
use super::back_end::{AnyRunner, BackEnd, is_unexplained};
use super::board::Board;
use super::packed::PackedState;
use super::swift::Pool;
use super::{BattleError, Chooser, Gap, Outcome, Policy, Setup, Team, View, opening};
use crate::{Rules, catalog};

/// A simulated battle is a draw after this many rounds.
pub const MAX_ROUNDS: u32 = 1_000;

/// The dice of a battle, and those that its policies choose with.
pub(super) fn streams(seed: u64, number: u64) -> [Prng; 2] {
    [0, 1].map(|stream| Prng::stream(Prng::stream_seed(seed, number), stream))
}

/// The dice of battle `number` under `seed`, and the chooser of both its sides, the first side choosing first.
pub fn seeded(seed: u64, number: u64) -> (Prng, Chooser) {
    let [dice, choosing] = streams(seed, number);
    (dice, Chooser::new(choosing))
}

/// Two teams, built once to meet many times.
#[derive(Clone, Debug)]
pub struct Pairing {
    /// Those of each side's members, for a view.
    nicknames: [Vec<Option<String>>; 2],
    state: PackedState,
    gaps: Vec<Gap>,
}

impl Pairing {
    /// Checks and builds the teams.
    pub fn new(rules: &Rules, setup: &Setup) -> Result<Self, BattleError> {
        let state = opening::prepare(rules, setup)?;
        let nicknames_of = |team: &Team| team.members().map(|creature| creature.name.clone()).collect();
        Ok(Self {
            nicknames: setup.sides.each_ref().map(nicknames_of),
            state: PackedState::new(&state),
            gaps: Board { rules, cells: &state }.gaps(),
        })
    }

    /// The effects that the teams bring and the rules lack.
    pub fn gaps(&self) -> &[Gap] {
        &self.gaps
    }

    #[cfg(feature = "native")]
    pub(super) fn state(&self) -> &PackedState {
        &self.state
    }
}

/// How a simulated battle went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// How it ended.
    pub outcome: Outcome,
    /// How many rounds it took.
    pub rounds: u32,
}

/// Makes a [`Worker`] for each thread, or speeds up a battle through [`Battle::run_on`](super::Battle::run_on).
/// Both back ends give the same results.
#[derive(Clone)]
pub struct Simulator {
    pub(super) pool: Arc<Pool>,
}

impl Simulator {
    /// One that starts at once, on the interpreter.
    pub fn interpreted(rules: Arc<Rules>) -> Self {
        Self { pool: Arc::new(Pool::new(BackEnd::interpreted(rules))) }
    }

    /// One that first compiles the rules to machine code, which takes a moment and runs many times as fast.
    /// Without the `native` feature, or where that cannot be done, it uses the interpreter.
    pub fn compiled(rules: Arc<Rules>) -> Self {
        Self::compiled_for(rules, &[])
    }

    /// As [`compiled`](Self::compiled), with code that is quickest for battles like these, which must be of the
    /// same rules. It plays any other battle too, with the same result.
    pub fn compiled_for(rules: Arc<Rules>, pairings: &[Pairing]) -> Self {
        Self { pool: Arc::new(Pool::new(BackEnd::compiled(rules, pairings))) }
    }

    /// As [`compiled_for`](Self::compiled_for), on a WebAssembly engine of your own, such as a browser's. It needs
    /// no feature. If the engine refuses the module, it uses the interpreter.
    pub fn on_engine(rules: Arc<Rules>, pairings: &[Pairing], engine: Arc<dyn WasmEngine>) -> Self {
        Self { pool: Arc::new(Pool::new(BackEnd::on_engine(rules, pairings, engine))) }
    }

    /// The rules that it runs.
    pub fn rules(&self) -> &Arc<Rules> {
        &self.pool.back_end.rules
    }

    /// Whether it runs machine code.
    pub fn is_native(&self) -> bool {
        self.pool.back_end.is_native()
    }

    /// A worker. Keep it for as many battles as possible.
    pub fn worker(&self) -> Worker {
        let runner = self.pool.back_end.runner(|| Arena::new(&self.pool.back_end));
        Worker { rules: self.rules().clone(), runner }
    }
}

/// Plays battles on one thread.
pub struct Worker {
    rules: Arc<Rules>,
    runner: AnyRunner<Arena>,
}

impl Worker {
    /// Plays battle `number` under `seed`. The pairing must have been made with the same rules.
    pub fn play(
        &mut self,
        pairing: &Pairing,
        policies: [Policy; 2],
        seed: u64,
        number: u64,
    ) -> Result<Record, BattleError> {
        self.run(|runner| {
            begin(runner.as_mut(), pairing, policies, streams(seed, number));
            runner.call_each()
        })?;
        // A battle that is not over has had all the rounds that it may.
        let outcome = self.board().outcome().unwrap_or(Outcome::Draw);
        Ok(Record { outcome, rounds: self.runner.world().rounds })
    }

    /// Plays the same battle as [`play`](Self::play), and gives its state after the opening and after each round.
    pub fn trace(
        &mut self,
        pairing: &Pairing,
        policies: [Policy; 2],
        seed: u64,
        number: u64,
    ) -> Result<Vec<View>, BattleError> {
        let rules = self.rules.clone();
        self.run(|runner| {
            begin(runner.as_mut(), pairing, policies, streams(seed, number));
            let mut views = Vec::new();
            loop {
                let (cells, arena) = runner.parts();
                let Some(hook) = arena.next_entry(cells) else { return Ok(views) };
                runner.call(hook, &[])?;
                if runner.world().is_between_rounds() {
                    let board = Board { rules: &rules, cells: runner.cells() };
                    views.push(board.view_with_nicknames(pairing.nicknames.each_ref()));
                }
            }
        })
    }

    /// The moves that another move called in the last battle, and that the rules may lack: ask [`Gap::of_move`].
    pub fn called_gaps(&self) -> impl Iterator<Item = Id<Move>> {
        let board = self.board();
        let called = board.list(board.field.called_gaps, board.field_row());
        called.iter().filter_map(|&id| catalog::id(&self.rules.data().moves, id))
    }

    fn board(&self) -> Board<'_> {
        Board { rules: &self.rules, cells: self.runner.cells() }
    }

    /// Plays a battle, and plays it again on the interpreter if machine code stopped in it.
    fn run<T: Default>(
        &mut self,
        play: impl Fn(&mut AnyRunner<Arena>) -> Result<T, Stop>,
    ) -> Result<T, BattleError> {
        let mut played = play(&mut self.runner);
        if played.as_ref().is_err_and(is_unexplained) {
            let back_end = BackEnd::interpreted(self.rules.clone());
            let mut interpreter = back_end.runner(|| Arena::new(&back_end));
            played = play(&mut interpreter);
            // The end of the battle is read from the worker's own runner.
            self.runner.cells_mut().copy_from_slice(interpreter.cells());
            self.runner.world_mut().rounds = interpreter.world().rounds;
        }
        match played {
            Err(Stop::Fault(fault)) => Err(BattleError::fault(&self.rules, fault)),
            // An arena answers every question, so no battle pauses.
            played => Ok(played.unwrap_or_default()),
        }
    }
}

/// Gets a runner and its arena ready for a battle.
pub(super) fn begin(
    runner: &mut dyn Runner<World = Arena>,
    pairing: &Pairing,
    policies: [Policy; 2],
    dice: [Prng; 2],
) {
    // The arena lends its own state to unpack into, so that a battle allocates nothing.
    let mut state = std::mem::take(&mut runner.world_mut().round_start);
    pairing.state.unpack(&mut state);
    runner.load(&state);
    runner.world_mut().begin(state, policies, dice);
}
