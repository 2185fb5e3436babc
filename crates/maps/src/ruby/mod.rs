//! Finds the calls and the names in an event's Ruby, and brackets or strings that are never closed.
//!
//! This is no parser of Ruby. It knows enough to tell code from comments and strings, and gives up where in doubt.
//!
//! ```
//! use rulepack_maps::ruby::{Code, Value};
//!
//! let code = Code::new("$bag.add(:TONIC, 2) # not :THIS");
//! let call = code.calls().next().unwrap();
//! assert_eq!((call.receiver, call.method), (Some("$bag"), "add"));
//! assert_eq!(code.arguments(&call)[0].value, Value::Symbol("TONIC"));
//! ```

mod calls;
mod tokens;

use std::ops::Range;

pub use self::calls::{Argument, Call, Value};
use self::tokens::{Kind, Lexed, Token};

/// A script, cut into tokens.
#[derive(Debug)]
pub struct Code<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    /// By token: for an opening bracket, the token that closes it.
    closers: Vec<Option<usize>>,
    fault: Option<Fault>,
}

/// A mistake that stops Ruby from running a script at all.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// The bracket or quote mark at this offset is never closed.
    Unclosed(usize),
    /// The bracket at this offset closes nothing.
    Unopened(usize),
}

impl<'a> Code<'a> {
    /// Reads any text.
    pub fn new(text: &'a str) -> Self {
        let Lexed { tokens, open_quote, is_doubtful } = tokens::lex(text);
        let mut fault = None;
        let mut closers = vec![None; tokens.len()];
        let mut open: Vec<(usize, u8)> = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            match token.kind {
                Kind::Open(closer) => open.push((index, closer)),
                Kind::Close(closer) => match open.pop() {
                    Some((opener, wanted)) if wanted == closer => closers[opener] = Some(index),
                    Some((opener, _)) => fault = fault.or(Some(Fault::Unclosed(tokens[opener].range.start))),
                    None => fault = fault.or(Some(Fault::Unopened(token.range.start))),
                },
                _ => {}
            }
        }
        let never_closed = open.pop().map(|(opener, _)| Fault::Unclosed(tokens[opener].range.start));
        // A string that is left open swallows the brackets after it, so it is the cause.
        let fault = open_quote.map(Fault::Unclosed).or(fault).or(never_closed);
        Self { text, tokens, closers, fault: fault.filter(|_| !is_doubtful) }
    }

    /// Its first mistake, if it is certain that it has one.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    /// Each `:NAME`, `Module::NAME` and plain string, wherever it stands.
    pub fn names(&self) -> impl Iterator<Item = Argument<'a>> {
        let literals = (0..self.tokens.len()).map(|index| self.literal(index));
        literals
            .filter(|found| matches!(found.value, Value::Symbol(_) | Value::Constant { .. } | Value::Text(_)))
    }

    fn slice(&self, range: &Range<usize>) -> &'a str {
        &self.text[range.clone()]
    }

    fn kind(&self, index: usize) -> Option<Kind> {
        self.tokens.get(index).map(|token| token.kind)
    }
}
