//! Code that is tuned to lists of one length gives the interpreter's results for lists of any length.

use rulepack_lang::{
    Cell, FaultKind, Interpreter, JustDice, Mode, Native, Prng, Profile, Program, Runner, Stop,
};

use crate::compiled;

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
    let program = compiled(RULES);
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

const LIDS: &str = "
[Kind,Lid]
Values = Cork, Wax, Tin

[Table,Jar]
Single = true
[Vars,Jar]
lid = Lid
pops = Int
[Source,lid,Jar]
Is = self.lid

[Hook,Twist]
Args = lid: Lid
Order = Close, jar
Step Close = jar.lid = lid

[Lid,Cork]
On Twist = jar.pops += 1
[Lid,Wax]
On Twist = jar.pops += 10
[Lid,Tin]
On Twist = jar.pops += 100
";

#[test]
fn an_effect_that_was_neither_expected_nor_sampled_stops_the_code() {
    let program = compiled(LIDS);
    let entry = program.entry("Twist").unwrap();
    let kind = program.kind("Lid").unwrap();
    let [cork, wax, tin] = ["Cork", "Wax", "Tin"].map(|name| program.id(kind, name).unwrap());
    let blank = program.new_state(&[]);
    let mut profile = Profile::new(&program, &[entry]);
    profile.runner(&program, blank.clone(), JustDice(Prng::new(0))).call(entry, &[cork]).unwrap();
    profile.expect_only(kind, [wax]);

    let mut tuned =
        Native::tuned(&program, &profile).unwrap().runner(&blank, JustDice(Prng::new(0))).unwrap();
    let mut interpreter = Interpreter::new(&program, Mode::Quiet, blank, JustDice(Prng::new(0)));
    for lid in [cork, wax, 0] {
        assert_eq!(tuned.call(entry, &[lid]), interpreter.call(entry, &[lid]));
        assert_eq!(tuned.cells(), interpreter.cells());
    }
    let stop = tuned.call(entry, &[tin]);
    assert!(matches!(&stop, Err(Stop::Fault(fault)) if fault.kind == FaultKind::Unexplained), "{stop:?}");
}

#[test]
fn a_state_that_was_handed_over_is_loaded_again_once_either_copy_has_changed() {
    let program = compiled(LIDS);
    let entry = program.entry("Twist").unwrap();
    let mut state = program.new_state(&[]);
    let mut runner = Native::new(&program, &[entry]).unwrap().runner(&state, JustDice(Prng::new(0))).unwrap();

    runner.hand_over(&mut state);
    runner.call(entry, &[1]).unwrap();
    runner.load(&state);
    assert_eq!(runner.cells(), &*state);

    runner.hand_over(&mut state);
    let mut interpreter = Interpreter::new(&program, Mode::Quiet, state.clone(), JustDice(Prng::new(0)));
    interpreter.call(entry, &[2]).unwrap();
    runner.load(&interpreter.state);
    assert_eq!(runner.cells(), interpreter.cells());

    runner.hand_over(&mut state);
    *state.last_mut().unwrap() += 1;
    runner.load(&state);
    assert_eq!(runner.cells(), &*state);
}
