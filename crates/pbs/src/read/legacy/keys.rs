//! Rewrites the headers, keys and coded values of other versions as today's.

use crate::checks::advice;
use crate::context::{Context, Entry, Section};
use crate::csv::Cell;
use crate::syntax::is_word;
use crate::values::old_form_header;
use crate::{Diagnostic, Version, text};

/// How many of the latest entries are searched for one that a code would add again.
const LOOK_BACK: usize = 4;

/// Replaces each key that `[topic,kind]` of old_names.txt lists.
pub(super) fn rename<'a>(topic: &str, kind: &str, section: &mut Section<'a>, cx: &Context<'a>) {
    let Some(names) = cx.conventions.old_names(topic, kind) else { return };
    for entry in &mut section.entries {
        if let Some(today) = names.get(entry.key.text) {
            entry.key.text = today.text;
        }
    }
}

/// Rewrites a section from before version 21.
pub(super) fn upgrade<'a>(kind: &str, section: &mut Section<'a>, cx: &mut Context<'a>) {
    let header = section.header;
    if !section.is_form {
        move_id_to_header(kind, section);
    } else if let Some((species, form)) = old_form_header(header.text) {
        section.header_parts = Some(vec![header.within(species), header.within(form)]);
    }
    if kind == "pokemon" {
        join_types(section);
    }
    rename("Keys", kind, section, cx);
    replace_numbers(kind, section, cx);
}

/// Old sections have a number for their header, and their ID under a key.
fn move_id_to_header(kind: &str, section: &mut Section) {
    let Some(id) = section.get("InternalName").map(|entry| entry.value) else { return };
    let number = section.header;
    section.header = id;
    section.entries.retain(|entry| entry.key.text != "InternalName");
    if kind == "types" && number.is_digits() && section.get("IconPosition").is_none() {
        section.entries.push(Entry::implied("IconPosition", number));
    }
}

/// Puts today's names in place of the values that old versions numbered.
fn replace_numbers<'a>(kind: &str, section: &mut Section<'a>, cx: &mut Context<'a>) {
    let mut entries = Vec::with_capacity(section.entries.len());
    for mut entry in std::mem::take(&mut section.entries) {
        let is_number = entry.value.is_digits();
        match (kind, entry.key.text) {
            ("pokemon", "Shape") if is_number => expand("body_shapes", entry.value, &mut entries, cx),
            ("trainers", "Ball") if is_number => expand("balls", entry.value, &mut entries, cx),
            ("trainers", "Ability") if is_number => entries.push(Entry::implied("AbilityIndex", entry.value)),
            ("moves", "FunctionCode") => {
                if let Some(today) = function_code(entry.value.text, section.header.text, cx) {
                    entry.value.text = today;
                }
                entries.push(entry);
            }
            _ => entries.push(entry),
        }
    }
    section.entries = entries;
}

/// Gives each pocket its number, in a file of items that mostly names them, as version 22 does.
pub(super) fn number_pockets<'a>(items: &mut [Section<'a>], cx: &mut Context<'a>) {
    let pockets = || items.iter().filter_map(|item| item.get("Pocket"));
    let named_count = pockets().filter(|pocket| pocket.value.is_id()).count();
    if named_count * 2 <= pockets().count() {
        return;
    }
    let is_named = |entry: &mut Entry| entry.key.text == "Pocket" && entry.value.is_id();
    for item in items {
        let named: Vec<_> = item.entries.extract_if(.., is_named).collect();
        for pocket in named {
            expand("pockets", pocket.value, &mut item.entries, cx);
        }
    }
}

/// Puts `Type2` into the entry for `Type1`. Without one it stays, and changes only a form's second type.
fn join_types(section: &mut Section) {
    let second_type = section.get("Type2").and_then(|entry| entry.value.split().first().copied());
    let Some(entry) = section.entries.iter_mut().rfind(|entry| entry.key.text == "Type1") else { return };
    let mut types = entry.value.split();
    types.truncate(1);
    types.extend(second_type);
    entry.cells = Some(types);
    section.entries.retain(|entry| entry.key.text != "Type2");
}

/// Today's name for the numbered function code of the move `id`.
fn function_code<'a>(code: &str, id: &str, cx: &Context<'a>) -> Option<&'a str> {
    let number = format!("{:03X}", u16::from_str_radix(code, 16).ok()?);
    let find = |table, key: &str| cx.conventions.old_name("Codes", table, key);
    // Some numbers were later split into several codes, one for each move.
    let stock = find("functions", &format!("{number}_{id}")).or_else(|| find("functions", &number));
    // Each game gave the later effects its own numbers, so there the move's ID is the better guide.
    let by_move = stock.or_else(|| find("later_moves", id));
    if by_move.is_none() && cx.version >= Version::V18 {
        return find("later_functions", &number);
    }
    by_move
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
    let number = code.without_zeros();
    let Some(meaning) = cx.conventions.old_name("Codes", table, number) else {
        report_unknown_code(table, code, number, cx);
        return;
    };
    for (key, value) in pairs(meaning) {
        // Two columns of one row can stand for the same entry.
        let mut latest = entries.iter().rev().take(LOOK_BACK);
        if !latest.any(|entry| entry.key.text == key && entry.value.text == value) {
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
            help = text!(
                "correct it or, if the game's scripts give it a meaning, add `{number} =` (and any `Key:value` that it stands for) under `[Codes,{table}]` in {file}",
                "corrígelo o, si los scripts del juego le dan un significado, añade `{number} =` (y cada `Clave:valor` al que equivalga) bajo `[Codes,{table}]` en {file}";
                file
            );
        }
        Diagnostic::warning("script-defined-name", code.span, message).help(help)
    });
}
