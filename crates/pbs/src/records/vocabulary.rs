//! The short lists that Essentials fixes in its scripts, and its limits. Here they are data.

use super::Gender;
use crate::schema::prelude::*;

macro_rules! named {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        record! {
            $(#[$doc])*
            $name {
                name: Option<String> = "Name" as Opt<Str>,
                flags: Vec<String> = "Flags" as Flags,
            }
        }

        impl Behaviour for $name {}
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

record! {
    /// How a species divides between the genders.
    GenderRatio {
        name: Option<String> = "Name" as Opt<Str>,
        /// The gender of every member, if they all share one. [`Gender::Unknown`] means genderless.
        always: Option<Gender> = "Always" as Opt<OneOf<Gender>>,
        /// Otherwise, how many members are female out of `out_of`.
        female_chance: Option<u32> = "FemaleChance" as Opt<Uint>,
        out_of: u32 = "OutOf" as Pos,
    }
}

impl Behaviour for GenderRatio {}

record! {
    /// A way of meeting wild creatures.
    EncounterType {
        /// The chance in each step, for a block that gives none.
        step_chance: u32 = "StepChance" as Uint,
        /// The weight of each row in the old layout with a fixed number of slots.
        slot_weights: Vec<u32> = "SlotWeights" as List<Pos>,
        /// Which of the old layout's three densities is its step chance, counted from 1.
        density: Option<u32> = "Density" as Opt<Pos>,
    }
}

impl Behaviour for EncounterType {}

record! {
    /// The limits that records are checked against. One that no layer states is `u32::MAX`.
    Limits {
        max_level: u32 = "MaxLevel" as Pos,
        max_iv: u32 = "MaxIV" as Uint,
        max_ev: u32 = "MaxEV" as Uint,
        max_total_ev: u32 = "MaxTotalEV" as Uint,
        max_happiness: u32 = "MaxHappiness" as Uint,
        max_moves: u32 = "MaxMoves" as Pos,
        max_party: u32 = "MaxParty" as Pos,
        max_nickname: u32 = "MaxNickname" as Pos,
        pockets: u32 = "Pockets" as Pos,
        /// The lowest level that a learnset may give. Levels below 0 are never reached by growing.
        lowest_learnset_level: i32 = "LowestLearnsetLevel" as Int,
        /// Of a trainer's moves that are too many or repeated, whether the first are kept and not the last.
        trainers_keep_first_moves: bool = "TrainersKeepFirstMoves" as Bool,
        /// The item flags that make a ball.
        ball_flags: Vec<String> = "BallFlags" as List<Word>,
        /// The item flags that keep an item from being used up.
        lasting_flags: Vec<String> = "LastingFlags" as List<Word>,
        /// The species flag whose argument names the form that counts as the base one.
        default_form_flag: String = "DefaultFormFlag" as Word,
        /// The function codes of moves that do nothing but damage.
        plain_function_codes: Vec<String> = "PlainFunctionCodes" as List<Word>,
    }
}

impl Limits {
    pub(crate) fn unlimited() -> Self {
        let mut limits = Self { lowest_learnset_level: i32::MIN, ..Self::default() };
        limits.numbers().into_iter().for_each(|(_, limit)| *limit = u32::MAX);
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
