//! New creatures and encounters.

use std::collections::BTreeSet;

use rulepack::lang::{Prng, Scripted};
use rulepack::pbs::Lang;
use rulepack::rules::breeding::{DayCare, Player};
use rulepack::rules::creatures::{self, Creature, CreatureError, Encounter, GameState, Habitat, Origin};
use serde_json::{Value, json};

use crate::creatures::{RULES, STATS, patched, pup, typed};

/// The rolls for IVs.
const IVS: [u32; 6] = [20; 6];
/// A roll out of 65,536 that gives neither a shiny creature nor Pokérus.
const PLAIN: u32 = 16;

/// Makes a creature with exactly these rolls.
#[track_caller]
fn made(wanted: Value, origin: Origin, game: Value, rolls: &[&[u32]]) -> Creature {
    let mut dice = Scripted::new(rolls.concat());
    let creature = creatures::make(&RULES, &typed(wanted), origin, &typed(game), &mut dice).unwrap();
    dice.finish().unwrap();
    creature
}

fn led_by(keys: Value) -> Value {
    // The egg in front does not count as the first member.
    json!({"party": [pup(json!({"hatch_steps": 5})), pup(keys)]})
}

#[test]
fn a_gift_takes_its_nature_gender_and_ability_from_its_personal_id() {
    // 1003 is odd, leaves 3 when divided by 25, and has 235 as its low byte. A quarter are female: those below 64.
    let male =
        made(json!({"species": "PUP", "level": 10}), Origin::Gift, json!({}), &[&[0, 1003], &IVS, &[PLAIN]]);
    let each_stat =
        |value: u32| serde_json::Map::from_iter(STATS.map(|stat| (stat.to_owned(), json!(value))));
    let expected = json!({
        "species": "PUP", "level": 10, "exp": 1000, "gender": "male", "nature": "ADAMANT", "ability": "SECOND",
        "ability_index": 1, "moves": ["TAP", "HUM", "JAB", "LEAP"], "pp": [35, 20, 10, 15], "max_pp": [35, 20, 10, 15],
        "happiness": 70, "ivs": each_stat(20), "evs": each_stat(0), "hp": 31, "facts": {"PersonalID": 1003},
        "ball": "POKEBALL", "aura": 0,
    });
    assert_eq!(male, typed(expected));
    let sheet = creatures::read(&RULES, &male, Lang::En).unwrap();
    assert_eq!(Vec::from_iter(STATS.map(|stat| sheet.stats[stat])), [31, 17, 16, 18, 20, 16]);
    assert_eq!(sheet.exp_to_next_level, Some(331));

    // 65,536 + 63 leaves 24, and has 63 as its low byte. The shiny roll is just inside 16 in 65,536.
    let female =
        made(json!({"species": "PUP", "level": 10}), Origin::Gift, json!({}), &[&[1, 63], &IVS, &[15]]);
    assert_eq!(json!([female.gender, female.nature, female.shiny]), json!(["female", "QUIRKY", true]));
}

#[test]
fn what_the_game_states_is_kept() {
    let wanted = pup(json!({
        "gender": "female", "nature": "CALM", "ability": "SECRET", "shiny": true, "item": "EVERSTONE", "name": "Rex",
        "ball": "LUXURYBALL", "ot": 7, "custom": {"met": [1, 2]},
    }));
    let gift = json!(made(json!(wanted), Origin::Gift, json!({}), &[&[0, 1003, PLAIN]]));
    for (key, value) in json!(wanted).as_object().unwrap() {
        assert_eq!(&gift[key], value, "{key}");
    }
    assert_eq!(gift["ability_index"], 2);
}

#[test]
fn two_hundred_seeds_give_two_hundred_different_creatures() {
    let make = |seed| {
        let wanted = Creature::new("PUP", 5);
        creatures::make(&RULES, &wanted, Origin::Gift, &GameState::default(), &mut Prng::new(seed)).unwrap()
    };
    let all = Vec::from_iter((0..200).map(make));
    let females = all.iter().filter(|creature| creature.gender.as_deref() == Some("female")).count();
    assert!((30..70).contains(&females), "{females}");
    assert_eq!(
        BTreeSet::from_iter(all.iter().map(|creature| Vec::from_iter(creature.ivs.values()))).len(),
        200
    );
    assert_eq!(BTreeSet::from_iter(all.iter().map(|creature| &creature.nature)).len(), 25);
    assert_eq!(all[7], make(7));
}

#[test]
fn an_egg_has_the_level_of_eggs_and_the_steps_of_its_species() {
    let egg = made(json!({"species": "PUP"}), Origin::Egg, json!({}), &[&[0, 0], &IVS, &[PLAIN]]);
    assert_eq!(json!([egg.level, egg.hatch_steps, egg.moves]), json!([1, 300, ["TAP", "HUM"]]));
}

