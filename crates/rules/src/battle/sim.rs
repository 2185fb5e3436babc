//! Plays many battles between policies, as fast as the rules can run.
//!
//! - Battle number `k` depends on the seed and `k` alone. [`seeded`] gives its dice, so that a [`Battle`](super::Battle)
//!   can play it again, with events.
//! - Once a worker is warm, a battle between random or greedy policies allocates nothing.

use std::sync::Arc;

use rulepack_lang::{Cell, Dice, Luck, Mode, Prng, Question, Runner, Site, State, Stop, World};
use rulepack_pbs::{Id, Move};

use super::board::Board;
use super::policy::{Dream, Mind, at_random, pick, write};
use super::{BattleError, Chooser, Gap, Outcome, Policy, Setup, View, opening};
use crate::{Rules, catalog};

/// A simulated battle is a draw after this many rounds.
pub const MAX_ROUNDS: u32 = 1_000;

fn streams(seed: u64, number: u64) -> [Prng; 2] {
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
    state: State,
    gaps: Vec<Gap>,
}

impl Pairing {
    /// Checks and builds the teams.
    pub fn new(rules: &Rules, setup: &Setup) -> Result<Self, BattleError> {
        let state = opening::prepare(rules, setup)?;
        Ok(Self { gaps: Board { rules, cells: &state }.gaps(), state })
    }

    /// The effects that the teams bring and the rules lack.
    pub fn gaps(&self) -> &[Gap] {
        &self.gaps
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

/// Makes a [`Worker`] for each thread. Both back ends give the same results.
#[derive(Clone)]
pub struct Simulator {
    rules: Arc<Rules>,
    #[cfg(feature = "native")]
    native: Option<rulepack_lang::Native>,
}

impl Simulator {
    /// One that starts at once, on the interpreter.
    pub fn interpreted(rules: Arc<Rules>) -> Self {
        Self {
            rules,
            #[cfg(feature = "native")]
            native: None,
        }
    }

    /// One that first compiles the rules to machine code, which takes about a second and runs many times as fast.
    /// Without the `native` feature, or where that cannot be done, it uses the interpreter.
    pub fn compiled(rules: Arc<Rules>) -> Self {
        #[cfg(feature = "native")]
        {
            let hooks = &rules.battle.hooks;
            let entries = [hooks.open, hooks.menu, hooks.round, hooks.appraise];
            let native = rulepack_lang::Native::new(rules.program(), &entries).ok();
            Self { rules, native }
        }
        #[cfg(not(feature = "native"))]
        Self::interpreted(rules)
    }

    /// The rules that it runs.
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// Whether it runs machine code.
    pub fn is_native(&self) -> bool {
        #[cfg(feature = "native")]
        return self.native.is_some();
        #[cfg(not(feature = "native"))]
        false
    }

    fn runner<W: World + Send + 'static>(&self, world: impl Fn() -> W) -> Box<dyn Runner<World = W> + Send> {
        let blank = self.rules.program().new_state(&[]);
        #[cfg(feature = "native")]
        if let Some(Ok(runner)) = self.native.as_ref().map(|native| native.runner(&blank, world())) {
            return Box::new(runner);
        }
        Box::new(crate::rules::interpreter(&self.rules, Mode::Quiet, blank, world()))
    }

    /// A worker. Keep it for as many battles as possible.
    pub fn worker(&self) -> Worker {
        let arena = || Arena {
            rules: self.rules.clone(),
            mind: Mind::new(self.rules.clone(), self.runner(|| Dream::Steady(Luck(0)))),
            dice: Prng::new(0),
            choosing: Prng::new(0),
            policies: Default::default(),
            round_start: Vec::new(),
        };
        Worker { rules: self.rules.clone(), runner: self.runner(arena) }
    }
}

/// Plays battles on one thread.
pub struct Worker {
    rules: Arc<Rules>,
    runner: Box<dyn Runner<World = Arena> + Send>,
}

struct Arena {
    rules: Arc<Rules>,
    mind: Mind,
    dice: Prng,
    choosing: Prng,
    policies: [Policy; 2],
    /// Kept only for policies that think, and empty during the opening.
    round_start: Vec<Cell>,
}

impl Dice for Arena {
    #[inline]
    fn roll(&mut self, n: u32, site: Site) -> u32 {
        self.dice.roll(n, site)
    }
}

impl World for Arena {
    fn ask(&mut self, question: Question<'_>, cells: &[Cell]) -> Option<usize> {
        let board = Board { rules: &self.rules, cells };
        let Some(battler) = board.replaced(&question) else { return Some(0) };
        let side = board.position(board.get(board.battler.slot, battler)) % 2;
        Some(match self.policies[side] {
            Policy::Random => pick(&mut self.choosing, question.options.len()),
            // In the opening there is no earlier round to imagine from.
            _ if self.round_start.is_empty() => 0,
            policy => self.mind.replacement(policy, &self.round_start, cells, battler, question.options),
        })
    }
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
        self.play_seen(pairing, policies, seed, number, |_| ())
    }

