//! Where the declarations of `prelude.txt` lie in one compiled program.

use rulepack_lang::{Cell, Entry, KindId, MessageId};

use super::Declared;
use super::cue::TargetsCue;
use super::partners::PartnerLayout;
use super::policy::TrainerLayout;
use crate::contract::{Contract, Found, table};

table!(FieldRow = "Field" {
    wild, rules, environment, weather, terrain, stand_in, journey, outcome, prize, called_gaps, starts_midway,
    trial_hits, trial_damage, trial_critical, trial_missed,
});
table!(SideRow = "Side" { slots, party, trainer, base_money, badges, reserves });
table!(SlotRow = "Slot" { side, index, position, battler });
table!(BattlerRow = "Battler" {
    side, slot, spare_moves, member, alive, looks_like, types, ability, stages, moves,
    locked, may_fight, may_switch, may_flee, may_shift, command,
});
table!(CommandRow = "Command" { action, r#move, target, member, item });
table!(MemberRow = "Member" {
    side, from_trainer, traded, species, form, level, gender, nature, ability, no_ability, ability_slot, item,
    happiness, ivs, evs, hp, status, status_turns, progress, move_rows, moves, caught, max_hp, stats,
});
table!(JourneyRow = "Journey" { facts, map_flags });
table!(ProgressRow = "Progress" { facts, exp, exp_gained, moves_learnt, moves_due, evolves_into, byproduct });
table!(MoveRow = "MoveSlot" { id, pp, max_pp, selectable, targets });

/// Declares a struct with one value for each name, and `find`, which looks them up with `$find`.
macro_rules! named {
    ($name:ident: $ty:ty { $($field:ident = $key:literal),* $(,)? }) => {
        pub(crate) struct $name {
            $(pub $field: $ty,)*
        }

        impl $name {
            fn find(find: impl Fn(&'static str) -> Found<$ty>) -> Found<Self> {
                Ok(Self { $($field: find($key)?,)* })
            }
        }
    };
}

named!(Actions: Cell { fight = "Fight", switch = "Switch", bag = "Bag", flee = "Flee", shift = "Shift", auto = "Auto" });
named!(Outcomes: Cell { win = "Win", loss = "Loss", caught = "Caught", fled = "Fled" });
named!(Aims: Cell { member = "AtMember", known = "AtMove", foe = "AtFoe" });
named!(Hooks: Entry {
    build = "Build", open = "Open", menu = "Menu", round = "Round", may_fight = "MayFight",
    may_switch = "MaySwitch", may_flee = "MayFlee", may_shift = "MayShift", may_use_item = "MayUseItem",
    may_combine = "MayCombine", needs_section = "NeedsSection", has_data = "HasData",
    stage_limit = "StageLimit", appraise = "Appraise", type_from_user = "TypeFromUser",
    rehearse = "Rehearse", trial = "Trial", item_aim = "AimOfItem", conclude = "Conclude", evolve = "Evolve",
    trial_option = "TrialOption", resumed = "Resumed", slots_of_side = "SlotsOfSide", situated = "Situated",
    assume_variables = "AssumeVariables", may_start_midway = "MayStartMidway",
});
named!(Messages: MessageId {
    used = "Used", foe_name = "FoeName", own_side = "OwnSideName", foe_side = "FoeSideName",
    between_strikes = "BetweenStrikes", joined_words = "JoinedWords", hit_by = "HitByMove",
});
named!(Sight: KindId {
    by_foe = "SeenByFoe", unless_disguised = "SeenUnlessDisguised", by_both = "SeenByBoth",
    secret_causes = "SecretCause",
});

pub(crate) struct Layout {
    pub field: FieldRow,
    pub side: SideRow,
    pub slot: SlotRow,
    pub battler: BattlerRow,
    pub command: CommandRow,
    pub member: MemberRow,
    pub known: MoveRow,
    pub journey: JourneyRow,
    pub progress: ProgressRow,
    pub partners: PartnerLayout,
    pub actions: Actions,
    pub outcomes: Outcomes,
    pub aims: Aims,
    pub hooks: Hooks,
    pub messages: Messages,
    pub targets_cue: Option<TargetsCue>,
    pub sight: Sight,
    pub declared: Declared,
    pub trainer: TrainerLayout,
}

impl Layout {
    pub fn find(contract: Contract<'_>, declared: Declared) -> Found<Self> {
        let battler = BattlerRow::find(contract)?;
        Ok(Self {
            declared,
            trainer: TrainerLayout::find(contract)?,
            targets_cue: TargetsCue::find(contract.0, battler.table),
            field: FieldRow::find(contract)?,
            side: SideRow::find(contract)?,
            slot: SlotRow::find(contract)?,
            battler,
            command: CommandRow::find(contract)?,
            member: MemberRow::find(contract)?,
            known: MoveRow::find(contract)?,
            journey: JourneyRow::find(contract)?,
            progress: ProgressRow::find(contract)?,
            partners: PartnerLayout::find(contract)?,
            actions: Actions::find(|name| contract.id(contract.kind("Action")?, name))?,
            outcomes: Outcomes::find(|name| contract.id(contract.kind("Outcome")?, name))?,
            aims: Aims::find(|name| contract.id(contract.kind("ItemAim")?, name))?,
            hooks: Hooks::find(|name| contract.hook(name))?,
            messages: Messages::find(|name| contract.message(name))?,
            sight: Sight::find(|name| contract.kind(name))?,
        })
    }
}