#[test]
fn what_no_creature_could_have_is_refused() {
    let make =
        |keys| creatures::make(&RULES, &pup(keys), Origin::Gift, &GameState::default(), &mut Prng::new(0));
    for (keys, key, words) in [
        (json!({"ability_index": 99}), "ability_index", "from 0 to 2"),
        (json!({"ability_index": 3}), "ability_index", "from 0 to 2"),
        (json!({"moves": ["TAP", "JAB", "tap"]}), "moves", "tap is listed more than once"),
        (json!({"ball": "POTION"}), "ball", "POTION is not a ball; name one, such as POKEBALL"),
    ] {
        let Err(CreatureError::Invalid { place, reason, .. }) = make(keys.clone()) else { panic!("{keys}") };
        assert_eq!(place, format!("creature.{key}"));
        assert!(reason.get(Lang::En).contains(words), "{reason:?}");
    }
    // A COG has no hidden ability, but other species do.
    let cog = make(json!({"species": "COG", "ability_index": 2, "ball": "luxuryball"})).unwrap();
    assert_eq!(json!([cog.ability_index, cog.ability, cog.ball]), json!([2, "FIRST", "LUXURYBALL"]));
}

#[test]
fn a_form_with_no_record_is_kept_and_has_the_data_of_its_species() {
    let odd = made(json!(pup(json!({"form": 99}))), Origin::Gift, json!({}), &[&[0, 0, PLAIN]]);
    assert_eq!(json!([odd.form, odd.hp]), json!([99, 115]));
}

#[test]
fn the_experience_of_an_egg_is_judged_by_the_level_of_eggs() {
    let rules = patched(&[("rules/eggs.txt", "[Constants]\nEggLevel = 5\n")]);
    let egg = |wanted| {
        creatures::make(&rules, &typed(wanted), Origin::Egg, &GameState::default(), &mut Prng::new(0))
    };
    assert_eq!(egg(json!({"species": "PUP", "exp": 130})).unwrap().exp, Some(130));
    for wanted in
        [json!({"species": "PUP", "exp": 8000}), json!({"species": "PUP", "level": 20, "exp": 8000})]
    {
        let Err(CreatureError::Invalid { place, reason, .. }) = egg(wanted) else { panic!("it was made") };
        assert_eq!(place, "creature.exp");
        assert!(reason.get(Lang::En).starts_with("an egg is always at level 5,"), "{reason:?}");
    }
}

#[test]
fn the_rules_pick_a_form_unless_one_is_named() {
    let form = |species: &str, rolls: &[&[u32]]| {
        made(json!({"species": species, "level": 5}), Origin::Gift, json!({}), rolls).form
    };
    assert_eq!(form("UNOWN", &[&[0, 0], &IVS, &[PLAIN, 27]]), 27);
    assert_eq!(form("UNOWN_0", &[&[0, 0], &IVS, &[PLAIN]]), 0);
    assert_eq!(form("COG_1", &[&[0, 0], &IVS, &[PLAIN]]), 1);
    // A female has form 1.
    assert_eq!([127, 128].map(|id| form("ESPURR", &[&[0, id], &IVS, &[PLAIN]])), [1, 0]);
}

#[test]
fn a_wild_creature_holds_an_item_by_the_odds_of_essentials() {
    let held = |game: &Value, roll: u32| {
        let wanted = typed(json!({"species": "PUP", "level": 5}));
        // Picking the only item of a list may take a roll of its own, so there is one to spare.
        let mut dice = Scripted::new([&[0, 0][..], &IVS, &[PLAIN, roll, 0, 0]].concat());
        creatures::make(&RULES, &wanted, Origin::Wild, &typed(game.clone()), &mut dice).unwrap().item
    };
    let expected = json!(["ORANBERRY", "POTION", "POTION", "RARECANDY", null]);
    assert_eq!(json!([49, 50, 54, 55, 56].map(|roll| held(&json!({}), roll))), expected);
    let keen = led_by(json!({"ability": "COMPOUNDEYES"}));
    assert_eq!(json!([59, 60, 79, 84, 85].map(|roll| held(&keen, roll))), expected);
}

