//! Writes CSV that a spreadsheet reads as it was meant.
//!
//! - Text that a spreadsheet would run as a formula gets a leading `'`. Numbers, negative ones too, stay numbers.
//! - Only a [`Cell::number`] gets a decimal comma. A name such as `Mk 1.5` is never changed.

use super::safe;

/// Without this first character, Excel reads a file in the system's old code page and damages its accents.
const BYTE_ORDER_MARK: char = '\u{FEFF}';

/// What separates columns and decimals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// Commas between columns, and decimal points.
    #[default]
    Comma,
    /// Semicolons between columns, and decimal commas, for Excel in Spanish.
    Semicolon,
}

/// One value in a row.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    content: String,
    is_number: bool,
}

impl Cell {
    /// Words, a name or an ID.
    pub fn text(content: impl Into<String>) -> Self {
        Self { content: content.into(), is_number: false }
    }

    /// A number, written with a decimal point if it has decimals.
    pub fn number(digits: impl ToString) -> Self {
        Self { content: digits.to_string(), is_number: true }
    }

    fn written(&self, style: Style) -> String {
        if self.is_number && style == Style::Semicolon {
            return self.content.replace('.', ",");
        }
        shown(&self.content)
    }
}

/// What a cell holds for this text.
pub(crate) fn shown(text: &str) -> String {
    let text = safe(text).replace('\t', " ");
    // A spreadsheet that expects the other style starts a new cell after each `;`.
    let parts: Vec<String> = text.split(';').map(without_formula).collect();
    parts.join(";")
}

/// A cell's text without the marks that keep it from being a formula.
pub(crate) fn without_guards(cell: &str) -> String {
    let unguarded =
        |part| str::strip_prefix(part, '\'').filter(|rest| without_formula(rest) != *rest).unwrap_or(part);
    Vec::from_iter(cell.split(';').map(unguarded)).join(";")
}

fn without_formula(text: &str) -> String {
    let start = text.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '"');
    let is_number = text.parse().is_ok_and(f64::is_finite);
    if start.starts_with(['=', '+', '-', '@']) && !is_number { format!("'{text}") } else { text.to_owned() }
}

/// The rows as CSV. [`Style::Semicolon`] is meant for Excel, so it starts with a byte order mark.
pub fn write(rows: &[Vec<Cell>], style: Style) -> String {
    match style {
        Style::Comma => lines(rows, style),
        Style::Semicolon => write_marked(rows, style),
    }
}

/// The rows as CSV, with a byte order mark in either style.
pub fn write_marked(rows: &[Vec<Cell>], style: Style) -> String {
    format!("{BYTE_ORDER_MARK}{}", lines(rows, style))
}

fn lines(rows: &[Vec<Cell>], style: Style) -> String {
    let mut builder = csv::WriterBuilder::new();
    builder.flexible(true).terminator(csv::Terminator::CRLF);
    match style {
        // The crate also quotes a cell that has the comment character. That keeps a `;` in its cell
        // when a spreadsheet that expects semicolons opens the file.
        Style::Comma => builder.delimiter(b',').comment(Some(b';')),
        Style::Semicolon => builder.delimiter(b';'),
    };
    let mut writer = builder.from_writer(Vec::new());
    for row in rows {
        let cells = row.iter().map(|cell| cell.written(style));
        writer.write_record(cells).expect("writing to memory cannot fail");
    }
    let bytes = writer.into_inner().expect("writing to memory cannot fail");
    String::from_utf8_lossy(&bytes).into_owned()
}

#[cfg(test)]
mod tests {
    use super::{Cell, Style, write};

    fn line(texts: &[&str]) -> String {
        write(&[texts.iter().map(|&text| Cell::text(text)).collect()], Style::Comma)
    }

    #[test]
    fn formulas_stay_text_and_numbers_stay_numbers() {
        assert_eq!(line(&["=1+1", " @x", "-2.5", "-2+3", "a;=b"]), "'=1+1,' @x,-2.5,'-2+3,\"a;'=b\"\r\n");
    }

    #[test]
    fn commas_and_quotes_are_quoted() {
        assert_eq!(line(&["a,b", "say \"x\""]), "\"a,b\",\"say \"\"x\"\"\"\r\n");
    }

    #[test]
    fn only_numbers_get_a_decimal_comma() {
        let row = vec![Cell::number(-2.5), Cell::text("Mk 1.5"), Cell::text("a;b"), Cell::text("=1")];
        assert_eq!(write(&[row], Style::Semicolon), "\u{FEFF}-2,5;Mk 1.5;\"a;b\";'=1\r\n");
    }
}
