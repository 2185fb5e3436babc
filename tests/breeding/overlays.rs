//! Rules changed in text alone, which eggs, odds and chains all follow.

use std::sync::{Arc, LazyLock};

use rulepack::lang::Prng;
use rulepack::rules::Rules;
use rulepack::rules::breeding::{DayCare, Pedigree, Player};
use serde_json::json;

use crate::breeding::support::*;

/// The overlay that the manual shows.
static HOUSE_RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| {
    let (_, example) = include_str!("../../docs/breeding.md").split_once("```ini\n").unwrap();
    overlaid(example.split("```").next().unwrap())
});

#[test]
fn an_overlay_changes_how_many_ivs_are_inherited() {
    let mut pairing = pair(&HOUSE_RULES, all_ivs("CUB:f", 31), all_ivs("CUB:m", 31));
    assert_near(chance(&HOUSE_RULES, &mut pairing, "perfect=4"), (31.0_f64 / 32.0).powi(2));
    let mut dice = Prng::new(0);
    let perfect =
        (0..100).map(|_| pairing.lay(&mut dice).unwrap().ivs.values().filter(|&&iv| iv == 31).count());
    assert_eq!(perfect.min(), Some(4));
}

#[test]
fn an_overlay_changes_the_steps_between_egg_checks() {
    assert_eq!(pair(&HOUSE_RULES, mon("CUB:f"), mon("CUB:m")).steps_per_egg(), Some(200.0));
    let waits =
        (0..30).map(|seed| wait_for_egg(&mut boarding(&HOUSE_RULES, seed, [mon("CUB:f"), mon("CUB:m")])));
    let waits = Vec::from_iter(waits);
    assert!(waits.contains(&100) && waits.iter().all(|steps| steps % 100 == 0), "{waits:?}");
}

#[test]
fn an_overlay_changes_which_moves_come_first() {
    let parents = [knowing("CUB:f", "EGGA"), knowing("HOUND:m", "EGGB")];
    for (rules, moves) in [(&ESSENTIALS, "BIRTH,EGGB,EGGA"), (&HOUSE_RULES, "BIRTH,EGGA,EGGB")] {
        assert_eq!(egg_moves(rules, parents[0].clone(), parents[1].clone()), moves);
        let mut care = boarding(rules, 0, parents.clone());
        wait_for_egg(&mut care);
        assert_eq!(moves_of(&care.collect().unwrap()), moves);
    }
}

#[test]
fn an_overlay_gives_an_item_a_part_in_breeding() {
    let found = odds(&HOUSE_RULES, all_ivs("CUB:f@LIGHTBALL", 31), all_ivs("CUB:m", 31));
    assert_near(found.iv_match_count[6], 1.0);
}

#[test]
fn a_save_that_is_migrated_takes_up_the_new_interval() {
    let save = boarding(&ESSENTIALS, 0, [mon("CUB:f"), mon("CUB:m")]).save();
    assert_eq!(wait_for_egg(&mut DayCare::migrate(&HOUSE_RULES, &save).unwrap()) % 100, 0);
}

#[test]
fn an_earlier_generation_brings_its_own_numbers() {
    let rules = overlaid("[Constants]\nGeneration = 5\n");
    let found = odds(&rules, all_ivs("CUB:f@DESTINYKNOT", 31), all_ivs("CUB:m", 31));
    assert_near(found.shiny, 1.0 / 8192.0);
    assert!(found.iv_match_count[3] > 0.9);
    assert_eq!(odds(&rules, mon("CUB:f"), with("CUB:m", json!({"language": 1}))).shiny_rolls, 6);
    assert_eq!(egg_moves(&rules, knowing("CUB:f", "EGGA"), knowing("HOUND:m", "MACHINEA")), "BIRTH,MACHINEA");
    let found = Pedigree::new(&rules, &Player::default()).unwrap().chains_to("NYMPH", Some("GRACE")).unwrap();
    assert!(found.chains.is_empty());
}