#[test]
fn the_charm_many_battles_and_the_first_member_change_a_wild_creature() {
    let wild = |game: Value, lead: &[u32], shiny: &[u32], pokerus: u32| {
        let rolls: [&[u32]; 5] = [&[0, 1003], lead, &IVS, shiny, &[99, pokerus]];
        made(json!({"species": "PUP", "level": 5}), Origin::Wild, game, &rolls)
    };
    let plain = wild(json!({}), &[], &[PLAIN], 3);
    assert!(!plain.shiny && !plain.pokerus && plain.ball.is_none());
    assert!(wild(json!({}), &[], &[PLAIN], 2).pokerus);
    assert!(wild(json!({"facts": {"ShinyCharm": 1}}), &[], &[PLAIN, PLAIN, 0], 3).shiny);
    // After 100 battles, 20 in 1,000 get two more rolls.
    assert!(wild(json!({"facts": {"TimesBattled": 100}}), &[], &[19, PLAIN, PLAIN, 0], 3).shiny);
    assert!(!wild(json!({"facts": {"TimesBattled": 100}}), &[], &[20, PLAIN], 3).shiny);

    let in_step = wild(led_by(json!({"ability": "SYNCHRONIZE", "nature": "CALM"})), &[], &[PLAIN], 3);
    assert_eq!(in_step.nature.unwrap(), "CALM");
    let charmed =
        |roll| wild(led_by(json!({"ability": "CUTECHARM", "gender": "male"})), &[roll], &[PLAIN], 3).gender;
    assert_eq!(json!([charmed(1), charmed(2)]), json!(["female", "male"]));
}

fn meet(habitat: &Habitat, game: Value, count: u64) -> Vec<Encounter> {
    let game = typed(game);
    (0..count)
        .map(|seed| creatures::encounter(&RULES, habitat, &game, &mut Prng::new(seed)).unwrap())
        .collect()
}

#[test]
fn encounters_follow_the_weights_and_the_levels_of_the_table() {
    let land = Habitat::new(1, "land");
    let cogs = |all: &[Encounter]| all.iter().filter(|met| met.creature.species == "COG").count();
    let pup_levels = |all: &[Encounter]| {
        Vec::from_iter(all.iter().filter(|met| met.creature.species == "PUP").map(|met| met.creature.level))
    };
    let plain = meet(&land, json!({}), 200);
    assert!((35..65).contains(&cogs(&plain)), "{}", cogs(&plain));
    assert_eq!(BTreeSet::from_iter(pup_levels(&plain)), BTreeSet::from([3, 4, 5, 6]));
    for cog in plain.iter().map(|met| &met.creature).filter(|creature| creature.species == "COG") {
        assert_eq!(
            json!([cog.form, cog.level, cog.gender, cog.item]),
            json!([1, 9, "genderless", "METALCOAT"])
        );
    }

    // Half are drawn from the Steel types alone, which makes five in eight.
    let drawn = cogs(&meet(&land, led_by(json!({"ability": "MAGNETPULL"})), 200));
    assert!((105..145).contains(&drawn), "{drawn}");
    // The same share has the highest level.
    let levels = pup_levels(&meet(&land, led_by(json!({"ability": "HUSTLE"})), 100));
    assert!(2 * levels.iter().filter(|&&level| level == 6).count() > levels.len(), "{levels:?}");
}

#[test]
fn the_hour_and_the_version_pick_the_table() {
    let mut habitat = Habitat::new(1, "Land");
    let table_at = |hour: u32| meet(&habitat, json!({"facts": {"Hour": hour}}), 1).remove(0).encounter_type;
    assert_eq!(
        [4, 5, 9, 10, 19, 20].map(table_at),
        ["LandNight", "LandMorning", "LandMorning", "Land", "Land", "LandNight"]
    );
    habitat.version = 2;
    assert_eq!(meet(&habitat, json!({}), 1)[0].creature.species, "MOTH");
    habitat.version = 3;
    assert_eq!(meet(&habitat, json!({"facts": {"Hour": 0}}), 1)[0].step_chance, 10);
}

#[test]
fn each_egg_of_the_day_care_has_a_personal_id_that_it_keeps() {
    let mut care = DayCare::new(&RULES, &Player::default(), 3).unwrap();
    for gender in ["male", "female"] {
        care.join(&pup(json!({"gender": gender})).into()).unwrap();
        care.deposit(0).unwrap();
    }
    let mut digits = BTreeSet::new();
    for _ in 0..60 {
        care.walk_until(100_000, DayCare::egg_waiting).unwrap();
        let id = care.collect().unwrap().facts["PersonalID"];
        care.walk(400).unwrap();
        care = DayCare::load(&RULES, &care.save()).unwrap();
        let hatched = care.release(0).unwrap();
        assert_eq!([hatched.hatch_steps, hatched.facts["PersonalID"]], [0, id]);
        // This digit decides which of two ways some species evolve.
        digits.insert(id / 65536 % 10);
    }
    assert_eq!(digits.len(), 10);
}
