//! Finds the constants whose values cannot work, and the lines that set them.
//!
//! - The rule set holds every range. `constants.txt` says how it states them.

use rulepack_lang::{
    Cell, Entry, EventKind, Interpreter, JustDice, MessageId, Mode, Prng, Runner, SiteKind, TraceNode,
    Traced, Ty,
};
use rulepack_pbs::{Check, Diagnostic, FileId, Span, Text, text};

use crate::Rules;
use crate::names::language;

/// A constant that is outside the range which the rules give it.
pub(crate) struct BadConstant {
    /// The line that set it.
    span: Span,
    /// Its name, its value and its range.
    message: Text,
}

impl BadConstant {
    /// The warning that `check` gives.
    pub fn warning(self, check: Check) -> Diagnostic {
        Diagnostic::warning(check.name, self.span, self.message).help(next_step())
    }

    /// The same as one line, with its file and line.
    pub fn text(&self, rules: &Rules) -> Text {
        let place = self.place(rules);
        let message = &self.message;
        let help = next_step();
        text!("{place}: {message}; {help}", "{place}: {message}; {help}"; message, help)
    }

    fn place(&self, rules: &Rules) -> String {
        let sources = rules.sources();
        // A constant that a game's setting changes has that setting's place as its comment.
        if rules.game_constants == Some(self.span.file)
            && let Some((_, place)) = sources.slice(sources.line_span(self.span)).split_once('#')
        {
            return place.trim().to_owned();
        }
        format!("{}:{}", sources.path(self.span.file), sources.line(self.span))
    }
}

fn next_step() -> Text {
    text!(
        "give it a value in that range, or delete the line",
        "dale un valor dentro de ese rango o borra la línea"
    )
}

impl Rules {
    /// Fires one of the hooks of `constants.txt`, and gives each constant that a step complained of.
    pub(crate) fn bad_constants(&self, ranges: Entry) -> Vec<BadConstant> {
        let program = self.program();
        let world = Traced::new(program, JustDice(Prng::new(0)));
        let mut runner = Interpreter::new(program, Mode::Explained, program.new_state(&[]), world);
        // A test that faults has nothing to say, but what the tests before it said still stands.
        runner.call(ranges, &[]).ok();

        let hooks = runner.world.trace.take();
        let steps = hooks.iter().flat_map(|hook| &hook.children);
        steps.filter_map(|step| self.complaint(step)).collect()
    }

    /// Puts the bad constants before a fault. The fault names a line that only uses a value, and the modder
    /// needs the line that set it.
    pub(crate) fn blame_constants(&self, ranges: Entry, fault: Text) -> Text {
        let mut blamed = fault;
        for constant in self.bad_constants(ranges).iter().rev() {
            let cause = constant.text(self);
            blamed = text!("{cause}\n{blamed}", "{cause}\n{blamed}"; cause, blamed);
        }
        blamed
    }

    fn complaint(&self, step: &TraceNode) -> Option<BadConstant> {
        let site = self.program().site(step.site);
        let SiteKind::Step(name) = &site.kind else { return None };
        let said = step.children.iter().find(|child| child.kind == EventKind::Emit)?;
        let SiteKind::Say(message) = self.program().site(said.site).kind else { return None };
        let range = self.word_range(message, &said.values);
        Some(BadConstant {
            span: self.setting_of(name).unwrap_or(site.span),
            message: range.prefixed(format!("`{name}` ")),
        })
    }

    fn word_range(&self, message: MessageId, values: &[Cell]) -> Text {
        // Numbers are written as the rule file must have them, with a decimal point.
        let show = |ty, value: Cell| match ty {
            Ty::Num => format!("`{}`", f64::from_bits(value as u64)),
            _ => format!("`{value}`"),
        };
        Text::each(|lang| self.program().message(message).word(language(lang), values, show))
    }

    /// The line that gives a constant its value, which is the last one to set it.
    fn setting_of(&self, name: &str) -> Option<Span> {
        self.rule_files().rev().find_map(|file| setting_in(file, self.sources().text(file), name))
    }
}

/// The last `name = value` under a `[Constants]` of one file, without its comment.
fn setting_in(file: FileId, written: &str, name: &str) -> Option<Span> {
    let mut found = None;
    let mut in_constants = false;
    let mut start = 0;
    for line in written.split_inclusive(['\n', '\r']) {
        let code = line.split('#').next().unwrap_or_default().trim_end();
        if let Some(header) = code.trim_start_matches('\u{feff}').strip_prefix('[') {
            in_constants = header.trim_end_matches(']').trim() == "Constants";
        } else if in_constants && code.split_once('=').is_some_and(|(key, _)| key.trim() == name) {
            found = Some(Span::new(file, start, start + code.len()));
        }
        start += line.len();
    }
    found
}
