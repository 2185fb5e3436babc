//! Asks the rules which type a move takes from the creature that knows it.

use std::sync::Arc;

use rulepack_lang::Luck;
use rulepack_pbs::{Id, Move, Type};

use super::{Battle, BattleError, Creature, Setup, Team, opening};
use crate::{Rules, catalog};

/// The type that a creature's IVs give to a move, or `None` if the move's type does not come from them.
pub fn type_from_user(
    rules: &Arc<Rules>,
    creature: &Creature,
    id: Id<Move>,
) -> Result<Option<Id<Type>>, BattleError> {
    // The rules read IVs from a battler, so the creature meets a copy of itself.
    let team = Team::new([creature.clone()]);
    let (mut battle, _) = Battle::start(rules.clone(), Setup::new(team.clone(), team), &mut Luck(0))?;
    let user = battle.board().battler_at(0);
    let hook = rules.battle.hooks.type_from_user;
    let given = opening::fire(rules, hook, &[catalog::cell(id), user], &mut battle.state)?;
    Ok(catalog::id(&rules.data().types, given))
}
