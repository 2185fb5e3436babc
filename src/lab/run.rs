//! Spreads numbered battles over threads.
//!
//! - Each thread keeps one worker, and takes the next few numbers whenever it is free.

use std::collections::BTreeSet;
use std::ops::{ControlFlow, Range};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rulepack_lang::WasmEngine;
use rulepack_pbs::{Id, Move, Text};
use rulepack_rules::Rules;
use rulepack_rules::battle::{BattleError, Pairing, Policy, Record, Simulator, Worker};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Tally;
use super::order::battle_in_place;

/// How many battles between random policies take the interpreter about as long as compiling does.
const WORTH_COMPILING: u64 = 300;
/// How many battles between random policies a thread takes at a time. Slower policies take fewer.
const BATCH_EFFORT: u64 = 32;

/// How the battles of a run are played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Plan {
    /// With a battle's number, it decides every roll and every choice.
    pub seed: u64,
    /// The policy of each side.
    pub policies: [Policy; 2],
    /// Whether each pairing is played twice in a row, and the policies change teams. Wins then count by policy.
    pub mirror: bool,
}

impl Plan {
    /// A plan that is not mirrored.
    pub fn new(seed: u64, policies: [Policy; 2]) -> Self {
        Self { seed, policies, mirror: false }
    }

    /// Which of `count` pairings battle `number` uses, and the policy of each side in it.
    pub fn battle(&self, number: u64, count: usize) -> (usize, [Policy; 2]) {
        let turn = if self.mirror { number / 2 } else { number };
        let pairing = (turn % count.max(1) as u64) as usize;
        let mut policies = self.policies;
        if self.swaps(number) {
            policies.reverse();
        }
        (pairing, policies)
    }

    /// After how many battles the same pairing and the same policies come again.
    fn rotation(&self, pairing_count: usize) -> u64 {
        let battles_each = if self.mirror { 2 } else { 1 };
        battles_each * pairing_count as u64
    }

    /// How many battles a thread plays between two reports of progress.
    pub(super) fn batch_size(&self) -> u64 {
        (BATCH_EFFORT / self.effort()).max(1)
    }

    fn swaps(&self, number: u64) -> bool {
        self.mirror && number % 2 == 1
    }

    /// Roughly how many battles between random policies cost as much as one of these.
    fn effort(&self) -> u64 {
        let effort = |policy| match policy {
            Policy::Random => 1,
            Policy::Trainer => 2,
            Policy::Greedy => 10,
            _ => 500,
        };
        effort(self.policies[0]).max(effort(self.policies[1]))
    }
}

/// The battles that a faulty rule stopped. They count for nobody.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Stopped {
    /// How many there were.
    pub count: u64,
    /// The lowest of their numbers.
    pub battle: u64,
    /// What stopped that one.
    pub reason: Text,
}

impl Stopped {
    fn merge(&mut self, other: Self) {
        self.count = self.count.saturating_add(other.count);
        if other.battle < self.battle {
            self.battle = other.battle;
            self.reason = other.reason;
        }
    }
}

/// What a range of battles came to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Run {
    /// Those that ended.
    #[serde(flatten)]
    pub tally: Tally,
    /// The lowest number among those that the first party won, that the second won, and that nobody won.
    pub examples: [Option<u64>; 3],
    /// Those that did not end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Stopped>,
    /// The moves that another move called, and that the rules may lack.
    #[serde(skip)]
    pub(crate) called_gaps: BTreeSet<Id<Move>>,
}

impl Run {
    /// Takes in other battles of the same plan. The order of merging makes no difference.
    pub fn merge(&mut self, other: Self) {
        self.tally += other.tally;
        self.called_gaps.extend(other.called_gaps);
        for (lowest, example) in self.examples.iter_mut().zip(other.examples) {
            if let Some(number) = example {
                *lowest = Some(lowest.unwrap_or(number).min(number));
            }
        }
        if let Some(theirs) = other.stopped {
            match &mut self.stopped {
                Some(ours) => ours.merge(theirs),
                None => self.stopped = Some(theirs),
            }
        }
    }

    /// The run of one battle, in which the second party had the first side if it is `reversed`.
    pub(super) fn of(number: u64, played: Result<Record, BattleError>, reversed: bool) -> Self {
        match played.map(Tally::of) {
            Ok(tally) => {
                let tally = if reversed { tally.reversed() } else { tally };
                let counts = [tally.wins[0], tally.wins[1], tally.draws];
                let examples = counts.map(|count| (count > 0).then_some(number));
                Self { tally, examples, ..Self::default() }
            }
            Err(error) => {
                let stopped = Stopped { count: 1, battle: number, reason: error.text() };
                Self { stopped: Some(stopped), ..Self::default() }
            }
        }
    }
}

