//! Keeps track of what each side has shown the other.
//!
//! - A battler is on show from the first message that names it, and under the name that the message gives it.
//! - A message reveals an item or an ability if its parameter `item` or `ability` follows a battler that has it.
//! - What is not known to be public is hidden, so a pack's own fields give nothing away.

use rulepack_lang::Cell;
use serde::{Deserialize, Serialize};

use super::board::Board;
use super::{Event, EventKind, MemberRef, Value};

/// The hook whose handlers run out of the other side's sight.
pub(super) const UNSEEN_HOOK: &str = "Leave";

/// A foe, as it was last seen.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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
}

/// Who may not see an event, and what the other side sees of a member whose field changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Veil {
    pub hidden_from: [bool; 2],
    /// Whom the member passes for, and its full HP.
    pub front: Option<(MemberRef, i64)>,
}

/// What one side has shown.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Exposure {
    /// In order of appearance, each with the party index of the member that it seemed to be.
    pub sightings: Vec<(usize, Sighting)>,
    pub fronts: Vec<Front>,
}

/// A member that is on show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Front {
    pub member: usize,
    pub seems: usize,
    /// The conditions that it was seen to get. Some may have ended.
    pub conditions: Vec<String>,
    /// For a disguise, what was known of its model beforehand.
    model: Option<Sighting>,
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
    fn standing(self, side: usize) -> impl Iterator<Item = Cell> {
        let battlers = self.slots(side).iter().map(move |&slot| self.get(self.slot.battler, slot));
        battlers.filter(move |&battler| self.is(self.battler.alive, battler))
    }

    /// The side of a member or a battler, and its row of `Battler` if it is standing.
    fn locate(self, value: &Value) -> Option<(usize, Option<Cell>)> {
        let (side, found): (usize, &dyn Fn(&Cell) -> bool) = match *value {
            Value::Member(member) => {
                (member.side, &move |&row| self.identity(row).is_some_and(|(real, _)| real == member))
            }
            Value::Battler { position, seems } => (seems.side, &move |&row| {
                row == self.battler_at(position) && self.identity(row).is_some_and(|it| it.1 == seems.index)
            }),
            _ => return None,
        };
        Some((side, self.standing(side).find(found)))
    }
}

impl Exposure {
    pub fn number_of(&self, index: usize) -> Option<usize> {
        self.sightings.iter().position(|(seems, _)| *seems == index)
    }

    fn sighting(&mut self, index: usize) -> &mut Sighting {
        let at = self.number_of(index).unwrap_or(self.sightings.len());
        if at == self.sightings.len() {
            self.sightings.push((index, Sighting { hp_percent: 100, ..Sighting::default() }));
        }
        &mut self.sightings[at].1
    }

    fn front(&mut self, board: Board<'_>, battler: Cell) -> Option<&mut Front> {
        let (member, seems) = board.identity(battler)?;
        self.fronts.iter_mut().find(|front| front.member == member.index && front.seems == seems)
    }

    /// Puts a standing battler on show as it is now.
    fn show(&mut self, board: Board<'_>, battler: Cell) -> Option<&mut Sighting> {
        let (member, seems) = board.identity(battler)?;
        let (fields, party) = (&board.rules.battle.member, board.party(member.side));
        let (real, model) = (party[member.index], party[seems]);
        if self.front(board, battler).is_none() {
            self.put_up(member.index, seems);
        }
        let sighting = self.sighting(seems);
        sighting.species = board.name(fields.species, model).unwrap_or_default();
        sighting.form = board.get(fields.form, model);
        sighting.level = board.get(fields.level, real);
        sighting.hp_percent = percent(board.get(fields.hp, real), board.get(fields.max_hp, real));
        sighting.status = board.name(fields.status, real).filter(|_| sighting.hp_percent > 0);
        if real == model {
            sighting.item.take_if(|known| Some(&*known) != board.name(fields.item, real).as_ref());
            let ability = board.battler.ability;
            sighting.ability.take_if(|known| Some(&*known) != board.name(ability, battler).as_ref());
        }
        Some(sighting)
    }

    /// Starts a front. If it takes the place of a disguise, the moves seen under that go to their real owner.
    fn put_up(&mut self, member: usize, seems: usize) {
        let old =
            self.fronts.iter().position(|front| front.member == member).map(|at| self.fronts.remove(at));
        let model = (member != seems).then(|| self.sighting(seems).clone());
        let mut front = Front { member, seems, conditions: Vec::new(), model };
        if let Some(old) = old {
            front.conditions = old.conditions;
            if let Some(before) = old.model {
                let mistaken = self.sighting(old.seems);
                let mut moves = std::mem::take(&mut mistaken.moves);
                moves.retain(|id| !before.moves.contains(id));
                *mistaken = Sighting { species: std::mem::take(&mut mistaken.species), ..before };
                moves.into_iter().for_each(|id| note(&mut self.sighting(seems).moves, id));
            }
        }
        self.fronts.push(front);
    }

