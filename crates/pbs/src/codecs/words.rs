//! Codecs for single words: yes or no, names, flags, and fixed choices.

use std::marker::PhantomData;

use serde_json::Value;

use super::reject::{reject, take};
use crate::context::Context;
use crate::csv::{Cell, Cells};
use crate::schema::Codec;
use crate::values::truth;
use crate::{Data, Fix, Role, Safety, Version, checks, closest, text};

/// A yes or a no.
pub(crate) struct Bool;

impl Codec for Bool {
    type Out = bool;

    fn grammar() -> String {
        "true/false".into()
    }

    fn read(cells: &mut Cells, cx: &mut Context) -> Option<bool> {
        cx.mentions.offer(cells.whole.text, "", ["true", "false"]);
        let cell = take(cells, cx)?;
        if let Some(meaning) = truth(cell.text) {
            return Some(meaning);
        }
        // Older versions look only at how the word starts.
        if cx.version < Version::V21 && cell.text.starts_with(['t', 'T', 'f', 'F']) {
            return Some(cell.text.starts_with(['t', 'T']));
        }
        reject(cell, &text!("`true` or `false`", "`true` o `false`"), boolean_fix(cell), cells, cx);
        None
    }

    fn write(value: &bool, _: &Data) -> Value {
        Value::from(*value)
    }
}

/// A repair for a yes or a no that is in Spanish, or misspelt.
fn boolean_fix(cell: Cell) -> Option<Fix> {
    match cell.text.to_lowercase().as_str() {
        "si" | "sí" | "verdadero" => Some(Fix::replace(cell.span, "true", Safety::Safe)),
        "falso" => Some(Fix::replace(cell.span, "false", Safety::Safe)),
        other => {
            let near = closest(other, ["true", "false"])?;
            Some(Fix::replace(cell.span, near, Safety::NeedsReview))
        }
    }
}

/// A name made like an ID, which need not be defined anywhere.
pub(crate) struct Word;

impl Codec for Word {
    type Out = String;

    fn grammar() -> String {
        "name".into()
    }

    fn read(cells: &mut Cells, cx: &mut Context) -> Option<String> {
        let cell = take(cells, cx)?;
        if cell.is_id() {
            return Some(cell.text.to_owned());
        }
        let expected = text!("a name made of letters, digits and `_`", "un nombre con letras, cifras y `_`");
        reject(cell, &expected, None, cells, cx);
        None
    }

    fn write(value: &String, _: &Data) -> Value {
        Value::from(value.clone())
    }
}

/// Free words, checked against the known flags of the record's kind.
pub(crate) struct Flags;

impl Codec for Flags {
    type Out = Vec<String>;
    const MAY_BE_EMPTY: bool = true;

    fn grammar() -> String {
        "flag,...".into()
    }

    fn read(cells: &mut Cells, cx: &mut Context) -> Option<Vec<String>> {
        let mut flags = Vec::with_capacity(cells.rest.len());
        while let Some(flag) = cells.next() {
            if flag.is_empty() {
                continue;
            }
            cx.mentions.note(Role::Flag, cx.kind.name, flag.span);
            if cx.mentions.is_probe(flag.text) {
                cx.mentions.offer(flag.text, "flag", cx.conventions.known("Flags", cx.kind.file));
            }
            checks::names::flag(flag, cx);
            flags.push(flag.text.to_owned());
        }
        Some(flags)
    }

    fn write(value: &Vec<String>, _: &Data) -> Value {
        Value::from(value.clone())
    }
}

/// An enum whose values are fixed by the file format.
pub(crate) trait Choice: Copy + Default + PartialEq + 'static {
    /// Each value with its spellings. The first is the one written out.
    const WORDS: &'static [(Self, &'static [&'static str])];

    /// The first spelling of each value.
    fn usual_words() -> Vec<&'static str> {
        Self::WORDS.iter().map(|(_, words)| words[0]).collect()
    }
}

/// One of the words of a [`Choice`].
pub(crate) struct OneOf<T>(PhantomData<T>);

impl<T: Choice> Codec for OneOf<T> {
    type Out = T;

    fn grammar() -> String {
        T::usual_words().join("/")
    }

    fn read(cells: &mut Cells, cx: &mut Context) -> Option<T> {
        let cell = take(cells, cx)?;
        if let Some((value, _)) = T::WORDS.iter().find(|(_, words)| words.contains(&cell.text)) {
            return Some(*value);
        }
        cx.mentions.offer(cell.text, "", T::usual_words());
        let list = T::usual_words().join(", ");
        let fix = closest(cell.text, T::usual_words()).map(|near| {
            let safety =
                if near.eq_ignore_ascii_case(cell.text) { Safety::Safe } else { Safety::NeedsReview };
            Fix::replace(cell.span, near, safety)
        });
        reject(cell, &text!("one of {list}", "uno de estos valores ({list})"), fix, cells, cx);
        None
    }

    fn write(value: &T, _: &Data) -> Value {
        T::WORDS.iter().find(|(known, _)| known == value).map(|(_, words)| words[0]).into()
    }
}
