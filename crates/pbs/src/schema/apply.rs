//! Applies a section's entries to a record, key by key.
//!
//! - A repeated key keeps its last value. A repeatable one starts afresh in each section.
//! - An unknown key is kept as text and never stops the load.

use super::{Codec, Schema, keys};
use crate::csv::{Cell, Cells};
use crate::read::{Context, Entry};
use crate::{Diagnostic, Extra, Fix, Provenance, Role, Safety, Version, text};

/// Reads `entries` into `record`.
pub(crate) fn apply<'a, T: Schema>(
    record: &mut T,
    entries: impl IntoIterator<Item = &'a Entry<'a>>,
    cx: &mut Context,
) {
    let mut seen: Vec<Option<&Entry>> = vec![None; T::KEYS.len()];
    let mut buffer = Vec::with_capacity(16);
    for entry in entries {
        let Some(index) = T::position(entry.key.text) else {
            keep_unknown(record, entry, cx);
            continue;
        };
        let key = &T::KEYS[index];
        match seen[index].replace(entry) {
            None if key.repeats => (key.clear)(record),
            Some(earlier) if !key.repeats => keys::repeated(earlier, entry, cx),
            _ => {}
        }
        buffer.clear();
        match &entry.cells {
            Some(cells) => buffer.extend(cells),
            None if key.whole_line => buffer.push(entry.value),
            None => entry.value.split_into(&mut buffer),
        }
        if !buffer.is_empty() {
            let mut cells = Cells::new(entry.key.text, entry.value, &buffer);
            (key.read)(record, &mut cells, cx);
            report_leftovers(&cells, cx);
        } else if cx.empty_clears {
            (key.clear)(record);
        } else if key.may_be_empty || cx.version < Version::V21 {
            continue;
        } else {
            report_empty(entry, cx);
        }
        record.origin_mut().set_place(index, Some((entry.value.span, Provenance::Written)));
    }
}

fn keep_unknown<T: Schema>(record: &mut T, entry: &Entry, cx: &mut Context) {
    cx.mentions.note(Role::Opaque, "", entry.value.span);
    cx.mentions.offer(entry.key.text, "key", T::KEYS.iter().map(|key| key.name));
    keys::unknown(entry, &|| T::KEYS.iter().map(|key| key.name).collect(), cx);
    let (key, value) = (entry.key.text.to_owned(), entry.value.text.to_owned());
    record.origin_mut().extras.push(Extra { key, value, span: entry.value.span });
}

/// Reads a whole value that is not a key of the schema. Messages call it `name`.
pub(crate) fn read_value<C: Codec>(name: &str, value: Cell, cx: &mut Context) -> Option<C::Out> {
    read_cells::<C>(name, value, &value.split(), cx)
}

/// Like [`read_value`], for a value that is already split.
pub(crate) fn read_cells<C: Codec>(
    name: &str,
    whole: Cell,
    cells: &[Cell],
    cx: &mut Context,
) -> Option<C::Out> {
    let mut cells = Cells::new(name, whole, cells);
    let value = C::read(&mut cells, cx);
    report_leftovers(&cells, cx);
    value
}

fn report_empty(entry: &Entry, cx: &mut Context) {
    let key = entry.key.text;
    let line = cx.sources.line_span(entry.key.span);
    cx.report_alike(
        key,
        Diagnostic::error(
            "missing-value",
            entry.key.span,
            text!("`{key}` has no value", "`{key}` no tiene valor"),
        )
        .help(text!("give it one, or remove the line", "dale uno o elimina la línea"))
        .fix(Fix::replace(line, "", Safety::NeedsReview)),
    );
}

/// Reports the values that Essentials would drop without a word.
fn report_leftovers(cells: &Cells, cx: &mut Context) {
    let (Some(first), Some(last)) = (cells.rest.iter().find(|cell| !cell.is_empty()), cells.rest.last())
    else {
        return;
    };
    let (key, whole, span) = (cells.key, cells.whole.text, first.span.to(last.span));
    let grouped_digits = whole.split(',').enumerate().all(|(index, group)| {
        group.bytes().all(|byte| byte.is_ascii_digit()) && (group.len() == 3 || index == 0 && group.len() < 3)
    });
    let dropped = cx.sources.slice(span);
    let report = Diagnostic::warning(
        "extra-values",
        span,
        text!(
            "`{key}` ends at the comma, so `{dropped}` is ignored",
            "`{key}` termina en la coma, así que `{dropped}` se ignora"
        ),
    );
    cx.report_alike(
        key,
        if grouped_digits && cells.rest.len() == whole.matches(',').count() {
            let joined = whole.replace(',', "");
            let help = text!("write `{joined}`, with no separator", "escribe `{joined}`, sin separador");
            report.help(help).fix(Fix::replace(cells.whole.span, joined, Safety::NeedsReview))
        } else {
            report.help(text!(
                "remove the comma, or what follows it",
                "elimina la coma o lo que viene después de ella"
            ))
        },
    );
}
