use crate::host::{build, run, with_main};

const TICK: &str =
    "[Hook,Tick]\nRoles = who: Robot\n[Table,Robot]\nClock = Tick\nLifetimes = turn, day\nLasts = day\n";

#[test]
fn flags_are_traits_in_any_case_and_can_carry_properties() {
    let rules = "[Traits]\nSharp = It cuts\n[Properties,Tool]\nreach = Int from 1 from flag Reach_*\n[Tool,AWL]\nreach = 2";
    assert_eq!(
        run(rules, "note(a has Sharp); note(AWL has Sharp); for tool in Tool: log(tool.reach)"),
        [1, 0, 1, 7, 2]
    );
}

#[test]
fn a_closed_gate_hides_a_source_from_has_and_from_hooks_but_not_from_carries() {
    let rules = "[Source,tool,Robot]\nWorks = not self has Jammed\n[Condition,Jammed]\n[Hook,Use]\nRoles = who: Robot\n[Tool,SAW]\nOn Use = log(7)";
    let body =
        "fire Use(a); add(a, Jammed); fire Use(a); note(a has SAW); note(a carries SAW); run Use(a) of SAW";
    assert_eq!(run(rules, body), [7, 0, 1, 7]);
}

#[test]
fn a_timed_condition_counts_down_and_expires_with_its_variables_readable() {
    let rules = format!(
        "{TICK}[Condition,Charge]\nVars = volts: Int = 5\nTurns = 2\nOn Expire = log(my.volts); note(self has Charge)"
    );
    let body = "add(a, Charge, volts: 9); fire Tick(a); log(a.Charge.turns); fire Tick(a); fire Tick(a); log(a.Charge.volts)";
    assert_eq!(run(&rules, body), [1, 9, 0, 0]);
}

#[test]
fn ending_a_lifetime_ends_the_shorter_ones_and_spares_the_hosts_fields() {
    let rules = format!(
        "{TICK}[Vars,Robot]\nheat = Int from 3 for turn\nwear = Int\n[Condition,Brief]\nLasts = turn\n[Condition,Long]"
    );
    let body = "fire Tick(a); a.heat = 8; a.wear = 8; add(a, Brief); add(a, Long); reset(a, turn)
log(a.heat); log(a.wear); note(a has Brief); note(a has Long)\na.heat = 8; reset(a, day)\nlog(a.heat); log(a.wear); note(a has Long); note(a has SAW)";
    assert_eq!(run(&rules, body), [3, 8, 0, 1, 3, 0, 0, 1]);
}

#[test]
fn conditions_are_swapped_and_removed_by_trait() {
    let rules =
        "[Traits]\nLoose = It moves\n[Condition,Dust]\nTraits = Loose\nVars = depth: Int\n[Condition,Rust]";
    let body = "add(a, Dust, depth: 4); add(a, Rust); swap_conditions(a, b, Loose)
note(a has Dust); log(b.Dust.depth); note(b has Rust); remove(b, Loose); note(b has Loose)";
    assert_eq!(run(rules, body), [0, 4, 0, 0]);
}

#[test]
fn a_templates_argument_sees_the_hooks_roles_and_own_handlers_replace_its() {
    let rules = "[Hook,Use]\nRoles = who: Robot\n[Template,Loud(level: Int = 1)]\nOn Use = log(level)
[Tool,SAW]\nLike = Loud(who.tool.weight * 2)\n[Tool,AXE]\nLike = Loud\nOn Use = log(100)";
    assert_eq!(run(rules, "fire Use(a); fire Use(b)"), [6, 100]);
}

#[test]
fn an_expected_id_that_the_game_lacks_is_dormant_and_switches_off_only_what_assigns_it() {
    let rules = "[Expects]\nTool = LASER\n[Hook,Use]\nRoles = who: Robot\n[Tool,LASER]\nOn Use = log(1)
[Tool,SAW]\nOn Use = log(2); self.tool = LASER\n[Tool,AXE]\nOn Use = note(self.tool == LASER)";
    let built = build(&[&with_main(rules, "fire Use(a); fire Use(b); log(count([SAW, LASER]))")]);
    assert_eq!(built.found(), ["rule-switched-off: LASER"]);
    assert_eq!(built.log(), [0, 1]);
}

#[test]
fn lacks_is_the_opposite_of_has() {
    let body = "note(a lacks SAW); note(a lacks AXE from tool); note(a lacks AXE and b lacks AXE); note(not a lacks SAW)";
    assert_eq!(run("", body), [0, 1, 0, 1]);
}

#[test]
fn an_expected_id_that_the_game_lacks_has_no_properties_and_is_the_value_of_none() {
    let rules =
        "[Expects]\nTool = LASER\n[Properties,Tool]\nreach = Int\nnext = Tool\nuse = Int per Tool from 3
[Tool,LASER]\nreach = 9\n[Tool,SAW]\nnext = LASER\n[Vars,Robot]\nspare = Tool from LASER";
    let body = "log(LASER.reach); log(LASER.use[SAW]); note(LASER.defined)
note(a.tool.next == none); note(a.spare == none); note({SAW: LASER}[a.tool] == none)";
    assert_eq!(run(rules, body), [0, 0, 0, 1, 1, 1]);
}
