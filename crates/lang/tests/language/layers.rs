use crate::host::{build, with_main};

const BASE: &str = "[Constants]\nBonus = 1\n[Traits]\nHeavy = It weighs\n[Template,Big]\nTraits = Heavy
[Hook,Work]\nRoles = who: Robot\nOrder = A, B unless who has AXE, who\nStep A = log(Bonus)\nStep B = log(2)\n[Tool,SAW]\nLike = Big\nOn Work = log(3)";

fn over(overlay: &str) -> Vec<i64> {
    let built = build(&[&with_main(BASE, "fire Work(a); fire Work(b); note(a has Heavy)"), overlay]);
    assert_eq!(built.found(), [""; 0]);
    built.log()
}

#[test]
fn an_overlay_replaces_keys_and_leaves_the_rest() {
    assert_eq!(over(""), [1, 2, 3, 1, 1]);
    assert_eq!(over("[Constants]\nBonus = 7\n[Tool,SAW]\nOn Work = log(8)"), [7, 2, 8, 7, 1]);
}

#[test]
fn an_empty_value_deletes_a_step_or_a_handler() {
    assert_eq!(over("[Hook,Work]\nStep A =\n[Tool,SAW]\nOn Work ="), [2, 1]);
}

#[test]
fn a_moved_entry_keeps_its_test() {
    assert_eq!(over("[Hook,Work]\nOrder += B before A, C after A\nStep C = log(9)"), [2, 1, 9, 3, 1, 9, 1]);
}

#[test]
fn a_trait_that_came_from_a_template_can_be_taken_away() {
    assert_eq!(over("[Tool,SAW]\nTraits -= Heavy"), [1, 2, 3, 1, 0]);
}

#[test]
fn a_key_set_twice_in_one_pack_is_an_error() {
    assert_eq!(build(&["[Constants]\nA = 1\n[Constants]\nA = 2"]).found(), ["rule-duplicate: A"]);
}

const LOUD: &str = "[Hook,Work]\nRoles = who: Robot\n[Tool,SAW]\nLike = Loud
[Template,Loud(volume: Int = 1 + 1)]\nOn Work = log(volume)\n";

#[test]
fn a_template_with_two_lists_of_parameters_in_one_pack_gets_a_warning_with_both_places() {
    for (params, logged) in [("volume: Int = 3", 3), ("volume: Int = 1 + 1, pitch: Int = 0", 2)] {
        let built = build(&[&with_main(&format!("{LOUD}[Template,Loud({params})]"), "fire Work(a)")]);
        assert_eq!(built.found(), ["rule-duplicate: volume"]);
        let warning = &built.diagnostics[0];
        assert!(!warning.is_error());
        assert_eq!(built.sources.line(warning.span), built.sources.line(warning.related[0].span) + 2);
        assert_eq!(built.log(), [logged]);
    }
}

#[test]
fn a_template_may_repeat_its_parameters_or_leave_them_out_and_a_later_pack_may_change_them() {
    for header in ["[Template,Loud]", "[Template,Loud(volume:Int=1+1)]"] {
        let built = build(&[&with_main(&format!("{LOUD}{header}"), "fire Work(a)")]);
        assert_eq!(built.found(), [""; 0]);
        assert_eq!(built.log(), [2]);
    }
    let built = build(&[&with_main(LOUD, "fire Work(a)"), "[Template,Loud(volume: Int = 3)]"]);
    assert_eq!(built.found(), [""; 0]);
    assert_eq!(built.log(), [3]);
}

#[test]
fn deleting_what_is_not_there_is_reported() {
    assert_eq!(
        build(&[&with_main(BASE, "fire Work(a)"), "[Tool,SAW]\nOn Work as who ="]).found(),
        ["rule-misplaced: On Work as who"]
    );
}

#[test]
fn windows_line_ends_and_tabs_mean_the_same() {
    let text =
        with_main(BASE, "if true:\n    fire Work(a) # why").replace("    ", "\t").replace('\n', "\r\n");
    assert_eq!(build(&[&text]).log(), [1, 2, 3]);
}

#[test]
fn an_entry_runs_if_its_test_holds_and_keeps_the_test_when_it_moves() {
    let overlay =
        "[Hook,Work]\nOrder = A if who has AXE, B if true unless who has AXE, who\nOrder += A after B";
    assert_eq!(over(overlay), [2, 3, 1, 1]);
}
