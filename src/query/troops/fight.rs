//! `troops fight`: a skirmish, or the fewest troops that win one.

use indexmap::IndexMap;
use rulepack_base::text;
use rulepack_rules::troops::{Arena, Army, BreakEven, Fight, FightOptions, SquadReport, TroopError, TroopId};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::long::{Follower, Measure, UNITS_EACH};
use super::named::{NamedId, Reporter, SentArmy};
use crate::Pack;
use crate::query::{Context, QueryError};

/// The most units in the army that a break-even is found against. The search plays about 16 fights of that size.
pub const MAX_BREAK_EVEN: u32 = 20_000;

/// Two armies, and where they meet.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TroopsFightRequest {
    /// The two armies, each as `ID:N,ID:N`. A troop with no number stands for 1.
    pub army: Vec<String>,
    /// Whether to find how many it takes to win. The first army is then one troop with no number.
    #[serde(default)]
    pub break_even: bool,
    /// Whether to send as many of each as have about the same cost. Each army is then one troop with no number.
    #[serde(default)]
    pub equal_cost: bool,
    /// Also give what each army of the fight costs.
    #[serde(default)]
    pub costs: bool,
    /// An obstacle across the lane. Without one the ground is open.
    #[serde(default)]
    pub terrain: Option<String>,
    /// Seeds the dice of any ability that rolls them.
    #[serde(default)]
    pub seed: u64,
}

impl TroopsFightRequest {
    /// A fight of these armies on open ground.
    pub fn new(army: Vec<String>) -> Self {
        Self { army, break_even: false, equal_cost: false, costs: false, terrain: None, seed: 0 }
    }
}

/// The answer to a [`TroopsFightRequest`].
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum TroopsFightReport {
    /// The fight of the two armies.
    Fight(Box<FightReport>),
    /// With `break_even`: the fewest that win.
    BreakEven(Box<BreakEvenReport>),
}

/// How a fight went.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FightReport {
    /// The army that won, 0 or 1, unless it is a draw.
    pub winner: Option<usize>,
    /// How many units each army has left.
    pub survivors: [u32; 2],
    /// For each army, the troop that gained most from type advantage, if any did.
    pub best_counter: [Option<NamedId>; 2],
    /// Why it ended.
    pub ending: NamedId,
    /// How many ticks it took.
    pub ticks: u32,
    /// How long that is.
    pub seconds: f64,
    /// How each army's troops did.
    pub armies: [Vec<SquadLine>; 2],
    /// What each army costs, if `costs` was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub costs: Option<[u64; 2]>,
    /// The armies as they were sent.
    #[serde(skip)]
    pub sent: [SentArmy; 2],
}

/// How all of an army's units of one kind did.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SquadLine {
    /// Their kind.
    pub troop: NamedId,
    /// How many there were.
    pub count: u32,
    /// How many are left.
    pub survivors: u32,
    /// The HP that those have between them.
    pub hp: f64,
    /// The HP that they took from the enemy.
    pub damage: f64,
    /// The part of it that type advantage gave.
    pub extra_damage: f64,
    /// The HP that they lost.
    pub damage_taken: f64,
    /// The enemies that they killed.
    pub kills: i64,
    /// Each condition that is active at the end, and how many survivors have it.
    pub effects: IndexMap<NamedId, u32>,
}

/// How many of a troop it takes to beat an army.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FewestToWin {
    /// The troop.
    pub troop: NamedId,
    /// The fewest that win, if any number does.
    pub break_even: Option<u32>,
    /// What those cost.
    pub cost: Option<u64>,
    /// The part of the army that it cannot hurt, if that is why it never wins.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cannot_hurt: Option<NamedId>,
    /// The most that were tried, if they did not win.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub more_than: Option<u32>,
}

/// The fewest that win, and their fight.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct BreakEvenReport {
    /// How many it takes.
    #[serde(flatten)]
    pub verdict: FewestToWin,
    /// The fight that they win.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fight: Option<FightReport>,
}

/// Plays a fight, or finds how many it takes to win one.
pub fn troops_fight(
    pack: &Pack,
    request: &TroopsFightRequest,
    context: &Context,
) -> Result<TroopsFightReport, QueryError> {
    let reporter = Reporter::of(pack, context)?;
    let [first, second] = &request.army[..] else {
        let count = request.army.len();
        let reason = text!(
            "a fight has two armies, not {count}; give `--army` twice",
            "un combate tiene dos ejércitos, no {count}; indica `--army` dos veces"
        );
        return Err(QueryError::argument("army", reason));
    };
    let written = [reporter.troops.parse_army(first, 1)?, reporter.troops.parse_army(second, 1)?];
    let [own, enemy] = if request.equal_cost { at_equal_cost(&reporter, &written)? } else { written };
    let options = options(request.terrain.as_deref(), request.seed);
    let with_costs = |fight: FightReport| {
        let costs = request.costs.then(|| fight.sent.each_ref().map(|army| army.cost));
        FightReport { costs, ..fight }
    };
    if request.break_even {
        let mut report = break_even(&reporter, &own, &enemy, &options, context)?;
        report.fight = report.fight.map(with_costs);
        return Ok(TroopsFightReport::BreakEven(Box::new(report)));
    }

    let task = context.task(UNITS_EACH);
    let follower = Follower::new(&task, Measure::Losses);
    let arena = Arena::new(&reporter.troops, (own.size() + enemy.size()).into()).watched_by(&follower);
    let played = follower.finish(arena.fight([&own, &enemy], &options))?;
    Ok(TroopsFightReport::Fight(Box::new(with_costs(reporter.fight([&own, &enemy], &played)))))
}

