//! Battle facilities: their lists, and the trainers and team members in the files that those name.
//!
//! - Records are numbered in the order read, across all files.

use serde::{Deserialize, Serialize};

use super::item::Item;
use super::moves::Move;
use super::species::Species;
use super::stat::Nature;
use super::trainer::TrainerType;
use crate::{Id, Origin};

/// Which files hold the trainers and team members for some challenges.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FacilityList {
    /// The `Trainers` key.
    pub trainers: String,
    /// The `Pokemon` key.
    pub members: String,
    /// The `Challenges` key.
    pub challenges: Vec<String>,
    /// Where the record and its values were written, and its unknown keys.
    pub origin: Origin,
}

/// A trainer in a facility.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FacilityTrainer {
    /// The `Type` key.
    pub trainer_type: Option<Id<TrainerType>>,
    /// The `Name` key.
    pub name: String,
    /// The `BeginSpeech` key.
    pub begin_speech: String,
    /// The `EndSpeechWin` key.
    pub end_speech_win: String,
    /// The `EndSpeechLose` key.
    pub end_speech_lose: String,
    /// The `PokemonNos` key. Positions in the list's file of team members.
    pub member_numbers: Vec<u32>,
    /// Where the record and its values were written, and its unknown keys.
    pub origin: Origin,
}

/// A team member in a facility. In its file it is one line: these keys' values, with `;` between.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FacilityMember {
    /// The `Species` key.
    pub species: Option<Id<Species>>,
    /// The `Item` key.
    pub item: Option<Id<Item>>,
    /// The `Nature` key.
    pub nature: Option<Id<Nature>>,
    /// The `EVs` key. The stats that share its EVs, in the file's own abbreviations.
    pub ev_stats: Vec<String>,
    /// The `Moves` key.
    pub moves: Vec<Id<Move>>,
    /// Where the record and its values were written, and its unknown keys.
    pub origin: Origin,
}
