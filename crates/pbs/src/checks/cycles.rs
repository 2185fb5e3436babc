//! Finds families whose evolutions lead back to an earlier stage.

use crate::context::Context;
use crate::{Data, Diagnostic, Id, Span, Species, text};

/// How many of a cycle's links are shown.
const LINKS_SHOWN: usize = 12;

#[derive(Clone, Copy)]
struct Link {
    to: Id<Species>,
    span: Span,
}

/// A species on the path that is being walked.
#[derive(Clone, Copy)]
struct Step {
    species: Id<Species>,
    links_followed: usize,
}

/// How far the walk has got with one species.
#[derive(Clone, Copy, PartialEq)]
enum Visit {
    NotYet,
    /// It is at this position in the path.
    OnPath(usize),
    Done,
}

/// What each species, or any of its forms, evolves into.
fn links(data: &Data) -> Vec<Vec<Link>> {
    let mut links = vec![Vec::new(); data.species.len()];
    for from in data.species.values() {
        for evolution in &from.evolutions {
            let to = data.species[evolution.species].base;
            // A form may turn into its own species without the game looping.
            let changes_form = from.form > 0
                || to != evolution.species
                || data.evolution_methods[evolution.method].placeholder;
            if to != from.base || !changes_form {
                links[from.base.index()].push(Link { to, span: evolution.span });
            }
        }
    }
    for list in &mut links {
        list.sort_by_key(|link| link.to);
        list.dedup_by_key(|link| link.to);
    }
    links
}

/// Reports each family that leads back to itself.
pub(crate) fn evolutions(cx: &mut Context) {
    let links = links(&cx.data);
    let mut visits = vec![Visit::NotYet; links.len()];
    // The walk keeps its own path, because a very long family would overflow the call stack.
    let mut path = Vec::new();
    for start in cx.data.species.ids() {
        if visits[start.index()] == Visit::NotYet {
            visits[start.index()] = Visit::OnPath(0);
            path.push(Step { species: start, links_followed: 0 });
        }
        while let Some(step) = path.last_mut() {
            let here = step.species.index();
            let Some(link) = links[here].get(step.links_followed) else {
                visits[here] = Visit::Done;
                path.pop();
                continue;
            };
            step.links_followed += 1;
            match visits[link.to.index()] {
                Visit::NotYet => {
                    visits[link.to.index()] = Visit::OnPath(path.len());
                    path.push(Step { species: link.to, links_followed: 0 });
                }
                Visit::OnPath(first) => report_cycle(&path[first..], &links, cx),
                Visit::Done => {}
            }
        }
    }
}

fn report_cycle(cycle: &[Step], links: &[Vec<Link>], cx: &mut Context) {
    let last_link = |step: &Step| links[step.species.index()][step.links_followed - 1].span;
    let Some((last, earlier)) = cycle.split_last() else { return };

    let mut names: Vec<_> =
        cycle.iter().take(LINKS_SHOWN).map(|step| cx.data.species.key(step.species)).collect();
    names.push(names[0]);
    let chain = names.join(" -> ");
    let message = text!(
        "these evolutions go round in a circle, which crashes the game: {chain}",
        "estas evoluciones forman un círculo, lo que bloquea el juego: {chain}"
    );
    let help = text!("remove or correct one of them", "elimina o corrige una de ellas");
    let mut report = Diagnostic::error("evolution-cycle", last_link(last), message).help(help);
    for step in earlier.iter().take(LINKS_SHOWN) {
        report = report.related(last_link(step), text!("part of the circle", "parte del círculo"));
    }
    cx.report(report);
}
