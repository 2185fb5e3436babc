//! A pack adds a once-a-battle transformation in text alone, and every front end offers it.

use std::sync::{Arc, LazyLock};

use rulepack::lab::showdown;
use rulepack::lang::{Luck, Prng};
use rulepack::pbs::{Lang, PackSource};
use rulepack::protocol::Server;
use rulepack::rules::Rules;
use rulepack::rules::battle::{
    Battle, BattleError, Choice, Chooser, Pairing, Policy, Setup, Simulator, Team,
};
use rulepack::rules::notation::for_battle_under;
use rulepack::{Loader, Pack};
use serde_json::{Value, json};

use crate::battle::commands::rulepack;
use crate::battle::{LUCK, RULES};

const OVERDRIVE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/battle/overdrive");

static DRIVEN: LazyLock<Arc<Rules>> = LazyLock::new(|| {
    let pack = Pack::load(OVERDRIVE).unwrap();
    assert!(!pack.has_errors(), "{:#?}", pack.diagnostics);
    assert!(pack.diagnostics.iter().all(|it| !it.message.to_string().contains("Drive")));
    pack.rules.unwrap()
});

fn team(lines: &[&str]) -> Team {
    Team::new(lines.iter().map(|line| for_battle_under(line, &DRIVEN, &mut |_, _| {}).unwrap()))
}

fn start(own: Team) -> Battle {
    let setup = Setup::new(own, team(&["PLAIN, moves IDLE"]));
    Battle::start(DRIVEN.clone(), setup, &mut Luck(LUCK)).unwrap().0
}

fn overdrive(id: &str) -> Choice {
    Choice::fight_with(id, None, Some("overdrive"))
}

fn drive(battle: &mut Battle) {
    battle.submit([&[overdrive("HIT")], &[Choice::fight("IDLE")]], &mut Luck(LUCK)).unwrap();
}

/// The first member's inputs, as the battle took them.
fn inputs_of(team: Team) -> Value {
    json!(start(team).aftermath().unwrap()[0][0].creature.inputs)
}

#[test]
fn its_scenarios_pass() {
    let (status, output, _) = rulepack(&["test", OVERDRIVE], "");
    assert!(status == 0 && output.contains("3 passed"), "{output}");
}

#[test]
fn the_menu_offers_it_with_the_moves_that_allow_it() {
    let battle = start(team(&["MEGALING@MEGASTONE, moves HIT IDLE"]));
    let expected = json!([
        {"move": "HIT"}, {"move": "IDLE"},
        {"move": "HIT", "mega": true}, {"move": "IDLE", "mega": true},
        {"move": "HIT", "overdrive": true},
    ]);
    assert_eq!(json!(battle.options(0).choices()), expected);
    let refusal = battle.check(0, &overdrive("IDLE")).unwrap_err();
    assert!(refusal.to_string().contains("does not go with `overdrive`"), "{refusal}");
}

#[test]
fn a_choice_in_json_takes_one_option() {
    let read = |choice: Value| serde_json::from_value::<Choice>(choice);
    assert_eq!(read(json!({"move": "HIT", "overdrive": true, "mega": false})).unwrap(), overdrive("HIT"));
    assert_eq!(read(json!({"move": "HIT", "overdrive": false})).unwrap(), Choice::fight("HIT"));
    let mega = Choice::Move { id: "HIT".into(), target: None, mega: true };
    assert_eq!(read(json!({"move": "HIT", "mega": true})).unwrap(), mega);
    for wrong in [
        json!({"move": "HIT", "overdrive": true, "mega": true}),
        json!({"move": "HIT", "targte": 1}),
        json!({"switch": 1, "overdrive": true}),
    ] {
        assert!(read(wrong.clone()).is_err(), "{wrong}");
    }
}

