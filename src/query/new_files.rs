//! `new`, `rules list` and `rules eject`: the packs that come with the program, as text for the caller to write.
//!
//! - The starter pack is in `starter/`. A comment there that starts `#en` or `#es` is kept in that language only.

use indexmap::IndexMap;
use rulepack_base::{Lang, text};
use rulepack_pbs::{Layer, Stack, StackOptions};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Context, QueryError};
use crate::{DEFAULT_RULES, built_in};

const STARTER: [(&str, &str); 10] = [
    ("pack.txt", include_str!("starter/pack.txt")),
    ("PBS/abilities.txt", include_str!("starter/PBS/abilities.txt")),
    ("PBS/moves.txt", include_str!("starter/PBS/moves.txt")),
    ("PBS/pokemon.txt", include_str!("starter/PBS/pokemon.txt")),
    ("PBS/trainer_types.txt", include_str!("starter/PBS/trainer_types.txt")),
    ("PBS/trainers.txt", include_str!("starter/PBS/trainers.txt")),
    ("PBS/types.txt", include_str!("starter/PBS/types.txt")),
    ("rules/comeback.txt", include_str!("starter/rules/comeback.txt")),
    ("tests/comeback.txt", include_str!("starter/tests/comeback.txt")),
    (".github/workflows/check.yml", include_str!("starter/workflow.yml")),
];

const FOR_GAME: [(&str, &str); 2] = [
    (".github/workflows/rulepack.yml", include_str!("starter/game_workflow.yml")),
    (crate::check::CONFIG_FILE, include_str!("starter/game_settings.txt")),
];

/// Asks for a small pack to start from.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct NewPackRequest {
    /// Whether to give the text of the files, and not only their names.
    pub contents: bool,
    /// Gives only the CI workflow and the settings, to add to a game that exists.
    pub for_game: bool,
}

/// Asks for the files of a built-in rule set.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct RulesEjectRequest {
    /// The rule set.
    pub name: String,
    /// Whether to give the text of the files, and not only their names.
    #[serde(default)]
    pub contents: bool,
}

/// The files of a pack that is not written yet.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct NewFiles {
    /// Their paths within the pack, with `/`.
    pub files: Vec<String>,
    /// The text of each, by path, if `contents` was asked for.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub contents: IndexMap<String, String>,
}

/// `rules list` needs nothing.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct RulesListRequest {}

/// The packs that are built in.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RulesListReport {
    /// Sorted by name.
    pub rule_sets: Vec<ListedRuleSet>,
}

/// One pack that is built in.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ListedRuleSet {
    /// The name that `Extends` and `--rules` take.
    pub name: String,
    /// The description in its `pack.txt`.
    pub description: Option<String>,
    /// The packs that are loaded before it, in order.
    pub bases: Vec<String>,
    /// How many files it has.
    pub files: usize,
}

impl NewFiles {
    fn new(texts: IndexMap<String, String>, with_contents: bool) -> Self {
        let files = texts.keys().cloned().collect();
        Self { files, contents: if with_contents { texts } else { IndexMap::new() } }
    }
}

/// The files of a small pack to start from, with comments in the context's language.
pub fn new_pack(request: &NewPackRequest, context: &Context) -> Result<NewFiles, QueryError> {
    let files: &[_] = if request.for_game { &FOR_GAME } else { &STARTER };
    let texts = files.iter().map(|&(path, text)| (path.to_owned(), in_language(text, context.lang())));
    Ok(NewFiles::new(texts.collect(), request.contents))
}

fn in_language(text: &str, lang: Lang) -> String {
    let mark = |lang: Lang| format!("#{} ", lang.code());
    let other_marks: Vec<_> =
        Lang::ALL.iter().filter(|&&other| other != lang).map(|&other| mark(other)).collect();
    let mut kept = String::new();
    for line in text.split_inclusive('\n') {
        if !other_marks.iter().any(|other| line.trim_start().starts_with(other)) {
            kept.push_str(&line.replacen(&mark(lang), "# ", 1));
        }
    }
    kept
}

/// The files of a built-in rule set.
pub fn rules_eject(request: &RulesEjectRequest, _: &Context) -> Result<NewFiles, QueryError> {
    let name = &request.name;
    let packs = built_in();
    let Some(pack) = packs.get(name) else {
        let known = Vec::from_iter(packs.keys().map(String::as_str)).join(", ");
        let reason = text!(
            "there is no built-in rule set named `{name}`; choose one of: {known}",
            "no hay ningún conjunto de reglas incluido que se llame `{name}`; elige uno de estos: {known}"
        );
        return Err(QueryError::argument("name", reason));
    };
    let mut texts = IndexMap::new();
    for (path, bytes) in pack.files()? {
        // Only files under `RULEPACK_DATA` can be in another encoding.
        let text = String::from_utf8(bytes)
            .unwrap_or_else(|other| rulepack_base::Decoded::new(other.as_bytes()).text().to_owned());
        texts.insert(path, text);
    }
    Ok(NewFiles::new(texts, request.contents))
}

/// Lists the packs that are built in.
pub fn rules_list(_: &RulesListRequest, _: &Context) -> Result<RulesListReport, QueryError> {
    let mut options = StackOptions::default();
    options.built_in = built_in();
    options.default_bases = vec![DEFAULT_RULES.to_owned()];
    // A layer has the name in its `pack.txt`, which need not be the one to type.
    let name_of = |layer: &Layer| {
        let (name, _) = options.built_in.iter().find(|(_, source)| source.is_same_as(layer.source()))?;
        Some(name.clone())
    };
    let mut rule_sets = Vec::new();
    for (name, source) in &options.built_in {
        let mut layers = Stack::gather(source, &options)?.layers;
        let own_layer = layers.pop();
        rule_sets.push(ListedRuleSet {
            name: name.clone(),
            description: own_layer.and_then(|layer| layer.description),
            bases: layers.iter().filter_map(name_of).collect(),
            files: source.files()?.len(),
        });
    }
    Ok(RulesListReport { rule_sets })
}
