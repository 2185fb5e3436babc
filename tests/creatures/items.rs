//! Medicine, candies and training items, experience, and healing.

use rulepack::pbs::Lang;
use rulepack::rules::creatures;
use serde_json::json;

use crate::creatures::{RULES, done, item, item_on, patched, pup, refusal, said, try_in};

#[test]
fn medicine_restores_what_it_does_in_essentials() {
    for (id, hp, happiness) in [
        ("POTION", 30, 70),
        ("SUPERPOTION", 70, 70),
        ("ORANBERRY", 20, 70),
        ("ENERGYPOWDER", 70, 65),
        ("FULLRESTORE", 115, 70),
        ("BROTH", 17, 70),
    ] {
        let change = done(&pup(json!({"hp": 10})), item(id));
        assert_eq!(json!([change.creature.hp, change.creature.happiness]), json!([hp, happiness]), "{id}");
        assert_eq!(change.events[0].values["amount"], hp - 10);
        assert!(change.used_up);
    }
    let nearly_full = done(&pup(json!({"hp": 110, "name": "Rex"})), item("POTION"));
    assert_eq!(nearly_full.events[0].text, "Rex gets 5 HP back.");
    assert_eq!(done(&pup(json!({"hp": 0})), item("REVIVE")).creature.hp, Some(57));
    assert_eq!(done(&pup(json!({"status": "POISON"})), item("ANTIDOTE")).creature.status, None);
    assert_eq!(done(&pup(json!({"pp": [20, 1]})), item_on("ETHER", "TAP")).creature.pp, [30, 1]);

    let woken = done(&pup(json!({"status": "SLEEP", "status_turns": 2})), item("POKEFLUTE"));
    assert_eq!(
        json!([woken.creature.status, woken.creature.status_turns, woken.used_up]),
        json!([null, null, false])
    );
}

#[test]
fn sacred_ash_fully_restores_each_fainted_member_and_no_other() {
    let change = done(&pup(json!({"hp": 0, "pp": [0, 1]})), item("SACREDASH"));
    assert_eq!(json!([change.creature.hp, change.creature.pp, change.used_up]), json!([115, [35, 10], true]));
    assert_eq!(said(&change), ["GetsHPBack", "ReachesWholeParty"]);
    assert_eq!(refusal(&pup(json!({"hp": 1})), item("SACREDASH")), "DoesNothingFor");
    assert_eq!(refusal(&pup(json!({"hatch_steps": 9})), item("SACREDASH")), "StillAnEgg");
}

#[test]
fn an_item_that_would_do_nothing_says_why() {
    for (keys, action, reason) in [
        (json!({}), item("POTION"), "DoesNothingFor"),
        (json!({"hp": 0}), item("POTION"), "NeedsReviving"),
        (json!({"hp": 1}), item("REVIVE"), "DoesNothingFor"),
        (json!({"status": "BURN"}), item("ANTIDOTE"), "DoesNothingFor"),
        (json!({"pp": [1]}), item("ETHER"), "NeedsAMove"),
        (json!({"pp": [1]}), item_on("ETHER", "JAB"), "DoesNothingFor"),
        (json!({"hatch_steps": 9}), item("REVIVE"), "StillAnEgg"),
        (json!({"hatch_steps": 9}), item_on("PPUP", "TAP"), "StillAnEgg"),
        (json!({}), item("POKEBALL"), "NotForACreature"),
        (json!({}), item("CRYSTAL"), "NotForACreature"),
        (json!({}), item("TRINKET"), "NoRuleForItem"),
        (json!({"shadow": true}), item("RARECANDY"), "HeartIsClosed"),
        (json!({"species": "COG", "level": 100}), item("RARECANDY"), "AtTopLevel"),
        (json!({"level": 100}), item("EXPCANDYS"), "AtTopLevel"),
        (json!({"evs": {"ATTACK": 252}}), item("PROTEIN"), "EffortIsFull"),
        (json!({"happiness": 255}), item("KELPSYBERRY"), "DoesNothingFor"),
        (json!({"nature": "MODEST"}), item("MODESTMINT"), "DoesNothingFor"),
        (json!({"max_pp": [56]}), item_on("PPMAX", "TAP"), "PPIsAtItsMost"),
        (json!({"ability_index": 2}), item("ABILITYCAPSULE"), "DoesNothingFor"),
        (json!({"species": "COG"}), item("ABILITYPATCH"), "DoesNothingFor"),
        (json!({}), json!("heal"), "NeedsNoHealing"),
        (json!({}), json!({"gain_exp": 0}), "NoExpToGain"),
    ] {
        assert_eq!(refusal(&pup(keys.clone()), action.clone()), reason, "{keys} {action}");
    }
}

