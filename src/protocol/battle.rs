//! Starting battles and playing them.
//!
//! - With the same seed, teams and policies, a battle is the one that `rulepack battle watch` plays.

use rulepack_base::{Lang, text};
use rulepack_pbs::Data;
use rulepack_rules::Rules;
use rulepack_rules::battle::{
    Aftermath, Battle, BattleError, Bout, BoutDice, Choice, Event, Gap, Options, Outcome, Policy, Request,
    Team,
};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::query_table::to_json;
use super::request::read;
use super::{Args, Error, ErrorCode, Handle, Result, Server, crossing};
use crate::query::{WordedEvent, worded};
use crate::trainers;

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
        if side < 2 { Ok(Self(side as usize)) } else { Err("a side is 0 or 1") }
    }
}

/// A battle, and the side that is looking at it.
#[derive(Deserialize)]
struct Look {
    battle: Handle,
    seen_by: Option<Side>,
}

/// What a battle has just done, and what it needs now.
#[derive(Serialize)]
struct Step<'a> {
    battle: Handle,
    round: u32,
    events: Vec<WordedEvent>,
    next: Next,
    /// A side is not told these, since they could name a foe's hidden moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    gaps: Option<&'a [Gap]>,
}

#[derive(Serialize)]
#[serde(tag = "request", rename_all = "snake_case")]
enum Next {
    /// The other side is being asked. Its options would give away its bench.
    Replacement { position: usize },
    #[serde(untagged)]
    Whole(Request),
}

/// What one slot may choose.
#[derive(Serialize)]
struct SlotChoices {
    position: usize,
    choices: Vec<Choice>,
    options: Options,
}

/// Events as JSON, each with its sentence under `text` if it has one.
pub fn battle_events(battle: &Battle, events: &[Event], lang: Lang) -> Value {
    serde_json::to_value(worded(battle, events, lang)).unwrap_or_default()
}

/// Puts the trainer's team in place of a side's `trainer`. The side's other fields take precedence.
fn enter_trainer(data: &Data, side: &mut Map<String, Value>, place: &str) -> Result<()> {
    let Some(name) = side.shift_remove("trainer") else { return Ok(()) };
    let trainer = trainers::lookup(data, &read::<String>(name, place)?)
        .map_err(|error| Error::at(ErrorCode::InvalidInput, place, error.text()))?;
    if let Value::Object(team) = to_json(Team::of_trainer(data, trainer))? {
        for (key, value) in team {
            side.entry(key).or_insert(value);
        }
    }
    Ok(())
}

/// Turns the trainers and the day care's creatures in a setup into what a battle takes.
fn complete_sides(rules: &Rules, setup: &mut Value) -> Result<()> {
    let sides = setup.get_mut("sides").and_then(Value::as_array_mut).into_iter().flatten();
    for (at, side) in sides.enumerate() {
        let Value::Object(side) = side else { continue };
        enter_trainer(rules.data(), side, &format!("setup.sides[{at}].trainer"))?;
        let party = side.get_mut("party").and_then(Value::as_array_mut).into_iter().flatten();
        for (index, member) in party.enumerate() {
            crossing::into_battle(rules, member, &format!("setup.sides[{at}].party[{index}]"))?;
        }
    }
    Ok(())
}

/// An error in a setup or in a side's choices, with its place as the request spells it.
fn placed(error: BattleError) -> Error {
    let (code, place, reason) = match error {
        BattleError::Invalid { place, reason } => (ErrorCode::InvalidInput, place, reason),
        BattleError::UnknownKey { place, reason } => (ErrorCode::BadRequest, place, reason),
        other => return other.into(),
    };
    let place = match place.strip_prefix("choices").and_then(|indexes| indexes.split_once(']')) {
        Some((side, rest)) => format!("sides{side}].choices{rest}"),
        None => format!("setup.{place}"),
    };
    Error::at(code, &place, reason)
}

fn out_of_turn(side: usize, wanted: &str) -> Error {
    let reason =
        text!("the battle is asking this side for {wanted}", "el combate pide a este bando {wanted}");
    Error::at(ErrorCode::OutOfTurn, &format!("sides[{side}]"), reason)
}

/// Answers what the battle is asking for, and then every question that it puts to a side with a policy.
fn advance(bout: &mut Bout, orders: &[Option<Order>; 2]) -> Result<()> {
    bout.set_policies(orders.each_ref().map(|order| match order {
        Some(Order::Policy(policy)) => Some(*policy),
        _ => None,
    }));
    match bout.battle().request() {
        Request::Replacement { position, .. } => {
            let side = position % 2;
            if matches!(orders[1 - side], Some(Order::Choices(_) | Order::Send(_))) {
                return Err(out_of_turn(1 - side, "`null` / `policy`"));
            }
            match orders[side] {
                Some(Order::Send(member)) => Ok(bout.replace(Some(member))?),
                Some(Order::Policy(_)) => Ok(bout.replace(None)?),
                _ => Err(out_of_turn(side, "`send` / `policy`")),
            }
        }
        Request::Choices => {
            let choices_of = |side: usize| match &orders[side] {
                Some(Order::Choices(choices)) => Ok(Some(choices.as_slice())),
                Some(Order::Policy(_)) => Ok(None),
                _ => Err(out_of_turn(side, "`choices` / `policy`")),
            };
            bout.submit([choices_of(0)?, choices_of(1)?]).map_err(placed)
        }
        _ => Err(BattleError::OutOfTurn(text!("the battle is over", "el combate ha terminado")).into()),
    }
}

