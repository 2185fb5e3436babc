//! Lets a game select its own rules: rule sets by its plugins, and constants by its settings.
//!
//! - No plugin and no setting is known by name. Each rule set declares its own, in `from_game.txt`.
//! - Only a setting that differs from its usual value changes a constant, so a stock game has the stock rules.
//! - A constant that a later layer sets is left alone.

mod declaration;
mod recognise;
mod ruby;
mod settings;

use self::declaration::Declaration;
use self::recognise::PluginSigns;
use crate::{GameRules, LoadError, PackSource, Scripts, Stack, StackOptions};

impl Stack {
    /// Like [`gather`](Self::gather), and lets each game select rule sets and constants. See [`Stack::game_rules`].
    ///
    /// Also gives what `search` found in the scripts of each layer. It is called once for each that is not built in.
    pub fn gather_game(
        pack: &PackSource,
        options: &StackOptions,
        search: impl Fn(&PackSource) -> Result<Scripts, LoadError>,
    ) -> Result<(Self, Vec<Option<Scripts>>), LoadError> {
        let mut stack = Self::gather(pack, options)?;
        let mut searched = Vec::new();
        for layer in stack.layers.iter().filter(|layer| !layer.built_in) {
            searched.push(search(layer.source())?);
        }

        let candidates = candidates(options)?;
        let mut rules = GameRules::default();
        let mut selections = Vec::new();
        let games = stack.layers.iter().filter(|layer| !layer.built_in);
        for (layer, scripts) in games.zip(&searched) {
            let recognised = recognise::rule_sets(&candidates, layer, scripts.loaded(), &stack.sources);
            if !recognised.is_empty() {
                let names = recognised.iter().map(|set| set.name.clone()).collect();
                selections.push((layer.source().clone(), names));
            }
            rules.recognised.extend(recognised);
            rules.plugins.extend(scripts.loaded().plugins.iter().cloned());
        }
        if !selections.is_empty() {
            stack = Self::gather_selected(pack, options, &selections)?;
        }

        // Only built-in layers were added, so the others are still in the same order.
        let mut searched = searched.into_iter();
        let layers = stack.layers.iter();
        let scripts: Vec<_> =
            layers.map(|layer| if layer.built_in { None } else { searched.next() }).collect();
        let declarations = declarations_in_force(&stack, &scripts)?;
        let constants = settings::apply(&stack, &declarations, &scripts, &mut rules);
        if !constants.is_empty() {
            let text = format!("[Constants]\n{constants}");
            rules.constants = Some(stack.sources.add("<engine>/game_settings.txt", text));
        }
        stack.game_rules = rules;
        Ok((stack, scripts))
    }
}

/// The built-in rule sets that stand for plugins, in the order of stacking.
fn candidates(options: &StackOptions) -> Result<Vec<(&str, PluginSigns)>, LoadError> {
    let mut found = Vec::new();
    for (name, source) in &options.built_in {
        if let Some(signs) = Declaration::of(source)?.and_then(|declaration| declaration.plugin) {
            found.push((name.as_str(), signs));
        }
    }
    found.sort_by_key(|(_, signs)| signs.order);
    Ok(found)
}

/// The declaration of each layer that has one, with the layer's place in the stack.
///
/// If no game has a rule set's plugin, then the user chose that set, and it keeps its own constants.
fn declarations_in_force(
    stack: &Stack,
    scripts: &[Option<Scripts>],
) -> Result<Vec<(usize, Declaration)>, LoadError> {
    let mut in_force = Vec::new();
    // In a game that knows nothing of rulepack, a file of that name may be anyone's.
    for (index, layer) in stack.layers.iter().enumerate().filter(|(_, layer)| layer.manifest.is_some()) {
        let Some(declaration) = Declaration::of(layer.source())? else { continue };
        let is_for_this_game = declaration.plugin.as_ref().is_none_or(|signs| {
            let mut games = stack.layers.iter().zip(scripts);
            games.any(|(game, scripts)| {
                scripts
                    .as_ref()
                    .is_some_and(|scripts| signs.find(game, scripts.loaded(), &stack.sources).is_some())
            })
        });
        if is_for_this_game {
            in_force.push((index, declaration));
        }
    }
    Ok(in_force)
}
