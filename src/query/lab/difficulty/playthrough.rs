//! The fights of one edition of a game, each with what a player can bring to it.

use std::collections::BTreeMap;

use rulepack_base::text;
use rulepack_pbs::{Id, Species, Trainer};
use rulepack_rules::battle::{Pairing, Team};

use super::{Choice, DifficultyRequest};
use crate::game::Game;
use crate::game::player::{Assumptions, Cast, Fight, Omission, Route, Supply, TrainerLevels};
use crate::lab::Lab;
use crate::lab::difficulty::{Challenge, plan};
use crate::query::{Context, QueryError};
use crate::trainers;

/// How many fights show the compiler what the battles are like.
const SAMPLE: usize = 24;

pub(super) struct Playthrough<'a> {
    pub game: &'a Game<'a>,
    pub assumptions: Assumptions,
    pub is_whole_game: bool,
    /// The fights to play, in order, each with its number in the whole game.
    pub fights: Vec<(usize, Fight)>,
    /// One for each of those.
    pub challenges: Vec<Challenge>,
    pub omitted: BTreeMap<Id<Trainer>, Omission>,
    pub starters: Vec<Id<Species>>,
    pub likelier_start: Option<u32>,
    /// The maps that offer a species first.
    pub offers: Vec<(u32, Vec<Id<Species>>)>,
    /// Of every trainer on the route, whether it is played or not.
    top_levels: TrainerLevels,
}

impl<'a> Playthrough<'a> {
    /// The trainers of `before`, an old edition, keep the places that their levels gave them there.
    pub fn new(
        game: &'a Game,
        assumptions: Assumptions,
        choice: &Choice,
        request: &DifficultyRequest,
        before: Option<&Playthrough>,
    ) -> Result<Self, QueryError> {
        let data = game.data;
        let cast = Cast::new(game, &assumptions, &choice.excluded);
        let is_named = |id: &Id<Trainer>| choice.named.as_ref().is_some_and(|named| named.contains(id));
        let is_kept = |id: &Id<Trainer>, omission: Omission| {
            !choice.excluded.contains(id) && is_named(id)
                || request.keep_unused && omission != Omission::Excluded
        };
        let mut omitted = cast.omitted.clone();
        let extras: Vec<_> =
            omitted.extract_if(.., |id, omission| is_kept(id, *omission)).map(|(id, _)| id).collect();
        let old_levels = before.map(|old| old.top_levels_in(game)).unwrap_or_default();
        let route = Route::new(game, &assumptions, &cast, &extras, &old_levels);
        let supply = Supply::new(game, &assumptions, &route)?;

        let is_whole_game = choice.named.is_none();
        let mut fights = Vec::new();
        let mut challenges = Vec::new();
        for (number, fight) in (1..).zip(&route.fights) {
            if !is_whole_game && !is_named(&fight.trainer) {
                continue;
            }
            let player_level = request.level.unwrap_or(fight.player_level);
            let stock = supply.stock(fight.stops_passed, player_level);
            if stock.catches.is_empty() {
                omitted.insert(fight.trainer, Omission::TooEarly);
                continue;
            }
            challenges.push(Challenge {
                id: trainers::id(data, fight.trainer).to_owned(),
                foe: Team::of_trainer(data, fight.trainer),
                size: fight.size,
                stock,
                styles: [assumptions.casual, assumptions.careful],
            });
            let mut fight = fight.clone();
            fight.player_level = player_level;
            fight.level_is_set |= request.level.is_some();
            fights.push((number, fight));
        }
        omitted.retain(|id, _| is_whole_game || is_named(id));
        let offers = supply.first_offers();
        let starters = route.starters.clone();
        let top_levels = route.fights.iter().map(|fight| (fight.trainer, fight.top_level)).collect();
        Ok(Self {
            game,
            assumptions,
            is_whole_game,
            fights,
            challenges,
            omitted,
            starters,
            likelier_start: route.likelier_start(),
            offers,
            top_levels,
        })
    }

    /// This edition's levels, for the same trainers in another.
    fn top_levels_in(&self, other: &Game) -> TrainerLevels {
        let mut levels = TrainerLevels::new();
        for (&trainer, &level) in &self.top_levels {
            if let Some(same) = other.data.trainers.find(self.game.data.trainers.key(trainer)) {
                levels.insert(same, level);
            }
        }
        levels
    }

    pub fn expect_fights(&self) -> Result<(), QueryError> {
        if !self.fights.is_empty() {
            return Ok(());
        }
        let reason = if self.omitted.values().any(|&omission| omission == Omission::TooEarly) {
            text!(
                "no creature can be had before these trainers; add wild ones to PBS/encounters.txt, or write \
                 `Starters = ID` under `[Player]` in rulepack.txt",
                "no se consigue ninguna criatura antes de estos entrenadores; añade salvajes a PBS/encounters.txt o \
                 escribe `Starters = ID` debajo de `[Player]` en rulepack.txt"
            )
        } else if self.omitted.is_empty() {
            trainers::none()
        } else if self.omitted.values().all(|&omission| omission == Omission::Excluded) {
            text!(
                "every trainer is left out; remove an `--exclude` from the command, or a `skip` from rulepack.txt",
                "todos los entrenadores quedan fuera; quita un `--exclude` del comando o un `skip` de rulepack.txt"
            )
        } else {
            text!(
                "every trainer is left out; give `--keep-unused` to play those that no event fights",
                "todos los entrenadores quedan fuera; indica `--keep-unused` para incluir a los que no combaten en ningún evento"
            )
        };
        Err(QueryError::argument("trainers", reason))
    }

    /// One lab for all the fights, so that the rules are compiled once.
    pub fn lab(&self, seed: u64, battles: u64, threads: usize, context: &Context) -> Result<Lab, QueryError> {
        let rules = self.game.pack.playable_rules()?;
        let data = self.game.data;
        let mut sample = Vec::new();
        for number in 0..SAMPLE {
            let Some(challenge) = self.challenges.get(number * self.challenges.len() / SAMPLE) else { break };
            let members = challenge.team(data, seed, number as u64);
            sample.extend(Pairing::new(rules, &challenge.setup(data, &members, self.assumptions.careful)));
        }
        Ok(Lab::suited_on(context.engine(), rules.clone(), &sample, &plan(seed), battles, threads))
    }
}
