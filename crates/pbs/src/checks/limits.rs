//! Checks against the limits that a game's scripts may change, such as the level cap.
//!
//! - All that pass one limit share a diagnostic.
//! - Many values past a limit suggest that the game raised it, so without its scripts they weigh less.

use crate::read::Context;
use crate::{Diagnostic, Severity, Span, Text, Version, text};

/// From this many places, passing a limit looks deliberate.
const DELIBERATE: usize = 3;

pub(super) fn how_to_raise(key: &str) -> Text {
    text!(
        "if the game's limit is another, set `{key}` under `[Limits]` in rulepack.txt",
        "si el límite del juego es otro, indica `{key}` bajo `[Limits]` en rulepack.txt"
    )
}

/// Reports a value past a limit that the game's compiler enforces.
pub(crate) fn at_most(
    value: u64,
    (key, limit): (&str, u32),
    what: fn() -> Text,
    span: Span,
    cx: &mut Context,
) {
    if value > limit.into() {
        cx.report_shared(&["limit", key], span, |cx| {
            let Text { en, es } = what();
            let message = text!(
                "{en} is {value}, but the most allowed is {limit}",
                "{es} es {value}, pero el máximo permitido es {limit}"
            );
            // Older versions have other limits, and enforce fewer.
            let severity = if cx.version < Version::V19 { Severity::Warning } else { Severity::Error };
            Diagnostic::new(severity, "above-limit", span, message).help(how_to_raise(key))
        });
    }
}

/// Checks the level of a creature that the game makes.
pub(crate) fn level(level: u32, span: Span, cx: &mut Context) {
    at_most(
        level.into(),
        ("MaxLevel", cx.data.limits.max_level),
        || text!("the level", "el nivel"),
        span,
        cx,
    );
}

/// Checks a level at which something is to happen.
pub(crate) fn unreachable_level(level: u32, span: Span, cx: &mut Context) {
    let cap = cx.data.limits.max_level;
    if level > cap {
        cx.report_shared(&["unreachable level"], span, |_| {
            let message = text!(
                "level {level} is never reached: the cap is {cap}",
                "nunca se llega al nivel {level}: el máximo es {cap}"
            );
            Diagnostic::warning("unreachable-level", span, message).help(how_to_raise("MaxLevel"))
        });
    }
}

pub(crate) fn learnset_level(level: i32, span: Span, cx: &mut Context) {
    let lowest = cx.data.limits.lowest_learnset_level;
    if level < lowest {
        let message =
            text!("a learnset's levels start at {lowest}", "los niveles de aprendizaje empiezan en {lowest}");
        let help = text!(
            "if the game's scripts allow it, set `LowestLearnsetLevel` under `[Limits]` in a pack's limits.txt",
            "si los scripts del juego lo admiten, indica `LowestLearnsetLevel` bajo `[Limits]` en el limits.txt de un pack"
        );
        cx.report(Diagnostic::error("invalid-value", span, message).help(help));
    } else if level > 0 {
        unreachable_level(level.unsigned_abs(), span, cx);
    }
}

/// Lowers the severity of a limit that is passed so often that a script has probably raised it.
pub(crate) fn allow_for_scripts(report: &mut Diagnostic) {
    if matches!(report.code, "above-limit" | "slot-count") && report.related.len() + 1 >= DELIBERATE {
        report.severity = if report.is_error() { Severity::Warning } else { Severity::Note };
    }
}
