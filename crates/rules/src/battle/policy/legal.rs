//! Lists the commands that the menu allows, without allocating.

use rulepack_lang::{Cell, Prng};

use crate::battle::board::Board;
use crate::battle::command::Command;

/// A command for each slot of one side.
pub(crate) type Commands = [Command; 3];

impl<'a> Board<'a> {
    /// The battlers of a side, by slot.
    pub fn battlers(self, side: usize) -> impl Iterator<Item = Cell> + 'a {
        self.slots(side).iter().map(move |&slot| self.get(self.slot.battler, slot))
    }

    /// Each move that may be selected, with no target yet; or `Auto` if there is none. `allies` have chosen already.
    pub(super) fn fights(
        self,
        battler: Cell,
        allies: &[Command],
    ) -> impl Iterator<Item = Command> + Clone + use<'a> {
        let (layout, may_fight) = (&self.rules.battle, self.is(self.battler.may_fight, battler));
        let mega = self.is(layout.battler.may_mega, battler) && !allies.iter().any(|ally| ally.mega);
        let rows = self
            .list(layout.battler.moves, battler)
            .iter()
            .filter(move |&&row| may_fight && self.is(layout.known.selectable, row));
        let fights = rows.map(move |&known| Command { known, mega, ..Command::of(layout.actions.fight) });
        fights.chain((!may_fight).then(|| Command::of(layout.actions.auto)))
    }

    pub(super) fn switches<'c>(
        self,
        battler: Cell,
        allies: &'c [Command],
    ) -> impl Iterator<Item = Command> + Clone + use<'a, 'c> {
        let layout = &self.rules.battle;
        let side = if self.is(layout.battler.may_switch, battler) {
            self.get(layout.battler.side, battler)
        } else {
            0
        };
        let free = self
            .list(layout.side.reserves, side)
            .iter()
            .filter(move |&&member| !allies.iter().any(|ally| ally.member == member));
        free.map(move |&member| Command { member, ..Command::of(layout.actions.switch) })
    }

    /// The command once for each target that it may name.
    pub(super) fn aimed(self, command: Command) -> impl Iterator<Item = Command> + use<'a> {
        let targets = self.list(self.known.targets, command.known);
        targets
            .iter()
            .map(move |&target| Command { target, ..command })
            .chain(targets.is_empty().then_some(command))
    }
}

/// What the random policy chooses.
pub(crate) fn at_random(board: Board<'_>, side: usize, dice: &mut Prng) -> Commands {
    let mut commands = Commands::default();
    for (slot, battler) in board.battlers(side).enumerate() {
        let so_far = commands;
        let allies = &so_far[..slot];
        let mut options = board.fights(battler, allies).chain(board.switches(battler, allies));
        let mut command = options.nth(pick(dice, options.clone().count())).unwrap_or_default();
        if let targets @ [_, ..] = board.list(board.known.targets, command.known) {
            command.target = targets[pick(dice, targets.len())];
        }
        commands[slot] = command;
    }
    commands
}

/// An index below `count`, evenly.
pub(crate) fn pick(dice: &mut Prng, count: usize) -> usize {
    dice.pick(count as u32) as usize
}
