//! Starting battles and playing them.
//!
//! - With the same seed, teams and policies, a battle is the one that `rulepack battle watch` plays.

use std::sync::Arc;

use rulepack_lang::Prng;
use rulepack_pbs::{Data, Lang, text};
use rulepack_rules::Rules;
use rulepack_rules::battle::{
    Battle, BattleError, Choice, Chooser, Event, Policy, Request, SavedBattle, Team, seeded,
};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::request::read;
use super::{Args, Error, ErrorCode, Handle, Result, Server, crossing, save};
use crate::trainers;

/// A battle with its dice.
#[derive(Clone, Debug)]
pub(super) struct Match {
    battle: Battle,
    dice: Prng,
    chooser: Chooser,
    /// What happened in the latest step.
    events: Vec<Event>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedMatch {
    dice: Prng,
    choosing: Prng,
    battle: SavedBattle,
}

/// What one side answers.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Order {
    Choices(Vec<Choice>),
    Send(usize),
    Policy(Policy),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "u64")]
pub(super) struct Side(usize);

impl TryFrom<u64> for Side {
    type Error = &'static str;

    fn try_from(side: u64) -> std::result::Result<Self, Self::Error> {
        (side < 2).then_some(Self(side as usize)).ok_or("a side is 0 or 1")
    }
}

/// A battle, and the side that is looking at it.
#[derive(Deserialize)]
struct Look {
    battle: Handle,
    seen_by: Option<Side>,
}

/// Events as JSON, each with its sentence under `text` if it has one.
pub fn battle_events(battle: &Battle, events: &[Event], lang: Lang) -> Value {
    worded(events, |event| battle.word(event, lang))
}

fn worded(events: &[Event], word: impl Fn(&Event) -> Option<String>) -> Value {
    let one = |event: &Event| {
        let mut value = json!(event);
        if let Some(text) = word(event) {
            value["text"] = text.into();
        }
        value
    };
    events.iter().map(one).collect()
}

/// Puts the trainer's team in place of a side's `trainer`. The side's other fields take precedence.
fn enter_trainer(data: &Data, side: &mut Map<String, Value>, place: &str) -> Result<()> {
    let Some(name) = side.shift_remove("trainer") else { return Ok(()) };
    let trainer = trainers::find(data, &read::<String>(name, place)?)
        .map_err(|reason| Error::at(ErrorCode::InvalidInput, place, reason))?;
    for (key, value) in json!(Team::of_trainer(data, trainer)).as_object().into_iter().flatten() {
        side.entry(key).or_insert_with(|| value.clone());
    }
    Ok(())
}

/// An error in a setup or in a side's choices, with its place as the request spells it.
fn placed(error: BattleError) -> Error {
    let BattleError::Invalid { place, reason } = error else { return error.into() };
    let place = match place.strip_prefix("choices") {
        Some(side) => format!("sides{side}.choices"),
        None => format!("setup.{place}"),
    };
    Error::at(ErrorCode::InvalidInput, &place, reason)
}

fn out_of_turn(side: usize, wanted: &str) -> Error {
    let reason =
        text!("the battle is asking this side for {wanted}", "el combate pide a este bando {wanted}");
    Error::at(ErrorCode::OutOfTurn, &format!("sides[{side}]"), reason)
}

impl Match {
    pub fn save(&self) -> SavedMatch {
        SavedMatch {
            dice: self.dice.clone(),
            choosing: self.chooser.dice().clone(),
            battle: self.battle.save(),
        }
    }

    pub fn restore(
        rules: &Arc<Rules>,
        SavedMatch { dice, choosing, battle }: SavedMatch,
        migrate: bool,
    ) -> Result<Self> {
        // Dice whose state is all zeros never move on, and a roll could wait for ever.
        let is_stuck = |dice: &Prng| {
            let mut later = dice.clone();
            later.next_u64();
            later == *dice
        };
        if is_stuck(&dice) || is_stuck(&choosing) {
            return Err(save::damaged(&"`dice`"));
        }
        let open = if migrate { Battle::migrate } else { Battle::resume };
        let battle = open(rules.clone(), &battle)?;
        Ok(Self { battle, dice, chooser: Chooser::new(choosing), events: Vec::new() })
    }

    /// Answers what the battle is asking for, and then every question that it puts to a side with a policy.
    fn advance(&mut self, orders: &[Option<Order>; 2]) -> Result<()> {
        self.events = match self.battle.request() {
            Request::Replacement { position, .. } => {
                let (side, other) = (position % 2, 1 - position % 2);
                match (&orders[side], &orders[other]) {
                    (_, Some(Order::Choices(_) | Order::Send(_))) => {
                        return Err(out_of_turn(other, "`null` / `policy`"));
                    }
                    (Some(Order::Send(member)), _) => self.battle.replace(*member, &mut self.dice)?,
                    (Some(Order::Policy(_)), _) => Vec::new(),
                    _ => return Err(out_of_turn(side, "`send` / `policy`")),
                }
            }
            Request::Choices => {
                let [first, second] = [0, 1].map(|side| match &orders[side] {
                    Some(Order::Choices(choices)) => Ok(choices.clone()),
                    Some(Order::Policy(policy)) => Ok(self.chooser.choices(&self.battle, side, *policy)),
                    _ => Err(out_of_turn(side, "`choices` / `policy`")),
                });
                self.battle.submit([&first?, &second?], &mut self.dice).map_err(placed)?
            }
            _ => {
                return Err(
                    BattleError::OutOfTurn(text!("the battle is over", "el combate ha terminado")).into()
                );
            }
        };
        while let Request::Replacement { position, .. } = self.battle.request()
            && let Some(Order::Policy(policy)) = orders[position % 2]
            && let Some(member) = self.chooser.replacement(&self.battle, policy)
        {
            self.events.extend(self.battle.replace(member, &mut self.dice)?);
        }
        Ok(())
    }

