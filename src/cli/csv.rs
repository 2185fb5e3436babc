//! Writes CSV that a spreadsheet reads as it was meant.
//!
//! - A field that a spreadsheet would run as a formula gets a leading `'`. Numbers, negative ones too, stay numbers.

use super::render::safe;

/// One line, with its line break.
pub fn line<S: AsRef<str>>(fields: impl IntoIterator<Item = S>) -> String {
    fields.into_iter().map(|text| field(text.as_ref())).collect::<Vec<_>>().join(",") + "\r\n"
}

fn field(text: &str) -> String {
    let is_formula = |text: &str| {
        text.trim_start_matches(|c: char| c.is_whitespace() || c == '"').starts_with(['=', '+', '-', '@'])
            && !text.parse().is_ok_and(f64::is_finite)
    };
    // Where the list separator is `;`, as in Spanish, a spreadsheet starts a cell after each one.
    let text = safe(text).replace('\t', " ");
    let parts = text.split(';').map(|part| if is_formula(part) { format!("'{part}") } else { part.into() });
    let text = parts.collect::<Vec<_>>().join(";");
    if text.contains([',', ';', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

#[cfg(test)]
mod tests {
    use super::line;

    #[test]
    fn formulas_stay_text_and_numbers_stay_numbers() {
        assert_eq!(line(["=1+1", " @x", "-2.5", "-2+3", "a;=b"]), "'=1+1,' @x,-2.5,'-2+3,\"a;'=b\"\r\n");
    }

    #[test]
    fn commas_and_quotes_are_quoted() {
        assert_eq!(line(["a,b", "say \"x\""]), "\"a,b\",\"say \"\"x\"\"\"\r\n");
    }
}
