//! Where the declarations of the trainer policy's `prelude.txt` lie in one compiled program.

use rulepack_lang::Entry;

use crate::contract::{Contract, Found, table};

table!(SideRow = "Side" { skill });
table!(PartnerRow = "PartnerTrainer" { skill });
table!(BattlerRow = "Battler" { foreseen_loss });
table!(BagRow = "BagItem" { side, partner_trainer, item });

pub(crate) struct TrainerLayout {
    pub side: SideRow,
    pub partner: PartnerRow,
    pub battler: BattlerRow,
    pub bag: BagRow,
    pub size_up: Entry,
    pub choose_instead: Entry,
    pub score_command: Entry,
    pub give_up_on_moves: Entry,
    pub move_weight: Entry,
    pub choose_replacement: Entry,
}

impl TrainerLayout {
    pub fn find(contract: Contract<'_>) -> Found<Self> {
        Ok(Self {
            side: SideRow::find(contract)?,
            partner: PartnerRow::find(contract)?,
            battler: BattlerRow::find(contract)?,
            bag: BagRow::find(contract)?,
            size_up: contract.hook("SizeUp")?,
            choose_instead: contract.hook("ChooseInstead")?,
            score_command: contract.hook("ScoreCommand")?,
            give_up_on_moves: contract.hook("GiveUpOnMoves")?,
            move_weight: contract.hook("MoveWeight")?,
            choose_replacement: contract.hook("ChooseReplacement")?,
        })
    }
}
