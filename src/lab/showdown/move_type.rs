//! Finds the IVs that give a move the type that a team asks for.
//!
//! - The rules are asked, because Essentials counts the types in its own way: the IVs that Showdown writes
//!   for a type often give another one here.
//! - An IV changes by 1 at most, and as few change as possible.

use std::sync::Arc;

use rulepack_pbs::{Data, Id, Move, Type, text};
use rulepack_rules::Rules;
use rulepack_rules::battle::{Creature, type_from_user};

use super::{Mistake, names};

/// Each stat doubles the search, so a pack with a great many stats has only its first ones changed.
const MOST_STATS: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct WantedType {
    pub move_type: Id<Type>,
    /// The move, if the type was written after its name.
    pub of_move: Option<Id<Move>>,
    pub line: usize,
}

impl WantedType {
    pub fn fit_ivs(
        self,
        creature: &mut Creature,
        data: &Data,
        rules: Option<&Arc<Rules>>,
    ) -> Result<(), Mistake> {
        let type_of = |creature: &Creature, id: Id<Move>| match rules {
            Some(rules) => type_from_user(rules, creature, id).map_err(|error| Mistake(error.text())),
            None => Ok(None),
        };
        let mut known = creature.moves.iter().filter_map(|key| data.moves.find(key));
        let typed_move = || known.find(|&id| matches!(type_of(creature, id), Ok(Some(_))));
        // A line that gives a type has no effect on a member that knows no such move.
        let Some(id) = self.of_move.or_else(typed_move) else { return Ok(()) };

        let stats: Vec<&str> =
            names::stats(data).take(MOST_STATS).map(|(id, _)| data.stats.key(id)).collect();
        // Each bit of a choice stands for one stat whose IV changes.
        let mut choices: Vec<u32> = (0..1 << stats.len()).collect();
        choices.sort_by_key(|choice| choice.count_ones());
        for choice in choices {
            let candidate = with_changed_ivs(creature, &stats, choice, data.limits.max_iv);
            if type_of(&candidate, id)? == Some(self.move_type) {
                *creature = candidate;
                return Ok(());
            }
        }
        let name = &data.moves[id].name;
        let move_type = &data.types[self.move_type].name;
        Err(Mistake(text!(
            "`{name}` cannot get the type {move_type} from the IVs in this pack; write `{name}` with no type",
            "`{name}` no puede tomar el tipo {move_type} de los IV en este paquete; escribe `{name}` sin tipo"
        )))
    }
}

/// A copy in which the chosen IVs go from odd to even, or from even to odd.
fn with_changed_ivs(creature: &Creature, stats: &[&str], choice: u32, max_iv: u32) -> Creature {
    let mut changed = creature.clone();
    for (bit, &stat) in stats.iter().enumerate() {
        if choice & (1 << bit) != 0 {
            let iv = changed.ivs.entry(stat.to_owned()).or_insert(max_iv);
            let can_rise = iv.is_multiple_of(2) && *iv < max_iv;
            *iv = if can_rise { *iv + 1 } else { iv.saturating_sub(1) };
        }
    }
    changed
}
