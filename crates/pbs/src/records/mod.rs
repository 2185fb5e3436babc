//! The typed records, one module for each family of kinds.
//!
//! - Records are plain data. The module `kinds` says which key each field is read from, and how.
//! - A reference is an `Option` or a list wherever broken data could leave it without a value.

mod dex;
mod encounter;
mod evolution;
mod facility;
mod item;
mod moves;
mod species;
mod stat;
mod trainer;
mod troop;
mod vocabulary;
mod world;

pub use dex::{BerryPlant, Metrics, RegionalDex, Ribbon, ShadowSpecies};
pub use encounter::{EncounterBlock, EncounterSlot, EncounterTable};
pub use evolution::{EvolutionMethod, ParameterKind};
pub use facility::{FacilityList, FacilityMember, FacilityTrainer};
pub use item::{BattleUse, FieldUse, Item};
pub use moves::{Ability, Category, Matchup, Move, Target, Type};
pub use species::{Evolution, Parameter, Species};
pub use stat::{Nature, Stat, StatValues};
pub use trainer::{TeamMember, Trainer, TrainerType};
pub use troop::{ArmorType, AttackType, Building, Faction, Troop, TroopWeapon};
pub use vocabulary::{
    Color, EggGroup, EncounterType, Environment, Gender, GenderRatio, GrowthRate, Habitat, Limits,
    MapWeather, Shape,
};
pub use world::{
    Dungeon, DungeonTileset, MapConnection, MapMetadata, MapPoint, Metadata, PhoneMessages, TownMap,
};

/// Gives records with a `flags` field the two ways of testing it.
macro_rules! flagged {
    ($($record:ty),*) => {$(
        impl $record {
            /// Whether the record has this flag, in any case.
            pub fn has_flag(&self, flag: &str) -> bool {
                self.flags.iter().any(|own| own.eq_ignore_ascii_case(flag))
            }

            /// What follows `name_` in the first flag that starts so, in any case.
            pub fn flag_argument(&self, name: &str) -> Option<&str> {
                self.flags.iter().find_map(|flag| {
                    let (start, rest) = flag.split_at_checked(name.len())?;
                    rest.strip_prefix('_').filter(|_| start.eq_ignore_ascii_case(name))
                })
            }
        }
    )*};
}

flagged!(Type, Ability, Move, Item, Species, TrainerType);
