//! The exact chance of each choice of the trainer policy, and its reasons.

use rulepack_lang::{Cell, Mode, Stop};
use rulepack_pbs::text;

use super::Coach;
use super::thought::Path;
use crate::battle::command::Command;
use crate::battle::{Battle, BattleError, Choice, Event};

/// The most ways in which the rolls of one hook may fall.
const MOST_PATHS: usize = 4_096;

/// How likely [`Policy::Trainer`](crate::battle::Policy::Trainer) is to make one choice, and why.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ChoiceOdds {
    /// The choice.
    pub choice: Choice,
    /// From 0 to 1. It is 0 for a move that was scored too low to be drawn.
    pub chance: f64,
    /// What the rules scored it, if it is a move that they weighed.
    pub score: Option<i64>,
    /// The messages that say why. [`Battle::word`] puts each into words.
    pub reasons: Vec<Event>,
}

impl Battle {
    /// The odds of the trainer policy's choice at a position, likeliest first. They are exact, and add up to 1.
    ///
    /// `earlier` has the choices of the side's slots before this one, which count as made. The list is empty for a
    /// slot that is empty or locked in.
    pub fn trainer_odds(&self, position: usize, earlier: &[Choice]) -> Result<Vec<ChoiceOdds>, BattleError> {
        self.expect_choices()?;
        let battler = self.board().battler_at(position);
        if battler == 0 || !self.board().has_a_choice(battler) {
            return Ok(Vec::new());
        }
        let mut coach = Coach::interpreted(&self.rules, Mode::Narrated);
        coach.size_up(&self.state);
        let mut allies = Vec::new();
        for (ally_position, choice) in (position % 2..position).step_by(2).zip(earlier) {
            let command = self.legal_command(ally_position, choice)?;
            command.write(&self.rules.battle, &mut coach.start, self.board().battler_at(ally_position));
            allies.push(command);
        }
        let mut odds = coach.odds(battler, &allies)?;
        if let Some(Stop::Fault(fault)) = coach.stop {
            return Err(BattleError::fault(&self.rules, fault));
        }
        odds.sort_by(|one, other| other.chance.total_cmp(&one.chance).then(other.score.cmp(&one.score)));
        Ok(odds)
    }
}

impl Coach {
    /// Takes the steps of [`command`](Self::command), down every path of its dice.
    fn odds(&mut self, battler: Cell, allies: &[Command]) -> Result<Vec<ChoiceOdds>, BattleError> {
        let mut odds = Vec::new();
        let undecided = self.follow_paths(1.0, &mut odds, |coach| coach.instead_of_moves(battler, allies))?;
        if undecided == 0.0 {
            return Ok(odds);
        }
        let Some(best) = self.weigh_moves(battler, allies) else {
            add(
                &mut odds,
                ChoiceOdds { choice: Choice::Auto, chance: undecided, score: None, reasons: Vec::new() },
            );
            return Ok(odds);
        };
        let drawn =
            self.follow_paths(undecided, &mut odds, |coach| coach.after_weighing(battler, allies, best))?;
        let total: u32 = self.moves.iter().map(|scored| scored.weight).sum();
        for scored in std::mem::take(&mut self.moves) {
            let choice = self.board().choice(scored.command);
            let chance = drawn * f64::from(scored.weight) / f64::from(total);
            add(&mut odds, ChoiceOdds { choice, chance, score: Some(scored.score), reasons: scored.reasons });
        }
        Ok(odds)
    }

    /// Shares out `chance` among the commands that `ask` can give, and gives the part in which it gives none.
    fn follow_paths(
        &mut self,
        chance: f64,
        odds: &mut Vec<ChoiceOdds>,
        ask: impl Fn(&mut Self) -> Option<Command>,
    ) -> Result<f64, BattleError> {
        let mut undecided = 0.0;
        let mut path = Path::first();
        for _ in 0..MOST_PATHS {
            self.runner.world_mut().path = Some(path);
            let command = ask(self);
            let thought = self.runner.world_mut();
            // Earlier reasons were for something that the rules then decided against.
            let reasons = Vec::from_iter(thought.reasons.pop());
            path = thought.path.take().unwrap_or_else(Path::first);
            let chance = chance * path.chance;
            match command {
                Some(command) => {
                    add(
                        odds,
                        ChoiceOdds { choice: self.board().choice(command), chance, score: None, reasons },
                    );
                }
                None => undecided += chance,
            }
            if !path.advance() {
                return Ok(undecided);
            }
        }
        let reason = text!(
            "the rolls of a trainer's choice can fall in more than {MOST_PATHS} ways; use `chance` in place of `roll`",
            "las tiradas de la elección de un entrenador dan más de {MOST_PATHS} casos; usa `chance` en vez de `roll`"
        );
        Err(BattleError::invalid("odds", reason))
    }
}

/// A choice that is listed already keeps its first reasons.
fn add(odds: &mut Vec<ChoiceOdds>, more: ChoiceOdds) {
    match odds.iter_mut().find(|listed| listed.choice == more.choice) {
        Some(listed) => listed.chance += more.chance,
        None => odds.push(more),
    }
}
