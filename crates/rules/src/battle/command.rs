//! A choice as the rules take it, and the test of whether they allow it.
//!
//! - The menu decides what is legal. The `May...` hooks are asked for the reason, and about what it leaves out.

use rulepack_lang::{Cell, Entry};
use rulepack_pbs::{Text, text};

use super::board::Board;
use super::step::not_allowed;
use super::{Battle, BattleError, Choice, Layout};
use crate::NameError;

/// The fields of a battler's `Command` row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Command {
    pub action: Cell,
    pub known: Cell,
    pub target: Cell,
    /// Its place among the declared options.
    pub option: Option<usize>,
    pub member: Cell,
    pub item: Cell,
}

impl Command {
    pub fn of(action: Cell) -> Self {
        Self { action, ..Self::default() }
    }

    /// Gives each of these battlers its command.
    pub fn write_all(commands: &[(Cell, Self)], layout: &Layout, cells: &mut [Cell]) {
        for &(battler, command) in commands {
            command.write(layout, cells, battler);
        }
    }

    #[inline]
    pub fn write(self, layout: &Layout, cells: &mut [Cell], battler: Cell) {
        let row = layout.battler.command.get(cells, battler);
        let fields = &layout.command;
        fields.action.set(cells, row, self.action);
        fields.r#move.set(cells, row, self.known);
        fields.target.set(cells, row, self.target);
        for (index, option) in layout.declared.options.iter().enumerate() {
            option.chosen.set(cells, row, (self.option == Some(index)).into());
        }
        fields.member.set(cells, row, self.member);
        fields.item.set(cells, row, self.item);
    }
}

/// A part of a choice that names nothing in the battle.
enum NotThere {
    Name(NameError),
    Member(usize),
    Position(usize),
    Move { name: String, known: Vec<String> },
}

impl NotThere {
    fn text(&self) -> Text {
        match self {
            Self::Name(error) => error.text(),
            Self::Member(index) => text!(
                "the party has no member {index}, counting from 0",
                "el equipo no tiene el miembro {index}, contando desde 0"
            ),
            Self::Position(position) => {
                text!("there is no position {position}", "no existe la posición {position}")
            }
            Self::Move { name, known } => {
                let known = known.join(", ");
                text!(
                    "it does not know {name}; its moves are {known}",
                    "no conoce {name}; sus movimientos son {known}"
                )
            }
        }
    }
}

impl Board<'_> {
    /// The command that a choice names, legal or not.
    fn command(self, position: usize, choice: &Choice, option: Option<usize>) -> Result<Command, NotThere> {
        let battler = self.battler_at(position);
        let actions = &self.rules.battle.actions;
        let member_at =
            |index: usize| self.party(position % 2).get(index).copied().ok_or(NotThere::Member(index));
        Ok(match choice {
            Choice::Move { id, target, .. } | Choice::MoveWith { id, target, .. } => {
                let known = self.known_move(self.list(self.battler.moves, battler), id)?;
                Command { known, target: self.aim(*target)?, option, ..Command::of(actions.fight) }
            }
            Choice::Switch(index) => Command { member: member_at(*index)?, ..Command::of(actions.switch) },
            Choice::Item { id, on, on_move, target } => {
                let mut command = Command::of(actions.bag);
                command.item = self.rules.lookup(self.command.item.ty, id).map_err(NotThere::Name)?;
                if let Some(index) = on {
                    command.member = member_at(*index)?;
                }
                if let Some(id) = on_move {
                    command.known = self.known_move(self.list(self.member.moves, command.member), id)?;
                }
                command.target = self.aim(*target)?;
                command
            }
            Choice::Run => Command::of(actions.flee),
            Choice::Shift => Command::of(actions.shift),
            Choice::Auto => Command::of(actions.auto),
        })
    }

    /// The slot at a position, or 0 for no target.
    fn aim(self, target: Option<usize>) -> Result<Cell, NotThere> {
        let Some(position) = target else { return Ok(0) };
        match self.slot_at(position) {
            0 => Err(NotThere::Position(position)),
            slot => Ok(slot),
        }
    }

    /// Of two rows with the same move, it takes one that can be selected.
    fn known_move(self, rows: &[Cell], name: &str) -> Result<Cell, NotThere> {
        let id = self.rules.lookup(self.known.id.ty, name).map_err(NotThere::Name)?;
        let matching = || rows.iter().copied().filter(|&row| self.get(self.known.id, row) == id);
        let selectable = matching().find(|&row| self.is(self.known.selectable, row));
        if let Some(row) = selectable.or_else(|| matching().next()) {
            return Ok(row);
        }
        let known = rows.iter().filter_map(|&row| self.name(self.known.id, row)).collect();
        Err(NotThere::Move { name: name.to_owned(), known })
    }
}

