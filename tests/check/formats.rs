//! JSON, GitHub annotations and SARIF. A pack's text stays text in each.

use rulepack::check::{Options, check, formats};
use rulepack::pbs::{Diagnostic, Lang, Severity, Span, text};
use serde_json::{Value, json};

use crate::check::game::{Game, MOVES, SPECIES};

/// A type that would end an annotation, start another, clear a terminal and make a link.
const HOSTILE: &str = "%0A::error::x\u{1B}[2J[a](b)\u{202E}";

fn hostile() -> Game {
    Game::new().edit(MOVES, "Type = FIRE", &format!("Type = {HOSTILE}"))
}

#[test]
fn json_gives_the_place_in_characters_and_the_chosen_language() {
    let (pack, report) =
        Game::new().edit(MOVES, "Empujón", "Empujón, fuerte").edit(SPECIES, "0.6", "0,6").check();
    let [en, es] = [Lang::En, Lang::Es].map(|lang| formats::json(&report, &pack, lang)["diagnostics"].take());
    let facts = |at: usize| json!(["code", "line", "column", "fix"].map(|key| &en[at][key]));
    assert_eq!(facts(0), json!(["extra-values", 2, 17, null]));
    assert_eq!(facts(1), json!(["decimal-comma", 7, 10, "safe"]));
    assert_eq!(es[1]["help"], "usa un punto: `0.6`");
}

#[test]
fn an_annotation_is_one_line_with_a_path_from_the_repository() {
    let game = hostile();
    let (pack, report) = game.check();
    let out = formats::github(&report, &pack, game.root.path(), Lang::En);
    assert!(
        out.starts_with("::error title=unknown-name,file=Mi Pokémon%2C 2/PBS/moves.txt,line=8,col=8::"),
        "{out}"
    );
    assert!(out.contains("%250A::error::x\u{FFFD}[2J"), "{out}");
    assert_eq!(out.lines().count(), 1);
}

#[test]
fn the_repository_is_the_nearest_folder_with_git() {
    let game = Game::new().with("../.git", "");
    assert_eq!(formats::repository_root(&game.load()), game.root.path());
}

#[test]
fn sarif_escapes_paths_and_links_and_explains_each_rule() {
    let game = hostile();
    let (pack, report) = game.check();
    let run = formats::sarif(&report, &pack, game.root.path(), Lang::En)["runs"][0].take();
    let (result, rule) = (&run["results"][0], &run["tool"]["driver"]["rules"][0]);
    let place = &result["locations"][0]["physicalLocation"];
    assert_eq!(place["artifactLocation"]["uri"], "Mi%20Pok%C3%A9mon%2C%202/PBS/moves.txt");
    assert_eq!(json!([result["level"], place["region"]["startLine"]]), json!(["error", 8]));
    assert!(result["message"]["text"].as_str().unwrap().contains(r"\[a\](b)"));
    assert_eq!(rule["id"], result["ruleId"]);
    assert!(rule["help"]["text"].as_str().unwrap().contains("not defined"));
}

#[test]
fn the_terminal_gets_no_control_characters() {
    let (status, out, _) = hostile().run("check");
    assert!(status == 1 && out.contains("[a](b)") && !out.contains(['\u{1B}', '\u{202E}']), "{out}");
}

/// The run of a SARIF log that has, for each pair, a finding of that severity with that many other places.
fn sarif_of(findings: impl IntoIterator<Item = (Severity, usize)>) -> Value {
    let game = Game::new();
    let pack = game.load();
    let span = Span::new(pack.stack.layers[1].record_files().next().unwrap(), 0, 1);
    let mut options = Options::default();
    for (severity, places) in findings {
        let finding = Diagnostic::new(severity, "bad-line", span, text!("a {{0}}", "un {{0}}"));
        options
            .extra
            .push((0..places).fold(finding, |finding, _| finding.related(span, text!("here", "aquí"))));
    }
    formats::sarif(&check(&pack, &options), &pack, game.root.path(), Lang::En)["runs"][0].take()
}

#[test]
fn sarif_has_at_most_a_thousand_locations_in_a_result_and_doubles_braces() {
    let result = &sarif_of([(Severity::Error, 1162)])["results"][0];
    assert_eq!(result["relatedLocations"].as_array().unwrap().len(), 999);
    assert_eq!(result["message"]["text"], "a {{0}}\nother places: 163 more");
}

#[test]
fn sarif_keeps_the_most_serious_results_and_says_how_many_it_leaves_out() {
    let run = sarif_of(std::iter::repeat_n((Severity::Note, 0), 25_001).chain([(Severity::Error, 0)]));
    assert_eq!(run["results"].as_array().unwrap().len(), 25_000);
    assert_eq!(run["results"][0]["level"], "error");
    let notice = &run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"];
    assert!(notice.as_str().unwrap().contains("the 2 least serious"), "{notice}");
}

#[test]
fn sarif_shares_a_bounded_number_of_places_among_its_results() {
    let run = sarif_of(std::iter::repeat_n((Severity::Error, 999), 101).chain([(Severity::Error, 3)]));
    let places = |at: usize| run["results"][at]["relatedLocations"].as_array().unwrap().len();
    assert_eq!([places(0), places(100), places(101)], [499, 499, 3]);
}
