//! Events with their sentences.

use rulepack_base::Lang;
use rulepack_rules::battle::{Battle, Event};
use schemars::JsonSchema;
use serde::Serialize;

/// An event, and its sentence if it has one.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct WordedEvent {
    /// What happened.
    #[serde(flatten)]
    pub event: Event,
    /// What players read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

/// Each event with the sentence that the first side reads.
pub fn worded(battle: &Battle, events: &[Event], lang: Lang) -> Vec<WordedEvent> {
    events.iter().map(|event| WordedEvent { event: event.clone(), text: battle.word(event, lang) }).collect()
}
