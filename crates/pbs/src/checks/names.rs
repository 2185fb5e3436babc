//! Checks of the free text that scripts give meaning to: function codes and flags.
//!
//! - The game's compiler checks neither, so nothing here is an error.

use crate::csv::Cell;
use crate::read::{Context, advice};
use crate::syntax::is_invisible;
use crate::{Diagnostic, Fix, Known, Safety, Severity, Version, closest, text};
use rulepack_base::near_miss;

/// Today's name for the function code in `cell`, after reporting it if nothing defines it.
pub(crate) fn function_code(cell: Cell, cx: &mut Context) -> String {
    let (conventions, known, code, span) = (cx.conventions, cx.known, cell.text, cell.span);
    // An old layout's number has been turned into today's name, but the scripts know it as it is written.
    let written = Cell { text: cx.sources.slice(span), ..cell };
    let in_scripts = scripts_define(written.text, known);
    let is_lacking = cx.has_scripts(span) && !in_scripts && !cx.references_may_dangle;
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
            let mut help = text!(
                "check the game's whole folder so that its scripts are searched",
                "comprueba la carpeta completa del juego para que se busque en sus scripts"
            );
            if let Some(add) = advice::add_to_names("function_codes", code) {
                help = text!("{help}, or {add}", "{help}, o {add}"; add, help);
            }
            Diagnostic::warning("unknown-function-code", span, message).help(help)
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

fn is_known_flag(flag: &str, cx: &Context) -> bool {
    // A flag such as `Fling_30` goes by its first part.
    let stem = flag.split('_').next().unwrap_or(flag);
    let is_named = |known: &str| known.eq_ignore_ascii_case(flag) || known.eq_ignore_ascii_case(stem);
    cx.conventions.known("Flags", cx.kind.file).any(is_named)
        || [flag, stem].iter().any(|name| cx.known_flags.contains(&name.to_lowercase()))
}

/// Reports a flag that is badly punctuated, nearly a known one or, if the scripts were searched, never tested.
pub(crate) fn flag(cell: Cell, cx: &mut Context) {
    if report_punctuation(cell, cx) || is_known_flag(cell.text, cx) {
        return;
    }
    let flag = cell.text;
    let file = cx.kind.file;
    let stem = cell.part(0, flag.find('_').unwrap_or(flag.len()));
    let stock = cx.conventions.known("Flags", file);
    let meant = near_miss(stem.text, stock.clone());
    let is_certain = cx.known.scripts_searched && cx.kind.class == crate::data::Class::Game;
    if meant.is_none() && !is_certain {
        return;
    }
    cx.report_shared(&["flag", file, stem.text], stem.span, |_| {
        let message = text!("nothing tests for the flag `{flag}`", "nada comprueba la marca `{flag}`");
        // Plugins ship flags for other plugins, which a game need not have.
        let severity = if meant.is_some() { Severity::Warning } else { Severity::Note };
        let help = match advice::add_to_names("flags", stem.text) {
            Some(add) => text!("if it is meant, {add}", "si es intencionada, {add}"; add),
            None => text!("correct it, or remove it", "corrígela o elimínala"),
        };
        Diagnostic::new(severity, "unknown-flag", stem.span, message)
            .help(help)
            .suggest(meant.or_else(|| closest(stem.text, stock)))
    });
}

/// Reports flags with something other than a comma between them, or around one. Returns whether it did.
fn report_punctuation(cell: Cell, cx: &mut Context) -> bool {
    let flag = cell.text;
    // Versions before 21 take the quote marks off.
    let is_quote = |c: char| "“”".contains(c) || c == '"' && cx.version >= Version::V21;
    let is_separator = |c: char| c.is_whitespace() || is_invisible(c) || ";/|.,+".contains(c) || is_quote(c);
    if !flag.contains(is_separator) || flag.starts_with('"') && cx.version < Version::V21 {
        return false;
    }
    let parts: Vec<_> = flag.split(is_separator).filter(|part| !part.is_empty()).collect();
    // What follows a `_` is free text, as in `Music_Route 1` or `Rate_0.5`.
    let has_argument = parts.len() > 1 && parts[0].contains('_') && !flag.contains(';');
    let is_later_flag = |part: &&str| part.starts_with(char::is_alphabetic) && is_known_flag(part, cx);
    if has_argument && !parts[1..].iter().any(is_later_flag) {
        return false;
    }
    let list = parts.join(",");
    let message = if parts.len() > 1 {
        text!(
            "only a comma separates flags, so `{flag}` is read as one flag",
            "solo la coma separa marcas, así que `{flag}` se lee como una sola"
        )
    } else {
        text!("nothing tests for the flag `{flag}`", "nada comprueba la marca `{flag}`")
    };
    cx.report_shared(&["flag punctuation", flag], cell.span, |_| {
        Diagnostic::warning("unknown-flag", cell.span, message)
            .help(text!("write `{list}`", "escribe `{list}`"))
            .fix(Fix::replace(cell.span, &list, Safety::NeedsReview))
    });
    true
}
