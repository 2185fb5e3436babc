//! Turns a file's bytes into text, however an editor saved them, and back.
//!
//! - Decoding never fails. A byte that is not UTF-8 is read as Windows-1252.
//! - [`Decoded::to_bytes`] gives back the input exactly, for any bytes.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use serde::{Deserialize, Serialize};

/// The byte order mark.
const BOM: &str = "\u{FEFF}";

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
        match self {
            Self::Utf8 => Some(text.into()),
            Self::Utf8Bom => Some([BOM, text].concat().into_bytes()),
            Self::Utf16Le => Some(utf16(text, u16::to_le_bytes)),
            Self::Utf16Be => Some(utf16(text, u16::to_be_bytes)),
            Self::Windows1252 => {
                let (bytes, _, has_lost_characters) = WINDOWS_1252.encode(text);
                if has_lost_characters { None } else { Some(bytes.into_owned()) }
            }
            Self::Damaged => None,
        }
    }
}

/// encoding_rs reads UTF-16, but does not write it.
fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    BOM.encode_utf16().chain(text.encode_utf16()).flat_map(to_bytes).collect()
}

/// A file's text, with what is needed to restore its bytes.
#[derive(Clone, Debug)]
pub struct Decoded {
    text: String,
    encoding: Encoding,
    is_utf16: bool,
    first_not_utf8: Option<usize>,
    /// The bytes of a damaged file, which its text cannot give back. It is empty for any other file.
    damaged_bytes: Vec<u8>,
}

impl Decoded {
    /// Decodes any bytes.
    pub fn new(bytes: &[u8]) -> Self {
        let (stored_as, bom_length) =
            encoding_rs::Encoding::for_bom(bytes).unwrap_or((guess_encoding(bytes), 0));
        let has_bom = bom_length > 0;
        let body = &bytes[bom_length..];
        let mut decoded = if stored_as == UTF_8 {
            Self::of_utf8(body, has_bom)
        } else {
            Self::of_utf16(body, stored_as, has_bom)
        };
        if decoded.encoding == Encoding::Damaged {
            decoded.damaged_bytes = bytes.to_vec();
        }
        decoded
    }

    fn of_utf8(body: &[u8], has_bom: bool) -> Self {
        let Some(text) = UTF_8.decode_without_bom_handling_and_without_replacement(body) else {
            return Self::of_mixed(body, has_bom);
        };
        let encoding = if has_bom { Encoding::Utf8Bom } else { Encoding::Utf8 };
        Self {
            text: text.into_owned(),
            encoding,
            is_utf16: false,
            first_not_utf8: None,
            damaged_bytes: Vec::new(),
        }
    }

    /// Reads Windows-1252, and the files that two editors have saved, with some accents in each encoding.
    fn of_mixed(body: &[u8], has_bom: bool) -> Self {
        let mut text = String::with_capacity(body.len());
        let mut has_utf8 = has_bom;
        for chunk in body.utf8_chunks() {
            has_utf8 |= !chunk.valid().is_ascii();
            text.push_str(chunk.valid());
            let (others, _) = WINDOWS_1252.decode_without_bom_handling(chunk.invalid());
            text.push_str(&others);
        }
        let encoding = if has_utf8 { Encoding::Damaged } else { Encoding::Windows1252 };
        let first_not_utf8 = Some(encoding_rs::Encoding::utf8_valid_up_to(body));
        Self { text, encoding, is_utf16: false, first_not_utf8, damaged_bytes: Vec::new() }
    }

    fn of_utf16(body: &[u8], stored_as: &'static encoding_rs::Encoding, has_bom: bool) -> Self {
        let (text, has_errors) = stored_as.decode_without_bom_handling(body);
        let encoding = if has_errors || !has_bom {
            Encoding::Damaged
        } else if stored_as == UTF_16LE {
            Encoding::Utf16Le
        } else {
            Encoding::Utf16Be
        };
        Self {
            text: text.into_owned(),
            encoding,
            is_utf16: true,
            first_not_utf8: Some(0),
            damaged_bytes: Vec::new(),
        }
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
        self.encoding
    }

    /// Whether the file was stored as UTF-16.
    pub fn is_utf16(&self) -> bool {
        self.is_utf16
    }

    /// The offset in the text of the first character that was not stored as UTF-8.
    pub fn first_not_utf8(&self) -> Option<usize> {
        self.first_not_utf8
    }

    /// The bytes that were decoded.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.encoding.encode(&self.text).unwrap_or_else(|| self.damaged_bytes.clone())
    }
}

/// The encoding of a file with no byte order mark. In UTF-16, each ASCII character has a zero byte beside it.
fn guess_encoding(bytes: &[u8]) -> &'static encoding_rs::Encoding {
    match bytes {
        [1..=0x7F, 0, 1..=0x7F, 0, ..] => UTF_16LE,
        [0, 1..=0x7F, 0, 1..=0x7F, ..] => UTF_16BE,
        _ => UTF_8,
    }
}
