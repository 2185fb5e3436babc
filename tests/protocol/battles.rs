//! Playing a battle.

use serde_json::{Value, json};

use crate::protocol::client::{
    DEMO, awaiting_replacement, choose, finish, list, ok, refused, save, start, trainers,
};

fn view(battle: &Value) -> Value {
    ok(json!({"op": "view", "battle": battle}))
}

#[test]
fn a_player_can_finish_a_battle_with_only_the_choices_listed() {
    let mut step = start(json!({"sides": [{"trainer": "Osric"}, {"trainer": "Wren"}]}));
    let battle = step["battle"].clone();
    while step["next"]["request"] != "over" {
        let menu = ok(json!({"op": "choices", "battle": battle, "side": 0}));
        let own = match menu["next"]["options"].get(0) {
            Some(member) => json!({"send": member}),
            None => json!({"choices": [menu["slots"][0]["choices"][0]]}),
        };
        step = choose(&battle, json!([own, {"policy": "search"}]));
    }
    assert_eq!(view(&battle)["outcome"], step["next"]["outcome"]);
    let again =
        json!({"op": "choose", "battle": battle, "sides": [{"policy": "random"}, {"policy": "random"}]});
    refused("out_of_turn", again);
}

#[test]
fn each_slot_of_a_double_battle_has_its_own_choices() {
    let battle =
        start(json!({"size": 2, "sides": [{"trainer": "Sable"}, {"trainer": "Alder"}]}))["battle"].take();
    let slots = ok(json!({"op": "choices", "battle": battle, "side": 1}))["slots"].take();
    assert_eq!(Vec::from_iter(list(&slots).iter().map(|slot| &slot["position"])), [1, 3]);
    let choices = Value::from_iter(list(&slots).iter().map(|slot| slot["choices"][0].clone()));
    assert_eq!(choose(&battle, json!([{"policy": "greedy"}, {"choices": choices}]))["round"], 1);
}

#[test]
fn choices_list_the_uses_of_the_items_asked_about() {
    let party = json!([{"species": "REEDLET", "level": 20}, {"species": "REEDLET", "level": 20, "hp": 3}]);
    let battle = start(json!({"sides": [{"party": party}, {"trainer": "Wren"}]}))["battle"].take();
    let menu = ok(json!({"op": "choices", "battle": battle, "side": 0, "items": ["POTION", "REVIVE"]}));
    let uses =
        Vec::from_iter(list(&menu["slots"][0]["choices"]).iter().filter(|it| it.get("item").is_some()));
    assert_eq!(uses, [&json!({"item": "POTION", "on": 1})]);
    choose(&battle, json!([{"choices": uses}, {"policy": "random"}]));
    assert_eq!(view(&battle)["sides"][0]["party"][1]["hp"], 23);
    let error =
        refused("invalid_input", json!({"op": "choices", "battle": battle, "side": 0, "items": ["POSHUN"]}));
    assert_eq!(error["place"], "items[0]");
}

#[test]
fn a_replacement_is_answered_only_by_the_side_that_is_asked() {
    let battle = awaiting_replacement();
    let answer = |sides| json!({"op": "choose", "battle": battle, "sides": sides});
    refused("out_of_turn", answer(json!([{"choices": [{"move": "NUDGE"}]}, null])));
    refused("out_of_turn", answer(json!([{"send": 2}, {"send": 0}])));
    refused("illegal_choice", answer(json!([{"send": 0}, null])));
    let step = ok(answer(json!([{"send": 2}, null])));
    assert_eq!((&step["round"], &step["next"]["request"]), (&json!(1), &json!("choices")));
    assert_eq!(view(&battle)["sides"][0]["active"][0]["party"], 2);
}

#[test]
fn a_refused_choice_changes_nothing_not_even_the_dice_of_a_policy() {
    let battle = trainers();
    let before = save(&battle);
    let sides = json!([{"policy": "random"}, {"choices": [{"switch": 0}]}]);
    let error = refused("illegal_choice", json!({"op": "choose", "battle": battle, "sides": sides}));
    assert_eq!(error["position"], 1);
    let sides = json!([{"policy": "random"}, {"choices": []}]);
    let error = refused("invalid_input", json!({"op": "choose", "battle": battle, "sides": sides}));
    assert_eq!(error["place"], "sides[1].choices");
    assert_eq!(save(&battle), before);
}

