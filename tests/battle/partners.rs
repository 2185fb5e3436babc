//! Several trainers on one side, each with its own party.

use std::sync::Arc;

use rulepack::lang::Luck;
use rulepack::rules::Rules;
use rulepack::rules::battle::{
    Battle, BattleError, BattleKind, Bout, BoutDice, Choice, Event, Growth, Outcome, Pairing, Policy,
    Request, Setup, Simulator, Team,
};
use serde_json::{Value, json};

use crate::battle::{LUCK, PACK, RULES, patched, setup, start};
use crate::rules::packs::ground;

const IDLER: &str = "PLAIN, moves IDLE";
const FRAIL: &str = "SLOW, moves IDLE, hp 1";

/// A side with a trainer for each list of members.
fn side(parties: &[&[&str]]) -> Team {
    let mut teams = parties.iter().map(|party| setup(party, &[]).sides[0].clone());
    let mut first = teams.next().unwrap();
    first.partners.extend(teams.map(Into::into));
    first
}

fn between(own: &[&[&str]], other: &[&[&str]]) -> Setup {
    Setup::new(side(own), side(other))
}

fn start_under(rules: &Arc<Rules>, setup: Setup) -> Result<Battle, BattleError> {
    Ok(Battle::start(rules.clone(), setup, &mut Luck(LUCK))?.0)
}

fn play(battle: &mut Battle, own: Value, other: Value) -> Result<Vec<Event>, BattleError> {
    let [own, other] = [own, other].map(|choices| serde_json::from_value::<Vec<Choice>>(choices).unwrap());
    battle.submit([&own, &other], &mut Luck(LUCK))
}

fn idle(slots: usize) -> Value {
    json!(vec![Choice::fight("IDLE"); slots])
}

/// The party index of the member in each slot of a side.
fn standing(battle: &Battle, side: usize) -> Value {
    battle.view().sides[side].active.iter().map(|slot| json!(slot.as_ref().map(|it| it.party))).collect()
}

fn refusal(battle: &Battle, position: usize, choice: Value) -> String {
    battle.check(position, &serde_json::from_value(choice).unwrap()).unwrap_err().to_string()
}

#[test]
fn each_trainer_leads_with_its_own_and_switches_only_to_its_own() {
    let battle =
        start(between(&[&[IDLER, IDLER], &["PLAIN, hp 0", IDLER, IDLER]], &[&[IDLER, IDLER, IDLER]]));
    assert_eq!([standing(&battle, 0), standing(&battle, 1)], [json!([0, 3]), json!([0, 1])]);
    assert_eq!([0, 2, 1, 3].map(|position| battle.options(position).switches), [[1], [4], [2], [2]]);
    assert!(refusal(&battle, 0, json!({"switch": 4})).contains("belongs to another trainer"));

    let trainers = json!([
        {"trainer_type": null, "party": [0, 1], "positions": [0]},
        {"trainer_type": null, "party": [2, 3, 4], "positions": [2]},
    ]);
    assert_eq!(json!(battle.view())["sides"][0]["trainers"], trainers);
    assert_eq!(json!(battle.seen_by(1).view())["foe"]["trainers"], trainers);
    assert_eq!(json!(battle.view())["sides"][1].get("trainers"), None);
}

#[test]
fn a_beaten_trainers_slot_stays_empty_and_the_side_loses_with_its_last_trainer() {
    let mut teams = between(&[&["SWIFT, moves SWEEP", IDLER]], &[&[FRAIL], &[FRAIL, FRAIL, FRAIL]]);
    teams.sides[0].slots = Some(1);
    let mut battle = start(teams);
    let sweep = json!([{"move": "SWEEP"}]);
    play(&mut battle, sweep.clone(), idle(2)).unwrap();
    assert_eq!(battle.request(), Request::Replacement { position: 3, options: vec![2, 3] });

    // A save in the middle of a round keeps the parties apart.
    let saved = serde_json::from_value(json!(battle.save())).unwrap();
    let mut battle = Battle::resume(RULES.clone(), &saved).unwrap();
    battle.replace(3, &mut Luck(LUCK)).unwrap();
    assert_eq!(battle.request(), Request::Choices);
    assert_eq!(standing(&battle, 1), json!([null, 3]));

    let alone = json!([{"auto": true}, {"move": "IDLE"}]);
    play(&mut battle, sweep.clone(), alone.clone()).unwrap();
    battle.replace(2, &mut Luck(LUCK)).unwrap();
    play(&mut battle, sweep, alone).unwrap();
    assert_eq!(battle.request(), Request::Over { outcome: Outcome::Win });
}

