//! A saved creature, after its growth rate or its stats have been changed.

use std::sync::{Arc, LazyLock};

use rulepack::lang::Luck;
use rulepack::pbs::Lang;
use rulepack::rules::Rules;
use rulepack::rules::battle::{Battle, Setup};
use rulepack::rules::breeding::{DayCare, Player};
use rulepack::rules::creatures::{self, Creature};
use serde_json::json;

use crate::creatures::{RULES, patched, pup, refusal, said, try_in, typed};

/// Level 20 now starts at 10,000 and not at 8,000, and PUP has 5 less base HP.
static SLOWER: LazyLock<Arc<Rules>> = LazyLock::new(|| {
    patched(&[("PBS/pokemon.txt", "[PUP]\nGrowthRate = Slow\nBaseStats = 40,49,49,45,65,65\n")])
});

fn saved() -> Creature {
    pup(json!({"level": 20, "exp": 8500, "gender": "male"}))
}

fn setup(grows: bool) -> Setup {
    typed(json!({"growth": grows.then(|| json!({})), "sides": [{"party": [saved()]}, {"party": [saved()]}]}))
}

#[test]
fn every_host_refuses_it_in_the_same_words() {
    let mut care = DayCare::new(&SLOWER, &Player::default(), 0).unwrap();
    for error in [
        Battle::start(SLOWER.clone(), setup(true), &mut Luck(0)).unwrap_err().to_string(),
        Battle::start(SLOWER.clone(), setup(false), &mut Luck(0)).unwrap_err().to_string(),
        care.join(&saved().into()).unwrap_err().to_string(),
        creatures::read(&SLOWER, &saved(), Lang::En).unwrap_err().to_string(),
        try_in(&SLOWER, json!({}), &saved(), json!("heal")).unwrap_err().to_string(),
    ] {
        assert!(
            error.contains("8500 does not fit level 20, which starts at 10000") && error.contains("`refit`"),
            "{error}"
        );
    }
}

#[test]
fn refitting_it_and_migrating_a_save_all_keep_the_level_and_move_the_experience() {
    let mut results = vec![try_in(&SLOWER, json!({}), &saved(), json!("refit")).unwrap().creature];
    for grows in [true, false] {
        let (battle, _) = Battle::start(RULES.clone(), setup(grows), &mut Luck(0)).unwrap();
        let migrated = Battle::migrate(SLOWER.clone(), &battle.save()).unwrap();
        results.extend(migrated.aftermath().unwrap().map(|mut side| side.remove(0).creature));
    }
    let mut care = DayCare::new(&RULES, &Player::default(), 0).unwrap();
    care.join(&saved().into()).unwrap();
    care.join(&saved().into()).unwrap();
    care.deposit(0).unwrap();
    let mut care = DayCare::migrate(&SLOWER, &care.save()).unwrap();
    results.push(care.release(0).unwrap().into());
    results.push(care.withdraw(0).unwrap().creature.into());

    let growth = Vec::from_iter(results.iter().map(|creature| (creature.level, creature.exp)));
    assert_eq!(growth, [(20, Some(10_000)); 7]);
}

#[test]
fn a_refit_says_what_it_changed_and_leaves_what_fits() {
    let mut creature = saved();
    creature.hp = Some(52);
    assert_eq!(refusal(&creature, json!("refit")), "FitsAlready");
    let change = try_in(&SLOWER, json!({}), &creature, json!("refit")).unwrap();
    assert_eq!(said(&change), ["ExpIsRefitted", "HPIsRefitted"]);
    assert_eq!(change.creature.hp, Some(50));

    let egg = pup(json!({"level": 5, "exp": 125, "hp": 20, "hatch_steps": 9}));
    let egg = try_in(&SLOWER, json!({}), &egg, json!("refit")).unwrap().creature;
    assert_eq!(json!([egg.exp, egg.hp, egg.hatch_steps]), json!([156, 20, 9]));
    let mut strong_egg = egg;
    strong_egg.hp = Some(21);
    assert_eq!(try_in(&SLOWER, json!({}), &strong_egg, json!("refit")).unwrap().creature.hp, Some(20));
}

#[test]
fn a_refit_gives_a_move_the_nearest_full_pp_that_it_can_have() {
    let rules = patched(&[("PBS/moves.txt", "[TAP]\nTotalPP = 5\n[JAB]\nTotalPP = 50\n")]);
    let refit = |keys| try_in(&rules, json!({}), &pup(keys), json!("refit")).unwrap();
    let change = refit(json!({"pp": [30, 7], "max_pp": [35, 40]}));
    assert_eq!(said(&change), ["FullPPIsNow", "FullPPIsNow"]);
    assert_eq!(json!([change.creature.pp, change.creature.max_pp]), json!([[8, 7], [8, 50]]));
    assert_eq!(refit(json!({"max_pp": [5, 60]})).refusal.unwrap().id, "FitsAlready");
}
