//! Turns a stretch of a rule file into tokens.
//!
//! - A line break is a token, with the next line's indentation, unless the line plainly continues.

use rulepack_pbs::{Span, text};

use crate::report::{Checked, Report, SYNTAX};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'s> {
    Word(&'s str),
    Symbol(&'s str),
    Int(i64),
    Num(f64),
    Line(u32),
    End,
}

const TAB_WIDTH: u32 = 4;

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
    let bytes = text.as_bytes();
    let here = |from: usize, to: usize| Span {
        start: span.start + from as u32,
        end: span.start + to as u32,
        ..span
    };
    let run =
        |from: usize, test: fn(&u8) -> bool| from + bytes[from..].iter().take_while(|b| test(b)).count();
    let mut tokens: Vec<(Token<'s>, Span)> = Vec::with_capacity(text.len() / 3 + 2);
    let (mut at, mut depth, mut indent) = (0, 0_u32, None::<u32>);
    while let Some(&byte) = bytes.get(at) {
        let start = at;
        at += 1;
        let token = match byte {
            b'\n' => {
                indent = Some(0);
                continue;
            }
            b' ' | b'\t' | b'\r' => {
                indent = indent.map(|n| if byte == b'\t' { (n / TAB_WIDTH + 1) * TAB_WIDTH } else { n + 1 });
                continue;
            }
            b'#' => {
                at = run(at, |b| *b != b'\n');
                continue;
            }
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => {
                at = run(at, |b| b.is_ascii_alphanumeric() || *b == b'_');
                Token::Word(&text[start..at])
            }
            b'0'..=b'9' => {
                at = run(at, u8::is_ascii_digit);
                let fraction =
                    bytes.get(at) == Some(&b'.') && bytes.get(at + 1).is_some_and(u8::is_ascii_digit);
                let number = if fraction {
                    at = run(at + 1, u8::is_ascii_digit);
                    text[start..at].parse().ok().filter(|n: &f64| n.is_finite()).map(Token::Num)
                } else {
                    text[start..at].parse().ok().map(Token::Int)
                };
                let too_large = || text!("this number is too large", "este número es demasiado grande");
                number.ok_or_else(|| report.error(SYNTAX, here(start, at), too_large()))?
            }
            _ if matches!(
                text.get(start..at + 1),
                Some("==" | "!=" | "<=" | ">=" | "+=" | "-=" | "*=" | "/=" | ".." | "->")
            ) =>
            {
                at += 1;
                Token::Symbol(&text[start..at])
            }
            _ if b"()[]{}<>=+-*/.,:;?".contains(&byte) => Token::Symbol(&text[start..at]),
            _ => {
                let stray = text[start..].chars().next().unwrap_or_default();
                let shown = stray.escape_debug();
                let message =
                    text!("`{shown}` has no meaning in a rule", "`{shown}` no significa nada en una regla");
                let help = text!(
                    "names use plain letters, digits and `_`; write `and`, `or` and `not` as words",
                    "los nombres llevan letras sin tilde, cifras y `_`; escribe `and`, `or` y `not` con palabras"
                );
                return Err(report.advise(SYNTAX, here(start, start + stray.len_utf8()), message, help));
            }
        };
        if let Some(indent) = indent.take() {
            let last = tokens.last().copied();
            let joined = last.is_some_and(|(last, _)| continues(last))
                || matches!(token, Token::Word("and" | "or" | "then"));
            if !flat && depth == 0 && !joined {
                let end = last.map_or(span.start, |(_, last)| last.end);
                tokens.push((Token::Line(indent), Span { start: end, end, ..span }));
            }
        }
        match token {
            Token::Symbol("(" | "[" | "{") => depth += 1,
            Token::Symbol(")" | "]" | "}") => depth = depth.saturating_sub(1),
            _ => {}
        }
        tokens.push((token, here(start, at)));
    }
    tokens.push((Token::End, here(text.len(), text.len())));
    Ok(tokens)
}
