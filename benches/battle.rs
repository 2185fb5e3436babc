//! How fast a pack loads, and how many rounds a second one thread plays. An item is a round.
//!
//! It plays the demo's trainers at one level. `BENCH_PACK` names another pack, with at least two trainers.

use std::sync::{Arc, LazyLock};

use divan::Bencher;
use divan::counter::ItemsCount;
use rulepack::Pack;
use rulepack::rules::Rules;
use rulepack::rules::battle::{Pairing, Policy, Setup, Simulator, Team};

const LEVEL: u32 = 50;

static RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| load().rules.expect("the rules have errors"));

fn main() {
    divan::main();
}

/// Reads the PBS files and compiles the rule set.
#[divan::bench(sample_count = 10)]
fn load() -> Pack {
    Pack::load(std::env::var_os("BENCH_PACK").unwrap_or("demo".into())).expect("the pack cannot be read")
}

#[cfg(feature = "native")]
#[divan::bench(sample_count = 3)]
fn compile_to_machine_code(bencher: Bencher) {
    let rules = RULES.clone();
    bencher.bench(|| Simulator::compiled(rules.clone()));
}

#[divan::bench(args = [Policy::Random, Policy::Greedy, Policy::Search], sample_count = 10, max_time = 5)]
fn interpreted(bencher: Bencher, policy: Policy) {
    play(bencher, &Simulator::interpreted(RULES.clone()), policy);
}

#[cfg(feature = "native")]
#[divan::bench(args = [Policy::Random, Policy::Greedy, Policy::Search], sample_count = 10, max_time = 5)]
fn native(bencher: Bencher, policy: Policy) {
    play(bencher, &Simulator::compiled(RULES.clone()), policy);
}

fn play(bencher: Bencher, simulator: &Simulator, policy: Policy) {
    let data = RULES.data();
    let mut teams: Vec<_> = data.trainers.ids().map(|id| Team::of_trainer(data, id)).collect();
    teams.iter_mut().flat_map(|team| &mut team.party).for_each(|member| member.level = LEVEL);
    let pair = |two: &[Team]| Pairing::new(&RULES, &Setup::new(two[0].clone(), two[1].clone())).ok();
    let (pairings, mut worker) = (Vec::from_iter(teams.windows(2).filter_map(pair)), simulator.worker());
    let battles = if policy == Policy::Search { 5 } else { 200 };
    let mut rounds = || -> u32 {
        let all = (0..battles).zip(pairings.iter().cycle());
        all.map(|(number, it)| worker.play(it, [policy; 2], 0, number).expect("a rule stopped").rounds).sum()
    };
    bencher.counter(ItemsCount::new(rounds())).bench_local(rounds);
}
