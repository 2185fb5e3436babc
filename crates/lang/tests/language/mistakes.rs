use rulepack_base::Lang;
use rulepack_lang::Mode;

use crate::host::{build, found, with_main};

#[test]
fn every_mistake_is_reported_in_one_run_each_once() {
    let body = "let x = a.tol\nlog(x)\nlog(1.5)\nif a.tool: log(AEX.weight)";
    assert_eq!(
        found("", body),
        ["rule-unknown-name: tol", "rule-type: 1.5", "rule-type: a.tool", "rule-unknown-name: AEX"]
    );
}

#[test]
fn a_misspelt_name_gets_a_suggestion_in_both_languages() {
    let built = build(&["[Tool,SAWW]"]);
    let help = built.diagnostics[0].help.as_ref().unwrap();
    assert_eq!((help.en.as_str(), help.es.as_str()), ("did you mean `SAW`?", "¿querías decir `SAW`?"));
}

#[test]
fn a_bad_key_does_not_hide_the_next() {
    let rules = "[Define]\nGet one = (1 +\nDo two = log(1 & 2)\nno equals sign\nGet three = fourr";
    assert_eq!(
        found(rules, "log(one)"),
        ["rule-syntax: ", "rule-syntax: &", "rule-syntax: no equals sign", "rule-unknown-name: fourr"]
    );
}

#[test]
fn a_get_may_not_write_roll_or_call_a_do() {
    let rules =
        "[Define]\nGet one -> Int = yard.log = []; 1\nGet two = roll(2)\nGet three -> Int = log(1); 3";
    assert_eq!(found(rules, "stop"), ["rule-impure: yard.log", "rule-impure: roll", "rule-impure: log"]);
}

#[test]
fn roles_and_properties_are_read_only() {
    assert_eq!(found("", "a = b\na.tool.weight = 2"), ["rule-type: a", "rule-type: a.tool.weight"]);
}

#[test]
fn a_way_of_ending_must_suit_the_hooks_mode() {
    assert_eq!(
        found("", "fail\ngive 1\nbreak"),
        ["rule-misplaced: fail", "rule-misplaced: give 1", "rule-misplaced: break"]
    );
}

#[test]
fn a_comparison_written_for_an_assignment_is_an_error() {
    assert_eq!(found("", "a.tool == AXE"), ["rule-misplaced: a.tool == AXE"]);
}

#[test]
fn only_a_hook_may_lead_back_to_itself() {
    assert_eq!(
        found("[Define]\nGet ping -> Int = pong\nGet pong -> Int = ping", "stop"),
        ["rule-limit: ping"]
    );
    assert_eq!(found("[Constants]\nLoop = Loop", "stop"), ["rule-limit: Loop"]);
    assert_eq!(found("[Template,T]\nLike = T\n[Tool,SAW]\nLike = T", "stop"), ["rule-limit: T"]);
    assert_eq!(found("[Source,tool,Robot]\nWorks = not self has AXE", "stop"), ["rule-limit: AXE"]);
}

#[test]
fn an_error_in_a_template_also_points_at_its_use() {
    let built = build(&[&with_main("[Template,T]\nOn Main = log(nope)\n[Tool,SAW]\nLike = T", "stop")]);
    assert_eq!(built.found(), ["rule-unknown-name: nope"]);
    assert_eq!(built.sources.line(built.diagnostics[0].related[0].span), 4);
}

#[test]
fn an_order_and_its_handlers_must_fit_each_other() {
    let hook = "[Hook,Work]\nRoles = who: Robot\nOrder = Nobody\n";
    assert_eq!(
        found(&format!("{hook}[Tool,SAW]\nOn Work = stop"), "fire Work(a)"),
        ["rule-order: Nobody", "rule-order: Work"]
    );
    assert_eq!(
        found(&format!("{hook}[Tool,SAW]\nOn Work as foe = stop"), "fire Work(a)")[1],
        "rule-unknown-name: foe"
    );
    assert_eq!(found("[Hook,Idle]", "stop"), ["rule-unfired-hook: Idle"]);
}

#[test]
fn arguments_that_look_swapped_get_a_warning() {
    let hook = "[Hook,Meet]\nRoles = a: Robot, b: Robot";
    assert_eq!(found(hook, "fire Meet(b, a)"), ["rule-misplaced: b", "rule-misplaced: a"]);
    assert_eq!(found(hook, "fire Meet(a: b, b: a)"), [""; 0]);
}

#[test]
fn a_placeholder_must_be_a_parameter_of_its_message() {
    assert_eq!(
        found("[Messages,en]\nHi(n: Int) = {n}\n[Messages,es]\nHi = ¡Hola, {m}!", "stop"),
        ["rule-unknown-name: m"]
    );
}

fn help(declarations: &str, body: &str, lang: Lang) -> String {
    let built = build(&[&with_main(declarations, body)]);
    built.diagnostics[0].help.as_ref().unwrap().get(lang).to_owned()
}

#[test]
fn the_advice_on_text_in_quotes_works_in_both_languages() {
    for (lang, section) in [(Lang::En, "[Messages,en]"), (Lang::Es, "[Messages,es]")] {
        let help = help("", "say \"¡Ay!\"", lang);
        assert!(help.contains(section), "{help}");
        let quoted: Vec<&str> = help.split('`').collect();
        let built = build(&[&with_main(&format!("{section}\n{}", quoted[1]), &format!("say {}", quoted[3]))]);
        assert_eq!(built.found(), [""; 0]);
        assert_eq!(built.play(Mode::Narrated).unwrap().1.len(), 1);
    }
    assert!(help("", "note(a has 'SAW')", Lang::En).contains("without quotes"));
}

#[test]
fn a_message_may_be_in_spanish_alone_but_a_misspelt_translation_is_noticed() {
    let built = build(&[&with_main("[Messages,es]\nSal(n: Int) = Pierde {n}.", "say Sal(3)")]);
    assert_eq!(built.found(), [""; 0]);
    let message = built.program().message(built.program().message_named("Sal").unwrap());
    assert_eq!(message.word("en", &[3], |_, value| value.to_string()), "Pierde 3.");

    let misspelt = "[Messages,en]\nGreeted = Hi\n[Messages,es]\nGreted = Hola";
    assert_eq!(help(misspelt, "say Greeted", Lang::En), "did you mean `Greeted`?");
}

#[test]
fn findings_about_an_order_list_its_entries_and_their_advice_works() {
    let rules = "[Tool,SAW]\nOn Work = stop\n[Hook,Work]\nRoles = who: Robot\nOrder = who.conditions, B\nStep B = stop";
    let unplaced = help(rules, "fire Work(a)", Lang::En);
    assert!(unplaced.ends_with("entries: who.conditions, B"), "{unplaced}");
    let advised = unplaced.split('`').nth(1).unwrap();
    assert_eq!(found(&format!("{rules}\n{advised}"), "fire Work(a)"), [""; 0]);

    let absent = help(&format!("{rules}\nOrder += SAW after C"), "fire Work(a)", Lang::En);
    assert!(absent.ends_with("entries: who.conditions, B"), "{absent}");
}

#[test]
fn a_warning_inside_a_function_does_not_switch_the_function_off() {
    let rules = "[Hook,Meet]\nRoles = a: Robot, b: Robot\nStep Go = log(5)\n[Define]\nDo meet(a: Robot, b: Robot) = fire Meet(b, a)";
    assert_eq!(build(&[&with_main(rules, "meet(a, b)")]).log(), [5]);
}
