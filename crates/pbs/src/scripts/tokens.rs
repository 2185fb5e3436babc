//! Cuts Ruby text into words, strings and signs, leaving out comments.
//!
//! - Nothing spans a line, so what is misread (a quote in a regular expression) costs one line at most.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token<'a> {
    /// A name or a number.
    Word(&'a str),
    /// What is between two quotes.
    Quoted(&'a str),
    /// `::`
    Scope,
    /// `=>`
    Arrow,
    /// Any other ASCII sign.
    Sign(u8),
}

pub(super) fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// The lines that are not in a long comment, each with its number.
pub(super) fn code_lines(text: &str) -> impl Iterator<Item = (u32, &str)> {
    // Ruby's long comments run from a line with `=begin` to one with `=end`.
    let mut in_comment = false;
    (1..).zip(lines(text.trim_start_matches('\u{feff}'))).filter(move |(_, line)| {
        let is_comment = in_comment || line.starts_with("=begin");
        in_comment = is_comment && !line.starts_with("=end");
        !is_comment
    })
}

/// The lines of `text`, whichever way they end.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let Some(end) = memchr::memchr2(b'\n', b'\r', text.as_bytes()) else { return Some(text) };
        let ending = if text[end..].starts_with("\r\n") { 2 } else { 1 };
        rest = Some(&text[end + ending..]);
        Some(&text[..end])
    })
}

pub(crate) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    code_lines(text).flat_map(|(_, mut rest)| std::iter::from_fn(move || next(&mut rest)))
}

/// The names and numbers in `text`.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    tokens(text).filter_map(|token| if let Token::Word(word) = token { Some(word) } else { None })
}

/// Takes one token from the front of what is left of a line.
fn next<'a>(rest: &mut &'a str) -> Option<Token<'a>> {
    let start = rest.bytes().position(|byte| byte.is_ascii_graphic())?;
    let line = &rest[start..];
    let (token, length) = match line.as_bytes() {
        [b'#', ..] | [] => return None,
        [b':', b':', ..] => (Token::Scope, 2),
        [b'=', b'>', ..] => (Token::Arrow, 2),
        [quote @ (b'"' | b'\''), after @ ..] => {
            let inside = &line[1..=string_length(after, *quote)];
            (Token::Quoted(inside), line.len().min(inside.len() + 2))
        }
        [first, ..] if is_word(*first) => {
            let end = line.bytes().position(|byte| !is_word(byte)).unwrap_or(line.len());
            (Token::Word(&line[..end]), end)
        }
        [sign, ..] => (Token::Sign(*sign), 1),
    };
    *rest = &line[length..];
    Some(token)
}

/// How many bytes come before the `quote` that closes a string. With none, it runs to the end of the line.
fn string_length(bytes: &[u8], quote: u8) -> usize {
    let mut is_escaped = false;
    for (at, &byte) in bytes.iter().enumerate() {
        if is_escaped {
            is_escaped = false;
        } else if byte == quote {
            return at;
        } else {
            is_escaped = byte == b'\\';
        }
    }
    bytes.len()
}

/// The tokens that can belong to one call of `register`, given those after its name.
pub(super) fn before_next_register<'t, 'a>(tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let end = tokens.iter().position(|token| *token == Token::Word("register"));
    &tokens[..end.unwrap_or(tokens.len())]
}
