//! Finds what an upgrade cannot carry over, so that it stays visible and is listed.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use rulepack_pbs::syntax::{self, Body};
use rulepack_pbs::write::{Line, TableWriter};
use rulepack_pbs::{FileId, Span, Text, text};
use rulepack_rules::battle::{Gap, gaps};

use super::comments::{LineId, line_id};
use super::files::Files;
use crate::Pack;
use crate::changes::Note;
use crate::changes::records::{new_mistakes, places_of};
use crate::check::is_own;
use crate::inspect::{self, Status};

/// The checks that are warnings in some versions, and that mean that a line or a value was passed over.
const PASSED_OVER: [&str; 7] = [
    "bad-line",
    "extra-values",
    "repeated-key",
    "duplicate-id",
    "invalid-value",
    "missing-value",
    "unknown-name",
];

/// The lines of the `old` files that the new `files` do not hold in full, each with the reason.
pub(super) fn lost_lines(pack: &Pack, old: &[FileId], files: &Files) -> BTreeMap<LineId, Note> {
    let sources = pack.sources();
    let mut lost = BTreeMap::new();
    let mut lose = |span: Span, reason: Text| {
        let message = text!(
            "{reason}; the line is not carried over in full",
            "{reason}; la línea no se traslada entera";
            reason
        );
        lost.entry(line_id(sources, span)).or_insert_with(|| Note::at(pack, span, message));
    };
    // A facility's member is one row, which is copied whole.
    let all_lines = || files.values().flatten().flatten();
    let is_copied = |line: &&Line| line.text == sources.slice(line.span) && line.text.contains(';');
    let copied: HashSet<_> = all_lines().filter(is_copied).map(|line| line_id(sources, line.span)).collect();
    for finding in pack.diagnostics.iter().filter(|it| it.is_error() || PASSED_OVER.contains(&it.code)) {
        let is_lost = |&span: &Span| old.contains(&span.file) && !copied.contains(&line_id(sources, span));
        for span in places_of(finding).filter(is_lost) {
            let unusable = || text!("a value here cannot be used", "aquí hay un valor que no se puede usar");
            lose(span, if span == finding.span { finding.message.clone() } else { unusable() });
        }
    }

    // Old versions pass over some unknown IDs without a word.
    let written: HashSet<_> = all_lines().flat_map(|line| words(&line.text)).map(str::to_uppercase).collect();
    for &file in old {
        for line in syntax::lines(sources.text(file)).filter(|line| line.body != Body::Blank) {
            let content = line.body.to_string();
            if words(&content).any(|word| is_id(word) && !written.contains(word)) {
                let reason = text!(
                    "the game lacks an ID that is named here",
                    "aquí se nombra un ID que el juego no tiene"
                );
                lose(Span::new(file, line.start, line.start), reason);
            }
        }
    }
    lost
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric())
}

fn is_id(word: &str) -> bool {
    let starts_as_id = word.starts_with(|letter: char| letter.is_ascii_uppercase());
    starts_as_id && word.len() > 3 && !word.contains(char::is_lowercase)
}

/// The moves whose effects are the game's own. Their codes are kept, but their scripts are for the old version.
pub(super) fn own_function_codes(pack: &Pack) -> Vec<Note> {
    let all_gaps = pack.rules.as_deref().map(gaps).unwrap_or_default();
    let codes: BTreeSet<_> =
        all_gaps.iter().filter_map(|gap| if let Gap::Code(code) = gap { Some(code) } else { None }).collect();
    let mut notes = Vec::new();
    for (id, record) in pack.data.moves.keys().zip(pack.data.moves.values()) {
        let code = &record.function_code;
        let span = record.span_of("FunctionCode");
        if codes.contains(code) && is_own(&pack.stack, span.file) {
            let message = text!(
                "`{id}` keeps the function code `{code}`, which version 21.1 lacks; write its script, or choose another",
                "`{id}` conserva el código de función `{code}`, que no existe en la versión 21.1; escribe su script o elige otro"
            );
            notes.push(Note::at(pack, span, message));
        }
    }
    notes
}

/// The keys that version 21.1 does not read. They are kept.
pub(super) fn unread_keys(pack: &Pack, table: &TableWriter) -> Vec<Note> {
    if table.has_encounters() || table.is_dex() {
        return Vec::new();
    }
    let is_read =
        |key: &str| table.schema.keys.iter().chain(&table.member_keys).any(|known| known.name == key);
    let mut notes = Vec::new();
    for record in pack.data.records(table.table) {
        let parts = record.fields.iter().flat_map(|field| &field.parts);
        // A key that no schema has is kept as text.
        for field in record.fields.iter().chain(parts).filter(|field| field.value.is_string()) {
            let key = &field.key;
            let Some(span) = field.span.filter(|span| is_own(&pack.stack, span.file)) else { continue };
            if !is_read(key) && !pack.stack.has_moved(table.table, field) {
                let message = text!(
                    "`{key}` is kept, but version 21.1 does not read it",
                    "`{key}` se conserva, pero la versión 21.1 no la lee"
                );
                notes.push(Note::at(pack, span, message));
            }
        }
    }
    notes
}

/// Whatever the `new` pack has that the `old` had not: a record that differs, or an error.
pub(super) fn surprises(old: &Pack, new: &Pack) -> Vec<Note> {
    let mut notes = Vec::new();
    for difference in inspect::diff(old, new).into_iter().filter(|it| it.status != Status::Added) {
        let id = &difference.id;
        let Some(span) = old.data.record(difference.table, id).and_then(|record| record.span) else {
            continue;
        };
        let keys: Vec<_> = difference.fields.iter().map(|field| field.key.as_str()).collect();
        let keys = keys.join(", ");
        let message = if keys.is_empty() {
            text!(
                "`{id}` cannot keep its header as it is; look for it in the new file",
                "`{id}` no puede conservar su cabecera tal cual; búscala en el archivo nuevo"
            )
        } else {
            text!(
                "version 21.1 reads these values of `{id}` in another way: {keys}",
                "la versión 21.1 lee de otra forma estos valores de `{id}`: {keys}"
            )
        };
        notes.push(Note::at(old, span, message));
    }
    // The old game's scripts gave these names their meaning, and the new game's must too.
    let for_scripts = new.diagnostics.iter().filter(|finding| finding.code == "script-defined-name");
    for (span, finding) in new_mistakes(old, new).into_iter().chain(for_scripts.map(|it| (it.span, it))) {
        let mistake = finding.message.clone();
        let message = text!("in the new file: {mistake}", "en el archivo nuevo: {mistake}"; mistake);
        notes.push(Note::at(new, span, message));
    }
    notes
}