    /// Plays the same battle as [`play`](Self::play), and gives its state after the opening and after each round.
    pub fn trace(
        &mut self,
        pairing: &Pairing,
        policies: [Policy; 2],
        seed: u64,
        number: u64,
    ) -> Result<Vec<View>, BattleError> {
        let mut views = Vec::new();
        self.play_seen(pairing, policies, seed, number, |board| views.push(board.view()))?;
        Ok(views)
    }

    /// The moves that another move called in the last battle, and that the rules may lack: ask [`Gap::of_move`].
    pub fn called_gaps(&self) -> impl Iterator<Item = Id<Move>> {
        let board = Board { rules: &self.rules, cells: self.runner.cells() };
        let called = board.list(board.field.called_gaps, board.field_row());
        called.iter().filter_map(|&id| catalog::id(&self.rules.data().moves, id))
    }

    fn play_seen(
        &mut self,
        pairing: &Pairing,
        policies: [Policy; 2],
        seed: u64,
        number: u64,
        mut see: impl FnMut(Board<'_>),
    ) -> Result<Record, BattleError> {
        let rules = &*self.rules;
        let runner = &mut *self.runner;
        // Only a policy that looks ahead needs a mind, and a copy of each round's start.
        let thinks = policies != [Policy::Random; 2];
        let hooks = &rules.battle.hooks;
        let fire = |runner: &mut dyn Runner<World = Arena>, hook| match runner.call(hook, &[]) {
            Err(Stop::Fault(fault)) => Err(BattleError::fault(rules, fault)),
            _ => Ok(()),
        };
        runner.load(&pairing.state);
        let arena = runner.world_mut();
        [arena.dice, arena.choosing] = streams(seed, number);
        arena.policies = policies;
        arena.round_start.clear();
        if thinks {
            arena.mind.prepare(&pairing.state);
        }
        fire(runner, hooks.open)?;
        let mut rounds = 0;
        loop {
            let board = Board { rules, cells: runner.cells() };
            see(board);
            if let Some(outcome) = board.outcome() {
                return Ok(Record { outcome, rounds });
            }
            if rounds == MAX_ROUNDS {
                return Ok(Record { outcome: Outcome::Draw, rounds });
            }
            fire(runner, hooks.menu)?;
            let (cells, arena) = runner.parts();
            let commands = [0, 1].map(|side| match policies[side] {
                Policy::Random => at_random(Board { rules, cells }, side, &mut arena.choosing),
                policy => arena.mind.commands(policy, cells, side, &mut arena.choosing),
            });
            write(rules, cells, 0, &commands[0]);
            write(rules, cells, 1, &commands[1]);
            if thinks {
                arena.round_start.clear();
                arena.round_start.extend_from_slice(cells);
            }
            fire(runner, hooks.round)?;
            rounds += 1;
        }
    }
}
