//! An egg's ability, IVs, nature, gender, ball and shininess.

use rulepack::rules::breeding::CreatureGender;
use serde_json::json;

use crate::breeding::support::*;

#[track_caller]
fn assert_abilities(lead: &str, slot: u32, partner: &str, expected: &[(&str, f64)]) {
    for rules in both() {
        let found = odds(rules, with(lead, json!({"ability_index": slot})), mon(partner));
        assert_odds(&found.ability, expected);
    }
}

#[test]
fn the_lead_parents_ability_slot_passes_four_times_in_five() {
    assert_abilities("CUB:f", 1, "HOUND:m", &[("FIRST", 0.2), ("SECOND", 0.8)]);
    assert_abilities("CUB:m", 1, "BLOB", &[("FIRST", 0.2), ("SECOND", 0.8)]);
    assert_abilities("CUB:f", 0, "BLOB", &[("FIRST", 0.8), ("SECOND", 0.2)]);
    assert_abilities("HOUND:f", 1, "BLOB", &[("FIRST", 1.0)]);
}

#[test]
fn only_the_lead_parents_hidden_ability_passes_and_three_times_in_five() {
    assert_abilities("CUB:f", 2, "HOUND:m", &[("FIRST", 0.2), ("SECOND", 0.2), ("SECRET", 0.6)]);
    assert_abilities("PUP:f", 2, "HOUND:m", &[("FIRST", 0.5), ("SECOND", 0.5)]);
    for rules in both() {
        let found = odds(rules, mon("CUB:f"), with("CUB:m", json!({"ability": "SECRET"})));
        assert_odds(&found.ability, &[("FIRST", 0.8), ("SECOND", 0.2)]);
    }
}

/// A mother with IVs of 31 and a father with IVs of 0 pass `least` stats, and each `(stat, mother, father)` so often.
#[track_caller]
fn assert_ivs(mother: &str, father: &str, least: usize, passed: &[(&str, f64, f64)]) {
    for rules in both() {
        let found = odds(rules, all_ivs(mother, 31), all_ivs(father, 0));
        assert_eq!(found.iv_match_count.iter().position(|&chance| chance > 0.0), Some(least));
        assert_near(found.iv_match_count[least], (30.0_f64 / 32.0).powi(6 - least as i32));
        for &(stat, mother, father) in passed {
            let (ivs, rolled) = (&found.ivs[stat], (1.0 - mother - father) / 32.0);
            assert_eq!(ivs.len(), 32);
            [(31, mother), (0, father), (17, 0.0)]
                .into_iter()
                .for_each(|(iv, own)| assert_near(ivs[iv], own + rolled));
        }
    }
}

#[test]
fn three_distinct_stats_come_from_either_parent_and_the_rest_are_rolled() {
    assert_ivs("CUB:f", "CUB:m", 3, &STATS.map(|stat| (stat, 0.25, 0.25)));
}

#[test]
fn a_destiny_knot_passes_five_stats_and_two_are_no_better() {
    for (mother, father) in [
        ("CUB:f@DESTINYKNOT", "CUB:m"),
        ("CUB:f", "BLOB@DESTINYKNOT"),
        ("CUB:f@DESTINYKNOT", "CUB:m@DESTINYKNOT"),
    ] {
        assert_ivs(mother, father, 5, &STATS.map(|stat| (stat, 5.0 / 12.0, 5.0 / 12.0)));
    }
}

#[test]
fn a_power_item_passes_its_holders_stat_as_one_of_the_inherited() {
    let items = ["WEIGHT", "BRACER", "BELT", "LENS", "BAND", "ANKLET"];
    for (item, own) in items.into_iter().zip(STATS) {
        let passed = STATS.map(|stat| if stat == own { (stat, 1.0, 0.0) } else { (stat, 0.2, 0.2) });
        assert_ivs(&format!("CUB:f@POWER{item}"), "CUB:m", 3, &passed);
    }
    assert_ivs("CUB:f@DESTINYKNOT", "CUB:m@POWERBELT", 5, &[("DEFENSE", 0.0, 1.0), ("HP", 0.4, 0.4)]);
}