#[test]
fn each_trainer_pays_by_its_own_type_and_highest_level() {
    let rules = patched(PACK, &[("PBS/trainer_types.txt", "[BANKER]\nName = Banker\nBaseMoney = 100\n")]);
    let foes: [&[&str]; 2] = [&["SLOW, level 10, hp 1, moves IDLE"], &["SLOW, level 30, hp 1, moves IDLE"]];
    let mut teams = between(&[&["SWIFT, moves SWEEP"]], &foes);
    teams.sides[1].trainer_type = Some("RIVAL".into());
    teams.sides[1].partners[0].trainer_type = Some("BANKER".into());
    let mut battle = start_under(&rules, teams).unwrap();
    play(&mut battle, json!([{"move": "SWEEP"}]), idle(2)).unwrap();
    assert_eq!(battle.view().prize, 40 * 10 + 100 * 30);
}

#[test]
fn each_trainer_has_each_transformation_once() {
    let rules = &ground("plugins-together").rules;
    for (option, member) in [
        ("mega", "MEGALING@MEGASTONE, moves HIT"),
        ("zmove", "PLAIN@NORMALIUMZ, moves HIT"),
        ("ultra", "NECROZMA@ULTRANECROZIUMZ, form 1, moves HIT"),
        ("dynamax", "PLAIN, moves HIT"),
        ("tera", "PLAIN, moves HIT"),
    ] {
        let mut member = rulepack::rules::notation::for_battle(member, rules.data()).unwrap();
        member.level = 5;
        let mut teams = between(&[&[], &[]], &[&[IDLER, IDLER]]);
        teams.sides[0].party = vec![member.clone(); 2];
        teams.sides[0].partners[0].party = vec![member; 2];
        teams.rules.extend((option == "dynamax").then(|| "Dynamax".to_owned()));
        let is_offered =
            |battle: &Battle| [0, 2].map(|at| battle.options(at).offers().any(|(name, _)| name == option));
        let with = json!({"move": "HIT", option: true});
        let without = json!({"move": "HIT"});
        let opened = start_under(rules, teams).unwrap();
        for (choices, left) in [
            (json!([with, without]), [false, true]),
            (json!([without, with]), [true, false]),
            (json!([with, with]), [false, false]),
        ] {
            let mut battle = opened.clone();
            play(&mut battle, choices, idle(2)).unwrap();
            play(&mut battle, json!([{"switch": 1}, {"switch": 3}]), idle(2)).unwrap();
            assert_eq!(is_offered(&battle), left, "{option}");
        }
    }
}

#[test]
fn only_the_players_own_members_gain_experience_and_a_partner_takes_no_share() {
    let gains = |own: &[&[&str]], choices: Value| {
        let mut teams = between(own, &[&["PREY, level 30, hp 1, moves IDLE"]]);
        teams.growth = Some(Growth::default());
        let mut battle = start(teams);
        play(&mut battle, choices, idle(1)).unwrap();
        let [own, _] = battle.aftermath().unwrap();
        Vec::from_iter(own.iter().map(|member| (member.trainer, member.exp_gained)))
    };
    let alone = gains(&[&["SPROUT, level 5, moves HIT"]], json!([{"move": "HIT"}]));
    assert!(alone[0].1 > 0);
    let together = gains(
        &[&["SPROUT, level 5, moves IDLE"], &["SPROUT@EXPSHARE, level 5, moves HIT"]],
        json!([{"move": "IDLE"}, {"move": "HIT"}]),
    );
    assert_eq!(together, [alone[0], (1, 0)]);
}

