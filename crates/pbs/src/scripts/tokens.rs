//! Cuts Ruby text into words, strings and signs, leaving out comments.
//!
//! - Nothing spans a line, so what is misread (a quote in a regular expression) costs one line at most.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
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

pub(super) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut in_comment = false;
    let code = text.split(['\n', '\r']).filter(move |line| {
        in_comment = line.starts_with("=begin") || in_comment && !line.starts_with("=end");
        !in_comment
    });
    code.flat_map(|mut rest| std::iter::from_fn(move || next(&mut rest)))
}

fn next<'a>(rest: &mut &'a str) -> Option<Token<'a>> {
    let line = &rest[rest.bytes().position(|byte| byte.is_ascii_graphic())?..];
    let (token, length) = match line.as_bytes() {
        [b'#', ..] | [] => return None,
        [b':', b':', ..] => (Token::Scope, 2),
        [b'=', b'>', ..] => (Token::Arrow, 2),
        [quote @ (b'"' | b'\''), inside @ ..] => {
            let mut is_escaped = false;
            let end = inside.iter().position(|byte| {
                let closes = byte == quote && !is_escaped;
                is_escaped = *byte == b'\\' && !is_escaped;
                closes
            });
            let end = end.unwrap_or(inside.len());
            (Token::Quoted(&line[1..=end]), line.len().min(end + 2))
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
