//! Codecs for numbers.

use serde_json::Value;

use super::reject::{reject, take};
use crate::context::Context;
use crate::csv::{Cell, Cells};
use crate::schema::Codec;
use crate::values::{is_decimal, is_whole};
use crate::{Data, Diagnostic, Fix, Safety, Species, Version, checks, text};

/// A whole number.
pub(crate) struct Int;

impl Codec for Int {
    type Out = i32;

    fn grammar() -> String {
        "integer".into()
    }

    fn read(cells: &mut Cells, cx: &mut Context) -> Option<i32> {
        whole_number(i32::MIN, cells, cx)
    }

    fn write(value: &i32, _: &Data) -> Value {
        Value::from(*value)
    }
}

/// A whole number from 0.
pub(crate) struct Uint;

impl Codec for Uint {
    type Out = u32;

    fn grammar() -> String {
        "whole".into()
    }

    fn read(cells: &mut Cells, cx: &mut Context) -> Option<u32> {
        whole_number(0, cells, cx).map(i32::unsigned_abs)
    }

    fn write(value: &u32, _: &Data) -> Value {
        Value::from(*value)
    }
}

/// A whole number from 1.
pub(crate) struct Pos;

impl Codec for Pos {
    type Out = u32;

    fn grammar() -> String {
        "positive".into()
    }

    fn read(cells: &mut Cells, cx: &mut Context) -> Option<u32> {
        if cx.version >= Version::V19 {
            return whole_number(1, cells, cx).map(i32::unsigned_abs);
        }
        // Older compilers accept 0 nearly everywhere.
        let span = cells.next_span();
        let number = Uint::read(cells, cx)?;
        if number == 0 && cx.kind.is::<Species>() {
            checks::limits::zero(cells.key, span, Version::V18, cx);
        }
        Some(number)
    }

    fn write(value: &u32, _: &Data) -> Value {
        Value::from(*value)
    }
}

/// A decimal number from 0.
pub(crate) struct Float;

impl Codec for Float {
    type Out = f64;

    fn grammar() -> String {
        "decimal".into()
    }

    fn read(cells: &mut Cells, cx: &mut Context) -> Option<f64> {
        let cell = take(cells, cx)?;
        let Some(number) = parse_decimal(cell.text) else {
            let expected = text!("a number from 0 up", "un número a partir de 0");
            let fix = number_fix(cell, |guess| parse_decimal(guess).is_some());
            reject(cell, &expected, fix, cells, cx);
            return None;
        };
        // `1,5` as the whole value is one and a half, written as in Spanish.
        if let [fraction] = *cells.rest
            && fraction.is_digits()
            && is_whole(cell.text)
            && cell.span.start == cells.whole.span.start
        {
            report_decimal_comma(cells.key, cell, fraction, cx);
            cells.abandon();
        }
        Some(number)
    }

    fn write(value: &f64, _: &Data) -> Value {
        Value::from(*value)
    }
}

fn parse_decimal(text: &str) -> Option<f64> {
    if !is_decimal(text) || text.starts_with('-') {
        return None;
    }
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Reads a whole number from `least` up.
fn whole_number(least: i32, cells: &mut Cells, cx: &mut Context) -> Option<i32> {
    let cell = take(cells, cx)?;
    match plain_number(cell.text) {
        Some(number) if number >= least => Some(number),
        _ => unusual_number(cell, least, cells, cx),
    }
}

/// The value of a few digits with no sign, which is how nearly every number of a game is written.
fn plain_number(text: &str) -> Option<i32> {
    // Nine digits always fit.
    if !(1..=9).contains(&text.len()) {
        return None;
    }
    text.bytes()
        .try_fold(0, |number, byte| byte.is_ascii_digit().then(|| number * 10 + i32::from(byte - b'0')))
}

#[cold]
fn unusual_number(cell: Cell, least: i32, cells: &mut Cells, cx: &mut Context) -> Option<i32> {
    // Ruby's numbers have no limit, so one that does not fit here is no error.
    let limit = if cell.text.starts_with('-') { -i32::MAX } else { i32::MAX };
    let number = cell.text.parse().unwrap_or(limit);
    if !is_whole(cell.text) || number < least {
        reject_whole_number(cell, least, cells, cx);
        return None;
    }
    if number == limit {
        let message = text!(
            "this number is too large, and is read as {limit}",
            "este número es demasiado grande y se lee como {limit}"
        );
        let help = text!("write a smaller number", "escribe un número más pequeño");
        cx.report(Diagnostic::warning("out-of-range", cell.span, message).help(help));
    }
    Some(number)
}

fn reject_whole_number(cell: Cell, least: i32, cells: &mut Cells, cx: &mut Context) {
    let expected = match least {
        i32::MIN => text!("a whole number", "un número entero"),
        _ => text!("a whole number from {least} up", "un número entero a partir de {least}"),
    };
    let is_valid = |text: &str| is_whole(text) && text.parse().is_ok_and(|number: i32| number >= least);
    reject(cell, &expected, number_fix(cell, is_valid), cells, cx);
}

/// A repair for a number that has a sign, a unit, odd spaces or a letter for a digit.
fn number_fix(cell: Cell, is_valid: impl Fn(&str) -> bool) -> Option<Fix> {
    let plain = cell.text.trim().trim_start_matches('+').trim_end_matches('%').trim();
    let with_zeros = plain.replace(['O', 'o'], "0");
    let without_unit = plain.trim_end_matches(char::is_alphabetic).trim();
    let guesses =
        [(plain, Safety::Safe), (&with_zeros, Safety::NeedsReview), (without_unit, Safety::NeedsReview)];
    for (guess, safety) in guesses {
        if guess != cell.text && is_valid(guess) {
            return Some(Fix::replace(cell.span, guess, safety));
        }
    }
    None
}

fn report_decimal_comma(key: &str, whole_part: Cell, fraction: Cell, cx: &mut Context) {
    let whole = whole_part.text;
    let span = whole_part.span.to(fraction.span);
    let better = format!("{whole}.{}", fraction.text);
    let message = text!(
        "a comma ends the number, so this is read as {whole}",
        "la coma termina el número, así que se lee como {whole}"
    );
    let help = text!("use a point: `{better}`", "usa un punto: `{better}`");
    // Three digits after the comma may be thousands.
    let safety = if fraction.text.len() == 3 { Safety::NeedsReview } else { Safety::Safe };
    let fix = Fix::replace(span, better, safety);
    cx.report_alike(key, Diagnostic::warning("decimal-comma", span, message).help(help).fix(fix));
}
