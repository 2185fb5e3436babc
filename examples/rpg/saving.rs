//! Saving, and loading under data that may have changed since.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use rulepack::lang::Prng;
use rulepack::rules::Rules;
use rulepack::rules::breeding::{DayCare, DayCareSave};
use rulepack::rules::creatures::{self, Action, Creature, GameState};
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use super::game::{Game, LANG, Result};

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Save {
    rpg_format: u32,
    dice: Prng,
    party: Vec<Creature>,
    bag: BTreeMap<String, u32>,
    day_care: DayCareSave,
}

fn read(file: &Path) -> Result<Save> {
    let shown = file.display();
    let bytes = fs::read(file).map_err(|error| format!("{shown}: {error}"))?;
    let save = serde_json::from_slice(&bytes).ok().filter(|save: &Save| save.rpg_format == FORMAT);
    Ok(save.ok_or(format!("{shown} is not a save of this game. Start the game with another file name."))?)
}

impl Game {
    pub fn save(&mut self) -> Result<()> {
        // Only an earlier save is written over.
        if self.save_file.exists() {
            read(&self.save_file)?;
        }
        let save = Save {
            rpg_format: FORMAT,
            dice: self.dice.clone(),
            party: self.party.clone(),
            bag: self.bag.clone(),
            day_care: self.day_care.save(),
        };
        let mut draft = NamedTempFile::new_in(self.save_file.with_file_name("."))?;
        serde_json::to_writer(&mut draft, &save)?;
        draft.persist(&self.save_file)?;
        self.lines.push(format!("Saved to {}.", self.save_file.display()));
        Ok(())
    }

    pub fn patch(&mut self, folder: &str) -> Result<()> {
        let pack = super::pack::load(Some(folder))?;
        if pack.has_errors() {
            return Err(
                format!("{folder} has errors. `rulepack check {folder} --rules demo` shows them.").into()
            );
        }
        self.load(pack.playable_rules()?.clone())
    }

    /// Loads the save, and fits each creature to these rules.
    pub fn load(&mut self, rules: Arc<Rules>) -> Result<()> {
        let mut save = read(&self.save_file)?;
        // All that can fail comes first, so that a refused save leaves the game as it was.
        let changes = refit(&rules, &mut save.party, &mut save.dice)?;
        self.day_care = DayCare::migrate(&rules, &save.day_care)?;
        self.rules = rules;
        self.dice = save.dice;
        self.party = save.party;
        self.bag = save.bag;
        self.lines.extend(changes);
        self.lines.push("Loaded.".to_owned());
        Ok(())
    }
}

/// Fits each member to the rules, and says what that changed.
pub fn refit(rules: &Rules, party: &mut [Creature], dice: &mut Prng) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    for creature in party {
        let change = creatures::change(rules, creature, &Action::Refit, &GameState::default(), LANG, dice)?;
        lines.extend(change.events.into_iter().map(|event| event.text));
        *creature = change.creature;
    }
    Ok(lines)
}
