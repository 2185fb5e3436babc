//! Codecs for single values: numbers, booleans, text and fixed words.

use std::marker::PhantomData;

use serde_json::Value;

use super::Codec;
use crate::csv::{Cell, Cells};
use crate::read::Context;
use crate::syntax::{is_decimal, is_whole, truth};
use crate::{Data, Diagnostic, Edit, Fix, Safety, Severity, Span, Text, Version, checks, closest, text};

/// The next cell, or a report that the line ended too soon.
#[inline]
pub(crate) fn take<'a>(cells: &mut Cells<'a>, cx: &mut Context) -> Option<Cell<'a>> {
    let cell = cells.next();
    if cell.is_none() {
        report_short(cells, cx);
    }
    cell
}

#[cold]
fn report_short(cells: &mut Cells, cx: &mut Context) {
    if !std::mem::replace(&mut cells.spoilt, true) {
        let key = cells.key;
        let message = text!("`{key}` needs more values than this", "`{key}` necesita más valores");
        let help =
            text!("add the missing ones, separated by commas", "añade los que faltan, separados por comas");
        cx.report_value(
            key,
            cells.whole,
            Diagnostic::error("missing-value", cells.whole.span, message).help(help),
        );
    }
}

/// Reports that `cell` is not the `expected` thing, and gives up on the line.
pub(crate) fn reject<T>(
    cell: Cell,
    expected: &Text,
    fix: Option<Fix>,
    cells: &mut Cells,
    cx: &mut Context,
) -> Option<T> {
    let (key, found, Text { en, es }) = (cells.key, cell.text, expected);
    let message = match found {
        "" => {
            text!("`{key}` needs {en} here, but it is empty", "`{key}` necesita aquí {es}, pero está vacío")
        }
        _ => text!("`{key}` needs {en} here, not `{found}`", "`{key}` necesita aquí {es}, no `{found}`"),
    };
    // The oldest compilers read anything in a trainer's row as 0.
    let is_tolerated = cx.version < Version::V18 && cx.kind.table == "trainers";
    let severity = if is_tolerated { Severity::Warning } else { Severity::Error };
    let mut report = Diagnostic::new(severity, "invalid-value", cell.span, message);
    if let Some(fix) = fix {
        let better = fix.edits.first().map_or("", |edit| &edit.replacement);
        report = report.help(text!("write `{better}`", "escribe `{better}`")).fix(fix);
    } else if cell.span != cells.whole.span {
        report = report.help(text!(
            "check that no value or comma is missing before it",
            "comprueba que no falte ningún valor ni coma antes"
        ));
    }
    cx.report_value(key, cells.whole, report);
    cells.abandon();
    None
}

/// A repair for a number that has a sign, a unit, odd spaces or a letter for a digit.
fn number_fix(cell: Cell, valid: impl Fn(&str) -> bool) -> Option<Fix> {
    let plain = cell.text.trim().trim_start_matches('+').trim_end_matches('%').trim();
    let digits = plain.replace(['O', 'o'], "0");
    let unitless = plain.trim_end_matches(char::is_alphabetic).trim();
    let guesses = [(plain, Safety::Safe), (&digits, Safety::NeedsReview), (unitless, Safety::NeedsReview)];
    let (better, safety) = guesses.into_iter().find(|(guess, _)| *guess != cell.text && valid(guess))?;
    Some(Fix::replace(cell.span, better, safety))
}

fn whole_number(least: i32, cells: &mut Cells, cx: &mut Context) -> Option<i32> {
    let cell = take(cells, cx)?;
    if is_whole(cell.text) {
        let limit = if cell.text.starts_with('-') { -i32::MAX } else { i32::MAX };
        let number = cell.text.parse().unwrap_or(limit);
        if number >= least {
            if number == limit {
                let message = text!(
                    "this number is too large, and is read as {limit}",
                    "este número es demasiado grande y se lee como {limit}"
                );
                let help = text!("write a smaller number", "escribe un número más pequeño");
                cx.report(Diagnostic::warning("out-of-range", cell.span, message).help(help));
            }
            return Some(number);
        }
    }
    let expected = match least {
        i32::MIN => text!("a whole number", "un número entero"),
        _ => text!("a whole number from {least} up", "un número entero a partir de {least}"),
    };
    let is_valid = |text: &str| is_whole(text) && text.parse().is_ok_and(|number: i32| number >= least);
    reject(cell, &expected, number_fix(cell, is_valid), cells, cx)
}

fn positive(cells: &mut Cells, cx: &mut Context) -> Option<u32> {
    if cx.version >= Version::V19 {
        return whole_number(1, cells, cx).map(i32::unsigned_abs);
    }
    let span = cells.rest.first().map_or(cells.whole.span, |cell| cell.span);
    let number = whole_number(0, cells, cx)?;
    if number == 0 && cx.kind.table == "species" {
        checks::limits::zero(cells.key, span, Version::V18, cx);
    }
    Some(number.unsigned_abs())
}

