//! The grammars of single values and of rows, written with nom.
//!
//! - Each function looks only at text. What to report about it is for the caller to say.

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, tag_no_case, take_till, take_while_m_n};
use nom::character::complete::{char, digit0, digit1, none_of, one_of};
use nom::combinator::{all_consuming, eof, opt, recognize, rest, value, verify};
use nom::multi::{many0_count, many1_count, separated_list1};
use nom::sequence::separated_pair;
use nom::{IResult, Parser};

/// What a parser of text gives. A failure needs no details.
type Parsed<'a, T> = IResult<&'a str, T, ()>;

/// The same for a grammar that is all ASCII, since bytes are quicker to walk than characters.
type ParsedBytes<'a, T> = IResult<&'a [u8], T, ()>;

/// Whether `text` is digits, perhaps after a minus sign.
pub(crate) fn is_whole(text: &str) -> bool {
    let number: ParsedBytes<_> = (opt(char('-')), digit1, eof).parse(text.as_bytes());
    number.is_ok()
}

/// Whether `text` is digits with at most one point, perhaps after a minus sign. `.6` and `5.` pass.
pub(crate) fn is_decimal(text: &str) -> bool {
    let with_whole_part = recognize((digit1, opt((char('.'), digit0))));
    let only_fraction = recognize((char('.'), digit1));
    let unsigned = alt((with_whole_part, only_fraction));
    let number: ParsedBytes<_> = (opt(char('-')), unsigned, eof).parse(text.as_bytes());
    number.is_ok()
}

/// Whether `text` is a number written as `12,500`.
pub(crate) fn has_thousands_commas(text: &str) -> bool {
    let digits = |least, most| take_while_m_n(least, most, |c: char| c.is_ascii_digit());
    let group = (char(','), digits(3, 3));
    let number: Parsed<_> = (digits(1, 3), many1_count(group), eof).parse(text);
    number.is_ok()
}

/// What a word for yes or no means.
pub(crate) fn truth(word: &str) -> Option<bool> {
    let yes = alt((tag_no_case("true"), tag_no_case("yes"), tag_no_case("y"), tag_no_case("1")));
    let no = alt((tag_no_case("false"), tag_no_case("no"), tag_no_case("n"), tag_no_case("0")));
    let meaning: ParsedBytes<_> =
        all_consuming(alt((value(true, yes), value(false, no)))).parse(word.as_bytes());
    meaning.ok().map(|(_, meaning)| meaning)
}

/// The length of the first value of a list: all before the first comma that is not between quote marks.
#[inline(always)]
pub(crate) fn first_value_length(list: &str) -> usize {
    // Nearly every value ends before any quote mark, and this runs for each value of a game.
    match first_comma_or_quote(list.as_bytes()) {
        None => list.len(),
        Some(end) if list.as_bytes()[end] == b',' => end,
        Some(_) => value_with_quotes(list).map_or(list.len(), |(_, first)| first.len()),
    }
}

/// Looks at eight bytes at once. Values are so short that a call of `memchr2` would take longer.
#[inline(always)]
fn first_comma_or_quote(bytes: &[u8]) -> Option<usize> {
    let (words, tail) = bytes.as_chunks::<8>();
    for (index, &word) in words.iter().enumerate() {
        let word = u64::from_le_bytes(word);
        let marks = mark_first(b',', word) | mark_first(b'"', word);
        if marks != 0 {
            return Some(index * 8 + marks.trailing_zeros() as usize / 8);
        }
    }
    let in_tail = tail.iter().position(|&byte| byte == b',' || byte == b'"')?;
    Some(words.len() * 8 + in_tail)
}

/// A number whose lowest bit that is set is in the first byte of `word` that is `wanted`, or 0 if none is.
fn mark_first(wanted: u8, word: u64) -> u64 {
    let in_each_byte = |byte| u64::from_le_bytes([byte; 8]);
    let zero_where_equal = word ^ in_each_byte(wanted);
    // Only 0 gains its top bit when 1 is taken from it.
    zero_where_equal.wrapping_sub(in_each_byte(1)) & !zero_where_equal & in_each_byte(0x80)
}

#[cold]
fn value_with_quotes(list: &str) -> Parsed<'_, &str> {
    // Essentials takes `\"` for a part of the text only in a value that starts with a quote mark.
    let has_escapes = list.trim_start_matches(crate::syntax::is_space).starts_with('"');
    let escaped_mark = verify(tag("\\\""), move |_: &str| has_escapes);
    let inside = many0_count(alt((escaped_mark, recognize(none_of("\"")))));
    // A mark that is never closed runs to the end of the line.
    let quoted = recognize((char('"'), inside, opt(char('"'))));
    recognize(many0_count(alt((quoted, is_not(",\""))))).parse(list)
}

/// The two sides of a row of `ID = values`.
pub(crate) fn assignment(row: &str) -> Option<(&str, &str)> {
    let sides: Parsed<_> = separated_pair(take_till(|c| c == '='), char('='), rest).parse(row);
    sides.ok().map(|(_, sides)| sides)
}

/// The species and the number in a form's header of `SPECIES-1` or `SPECIES 1`, as old versions have it.
pub(crate) fn old_form_header(header: &str) -> Option<(&str, &str)> {
    let species = take_till(|c| matches!(c, '-' | ' ' | ','));
    let number = take_till(|c| c == ',');
    let parts: Parsed<_> = all_consuming(separated_pair(species, one_of("- "), number)).parse(header);
    parts.ok().map(|(_, parts)| parts)
}

/// The fields of a row that has `;` between them. Empty fields are kept.
pub(crate) fn semicolon_fields(row: &str) -> Vec<&str> {
    let fields: Parsed<_> = separated_list1(char(';'), take_till(|c| c == ';')).parse(row);
    fields.map(|(_, fields)| fields).unwrap_or_default()
}