    /// Ends the fronts of those who have left.
    fn prune(&mut self, board: Board<'_>, side: usize) {
        let stands =
            |index| board.standing(side).any(|row| board.identity(row).is_some_and(|it| it.0.index == index));
        self.fronts.retain(|front| stands(front.member));
    }
}

fn note(list: &mut Vec<String>, id: String) {
    if !list.contains(&id) {
        list.push(id);
    }
}

/// Puts on show all who stand on the field, as a step ends.
pub(super) fn settle(sides: &mut [Exposure; 2], board: Board<'_>) {
    for (side, exposure) in sides.iter_mut().enumerate() {
        exposure.prune(board, side);
        board.standing(side).for_each(|battler| _ = exposure.show(board, battler));
    }
}

/// Notes what an event gives away, and tells who sees it. `unseen` marks the doing of [`UNSEEN_HOOK`].
pub(super) fn observe(sides: &mut [Exposure; 2], board: Board<'_>, event: &Event, unseen: bool) -> Veil {
    (0..2).for_each(|side| sides[side].prune(board, side));
    let mut veil = Veil::default();
    match &event.kind {
        EventKind::MoveUsed { who, id, .. } => {
            if let Some((side, Some(battler))) = board.locate(who)
                && let Some(sighting) = sides[side].show(board, battler)
            {
                let own = board.list(board.member.moves, board.get(board.battler.member, battler));
                let knows = own.iter().any(|&slot| board.name(board.known.id, slot).as_ref() == Some(id));
                if knows && event.cause.is_none() {
                    note(&mut sighting.moves, id.clone());
                }
            }
        }
        EventKind::Message { values, .. } => {
            let mut latest = None;
            for (name, value) in values {
                match (value, board.locate(value)) {
                    (Value::Member(_), Some((side, _))) => veil.hidden_from[1 - side] = true,
                    (_, Some((side, battler))) => {
                        latest = battler.map(|battler| (side, battler));
                        _ = battler.map(|battler| sides[side].show(board, battler));
                    }
                    (Value::Id(effect), _) => {
                        _ = latest.map(|(side, battler)| {
                            reveal(&mut sides[side], board, battler, name, &effect.id)
                        });
                    }
                    _ => {}
                }
            }
        }
        EventKind::Changed { subject, field, .. } => {
            let Some((side, battler)) = board.locate(subject) else {
                let public = matches!(field.as_str(), "weather" | "terrain");
                return Veil { hidden_from: [!public; 2], front: None };
            };
            let exposure = &mut sides[side];
            let shown =
                battler.and_then(|row| exposure.front(board, row).map(|it| (row, it.member, it.seems)));
            let seen = shown.filter(|&(_, member, seems)| match field.as_str() {
                "hp" | "status" | "stages" | "level" => !unseen,
                "form" => !unseen && member == seems,
                _ => false,
            });
            veil.hidden_from[1 - side] = seen.is_none();
            if let Some((battler, member, index)) = seen {
                exposure.show(board, battler);
                let max_hp = board.get(board.member.max_hp, board.party(side)[member]);
                veil.front = Some((MemberRef { side, index }, max_hp));
            }
        }
        EventKind::ConditionAdded { subject, id } | EventKind::ConditionRemoved { subject, id } => {
            let secret =
                event.cause.as_ref().is_some_and(|it| matches!(it.kind.as_str(), "Ability" | "Item"));
            let Some((side, battler)) = board.locate(subject) else {
                return Veil { hidden_from: [secret; 2], front: None };
            };
            let on_field = battler.filter(|_| matches!(subject, Value::Battler { .. }));
            let seen = on_field.and_then(|row| sides[side].front(board, row)).is_some_and(|front| {
                let known = front.conditions.contains(id);
                front.conditions.retain(|other| other != id);
                let added = matches!(event.kind, EventKind::ConditionAdded { .. });
                front.conditions.extend((added && !secret).then(|| id.clone()));
                if added { !secret } else { known }
            });
            veil.hidden_from[1 - side] = !seen;
        }
        EventKind::Handled { .. } => veil.hidden_from = [true; 2],
    }
    veil
}

fn reveal(exposure: &mut Exposure, board: Board<'_>, battler: Cell, parameter: &str, id: &str) {
    let Some(sighting) = exposure.show(board, battler) else { return };
    let (known, real) = match parameter {
        "item" => {
            (&mut sighting.item, board.name(board.member.item, board.get(board.battler.member, battler)))
        }
        "ability" => (&mut sighting.ability, board.name(board.battler.ability, battler)),
        _ => return,
    };
    if real.as_deref() == Some(id) {
        *known = real;
    }
}
