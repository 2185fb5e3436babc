//! Checks of species' families and of the keys that describe them.

use indexmap::IndexMap;

use crate::csv::Cell;
use crate::read::{Context, Entry, Section};
use crate::{Diagnostic, EvolutionMethod, FileId, Id, Span, Species, Version, text};

/// How many of a cycle's links are shown.
const LINKS_SHOWN: usize = 12;

pub(crate) fn misplaced_key(entry: &Entry, in_form: bool, cx: &mut Context) {
    let (key, span) = (entry.key.text, entry.key.span);
    cx.report_shared(&["misplaced", key], span, |_| {
        let (message, help) = match in_form {
            true => (
                text!(
                    "a form cannot set `{key}`, so this line is ignored",
                    "una forma no puede cambiar `{key}`, así que esta línea se ignora"
                ),
                text!(
                    "remove it: forms share their species' value",
                    "elimínala: las formas comparten el valor de su especie"
                ),
            ),
            false => (
                text!(
                    "only a form can set `{key}`, so this line is ignored",
                    "solo una forma puede tener `{key}`, así que esta línea se ignora"
                ),
                text!("move it to the form's section", "muévela a la sección de la forma"),
            ),
        };
        Diagnostic::warning("misplaced-key", span, message).help(help)
    });
}

/// Reports a parameter that the method drops. Older versions write 0 for none.
pub(crate) fn needless_parameter(method: Cell, parameter: Cell, cx: &mut Context) {
    let (name, found) = (method.text, parameter.text);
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
    let (known, name) = (cx.known, cell.text);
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

/// Reports `Evolution` lines that the game does not read or, if that is not known, a file that mixes both keys.
pub(crate) fn singular_key(sections: &[Section], cx: &mut Context) {
    let mut files: IndexMap<FileId, [Vec<Span>; 2]> = IndexMap::new();
    for entry in
        sections.iter().filter(|section| section.version >= Version::V20).flat_map(|section| &section.entries)
    {
        if let Some(which) = ["Evolution", "Evolutions"].iter().position(|key| *key == entry.key.text) {
            files.entry(entry.key.span.file).or_default()[which].push(entry.key.span);
        }
    }
    for (file, [singular, plural]) in files {
        let (spans, message) = match cx.known.reads_singular_evolution {
            Some(false) => (
                singular,
                text!(
                    "this game does not read `Evolution`, so this evolution is lost",
                    "este juego no lee `Evolution`, así que esta evolución se pierde"
                ),
            ),
            None if !singular.is_empty() && !plural.is_empty() => (
                if singular.len() <= plural.len() { singular } else { plural },
                text!(
                    "this file has both `Evolution` and `Evolutions`, and the v21.1 release reads only `Evolutions`",
                    "este archivo usa `Evolution` y `Evolutions`, y la versión 21.1 publicada solo lee `Evolutions`"
                ),
            ),
            _ => continue,
        };
        for span in spans {
            cx.report_shared(&["evolution key", cx.sources.path(file)], span, |_| {
                Diagnostic::warning("evolution-key", span, message.clone()).help(text!(
                    "every version reads one `Evolutions` line that lists them all",
                    "todas las versiones leen una sola línea `Evolutions` que las incluya todas"
                ))
            });
        }
    }
}

type Links = Vec<Vec<(Id<Species>, Span)>>;

/// What each species, or any of its forms, evolves into.
fn links(cx: &Context) -> Links {
    let species = &cx.data.species;
    let mut links: Links = vec![Vec::new(); species.len()];
    for from in species.values() {
        for link in &from.evolutions {
            let to = species[link.species].base;
            // A form may turn into its own species without the game looping.
            let changes_form =
                from.form > 0 || to != link.species || cx.data.evolution_methods[link.method].placeholder;
            if to != from.base || !changes_form {
                links[from.base.index()].push((to, link.span));
            }
        }
    }
    for list in &mut links {
        list.sort_by_key(|&(to, _)| to);
        list.dedup_by_key(|&mut (to, _)| to);
    }
    links
}

/// Reports each family that leads back to itself.
pub(crate) fn cycles(cx: &mut Context) {
    let links = links(cx);
    let mut visited = vec![false; links.len()];
    let mut depth_on_path = vec![None; links.len()];
    for start in cx.data.species.ids() {
        // Each step is a species and how many of its links have been followed.
        let mut path = vec![(start, 0)];
        while let Some(&(here, followed)) = path.last() {
            let depth = path.len() - 1;
            let is_done = followed == 0 && std::mem::replace(&mut visited[here.index()], true);
            let Some(&(next, _)) = links[here.index()].get(followed).filter(|_| !is_done) else {
                depth_on_path[here.index()] = None;
                path.pop();
                continue;
            };
            depth_on_path[here.index()] = Some(depth);
            path[depth].1 += 1;
            match depth_on_path[next.index()] {
                Some(first) => report_cycle(&path[first..], &links, cx),
                None => path.push((next, 0)),
            }
        }
    }
}

fn report_cycle(path: &[(Id<Species>, usize)], links: &Links, cx: &mut Context) {
    let span = |&(from, followed): &(Id<Species>, usize)| links[from.index()][followed - 1].1;
    let Some((last, earlier)) = path.split_last() else { return };
    let names = path.iter().take(LINKS_SHOWN).chain(&path[..1]).map(|&(id, _)| cx.data.species.key(id));
    let chain = names.collect::<Vec<_>>().join(" -> ");
    let message = text!(
        "these evolutions go round in a circle, which crashes the game: {chain}",
        "estas evoluciones forman un círculo, lo que bloquea el juego: {chain}"
    );
    let report = Diagnostic::error("evolution-cycle", span(last), message)
        .help(text!("remove or correct one of them", "elimina o corrige una de ellas"));
    let shown = earlier.iter().take(LINKS_SHOWN);
    cx.report(shown.fold(report, |report, step| {
        report.related(span(step), text!("part of the circle", "parte del círculo"))
    }));
}
