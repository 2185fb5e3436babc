//! Chains of parents as a Graphviz graph.

use rulepack_base::{Lang, text};
use rulepack_rules::breeding::{Chain, ChainStep, Chains};

use super::chain::{breeder, learner};
use crate::query::creature_words::label;
use crate::render::safe;

/// One graph, in which whoever knows the move is a box and the move travels along the solid edges.
pub fn breed_chain_graph(report: &Chains, lang: Lang) -> String {
    let mut graph = Graph { statements: String::new(), boxes: 0, lang };
    for chain in &report.chains {
        graph.add_box(&learner(&chain.start, lang));
        graph.add_stages(&chain.start.evolves_into);
        for step in &chain.steps {
            graph.add_egg(chain, step);
            graph.add_stages(&step.evolves_into);
        }
    }
    format!("digraph chains {{\n  rankdir=LR;\n  node [shape=box];\n{}}}\n", graph.statements)
}

struct Graph {
    statements: String,
    /// How many boxes there are, which is also the number of the last one.
    boxes: usize,
    lang: Lang,
}

impl Graph {
    fn add(&mut self, statement: &str) {
        self.statements += &format!("  {statement};\n");
    }

    fn add_box(&mut self, words: &str) {
        self.boxes += 1;
        self.add(&format!("n{} [label={}]", self.boxes, quoted(words)));
    }

    /// An edge to the last box from the one before it.
    fn add_edge(&mut self, words: &str) {
        self.add(&format!("n{} -> n{} [label={}]", self.boxes - 1, self.boxes, quoted(words)));
    }

    fn add_egg(&mut self, chain: &Chain, step: &ChainStep) {
        self.add_box(&breeder(&step.egg, self.lang));
        let number = self.boxes;
        self.add(&format!("p{number} [label={}, shape=ellipse]", quoted(&breeder(&step.partner, self.lang))));
        self.add_edge(&label(&chain.r#move, None, step.carrier.item.as_deref(), self.lang));
        self.add(&format!("p{number} -> n{number} [style=dashed]"));
    }

    fn add_stages(&mut self, stages: &[String]) {
        for stage in stages {
            self.add_box(stage);
            self.add_edge(text!("evolves", "evoluciona").get(self.lang));
        }
    }
}

fn quoted(words: &str) -> String {
    format!("\"{}\"", safe(words).replace('\\', "\\\\").replace('"', "\\\""))
}
