//! Where the declarations of `prelude.txt` lie in a compiled program.

use rulepack_lang::{Entry, KindId};

use crate::contract::{Contract, Found, table};

table!(SkirmishRow = "Skirmish" { obstacle, ticks, tick_seconds, ending, victor });
table!(ArmyRow = "Army" { skirmish, foe, leaders, best_counter });
table!(SquadRow = "Squad" { army, troop, damage_dealt, damage_taken, extra_damage, kills });
table!(UnitRow = "Unit" { army, squad, troop, behind, depth, hp, armor_points, damage });
table!(QuoteRow = "HitQuote" {
    attacker, defender, attack, armor, damage, points, resistance,
    reachable, percent, factor, dealt, negligible, edge, hits, seconds,
    added_armor, weapon, is_detailed, bonus, product, unrounded, spread, least, most, live_result,
});
table!(LiveSideRow = "LiveSide" { unit, upgrades, near_allies, near_enemies });

pub(crate) struct Layout {
    pub skirmish: SkirmishRow,
    pub army: ArmyRow,
    pub squad: SquadRow,
    pub unit: UnitRow,
    pub quote: QuoteRow,
    pub live_side: LiveSideRow,
    pub opens: Entry,
    pub musters: Entry,
    pub readies: Entry,
    pub stats: Entry,
    pub acts: Entry,
    pub settles: Entry,
    /// `stats`, `acts` and `settles`, for a group of units in one call.
    pub group_stats: Entry,
    pub group_acts: Entry,
    pub group_settles: Entry,
    pub judged: Entry,
    pub quoted: Entry,
    pub ranged: Entry,
    pub compared: Entry,
    pub described: Entry,
    pub live_hit: Entry,
    pub hits_flyers: Entry,
    pub ranges: Entry,
    pub altitudes: KindId,
    pub abilities: KindId,
    pub upgrades: KindId,
    pub obstacles: KindId,
    pub endings: KindId,
}

impl Layout {
    pub fn find(contract: Contract<'_>) -> Found<Self> {
        Ok(Self {
            skirmish: SkirmishRow::find(contract)?,
            army: ArmyRow::find(contract)?,
            squad: SquadRow::find(contract)?,
            unit: UnitRow::find(contract)?,
            quote: QuoteRow::find(contract)?,
            live_side: LiveSideRow::find(contract)?,
            opens: contract.hook("SkirmishOpens")?,
            musters: contract.hook("UnitMusters")?,
            readies: contract.hook("ArmyReadies")?,
            stats: contract.hook("UnitStats")?,
            acts: contract.hook("UnitActs")?,
            settles: contract.hook("UnitSettles")?,
            group_stats: contract.hook("UnitGroupStats")?,
            group_acts: contract.hook("UnitGroupActs")?,
            group_settles: contract.hook("UnitGroupSettles")?,
            judged: contract.hook("SkirmishJudged")?,
            quoted: contract.hook("HitQuoted")?,
            ranged: contract.hook("HitRanged")?,
            compared: contract.hook("HitCompared")?,
            described: contract.hook("TroopDescribed")?,
            live_hit: contract.hook("LiveHitLands")?,
            hits_flyers: contract.hook("HitsFlyers")?,
            ranges: contract.hook("TroopConstantRanges")?,
            altitudes: contract.kind("Altitude")?,
            abilities: contract.kind("TroopAbility")?,
            upgrades: contract.kind("TroopUpgrade")?,
            obstacles: contract.kind("Obstacle")?,
            endings: contract.kind("FightEnding")?,
        })
    }
}