#[test]
fn events_can_be_asked_for_again_in_spanish() {
    let battle = trainers();
    let step = choose(&battle, json!([{"choices": [{"move": "BREAKER"}]}, {"policy": "greedy"}]));
    assert_eq!(ok(json!({"op": "events", "battle": battle})), step);
    let spanish = ok(json!({"op": "events", "battle": battle, "lang": "es"}));
    let used = |step: &Value| list(&step["events"]).iter().find(|it| it["id"] == "BREAKER").unwrap().clone();
    let (mut english, mut spanish) = (used(&step), used(&spanish));
    assert_ne!(english["text"].take(), spanish["text"].take());
    assert_eq!(english, spanish);
}

#[test]
fn a_listed_trainer_plays_the_same_by_name_and_by_team() {
    let listed = ok(json!({"op": "trainers", "pack": *DEMO}))["trainers"].take();
    assert_eq!((&listed[0]["id"], &listed[0]["name"]), (&json!("COCKLER,Wren"), &json!("Cockler Wren")));
    let by_name = start(json!({"sides": [{"trainer": listed[0]["id"]}, {"trainer": "osric"}]}));
    let by_team = start(json!({"sides": [listed[0]["team"], listed[1]["team"]]}));
    assert_eq!(finish(&by_name["battle"]), finish(&by_team["battle"]));
}

#[test]
fn a_side_is_not_told_what_it_has_not_seen() {
    let setup = json!({"sides": [{"trainer": "Wren"}, {"trainer": "Sable"}]});
    let step = ok(json!({"op": "start", "pack": *DEMO, "setup": setup, "seen_by": 0}));
    let battle = &step["battle"];
    let seen = ok(json!({"op": "view", "battle": battle, "seen_by": 0}));
    assert_eq!(seen["own"], view(battle)["sides"][0]);
    assert!(view(battle).to_string().contains("SURGEEL") && !seen.to_string().contains("SURGEEL"));

    let sides = json!([{"policy": "greedy"}, {"choices": [{"move": "SNAP"}]}]);
    let own = ok(json!({"op": "choose", "battle": battle, "sides": sides, "seen_by": 0}));
    let other = ok(json!({"op": "events", "battle": battle, "seen_by": 1}));
    let first_change = |step: &Value| {
        let hurt = |event: &&Value| event["event"] == "changed" && event["subject"]["member"]["side"] == 0;
        list(&step["events"]).iter().find(hurt).unwrap()["field"].clone()
    };
    assert_eq!([first_change(&own), first_change(&other)], ["hp", "hp_percent"]);
    assert_eq!(other.get("gaps"), None);
}

#[test]
fn a_side_is_not_told_whom_the_other_can_send() {
    let battle = awaiting_replacement();
    let hidden = json!({"request": "replacement", "position": 0});
    assert_eq!(ok(json!({"op": "events", "battle": battle, "seen_by": 1}))["next"], hidden);
    assert_eq!(ok(json!({"op": "choices", "battle": battle, "side": 1}))["next"], hidden);
}

#[test]
fn results_give_creatures_that_can_enter_the_next_battle() {
    let own = json!({"party": [{"species": "REEDLET", "level": 15, "moves": ["NUDGE", "DART"]}]});
    let foe = json!({"party": [{"species": "SEDGEHOG", "level": 40, "hp": 1}]});
    let battle = start(json!({"growth": {}, "sides": [own, foe]}))["battle"].take();
    choose(&battle, json!([{"choices": [{"move": "DART"}]}, {"policy": "greedy"}]));
    let results = ok(json!({"op": "results", "battle": battle}));
    assert_eq!(results["outcome"], "win");
    let member = &results["sides"][0][0];
    assert!(member["levels_gained"].as_u64() > Some(0), "{member}");
    let evolved = &member["evolution"]["creature"];
    let next = start(json!({"sides": [{"party": [evolved]}, foe]}));
    let entered = &view(&next["battle"])["sides"][0]["party"][0];
    assert_eq!((&entered["species"], &entered["pp"]), (&json!("SEDGEHOG"), &evolved["pp"]));
}

#[test]
fn a_clone_has_the_same_future_unless_it_is_given_a_seed() {
    let battle = trainers();
    let copy = |seed: Value| ok(json!({"op": "clone", "battle": battle, "seed": seed}))["battle"].take();
    let [same, first, again, second] =
        [json!(null), json!(1), json!(1), json!(2)].map(|seed| finish(&copy(seed)));
    assert_eq!(same, finish(&battle));
    assert!(first == again && first != second && first != same);
}

