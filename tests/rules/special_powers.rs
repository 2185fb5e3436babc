//! Z-Moves, Dynamax and Terastallization together, in the teams and commands that a maker uses.

use std::collections::BTreeSet;
use std::sync::Arc;

use rulepack::Loader;
use rulepack::lab::showdown;
use rulepack::lang::Luck;
use rulepack::pbs::PackSource;
use rulepack::query::{self, BattleWatchRequest, Context};
use rulepack::rules::Rules;
use rulepack::rules::battle::{Battle, Choice, Setup, Team};
use serde_json::json;

use crate::rules::packs::{ground, root, rules_of};

const PACK: &str = "plugins-together";

/// A battle between two copies of a trainer, in a place that allows Dynamax.
fn mirror_match(rules: &Arc<Rules>, trainer: &str) -> Battle {
    let data = rules.data();
    let team = Team::of_trainer(data, data.trainers.find(&format!("RIVAL,{trainer},0")).unwrap());
    let mut setup = Setup::new(team.clone(), team);
    setup.rules.push("Dynamax".into());
    Battle::start(rules.clone(), setup, &mut Luck(500)).unwrap().0
}

fn options_on_offer(battle: &Battle) -> Vec<String> {
    let choices = battle.options(1).choices();
    Vec::from_iter(BTreeSet::from_iter(choices.iter().filter_map(Choice::option).map(str::to_owned)))
}

/// The JSON of a battle under these battle rules, or the error.
fn watch(battle_rules: &[&str]) -> Result<String, String> {
    let lineup = json!({"first": "Band", "second": "Nothing", "terms": {"battle_rules": battle_rules}});
    let request: BattleWatchRequest = serde_json::from_value(json!({"lineup": lineup})).unwrap();
    let report = query::battle_watch(&ground(PACK).pack, &request, &Context::default());
    report.map(|report| json!(report).to_string()).map_err(|error| error.to_string())
}

#[test]
fn a_trainer_has_the_first_power_whose_key_item_it_carries() {
    let rules = &ground(PACK).rules;
    assert_eq!(options_on_offer(&mirror_match(rules, "Ring")), ["zmove"]);
    assert_eq!(options_on_offer(&mirror_match(rules, "Band")), ["dynamax"]);
    assert_eq!(options_on_offer(&mirror_match(rules, "Orb")), ["tera"]);

    let battle = mirror_match(rules, "Nothing");
    assert_eq!(options_on_offer(&battle), [""; 0]);
    for option in ["zmove", "ultra", "dynamax", "tera"] {
        let refusal = battle.check(1, &Choice::fight_with("HIT", None, Some(option))).unwrap_err();
        assert!(refusal.to_string().contains("lacks the key item"), "{refusal}");
    }
}

#[test]
fn a_pack_can_give_every_trainer_the_key_items() {
    let files = [("pack.txt", "Format = 1"), ("rules/a.txt", "[Constants]\nTrainersNeedKeyItems = false")];
    let loader = Loader::new().mods([PackSource::memory("generous", files)]);
    let rules = rules_of(&loader.load(root().join("tests/packs").join(PACK)).unwrap());
    assert_eq!(options_on_offer(&mirror_match(&rules, "Nothing")), ["zmove"]);
}

#[test]
fn the_terms_of_a_battle_can_allow_dynamax() {
    let grows_huge = |battle_rules| watch(battle_rules).unwrap().contains("Dynamaxes");
    assert!(grows_huge(&["Dynamax"]));
    assert!(!grows_huge(&[]));
    let error = watch(&["Dinamax"]).unwrap_err();
    assert!(error.contains("`Dinamax`"), "{error}");
}

#[test]
fn the_ending_gmax_in_a_showdown_team_gives_the_gigantamax_factor() {
    let teams =
        showdown::read_with_rules("Titan-Gmax\n- Hit\n\nTitan\n- Hit\n", &ground(PACK).rules).unwrap();
    let party = &teams[0].team.party;
    assert_eq!(party[0].form, 0);
    assert_eq!(party[0].inputs.get("gigantamax"), Some(&json!(true)));
    assert_eq!(party[1].inputs.get("gigantamax"), None);
}
