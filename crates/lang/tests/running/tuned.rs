//! Code that is tuned to lists of one length gives the interpreter's results for lists of any length.

use rulepack_base::Sources;
use rulepack_lang::{
    Cell, FaultKind, Interpreter, JustDice, Mode, Native, Prng, Profile, Program, Runner, Stop, compile,
};

/// Each kind of loop, with short and long bodies. Some change their own list, and some end early.
const RULES: &str = "
[Limits]
Steps = 200

[Table,Shelf]
Single = true
[Vars,Shelf]
jars = List<Int, 8>
log = Int

[Define,Notes]
Do note(n: Int) = shelf.log = (shelf.log * 31 + n) mod 1000003
Get jars = shelf.jars

[Hook,Sort]
Args = length: Int, turns: Int
Step Fill = shelf.jars = [n * 7 mod 10 for n in 1..length]
Step Short = for jar in shelf.jars: shelf.log += jar
Step Changing =
    with shelf.jars = shelf.jars:
        for jar in shelf.jars:
            shelf.jars = [9, 9]
            shelf.log += jar
Step Long =
    with shelf.jars = shelf.jars:
        for jar in shelf.jars:
            shelf.jars = [5, 5, 5]
            if chance(10): continue
            note(jar * roll(6) + roll(8) * roll(10))
            note(jar * roll(12) + roll(20) * roll(4))
            note(jar * roll(3) + roll(5) * roll(7))
            if chance(10): break
Step Nested = for a in jars: for b in jars where b != a: note(a * b)
Step Searches =
    note(count(jar in shelf.jars: jar > 3))
    if any(jar in jars: jar == 4): note(first(jar in jars: jar < 5))
    for jar in sort(j in shelf.jars: -j): note(jar)
Step Waste = repeat turns: note(1)
Step Last = for jar in shelf.jars: note(jar)
";

fn program() -> Program {
    let mut sources = Sources::default();
    let file = sources.add("rules.txt", RULES);
    let (program, diagnostics) = compile(&sources, &[vec![file]], &[]);
    program.unwrap_or_else(|| panic!("{diagnostics:#?}"))
}

fn tuned_to(program: &Program, length: Cell) -> Native {
    let entry = program.entry("Sort").unwrap();
    let profile = Profile::new(program, &[entry]);
    let mut runner = profile.runner(program, program.new_state(&[]), JustDice(Prng::new(0)));
    for _ in 0..20 {
        runner.call(entry, &[length, 0]).unwrap();
    }
    Native::tuned(program, &profile).unwrap()
}

#[test]
fn loops_give_the_same_results_and_run_out_of_steps_at_the_same_point() {
    let program = program();
    let entry = program.entry("Sort").unwrap();
    let blank = program.new_state(&[]);
    for usual_length in [0, 1, 2, 4] {
        let mut tuned = tuned_to(&program, usual_length).runner(&blank, JustDice(Prng::new(0))).unwrap();
        for length in 0..=5 {
            let mut finished = 0;
            // With enough turns wasted, the last loop is the one that takes a step too many.
            for turns in 0..=201 {
                let dice = JustDice(Prng::new(turns as u64));
                let mut interpreter = Interpreter::new(&program, Mode::Quiet, blank.clone(), dice.clone());
                tuned.load(&blank);
                *tuned.world_mut() = dice;
                let case = format!("{length} jars and {turns} turns, tuned to {usual_length}");
                match (interpreter.call(entry, &[length, turns]), tuned.call(entry, &[length, turns])) {
                    (Ok(_), Ok(_)) => {
                        assert_eq!(tuned.cells(), interpreter.cells(), "{case}");
                        finished += 1;
                    }
                    (Err(Stop::Fault(real)), Err(Stop::Fault(fault))) => {
                        assert_eq!(
                            (real.kind, fault.kind),
                            (FaultKind::TooManySteps, FaultKind::Unexplained)
                        );
                    }
                    different => panic!("{case}: {different:?}"),
                }
            }
            assert!((50..202).contains(&finished), "{finished} of 202 finished with {length} jars");
        }
    }
}
