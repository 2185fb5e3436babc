//! A battle against a policy, with its dice and the player's bag.
//!
//! - An answer that is refused changes nothing, not even the dice.

use std::sync::Arc;

use rulepack_base::{Lang, Text, text};
use rulepack_rules::battle::{
    Battle, BattleError, BattleKind, Bout, BoutDice, Choice, Creature, Event, Policy, Request, Team,
};
use rulepack_rules::{Rules, notation};

use super::bag::Bag;
use super::{BattlePlayReport, BattlePlayRequest, PlayAnswer};
use crate::query::{Entrant, QueryError, worded};

/// A battle in which a person plays the first side.
#[derive(Clone, Debug)]
pub struct PlaySession {
    pub(super) bout: Bout,
    pub(super) names: [String; 2],
    pub(super) seed: u64,
    pub(super) bag: Bag,
    pub(super) policy: Policy,
}

impl PlaySession {
    /// Opens the new battle that a request describes. It does not give the request's answers.
    pub fn start(rules: &Arc<Rules>, request: &BattlePlayRequest) -> Result<Self, QueryError> {
        let mut terms = request.terms.clone();
        terms.check()?;
        let is_wild = !request.wild.is_empty();
        if is_wild && (request.foe.is_some() || terms.size.is_some()) {
            let reason = text!(
                "wild creatures take the place of `foe` and `size`; leave those out",
                "las criaturas salvajes sustituyen a `foe` y a `size`; quita esos campos"
            );
            return Err(QueryError::argument("wild", reason));
        }
        let named = [request.player.as_ref(), request.foe.as_ref()];
        let [player, mut foe] = Entrant::pair(rules, named, request.seed).map_err(|error| {
            let player_is_wrong = named[0].is_some_and(|source| Entrant::find(rules, source).is_err());
            error.at(if player_is_wrong { "player" } else { "foe" })
        })?;
        if is_wild {
            let wild = wild_creatures(rules, &request.wild)?;
            let species: Vec<_> = wild.iter().map(|creature| creature.species.as_str()).collect();
            foe.name = species.join(", ");
            terms.size = u8::try_from(wild.len()).ok();
            foe.team = Team::new(wild);
        }
        let mut setup = terms.setup([&player.team, &foe.team]);
        if is_wild {
            setup.kind = BattleKind::Wild;
            setup.sides[1].slots = Some(request.wild.len());
        }
        let mut bag = Bag::default();
        for item in player.items.iter().chain(&request.bag) {
            bag.add(item, rules.data())?;
        }
        let policy = request.policy;
        let dice = BoutDice::of_streams(request.seed).reseeded();
        let bout = Bout::start_with(rules, setup, [None, Some(policy)], dice)?;
        Ok(Self { bout, names: [player.name, foe.name], seed: request.seed, bag, policy })
    }

    /// The battle as it stands.
    pub fn battle(&self) -> &Battle {
        self.bout.battle()
    }

    /// What the latest answer led to, or the opening.
    pub fn events(&self) -> &[Event] {
        self.bout.events()
    }

    /// What to call the player and the foe.
    pub fn names(&self) -> [&str; 2] {
        self.names.each_ref().map(String::as_str)
    }

    /// The seed that it began with.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Whether the battle has ended.
    pub fn is_over(&self) -> bool {
        matches!(self.battle().request(), Request::Over { .. })
    }

    /// Plays on to the next question. If the answer is not allowed, it gives the reason and changes nothing.
    pub fn answer(&mut self, answer: &PlayAnswer) -> Result<Option<Text>, QueryError> {
        let mut next = self.clone();
        let played = match answer {
            PlayAnswer::Choices(choices) => next.submit(choices),
            PlayAnswer::Send(member) => next.bout.replace(Some(*member)),
        };
        match played {
            Ok(()) => {
                *self = next;
                Ok(None)
            }
            // An illegal choice on the foe's side is not the player's mistake.
            Err(BattleError::Illegal { position, reason }) if position % 2 == 0 => Ok(Some(reason)),
            Err(
                error @ (BattleError::Invalid { .. }
                | BattleError::UnknownKey { .. }
                | BattleError::OutOfTurn(_)),
            ) => Ok(Some(error.text())),
            Err(error) => Err(error.into()),
        }
    }

    /// The latest events, and what the player may do now.
    pub fn report(&self, lang: Lang) -> BattlePlayReport {
        let battle = self.battle();
        BattlePlayReport {
            round: battle.rounds(),
            error: None,
            events: worded(battle, self.events(), lang),
            next: battle.request(),
            options: (0..battle.slots(0)).map(|slot| battle.options(2 * slot)).collect(),
            bag: self.bag.0.clone(),
            state: battle.view(),
            seed: self.seed,
            exact: battle.gaps().is_empty(),
            gaps: battle.gaps().to_vec(),
            save: None,
            screen: None,
        }
    }

    fn submit(&mut self, choices: &[Choice]) -> Result<(), BattleError> {
        let bag_before = self.bag.clone();
        for (slot, choice) in choices.iter().enumerate() {
            let Choice::Item { id, .. } = choice else { continue };
            if bag_before.spare(id, &choices[..slot]) == 0 {
                let reason = text!("the bag has no {id} left", "no queda {id} en la bolsa");
                return Err(BattleError::Illegal { position: 2 * slot, reason });
            }
            self.bag.spend(id, self.bout.battle().rules().data());
        }
        self.bout.submit([Some(choices), None])
    }
}

fn wild_creatures(rules: &Rules, written: &[String]) -> Result<Vec<Creature>, QueryError> {
    let read = |typed: &String| {
        notation::for_battle_under(typed, rules, &mut |_, _| {}).map_err(|error| {
            let reason = error.text();
            QueryError::argument("wild", text!("in `{typed}`: {reason}", "en `{typed}`: {reason}"; reason))
        })
    };
    written.iter().map(read).collect()
}
