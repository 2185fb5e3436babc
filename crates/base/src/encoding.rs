//! Turns a file's bytes into text, however an editor saved them, and back.
//!
//! - Decoding never fails. A byte that is not UTF-8 is read as Windows-1252.
//! - [`Decoded::to_bytes`] gives back the input exactly, for any bytes.

use serde::{Deserialize, Serialize};

const BOM: char = '\u{FEFF}';

/// How a file was stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Encoding {
    /// UTF-8 with no byte order mark.
    #[default]
    Utf8,
    /// UTF-8 after a byte order mark.
    Utf8Bom,
    /// Little-endian UTF-16 after a byte order mark, which Notepad calls "Unicode".
    Utf16Le,
    /// Big-endian UTF-16 after a byte order mark.
    Utf16Be,
    /// Windows-1252, which Notepad calls "ANSI".
    Windows1252,
    /// Damaged or mixed: the text alone cannot be turned back into the same bytes.
    Damaged,
}

impl Encoding {
    /// The bytes of a file with this text, or `None` if this encoding cannot store it.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        let unit = match self {
            Self::Utf8 => return Some(text.into()),
            Self::Utf8Bom => Unit::Byte,
            Self::Utf16Le => Unit::LittleEndian,
            Self::Utf16Be => Unit::BigEndian,
            Self::Windows1252 => {
                let (bytes, _, lossy) = encoding_rs::WINDOWS_1252.encode(text);
                return (!lossy).then(|| bytes.into_owned());
            }
            Self::Damaged => return None,
        };
        let mut bytes = Vec::with_capacity(text.len());
        std::iter::once(BOM).chain(text.chars()).for_each(|c| unit.push(c, &mut bytes));
        Some(bytes)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Unit {
    Byte,
    LittleEndian,
    BigEndian,
}

impl Unit {
    fn push(self, c: char, bytes: &mut Vec<u8>) {
        match self {
            Self::Byte => bytes.extend(c.encode_utf8(&mut [0; 4]).bytes()),
            _ => bytes.extend(c.encode_utf16(&mut [0; 2]).iter().flat_map(|&unit| self.pair(unit))),
        }
    }

    fn pair(self, unit: u16) -> [u8; 2] {
        if self == Self::BigEndian { unit.to_be_bytes() } else { unit.to_le_bytes() }
    }
}

/// Bytes that were invalid, and the offset of the character that stands for them.
#[derive(Clone, Copy, Debug)]
struct Stray {
    at: usize,
    bytes: [u8; 2],
    length: u8,
}

/// A file's text, with what is needed to restore its bytes.
#[derive(Clone, Debug)]
pub struct Decoded {
    text: String,
    unit: Unit,
    bom: bool,
    strays: Vec<Stray>,
}

impl Decoded {
    /// Decodes any bytes.
    pub fn new(bytes: &[u8]) -> Self {
        let (unit, bom, body) = match bytes {
            [0xEF, 0xBB, 0xBF, body @ ..] => (Unit::Byte, true, body),
            [0xFF, 0xFE, body @ ..] => (Unit::LittleEndian, true, body),
            [0xFE, 0xFF, body @ ..] => (Unit::BigEndian, true, body),
            [1..=0x7F, 0, 1..=0x7F, 0, ..] => (Unit::LittleEndian, false, bytes),
            [0, 1..=0x7F, 0, 1..=0x7F, ..] => (Unit::BigEndian, false, bytes),
            _ => (Unit::Byte, false, bytes),
        };
        let mut decoded = Self { text: String::with_capacity(body.len()), unit, bom, strays: Vec::new() };
        match (unit, std::str::from_utf8(body)) {
            (Unit::Byte, Ok(text)) => decoded.text.push_str(text),
            (Unit::Byte, Err(_)) => decoded.read_mixed(body),
            _ => decoded.read_pairs(body),
        }
        decoded
    }

    fn read_mixed(&mut self, body: &[u8]) {
        for chunk in body.utf8_chunks() {
            self.text.push_str(chunk.valid());
            for &byte in chunk.invalid() {
                self.strays.push(Stray { at: self.text.len(), bytes: [byte, 0], length: 1 });
                self.text.push_str(&encoding_rs::WINDOWS_1252.decode_without_bom_handling(&[byte]).0);
            }
        }
    }

    fn read_pairs(&mut self, body: &[u8]) {
        let unit = self.unit;
        let (pairs, odd) = body.as_chunks::<2>();
        let from_pair = if unit == Unit::BigEndian { u16::from_be_bytes } else { u16::from_le_bytes };
        for c in char::decode_utf16(pairs.iter().copied().map(from_pair)) {
            match c {
                Ok(c) => self.text.push(c),
                Err(error) => self.push_unreadable(unit.pair(error.unpaired_surrogate()), 2),
            }
        }
        if let [byte] = *odd {
            self.push_unreadable([byte, 0], 1);
        }
    }

    fn push_unreadable(&mut self, bytes: [u8; 2], length: u8) {
        self.strays.push(Stray { at: self.text.len(), bytes, length });
        self.text.push(char::REPLACEMENT_CHARACTER);
    }

    /// The text, without a byte order mark.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text, without a byte order mark.
    pub fn into_text(self) -> String {
        self.text
    }

    /// How the file was stored.
    pub fn encoding(&self) -> Encoding {
        let only_strays = || self.text.chars().filter(|c| !c.is_ascii()).count() == self.strays.len();
        match (self.unit, self.bom, self.strays.is_empty()) {
            (Unit::Byte, false, true) => Encoding::Utf8,
            (Unit::Byte, true, true) => Encoding::Utf8Bom,
            (Unit::Byte, false, false) if only_strays() => Encoding::Windows1252,
            (Unit::LittleEndian, true, true) => Encoding::Utf16Le,
            (Unit::BigEndian, true, true) => Encoding::Utf16Be,
            _ => Encoding::Damaged,
        }
    }

    /// Whether the file was stored as UTF-16.
    pub fn is_utf16(&self) -> bool {
        self.unit != Unit::Byte
    }

    /// The offset in the text of the first character that was not stored as UTF-8.
    pub fn first_not_utf8(&self) -> Option<usize> {
        if self.is_utf16() { Some(0) } else { self.strays.first().map(|stray| stray.at) }
    }

    /// The bytes that were decoded.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.text.len());
        if self.bom {
            self.unit.push(BOM, &mut bytes);
        }
        let mut strays = self.strays.iter().peekable();
        for (at, c) in self.text.char_indices() {
            match strays.next_if(|stray| stray.at == at) {
                Some(stray) => bytes.extend(&stray.bytes[..stray.length.into()]),
                None => self.unit.push(c, &mut bytes),
            }
        }
        bytes
    }
}
