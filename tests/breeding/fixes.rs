//! Three quirks of Essentials, and the `fixes` rule set that mends them.

use std::sync::{Arc, LazyLock};

use rulepack::Loader;
use rulepack::rules::Rules;
use serde_json::json;

use crate::breeding::support::*;

static FIXED: LazyLock<Arc<Rules>> = LazyLock::new(|| nursery(Loader::new().rules(["fixes"])));

#[test]
fn a_female_with_ditto_passes_her_egg_moves_only_once_fixed() {
    let moves = |rules| egg_moves(rules, knowing("CUB:f", "EGGA"), knowing("BLOB", "EGGB"));
    assert_eq!([moves(&ESSENTIALS), moves(&FIXED)], ["BIRTH", "BIRTH,EGGA"]);
}

#[test]
fn an_egg_starts_as_the_form_that_it_inherits_only_once_fixed() {
    for (rules, moves, steps) in
        [(&ESSENTIALS, "BIRTH", "101"), (&STANDARD, "BIRTH", "101"), (&FIXED, "FROST", "300")]
    {
        let found = odds(rules, mon("CUB_1:f@EVERSTONE"), mon("BLOB"));
        assert_odds(&found.moves, &[(moves, 1.0)]);
        assert_odds(&found.hatch_steps, &[(steps, 1.0)]);
    }
}

#[test]
fn toxels_form_follows_an_inherited_nature_only_once_fixed() {
    let forms = |rules, nature| {
        odds(rules, with("TOXEL:f@EVERSTONE", json!({"nature": nature})), mon("BLOB")).species
    };
    assert_odds(&forms(&ESSENTIALS, "BOLD"), &[("TOXEL", 0.52), ("TOXEL_1", 0.48)]);
    assert_odds(&forms(&FIXED, "BOLD"), &[("TOXEL_1", 1.0)]);
    assert_odds(&forms(&FIXED, "HARDY"), &[("TOXEL", 1.0)]);
}