impl Battle {
    /// Checks one battler's choice for the coming round, and changes nothing.
    pub fn check(&self, position: usize, choice: &Choice) -> Result<(), BattleError> {
        self.expect_choices()?;
        self.legal_command(position, choice).map(drop)
    }

    pub(super) fn legal_command(&self, position: usize, choice: &Choice) -> Result<Command, BattleError> {
        let board = self.board();
        let battler = board.battler_at(position);
        let fields = &self.rules.battle.battler;
        let illegal = |reason| BattleError::Illegal { position, reason };
        let place = |name| format!("choices[{}][{}].{name}", position % 2, position / 2);
        let option = choice.option().map(|name| self.rules.option_index(name, || place(name))).transpose()?;
        let free = board.is(fields.alive, battler) && !board.is(fields.locked, battler);
        match choice {
            _ if battler == 0 => {
                Err(illegal(text!("this battle has no such position", "este combate no tiene esa posición")))
            }
            Choice::Auto if board.is(fields.may_fight, battler) => {
                Err(illegal(text!("it has a move to choose", "tiene un movimiento que elegir")))
            }
            Choice::Auto => Ok(Command::of(board.actions.auto)),
            _ if !free => Err(illegal(text!(
                "it has nothing to choose, so its choice is `auto`",
                "no tiene nada que elegir, así que le toca `auto`"
            ))),
            _ => {
                let command =
                    board.command(position, choice, option).map_err(|missing| illegal(missing.text()))?;
                match self.objection(battler, choice, command)? {
                    Some(reason) => Err(illegal(reason)),
                    None => Ok(command),
                }
            }
        }
    }

    /// Why the rules refuse a command, if they do.
    fn objection(
        &self,
        battler: Cell,
        choice: &Choice,
        command: Command,
    ) -> Result<Option<Text>, BattleError> {
        let board = self.board();
        let layout = &self.rules.battle;
        let fields = &layout.battler;
        let hooks = &layout.hooks;
        let Command { known, target, member, item, .. } = command;
        match choice {
            Choice::Move { .. } | Choice::MoveWith { .. } => self.objection_to_move(battler, command),
            Choice::Switch(_) => {
                let waiting = board.own_reserves(battler).contains(&member);
                self.refuse_unless(
                    waiting && board.is(fields.may_switch, battler),
                    hooks.may_switch,
                    &[battler, member],
                )
            }
            Choice::Item { .. } => {
                self.veto(&self.state, hooks.may_use_item, &[battler, item, member, known, target])
            }
            Choice::Run => self.refuse_unless(board.is(fields.may_flee, battler), hooks.may_flee, &[battler]),
            Choice::Shift => {
                self.refuse_unless(board.is(fields.may_shift, battler), hooks.may_shift, &[battler])
            }
            Choice::Auto => Ok(None),
        }
    }

    pub(super) fn objection_to_move(
        &self,
        battler: Cell,
        command: Command,
    ) -> Result<Option<Text>, BattleError> {
        let board = self.board();
        let Command { known, target, .. } = command;
        let option = board.option(command.option);
        let is_selectable = board.is(board.known.selectable, known);
        let goes_with_option = option.is_some_and(|option| board.is(option.selectable, known));
        if !is_selectable && !goes_with_option {
            return self.refuse_unless(false, board.hooks.may_fight, &[battler, known]);
        }
        let targets = board.targets_of(known, command.option);
        if target != 0 && !targets.is_empty() && !targets.contains(&target) {
            let positions: Vec<usize> = targets.iter().map(|&slot| board.position(slot)).collect();
            return Ok(Some(text!(
                "that move can aim at the positions {positions:?}",
                "ese movimiento puede apuntar a las posiciones {positions:?}"
            )));
        }
        let Some(option) = option else { return Ok(None) };
        let is_offered = board.is(option.offered, battler);
        if is_offered && !goes_with_option {
            let name = &option.name;
            return Ok(Some(text!(
                "that move does not go with `{name}`",
                "ese movimiento no admite `{name}`"
            )));
        }
        self.refuse_unless(is_offered, option.veto, &[battler])
    }

    /// The menu has decided already, so the hook is only asked why it refuses.
    pub(super) fn refuse_unless(
        &self,
        allowed: bool,
        hook: Entry,
        args: &[Cell],
    ) -> Result<Option<Text>, BattleError> {
        if allowed {
            return Ok(None);
        }
        let reason = self.veto(&self.state, hook, args)?;
        Ok(Some(reason.unwrap_or_else(not_allowed)))
    }
}
