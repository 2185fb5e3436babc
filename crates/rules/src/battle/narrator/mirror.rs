//! The whole view, as a client has it from the events so far.

use indexmap::IndexMap;
use rulepack_lang::{Cell, TableId};
use serde::Serialize;

use super::differences::{self, Occupant};
use crate::battle::board::Board;
use crate::battle::exposure::{Veil, note};
use crate::battle::{ActiveView, Entrant, Event, EventKind, MemberRef, Outcome, Setup, Value, View};

pub(super) struct Mirror {
    pub view: View,
    /// See [`Board::unreported`].
    unreported: Vec<Cell>,
    /// Someone has taken a slot, and has not been told of yet.
    has_newcomer: bool,
}

/// The keys of a view whose subject is the field.
#[derive(PartialEq, Serialize)]
struct FieldKeys<'a> {
    weather: &'a Option<String>,
    terrain: &'a Option<String>,
    outcome: Option<Outcome>,
    prize: i64,
}

impl<'a> FieldKeys<'a> {
    fn of(view: &'a View) -> Self {
        Self { weather: &view.weather, terrain: &view.terrain, outcome: view.outcome, prize: view.prize }
    }
}

impl Occupant for ActiveView {
    fn member(&self) -> usize {
        self.party
    }

    fn seems(&self) -> usize {
        self.disguise.unwrap_or(self.party)
    }

    fn conditions(&self) -> &[String] {
        &self.conditions
    }
}

impl Board<'_> {
    /// The cells behind a view that can change with no event. Comparing them is far quicker than making a view.
    fn unreported(self, capacity: usize) -> Vec<Cell> {
        let mut cells = Vec::with_capacity(capacity);
        let conditions = |table: TableId, row| self.rules.program().condition_bits(self.cells, table, row);
        for member in self.rows(self.member.table).iter() {
            cells.extend([self.member.species, self.member.max_hp].map(|field| self.get(field, member)));
            cells.extend(self.shown_cells(&self.declared.of_member, member));
            for &known in self.list(self.member.moves, member) {
                cells.extend([self.known.id, self.known.pp].map(|field| self.get(field, known)));
            }
        }
        for slot in self.rows(self.slot.table).iter() {
            let battler = self.get(self.slot.battler, slot);
            let identity = [self.battler.alive, self.battler.member, self.battler.looks_like];
            cells.extend(identity.map(|field| self.get(field, battler)));
            cells.extend(self.list(self.battler.types, battler));
            cells.extend(self.shown_cells(&self.declared.of_battler, battler));
            cells.extend(conditions(self.battler.table, battler));
            cells.extend(conditions(self.slot.table, slot));
        }
        for side in self.rows(self.side.table).iter() {
            cells.extend(conditions(self.side.table, side));
        }
        cells.extend(conditions(self.field.table, self.field_row()));
        cells.extend([self.field.outcome, self.field.prize].map(|field| self.get(field, self.field_row())));
        cells
    }
}

impl Mirror {
    pub fn new(board: Board<'_>, setup: &Setup) -> Self {
        Self { view: board.named_view(setup), unreported: board.unreported(0), has_newcomer: false }
    }

    /// Adds to `events` all that a client lacks apart from `next`, and then follows `next`.
    /// Tells whether it had to compare whole views.
    pub fn catch_up(
        &mut self,
        board: Board<'_>,
        setup: &Setup,
        next: Option<&Event>,
        events: &mut Vec<Event>,
    ) -> bool {
        // The rules set a newcomer up in many small changes. It is ready once they speak.
        let is_ready = next
            .is_none_or(|next| matches!(next.kind, EventKind::Message { .. } | EventKind::MoveUsed { .. }));
        let unreported = board.unreported(self.unreported.len());
        let must_look = next.is_none() || unreported != self.unreported || (self.has_newcomer && is_ready);
        if must_look {
            self.unreported = unreported;
            let mut now = board.named_view(setup);
            let mut told = Vec::new();
            self.tell_places(&mut now, is_ready, &mut told);
            // What `next` says need not be said twice.
            self.follow(next);
            self.tell_the_rest(&now, &mut told);
            self.view = now;
            events.extend(told.into_iter().map(for_its_own_side));
        }
        self.follow(next);
        must_look
    }

    /// Tells who has left, moved and come in. Newcomers that are not ready are taken out of `now`.
    fn tell_places(&mut self, now: &mut View, is_ready: bool, told: &mut Vec<EventKind>) {
        self.has_newcomer = false;
        for (side, (known, now)) in self.view.sides.iter_mut().zip(&mut now.sides).enumerate() {
            differences::rearrange(side, &mut known.active, &now.active, told);
            for (slot, (known, now)) in known.active.iter_mut().zip(&mut now.active).enumerate() {
                let (None, Some(newcomer)) = (&known, &now) else { continue };
                if is_ready {
                    // Each condition that it brings gets an event of its own, afterwards.
                    let bare = ActiveView { conditions: Vec::new(), ..newcomer.clone() };
                    let active = Entrant::Known(Box::new(bare.clone()));
                    told.push(EventKind::Entered { position: 2 * slot + side, active });
                    *known = Some(bare);
                } else {
                    self.has_newcomer = true;
                    *now = None;
                }
            }
        }
    }

