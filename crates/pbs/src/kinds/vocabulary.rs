//! Reads the short lists that Essentials fixes in its scripts, and its limits.

use super::prelude::*;

/// Lists the keys of the kinds that have only a name and flags.
macro_rules! named_keys {
    ($($record:ident),*) => {$(
        keys!($record {
            "Name" => name: Opt<Str>,
            "Flags" => flags: Flags,
        });

        impl Behaviour for $record {}
    )*};
}

named_keys!(EggGroup, GrowthRate, Color, Shape, Habitat, MapWeather, Environment);

impl Choice for Gender {
    const WORDS: &'static [(Self, &'static [&'static str])] = &[
        (Self::Male, &["Male", "male", "M", "m", "0"]),
        (Self::Female, &["Female", "female", "F", "f", "1"]),
        (Self::Unknown, &["Unknown", "unknown", "Other", "other", "Mixed", "mixed", "X", "x", "2"]),
    ];
}

keys!(GenderRatio {
    "Name" => name: Opt<Str>,
    "Always" => always: Opt<OneOf<Gender>>,
    "FemaleChance" => female_chance: Opt<Uint>,
    "OutOf" => out_of: Pos,
});

impl Behaviour for GenderRatio {}

keys!(EncounterType {
    "StepChance" => step_chance: Uint,
    "SlotWeights" => slot_weights: List<Pos>,
    "Density" => density: Opt<Pos>,
});

impl Behaviour for EncounterType {}

keys!(Limits {
    "MaxLevel" => max_level: Pos,
    "MaxIV" => max_iv: Uint,
    "MaxEV" => max_ev: Uint,
    "MaxTotalEV" => max_total_ev: Uint,
    "MaxHappiness" => max_happiness: Uint,
    "MaxMoves" => max_moves: Pos,
    "MaxParty" => max_party: Pos,
    "MaxNickname" => max_nickname: Pos,
    "Pockets" => pockets: Pos,
    "LowestLearnsetLevel" => lowest_learnset_level: Int,
    "TrainersKeepFirstMoves" => trainers_keep_first_moves: Bool,
    "BallFlags" => ball_flags: List<Word>,
    "LastingFlags" => lasting_flags: List<Word>,
    "DefaultFormFlag" => default_form_flag: Word,
    "PlainFunctionCodes" => plain_function_codes: List<Word>,
});
