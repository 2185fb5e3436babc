//! A battle that holds its dice and its policies.

use rulepack::rules::battle::{Bout, BoutDice, Choice, Pairing, Policy, Simulator};

use crate::battle::{RULES, setup};

const TEAM: [&str; 2] = ["SPROUT, level 7", "BLOOM, level 5"];

#[test]
fn a_bout_between_policies_is_the_battle_that_a_simulation_plays() {
    let policies = [Policy::Greedy, Policy::Random];
    let teams = Pairing::new(&RULES, &setup(&TEAM, &TEAM)).unwrap();
    let simulated = Simulator::interpreted(RULES.clone()).worker().trace(&teams, policies, 9, 4).unwrap();
    let mut bout = Bout::start(&RULES, setup(&TEAM, &TEAM), policies, 9, 4).unwrap();
    let mut views = vec![bout.battle().view()];
    while bout.advance().unwrap() {
        views.push(bout.battle().view());
    }
    assert_eq!(views, simulated);
}

#[test]
fn the_caller_chooses_for_a_side_without_a_policy() {
    let policies = [None, Some(Policy::Random)];
    let mut bout = Bout::start_with(&RULES, setup(&TEAM, &TEAM), policies, BoutDice::seeded(1, 0)).unwrap();
    assert!(bout.advance().unwrap_err().to_string().contains("no policy"));
    bout.submit([Some(&[Choice::Switch(1)]), None]).unwrap();
    assert_eq!(bout.battle().view().sides[0].active[0].as_ref().unwrap().party, 1);
}
