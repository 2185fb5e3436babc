//! Codecs for the text that players read.

use serde_json::Value;

use crate::context::Context;
use crate::csv::{Cell, Cells};
use crate::schema::Codec;
use crate::{Data, Diagnostic, Edit, FacilityTrainer, Safety, Span, Version, text};

/// Text up to the next comma.
pub(crate) struct Str;

impl Codec for Str {
    type Out = String;
    const MAY_BE_EMPTY: bool = true;

    fn grammar() -> String {
        "text".into()
    }

    fn read(cells: &mut Cells, cx: &mut Context) -> Option<String> {
        let cell = cells.next().unwrap_or_default();
        // Without its quote marks, a text with a comma would be cut short.
        let needs_quotes = cell.text.contains(',') && cell.text.ends_with('"');
        if !needs_quotes {
            report_stray_quotes(cell, cx);
        }
        Some(free_text(cell, cx))
    }

    fn write(value: &String, _: &Data) -> Value {
        Value::from(value.clone())
    }
}

/// The whole value, commas included.
pub(crate) struct Prose;

impl Codec for Prose {
    type Out = String;
    const MAY_BE_EMPTY: bool = true;
    const WHOLE_LINE: bool = true;

    fn grammar() -> String {
        "prose".into()
    }

    fn read(cells: &mut Cells, cx: &mut Context) -> Option<String> {
        let cell = cells.next()?;
        report_stray_quotes(cell, cx);
        Some(free_text(cell, cx))
    }

    fn write(value: &String, _: &Data) -> Value {
        Value::from(value.clone())
    }
}

fn free_text(cell: Cell, cx: &mut Context) -> String {
    if cell.is_empty() {
        return String::new();
    }
    report_cut_by_hash(cell, cx);

    // Versions before 21 take the quote marks off.
    match cell.text.strip_prefix('"').and_then(|text| text.strip_suffix('"')) {
        Some(inside) if cx.version < Version::V21 => inside.replace("\\\"", "\"").replace("\\\\", "\\"),
        _ => cell.text.to_owned(),
    }
}

/// Reports quote marks around a text, or a lone one at either end. From version 21 they stay in it.
fn report_stray_quotes(cell: Cell, cx: &mut Context) {
    // Essentials itself writes the speeches of facility trainers between quote marks.
    if cx.version < Version::V21 || cx.kind.is::<FacilityTrainer>() {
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

/// The text without the marks at its ends, if it has any and they do not quote a part of it.
fn without_stray_quotes(text: &str) -> Option<String> {
    let is_opened = text.starts_with('"');
    let rest = text.strip_prefix('"').unwrap_or(text);
    let inside = rest.strip_suffix('"').unwrap_or(rest);
    if !is_opened {
        // After a digit, a lone mark stands for inches.
        let is_closed = rest.ends_with('"') && !inside.ends_with(|c: char| c.is_ascii_digit());
        if !is_closed {
            return None;
        }
    }
    let quotes_a_part = inside.replace("\\\"", "").contains('"');
    if quotes_a_part {
        return None;
    }
    Some(inside.replace("\\\"", "\""))
}

/// Reports a `#` that seems to be part of the text rather than the start of a comment.
fn report_cut_by_hash(cell: Cell, cx: &mut Context) {
    let after = cx.sources.text(cell.span.file).get(cell.span.end as usize..).unwrap_or_default();
    let Some(comment) = after.trim_start_matches([' ', '\t']).strip_prefix('#') else { return };
    let is_finished = cell.text.ends_with(['.', '!', '?', '"']);
    let touches_text = after.starts_with('#');
    // As in `Route #1`, or Ruby's `#{name}`.
    let is_number_or_code = comment.starts_with(|c: char| c.is_ascii_digit() || c == '{');
    let is_mid_sentence = cell.text.contains(' ') && comment.starts_with(char::is_alphabetic);
    if is_finished || !(touches_text || is_number_or_code || is_mid_sentence) {
        return;
    }
    let hash = cell.span.end as usize + after.len() - comment.len() - 1;
    let message = text!(
        "`#` starts a comment, so the text ends here",
        "`#` inicia un comentario, así que el texto termina aquí"
    );
    let help = text!(
        "text cannot hold a `#`; if this is a comment, put a space on both sides of it",
        "el texto no puede llevar `#`; si es un comentario, pon un espacio a cada lado"
    );
    let span = Span::new(cell.span.file, hash, hash + 1);
    cx.report(Diagnostic::warning("text-cut-by-hash", span, message).help(help));
}
