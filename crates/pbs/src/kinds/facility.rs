//! Reads the lists of battle facilities, and their trainers and team members.
//!
//! - The game drops unknown names here with no message, so mistakes are only warnings.

use super::prelude::*;

keys!(FacilityList {
    "Trainers" => trainers: Str,
    "Pokemon" => members: Str,
    "Challenges" => challenges: List<Str>,
});

impl Behaviour for FacilityList {
    fn finish(&mut self, cx: &mut Context) {
        for key in ["Trainers", "Pokemon"] {
            if self.written(key).is_none() {
                cx.report_required(key, self.place_of(key));
            }
        }
    }
}

keys!(FacilityTrainer {
    "Type" => trainer_type: Opt<Ref<TrainerType>>,
    "Name" => name: Str,
    "BeginSpeech" => begin_speech: Prose,
    "EndSpeechWin" => end_speech_win: Prose,
    "EndSpeechLose" => end_speech_lose: Prose,
    "PokemonNos" => member_numbers: List<Uint>,
});

impl Behaviour for FacilityTrainer {
    fn read(&mut self, section: &Section, cx: &mut Context) {
        read_leniently(self, section, cx);
    }
}

keys!(FacilityMember {
    "Species" => species: Opt<Ref<Species>>,
    "Item" => item: Opt<Ref<Item>>,
    "Nature" => nature: Opt<Ref<Nature>>,
    "EVs" => ev_stats: List<Str>,
    "Moves" => moves: List<Ref<Move>>,
});

impl Behaviour for FacilityMember {
    fn read(&mut self, section: &Section, cx: &mut Context) {
        read_leniently(self, section, cx);
    }
}

fn read_leniently<T: Schema>(record: &mut T, section: &Section, cx: &mut Context) {
    cx.errors_are_warnings = true;
    apply(record, &section.entries, cx);
}
