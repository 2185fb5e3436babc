//! Tells which plugins a game has, by the signs that each rule set declares.

use crate::data::Record;
use crate::scripts::Loaded;
use crate::syntax::{self, Body};
use crate::{GamePlace, Layer, Move, RecognisedRuleSet, Sources};

/// What shows that a game has a plugin. Any one sign is enough.
#[derive(Default)]
pub(super) struct PluginSigns {
    /// Its names in `meta.txt`.
    pub names: Vec<String>,
    /// Settings that only it has. They show a plugin that was merged into the game's scripts.
    pub settings: Vec<String>,
    /// The suffixes of its PBS files.
    pub file_suffixes: Vec<String>,
    /// Function codes that only it has.
    pub function_codes: Vec<String>,
    /// The rule set with the lower number is stacked first.
    pub order: i32,
}

impl PluginSigns {
    /// The surest sign that the game has.
    pub fn find(&self, game: &Layer, loaded: &Loaded, sources: &Sources) -> Option<GamePlace> {
        if let Some(place) = self.find_name(loaded).or_else(|| self.find_setting(loaded)) {
            return Some(place);
        }
        // PBS files stay behind when a plugin is removed, so a game's list of plugins counts for more than they do.
        if loaded.plugins.is_empty()
            && let Some(place) = self.find_file(game, sources)
        {
            return Some(place);
        }
        self.find_function_code(game, sources)
    }

    fn find_name(&self, loaded: &Loaded) -> Option<GamePlace> {
        let plugin = loaded.plugins.iter().find(|plugin| has_in_any_case(&self.names, &plugin.name))?;
        Some(plugin.place.clone())
    }

    fn find_setting(&self, loaded: &Loaded) -> Option<GamePlace> {
        let (place, _) = loaded
            .assignments()
            .find(|(_, assignment)| !assignment.is_global && self.settings.contains(&assignment.name))?;
        Some(place.to_place())
    }

    fn find_file(&self, game: &Layer, sources: &Sources) -> Option<GamePlace> {
        // A plugin may have several files of one kind, such as `pokemon_base_Plugin.txt`.
        let has_suffix = |own: &str| {
            let own = format!("_{}", own.to_lowercase());
            self.file_suffixes.iter().any(|suffix| own.ends_with(&format!("_{}", suffix.to_lowercase())))
        };
        let records = game.record_files.iter().find(|records| has_suffix(&records.suffix))?;
        Some(GamePlace::whole_file(sources.path(records.file)))
    }

    fn find_function_code(&self, game: &Layer, sources: &Sources) -> Option<GamePlace> {
        for records in game.record_files.iter().filter(|records| records.kind == Move::KIND.file) {
            let text = sources.text(records.file);
            // A search is far quicker than reading the lines, and nearly always finds nothing.
            if !self.function_codes.iter().any(|code| text.contains(code.as_str())) {
                continue;
            }
            for (line, number) in syntax::lines(text).zip(1..) {
                if let Body::Entry { key: "FunctionCode", value, .. } = line.body
                    && self.function_codes.iter().any(|code| code == value)
                {
                    return Some(GamePlace::at_line(sources.path(records.file), number));
                }
            }
        }
        None
    }
}

fn has_in_any_case(names: &[String], name: &str) -> bool {
    names.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// The rule sets among `candidates` whose plugins a game has.
pub(super) fn rule_sets(
    candidates: &[(&str, PluginSigns)],
    game: &Layer,
    loaded: &Loaded,
    sources: &Sources,
) -> Vec<RecognisedRuleSet> {
    let mut recognised = Vec::new();
    for (name, signs) in candidates {
        if let Some(place) = signs.find(game, loaded, sources) {
            recognised.push(RecognisedRuleSet { name: (*name).to_owned(), place });
        }
    }
    recognised
}
