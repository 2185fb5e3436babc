//! The test that the readers of every file format make on nearly every byte.

/// For each byte, the answer of [`is_word_byte`]. Looking it up is quicker than working it out.
static IS_IN_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < table.len() {
        table[byte] = matches!(byte as u8, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_');
        byte += 1;
    }
    table
};

/// Whether `byte` is an ASCII letter, a digit or `_`.
#[inline]
pub fn is_word_byte(byte: u8) -> bool {
    IS_IN_WORD[usize::from(byte)]
}
