//! A battle that goes step by step.
//!
//! - A step works on a copy of the state, so an error leaves the battle as it was.
//! - A battle that waits for an answer is plain data: the state at the round's start, and a tape.

use std::sync::Arc;

use rulepack_lang::{Cell, Dice, Entry, Luck, Machine, Mode, State, Stop};
use rulepack_pbs::{Lang, Text, text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::board::Board;
use super::command::Command;
use super::exposure::{self, Exposure};
use super::narrator::Narrator;
use super::swift::{Pool, Start};
use super::tape::{Recorder, Tape};
use super::{BattleError, Choice, Event, Gap, Setup, opening};
use crate::Rules;

/// A battle in progress. Cloning one copies some 30 kilobytes, and shares the rules.
#[derive(Clone, Debug)]
pub struct Battle {
    pub(super) rules: Arc<Rules>,
    pub(super) setup: Arc<Setup>,
    /// As it stands, which is in the middle of a round if the battle is waiting.
    pub(super) state: State,
    pub(super) waiting: Option<Box<Waiting>>,
    pub(super) gaps: Vec<Gap>,
    /// What each side has shown the other.
    pub(super) exposure: [Exposure; 2],
    pub(super) rounds: u32,
    pub(super) mode: Mode,
    /// Where it borrows machine code, once it has been given a simulator.
    pub(super) pool: Option<Arc<Pool>>,
}

#[derive(Clone, Debug)]
pub(super) struct Waiting {
    pub checkpoint: State,
    pub tape: Tape,
    pub request: Request,
}

/// What a battle needs next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "request", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Request {
    /// A choice for every slot, through [`Battle::submit`].
    Choices,
    /// A member to come in, through [`Battle::replace`].
    Replacement {
        /// Where it comes in.
        position: usize,
        /// The party indexes that can.
        options: Vec<usize>,
    },
    /// Nothing: it has ended.
    Over {
        /// How.
        outcome: Outcome,
    },
}

/// How a battle ended, as the first side sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// It won.
    Win,
    /// It lost.
    Loss,
    /// Neither side can go on.
    Draw,
    /// It caught the foe.
    Caught,
    /// Either side left, or was driven off.
    Fled,
}

impl Battle {
    /// Builds the teams and sends out the leads.
    pub fn start(
        rules: Arc<Rules>,
        setup: Setup,
        dice: &mut impl Dice,
    ) -> Result<(Self, Vec<Event>), BattleError> {
        Self::start_in(Mode::Narrated, rules, setup, dice)
    }

    /// As [`start`](Self::start), with more or fewer events reported.
    pub fn start_in(
        mode: Mode,
        rules: Arc<Rules>,
        setup: Setup,
        dice: &mut impl Dice,
    ) -> Result<(Self, Vec<Event>), BattleError> {
        let mut battle = Self::unopened(mode, rules, setup)?;
        let events = battle.play(0, battle.state.clone(), Tape::default(), dice)?;
        Ok((battle, events))
    }

    /// A battle whose teams are built, and whose opening is still to be played.
    pub(super) fn unopened(mode: Mode, rules: Arc<Rules>, setup: Setup) -> Result<Self, BattleError> {
        let state = opening::prepare(&rules, &setup)?;
        let gaps = Board { rules: &rules, cells: &state }.gaps();
        Ok(Self {
            rules,
            setup: Arc::new(setup),
            state,
            waiting: None,
            gaps,
            exposure: Default::default(),
            rounds: 0,
            mode,
            pool: None,
        })
    }

    /// What it needs next.
    pub fn request(&self) -> Request {
        match &self.waiting {
            Some(waiting) => waiting.request.clone(),
            None => self.board().outcome().map_or(Request::Choices, |outcome| Request::Over { outcome }),
        }
    }

    /// Plays a round, to its end or to its first question. Each side gives a choice for each of its slots.
    pub fn submit(
        &mut self,
        choices: [&[Choice]; 2],
        dice: &mut impl Dice,
    ) -> Result<Vec<Event>, BattleError> {
        self.expect_choices()?;
        let mut commands = Vec::with_capacity(choices[0].len() + choices[1].len());
        for (side, choices) in choices.iter().enumerate() {
            self.add_commands(side, choices, &mut commands)?;
        }
        let mut events = Vec::new();
        if !self.play_swiftly(Start::Commands(&commands), dice) {
            events = self.play(self.rounds + 1, self.state_with(&commands), Tape::default(), dice)?;
        }
        self.note_gaps(choices.into_iter().flatten(), &[]);
        Ok(events)
    }

    /// A copy of the state in which each of these battlers has its command.
    fn state_with(&self, commands: &[(Cell, Command)]) -> State {
        let mut state = self.state.clone();
        Command::write_all(commands, &self.rules.battle, &mut state);
        state
    }

    /// Adds a side's choices to `commands`, if the rules allow each of them and all of them together.
    fn add_commands(
        &self,
        side: usize,
        choices: &[Choice],
        commands: &mut Vec<(Cell, Command)>,
    ) -> Result<(), BattleError> {
        let board = self.board();
        let slots = self.slots(side);
        let given = choices.len();
        if slots != given {
            let reason = text!(
                "give a choice for each slot: {slots}, not {given}",
                "da una elección por puesto: {slots}, no {given}"
            );
            return Err(BattleError::invalid(format!("choices[{side}]"), reason));
        }
        for (position, choice) in (side..).step_by(2).zip(choices) {
            let command = self.legal_command(position, choice)?;
            commands.push((board.battler_at(position), command));
        }
        if slots > 1
            && let Some(reason) =
                self.veto(&self.state_with(commands), board.hooks.may_combine, &[board.side_row(side)])?
        {
            return Err(BattleError::Illegal { position: side, reason });
        }
        Ok(())
    }

