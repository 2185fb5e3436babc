//! Lends a battle's tables and checks to the hosts that have a creature and no battle.

use rulepack_lang::{Cell, State};

use super::{NOT_GIVEN, Sizes, fire, lay_out, most_moves, refuse_unknown_keys};
use crate::Rules;
use crate::battle::board::Board;
use crate::battle::{BattleError, Setup, fit};

impl Rules {
    /// The state with all that the host writes, for parties that will not battle. Either may be empty.
    pub(crate) fn lay_out_aside(&self, setup: &Setup, encounter_lines: usize) -> Result<State, BattleError> {
        refuse_unknown_keys(self, setup)?;
        fit::each_before_building(self, setup)?;
        lay_out(self, setup, Sizes { slots: [1, 1], move_rows: most_moves(self, setup), encounter_lines })
    }

    /// Has the rules complete one member.
    pub(crate) fn build_member(&self, state: &mut State, row: Cell) -> Result<(), BattleError> {
        fire(self, self.battle.hooks.build, &[row], state).map(drop)
    }

    /// Checks what was given against what the rules have worked out.
    pub(crate) fn require_fit(&self, cells: &[Cell], setup: &Setup) -> Result<(), BattleError> {
        fit::after_building(Board { rules: self, cells }, setup)
    }

    /// The experience that a creature of this species and level keeps, of what it has. Every host goes by this.
    pub(crate) fn fitting_exp(&self, species: Cell, level: Cell, exp: Cell) -> Result<Cell, BattleError> {
        fire(self, self.creatures.fitting_exp, &[species, level, exp], &mut self.program().new_state(&[]))
    }

    /// The experience at which a level starts. It is -1 if the rule set does not say.
    pub(crate) fn exp_at_level(&self, species: Cell, level: Cell) -> Result<Cell, BattleError> {
        self.fitting_exp(species, level, NOT_GIVEN)
    }
}
