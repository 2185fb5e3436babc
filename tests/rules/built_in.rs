//! The built-in packs load cleanly, over any game, and speak both languages.

use std::collections::BTreeSet;
use std::sync::Arc;

use rulepack::lang::Mode;
use rulepack::pbs::{Lang, MemoryFiles, PackSource, Severity};
use rulepack::{Loader, Pack, built_in};

use crate::rules::packs::{assert_none, describe, ground, rules_of};
use crate::rules::play;

const BATTLE_RULE_SETS: [&str; 7] =
    ["essentials", "standard", "generation-9", "deluxe-battle-kit", "z-moves", "dynamax", "terastallization"];

fn assert_no_warning(pack: &Pack) {
    let serious = pack.diagnostics.iter().filter(|found| found.severity != Severity::Note);
    assert_none(&describe(pack.sources(), serious));
}

fn assert_playable(pack: &Pack) {
    let rules = rules_of(pack);
    for number in 0..10 {
        play::battle(&rules, number, Mode::Quiet, |_, _| {}).unwrap();
    }
}

#[test]
fn every_built_in_pack_loads_with_no_warning() {
    built_in().keys().for_each(|name| assert_no_warning(&Pack::load(name).unwrap()));
}

#[test]
fn every_built_in_message_has_spanish() {
    for name in ["demo", "plugins-together"] {
        let untranslated = ground(name).rules.program().messages().filter(|message| !message.speaks("es"));
        assert_none(&Vec::from_iter(untranslated.map(|message| message.name().to_owned())));
    }
}

#[test]
fn every_built_in_condition_has_a_name_whatever_moves_the_game_has() {
    let program = ground("plugins-together").rules.program();
    let has_name = |id: &str| {
        ["Condition", "StandIn"]
            .iter()
            .any(|prefix| program.message_named(&format!("{prefix}_{id}")).is_some())
    };
    let conditions = program.ids(program.kind("Condition").unwrap()).map(|(_, id)| id);
    assert_none(&Vec::from_iter(conditions.filter(|id| !has_name(id)).map(String::from)));
}

#[test]
fn a_condition_goes_by_its_own_name_then_by_its_move_then_by_its_stand_in() {
    let files = [
        ("pack.txt", "Format = 1\nExtends = demo\n"),
        ("PBS/moves.txt", "[REFLECT]\nName = Espejo\nType = NORMAL\n[TAUNT]\nName = Burla\nType = NORMAL\n"),
        (
            "rules/names.txt",
            "[Messages,en]\nCondition_Taunt = Riled\n[Messages,es]\nCondition_Taunt = Pique\n",
        ),
    ];
    let rules = rules_of(&Loader::new().load_source(&PackSource::memory("named", files)).unwrap());
    let names =
        ["Flinch", "Taunt", "Reflect", "LeechSeed"].map(|id| rules.display_name("Condition", id, Lang::Es));
    assert_eq!(names, ["Sobresalto", "Pique", "Espejo", "Semillas parásitas"]);
}

#[test]
fn the_rule_sets_play_the_demo() {
    for rules in BATTLE_RULE_SETS {
        assert_playable(&Loader::new().rules([rules]).load("demo").unwrap());
    }
}

#[test]
fn the_rule_sets_play_a_game_with_no_fairy_type() {
    let files = [
        ("PBS/types.txt", "[NORMAL]\nName = Normal\n"),
        ("PBS/abilities.txt", "[PIXILATE]\nName = Pixilate\n[FAIRYAURA]\nName = Fairy Aura\n"),
        ("PBS/items.txt", "[PIXIEPLATE]\nName = Pixie Plate\n[ROSELIBERRY]\nName = Roseli Berry\n"),
        (
            "PBS/moves.txt",
            "[HIT]\nName = Hit\nType = NORMAL\nCategory = Physical\nPower = 50\nTarget = NearOther\n",
        ),
        (
            "PBS/pokemon.txt",
            "[PLAIN]\nName = Plain\nTypes = NORMAL\nBaseStats = 80,80,80,80,80,80\nMoves = 1,HIT\n",
        ),
    ];
    for rules in BATTLE_RULE_SETS {
        assert_playable(
            &Loader::new().rules([rules]).load_source(&PackSource::memory("old", files)).unwrap(),
        );
    }
}

#[test]
fn the_demo_is_a_whole_small_game() {
    let data = &ground("demo").pack.data;
    assert!(data.species.len() >= 24 && data.moves.len() >= 60 && data.trainers.len() >= 6);
    let priorities = BTreeSet::from_iter(data.moves.iter().map(|(_, known)| known.priority));
    assert_eq!(Vec::from_iter(priorities), [-7, -6, -5, -4, -3, -1, 0, 1, 2, 3, 4, 5]);
}

#[test]
fn a_slip_that_makes_a_nature_of_a_stat_is_blamed_on_its_own_file() {
    let files = [
        ("pack.txt", "Format = 1\nExtends = demo\n"),
        (
            "PBS/battle_facility_lists.txt",
            "[DefaultTrainerList]\nTrainers = hosts.txt\nPokemon = tower.txt\n",
        ),
        ("PBS/hosts.txt", ""),
        // The `;` for the item is lost, so `HP` stands where the nature should.
        ("PBS/tower.txt", "PUDDLEPUP;HARDY;HP;TACKLE\n"),
    ];
    let files = MemoryFiles::new(files.map(|(path, text)| (format!("game/{path}"), text.as_bytes())));
    let source = PackSource::within(Arc::new(files), "game");
    let pack = Loader::new().load_source(&source).unwrap();

    assert!(pack.rules.is_some(), "{:#?}", pack.diagnostics);
    let about_hp = pack.diagnostics.iter().filter(|found| pack.sources().slice(found.span) == "HP");
    let paths: Vec<_> = about_hp.map(|found| pack.sources().path(found.span.file)).collect();
    assert_eq!(paths, ["game/PBS/tower.txt"]);
}
