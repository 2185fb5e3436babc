//! Finds the lines of a script that give a setting its value.
//!
//! - A setting is a constant of the module `Settings` or, in old games, a constant outside any module.
//! - Nothing is worked out here, and no setting is known by name.
//! - Only the module `Settings` is cut into tokens. Other lines cost a look at their first letters.

use std::fmt::Write;

use super::tokens::Token::{self, Arrow, Quoted, Scope, Sign, Word};
use super::tokens::{code_lines, tokens};

/// The module that holds a game's settings.
pub(crate) const MODULE: &str = "Settings";
/// The most tokens of one statement that are gathered from several lines.
const LONGEST_STATEMENT: usize = 4096;
/// The words that start a block when they start a statement or a value.
const OPENERS: [&str; 10] =
    ["module", "class", "def", "if", "unless", "case", "while", "until", "for", "begin"];

/// One statement that gives a constant a value.
#[derive(Clone, Debug)]
pub(crate) struct Assignment {
    pub name: String,
    /// The Ruby expression. There is none if only running the script would tell what happens.
    pub value: Option<String>,
    pub line: u32,
    /// Whether it is outside the module, as the settings of old games are.
    pub is_global: bool,
}

pub(crate) fn is_constant(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_uppercase())
}

pub(super) fn assignments(text: &str) -> Vec<Assignment> {
    let mut reader = Reader::default();
    for (number, line) in code_lines(text) {
        reader.read_line(number, line);
    }
    reader.finish_statement();
    reader.found
}

#[derive(Default)]
struct Reader<'a> {
    found: Vec<Assignment>,
    /// The words that opened the blocks around this line, starting with the module. It is empty outside the module.
    blocks: Vec<&'a str>,
    module_indent: usize,
    /// The statement so far, with its first line and that line's indentation.
    statement: Vec<Token<'a>>,
    line: u32,
    indent: usize,
    open_brackets: usize,
}

impl<'a> Reader<'a> {
    fn read_line(&mut self, number: u32, line: &'a str) {
        let code = line.trim_ascii_start();
        let indent = line.len() - code.len();
        let is_idle = self.blocks.is_empty() && self.statement.is_empty();
        if is_idle && !may_matter(code, indent) {
            return;
        }
        for token in tokens(code) {
            if self.statement.is_empty() {
                self.line = number;
                self.indent = indent;
            }
            match token {
                Sign(b';') if self.open_brackets == 0 => self.finish_statement(),
                // It only says that the statement goes on.
                Sign(b'\\') => return,
                _ => self.push(token),
            }
        }
        let ends_in_operator =
            matches!(self.statement.last(), Some(Sign(sign)) if b"=+-*/&|?:,<>".contains(sign));
        let goes_on = self.open_brackets > 0 || ends_in_operator && assignment_in(&self.statement).is_some();
        if !goes_on || self.statement.len() > LONGEST_STATEMENT {
            self.finish_statement();
        }
    }

    fn push(&mut self, token: Token<'a>) {
        match token {
            Sign(b'(' | b'[' | b'{') => self.open_brackets += 1,
            Sign(b')' | b']' | b'}') => self.open_brackets = self.open_brackets.saturating_sub(1),
            _ => {}
        }
        self.statement.push(token);
    }

    fn finish_statement(&mut self) {
        let statement = std::mem::take(&mut self.statement);
        self.open_brackets = 0;
        if !self.blocks.is_empty() {
            self.note(&statement);
            self.follow_blocks(&statement);
        } else if let [Word("module"), Word(MODULE)] | [Word("module"), Scope, Word(MODULE)] = statement[..] {
            self.blocks.push("module");
            self.module_indent = self.indent;
        } else {
            self.note(&statement);
        }
    }

