//! Each number under `[Limits]` reaches the rules.

use std::sync::Arc;

use rulepack::lang::Luck;
use rulepack::rules::Rules;
use rulepack::rules::battle::{Battle, Creature, Setup, Team};
use rulepack::rules::breeding::{self, BreedingError, DayCare, Player};

use crate::battle::saves::KEEPSAKE;
use crate::battle::{LUCK, patched};

/// The pack's one species learns five moves.
fn with(files: &[(&str, &str)]) -> Arc<Rules> {
    let copy = |id| format!("[{id}]\nName = {id}\nType = NORMAL\nCategory = Physical\nPower = 20\n");
    let moves = copy("FOURTH") + &copy("FIFTH");
    let learnset = "[PLAIN]\nMoves = 1,TAP,2,TAINT,3,DASH,4,FOURTH,5,FIFTH\n";
    patched(KEEPSAKE, &[files, &[("PBS/moves.txt", &moves), ("PBS/pokemon.txt", learnset)]].concat())
}

/// A creature with every default, as a battle builds it.
fn built(rules: &Arc<Rules>) -> Creature {
    let team = Team::new([Creature::new("PLAIN", 10)]);
    let (battle, _) = Battle::start(rules.clone(), Setup::new(team.clone(), team), &mut Luck(LUCK)).unwrap();
    battle.aftermath().unwrap()[0][0].creature.clone()
}

#[test]
fn limits_reach_battles_and_breeding() {
    let rules = with(&[("PBS/limits.txt", "[Limits]\nMaxMoves = 2\nMaxIV = 15\nMaxParty = 1\n")]);
    let creature = built(&rules);
    assert_eq!(creature.moves, ["FOURTH", "FIFTH"]);
    assert_eq!(creature.ivs["HP"], 15);

    let mut care = DayCare::new(&rules, &Player::default(), 0).unwrap();
    let mut plain = breeding::BreedingCreature::new("PLAIN");
    plain.level = Some(10);
    care.join(&plain).unwrap();
    assert_eq!(care.party()[0].moves, Some(creature.moves));
    assert_eq!(care.join(&plain), Err(BreedingError::PartyFull));
}

#[test]
fn a_pack_that_sets_the_constant_gets_room_for_it() {
    let rules = with(&[("rules/mine.txt", "[Constants]\nMaxMoves = 5\n")]);
    assert_eq!(built(&rules).moves.len(), 5);
}

#[test]
fn a_rule_set_that_states_a_limit_twice_gives_way_to_a_later_one() {
    let twice =
        [("PBS/limits.txt", "[Limits]\nMaxIV = 31\n"), ("rules/ejected.txt", "[Constants]\nMaxIV = 31\n")];
    let mods = [
        rulepack::pbs::PackSource::memory("ejected", twice),
        rulepack::pbs::PackSource::memory("later", [("PBS/limits.txt", "[Limits]\nMaxIV = 7\n")]),
    ];
    let rules = rulepack::Loader::new().mods(mods).load(KEEPSAKE).unwrap().rules.unwrap();
    assert_eq!(built(&rules).ivs["HP"], 7);
}
