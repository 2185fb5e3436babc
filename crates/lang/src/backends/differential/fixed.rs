//! Small modules written by hand, for results that random ones would not pin down.

use rulepack_base::Span;

use crate::arith::bits;
use crate::backends::vm::Code;
use crate::ir::{Binary, FuncId, Function, Local, Module, Node, Unary};
use crate::*;

const SITE: Site = Site(0);
const MAIN: Entry = Entry(FuncId(0));

fn sites() -> Vec<SiteInfo> {
    let kinds = [SiteKind::Plain, SiteKind::Hook("H".into()), SiteKind::Say(MessageId(0))];
    kinds.map(|kind| SiteInfo { span: Span::default(), kind }).to_vec()
}

/// Functions of two parameters, the first of which is a hook.
fn module(bodies: impl IntoIterator<Item = Node>) -> Module {
    let function = |(index, body)| Function { site: Site(u32::from(index == 0)), params: 2, locals: 2, body };
    let functions = bodies.into_iter().enumerate().map(function).collect();
    Module { functions, rom: vec![0], max_depth: 200, max_steps: 1000 }
}

fn param(index: u32) -> Box<Node> {
    Box::new(Node::Get(Local(index)))
}

fn call(function: u32) -> Node {
    Node::Call(FuncId(function), vec![*param(0), *param(1)], SITE)
}

/// What each back end gives for each pair of arguments. They must agree.
fn run(module: &Module, calls: &[[Cell; 2]]) -> Vec<Result<Cell, Stop>> {
    let code = Code::new(module, &sites(), Mode::Quiet);
    let mut state = State::new(vec![0; 4]);
    let mut interpret = |args: &[Cell; 2]| {
        Machine::default().run(&code, &module.rom, MAIN, args, &mut state, &mut JustDice(Luck(0)))
    };
    let results: Vec<_> = calls.iter().map(&mut interpret).collect();
    #[cfg(feature = "native")]
    {
        let native = Native::compile(module, &sites(), &[MAIN], None, &[]).unwrap();
        let mut runner = native.runner(&state, JustDice(Luck(0))).unwrap();
        assert_eq!(calls.iter().map(|args| runner.call(MAIN, args)).collect::<Vec<_>>(), results);
    }
    results
}

fn fault(result: &Result<Cell, Stop>) -> &Fault {
    let Err(Stop::Fault(fault)) = result else { panic!("{result:?} is not a fault") };
    fault
}

#[test]
fn whole_arithmetic_rounds_down_and_faults_exactly_where_it_leaves_the_range() {
    let values =
        [Cell::MIN, Cell::MIN + 1, -(1 << 32), -7, -2, -1, 0, 1, 2, 3, 8, 1 << 31, Cell::MAX - 1, Cell::MAX];
    let floor = |a: i128, b: i128| if b < 0 { (-a).checked_div_euclid(-b) } else { a.checked_div_euclid(b) };
    let exact = |op, a: i128, b: i128| match op {
        Binary::Add(_) => Some(a + b),
        Binary::Sub(_) => Some(a - b),
        Binary::Mul(_) => Some(a * b),
        Binary::Div(_) => floor(a, b),
        _ => floor(a, b).map(|quotient| a - quotient * b),
    };
    for op in [Binary::Add, Binary::Sub, Binary::Mul, Binary::Div, Binary::Mod].map(|op| op(SITE)) {
        for b in values {
            for second in [param(1), Box::new(Node::Const(b))] {
                let results = run(&module([Node::Binary(op, param(0), second)]), &values.map(|a| [a, b]));
                for (a, result) in values.into_iter().zip(results) {
                    let expected = exact(op, a.into(), b.into()).ok_or(FaultKind::ZeroDivisor);
                    let expected =
                        expected.and_then(|value| Cell::try_from(value).or(Err(FaultKind::Overflow)));
                    assert_eq!(result.clone().map_err(|_| fault(&result).kind), expected, "{a} {op:?} {b}");
                }
            }
        }
    }
}

