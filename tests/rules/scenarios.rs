//! Runs the scenarios under `tests/packs/`, under their own rule set and under the others that they must hold for.

use rulepack::Loader;
use rulepack::lang::Mode;
use rulepack::pbs::PackSource;
use rulepack::rules::battle::EventKind;

use crate::rules::packs::{self, assert_none, ground, root, rules_of};

#[test]
fn every_scenario_of_every_pack_passes() {
    let grounds = packs::names().map(ground);
    assert_none(&Vec::from_iter(grounds.flat_map(|ground| ground.failures("", &ground.rules))));
}

#[test]
fn the_rules_that_standard_leaves_alone_hold_under_it() {
    assert_none(&ground("proving").failures("tests/shared/", &ground("standard").rules));
}

#[test]
fn each_scenario_of_an_overlay_fails_without_the_overlay() {
    let overlays =
        packs::names().filter(|name| matches!(*name, "standard" | "fixes") || name.starts_with("generation"));
    let idle = overlays.flat_map(|name| ground(name).within("changes"));
    let idle =
        idle.filter(|scenario| scenario.play(&ground("proving").rules, Mode::Narrated).failures.is_empty());
    assert_none(&Vec::from_iter(idle.map(|scenario| scenario.title.clone())));
}

#[test]
fn fixes_and_standard_stack_in_either_order() {
    for order in [["standard", "fixes"], ["fixes", "standard"]] {
        let rules = rules_of(&Loader::new().rules(order).load(root().join("tests/packs/proving")).unwrap());
        order.iter().for_each(|name| assert_none(&ground(name).failures("", &rules)));
    }
}

#[test]
fn each_scenario_of_a_fixed_plugin_bug_fails_without_fixes() {
    for (fixed, buggy) in [
        ("fixes-generation-9", "generation-9"),
        ("fixes-z-moves", "z-moves"),
        ("fixes-dynamax", "dynamax"),
        ("fixes-terastallization", "plugins-together"),
    ] {
        let buggy = &ground(buggy).rules;
        let scenarios = ground(fixed).within("");
        let idle =
            scenarios.iter().filter(|scenario| scenario.play(buggy, Mode::Narrated).failures.is_empty());
        assert_none(&Vec::from_iter(idle.map(|scenario| scenario.title.clone())));
    }
}

#[test]
fn fixes_also_works_below_generation_9() {
    let proving = root().join("tests/packs/proving");
    let loader = Loader::new().rules([proving.to_str().unwrap(), "fixes", "generation-9"]);
    let rules = rules_of(&loader.load(root().join("tests/packs/generation-9")).unwrap());
    assert_none(&ground("fixes-generation-9").failures("", &rules));
}

#[test]
fn turning_one_fix_off_brings_back_its_bug_and_no_other() {
    for (undo, subject) in [
        ("FocusBandNeedsFullHP = true", "Focus Band"),
        ("MicleBerryWorks = false", "Micle Berry"),
        ("SheerColdSparesIce = false", "Sheer Cold"),
        ("GulpMissileRemembersPrey = false", "Gulp Missile"),
        ("ThroatChopTurns = 3", "Throat Chop"),
        ("MetalBurstCountsSubstitute = true", "Metal Burst"),
        ("ResistBerriesIgnoreUnnerve = true", "Unnerve"),
        ("HidingComesFirst = false", "hidden target"),
        ("SkyDropLetsGo = false", "Sky Drop"),
        ("LostFormCanRevive = true", "A fainted Mega"),
        ("ThroatChopRenews = true", "A second Throat Chop"),
        ("MetalBurstAimsAtSlot = true", "Metal Burst, when its attacker is gone"),
    ] {
        let constants = format!("[Constants]\n{undo}");
        let overlay = [("pack.txt", "Format = 1\nExtends = fixes"), ("rules/undo.txt", &constants)];
        let loader = Loader::new().with_pack("undo", PackSource::memory("undo", overlay)).rules(["undo"]);
        let rules = rules_of(&loader.load(root().join("tests/packs/proving")).unwrap());
        for scenario in ground("fixes").within("changes") {
            let holds = scenario.play(&rules, Mode::Narrated).failures.is_empty();
            assert_eq!(holds, !scenario.title.contains(subject), "with {undo}: {}", scenario.title);
        }
    }
}

// B31
#[test]
fn standard_multiplies_by_burn_weather_item_and_ability_and_essentials_the_other_way_round() {
    let multipliers = |name| {
        let lines = "Weather = Sun
            Ally = FIRELING, hp 50, status BURN, ability BLAZE, item LIFEORB, moves FIREHIT
            Foe = PLAIN, moves IDLE
            Round = FIREHIT | IDLE
            Expect = foe.damage > 0";
        let mut verdict = packs::scenario(ground(name), lines).play(&ground(name).rules, Mode::Explained);
        let events = verdict.rounds.remove(1).into_iter();
        let handled = events
            .filter(|event| matches!(&event.kind, EventKind::Handled { hook } if hook == "Multipliers"));
        Vec::from_iter(handled.filter_map(|event| Some(event.cause?.id)))
    };
    assert_eq!(multipliers("standard"), ["BURN", "Sun", "LIFEORB", "BLAZE"]);
    assert_eq!(multipliers("proving"), ["BLAZE", "LIFEORB", "Sun", "BURN"]);
}
