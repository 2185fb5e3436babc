//! `sim`: plays many battles, and gives the win rates.
//!
//! - The report's JSON is also the stored format of a shard.
//! - It holds nothing about the machine or the time, so merged shards give exactly what the whole run does.

use std::collections::BTreeSet;

use rulepack_lang::Prng;
use rulepack_rules::Rules;
use rulepack_rules::battle::{Gap, Policy, Setup};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{advance, check_battles, thread_count};
use crate::Pack;
use crate::lab::{Lab, Plan, Run, Shard};
use crate::query::{Context, Lineup, LineupRequest, QueryError, SkippedLine, Task};

/// The version of a shard's stored format.
pub(super) const FORMAT: u32 = 1;
/// Shards store a hash that starts with this. It must never change, or older shards would stop merging.
const HASH_PREFIX: &str = "0.1.0";

/// The battles to play.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct SimRequest {
    /// The teams, and how they meet.
    pub lineup: LineupRequest,
    /// How many battles the whole run has.
    pub battles: u64,
    /// How each side chooses.
    pub policy: [Policy; 2],
    /// Decides every roll and every choice.
    pub seed: u64,
    /// How many threads to use. The default is one for each core.
    pub threads: Option<usize>,
    /// The one part of the run to play, as `I/N`.
    #[schemars(with = "Option<String>")]
    pub shard: Option<Shard>,
}

impl Default for SimRequest {
    fn default() -> Self {
        Self {
            lineup: LineupRequest::default(),
            battles: 1000,
            policy: [Policy::Random; 2],
            seed: 0,
            threads: None,
            shard: None,
        }
    }
}

/// The results of a run, or of one shard of it.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SimReport {
    /// The version of this format.
    pub format: u32,
    /// What the battles came to.
    #[serde(flatten)]
    pub run: Run,
    /// How they were played.
    #[serde(flatten)]
    pub plan: Plan,
    /// How many battles the whole run has.
    pub planned: u64,
    /// The two teams' IDs, if there are only two.
    pub teams: Option<[String; 2]>,
    /// How many pairs of teams took turns.
    pub pairings: usize,
    /// A hash of the pack and the teams. A built-in rule set counts by its name alone.
    pub fingerprint: String,
    /// The effects that the teams bring or call, and that the rules lack.
    pub gaps: BTreeSet<Gap>,
    /// Whether a trainer had items that its policy does not use, or that `no_bag` took away.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unused_bags: bool,
    /// Which part of the run this is, as `I/N`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub shard: Option<Shard>,
    /// The lines of the teams' file that were left out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub errors: Vec<SkippedLine>,
    /// Each side's share of the wins, from 0 to 1.
    #[serde(skip_deserializing)]
    pub win_rates: [f64; 2],
    /// Wilson's 95% interval for each of those shares.
    #[serde(skip_deserializing)]
    pub intervals: [[f64; 2]; 2],
    /// Whether `gaps` is empty.
    #[serde(skip_deserializing)]
    pub exact: bool,
}

impl SimReport {
    /// Fills in the fields that follow from the others.
    pub(super) fn with_rates(mut self) -> Self {
        let tally = self.run.tally;
        self.win_rates = [tally.win_rate(0), tally.win_rate(1)];
        self.intervals = [tally.interval(0), tally.interval(1)];
        self.exact = self.gaps.is_empty();
        self
    }
}

/// Plays a run, or one shard of it. Progress counts battles.
pub fn sim(pack: &Pack, request: &SimRequest, context: &Context) -> Result<SimReport, QueryError> {
    play(pack, request, context, None)
}

/// As [`sim`]. If the battles are part of some `larger` task, they count towards that.
pub(super) fn play(
    pack: &Pack,
    request: &SimRequest,
    context: &Context,
    larger: Option<&Task<'_>>,
) -> Result<SimReport, QueryError> {
    let rules = pack.playable_rules()?;
    check_battles(request.battles)?;
    let threads = thread_count(request.threads)?;
    let lineup = Lineup::new(rules, &request.lineup, request.seed, context.lang())?;
    let mut plan = Plan::new(request.seed, request.policy);
    plan.mirror = request.lineup.mirror;

    let teams = match &lineup.sides[..] {
        [[first, second]] if first.id != second.id => Some([first.id.clone(), second.id.clone()]),
        _ => None,
    };
    // A mirrored run gives each pair to the policies both ways round.
    let turns = if plan.mirror { 2 } else { 1 };
    let unused_bags = (0..turns * lineup.setups.len() as u64).any(|number| {
        let (pair, policies) = plan.battle(number, lineup.setups.len());
        lineup.leaves_bag_unused(pair, policies)
    });
    let fingerprint = fingerprint(rules, &lineup.setups, plan.policies);
    // The teams as written take more memory than all else. Compiling can then use it.
    drop(lineup.sides);
    drop(lineup.setups);

    let numbers = match request.shard {
        Some(shard) => shard.numbers(request.battles),
        None => 0..request.battles,
    };
    let count = numbers.end - numbers.start;
    let task = match larger {
        Some(task) => task,
        None => &context.task(count),
    };
    let lab = Lab::suited_on(context.engine(), rules.clone(), &lineup.pairings, &plan, count, threads);
    let run = lab.run_until_stopped(&lineup.pairings, &plan, numbers, |battles| advance(task, battles));
    context.check_cancel()?;

    let mut gaps: BTreeSet<Gap> =
        lineup.pairings.iter().flat_map(|pairing| pairing.gaps()).cloned().collect();
    gaps.extend(run.called_gaps.iter().filter_map(|&id| Gap::of_move(rules, id)));
    let report = SimReport {
        format: FORMAT,
        run,
        plan,
        planned: request.battles,
        teams,
        pairings: lineup.pairings.len(),
        fingerprint,
        gaps,
        unused_bags,
        shard: request.shard,
        errors: lineup.errors,
        win_rates: Default::default(),
        intervals: Default::default(),
        exact: false,
    };
    Ok(report.with_rates())
}

fn fingerprint(rules: &Rules, setups: &[Setup], policies: [Policy; 2]) -> String {
    let mut hash = 0;
    let mut add = |bytes: &[u8]| {
        for &byte in bytes {
            hash = Prng::stream_seed(hash, byte.into());
        }
    };
    add(format!("{HASH_PREFIX} {}", rules.fingerprint()).as_bytes());
    for setup in setups {
        // Older shards were hashed without trainers' keys, and those that no rule reads change no result.
        let mut setup = setup.clone();
        for creature in setup.sides.iter_mut().flat_map(|team| &mut team.party) {
            creature.trainer_keys.retain(|key, _| rules.member_input(key).is_some());
        }
        // The same goes for bags that no policy uses.
        if !policies.contains(&Policy::Trainer) {
            for team in &mut setup.sides {
                team.empty_bags();
            }
        }
        add(&serde_json::to_vec(&setup).expect("a setup is plain data"));
    }
    format!("{hash:016x}")
}
