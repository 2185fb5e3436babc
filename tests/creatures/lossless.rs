//! One record goes through every host, and nothing of it is lost.

use std::collections::BTreeSet;

use rulepack::lang::{Luck, Prng};
use rulepack::pbs::Lang;
use rulepack::protocol::Server;
use rulepack::rules::battle::Battle;
use rulepack::rules::breeding::{DayCare, Player};
use rulepack::rules::creatures::{self, Creature, GameState, Origin};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::creatures::protocol::{ask, kennel};
use crate::creatures::{RULES, STATS, pup, try_in, typed};

/// A creature of which every field may be set.
fn any_creature(seed: u64) -> Creature {
    let dice = &mut Prng::new(seed);
    let mut wanted =
        Creature::new(["PUP", "COG_1", "CLAY", "UNOWN", "BRICK"][dice.pick(5) as usize], 1 + dice.pick(99));
    wanted.evs = STATS.iter().map(|&stat| (stat.to_owned(), dice.pick(86))).collect();
    wanted.minted_nature = (dice.pick(2) == 0).then(|| "JOLLY".into());
    let origin = [Origin::Gift, Origin::Gift, Origin::Gift, Origin::Egg][dice.pick(4) as usize];
    let mut creature = creatures::make(&RULES, &wanted, origin, &GameState::default(), dice).unwrap();

    let room = creatures::read(&RULES, &creature, Lang::En).unwrap().exp_to_next_level.unwrap();
    creature.exp = creature.exp.map(|exp| exp + dice.pick(room));
    for (pp, max_pp) in creature.pp.iter_mut().zip(&mut creature.max_pp) {
        *max_pp += *max_pp * dice.pick(4) / 5;
        *pp = dice.pick(*max_pp + 1);
    }
    match dice.pick(4) {
        0 => creature.hp = Some(0),
        1 => creature.status = Some("BURN".into()),
        2 => {
            creature.status = Some("SLEEP".into());
            creature.status_turns = Some(1 + dice.pick(3));
        }
        _ => creature.hp = creature.hp.map(|full| 1 + dice.pick(full)),
    }
    creature.name = (dice.pick(2) == 0).then(|| format!("Ñu \"{seed}\""));
    creature.item = (dice.pick(2) == 0).then(|| "EVERSTONE".into());
    creature.ball = Some(["POKEBALL", "LUXURYBALL"][dice.pick(2) as usize].into());
    creature.happiness = Some(dice.pick(256));
    creature.ot = Some(dice.pick(u32::MAX));
    creature.language = Some(dice.pick(8));
    for flag in [&mut creature.shiny, &mut creature.pokerus, &mut creature.shadow, &mut creature.traded] {
        *flag = dice.pick(2) == 0;
    }
    creature.facts.insert("Beauty".into(), dice.pick(256));
    creature.inputs.insert("aura".into(), dice.pick(9).into());
    creature.custom.insert("ribbons".into(), json!([{"id": dice.next_u64(), "worn": null}, 0.25]));
    creature
}

fn through_json<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

fn setup_with(creature: Value, grows: bool) -> Value {
    let team = json!({"party": [pup(json!({})), creature]});
    json!({"growth": grows.then(|| json!({})), "sides": [team, team]})
}

#[test]
fn the_random_creatures_set_every_field_of_the_record() {
    let all = Vec::from_iter((0..40).map(|seed| json!(any_creature(seed))));
    let set = BTreeSet::from_iter(all.iter().flat_map(|creature| creature.as_object().unwrap().keys()));
    let schema = json!(schemars::schema_for!(Creature));
    let unset =
        Vec::from_iter(schema["properties"].as_object().unwrap().keys().filter(|key| !set.contains(key)));
    // These only say how to fill in a new creature.
    assert_eq!(unset, ["pick_form", "from_trainer", "trainer_keys"]);
}

