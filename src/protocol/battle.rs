//! Starting battles and playing them.
//!
//! - With the same seed, teams and policies, a battle is the one that `rulepack battle watch` plays.

mod bots;

use rulepack_base::{Lang, text};
use rulepack_lang::Mode;
use rulepack_pbs::Data;
use rulepack_rules::Rules;
use rulepack_rules::battle::{
    Aftermath, Battle, BattleError, Bout, BoutDice, Choice, Event, Gap, Language, Options, Outcome, Policy,
    Request, Situation, Team,
};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::operations::Operation;
use super::query_table::to_json;
use super::request::read;
use super::{Args, Error, ErrorCode, Handle, Result, Server, crossing};
use crate::query::{WordedEvent, worded};
use crate::trainers;

pub(super) const OPERATIONS: &[(&str, Operation)] = &[
    ("start", Server::start),
    ("choices", Server::choices),
    ("choose", Server::choose),
    ("events", Server::events),
    ("results", Server::results),
    ("clone", Server::clone_battle),
    ("compile", Server::compile),
];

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

/// Whom a step is told to.
struct Reader {
    seen_by: Option<Side>,
    language: Language,
}

impl Reader {
    /// `language` is one of the pack's, in place of the request's `lang`.
    fn new(rules: &Rules, seen_by: Option<Side>, language: Option<String>, lang: Lang) -> Result<Self> {
        let language = match language {
            Some(code) => Language::of_pack(rules, &code, lang).map_err(placed)?,
            None => lang.into(),
        };
        Ok(Self { seen_by, language })
    }
}

fn mode(is_quiet: bool) -> Mode {
    if is_quiet { Mode::Quiet } else { Mode::Narrated }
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
    /// Which of the side's trainers has the slot, if it has more than one.
    #[serde(skip_serializing_if = "Option::is_none")]
    trainer: Option<usize>,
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
    for (at, side) in list_in(setup, "sides").enumerate() {
        complete_trainer(rules, side, &format!("setup.sides[{at}]"))?;
        for (index, partner) in list_in(side, "partners").enumerate() {
            complete_trainer(rules, partner, &format!("setup.sides[{at}].partners[{index}]"))?;
        }
    }
    Ok(())
}

/// The same for a side's first trainer, or for one of its partners.
fn complete_trainer(rules: &Rules, trainer: &mut Value, place: &str) -> Result<()> {
    if let Value::Object(fields) = trainer {
        enter_trainer(rules.data(), fields, &format!("{place}.trainer"))?;
    }
    for member in list_in(trainer, "party") {
        crossing::into_battle(member);
    }
    Ok(())
}

/// The elements under a key. There are none if it is not a list, which is reported when the setup is read.
fn list_in<'v>(object: &'v mut Value, key: &str) -> impl Iterator<Item = &'v mut Value> + use<'v> {
    object.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
}

/// An error in a setup, a situation or a side's choices, with its place as the request spells it.
fn placed(error: BattleError) -> Error {
    let (code, place, reason) = match error {
        BattleError::Invalid { place, reason } => (ErrorCode::InvalidInput, place, reason),
        BattleError::UnknownKey { place, reason } => (ErrorCode::BadRequest, place, reason),
        other => return other.into(),
    };
    let place = match place.strip_prefix("choices").and_then(|indexes| indexes.split_once(']')) {
        Some((side, rest)) => format!("sides{side}].choices{rest}"),
        None if place == "language" || place.starts_with("situation") => place,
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

fn step(bout: &Bout, handle: Handle, reader: &Reader) -> Result<Value> {
    let battle = bout.battle();
    let Reader { seen_by, ref language } = *reader;
    let events = match seen_by {
        Some(Side(side)) => {
            let seen = battle.seen_by(side);
            let with_text = |event| WordedEvent { text: seen.word_in(&event, language), event };
            seen.events(bout.events()).into_iter().map(with_text).collect()
        }
        None => {
            let with_text = |event| WordedEvent { text: battle.word_in(&event, language), event };
            bout.events().iter().cloned().map(with_text).collect()
        }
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
    let has_partners = !battle.setup().sides[position % 2].partners.is_empty();
    let trainer = has_partners.then(|| battle.trainer_at(position));
    Ok(SlotChoices { position, trainer, choices, options })
}

impl Server {
    /// Gives a battle a handle.
    pub(super) fn admit_battle(&mut self, bout: Bout, seen_by: Option<Side>, lang: Lang) -> Result<Value> {
        self.admit_for(bout, &Reader { seen_by, language: lang.into() })
    }

    fn admit_for(&mut self, bout: Bout, reader: &Reader) -> Result<Value> {
        let handle = self.next_handle();
        let answer = step(&bout, handle, reader)?;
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
            situation: Option<Value>,
            #[serde(default)]
            quiet: bool,
            seen_by: Option<Side>,
            language: Option<String>,
        }
        crossing::refuse_party_of_eggs(&args)?;
        let lang = args.lang;
        let Start { pack, seed, mut setup, situation, quiet, seen_by, language } = args.read()?;
        let pack = self.packs.get(pack)?;
        let rules = pack.rules();
        let reader = Reader::new(rules, seen_by, language, lang)?;
        complete_sides(rules, &mut setup)?;
        let setup = read(setup, "setup")?;
        let situation: Option<Situation> = situation.map(|given| read(given, "situation")).transpose()?;
        let dice = BoutDice::seeded(seed, 0);
        let mut bout = Bout::start_in(mode(quiet), rules, setup, situation.as_ref(), [None, None], dice)
            .map_err(placed)?;
        if let Some(simulator) = pack.compiled() {
            bout.run_on(simulator)?;
        }
        self.admit_for(bout, &reader)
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
            partners: Option<Policy>,
            #[serde(default)]
            quiet: bool,
            seen_by: Option<Side>,
            language: Option<String>,
        }
        let lang = args.lang;
        let Choose { battle, sides, partners, quiet, seen_by, language } = args.read()?;
        let stored = self.battles.get_mut(battle)?;
        let reader = Reader::new(stored.battle().rules(), seen_by, language, lang)?;
        // A request that fails must change nothing, not even the policies' dice.
        let mut bout = stored.clone();
        bout.set_mode(mode(quiet));
        bout.set_partner_policy(partners);
        advance(&mut bout, &sides)?;
        let answer = step(&bout, battle, &reader)?;
        *stored = bout;
        Ok(answer)
    }

    pub(super) fn events(&mut self, args: Args) -> Result<Value> {
        #[derive(Deserialize)]
        struct Events {
            battle: Handle,
            seen_by: Option<Side>,
            language: Option<String>,
        }
        let lang = args.lang;
        let Events { battle, seen_by, language } = args.read()?;
        let bout = self.battles.get(battle)?;
        step(bout, battle, &Reader::new(bout.battle().rules(), seen_by, language, lang)?)
    }

    pub(super) fn view_battle(&mut self, args: Args) -> Result<Value> {
        #[derive(Deserialize)]
        struct Look {
            battle: Handle,
            seen_by: Option<Side>,
        }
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
