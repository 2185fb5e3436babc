//! `docs/effects.md` adds a type, an ability, three moves, a status and a weather to a pack in text alone, and
//! reorders the end of the round.

use std::collections::BTreeMap;

use rulepack::lang::Mode;
use rulepack::pbs::{PackSource, Severity};
use rulepack::{Loader, Pack, scenario};

fn examples() -> BTreeMap<String, String> {
    examples_of(include_str!("../../docs/effects.md"))
}

/// Each example joins the file that its first line names.
fn examples_of(page: &str) -> BTreeMap<String, String> {
    let mut files = BTreeMap::<String, String>::new();
    for block in page.split("```ini\n# ").skip(1) {
        let (path, text) = block.split("```").next().unwrap().split_once('\n').unwrap();
        files.entry(path.to_owned()).or_default().push_str(text);
    }
    files
}

fn load(files: &BTreeMap<String, String>) -> Pack {
    Loader::new()
        .load_source(&PackSource::memory(
            "fog",
            files.iter().map(|(path, text)| (path.as_str(), text.as_str())),
        ))
        .unwrap()
}

/// Each scenario's title, and what went wrong in it.
fn outcomes(pack: &Pack) -> Vec<(String, Vec<String>)> {
    let files = &pack.stack.layers.last().unwrap().test_files;
    let scenarios = files.iter().flat_map(|&file| {
        let (scenarios, mistakes) = scenario::read_in(pack, file);
        assert_eq!(mistakes, []);
        scenarios
    });
    let play = |scenario: scenario::Scenario| {
        let failures = scenario.play(pack.rules.as_ref().unwrap(), Mode::Narrated).failures;
        (
            scenario.title,
            failures
                .iter()
                .map(|failure| format!("{}: {}", pack.sources().slice(failure.span), failure.message))
                .collect(),
        )
    };
    scenarios.map(play).collect()
}

#[test]
fn effects_added_in_text_alone_act_as_the_manual_says() {
    let pack = load(&examples());
    let own = |span| pack.stack.layer_of(span).is_some_and(|layer| !layer.built_in);
    let complaints: Vec<_> = pack
        .diagnostics
        .iter()
        .filter(|report| report.severity != Severity::Note && own(report.span))
        .collect();
    assert!(complaints.is_empty() && !pack.has_errors(), "{complaints:#?}");
    let outcomes = outcomes(&pack);
    assert_eq!(outcomes.len(), 9);
    assert!(outcomes.iter().all(|(_, failures)| failures.is_empty()), "{outcomes:#?}");
}

#[test]
fn every_scenario_of_the_manual_fails_without_its_rules() {
    let mut files = examples();
    files.retain(|path, _| !path.starts_with("rules/"));
    let outcomes = outcomes(&load(&files));
    assert!(outcomes.iter().all(|(_, failures)| !failures.is_empty()), "{outcomes:#?}");
}

#[test]
fn the_new_order_alone_saves_the_poisoned_holder() {
    let mut files = examples();
    let rules = files.get_mut("rules/house_rules.txt").unwrap();
    *rules = rules.replace("Order += HealItem before Poison", "");
    let failed: Vec<_> =
        outcomes(&load(&files)).into_iter().filter(|(_, failures)| !failures.is_empty()).collect();
    assert_eq!(
        failed,
        [(
            "Leftovers heal before poison hurts".into(),
            vec!["ally.hp == 3: this does not hold; found: 0".to_owned()]
        )]
    );
}

#[test]
fn an_option_added_in_text_alone_acts_as_the_manual_says() {
    let pack = load(&examples_of(include_str!("../../docs/options.md")));
    assert!(!pack.has_errors(), "{:#?}", pack.diagnostics);
    assert_eq!(outcomes(&pack), [("A side surges once".to_owned(), Vec::new())]);
}
