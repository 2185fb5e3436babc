//! What a bot needs: copies with dice of their own, quiet steps, and a start from an observed situation.

use std::collections::BTreeSet;

use rulepack::lang::{Luck, Mode};
use rulepack::rules::battle::{Battle, BattleError, Bout, Choice, Event, Policy, Request, Setup, View};
use serde_json::{Value, json};

use crate::battle::screen::Screens;
use crate::battle::{LUCK, RULES, round, setup, start};

fn bout() -> Bout {
    let team = ["PLAIN, moves HIT SCORCH HONE", "SWIFT, moves BEAM DAZE"];
    Bout::start(&RULES, setup(&team, &team), [Policy::Random; 2], 3, 0).unwrap()
}

fn ending(mut bout: Bout) -> View {
    while bout.advance().unwrap() {}
    bout.battle().view()
}

#[test]
fn each_seed_gives_a_fork_a_future_of_its_own_and_leaves_the_original_alone() {
    let mut original = bout();
    original.advance().unwrap();
    original.set_mode(Mode::Quiet);
    let endings = BTreeSet::from_iter((0..8).map(|seed| json!(ending(original.fork(seed))).to_string()));
    assert_eq!(endings.len(), 8);
    assert_eq!(ending(original.fork(5)), ending(original.fork(5)));
    assert_eq!(ending(original), ending(bout()));
}

#[test]
fn a_quiet_step_has_no_events() {
    let mut quiet = bout();
    quiet.set_mode(Mode::Quiet);
    quiet.advance().unwrap();
    assert_eq!((quiet.events(), quiet.battle().rounds()), (&[][..], 1));
}

fn start_at(teams: Setup, situation: Value) -> Result<(Battle, Vec<Event>), BattleError> {
    let situation = serde_json::from_value(situation).unwrap();
    Battle::start_at(Mode::Narrated, RULES.clone(), teams, &situation, &mut Luck(LUCK))
}

#[test]
fn a_battle_from_an_observed_situation_goes_on_as_the_one_that_was_observed() {
    let allies = ["PLAIN", "SWIFT, moves REFLECT LEECHSEED SANDSTORM HIT, ability INTIMIDATE"];
    let mut teams = setup(&allies, &["SLOW, moves IDLE HIT"]);
    let mut played = start(teams.clone());
    played.submit([&[Choice::Switch(1)], &[Choice::fight("IDLE")]], &mut Luck(LUCK)).unwrap();
    for used in ["REFLECT", "LEECHSEED", "SANDSTORM"] {
        round(&mut played, used, "IDLE");
    }

    for (team, side) in teams.sides.iter_mut().zip(played.view().sides) {
        for (creature, member) in team.party.iter_mut().zip(side.party) {
            creature.hp = Some(member.hp as u32);
            creature.pp = member.pp.iter().take(creature.moves.len()).map(|&pp| pp as u32).collect();
        }
    }
    let situation = json!({"weather": "Sandstorm", "vars": {"weather_turns": 4}, "sides": [
        {"active": [{"party": 1}], "conditions": {"Reflect": {"turns": 2}}},
        {"active": [{"stages": {"ATTACK": -1}, "conditions": {"LeechSeed": {"to": 0}}}]},
    ]});
    let (mut observed, opening) = start_at(teams, situation).unwrap();
    let mut screens = Screens::default();
    screens.follow(&observed, &opening).unwrap();
    assert_eq!(observed.seen_by(0).view().foe.active, played.seen_by(0).view().foe.active);
    assert_eq!(observed.options(0), played.options(0));
    while played.request() == Request::Choices {
        assert_eq!(observed.view(), played.view(), "before round {}", played.rounds());
        let own = if played.rounds() < 8 { "LEECHSEED" } else { "HIT" };
        round(&mut played, own, "HIT");
        let events = round(&mut observed, own, "HIT");
        screens.follow(&observed, &events).unwrap();
    }
    let view = observed.view();
    assert_eq!((&view, &view.weather, view.sides[0].conditions.len()), (&played.view(), &None, 0));
}

#[test]
fn a_condition_without_its_variables_goes_on_as_one_that_began_in_the_round_before() {
    for (used, situation) in [
        ("REFLECT", json!({"sides": [{"conditions": {"Reflect": {}}}, {}]})),
        ("LEECHSEED", json!({"sides": [{}, {"active": [{"conditions": {"LeechSeed": {}}}]}]})),
    ] {
        let mut teams = setup(&["SWIFT, moves REFLECT LEECHSEED IDLE"], &["SLOW, moves IDLE"]);
        teams.sides[0].party[0].hp = Some(1);
        let mut played = start(teams.clone());
        round(&mut played, used, "IDLE");
        for (team, side) in teams.sides.iter_mut().zip(played.view().sides) {
            team.party[0].hp = Some(side.party[0].hp as u32);
            team.party[0].pp = side.party[0].pp.iter().map(|&pp| pp as u32).collect();
        }
        let (mut observed, _) = start_at(teams, situation).unwrap();
        for _ in 0..6 {
            round(&mut played, "IDLE", "IDLE");
            round(&mut observed, "IDLE", "IDLE");
            assert_eq!(observed.view(), played.view(), "{used}, round {}", played.rounds());
        }
    }
}