#[test]
fn both_sides_see_it_and_a_save_keeps_it() {
    let mut battle = start(team(&["PLAIN, moves HIT, drive_type FIRE"]));
    assert_eq!(json!(battle.view())["sides"][0]["active"][0].get("driving"), None);
    drive(&mut battle);
    let side = &json!(battle.view())["sides"][0];
    assert_eq!(side["party"][0]["has_driven"], true);
    assert_eq!(side["active"][0]["driving"], true);
    let seen = json!(battle.seen_by(1).view());
    assert_eq!(seen["foe"]["active"][0]["shown"], json!({"has_driven": true, "driving": true}));

    let saved = serde_json::from_value(json!(battle.save())).unwrap();
    let resumed = Battle::resume(DRIVEN.clone(), &saved).unwrap();
    assert_eq!(resumed.view(), battle.view());
    let refusal = resumed.check(0, &overdrive("HIT")).unwrap_err();
    assert!(refusal.text().get(Lang::Es).contains("no puede sobrecargarse"), "{refusal}");
}

#[test]
fn every_policy_takes_it_once_on_a_side() {
    let pair = team(&["PLAIN, moves HIT", "PLAIN, moves HIT"]);
    let mut setup = Setup::new(pair.clone(), pair);
    setup.size = 2;
    let (battle, _) = Battle::start(DRIVEN.clone(), setup.clone(), &mut Luck(LUCK)).unwrap();
    let pairing = Pairing::new(&DRIVEN, &setup).unwrap();
    let mut worker = Simulator::interpreted(DRIVEN.clone()).worker();
    for policy in [Policy::Random, Policy::Greedy, Policy::Search] {
        let choices = Chooser::new(Prng::new(1)).choices(&battle, 0, policy);
        let options: Vec<_> = choices.iter().map(Choice::option).collect();
        assert_eq!(options, [Some("overdrive"), None], "{policy:?}");
    }
    let views = worker.trace(&pairing, [Policy::Random; 2], 1, 0).unwrap();
    assert_eq!(views[1].sides[0].party[0].shown["has_driven"], true);
}

#[test]
fn inputs_come_from_json_trainers_and_showdown() {
    let expected = json!({"drive_type": "FIRE", "drive_power": 3, "no_drive": false});
    let member = json!({"species": "PLAIN", "level": 5, "driveType": "FIRE", "drive_power": 3});
    assert_eq!(inputs_of(serde_json::from_value(json!({"party": [member]})).unwrap()), expected);

    let data = DRIVEN.data();
    assert_eq!(inputs_of(Team::of_trainer(data, data.trainers.find("RIVAL,Dyna,0").unwrap())), expected);

    let text = "Plain\nDrive Type: Fire\nDrive Power: 3\nNo Drive: No\nTera Type: Ice\n- Hit\n";
    assert_eq!(inputs_of(showdown::read_with_rules(text, &DRIVEN).unwrap().remove(0).team), expected);
    let error = showdown::read_with_rules("Plain\nDrive Type: Fyre\n", &DRIVEN).unwrap_err();
    assert!(error.line == 2 && error.to_string().contains("`Fyre`"), "{error}");

    let defaults = json!({"drive_type": null, "drive_power": 2, "no_drive": false});
    assert_eq!(inputs_of(team(&["PLAIN"])), defaults);
}

#[test]
fn a_packed_showdown_team_gives_inputs_and_showdowns_defaults() {
    let rules = "[Kind,MemberInput]\nValues += tera_type, gigantamax, dynamax_level\n\
                 [Vars,Member]\ntera_type = Type\ngigantamax = Bool\ndynamax_level = Int\n";
    let rules = crate::battle::patched(crate::battle::PACK, &[("rules/a.txt", rules)]);
    let teams = showdown::read_with_rules("Plain||||Hit|||||||,,,G,,Ice", &rules).unwrap();
    let expected = json!({"gigantamax": "Yes", "tera_type": "Ice", "dynamax_level": "10"});
    assert_eq!(json!(teams[0].team.party[0].inputs), expected);
}

#[test]
fn a_pack_without_it_refuses_its_keys() {
    let plain = team(&["PLAIN, moves HIT"]);
    let with_input = Setup::new(team(&["PLAIN, no_drive"]), plain.clone());
    let error = Battle::start(RULES.clone(), with_input, &mut Luck(LUCK)).unwrap_err();
    assert!(matches!(&error, BattleError::UnknownKey { place, .. } if place == "sides[0].party[0].no_drive"));
    let battle = crate::battle::start(Setup::new(plain.clone(), plain));
    assert!(matches!(battle.check(0, &overdrive("HIT")), Err(BattleError::UnknownKey { .. })));
}