#[test]
fn a_creature_comes_whole_through_every_host_and_its_saves() {
    for seed in 0..40 {
        let creature = any_creature(seed);
        assert_eq!(through_json(&creature), creature, "seed {seed}");
        assert_eq!(creatures::read(&RULES, &creature, Lang::En).unwrap().creature, creature, "seed {seed}");

        let setup = typed(setup_with(json!(creature), seed % 2 == 0));
        let (battle, _) = Battle::start(RULES.clone(), setup, &mut Luck(500)).unwrap();
        let battle = Battle::resume(RULES.clone(), &through_json(&battle.save())).unwrap();
        for side in battle.aftermath().unwrap() {
            assert_eq!(side[1].creature, creature, "seed {seed}");
        }

        let mut care = DayCare::new(&RULES, &Player::default(), seed).unwrap();
        care.join(&through_json(&creature.clone().into())).unwrap();
        let mut care = DayCare::load(&RULES, &through_json(&care.save())).unwrap();
        assert_eq!(Creature::from(care.release(0).unwrap()), creature, "seed {seed}");

        // An action changes only what it is about.
        let change = try_in(&RULES, json!({}), &creature, json!("heal")).unwrap();
        let mut healed = change.creature;
        healed.hp = creature.hp;
        healed.pp.clone_from(&creature.pp);
        healed.status.clone_from(&creature.status);
        healed.status_turns = creature.status_turns;
        assert_eq!(healed, creature, "seed {seed}");
    }
}

#[test]
fn the_same_holds_in_the_protocol() {
    let mut server = Server::new();
    let pack = kennel(&mut server);
    let mut ask = |request| ask(&mut server, request)["ok"].take();
    for seed in 40..55 {
        let creature = any_creature(seed);
        let care = ask(json!({"op": "open_day_care", "pack": pack, "party": [creature]}))["day_care"].take();
        let save = ask(json!({"op": "save", "day_care": care}))["save"].take();
        let boarded = ask(json!({"op": "restore", "pack": pack, "save": save}))["party"][0].take();
        assert_eq!(boarded["aura"], creature.inputs["aura"]);

        let setup = setup_with(boarded.clone(), true);
        let battle = ask(json!({"op": "start", "pack": pack, "setup": setup}))["battle"].take();
        let fought = ask(json!({"op": "results", "battle": battle}))["sides"][0][1]["creature"].take();
        let read = ask(json!({"op": "creature_read", "pack": pack, "creature": boarded}))["creature"].take();
        assert_eq!([fought, read], [json!(creature), json!(creature)], "seed {seed}");
    }
}

#[test]
fn a_stay_heals_it_and_pp_goes_with_each_move() {
    let keys = json!({
        "level": 10, "gender": "male", "name": "Rex", "evs": {"SPEED": 9}, "hp": 1, "status": "BURN",
        "moves": ["tap", "HUM", "JAB", "LEAP"], "pp": [1, 2, 3, 4], "max_pp": [35, 32, 10, 15],
    });
    let mut care = DayCare::new(&RULES, &Player::default(), 0).unwrap();
    care.set_gains_exp(true);
    care.join(&pup(json!({"gender": "male"})).into()).unwrap();
    care.join(&pup(keys).into()).unwrap();
    care.join(&pup(json!({"level": 1, "hatch_steps": 400, "traded": true})).into()).unwrap();
    care.deposit(0).unwrap();
    care.deposit(0).unwrap();

    let events =
        Vec::from_iter(care.walk(400).unwrap().into_iter().map(|it| json!([it.event, it.slot, it.member])));
    assert_eq!(
        json!(events),
        json!([["BoarderGrows", 1, null], ["BoarderSwapsMove", 1, null], ["EggHatches", null, 0]])
    );
    assert!(!care.release(0).unwrap().traded);

    let back = Creature::from(care.withdraw(1).unwrap().creature);
    assert_eq!(back.moves, ["HUM", "JAB", "LEAP", "STOMP"]);
    assert_eq!([back.pp, back.max_pp], [[32, 10, 15, 5]; 2]);
    assert_eq!(json!([back.name, back.evs, back.hp, back.status]), json!(["Rex", {"SPEED": 9}, null, null]));

    // The next creature in the same row gets nothing of this one's.
    care.release(0).unwrap();
    care.join(&Creature::new("COG", 5).into()).unwrap();
    assert_eq!(care.party()[0].name, None);
}
