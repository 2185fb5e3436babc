//! Eggs in the party.

use rulepack::rules::breeding::{BreedingCreature, DayCare};
use serde_json::json;

use crate::breeding::support::*;

/// The step on which an egg of 101 steps hatches beside these.
#[track_caller]
fn hatches_at(party: &[BreedingCreature]) -> u64 {
    let [essentials, standard] = both().map(|rules| {
        let mut care = boarding(rules, 0, [mon("CUB:f"), mon("BLOB")]);
        wait_for_egg(&mut care);
        care.collect().unwrap();
        for member in party {
            care.join(member).unwrap();
        }
        let start = care.steps();
        care.walk(200).unwrap().iter().find(|event| event.event == "EggHatches").unwrap().step - start
    });
    assert_eq!(essentials, standard);
    standard
}

fn warmer(ability: &str) -> BreedingCreature {
    with("PUP:m", json!({"ability": ability}))
}

#[test]
fn an_egg_hatches_after_its_species_steps() {
    assert_eq!([hatches_at(&[]), hatches_at(&[warmer("FIRST")])], [101; 2]);
}

#[test]
fn a_warm_ability_halves_the_steps_rounding_up_and_does_not_stack() {
    assert_eq!(["FLAMEBODY", "MAGMAARMOR", "COSY"].map(|ability| hatches_at(&[warmer(ability)])), [51; 3]);
    assert_eq!(hatches_at(&[warmer("FLAMEBODY"), warmer("MAGMAARMOR")]), 51);
}

#[test]
fn a_fainted_member_warms_eggs_and_an_egg_does_not() {
    assert_eq!(hatches_at(&[with("PUP:m", json!({"ability": "FLAMEBODY", "fainted": true}))]), 51);
    assert_eq!(hatches_at(&[with("PUP:m", json!({"ability": "FLAMEBODY", "hatch_steps": 5000}))]), 101);
}

#[test]
fn a_hatchling_belongs_to_the_player_and_is_happy() {
    for rules in both() {
        let mut care = DayCare::new(rules, &player(json!({"id": 77})), 0).unwrap();
        care.join(&with("CUB:f", json!({"hatch_steps": 2, "ot": 5, "happiness": 1}))).unwrap();
        let mut step = || {
            care.walk(1).unwrap();
            care.party().pop().map(|cub| (cub.hatch_steps, cub.ot.unwrap(), cub.happiness.unwrap())).unwrap()
        };
        assert_eq!([step(), step()], [(1, 5, 1), (0, 77, 120)]);
    }
}
