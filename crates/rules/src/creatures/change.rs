//! Does one thing to a creature outside battle, and tells what came of it.

use rulepack_lang::{Cell, Dice, Entry};
use rulepack_pbs::{Lang, text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::host::{Cast, Host};
use super::{Creature, CreatureError, CreatureEvent, Evolution, GameState, Result};
use crate::{Rules, catalog};

/// One thing that a game does to a creature.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// Uses an item from the bag on it.
    UseItem {
        /// The item.
        item: String,
        /// One of its moves: the one that the item is used on, or that a machine's move takes the place of.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        on_move: Option<String>,
        /// What the player picked, for an item that asks: a form, say, or a place in the party.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        choice: Option<u32>,
    },
    /// Teaches it a move.
    Learn {
        /// The move.
        #[serde(rename = "move")]
        id: String,
        /// The move that it forgets to make room.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        forget: Option<String>,
        /// Whether its species must be able to learn the move, as at a tutor.
        #[serde(default)]
        if_able: bool,
    },
    /// Makes it forget this move.
    Forget(String),
    /// Gives it this much experience.
    GainExp(u32),
    /// Evolves it, if it has a way to on this occasion.
    Evolve(Occasion),
    /// Restores its HP and PP, and cures it.
    Heal,
    /// Fits a saved creature to data that has changed since. It keeps its level.
    Refit,
}

/// What may bring on an evolution. One by an item comes of [`Action::UseItem`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Occasion {
    /// It has just gone up a level.
    Level,
    /// It has just been traded, for this creature if the game gives one.
    Trade(Option<Box<Creature>>),
    /// The game's event of this number has happened.
    Event(u32),
}

/// What came of an [`Action`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Change {
    /// The creature afterwards. After a refusal it is as it was given.
    pub creature: Creature,
    /// Why nothing would happen, if that is so.
    pub refusal: Option<CreatureEvent>,
    /// What happened, in order.
    pub events: Vec<CreatureEvent>,
    /// Whether the game should take one of the item out of the bag.
    pub used_up: bool,
    /// The experience that it gained.
    pub exp_gained: u32,
    /// The levels that it gained.
    pub levels_gained: u32,
    /// New moves that it now knows.
    pub moves_learnt: Vec<String>,
    /// New moves that it had no room for. The player may forget another for each.
    pub moves_due: Vec<String>,
    /// The evolution that a new level has made due, which the player may turn down.
    pub evolution: Option<Evolution>,
    /// A creature that appeared as this one evolved, if the game finds room for it.
    pub byproduct: Option<Creature>,
}

/// Does one thing to a creature. Sentences are in `lang`. Only a pack's own rules would roll the dice.
pub fn change(
    rules: &Rules,
    creature: &Creature,
    action: &Action,
    game: &GameState,
    lang: Lang,
    dice: &mut impl Dice,
) -> Result<Change> {
    let partner = match action {
        Action::Evolve(Occasion::Trade(partner)) => partner.as_deref(),
        _ => None,
    };
    let mut host = Host::open(rules, Cast { creature: Some(creature), partner, encounter_lines: 0 }, game)?;
    let old_form = rules.battle.member.form.get(&host.state, host.row());
    host.build()?;
    if *action != Action::Refit {
        host.require_fit()?;
    }

    let (hook, args) = host.call_for(action, old_form)?;
    let (passed, mut events) = host.fire(hook, &args, lang, dice)?;
    if passed == 0 {
        // The reason is the last thing that the rules said.
        let refusal = events.pop().unwrap_or_else(|| unexplained(lang));
        return Ok(Change { creature: creature.clone(), refusal: Some(refusal), ..Change::default() });
    }

    let mut after = rules.aftermath_in(&host.state, host.row(), host.entered())?;
    let mut byproduct = None;
    if after.evolution.is_some() && host.progress(rules.creatures.progress.evolves_at_once) != 0 {
        byproduct = after.evolution.and_then(|evolution| evolution.byproduct_creature);
        // The evolution on offer was worked out in silence. This one is heard.
        let (_, said) = host.fire(rules.battle.hooks.evolve, &[host.row()], lang, dice)?;
        events.extend(said);
        after = rules.gains_in(&host.state, host.row(), host.entered());
    }
    let is_item = matches!(action, Action::UseItem { .. });
    let items = &rules.data().items;
    Ok(Change {
        creature: after.creature,
        refusal: None,
        events,
        // An item is the first argument of its hook.
        used_up: is_item && catalog::id(items, args[0]).is_some_and(|item| items[item].consumable),
        exp_gained: after.exp_gained,
        levels_gained: after.levels_gained,
        moves_learnt: after.moves_learnt,
        moves_due: after.moves_due,
        evolution: after.evolution,
        byproduct,
    })
}

