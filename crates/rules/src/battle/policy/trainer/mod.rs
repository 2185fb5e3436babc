//! The trainer policy. The rules make every judgement, in the hooks of `prelude.txt` beside this file.
//! This module puts the questions to them in order, each on a fresh copy of the battle, and draws a move.
//!
//! - It sees neither the foe's commands nor the battle's dice.
//! - A hook that stops, or that writes a command which is not legal, counts as having given no answer.

mod bag;
mod code;
mod layout;
mod odds;
mod thought;

use std::sync::Arc;

use rulepack_lang::{Cell, Entry, Mode, Prng, State, Stop};

pub(in crate::battle) use self::bag::{bag_size, fill_bags};
pub(in crate::battle) use self::code::TrainerCode;
pub(crate) use self::layout::TrainerLayout;
pub use self::odds::ChoiceOdds;
use self::thought::Thought;
use super::{Commands, write};
use crate::Rules;
use crate::battle::Event;
use crate::battle::back_end::{AnyRunner, is_unexplained};
use crate::battle::board::Board;
use crate::battle::command::Command;

/// Scores and weights are cut down to this, so that their sum fits a roll.
const MOST_POINTS: Cell = 1 << 24;

/// A move with its target, as the rules judge it.
struct Scored {
    command: Command,
    score: Cell,
    weight: u32,
    /// Empty unless the runner narrates.
    reasons: Vec<Event>,
}

/// What the trainer policy thinks with.
pub(crate) struct Coach {
    rules: Arc<Rules>,
    runner: AnyRunner<Thought>,
    /// The battle as the side that is choosing knows it. Every question starts from here.
    start: State,
    /// The moves of the battler that is choosing.
    moves: Vec<Scored>,
    /// What first stopped a hook during the present decision.
    stop: Option<Stop>,
}

impl Coach {
    fn new(rules: &Arc<Rules>, runner: AnyRunner<Thought>) -> Self {
        let start = rules.program().new_state(&[]);
        Self { rules: rules.clone(), runner, start, moves: Vec::new(), stop: None }
    }

    pub fn interpreted(rules: &Arc<Rules>, mode: Mode) -> Self {
        let blank = rules.program().new_state(&[]);
        Self::new(rules, Box::new(crate::rules::interpreter(rules, mode, blank, Thought::new(rules))))
    }

    /// A side's commands for the coming round. They depend only on the state and the seed.
    pub fn commands(&mut self, cells: &[Cell], side: usize, seed: u64) -> Commands {
        self.surely(|coach| {
            coach.runner.world_mut().dice = Prng::new(seed);
            coach.size_up(cells);
            let mut commands = Commands::default();
            for slot in 0..coach.board().slots(side).len() {
                write(&coach.rules, &mut coach.start, side, &commands);
                let battler = coach.board().battler_at(2 * slot + side);
                commands[slot] = coach.command(battler, &commands[..slot]);
            }
            commands
        })
    }

    /// Which of `options` should take the place of `battler`.
    pub fn replacement(&mut self, cells: &[Cell], battler: Cell, options: &[Cell]) -> usize {
        if options.len() < 2 {
            return 0;
        }
        self.surely(|coach| {
            coach.start.assign(cells);
            coach.rewind();
            let member = coach.fire(coach.rules.battle.trainer.choose_replacement, &[battler]);
            options.iter().position(|&option| Some(option) == member).unwrap_or(0)
        })
    }

    /// Makes a decision, and makes it again on the interpreter if machine code stopped on the way.
    fn surely<T>(&mut self, decide: impl Fn(&mut Self) -> T) -> T {
        self.stop = None;
        let decision = decide(self);
        if self.stop.as_ref().is_some_and(is_unexplained) {
            return decide(&mut Self::interpreted(&self.rules, Mode::Quiet));
        }
        decision
    }

