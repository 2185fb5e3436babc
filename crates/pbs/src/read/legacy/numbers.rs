//! Checks the numbers that records had before version 20.
//!
//! - Nothing here uses them, but the game's compiler files each record under its number.

use rustc_hash::FxHashMap;

use crate::context::Context;
use crate::csv::Cell;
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
            report_garbled(number, least, cx);
            return;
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
        let severity = if is_refused { Severity::Error } else { Severity::Warning };
        let message = if is_refused {
            text!("the number {found} is used twice", "el número {found} se usa dos veces")
        } else {
            text!(
                "the number {found} is used twice, so in the game this record overwrites the other",
                "el número {found} se usa dos veces, así que en el juego este registro sobrescribe el otro"
            )
        };
        let report = Diagnostic::new(severity, "duplicate-id", number.span, message)
            .help(text!(
                "give it a number that no other record has",
                "dale un número que no tenga otro registro"
            ))
            .related(first, text!("first used here", "se usa primero aquí"));
        cx.report_alike("", report);
    }
}

fn report_garbled(number: Cell, least: u32, cx: &mut Context) {
    let found = number.text;
    let message = text!(
        "a record's number is a whole number from {least} up, not `{found}`",
        "el número de un registro es un entero a partir de {least}, no `{found}`"
    );
    let help =
        text!("give it a number that no other record has", "dale un número que no tenga otro registro");
    cx.report_alike("", Diagnostic::error("invalid-id", number.span, message).help(help));
}
