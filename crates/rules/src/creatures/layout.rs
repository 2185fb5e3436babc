//! Where the declarations of `prelude.txt` lie in one compiled program.

use rulepack_lang::{Cell, Entry, KindId};

use crate::contract::{Contract, Found, table};

table!(MemberRow = "Member" { is_egg, minted_nature, kept_in });
table!(ProgressRow = "Progress" { has_pokerus, is_shiny, is_shadow, steps_to_hatch, evolves_at_once });
table!(LineRow = "EncounterLine" { time, record, weight, min_level, max_level, level });

pub(crate) struct Layout {
    pub member: MemberRow,
    pub progress: ProgressRow,
    pub line: LineRow,
    pub times: KindId,
    pub fitting_exp: Entry,
    pub make: Entry,
    pub pick_encounter: Entry,
    pub use_item: Entry,
    pub teach: Entry,
    pub unteach: Entry,
    pub train: Entry,
    pub evolve: Entry,
    pub heal: Entry,
    pub refit: Entry,
    pub become_byproduct: Entry,
    pub as_gift: Cell,
    pub as_wild: Cell,
    pub as_egg: Cell,
    pub at_new_level: Cell,
    pub at_trade: Cell,
    pub at_event: Cell,
}

impl Layout {
    pub fn find(contract: Contract<'_>) -> Found<Self> {
        let sources = contract.kind("CreatureSource")?;
        let occasions = contract.kind("EvolutionOccasion")?;
        Ok(Self {
            member: MemberRow::find(contract)?,
            progress: ProgressRow::find(contract)?,
            line: LineRow::find(contract)?,
            times: contract.kind("EncounterTime")?,
            fitting_exp: contract.hook("FittingExp")?,
            make: contract.hook("MakeCreature")?,
            pick_encounter: contract.hook("PickEncounter")?,
            use_item: contract.hook("UseItemOnCreature")?,
            teach: contract.hook("TeachCreature")?,
            unteach: contract.hook("UnteachCreature")?,
            train: contract.hook("TrainCreature")?,
            evolve: contract.hook("EvolveCreature")?,
            heal: contract.hook("HealCreature")?,
            refit: contract.hook("RefitCreature")?,
            become_byproduct: contract.hook("BecomeByproduct")?,
            as_gift: contract.id(sources, "AsGift")?,
            as_wild: contract.id(sources, "AsWild")?,
            as_egg: contract.id(sources, "AsEgg")?,
            at_new_level: contract.id(occasions, "AtNewLevel")?,
            at_trade: contract.id(occasions, "AtTrade")?,
            at_event: contract.id(occasions, "AtEvent")?,
        })
    }
}
