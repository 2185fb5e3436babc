//! Where the declarations of `prelude.txt` lie in one compiled program.

use rulepack_lang::{Cell, Entry, MessageId};

use crate::contract::{Contract, Found, table};

table!(FieldRow = "Field" { wild, rules, environment, weather, terrain, stand_in, outcome });
table!(SideRow = "Side" { slots, party, reserves });
table!(SlotRow = "Slot" { side, index, position, battler });
table!(BattlerRow = "Battler" {
    side, slot, spare_moves, member, alive, types, ability, stages, moves, locked, may_fight, may_switch, may_flee, command,
});
table!(CommandRow = "Command" { action, r#move, target, mega, member, item });
table!(MemberRow = "Member" {
    side, species, form, level, gender, nature, ability, no_ability, ability_slot, item, happiness, ivs, evs, hp, status,
    move_rows, moves,
});
table!(MoveRow = "MoveSlot" { id, pp, max_pp, selectable });

pub(crate) struct Actions {
    pub fight: Cell,
    pub switch: Cell,
    pub bag: Cell,
    pub flee: Cell,
    pub shift: Cell,
    pub auto: Cell,
}

pub(crate) struct Layout {
    pub field: FieldRow,
    pub side: SideRow,
    pub slot: SlotRow,
    pub battler: BattlerRow,
    pub command: CommandRow,
    pub member: MemberRow,
    pub known: MoveRow,
    pub actions: Actions,
    pub build: Entry,
    pub open: Entry,
    pub menu: Entry,
    pub round: Entry,
    pub used: MessageId,
}

impl Layout {
    pub fn find(contract: Contract<'_>) -> Found<Self> {
        let action = |name| contract.id(contract.kind("Action")?, name);
        Ok(Self {
            field: FieldRow::find(contract)?,
            side: SideRow::find(contract)?,
            slot: SlotRow::find(contract)?,
            battler: BattlerRow::find(contract)?,
            command: CommandRow::find(contract)?,
            member: MemberRow::find(contract)?,
            known: MoveRow::find(contract)?,
            actions: Actions {
                fight: action("Fight")?,
                switch: action("Switch")?,
                bag: action("Bag")?,
                flee: action("Flee")?,
                shift: action("Shift")?,
                auto: action("Auto")?,
            },
            build: contract.hook("Build")?,
            open: contract.hook("Open")?,
            menu: contract.hook("Menu")?,
            round: contract.hook("Round")?,
            used: contract.message("Used")?,
        })
    }
}
