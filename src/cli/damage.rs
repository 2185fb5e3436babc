//! `rulepack damage`: the exact range of one use of a move, and its chance to knock out.

use std::path::PathBuf;

use rulepack::query::{self, DamageRequest};
use rulepack::render;

use super::common::{Globals, Outcome};

#[derive(clap::Args)]
pub struct Args {
    /// A pack's folder, a game's folder or its PBS folder
    pack: PathBuf,
    /// A species, or a creature as in a scenario: "SPECIES, level 30, item ITEM, evs 252"
    attacker: String,
    /// The move's ID or name; the attacker need not know it
    #[arg(value_name = "MOVE")]
    used: String,
    /// A species or a creature, as for the attacker
    defender: String,
    /// The weather before either comes in
    #[arg(long, value_name = "ID")]
    weather: Option<String>,
    /// The terrain before either comes in
    #[arg(long, value_name = "ID")]
    terrain: Option<String>,
    /// The attacker's stages
    #[arg(long, value_name = "STAT=N,..", value_delimiter = ',', value_parser = stage)]
    attacker_stages: Vec<(String, i64)>,
    /// The defender's stages
    #[arg(long, value_name = "STAT=N,..", value_delimiter = ',', value_parser = stage)]
    defender_stages: Vec<(String, i64)>,
    /// Moves that the attacker uses first
    #[arg(long, value_name = "MOVE,..", value_delimiter = ',')]
    attacker_used: Vec<String>,
    /// Moves that the defender uses first, such as one that raises a screen
    #[arg(long, value_name = "MOVE,..", value_delimiter = ',')]
    defender_used: Vec<String>,
    /// Give the defender a copy of itself as an ally
    #[arg(long)]
    double: bool,
    /// The defender has already had its turn
    #[arg(long)]
    second: bool,
    /// Show each multiplier of the strongest hit that is not critical, with the file and line that gave it
    #[arg(long)]
    explain: bool,
    /// Explain the strongest critical hit instead
    #[arg(long, requires = "explain")]
    critical: bool,
    /// Give up after this many paths of the dice [default: 500000]
    #[arg(long, value_name = "N")]
    max_paths: Option<u64>,
}

/// Reads `STAT=N`.
fn stage(typed: &str) -> Result<(String, i64), &'static str> {
    const ADVICE: &str = "write a stat, `=` and a small whole number, as in STAT=-1";
    let (stat, number) = typed.split_once('=').ok_or(ADVICE)?;
    let stage: i8 = number.trim().parse().map_err(|_| ADVICE)?;
    Ok((stat.trim().to_owned(), stage.into()))
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let pack = globals.load(&args.pack)?;
    let report = query::damage(&pack, &request(args), &globals.context())?;
    globals.print(&report, render::damage)?;
    Ok(Outcome::failed_if(pack.has_errors()))
}

fn request(args: &Args) -> DamageRequest {
    let mut request = DamageRequest::default();
    request.attacker = args.attacker.clone();
    request.r#move = args.used.clone();
    request.defender = args.defender.clone();
    request.weather = args.weather.clone();
    request.terrain = args.terrain.clone();
    request.attacker_stages = args.attacker_stages.iter().cloned().collect();
    request.defender_stages = args.defender_stages.iter().cloned().collect();
    request.attacker_used = args.attacker_used.clone();
    request.defender_used = args.defender_used.clone();
    request.double = args.double;
    request.second = args.second;
    request.explain = args.explain;
    request.critical = args.critical;
    request.max_paths = args.max_paths;
    request
}
