//! Where the declarations of `prelude.txt` lie in one compiled program.

use rulepack_lang::{Entry, MessageId};

use crate::contract::{Contract, Found, table};

table!(NurseryRow = "Nursery" {
    capacity, party_size, interval, gains_exp, shares_moves, bag, region, environment, trainer_id, secret_id, language,
    slots, party, stride, egg_waiting, compatibility, egg_chance, lead, spare_luck,
});
table!(CreatureRow = "Creature" {
    species, form, level, exp, gender, nature, ability, ability_slot, item, moves, moves_given, ivs, ot, language, ball,
    happiness, shadow, fainted, shiny, pokerus, hatch_steps, origins, shiny_rolls, fee, fully_healed, from_trade,
    birth_facts,
});

pub(crate) struct Layout {
    pub care: NurseryRow,
    pub who: CreatureRow,
    pub open: Entry,
    pub fill_in: Entry,
    pub courtship: Entry,
    pub lay: Entry,
    pub conceive: Entry,
    pub deposited: Entry,
    pub withdrawn: Entry,
    pub collected: Entry,
    pub walk: Entry,
    pub prospects: Entry,
    pub evolutions: Entry,
    pub ranges: Entry,
    pub could_be: MessageId,
    pub could_hold: MessageId,
    pub could_become: MessageId,
    pub could_inherit: MessageId,
    pub could_learn: MessageId,
    pub could_be_taught: MessageId,
    pub could_hatch_with: MessageId,
    pub could_copy: MessageId,
}

impl Layout {
    pub fn find(contract: Contract<'_>) -> Found<Self> {
        Ok(Self {
            care: NurseryRow::find(contract)?,
            who: CreatureRow::find(contract)?,
            open: contract.hook("OpenNursery")?,
            fill_in: contract.hook("FillIn")?,
            courtship: contract.hook("Courtship")?,
            lay: contract.hook("LayEgg")?,
            conceive: contract.hook("Conceive")?,
            deposited: contract.hook("DayCareDeposit")?,
            withdrawn: contract.hook("DayCareWithdrawal")?,
            collected: contract.hook("DayCareCollection")?,
            walk: contract.hook("Walk")?,
            prospects: contract.hook("Prospects")?,
            evolutions: contract.hook("Evolutions")?,
            ranges: contract.hook("BreedingConstantRanges")?,
            could_be: contract.message("CouldBe")?,
            could_hold: contract.message("CouldHold")?,
            could_become: contract.message("CouldBecome")?,
            could_inherit: contract.message("CouldInherit")?,
            could_learn: contract.message("CouldLearn")?,
            could_be_taught: contract.message("CouldBeTaught")?,
            could_hatch_with: contract.message("CouldHatchWith")?,
            could_copy: contract.message("CouldCopy")?,
        })
    }
}
