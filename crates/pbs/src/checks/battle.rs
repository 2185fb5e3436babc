//! Checks of types, moves and items.

use rustc_hash::FxHashMap;

use super::advice;
use crate::context::Context;
use crate::schema::Schema;
use crate::{Diagnostic, Item, Move, Severity, Type, Version, text};

/// Reports an attacking type that is in two of a type's lists.
pub(crate) fn type_lists(record: &Type, cx: &mut Context) {
    let lists = [
        ("Weaknesses", &record.weaknesses),
        ("Resistances", &record.resistances),
        ("Immunities", &record.immunities),
    ];
    let mut first_list = FxHashMap::default();
    for (key, attackers) in lists {
        for &attacker in attackers {
            let first = *first_list.entry(attacker).or_insert(key);
            if first == key {
                continue;
            }
            let name = cx.data.types.key(attacker);
            let message = text!(
                "`{name}` is in both `{first}` and `{key}`, and only `{first}` counts",
                "`{name}` está en `{first}` y en `{key}`, y solo cuenta `{first}`"
            );
            let report = Diagnostic::warning("contradictory-types", record.place_of(key), message)
                .help(text!("remove it from one of them", "quítalo de una de las dos listas"))
                .related(record.place_of(first), text!("also here", "también aquí"));
            cx.report(report);
        }
    }
}

/// Reports power that does not suit the category. A damaging move without any stops being one.
pub(crate) fn power_and_category(record: &mut Move, cx: &mut Context) {
    let categories = &cx.data.categories;
    let Some(category) = record.category else { return };
    let name = categories.key(category);
    let span = record.written("Power").or(record.origin.header).unwrap_or_default();
    let mut report = match (categories[category].damaging, record.power) {
        (false, 1..) => {
            let message = text!(
                "a move of category `{name}` cannot have power",
                "un movimiento de categoría `{name}` no puede tener potencia"
            );
            let help =
                text!("change the category, or remove the power", "cambia la categoría o quita la potencia");
            // Old versions let it pass, and go by the power.
            let severity = if cx.version < Version::V19 { Severity::Warning } else { Severity::Error };
            Diagnostic::new(severity, "power-and-category", span, message).help(help)
        }
        (true, 0) => {
            let harmless = categories.iter().find(|(_, category)| !category.damaging).map(|(id, _)| id);
            record.category = harmless.or(record.category);
            let message = text!(
                "this `{name}` move has no power, so it deals no damage",
                "este movimiento `{name}` no tiene potencia, así que no hace daño"
            );
            let help = text!(
                "give it a `Power`: 1 if its function code works out the damage",
                "dale un `Power`: 1 si su código de función calcula el daño"
            );
            Diagnostic::warning("power-and-category", span, message).help(help)
        }
        _ => return,
    };
    // A fork has rules of its own, and an earlier error may be why the power is missing.
    if cx.fork || cx.was_faulty(record.origin.header) {
        return;
    }
    if let Some(span) = record.written("Category") {
        report = report.related(span, text!("the category", "la categoría"));
    }
    cx.report_alike("Power", report);
}

/// Reports a chance of an effect on a move that has none.
pub(crate) fn effect_chance(record: &Move, cx: &mut Context) {
    if record.effect_chance > 0 && cx.data.limits.plain_function_codes.contains(&record.function_code) {
        let message = text!(
            "this move has an `EffectChance`, but no effect",
            "este movimiento tiene `EffectChance`, pero ningún efecto"
        );
        let help = text!(
            "give it a `FunctionCode`, or remove the chance",
            "dale un `FunctionCode` o quita la probabilidad"
        );
        let mut report =
            Diagnostic::warning("chance-without-effect", record.place_of("EffectChance"), message).help(help);
        if let Some(span) = record.written("FunctionCode").or(record.origin.header) {
            report =
                report.related(span, text!("no effect is named here", "aquí no se indica ningún efecto"));
        }
        cx.report_alike("EffectChance", report);
    }
}

/// Reports an item that teaches a move, but does not say which.
pub(crate) fn taught_move(record: &Item, cx: &mut Context) {
    let teaches = record.field_use.is_some_and(|id| cx.data.field_uses[id].teaches_move);
    if teaches && record.written("Move").is_none() && !cx.was_faulty(record.origin.header) {
        let message = text!(
            "this item teaches a move, but has no `Move` line",
            "este objeto enseña un movimiento, pero no tiene línea `Move`"
        );
        let report = Diagnostic::warning("missing-key", record.origin.header.unwrap_or_default(), message)
            .help(text!("add a line for `Move`", "añade una línea para `Move`"));
        let reason = text!("this makes it teach", "esto hace que enseñe");
        cx.report(report.related(record.place_of("FieldUse"), reason));
    }
}

/// Reports an item in a pocket that the bag does not have.
pub(crate) fn pocket(record: &Item, cx: &mut Context) {
    let pockets = cx.data.limits.pockets;
    if record.pocket > pockets && !cx.fork {
        let span = record.place_of("Pocket");
        let pocket = record.pocket;
        cx.report_shared(&["pocket", &pocket.to_string()], span, |cx| {
            let message = text!(
                "the bag has {pockets} pockets, so there is no pocket {pocket}",
                "la bolsa tiene {pockets} bolsillos, así que no existe el bolsillo {pocket}"
            );
            Diagnostic::warning("above-limit", span, message).help(advice::raise_limit("Pockets", span, cx))
        });
    }
}
