//! Each pass takes effect on rules as people write them. `backends/differential` and `tests/running` test
//! that none changes a result.

use rulepack_base::Sources;

use super::tune;
use crate::ir::Node;
use crate::optimise::limits::CallGraph;
use crate::{Cell, JustDice, Luck, Profile, Runner, compile};

const RULES: &str = "
[Table,Shelf]
Single = true
[Vars,Shelf]
jars = List<Int, 6>
total = Int

[Hook,Count]
Args = jars: Int
Step Fill = shelf.jars = if jars == 2 then [1, 2] else [1, 2, 3, 4, 5, 6]
Step Add =
    for jar in shelf.jars:
        shelf.total += roll(6) * roll(8) + roll(10) * roll(12) - roll(4) * roll(20) + jar * roll(2)
        if shelf.total < 0: shelf.total = roll(97) * roll(89) + roll(83) * roll(79) + roll(73) * roll(71)

[Hook,Search]
Args = jars: Int
Step Fill = shelf.jars = if jars == 2 then [1, 2] else [1]
Step Look = if any(jar in shelf.jars: jar == 5): shelf.total = 0

[Hook,Drain]
Args = jars: Int
Step Pour = if jars < 0: fire Spill(jars + 1)

[Hook,Spill]
Args = jars: Int
Step Mop =
    shelf.total += roll(13)
    fire Drain(jars)

[Hook,Knock]
Args = jars: Int
Step Once = fire Drain(jars)
";

/// The hook's own code, tuned to a sample in which the shelf has this many jars, and how many parts it has.
fn tuned_for(jars: Cell) -> (Node, usize) {
    tuned("Count", jars)
}

fn tuned(hook: &str, jars: Cell) -> (Node, usize) {
    let mut sources = Sources::default();
    let file = sources.add("rules.txt", RULES);
    let (program, diagnostics) = compile(&sources, &[vec![file]], &[]);
    let program = program.unwrap_or_else(|| panic!("{diagnostics:#?}"));
    let entry = program.entry(hook).unwrap();
    let profile = Profile::new(&program, &[entry]);
    let mut runner = profile.runner(&program, program.new_state(&[]), JustDice(Luck(500)));
    for _ in 0..10 {
        runner.call(entry, &[jars]).unwrap();
    }
    let root = entry.0.0 as usize;
    let graph = CallGraph::new(&program.module);
    let mut functions = tune(&program.module, &program.sites, &graph, &[root], &profile.counts());
    let parts = functions.len() - program.module.functions.len();
    (functions[root].take().unwrap().function.body, parts)
}

fn rolls_a_die_of(body: &Node, sides: Cell) -> bool {
    body.contains(&mut |node| matches!(node, Node::Roll(n, _) if n.constant() == Some(sides)))
}

/// A loop's copy of its list is the only one whose end is not a field.
fn copies_its_list(body: &Node) -> bool {
    body.contains(&mut |node| matches!(node, Node::Copy { to, .. } if to.constant().is_none()))
}

#[test]
fn code_that_the_sample_never_ran_leaves_its_function() {
    let (body, parts) = tuned_for(6);
    assert!(rolls_a_die_of(&body, 6));
    assert!(!rolls_a_die_of(&body, 97));
    assert_eq!(parts, 1);
}

#[test]
fn a_loop_that_was_short_in_the_sample_needs_no_copy_of_its_list() {
    let (long, _) = tuned_for(6);
    assert!(copies_its_list(&long));
    let (short, parts) = tuned_for(2);
    assert!(!copies_its_list(&short));
    assert_eq!(parts, 2, "the whole loop is kept for longer lists");
}

#[test]
fn a_search_of_a_list_with_a_steady_length_is_plain_tests() {
    let (body, _) = tuned("Search", 2);
    let mut blocks = 0;
    body.each_node(&mut |node| blocks += usize::from(matches!(node, Node::Block(..) | Node::Loop(_))));
    assert_eq!(blocks, 0, "{body:#?}");
}

#[test]
fn a_common_hook_in_a_cycle_is_copied_into_its_caller_and_still_counts_its_depth() {
    let (body, _) = tuned("Knock", 1);
    assert!(body.contains(&mut |node| matches!(node, Node::Descend(_))));
    assert!(body.contains(&mut |node| *node == Node::Ascend));
}
