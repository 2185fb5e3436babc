//! The members and battlers of one side, as a client of the other side has them from the events so far.

use super::differences::{self, Occupant};
use super::mirror::set_stage;
use crate::battle::exposure::{Exposure, note};
use crate::battle::viewpoint::as_seen;
use crate::battle::{ActiveFoe, Entrant, Event, EventKind, MemberRef, SideView, Sighting, Value};

pub(super) struct FoeMirror {
    /// The side that is being looked at.
    side: usize,
    known: Known,
    /// What the side had shown when this was last brought up to date.
    exposure: Exposure,
    /// Its view may have changed since then.
    pub is_stale: bool,
}

struct Known {
    able: usize,
    seen: Vec<Sighting>,
    active: Vec<Option<Standing>>,
}

struct Standing {
    /// Its real party index, which is never told.
    member: usize,
    foe: ActiveFoe,
}

impl Occupant for Standing {
    fn member(&self) -> usize {
        self.member
    }

    fn seems(&self) -> usize {
        self.foe.seen
    }

    fn conditions(&self) -> &[String] {
        &self.foe.conditions
    }
}

impl Known {
    fn of(view: &SideView, exposure: &Exposure) -> Self {
        let active = view.active.iter().map(|active| {
            let active = active.as_ref()?;
            Some(Standing { member: active.party, foe: exposure.active_foe(view, active)? })
        });
        Self { able: view.able(), seen: exposure.seen(view), active: active.collect() }
    }
}

impl FoeMirror {
    pub fn new(side: usize, view: &SideView, exposure: &Exposure) -> Self {
        Self { side, known: Known::of(view, exposure), exposure: exposure.clone(), is_stale: false }
    }

    /// Gives all that the other side lacks apart from `next`, and then follows `next`.
    pub fn catch_up(&mut self, view: &SideView, exposure: &Exposure, next: Option<&Event>) -> Vec<EventKind> {
        let viewer = 1 - self.side;
        let mut told = Vec::new();
        // To look now could give away what is hidden, such as the HP that a battler regains as it leaves.
        if next.is_some_and(|next| next.veil.hidden_from[viewer]) {
            return told;
        }
        let next =
            next.filter(|next| self.is_subject_of(next)).and_then(|next| as_seen(next, viewer, exposure));
        if self.is_stale || self.exposure != *exposure {
            let now = Known::of(view, exposure);
            self.tell_places(&now, &mut told);
            // What `next` says need not be said twice.
            self.follow(next.as_ref());
            self.tell_the_rest(&now, &mut told);
            self.known = now;
            self.exposure.clone_from(exposure);
            self.is_stale = false;
        }
        self.follow(next.as_ref());
        told
    }

    fn is_subject_of(&self, event: &Event) -> bool {
        let (EventKind::Changed { subject, .. }
        | EventKind::ConditionAdded { subject, .. }
        | EventKind::ConditionRemoved { subject, .. }) = &event.kind
        else {
            return false;
        };
        subject.member().is_some_and(|member| member.side == self.side)
    }

    /// Tells who has left, moved, been seen for the first time and come in.
    fn tell_places(&mut self, now: &Known, told: &mut Vec<EventKind>) {
        let side = self.side;
        let known = &mut self.known;
        differences::rearrange(side, &mut known.active, &now.active, told);
        for (index, sighting) in now.seen.iter().enumerate().skip(known.seen.len()) {
            told.push(EventKind::Sighted { index, sighting: Box::new(sighting.clone()) });
            known.seen.push(sighting.clone());
        }
        // One that comes back may have changed on the bench, and a screen must know that before it draws it.
        for (slot, (known_foe, now_foe)) in known.active.iter_mut().zip(&now.active).enumerate() {
            let (None, Some(newcomer)) = (&known_foe, now_foe) else { continue };
            let index = newcomer.foe.seen;
            let subject = Value::Member(MemberRef { side, index });
            differences::keys(&subject, &known.seen[index], &now.seen[index], told);
            known.seen[index].clone_from(&now.seen[index]);
            // Each condition that it brings gets an event of its own, afterwards.
            let bare = ActiveFoe { conditions: Vec::new(), ..newcomer.foe.clone() };
            let active = Entrant::Foe(Box::new(bare.clone()));
            told.push(EventKind::Entered { position: 2 * slot + side, active });
            *known_foe = Some(Standing { member: newcomer.member, foe: bare });
        }
    }

    fn tell_the_rest(&self, now: &Known, told: &mut Vec<EventKind>) {
        let side = self.side;
        for (index, (known, now)) in self.known.seen.iter().zip(&now.seen).enumerate() {
            differences::keys(&Value::Member(MemberRef { side, index }), known, now, told);
        }
        for (slot, (known, now)) in self.known.active.iter().zip(&now.active).enumerate() {
            let (Some(known), Some(now)) = (known, now) else { continue };
            let subject = now.subject(side, slot);
            differences::conditions(&subject, known.conditions(), now.conditions(), told);
            differences::keys(&subject, &known.foe, &now.foe, told);
        }
        if self.known.able != now.able {
            let value = Some(now.able.into());
            told.push(EventKind::Updated { subject: Value::Side(side), field: "able".into(), value });
        }
    }

    /// Does with an event of the rules what `docs/events.md` tells a client to do.
    fn follow(&mut self, event: Option<&Event>) {
        let Some(event) = event else { return };
        match &event.kind {
            EventKind::Changed { subject: Value::Member(member), field, new, .. } => {
                self.change_member(member.index, event.position, field, new);
            }
            EventKind::Changed { subject: Value::Battler { position, .. }, field, key, new, .. } => {
                if let Some(foe) = self.foe_at(*position).filter(|_| field == "stages") {
                    set_stage(&mut foe.stages, key, new);
                }
            }
            EventKind::ConditionAdded { subject: Value::Battler { position, .. }, id } => {
                if let Some(foe) = self.foe_at(*position) {
                    note(&mut foe.conditions, id.clone());
                }
            }
            EventKind::ConditionRemoved { subject: Value::Battler { position, .. }, id } => {
                if let Some(foe) = self.foe_at(*position) {
                    foe.conditions.retain(|other| other != id);
                }
            }
            _ => {}
        }
    }

    fn change_member(&mut self, index: usize, position: Option<usize>, field: &str, new: &Value) {
        if let Some(sighting) = self.known.seen.get_mut(index) {
            match (field, new) {
                ("hp_percent", &Value::Int(percent)) => sighting.hp_percent = percent,
                ("form", &Value::Int(form)) => sighting.form = form,
                ("level", &Value::Int(level)) => sighting.level = level,
                ("status", _) => sighting.status = new.id(),
                _ => {}
            }
        }
        if let Some(foe) = position.and_then(|position| self.foe_at(position)) {
            match (field, new) {
                ("hp_percent", &Value::Int(percent)) => foe.hp_percent = percent,
                ("status", _) => foe.status = new.id(),
                _ => {}
            }
        }
    }

    fn foe_at(&mut self, position: usize) -> Option<&mut ActiveFoe> {
        Some(&mut self.known.active.get_mut(position / 2)?.as_mut()?.foe)
    }
}
