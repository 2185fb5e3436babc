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
    let pairings = pairings();
    let battle_count = if policy == Policy::Search { 5 } else { 200 };
    let mut worker = simulator.worker();
    let mut play_all = || {
        let mut rounds = 0;
        for (number, pairing) in (0..battle_count).zip(pairings.iter().cycle()) {
            rounds += worker.play(pairing, [policy; 2], 0, number).expect("a rule stopped").rounds;
        }
        rounds
    };
    // Every pass plays the same battles, so one pass gives the count of rounds for all.
    let rounds: u32 = play_all();
    bencher.counter(ItemsCount::new(rounds)).bench_local(play_all);
}

/// Each trainer against the next one.
fn pairings() -> Vec<Pairing> {
    let data = RULES.data();
    let mut teams: Vec<Team> = data.trainers.ids().map(|id| Team::of_trainer(data, id)).collect();
    for team in &mut teams {
        for member in &mut team.party {
            member.level = LEVEL;
        }
    }
    let prepare = |two: &[Team]| Pairing::new(&RULES, &Setup::new(two[0].clone(), two[1].clone()));
    teams.windows(2).filter_map(|two| prepare(two).ok()).collect()
}
