//! Lists the commands that the menu allows, without allocating.

use rulepack_lang::{Cell, Prng};

use crate::battle::board::Board;
use crate::battle::command::Command;

/// The bound of `moves` in the prelude.
const MOST_MOVES: usize = 8;

/// A command for each slot of one side.
pub(crate) type Commands = [Command; 3];

impl<'a> Board<'a> {
    /// The battlers of a side, by slot.
    pub fn battlers(self, side: usize) -> impl Iterator<Item = Cell> + 'a {
        self.slots(side).iter().map(move |&slot| self.get(self.slot.battler, slot))
    }

    /// The first option that goes with a move, of those that no ally has taken.
    #[inline]
    fn option_for(self, battler: Cell, known: Cell, allies: &[Command]) -> Option<usize> {
        for (index, option) in self.declared.options.iter().enumerate() {
            let is_open = self.is(option.offered, battler) && self.is(option.selectable, known);
            if is_open && !allies.iter().any(|ally| ally.option == Some(index)) {
                return Some(index);
            }
        }
        None
    }

    /// Whom it may switch to.
    fn reserves_of(self, battler: Cell) -> &'a [Cell] {
        if !self.is(self.battler.may_switch, battler) {
            return &[];
        }
        self.list(self.side.reserves, self.get(self.battler.side, battler))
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

/// What the random policy chooses. Simulations spend much of their own time here, so it counts by hand.
pub(crate) fn at_random(board: Board<'_>, side: usize, dice: &mut Prng) -> Commands {
    let layout = &board.rules.battle;
    let mut commands = Commands::default();
    for (slot, battler) in board.battlers(side).enumerate() {
        let allies = &commands[..slot];
        let mut open = [0; MOST_MOVES];
        let mut moves = 0;
        for &row in board.list(layout.battler.moves, battler).iter().take(MOST_MOVES) {
            // A row that cannot be selected is overwritten by the next, which saves a branch.
            open[moves] = row;
            moves += usize::from(board.is(layout.known.selectable, row));
        }
        let may_fight = board.is(layout.battler.may_fight, battler) && moves > 0;
        let fights = if may_fight { moves } else { 1 };
        let switches = board.reserves_of(battler);
        let taken = allies.iter().filter(|ally| switches.contains(&ally.member)).count();
        // One roll picks among the moves and then the switches that no ally has taken.
        commands[slot] = match pick(dice, fights + switches.len() - taken) {
            index if index >= fights => {
                board.switches(battler, allies).nth(index - fights).unwrap_or_default()
            }
            _ if !may_fight => Command::of(layout.actions.auto),
            index => {
                let known = open[index];
                let option = board.option_for(battler, known, allies);
                let targets = board.targets_of(known, option);
                let target = if targets.is_empty() { 0 } else { targets[pick(dice, targets.len())] };
                Command { known, option, target, ..Command::of(layout.actions.fight) }
            }
        };
    }
    commands
}

/// An index below `count`, evenly.
pub(crate) fn pick(dice: &mut Prng, count: usize) -> usize {
    dice.pick(count as u32) as usize
}
