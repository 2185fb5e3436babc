//! Converts between byte offsets and the lines and UTF-16 columns that editors count in.
//!
//! - A line ends in LF, CRLF or CR.
//! - A position past the end of its line or of the text, or inside a character, moves back to the nearest place.

/// A place in a text, as an editor counts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct TextPosition {
    /// Counted from 0.
    pub line: u32,
    /// Counted from 0, in UTF-16 units.
    pub column: u32,
}

impl TextPosition {
    /// The position at this line and column.
    pub fn new(line: u32, column: u32) -> Self {
        Self { line, column }
    }
}

/// Where each line of a text starts. Its methods must be given that same text.
#[derive(Clone, Debug)]
pub struct LineIndex {
    starts: Vec<usize>,
}

impl LineIndex {
    /// Finds the lines of `text`.
    pub fn of(text: &str) -> Self {
        let bytes = text.as_bytes();
        let mut starts = vec![0];
        for at in memchr::memchr2_iter(b'\n', b'\r', bytes) {
            // In CRLF it is the LF that ends the line.
            if !bytes[at..].starts_with(b"\r\n") {
                starts.push(at + 1);
            }
        }
        Self { starts }
    }

    /// The position of a byte offset.
    pub fn position(&self, text: &str, offset: usize) -> TextPosition {
        let offset = text.floor_char_boundary(offset);
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        let before = text[self.starts[line]..offset].trim_end_matches('\r');
        TextPosition::new(line as u32, before.encode_utf16().count() as u32)
    }

    /// The byte offset of a position.
    pub fn offset(&self, text: &str, position: TextPosition) -> usize {
        let Some(&start) = self.starts.get(position.line as usize) else { return text.len() };
        let mut units = 0;
        for (at, character) in text[start..].char_indices() {
            units += character.len_utf16();
            if units > position.column as usize || matches!(character, '\r' | '\n') {
                return start + at;
            }
        }
        text.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_utf16_units_with_any_line_end() {
        let text = "é😀x\r\nb\rc\n";
        let lines = LineIndex::of(text);
        for (offset, line, column) in
            [(0, 0, 0), (2, 0, 1), (6, 0, 3), (7, 0, 4), (9, 1, 0), (11, 2, 0), (13, 3, 0)]
        {
            assert_eq!(lines.position(text, offset), TextPosition { line, column });
            assert_eq!(lines.offset(text, TextPosition { line, column }), offset);
        }
        for (line, column, offset) in [(0, 2, 2), (0, 99, 7), (9, 0, 13)] {
            assert_eq!(lines.offset(text, TextPosition { line, column }), offset);
        }
    }
}
