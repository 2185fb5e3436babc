//! Turns a stretch of a rule file into tokens.
//!
//! - A line break is a token, with the next line's indentation, unless the line plainly continues.

use rulepack_base::{Span, is_word_byte, text};

use super::strays;
use super::whitespace::{Indentation, width};
use crate::report::{Checked, Report, Reported, SYNTAX};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'s> {
    Word(&'s str),
    Symbol(&'s str),
    Int(i64),
    Num(f64),
    /// A line break, with the columns by which the next line is indented.
    Line(u32),
    End,
}

/// Whether a line that ends with this token goes on.
fn continues(token: Token<'_>) -> bool {
    match token {
        Token::Symbol(symbol) => !matches!(symbol, ":" | ";" | ")" | "]" | "}"),
        Token::Word(word) => {
            matches!(
                word,
                "and" | "or" | "not" | "then" | "else" | "in" | "of" | "div" | "mod" | "has" | "where"
            )
        }
        _ => false,
    }
}

/// With `flat`, line breaks mean nothing.
pub(super) fn lex<'s>(
    text: &'s str,
    span: Span,
    flat: bool,
    report: &mut Report,
) -> Checked<Vec<(Token<'s>, Span)>> {
    let mut lexer = Lexer { text, span, at: 0, line_start: None, report };
    let mut tokens: Vec<(Token<'s>, Span)> = Vec::with_capacity(text.len() / 3 + 2);
    let mut open_brackets = 0_u32;
    let mut indentation = Indentation::default();
    while let Some(first) = lexer.skip_blanks() {
        let start = lexer.at;
        let token = lexer.token(first)?;
        if let Some(line_start) = lexer.line_start.take() {
            let last = tokens.last().copied();
            let is_joined = last.is_some_and(|(last, _)| continues(last))
                || matches!(token, Token::Word("and" | "or" | "then"));
            if !flat && open_brackets == 0 && !is_joined {
                let blanks = &text[line_start..start];
                indentation.check(blanks, lexer.span_of(line_start, start), lexer.report);
                // "The line ends" then points just after the last token, and not at the next line.
                let end = last.map_or(span.start, |(_, last)| last.end);
                tokens.push((Token::Line(width(blanks)), Span { start: end, end, ..span }));
            }
        }
        match token {
            Token::Symbol("(" | "[" | "{") => open_brackets += 1,
            Token::Symbol(")" | "]" | "}") => open_brackets = open_brackets.saturating_sub(1),
            _ => {}
        }
        tokens.push((token, lexer.span_of(start, lexer.at)));
    }
    tokens.push((Token::End, lexer.span_of(text.len(), text.len())));
    Ok(tokens)
}

struct Lexer<'s, 'r> {
    text: &'s str,
    /// Where `text` is in its file.
    span: Span,
    at: usize,
    /// Where the line starts, until its first token is read.
    line_start: Option<usize>,
    report: &'r mut Report,
}

impl<'s> Lexer<'s, '_> {
    fn span_of(&self, from: usize, to: usize) -> Span {
        Span { start: self.span.start + from as u32, end: self.span.start + to as u32, ..self.span }
    }

    fn skip_while(&mut self, test: impl Fn(&u8) -> bool) {
        let rest = &self.text.as_bytes()[self.at..];
        self.at += rest.iter().position(|byte| !test(byte)).unwrap_or(rest.len());
    }

    /// The character that comes next, of which there must be one.
    fn next_char(&self) -> char {
        self.text[self.at..].chars().next().unwrap_or_default()
    }

    /// Skips white space and comments, and returns the next token's first byte.
    fn skip_blanks(&mut self) -> Option<u8> {
        loop {
            self.skip_while(|&byte| byte == b' ');
            match *self.text.as_bytes().get(self.at)? {
                b'\n' | b'\r' => {
                    self.at += 1;
                    self.line_start = Some(self.at);
                }
                b'#' => self.skip_while(|byte| !matches!(byte, b'\n' | b'\r')),
                visible @ b'!'..=b'~' => return Some(visible),
                // This takes in the no-break spaces of text that was copied from a web page.
                _ if self.next_char().is_whitespace() => self.at += self.next_char().len_utf8(),
                other => return Some(other),
            }
        }
    }

    fn token(&mut self, first: u8) -> Checked<Token<'s>> {
        let start = self.at;
        if first.is_ascii_digit() {
            return self.number();
        }
        if is_word_byte(first) {
            self.skip_while(|&byte| is_word_byte(byte));
            return Ok(Token::Word(&self.text[start..self.at]));
        }
        self.at += match self.text.as_bytes()[start..] {
            [b'=' | b'!' | b'<' | b'>' | b'+' | b'-' | b'*' | b'/', b'=', ..] => 2,
            [b'.', b'.', ..] | [b'-', b'>', ..] => 2,
            [b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'.' | b',' | b':' | b';' | b'?', ..] => 1,
            [b'<' | b'>' | b'=' | b'+' | b'-' | b'*' | b'/', ..] => 1,
            _ => return Err(self.stray(self.next_char())),
        };
        Ok(Token::Symbol(&self.text[start..self.at]))
    }

    fn number(&mut self) -> Checked<Token<'s>> {
        let start = self.at;
        self.skip_while(u8::is_ascii_digit);
        // The dot of `1..6` starts a range.
        let has_fraction = matches!(self.text.as_bytes()[self.at..], [b'.', b'0'..=b'9', ..]);
        let number = if has_fraction {
            self.at += 1;
            self.skip_while(u8::is_ascii_digit);
            self.text[start..self.at].parse().ok().filter(|number: &f64| number.is_finite()).map(Token::Num)
        } else {
            self.text[start..self.at].parse().ok().map(Token::Int)
        };
        if let Some(number) = number {
            return Ok(number);
        }
        let message = text!("this number is too large", "este número es demasiado grande");
        let span = self.span_of(start, self.at);
        Err(self.report.error(SYNTAX, span, message))
    }

    fn stray(&mut self, stray: char) -> Reported {
        let span = self.span_of(self.at, self.at + stray.len_utf8());
        self.report.add(strays::explain(stray, &self.text[..self.at], span))
    }
}
