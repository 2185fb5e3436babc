//! Saves of battles and day cares.
//!
//! - A save is one string. It holds 64-bit numbers, which a client that read it as JSON might round.
//! - A restored battle or day care goes on exactly as the saved one would have.

use rulepack_pbs::text;
use rulepack_rules::breeding::{DayCare, DayCareSave};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::battle::{Match, SavedMatch};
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
    Battle(Box<SavedMatch>),
    DayCare(Box<DayCareSave>),
}

pub(super) fn damaged(why: &dyn std::fmt::Display) -> Error {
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
        let content = match args.read()? {
            Which { battle: Some(battle), day_care: None } => {
                Content::Battle(Box::new(self.battles.get(battle)?.save()))
            }
            Which { battle: None, day_care: Some(care) } => {
                Content::DayCare(Box::new(self.day_cares.get(care)?.save()))
            }
            _ => return Err(Error::one_of("`battle`, `day_care`")),
        };
        Ok(json!({"save": json!(Save { format: FORMAT, content }).to_string()}))
    }

    pub(super) fn restore(&mut self, args: Args) -> Result<Value> {
        #[derive(Deserialize)]
        struct Restore {
            pack: Handle,
            save: String,
            #[serde(default)]
            migrate: bool,
        }
        let (lang, Restore { pack, save, migrate }) = (args.lang, args.read()?);
        let rules = self.packs.get(pack)?.rules().clone();
        Ok(match unwrap(&save)? {
            Content::Battle(saved) => self.admit_battle(Match::restore(&rules, *saved, migrate)?, None, lang),
            Content::DayCare(saved) if migrate => self.admit_day_care(DayCare::migrate(&rules, &saved)?),
            Content::DayCare(saved) => match saved.refusal(&rules) {
                Some(reason) => return Err(Error::new(ErrorCode::BadSave, reason)),
                None => self.admit_day_care(DayCare::load(&rules, &saved)?),
            },
        })
    }
}
