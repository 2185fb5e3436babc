//! Checks of the free text that scripts give meaning to: function codes and flags.
//!
//! - The game's compiler checks neither, so nothing here is an error.

use crate::csv::Cell;
use crate::read::Context;
use crate::{Diagnostic, Known, Severity, Version, closest, text};
use rulepack_base::near_miss;

/// Today's name for the function code in `cell`, after reporting it if nothing defines it.
pub(crate) fn function_code(cell: Cell, cx: &mut Context) -> String {
    let (conventions, known, code, span) = (cx.conventions, cx.known, cell.text, cell.span);
    // An old layout's number has been turned into today's name, but the scripts know it as it is written.
    let written = Cell { text: cx.sources.slice(span), ..cell };
    let in_scripts = scripts_define(written.text, known);
    let has_scripts = cx.sources.layer(span.file).is_some_and(|layer| known.scripted_layers.contains(&layer));
    let is_lacking = has_scripts && !in_scripts && !cx.references_may_dangle;
    if is_lacking {
        missing_from_scripts(written, cx);
    }
    if conventions.knows("FunctionCodes", "", code) {
        return code.to_owned();
    }
    let is_hex =
        cx.version < Version::V21 && code.len() <= 4 && code.bytes().all(|byte| byte.is_ascii_hexdigit());
    let today = conventions.old_name("FunctionCodes", "", code);
    if let Some(same) = conventions.old_name("LaterFunctionCodes", "", code) {
        return same.to_owned();
    }
    let is_defined = in_scripts || is_lacking || known.rule_codes.contains(code);
    match today {
        Some(today) if cx.version < Version::V21 => return today.to_owned(),
        _ if is_defined || cx.references_may_dangle => return code.to_owned(),
        _ => {}
    }
    let stock = || conventions.known("FunctionCodes", "");
    let known = known.function_codes.iter().chain(&known.rule_codes).map(String::as_str).chain(stock());
    let others = cx.known.function_codes.len() + cx.known.rule_codes.len();
    let affordable = !is_hex && cx.may_search(stock().count() + others);
    let slip = today.or_else(|| near_miss(code, known.clone()).filter(|_| affordable));
    if cx.known.scripts_searched || slip.is_some() && !cx.fork {
        cx.report_shared(&["code", code], span, |_| {
            let message = text!(
                "nothing defines the function code `{code}`, so this move has no effect",
                "nada define el código de función `{code}`, así que este movimiento no tiene efecto"
            );
            Diagnostic::warning("unknown-function-code", span, message)
                .help(text!("correct the name, or write the effect", "corrige el nombre o escribe el efecto"))
                .suggest(slip.or_else(|| affordable.then(|| closest(code, known)).flatten()))
        });
    } else {
        // With the scripts out of sight, a file's own codes are one finding.
        cx.report_shared(&["codes", cx.sources.path(span.file)], span, |_| {
            let message = text!(
                "`{code}` is not a stock function code, so one of the game's scripts must define it",
                "`{code}` no es un código de función de serie, así que debe definirlo un script del juego"
            );
            Diagnostic::warning("unknown-function-code", span, message).help(text!(
                "check the game's whole folder so that its scripts are searched, or add `function_codes = {code}` under `[Names]` in rulepack.txt",
                "comprueba la carpeta completa del juego para que se busque en sus scripts, o añade `function_codes = {code}` bajo `[Names]` en rulepack.txt"
            ))
        });
    }
    today.unwrap_or(code).to_owned()
}

fn scripts_define(code: &str, known: &Known) -> bool {
    let has = |name: &str| known.function_codes.contains(name) || known.script_words.contains(name);
    let by_number = |number| has(&format!("{number:03X}")) || has(&format!("Effect{code}"));
    has(code) || u16::from_str_radix(code, 16).is_ok_and(by_number)
}

fn missing_from_scripts(cell: Cell, cx: &mut Context) {
    let (code, codes) = (cell.text, &cx.known.function_codes);
    cx.report_shared(&["code", code], cell.span, |cx| {
        let message = text!(
            "none of the game's scripts defines the function code `{code}`, so in the game this move has no effect",
            "ningún script del juego define el código de función `{code}`, así que en el juego este movimiento no tiene efecto"
        );
        let help = text!(
            "correct the name, or add a script that defines the effect",
            "corrige el nombre o añade un script que defina el efecto"
        );
        let near = cx.may_search(codes.len()).then(|| near_miss(code, codes.iter().map(String::as_str)));
        Diagnostic::warning("unknown-function-code", cell.span, message).help(help).suggest(near.flatten())
    });
}

/// Reports a flag that is nearly a known one or, if the scripts were searched, that nothing tests.
pub(crate) fn flag(cell: Cell, cx: &mut Context) {
    let (flag, file) = (cell.text, cx.kind.file);
    let stem = cell.part(0, flag.find('_').unwrap_or(flag.len()));
    let stock = cx.conventions.known("Flags", file);
    let is_stock =
        stock.clone().any(|known| known.eq_ignore_ascii_case(flag) || known.eq_ignore_ascii_case(stem.text));
    if is_stock || [flag, stem.text].iter().any(|name| cx.known_flags.contains(&name.to_lowercase())) {
        return;
    }
    let slip = near_miss(stem.text, stock.clone());
    let is_certain = cx.known.scripts_searched && cx.kind.class == crate::data::Class::Game;
    if slip.is_some() || is_certain {
        cx.report_shared(&["flag", file, stem.text], stem.span, |_| {
            let message = text!("nothing tests for the flag `{flag}`", "nada comprueba la marca `{flag}`");
            // Plugins ship flags for other plugins, which a game need not have.
            let (severity, name) =
                (if slip.is_some() { Severity::Warning } else { Severity::Note }, stem.text);
            Diagnostic::new(severity, "unknown-flag", stem.span, message)
                .help(text!(
                    "if it is meant, add `flags = {name}` under `[Names]` in rulepack.txt",
                    "si es intencionada, añade `flags = {name}` bajo `[Names]` en rulepack.txt"
                ))
                .suggest(slip.or_else(|| closest(stem.text, stock)))
        });
    }
}
