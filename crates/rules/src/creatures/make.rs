//! Makes a new creature.

use rulepack_lang::Dice;
use rulepack_pbs::Lang;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::host::{Cast, Host};
use super::{Creature, GameState, Result, stated};
use crate::Rules;

/// How a new creature comes into the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Origin {
    /// A starter, or any other that the player is given.
    #[default]
    Gift,
    /// A wild one. It may hold an item, and the party's first member can change it.
    Wild,
    /// An egg that the player is given. The rules decide its level.
    Egg,
}

/// A new creature. It keeps all that `wanted` states, and the rules roll or work out the rest.
///
/// The rules pick its form, unless `form` is above 0 or `species` names one, as `SPECIES_0` does.
/// An ability slot that no species has, a repeated move, and a ball that is not one are errors.
pub fn make(
    rules: &Rules,
    wanted: &Creature,
    origin: Origin,
    game: &GameState,
    dice: &mut impl Dice,
) -> Result<Creature> {
    let layout = &rules.creatures;
    let mut wanted = wanted.clone();
    match wanted.species.strip_suffix("_0").filter(|_| rules.data().species.find(&wanted.species).is_none()) {
        Some(species) => wanted.species = species.to_owned(),
        None => wanted.pick_form = wanted.form == 0,
    }
    // A row that is marked as an egg gets no moves, so the steps are put back at the end.
    let stated_steps = std::mem::take(&mut wanted.hatch_steps);
    let source = match origin {
        Origin::Gift => layout.as_gift,
        Origin::Wild => layout.as_wild,
        Origin::Egg => {
            // It need not be given a level, but the rules are never shown a creature without one.
            wanted.level = wanted.level.max(1);
            layout.as_egg
        }
    };

    let mut host = Host::open(rules, Cast { creature: Some(&wanted), ..Cast::default() }, game)?;
    stated::require_possible(rules, &wanted)?;
    host.fire(layout.make, &[host.row(), source], Lang::default(), dice)?;
    let made = host.creature();
    if origin == Origin::Egg {
        stated::require_exp_of_egg(&wanted, &made)?;
    }
    host.require_fit()?;
    let rolled_steps = u32::try_from(host.progress(layout.progress.steps_to_hatch)).unwrap_or(0);
    Ok(Creature { hatch_steps: if stated_steps > 0 { stated_steps } else { rolled_steps }, ..made })
}
