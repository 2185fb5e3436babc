//! The reports of the `breed` commands as text, and chains also as a Graphviz graph.

mod chain;
mod graph;
mod odds;
mod partners;

pub use chain::{breed_chain, breed_chain_notes};
pub use graph::breed_chain_graph;
pub use odds::breed_odds;
pub use partners::breed_partners;
use rulepack_base::Lang;
use rulepack_rules::breeding::BreedingCreature;

use super::terminal::line;
use crate::query::creature_words::describe;

/// One egg, on a line of its own.
pub fn breed_egg(egg: &BreedingCreature, lang: Lang) -> String {
    line(describe(egg, lang))
}
