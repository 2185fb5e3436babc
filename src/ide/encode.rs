//! Turns a file's edited text back into bytes.
//!
//! - The file keeps its encoding and its byte order mark.
//! - In a file with mixed or damaged bytes, each character that was not touched keeps the bytes that it had.
//! - The bytes always read back as the text. If they would not, there are none.

use rulepack_pbs::{Decoded, Encoding};
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::project::BOM;

/// A changed stretch with more characters than this is written anew, since comparing it would take too long.
const MAX_COMPARED: usize = 10_000;

/// The first character of a text that its file cannot store.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Misfit {
    pub character: char,
    /// Counted from 1.
    pub line: usize,
}

/// The bytes of a file that holds `saved`, once its text is `text`.
///
/// A text that starts with a byte order mark asks for UTF-8, whatever the file had.
pub(super) fn encode_like(saved: &[u8], text: &str) -> Result<Vec<u8>, Misfit> {
    if text.starts_with(BOM) {
        return Ok(text.into());
    }
    let old = Decoded::new(saved);
    let bytes = match old.encoding() {
        Encoding::Damaged => DamagedFile::new(saved, &old).with_text(text),
        encoding => encoding.encode(text).ok_or_else(|| first_misfit(text, encoding))?,
    };
    // Two characters of one encoding may together spell one of another.
    let read_back = Decoded::new(&bytes);
    let mut read = read_back.text().chars();
    match text.char_indices().find(|&(_, typed)| read.next() != Some(typed)) {
        Some((offset, character)) => Err(Misfit::at(text, offset, character)),
        None => Ok(bytes),
    }
}

impl Misfit {
    fn at(text: &str, offset: usize, character: char) -> Self {
        Self { character, line: text[..offset].matches('\n').count() + 1 }
    }
}

fn first_misfit(text: &str, encoding: Encoding) -> Misfit {
    let fits = |character: char| character.is_ascii() || encoding.encode(&character.to_string()).is_some();
    let (offset, character) =
        text.char_indices().find(|&(_, character)| !fits(character)).unwrap_or_default();
    Misfit::at(text, offset, character)
}

/// A file whose text alone does not give back its bytes.
struct DamagedFile<'a> {
    bom: &'a [u8],
    text: &'a str,
    /// The bytes of each character of the text.
    stored: Vec<&'a [u8]>,
    /// How to write a new character in UTF-16, if the file is in that.
    utf16: Option<fn(u16) -> [u8; 2]>,
}

impl<'a> DamagedFile<'a> {
    fn new(saved: &'a [u8], decoded: &'a Decoded) -> Self {
        let bom_length = match saved {
            [0xEF, 0xBB, 0xBF, ..] => 3,
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => 2,
            _ => 0,
        };
        let is_big_endian = matches!(saved, [0xFE | 0, ..]);
        let utf16 =
            decoded.is_utf16().then_some(if is_big_endian { u16::to_be_bytes } else { u16::to_le_bytes });
        let (bom, mut rest) = saved.split_at(bom_length);
        let mut stored = Vec::new();
        let mut characters = decoded.text().chars().peekable();
        while let Some(character) = characters.next() {
            let length = if characters.peek().is_none() {
                // A file that was cut off ends in a part of a character.
                rest.len()
            } else if decoded.is_utf16() {
                2 * character.len_utf16()
            } else if rest.starts_with(character.encode_utf8(&mut [0; 4]).as_bytes()) {
                character.len_utf8()
            } else {
                1
            };
            let (bytes, after) = rest.split_at(length.min(rest.len()));
            stored.push(bytes);
            rest = after;
        }
        Self { bom, text: decoded.text(), stored, utf16 }
    }

    fn with_text(&self, text: &str) -> Vec<u8> {
        let old_lines: Vec<_> = self.text.split_inclusive(['\n', '\r']).collect();
        let new_lines: Vec<_> = text.split_inclusive(['\n', '\r']).collect();
        let mut bytes = self.bom.to_vec();
        let mut rest = self.stored.as_slice();
        let mut write = |old: &str, new: &str| {
            let (stored, after) = rest.split_at(old.chars().count());
            self.write_stretch(old, stored, new, &mut bytes);
            rest = after;
        };
        for step in capture_diff_slices(Algorithm::Patience, &old_lines, &new_lines) {
            let old = &old_lines[step.old_range()];
            let new = &new_lines[step.new_range()];
            if old.len() == new.len() {
                for (old_line, new_line) in old.iter().zip(new) {
                    write(old_line, new_line);
                }
            } else {
                write(&old.concat(), &new.concat());
            }
        }
        bytes
    }

    /// Writes `new` in place of `old`, whose characters were `stored` so.
    fn write_stretch(&self, old: &str, stored: &[&[u8]], new: &str, bytes: &mut Vec<u8>) {
        if old == new {
            return bytes.extend(stored.concat());
        }
        let new: Vec<_> = new.chars().collect();
        if stored.len().max(new.len()) > MAX_COMPARED {
            return self.write_typed(&new, bytes);
        }
        let old: Vec<_> = old.chars().collect();
        for step in capture_diff_slices(Algorithm::Myers, &old, &new) {
            match step.tag() {
                DiffTag::Equal => bytes.extend(stored[step.old_range()].concat()),
                _ => self.write_typed(&new[step.new_range()], bytes),
            }
        }
    }

    fn write_typed(&self, characters: &[char], bytes: &mut Vec<u8>) {
        let text = String::from_iter(characters);
        match self.utf16 {
            Some(to_bytes) => bytes.extend(text.encode_utf16().flat_map(to_bytes)),
            None => bytes.extend(text.bytes()),
        }
    }
}