fn decimal(cells: &mut Cells, cx: &mut Context) -> Option<f64> {
    let cell = take(cells, cx)?;
    let number = cell.text.parse().ok().filter(|number: &f64| number.is_finite() && is_decimal(cell.text));
    let Some(number) = number.filter(|_| !cell.text.starts_with('-')) else {
        let expected = text!("a number from 0 up", "un número a partir de 0");
        let is_valid = |text: &str| is_decimal(text) && !text.starts_with('-');
        return reject(cell, &expected, number_fix(cell, is_valid), cells, cx);
    };
    if let [fraction] = cells.rest
        && fraction.is_digits()
        && is_whole(cell.text)
        && cell.span.start == cells.whole.span.start
    {
        let (whole, span) = (cell.text, cell.span.to(fraction.span));
        let better = format!("{whole}.{}", fraction.text);
        let message = text!(
            "a comma ends the number, so this is read as {whole}",
            "la coma termina el número, así que se lee como {whole}"
        );
        let help = text!("use a point: `{better}`", "usa un punto: `{better}`");
        // Three digits after the comma may be thousands.
        let safety = if fraction.text.len() == 3 { Safety::NeedsReview } else { Safety::Safe };
        cx.report_alike(
            cells.key,
            Diagnostic::warning("decimal-comma", span, message)
                .help(help)
                .fix(Fix::replace(span, better, safety)),
        );
        cells.abandon();
    }
    Some(number)
}

