//! A cursor over tokens, which the grammar in the sibling modules drives.

use rulepack_base::{Sources, Span, Text, text};

use super::Name;
use super::lexer::{Token, lex};
use crate::report::{Checked, LIMIT, Report, Reported, SYNTAX};

/// The most levels of brackets, blocks and chained operators in one value.
const MAX_DEPTH: u32 = 100;

pub(crate) struct Parser<'s, 'r> {
    pub(super) sources: &'s Sources,
    pub(super) report: &'r mut Report,
    tokens: Vec<(Token<'s>, Span)>,
    at: usize,
    pub(super) depth: u32,
    /// The indentation of the current line. The key's own line has 0.
    pub(super) indent: u32,
    /// Whether an `if` earlier on this line is waiting for a possible `else` on the next.
    pub(super) inside_if: bool,
}

impl<'s, 'r> Parser<'s, 'r> {
    /// For a value in which line breaks mean nothing.
    pub fn flat(sources: &'s Sources, span: Span, report: &'r mut Report) -> Checked<Self> {
        Self::new(sources, span, true, report)
    }

    pub fn new(sources: &'s Sources, span: Span, flat: bool, report: &'r mut Report) -> Checked<Self> {
        let tokens = lex(sources.slice(span), span, flat, report)?;
        Ok(Self { sources, report, tokens, at: 0, depth: 0, indent: 0, inside_if: false })
    }

    /// Reads the whole value with `rule`.
    pub fn whole<T>(mut self, rule: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        let value = rule(&mut self)?;
        match self.peek(0) {
            Token::End => Ok(value),
            Token::Line(_) => Err(self.misindented()),
            _ => Err(self.expected(text!("the end of the line", "el final de la línea"))),
        }
    }

    /// Reads items with commas between them, to the end of the value.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Checked<T>) -> Checked<Vec<T>> {
        let mut items = Vec::new();
        while self.peek(0) != Token::End {
            items.push(item(self)?);
            if self.peek(0) != Token::End {
                self.expect(",")?;
            }
        }
        Ok(items)
    }

    /// Reads items with commas between them, and the bracket that closes them.
    pub(super) fn until<T>(
        &mut self,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Checked<T>,
    ) -> Checked<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(item(self)?);
            if !self.is(close) && !self.eat(",") {
                return Err(self.expected(text!("`,` or `{close}`", "`,` o `{close}`")));
            }
        }
        Ok(items)
    }

    pub(super) fn peek(&self, ahead: usize) -> Token<'s> {
        self.tokens.get(self.at + ahead).map_or(Token::End, |&(token, _)| token)
    }

    pub(super) fn span(&self) -> Span {
        let (_, span) = self.tokens[self.at];
        span
    }

    /// From `start` to the end of the last token read.
    pub(super) fn since(&self, start: Span) -> Span {
        let (_, last) = self.tokens[self.at.saturating_sub(1)];
        start.to(last)
    }

    pub(super) fn advance(&mut self) {
        if let Token::Line(indent) = self.peek(0) {
            self.indent = indent;
        }
        self.at = (self.at + 1).min(self.tokens.len() - 1);
    }

    #[inline(always)]
    pub(super) fn is_at(&self, ahead: usize, text: &str) -> bool {
        matches!(self.peek(ahead), Token::Word(found) | Token::Symbol(found) if found == text)
    }

    pub(super) fn is(&self, text: &str) -> bool {
        self.is_at(0, text)
    }

    /// Reads `text` if it comes next.
    pub(super) fn eat(&mut self, text: &str) -> bool {
        let found = self.is(text);
        if found {
            self.advance();
        }
        found
    }

    /// Reads what `rule` reads if `text` comes first.
    pub(super) fn after<T>(
        &mut self,
        text: &str,
        rule: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<Option<T>> {
        if self.eat(text) { rule(self).map(Some) } else { Ok(None) }
    }

    pub(super) fn expect(&mut self, text: &str) -> Checked<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(text!("`{text}`", "`{text}`"))) }
    }

    pub fn name(&mut self) -> Checked<Name<'s>> {
        let Token::Word(text) = self.peek(0) else { return Err(self.expected(text!("a name", "un nombre"))) };
        let name = Name { text, span: self.span() };
        self.advance();
        Ok(name)
    }

    /// Goes one level deeper. The caller puts `depth` back.
    pub(super) fn descend(&mut self) -> Checked<()> {
        self.depth += 1;
        if self.depth <= MAX_DEPTH {
            return Ok(());
        }
        let message =
            text!("this nests more than {MAX_DEPTH} levels deep", "esto se anida más de {MAX_DEPTH} niveles");
        let help = text!("move part of it to a `Get` or a `Do`", "lleva una parte a un `Get` o a un `Do`");
        Err(self.report.advise(LIMIT, self.span(), message, help))
    }

    pub(super) fn misindented(&mut self) -> Reported {
        self.advance();
        let message = text!(
            "this line's indentation fits no block",
            "la sangría de esta línea no encaja en ningún bloque"
        );
        let help = text!(
            "line it up with the statements beside it; a body of several lines starts below the `=` or `:`",
            "alinéala con las instrucciones vecinas; un cuerpo de varias líneas empieza debajo del `=` o del `:`"
        );
        self.report.advise(SYNTAX, self.span(), message, help)
    }

    pub(super) fn expected(&mut self, what: Text) -> Reported {
        let span = self.span();
        let message = match self.sources.slice(span) {
            "" => {
                text!("expected {what}, but the line ends", "se esperaba {what}, pero la línea se acaba"; what)
            }
            found => {
                text!("expected {what}, but found `{found}`", "se esperaba {what}, pero hay `{found}`"; what)
            }
        };
        self.report.error(SYNTAX, span, message)
    }
}
