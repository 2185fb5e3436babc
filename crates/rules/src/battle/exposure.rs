//! Keeps track of what each side has shown the other.

use rulepack_lang::Cell;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::MemberRef;
use super::board::Board;
use super::guise::{Guise, SavedExposure};

/// A foe, as it was last seen.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Sighting {
    /// Its species.
    pub species: String,
    /// Its form's number.
    pub form: i64,
    /// Its level.
    pub level: i64,
    /// Its HP out of 100, which is 100 only when full and 0 only when it has fainted.
    pub hp_percent: i64,
    /// Its status.
    pub status: Option<String>,
    /// The moves that it has been seen to choose.
    pub moves: Vec<String>,
    /// What it is known to hold.
    pub item: Option<String>,
    /// The ability that it is known to have.
    pub ability: Option<String>,
    /// `male`, `female` or `genderless`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gender: Option<String>,
    /// Its nickname, if it has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

/// Who may not see an event, and what the other side sees of a member whose field changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Veil {
    pub hidden_from: [bool; 2],
    /// Whom the member passes for, and its full HP.
    pub front: Option<(MemberRef, i64)>,
}

impl Veil {
    pub fn hidden_from_both(is_hidden: bool) -> Self {
        Self { hidden_from: [is_hidden; 2], front: None }
    }

    pub fn hidden_from_foe_of(side: usize, is_hidden: bool) -> Self {
        let mut veil = Self::default();
        veil.hidden_from[1 - side] = is_hidden;
        veil
    }
}

/// What one side has shown.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "SavedExposure")]
pub(super) struct Exposure {
    /// In order of appearance, each with the party index of the member that it seemed to be.
    pub sightings: Vec<(usize, Sighting)>,
    pub fronts: Vec<Front>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub guises: Vec<Guise>,
}

/// A member that is on show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Front {
    pub member: usize,
    pub seems: usize,
    /// The conditions that it was seen to get. Some may have ended.
    pub conditions: Vec<String>,
}

pub(super) fn percent(hp: i64, max_hp: i64) -> i64 {
    match hp {
        ..=0 => 0,
        _ if hp >= max_hp => 100,
        _ => (hp.saturating_mul(100) / max_hp).clamp(1, 99),
    }
}

impl Board<'_> {
    /// Who a battler is, and the party index of whom it seems to be.
    pub fn identity(self, battler: Cell) -> Option<(MemberRef, usize)> {
        let member = self.member_ref(self.get(self.battler.member, battler))?;
        let model = self.member_ref(self.get(self.battler.looks_like, battler));
        Some((member, model.unwrap_or(member).index))
    }

    /// The living battlers of a side.
    pub fn standing(self, side: usize) -> impl Iterator<Item = Cell> {
        let battlers = self.slots(side).iter().map(move |&slot| self.get(self.slot.battler, slot));
        battlers.filter(move |&battler| self.is(self.battler.alive, battler))
    }

    /// A member's battler, if it is standing.
    pub fn battler_of(self, member: MemberRef) -> Option<Cell> {
        let row = *self.party(member.side).get(member.index)?;
        self.standing(member.side).find(|&battler| self.get(self.battler.member, battler) == row)
    }
}

impl Exposure {
    /// A member's place in the order of appearance, if it has been seen.
    pub fn number_of(&self, index: usize) -> Option<usize> {
        self.sightings.iter().position(|(seems, _)| *seems == index)
    }

    pub fn sighting(&mut self, index: usize) -> &mut Sighting {
        let at = self.number_of(index).unwrap_or(self.sightings.len());
        if at == self.sightings.len() {
            self.sightings.push((index, Sighting { hp_percent: 100, ..Sighting::default() }));
        }
        &mut self.sightings[at].1
    }

    pub fn front(&mut self, board: Board<'_>, battler: Cell) -> Option<&mut Front> {
        let (member, seems) = board.identity(battler)?;
        self.fronts.iter_mut().find(|front| front.member == member.index && front.seems == seems)
    }

    /// Puts a battler on show as it is now.
    pub fn show(&mut self, board: Board<'_>, battler: Cell) -> Option<&mut Sighting> {
        let (member, seems) = board.identity(battler)?;
        let fields = &board.rules.battle.member;
        let party = board.party(member.side);
        let real = *party.get(member.index)?;
        let model = *party.get(seems)?;
        if self.front(board, battler).is_none() {
            self.put_up(member.index, seems);
        }
        if real == model {
            self.disown_fainted(seems, |index| party.get(index).is_none_or(|&row| !board.is(fields.hp, row)));
        }
        let sighting = self.sighting(seems);
        board.borrowed_name(fields.species, model).unwrap_or_default().clone_into(&mut sighting.species);
        sighting.form = board.get(fields.form, model);
        sighting.level = board.get(fields.level, real);
        sighting.hp_percent = percent(board.get(fields.hp, real), board.get(fields.max_hp, real));
        let status = board.borrowed_name(fields.status, real).filter(|_| sighting.hp_percent > 0);
        if sighting.status.as_deref() != status {
            sighting.status = status.map(String::from);
        }
        // What was known of its item and its ability may no longer be true.
        if real == model {
            if sighting
                .item
                .as_deref()
                .is_some_and(|item| Some(item) != board.borrowed_name(fields.item, real))
            {
                sighting.item = None;
            }
            let ability = || board.borrowed_name(board.battler.ability, battler);
            if sighting.ability.as_deref().is_some_and(|known| Some(known) != ability()) {
                sighting.ability = None;
            }
            self.note_model(seems);
        }
        Some(self.sighting(seems))
    }

    /// Starts a front, in place of any other that the member has.
    fn put_up(&mut self, member: usize, seems: usize) {
        let old_place = self.fronts.iter().position(|front| front.member == member);
        let conditions = old_place.map(|at| self.fronts.remove(at).conditions).unwrap_or_default();
        self.fronts.push(Front { member, seems, conditions });
        if member == seems {
            self.unmask(member);
        } else {
            self.start_guise(member, seems);
        }
    }

    /// Ends the fronts of those who have left.
    pub fn prune(&mut self, board: Board<'_>, side: usize) {
        let stands = |index| {
            let mut members = board.standing(side).filter_map(|battler| board.identity(battler));
            members.any(|(real, _)| real.index == index)
        };
        self.fronts.retain(|front| stands(front.member));
    }
}

/// Adds an ID to a list that lacks it.
pub(super) fn note(list: &mut Vec<String>, id: String) {
    if !list.contains(&id) {
        list.push(id);
    }
}

/// Lets each side know all the conditions of the other's battlers, which must be on show.
pub(super) fn show_conditions(sides: &mut [Exposure; 2], board: Board<'_>) {
    for (side, exposure) in sides.iter_mut().enumerate() {
        for battler in board.standing(side) {
            if let Some(front) = exposure.front(board, battler) {
                front.conditions = board.conditions(board.battler.table, battler);
            }
        }
    }
}

/// Puts on show all who stand on the field, as a step ends.
pub(super) fn settle(sides: &mut [Exposure; 2], board: Board<'_>) {
    for (side, exposure) in sides.iter_mut().enumerate() {
        exposure.prune(board, side);
        for battler in board.standing(side) {
            exposure.show(board, battler);
        }
    }
}
