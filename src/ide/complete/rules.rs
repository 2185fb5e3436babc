//! Completion in rule files: which probe to try, and how to finish a half-typed line.
//!
//! - If the line still does not parse, the list has every name that starts in the same case as the word.

use rulepack_lang::BUILTINS;

use super::{Blank, CAPITAL_PROBE, Offers, SMALL_PROBE, offer};
use crate::ide::words::{self, is_capitalised, is_indented};

/// The words that start a key.
const KEY_WORDS: [&str; 4] = ["On", "Get", "Do", "Step"];
/// The language's own words, for the body of a key.
const BODY_WORDS: &str = "allow and ask break carries continue div else end fail false fire for from give has if in lacks \
    let mod none not of or repeat require run say silently stop then true where with";

impl Blank<'_> {
    pub(super) fn in_rules(&self) -> Offers {
        let takes_any_value = !self.is_in_head() && !self.line_before.ends_with('.');
        let ending = self.ending();
        let mut offers = Offers::new();
        for &probe in self.probes() {
            let mut found = self.probe(probe, &ending);
            if found.is_empty() && takes_any_value && !self.word.is_empty() {
                found = self.defined(|symbol| {
                    is_capitalised(symbol.name) == is_capitalised(probe) && !symbol.is_field()
                });
            }
            let is_expression = found.values().any(|kind| kind == "variable" || kind == "function");
            if probe == SMALL_PROBE && takes_any_value && is_expression {
                offer(&mut offers, BODY_WORDS.split(' '), "keyword");
                offer(&mut offers, BUILTINS.iter().copied(), "function");
            }
            offers.extend(found);
        }
        if self.line_before.is_empty() {
            offer(&mut offers, KEY_WORDS, "keyword");
        }
        offers
    }

    /// Whether the cursor is in a header, or in a key before its `=`.
    fn is_in_head(&self) -> bool {
        !self.line_before.contains('=') && !is_indented(self.line_before)
    }

    /// The probes to try. Each costs a load, so both are tried only if nothing tells which case is wanted.
    fn probes(&self) -> &'static [&'static str] {
        if !self.word.is_empty() {
            return if is_capitalised(self.word) { &[CAPITAL_PROBE] } else { &[SMALL_PROBE] };
        }
        let before = self.line_before;
        if before.ends_with('.') {
            return if ends_with_kind(before) { &[CAPITAL_PROBE] } else { &[SMALL_PROBE] };
        }
        match words::split(before.trim_end()).next_back().unwrap_or_default() {
            "as" => &[SMALL_PROBE],
            "On" | "at" | "fire" | "run" | "say" | "ask" | "fail" | "has" | "lacks" => &[CAPITAL_PROBE],
            // A header, or a key such as `On`.
            _ if self.is_in_head() && before.starts_with(['[', 'O']) => &[CAPITAL_PROBE],
            _ => &[CAPITAL_PROBE, SMALL_PROBE],
        }
    }

    /// What the line lacks in order to parse: arguments, closing brackets, and a body for a key or a test.
    fn ending(&self) -> String {
        let line = [self.line_before, " ", self.line_after].concat();
        let brackets = Brackets::of(&line);
        let mut ending = String::new();

        let before = self.line_before.trim_end();
        if (before.ends_with("fire") || before.ends_with("run")) && self.line_after.trim().is_empty() {
            ending.push_str("()");
        }
        ending.extend(brackets.to_close.iter().rev());
        if self.is_in_head() && !line.starts_with('[') && !line.contains('=') {
            ending.push_str(" = stop");
        } else if self.opens_a_block(&line) && !brackets.has_colon_outside {
            ending.push_str(if self.has_block_below() { ":" } else { ": stop" });
        }
        ending
    }

    fn opens_a_block(&self, line: &str) -> bool {
        let statement = match line.split_once('=') {
            _ if is_indented(self.line_before) => line,
            Some((_, value)) => value,
            None => "",
        };
        let first_word = statement.split_whitespace().next().unwrap_or_default();
        // `if a then b else c` is a value, and has no block.
        let is_value = words::split(line).any(|word| word == "then");
        matches!(first_word, "if" | "else" | "for" | "repeat" | "with") && !is_value
    }

    fn has_block_below(&self) -> bool {
        let indent = |line: &str| line.len() - line.trim_start().len();
        let next_line = self.text_after.lines().skip(1).find(|line| !line.trim().is_empty());
        next_line.is_some_and(|next_line| indent(next_line) > indent(self.line_before))
    }
}

#[derive(Default)]
struct Brackets {
    /// The closing bracket for each one that is still open, the outermost first.
    to_close: Vec<char>,
    has_colon_outside: bool,
}

impl Brackets {
    fn of(line: &str) -> Self {
        let mut brackets = Self::default();
        for character in line.chars() {
            match character {
                '(' => brackets.to_close.push(')'),
                '[' => brackets.to_close.push(']'),
                '{' => brackets.to_close.push('}'),
                ')' | ']' | '}' => {
                    brackets.to_close.pop();
                }
                ':' if brackets.to_close.is_empty() => brackets.has_colon_outside = true,
                _ => {}
            }
        }
        brackets
    }
}

/// Whether the text ends like `Type.`, and not like `user.` or `user.Substitute.`.
fn ends_with_kind(before: &str) -> bool {
    let path = before.trim_end_matches('.');
    let (start, last_word) = path.split_at(path.trim_end_matches(words::is_word).len());
    is_capitalised(last_word) && !start.ends_with('.')
}
