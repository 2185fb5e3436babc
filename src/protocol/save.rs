//! Saves of battles and day cares.
//!
//! - A save is one string. It holds 64-bit numbers, which a client that read it as JSON might round.
//! - A restored battle or day care goes on exactly as the saved one would have.

use std::sync::Arc;

use rulepack_base::text;
use rulepack_lang::Prng;
use rulepack_rules::Rules;
use rulepack_rules::battle::{Battle, Bout, BoutDice, SavedBattle};
use rulepack_rules::breeding::{DayCare, DayCareSave};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::query_table::to_json;
use super::{Args, Error, ErrorCode, Handle, Result, Server};

/// The version of the wrapping that this release writes. It reads every version up to this one.
const FORMAT: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Save {
    format: u64,
    content: Content,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Content {
    Battle(Box<SavedBout>),
    DayCare(Box<DayCareSave>),
}

#[derive(Serialize, Deserialize)]
struct SavedBout {
    dice: Prng,
    choosing: Prng,
    battle: SavedBattle,
}

impl SavedBout {
    fn new(bout: &Bout) -> Self {
        let dice = bout.dice();
        Self { dice: dice.battle().clone(), choosing: dice.choosing().clone(), battle: bout.battle().save() }
    }

    fn restore(self, rules: Arc<Rules>, migrate: bool) -> Result<Bout> {
        let dice = BoutDice::from_parts(self.dice, self.choosing).ok_or_else(|| damaged(&"`dice`"))?;
        let open = if migrate { Battle::migrate } else { Battle::resume };
        Ok(Bout::join(open(rules, &self.battle)?, [None, None], dice)?)
    }
}

fn restore_day_care(rules: &Arc<Rules>, saved: &DayCareSave, migrate: bool) -> Result<DayCare> {
    if migrate {
        return Ok(DayCare::migrate(rules, saved)?);
    }
    match saved.refusal(rules) {
        Some(reason) => Err(Error::new(ErrorCode::BadSave, reason)),
        None => Ok(DayCare::load(rules, saved)?),
    }
}

fn damaged(why: &dyn std::fmt::Display) -> Error {
    let message = text!(
        "this save is damaged or cut off ({why}); give the string from `save`, unchanged",
        "esta partida está dañada o cortada ({why}); indica la cadena de `save`, sin cambios"
    );
    Error::new(ErrorCode::BadSave, message)
}

fn unwrap(save: &str) -> Result<Content> {
    if super::request::has_too_many_values(save.as_bytes()) {
        return Err(damaged(&format_args!("> {}", super::request::MAX_VALUES)));
    }
    let value: Value = serde_json::from_str(save).map_err(|error| damaged(&error))?;
    match value["format"].as_u64() {
        Some(1..=FORMAT) => {
            Save::deserialize(value).map(|save| save.content).map_err(|error| damaged(&error))
        }
        Some(format @ 1..) => Err(Error::new(
            ErrorCode::BadSave,
            text!(
                "this save has format {format}, and this release reads up to {FORMAT}; update rulepack",
                "esta partida tiene el formato {format} y esta versión lee hasta el {FORMAT}; actualiza rulepack"
            ),
        )),
        _ => Err(damaged(&"`format`")),
    }
}

impl Server {
    pub(super) fn save(&mut self, args: Args) -> Result<Value> {
        #[derive(Deserialize)]
        struct Which {
            battle: Option<Handle>,
            day_care: Option<Handle>,
        }
        #[derive(Serialize)]
        struct Answer {
            save: String,
        }
        let content = match args.read()? {
            Which { battle: Some(battle), day_care: None } => {
                Content::Battle(Box::new(SavedBout::new(self.battles.get(battle)?)))
            }
            Which { battle: None, day_care: Some(care) } => {
                Content::DayCare(Box::new(self.day_cares.get(care)?.save()))
            }
            _ => return Err(Error::one_of("`battle`, `day_care`")),
        };
        let save = to_json(Save { format: FORMAT, content })?.to_string();
        to_json(Answer { save })
    }

    pub(super) fn restore(&mut self, args: Args) -> Result<Value> {
        #[derive(Deserialize)]
        struct Restore {
            pack: Handle,
            save: String,
            #[serde(default)]
            migrate: bool,
        }
        let lang = args.lang;
        let Restore { pack, save, migrate } = args.read()?;
        let rules = self.packs.get(pack)?.rules().clone();
        match unwrap(&save)? {
            Content::Battle(saved) => self.admit_battle(saved.restore(rules, migrate)?, None, lang),
            Content::DayCare(saved) => Ok(self.admit_day_care(restore_day_care(&rules, &saved, migrate)?)),
        }
    }
}
