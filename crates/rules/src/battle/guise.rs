//! Keeps apart what a disguised member has shown, so that it goes to the right sighting once the truth is out.

use serde::{Deserialize, Serialize};

use super::Sighting;
use super::exposure::{Exposure, Front, note};

/// A disguise that the other side has not seen through. It outlasts its wearer's stay on the field.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Guise {
    pub member: usize,
    pub seems: usize,
    /// The moves that the wearer has used in it.
    moves: Vec<String>,
    /// Those of them that only the wearer has put on its model's sighting.
    lent: Vec<String>,
    /// The model, as it was last really seen.
    model: Sighting,
}

impl Exposure {
    pub fn start_guise(&mut self, member: usize, seems: usize) {
        if !self.guises.iter().any(|guise| guise.member == member && guise.seems == seems) {
            let model = self.sighting(seems).clone();
            self.guises.push(Guise { member, seems, moves: Vec::new(), lent: Vec::new(), model });
        }
    }

    /// Notes that `member` has used one of its own moves, while it seemed to be `seems`.
    pub fn note_move(&mut self, member: usize, seems: usize, id: &String) {
        let was_known = self.sighting(seems).moves.contains(id);
        note(&mut self.sighting(seems).moves, id.clone());
        for guise in self.guises.iter_mut().filter(|guise| guise.seems == seems) {
            if member == seems {
                guise.lent.retain(|lent| lent != id);
            } else if member == guise.member {
                note(&mut guise.moves, id.clone());
                guise.lent.extend((!was_known).then(|| id.clone()));
            }
        }
    }

    /// Notes that a member's sighting now shows the member itself.
    pub fn note_model(&mut self, member: usize) {
        for at in 0..self.guises.len() {
            if self.guises[at].seems == member {
                self.guises[at].model = self.sighting(member).clone();
            }
        }
    }

    /// A member is seen as itself, so all that it showed in disguise goes to its own sighting.
    pub fn unmask(&mut self, member: usize) {
        while let Some(guise) = self.take_guise(|guise| guise.member == member) {
            let mistaken = self.restore_model(&guise);
            let real = self.sighting(member);
            for id in guise.moves {
                note(&mut real.moves, id);
            }
            if mistaken.item != guise.model.item {
                real.item = mistaken.item;
            }
            if mistaken.ability != guise.model.ability {
                real.ability = mistaken.ability;
            }
        }
    }

    /// The real `model` is seen, so any that fainted under its name cannot have been it.
    pub fn disown_fainted(&mut self, model: usize, has_fainted: impl Fn(usize) -> bool) {
        while let Some(guise) = self.take_guise(|guise| guise.seems == model && has_fainted(guise.member)) {
            self.restore_model(&guise);
        }
    }

    fn take_guise(&mut self, test: impl Fn(&Guise) -> bool) -> Option<Guise> {
        let at = self.guises.iter().position(test)?;
        Some(self.guises.remove(at))
    }

    /// Takes off the model's sighting all that the wearer put there. Gives the sighting as it was.
    fn restore_model(&mut self, guise: &Guise) -> Sighting {
        let sighting = self.sighting(guise.seems);
        let mistaken = sighting.clone();
        let model = guise.model.clone();
        sighting.moves.retain(|id| !guise.lent.contains(id));
        sighting.hp_percent = model.hp_percent;
        sighting.status = model.status;
        sighting.item = model.item;
        sighting.ability = model.ability;
        // A model that has never been out has shown no level of its own.
        if model.level > 0 {
            sighting.level = model.level;
        }
        mistaken
    }
}

/// An [`Exposure`] in a save. The first release had no guises, and kept a disguise's model in its front.
#[derive(Deserialize)]
pub(super) struct SavedExposure {
    sightings: Vec<(usize, Sighting)>,
    fronts: Vec<SavedFront>,
    #[serde(default)]
    guises: Vec<Guise>,
}

#[derive(Deserialize)]
struct SavedFront {
    member: usize,
    seems: usize,
    conditions: Vec<String>,
    model: Option<Sighting>,
}

impl From<SavedExposure> for Exposure {
    fn from(SavedExposure { sightings, fronts, guises }: SavedExposure) -> Self {
        let mut exposure = Self { sightings, fronts: Vec::new(), guises };
        for SavedFront { member, seems, conditions, model } in fronts {
            exposure.fronts.push(Front { member, seems, conditions });
            if let Some(model) = model {
                let mut moves = exposure.sighting(seems).moves.clone();
                moves.retain(|id| !model.moves.contains(id));
                exposure.guises.push(Guise { member, seems, lent: moves.clone(), moves, model });
            }
        }
        exposure
    }
}
