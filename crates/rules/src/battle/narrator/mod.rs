//! Tells a step so that a client can follow it by its events alone.
//!
//! - The rules report messages, watched fields and the conditions that they add or remove. A view holds more. So the
//!   narrator keeps the view that a client has, and tells whatever else differs. That works for any pack.
//! - It only reads the state, and a quiet step has no narrator.

mod differences;
mod foe_mirror;
mod mirror;

use rulepack_lang::{self as lang, SiteKind};

use self::foe_mirror::FoeMirror;
use self::mirror::Mirror;
use super::board::Board;
use super::cue::Cue;
use super::exposure::{self, Exposure, Veil};
use super::observe::{UNSEEN_HOOK, observe};
use super::{Event, EventKind, Scene, SeenView, Setup, Source, Value, View};

/// An event that only one side gets. It travels with an event of the whole battle.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Aside {
    pub viewer: usize,
    /// Whether it comes after the event that carries it, and not before.
    pub is_after: bool,
    pub kind: EventKind,
}

pub(super) struct Narrator<'a> {
    setup: &'a Setup,
    /// What each side has shown.
    exposure: [Exposure; 2],
    mirror: Mirror,
    /// What is known of each side by the other.
    foe_mirrors: [FoeMirror; 2],
    /// The place among the events of a move whose targets are not known yet.
    unaimed_move: Option<usize>,
    /// The hit that the next change of HP comes from.
    hit: Option<Source>,
}

/// The first event of a battle, which gives the whole view and each side's own.
pub(super) fn opened(view: View, exposure: &[Exposure; 2]) -> Event {
    let aside = |viewer: usize| {
        let seen = SeenView::new(view.clone(), viewer, &exposure[1 - viewer]);
        Aside { viewer, is_after: false, kind: EventKind::Opened { view: Scene::Seen(Box::new(seen)) } }
    };
    let asides = vec![aside(0), aside(1)];
    let kind = EventKind::Opened { view: Scene::Whole(Box::new(view)) };
    Event { veil: Veil::hidden_from_both(true), asides, ..Event::new(kind, None) }
}

impl<'a> Narrator<'a> {
    /// A narrator for clients who know the battle as it is on `board`.
    pub fn new(board: Board<'_>, setup: &'a Setup, exposure: [Exposure; 2]) -> Self {
        let mirror = Mirror::new(board, setup);
        let foe_mirrors = [0, 1].map(|side| FoeMirror::new(side, &mirror.view.sides[side], &exposure[side]));
        Self { setup, exposure, mirror, foe_mirrors, unaimed_move: None, hit: None }
    }

    pub fn opened(&self) -> Event {
        opened(self.mirror.view.clone(), &self.exposure)
    }

    /// Adds to `events` what the rules report, after all that has changed without a report.
    pub fn hear(&mut self, board: Board<'_>, heard: &lang::Event<'_>, events: &mut Vec<Event>) {
        if let Some(cue) = board.cue(heard) {
            return self.take_cue(cue, events);
        }
        let Some(mut event) = board.event(heard) else { return };
        if matches!(event.kind, EventKind::Handled { .. }) {
            event.veil = Veil::hidden_from_both(true);
            return events.push(event);
        }
        let cause = heard.cause.map(|site| &board.rules.program().site(site).kind);
        let is_unseen = matches!(cause, Some(SiteKind::Handler(_, hook)) if **hook == *UNSEEN_HOOK);
        event.veil = observe(&mut self.exposure, board, &event, is_unseen);
        self.describe_change(board, &mut event);
        event.asides = self.catch_up(board, Some(&event), events);
        if matches!(event.kind, EventKind::MoveUsed { .. }) {
            self.unaimed_move = Some(events.len());
        }
        events.push(event);
    }

    /// Tells all that is left to tell as the step ends. Gives what each side has shown by then.
    pub fn finish(mut self, board: Board<'_>, events: &mut Vec<Event>) -> [Exposure; 2] {
        exposure::settle(&mut self.exposure, board);
        let asides = self.catch_up(board, None, events);
        if let Some(last) = events.last_mut() {
            last.asides.extend(asides);
        }
        self.exposure
    }

    fn take_cue(&mut self, cue: Cue, events: &mut [Event]) {
        match cue {
            Cue::Hit(source) => self.hit = Some(source),
            Cue::Targets(positions) => {
                // A move that was launched in an earlier round has no event of its own.
                if let Some(at) = self.unaimed_move.take() {
                    events[at].targets = Some(positions);
                }
            }
        }
    }

    /// Says where a member whose field has changed stands, and what changed its HP.
    fn describe_change(&mut self, board: Board<'_>, event: &mut Event) {
        let EventKind::Changed { subject: Value::Member(member), field, .. } = &event.kind else { return };
        let battler = board.battler_of(*member);
        event.position = battler.map(|row| board.position(board.get(board.battler.slot, row)));
        if field == "hp" {
            let of_cause = || event.cause.clone().map(|effect| Source { effect, position: None });
            event.source = self.hit.take().or_else(of_cause);
        }
    }

    /// Brings every client up to the moment before `next`, or to the end of the step.
    fn catch_up(&mut self, board: Board<'_>, next: Option<&Event>, events: &mut Vec<Event>) -> Vec<Aside> {
        let has_looked = self.mirror.catch_up(board, self.setup, next, events);
        let mut asides = Vec::new();
        for (side, foe_mirror) in self.foe_mirrors.iter_mut().enumerate() {
            foe_mirror.is_stale |= has_looked;
            let told = foe_mirror.catch_up(&self.mirror.view.sides[side], &self.exposure[side], next);
            let aside = |kind| Aside { viewer: 1 - side, is_after: next.is_none(), kind };
            asides.extend(told.into_iter().map(aside));
        }
        asides
    }
}
