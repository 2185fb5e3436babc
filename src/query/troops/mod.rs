//! The `troops` commands: hits, the attack table, sheets, fights, counters and the report of a whole pack.
//!
//! - Troops, types and factions are asked for by ID or by name. A report gives each as a [`NamedId`].

mod counters;
mod fight;
mod hit;
mod long;
mod named;
mod overview;
mod report;
mod sample;
mod sheet;
mod show;
mod table;

pub use counters::{
    CounterLine, CounterOrder, MAX_COUNTERED, TroopsCountersReport, TroopsCountersRequest, troops_counters,
};
pub use fight::{
    BreakEvenReport, FewestToWin, FightReport, MAX_BREAK_EVEN, SquadLine, TroopsFightReport,
    TroopsFightRequest, troops_fight,
};
pub use hit::{ConditionSpan, HitAtStart, HitExplanation, TroopsHitReport, TroopsHitRequest, troops_hit};
pub use named::{NamedId, SentArmy};
pub use overview::{
    AttackRow, JudgedCell, ListedFaction, ListedTroop, TroopWord, TroopsOverview, TroopsOverviewRequest,
    troops_overview,
};
pub use report::{
    EqualCostFight, FactionGroup, MAX_REPORTED_TROOPS, NamedGrid, TroopsReport, TroopsReportPart,
    TroopsReportRequest, troops_report,
};
pub use sample::{SampleMatchup, troops_sample};
pub use sheet::{MadeTroop, MatchupNames, OpeningFigures, TroopAbility, TroopSheet, WeaponLine};
pub use show::{AllTroopsReport, FactionReport, TroopsShowReport, TroopsShowRequest, troops_show};
pub use table::{AttackCell, TroopsTableReport, TroopsTableRequest, troops_table};
