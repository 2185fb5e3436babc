//! There is one engine: the fast path plays what the step-by-step API does, on any thread, without allocating.

pub(super) mod outside;

use std::sync::Arc;

use rulepack::lab::{Lab, Plan, Run, Shard};
use rulepack::lang::{Mode, Prng};
use rulepack::rules::Rules;
use rulepack::rules::battle::Policy::{self, Greedy, Random, Search};
use rulepack::rules::battle::{
    Battle, Choice, Creature, MAX_ROUNDS, Pairing, Request, Setup, Simulator, Team, View, seeded,
};

use crate::lab::{RULES, load, team};

/// Teams drawn from all of a pack's species, moves, abilities and items.
pub(super) fn drawn(rules: &Rules, seed: u64, size: usize) -> Setup {
    let (data, mut dice) = (rules.data(), Prng::new(seed));
    let mut pick = |keys: Vec<&str>| keys[dice.pick(keys.len() as u32) as usize].to_owned();
    let mut member = |_| {
        let mut member = Creature::new(pick(data.species.keys().collect()), 30);
        let moves = data.moves.keys().filter(|&id| id != "GLITCH");
        member.moves = (0..3).map(|_| pick(moves.clone().collect())).collect();
        member.moves.sort();
        member.moves.dedup();
        member.ability = Some(Some(pick(data.abilities.keys().collect())));
        member.item = Some(pick(data.items.keys().collect()));
        member
    };
    let mut setup = Setup::new(Team::new((0..3).map(&mut member)), Team::new((0..3).map(&mut member)));
    setup.size = size;
    setup
}

fn pairings(count: u64) -> Vec<Pairing> {
    let pairing = |seed| Pairing::new(&RULES, &drawn(&RULES, seed, 1 + seed as usize % 2)).unwrap();
    (0..count).map(pairing).collect()
}

/// The state after the opening and after each round, in a narrated battle.
pub(super) fn step_by_step(
    rules: &Arc<Rules>,
    setup: Setup,
    policies: [Policy; 2],
    seed: u64,
    number: u64,
) -> Vec<View> {
    let (mut dice, mut chooser) = seeded(seed, number);
    let (mut battle, _) = Battle::start(rules.clone(), setup, &mut dice).unwrap();
    let mut views = Vec::new();
    loop {
        while let Request::Replacement { position, .. } = battle.request() {
            battle.replace(chooser.replacement(&battle, policies[position % 2]).unwrap(), &mut dice).unwrap();
        }
        views.push(battle.view());
        if battle.request() != Request::Choices || battle.rounds() == MAX_ROUNDS {
            return views;
        }
        let [first, second] = [0, 1].map(|side| chooser.choices(&battle, side, policies[side]));
        battle.submit([&first, &second], &mut dice).unwrap();
    }
}

