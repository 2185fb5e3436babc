use rulepack_lang::{FaultKind, Mode, SiteKind};

use crate::host::{build, run, with_main};

#[test]
fn handlers_go_to_their_label_then_their_name_then_their_source() {
    let rules = "[Hook,Meet]\nRoles = one: Robot, two: Robot\nOrder = two.tool, Middle, Early, Dust, one\nStep Middle = log(2)
[Tool,AXE]\nOn Meet as two = log(1)\n[Tool,SAW]\nOn Meet at Early = log(3)\nOn Meet = log(5)\n[Condition,Dust]\nOn Meet = log(4)";
    assert_eq!(run(rules, "add(a, Dust); fire Meet(a, b)"), [1, 2, 3, 4, 5]);
}

#[test]
fn a_group_takes_each_element_through_all_its_entries() {
    let rules = "[Hook,Sweep]\nRoles = who in Robot\nOrder = who(A, B), C, D
Step A = log(10 + number(who))\nStep B = log(20 + number(who))\nStep C as who = log(30 + number(who))\nStep D = log(40)";
    assert_eq!(run(rules, "fire Sweep()"), [10, 20, 11, 21, 30, 31, 40]);
}

#[test]
fn presence_is_tested_when_an_entry_is_reached() {
    let rules = "[Hook,Tick]\nRoles = who: Robot\nOrder = First, Second, Third unless who has Second
[Condition,First]\nOn Tick = add(self, Second)\n[Condition,Second]\nOn Tick = log(2)\n[Condition,Third]\nOn Tick = log(3)";
    assert_eq!(run(rules, "add(a, First); add(a, Third); fire Tick(a)"), [2]);
}

#[test]
fn values_pass_from_handler_to_handler_and_survive_a_nested_firing() {
    let rules = "[Hook,Size]\nRoles = who: Robot\nValues = w: Int = 1, h: Int = 1\nStep Base = w += 1
[Tool,SAW]\nOn Size = h = fire Size(Robot[1]).w + w\n[Tool,AXE]\nOn Size = w *= 10";
    assert_eq!(run(rules, "let size = fire Size(a)\nlog(size.w); log(size.h)"), [2, 22]);
}

#[test]
fn a_veto_ends_at_the_first_verdict_and_says_why_unless_it_is_muted() {
    let rules = "[Hook,May]\nMode = veto\nRoles = who: Robot\nSays = No(who.tool.weight)\nOrder = who, Last\nStep Last = fail
[Tool,SAW]\nOn May = allow\n[Messages,en]\nNo(n: Int) = Too heavy: {n}\n[Messages,es]\nNo = Pesa {n}";
    let built =
        build(&[&with_main(rules, "note(fire May(a)); note(fire May(b)); note(quietly(fire May(b)))")]);
    assert_eq!(built.log(), [1, 0, 0]);
    assert_eq!(built.play(Mode::Narrated).unwrap().1, ["Pesa 9"]);
}

#[test]
fn a_first_hook_gives_its_otherwise_when_nobody_gives() {
    let rules = "[Hook,Pick]\nMode = first\nGives = Int\nRoles = who: Robot\nOtherwise = 4\n[Tool,SAW]\nOn Pick = give 0";
    assert_eq!(run(rules, "let who = b\nlog(fire Pick(a)); log(fire Pick())"), [0, 4]);
}

#[test]
fn a_rule_that_loops_is_stopped_with_the_chain_of_handlers() {
    let built = build(&[&with_main(
        "[Hook,Echo]\nRoles = who: Robot\n[Tool,SAW]\nOn Echo = fire Echo(self)",
        "fire Echo(a)",
    )]);
    let fault = built.play(Mode::Quiet).unwrap_err();
    let handlers =
        fault.chain.iter().filter(|&&site| matches!(built.program().site(site).kind, SiteKind::Handler(..)));
    assert_eq!(fault.kind, FaultKind::TooDeep);
    assert!(handlers.count() > 10);
}
