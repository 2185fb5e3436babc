//! `Watch` on fields of several cells.

use rulepack_lang::{Cell, Dice, Event, EventKind, Interpreter, Mode, Program, Runner, Site, World};

use crate::host::{build, with_main};

const RULES: &str = "[Vars,Yard]\nxs = List<Int, 4> from [1, 2]\nskill = Int per Tool\nother = Int per Tool
[Table,Yard]\nWatch = xs, skill";

struct Watcher<'p> {
    program: &'p Program,
    /// The place in the field, and the old and the new value.
    changes: Vec<[Cell; 3]>,
}

impl Dice for Watcher<'_> {
    fn roll(&mut self, _: u32, _: Site) -> u32 {
        0
    }
}

impl World for Watcher<'_> {
    fn event(&mut self, event: Event<'_>, cells: &[Cell]) {
        if let (EventKind::Store, &[address, old, new]) = (event.kind, event.values) {
            self.changes.push([self.program.locate(cells, address).unwrap().within, old, new]);
        }
    }
}

fn changes(body: &str) -> Vec<[Cell; 3]> {
    let built = build(&[&with_main(RULES, body)]);
    let program = built.program();
    let watcher = Watcher { program, changes: Vec::new() };
    let mut runner = Interpreter::new(program, Mode::Narrated, program.new_state(&[]), watcher);
    runner.call(program.entry("Main").unwrap(), &[0, 0]).unwrap();
    runner.world.changes
}

#[test]
fn every_way_of_changing_a_list_reports_its_elements_and_then_its_length() {
    assert_eq!(changes("yard.xs += 7"), [[3, 0, 7], [0, 2, 3]]);
    assert_eq!(changes("yard.xs -= 1"), [[1, 1, 2], [2, 2, 0], [0, 2, 1]]);
    assert_eq!(changes("yard.xs = []"), [[1, 1, 0], [2, 2, 0], [0, 2, 0]]);
    assert_eq!(changes("yard.xs[1] = 5"), [[2, 2, 5]]);
    assert_eq!(changes("with yard.xs = [1, 9]: stop"), [[2, 2, 9], [2, 9, 2]]);
    assert_eq!(changes("yard.xs = [1, 2]"), [[0; 3]; 0]);
}

#[test]
fn assigning_a_whole_per_field_reports_each_value_that_changes() {
    assert_eq!(changes("yard.other[AXE] = 4; yard.skill = yard.other"), [[2, 0, 4]]);
}

#[test]
fn watching_a_list_leaves_it_as_it_would_be() {
    let body = "yard.xs += [3, 4]; yard.xs -= 2\nfor x in yard.xs: log(x)";
    assert_eq!(build(&[&with_main(RULES, body)]).log(), [1, 3, 4]);
}
