//! The built-in packs load cleanly, over any game, and speak both languages.

use std::collections::BTreeSet;

use rulepack::lang::Mode;
use rulepack::pbs::{PackSource, Severity};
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
