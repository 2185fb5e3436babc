//! Lets a step-by-step [`Battle`] play its quiet rounds on a [`Simulator`]'s machine code.
//!
//! - A runner is costly to make, so the battles that share a simulator borrow from a pool of them.
//! - Stopping machine code is slow. At a question with no answer yet, the step notes the state and plays on to
//!   the end of the round with made-up rolls. All that follows the question is then thrown away.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use rulepack_lang::{Cell, Dice, Mode, Prng, Question, Site, State, World};
use rulepack_pbs::text;

use super::back_end::{AnyRunner, BackEnd};
use super::board::Board;
use super::command::Command;
use super::exposure;
use super::policy::Mind;
use super::step::Waiting;
use super::tape::{Reel, Tape};
use super::{Battle, BattleError, Request, Simulator};
use crate::Rules;

/// A simulator's runners that are not in use.
pub(super) struct Pool {
    pub back_end: BackEnd,
    steppers: Mutex<Vec<AnyRunner<Step>>>,
    minds: Mutex<Vec<Mind>>,
}

impl Pool {
    pub fn new(back_end: BackEnd) -> Self {
        Self { back_end, steppers: Mutex::default(), minds: Mutex::default() }
    }

    /// Lends `think` a mind.
    pub fn with_mind<T>(&self, think: impl FnOnce(&mut Mind) -> T) -> T {
        lend(&self.minds, || Mind::on(&self.back_end), think)
    }
}

impl fmt::Debug for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pool").finish_non_exhaustive()
    }
}

/// The lock is not held during the work, so each thread gets a thing of its own.
fn lend<T, R>(spares: &Mutex<Vec<T>>, make: impl FnOnce() -> T, work: impl FnOnce(&mut T) -> R) -> R {
    let spare = spares.lock().unwrap_or_else(PoisonError::into_inner).pop();
    let mut thing = spare.unwrap_or_else(make);
    let result = work(&mut thing);
    spares.lock().unwrap_or_else(PoisonError::into_inner).push(thing);
    result
}

/// The world of one step.
struct Step {
    rules: Arc<Rules>,
    dice: Prng,
    reel: Reel,
    /// The question at which the step really ended.
    asked: Option<Request>,
    /// The state at that question.
    halfway: State,
}

impl Step {
    fn new(rules: &Arc<Rules>) -> Self {
        Self {
            rules: rules.clone(),
            dice: Prng::new(0),
            reel: Reel::default(),
            asked: None,
            halfway: rules.program().new_state(&[]),
        }
    }
}

impl Dice for Step {
    fn roll(&mut self, n: u32, site: Site) -> u32 {
        if self.asked.is_some() { 0 } else { self.reel.roll(&mut self.dice, n, site) }
    }

    fn below(&mut self, k: u32, n: u32, site: Site) -> bool {
        self.asked.is_none() && self.reel.below(&mut self.dice, k, n, site)
    }
}

impl World for Step {
    fn ask(&mut self, question: Question<'_>, cells: &[Cell]) -> Option<usize> {
        if self.asked.is_some() {
            return Some(0);
        }
        let board = Board { rules: &self.rules, cells };
        match self.reel.answer(board, &question) {
            Ok(answer) => Some(answer),
            Err(request) => {
                self.asked = Some(request);
                let len = self.halfway.len();
                self.halfway.copy_from_slice(&cells[..len]);
                Some(0)
            }
        }
    }
}

/// Where a round is played from.
pub(super) enum Start<'a> {
    /// The battle's state, once each of these battlers has its command.
    Commands(&'a [(Cell, Command)]),
    /// The checkpoint of the battle that waits, with this answer added to its tape.
    Answer(usize),
}

impl Battle {
    /// From now on, this battle and its clones use the simulator's machine code where they can.
    ///
    /// A step does so in [`Mode::Quiet`], if its dice are a [`Prng`]. A [`Chooser`](super::Chooser) does so in
    /// any mode. The results are the same. The simulator must be of the very rules that the battle started with.
    pub fn run_on(&mut self, simulator: &Simulator) -> Result<(), BattleError> {
        if !Arc::ptr_eq(&self.rules, simulator.rules()) {
            let reason = text!(
                "it was made with other rules; make it from `battle.rules()`",
                "se creó con otras reglas; créalo a partir de `battle.rules()`"
            );
            return Err(BattleError::invalid("simulator", reason));
        }
        self.pool = Some(simulator.pool.clone());
        Ok(())
    }

    /// Plays a round on the pool's runners. Gives `false`, and changes nothing, if the step needs the interpreter.
    pub(super) fn play_swiftly(&mut self, start: Start<'_>, dice: &mut impl Dice) -> bool {
        let Some(dice) = dice.as_prng().filter(|_| self.mode == Mode::Quiet) else { return false };
        // The pool is put back below. Cloning it would have every thread write to its count of owners.
        let Some(pool) = self.pool.take() else { return false };
        let new_runner = || pool.back_end.runner(|| Step::new(&pool.back_end.rules));
        let played = lend(&pool.steppers, new_runner, |runner| self.play_on(runner, start, dice));
        self.pool = Some(pool);
        played
    }

    fn play_on(&mut self, runner: &mut AnyRunner<Step>, start: Start<'_>, dice: &mut Prng) -> bool {
        let layout = &self.rules.battle;
        let (checkpoint, round) = match (&start, &self.waiting) {
            (Start::Answer(_), Some(waiting)) => (&waiting.checkpoint, self.rounds),
            _ => (&self.state, self.rounds + 1),
        };
        runner.load(checkpoint);
        let step = runner.world_mut();
        step.reel.rewind(self.waiting.as_ref().map_or(&Tape::default(), |waiting| &waiting.tape));
        if step.halfway.len() != checkpoint.len() {
            step.halfway.assign_zeros(checkpoint.len());
        }
        step.dice = dice.clone();
        step.asked = None;
        match start {
            Start::Commands(commands) => Command::write_all(commands, layout, runner.hot_cells_mut()),
            Start::Answer(answer) => step.reel.tape.answers.push(answer),
        }

        // The interpreter explains a fault.
        let hook = if round == 0 { layout.hooks.open } else { layout.hooks.round };
        if runner.call(hook, &[]).is_err() {
            return false;
        }
        let is_over = Board { rules: &self.rules, cells: runner.cells() }.outcome().is_some();
        let needs_menu = !is_over && runner.world().asked.is_none();
        if needs_menu && runner.call(layout.hooks.menu, &[]).is_err() {
            return false;
        }
        let step = runner.world_mut();
        *dice = step.dice.clone();
        if let Some(request) = step.asked.take() {
            self.wait(request, start, step);
        } else {
            runner.hand_over(&mut self.state);
            self.waiting = None;
        }
        self.rounds = round;
        exposure::settle(&mut self.exposure, Board { rules: &self.rules, cells: &self.state });
        true
    }

    /// Takes the state at the question, and keeps that at the round's start as the checkpoint.
    fn wait(&mut self, request: Request, start: Start<'_>, step: &mut Step) {
        let before = std::mem::replace(&mut self.state, step.halfway.clone());
        let mut checkpoint = self.waiting.take().map_or(before, |waiting| waiting.checkpoint);
        if let Start::Commands(commands) = start {
            Command::write_all(commands, &self.rules.battle, &mut checkpoint);
        }
        step.reel.drop_unused_rolls();
        self.waiting = Some(Box::new(Waiting { checkpoint, tape: step.reel.tape.clone(), request }));
    }
}