    /// Answers a [`Request::Replacement`] with a party index, and plays on.
    pub fn replace(&mut self, member: usize, dice: &mut impl Dice) -> Result<Vec<Event>, BattleError> {
        let Some(Waiting { request: Request::Replacement { position, options }, .. }) =
            self.waiting.as_deref()
        else {
            return Err(BattleError::OutOfTurn(text!(
                "nobody is waiting for a replacement",
                "nadie espera un relevo"
            )));
        };
        let Some(answer) = options.iter().position(|&option| option == member) else {
            let reason = text!(
                "only the members {options:?} can come in",
                "solo pueden entrar los miembros {options:?}"
            );
            return Err(BattleError::Illegal { position: *position, reason });
        };
        // The round is played again from its start, with one more answer on its tape.
        if self.play_swiftly(Start::Answer(answer), dice) {
            self.note_gaps([], &[]);
            return Ok(Vec::new());
        }
        let Waiting { checkpoint, mut tape, .. } =
            self.waiting.as_deref().cloned().expect("it was found above");
        tape.answers.push(answer);
        self.play(self.rounds, checkpoint, tape, dice)
    }

    /// How many rounds have begun.
    pub fn rounds(&self) -> u32 {
        self.rounds
    }

    /// How many slots a side has. It may be fewer than the setup asked for.
    pub fn slots(&self, side: usize) -> usize {
        self.board().slots(side).len()
    }

    /// What it started from.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The rules that it follows.
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// Every field of the rules, to be read through [`Rules::program`].
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Changes how much later steps report. It never changes what happens.
    pub fn set_mode(&mut self, mode: Mode) {
        self.mode = mode;
    }

    pub(super) fn board(&self) -> Board<'_> {
        Board { rules: &self.rules, cells: &self.state }
    }

    pub(super) fn expect_choices(&self) -> Result<(), BattleError> {
        let reason = match self.request() {
            Request::Choices => return Ok(()),
            Request::Replacement { .. } => {
                text!("the battle is waiting for a replacement", "el combate espera un relevo")
            }
            Request::Over { .. } => text!("the battle is over", "el combate ha terminado"),
        };
        Err(BattleError::OutOfTurn(reason))
    }

    /// Plays a round from its checkpoint. Round 0 is the opening.
    pub(super) fn play(
        &mut self,
        round: u32,
        checkpoint: State,
        tape: Tape,
        dice: &mut dyn Dice,
    ) -> Result<Vec<Event>, BattleError> {
        let rules = &*self.rules;
        let mut state = checkpoint.clone();
        let mut machine = Machine::default();
        let hooks = &rules.battle.hooks;
        let is_first_step = round == 0 && tape.answers.is_empty();
        let mut world = Recorder::new(rules, tape, dice);
        if self.mode != Mode::Quiet {
            let narrator = Narrator::new(self.board(), &self.setup, self.exposure.clone());
            world.events.extend(is_first_step.then(|| narrator.opened()));
            world.narrator = Some(narrator);
        }
        let entry = if round == 0 { hooks.open } else { hooks.round };
        let mut played = machine.call(rules.program(), self.mode, entry, &[], &mut state, &mut world);
        // The next round's menu is part of this step, so that asking for options runs no rule.
        if played.is_ok() && (Board { rules, cells: &state }).outcome().is_none() {
            played = machine.call(rules.program(), self.mode, hooks.menu, &[], &mut state, &mut world);
        }
        if let Err(Stop::Fault(fault)) = played {
            return Err(BattleError::fault(rules, fault));
        }
        world.reel.drop_unused_rolls();
        let Recorder { reel, mut events, asked, narrator, .. } = world;
        let board = Board { rules, cells: &state };
        match narrator {
            Some(narrator) => self.exposure = narrator.finish(board, &mut events),
            None => exposure::settle(&mut self.exposure, board),
        }
        self.waiting = asked.map(|request| Box::new(Waiting { checkpoint, tape: reel.tape, request }));
        self.state = state;
        self.rounds = round;
        self.note_gaps([], &events);
        Ok(events)
    }

    /// Fires a veto hook on a copy of `state`. If it fails, gives what it said.
    pub(super) fn veto(
        &self,
        state: &State,
        hook: Entry,
        args: &[Cell],
    ) -> Result<Option<Text>, BattleError> {
        let mut dice = Luck(0);
        let mut world = Recorder::new(&self.rules, Tape::default(), &mut dice);
        let program = self.rules.program();
        match Machine::default().call(program, Mode::Narrated, hook, args, &mut state.clone(), &mut world) {
            Err(Stop::Fault(fault)) => Err(BattleError::fault(&self.rules, fault)),
            Ok(0) => Ok(Some(self.reason_in(&world.events))),
            _ => Ok(None),
        }
    }

    /// What a veto hook said as it failed.
    fn reason_in(&self, events: &[Event]) -> Text {
        let said = |lang| {
            let sentences: Vec<_> = events.iter().filter_map(|event| self.word(event, lang)).collect();
            sentences.join(" ")
        };
        if said(Lang::default()).is_empty() { not_allowed() } else { Text::each(said) }
    }
}

/// The reason for a refusal that the rules do not explain.
pub(super) fn not_allowed() -> Text {
    text!("the rules don't allow that now", "las reglas no lo permiten ahora")
}