#[test]
fn a_condition_of_a_situation_limits_the_first_choices_and_outlasts_a_save() {
    let situation = json!({"sides": [{"active": [{"conditions": {"Taunt": {"turns": 2}}}]}, {}]});
    let (battle, _) = start_at(setup(&["PLAIN, moves HONE HIT"], &["PLAIN"]), situation).unwrap();
    let resumed = Battle::resume(RULES.clone(), &battle.save()).unwrap();
    assert_eq!(resumed.options(0).choices(), [Choice::fight("HIT")]);
}

#[test]
fn a_mistake_in_a_situation_is_refused_with_its_place() {
    for (side, wanted) in [
        (
            json!({"conditions": {"Reflekt": {}}}),
            "conditions.Reflekt: a `Side` has no such condition; did you mean `Reflect`",
        ),
        (
            json!({"conditions": {"Spikes": {"layer": 2}}}),
            "conditions.Spikes.layer: this condition has no such variable; use one of these: `layers`",
        ),
        (
            json!({"active": [{"conditions": {"Encore": {}}}]}),
            "active[0].conditions.Encore.move: the rules assume no value for this variable",
        ),
        (
            json!({"conditions": {"Spikes": {"layers": "two"}}}),
            "conditions.Spikes.layers: give a whole number",
        ),
        (json!({"active": [{}, {}]}), "active: give no more than one for each slot"),
        (json!({"active": [{"party": 1}]}), "active[0].party: give the index of a member that has HP"),
        (json!({"active": [{"party": 9}]}), "active[0].party: give the index"),
        (json!({"active": [{"stages": {"SPEED": 7}}]}), "active[0].stages: a stage goes from -6 to 6"),
        (
            json!({"active": [{"conditions": {"LeechSeed": {"to": 3}}}]}),
            "active[0].conditions.LeechSeed.to: give a position",
        ),
        (json!({"active": [{"vars": {"hp": 999}}]}), "active[0].vars.hp: this follows from the setup"),
        (json!({"active": [{"vars": {"slot": 1}}]}), "active[0].vars.slot: this follows from the setup"),
        (json!({"vars": {"mood": 1}}), "vars.mood: the rules have no such variable"),
    ] {
        let error =
            start_at(setup(&["PLAIN", "SLOW, hp 0"], &["PLAIN"]), json!({"sides": [side, {}]})).unwrap_err();
        assert!(error.to_string().starts_with(&format!("situation.sides[0].{wanted}")), "{error}");
    }
}

#[test]
fn a_condition_that_play_could_never_leave_is_refused() {
    let on_side = |conditions| json!({"conditions": conditions});
    let on_battler = |conditions| json!({"active": [{"conditions": conditions}]});
    for (side, wanted) in [
        (on_side(json!({"Spikes": {"layers": 0}})), "from 1 to 3 `layers`"),
        (on_side(json!({"Spikes": {"layers": 4}})), "from 1 to 3 `layers`"),
        (on_side(json!({"ToxicSpikes": {"layers": 0}})), "from 1 to 2 `layers`"),
        (on_side(json!({"Reflect": {"turns": 0}})), "1 or more `turns`"),
        (on_battler(json!({"Substitute": {"hp": -5}})), "1 or more `hp`"),
        (on_battler(json!({"Rampage": {"left": 2}})), "`current_move`"),
        (on_battler(json!({"Transformed": {"into": "SLOW"}})), "Leave `Transformed` out"),
    ] {
        let situation = json!({"sides": [{}, side]});
        let error = start_at(setup(&["PLAIN"], &["PLAIN"]), situation).unwrap_err();
        assert!(error.to_string().contains(wanted), "{error}");
    }
}

#[test]
fn a_move_that_a_situation_has_begun_goes_on_as_in_play() {
    for (used, active, then) in [
        ("FLY", json!({"conditions": {"Charging": {"move": "FLY"}}}), Choice::Auto),
        ("POWERTRICK", json!({"conditions": {"PowerTrick": {}}}), Choice::fight("HIT")),
    ] {
        let mut teams = setup(&["SWIFT, moves FLY POWERTRICK HIT"], &["SLOW, moves IDLE"]);
        teams.sides[0].party[0].evs.insert("DEFENSE".into(), 252);
        let mut played = start(teams.clone());
        round(&mut played, used, "IDLE");
        let (observed, _) = start_at(teams, json!({"sides": [{"active": [active]}, {}]})).unwrap();
        let hp_after = |mut battle: Battle| {
            battle.submit([std::slice::from_ref(&then), &[Choice::fight("IDLE")]], &mut Luck(LUCK)).unwrap();
            battle.view().sides[1].party[0].hp
        };
        assert_eq!(hp_after(observed), hp_after(played), "{used}");
    }
}
