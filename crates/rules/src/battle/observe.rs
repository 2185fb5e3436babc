//! Notes what each event gives away, and decides who sees it.
//!
//! - A battler is on show from the first message that names it, and under the name that the message gives it.
//! - A message reveals an item or an ability if its parameter `item` or `ability` follows a battler that has it.
//! - What `defaults.txt` does not list as seen is hidden, so a pack's own fields give nothing away.

use indexmap::IndexMap;
use rulepack_lang::{Cell, KindId};

use super::board::Board;
use super::exposure::{Exposure, Veil};
use super::{Effect, Event, EventKind, MemberRef, Value};

/// The hook whose handlers run out of the other side's sight.
pub(super) const UNSEEN_HOOK: &str = "Leave";

/// Notes what an event gives away, and tells who sees it. `unseen` marks the doing of [`UNSEEN_HOOK`].
pub(super) fn observe(sides: &mut [Exposure; 2], board: Board<'_>, event: &Event, unseen: bool) -> Veil {
    for (side, exposure) in sides.iter_mut().enumerate() {
        exposure.prune(board, side);
    }
    let mut observer = Observer { sides, board };
    match &event.kind {
        EventKind::MoveUsed { who, id, .. } => {
            observer.move_used(who, id, event.cause.is_none());
            Veil::default()
        }
        EventKind::Message { values, .. } => observer.message(values),
        EventKind::Changed { subject, field, .. } => observer.change(subject, field, unseen),
        EventKind::ConditionAdded { subject, id } | EventKind::ConditionRemoved { subject, id } => {
            observer.condition(event, subject, id)
        }
        _ => Veil::hidden_from_both(true),
    }
}

impl Board<'_> {
    /// Whether an effect is of a kind that the other side may not know of.
    pub fn is_secret(self, effect: &Effect) -> bool {
        self.rules.program().id(self.sight.secret_causes, &effect.kind.to_lowercase()).is_some()
    }
}

struct Observer<'a> {
    sides: &'a mut [Exposure; 2],
    board: Board<'a>,
}

impl Observer<'_> {
    fn is_listed(&self, list: KindId, name: &str) -> bool {
        self.board.rules.program().id(list, name).is_some()
    }

    /// The side of a member or a battler, and its row of `Battler` if it is standing.
    fn locate(&self, value: &Value) -> Option<(usize, Option<Cell>)> {
        let board = self.board;
        match *value {
            Value::Member(member) => Some((member.side, board.battler_of(member))),
            Value::Battler { position, seems } => {
                let is_it = |&row: &Cell| {
                    row == board.battler_at(position)
                        && board.identity(row).is_some_and(|(_, index)| index == seems.index)
                };
                Some((seems.side, board.standing(seems.side).find(is_it)))
            }
            _ => None,
        }
    }

    /// A move that an effect made it use, or that it only borrowed, says nothing of its own moves.
    fn move_used(&mut self, who: &Value, id: &String, was_chosen: bool) {
        let board = self.board;
        let Some((side, Some(battler))) = self.locate(who) else { return };
        let Some((member, seems)) = board.identity(battler) else { return };
        self.sides[side].show(board, battler);
        let own = board.list(board.member.moves, board.get(board.battler.member, battler));
        let is_own = own.iter().any(|&slot| board.name(board.known.id, slot).as_ref() == Some(id));
        if is_own && was_chosen {
            self.sides[side].note_move(member.index, seems, id);
        }
    }

    fn message(&mut self, values: &IndexMap<String, Value>) -> Veil {
        let mut veil = Veil::default();
        let mut last_named = None;
        for (parameter, value) in values {
            match (value, self.locate(value)) {
                // A message about a member, and not about its battler, is for its own side.
                (Value::Member(_), Some((side, _))) => veil.hidden_from[1 - side] = true,
                (_, Some((side, Some(battler)))) => {
                    last_named = Some((side, battler));
                    self.sides[side].show(self.board, battler);
                }
                (_, Some((_, None))) => {
                    last_named = None;
                    self.unmask_fallen(value);
                }
                (Value::Id(effect), None) => {
                    // An item or an ability in a message belongs to the battler named just before it.
                    if let Some((side, battler)) = last_named {
                        self.reveal(side, battler, parameter, &effect.id);
                    }
                }
                _ => {}
            }
        }
        veil
    }

    /// The hit that breaks a disguise may also take the last HP. The message still shows who it was.
    fn unmask_fallen(&mut self, named: &Value) {
        let &Value::Battler { position, seems } = named else { return };
        let battler = self.board.battler_at(position);
        let exposure = &mut self.sides[seems.side];
        let was_disguised = exposure.guises.iter().any(|guise| guise.member == seems.index);
        if was_disguised && self.board.identity(battler) == Some((seems, seems.index)) {
            exposure.show(self.board, battler);
        }
    }

    fn reveal(&mut self, side: usize, battler: Cell, parameter: &str, id: &str) {
        let board = self.board;
        let Some(sighting) = self.sides[side].show(board, battler) else { return };
        let member = board.get(board.battler.member, battler);
        let (known, real) = match parameter {
            "item" => (&mut sighting.item, board.name(board.member.item, member)),
            "ability" => (&mut sighting.ability, board.name(board.battler.ability, battler)),
            _ => return,
        };
        if real.as_deref() == Some(id) {
            *known = real;
        }
    }

    fn change(&mut self, subject: &Value, field: &str, unseen: bool) -> Veil {
        let board = self.board;
        let Some((side, battler)) = self.locate(subject) else {
            return Veil::hidden_from_both(!self.is_listed(board.sight.by_both, field));
        };
        let hidden = Veil::hidden_from_foe_of(side, true);
        let Some(battler) = battler.filter(|_| !unseen) else { return hidden };
        let Some(front) = self.sides[side].front(board, battler) else { return hidden };
        let member = front.member;
        let seems = front.seems;
        let is_seen = self.is_listed(board.sight.by_foe, field)
            || (member == seems && self.is_listed(board.sight.unless_disguised, field));
        if !is_seen {
            return hidden;
        }
        self.sides[side].show(board, battler);
        let max_hp = board.get(board.member.max_hp, board.party(side)[member]);
        Veil { front: Some((MemberRef { side, index: seems }, max_hp)), ..Veil::default() }
    }

    fn condition(&mut self, event: &Event, subject: &Value, id: &String) -> Veil {
        let board = self.board;
        let is_secret = event.cause.as_ref().is_some_and(|cause| board.is_secret(cause));
        // Both sides' views list every condition of a slot, a side and the field.
        let Some((side, battler)) = self.locate(subject) else { return Veil::default() };
        let on_field = battler.filter(|_| matches!(subject, Value::Battler { .. }));
        let Some(front) = on_field.and_then(|row| self.sides[side].front(board, row)) else {
            return Veil::hidden_from_foe_of(side, true);
        };
        let was_known = front.conditions.contains(id);
        front.conditions.retain(|other| other != id);
        if matches!(event.kind, EventKind::ConditionRemoved { .. }) {
            return Veil::hidden_from_foe_of(side, !was_known);
        }
        if !is_secret {
            front.conditions.push(id.clone());
        }
        Veil::hidden_from_foe_of(side, is_secret)
    }
}
