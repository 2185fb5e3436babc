//! Converts between byte offsets and the protocol's lines and UTF-16 columns.
//!
//! - A line ends in LF, CRLF or CR.
//! - A position past the end of its line or of the text, or inside a character, moves back to the nearest place.

use super::protocol::Position;

/// Where each line of a text starts.
pub struct Lines(Vec<usize>);

impl Lines {
    pub fn of(text: &str) -> Self {
        let bytes = text.as_bytes();
        let ends = memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|&at| !bytes[at..].starts_with(b"\r\n"));
        Self(std::iter::once(0).chain(ends.map(|at| at + 1)).collect())
    }

    pub fn position(&self, text: &str, offset: usize) -> Position {
        let offset = text.floor_char_boundary(offset);
        let line = self.0.partition_point(|&start| start <= offset) - 1;
        let before = text[self.0[line]..offset].trim_end_matches('\r');
        Position { line: line as u32, character: before.encode_utf16().count() as u32 }
    }

    pub fn offset(&self, text: &str, position: Position) -> usize {
        let Some(&start) = self.0.get(position.line as usize) else { return text.len() };
        let mut units = 0;
        let stop = text[start..].find(|c: char| {
            units += c.len_utf16();
            units > position.character as usize || matches!(c, '\r' | '\n')
        });
        stop.map_or(text.len(), |length| start + length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_utf16_units_with_any_line_end() {
        let text = "é😀x\r\nb\rc\n";
        let lines = Lines::of(text);
        for (offset, line, character) in
            [(0, 0, 0), (2, 0, 1), (6, 0, 3), (7, 0, 4), (9, 1, 0), (11, 2, 0), (13, 3, 0)]
        {
            assert_eq!(lines.position(text, offset), Position { line, character });
            assert_eq!(lines.offset(text, Position { line, character }), offset);
        }
        for (line, character, offset) in [(0, 2, 2), (0, 99, 7), (9, 0, 13)] {
            assert_eq!(lines.offset(text, Position { line, character }), offset);
        }
    }
}
