//! Finds the scripts inside `Scripts.rxdata` and `PluginScripts.rxdata`.
//!
//! Both are Ruby Marshal dumps in which each script is a string that holds a zlib stream. Only those strings
//! are read, so neither nesting nor the objects around them matter.

use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

pub(super) fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x04\x08[")
}

/// Each zlib stream. The last is cut short if the file is.
pub(super) fn streams(mut rest: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        loop {
            // Marshal starts a string with a quote mark and its length.
            let quote = rest.iter().position(|&byte| byte == b'"')?;
            rest = &rest[quote + 1..];
            // A zlib stream has at least 8 bytes, and starts with one of four headers.
            if let Some((length @ 8.., body @ [0x78, 0x01 | 0x5E | 0x9C | 0xDA, ..])) = length(rest) {
                let (stream, after) = body.split_at(length.min(body.len()));
                rest = after;
                return Some(stream);
            }
        }
    })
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