    fn board(&self) -> Board<'_> {
        Board { rules: &self.rules, cells: &self.start }
    }

    fn rewind(&mut self) {
        self.runner.load(&self.start);
        self.runner.world_mut().reasons.clear();
    }

    /// What a hook gives, unless it stops.
    fn fire(&mut self, hook: Entry, args: &[Cell]) -> Option<Cell> {
        match self.runner.call(hook, args) {
            Ok(given) => Some(given),
            Err(stop) => {
                self.stop.get_or_insert(stop);
                None
            }
        }
    }

    /// Takes a copy of the battle without any command, and adds what the rules foresee.
    fn size_up(&mut self, cells: &[Cell]) {
        self.start.assign(cells);
        for side in 0..2 {
            write(&self.rules, &mut self.start, side, &Commands::default());
        }
        self.rewind();
        if self.fire(self.rules.battle.trainer.size_up, &[]).is_none() {
            return;
        }
        let loss = self.rules.battle.trainer.battler.foreseen_loss;
        for battler in self.board().rows(self.rules.battle.battler.table).iter() {
            loss.set(&mut self.start, battler, loss.get(self.runner.cells(), battler));
        }
    }

    /// One battler's command. `allies` have chosen already.
    fn command(&mut self, battler: Cell, allies: &[Command]) -> Command {
        let auto = Command::of(self.rules.battle.actions.auto);
        if !self.board().has_a_choice(battler) {
            return auto;
        }
        if let Some(command) = self.instead_of_moves(battler, allies) {
            return command;
        }
        let Some(best) = self.weigh_moves(battler, allies) else { return auto };
        if let Some(command) = self.after_weighing(battler, allies, best) {
            return command;
        }
        let total = self.moves.iter().map(|scored| scored.weight).sum();
        let mut drawn = self.runner.world_mut().dice.pick(total);
        for scored in &self.moves {
            if drawn < scored.weight {
                return scored.command;
            }
            drawn -= scored.weight;
        }
        auto
    }

    fn instead_of_moves(&mut self, battler: Cell, allies: &[Command]) -> Option<Command> {
        self.ask_for_command(self.rules.battle.trainer.choose_instead, &[battler], allies)
    }

    fn after_weighing(&mut self, battler: Cell, allies: &[Command], best: Cell) -> Option<Command> {
        self.ask_for_command(self.rules.battle.trainer.give_up_on_moves, &[battler, best], allies)
    }

    /// Fires a hook that may roll the policy's dice, and gives the command that it wrote for its first argument.
    fn ask_for_command(&mut self, hook: Entry, args: &[Cell], allies: &[Command]) -> Option<Command> {
        let battler = args[0];
        self.rewind();
        self.runner.world_mut().is_deciding = true;
        let finished = self.fire(hook, args);
        self.runner.world_mut().is_deciding = false;
        finished?;
        let command = self.written_command(battler);
        self.is_legal(battler, command, allies).then_some(command)
    }

    fn written_command(&self, battler: Cell) -> Command {
        let board = Board { rules: &self.rules, cells: self.runner.cells() };
        let row = board.get(board.battler.command, battler);
        Command {
            action: board.get(board.command.action, row),
            known: board.get(board.command.r#move, row),
            target: board.get(board.command.target, row),
            option: board.declared.options.iter().position(|option| board.is(option.chosen, row)),
            member: board.get(board.command.member, row),
            item: board.get(board.command.item, row),
        }
    }

    fn is_legal(&mut self, battler: Cell, command: Command, allies: &[Command]) -> bool {
        let board = self.board();
        if command.action == board.actions.switch {
            return board.switches(battler, allies).any(|legal| legal == command);
        }
        if command.action == board.actions.fight {
            return board.fights(battler, allies).any(|legal| board.is_variant_of(command, legal));
        }
        if command.action != board.actions.bag || command.option.is_some() {
            return false;
        }
        let args = [battler, command.item, command.member, command.known, command.target];
        // The reasons for the command are kept.
        self.runner.load(&self.start);
        self.fire(self.rules.battle.hooks.may_use_item, &args).is_some_and(|passed| passed != 0)
    }

    /// Fills in `moves`, and gives the best score. There is none if the battler has no move to pick.
    fn weigh_moves(&mut self, battler: Cell, allies: &[Command]) -> Option<Cell> {
        self.score_moves(battler, allies);
        let best = self.moves.iter().map(|scored| scored.score).max()?;
        // A move that is no choice is still better than none.
        if best >= 0 {
            self.moves.retain(|scored| scored.score >= 0);
        }
        self.rewind();
        for index in 0..self.moves.len() {
            let Scored { command, score, .. } = self.moves[index];
            let weight =
                self.fire(self.rules.battle.trainer.move_weight, &[battler, command.known, score, best]);
            self.moves[index].weight = weight.unwrap_or(0).clamp(0, MOST_POINTS) as u32;
        }
        if self.moves.iter().all(|scored| scored.weight == 0) {
            for scored in &mut self.moves {
                scored.weight = 1;
            }
        }
        Some(best)
    }

    fn score_moves(&mut self, battler: Cell, allies: &[Command]) {
        self.moves.clear();
        let board = Board { rules: &self.rules, cells: &self.start };
        let fights = board.fights(battler, allies).filter(|fight| fight.action == board.actions.fight);
        for command in fights.flat_map(|fight| board.aimed(fight)) {
            self.moves.push(Scored { command, score: 0, weight: 0, reasons: Vec::new() });
        }
        for index in 0..self.moves.len() {
            let offered = self.moves[index].command;
            self.rewind();
            offered.write(&self.rules.battle, self.runner.hot_cells_mut(), battler);
            let Some(score) = self.fire(self.rules.battle.trainer.score_command, &[battler]) else {
                continue;
            };
            let written = self.written_command(battler);
            let command = if self.board().is_variant_of(written, offered) { written } else { offered };
            let reasons = std::mem::take(&mut self.runner.world_mut().reasons);
            self.moves[index] = Scored { command, score: score.min(MOST_POINTS), weight: 0, reasons };
        }
        // Once the rules have taken their targets out, several may be the same.
        self.moves.dedup_by_key(|scored| scored.command);
    }
}

impl Board<'_> {
    /// Whether the battler is there, and is not locked into a move.
    fn has_a_choice(self, battler: Cell) -> bool {
        self.is(self.battler.alive, battler) && !self.is(self.battler.locked, battler)
    }

    /// Whether `command` is the move of `legal`, with its option or none, and with any of its targets or none.
    fn is_variant_of(self, command: Command, legal: Command) -> bool {
        let has_its_option = command.option.is_none() || command.option == legal.option;
        let has_a_target = self.targets_of(command.known, command.option).contains(&command.target);
        let is_same_move = Command { target: legal.target, option: legal.option, ..command } == legal;
        is_same_move && has_its_option && (command.target == 0 || has_a_target)
    }
}
