//! The short lists that Essentials fixes in its scripts, and its limits. Here they are data.

use serde::{Deserialize, Serialize};

use crate::Origin;

/// A gender.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Gender {
    /// Male.
    Male,
    /// Female.
    Female,
    /// Neither, both, or not stated.
    #[default]
    Unknown,
}

/// Declares records that have only a name and flags.
macro_rules! named {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, Default, Serialize, Deserialize)]
        #[non_exhaustive]
        pub struct $name {
            /// The `Name` key.
            pub name: Option<String>,
            /// The `Flags` key.
            pub flags: Vec<String>,
            /// Where the record and its values were written, and its unknown keys.
            pub origin: Origin,
        }
    )*};
}

named! {
    /// A group of species that can breed together.
    EggGroup,
    /// How fast a species gains levels. The formula belongs to the rules.
    GrowthRate,
    /// A body colour.
    Color,
    /// A body shape.
    Shape,
    /// Where a species lives.
    Habitat,
    /// Weather outside battles.
    MapWeather,
    /// The surroundings of a battle.
    Environment,
}

/// How a species divides between the genders.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GenderRatio {
    /// The `Name` key.
    pub name: Option<String>,
    /// The `Always` key. The gender of every member, if they all share one. [`Gender::Unknown`] means genderless.
    pub always: Option<Gender>,
    /// The `FemaleChance` key. Otherwise, how many members are female out of `out_of`.
    pub female_chance: Option<u32>,
    /// The `OutOf` key.
    pub out_of: u32,
    /// Where the record and its values were written, and its unknown keys.
    pub origin: Origin,
}

/// A way of meeting wild creatures.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EncounterType {
    /// The `StepChance` key. The chance in each step, for a block that gives none.
    pub step_chance: u32,
    /// The `SlotWeights` key. The weight of each row in the old layout with a fixed number of slots.
    pub slot_weights: Vec<u32>,
    /// The `Density` key. Which of the old layout's three densities is its step chance, counted from 1.
    pub density: Option<u32>,
    /// Where the record and its values were written, and its unknown keys.
    pub origin: Origin,
}

/// The limits that records are checked against. One that no layer states is `u32::MAX`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Limits {
    /// The `MaxLevel` key.
    pub max_level: u32,
    /// The `MaxIV` key.
    pub max_iv: u32,
    /// The `MaxEV` key.
    pub max_ev: u32,
    /// The `MaxTotalEV` key.
    pub max_total_ev: u32,
    /// The `MaxHappiness` key.
    pub max_happiness: u32,
    /// The `MaxMoves` key.
    pub max_moves: u32,
    /// The `MaxParty` key.
    pub max_party: u32,
    /// The `MaxNickname` key.
    pub max_nickname: u32,
    /// The `Pockets` key.
    pub pockets: u32,
    /// The `LowestLearnsetLevel` key.
    /// The lowest level that a learnset may give. Levels below 0 are never reached by growing.
    pub lowest_learnset_level: i32,
    /// The `TrainersKeepFirstMoves` key.
    /// Of a trainer's moves that are too many or repeated, whether the first are kept and not the last.
    pub trainers_keep_first_moves: bool,
    /// The `BallFlags` key. The item flags that make a ball.
    pub ball_flags: Vec<String>,
    /// The `LastingFlags` key. The item flags that keep an item from being used up.
    pub lasting_flags: Vec<String>,
    /// The `DefaultFormFlag` key. The species flag whose argument names the form that counts as the base one.
    pub default_form_flag: String,
    /// The `PlainFunctionCodes` key. The function codes of moves that do nothing but damage.
    pub plain_function_codes: Vec<String>,
    /// Where the record and its values were written, and its unknown keys.
    pub origin: Origin,
}

impl Limits {
    pub(crate) fn unlimited() -> Self {
        let mut limits = Self { lowest_learnset_level: i32::MIN, ..Self::default() };
        for (_, limit) in limits.numbers() {
            *limit = u32::MAX;
        }
        limits
    }

    /// Each limit that is a number, with its key in `limits.txt`.
    pub fn numbers(&mut self) -> [(&'static str, &mut u32); 9] {
        [
            ("MaxLevel", &mut self.max_level),
            ("MaxIV", &mut self.max_iv),
            ("MaxEV", &mut self.max_ev),
            ("MaxTotalEV", &mut self.max_total_ev),
            ("MaxHappiness", &mut self.max_happiness),
            ("MaxMoves", &mut self.max_moves),
            ("MaxParty", &mut self.max_party),
            ("MaxNickname", &mut self.max_nickname),
            ("Pockets", &mut self.pockets),
        ]
    }
}