/// The refusal of a rule that fails silently.
fn unexplained(lang: Lang) -> CreatureEvent {
    let text = text!("The rules don't allow that.", "Las reglas no lo permiten.").say(lang);
    CreatureEvent { id: "NotAllowed".into(), values: Default::default(), text }
}

impl Host<'_> {
    /// The hook that carries out an action, and its arguments. `old_form` is the form before the rules built it.
    fn call_for(&self, action: &Action, old_form: Cell) -> Result<(Entry, Vec<Cell>)> {
        let layout = &self.rules.creatures;
        let row = self.row();
        let not_given = |number: Option<u32>| number.map_or(-1, Cell::from);
        Ok(match action {
            Action::UseItem { item, on_move, choice } => {
                let found = self.rules.lookup(self.rules.battle.member.item.ty, item);
                let item =
                    found.map_err(|error| CreatureError::unknown_name("action.use_item.item", &error))?;
                let slot = self.known_move(on_move.as_ref(), "action.use_item.on_move")?;
                (layout.use_item, vec![item, row, slot, not_given(*choice)])
            }
            Action::Learn { id, forget, if_able } => {
                let learnt = self.find_move(id, "action.learn.move")?;
                let slot = self.known_move(forget.as_ref(), "action.learn.forget")?;
                (layout.teach, vec![row, learnt, slot, (*if_able).into()])
            }
            Action::Forget(id) => (layout.unteach, vec![row, self.known_move(Some(id), "action.forget")?]),
            Action::GainExp(amount) => (layout.train, vec![row, (*amount).into()]),
            Action::Evolve(occasion) => {
                let (occasion, event) = match *occasion {
                    Occasion::Level => (layout.at_new_level, None),
                    Occasion::Trade(_) => (layout.at_trade, None),
                    Occasion::Event(number) => (layout.at_event, Some(number)),
                };
                (layout.evolve, vec![row, occasion, self.partner_row(), not_given(event)])
            }
            Action::Heal => (layout.heal, vec![row]),
            Action::Refit => {
                let entered = self.entered();
                (layout.refit, vec![row, not_given(entered.exp), not_given(entered.hp), old_form])
            }
        })
    }

    fn find_move(&self, name: &str, place: &str) -> Result<Cell> {
        let found = self.rules.lookup(self.rules.battle.known.id.ty, name);
        found.map_err(|error| CreatureError::unknown_name(place, &error))
    }

    /// The row of one of the creature's moves, or `none` if no move is named.
    fn known_move(&self, name: Option<&String>, place: &str) -> Result<Cell> {
        let Some(name) = name else { return Ok(0) };
        let layout = &self.rules.battle;
        let id = self.find_move(name, place)?;
        // These rows have the moves of an egg too, which the rules then turn down in their own words.
        let slots = layout.member.move_rows.list(&self.state, self.row());
        slots.iter().copied().find(|&slot| layout.known.id.get(&self.state, slot) == id).ok_or_else(|| {
            let listed = self.creature().moves.join(", ");
            let reason = text!(
                "it does not know {name}; name one of its moves: {listed}",
                "no conoce {name}; indica uno de sus movimientos: {listed}"
            );
            CreatureError::invalid(place, reason)
        })
    }
}
