//! Rewrites the headers, keys and coded values of other versions as today's.

use crate::Diagnostic;
use crate::csv::Cell;
use crate::read::{Context, Entry, Section, advice};
use crate::syntax::is_word;
use crate::text;

/// Replaces each key that `[topic,kind]` of old_names.txt lists.
pub(super) fn rename<'a>(topic: &str, kind: &str, section: &mut Section<'a>, cx: &Context<'a>) {
    let Some(names) = cx.conventions.old_names(topic, kind) else { return };
    for entry in &mut section.entries {
        entry.key.text = names.get(entry.key.text).map_or(entry.key.text, |today| today.text);
    }
}

pub(super) fn upgrade<'a>(kind: &str, section: &mut Section<'a>, cx: &mut Context<'a>) {
    if let Some(name) = section.get("InternalName").filter(|_| !section.is_form).cloned() {
        let number = std::mem::replace(&mut section.header, name.value);
        if kind == "types" && number.is_digits() && section.get("IconPosition").is_none() {
            section.entries.push(Entry::implied("IconPosition", number));
        }
        section.entries.retain(|entry| entry.key.text != "InternalName");
    }
    if section.is_form
        && let Some(at) = section.header.text.find(['-', ' ']).filter(|_| !section.header.text.contains(','))
    {
        let header = section.header;
        section.header_parts = Some(vec![header.part(0, at), header.part(at + 1, header.text.len())]);
    }
    if kind == "pokemon" {
        join_types(section);
    }
    rename("Keys", kind, section, cx);
    let mut entries = Vec::with_capacity(section.entries.len());
    for mut entry in std::mem::take(&mut section.entries) {
        match (kind, entry.key.text, entry.value.is_digits()) {
            ("pokemon", "Shape", true) => expand("body_shapes", entry.value, &mut entries, cx),
            ("trainers", "Ball", true) => expand("balls", entry.value, &mut entries, cx),
            ("trainers", "Ability", true) => entries.push(Entry::implied("AbilityIndex", entry.value)),
            ("moves", "FunctionCode", _) => {
                entry.value.text =
                    function_code(entry.value.text, section.header.text, cx).unwrap_or(entry.value.text);
                entries.push(entry);
            }
            _ => entries.push(entry),
        }
    }
    section.entries = entries;
}

/// Gives each pocket its number, in a file of items that mostly names them, as version 22 does.
pub(super) fn number_pockets<'a>(items: &mut [Section<'a>], cx: &mut Context<'a>) {
    let is_named = |entry: &mut Entry| entry.key.text == "Pocket" && entry.value.is_id();
    let pockets = || items.iter().filter_map(|item| item.get("Pocket"));
    if pockets().filter(|pocket| pocket.value.is_id()).count() * 2 <= pockets().count() {
        return;
    }
    for item in items {
        for named in item.entries.extract_if(.., is_named).collect::<Vec<_>>() {
            expand("pockets", named.value, &mut item.entries, cx);
        }
    }
}

/// Puts `Type2` into the entry for `Type1`. Without one it stays, and changes only a form's second type.
fn join_types(section: &mut Section) {
    let second = section.get("Type2").map(|entry| entry.value).filter(|value| !value.is_empty());
    let Some(first) = section.entries.iter_mut().rfind(|entry| entry.key.text == "Type1") else { return };
    first.cells = Some(
        first
            .value
            .split()
            .into_iter()
            .take(1)
            .chain(second.and_then(|second| second.split().first().copied()))
            .collect(),
    );
    section.entries.retain(|entry| entry.key.text != "Type2");
}

/// Today's name for a move's numbered function code.
fn function_code<'a>(code: &str, id: &str, cx: &Context<'a>) -> Option<&'a str> {
    let number = format!("{:03X}", u16::from_str_radix(code, 16).ok()?);
    let find = |table, key: &str| cx.conventions.old_name("Codes", table, key);
    find("functions", &format!("{number}_{id}"))
        .or_else(|| find("functions", &number))
        .or_else(|| find("later_moves", id))
        .or_else(|| find("later_functions", &number).filter(|_| cx.version >= crate::Version::V18))
}

/// The `Key:value` pairs in what a table of codes gives for one of them.
pub(super) fn pairs(meaning: &str) -> impl Iterator<Item = (&str, &str)> {
    meaning.split(',').filter_map(|pair| pair.trim().split_once(':'))
}

/// Adds the entries that a code stands for.
pub(super) fn expand<'a>(table: &str, code: Cell<'a>, entries: &mut Vec<Entry<'a>>, cx: &mut Context<'a>) {
    if code.is_empty() {
        return;
    }
    let number = Some(code.text.trim_start_matches('0')).filter(|digits| !digits.is_empty()).unwrap_or("0");
    let Some(meaning) = cx.conventions.old_name("Codes", table, number) else {
        return report_unknown_code(table, code, number, cx);
    };
    for (key, value) in pairs(meaning) {
        if entries.iter().rev().take(4).all(|entry| entry.key.text != key || entry.value.text != value) {
            entries.push(Entry::implied(key, code.reading(value)));
        }
    }
}

fn report_unknown_code(table: &str, code: Cell, number: &str, cx: &mut Context) {
    cx.report_shared(&["code", table], code.span, |cx| {
        let found = code.text;
        let message = text!(
            "`{found}` means nothing here in stock Essentials, so it is left out",
            "`{found}` no significa nada aquí en Essentials de serie, así que se omite"
        );
        let mut help = text!("correct it", "corrígelo");
        if number.chars().all(is_word) {
            let file = advice::own_file("old_names", code.span, cx);
            help = text!("correct it or, if the game's scripts give it a meaning, add `{number} =` (and any `Key:value` that it stands for) under `[Codes,{table}]` in {file}", "corrígelo o, si los scripts del juego le dan un significado, añade `{number} =` (y cada `Clave:valor` al que equivalga) bajo `[Codes,{table}]` en {file}"; file);
        }
        Diagnostic::warning("script-defined-name", code.span, message).help(help)
    });
}
