//! `rulepack breed chain`: prints chains as text, as JSON or as a Graphviz graph.

use std::io::{self, Write};

use rulepack::pbs::{Lang, Text, text};
use rulepack::rules::breeding::{Breeder, Chain, Chains, Unreachable};

use super::parent::label;
use crate::cli::common::{Format, Globals, message};
use crate::cli::render::safe;

pub fn write(found: &Chains, dot: bool, out: &mut impl Write, globals: &Globals) -> io::Result<()> {
    let lang = globals.lang();
    let unreachable = found.unreachable.iter().map(|Unreachable { species, r#move: name, .. }| {
        text!(
            "No chain of parents brings {name} to {species}.",
            "Ninguna cadena de crianza hace llegar {name} a {species}."
        )
    });
    let nothing = (*found == Chains::default())
        .then(|| text!("There are no egg moves to find.", "No hay movimientos huevo que buscar."));
    let mut notes = unreachable.chain(nothing);
    if dot {
        notes.for_each(|note| message(&safe(note.get(lang))));
        write_dot(&found.chains, out, lang)
    } else if globals.format == Format::Json {
        writeln!(out, "{}", serde_json::json!(found))
    } else {
        found.chains.iter().try_for_each(|chain| write_text(chain, out, lang))?;
        notes.try_for_each(|note| writeln!(out, "{}", safe(note.get(lang))))
    }
}

fn named(who: &Breeder, lang: Lang) -> String {
    label(&who.species, Some(who.gender), who.item.as_deref(), lang)
}

fn write_text(chain: &Chain, out: &mut impl Write, lang: Lang) -> io::Result<()> {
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
fn write_dot(chains: &[Chain], out: &mut impl Write, lang: Lang) -> io::Result<()> {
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