#[test]
fn vitamins_feathers_and_berries_change_effort_and_happiness() {
    for (keys, id, stat, evs, happiness) in [
        (json!({}), "PROTEIN", "ATTACK", 10, 75),
        (json!({"evs": {"ATTACK": 250}, "happiness": 100}), "PROTEIN", "ATTACK", 252, 103),
        (json!({"evs": {"HP": 252, "SPEED": 252}, "happiness": 200}), "PROTEIN", "ATTACK", 6, 202),
        // 5, 1 for the ball and 1 for the place, and then half as much again.
        (
            json!({"ball": "LUXURYBALL", "facts": {"MetHere": 1}, "item": "SOOTHEBELL"}),
            "PROTEIN",
            "ATTACK",
            10,
            80,
        ),
        (json!({}), "SWIFTFEATHER", "SPEED", 1, 73),
        (json!({"evs": {"ATTACK": 14}}), "KELPSYBERRY", "ATTACK", 4, 80),
        (json!({"evs": {"ATTACK": 4}, "happiness": 255}), "KELPSYBERRY", "ATTACK", 0, 255),
    ] {
        let after = done(&pup(keys.clone()), item(id)).creature;
        assert_eq!(json!([after.evs[stat], after.happiness]), json!([evs, happiness]), "{keys} {id}");
    }
    // 10 effort values are worth 1 HP at level 50, and the damage stays.
    assert_eq!(done(&pup(json!({"hp": 100})), item("HPUP")).creature.hp, Some(101));
}

#[test]
fn before_generation_8_vitamins_stop_at_100() {
    let rules = patched(&[("rules/old.txt", "[Constants]\nGeneration = 7\n")]);
    let fed =
        |evs: u32| try_in(&rules, json!({}), &pup(json!({"evs": {"ATTACK": evs}})), item("PROTEIN")).unwrap();
    assert_eq!(fed(95).creature.evs["ATTACK"], 100);
    assert_eq!(fed(100).refusal.unwrap().id, "EffortIsFull");
}

#[test]
fn pp_ups_add_a_fifth_each_and_leave_the_pp_that_is_left() {
    let once = done(&pup(json!({})), item_on("PPUP", "TAP")).creature;
    assert_eq!(json!([once.pp, once.max_pp]), json!([[35, 10], [42, 10]]));
    assert_eq!(done(&once, item_on("PPUP", "TAP")).creature.max_pp, [49, 10]);
    assert_eq!(done(&once, item_on("PPMAX", "TAP")).creature.max_pp, [56, 10]);
}

#[test]
fn a_mint_changes_the_stats_and_not_the_nature() {
    let minted = done(&pup(json!({"nature": "ADAMANT"})), item("MODESTMINT")).creature;
    let stats = creatures::read(&RULES, &minted, Lang::En).unwrap().stats;
    // Without a nature they are 64 and 80.
    assert_eq!([stats["ATTACK"], stats["SPECIAL_ATTACK"]], [57, 88]);
    assert_eq!(minted.nature.unwrap(), "ADAMANT");
}

#[test]
fn a_capsule_swaps_the_ability_and_a_patch_gives_the_hidden_one() {
    for (id, expected) in [("ABILITYCAPSULE", json!(["SECOND", 1])), ("ABILITYPATCH", json!(["SECRET", 2]))] {
        let after = done(&pup(json!({})), item(id)).creature;
        assert_eq!(json!([after.ability, after.ability_index]), expected);
    }
}

#[test]
fn a_rare_candy_gives_the_start_of_the_next_level_with_its_moves() {
    let change = done(&pup(json!({"level": 8, "exp": 700, "hp": 20})), item("RARECANDY"));
    let after = &change.creature;
    // Its full HP goes from 26 to 28.
    assert_eq!(json!([after.level, after.exp, after.hp, after.happiness]), json!([9, 729, 22, 75]));
    assert_eq!(change.moves_learnt, ["LEAP"]);
    assert_eq!(said(&change), ["GainsExp", "ReachesLevel", "NewStats", "LearnsMove"]);
    assert_eq!(done(&pup(json!({"level": 8, "hp": 0})), item("RARECANDY")).creature.hp, Some(2));
}

#[test]
fn experience_brings_every_level_move_and_evolution_on_the_way() {
    let young = pup(json!({"level": 4, "moves": ["TAP", "HUM"]}));
    // 64 + 800 is past 729 and short of 1,000.
    assert_eq!(done(&young, item("EXPCANDYS")).creature.level, 9);

    let change = done(&young, json!({"gain_exp": 1700}));
    assert_eq!(
        json!([change.creature.exp, change.levels_gained, change.creature.species]),
        json!([1764, 8, "PUP"])
    );
    assert_eq!(json!([change.moves_learnt, change.moves_due]), json!([["JAB", "LEAP"], ["STOMP"]]));
    let evolution = change.evolution.unwrap();
    assert_eq!(json!([evolution.creature.species, evolution.moves_due]), json!(["HOUND", ["GLOW"]]));

    let capped =
        try_in(&RULES, json!({"facts": {"LevelCap": 6}}), &young, json!({"gain_exp": 9999})).unwrap();
    assert_eq!(capped.creature.exp, Some(216));
}

#[test]
fn healing_restores_hp_pp_and_status() {
    let healed =
        done(&pup(json!({"hp": 3, "status": "BURN", "pp": [0, 1], "max_pp": [42]})), json!("heal")).creature;
    assert_eq!(json!([healed.hp, healed.status, healed.pp]), json!([115, null, [42, 10]]));
}
