//! Reads items, and the ways they are used.

use super::prelude::*;

keys!(FieldUse {
    "TeachesMove" => teaches_move: Bool,
    "Lasting" => lasting: Bool,
});

impl Behaviour for FieldUse {}

keys!(BattleUse {
    "Flags" => flags: Flags,
});

impl Behaviour for BattleUse {}

keys!(Item {
    "Name" => name: Str,
    "NamePlural" => name_plural: Str,
    "PortionName" => portion_name: Opt<Str>,
    "PortionNamePlural" => portion_name_plural: Opt<Str>,
    "Pocket" => pocket: Pos,
    "Price" => price: Uint,
    "SellPrice" => sell_price: Uint,
    "BPPrice" => bp_price: Uint,
    "FieldUse" => field_use: Opt<Ref<FieldUse>>,
    "BattleUse" => battle_use: Opt<Ref<BattleUse>>,
    "Flags" => flags: Flags,
    "Consumable" => consumable: Bool,
    "ShowQuantity" => show_quantity: Opt<Bool>,
    "Move" => r#move: Opt<Ref<Move>>,
    "Description" => description: Prose,
});

impl Behaviour for Item {
    fn finish(&mut self, cx: &mut Context) {
        if self.written("SellPrice").is_none() {
            self.sell_price = self.price / 2;
        }
        if self.written("Consumable").is_none() {
            let has_lasting_use = self.field_use.is_some_and(|id| cx.data.field_uses[id].lasting);
            let has_lasting_flag = cx.data.limits.lasting_flags.iter().any(|flag| self.has_flag(flag));
            self.consumable = !has_lasting_use && !has_lasting_flag;
        }
        checks::battle::taught_move(self, cx);
        checks::battle::pocket(self, cx);
    }
}
