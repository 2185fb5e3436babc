use rulepack_lang::Mode;

use crate::host::{build, with_main};

const RULES: &str = "[Vars,Robot]\nfriend = Robot\nheat = Num from 1\nskill = Int per Tool\n[Condition,Dust]\nVars = depth: Int";
const BODY: &str = "a.friend = b; a.heat = 0.1; b.heat = 0; b.skill[AWL] = 4; add(b, Dust, depth: 2); log(7)";

#[test]
fn a_state_comes_back_whole_from_its_snapshot() {
    let built = build(&[&with_main(RULES, BODY)]);
    let (program, (state, _)) = (built.program(), built.play(Mode::Quiet).unwrap());
    assert_eq!(program.restore(&program.snapshot(&state)).unwrap(), state);
}

#[test]
fn a_snapshot_opens_under_rules_that_have_gained_fields_and_conditions() {
    let (old, new) = (
        build(&[&with_main(RULES, BODY)]),
        build(&["[Vars,Robot]\nage = Int from 3\n[Condition,Mud]", &with_main(RULES, BODY)]),
    );
    let snapshot = old.program().snapshot(&old.play(Mode::Quiet).unwrap().0);
    assert_eq!(new.program().restore(&snapshot).unwrap(), new.play(Mode::Quiet).unwrap().0);
}

#[test]
fn a_field_that_the_rules_lack_is_named_in_the_error() {
    let old = build(&[&with_main(RULES, BODY)]);
    let snapshot = old.program().snapshot(&old.play(Mode::Quiet).unwrap().0);
    assert_eq!(build(&[]).program().restore(&snapshot).unwrap_err().place, "Robot[0].friend");
}
