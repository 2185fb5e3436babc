//! How fast a pack loads, and how many rounds a second one thread plays. An item is a round.
//!
//! It plays the demo's trainers at one level. `BENCH_PACK` names another pack, with at least two trainers.

use std::sync::{Arc, LazyLock};

use divan::Bencher;
use divan::counter::ItemsCount;
use rulepack::Pack;
use rulepack::lang::{Mode, Prng};
use rulepack::rules::Rules;
use rulepack::rules::battle::{Battle, MAX_ROUNDS, Pairing, Policy, Request, Setup, Simulator, Team, seeded};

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
    play(bencher, &Simulator::compiled_for(RULES.clone(), &pairings()), policy);
}

/// Quiet rounds of a `Battle` between random choosers, each battle from a clone of its opening.
#[divan::bench(args = ["interpreted", "native"], sample_count = 10, max_time = 5)]
fn step_by_step(bencher: Bencher, back_end: &str) {
    let simulator = (back_end == "native").then(|| Simulator::compiled_for(RULES.clone(), &pairings()));
    let mut openings = Vec::new();
    for setup in setups() {
        let Ok((mut battle, _)) = Battle::start_in(Mode::Quiet, RULES.clone(), setup, &mut Prng::new(0))
        else {
            continue;
        };
        if let Some(simulator) = &simulator {
            battle.run_on(simulator).expect("the rules are the same");
        }
        openings.push(battle);
    }
    let play_all =
        || (0..200).zip(openings.iter().cycle()).map(|(number, opening)| step(opening.clone(), number)).sum();
    let rounds: u32 = play_all();
    bencher.counter(ItemsCount::new(rounds)).bench_local(play_all);
}

/// Plays a battle to its end, and gives its rounds.
fn step(mut battle: Battle, number: u64) -> u32 {
    let (mut dice, mut chooser) = seeded(0, number);
    while battle.rounds() < MAX_ROUNDS {
        let stepped = if battle.request() == Request::Choices {
            let [first, second] = [0, 1].map(|side| chooser.choices(&battle, side, Policy::Random));
            battle.submit([&first, &second], &mut dice)
        } else if let Some(member) = chooser.replacement(&battle, Policy::Random) {
            battle.replace(member, &mut dice)
        } else {
            break;
        };
        stepped.expect("a rule stopped");
    }
    battle.rounds()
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

fn pairings() -> Vec<Pairing> {
    setups().iter().filter_map(|setup| Pairing::new(&RULES, setup).ok()).collect()
}

/// Each trainer against the next one.
fn setups() -> Vec<Setup> {
    let data = RULES.data();
    let mut teams: Vec<Team> = data.trainers.ids().map(|id| Team::of_trainer(data, id)).collect();
    for team in &mut teams {
        for member in &mut team.party {
            member.level = LEVEL;
        }
    }
    teams.windows(2).map(|two| Setup::new(two[0].clone(), two[1].clone())).collect()
}
