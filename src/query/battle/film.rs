//! A battle as a screen shows it: each line of its log, with the field as it stands after that line.
//!
//! - Names are those that players see. Nothing is hidden but who wears a disguise.

use indexmap::IndexMap;
use rulepack_base::Lang;
use rulepack_rules::Rules;
use rulepack_rules::battle::{
    ActiveView, Battle, Event, EventKind, MemberView, Outcome, SideView, Value, View,
};
use schemars::JsonSchema;
use serde::Serialize;

use super::OddsByPosition;
use super::following::follow;
use crate::render::narrate;

/// A battle so far, line by line.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Film {
    /// What to call each side.
    pub names: [String; 2],
    /// One for each line of the log. A battle that was resumed starts with one that has no text.
    pub frames: Vec<Frame>,
    /// With `why`, the choices that the `trainer` policy weighed.
    pub weighed: Vec<WeighedChoice>,
    /// How it ended, if it has.
    pub verdict: Option<String>,
    /// Why it is not exact, if it is not.
    pub warning: Option<String>,
}

/// A line of the log, and the field after it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Frame {
    /// The opening is round 0.
    pub round: u32,
    /// The line.
    pub text: String,
    /// If the line is the use of a move, its user's position.
    pub attacker: Option<usize>,
    /// If the line is a change of HP, by how much.
    pub hp_change: Option<i64>,
    /// The position of the battler whose HP that is.
    pub hp_of: Option<usize>,
    /// The weather, the terrain and the field's conditions.
    pub field: Vec<String>,
    /// The first side, and then the second.
    pub sides: [FrameSide; 2],
}

/// One side of a [`Frame`].
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FrameSide {
    /// Its members.
    pub party: Vec<FrameMember>,
    /// Who is in each slot. One that has fainted stays until another takes its place.
    pub slots: Vec<Option<FrameBattler>>,
    /// The side's conditions.
    pub conditions: Vec<String>,
}

/// A member of a party.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FrameMember {
    /// Whose picture it has: `ID`, or `ID_1` for a form.
    pub species: String,
    /// Its nickname, or the name of its species.
    pub name: String,
    /// Its level.
    pub level: i64,
    /// Its HP.
    pub hp: i64,
    /// Its full HP.
    pub max_hp: i64,
    /// Its status.
    pub status: Option<String>,
}

/// A member on the field.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FrameBattler {
    /// Its party index.
    pub member: usize,
    /// The party index of the member whose name and picture it shows.
    pub seems: usize,
    /// The IDs of its types.
    pub types: Vec<String>,
    /// The stages that are not 0, by the name of the stat.
    pub stages: IndexMap<String, i64>,
    /// Its conditions.
    pub conditions: Vec<String>,
}

/// One choice that the `trainer` policy weighed.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct WeighedChoice {
    /// The round that it was for.
    pub round: u32,
    /// The position of the battler that chose.
    pub position: usize,
    /// That battler's name.
    pub who: String,
    /// The move, the item, or the member that would come in.
    pub what: String,
    /// The move's target, if it has one.
    pub whom: Option<String>,
    /// From 0 to 1.
    pub chance: f64,
    /// Why, as sentences.
    pub reasons: Vec<String>,
}

/// Makes a [`Film`], one step of a battle at a time.
#[derive(Clone, Debug)]
pub(super) struct Camera {
    film: Film,
    lang: Lang,
    /// The battle as the events so far have told it.
    view: View,
}

impl Camera {
    /// Starts with a battle's first step, which has no events if the battle was resumed.
    pub fn new(battle: &Battle, events: &[Event], names: [&str; 2], lang: Lang) -> Self {
        let film = Film { names: names.map(String::from), ..Film::default() };
        let mut camera = Self { film, lang, view: battle.view() };
        camera.record(battle, events);
        if camera.film.frames.is_empty() {
            let frame = camera.frame(battle, String::new());
            camera.film.frames.push(frame);
        }
        camera
    }

