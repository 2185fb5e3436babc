//! Reads a cell as a spreadsheet saves it, in English or in Spanish.

use std::collections::BTreeSet;

use rulepack_pbs::{Encoding, Text, ValueShape, text};

use super::table::{Column, NEXT_LINE};
use crate::render::csv;

/// Why a cell cannot be used, before its place is known.
pub(super) struct Mistake(pub Text);

impl From<Text> for Mistake {
    fn from(reason: Text) -> Self {
        Self(reason)
    }
}

const YES: [&str; 6] = ["true", "verdadero", "yes", "sí", "si", "1"];
const NO: [&str; 4] = ["false", "falso", "no", "0"];

/// Whether a cell is `shown` as it was exported, or as a file that is not UTF-8 can hold it.
pub(super) fn is_untouched(typed: &str, shown: &str) -> bool {
    let as_saved = |letter: char| {
        let is_kept = letter.is_ascii() || Encoding::Windows1252.encode(&letter.to_string()).is_some();
        if is_kept { letter } else { '?' }
    };
    let exported = csv::shown(shown);
    let spellings = [shown.trim(), exported.trim()];
    spellings.contains(&typed)
        || typed.contains('?') && exported.trim().chars().map(as_saved).eq(typed.chars())
}

/// The cell in the words that an export has for it.
pub(super) fn value(typed: &str, column: &Column, has_semicolons: bool) -> Result<String, Mistake> {
    refuse_damaged_accents(typed)?;
    match column.shape {
        _ if typed.is_empty() => Ok(String::new()),
        ValueShape::Whole | ValueShape::Decimal => number(typed, has_semicolons),
        ValueShape::Truth => truth(typed),
        ValueShape::Values => {
            let tidy = |line: &str| Vec::from_iter(line.split(',').map(str::trim)).join(", ");
            Ok(Vec::from_iter(typed.split('|').map(tidy)).join(NEXT_LINE))
        }
        _ => Ok(csv::without_guards(typed)),
    }
}

/// The values to write for a cell, one for each line of the file.
pub(super) fn lines(value: &str, column: &Column) -> Vec<String> {
    let mut lines = if column.repeats { value.split(NEXT_LINE).collect() } else { vec![value] };
    lines.retain(|line| !line.is_empty());
    let is_list = column.shape == ValueShape::Values;
    lines.into_iter().map(|line| if is_list { line.replace(", ", ",") } else { line.to_owned() }).collect()
}

/// Whether two values have the same parts. The game may sort a list, or fill it out.
pub(super) fn have_same_parts(first: &str, second: &str) -> bool {
    let parts = |value: &str| -> BTreeSet<_> {
        value
            .split([',', '|'])
            .map(|part| part.trim().to_lowercase())
            .filter(|part| !part.is_empty())
            .collect()
    };
    parts(first) == parts(second)
}

fn refuse_damaged_accents(typed: &str) -> Result<(), Mistake> {
    // UTF-8 that was opened as Windows-1252 turns back into UTF-8, which real text all but never does.
    let as_old_bytes = || Encoding::Windows1252.encode(typed);
    let is_misread = !typed.is_ascii() && as_old_bytes().is_some_and(|bytes| str::from_utf8(&bytes).is_ok());
    if !is_misread && !typed.contains(char::REPLACEMENT_CHARACTER) {
        return Ok(());
    }
    Err(Mistake(text!(
        "the accents of `{typed}` are damaged; export the sheet again, and open it as UTF-8",
        "las tildes de `{typed}` están dañadas; exporta de nuevo la hoja y ábrela como UTF-8"
    )))
}

fn number(typed: &str, has_semicolons: bool) -> Result<String, Mistake> {
    let digits: String =
        typed.trim_end_matches('%').chars().filter(|letter| !letter.is_whitespace()).collect();
    let thousands_mark = if has_semicolons { '.' } else { ',' };
    let is_thousands =
        |(before, after): (&str, &str)| after.len() == 3 && before.trim_start_matches('-') != "0";
    if digits.rsplit_once(thousands_mark).is_some_and(is_thousands) {
        return Err(Mistake(text!(
            "`{typed}` could be thousands or decimals; format the cell with no thousands separator",
            "`{typed}` puede indicar miles o decimales; da a la celda un formato sin separador de miles"
        )));
    }
    match digits.replace(',', ".").replace('−', "-").parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(number.to_string()),
        _ => Err(Mistake(text!(
            "`{typed}` is not a number; write one, with no unit, and see that the cell is not a date",
            "`{typed}` no es un número; escribe uno, sin unidades, y comprueba que la celda no sea una fecha"
        ))),
    }
}

fn truth(typed: &str) -> Result<String, Mistake> {
    let word = typed.to_lowercase();
    if !YES.contains(&word.as_str()) && !NO.contains(&word.as_str()) {
        return Err(Mistake(text!(
            "`{typed}` is neither yes nor no; write `true` or `false`",
            "`{typed}` no es ni sí ni no; escribe `true` o `false`"
        )));
    }
    Ok(YES.contains(&word.as_str()).to_string())
}