/// Plays the battles of one rule set.
#[derive(Clone)]
pub struct Lab {
    pub(super) simulator: Simulator,
    threads: usize,
}

impl Lab {
    /// A lab on this many threads, or on every core for 0. Without the `parallel` feature it uses the caller's.
    pub fn new(simulator: Simulator, threads: usize) -> Self {
        Self { simulator, threads }
    }

    /// A lab with the back end that gets through this many battles soonest.
    pub fn suited_to(rules: Arc<Rules>, plan: &Plan, battles: u64, threads: usize) -> Self {
        Self::suited_to_pairings(rules, &[], plan, battles, threads)
    }

    /// As [`suited_to`](Self::suited_to), and quickest for battles like these.
    pub fn suited_to_pairings(
        rules: Arc<Rules>,
        pairings: &[Pairing],
        plan: &Plan,
        battles: u64,
        threads: usize,
    ) -> Self {
        Self::suited_on(None, rules, pairings, plan, battles, threads)
    }

    /// As [`suited_to_pairings`](Self::suited_to_pairings). Any machine code runs on `engine`, if there is one.
    pub(crate) fn suited_on(
        engine: Option<Arc<dyn WasmEngine>>,
        rules: Arc<Rules>,
        pairings: &[Pairing],
        plan: &Plan,
        battles: u64,
        threads: usize,
    ) -> Self {
        let is_worth_compiling = battles.saturating_mul(plan.effort()) >= WORTH_COMPILING;
        let simulator = match engine {
            _ if !is_worth_compiling => Simulator::interpreted(rules),
            Some(engine) => Simulator::on_engine(rules, pairings, engine),
            None => Simulator::compiled_for(rules, pairings),
        };
        Self::new(simulator, threads)
    }

    /// Whether it runs machine code.
    pub fn is_native(&self) -> bool {
        self.simulator.is_native()
    }

    /// Plays the battles of these numbers, taking the pairings in rotation. They must be of this lab's rules.
    ///
    /// Any thread may call `progress`, with the count of battles finished since its last call.
    pub fn run(
        &self,
        pairings: &[Pairing],
        plan: &Plan,
        numbers: Range<u64>,
        progress: impl Fn(u64) + Sync,
    ) -> Run {
        self.run_until_stopped(pairings, plan, numbers, |battles| {
            progress(battles);
            ControlFlow::Continue(())
        })
    }

    /// As [`run`](Self::run), but `progress` can stop the thread that calls it. Some battles are then not played.
    pub(crate) fn run_until_stopped(
        &self,
        pairings: &[Pairing],
        plan: &Plan,
        numbers: Range<u64>,
        progress: impl Fn(u64) -> ControlFlow<()> + Sync,
    ) -> Run {
        let batch_size = plan.batch_size();
        let count = if pairings.is_empty() { 0 } else { numbers.end.saturating_sub(numbers.start) };
        let rotation = plan.rotation(pairings.len());
        let play_batch = |run: &mut Run, worker: &mut Worker, batch: u64| {
            let start = batch * batch_size;
            let end = start.saturating_add(batch_size).min(count);
            for place in start..end {
                let number = numbers.start + battle_in_place(place, count, rotation);
                let (pairing, policies) = plan.battle(number, pairings.len());
                let played = worker.play(&pairings[pairing], policies, plan.seed, number);
                run.merge(Run::of(number, played, plan.swaps(number)));
                run.called_gaps.extend(worker.called_gaps());
            }
            progress(end - start)
        };
        let mut whole = Run::default();
        for part in self.spread(count.div_ceil(batch_size), || self.simulator.worker(), play_batch) {
            whole.merge(part);
        }
        whole
    }

    /// Does each of the jobs once, and gives what each thread gathered. A thread ends early if `work` breaks.
    pub(super) fn spread<T: Default + Send, W>(
        &self,
        job_count: u64,
        new_worker: impl Fn() -> W + Sync,
        work: impl Fn(&mut T, &mut W, u64) -> ControlFlow<()> + Sync,
    ) -> Vec<T> {
        let next_job = AtomicU64::new(0);
        let take_jobs = || {
            let mut gathered = T::default();
            let mut worker = new_worker();
            loop {
                let job = next_job.fetch_add(1, Ordering::Relaxed);
                if job >= job_count || work(&mut gathered, &mut worker, job).is_break() {
                    return gathered;
                }
            }
        };
        // If the system gives no threads, the caller's own does all the work.
        if self.threads != 1 {
            #[cfg(feature = "parallel")]
            if let Ok(pool) = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build() {
                return pool.broadcast(|_| take_jobs());
            }
        }
        vec![take_jobs()]
    }
}
