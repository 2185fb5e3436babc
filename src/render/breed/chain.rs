//! Chains of parents as numbered steps.

use rulepack_base::{Lang, Text, text};
use rulepack_rules::breeding::{Breeder, Chain, ChainStart, Chains};

use super::line;
use crate::query::creature_words::label;

/// Each chain as numbered steps, and then the [notes](breed_chain_notes).
pub fn breed_chain(report: &Chains, lang: Lang) -> String {
    let chains = String::from_iter(report.chains.iter().map(|chain| one_chain(chain, lang)));
    chains + &breed_chain_notes(report, lang)
}

/// A line for each move that no chain brings, or one that says that there was nothing to find.
pub fn breed_chain_notes(report: &Chains, lang: Lang) -> String {
    if report.chains.is_empty() && report.unreachable.is_empty() {
        return line(
            text!("There are no egg moves to find.", "No hay movimientos huevo que buscar.").get(lang),
        );
    }
    let mut out = String::new();
    for missing in &report.unreachable {
        let name = &missing.r#move;
        let species = &missing.species;
        let note = text!(
            "No chain of parents brings {name} to {species}.",
            "Ninguna cadena de crianza hace llegar {name} a {species}."
        );
        out += &line(note.get(lang));
        if !missing.needs.is_empty() {
            let needs = missing.needs.join(", ");
            let reason = text!(
                "  It would take what a player cannot get: {needs}. `--any-parent` shows that chain.",
                "  Haría falta algo que no se puede conseguir: {needs}. `--any-parent` muestra esa cadena."
            );
            out += &line(reason.get(lang));
        }
    }
    out
}

pub(super) fn breeder(who: &Breeder, lang: Lang) -> String {
    label(&who.species, Some(who.gender), who.item.as_deref(), lang)
}

/// Who learns the move first, and how.
pub(super) fn learner(start: &ChainStart, lang: Lang) -> String {
    format!("{} {}", label(&start.species, Some(start.gender), None, lang), start.text.get(lang))
}

fn one_chain(chain: &Chain, lang: Lang) -> String {
    let mut steps = vec![Text::same(format!("{}.", learner(&chain.start, lang)))];
    steps.extend(evolving(&chain.start.evolves_into));
    for step in &chain.steps {
        let carrier = breeder(&step.carrier, lang);
        let partner = breeder(&step.partner, lang);
        let egg = breeder(&step.egg, lang);
        steps.push(text!(
            "Breed {carrier} with {partner}, and hatch {egg}.",
            "Cruza a {carrier} con {partner} hasta que nazca {egg}."
        ));
        steps.extend(evolving(&step.evolves_into));
    }

    let name = &chain.r#move;
    let species = &chain.species;
    let eggs = chain.steps.len();
    let title = text!("{name} for {species} (eggs: {eggs})", "{name} para {species} (huevos: {eggs})");
    let mut out = line(title.get(lang));
    for (number, step) in (1..).zip(steps) {
        out += &line(format!("  {number}. {}", step.get(lang)));
    }
    out
}

fn evolving(stages: &[String]) -> impl Iterator<Item = Text> {
    stages.iter().map(|stage| text!("Evolve it into {stage}.", "Haz que evolucione a {stage}."))
}
