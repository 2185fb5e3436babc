//! Checks the numbers that records had before version 20.
//!
//! - Nothing here uses them, but the game's compiler files each record under its number.

use rustc_hash::FxHashMap;

use crate::csv::Cell;
use crate::read::Context;
use crate::{Diagnostic, Severity, Span, Version, text};

/// The numbers that one file has used so far.
pub(super) struct Numbers<'a> {
    /// The file's base name.
    kind: &'static str,
    /// The version of the game, which may be later than that of the file's layout.
    game: Version,
    used: FxHashMap<&'a str, Span>,
}

impl<'a> Numbers<'a> {
    pub fn new(kind: &'static str, game: Version) -> Self {
        Self { kind, game, used: FxHashMap::default() }
    }

    pub fn check(&mut self, number: Cell<'a>, cx: &mut Context) {
        // Version 20 skips the number, though it still wants a ribbon's to be one.
        let is_skipped = self.game >= Version::V20;
        if is_skipped && self.kind != "ribbons" {
            return;
        }
        let least = if is_skipped || matches!(self.kind, "types" | "trainer_types") { 0 } else { 1 };
        let digits = number.text.trim_start_matches('0');
        if !number.is_digits() || least == 1 && digits.is_empty() {
            return report_garbled(number, least, cx);
        }
        let first = *self.used.entry(digits).or_insert(number.span);
        if first != number.span && !is_skipped {
            self.report_repeated(number, first, cx);
        }
    }

    fn report_repeated(&self, number: Cell, first: Span, cx: &mut Context) {
        let is_refused = match self.kind {
            "trainer_types" => true,
            "types" => false,
            _ => self.game >= Version::V18,
        };
        let found = number.text;
        let mut severity = Severity::Error;
        let mut message = text!("the number {found} is used twice", "el número {found} se usa dos veces");
        if !is_refused {
            severity = Severity::Warning;
            message = text!("{message}, so in the game this record overwrites the other", "{message}, así que en el juego esta entrada sobrescribe la otra"; message);
        }
        let report = Diagnostic::new(severity, "duplicate-id", number.span, message)
            .help(text!(
                "give it a number that no other record has",
                "dale un número que no tenga otra entrada"
            ))
            .related(first, text!("first used here", "se usa primero aquí"));
        cx.report_alike("", report);
    }
}

fn report_garbled(number: Cell, least: u32, cx: &mut Context) {
    let found = number.text;
    let message = text!(
        "a record's number is a whole number from {least} up, not `{found}`",
        "el número de una entrada es un entero a partir de {least}, no `{found}`"
    );
    let help = text!("give it a number that no other record has", "dale un número que no tenga otra entrada");
    cx.report_alike("", Diagnostic::error("invalid-id", number.span, message).help(help));
}
