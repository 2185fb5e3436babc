//! Prints chains and partners, as text or as a Graphviz graph.

use std::io::{self, Write};

use rulepack::pbs::{Lang, Text, text};
use rulepack::rules::breeding::{Breeder, Chain, Partner};

use super::parent::label;
use crate::cli::render::safe;

const LINE_WIDTH: usize = 100;

fn named(who: &Breeder, lang: Lang) -> String {
    label(&who.species, Some(who.gender), who.item.as_deref(), lang)
}

pub fn write_text(chain: &Chain, out: &mut impl Write, lang: Lang) -> io::Result<()> {
    let (start, species, name, eggs) = (&chain.start, &chain.species, &chain.r#move, chain.steps.len());
    let evolving = |stages: &[String]| -> Vec<Text> {
        stages.iter().map(|stage| text!("Evolve it into {stage}.", "Haz que evolucione a {stage}.")).collect()
    };
    let (first, how) = (label(&start.species, Some(start.gender), None, lang), start.text.get(lang));
    let mut lines = vec![text!("{first} {how}.", "{first} {how}.")];
    lines.extend(evolving(&start.evolves_into));
    for step in &chain.steps {
        let [carrier, partner, egg] = [&step.carrier, &step.partner, &step.egg].map(|who| named(who, lang));
        lines.push(text!(
            "Breed {carrier} with {partner}, and hatch {egg}.",
            "Cruza a {carrier} con {partner} hasta que nazca {egg}."
        ));
        lines.extend(evolving(&step.evolves_into));
    }
    let title = text!("{name} for {species} (eggs: {eggs})", "{name} para {species} (huevos: {eggs})");
    writeln!(out, "{}", safe(title.get(lang)))?;
    (1..).zip(lines).try_for_each(|(number, line)| writeln!(out, "  {number}. {}", safe(line.get(lang))))
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", safe(text).replace('\\', "\\\\").replace('"', "\\\""))
}

/// One graph, in which whoever knows the move is a box and the move travels along the solid edges.
pub fn write_dot(chains: &[Chain], out: &mut impl Write, lang: Lang) -> io::Result<()> {
    writeln!(out, "digraph chains {{\n  rankdir=LR;\n  node [shape=box];")?;
    let evolves = quoted(text!("evolves", "evoluciona").get(lang));
    let mut count = 0;
    for chain in chains {
        let start = &chain.start;
        let first =
            format!("{} {}", label(&start.species, Some(start.gender), None, lang), start.text.get(lang));
        count += 1;
        writeln!(out, "  n{count} [label={}];", quoted(&first))?;
        let steps = chain.steps.iter().map(|step| (Some(step), &step.evolves_into));
        for (step, stages) in [(None, &start.evolves_into)].into_iter().chain(steps) {
            if let Some(step) = step {
                let passed = quoted(&label(&chain.r#move, None, step.carrier.item.as_deref(), lang));
                count += 1;
                writeln!(out, "  n{count} [label={}];", quoted(&named(&step.egg, lang)))?;
                writeln!(out, "  p{count} [label={}, shape=ellipse];", quoted(&named(&step.partner, lang)))?;
                writeln!(out, "  n{} -> n{count} [label={passed}];", count - 1)?;
                writeln!(out, "  p{count} -> n{count} [style=dashed];")?;
            }
            for stage in stages {
                count += 1;
                writeln!(
                    out,
                    "  n{count} [label={}];\n  n{} -> n{count} [label={evolves}];",
                    quoted(stage),
                    count - 1
                )?;
            }
        }
    }
    writeln!(out, "}}")
}

pub fn write_partners(
    species: &str,
    partners: &[Partner],
    out: &mut impl Write,
    lang: Lang,
) -> io::Result<()> {
    if partners.is_empty() {
        let nobody = text!("{species} cannot breed with anyone.", "{species} no puede criar con nadie.");
        return writeln!(out, "{}", safe(nobody.get(lang)));
    }
    let mut sorted = Vec::from_iter(partners);
    sorted.sort_by_key(|partner| (partner.own_gender, partner.gender));
    for group in sorted.chunk_by(|a, b| (a.own_gender, a.gender) == (b.own_gender, b.gender)) {
        let own = label(species, Some(group[0].own_gender), None, lang);
        writeln!(out, "{} + {} ({}):", safe(&own), group[0].gender.text().get(lang), group.len())?;
        let mut line = String::from(" ");
        for partner in group {
            if line.len() + partner.species.len() >= LINE_WIDTH {
                writeln!(out, "{}", safe(&std::mem::replace(&mut line, " ".into())))?;
            }
            line = format!("{line} {}", partner.species);
        }
        writeln!(out, "{}", safe(&line))?;
    }
    Ok(())
}
