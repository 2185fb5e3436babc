//! Applies a section's entries to a record, key by key.
//!
//! - A repeated key keeps its last value. A repeatable one starts afresh in each section.
//! - An unknown key is kept as text and never stops the load.

use super::{keys, labels};
use crate::context::{Context, Entry, Section};
use crate::csv::{Cell, Cells};
use crate::schema::{Codec, Schema};
use crate::values::has_thousands_commas;
use crate::{Diagnostic, Extra, Fix, Provenance, Role, Safety, Version, text};

/// Few lines have more values than this.
const LONG_LIST: usize = 128;

/// Reads `entries` into `record`.
pub(crate) fn apply<'a, T: Schema>(
    record: &mut T,
    entries: impl IntoIterator<Item = &'a Entry<'a>>,
    cx: &mut Context,
) {
    let mut seen: Vec<Option<&Entry>> = vec![None; T::KEYS.len()];
    let mut buffer = Vec::with_capacity(LONG_LIST);
    record.origin_mut().expect_keys(T::KEYS.len());
    for entry in entries {
        let Some(index) = T::position(entry.key.text) else {
            keep_unknown(record, entry, cx);
            continue;
        };
        let key = &T::KEYS[index];
        let earlier_entry = seen[index].replace(entry);
        match earlier_entry {
            // The first of a key's many lines drops what lower layers gave.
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
        } else if key.may_be_empty || skips_empty_value(entry, cx) {
            continue;
        } else {
            report_empty(entry, cx);
        }
        record.origin_mut().set_place(index, Some((entry.value.span, Provenance::Written)));
    }
}

/// Whether the game's compiler passes over a key with no value. Before version 21, some kinds' compilers do.
fn skips_empty_value(entry: &Entry, cx: &Context) -> bool {
    let is_strict_kind =
        matches!(cx.kind.file, "berry_plants" | "items" | "moves" | "ribbons" | "trainer_types" | "trainers");
    // An entry that has its cells ready stands for columns of an old row, and those may be left out.
    let is_from_row = entry.cells.is_some();
    cx.version < Version::V21 && (!is_strict_kind || is_from_row || cx.fork)
}

fn keep_unknown<T: Schema>(record: &mut T, entry: &Entry, cx: &mut Context) {
    cx.mentions.note(Role::Opaque, "", entry.value.span);
    cx.mentions.offer(entry.key.text, "key", T::KEYS.iter().map(|key| key.name));
    keys::unknown(entry, &T::key_names, cx);
    let key = entry.key.text.to_owned();
    let value = entry.value.text.to_owned();
    record.origin_mut().extras.push(Extra { key, value, span: entry.value.span });
}

/// Reads a whole value that is not a key of the schema. Messages call it `name`.
pub(crate) fn read_value<C: Codec>(name: &str, value: Cell, cx: &mut Context) -> Option<C::Out> {
    read_cells::<C>(name, value, &value.split(), cx)
}

/// Like [`read_value`], for a section's header.
pub(crate) fn read_header<C: Codec>(name: &str, section: &Section, cx: &mut Context) -> Option<C::Out> {
    read_cells::<C>(name, section.header, &section.header_cells(), cx)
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
    let message = text!("`{key}` has no value", "`{key}` no tiene valor");
    let help = text!("give it one, or remove the line", "dale uno o elimina la línea");
    let fix = Fix::replace(cx.sources.line_span(entry.key.span), "", Safety::NeedsReview);
    let report = Diagnostic::error("missing-value", entry.key.span, message).help(help).fix(fix);
    cx.report_value(key, entry.value, report);
}

/// Reports the values that Essentials would drop with no message.
fn report_leftovers(cells: &Cells, cx: &mut Context) {
    let Some(first) = cells.rest.iter().find(|cell| !cell.is_empty()) else { return };
    let last = cells.rest.last().unwrap_or(first);
    let key = cells.key;
    let whole = cells.whole;
    if cx.script_formats(key).any(|format| format.has_room_for(whole.split().len())) {
        return;
    }
    let span = first.span.to(last.span);
    let dropped = cx.sources.slice(span);
    let label = labels::shown(key);
    let message = text!(
        "`{label}` ends at the comma, so `{dropped}` is ignored",
        "`{label}` termina en la coma, así que `{dropped}` se ignora";
        label
    );
    let mut report = Diagnostic::warning("extra-values", span, message);
    let took_only_one = cells.rest.len() == whole.text.matches(',').count();
    if took_only_one && has_thousands_commas(whole.text) {
        let joined = whole.text.replace(',', "");
        let help = text!("write `{joined}`, with no separator", "escribe `{joined}`, sin separador");
        report = report.help(help).fix(Fix::replace(whole.span, joined, Safety::NeedsReview));
    } else if first.is_digits() {
        // Removing only the comma would join two numbers into a wrong one.
        report = report.help(text!(
            "remove the value that is too many, with its comma",
            "elimina el valor que sobra, con su coma"
        ));
    } else {
        report = report.help(text!(
            "remove the comma, or what follows it",
            "elimina la coma o lo que viene después de ella"
        ));
    }
    cx.report_alike(key, report);
}
