//! The fixtures were saved by earlier releases, and must never be written anew.

use rulepack::lang::Luck;
use rulepack::rules::battle::{Battle, BattleError, Choice, Request, SavedBattle};
use rulepack::{Loader, pbs::PackSource};
use serde_json::{Value, json};

use crate::battle::LUCK;

const FORMAT_1: &str = include_str!("fixtures/battle-1.json");

/// The pack that saved the fixtures.
pub const KEEPSAKE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/battle/fixtures/pack");

fn resume_under(loader: Loader, saved: Value) -> Result<Battle, BattleError> {
    let saved: SavedBattle = serde_json::from_value(saved).unwrap();
    Battle::resume(loader.load(KEEPSAKE).unwrap().rules.unwrap(), &saved)
}

pub fn fixture() -> Value {
    serde_json::from_str::<Value>(FORMAT_1).unwrap()["battle"].take()
}

#[test]
fn a_battle_saved_in_format_1_in_the_middle_of_a_round_goes_on() {
    let mut battle = resume_under(Loader::new(), fixture()).unwrap();
    assert_eq!(battle.request(), Request::Replacement { position: 0, options: vec![1] });
    battle.replace(1, &mut Luck(LUCK)).unwrap();
    let foe = &battle.view().sides[1];
    assert_eq!((battle.rounds(), foe.party[0].status.as_deref()), (2, Some("POISON")));
    assert_eq!(battle.view().sides[0].party[0].pp, [9, 9]);
    battle.submit([&[Choice::fight("TAP")], &[Choice::fight("TAP")]], &mut Luck(LUCK)).unwrap();
}

#[test]
fn a_save_from_other_data_or_a_later_release_is_refused() {
    let tweak = PackSource::memory("tweak", [("PBS/moves.txt", "[TAP]\nPower = 90\n")]);
    for loader in [Loader::new().mods([tweak]), Loader::new().rules(["standard"])] {
        let error = resume_under(loader, fixture()).unwrap_err();
        assert!(matches!(&error, BattleError::BadSave(why) if why.en.contains("other rules")), "{error}");
    }
    let mut later = fixture();
    later["format"] = json!(2);
    assert!(resume_under(Loader::new(), later).unwrap_err().to_string().contains("update rulepack"));
}

#[test]
fn a_save_whose_teams_do_not_fit_its_state_is_refused() {
    let mut saved = fixture();
    saved["setup"]["sides"][0]["party"].as_array_mut().unwrap().pop();
    assert!(resume_under(Loader::new(), saved).unwrap_err().to_string().contains("damaged"));
}
