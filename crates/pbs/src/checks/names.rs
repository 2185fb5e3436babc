//! Checks of the free text that scripts give meaning to: function codes and flags.
//!
//! - The game's compiler checks neither, so nothing here is an error.

use rulepack_base::near_miss;

use super::advice;
use crate::context::Context;
use crate::csv::Cell;
use crate::data::Class;
use crate::syntax::is_invisible;
use crate::{Diagnostic, Fix, Known, Safety, Severity, Version, closest, text};

/// Today's name for the function code in `cell`, after reporting it if nothing defines it.
pub(crate) fn function_code(cell: Cell, cx: &mut Context) -> String {
    let code = cell.text;
    // An old layout's number has been turned into today's name, but the scripts know it as it is written.
    let written = cell.reading(cx.sources.slice(cell.span));
    let is_in_scripts = scripts_define(written.text, cx.known);
    let is_missing_from_scripts = cx.has_scripts(cell.span) && !is_in_scripts && !cx.references_may_dangle;
    if is_missing_from_scripts {
        report_missing_from_scripts(written, cx);
    }

    if cx.conventions.knows("FunctionCodes", "", code) {
        return code.to_owned();
    }
    if let Some(same) = cx.conventions.old_name("LaterFunctionCodes", "", code) {
        return same.to_owned();
    }
    let renamed = cx.conventions.old_name("FunctionCodes", "", code);
    if cx.version < Version::V21
        && let Some(today) = renamed
    {
        return today.to_owned();
    }
    let is_defined = is_in_scripts || cx.known.rule_codes.contains(code);
    if is_defined || is_missing_from_scripts || cx.references_may_dangle {
        return code.to_owned();
    }
    report_unknown_code(cell, renamed, cx);
    renamed.unwrap_or(code).to_owned()
}

/// `renamed` is today's name for the code, if it is an old one.
fn report_unknown_code(cell: Cell, renamed: Option<&str>, cx: &mut Context) {
    let Cell { text: code, span } = cell;
    let candidates = codes_to_compare(code, cx);
    let meant = renamed.or_else(|| near_miss(code, candidates.iter().copied()));
    let is_certain = cx.known.scripts_searched || meant.is_some() && !cx.fork;
    if is_certain {
        cx.report_shared(&["code", code], span, |_| {
            let message = text!(
                "nothing defines the function code `{code}`, so this move has no effect",
                "nada define el código de función `{code}`, así que este movimiento no tiene efecto"
            );
            let help =
                text!("correct the name, or write the effect", "corrige el nombre o escribe el efecto");
            let near = meant.or_else(|| closest(code, candidates));
            Diagnostic::warning("unknown-function-code", span, message).help(help).suggest(near)
        });
        return;
    }
    // With the scripts out of sight, a file's own codes are one finding.
    cx.report_shared(&["codes", cx.sources.path(span.file)], span, |_| {
        let message = text!(
            "`{code}` is not a stock function code, so one of the game's scripts must define it",
            "`{code}` no es un código de función de serie, así que debe definirlo un script del juego"
        );
        let mut help = advice::search_scripts();
        if let Some(add) = advice::add_to_names("function_codes", code) {
            help = text!("{help}, or {add}", "{help}, o {add}"; add, help);
        }
        Diagnostic::warning("unknown-function-code", span, message).help(help)
    });
}

/// The codes that `code` could be a misspelling of. There are none once the budget for searching is spent.
fn codes_to_compare<'a>(code: &str, cx: &Context<'a>) -> Vec<&'a str> {
    // Every old number is one digit away from some other.
    let is_old_number =
        cx.version < Version::V21 && code.len() <= 4 && code.bytes().all(|byte| byte.is_ascii_hexdigit());
    let known = cx.known;
    let stock = cx.conventions.known("FunctionCodes", "");
    let count = stock.clone().count() + known.function_codes.len() + known.rule_codes.len();
    if is_old_number || !cx.may_search(count) {
        return Vec::new();
    }
    let own = known.function_codes.iter().chain(&known.rule_codes);
    own.map(String::as_str).chain(stock).collect()
}

fn scripts_define(code: &str, known: &Known) -> bool {
    let has = |name: &str| known.function_codes.contains(name) || known.script_words.contains(name);
    if has(code) {
        return true;
    }
    // Old scripts name the class of an effect after its number.
    let Ok(number) = u16::from_str_radix(code, 16) else { return false };
    has(&format!("{number:03X}")) || has(&format!("Effect{code}"))
}

fn report_missing_from_scripts(cell: Cell, cx: &mut Context) {
    let code = cell.text;
    cx.report_shared(&["code", code], cell.span, |cx| {
        let message = text!(
            "none of the game's scripts defines the function code `{code}`, so in the game this move has no effect",
            "ningún script del juego define el código de función `{code}`, así que en el juego este movimiento no tiene efecto"
        );
        let help = text!(
            "correct the name, or add a script that defines the effect",
            "corrige el nombre o añade un script que defina el efecto"
        );
        let mut report = Diagnostic::warning("unknown-function-code", cell.span, message).help(help);
        let codes = &cx.known.function_codes;
        if cx.may_search(codes.len()) {
            report = report.suggest(near_miss(code, codes.iter().map(String::as_str)));
        }
        report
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
    if let Some(parts) = as_two_flags(flag, cx) {
        report_missing_commas(cell, &parts, cx);
        return;
    }
    let file = cx.kind.file;
    let stem = cell.part(0, flag.find('_').unwrap_or(flag.len()));
    let stock = cx.conventions.known("Flags", file);
    let meant = near_miss(stem.text, stock.clone());
    let is_certain = cx.known.scripts_searched && cx.kind.class == Class::Game;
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
    report_missing_commas(cell, &parts, cx);
    true
}

/// The two known flags that `flag` is made of, if they are written with nothing between them.
fn as_two_flags<'a>(flag: &'a str, cx: &Context) -> Option<[&'a str; 2]> {
    let stock = cx.conventions.known("Flags", cx.kind.file);
    for known in stock.clone() {
        let Some((first, second)) = flag.split_at_checked(known.len()) else { continue };
        let stem = second.split('_').next().unwrap_or(second);
        if first.eq_ignore_ascii_case(known) && stock.clone().any(|other| other.eq_ignore_ascii_case(stem)) {
            return Some([first, second]);
        }
    }
    None
}

/// Reports that `cell` should be these flags, with commas between them and nothing around them.
fn report_missing_commas(cell: Cell, parts: &[&str], cx: &mut Context) {
    let flag = cell.text;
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
}