fn step(bout: &Bout, handle: Handle, seen_by: Option<Side>, lang: Lang) -> Result<Value> {
    let battle = bout.battle();
    let events = match seen_by {
        Some(Side(side)) => {
            let seen = battle.seen_by(side);
            let with_text = |event| WordedEvent { text: seen.word(&event, lang), event };
            seen.events(bout.events()).into_iter().map(with_text).collect()
        }
        None => worded(battle, bout.events(), lang),
    };
    let gaps = seen_by.is_none().then(|| battle.gaps());
    to_json(Step { battle: handle, round: battle.rounds(), events, next: next(battle, seen_by), gaps })
}

fn next(battle: &Battle, seen_by: Option<Side>) -> Next {
    match (battle.request(), seen_by) {
        (Request::Replacement { position, .. }, Some(Side(side))) if position % 2 != side => {
            Next::Replacement { position }
        }
        (request, _) => Next::Whole(request),
    }
}

fn slot_choices(battle: &Battle, position: usize, items: &[String]) -> Result<SlotChoices> {
    let options = battle.options(position);
    let mut choices = options.choices();
    for item in items {
        match battle.item_choices(position, item) {
            Ok(uses) => choices.extend(uses),
            Err(BattleError::Illegal { .. }) => {}
            Err(error) => return Err(error.into()),
        }
    }
    Ok(SlotChoices { position, choices, options })
}

impl Server {
    /// Gives a battle a handle.
    pub(super) fn admit_battle(&mut self, bout: Bout, seen_by: Option<Side>, lang: Lang) -> Result<Value> {
        let handle = self.next_handle();
        let answer = step(&bout, handle, seen_by, lang)?;
        self.battles.insert(handle, bout);
        Ok(answer)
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
        let lang = args.lang;
        let Start { pack, seed, mut setup, seen_by } = args.read()?;
        let rules = self.packs.get(pack)?.rules();
        complete_sides(rules, &mut setup)?;
        let started = Bout::start_with(rules, read(setup, "setup")?, [None, None], BoutDice::seeded(seed, 0));
        self.admit_battle(started.map_err(placed)?, seen_by, lang)
    }

    pub(super) fn choices(&mut self, args: Args) -> Result<Value> {
        #[derive(Deserialize)]
        struct Choices {
            battle: Handle,
            side: Side,
            #[serde(default)]
            items: Vec<String>,
        }
        #[derive(Serialize)]
        struct Answer {
            next: Next,
            slots: Vec<SlotChoices>,
        }
        let Choices { battle: handle, side: Side(side), items } = args.read()?;
        let battle = self.battles.get(handle)?.battle();
        for (at, item) in items.iter().enumerate() {
            if battle.rules().data().items.find_ignoring_case(item).is_none() {
                let reason =
                    text!("this pack has no item `{item}`", "este paquete no tiene el objeto `{item}`");
                return Err(Error::at(ErrorCode::InvalidInput, &format!("items[{at}]"), reason));
            }
        }
        let mut slots = Vec::new();
        if battle.request() == Request::Choices {
            for slot in 0..battle.slots(side) {
                slots.push(slot_choices(battle, 2 * slot + side, &items)?);
            }
        }
        to_json(Answer { next: next(battle, Some(Side(side))), slots })
    }

    pub(super) fn choose(&mut self, args: Args) -> Result<Value> {
        #[derive(Deserialize)]
        struct Choose {
            battle: Handle,
            sides: [Option<Order>; 2],
            seen_by: Option<Side>,
        }
        let lang = args.lang;
        let Choose { battle, sides, seen_by } = args.read()?;
        let stored = self.battles.get_mut(battle)?;
        // A request that fails must change nothing, not even the policies' dice.
        let mut bout = stored.clone();
        advance(&mut bout, &sides)?;
        let answer = step(&bout, battle, seen_by, lang)?;
        *stored = bout;
        Ok(answer)
    }

    pub(super) fn events(&mut self, args: Args) -> Result<Value> {
        let lang = args.lang;
        let Look { battle, seen_by } = args.read()?;
        step(self.battles.get(battle)?, battle, seen_by, lang)
    }

    pub(super) fn view_battle(&mut self, args: Args) -> Result<Value> {
        let Look { battle: handle, seen_by } = args.read()?;
        let battle = self.battles.get(handle)?.battle();
        match seen_by {
            Some(Side(side)) => to_json(battle.seen_by(side).view()),
            None => to_json(battle.view()),
        }
    }

    pub(super) fn results(&mut self, args: Args) -> Result<Value> {
        #[derive(Deserialize)]
        struct Results {
            battle: Handle,
        }
        #[derive(Serialize)]
        struct Answer {
            outcome: Option<Outcome>,
            prize: i64,
            sides: [Vec<Aftermath>; 2],
        }
        let Results { battle: handle } = args.read()?;
        let battle = self.battles.get(handle)?.battle();
        let view = battle.view();
        to_json(Answer { outcome: view.outcome, prize: view.prize, sides: battle.aftermath()? })
    }
}
