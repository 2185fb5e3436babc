//! Notes what a save depends on in the user's own layers, as a short hash for each thing.
//!
//! - Saves hold the results, so what goes into a hash must never change.

use std::collections::{BTreeMap, BTreeSet};

use rulepack_lang::Cell;
use rulepack_pbs::{FieldView, Layer, Provenance, RecordView};
use serde::{Deserialize, Serialize};

use crate::Rules;
use crate::catalog::keys::keys_read;
use crate::fingerprint::LineHash;
use crate::sections::{Section, sections};

/// For each kind that PBS files define: its table, and the keys that rules can read. The others are text, or
/// matter only outside battles and breeding.
const RECORD_KINDS: &[(&str, &str, &str)] = &[
    ("Type", "types", "IsSpecialType IsPseudoType Weaknesses Resistances Immunities Flags"),
    ("Ability", "abilities", "Flags"),
    ("Move", "moves", "Type Category Power Accuracy TotalPP Target Priority FunctionCode Flags EffectChance"),
    ("Item", "items", "FieldUse BattleUse Flags Consumable Move"),
    ("Nature", "natures", "StatChanges"),
    ("TrainerType", "trainer_types", "SkillLevel Flags"),
    ("Species", "species", SPECIES_KEYS),
    ("Form", "forms", SPECIES_KEYS),
];
const SPECIES_KEYS: &str = "Types BaseStats GenderRatio GrowthRate BaseExp EVs CatchRate Happiness Abilities \
    HiddenAbilities Moves TutorMoves EggMoves EggGroups HatchSteps Incense Offspring Height Weight Flags \
    Evolutions MegaStone MegaMove UnmegaForm";

/// Sections whose values are only words for people, or lists of names that may be missing.
const WORDS_ONLY: &[&str] = &["Messages", "Traits", "Expects"];

pub(super) fn is_record_kind(kind: &str) -> bool {
    RECORD_KINDS.iter().any(|(known, ..)| *known == kind)
}

/// What a save depends on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Uses {
    /// The names of the built-in layers.
    pub(super) built_in: Vec<String>,
    /// Each ID in play, as `Kind,NAME`, with a hash of its record and its rule sections. The hash is empty if
    /// the user's layers say nothing of it.
    pub(super) ids: BTreeMap<String, String>,
    /// A hash of the rule sections that belong to no ID, by the first word of their headers.
    pub(super) rules: BTreeMap<String, String>,
}

impl Uses {
    /// What a state depends on.
    pub fn of(rules: &Rules, cells: &[Cell]) -> Self {
        let pack = Layers::new(rules, rules.layers.iter().collect());
        pack.uses(&pack.ids_in_play(cells))
    }
}

/// Some or all of a pack's layers.
pub(super) struct Layers<'r> {
    rules: &'r Rules,
    layers: Vec<&'r Layer>,
    /// The rule sections of those that are not built in.
    sections: Vec<Section<'r>>,
    /// The kinds and keys that rules read with `from key`.
    own_keys: BTreeSet<(&'r str, &'r str)>,
}

impl<'r> Layers<'r> {
    pub fn new(rules: &'r Rules, layers: Vec<&'r Layer>) -> Self {
        let files = layers.iter().filter(|layer| !layer.built_in).flat_map(|layer| &layer.rule_files);
        let all = files.chain(&rules.game_constants).flat_map(|&file| sections(rules.sources().text(file)));
        let sections = all.filter(|section| !WORDS_ONLY.contains(&section.kind)).collect();
        Self { rules, layers, sections, own_keys: keys_read(&rules.layers, rules.sources()) }
    }