#[test]
fn an_item_goes_only_to_a_member_of_the_trainer_who_uses_it() {
    let battle = start(between(&[&[FRAIL, FRAIL], &[FRAIL, FRAIL]], &[&[IDLER]]));
    let uses = json!([{"item": "POTION", "on": 0}, {"item": "POTION", "on": 1}]);
    assert_eq!(json!(battle.item_choices(0, "POTION").unwrap()), uses);
    assert!(refusal(&battle, 0, json!({"item": "POTION", "on": 2})).contains("belongs to another trainer"));
}

#[test]
fn a_partner_has_only_its_own_bag_and_spends_only_from_that() {
    let mut teams = between(&[&[FRAIL], &[FRAIL]], &[&[IDLER]]);
    teams.sides[0].items = vec!["POTION".into()];
    assert!(refusal(&start(teams.clone()), 2, json!({"item": "POTION", "on": 1})).contains("has no"));

    teams.sides[0].partners[0].items = vec!["POTION".into()];
    let mut battle = start(teams);
    play(&mut battle, json!([{"item": "POTION", "on": 0}, {"move": "IDLE"}]), idle(1)).unwrap();
    play(&mut battle, json!([{"move": "IDLE"}, {"item": "POTION", "on": 1}]), idle(1)).unwrap();
    assert_eq!(battle.view().sides[0].party[1].hp, 21);
    assert!(refusal(&battle, 2, json!({"item": "POTION", "on": 1})).contains("has no"));
}

#[test]
fn only_the_player_flees_and_a_ball_does_not_take_the_partners_turn() {
    let mut teams = between(&[&[IDLER], &["SWIFT, moves HIT"]], &[&[IDLER]]);
    teams.kind = BattleKind::Wild;
    let mut battle = start(teams);
    assert_eq!([0, 2].map(|position| battle.options(position).run), [true, false]);
    let choices =
        [Choice::Item { id: "POKEBALL".into(), on: None, on_move: None, target: None }, Choice::fight("HIT")];
    // With the worst luck the ball fails.
    let events = battle.submit([&choices, &[Choice::fight("IDLE")]], &mut Luck(999)).unwrap();
    assert!(events.iter().any(|event| json!(event)["id"] == "HIT"));
}

#[test]
fn heal_bell_reaches_the_whole_side_and_other_effects_keep_to_one_party() {
    let own: [&[&str]; 2] = [
        &["PLAIN, moves HEALBELL BEATUP ALLYSWITCH, ability ILLUSION", "SWIFT"],
        &[IDLER, "SLOW, status BURN", "SLOW"],
    ];
    let opened = start(between(&own, &[&[IDLER]]));
    assert_eq!(opened.view().sides[0].active[0].as_ref().unwrap().disguise, Some(1));
    let after = |id: &str| {
        let mut battle = opened.clone();
        let events = play(&mut battle, json!([{"move": id}, {"move": "IDLE"}]), idle(1)).unwrap();
        (battle, events)
    };
    assert_eq!(after("HEALBELL").0.view().sides[0].party[3].status, None);
    assert_eq!(standing(&after("ALLYSWITCH").0, 0), json!([0, 2]));
    let hits = after("BEATUP").1.iter().filter(|event| json!(event)["field"] == "hp").count();
    assert_eq!(hits, 2);
}

