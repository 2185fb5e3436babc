//! Reports keys that are unknown, obsolete or given twice.

use crate::checks::advice;
use crate::context::{Context, Entry};
use crate::csv::Cell;
use crate::{Diagnostic, Fix, Safety, Severity, Version, closest, text};

pub(super) fn repeated(earlier: &Entry, later: &Entry, cx: &mut Context) {
    let key = later.key.text;
    if cx.script_formats(key).any(|format| format.repeats()) {
        return;
    }
    let report = if earlier.value.text == later.value.text {
        let message = text!(
            "`{key}` is given twice, with the same value",
            "`{key}` aparece dos veces con el mismo valor"
        );
        let line = cx.sources.line_span(later.key.span);
        // Removing the line would also remove its comment.
        let has_comment = cx.sources.slice(line).contains('#');
        let safety = if has_comment { Safety::NeedsReview } else { Safety::Safe };
        Diagnostic::note("repeated-key", later.key.span, message)
            .help(text!("remove this line", "elimina esta línea"))
            .fix(Fix::replace(line, "", safety))
    } else {
        let message = text!(
            "`{key}` is given twice, and only this line counts",
            "`{key}` aparece dos veces y solo cuenta esta línea"
        );
        Diagnostic::warning("repeated-key", later.key.span, message).help(text!(
            "keep one line, with all that you want in it",
            "deja una sola línea con todo lo que quieras"
        ))
    };
    cx.report_alike(key, report.related(earlier.key.span, text!("first given here", "aparece primero aquí")));
}

/// Whether known_names.txt lists a key. There, a `*` at the end stands for any ending.
fn is_listed(key: &str, cx: &Context) -> bool {
    let covers = |known: &str| match known.strip_suffix('*') {
        Some(start) => key.starts_with(start),
        None => key == known,
    };
    let is_under = |topic| cx.conventions.known(topic, cx.kind.file).any(covers);
    is_under("Keys")
        || !cx.known.scripts_searched && is_under("PluginKeys")
        || cx.version < Version::V21 && is_under("OldKeys")
}

/// Reports a key that is not among `schema`, unless a plugin, a script or an old version has it.
pub(super) fn unknown(entry: &Entry, schema: &dyn Fn() -> Vec<&'static str>, cx: &mut Context) {
    let Cell { text: key, span } = entry.key;
    let file = cx.kind.file;
    let today = cx.conventions.old_name("Keys", file, key).filter(|_| cx.version >= Version::V21);
    // Scripts keep old spellings in order to convert them, which does not make the game read them.
    let is_read_by_script = today.is_none() && cx.known.keys.contains(key);
    if is_read_by_script || is_listed(key, cx) {
        return;
    }
    cx.report_shared(&["key", file, key], span, |cx| {
        if let Some(today) = today {
            let message = text!(
                "`{key}` is from an older version of Essentials, so this line is ignored",
                "`{key}` es de una versión anterior de Essentials, así que esta línea se ignora"
            );
            return Diagnostic::warning("obsolete-key", span, message)
                .suggest(Some(today))
                .help(text!("it is now `{today}`", "ahora es `{today}`"));
        }
        let near = closest(key, schema());
        let message = text!(
            "unknown key `{key}`, so this line is ignored",
            "clave desconocida `{key}`, así que esta línea se ignora"
        );
        // A fork has keys of its own by design.
        let severity = if cx.fork && near.is_none() { Severity::Note } else { Severity::Warning };
        let mut report = Diagnostic::new(severity, "unknown-key", span, message);
        if let Some(add) = advice::add_to_names("keys", key) {
            report = report.help(text!("if a plugin reads it, {add}", "si la lee un plugin, {add}"; add));
        }
        report.suggest(near)
    });
}
