//! Requests that are refused, each with its own error and no change.

use rulepack::lang::Prng;
use rulepack::rules::breeding::BreedingError::{self, *};
use rulepack::rules::breeding::{BreedingCreature, BreedingPair, DayCare, Player};
use serde_json::json;

use crate::breeding::support::*;

#[track_caller]
fn refusal<T>(
    care: &mut DayCare,
    request: impl FnOnce(&mut DayCare) -> Result<T, BreedingError>,
) -> BreedingError {
    let before = care.save();
    let error = request(care).err().expect("it was allowed");
    assert_eq!(care.save(), before);
    error
}

#[test]
fn a_third_deposit_is_refused() {
    for rules in both() {
        let mut care = boarding(rules, 0, [mon("CUB:f"), mon("CUB:m")]);
        care.join(&mon("BLOB")).unwrap();
        wait_for_egg(&mut care);
        assert_eq!(refusal(&mut care, |care| care.deposit(0)), Full);
    }
}

#[test]
fn an_empty_slot_a_missing_member_and_a_missing_egg_are_refused() {
    let mut care = boarding(&ESSENTIALS, 0, [mon("CUB:f")]);
    care.walk(100).unwrap();
    assert_eq!(refusal(&mut care, |care| care.withdraw(1)), EmptySlot(1));
    assert_eq!(refusal(&mut care, |care| care.withdraw(usize::MAX)), EmptySlot(usize::MAX));
    assert_eq!(refusal(&mut care, |care| care.deposit(0)), NoSuchMember(0));
    assert_eq!(refusal(&mut care, |care| care.release(3)), NoSuchMember(3));
    assert_eq!(refusal(&mut care, DayCare::collect), NoEgg);
}

#[test]
fn an_egg_cannot_be_deposited() {
    let mut care = boarding(&ESSENTIALS, 0, []);
    care.join(&with("CUB:f", json!({"hatch_steps": 1}))).unwrap();
    assert_eq!(refusal(&mut care, |care| care.deposit(0)), IsEgg);
}

#[test]
fn withdrawing_and_collecting_need_room_in_a_party_of_six() {
    for rules in both() {
        let mut care = boarding(rules, 0, [mon("CUB:f"), mon("CUB:m")]);
        (0..6).for_each(|place| assert_eq!(care.join(&mon("BLOB")), Ok(place)));
        wait_for_egg(&mut care);
        assert_eq!(refusal(&mut care, DayCare::collect), PartyFull);
        assert_eq!(refusal(&mut care, |care| care.withdraw(0)), PartyFull);
        assert_eq!(refusal(&mut care, |care| care.join(&mon("BLOB"))), PartyFull);
        care.release(0).unwrap();
        assert_eq!(care.collect().unwrap().species, "CUB");
    }
}

#[test]
fn an_unknown_name_changes_neither_the_party_nor_the_player() {
    let mut care = boarding(&ESSENTIALS, 0, []);
    assert!(matches!(
        refusal(&mut care, |care| care.join(&with("CUB", json!({"ivs": {"LUCK": 1}})))),
        Input(_)
    ));
    let lost = player(json!({"items": ["OVALCHARM"], "environment": "Moon"}));
    assert!(matches!(refusal(&mut care, |care| care.set_player(&lost)), Input(_)));
}

#[test]
fn a_rule_that_fails_on_a_walk_names_its_line_and_undoes_the_walk() {
    let rules = overlaid("[Species,CUB]\nOn DayCareLevel = care.region = 1 div (level - 4)\n");
    let mut care = boarding(&rules, 0, [mon("CUB:f")]);
    care.set_gains_exp(true);
    let error = refusal(&mut care, |care| care.walk(1000));
    assert!(matches!(&error, Rule(text) if text.en.contains("overlay.txt:2")), "{error}");
}

