//! Saves outlive changes to rulepack and to the pack.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use rulepack::lang::Luck;
use rulepack::pbs::PackSource;
use rulepack::rules::Rules;
use rulepack::rules::battle::{Battle, Choice, Request, SavedBattle, Setup};
use rulepack::rules::breeding::{BreedingCreature, BreedingError, DayCare, DayCareSave, Player};
use rulepack::{Loader, Pack};
use serde_json::{Value, json};

use crate::battle::commands::rulepack;
use crate::battle::saves::{KEEPSAKE, fixture};
use crate::battle::{LUCK, patched};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The files under a folder, by their paths within it.
fn files_of(folder: &Path) -> Vec<(String, String)> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            let within = files_of(&entry.path());
            files.extend(within.into_iter().map(|(path, text)| (format!("{name}/{path}"), text)));
        } else {
            files.push((name, fs::read_to_string(entry.path()).unwrap()));
        }
    }
    files
}

/// A copy of a pack with each of these texts replaced, and one more rule file.
fn edited(folder: &str, replacements: &[(&str, &str)], more_rules: &str) -> PackSource {
    let mut files = files_of(Path::new(folder));
    for (old, new) in replacements {
        assert!(files.iter().any(|(_, text)| text.contains(old)), "no `{old}` in {folder}");
        for (_, text) in &mut files {
            *text = text.replace(old, new);
        }
    }
    files.push(("rules/zz_more.txt".into(), more_rules.into()));
    PackSource::memory(Path::new(folder).file_name().unwrap().to_str().unwrap(), files)
}

/// The rules of `pack` under a later release, whose `essentials` is edited so.
fn in_later_release(pack: &PackSource, replacements: &[(&str, &str)], more_rules: &str) -> Arc<Rules> {
    let essentials = edited(&format!("{ROOT}/data/essentials"), replacements, more_rules);
    let pack = Loader::new().with_pack("essentials", essentials).load_source(pack).unwrap();
    assert!(!pack.has_errors(), "{:#?}", pack.diagnostics);
    pack.rules.unwrap()
}

fn saved(value: Value) -> SavedBattle {
    serde_json::from_value(value).unwrap()
}

/// A battle of the fixture's teams after one round, and its save as it comes back from JSON.
fn played(rules: Arc<Rules>) -> (Battle, SavedBattle) {
    let setup: Setup = serde_json::from_value(fixture()["setup"].take()).unwrap();
    let (mut battle, _) = Battle::start(rules, setup, &mut Luck(LUCK)).unwrap();
    battle.submit([&[Choice::fight("TAINT")], &[Choice::fight("TAP")]], &mut Luck(LUCK)).unwrap();
    let save = serde_json::from_str(&json!(battle.save()).to_string()).unwrap();
    (battle, save)
}

#[test]
fn the_first_releases_saves_outlive_edits_to_built_in_rules_and_to_a_description() {
    let fixtures = format!("{ROOT}/tests/released/fixtures");
    let stored = |name: &str| -> Value {
        serde_json::from_str(&fs::read_to_string(format!("{fixtures}/stored/{name}.json")).unwrap()).unwrap()
    };
    let before = Pack::load(format!("{fixtures}/game")).unwrap().rules.unwrap();
    let game = edited(&format!("{fixtures}/game"), &[("A plain shove.", "A gentle shove.")], "");
    let rule_edits = [("StartingSleep = 3", "StartingSleep = 2"), ("moves_open", "has_natural_moves")];
    let after = in_later_release(&game, &rule_edits, "[Vars,Member]\nbrand_new = Int from 7\n");
    assert_ne!(before.fingerprint(), after.fingerprint());

    let in_protocol = |name| stored(name)["content"]["battle"]["battle"].take();
    let battles = ["between-rounds", "double", "replacement"].map(in_protocol);
    for save in battles.into_iter().chain([stored("battle-play")["battle"].take()]).map(saved) {
        let was = Battle::resume(before.clone(), &save).unwrap();
        let is = Battle::resume(after.clone(), &save).unwrap();
        assert_eq!((is.view(), is.request(), is.rounds()), (was.view(), was.request(), was.rounds()));
    }
    for save in [stored("day-care")["content"]["day_care"].take(), stored("daycare-play")] {
        let save: DayCareSave = serde_json::from_value(save).unwrap();
        let was = DayCare::load(&before, &save).unwrap();
        let is = DayCare::load(&after, &save).unwrap();
        assert_eq!((is.party(), is.count(), is.steps()), (was.party(), was.count(), was.steps()));
    }
}

