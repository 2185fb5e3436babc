//! Checks that `limits.txt` describes: the usual range of a number, and the keys that a record should have.

use crate::data::Record;
use crate::read::Context;
use crate::schema::apply::read_value;
use crate::schema::scalar::Int;
use crate::{Diagnostic, Provenance, Span, Text, text};

pub(crate) fn records<T: Record>(cx: &mut Context) {
    cx.leave_section();
    let entries = |topic| {
        let all = cx
            .conventions
            .sections("limits", topic, T::KIND.file)
            .iter()
            .flat_map(|section| &section.entries);
        let last: indexmap::IndexMap<_, _> = all.map(|entry| (entry.key.text, entry)).collect();
        last.into_values().filter_map(|entry| Some((T::position(entry.key.text)?, entry))).collect::<Vec<_>>()
    };
    let (usual, expected) = (entries("Usual"), entries("Expected"));
    for (index, entry) in usual {
        let key = entry.key.text;
        let Some((least, most)) = read_value::<(Int, Int)>(key, entry.value, cx) else { continue };
        let outliers: Vec<_> = (T::registry(&cx.data).values())
            .filter_map(|record| {
                Some((record.written(key)?, (T::KEYS[index].write)(record, &cx.data).as_f64()?))
            })
            .filter(|(_, value)| !(least.into()..=most.into()).contains(value))
            .collect();
        for (span, value) in outliers {
            cx.report_shared(&["usual", T::KIND.file, key, &value.to_string()], span, |_| {
                let message = text!(
                    "`{key}` is {value}, but it goes from {least} to {most}",
                    "`{key}` es {value}, pero va de {least} a {most}"
                );
                let help =
                    text!("write a number from {least} to {most}", "escribe un número de {least} a {most}");
                Diagnostic::warning("out-of-range", span, message).help(help)
            });
        }
    }
    for (index, entry) in expected {
        if crate::syntax::truth(entry.value.text) == Some(true) {
            missing::<T>(index, cx);
        }
    }
}

fn missing<T: Record>(index: usize, cx: &mut Context) {
    let key = &T::KEYS[index];
    let lacks = |record: &&T| {
        let origin = record.origin();
        let is_misspelt =
            || crate::closest(key.name, origin.extras.iter().map(|extra| extra.key.as_str())).is_some();
        // A form lacks a key only when its species does, which is reported.
        let is_form = || {
            (0..T::KEYS.len()).any(|at| origin.place(at).is_some_and(|(_, how)| how == Provenance::Inherited))
        };
        record.written(key.name).is_none()
            && !is_form()
            && !is_misspelt()
            && record.written("Hidden").is_none()
    };
    let found: Vec<(Span, String)> = (T::registry(&cx.data).values().filter(lacks))
        .filter_map(|record| Some((record.origin().header?, (key.write)(record, &cx.data).to_string())))
        .collect();
    for (header, default) in found {
        if !cx.was_faulty(Some(header)) && !cx.is_fork(header) {
            cx.report_shared(&["missing", T::KIND.file, key.name], header, |_| {
                Diagnostic::warning("missing-key", header, describe(key.name, &default.replace('"', "")))
                    .help(text!("add a line for `{}`", "añade una línea para `{}`", key.name))
            });
        }
    }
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