    fn note(&mut self, statement: &[Token]) {
        // In `if X then Y = 1 end`, the assignment does not start the statement.
        let after_then = statement.iter().position(|token| matches!(token, Word("then" | "else")));
        let direct = assignment_in(statement);
        let is_direct = direct.is_some();
        let Some(found) = direct.or_else(|| assignment_in(&statement[after_then? + 1..])) else { return };

        let is_in_module = !self.blocks.is_empty();
        let is_in_inner_module = self.blocks.iter().skip(1).any(|word| matches!(*word, "module" | "class"));
        if is_in_inner_module && !found.names_the_module {
            return;
        }
        // Outside the module no blocks are followed, so indentation tells whether the line is in one.
        let always_runs = is_direct && if is_in_module { self.blocks.len() == 1 } else { self.indent == 0 };
        self.found.push(Assignment {
            name: found.name.to_owned(),
            value: found.value.filter(|_| always_runs),
            line: self.line,
            is_global: !is_in_module && !found.names_the_module,
        });
    }

    fn follow_blocks(&mut self, statement: &[Token<'a>]) {
        let mut previous = None;
        for &token in statement {
            let starts_a_value = matches!(previous, None | Some(Sign(b'=' | b'(')));
            let is_a_name = matches!(previous, Some(Sign(b'.' | b':')));
            // The `do` of a loop belongs to the block that its first word opened.
            let is_loop = matches!(statement[0], Word("while" | "until" | "for"));
            match token {
                Word(word) if starts_a_value && OPENERS.contains(&word) => self.blocks.push(word),
                Word("do") if !is_a_name && !is_loop => self.blocks.push("do"),
                // An `end` that is indented more than the module was misread, and must not close it.
                Word("end") if !is_a_name && (self.blocks.len() > 1 || self.indent <= self.module_indent) => {
                    self.blocks.pop();
                }
                _ => {}
            }
            previous = Some(token);
        }
    }
}

/// Whether a line outside the module may open it or set a setting.
fn may_matter(code: &str, indent: usize) -> bool {
    let is_assigned = || tokens(code).take(4).any(|token| token == Sign(b'='));
    indent == 0 && is_constant(code) && is_assigned()
        || code.trim_start_matches(':').starts_with(MODULE)
        || code.starts_with("module ") && code.contains(MODULE)
}

struct Found<'a> {
    name: &'a str,
    value: Option<String>,
    names_the_module: bool,
}

fn assignment_in<'a>(statement: &[Token<'a>]) -> Option<Found<'a>> {
    let statement = statement.strip_prefix(&[Scope]).unwrap_or(statement);
    let (names_the_module, rest) = match statement {
        [Word(MODULE), Scope | Sign(b'.'), rest @ ..] => (true, rest),
        _ => (false, statement),
    };
    let (name, value) = match *rest {
        [Word("const_set"), Sign(b'('), Sign(b':'), Word(name), Sign(b','), ref value @ ..]
        | [Word("const_set"), Sign(b'('), Quoted(name), Sign(b','), ref value @ ..] => {
            (name, value.strip_suffix(&[Sign(b')')]).map(written))
        }
        [Word(_), Sign(b'='), Sign(b'=' | b'~'), ..] => return None,
        [Word(name), Sign(b'='), ref value @ ..] => (name, Some(written(value))),
        [Word(name), Sign(sign @ (b'+' | b'-' | b'*' | b'/')), Sign(b'='), ref value @ ..] => {
            (name, Some(format!("{name} {} ({})", char::from(sign), written(value))))
        }
        [Word(name), Sign(b'|' | b'&'), Sign(b'|' | b'&'), Sign(b'='), ..] => (name, None),
        _ => return None,
    };
    is_constant(name).then_some(Found { name, value, names_the_module })
}

/// Text that gives these tokens again, but for the contents of strings.
fn written(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        // Writing to a string cannot fail.
        let _ = match token {
            Word(word) => write!(text, "{word} "),
            Quoted(_) => write!(text, "'' "),
            Scope => write!(text, ":: "),
            Arrow => write!(text, "=> "),
            Sign(sign) => write!(text, "{} ", char::from(*sign)),
        };
    }
    text
}
