//! The expected figures come from the tables and formulas of Essentials v21.1, at its default generation.

use rulepack::rules::battle::{Aftermath, Growth, Setup};

use crate::battle::{round, setup, start};

/// A rate; its experience at levels 2, 15, 36, 69, 99 and 100; and the sum over all 100 levels.
const RATES: [(&str, [u32; 6], u32); 6] = [
    ("RATEMEDIUM", [8, 3375, 46656, 328_509, 970_299, 1_000_000], 25_502_499),
    ("RATEERRATIC", [15, 5737, 59719, 267_406, 591_882, 600_000], 19_192_591),
    ("RATEFLUCTUATING", [4, 1957, 46656, 433_631, 1_571_884, 1_640_000], 36_672_331),
    ("RATEPARABOLIC", [9, 2035, 40007, 329_555, 1_027_103, 1_059_860], 26_018_764),
    ("RATEFAST", [6, 2700, 37324, 262_807, 776_239, 800_000], 20_401_960),
    ("RATESLOW", [10, 4218, 58320, 410_636, 1_212_873, 1_250_000], 31_878_099),
];

fn growing(allies: &[&str], foe: &str) -> Setup {
    let mut setup = setup(allies, &[foe]);
    setup.growth = Some(Growth::default());
    setup
}

/// The first side after its lead has knocked out a `PREY` of that level.
fn after_beating(allies: &[&str], level: u32) -> Vec<Aftermath> {
    finish(growing(allies, &format!("PREY, level {level}, hp 1")))
}

fn finish(setup: Setup) -> Vec<Aftermath> {
    let mut battle = start(setup);
    round(&mut battle, "HIT", "IDLE");
    let [own, _] = battle.aftermath().unwrap();
    own
}

#[test]
fn each_growth_rate_asks_the_experience_of_its_table() {
    for (species, samples, sum) in RATES {
        let at = |level: u32| {
            let battle = start(growing(&[&format!("{species}, level {level}")], "PREY"));
            battle.aftermath().unwrap()[0][0].creature.exp.unwrap()
        };
        assert_eq!([2, 15, 36, 69, 99, 100].map(at), samples, "{species}");
        assert_eq!((1..=100).map(at).sum::<u32>(), sum, "{species}");
    }
}

#[test]
fn the_same_gain_takes_each_growth_rate_to_its_own_level() {
    let reached = RATES.map(|(species, ..)| {
        let out = after_beating(&[&format!("{species}, level 10")], 30).remove(0);
        assert_eq!((out.exp_gained, out.levels_gained), (1392, out.creature.level - 10));
        (out.creature.exp.unwrap(), out.creature.level)
    });
    assert_eq!(reached, [(2392, 13), (3192, 12), (1932, 14), (1952, 14), (2192, 13), (2642, 12)]);
}

#[test]
fn the_gain_follows_the_levels_the_owner_and_the_held_item() {
    let gain = |ally, level| after_beating(&[ally], level)[0].exp_gained;
    assert_eq!(gain("RATESLOW, level 20", 20), 401);
    assert_eq!(gain("RATESLOW, level 20", 10), 98);
    assert_eq!(gain("RATESLOW, level 20, traded", 20), 601);
    assert_eq!(gain("RATESLOW, level 20, item LUCKYEGG", 20), 601);
    assert_eq!(gain("RATESLOW, level 100", 20), 0);
}

#[test]
fn the_bench_gains_only_with_an_item_that_shares() {
    let team = ["RATESLOW, level 20", "RATESLOW, level 20", "RATESLOW, level 20, item EXPSHARE"];
    assert_eq!(Vec::from_iter(after_beating(&team, 20).iter().map(|out| out.exp_gained)), [401, 0, 201]);
}

#[test]
fn the_foe_yields_its_evs_within_both_limits() {
    let evs = |ally| {
        let evs = after_beating(&[ally], 5).remove(0).creature.evs;
        ["ATTACK", "SPEED", "DEFENSE"].map(|stat| evs[stat])
    };
    assert_eq!(evs("PLAIN"), [2, 1, 0]);
    assert_eq!(evs("PLAIN, item MACHOBRACE"), [4, 2, 0]);
    assert_eq!(evs("PLAIN, item POWERBELT"), [2, 1, 8]);
    assert_eq!(evs("PLAIN, evs ATTACK 251"), [252, 1, 0]);
    assert_eq!(evs("PLAIN, evs HP 252 DEFENSE 252 SPECIAL_ATTACK 5"), [1, 0, 252]);
}

#[test]
fn a_new_level_brings_its_move_more_hp_and_happiness() {
    // 125 + 101 passes the 216 of level 6. With full IVs its HP goes from 21 to 23.
    let out = after_beating(&["SPROUT, level 5, hp 10"], 5).remove(0);
    assert_eq!((out.creature.level, out.creature.exp, out.creature.hp), (6, Some(226), Some(12)));
    assert_eq!(
        (out.moves_learnt, out.creature.moves),
        (vec!["JAB".into()], vec!["HIT".into(), "JAB".into()])
    );
    assert_eq!(out.creature.happiness, Some(75));
}

#[test]
fn a_move_with_no_room_is_due_and_replaces_nothing() {
    let out = after_beating(&["SPROUT, level 5, moves HIT IDLE BEAM SWEEP"], 5).remove(0);
    assert_eq!(out.moves_due, ["JAB"]);
    assert_eq!(out.creature.moves, ["HIT", "IDLE", "BEAM", "SWEEP"]);
}

#[test]
fn an_evolution_is_due_and_left_to_the_player() {
    let out = after_beating(&["SPROUT, level 5"], 5).remove(0);
    let evolution = out.evolution.unwrap();
    assert_eq!([out.creature.species, evolution.creature.species], ["SPROUT", "BLOOM"]);
    assert_eq!((evolution.creature.level, evolution.creature.hp), (6, Some(29)));
    assert_eq!(evolution.moves_learnt, ["BEAM"]);
}

#[test]
fn no_evolution_is_due_without_a_new_level_or_with_an_item_that_stops_it() {
    assert_eq!(after_beating(&["SPROUT, level 40"], 5)[0].evolution, None);
    assert_eq!(after_beating(&["SPROUT, level 5, item EVERSTONE"], 5)[0].evolution, None);
}

#[test]
fn without_growth_a_creature_leaves_with_only_its_hp_pp_and_status_changed() {
    let out = finish(setup(&["SPROUT, level 5, hp 10, moves HIT, pp 7, status PARALYSIS"], &["PREY, hp 1"]))
        .remove(0);
    assert_eq!((out.exp_gained, out.creature.level, out.creature.evs["ATTACK"]), (0, 5, 0));
    assert_eq!((out.creature.hp, out.creature.pp), (Some(10), vec![6]));
    assert_eq!(out.creature.status.as_deref(), Some("PARALYSIS"));
}

#[test]
fn a_creature_that_left_one_battle_enters_the_next_unchanged() {
    let left = after_beating(&["SPROUT, level 5, hp 10"], 5).remove(0).creature;
    let mut next = growing(&["PLAIN"], "PREY");
    next.sides[0].party = vec![left.clone()];
    assert_eq!(start(next).aftermath().unwrap()[0][0].creature, left);
}