#[test]
fn a_waiting_save_outlives_a_new_roll_and_a_round_that_no_longer_asks() {
    let keepsake = PackSource::folder(KEEPSAKE);
    let was = Battle::resume(Pack::load(KEEPSAKE).unwrap().rules.unwrap(), &saved(fixture())).unwrap();

    let rolls_more = "[Vars,Field]\nspin = Int\n\
                      [Move,DASH]\nOn BasePower = field.spin = roll(1000)\n[Expects]\nMove = DASH\n";
    let is = Battle::resume(in_later_release(&keepsake, &[], rolls_more), &saved(fixture())).unwrap();
    assert_eq!((is.view(), is.request()), (was.view(), was.request()));

    let stays = [("[Code,SwitchOutUserDamagingMove]", "[Code,NoLongerUsed]")];
    let mut is = Battle::resume(in_later_release(&keepsake, &stays, ""), &saved(fixture())).unwrap();
    assert_eq!((is.request(), is.rounds()), (Request::Choices, 2));
    is.submit([&[Choice::fight("DASH")], &[Choice::fight("TAP")]], &mut Luck(LUCK)).unwrap();
}

#[test]
fn a_rule_can_fill_in_a_variable_that_is_newer_than_the_save() {
    let fills = "[Vars,Field]\nknown = Int\n[Hook,Resumed]\nOrder += Fill\nStep Fill = field.known = 5\n";
    let battle = Battle::migrate(patched(KEEPSAKE, &[("rules/a.txt", fills)]), &saved(fixture())).unwrap();
    assert_eq!(json!(battle.save())["state"]["Field"][0]["known"], 5);
}

#[test]
fn text_and_unused_records_make_no_difference() {
    let (battle, save) = played(Pack::load(KEEPSAKE).unwrap().rules.unwrap());
    let moves = "[TAP]\nName = Rap\nDescription = New.\n[SPARE]\nName = Spare\nType = NORMAL\n";
    let rules = "[Move,SPARE]\nOn BasePower = power *= 2\n[Messages,en]\nOwnSideName = home\n";
    let after = patched(
        KEEPSAKE,
        &[("PBS/moves.txt", moves), ("rules/a.txt", rules), ("PBS/limits.txt", "[Limits]\nMaxMoves = 6\n")],
    );
    assert_eq!(Battle::resume(after, &save).unwrap().view(), battle.view());
}

#[test]
fn other_changes_are_named_and_can_be_migrated() {
    let before = Pack::load(KEEPSAKE).unwrap().rules.unwrap();
    let (battle, save) = played(before.clone());
    let after = patched(
        KEEPSAKE,
        &[
            ("PBS/moves.txt", "[TAP]\nPower = 90\n"),
            ("PBS/pokemon.txt", "[PLAIN]\nHatchSteps = 9\n"),
            ("rules/a.txt", "[Constants]\nStartingSleep = 1\n"),
        ],
    );
    let refusal = Battle::resume(after.clone(), &save).unwrap_err().to_string();
    assert!(refusal.contains("[Move,TAP], [Species,PLAIN], [Constants]"), "{refusal}");
    assert!(refusal.contains("--migrate"), "{refusal}");
    let migrated = Battle::migrate(after.clone(), &save).unwrap();
    assert_eq!(migrated.view(), battle.view());
    assert!(Battle::resume(after.clone(), &migrated.save()).is_ok());

    let mut care = DayCare::new(&before, &Player::default(), 0).unwrap();
    care.join(&BreedingCreature::new("PLAIN")).unwrap();
    assert_eq!(DayCare::load(&after, &care.save()).err(), Some(BreedingError::OtherPack));
    assert!(care.save().refusal(&after).unwrap().to_string().contains("[Species,PLAIN]"));
}

#[test]
fn new_stats_show_in_a_save_of_the_first_release_and_battle_play_migrates_it() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("PBS")).unwrap();
    for (path, text) in files_of(Path::new(KEEPSAKE)) {
        fs::write(folder.path().join(path), text.replace("80,80,80,80", "80,99,80,80")).unwrap();
    }
    let save = format!("{ROOT}/tests/battle/fixtures/battle-1.json");
    let resume = ["battle", "play", folder.path().to_str().unwrap(), "--resume", &save];
    let (status, _, messages) = rulepack(&resume, "");
    assert!(status != 0 && messages.contains("[Species,PLAIN]"), "{messages}");
    let (status, screen, messages) = rulepack(&[&resume[..], &["--migrate"]].concat(), "");
    assert!(status == 0 && screen.contains("Who comes in?"), "{screen}{messages}");
}

#[test]
fn whatever_a_rule_writes_the_save_resumes_but_the_same_edit_by_hand_does_not() {
    let odd = "[Move,TAP]\nOn BasePower =\n    user.hp += 500\n    user.slot.position += 2\n";
    let rules = patched(KEEPSAKE, &[("rules/a.txt", odd)]);
    let (battle, save) = played(rules.clone());
    let foe = &battle.view().sides[1].party[0];
    assert!(foe.hp > foe.max_hp);
    assert_eq!(Battle::resume(rules.clone(), &save).unwrap().view(), battle.view());

    let mut by_hand = json!(save);
    by_hand["state"]["Member"][0]["hp"] = json!(9999);
    assert!(Battle::resume(rules, &saved(by_hand)).unwrap_err().to_string().contains("damaged"));
}
