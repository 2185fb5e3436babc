//! An egg's species and form.

use rulepack::lang::Prng;
use serde_json::{Value, json};

use crate::breeding::support::*;

#[track_caller]
fn assert_eggs_for(one: &str, other: &str, player: Value, expected: &[(&str, f64)]) {
    for rules in both() {
        for (one, other) in [(one, other), (other, one)] {
            assert_odds(
                &pair_for(rules, mon(one), mon(other), player.clone()).odds().unwrap().species,
                expected,
            );
        }
    }
}

#[track_caller]
fn assert_egg(one: &str, other: &str, expected: &str) {
    assert_eggs_for(one, other, json!({}), &[(expected, 1.0)]);
}

#[test]
fn the_egg_is_the_first_stage_of_the_female_or_of_dittos_partner() {
    assert_egg("BEAR:f", "HOUND:m", "CUB");
    assert_egg("BEAR:m", "HOUND:f", "HOUND");
    assert_egg("BEAR:m", "BLOB", "CUB");
    assert_egg("RAICHU:f", "BLOB", "PICHU");
    assert_egg("GEAR", "BLOB", "GEAR");
}

#[test]
fn a_baby_needs_its_incense_on_either_parent_under_essentials_only() {
    assert_egg("SEAL:f@SEAINCENSE", "FISH:m", "TOT");
    assert_egg("SEAL:f", "FISH:m@SEAINCENSE", "TOT");
    assert_odds(&odds(&ESSENTIALS, mon("SEAL:f"), mon("FISH:m")).species, &[("SEAL", 1.0)]);
    assert_odds(&odds(&STANDARD, mon("SEAL:f"), mon("FISH:m")).species, &[("TOT", 1.0)]);
}

#[test]
fn an_offspring_list_gives_any_entry_under_essentials_and_is_ignored_under_standard() {
    assert_odds(&odds(&ESSENTIALS, mon("STAG"), mon("BLOB")).species, &[("BUCK", 0.5), ("DOE", 0.5)]);
    assert_odds(&odds(&STANDARD, mon("STAG"), mon("BLOB")).species, &[("BUCK", 1.0)]);
}

#[test]
fn a_new_egg_is_at_level_one_happy_and_empty_handed() {
    for rules in both() {
        let mut pairing =
            pair(rules, with("BEAR:f@EVERSTONE", json!({"level": 50})), mon("HOUND:m@LIGHTBALL"));
        let egg = pairing.lay(&mut Prng::new(0)).unwrap();
        assert_eq!(
            (egg.level, egg.exp, egg.happiness, egg.item, egg.form),
            (Some(1), Some(0), Some(120), None, Some(0))
        );
        assert_near(pairing.odds().unwrap().pokerus, 3.0 / 65536.0);
    }
}

#[test]
fn a_default_form_flag_sets_the_eggs_form() {
    assert_egg("ODDITY_0:f", "BLOB", "ODDITY_2");
}

#[test]
fn the_ground_and_the_secret_id_set_some_forms_at_birth() {
    for (ground, form) in [
        ("Rock", "BURMY_1"),
        ("Sand", "BURMY_1"),
        ("Cave", "BURMY_1"),
        ("None", "BURMY_2"),
        ("Grass", "BURMY"),
    ] {
        assert_eggs_for("BURMY:f", "BLOB", json!({"environment": ground}), &[(form, 1.0)]);
    }
    assert_eggs_for("SCATTERBUG:f", "BLOB", json!({"secret_id": 41}), &[("SCATTERBUG_5", 1.0)]);
}

#[test]
fn chance_sets_some_forms_at_birth() {
    let sizes = [("PUMPKABOO", 0.35), ("PUMPKABOO_1", 0.45), ("PUMPKABOO_2", 0.15), ("PUMPKABOO_3", 0.05)];
    assert_eggs_for("PUMPKABOO:f", "BLOB", json!({}), &sizes);
    let cores = Vec::from_iter((7..=13).map(|form| format!("MINIOR_{form}")));
    assert_eggs_for(
        "MINIOR:f",
        "BLOB",
        json!({}),
        &Vec::from_iter(cores.iter().map(|core| (&core[..], 1.0 / 7.0))),
    );
    assert_egg("SINISTEA_1:f", "BLOB", "SINISTEA");
}

#[test]
fn twelve_natures_give_toxel_its_second_form() {
    for rules in both() {
        let mut pairing = pair(rules, mon("TOXEL:f"), mon("BLOB"));
        let low_key =
            "nature=LONELY/BOLD/RELAXED/TIMID/SERIOUS/MODEST/MILD/QUIET/BASHFUL/CALM/GENTLE/CAREFUL";
        assert_near(chance(rules, &mut pairing, "form=1"), 12.0 / 25.0);
        assert_near(chance(rules, &mut pairing, &format!("form=1,{low_key}")), 12.0 / 25.0);
    }
}

#[test]
fn a_regional_species_takes_the_regions_form_if_it_has_one() {
    for (region, form) in [(0, "VULPIX"), (1, "VULPIX_1"), (2, "VULPIX")] {
        assert_eggs_for("VULPIX_1:f", "BLOB", json!({"region": region}), &[(form, 1.0)]);
    }
    assert_eggs_for("CUB:f", "BLOB", json!({"region": 1}), &[("CUB", 1.0)]);
}

#[test]
fn a_flagged_lead_parent_passes_its_form() {
    assert_egg("SHELL_1:f", "SHELL_2:m", "SHELL_1");
    assert_egg("SHELL_2:m", "BLOB", "SHELL_2");
    assert_egg("CUB_1:f", "CUB_1:m", "CUB");
}

#[test]
fn an_everstone_passes_a_related_parents_flagged_form_and_the_mother_wins() {
    assert_egg("CUB_1:f@EVERSTONE", "HOUND:m", "CUB_1");
    assert_egg("BEAR:f", "CUB_2:m@EVERSTONE", "CUB_2");
    assert_egg("CUB_1:f@EVERSTONE", "CUB_2:m@EVERSTONE", "CUB_1");
    assert_egg("CUB:f@EVERSTONE", "CUB_1:m@EVERSTONE", "CUB_1");
    assert_egg("HOUND:f", "CUB_1:m@EVERSTONE", "HOUND");
}

#[test]
fn a_form_that_the_game_works_out_afresh_is_not_stored_on_the_egg() {
    assert_egg("MEOWSTIC_1:f", "BLOB", "ESPURR");
    assert_eggs_for("RAICHU_1:f", "BLOB", json!({"region": 1}), &[("PICHU", 1.0)]);
}