#[test]
fn rounding_takes_halves_away_from_zero_and_nothing_less() {
    let odd = (1_i64 << 52) + 1;
    let values = [0.5, -0.5, 2.5, 0.5_f64.next_down(), 28.5_f64.next_down(), odd as f64, f64::NAN, 9.3e18];
    let results = run(&module([Node::Unary(Unary::Round(SITE), param(0))]), &values.map(|x| [bits(x), 0]));
    assert_eq!(results[..6], [1, -1, 3, 0, 28, odd].map(Ok));
    assert!(results[6..].iter().all(|result| fault(result).kind == FaultKind::NotWhole));
}

#[test]
fn constant_factors_are_not_regrouped() {
    let times = |a, factor| Box::new(Node::Binary(Binary::MulNum, a, Box::new(Node::Const(bits(factor)))));
    let product = Node::Unary(Unary::Round(SITE), times(times(param(0), 0.95), 1.5));
    assert_eq!(run(&module([product]), &[[bits(20.0), 0]]), [Ok(29)], "regrouped, it gives 28");
}

#[test]
fn a_hook_that_fires_itself_stops_with_the_whole_chain() {
    let results = run(&module([call(1), call(0)]), &[[0, 0]]);
    assert_eq!(fault(&results[0]).kind, FaultKind::TooDeep);
    assert_eq!(fault(&results[0]).chain, [Site(1); 200]);
}

#[test]
fn calls_that_double_at_each_level_run_out_of_steps() {
    let doubling = (1..60).map(|next| Node::Seq(vec![call(next), call(next)]));
    let results = run(&module(doubling.chain([Node::Roll(param(0), SITE)])), &[[6, 0]]);
    assert_eq!(fault(&results[0]).kind, FaultKind::TooManySteps);
}

#[test]
fn an_address_outside_the_state_is_a_fault() {
    let module = module([Node::Load(param(0), 0)]);
    let mut state = State::new(vec![0; 4]);
    let code = Code::new(&module, &sites(), Mode::Quiet);
    for address in [4, -1, Cell::MAX] {
        let result = Machine::default().run(
            &code,
            &module.rom,
            MAIN,
            &[address, 0],
            &mut state,
            &mut JustDice(Luck(0)),
        );
        assert_eq!(fault(&result).kind, FaultKind::BadInput);
    }
    #[cfg(feature = "native")]
    {
        let native = Native::compile(&module, &sites(), &[MAIN], None, &[]).unwrap();
        let result = native.runner(&state, JustDice(Luck(0))).unwrap().call(MAIN, &[1 << 28, 0]);
        assert_eq!(fault(&result).kind, FaultKind::BadInput);
    }
}

#[test]
fn a_warm_call_and_a_checkpoint_allocate_nothing() {
    let scratch = Box::new(Node::Alloc(param(0), SITE));
    let store = Node::Store {
        base: scratch,
        offset: 0,
        value: Box::new(Node::Roll(param(0), SITE)),
        site: None,
        table: None,
    };
    let again = Node::If(Box::new(Node::Below(param(1), param(0), SITE)), Box::new(call(0)), param(0));
    let module = module([Node::Seq(vec![store, Node::Emit(Site(2), vec![*param(0)]), again])]);
    let start = State::new(vec![0; 4]);
    let allocations = |play: &mut dyn FnMut()| {
        play();
        allocation_counter::measure(play).count_total
    };
    for mode in [Mode::Quiet, Mode::Narrated, Mode::Explained] {
        let code = Code::new(&module, &sites(), mode);
        let mut machine = Machine::default();
        let mut state = start.clone();
        let mut play = || {
            state.clone_from(&start);
            machine.run(&code, &module.rom, MAIN, &[10, 9], &mut state, &mut JustDice(Prng::new(1))).unwrap();
        };
        assert_eq!(allocations(&mut play), 0);
        assert_eq!(state, start, "scratch space is no part of the state");
    }
    #[cfg(feature = "native")]
    {
        let native = Native::compile(&module, &sites(), &[MAIN], None, &[]).unwrap();
        let mut runner = native.runner(&start, JustDice(Prng::new(1))).unwrap();
        let mut play = || {
            runner.load(&start);
            runner.call(MAIN, &[10, 9]).unwrap();
        };
        assert_eq!(allocations(&mut play), 0);
    }
}
