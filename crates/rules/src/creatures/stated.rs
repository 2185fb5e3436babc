//! Refuses what a game states for a new creature, where no creature could have it.
//!
//! - Only making is this strict. A record that a game has already stored must still open.
//! - Any form is allowed. One with no record has the data of its species, as a form that only looks different does.

use rulepack_pbs::text;

use super::{Creature, CreatureError, Result};
use crate::{Rules, catalog};

/// Checks what needs no roll.
pub(super) fn require_possible(rules: &Rules, wanted: &Creature) -> Result<()> {
    require_known_slot(rules, wanted)?;
    require_different_moves(rules, wanted)?;
    require_ball(rules, wanted)
}

/// As at the day care, any species' slot will do, since the creature may evolve into one that has it.
fn require_known_slot(rules: &Rules, wanted: &Creature) -> Result<()> {
    let Some(slot) = wanted.ability_index else { return Ok(()) };
    let last = rules.last_ability_slot();
    if slot as usize <= last {
        return Ok(());
    }
    let reason = text!(
        "no species has ability slot {slot}; give one from 0 to {last}, or leave `ability_index` out",
        "ninguna especie tiene una habilidad en la posición {slot}; indica una de 0 a {last} u omite `ability_index`"
    );
    Err(CreatureError::invalid("creature.ability_index", reason))
}

fn require_different_moves(rules: &Rules, wanted: &Creature) -> Result<()> {
    let mut known = Vec::new();
    for name in &wanted.moves {
        let found = rules.lookup(rules.battle.known.id.ty, name);
        let id = found.map_err(|error| CreatureError::unknown_name("creature.moves", &error))?;
        if known.contains(&id) {
            let reason = text!(
                "{name} is listed more than once; list each move once",
                "{name} aparece más de una vez; indica cada movimiento una sola vez"
            );
            return Err(CreatureError::invalid("creature.moves", reason));
        }
        known.push(id);
    }
    Ok(())
}

fn require_ball(rules: &Rules, wanted: &Creature) -> Result<()> {
    let Some(name) = &wanted.ball else { return Ok(()) };
    let data = rules.data();
    let found = rules.lookup(rules.battle.member.item.ty, name);
    let id = found.map_err(|error| CreatureError::unknown_name("creature.ball", &error))?;
    // A pack that marks no item as a ball gives nothing to go by.
    let Some((example, _)) = data.items.keys().zip(data.items.values()).find(|(_, item)| item.is_ball(data))
    else {
        return Ok(());
    };
    if catalog::id(&data.items, id).is_none_or(|item| data.items[item].is_ball(data)) {
        return Ok(());
    }
    let reason = text!(
        "{name} is not a ball; name one, such as {example}, or leave `ball` out",
        "{name} no es una bola de captura; indica una, como {example}, u omite `ball`"
    );
    Err(CreatureError::invalid("creature.ball", reason))
}

/// The rules set an egg's level, so its experience is judged by that level, and not by the one that was stated.
pub(super) fn require_exp_of_egg(wanted: &Creature, egg: &Creature) -> Result<()> {
    let Some(exp) = wanted.exp.filter(|&exp| Some(exp) != egg.exp) else { return Ok(()) };
    let level = egg.level;
    let reason = text!(
        "an egg is always at level {level}, and {exp} does not fit that level; leave `exp` out",
        "un huevo siempre tiene nivel {level}, y {exp} no encaja con ese nivel; omite `exp`"
    );
    Err(CreatureError::invalid("creature.exp", reason))
}
