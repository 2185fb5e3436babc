//! Checks of species' families and of the keys that describe them.

use indexmap::IndexMap;

use crate::context::{Context, Entry, Section};
use crate::csv::Cell;
use crate::{Diagnostic, EvolutionMethod, FileId, Id, Span, Text, Version, text};

/// Reports a species' key in a form, or a form's key in a species.
pub(crate) fn misplaced_key(entry: &Entry, in_form: bool, cx: &mut Context) {
    let Cell { text: key, span } = entry.key;
    cx.report_shared(&["misplaced", key], span, |_| {
        if in_form {
            let message = text!(
                "a form cannot set `{key}`, so this line is ignored",
                "una forma no puede cambiar `{key}`, así que esta línea se ignora"
            );
            let help = text!(
                "remove it: forms share their species' value",
                "elimínala: las formas comparten el valor de su especie"
            );
            return Diagnostic::warning("misplaced-key", span, message).help(help);
        }
        let message = text!(
            "only a form can set `{key}`, so this line is ignored",
            "solo una forma puede tener `{key}`, así que esta línea se ignora"
        );
        let help = text!("move it to the form's section", "muévela a la sección de la forma");
        Diagnostic::warning("misplaced-key", span, message).help(help)
    });
}

/// Reports a parameter that the method drops. Older versions write 0 for none.
pub(crate) fn needless_parameter(method: Cell, parameter: Cell, cx: &mut Context) {
    let name = method.text;
    let found = parameter.text;
    let is_placeholder = cx.data.evolution_methods.get(name).is_some_and(|method| method.placeholder);
    if found != "0" && !is_placeholder && cx.version >= Version::V21 {
        let message = text!(
            "`{name}` takes no parameter, so `{found}` is ignored",
            "`{name}` no lleva parámetro, así que `{found}` se ignora"
        );
        let help = text!(
            "leave the field empty; another evolution needs two commas before it",
            "deja el campo vacío; si sigue otra evolución, van dos comas antes"
        );
        cx.report_alike(name, Diagnostic::warning("extra-values", parameter.span, message).help(help));
    }
}

/// Reports a plugin's method in a game whose scripts lack it.
pub(crate) fn plugin_method(method: Id<EvolutionMethod>, cell: Cell, cx: &mut Context) {
    let known = cx.known;
    let name = cell.text;
    let is_registered = || {
        known.evolution_methods.contains_key(name)
            || known.names.get("evolution_methods").is_some_and(|names| names.contains(name))
    };
    if known.scripts_searched && cx.data.evolution_methods[method].from_plugin && !is_registered() {
        cx.report_shared(&["plugin method", name], cell.span, |_| {
            let message = text!(
                "none of the game's scripts defines the evolution method `{name}`",
                "ningún script del juego define el método de evolución `{name}`"
            );
            let help = text!(
                "install the plugin that adds it, or use another method",
                "instala el plugin que lo añade o usa otro método"
            );
            Diagnostic::error("unknown-name", cell.span, message).help(help)
        });
    }
}

/// Where one file has each of the two keys for evolutions.
#[derive(Default)]
struct EvolutionKeys {
    singular: Vec<Span>,
    plural: Vec<Span>,
}

/// Reports `Evolution` lines that the game does not read or, if that is not known, a file that mixes both keys.
pub(crate) fn singular_key(sections: &[Section], cx: &mut Context) {
    let mut files: IndexMap<FileId, EvolutionKeys> = IndexMap::new();
    for section in sections.iter().filter(|section| section.version >= Version::V20) {
        for entry in &section.entries {
            let span = entry.key.span;
            match entry.key.text {
                "Evolution" => files.entry(span.file).or_default().singular.push(span),
                "Evolutions" => files.entry(span.file).or_default().plural.push(span),
                _ => {}
            }
        }
    }
    for EvolutionKeys { singular, plural } in files.into_values() {
        match cx.known.reads_singular_evolution {
            Some(true) => {}
            Some(false) => {
                let message = text!(
                    "this game does not read `Evolution`, so this evolution is lost",
                    "este juego no lee `Evolution`, así que esta evolución se pierde"
                );
                report_keys(&singular, &message, cx);
            }
            None => {
                let message = text!(
                    "this file has both `Evolution` and `Evolutions`, and the v21.1 release reads only `Evolutions`",
                    "este archivo usa `Evolution` y `Evolutions`, y la versión 21.1 publicada solo lee `Evolutions`"
                );
                // The rarer key is the likely mistake. In a file with only one key, this list is empty.
                let rarer = if singular.len() <= plural.len() { singular } else { plural };
                report_keys(&rarer, &message, cx);
            }
        }
    }
}

fn report_keys(keys: &[Span], message: &Text, cx: &mut Context) {
    for &span in keys {
        cx.report_shared(&["evolution key", cx.sources.path(span.file)], span, |_| {
            let help = text!(
                "every version reads one `Evolutions` line that lists them all",
                "todas las versiones leen una sola línea `Evolutions` que las incluya todas"
            );
            Diagnostic::warning("evolution-key", span, message.clone()).help(help)
        });
    }
}
