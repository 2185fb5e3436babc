//! The break-even, and the ranking of counters.

use std::sync::atomic::{AtomicU32, Ordering};

use rulepack::rules::troops::{Arena, BreakEven, Counter, FightOptions, Spectator, TroopError, Troops};

use crate::troops::packs::{demo, field, fight, load, troops};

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

#[test]
fn machine_code_gives_the_same_counters_as_the_interpreter() {
    let demo = demo();
    let interpreted = Arena::new(&demo, 0);
    let compiled = Arena::new(&demo, u64::MAX);
    assert_eq!([interpreted.is_native(), compiled.is_native()], [false, cfg!(feature = "native")]);
    let enemy = demo.parse_army("REAVER:2,BELLRINGER,STORMKEEPER", 1).unwrap();
    for name in ["NETCASTER", "MOSSGIANT", "CRAGHAWK", "SKYSNARER"] {
        let counter =
            |arena: &Arena| arena.counter(demo.find(name).unwrap(), &enemy, &FightOptions::default());
        assert_eq!(counter(&interpreted).unwrap(), counter(&compiled).unwrap(), "{name}");
    }
}

#[test]
fn machine_code_plays_squads_of_several_groups_as_the_interpreter_does() {
    let demo = demo();
    let armies = ["REAVER:130,PEATWITCH:64", "DOCKGUARD:129,BELLRINGER,STORMKEEPER:65"];
    let armies = armies.map(|army| demo.parse_army(army, 1).unwrap());
    let play = |units| Arena::new(&demo, units).fight(armies.each_ref(), &FightOptions::default()).unwrap();
    assert_eq!(play(0), play(u64::MAX));
}

#[test]
fn the_limit_on_steps_is_for_each_unit_in_machine_code_too() {
    // Each unit stays under the limit in its first tick, but a group of forty would pass it.
    let rules = "[Hook,UnitStats]\nStep Ponder =\n    if unit.army.skirmish.ticks > 0: stop\n    \
                 repeat 30000: unit.pace = unit.pace / 2 + 1\n";
    let pack = load("demo", &[("rules/own.txt", rules)]);
    let troops = troops(&pack);
    let armies = ["REAVER:40", "SLINGER"].map(|army| troops.parse_army(army, 1).unwrap());
    let fight = Arena::new(&troops, u64::MAX).fight(armies.each_ref(), &FightOptions::default());
    assert_eq!(fight.unwrap().winner, Some(0));
}

#[test]
fn a_spectator_hears_of_each_fight_of_a_search_and_can_stop_it() {
    struct Impatient(AtomicU32);
    impl Spectator for Impatient {
        fn search_went_on(&self, played: u32, _left: u32) {
            self.0.store(played, Ordering::Relaxed);
        }
        fn wants_to_stop(&self) -> bool {
            self.0.load(Ordering::Relaxed) == 2
        }
    }
    let demo = demo();
    let spectator = Impatient(AtomicU32::new(0));
    let arena = Arena::new(&demo, 0).watched_by(&spectator);
    let enemy = demo.parse_army("DOCKGUARD:8", 1).unwrap();
    let found = arena.break_even(demo.find("SLINGER").unwrap(), &enemy, &FightOptions::default());
    assert_eq!(found, Err(TroopError::Stopped));
}