    /// The IDs in a state, with the function codes and the types of its moves and species, as `Kind,NAME`.
    pub fn ids_in_play(&self, cells: &[Cell]) -> BTreeSet<String> {
        let data = self.rules.data();
        let mut ids = BTreeSet::new();
        for (kind, name) in self.rules.program().ids_held(cells) {
            ids.insert(format!("{kind},{name}"));
            let mut types = Vec::new();
            match (kind, data.moves.get(name), data.species.get(name)) {
                ("Move", Some(record), _) => {
                    ids.insert(format!("Code,{}", record.function_code));
                    types.extend(record.r#type);
                }
                ("Species" | "Form", _, Some(record)) => types.extend(&record.types),
                _ => {}
            }
            ids.extend(types.into_iter().map(|id| format!("Type,{}", data.types.key(id))));
        }
        self.add_those_named(&mut ids);
        ids
    }

    /// Adds the conditions and templates that the sections of these IDs name.
    fn add_those_named(&self, ids: &mut BTreeSet<String>) {
        loop {
            let in_play = self.sections.iter().filter(|section| ids.contains(&id_of(section)));
            let lines = in_play.flat_map(|section| &section.lines);
            let words: BTreeSet<&str> =
                lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_')).collect();
            let named = self.sections.iter().filter(|section| {
                matches!(section.kind, "Condition" | "Template") && words.contains(section.name)
            });
            let count_before = ids.len();
            ids.extend(named.map(id_of));
            if ids.len() == count_before {
                return;
            }
        }
    }

    pub fn uses<'i>(&self, ids: impl IntoIterator<Item = &'i String>) -> Uses {
        // Sections are added up, so that moving one to another file changes nothing.
        let mut by_id = BTreeMap::new();
        let mut by_kind = BTreeMap::new();
        for section in &self.sections {
            let is_of_id = section.kind == "Template" || self.rules.program().kind(section.kind).is_some();
            let sum: &mut u64 = if is_of_id {
                by_id.entry(id_of(section)).or_default()
            } else {
                by_kind.entry(section.kind.to_owned()).or_default()
            };
            *sum = sum.wrapping_add(hash_of_section(section));
        }
        let hash_of_id = |id: &String| {
            let of_sections = by_id.get(id).copied().unwrap_or(0);
            short(of_sections.wrapping_add(self.hash_of_record(id)))
        };
        let built_in = self.layers.iter().filter(|layer| layer.built_in);
        Uses {
            built_in: built_in.map(|layer| layer.name.clone()).collect(),
            ids: ids.into_iter().map(|id| (id.clone(), hash_of_id(id))).collect(),
            rules: by_kind.into_iter().map(|(kind, sum)| (kind, short(sum))).collect(),
        }
    }

    /// A hash of the values that the user's layers give a record, or 0 if they give none.
    fn hash_of_record(&self, id: &str) -> u64 {
        let Some((record, keys)) = self.record(id) else { return 0 };
        let mut hash = LineHash::default();
        // A key that is read for one kind counts for all, since forms take keys from their species.
        let own_keys = self.own_keys.iter().map(|&(_, key)| key);
        for key in keys.split_whitespace().chain(own_keys) {
            if let Some(field) = record.fields.iter().rfind(|field| field.key == key && self.is_users(field))
            {
                hash.add(&format!("{key}={}", field.value));
            }
        }
        if hash == LineHash::default() { 0 } else { hash.0 }
    }

    /// A record, and the keys of it that count.
    fn record(&self, id: &str) -> Option<(RecordView, &'static str)> {
        let (kind, name) = id.split_once(',')?;
        let (_, table, keys) = RECORD_KINDS.iter().find(|(known, ..)| *known == kind)?;
        Some((self.rules.data().record(table, name)?, keys))
    }

    fn is_users(&self, field: &FieldView) -> bool {
        let Some(span) = field.span.filter(|_| field.provenance != Provenance::Default) else { return false };
        let own = self.layers.iter().filter(|layer| !layer.built_in);
        own.flat_map(|layer| layer.record_files()).any(|file| file == span.file)
    }
}

fn id_of(section: &Section<'_>) -> String {
    format!("{},{}", section.kind, section.name)
}

fn hash_of_section(section: &Section<'_>) -> u64 {
    let mut hash = LineHash::default();
    for line in &section.lines {
        // The value of `Inert` is a reason, in words.
        let counted = if line.starts_with("Inert") { "Inert" } else { line };
        hash.add(counted);
    }
    hash.0
}

/// Eight hexadecimal digits, or nothing for 0.
fn short(hash: u64) -> String {
    if hash == 0 { String::new() } else { format!("{:08x}", (hash ^ (hash >> 32)) as u32) }
}
