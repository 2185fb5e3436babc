//! Checks that `limits.txt` describes: the usual range of a number, and the keys that a record should have.

use indexmap::IndexMap;

use crate::codecs::{Int, read_value};
use crate::context::Context;
use crate::csv::Cell;
use crate::kinds::Behaviour;
use crate::schema::Key;
use crate::values::truth;
use crate::{Diagnostic, Text, closest, text};

/// Checks every record of one kind.
pub(super) fn records<T: Behaviour>(cx: &mut Context) {
    cx.leave_section();
    for (key, range) in stated_keys::<T>("Usual", cx) {
        report_unusual(key, range, cx);
    }
    for (key, is_expected) in stated_keys::<T>("Expected", cx) {
        if truth(is_expected.text) == Some(true) {
            report_missing(key, cx);
        }
    }
}

/// The keys that `[topic,kind]` names, each with the value that the last layer gives it.
fn stated_keys<'a, T: Behaviour>(topic: &str, cx: &Context<'a>) -> Vec<(&'static Key<T>, Cell<'a>)> {
    let mut by_position = IndexMap::new();
    for section in cx.conventions.sections("limits", topic, T::KIND.file) {
        for entry in &section.entries {
            if let Some(position) = T::position(entry.key.text) {
                by_position.insert(position, (&T::KEYS[position], entry.value));
            }
        }
    }
    by_position.into_values().collect()
}

fn report_unusual<T: Behaviour>(key: &Key<T>, range: Cell, cx: &mut Context) {
    let name = key.name;
    let Some((least, most)) = read_value::<(Int, Int)>(name, range, cx) else { return };
    let usual = f64::from(least)..=f64::from(most);
    for id in T::registry(&cx.data).ids() {
        let record = &T::registry(&cx.data)[id];
        let Some(span) = record.written(name) else { continue };
        let Some(number) = (key.write)(record, &cx.data).as_f64() else { continue };
        if usual.contains(&number) {
            continue;
        }
        cx.report_shared(&["usual", T::KIND.file, name, &number.to_string()], span, |_| {
            let message = text!(
                "`{name}` is {number}, but it goes from {least} to {most}",
                "`{name}` es {number}, pero va de {least} a {most}"
            );
            let help =
                text!("write a number from {least} to {most}", "escribe un número de {least} a {most}");
            Diagnostic::warning("out-of-range", span, message).help(help)
        });
    }
}

fn report_missing<T: Behaviour>(key: &Key<T>, cx: &mut Context) {
    let name = key.name;
    for id in T::registry(&cx.data).ids() {
        let record = &T::registry(&cx.data)[id];
        let Some(header) = record.origin().header else { continue };
        if !lacks(record, name) || cx.was_faulty(Some(header)) || cx.is_fork(header) {
            continue;
        }
        let default = (key.write)(record, &cx.data).to_string().replace('"', "");
        cx.report_shared(&["missing", T::KIND.file, name], header, |_| {
            let help = text!("add a line for `{name}`", "añade una línea para `{name}`");
            Diagnostic::warning("missing-key", header, describe(name, &default)).help(help)
        });
    }
}

/// Whether a record lacks a key, and no other finding tells of that.
fn lacks<T: Behaviour>(record: &T, key: &str) -> bool {
    if record.written(key).is_some() || record.written("Hidden").is_some() {
        return false;
    }
    let origin = record.origin();
    let unknown_keys = origin.extras.iter().map(|extra| extra.key.as_str());
    let is_misspelt = closest(key, unknown_keys).is_some();
    // A form lacks a key only when its species does, which is reported.
    !is_misspelt && !origin.inherits()
}

fn describe(key: &str, default: &str) -> Text {
    match default.trim_matches(['[', ']', '{', '}']) {
        "" | "null" => text!("this section has no `{key}`", "esta sección no tiene `{key}`"),
        default => text!(
            "this section has no `{key}`, so it gets {default}",
            "esta sección no tiene `{key}`, así que recibe {default}"
        ),
    }
}