#[test]
fn the_first_trainer_has_the_spare_slot_if_it_can_fill_it_and_nobody_shifts_into_anothers() {
    let triple = |own: &[&[&str]]| {
        let mut teams = between(own, &[&[IDLER; 3]]);
        teams.size = 3;
        start(teams)
    };
    let battle = triple(&[&[IDLER, IDLER], &[IDLER, IDLER]]);
    assert_eq!([0, 2, 4].map(|position| battle.trainer_at(position)), [0, 0, 1]);
    assert_eq!([0, 4].map(|position| battle.options(position).shift), [true, false]);
    assert_eq!(standing(&triple(&[&[IDLER], &[IDLER, IDLER]]), 0), json!([0, 1]));
    assert_eq!(standing(&triple(&[&[IDLER, IDLER], &[IDLER, IDLER], &[IDLER]]), 0), json!([0, 2, 4]));
}

#[test]
fn a_setup_that_cannot_be_played_is_refused_at_its_place() {
    let place = |rules: &Arc<Rules>, change: &dyn Fn(&mut Setup)| {
        let mut teams = between(&[&[IDLER; 2], &[IDLER]], &[&[IDLER; 2], &[IDLER]]);
        change(&mut teams);
        match start_under(rules, teams) {
            Err(BattleError::Invalid { place, .. }) => place,
            other => panic!("{:?}", other.err()),
        }
    };
    assert_eq!(place(&RULES, &|teams| teams.size = 3), "size");
    assert_eq!(place(&RULES, &|teams| teams.kind = BattleKind::Wild), "sides[1].partners");
    assert_eq!(place(&RULES, &|teams| teams.sides[0].slots = Some(1)), "sides[0].slots");
    assert_eq!(place(&RULES, &|teams| teams.sides[1] = side(&[&[IDLER] as &[_]; 4])), "sides[1].partners");
    assert_eq!(
        place(&RULES, &|teams| teams.sides[1].partners[0].party.clear()),
        "sides[1].partners[0].party"
    );
    assert_eq!(
        place(&RULES, &|teams| teams.sides[1].partners[0].party[0].level = 0),
        "sides[1].partners[0].party[0].level"
    );
    let unaware = patched(PACK, &[("rules/a.txt", "[Hook,KnowsPartners]\nStep KeepsPartiesApart =\n")]);
    assert_eq!(place(&unaware, &|_| {}), "sides[0].partners");
}

#[test]
fn every_policy_plays_legally_and_a_simulation_plays_the_same_battle() {
    let party: &[&str] =
        &["MEGALING@MEGASTONE, moves HIT, hp 30", "SWIFT, moves SWEEP, hp 30", "SLOW, hp 30"];
    let teams = between(&[party, &party[..2]], &[&party[..1], party]);
    let pairing = Pairing::new(&RULES, &teams).unwrap();
    let mut worker = Simulator::interpreted(RULES.clone()).worker();
    for policies in [
        [Policy::Random; 2],
        [Policy::Trainer; 2],
        [Policy::Greedy, Policy::Random],
        [Policy::Random, Policy::Search],
    ] {
        let mut bout = Bout::start(&RULES, teams.clone(), policies, 5, 0).unwrap();
        while bout.advance().unwrap() {}
        let record = worker.play(&pairing, policies, 5, 0).unwrap();
        assert_eq!((Some(record.outcome), record.rounds), (bout.outcome(), bout.battle().rounds()));
    }
}

#[test]
fn a_policy_can_play_the_partner_alone_and_sends_its_replacements() {
    let teams = between(&[&[FRAIL, IDLER], &[FRAIL, IDLER]], &[&["SWIFT, moves SWEEP"]]);
    let mut bout =
        Bout::start_with(&RULES, teams, [None, Some(Policy::Greedy)], BoutDice::seeded(1, 0)).unwrap();
    bout.set_partner_policy(Some(Policy::Greedy));
    let idle = Choice::fight("IDLE");
    assert!(bout.submit([Some(&[idle.clone(), idle.clone()]), None]).is_err());
    bout.submit([Some(&[idle]), None]).unwrap();
    assert_eq!(bout.battle().request(), Request::Replacement { position: 0, options: vec![1] });
    bout.replace(Some(1)).unwrap();
    assert_eq!(standing(bout.battle(), 0), json!([1, 3]));
}
