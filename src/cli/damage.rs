//! `rulepack damage`: the exact range of one use of a move, and its chance to knock out.

use std::path::{Path, PathBuf};

use rulepack::pbs::text;
use rulepack::query::{self, DamageRequest};
use rulepack::render;

use super::common::{Failure, Globals, Outcome};

#[derive(clap::Args)]
#[command(override_usage = "rulepack damage [OPTIONS] [<PACK>] <ATTACKER> <MOVE> <DEFENDER>")]
pub struct Args {
    /// A pack's folder, a game's folder or its PBS folder; leave it out to use the current folder
    pack: PathBuf,
    /// A species, or a creature as in a scenario: "SPECIES, level 30, item ITEM, evs 252"
    attacker: String,
    /// The move's ID or name; the attacker need not know it
    #[arg(value_name = "MOVE")]
    used: String,
    /// A species or a creature, as for the attacker
    defender: Option<String>,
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
    /// An option of the pack that the attacker takes, such as mega
    #[arg(long, value_name = "NAME")]
    attacker_option: Option<String>,
    /// An option of the pack that the defender takes
    #[arg(long, value_name = "NAME")]
    defender_option: Option<String>,
    /// The battle rules in force, such as one that allows an option
    #[arg(long, value_name = "ID,..", value_delimiter = ',')]
    battle_rules: Vec<String>,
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
    let (path, names) = pack_and_names(args)?;
    let pack = globals.load(path)?;
    let report = query::damage(&pack, &request(names, args), &globals.context())?;
    globals.print(&report, render::damage)?;
    Ok(Outcome::failed_if(pack.has_errors()))
}

/// The pack, and then the attacker, the move and the defender.
///
/// clap fills the arguments from the left. So when the pack is left out, each name is one place too early.
fn pack_and_names(args: &Args) -> Result<(&Path, [String; 3]), Failure> {
    if let Some(defender) = &args.defender {
        return Ok((&args.pack, [args.attacker.clone(), args.used.clone(), defender.clone()]));
    }
    let first = args.pack.display().to_string();
    if args.pack.exists() || rulepack::built_in().contains_key(&first) {
        return Err(Failure(text!(
            "after the pack, name the attacker, the move and the defender",
            "después del paquete, indica el atacante, el movimiento y el defensor"
        )));
    }
    Ok((Path::new("."), [first, args.attacker.clone(), args.used.clone()]))
}

fn request([attacker, used, defender]: [String; 3], args: &Args) -> DamageRequest {
    let mut request = DamageRequest::default();
    request.attacker = attacker;
    request.r#move = used;
    request.defender = defender;
    request.weather = args.weather.clone();
    request.terrain = args.terrain.clone();
    request.attacker_stages = args.attacker_stages.iter().cloned().collect();
    request.defender_stages = args.defender_stages.iter().cloned().collect();
    request.attacker_used = args.attacker_used.clone();
    request.defender_used = args.defender_used.clone();
    request.attacker_option = args.attacker_option.clone();
    request.defender_option = args.defender_option.clone();
    request.battle_rules = args.battle_rules.clone();
    request.double = args.double;
    request.second = args.second;
    request.explain = args.explain;
    request.critical = args.critical;
    request.max_paths = args.max_paths;
    request
}
