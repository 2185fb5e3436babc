use rulepack_lang::FaultKind;

use crate::host::{fault, found, run};

#[test]
fn whole_division_rounds_down_and_rounding_takes_halves_away_from_zero() {
    let body = "let n = 7\nlog(-n div 2); log(-n mod 3); log(3/8 of (n + 10)); log(round(n / 2)); log(round(-n / 2)); log(ceil(n / 3))";
    assert_eq!(run("", body), [-4, 2, 6, 4, -4, 3]);
}

#[test]
fn floats_are_multiplied_in_the_order_written() {
    assert_eq!(run("", "log(round(20 * (0.95 * 1.5))); log(round(20 * 0.95 * 1.5))"), [28, 29]);
}

#[test]
fn bounds_and_powers_work_on_both_kinds_of_number() {
    let body = "log(min(4, 2, 9)); log(clamp(12, 0, 6)); log(abs(-5)); log(floor(max(1, 2.5) * 2)); log(round(pow(2, 10) + sqrt(9)))";
    assert_eq!(run("", body), [2, 6, 5, 5, 1027]);
}

#[test]
fn none_and_missing_elements_read_as_nothing() {
    let body = "let nobody: Robot = none\nnote(nobody.tool == none); log(nobody.tool.weight); log([4, 5][2]); log([4, 5][a.tool.weight - 4])\nlog({SAW: 2}[b.tool]); log(number(nobody))";
    assert_eq!(run("", body), [1, 0, 0, 0, 0, -1]);
}

#[test]
fn lists_are_filtered_searched_and_totalled() {
    let body = "let xs = [n * n for n in 1..5 where n != 3]\nlog(count(xs)); log(last(xs)); log(index_of(xs, 16)); log(sum(x in xs: x))
log(first(x in xs: x > 4)); log(max(x in xs: -x)); note(all(x in xs: x > 0)); note(9 in xs); note(xs + [0] == [1, 4, 16, 25, 0])";
    assert_eq!(run("", body), [4, 25, 2, 46, 16, -1, 1, 0, 1]);
}

#[test]
fn sorting_goes_by_each_key_in_turn_and_keeps_ties_in_order() {
    assert_eq!(
        run("", "for n in sort(x in [31, 12, 23, 11, 22, 32]: x mod 10 > 1, -(x div 20)): log(n)"),
        [31, 11, 23, 22, 32, 12]
    );
}

#[test]
fn a_list_of_two_is_sorted_like_any_other() {
    for (list, sorted) in
        [("12, 31", [31, 12]), ("31, 12", [31, 12]), ("12, 32", [32, 12]), ("23, 22", [23, 22])]
    {
        let body = format!("for n in sort(x in [{list}]: x mod 10 > 1, -(x div 20)): log(n)");
        assert_eq!(run("", &body), sorted, "{list}");
    }
}

#[test]
fn a_sort_keeps_each_element_that_it_has_read_though_a_key_changes_the_list() {
    let rules =
        "[Vars,Yard]\nxs = List<Int, 4>\n[Hook,Spoil]\nValues = v: Int = 0\nStep Go = yard.xs = [7, 2, 3]";
    for (list, sorted) in [("1, 2", &[1, 2][..]), ("1, 2, 3", &[1, 2, 3])] {
        let body = format!("yard.xs = [{list}]\nfor n in sort(x in yard.xs: fire Spoil()): log(n)");
        assert_eq!(run(rules, &body), sorted);
    }
}

#[test]
fn an_id_of_several_kinds_takes_the_kind_of_the_ids_beside_it() {
    let jobs = "[Kind,Job]\nValues = SAW, AWL, DIG";
    let body = "let tools = [SAW, AWL, AXE]\nlet costs = {SAW: 5, AXE: 6}\nlet job = if a.tool == AXE then SAW else DIG
log(tools[0].weight); log(costs[a.tool]); log(number(job))";
    assert_eq!(run(jobs, body), [3, 5, 2]);
    assert_eq!(found(jobs, "log(count([SAW, AWL]))"), ["rule-type: SAW"]);
}

#[test]
fn a_loop_walks_its_list_as_it_stood_at_the_start() {
    let body =
        "let xs: List<Int, 8> = [1, 2, 1]\nfor x in xs:\n    xs -= 1\n    xs += x * 10\nfor x in xs: log(x)";
    assert_eq!(run("", body), [2, 10, 20, 10]);
}

#[test]
fn a_kind_is_walked_without_its_hidden_ids() {
    assert_eq!(
        run("", "for tool in Tool: log(tool.weight)\nlog(number(SECRET)); note(Tool[3] == none)"),
        [3, 9, 1, 3, 1]
    );
}

#[test]
fn an_else_belongs_to_the_if_that_it_is_level_with() {
    let body = "if a.tool == AXE: if true: log(1)\nelse if b.tool == SAW: log(2)\nelse: log(3)\nif false: log(4) else: log(5)";
    assert_eq!(run("", body), [3, 5]);
}

#[test]
fn with_restores_its_place_however_the_body_ends() {
    let rules = "[Define]\nDo peek(r: Robot) -> Int =\n    with r.tool = AWL: give r.tool.weight";
    let body = "log(peek(a))\nrepeat 3:\n    with a.tool = AXE: break\nlog(a.tool.weight)";
    assert_eq!(run(rules, body), [1, 3]);
}

#[test]
fn defaults_may_use_earlier_parameters() {
    assert_eq!(
        run("[Define]\nGet area(w: Int, h: Int = w) = w * h", "log(area(3)); log(area(h: 2, w: 5))"),
        [9, 10]
    );
}

#[test]
fn dice_come_from_the_host() {
    assert_eq!(
        run("", "log(roll(10)); note(chance(50)); note(chance(2, 3)); log(random([7, 8, 9]))"),
        [5, 0, 1, 8]
    );
}

#[test]
fn impossible_arithmetic_and_writes_stop_the_rules() {
    assert_eq!(fault("", "log(1 div (a.tool.weight - 3))"), FaultKind::ZeroDivisor);
    assert_eq!(fault("", "let n = 3\nrepeat 9: n *= n"), FaultKind::Overflow);
    assert_eq!(fault("", "Robot[5].tool = SAW"), FaultKind::WriteToNone);
    assert_eq!(fault("", "yard.log[0] = 1"), FaultKind::WriteToNone);
    assert_eq!(fault("", "repeat 65: log(1)"), FaultKind::ListFull);
    assert_eq!(fault("", "for n in 1..9000000000000: a.tool = SAW"), FaultKind::TooManySteps);
}
