//! Cuts Ruby text into tokens, and leaves out its comments.

use std::ops::Range;

/// How deep `"#{"#{...}"}"` may go.
const MAX_NESTING: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A variable, a constant or a method.
    Word,
    Number,
    /// `:name`. Its range leaves out the colon.
    Symbol,
    /// A string with no escapes and no code in it. Its range leaves out the quote marks.
    Text,
    /// An opening bracket, with the bracket that would close it.
    Open(u8),
    Close(u8),
    Comma,
    Dot,
    /// `::`
    Scope,
    /// A lone `=`.
    Assign,
    /// A line break or a `;`.
    End,
    Other,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub range: Range<usize>,
}

#[derive(Default)]
pub(super) struct Lexed {
    pub tokens: Vec<Token>,
    /// The quote mark of a string that is never closed.
    pub open_quote: Option<usize>,
    /// The text has syntax in which a bracket or a quote mark may be only a character.
    pub is_doubtful: bool,
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

pub(super) fn lex(text: &str) -> Lexed {
    let bytes = text.as_bytes();
    let mut lexed = Lexed::default();
    let mut at = 0;
    while at < bytes.len() {
        let rest = &bytes[at..];
        let starts_line = at == 0 || bytes[at - 1] == b'\n';
        at += match rest {
            [b'#', ..] => rest.iter().position(|&byte| byte == b'\n').unwrap_or(rest.len()),
            _ if starts_line && rest.starts_with(b"=begin") => {
                text[at..].find("\n=end").map_or(rest.len(), |end| end + 5)
            }
            [b'\\', b'\n', ..] => 2,
            [b' ' | b'\t' | b'\r', ..] => 1,
            [b'"' | b'\'', ..] => lexed.add_string(rest, at),
            _ => lexed.add_token(bytes, at),
        };
    }
    lexed
}

impl Lexed {
    /// Adds the string that `rest` starts with, and gives its length.
    fn add_string(&mut self, rest: &[u8], at: usize) -> usize {
        let Some(length) = string_length(rest, 0) else {
            self.open_quote = Some(at);
            // The code inside a string can hold comments and patterns, which are not followed.
            self.is_doubtful |= rest.windows(2).any(|pair| pair == b"#{");
            return rest.len();
        };
        let inside = &rest[1..length - 1];
        let is_plain = !inside.contains(&b'\\') && !inside.contains(&b'#') && !inside.contains(&b'\n');
        let kind = if is_plain { Kind::Text } else { Kind::Other };
        self.tokens.push(Token { kind, range: at + 1..at + length - 1 });
        length
    }

    /// Adds the token at `at`, and gives its length.
    fn add_token(&mut self, bytes: &[u8], at: usize) -> usize {
        let rest = &bytes[at..];
        let (kind, length) = match rest {
            [b':', b':', ..] => (Kind::Scope, 2),
            [b':', first, ..] if is_word(*first) && !first.is_ascii_digit() => {
                (Kind::Symbol, 1 + word_length(&rest[1..]))
            }
            [b'0'..=b'9', ..] => (Kind::Number, rest.iter().take_while(|&&byte| is_word(byte)).count()),
            // Ruby has variables such as `$'` and `$"`.
            [b'$', sign, ..] if sign.is_ascii_punctuation() && *sign != b'_' => (Kind::Other, 2),
            [b'$' | b'@', ..] => (Kind::Word, 1 + word_length(&rest[1..])),
            [first, ..] if is_word(*first) => (Kind::Word, word_length(rest)),
            [b'(', ..] => (Kind::Open(b')'), 1),
            [b'[', ..] => (Kind::Open(b']'), 1),
            [b'{', ..] => (Kind::Open(b'}'), 1),
            [closer @ (b')' | b']' | b'}'), ..] => (Kind::Close(*closer), 1),
            [b',', ..] => (Kind::Comma, 1),
            [b'.', b'.', ..]
            | [b'=' | b'!' | b'<' | b'>' | b'+' | b'-' | b'*' | b'|', b'=', ..]
            | [b'=', b'>' | b'~', ..] => (Kind::Other, 2),
            [b'&', b'.', ..] => (Kind::Dot, 2),
            [b'.', ..] => (Kind::Dot, 1),
            [b'=', ..] => (Kind::Assign, 1),
            [b'\n' | b';', ..] => (Kind::End, 1),
            _ => {
                self.is_doubtful |= self.may_start_other_text(bytes, at);
                (Kind::Other, 1)
            }
        };
        let start = if kind == Kind::Symbol { at + 1 } else { at };
        self.tokens.push(Token { kind, range: start..at + length });
        length
    }

    /// Whether a sign may start a pattern, a `%w[list]`, a block of text or a character such as `?(`.
    fn may_start_other_text(&self, bytes: &[u8], at: usize) -> bool {
        let follows_value = self
            .tokens
            .last()
            .is_some_and(|last| matches!(last.kind, Kind::Word | Kind::Number | Kind::Close(_)));
        let has_space_before = at > 0 && bytes[at - 1] == b' ';
        let has_space_after = bytes.get(at + 1).is_none_or(u8::is_ascii_whitespace);
        // `a / b` and `a/b` divide, but `a /b/` passes a pattern.
        let is_operator = follows_value && (has_space_after || !has_space_before);
        match &bytes[at..] {
            [b'/' | b'%', ..] => !is_operator,
            [b'?', ..] => !is_operator && !has_space_after,
            [b'<', b'<', next, ..] => next.is_ascii_uppercase() || b"-~\"'".contains(next),
            [b'`', ..] => true,
            _ => false,
        }
    }
}

/// The length of a name, with the `?` or `!` that a method may end in.
fn word_length(rest: &[u8]) -> usize {
    let length = rest.iter().take_while(|&&byte| is_word(byte)).count();
    match rest[length..] {
        [b'?' | b'!', b'=', ..] => length,
        [b'?' | b'!', ..] if length > 0 && rest[0].is_ascii_lowercase() => length + 1,
        _ => length,
    }
}

/// The length of the string that `rest` starts with, with both of its quote marks.
fn string_length(rest: &[u8], depth: usize) -> Option<usize> {
    let quote = rest[0];
    let mut at = 1;
    loop {
        match rest.get(at..)? {
            [] => return None,
            [b'\\', ..] => at += 2,
            [b'#', b'{', ..] if quote == b'"' => at += 2 + code_length(&rest[at + 2..], depth + 1)?,
            [byte, ..] if *byte == quote => return Some(at + 1),
            _ => at += 1,
        }
    }
}

/// The length of the code inside a string, with the `}` that ends it.
fn code_length(rest: &[u8], depth: usize) -> Option<usize> {
    if depth > MAX_NESTING {
        return None;
    }
    let mut open_braces = 1;
    let mut at = 0;
    while open_braces > 0 {
        match rest.get(at)? {
            b'"' | b'\'' => at += string_length(&rest[at..], depth)? - 1,
            b'{' => open_braces += 1,
            b'}' => open_braces -= 1,
            _ => {}
        }
        at += 1;
    }
    Some(at)
}
