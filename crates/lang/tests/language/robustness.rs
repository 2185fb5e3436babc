use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rulepack_lang::Mode;

use crate::host::{build, found, with_main};

const SAMPLE: &str = "[Traits]\nSharp = x\n[Vars,Robot]\nxs = List<Int, 4> from [1]\nby = Int per Tool\nlink = Robot\n[Table,Robot]\nClock = Tick\nLinks = link
[Template,T(n: Int, m: Message)]\nOn Tick as who = say m(n); self.xs += n\n[Tool,SAW]\nLike = T(who.tool.weight, Hi)
[Condition,C]\nTurns = 2\nVars = v: Num = 1.5\nOn Expire = with self.by[AXE] = floor(my.v): log(sum(x in self.xs: x))
[Hook,Tick]\nRoles = who in sort(r in Robot: -number(r)) where who has Sharp\nValues = v: Int = 0\nOrder = who(C, who.tool), rest
[Messages,en]\nHi(n: Int) = {n}\n[Hook,Main]\nStep Go =\n    add(a, C)\n    repeat 2: log(fire Tick() + {SAW: 1}[b.tool])";

fn words() -> Vec<&'static str> {
    SAMPLE.split_inclusive(|letter: char| !letter.is_ascii_alphanumeric()).collect()
}

proptest! {
    #![proptest_config(Config { cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn damaged_rules_either_run_or_are_refused_with_a_place(edits in prop::collection::vec((0..words().len(), 0..words().len()), 0..3)) {
        let mut words = words();
        for (to, from) in edits {
            words[to] = words[from];
        }
        let text = words.concat();
        let built = build(&[&text]);
        prop_assert_eq!(built.program.is_none(), built.diagnostics.iter().any(|report| report.is_error()));
        for report in &built.diagnostics {
            prop_assert!(built.sources.text(report.span.file).get(report.span.range()).is_some());
        }
        if built.program.is_some() {
            let [quiet, explained] = [Mode::Quiet, Mode::Explained].map(|mode| built.play(mode).map(|(state, _)| state));
            prop_assert_eq!(quiet, explained);
        }
    }
}

#[test]
fn the_undamaged_sample_runs() {
    assert_eq!(build(&[SAMPLE]).log(), [0, 4, 0]);
}

#[test]
fn endless_nesting_is_refused() {
    for body in [
        "(".repeat(50_000),
        format!("log(1{})", " + 1".repeat(50_000)),
        format!("if true: stop{}", " else if true: stop".repeat(50_000)),
    ] {
        assert!(found("", &body)[0].starts_with("rule-limit"));
    }
    let chain: String = (0..5_000).map(|n| format!("Get f{n} -> Int = f{} + 1\n", n + 1)).collect();
    assert!(build(&[&with_main(&format!("[Define]\n{chain}Get f5000 = 0"), "stop")]).program.is_none());
}

#[test]
fn sorts_inside_the_keys_of_sorts_do_not_multiply_the_code() {
    let nested = (0..15).fold("1".to_owned(), |key, level| format!("count(sort(x{level} in xs: {key}))"));
    assert_eq!(build(&[&with_main("", &format!("let xs = [4]\nlog({nested})"))]).log(), [1]);
}

#[test]
fn constants_that_double_at_each_level_are_refused() {
    let levels: String = (0..60).map(|n| format!("C{n} = C{0} + C{0}\n", n + 1)).collect();
    assert!(found(&format!("[Constants]\n{levels}C60 = 0"), "log(C0)")[0].starts_with("rule-limit"));
    assert!(found(&format!("[Constants]\n{levels}C60 = [0]"), "log(C0[0])")[0].starts_with("rule-limit"));
}
