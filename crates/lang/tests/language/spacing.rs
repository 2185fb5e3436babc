//! Tabs, no-break spaces and line ends.

use rulepack_base::Severity;

use crate::host::build;

#[test]
fn a_line_that_mixes_tabs_with_the_rules_spaces_gets_a_warning_and_is_read_as_before() {
    for (body, line, log) in [
        ("    if false:\n        log(1)\n\tlog(2)", 5, vec![2]),
        ("\tif false:\n\t\tlog(1)\n        log(2)", 5, vec![]),
        ("    if true:\n    \tlog(1)", 4, vec![1]),
    ] {
        let built = build(&[&format!("[Hook,Main]\nStep Go =\n{body}")]);
        let [finding] = &built.diagnostics[..] else { panic!("{:?}", built.found()) };
        assert_eq!((finding.code, finding.severity), ("rule-whitespace", Severity::Warning));
        assert_eq!(built.sources.line(finding.span), line);
        assert_eq!(built.log(), log);
    }
}

#[test]
fn a_mix_that_cannot_change_a_block_passes() {
    let built = build(&["[Hook,Main]\nStep A =\n\tlog(1 +\n\t    2)\n  # why\nStep B =\n    log(4)"]);
    assert_eq!((built.found(), built.log()), (vec![], vec![3, 4]));
}

#[test]
fn a_no_break_space_is_a_space() {
    let rules = "[Hook, Main]\nStep Go =\n    if true:\n        log(1 + 2)".replace(' ', "\u{a0}");
    let built = build(&[&rules]);
    assert_eq!((built.found(), built.log()), (vec![], vec![3]));
}

#[test]
fn a_carriage_return_alone_ends_a_line_and_is_named_once() {
    let built = build(&["# why\r[Hook,Main]\rStep Go =\r    log(1) # and\r    log(2)\r"]);
    assert_eq!((built.found(), built.log()), (vec!["rule-whitespace: \r".to_owned()], vec![1, 2]));
    assert_eq!(built.diagnostics[0].fix.as_ref().unwrap().edits.len(), 4);
}
