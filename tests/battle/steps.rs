use rulepack::lang::Luck;
use rulepack::pbs::PackSource;
use rulepack::rules::battle::{Battle, BattleError, Choice, Outcome, Request};

use crate::battle::{LUCK, RULES, round, setup, start};

#[test]
fn every_choice_on_offer_is_accepted() {
    let battle = start(setup(&["PLAIN, moves HIT IDLE BEAM, pp 5 5 0", "SLOW", "SWIFT, hp 0"], &["PLAIN"]));
    let choices = battle.options(0).choices();
    let named = Vec::from_iter(choices.iter().map(|choice| match choice {
        Choice::Move { id, .. } => id.clone(),
        other => format!("{other:?}"),
    }));
    assert_eq!(named, ["HIT", "IDLE", "Switch(1)"]);
    for choice in choices {
        battle.clone().submit([&[choice], &[Choice::fight("HIT")]], &mut Luck(LUCK)).unwrap();
    }
}

#[test]
fn an_illegal_choice_is_refused_with_its_reason_and_changes_nothing() {
    let mut battle = start(setup(&["PLAIN, moves HIT BEAM, pp 5 0", "SWIFT, hp 0"], &["PLAIN"]));
    let before = battle.save();
    let mut reasons = Vec::new();
    for choice in [Choice::fight("BEAM"), Choice::fight("JAB"), Choice::Switch(1), Choice::Run, Choice::Auto]
    {
        let refused = battle.submit([&[choice], &[Choice::fight("HIT")]], &mut Luck(LUCK));
        let Err(BattleError::Illegal { position: 0, reason }) = refused else { panic!("{refused:?}") };
        assert!(reason.en != reason.es && !reasons.contains(&reason.en), "{reason:?}");
        reasons.push(reason.en);
        assert_eq!(battle.save(), before);
    }
    assert!(reasons[0].contains("PP"), "{reasons:?}");
}

#[test]
fn a_replacement_is_asked_for_and_nothing_else_is_taken_meanwhile() {
    let mut battle = start(setup(&["SLOW, hp 1", "PLAIN, hp 0", "SWIFT", "PLAIN"], &["PLAIN"]));
    round(&mut battle, "HIT", "HIT");
    assert_eq!(battle.request(), Request::Replacement { position: 0, options: vec![2, 3] });
    let (hit, dice) = ([Choice::fight("HIT")], &mut Luck(LUCK));
    assert!(matches!(battle.submit([&hit, &hit], dice), Err(BattleError::OutOfTurn(_))));
    assert!(matches!(battle.replace(1, dice), Err(BattleError::Illegal { .. })));

    let mut copy = battle.clone();
    battle.replace(2, dice).unwrap();
    copy.replace(3, dice).unwrap();
    let lead = |battle: &Battle| battle.view().sides[0].active[0].as_ref().unwrap().party;
    assert_eq!((lead(&battle), lead(&copy), battle.request()), (2, 3, Request::Choices));
}

#[test]
fn a_battle_that_is_over_takes_no_more_choices() {
    let mut battle = start(setup(&["SWIFT"], &["PLAIN, hp 1"]));
    round(&mut battle, "HIT", "HIT");
    assert_eq!(battle.request(), Request::Over { outcome: Outcome::Win });
    let hit = [Choice::fight("HIT")];
    assert!(matches!(battle.submit([&hit, &hit], &mut Luck(LUCK)), Err(BattleError::OutOfTurn(_))));
}

#[test]
fn an_unknown_name_is_an_error_with_its_place_and_a_guess() {
    let mut setup = setup(&["PLAIN"], &["PLAIN", "PLAIN"]);
    setup.sides[1].party[1].item = Some("LEFTOVRES".into());
    let error = Battle::start(RULES.clone(), setup, &mut Luck(LUCK)).unwrap_err().to_string();
    assert!(error.starts_with("sides[1].party[1].item") && error.contains("LEFTOVERS"), "{error}");
}

#[test]
fn a_battle_that_meets_a_missing_effect_says_so() {
    assert!(start(setup(&["PLAIN"], &["PLAIN"])).gaps().is_empty());
    let mut battle = start(setup(&["PLAIN, moves RIDDLE"], &["PLAIN"]));
    round(&mut battle, "RIDDLE", "HIT");
    assert_eq!(Vec::from_iter(battle.gaps().iter().map(|gap| gap.id())), ["AsksARiddle"]);
}

/// Under a game that has only these moves, which are written as old games write them.
fn old_game(used: &str) -> Battle {
    let moves = "[TOSS]\nName = Toss\nType = NORMAL\nTarget = NearOther\nFunctionCode = ThrowUserItemAtTarget\n\
        [DIRGE]\nName = Dirge\nType = NORMAL\nTarget = BothSides\nFunctionCode = StartPerishCountsForAllBattlers\n";
    let loader = rulepack::Loader::new().mods([PackSource::memory("old", [("PBS/moves.txt", moves)])]);
    let (rules, member) =
        (loader.load(crate::battle::saves::KEEPSAKE).unwrap().rules.unwrap(), format!("PLAIN, moves {used}"));
    let mut battle = Battle::start(rules, setup(&[&member], &["PLAIN"]), &mut Luck(LUCK)).unwrap().0;
    round(&mut battle, used, "TAP");
    battle
}

#[test]
fn a_move_is_a_gap_if_the_game_lacks_the_data_that_it_needs() {
    assert!(old_game("TOSS").gaps().iter().any(|gap| gap.id() == "ThrowUserItemAtTarget"));
    assert!(start(setup(&["PLAIN, moves FLING"], &["PLAIN"])).gaps().is_empty());
}

#[test]
fn a_song_for_both_sides_reaches_everyone() {
    for side in old_game("DIRGE").view().sides {
        assert!(side.active[0].as_ref().unwrap().conditions.contains(&"PerishSong".into()));
    }
}
