//! Finds the calls among a script's tokens, and the arguments that are written out in full.

use std::ops::Range;

use super::Code;
use super::tokens::Kind;

/// How many tokens the arguments of a call without brackets may have.
const LONGEST_BARE_CALL: usize = 64;
/// How deep lists inside lists are followed.
const MAX_LIST_DEPTH: usize = 2;
/// Words that end the arguments of a call without brackets.
const ENDINGS: [&str; 7] = ["if", "unless", "then", "do", "and", "or", "end"];

/// A call of a method, or an assignment such as `thing.field = value`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Call<'a> {
    /// The word before the dot. It is empty if something else is there, and `None` if there is no dot.
    pub receiver: Option<&'a str>,
    /// The method's name, or the field's.
    pub method: &'a str,
    /// Whether it is an assignment.
    pub assigns: bool,
    /// The token after the method's name.
    next: usize,
}

/// One argument of a call, or one element of a list.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Argument<'a> {
    /// What it is.
    pub value: Value<'a>,
    /// Where its name, text or number is, without any colon or quote marks.
    pub range: Range<usize>,
}

/// What an argument is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value<'a> {
    /// `:NAME`
    Symbol(&'a str),
    /// `Module::NAME`
    Constant {
        /// What is before the `::`.
        module: &'a str,
        /// What is after it.
        name: &'a str,
    },
    /// A string with nothing computed in it.
    Text(&'a str),
    /// A whole number.
    Number(u32),
    /// `[a, b]`
    List(Vec<Argument<'a>>),
    /// Only running the script would tell.
    Computed,
}

impl<'a> Code<'a> {
    /// Each word that is followed by arguments.
    pub fn calls(&self) -> impl Iterator<Item = Call<'a>> {
        (0..self.tokens.len()).filter_map(|index| self.call_at(index))
    }

    fn call_at(&self, index: usize) -> Option<Call<'a>> {
        let method = self.word(index)?;
        let has_dot = index > 0 && self.kind(index - 1) == Some(Kind::Dot);
        let receiver =
            has_dot.then(|| index.checked_sub(2).and_then(|before| self.word(before)).unwrap_or(""));
        let next = index + 1;
        let has_space = self.tokens.get(next)?.range.start > self.tokens[index].range.end;
        let assigns = match self.kind(next)? {
            Kind::Assign if has_dot => true,
            Kind::Open(b')') | Kind::Symbol | Kind::Text | Kind::Number | Kind::Word => false,
            // Without the space, it picks an element of a list.
            Kind::Open(b']') if has_space => false,
            _ => return None,
        };
        Some(Call { receiver, method, assigns, next })
    }

    fn word(&self, index: usize) -> Option<&'a str> {
        let token = self.tokens.get(index)?;
        (token.kind == Kind::Word).then(|| self.slice(&token.range))
    }

    /// The arguments of one of its [`calls`](Self::calls). There are none if its bracket is never closed.
    pub fn arguments(&self, call: &Call) -> Vec<Argument<'a>> {
        let tokens = match self.kind(call.next) {
            Some(Kind::Open(b')')) => self.closers[call.next].map(|closer| call.next + 1..closer),
            Some(Kind::Assign) => self.bare_arguments(call.next + 1),
            _ => self.bare_arguments(call.next),
        };
        tokens.map(|tokens| self.split(tokens, 0)).unwrap_or_default()
    }

    /// The tokens from `start` to the end of the statement.
    fn bare_arguments(&self, start: usize) -> Option<Range<usize>> {
        let mut at = start;
        for _ in 0..LONGEST_BARE_CALL {
            let waits_for_more = at == start || self.kind(at - 1) == Some(Kind::Comma);
            let is_ending = self.word(at).is_some_and(|word| ENDINGS.contains(&word));
            match self.kind(at) {
                Some(Kind::Open(_)) => at = self.closers[at]? + 1,
                Some(Kind::End) if waits_for_more => at += 1,
                None | Some(Kind::End | Kind::Close(_)) => return Some(start..at),
                _ if is_ending => return Some(start..at),
                _ => at += 1,
            }
        }
        None
    }

    /// Splits tokens at the commas that are not inside brackets.
    fn split(&self, tokens: Range<usize>, depth: usize) -> Vec<Argument<'a>> {
        let mut arguments = Vec::new();
        // The first token of each part of the argument in hand. A pair of brackets is one part.
        let mut parts = Vec::new();
        let mut at = tokens.start;
        while at < tokens.end {
            match self.tokens[at].kind {
                Kind::Comma => arguments.push(self.argument(&std::mem::take(&mut parts), depth)),
                Kind::End => {}
                _ => parts.push(at),
            }
            at = self.closers[at].unwrap_or(at) + 1;
        }
        if !parts.is_empty() {
            arguments.push(self.argument(&parts, depth));
        }
        arguments
    }

    fn argument(&self, parts: &[usize], depth: usize) -> Argument<'a> {
        let computed = Argument { value: Value::Computed, range: 0..0 };
        match *parts {
            [only] if self.kind(only) == Some(Kind::Open(b']')) && depth < MAX_LIST_DEPTH => {
                let Some(closer) = self.closers[only] else { return computed };
                Argument { value: Value::List(self.split(only + 1..closer, depth + 1)), ..computed }
            }
            [only] => self.literal(only),
            [_, scope, name] if self.kind(scope) == Some(Kind::Scope) => self.literal(name),
            _ => computed,
        }
    }

    /// What one token is. The last word of `Module::NAME` stands for all three.
    pub(super) fn literal(&self, index: usize) -> Argument<'a> {
        let range = self.tokens[index].range.clone();
        let text = self.slice(&range);
        let is_scoped = index >= 2 && self.kind(index - 1) == Some(Kind::Scope);
        let value = match self.tokens[index].kind {
            Kind::Symbol => Value::Symbol(text),
            Kind::Text => Value::Text(text),
            // Ruby reads a number with a leading zero in base 8.
            Kind::Number if text.len() > 1 && text.starts_with('0') => {
                u32::from_str_radix(text, 8).map_or(Value::Computed, Value::Number)
            }
            Kind::Number => text.parse().map_or(Value::Computed, Value::Number),
            Kind::Word if is_scoped => match self.word(index - 2) {
                Some(module) => Value::Constant { module, name: text },
                None => Value::Computed,
            },
            _ => Value::Computed,
        };
        Argument { value, range }
    }
}
