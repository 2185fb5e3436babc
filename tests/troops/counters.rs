//! The break-even, and the ranking of counters.

use rulepack::rules::troops::{BreakEven, Counter, FightOptions, Troops};

use crate::packs::{demo, field, fight};

fn break_even(troops: &Troops, troop: &str, enemy: &str) -> BreakEven {
    let (troop, enemy) = (troops.find(troop).unwrap(), troops.parse_army(enemy, 1).unwrap());
    troops.break_even(troop, &enemy, &FightOptions::default()).unwrap()
}

#[test]
fn the_break_even_wins_and_no_smaller_number_does() {
    let demo = demo();
    for troop in ["SLINGER", "PEATWITCH", "MOSSGIANT"] {
        let BreakEven::Takes(count, _) = break_even(&demo, troop, "DOCKGUARD:6") else { panic!("{troop}") };
        let wins = |count: &u32| fight(&demo, &format!("{troop}:{count}"), "DOCKGUARD:6").winner == Some(0);
        assert_eq!((1..).find(wins), Some(count), "{troop}");
    }
}

#[test]
fn no_number_beats_what_is_out_of_reach() {
    let troops = field();
    assert_eq!(
        break_even(&troops, "SOLDIER", "LIGHT40,BALLOON"),
        BreakEven::CannotHurt(troops.find("BALLOON").unwrap())
    );
}

#[test]
fn a_spell_alone_can_break_even() {
    assert!(matches!(break_even(&field(), "WIZARD", "BALLOON:2"), BreakEven::Takes(1, _)));
}

#[test]
fn counters_rank_by_cost_or_by_time_with_the_hopeless_last() {
    let demo = demo();
    let candidates = ["SKYSNARER", "SLINGER", "CRAGHAWK", "PEATWITCH"].map(|name| demo.find(name).unwrap());
    let enemy = demo.parse_army("DOCKGUARD:6", 1).unwrap();
    let mut counters = demo.counters(candidates, &enemy, &FightOptions::default()).unwrap();
    let order = |counters: &[Counter]| Vec::from_iter(counters.iter().map(|counter| demo.key(counter.troop)));
    // One hawk is safe from the guards and wins in the end, but the witches are quicker.
    assert_eq!(order(&counters), ["CRAGHAWK", "PEATWITCH", "SLINGER", "SKYSNARER"]);
    assert_eq!((counters[0].cost, counters[0].equal_count, counters[3].cost), (Some(150), 4, None));
    counters.sort_by(Counter::by_time);
    assert_eq!(order(&counters), ["PEATWITCH", "CRAGHAWK", "SLINGER", "SKYSNARER"]);
}

#[test]
fn armies_at_equal_cost_spend_the_same() {
    let demo = demo();
    let armies = demo.at_equal_cost(["SLINGER", "CRAGHAWK"].map(|name| demo.find(name).unwrap())).unwrap();
    assert_eq!(armies.map(|army| (army.size(), demo.cost(&army))), [(15, 1500), (10, 1500)]);
}
