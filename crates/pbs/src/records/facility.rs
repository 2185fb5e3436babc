//! Battle facilities: their lists, and the trainers and team members in the files that those name.
//!
//! - Records are numbered in the order read, across all files.
//! - The game drops unknown names here without a word, so faults are only warnings.

use super::{Item, Move, Nature, Species, TrainerType};
use crate::schema::prelude::*;

record! {
    /// Which files hold the trainers and team members for some challenges.
    FacilityList {
        trainers: String = "Trainers" as Str,
        members: String = "Pokemon" as Str,
        challenges: Vec<String> = "Challenges" as List<Str>,
    }
}

impl Behaviour for FacilityList {
    fn finish(&mut self, cx: &mut Context) {
        for key in ["Trainers", "Pokemon"].into_iter().filter(|key| self.written(key).is_none()) {
            cx.report_required(key, self.span_of(key));
        }
    }
}

record! {
    /// A trainer in a facility.
    FacilityTrainer {
        trainer_type: Option<Id<TrainerType>> = "Type" as Opt<Ref<TrainerType>>,
        name: String = "Name" as Str,
        begin_speech: String = "BeginSpeech" as Prose,
        end_speech_win: String = "EndSpeechWin" as Prose,
        end_speech_lose: String = "EndSpeechLose" as Prose,
        /// Positions in the list's file of team members.
        member_numbers: Vec<u32> = "PokemonNos" as List<Uint>,
    }
}

impl Behaviour for FacilityTrainer {
    fn read(&mut self, section: &Section, cx: &mut Context) {
        read_leniently(self, section, cx);
    }
}

fn read_leniently<T: Schema>(record: &mut T, section: &Section, cx: &mut Context) {
    cx.errors_are_warnings = true;
    apply(record, &section.entries, cx);
}

record! {
    /// A team member in a facility. In its file it is one line: these keys' values, with `;` between.
    FacilityMember {
        species: Option<Id<Species>> = "Species" as Opt<Ref<Species>>,
        item: Option<Id<Item>> = "Item" as Opt<Ref<Item>>,
        nature: Option<Id<Nature>> = "Nature" as Opt<Ref<Nature>>,
        /// The stats that share its EVs, in the file's own abbreviations.
        ev_stats: Vec<String> = "EVs" as List<Str>,
        moves: Vec<Id<Move>> = "Moves" as List<Ref<Move>>,
    }
}

impl Behaviour for FacilityMember {
    fn read(&mut self, section: &Section, cx: &mut Context) {
        read_leniently(self, section, cx);
    }
}
