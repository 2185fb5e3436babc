//! Items, and the ways they are used.

use super::Move;
use crate::checks;
use crate::schema::prelude::*;

record! {
    /// A way of using an item outside battle.
    FieldUse {
        /// Whether such an item teaches its `Move`.
        teaches_move: bool = "TeachesMove" as Bool,
        /// Whether such an item is kept after use, unless it says otherwise.
        lasting: bool = "Lasting" as Bool,
    }
}

impl Behaviour for FieldUse {}

record! {
    /// A way of using an item in battle.
    BattleUse {
        flags: Vec<String> = "Flags" as Flags,
    }
}

impl Behaviour for BattleUse {}

record! {
    /// An item. What it does belongs to the rules.
    Item {
        name: String = "Name" as Str,
        name_plural: String = "NamePlural" as Str,
        portion_name: Option<String> = "PortionName" as Opt<Str>,
        portion_name_plural: Option<String> = "PortionNamePlural" as Opt<Str>,
        pocket: u32 = "Pocket" as Pos,
        price: u32 = "Price" as Uint,
        /// Half the price, unless given.
        sell_price: u32 = "SellPrice" as Uint,
        bp_price: u32 = "BPPrice" as Uint,
        field_use: Option<Id<FieldUse>> = "FieldUse" as Opt<Ref<FieldUse>>,
        battle_use: Option<Id<BattleUse>> = "BattleUse" as Opt<Ref<BattleUse>>,
        flags: Vec<String> = "Flags" as Flags,
        /// Unless given, true except where the field use or a flag makes the item last.
        consumable: bool = "Consumable" as Bool,
        show_quantity: Option<bool> = "ShowQuantity" as Opt<Bool>,
        /// The move that it teaches.
        r#move: Option<Id<Move>> = "Move" as Opt<Ref<Move>>,
        description: String = "Description" as Prose,
    }
}

impl Item {
    /// Whether it has one of the flags that make a ball.
    pub fn is_ball(&self, data: &Data) -> bool {
        data.limits.ball_flags.iter().any(|flag| self.has_flag(flag))
    }
}

impl Behaviour for Item {
    fn finish(&mut self, cx: &mut Context) {
        if self.written("SellPrice").is_none() {
            self.sell_price = self.price / 2;
        }
        if self.written("Consumable").is_none() {
            self.consumable = !self.field_use.is_some_and(|id| cx.data.field_uses[id].lasting)
                && !cx.data.limits.lasting_flags.iter().any(|flag| self.has_flag(flag));
        }
        checks::battle::item(self, cx);
    }
}