macro_rules! scalar {
    ($(#[$doc:meta])* $name:ident $grammar:literal -> $out:ty, $(const $flag:ident,)* |$cells:ident, $cx:ident| $read:expr) => {
        $(#[$doc])*
        pub(crate) struct $name;

        impl Codec for $name {
            type Out = $out;
            $(const $flag: bool = true;)*

            fn grammar() -> String {
                $grammar.into()
            }

            fn read($cells: &mut Cells, $cx: &mut Context) -> Option<$out> {
                $read
            }

            fn write(value: &$out, _: &Data) -> Value {
                value.to_owned().into()
            }
        }
    };
}

scalar! {
    /// A whole number.
    Int "integer" -> i32, |cells, cx| whole_number(i32::MIN, cells, cx)
}
scalar! {
    /// A whole number from 0.
    Uint "whole" -> u32, |cells, cx| whole_number(0, cells, cx).map(i32::unsigned_abs)
}
scalar! {
    /// A whole number from 1.
    Pos "positive" -> u32, |cells, cx| positive(cells, cx)
}
scalar! {
    /// A decimal number from 0.
    Float "decimal" -> f64, |cells, cx| decimal(cells, cx)
}
scalar! {
    /// A yes or a no.
    Bool "true/false" -> bool, |cells, cx| boolean(cells, cx)
}
scalar! {
    /// Text up to the next comma.
    Str "text" -> String, const MAY_BE_EMPTY, |cells, cx| Some(short_text(cells.next().unwrap_or_default(), cx))
}
scalar! {
    /// The whole value, commas included.
    Prose "prose" -> String, const MAY_BE_EMPTY, const WHOLE_LINE, |cells, cx| Some(prose(cells.next()?, cx))
}
scalar! {
    /// A name made like an ID, which need not be defined anywhere.
    Word "name" -> String, |cells, cx| match take(cells, cx)? {
        cell if cell.is_id() => Some(cell.text.to_owned()),
        cell => reject(cell, &text!("a name made of letters, digits and `_`", "un nombre con letras, cifras y `_`"), None, cells, cx),
    }
}
scalar! {
    /// Free words, checked against the known flags of the record's kind.
    Flags "flag,..." -> Vec<String>, const MAY_BE_EMPTY, |cells, cx| {
        let flags = std::mem::take(&mut cells.rest).iter().filter(|flag| !flag.is_empty());
        for flag in flags.clone() {
            cx.mentions.note(crate::Role::Flag, cx.kind.name, flag.span);
            if cx.mentions.is_probe(flag.text) {
                cx.mentions.offer(flag.text, "flag", cx.conventions.known("Flags", cx.kind.file));
            }
        }
        Some(flags.inspect(|&&flag| checks::names::flag(flag, cx)).map(|flag| flag.text.to_owned()).collect())
    }
}

fn boolean(cells: &mut Cells, cx: &mut Context) -> Option<bool> {
    cx.mentions.offer(cells.whole.text, "", ["true", "false"]);
    let cell = take(cells, cx)?;
    if let Some(truth) = truth(cell.text) {
        return Some(truth);
    }
    let better = match cell.text.to_lowercase().as_str() {
        // Older versions look only at how the word starts.
        word if cx.version < Version::V21 && word.starts_with(['t', 'f']) => {
            return Some(word.starts_with('t'));
        }
        "si" | "sí" | "verdadero" => Some(("true", Safety::Safe)),
        "falso" => Some(("false", Safety::Safe)),
        other => closest(other, ["true", "false"]).map(|near| (near, Safety::NeedsReview)),
    };
    let fix = better.map(|(word, safety)| Fix::replace(cell.span, word, safety));
    reject(cell, &text!("`true` or `false`", "`true` o `false`"), fix, cells, cx)
}

fn short_text(cell: Cell, cx: &mut Context) -> String {
    // Without its quote marks, a text with a comma would be cut short.
    if !(cell.text.contains(',') && cell.text.ends_with('"')) {
        report_stray_quotes(cell, cx);
    }
    free_text(cell, cx)
}

fn prose(cell: Cell, cx: &mut Context) -> String {
    report_stray_quotes(cell, cx);
    free_text(cell, cx)
}

fn free_text(cell: Cell, cx: &mut Context) -> String {
    if cell.is_empty() {
        return String::new();
    }
    report_cut_by_hash(cell, cx);

    match cell.text.strip_prefix('"').and_then(|text| text.strip_suffix('"')) {
        Some(inside) if cx.version < Version::V21 => inside.replace("\\\"", "\"").replace("\\\\", "\\"),
        _ => cell.text.to_owned(),
    }
}

/// Reports quote marks around a text, or a lone one at either end. From version 21 they stay in it.
fn report_stray_quotes(cell: Cell, cx: &mut Context) {
    // Essentials itself writes the speeches of facility trainers between quote marks.
    if cx.version < Version::V21 || cx.kind.table == "facility_trainers" {
        return;
    }
    let Some(inside) = without_stray_quotes(cell.text) else { return };
    let span = cell.span;
    let edit = Edit { span, replacement: inside };
    cx.report_with_edit(&["quotes", cx.sources.path(span.file)], edit, Safety::NeedsReview, || {
        let message = text!(
            "the game shows these quote marks as part of the text",
            "el juego muestra estas comillas como parte del texto"
        );
        let help = text!(
            "remove them: only older versions need them",
            "quítalas: solo hacen falta en versiones anteriores"
        );
        Diagnostic::warning("stray-quotes", span, message).help(help)
    });
}

fn without_stray_quotes(text: &str) -> Option<String> {
    let opened = text.strip_prefix('"');
    let rest = opened.unwrap_or(text);
    // After a digit, a lone mark stands for inches.
    let closed = rest
        .strip_suffix('"')
        .filter(|inside| opened.is_some() || !inside.ends_with(|c: char| c.is_ascii_digit()));
    let inside = closed.or(opened)?;
    let quotes_a_part = inside.replace("\\\"", "").contains('"');
    (!quotes_a_part).then(|| inside.replace("\\\"", "\""))
}

/// Reports a `#` that seems to be part of the text rather than the start of a comment.
fn report_cut_by_hash(cell: Cell, cx: &mut Context) {
    let after = cx.sources.text(cell.span.file).get(cell.span.end as usize..).unwrap_or_default();
    let Some(comment) = after.trim_start_matches([' ', '\t']).strip_prefix('#') else { return };
    let finished = cell.text.ends_with(['.', '!', '?', '"']);
    let mid_sentence = cell.text.contains(' ') && comment.starts_with(char::is_alphabetic);
    let in_text = comment.starts_with(|c: char| c.is_ascii_digit() || c == '{')
        || after.starts_with('#')
        || mid_sentence;
    if in_text && !finished {
        let hash = cell.span.end as usize + after.len() - comment.len() - 1;
        let message = text!(
            "`#` starts a comment, so the text ends here",
            "`#` inicia un comentario, así que el texto termina aquí"
        );
        let help = text!(
            "text cannot hold a `#`; if this is a comment, put a space on both sides of it",
            "el texto no puede llevar `#`; si es un comentario, pon un espacio a cada lado"
        );
        cx.report(
            Diagnostic::warning("text-cut-by-hash", Span::new(cell.span.file, hash, hash + 1), message)
                .help(help),
        );
    }
}

/// An enum whose values are fixed by the file format.
pub(crate) trait Choice: Copy + Default + PartialEq + 'static {
    /// Each value with its spellings. The first is the one written out.
    const WORDS: &'static [(Self, &'static [&'static str])];
}

/// One of the words of a [`Choice`].
pub(crate) struct OneOf<T>(PhantomData<T>);

impl<T: Choice> Codec for OneOf<T> {
    type Out = T;

    fn grammar() -> String {
        Vec::from_iter(T::WORDS.iter().map(|(_, words)| words[0])).join("/")
    }

    fn read(cells: &mut Cells, cx: &mut Context) -> Option<T> {
        let cell = take(cells, cx)?;
        if let Some((value, _)) = T::WORDS.iter().find(|(_, words)| words.contains(&cell.text)) {
            return Some(*value);
        }
        let words = || T::WORDS.iter().map(|(_, words)| words[0]);
        cx.mentions.offer(cell.text, "", words());
        let list = words().collect::<Vec<_>>().join(", ");
        let fix = closest(cell.text, words()).map(|near| {
            let safety =
                if near.eq_ignore_ascii_case(cell.text) { Safety::Safe } else { Safety::NeedsReview };
            Fix::replace(cell.span, near, safety)
        });
        reject(cell, &text!("one of {list}", "uno de estos valores ({list})"), fix, cells, cx)
    }

    fn write(value: &T, _: &Data) -> Value {
        T::WORDS.iter().find(|(known, _)| known == value).map(|(_, words)| words[0]).into()
    }
}
