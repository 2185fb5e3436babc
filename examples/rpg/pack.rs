//! The game's data: the demo pack, and one item of its own.

use rulepack::pbs::PackSource;
use rulepack::{Loader, Pack};

use super::game::Result;

/// The rules know what this item does by its ID.
const OWN_ITEMS: &str = "
[RARECANDY]
Name = Salt Toffee
NamePlural = Salt Toffees
Pocket = 2
Price = 500
FieldUse = OnPokemon
Description = Raises a creature by one level.
";

/// Loads it, with the patch in this folder on top.
pub fn load(patch: Option<&str>) -> Result<Pack> {
    let mut mods = vec![PackSource::memory("rpg", [("PBS/items.txt", OWN_ITEMS)])];
    mods.extend(patch.map(|folder| Loader::new().locate(folder)));
    Ok(Loader::new().mods(mods).load("demo")?)
}
