//! Spreads numbered battles over threads.
//!
//! - Each thread keeps one worker, and takes the next few numbers whenever it is free.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rulepack_pbs::Text;
use rulepack_rules::Rules;
use rulepack_rules::battle::{BattleError, Pairing, Policy, Record, Simulator};
use serde::{Deserialize, Serialize};

use super::Tally;

/// How many battles between random policies take the interpreter about as long as compiling does.
const WORTH_COMPILING: u64 = 300;

/// How the battles of a run are played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Plan {
    /// With a battle's number, it decides every roll and every choice.
    pub seed: u64,
    /// The policy of each side.
    pub policies: [Policy; 2],
    /// Whether each pairing is played twice running, the policies changing teams. Wins then count by policy.
    pub mirror: bool,
}

impl Plan {
    /// A plan that is not mirrored.
    pub fn new(seed: u64, policies: [Policy; 2]) -> Self {
        Self { seed, policies, mirror: false }
    }

    /// Which of `count` pairings battle `number` uses, and the policy of each side in it.
    pub fn battle(&self, number: u64, count: usize) -> (usize, [Policy; 2]) {
        let ([first, second], turn) = (self.policies, if self.mirror { number / 2 } else { number });
        let policies = if self.swaps(number) { [second, first] } else { [first, second] };
        ((turn % count.max(1) as u64) as usize, policies)
    }

    fn swaps(&self, number: u64) -> bool {
        self.mirror && number % 2 == 1
    }

    /// Roughly how many battles between random policies cost as much as one of these.
    fn effort(&self) -> u64 {
        let effort = |policy| match policy {
            Policy::Random => 1,
            Policy::Greedy => 10,
            _ => 500,
        };
        effort(self.policies[0]).max(effort(self.policies[1]))
    }
}

/// The battles that a faulty rule stopped. They count for nobody.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stopped {
    /// How many there were.
    pub count: u64,
    /// The lowest of their numbers.
    pub battle: u64,
    /// What stopped that one.
    pub reason: Text,
}

/// What a range of battles came to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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
}

impl Run {
    /// Takes in other battles of the same plan. The order of merging makes no difference.
    pub fn merge(&mut self, other: Self) {
        self.tally += other.tally;
        for (lowest, other) in self.examples.iter_mut().zip(other.examples) {
            *lowest = lowest.iter().copied().chain(other).min();
        }
        self.stopped = self.stopped.take().into_iter().chain(other.stopped).reduce(|a, b| Stopped {
            count: a.count.saturating_add(b.count),
            ..std::cmp::min_by_key(a, b, |stopped| stopped.battle)
        });
    }

    /// The run of one battle, in which the second party had the first side if it is `reversed`.
    pub(super) fn of(number: u64, played: Result<Record, BattleError>, reversed: bool) -> Self {
        match played.map(Tally::of) {
            Ok(tally) => {
                let tally = if reversed { tally.reversed() } else { tally };
                let examples = [tally.wins[0], tally.wins[1], tally.draws].map(|n| (n > 0).then_some(number));
                Self { tally, examples, stopped: None }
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
        let is_long = battles.saturating_mul(plan.effort()) >= WORTH_COMPILING;
        Self::new(if is_long { Simulator::compiled(rules) } else { Simulator::interpreted(rules) }, threads)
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
        let batch = (32 / plan.effort()).max(1);
        let count = if pairings.is_empty() { 0 } else { numbers.end.saturating_sub(numbers.start) };
        let parts = self.spread(
            count.div_ceil(batch),
            || self.simulator.worker(),
            |run: &mut Run, worker, job| {
                let start = numbers.start + job * batch;
                let end = start.saturating_add(batch).min(numbers.end);
                for number in start..end {
                    let (pairing, policies) = plan.battle(number, pairings.len());
                    let played = worker.play(&pairings[pairing], policies, plan.seed, number);
                    run.merge(Run::of(number, played, plan.swaps(number)));
                }
                progress(end - start);
            },
        );
        let mut whole = Run::default();
        parts.into_iter().for_each(|part| whole.merge(part));
        whole
    }

    /// Does each of the jobs once, and gives what each thread gathered.
    pub(super) fn spread<T: Default + Send, W>(
        &self,
        jobs: u64,
        worker: impl Fn() -> W + Sync,
        work: impl Fn(&mut T, &mut W, u64) + Sync,
    ) -> Vec<T> {
        let next = AtomicU64::new(0);
        let shift = || {
            let (mut gathered, mut worker) = (T::default(), worker());
            loop {
                match next.fetch_add(1, Ordering::Relaxed) {
                    job if job < jobs => work(&mut gathered, &mut worker, job),
                    _ => return gathered,
                }
            }
        };
        if self.threads != 1 {
            #[cfg(feature = "parallel")]
            if let Ok(pool) = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build() {
                return pool.broadcast(|_| shift());
            }
        }
        vec![shift()]
    }
}