#[test]
fn quiet_steps_on_machine_code_play_the_same_battle_without_events() {
    let keepsake = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/battle/fixtures/pack");
    let pack = ok(json!({"op": "load", "source": keepsake}))["pack"].take();
    let setup = json!({"sides": [{"trainer": "Fir"}, {"trainer": "Fir"}]});
    let begin = |quiet| ok(json!({"op": "start", "pack": pack, "setup": setup, "quiet": quiet}));
    let told = begin(false)["battle"].take();
    let earlier = begin(true);
    assert_eq!(earlier["events"], json!([]));
    refused("invalid_input", json!({"op": "compile", "pack": pack, "battle": trainers()}));
    let compiled = ok(json!({"op": "compile", "pack": pack, "battle": earlier["battle"]}));
    assert_eq!(compiled["machine_code"], cfg!(feature = "native"));

    let steps = finish(&told).len();
    for quiet in [&earlier["battle"], &begin(true)["battle"]] {
        let sides = json!([{"policy": "random"}, {"policy": "random"}]);
        for _ in 0..steps {
            let step = ok(json!({"op": "choose", "battle": quiet, "sides": sides, "quiet": true}));
            assert_eq!(step["events"], json!([]));
        }
        assert_eq!(view(quiet), view(&told));
    }
}

/// The request in `docs/bots.md`.
#[test]
fn a_battle_starts_from_a_situation() {
    let example = include_str!("../../docs/bots.md").split("```json\n").last().unwrap();
    let mut request: Value = serde_json::from_str(example.split("```").next().unwrap()).unwrap();
    request["pack"] = DEMO.clone();
    let step = ok(request.clone());
    let opened = &step["events"][0]["view"];
    assert_eq!(*opened, view(&step["battle"]));
    let lead = &opened["sides"][0]["active"][0];
    assert_eq!((&lead["party"], &lead["stages"]), (&json!(1), &json!({"SPEED": 2})));
    assert_eq!(opened["sides"][1]["conditions"], json!(["Reflect"]));

    request["situation"]["weather"] = json!("Drizzel");
    assert_eq!(refused("invalid_input", request)["place"], "situation.weather");
}

#[test]
fn steps_are_told_in_a_language_that_the_pack_adds() {
    let french =
        json!({"name": "french", "files": {"rules/fr.txt": "[Messages,fr]\nComesOut = {who} arrive.\n"}});
    let pack = ok(json!({"op": "load", "source": "demo", "mods": [french]}))["pack"].take();
    let setup = json!({"sides": [{"trainer": "Wren"}, {"trainer": "Wren"}]});
    let step = ok(json!({"op": "start", "pack": pack, "setup": setup, "language": "fr", "seen_by": 0}));
    assert!(list(&step["events"]).iter().any(|event| event["text"] == "Piplover arrive."), "{step}");
    let error = refused("invalid_input", json!({"op": "events", "battle": step["battle"], "language": "de"}));
    assert_eq!(error["place"], "language");
}

#[test]
fn named_trainers_share_a_side_and_a_policy_plays_the_partner() {
    let hero = json!({"species": "SEDGEHOG", "level": 100, "moves": ["NUDGE"]});
    let own = json!({"party": [hero], "partners": [{"trainer": "Alder"}]});
    let other = json!({"trainer": "Wren", "partners": [{"trainer": "Osric"}]});
    let battle = start(json!({"sides": [own, other]}))["battle"].take();
    let slots = ok(json!({"op": "choices", "battle": battle, "side": 0}))["slots"].take();
    assert_eq!([&slots[0]["trainer"], &slots[1]["trainer"]], [0, 1]);

    let sides = json!([{"choices": [{"move": "NUDGE"}]}, {"policy": "greedy"}]);
    let round = json!({"op": "choose", "battle": battle, "sides": sides, "partners": "greedy"});
    while ok(round.clone())["next"]["request"] != "over" {}
    let results = ok(json!({"op": "results", "battle": battle}));
    let highest_level = |trainer: Value| {
        let own = list(&results["sides"][1]).iter().filter(|member| member["trainer"] == trainer);
        own.map(|member| member["creature"]["level"].as_u64().unwrap()).max().unwrap()
    };
    assert_eq!(results["prize"], 16 * highest_level(Value::Null) + 32 * highest_level(json!(1)));

    let misspelt = json!({"trainer": "Wren", "partners": [{"trainer": "Osrik"}]});
    let error =
        refused("invalid_input", json!({"op": "start", "pack": *DEMO, "setup": {"sides": [own, misspelt]}}));
    assert_eq!(error["place"], "setup.sides[1].partners[0].trainer");
}
