//! A toy host: two robots that carry a tool each. Rules report values with `log`.

use rulepack_base::{Diagnostic, Sources};
use rulepack_lang::{
    Cell, Dice, Event, Fault, FaultKind, Interpreter, Luck, Mode, Program, Runner, Site, SiteKind, State,
    Stop, Ty, World, compile,
};

use crate::toy::{PRELUDE, tools};

pub struct Built {
    pub program: Option<Program>,
    pub diagnostics: Vec<Diagnostic>,
    pub sources: Sources,
}

pub fn build(layers: &[&str]) -> Built {
    let mut sources = Sources::default();
    let files: Vec<_> =
        [&[PRELUDE], layers].concat().iter().map(|text| vec![sources.add("rules.txt", *text)]).collect();
    let (program, diagnostics) = compile(&sources, &files, &[tools()]);
    Built { program, diagnostics, sources }
}

impl Built {
    /// Each diagnostic as `code: the text under it`.
    pub fn found(&self) -> Vec<String> {
        self.diagnostics
            .iter()
            .map(|report| format!("{}: {}", report.code, self.sources.slice(report.span)))
            .collect()
    }

    pub fn program(&self) -> &Program {
        self.program.as_ref().unwrap_or_else(|| panic!("{:#?}", self.diagnostics))
    }

    /// Fires `Main` with robot `a` holding a saw and `b` an axe.
    pub fn play(&self, mode: Mode) -> Result<(State, Vec<String>), Fault> {
        let program = self.program();
        let robot = program.table("Robot").unwrap();
        let mut state = program.new_state(&[(robot, 2)]);
        let robots: Vec<Cell> = program.rows(&state, robot).iter().collect();
        for (&row, tool) in robots.iter().zip(1..) {
            program.field(robot, "tool").unwrap().set(&mut state, row, tool);
        }
        let mut runner = Interpreter::new(program, mode, state, Listener { program, said: Vec::new() });
        match runner.call(program.entry("Main").unwrap(), &robots) {
            Err(Stop::Fault(fault)) => Err(fault),
            _ => Ok((runner.state, runner.world.said)),
        }
    }

    /// What the rules logged, which must be the same in every mode.
    pub fn log(&self) -> Vec<Cell> {
        let (program, yard) = (self.program(), self.program().table("Yard").unwrap());
        let [quiet, narrated, explained] = [Mode::Quiet, Mode::Narrated, Mode::Explained].map(|mode| {
            let (state, _) = self.play(mode).unwrap();
            program.field(yard, "log").unwrap().list(&state, program.rows(&state, yard).get(0)).to_vec()
        });
        assert_eq!((&quiet, &quiet), (&narrated, &explained));
        quiet
    }
}

struct Listener<'p> {
    program: &'p Program,
    said: Vec<String>,
}

impl Dice for Listener<'_> {
    fn roll(&mut self, n: u32, site: Site) -> u32 {
        Luck(500).roll(n, site)
    }
}

impl World for Listener<'_> {
    fn event(&mut self, event: Event<'_>, _: &[Cell]) {
        if let SiteKind::Say(message) = self.program.site(event.site).kind {
            self.said.push(
                self.program.message(message).word("es", event.values, |_: Ty, value| value.to_string()),
            );
        }
    }
}

/// `declarations`, with `body` as the only step of `Main`.
pub fn with_main(declarations: &str, body: &str) -> String {
    format!(
        "{declarations}\n[Hook,Main]\nStep Go =\n{}",
        body.lines().map(|line| format!("    {line}\n")).collect::<String>()
    )
}

pub fn run(declarations: &str, body: &str) -> Vec<Cell> {
    let built = build(&[&with_main(declarations, body)]);
    assert_eq!(built.found(), [""; 0], "{:#?}", built.diagnostics);
    built.log()
}

pub fn fault(declarations: &str, body: &str) -> FaultKind {
    build(&[&with_main(declarations, body)]).play(Mode::Quiet).unwrap_err().kind
}

pub fn found(declarations: &str, body: &str) -> Vec<String> {
    build(&[&with_main(declarations, body)]).found()
}