#[test]
fn two_power_items_both_work_and_two_alike_toss_for_the_stat() {
    let passed = [("HP", 1.0, 0.0), ("SPEED", 0.0, 1.0), ("ATTACK", 0.125, 0.125)];
    assert_ivs("CUB:f@POWERWEIGHT", "CUB:m@POWERANKLET", 3, &passed);
    assert_ivs("CUB:f@POWERWEIGHT", "CUB:m@POWERWEIGHT", 3, &[("HP", 0.5, 0.5), ("ATTACK", 0.2, 0.2)]);
}

#[test]
fn an_everstone_passes_its_holders_nature_and_otherwise_any_is_as_likely() {
    for rules in both() {
        let natures = |one, other| {
            odds(rules, with(one, json!({"nature": "BOLD"})), with(other, json!({"nature": "CALM"}))).nature
        };
        assert_odds(&natures("CUB:f@EVERSTONE", "HOUND:m"), &[("BOLD", 1.0)]);
        assert_odds(&natures("CUB:f", "BLOB@EVERSTONE"), &[("CALM", 1.0)]);
        assert_odds(&natures("CUB:f@EVERSTONE", "HOUND:m@EVERSTONE"), &[("BOLD", 0.5), ("CALM", 0.5)]);
        natures("CUB:f", "HOUND:m").values().for_each(|&chance| assert_near(chance, 1.0 / 25.0));
    }
}

#[test]
fn gender_follows_the_babys_ratio() {
    let ratios = [
        ("EIGHTH:f", 0.125),
        ("QUARTER:f", 0.25),
        ("CUB:f", 0.5),
        ("MOSTLY:f", 0.75),
        ("NEARLY:f", 0.875),
        ("NYMPH", 1.0),
    ];
    for rules in both() {
        let share = |parent, gender| odds(rules, mon(parent), mon("BLOB")).gender[&gender];
        ratios
            .into_iter()
            .for_each(|(parent, female)| assert_near(share(parent, CreatureGender::Female), female));
        assert_eq!([share("ELF", CreatureGender::Male), share("GEAR", CreatureGender::Genderless)], [1.0; 2]);
    }
}

#[test]
fn the_ball_is_that_of_a_related_parent_unless_it_is_too_rare() {
    for rules in both() {
        let balls = |own, father, his| {
            odds(rules, with("CUB:f", json!({"ball": own})), with(father, json!({"ball": his}))).ball
        };
        assert_odds(&balls("NETBALL", "BEAR:m", "GREATBALL"), &[("NETBALL", 0.5), ("GREATBALL", 0.5)]);
        assert_odds(&balls("NETBALL", "HOUND:m", "GREATBALL"), &[("NETBALL", 1.0)]);
        assert_odds(&balls("MASTERBALL", "BEAR:m", "GREATBALL"), &[("GREATBALL", 1.0)]);
        assert_odds(&balls("MASTERBALL", "BEAR:m", "CHERISHBALL"), &[("POKEBALL", 1.0)]);
    }
}

#[test]
fn a_later_stage_without_an_offspring_list_is_related_only_to_its_own_line() {
    let mut pairing = pair(&ESSENTIALS, with("STAG", json!({"ball": "NETBALL"})), mon("BLOB"));
    assert_near(chance(&ESSENTIALS, &mut pairing, "species=BUCK,ball=NETBALL"), 0.5);
    assert_near(chance(&ESSENTIALS, &mut pairing, "species=DOE,ball=POKEBALL"), 0.5);
}

/// The shiny rolls under `essentials`, then under `standard`. Each is 1 in 4096.
fn shiny_rolls(language: u32, bag: &[&str]) -> [i64; 2] {
    both().map(|rules| {
        let father = with("CUB:m", json!({"language": language}));
        let found = pair_for(rules, mon("CUB:f"), father, json!({"items": bag})).odds().unwrap();
        assert_near(found.shiny, 1.0 - (4095.0_f64 / 4096.0).powi(found.shiny_rolls as i32));
        found.shiny_rolls
    })
}

#[test]
fn an_ordinary_egg_has_one_shiny_roll() {
    assert_eq!(shiny_rolls(0, &[]), [1, 1]);
}

#[test]
fn parents_of_two_languages_give_seven_rolls_under_essentials_and_six_under_standard() {
    assert_eq!(shiny_rolls(1, &[]), [7, 6]);
}

#[test]
fn the_shiny_charm_adds_two_rolls() {
    assert_eq!([shiny_rolls(0, &["SHINYCHARM"]), shiny_rolls(1, &["SHINYCHARM"])], [[3, 3], [9, 8]]);
}
