//! `rules show`: the rule sets and the settings that apply to a game, and where each comes from.

use rulepack_pbs::{GamePlace, GamePlugin, GameSetting, Layer, LayerReason, RecognisedRuleSet};
use rulepack_rules::battle::{Gap, setting_gaps};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Context, QueryError};
use crate::Pack;

/// `rules show` needs only the pack.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct RulesShowRequest {}

/// The rules that a pack plays by.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RulesShowReport {
    /// Its layers, lowest first.
    pub layers: Vec<ShownLayer>,
    /// The rule sets for the game's plugins that `Extends` or `--rules` leaves out.
    pub left_out: Vec<RecognisedRuleSet>,
    /// The game's plugins, in load order.
    pub plugins: Vec<GamePlugin>,
    /// The game's settings that the rule sets know of.
    pub settings: Vec<GameSetting>,
    /// Whether `gaps` is empty.
    pub exact: bool,
    /// What keeps every battle from being exact.
    pub gaps: Vec<Gap>,
}

/// A rule set or a pack, and why it applies.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ShownLayer {
    /// Its name.
    pub name: String,
    /// Why it applies.
    pub reason: LayerReason,
    /// The line that names it, or what shows that the game has its plugin.
    pub place: Option<GamePlace>,
}

/// Tells which rule sets and settings apply to a pack.
pub fn rules_show(pack: &Pack, _: &RulesShowRequest, _: &Context) -> Result<RulesShowReport, QueryError> {
    let selected = &pack.stack.game_rules;
    let mut layers = Vec::new();
    for layer in &pack.stack.layers {
        let recognised = selected.recognised.iter().find(|set| is_layer(set, layer));
        let place = layer.named_at.clone().or(recognised.map(|set| set.place.clone()));
        layers.push(ShownLayer { name: layer.name.clone(), reason: layer.reason, place });
    }
    let mut left_out = selected.recognised.clone();
    left_out.retain(|set| !pack.stack.layers.iter().any(|layer| is_layer(set, layer)));
    let gaps = setting_gaps(selected);
    Ok(RulesShowReport {
        layers,
        left_out,
        plugins: selected.plugins.clone(),
        settings: selected.settings.clone(),
        exact: gaps.is_empty(),
        gaps,
    })
}

fn is_layer(set: &RecognisedRuleSet, layer: &Layer) -> bool {
    layer.built_in_name.as_ref() == Some(&set.name)
}
