//! Machine code that copies only what has changed ends up with the same states as the interpreter.

use rulepack_lang::{
    Cell, Interpreter, JustDice, Mode, Native, NativeRunner, Prng, Profile, Program, Runner, State,
};

use crate::compiled;

/// Each call makes one kind of write to one shelf, so that no other write's note can hide a missing one.
const RULES: &str = "
[Table,Cart]
Single = true
Forwards = shelf
[Vars,Cart]
shelf = Shelf
trips = Int

[Table,Shelf]
Watch = dust, weights
Rows = 9
Lifetimes = day, week
[Vars,Shelf]
labels = List<Int, 20> for day
crates = List<Int, 300> for week
dust = Int
jars = List<Int, 40>
lids = List<Int, 4>
weights = Int per Side

[Kind,Side]
Values = Left, Right

[Condition,Damp,Shelf]
Vars = drops: Int

[Hook,Tidy]
Args = shelf: Shelf, chore: Int, n: Int
Step Work =
    if chore == 0: shelf.dust = n
    if chore == 1: shelf.jars = [jar + n for jar in 1..n]
    if chore == 2: shelf.lids = [n, n, n, n]
    if chore == 3: shelf.labels = [label + n for label in 1..(n div 2)]
    if chore == 4: shelf.crates = [size + n for size in 1..(n * 7)]
    if chore == 5: reset(shelf, day)
    if chore == 6: reset(shelf, week)
    if chore == 7:
        shelf.dust = n
        shelf.dust = 1 div (n - n)
    if chore == 8: shelf.jars += n
    if chore == 9: shelf.jars -= n
    if chore == 10: shelf.lids[3] = n
    if chore == 11: shelf.jars = []
    if chore == 12: shelf.weights[Right] = n
    if chore == 13: shelf.weights = Shelf[0].weights
    if chore == 14: add(shelf, Damp, drops: n)
    if chore == 15: remove(shelf, Damp)
    if chore == 16: swap_conditions(shelf, Shelf[0], Damp)
    if chore == 17:
        cart.shelf = shelf
        cart.dust = n
";
const CHORES: u32 = 18;

fn runner_of(program: &Program, state: &State, is_sampled: bool) -> NativeRunner<JustDice<Prng>> {
    let entry = program.entry("Tidy").unwrap();
    let mut profile = Profile::new(program, &[entry]);
    if is_sampled {
        let shelf = program.rows(state, program.table("Shelf").unwrap()).get(0);
        let mut sampler = profile.runner(program, state.clone(), JustDice(Prng::new(0)));
        for chore in 0..CHORES {
            // Some chores stop the rules.
            let _ = sampler.call(entry, &[shelf, chore.into(), 5]);
        }
    }
    profile.end_sample();
    profile.expect_few_writes(program.table("Shelf").unwrap());
    Native::tuned(program, &profile).unwrap().runner(state, JustDice(Prng::new(0))).unwrap()
}

#[test]
fn any_mix_of_calls_writes_loads_and_hand_overs_gives_the_interpreters_states() {
    let program = compiled(RULES);
    let entry = program.entry("Tidy").unwrap();
    let blank = program.new_state(&[]);
    let table = program.table("Shelf").unwrap();
    let shelves = program.rows(&blank, table);
    let dust = program.field(table, "dust").unwrap();
    let carts = program.table("Cart").unwrap();
    let cart = program.rows(&blank, carts).get(0);
    let trips = program.field(carts, "trips").unwrap();
    // Code that the sample never ran copies its lists in another way.
    for is_sampled in [true, false] {
        let mut native = runner_of(&program, &blank, is_sampled);
        let mut interpreter = Interpreter::new(&program, Mode::Quiet, blank.clone(), JustDice(Prng::new(0)));
        let mut saved = [blank.clone(), blank.clone()];
        let mut dice = Prng::new(1);
        for turn in 0..4000 {
            let shelf = shelves.get(dice.pick(9) as usize);
            let n = Cell::from(dice.pick(41));
            // Mostly the same one, since changing over copies everything.
            let state = &mut saved[usize::from(dice.pick(8) == 0)];
            match dice.pick(16) {
                0..7 => {
                    let args = [shelf, dice.pick(CHORES).into(), n];
                    let has_finished = interpreter.call(entry, &args).is_ok();
                    assert_eq!(native.call(entry, &args).is_ok(), has_finished, "turn {turn}");
                    if !has_finished {
                        native.load(state);
                        interpreter.load(state);
                    }
                }
                7..10 => {
                    native.load(state);
                    interpreter.load(state);
                }
                10..13 => {
                    native.hand_over(state);
                    assert!(**state == *interpreter.cells(), "turn {turn}");
                }
                13 => {
                    trips.set(native.hot_cells_mut(), cart, n);
                    trips.set(interpreter.cells_mut(), cart, n);
                }
                14 => {
                    dust.set(native.cells_mut(), shelf, n);
                    dust.set(interpreter.cells_mut(), shelf, n);
                }
                _ => dust.set(state, shelf, n),
            }
            assert!(native.cells() == interpreter.cells(), "turn {turn}");
        }
    }
}