    fn step_json(&self, handle: Handle, seen_by: Option<Side>, lang: Lang) -> Value {
        let mut step = json!({"battle": handle, "round": self.battle.rounds()});
        step["events"] = match seen_by.map(|Side(side)| self.battle.seen_by(side)) {
            Some(seen) => worded(&seen.events(&self.events), |event| seen.word(event, lang)),
            None => battle_events(&self.battle, &self.events, lang),
        };
        step["next"] = self.request_json(seen_by);
        if seen_by.is_none() {
            step["gaps"] = json!(self.battle.gaps());
        }
        step
    }

    fn request_json(&self, seen_by: Option<Side>) -> Value {
        match (self.battle.request(), seen_by) {
            (Request::Replacement { position, .. }, Some(Side(side))) if position % 2 != side => {
                json!({"request": "replacement", "position": position})
            }
            (request, _) => json!(request),
        }
    }

    fn slot_json(&self, position: usize, items: &[String]) -> Result<Value> {
        let options = self.battle.options(position);
        let mut choices = options.choices();
        for item in items {
            match self.battle.item_choices(position, item) {
                Ok(uses) => choices.extend(uses),
                Err(BattleError::Illegal { .. }) => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(json!({"position": position, "choices": choices, "options": options}))
    }
}

impl Server {
    /// Gives a battle a handle.
    pub(super) fn admit_battle(&mut self, played: Match, seen_by: Option<Side>, lang: Lang) -> Value {
        let handle = self.next_handle();
        let answer = played.step_json(handle, seen_by, lang);
        self.battles.insert(handle, played);
        answer
    }

    pub(super) fn start(&mut self, args: Args) -> Result<Value> {
        #[derive(Deserialize)]
        struct Start {
            pack: Handle,
            #[serde(default)]
            seed: u64,
            setup: Value,
            seen_by: Option<Side>,
        }
        let (lang, Start { pack, seed, mut setup, seen_by }) = (args.lang, args.read()?);
        let rules = self.packs.get(pack)?.rules();
        let sides = setup.get_mut("sides").and_then(Value::as_array_mut).into_iter().flatten();
        for (at, side) in sides.enumerate() {
            if let Value::Object(side) = side {
                enter_trainer(rules.data(), side, &format!("setup.sides[{at}].trainer"))?;
                let party = side.get_mut("party").and_then(Value::as_array_mut).into_iter().flatten();
                for (index, member) in party.enumerate() {
                    crossing::into_battle(member, &format!("setup.sides[{at}].party[{index}]"))?;
                }
            }
        }
        let (mut dice, chooser) = seeded(seed, 0);
        let started = Battle::start(rules.clone(), read(setup, "setup")?, &mut dice);
        let (battle, events) = started.map_err(placed)?;
        Ok(self.admit_battle(Match { battle, dice, chooser, events }, seen_by, lang))
    }

    pub(super) fn choices(&mut self, args: Args) -> Result<Value> {
        #[derive(Deserialize)]
        struct Choices {
            battle: Handle,
            side: Side,
            #[serde(default)]
            items: Vec<String>,
        }
        let Choices { battle, side: Side(side), items } = args.read()?;
        let played = self.battles.get(battle)?;
        let known = &played.battle.rules().data().items;
        if let Some((at, item)) =
            items.iter().enumerate().find(|(_, id)| known.find_ignoring_case(id).is_none())
        {
            let reason = text!("this pack has no item `{item}`", "este paquete no tiene el objeto `{item}`");
            return Err(Error::at(ErrorCode::InvalidInput, &format!("items[{at}]"), reason));
        }
        let next = played.battle.request();
        let count = if next == Request::Choices { played.battle.slots(side) } else { 0 };
        let slots: Vec<_> =
            (0..count).map(|slot| played.slot_json(2 * slot + side, &items)).collect::<Result<_>>()?;
        Ok(json!({"next": played.request_json(Some(Side(side))), "slots": slots}))
    }

    pub(super) fn choose(&mut self, args: Args) -> Result<Value> {
        #[derive(Deserialize)]
        struct Choose {
            battle: Handle,
            sides: [Option<Order>; 2],
            seen_by: Option<Side>,
        }
        let (lang, Choose { battle, sides, seen_by }) = (args.lang, args.read()?);
        let played = self.battles.get_mut(battle)?;
        let mut next = played.clone();
        next.advance(&sides)?;
        let answer = next.step_json(battle, seen_by, lang);
        *played = next;
        Ok(answer)
    }

    pub(super) fn events(&mut self, args: Args) -> Result<Value> {
        let (lang, Look { battle, seen_by }) = (args.lang, args.read()?);
        Ok(self.battles.get(battle)?.step_json(battle, seen_by, lang))
    }

    pub(super) fn view_battle(&mut self, args: Args) -> Result<Value> {
        let Look { battle, seen_by } = args.read()?;
        let battle = &self.battles.get(battle)?.battle;
        Ok(seen_by.map_or_else(|| json!(battle.view()), |Side(side)| json!(battle.seen_by(side).view())))
    }

    pub(super) fn results(&mut self, args: Args) -> Result<Value> {
        #[derive(Deserialize)]
        struct Results {
            battle: Handle,
        }
        let Results { battle } = args.read()?;
        let battle = &self.battles.get(battle)?.battle;
        let view = battle.view();
        Ok(json!({"outcome": view.outcome, "prize": view.prize, "sides": battle.aftermath()?}))
    }
}