#[test]
fn simulated_battles_replay_step_by_step() {
    let rules = load(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/packs/proving"));
    // With the `native` feature this sets machine code against the interpreter.
    let mut worker = Simulator::compiled(rules.clone()).worker();
    for number in 0..30 {
        let setup = drawn(&rules, number, 1 + number as usize % 3);
        let policies = if number % 10 < 2 { [Greedy, Random] } else { [Random; 2] };
        let pairing = Pairing::new(&rules, &setup).unwrap();
        let views = step_by_step(&rules, setup, policies, 7, number);
        assert_eq!(worker.trace(&pairing, policies, 7, number).unwrap(), views, "battle {number}");
        assert_eq!(worker.play(&pairing, policies, 7, number).unwrap().rounds as usize + 1, views.len());
    }
}

#[test]
fn code_compiled_for_singles_plays_triples_the_same() {
    let rules = load(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/packs/proving"));
    let pairing = |seed, size| Pairing::new(&rules, &drawn(&rules, seed, size)).unwrap();
    let mut compiled = Simulator::compiled_for(rules.clone(), &[pairing(0, 1)]).worker();
    let mut interpreted = Simulator::interpreted(rules.clone()).worker();
    for number in 0..30 {
        let pairing = pairing(number, 1 + number as usize % 3);
        let expected = interpreted.trace(&pairing, [Random; 2], 5, number);
        assert_eq!(compiled.trace(&pairing, [Random; 2], 5, number), expected, "battle {number}");
    }
}

#[test]
fn code_compiled_for_one_pair_of_teams_plays_all_others_the_same() {
    let rules = load(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/packs/proving"));
    let pairing = |seed| Pairing::new(&rules, &drawn(&rules, seed, 1)).unwrap();
    let mut compiled = Simulator::compiled_for(rules.clone(), &[pairing(0)]).worker();
    let mut interpreted = Simulator::interpreted(rules.clone()).worker();
    // That is enough unexpected effects for the rest of the rules to be compiled on the way.
    for number in 0..90 {
        let pairing = pairing(number);
        let policies = if number % 30 == 1 { [Greedy, Random] } else { [Random; 2] };
        let expected = interpreted.play(&pairing, policies, 5, number);
        assert_eq!(compiled.play(&pairing, policies, 5, number), expected, "battle {number}");
    }
}

#[test]
fn another_engine_plays_the_same_battles_and_the_interpreter_explains_its_faults() {
    let simulator = Simulator::on_engine(RULES.clone(), &pairings(2), Arc::new(outside::Wasmi::default()));
    assert!(simulator.is_native());
    let mut outside = simulator.worker();
    let mut interpreted = Simulator::interpreted(RULES.clone()).worker();
    for (number, pairing) in (0..).zip(pairings(3)) {
        let policies = if number == 2 { [Greedy, Random] } else { [Random; 2] };
        let expected = interpreted.trace(&pairing, policies, 3, number).unwrap();
        assert_eq!(outside.trace(&pairing, policies, 3, number).unwrap(), expected, "battle {number}");
    }
    assert_eq!(outside::traps(), 0, "the interpreter would have played that battle");

    let faulty = || team(&[("REEDLET", &["GLITCH"])]);
    let pairing = Pairing::new(&RULES, &Setup::new(faulty(), faulty())).unwrap();
    let fault = outside.play(&pairing, [Random; 2], 0, 0).unwrap_err();
    assert_eq!(fault, interpreted.play(&pairing, [Random; 2], 0, 0).unwrap_err());
    assert!(fault.to_string().contains("division by zero"), "{fault}");
    assert_eq!(outside::traps(), 1);
}

/// Every state, request and save of a quiet battle, which goes on as a clone after each step.
fn quiet_steps(rules: &Arc<Rules>, number: u64, simulator: Option<&Simulator>) -> Vec<String> {
    let policy = if number.is_multiple_of(5) { Greedy } else { Random };
    let setup = drawn(rules, number, 1 + number as usize % 3);
    let (mut dice, mut chooser) = seeded(9, number);
    let (mut battle, _) = Battle::start_in(Mode::Quiet, rules.clone(), setup, &mut dice).unwrap();
    if let Some(simulator) = simulator {
        battle.run_on(simulator).unwrap();
    }
    let mut steps = Vec::new();
    while battle.rounds() < 12 {
        let events = match battle.request() {
            Request::Choices => {
                let [first, second] = [0, 1].map(|side| chooser.choices(&battle, side, policy));
                battle.submit([&first, &second], &mut dice)
            }
            Request::Replacement { .. } => {
                battle.replace(chooser.replacement(&battle, policy).unwrap(), &mut dice)
            }
            _ => break,
        };
        let save = serde_json::to_string(&battle.save()).unwrap();
        steps.push(format!("{events:?} {:?} {dice:?} {:?} {save}", battle.request(), battle.state()));
        battle = battle.clone();
    }
    steps
}

#[test]
fn a_battle_takes_the_same_steps_on_machine_code() {
    let rules = load(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/packs/proving"));
    let simulator = Simulator::compiled(rules.clone());
    let mut replacements = 0;
    for number in 0..15 {
        let expected = quiet_steps(&rules, number, None);
        replacements += expected.iter().filter(|step| step.starts_with("Ok([]) Replacement")).count();
        assert!(quiet_steps(&rules, number, Some(&simulator)) == expected, "battle {number}");
    }
    assert!(replacements > 5, "only {replacements} steps ended in a question");

    let (mut other, _) = Battle::start(RULES.clone(), drawn(&RULES, 0, 1), &mut Prng::new(0)).unwrap();
    assert!(other.run_on(&simulator).unwrap_err().to_string().contains("other rules"));
}

#[test]
fn a_rule_that_stops_on_machine_code_leaves_the_battle_as_it_was() {
    let side = team(&[("PIPLOVER", &["GLITCH"])]);
    let mut dice = Prng::new(0);
    let (mut battle, _) =
        Battle::start_in(Mode::Quiet, RULES.clone(), Setup::new(side.clone(), side), &mut dice).unwrap();
    let before = battle.clone();
    let glitch = [Choice::fight("GLITCH")];
    let expected = before.clone().submit([&glitch, &glitch], &mut dice.clone()).unwrap_err();
    battle.run_on(&Simulator::compiled(RULES.clone())).unwrap();
    assert_eq!(battle.submit([&glitch, &glitch], &mut dice), Err(expected));
    assert_eq!((battle.state(), battle.rounds()), (before.state(), 0));
}

#[test]
fn a_searched_battle_replays_step_by_step() {
    let side = team(&[("PIPLOVER", &["GAMBLE", "HEADLONG"][..]); 3]);
    let (setup, policies) = (Setup::new(side.clone(), side), [Search, Greedy]);
    let pairing = Pairing::new(&RULES, &setup).unwrap();
    let traced = Simulator::interpreted(RULES.clone()).worker().trace(&pairing, policies, 1, 2).unwrap();
    assert_eq!(traced, step_by_step(&RULES, setup, policies, 1, 2));
}

#[test]
fn threads_and_shards_change_nothing() {
    let (pairings, plan) = (pairings(5), Plan::new(3, [Random; 2]));
    let run = |threads, numbers| {
        Lab::new(Simulator::interpreted(RULES.clone()), threads).run(&pairings, &plan, numbers, |_| ())
    };
    let whole = run(1, 0..100);
    assert!(whole.tally.battles == 100 && whole.tally.wins.iter().all(|&wins| wins > 10), "{whole:?}");
    assert_eq!(run(2, 0..100), whole);
    let mut merged = Run::default();
    [3, 1, 2].into_iter().for_each(|index| merged.merge(run(2, Shard::new(index, 3).unwrap().numbers(100))));
    assert_eq!(merged, whole);
}

#[test]
fn a_round_allocates_nothing() {
    let (pairings, mut worker) = (pairings(8), Simulator::interpreted(RULES.clone()).worker());
    let mut play = |policies, seed, battles| {
        let mut rounds = 0;
        let used = allocation_counter::measure(|| {
            for (number, pairing) in (0..battles).zip(pairings.iter().cycle()) {
                rounds += worker.play(pairing, policies, seed, number).unwrap().rounds;
            }
        });
        (rounds, used.count_total)
    };
    for (policies, battles) in [([Random; 2], 24), ([Greedy, Random], 4)] {
        play(policies, 0, battles);
        let (rounds, allocations) = play(policies, 1, battles);
        assert!(rounds > 10 && allocations == 0, "{allocations} allocations in {rounds} rounds");
    }
}

#[test]
fn memory_does_not_grow_with_the_battles() {
    let side = team(&[("PIPLOVER", &["HEADLONG"])]);
    let pairings = [Pairing::new(&RULES, &Setup::new(side.clone(), side)).unwrap()];
    let (lab, plan) = (Lab::new(Simulator::interpreted(RULES.clone()), 1), Plan::default());
    let used = |battles| {
        let used = allocation_counter::measure(|| drop(lab.run(&pairings, &plan, 0..battles, |_| ())));
        (used.bytes_max, used.count_total)
    };
    used(1);
    assert_eq!(used(400), used(40));
}

#[test]
fn a_faulty_rule_stops_only_its_own_battles() {
    let pairing = |id| {
        let side = team(&[("PIPLOVER", &[id])]);
        Pairing::new(&RULES, &Setup::new(side.clone(), side)).unwrap()
    };
    let lab = Lab::new(Simulator::interpreted(RULES.clone()), 2);
    let run = lab.run(&[pairing("HEADLONG"), pairing("GLITCH")], &Plan::default(), 0..10, |_| ());
    let stopped = run.stopped.unwrap();
    assert_eq!((run.tally.battles, stopped.count, stopped.battle), (5, 5, 1));
    assert!(stopped.reason.en.contains("moves.txt:5"), "{}", stopped.reason);
}

#[test]
fn machine_code_reports_a_faulty_rule_and_weighs_it_as_the_interpreter_does() {
    let side = team(&[("PIPLOVER", &["GLITCH", "HEADLONG"][..]); 2]);
    let pairings = [Pairing::new(&RULES, &Setup::new(side.clone(), side)).unwrap()];
    let compiled = Lab::new(Simulator::compiled_for(RULES.clone(), &pairings), 1);
    let interpreted = Lab::new(Simulator::interpreted(RULES.clone()), 1);
    for (policy, stops) in [(Random, true), (Greedy, false)] {
        let plan = Plan::new(0, [policy; 2]);
        let expected = interpreted.run(&pairings, &plan, 0..8, |_| ());
        assert_eq!(expected.stopped.is_some(), stops);
        assert_eq!(compiled.run(&pairings, &plan, 0..8, |_| ()), expected);
    }
}