#[test]
fn a_parent_that_cannot_exist_is_refused_with_the_cause() {
    let cases: [(BreedingCreature, &str); 10] = [
        (mon("CUBB:f"), "did you mean `CUB`"),
        (mon("CUB"), "can be male or female"),
        (mon("CUB:n"), "never genderless"),
        (mon("DOE:m"), "always female"),
        (mon("CUB:f@EVERSTON"), "did you mean `EVERSTONE`"),
        (with("CUB:f", json!({"level": 101})), "from 1 to 100"),
        (all_ivs("CUB:f", 32), "from 0 to 31"),
        (knowing("CUB:f", "EGGA,EGGB,EGGC,EGGD,EGGE"), "from 0 to 4"),
        (with("CUB:f", json!({"ability": "COSY"})), "which has FIRST, SECOND, SECRET"),
        (with("CUB:f", json!({"ability_index": 3})), "from 0 to 2"),
    ];
    for (parent, cause) in cases {
        let error =
            BreedingPair::new(&ESSENTIALS, [&parent, &mon("BLOB")], &Player::default()).expect_err(cause);
        assert!(matches!(&error, Input(text) if text.en.contains(cause)), "{error}");
    }
}

#[test]
fn a_creature_with_impossible_numbers_is_refused_as_a_parent_and_at_the_day_care() {
    let cases = [
        ("CUB:f", json!({"level": 50, "exp": 0}), "0 does not fit level 50, which starts at 125000"),
        ("CUB:f", json!({"level": 5, "exp": 216}), "216 does not fit level 5, which starts at 125"),
        ("CUB:f", json!({"exp": 1_000_001}), "from 0 to 1000000"),
        ("CUB:f", json!({"happiness": 256}), "from 0 to 255"),
        ("CUB:f", json!({"ability_index": 99}), "99 is out of range"),
        ("CUB_1:f", json!({"form": 2}), "is form 1, but `form` is 2"),
    ];
    let mut care = boarding(&ESSENTIALS, 0, []);
    for (typed, fields, cause) in cases {
        let creature = with(typed, fields);
        let as_parent = BreedingPair::new(&ESSENTIALS, [&creature, &mon("BLOB")], &Player::default());
        for error in [as_parent.expect_err(cause), refusal(&mut care, |care| care.join(&creature))] {
            assert!(matches!(&error, Input(text) if text.en.contains(cause)), "{error}");
        }
    }
    for exp in [125, 215] {
        care.join(&with("CUB:f", json!({"level": 5, "exp": exp}))).unwrap();
    }
}

#[test]
fn a_constant_out_of_range_is_reported_at_its_line_and_named_by_the_fault_that_it_causes() {
    let rules = overlaid("[Constants]\nEggCheckSteps = 0\nEggChances = [0, 20, 500, 70]\nInheritedIVs = 4\n");
    let warnings = rulepack::rules::breeding::check_constants(&rules);
    let lines = Vec::from_iter(warnings.iter().map(|warning| rules.sources().slice(warning.span)));
    assert_eq!(lines, ["EggCheckSteps = 0", "EggChances = [0, 20, 500, 70]"]);
    assert_eq!(warnings[0].message.es, "`EggCheckSteps` vale `0` y debe ser al menos `1`");
    assert!(both().iter().all(|rules| rulepack::rules::breeding::check_constants(rules).is_empty()));

    let rules = overlaid("[Constants]\nEggOddsScale = 0\n");
    let error = pair(&rules, mon("CUB:f"), mon("BLOB")).lay(&mut Prng::new(0)).unwrap_err();
    assert!(error.to_string().contains("overlay.txt:2: `EggOddsScale` is `0`"), "{error}");
}

#[test]
fn a_pair_that_cannot_breed_has_no_odds_and_no_eggs() {
    let mut pairing = pair(&ESSENTIALS, mon("CUB:f"), mon("FISH:m"));
    assert!(matches!(pairing.odds(), Err(Incompatible(_))));
    assert!(matches!(pairing.lay(&mut Prng::new(0)), Err(Incompatible(_))));
}
