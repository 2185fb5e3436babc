//! Which trainers a player meets, and why the others are left out.

use std::collections::{BTreeMap, BTreeSet};

use rulepack_base::{Text, text};
use rulepack_maps::Step;
use rulepack_pbs::{Data, Id, Trainer};
use schemars::JsonSchema;
use serde::Serialize;

use super::Assumptions;
use crate::game::Game;
use crate::game::facts::Role;
use crate::game::mentions::{Named, Site};
use crate::game::reach::Stop;
use crate::game::record::Kind;
use crate::query::QueryError;
use crate::trainers;

/// Why a trainer is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Omission {
    /// No event names it.
    Unused,
    /// Its events are on maps that nothing leads to.
    Unreached,
    /// It only joins the player.
    Partner,
    /// The request or the settings leave it out.
    Excluded,
    /// The player has no creature yet.
    TooEarly,
}

impl Omission {
    /// The reason, as the heading of a list of trainers.
    pub fn text(self) -> Text {
        match self {
            Self::Unused => text!("No event uses them", "Ningún evento los usa"),
            Self::Unreached => text!("Nothing leads to their maps", "Nada lleva a sus mapas"),
            Self::Partner => text!("They only join the player", "Solo acompañan al jugador"),
            Self::Excluded => text!("You left them out", "Los has excluido"),
            Self::TooEarly => {
                text!("No creature can be had before them", "No se consigue ninguna criatura antes de ellos")
            }
        }
    }
}

/// The trainers that have a team.
#[derive(Default)]
pub(crate) struct Cast {
    /// Those that a player fights, each with the maps and common events where that happens, if they are known.
    pub(super) foes: BTreeMap<Id<Trainer>, Vec<Stop>>,
    /// Those whose event asks for a double battle.
    pub(super) in_doubles: BTreeSet<Id<Trainer>>,
    /// Those whose version is only ever worked out by a script, so that any of their places may be the right one.
    pub(super) uncertain: BTreeSet<Id<Trainer>>,
    /// The first event that fights a trainer at each of its places.
    pub(super) events: BTreeMap<(Id<Trainer>, Stop), usize>,
    pub omitted: BTreeMap<Id<Trainer>, Omission>,
}

impl Cast {
    /// The trainers that a request's `exclude` names.
    pub fn excluded(data: &Data, names: &[String]) -> Result<Vec<Id<Trainer>>, QueryError> {
        let mut all = Vec::new();
        for name in names {
            let found = trainers::matching(data, name);
            all.extend(found.map_err(|error| QueryError::argument("exclude", error.text()))?);
        }
        Ok(all)
    }

    pub fn new(game: &Game, assumptions: &Assumptions, excluded: &[Id<Trainer>]) -> Self {
        let uses = event_uses(game);
        let reached = game.reach.in_play(|_| false);
        let open = game.reach.in_play(|map| assumptions.map(map).skip);
        // A game whose events start no battle that we can read starts them all from scripts.
        let events_tell =
            uses.values().flatten().any(|found| found.is_battle && reached.contains(&found.stop));

        let mut cast = Self::default();
        for (id, _) in game.data.trainers.iter().filter(|(_, trainer)| !trainer.team.is_empty()) {
            let correction = assumptions.trainer(id);
            let own_uses = uses.get(&id).map_or(&[][..], Vec::as_slice);
            let battles = likeliest_battles(own_uses, &open);
            cast.note_battles(id, &battles);
            let places = if correction.skip || excluded.contains(&id) {
                Err(Omission::Excluded)
            } else if let Some(map) = correction.map {
                if assumptions.map(map).skip { Err(Omission::Excluded) } else { Ok(vec![Stop::Map(map)]) }
            } else if events_tell && battles.is_empty() {
                Err(why_never_fought(own_uses, &reached, &open))
            } else {
                Ok(battles.iter().map(|found| found.stop).collect())
            };
            match places {
                Ok(places) => _ = cast.foes.insert(id, places),
                Err(omission) => _ = cast.omitted.insert(id, omission),
            }
        }
        cast
    }

    fn note_battles(&mut self, trainer: Id<Trainer>, battles: &[&EventUse]) {
        for battle in battles {
            self.events.entry((trainer, battle.stop)).or_insert(battle.event);
            if battle.is_double {
                self.in_doubles.insert(trainer);
            }
            if !battle.names_version {
                self.uncertain.insert(trainer);
            }
        }
    }
}

/// One event that names a trainer.
struct EventUse {
    stop: Stop,
    /// Its place among the events of that stop.
    event: usize,
    /// If not, a script works the version out, and it may be any.
    names_version: bool,
    /// If not, the trainer joins the player.
    is_battle: bool,
    is_double: bool,
}

fn event_uses(game: &Game) -> BTreeMap<Id<Trainer>, Vec<EventUse>> {
    let mut uses = BTreeMap::<_, Vec<_>>::new();
    for mention in game.mentions.iter().filter(|it| matches!(it.role, Role::TrainerBattle | Role::Partner)) {
        for record in mention.records(game.data).into_iter().filter(|record| record.kind == Kind::Trainer) {
            let stop = Stop::of(&game.world, mention.site);
            let is_battle = mention.role == Role::TrainerBattle;
            let is_double = is_battle && asks_for_doubles(game, mention.site);
            let names_version = matches!(mention.named, Named::Trainer { version: Some(_), .. });
            let found = EventUse { stop, event: mention.site.event, names_version, is_battle, is_double };
            uses.entry(record.typed()).or_default().push(found);
        }
    }
    uses
}

fn asks_for_doubles(game: &Game, site: Site) -> bool {
    let page = game.world.files[site.file].events[site.event].pages.get(site.page);
    page.into_iter().flatten().any(|step| {
        let Step::Script(script) = step else { return false };
        let text = script.text().to_lowercase();
        game.facts.list("DoubleBattles").any(|sign| text.contains(&sign.to_lowercase()))
    })
}

/// The uses that fight a trainer on an open stop. If some name its version, the others are taken to mean another.
fn likeliest_battles<'a>(uses: &'a [EventUse], open: &BTreeSet<Stop>) -> Vec<&'a EventUse> {
    let mut battles: Vec<_> =
        uses.iter().filter(|found| found.is_battle && open.contains(&found.stop)).collect();
    if battles.iter().any(|found| found.names_version) {
        battles.retain(|found| found.names_version);
    }
    battles
}

/// `open` is the part of `reached` that the settings do not skip.
fn why_never_fought(uses: &[EventUse], reached: &BTreeSet<Stop>, open: &BTreeSet<Stop>) -> Omission {
    if uses.is_empty() {
        Omission::Unused
    } else if uses.iter().any(|found| open.contains(&found.stop)) {
        Omission::Partner
    } else if uses.iter().any(|found| reached.contains(&found.stop)) {
        Omission::Excluded
    } else {
        Omission::Unreached
    }
}
