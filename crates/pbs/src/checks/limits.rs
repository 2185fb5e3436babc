//! Checks against the limits that a game's scripts may change, such as the level cap.
//!
//! - All that pass one limit share a diagnostic.
//! - Many values past a limit suggest that the game raised it, so without its scripts they weigh less.

use super::advice;
use crate::context::Context;
use crate::{Diagnostic, Severity, Span, Text, Version, text};

/// Reports a value past a limit that the game's compiler enforces. `key` is the limit's, in `limits.txt`.
pub(crate) fn at_most(value: u64, key: &str, limit: u32, span: Span, cx: &mut Context) {
    if value <= limit.into() {
        return;
    }
    cx.report_shared(&["limit", key], span, |cx| {
        let what = limited_thing(key);
        let message = text!(
            "{what} is {value}, but the most allowed is {limit}",
            "{what} es {value}, pero el máximo permitido es {limit}";
            what
        );
        // Older versions have other limits, and enforce fewer.
        let severity = if cx.version < Version::V19 { Severity::Warning } else { Severity::Error };
        Diagnostic::new(severity, "above-limit", span, message).help(advice::raise_limit(key, span, cx))
    });
}

fn limited_thing(key: &str) -> Text {
    match key {
        "MaxLevel" => text!("the level", "el nivel"),
        "MaxIV" => text!("an IV", "un IV"),
        "MaxEV" => text!("an EV", "un EV"),
        "MaxTotalEV" => text!("the sum of the EVs", "la suma de los EV"),
        "MaxHappiness" => text!("the happiness", "la felicidad"),
        "MaxNickname" => text!("the nickname's length", "la longitud del mote"),
        _ => text!("the value", "el valor"),
    }
}

/// Checks the level of a creature that the game makes.
pub(crate) fn level(level: u32, span: Span, cx: &mut Context) {
    at_most(level.into(), "MaxLevel", cx.data.limits.max_level, span, cx);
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

/// Checks the level at which a species learns a move.
pub(crate) fn learnset_level(level: i32, span: Span, cx: &mut Context) {
    let lowest = cx.data.limits.lowest_learnset_level;
    if level < lowest {
        let message =
            text!("a learnset's levels start at {lowest}", "los niveles de aprendizaje empiezan en {lowest}");
        let file = advice::own_file("limits", span, cx);
        let help = text!(
            "correct the level or, if the game's scripts allow it, add `LowestLearnsetLevel = {level}` under `[Limits]` in {file}",
            "corrige el nivel o, si los scripts del juego lo admiten, añade `LowestLearnsetLevel = {level}` bajo `[Limits]` en {file}";
            file
        );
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
