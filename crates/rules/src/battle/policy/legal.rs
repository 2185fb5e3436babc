//! Lists the commands that the menu allows, without allocating.

use rulepack_lang::{Cell, Prng};

use crate::Rules;
use crate::battle::board::Board;
use crate::battle::command::Command;

/// A command for each slot of one side.
pub(crate) type Commands = [Command; 3];

impl<'a> Board<'a> {
    /// The battlers of a side, by slot.
    pub fn battlers(self, side: usize) -> impl Iterator<Item = Cell> + 'a {
        self.slots(side).iter().map(move |&slot| self.get(self.slot.battler, slot))
    }

    /// The first option that goes with a move, of those that its trainer has not taken for an ally.
    #[inline]
    fn option_for(self, battler: Cell, known: Cell, allies: &[Command]) -> Option<usize> {
        for (index, option) in self.declared.options.iter().enumerate() {
            let is_open = self.is(option.offered, battler) && self.is(option.selectable, known);
            if is_open && !self.is_taken(index, battler, allies) {
                return Some(index);
            }
        }
        None
    }

    /// Whether a battler's trainer has chosen an option for an ally. `allies` go by slot.
    fn is_taken(self, option: usize, battler: Cell, allies: &[Command]) -> bool {
        let owner = self.slot_owner(self.get(self.battler.slot, battler));
        let slots = self.list(self.side.slots, self.get(self.battler.side, battler));
        allies
            .iter()
            .zip(slots)
            .any(|(ally, &slot)| ally.option == Some(option) && self.slot_owner(slot) == owner)
    }

    /// Whom it may switch to.
    #[inline]
    fn reserves_of(self, battler: Cell) -> &'a [Cell] {
        if !self.is(self.battler.may_switch, battler) {
            return &[];
        }
        self.own_reserves(battler)
    }

    /// Each move that may be selected, with no target yet; or `Auto` if there is none. `allies` have chosen already.
    pub(super) fn fights<'c>(
        self,
        battler: Cell,
        allies: &'c [Command],
    ) -> impl Iterator<Item = Command> + Clone + use<'a, 'c> {
        let layout = &self.rules.battle;
        let may_fight = self.is(self.battler.may_fight, battler);
        let rows = self
            .list(layout.battler.moves, battler)
            .iter()
            .filter(move |&&row| may_fight && self.is(layout.known.selectable, row));
        let fights = rows.map(move |&known| {
            let option = self.option_for(battler, known, allies);
            Command { known, option, ..Command::of(layout.actions.fight) }
        });
        fights.chain((!may_fight).then(|| Command::of(layout.actions.auto)))
    }

    pub(super) fn switches<'c>(
        self,
        battler: Cell,
        allies: &'c [Command],
    ) -> impl Iterator<Item = Command> + Clone + use<'a, 'c> {
        let layout = &self.rules.battle;
        let free = self
            .reserves_of(battler)
            .iter()
            .filter(move |&&member| !allies.iter().any(|ally| ally.member == member));
        free.map(move |&member| Command { member, ..Command::of(layout.actions.switch) })
    }

    /// The command once for each target that it may name.
    pub(super) fn aimed(self, command: Command) -> impl Iterator<Item = Command> + use<'a> {
        let targets = self.targets_of(command.known, command.option);
        let at_each_target = targets.iter().map(move |&target| Command { target, ..command });
        let at_nobody = targets.is_empty().then_some(command);
        at_each_target.chain(at_nobody)
    }
}

/// What the random policy chooses for a side.
pub(crate) fn at_random(board: Board<'_>, side: usize, dice: &mut Prng) -> Commands {
    let mut commands = Commands::default();
    for (slot, battler) in board.battlers(side).enumerate() {
        commands[slot] = command_at_random(board, battler, &commands[..slot], dice);
    }
    commands
}

/// Gives both sides the commands of [`at_random`]. A random choice reads no command, so each is written at once.
pub(crate) fn play_at_random(rules: &Rules, cells: &mut [Cell], dice: &mut Prng) {
    let layout = &rules.battle;
    for side in rules.program().rows(cells, layout.side.table).iter() {
        let mut commands = Commands::default();
        for slot in 0..layout.side.slots.list(cells, side).len() {
            let battler = layout.slot.battler.get(cells, layout.side.slots.list(cells, side)[slot]);
            let command = command_at_random(Board { rules, cells }, battler, &commands[..slot], dice);
            command.write(layout, cells, battler);
            commands[slot] = command;
        }
    }
}

/// Simulations spend much of their own time here, so it counts by hand.
#[inline(always)]
fn command_at_random(board: Board<'_>, battler: Cell, allies: &[Command], dice: &mut Prng) -> Command {
    let layout = &board.rules.battle;
    let rows = board.list(layout.battler.moves, battler);
    let is_selectable = |row: &&Cell| board.is(layout.known.selectable, **row);
    let moves = rows.iter().filter(is_selectable).count();
    let may_fight = board.is(layout.battler.may_fight, battler) && moves > 0;
    let fights = if may_fight { moves } else { 1 };
    let switches = board.reserves_of(battler);
    let taken = allies.iter().filter(|ally| switches.contains(&ally.member)).count();
    // One roll picks among the moves and then the switches that no ally has taken.
    match pick(dice, fights + switches.len() - taken) {
        index if index >= fights && taken == 0 => {
            Command { member: switches[index - fights], ..Command::of(layout.actions.switch) }
        }
        index if index >= fights => board.switches(battler, allies).nth(index - fights).unwrap_or_default(),
        _ if !may_fight => Command::of(layout.actions.auto),
        index => {
            // Mostly every move can be selected, and then there is nothing to skip.
            let found = if moves == rows.len() {
                rows.get(index)
            } else {
                rows.iter().filter(is_selectable).nth(index)
            };
            let known = found.copied().unwrap_or_default();
            let option = board.option_for(battler, known, allies);
            let targets = board.targets_of(known, option);
            let target = if targets.is_empty() { 0 } else { targets[pick(dice, targets.len())] };
            Command { known, option, target, ..Command::of(layout.actions.fight) }
        }
    }
}

/// An index below `count`, evenly.
pub(crate) fn pick(dice: &mut Prng, count: usize) -> usize {
    dice.pick(count as u32) as usize
}
