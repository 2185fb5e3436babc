//! Checks against the limits that a game's scripts may change, such as the level cap.
//!
//! - All that pass one limit share a diagnostic.
//! - Many values past a limit suggest that the game raised it, so without its scripts they weigh less.

use crate::read::{Context, advice};
use crate::{Diagnostic, Severity, Span, Text, Version, text};

/// From this many places, passing a limit looks deliberate.
const DELIBERATE: usize = 3;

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
            Diagnostic::new(severity, "above-limit", span, message).help(advice::raise_limit(key, span, cx))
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
        cx.report_shared(&["unreachable level"], span, |cx| {
            let message = text!(
                "level {level} is never reached: the cap is {cap}",
                "nunca se llega al nivel {level}: el máximo es {cap}"
            );
            Diagnostic::warning("unreachable-level", span, message)
                .help(advice::raise_limit("MaxLevel", span, cx))
        });
    }
}

pub(crate) fn learnset_level(level: i32, span: Span, cx: &mut Context) {
    let lowest = cx.data.limits.lowest_learnset_level;
    if level < lowest {
        let message =
            text!("a learnset's levels start at {lowest}", "los niveles de aprendizaje empiezan en {lowest}");
        let file = advice::own_file("limits", span, cx);
        let help = text!("correct the level or, if the game's scripts allow it, add `LowestLearnsetLevel = {level}` under `[Limits]` in {file}", "corrige el nivel o, si los scripts del juego lo admiten, añade `LowestLearnsetLevel = {level}` bajo `[Limits]` en {file}"; file);
        cx.report(Diagnostic::error("invalid-value", span, message).help(help));
    } else if level > 0 {
        unreachable_level(level.unsigned_abs(), span, cx);
    }
}

/// Reports a 0 where it makes no sense. The compilers from `refused_from` to version 20 stop at it.
pub(crate) fn zero(key: &str, span: Span, refused_from: Version, cx: &mut Context) {
    let is_refused = (refused_from..=Version::V20).contains(&cx.version);
    let message = text!("`{key}` should be above 0", "`{key}` debería ser mayor que 0");
    let report = if is_refused {
        Diagnostic::error("invalid-value", span, message)
    } else {
        Diagnostic::warning("out-of-range", span, message)
    };
    cx.report_alike(key, report.help(text!("write a larger number", "escribe un número mayor")));
}

/// Lowers the severity of a limit that is passed so often that a script has probably raised it.
pub(crate) fn allow_for_scripts(report: &mut Diagnostic) {
    if matches!(report.code, "above-limit" | "slot-count") && report.related.len() + 1 >= DELIBERATE {
        report.severity = if report.is_error() { Severity::Warning } else { Severity::Note };
    }
}