    fn tell_the_rest(&self, now: &View, told: &mut Vec<EventKind>) {
        for (side, (known, now)) in self.view.sides.iter().zip(&now.sides).enumerate() {
            for (index, (known, now)) in known.party.iter().zip(&now.party).enumerate() {
                differences::keys(&Value::Member(MemberRef { side, index }), known, now, told);
            }
            for (slot, (known, now)) in known.active.iter().zip(&now.active).enumerate() {
                let (Some(known), Some(now)) = (known, now) else { continue };
                let subject = now.subject(side, slot);
                differences::conditions(&subject, &known.conditions, &now.conditions, told);
                differences::keys(&subject, known, now, told);
            }
            for (slot, (known, now)) in known.slot_conditions.iter().zip(&now.slot_conditions).enumerate() {
                differences::conditions(&Value::Slot(2 * slot + side), known, now, told);
            }
            differences::conditions(&Value::Side(side), &known.conditions, &now.conditions, told);
        }
        differences::conditions(&Value::Field, &self.view.conditions, &now.conditions, told);
        differences::keys(&Value::Field, &FieldKeys::of(&self.view), &FieldKeys::of(now), told);
    }

    /// Does with an event of the rules what `docs/events.md` tells a client to do.
    fn follow(&mut self, event: Option<&Event>) {
        let Some(event) = event else { return };
        match &event.kind {
            // A side that does not see this change must get it as an update, since its view has it.
            EventKind::Changed { subject: Value::Field, .. } if event.veil.hidden_from.contains(&true) => {}
            EventKind::Changed { subject, field, key, new, .. } => self.change(subject, field, key, new),
            EventKind::ConditionAdded { subject, id } => {
                if let Some(conditions) = self.conditions_of(subject) {
                    note(conditions, id.clone());
                }
            }
            EventKind::ConditionRemoved { subject, id } => {
                if let Some(conditions) = self.conditions_of(subject) {
                    conditions.retain(|other| other != id);
                }
            }
            _ => {}
        }
    }

    fn change(&mut self, subject: &Value, field: &str, key: &Option<String>, new: &Value) {
        match (subject, field) {
            (Value::Field, "weather") => self.view.weather = new.id(),
            (Value::Field, "terrain") => self.view.terrain = new.id(),
            (Value::Member(member), _) => {
                let member = &mut self.view.sides[member.side].party[member.index];
                match (field, new) {
                    ("hp", &Value::Int(hp)) => member.hp = hp,
                    ("form", &Value::Int(form)) => member.form = form,
                    ("level", &Value::Int(level)) => member.level = level,
                    ("status", _) => member.status = new.id(),
                    ("item", _) => member.item = new.id(),
                    _ => {}
                }
            }
            (&Value::Battler { position, .. }, _) => match (self.active_at(position), field) {
                (Some(active), "ability") => active.ability = new.id(),
                (Some(active), "stages") => set_stage(&mut active.stages, key, new),
                _ => {}
            },
            _ => {}
        }
    }

    fn active_at(&mut self, position: usize) -> Option<&mut ActiveView> {
        self.view.sides[position % 2].active.get_mut(position / 2)?.as_mut()
    }

    fn conditions_of(&mut self, subject: &Value) -> Option<&mut Vec<String>> {
        match *subject {
            Value::Field => Some(&mut self.view.conditions),
            Value::Side(side) => Some(&mut self.view.sides.get_mut(side)?.conditions),
            Value::Slot(position) => self.view.sides[position % 2].slot_conditions.get_mut(position / 2),
            Value::Battler { position, .. } => Some(&mut self.active_at(position)?.conditions),
            _ => None,
        }
    }
}

/// A view lists only the stages that are not 0.
pub(super) fn set_stage(stages: &mut IndexMap<String, i64>, stat: &Option<String>, new: &Value) {
    let (Some(stat), &Value::Int(stage)) = (stat, new) else { return };
    if stage == 0 {
        stages.shift_remove(stat);
    } else {
        stages.insert(stat.clone(), stage);
    }
}

/// What is told of a member or a battler is for its own side. The other side is told what it sees, apart.
fn for_its_own_side(kind: EventKind) -> Event {
    let owner = match &kind {
        EventKind::Entered { position, .. }
        | EventKind::Left { position }
        | EventKind::Swapped { positions: [position, _] } => Some(position % 2),
        EventKind::Updated { subject, .. }
        | EventKind::ConditionAdded { subject, .. }
        | EventKind::ConditionRemoved { subject, .. } => subject.member().map(|member| member.side),
        _ => None,
    };
    let veil = owner.map(|side| Veil::hidden_from_foe_of(side, true)).unwrap_or_default();
    Event { veil, ..Event::new(kind, None) }
}
