//! A battle against a policy, with its dice and the player's bag, and the file that holds all of them.
//!
//! - A resumed session goes on exactly as the saved one would have.
//! - Saving is atomic, and replaces no file but a saved battle or an empty one.

use std::path::Path;
use std::sync::Arc;

use indexmap::IndexMap;
use rulepack::lang::Prng;
use rulepack::pbs::{Text, text};
use rulepack::rules::Rules;
use rulepack::rules::battle::{
    Battle, BattleError, Choice, Chooser, Event, Policy, Request, SavedBattle, Setup,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::cli::common::Failure;
use crate::cli::input::read_text;
use crate::cli::output::write_file;

/// The version of the file that this release writes. It reads every version up to this one.
const FORMAT: u64 = 1;
/// What marks a file as one of these.
const KIND: &str = "rulepack battle play";

/// All of a session but its battle.
#[derive(Clone, Serialize, Deserialize)]
pub struct Table {
    pub names: [String; 2],
    pub seed: u64,
    /// How many of each item the player has left.
    pub bag: IndexMap<String, u32>,
    policy: Policy,
    dice: Prng,
    /// Seeds each of the foe's decisions.
    choosing: Prng,
}

impl Table {
    pub fn new(names: [String; 2], policy: Policy, seed: u64) -> Self {
        let [dice, choosing] = [0, 1].map(|stream| Prng::stream(seed, stream));
        Self { names, seed, bag: IndexMap::new(), policy, dice, choosing }
    }

    fn chooser(&mut self) -> Chooser {
        Chooser::new(Prng::new(self.choosing.next_u64()))
    }
}

#[derive(Serialize, Deserialize)]
struct File {
    kind: String,
    format: u64,
    table: Table,
    battle: SavedBattle,
}

#[derive(Clone)]
pub struct Session {
    pub battle: Battle,
    pub table: Table,
}

impl Session {
    pub fn start(
        rules: &Arc<Rules>,
        setup: Setup,
        mut table: Table,
    ) -> Result<(Self, Vec<Event>), BattleError> {
        let (battle, events) = Battle::start(rules.clone(), setup, &mut table.dice)?;
        let mut session = Self { battle, table };
        session.let_foe_replace(events).map(|events| (session, events))
    }

    pub fn is_over(&self) -> bool {
        matches!(self.battle.request(), Request::Over { .. })
    }

    /// How many of an item are left once the `chosen` have taken theirs.
    pub fn spare(&self, item: &str, chosen: &[Choice]) -> u32 {
        let takes =
            |choice: &&Choice| matches!(choice, Choice::Item { id, .. } if id.eq_ignore_ascii_case(item));
        let held = self.table.bag.iter().find(|(id, _)| id.eq_ignore_ascii_case(item));
        held.map_or(0, |(_, count)| count.saturating_sub(chosen.iter().filter(takes).count() as u32))
    }

    /// Plays a round with these choices for the player. An error changes nothing.
    pub fn submit(&mut self, choices: &[Choice]) -> Result<Vec<Event>, BattleError> {
        let (mut next, items) = (self.clone(), &self.battle.rules().data().items);
        for (slot, choice) in choices.iter().enumerate() {
            let Choice::Item { id, .. } = choice else { continue };
            if self.spare(id, &choices[..slot]) == 0 {
                let reason = text!("the bag has no {id} left", "no queda {id} en la bolsa");
                return Err(BattleError::Illegal { position: 2 * slot, reason });
            }
            let spent = items.find_ignoring_case(id).filter(|&item| items[item].consumable);
            if let Some(count) = spent.and_then(|item| next.table.bag.get_mut(items.key(item))) {
                *count = count.saturating_sub(1);
            }
        }
        let foe = next.table.chooser().choices(&next.battle, 1, next.table.policy);
        let events = next.battle.submit([choices, &foe], &mut next.table.dice)?;
        next.let_foe_replace(events).inspect(|_| *self = next)
    }

    pub fn replace(&mut self, member: usize) -> Result<Vec<Event>, BattleError> {
        let events = self.battle.replace(member, &mut self.table.dice)?;
        self.let_foe_replace(events)
    }

    fn let_foe_replace(&mut self, mut events: Vec<Event>) -> Result<Vec<Event>, BattleError> {
        while matches!(self.battle.request(), Request::Replacement { position, .. } if position % 2 == 1)
            && let Some(member) = self.table.chooser().replacement(&self.battle, self.table.policy)
        {
            events.extend(self.battle.replace(member, &mut self.table.dice)?);
        }
        Ok(events)
    }

    pub fn save(&self, path: &Path) -> Result<(), Failure> {
        let name = path.display();
        let is_filled = path.metadata().is_ok_and(|file| !file.is_file() || file.len() > 0);
        if path.as_os_str() == "-" || is_filled && !(path.is_file() && read_save(path).is_ok()) {
            return Err(Failure(text!(
                "{name} is not a saved battle, so it is left alone; name another file",
                "{name} no es un combate guardado, así que no se toca; indica otro archivo"
            )));
        }
        let file =
            File { kind: KIND.into(), format: FORMAT, table: self.table.clone(), battle: self.battle.save() };
        write_file(path, &serde_json::json!(file).to_string())
    }

    pub fn resume(rules: &Arc<Rules>, path: &Path, migrate: bool) -> Result<Self, Failure> {
        let (value, name) = (read_save(path)?, path.display());
        let placed = |Text { en, es }| Failure(text!("{name}: {en}", "{name}: {es}"));
        if let Some(format) = value["format"].as_u64().filter(|&format| format > FORMAT) {
            return Err(placed(text!(
                "this battle was saved in format {format}, and this release reads up to {FORMAT}; update rulepack",
                "este combate se guardó en el formato {format} y esta versión lee hasta el {FORMAT}; actualiza rulepack"
            )));
        }
        let damaged = |why: &dyn std::fmt::Display| {
            placed(text!("this saved battle is damaged: {why}", "este combate guardado está dañado: {why}"))
        };
        let File { table, battle, .. } = File::deserialize(value).map_err(|error| damaged(&error))?;
        // Dice whose state is all zeros never give another number, and a roll would wait for one for ever.
        if [&table.dice, &table.choosing]
            .map(Prng::clone)
            .iter_mut()
            .any(|dice| (0..4).all(|_| dice.next_u64() == 0))
        {
            return Err(damaged(&"`dice`"));
        }
        let open = if migrate { Battle::migrate } else { Battle::resume };
        let battle = open(rules.clone(), &battle).map_err(|error| placed(error.text()))?;
        let mut session = Self { battle, table };
        session.let_foe_replace(Vec::new()).map_err(|error| placed(error.text()))?;
        Ok(session)
    }
}

fn read_save(path: &Path) -> Result<Value, Failure> {
    let value = serde_json::from_str::<Value>(&read_text(path)?).ok().filter(|value| value["kind"] == KIND);
    value.ok_or_else(|| {
        Failure(text!(
            "{} is not a saved battle, or is cut short; name a file that `battle play` saved",
            "{} no es un combate guardado, o está cortado; indica un archivo guardado por `battle play`",
            path.display()
        ))
    })
}
