//! Items, and the ways they are used.

use serde::{Deserialize, Serialize};

use super::moves::Move;
use crate::{Id, Origin};

/// A way of using an item outside battle.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FieldUse {
    /// The `TeachesMove` key. Whether such an item teaches its `Move`.
    pub teaches_move: bool,
    /// The `Lasting` key. Whether such an item is kept after use, unless it says otherwise.
    pub lasting: bool,
    /// Where the record and its values were written, and its unknown keys.
    pub origin: Origin,
}

/// A way of using an item in battle.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BattleUse {
    /// The `Flags` key.
    pub flags: Vec<String>,
    /// Where the record and its values were written, and its unknown keys.
    pub origin: Origin,
}

/// An item. What it does belongs to the rules.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Item {
    /// The `Name` key.
    pub name: String,
    /// The `NamePlural` key.
    pub name_plural: String,
    /// The `PortionName` key.
    pub portion_name: Option<String>,
    /// The `PortionNamePlural` key.
    pub portion_name_plural: Option<String>,
    /// The `Pocket` key.
    pub pocket: u32,
    /// The `Price` key.
    pub price: u32,
    /// The `SellPrice` key. Half the price, unless given.
    pub sell_price: u32,
    /// The `BPPrice` key.
    pub bp_price: u32,
    /// The `FieldUse` key.
    pub field_use: Option<Id<FieldUse>>,
    /// The `BattleUse` key.
    pub battle_use: Option<Id<BattleUse>>,
    /// The `Flags` key.
    pub flags: Vec<String>,
    /// The `Consumable` key. Unless given, true except where the field use or a flag makes the item last.
    pub consumable: bool,
    /// The `ShowQuantity` key.
    pub show_quantity: Option<bool>,
    /// The `Move` key. The move that it teaches.
    pub r#move: Option<Id<Move>>,
    /// The `Description` key.
    pub description: String,
    /// Where the record and its values were written, and its unknown keys.
    pub origin: Origin,
}
