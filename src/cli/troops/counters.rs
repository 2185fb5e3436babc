//! `troops counters`: what beats a troop or an army.

use rulepack::pbs::text;
use rulepack::rules::troops::{BreakEven, Counter};
use serde_json::{Value, json};

use super::words::BLANK;
use super::{Ground, Job, fight, grid};

/// How many of a troop there are if the army gives no number.
const UNNUMBERED: u32 = 10;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// What to beat. A troop with no number stands for 10
    #[arg(value_name = "ID[:N][,ID:N...]")]
    army: String,
    /// Try only this faction's troops
    #[arg(long, value_name = "ID")]
    faction: Option<String>,
    /// What to rank by
    #[arg(long, value_enum, default_value = "cost")]
    by: Rank,
    #[command(flatten)]
    ground: Ground,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Rank {
    /// The cost of the fewest that win
    Cost,
    /// The time to kill the army, with as many as its own cost buys
    Time,
}

pub fn run(args: &Args, job: &Job) -> anyhow::Result<()> {
    let (troops, words) = (job.troops, job.words);
    let enemy = troops.parse_army(&args.army, UNNUMBERED)?;
    let mut candidates = match &args.faction {
        Some(name) => troops.members(troops.faction(name)?),
        None => troops.ids().collect(),
    };
    candidates.retain(|&id| !troops.is_building(id) && troops.record(id).hit_points > 0.0);
    let mut counters = troops.counters(candidates, &enemy, &args.ground.options())?;
    if args.by == Rank::Time {
        counters.sort_by(Counter::by_time);
    }

    let (army, cost) = (words.army(&enemy), troops.cost(&enemy));
    let mut rows = vec![words.row([
        text!("Troop", "Tropa"),
        text!("Fewest that win", "Mínimo para ganar"),
        text!("Their cost", "Su coste"),
        text!("At equal cost", "A igual coste"),
        text!("Time to kill", "Tiempo en matar"),
    ])];
    let (mut hopeless, mut listed) = (Vec::new(), Vec::new());
    for counter in &counters {
        let mut json = fight::break_even_json(troops, counter.troop, &counter.break_even);
        (json["equal_count"], json["seconds"]) = (json!(counter.equal_count), json!(counter.seconds));
        listed.push(json);
        let BreakEven::Takes(count, _) = counter.break_even else {
            hopeless.push(format!("  {}", fight::verdict(words, counter.troop, &counter.break_even)));
            continue;
        };
        let time = counter.seconds.map_or(BLANK.into(), |seconds| words.seconds(seconds));
        let figures = [count.into(), counter.cost.unwrap_or(0), counter.equal_count.into()]
            .map(|it: u64| it.to_string());
        rows.push([&[words.troop(counter.troop)][..], &figures, &[time]].concat());
    }
    let mut lines = vec![words.say(text!("Against {army} (cost {cost})", "Contra {army} (coste {cost})"))];
    for part in [if rows.len() > 1 { grid::lines(&rows) } else { Vec::new() }, hopeless] {
        lines.extend((!part.is_empty()).then(String::new));
        lines.extend(part);
    }
    job.answer(json!({"cost": cost, "counters": Value::from(listed)}), &lines)
}