#[test]
fn the_protocol_offers_it_and_places_a_misspelling() {
    let mut server = Server::default();
    let mut ask = |request: Value| -> Value {
        serde_json::from_str(&server.answer(request.to_string().as_bytes())).unwrap()
    };
    let pack = ask(json!({"op": "load", "source": OVERDRIVE}))["ok"]["pack"].take();
    let setup = json!({"sides": [{"trainer": "Dyna"}, {"trainer": "Still"}]});
    let battle = ask(json!({"op": "start", "pack": pack, "setup": setup}))["ok"]["battle"].take();
    let slot = ask(json!({"op": "choices", "battle": battle, "side": 0}))["ok"]["slots"][0].take();
    assert_eq!(slot["options"]["with"]["overdrive"][0]["selectable"], true, "{slot}");

    let choose = |choice: Value| json!({"op": "choose", "battle": battle, "sides": [{"choices": [choice]}, {"policy": "random"}]});
    let error = ask(choose(json!({"move": "HIT", "overdrve": true})))["error"].take();
    assert_eq!(error["code"], "bad_request");
    assert_eq!(error["place"], "sides[0].choices[0].overdrve");
    let step = ask(choose(json!({"move": "HIT", "overdrive": true})));
    assert!(step.to_string().contains("goes into overdrive"), "{step}");
}

#[test]
fn battle_play_offers_it() {
    let play = ["battle", "play", OVERDRIVE, "Still", "--as", "Dyna", "--seed", "1"];
    let (_, screen, _) = rulepack(&play, "o\n1\noverdrive\nquit\n");
    let mut rest = screen.as_str();
    for part in ["o) overdrive", "will go into overdrive", "(not now)", "goes into overdrive", "cannot use"] {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no `{part}` in {screen}")).1;
    }
}

#[test]
fn damage_takes_it_if_the_rules_allow() {
    let damage = |attacker: &str, more: &[&str]| {
        rulepack(&[&["damage", OVERDRIVE, attacker, "HIT", "PLAIN"], more].concat(), "")
    };
    let (_, output, _) = damage("PLAIN, drive_power 3", &["--attacker-option", "overdrive"]);
    assert!(output.contains("61-72") && output.contains("goes into overdrive"), "{output}");
    let (_, output, _) = damage("MEGALING@MEGASTONE", &["--attacker-option", "mega"]);
    assert!(output.contains("39-46"), "{output}");
    let (status, _, messages) =
        damage("PLAIN", &["--defender-option", "overdrive", "--battle-rules", "NoOverdrive"]);
    assert!(status != 0 && messages.contains("can't go into overdrive"), "{messages}");
}

#[test]
fn a_mistake_in_a_declaration_or_in_a_trainer_is_an_error_at_its_line() {
    let trainer = "[RIVAL,Typo]\nLoseText = Oh.\nPokemon = PLAIN,5\n    DriveType = FYRE\n";
    for (file, text, line, advice) in [
        ("rules/a.txt", "[Kind,BattleOption]\nValues += glow\n", 2, "may_glow = Bool"),
        ("rules/a.txt", "[Kind,MemberInput]\nValues += glow\n", 2, "[Vars,Member]"),
        ("rules/a.txt", "[Kind,ShownOfMember]\nValues += hp\n", 2, "choose another"),
        ("PBS/trainers.txt", trainer, 4, "FIRE"),
    ] {
        let pack = Loader::new().mods([PackSource::memory("patch", [(file, text)])]).load(OVERDRIVE).unwrap();
        let error = pack.diagnostics.iter().find(|it| it.is_error()).unwrap();
        assert_eq!(pack.sources().line(error.span), line, "{error:?}");
        assert!(format!("{error:?}").contains(advice), "{error:?}");
    }
}