pub(super) fn options(terrain: Option<&str>, seed: u64) -> FightOptions {
    let mut options = FightOptions::default();
    options.terrain = terrain.map(String::from);
    options.seed = seed;
    options
}

fn at_equal_cost(reporter: &Reporter, written: &[Army; 2]) -> Result<[Army; 2], QueryError> {
    let [&[(own, 1)], &[(enemy, 1)]] = written.each_ref().map(Army::squads) else {
        let reason = text!(
            "`equal_cost` finds the numbers itself; make each army one troop with no number",
            "`equal_cost` busca las cantidades; pon en cada ejército una sola tropa, sin número"
        );
        return Err(QueryError::argument("army", reason));
    };
    Ok(reporter.troops.at_equal_cost([own, enemy])?)
}

fn break_even(
    reporter: &Reporter,
    own: &Army,
    enemy: &Army,
    options: &FightOptions,
    context: &Context,
) -> Result<BreakEvenReport, QueryError> {
    let &[(troop, 1)] = own.squads() else {
        let reason = text!(
            "`--break-even` finds the number itself; make the first army one troop, as in `--army ID`",
            "`--break-even` busca la cantidad; pon una sola tropa como primer ejército, como en `--army ID`"
        );
        return Err(QueryError::argument("army", reason));
    };
    if enemy.size() > MAX_BREAK_EVEN {
        let size = enemy.size();
        let reason = text!(
            "`--break-even` plays many fights, so the second army can have {MAX_BREAK_EVEN} units, not {size}; use a smaller one, or play single fights",
            "`--break-even` juega muchos combates, así que el segundo ejército puede tener {MAX_BREAK_EVEN} unidades, no {size}; usa uno más pequeño o juega combates sueltos"
        );
        return Err(QueryError::argument("army", reason));
    }
    let task = context.task(UNITS_EACH);
    let follower = Follower::new(&task, Measure::Fights);
    let arena = Arena::for_searches(&reporter.troops, 1, enemy).watched_by(&follower);
    let found = follower.finish(arena.break_even(troop, enemy, options))?;
    Ok(reporter.break_even(troop, enemy, &found)?)
}

impl Reporter<'_> {
    pub(super) fn fight(&self, armies: [&Army; 2], fight: &Fight) -> FightReport {
        let lines = |squads: &Vec<SquadReport>| squads.iter().map(|squad| self.squad(squad)).collect();
        FightReport {
            winner: fight.winner,
            survivors: fight.survivors(),
            best_counter: fight.best_counter.map(|best| best.map(|troop| self.troop(troop))),
            ending: self.of_kind("FightEnding", &fight.ending),
            ticks: fight.ticks,
            seconds: fight.seconds,
            armies: fight.squads.each_ref().map(lines),
            costs: None,
            sent: armies.map(|army| self.sent_army(army)),
        }
    }

    fn squad(&self, squad: &SquadReport) -> SquadLine {
        let effects = squad.effects.iter().map(|(id, &count)| (self.of_kind("Condition", id), count));
        SquadLine {
            troop: self.troop(squad.troop),
            count: squad.count,
            survivors: squad.survivors,
            hp: squad.hp,
            damage: squad.damage,
            extra_damage: squad.extra_damage,
            damage_taken: squad.damage_taken,
            kills: squad.kills,
            effects: effects.collect(),
        }
    }

    pub(super) fn verdict(&self, troop: TroopId, found: &BreakEven) -> FewestToWin {
        let mut verdict = FewestToWin {
            troop: self.troop(troop),
            break_even: None,
            cost: None,
            cannot_hurt: None,
            more_than: None,
        };
        match *found {
            BreakEven::Takes(count, _) => {
                verdict.break_even = Some(count);
                verdict.cost = Some(u64::from(count) * u64::from(self.troops.record(troop).cost));
            }
            BreakEven::CannotHurt(target) => verdict.cannot_hurt = Some(self.troop(target)),
            BreakEven::MoreThan(count) => verdict.more_than = Some(count),
            _ => {}
        }
        verdict
    }

    fn break_even(
        &self,
        troop: TroopId,
        enemy: &Army,
        found: &BreakEven,
    ) -> Result<BreakEvenReport, TroopError> {
        let mut report = BreakEvenReport { verdict: self.verdict(troop, found), fight: None };
        if let BreakEven::Takes(count, fight) = found {
            let own = self.troops.army([(troop, *count)])?;
            report.fight = Some(self.fight([&own, enemy], fight));
        }
        Ok(report)
    }
}
