//! Has one of the two in a trial take an option, if the menu would offer it.

use rulepack_lang::{Cell, Dice};
use rulepack_pbs::text;

use super::too_late;
use crate::battle::command::Command;
use crate::battle::{Battle, BattleError, Event};

impl Battle {
    /// `used` is the attacker's move. The defender takes the option with any move that allows it.
    pub(super) fn take_option(
        &mut self,
        side: usize,
        name: &str,
        used: Option<Cell>,
        dice: &mut dyn Dice,
    ) -> Result<Vec<Event>, BattleError> {
        let rules = self.rules.clone();
        let layout = &rules.battle;
        let place = || format!("sides[{side}].option");
        let index = rules.option_index(name, place)?;
        let option = &layout.declared.options[index];
        self.aside(layout.hooks.menu, &[], dice)?;

        let board = self.board();
        let battler = board.battler_at(side);
        let mut rows = board.list(layout.battler.moves, battler).iter().copied();
        let known = match used {
            Some(id) => rows.find(|&row| board.get(layout.known.id, row) == id),
            None => rows.clone().find(|&row| board.is(option.selectable, row)).or(rows.next()),
        };
        let known = known.ok_or_else(|| BattleError::invalid("move", too_late()))?;
        let command = Command { known, option: Some(index), ..Command::of(layout.actions.fight) };
        if let Some(reason) = self.objection_to_move(battler, command)? {
            return Err(BattleError::invalid(place(), reason));
        }

        command.write(layout, &mut self.state, battler);
        let before = self.state.clone();
        let events = self.aside(layout.hooks.trial_option, &[battler], dice)?;
        if self.state == before {
            let reason = text!(
                "the rules do not start `{name}` outside a round; add a step for it to `[Hook,TrialOption]`",
                "las reglas no activan `{name}` fuera de un turno; añade un paso para ello a `[Hook,TrialOption]`"
            );
            return Err(BattleError::invalid(place(), reason));
        }
        Ok(events)
    }
}
