//! Any text, as rule files: it compiles or is refused, and what compiles ends, alike in every mode.
//!
//! A form feed starts another layer. The host is two robots that carry a tool each.

#![no_main]

#[path = "../../crates/lang/tests/language/toy.rs"]
mod toy;

use rulepack_lang::{Cell, Interpreter, JustDice, Luck, Mode, Program, Runner, compile};
use rulepack_pbs::Sources;
use toy::{PRELUDE, tools};

/// What `Main` logs. `None` if it faults, or if a layer has changed what the host needs.
fn play(program: &Program, mode: Mode) -> Option<Vec<Cell>> {
    let robot = program.table("Robot")?;
    let yard = program.table("Yard")?;
    let mut state = program.new_state(&[(robot, 2)]);
    let robots: Vec<Cell> = program.rows(&state, robot).iter().collect();
    for (&row, tool) in robots.iter().zip(1..) {
        program.field(robot, "tool")?.set(&mut state, row, tool);
    }
    let mut runner = Interpreter::new(program, mode, state, JustDice(Luck(500)));
    runner.call(program.entry("Main")?, &robots).ok()?;
    let row = program.rows(&runner.state, yard).iter().next()?;
    Some(program.field(yard, "log")?.list(&runner.state, row).to_vec())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let mut sources = Sources::default();
    let layers = [PRELUDE].into_iter().chain(text.split('\u{C}'));
    let files: Vec<_> = layers.map(|layer| vec![sources.add("rules.txt", layer)]).collect();
    let (program, diagnostics) = compile(&sources, &files, &[tools()]);
    for report in &diagnostics {
        assert!(sources.text(report.span.file).get(report.span.range()).is_some(), "{report:?}");
    }
    assert_eq!(program.is_none(), diagnostics.iter().any(|report| report.is_error()));
    let Some(program) = program else { return };
    let logs = [Mode::Quiet, Mode::Narrated, Mode::Explained].map(|mode| play(&program, mode));
    let ended: Vec<_> = logs.iter().flatten().collect();
    assert!(ended.windows(2).all(|pair| pair[0] == pair[1]), "{logs:?}");
});
