//! Records a round's rolls and answers, so that it can stop at a question and be played again from its start.
//!
//! - Playing again gives the taped rolls, so what has happened never changes, and reports only what is new.

use rulepack_lang::{self as lang, Cell, Dice, Question, Site, SiteKind, Ty, World};
use serde::{Deserialize, Serialize};

use super::board::Board;
use super::narrator::Narrator;
use super::{Event, Request};
use crate::Rules;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Tape {
    /// A chance is 1 if it came up.
    pub rolls: Vec<u32>,
    /// The index of the option taken at each question.
    pub answers: Vec<usize>,
}

/// A tape that is being played, and recorded past its end.
#[derive(Default)]
pub(super) struct Reel {
    pub tape: Tape,
    rolled: usize,
    answered: usize,
}

impl Reel {
    /// Starts again, on a copy of this tape.
    pub fn rewind(&mut self, tape: &Tape) {
        self.tape.rolls.clone_from(&tape.rolls);
        self.tape.answers.clone_from(&tape.answers);
        self.rolled = 0;
        self.answered = 0;
    }

    pub fn roll(&mut self, dice: &mut (impl Dice + ?Sized), n: u32, site: Site) -> u32 {
        self.next(n, || dice.roll(n, site))
    }

    pub fn below(&mut self, dice: &mut (impl Dice + ?Sized), k: u32, n: u32, site: Site) -> bool {
        self.next(2, || dice.below(k, n, site).into()) != 0
    }

    /// The next taped roll, or else a fresh one. It is below `outcomes` even if other rules taped it.
    fn next(&mut self, outcomes: u32, fresh: impl FnOnce() -> u32) -> u32 {
        if self.rolled == self.tape.rolls.len() {
            self.tape.rolls.push(fresh());
        }
        let roll = &mut self.tape.rolls[self.rolled];
        *roll = (*roll).min(outcomes.saturating_sub(1));
        self.rolled += 1;
        *roll
    }

    /// The taped answer to a question, or else what to ask the caller.
    pub fn answer(&mut self, board: Board<'_>, question: &Question<'_>) -> Result<usize, Request> {
        let Some((position, options)) = board.replacement(question) else { return Ok(0) };
        let answer = self.tape.answers.get(self.answered).copied();
        self.answered += 1;
        answer.ok_or(Request::Replacement { position, options })
    }

    /// Drops the taped rolls that were not needed, as when other rules taped them.
    pub fn drop_unused_rolls(&mut self) {
        self.tape.rolls.truncate(self.rolled);
    }
}

pub(super) struct Recorder<'a> {
    rules: &'a Rules,
    dice: &'a mut dyn Dice,
    pub reel: Reel,
    pub events: Vec<Event>,
    /// Without one, the events are only those that the rules report.
    pub narrator: Option<Narrator<'a>>,
    /// The question at which it stopped.
    pub asked: Option<Request>,
}

impl<'a> Recorder<'a> {
    pub fn new(rules: &'a Rules, tape: Tape, dice: &'a mut dyn Dice) -> Self {
        let reel = Reel { tape, ..Reel::default() };
        Self { rules, dice, reel, events: Vec::new(), narrator: None, asked: None }
    }
}

impl Dice for Recorder<'_> {
    fn roll(&mut self, n: u32, site: Site) -> u32 {
        self.reel.roll(self.dice, n, site)
    }

    fn below(&mut self, k: u32, n: u32, site: Site) -> bool {
        self.reel.below(self.dice, k, n, site)
    }
}

impl World for Recorder<'_> {
    fn ask(&mut self, question: Question<'_>, cells: &[Cell]) -> Option<usize> {
        let answer = self.reel.answer(Board { rules: self.rules, cells }, &question);
        answer.map_err(|request| self.asked = Some(request)).ok()
    }

    fn event(&mut self, event: lang::Event<'_>, cells: &[Cell]) {
        // What comes before the last taped answer was reported when it was first played.
        if self.reel.answered < self.reel.tape.answers.len() {
            return;
        }
        let board = Board { rules: self.rules, cells };
        match &mut self.narrator {
            Some(narrator) => narrator.hear(board, &event, &mut self.events),
            None => self.events.extend(board.event(&event)),
        }
    }
}

impl Board<'_> {
    /// The battler of a question that asks for a member to replace it.
    /// A battle answers any other question with its first option.
    pub fn replaced(self, question: &Question<'_>) -> Option<Cell> {
        let SiteKind::Ask(message, Ty::Row(table)) = self.rules.program().site(question.site).kind else {
            return None;
        };
        let about = self.rules.program().message(message).params().first()?.1;
        (table == self.member.table && about == Ty::Row(self.battler.table)).then(|| question.args[0])
    }

    /// The position and the party indexes of such a question.
    fn replacement(self, question: &Question<'_>) -> Option<(usize, Vec<usize>)> {
        let slot = self.get(self.battler.slot, self.replaced(question)?);
        let options = question.options.iter().map(|&member| Some(self.member_ref(member)?.index));
        Some((self.position(slot), options.collect::<Option<_>>()?))
    }
}
