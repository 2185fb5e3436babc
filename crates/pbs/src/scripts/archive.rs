//! Finds the scripts inside `Scripts.rxdata` and `PluginScripts.rxdata`.
//!
//! Both are Ruby Marshal dumps in which each script is a string that holds a zlib stream. Only those strings
//! and the names before them are read, so neither nesting nor the objects around them matter.

use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

pub(super) fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x04\x08[")
}

/// What matters in an archive.
pub(super) enum Part<'a> {
    /// The name of a plugin, whose scripts follow.
    Plugin(&'a [u8]),
    /// A script's title, and its zlib stream. The last stream is cut short if the file is.
    Script { title: &'a [u8], stream: &'a [u8] },
}

/// The longest that a title or a plugin's name is taken to be.
const LONGEST_NAME: usize = 255;

pub(super) fn parts(mut rest: &[u8]) -> impl Iterator<Item = Part<'_>> {
    std::iter::from_fn(move || {
        let mut title: &[u8] = &[];
        loop {
            // Marshal starts a string with a quote mark and its length.
            let quote = rest.iter().position(|&byte| byte == b'"')?;
            let before = &rest[..quote];
            rest = &rest[quote + 1..];
            let Some((length, body)) = length(rest) else { continue };
            let (string, after) = body.split_at(length.min(body.len()));
            // A zlib stream has at least 8 bytes, and starts with one of four headers.
            if length >= 8 && matches!(body, [0x78, 0x01 | 0x5E | 0x9C | 0xDA, ..]) {
                rest = after;
                return Some(Part::Script { title, stream: string });
            }
            // The quote mark may be a byte of a number or of a name, so the string is not passed over.
            let next = after_encoding(after);
            if length > LONGEST_NAME {
                continue;
            }
            // A plugin is a list of three: its name, a hash and its scripts.
            let starts_a_triple = before.ends_with(b"[\x08I") || before.ends_with(b"[\x08");
            if starts_a_triple && next.starts_with(b"{") {
                return Some(Part::Plugin(string));
            }
            if next.starts_with(b"\"") || next.starts_with(b"I\"") {
                title = string;
            }
        }
    })
}

/// What follows a string, after the mark of its encoding if it has one.
fn after_encoding(after: &[u8]) -> &[u8] {
    match after {
        [6, b':', 6, b'E', b'T' | b'F', rest @ ..] | [6, b';', _, b'T' | b'F', rest @ ..] => rest,
        _ => after,
    }
}

/// Each zlib stream.
pub(super) fn streams(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    parts(bytes).filter_map(|part| if let Part::Script { stream, .. } = part { Some(stream) } else { None })
}

/// Marshal's form of a positive number, and what follows it.
fn length(bytes: &[u8]) -> Option<(usize, &[u8])> {
    match *bytes.first()? {
        // That many bytes follow, lowest first.
        size @ 1..=4 => {
            let (digits, rest) = bytes[1..].split_at_checked(size.into())?;
            Some((digits.iter().rev().fold(0, |sum, &digit| sum << 8 | usize::from(digit)), rest))
        }
        // A small number is stored in this byte, plus 5.
        small @ 5..=127 => Some((usize::from(small - 5), &bytes[1..])),
        _ => None,
    }
}

/// At most `limit` bytes of a stream's text, and whether that is all of it.
pub(super) fn inflate(stream: &[u8], limit: usize) -> (Vec<u8>, bool) {
    match decompress_to_vec_zlib_with_limit(stream, limit) {
        Ok(text) => (text, true),
        Err(error) => (error.output, false),
    }
}
