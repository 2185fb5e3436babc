//! Finds what the game's compiler turns into scripts: an event's name, and the comments of a trainer.

use std::ops::Range;

use rulepack_maps::{Script, Step};

use super::{Finder, Named};
use crate::game::facts::{Role, Slot};
use crate::game::record::Kind;

/// Text of the form `Key: value`.
struct Labelled<'s> {
    script: &'s Script,
    /// In small letters.
    key: String,
    value: &'s str,
    range: Range<usize>,
}

fn labelled(script: &Script) -> Option<Labelled<'_>> {
    let text = script.text();
    let (key, rest) = text.split_once(':')?;
    let value = rest.trim();
    let start = text.len() - rest.trim_start().len();
    (!value.is_empty()).then(|| Labelled {
        script,
        key: key.to_lowercase(),
        value,
        range: start..start + value.len(),
    })
}

impl Finder<'_> {
    pub(super) fn read_event_name(&mut self, name: &Script) {
        let Some(found) = labelled(name) else { return };
        let is_id = found.value.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        if is_id && let Some(&kind) = self.facts.event_names.get(&found.key) {
            self.add(name, found.range, Named::Record { kind, id: found.value.to_owned() }, Role::Gives);
        }
    }

    pub(super) fn read_trainer_comments(&mut self, steps: &[Step]) {
        let mut comments = Vec::new();
        for step in steps {
            if let Step::Comment(script) = step
                && let Some(comment) = labelled(script)
                && let Some(&slot) = self.facts.trainer_comments.get(&comment.key)
            {
                comments.push((slot, comment));
            }
        }
        let last =
            |wanted: Slot| comments.iter().rfind(|(slot, _)| *slot == wanted).map(|(_, comment)| comment);
        let battles = comments.iter().filter(|(slot, _)| *slot == Slot::Other).count() as u32;
        let Some(trainer_type) = last(Slot::Record(Kind::TrainerType)).filter(|_| battles > 0) else {
            return;
        };

        let named = Named::Record { kind: Kind::TrainerType, id: trainer_type.value.to_owned() };
        self.add(trainer_type.script, trainer_type.range.clone(), named, Role::TrainerBattle).crashes = true;

        let Some(name) = last(Slot::Name) else { return };
        let first_version =
            last(Slot::Version).and_then(|comment| comment.value.parse().ok()).unwrap_or(0_u32);
        for version in first_version..first_version.saturating_add(battles) {
            let named = Named::Trainer {
                trainer_type: trainer_type.value.to_owned(),
                name: name.value.to_owned(),
                version: Some(version),
            };
            // A rematch needs a phone call, which the game may never make.
            self.add(name.script, name.range.clone(), named, Role::TrainerBattle).crashes =
                version == first_version;
        }
    }
}