    pub fn record(&mut self, battle: &Battle, events: &[Event]) {
        for event in events {
            follow(&mut self.view, &event.kind);
            let frame = self.frame_of(battle, event);
            self.film.frames.extend(frame);
        }
        // The changes that come after a step's last line have no line to show them.
        if let Some(last) = self.film.frames.pop() {
            let Frame { field, sides, .. } = self.frame(battle, String::new());
            self.film.frames.push(Frame { field, sides, ..last });
        }
    }

    pub fn record_odds(&mut self, round: u32, odds: &OddsByPosition) {
        for (&position, choices) in odds {
            self.film.weighed.extend(choices.iter().map(|choice| WeighedChoice {
                round,
                position,
                who: choice.who.clone(),
                what: choice.what.clone(),
                whom: choice.whom.clone(),
                chance: choice.chance,
                reasons: choice.reasons.clone(),
            }));
        }
    }

    pub fn finish(self, battle: &Battle, outcome: Option<Outcome>) -> Film {
        let names = self.film.names.each_ref().map(String::as_str);
        let verdict = outcome.map(|outcome| narrate::verdict(outcome, names, battle.rounds()).say(self.lang));
        let warning = narrate::inexact(battle.gaps()).map(|warning| warning.say(self.lang));
        Film { verdict, warning, ..self.film }
    }

    fn frame_of(&self, battle: &Battle, event: &Event) -> Option<Frame> {
        if let EventKind::Changed { field, old: Value::Int(old), new: Value::Int(new), .. } = &event.kind
            && field == "hp"
        {
            let line = narrate::story(battle, std::slice::from_ref(event), self.lang).pop()?;
            let frame = self.frame(battle, line.trim().to_owned());
            return Some(Frame { hp_change: Some(new.saturating_sub(*old)), hp_of: event.position, ..frame });
        }
        let mut frame = self.frame(battle, battle.word(event, self.lang)?);
        if let EventKind::MoveUsed { position, .. } = event.kind {
            frame.attacker = Some(position);
        }
        Some(frame)
    }

    fn frame(&self, battle: &Battle, text: String) -> Frame {
        let names = Names { rules: battle.rules(), lang: self.lang };
        let mut field = names.all("Weather", &self.view.weather);
        field.extend(names.all("Terrain", &self.view.terrain));
        field.extend(names.all("Condition", &self.view.conditions));
        let sides = self.view.sides.each_ref().map(|side| names.side(side));
        Frame { round: battle.rounds(), text, attacker: None, hp_change: None, hp_of: None, field, sides }
    }
}

struct Names<'r> {
    rules: &'r Rules,
    lang: Lang,
}

impl Names<'_> {
    fn one(&self, kind: &str, id: &str) -> String {
        self.rules.display_name(kind, id, self.lang)
    }

    fn all<'i>(&self, kind: &str, ids: impl IntoIterator<Item = &'i String>) -> Vec<String> {
        ids.into_iter().map(|id| self.one(kind, id)).collect()
    }

    fn side(&self, side: &SideView) -> FrameSide {
        FrameSide {
            party: side.party.iter().map(|member| self.member(member)).collect(),
            slots: side.active.iter().map(|slot| slot.as_ref().map(|active| self.battler(active))).collect(),
            conditions: self.all("Condition", &side.conditions),
        }
    }

    fn member(&self, member: &MemberView) -> FrameMember {
        let species = &member.species;
        FrameMember {
            species: if member.form == 0 { species.clone() } else { format!("{species}_{}", member.form) },
            name: member.name.clone().unwrap_or_else(|| self.one("Species", species)),
            level: member.level,
            hp: member.hp,
            max_hp: member.max_hp,
            status: member.status.as_ref().filter(|_| member.hp > 0).map(|id| self.one("Status", id)),
        }
    }

    fn battler(&self, active: &ActiveView) -> FrameBattler {
        FrameBattler {
            member: active.party,
            seems: active.disguise.unwrap_or(active.party),
            types: active.types.clone(),
            stages: active.stages.iter().map(|(stat, &stage)| (self.one("Stat", stat), stage)).collect(),
            conditions: self.all("Condition", &active.conditions),
        }
    }
}
