//! `rulepack troops`: hits, the attack table, sheets, counters, fights and the report.

use std::io;
use std::path::PathBuf;

use rulepack::pbs::text;
use rulepack::query::{self, CounterOrder, QueryError, TroopsReportPart};
use rulepack::render::{self, csv, safe};
use rulepack::rules::troops::TroopError;

use super::common::{Failure, Format, Globals, Outcome, message, print_text, report_failure, use_colour};
use super::csv::StyleArgs;
use super::input::{PackArg, pack_and_words};
use super::output::{Inputs, Reports};
use super::progress::with_percent_bar;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Work out one hit, from figures or from one troop on another
    Hit(HitArgs),
    /// Print the table of attack types against armour types
    Table(PackArg),
    /// Print the sheet of a troop, a building or a faction
    Show(ShowArgs),
    /// Rank what beats a troop or an army, by cost and by time to kill
    #[command(allow_missing_positional = true)]
    Counters(CountersArgs),
    /// Play a skirmish of two armies, or find how many it takes to win one
    Fight(FightArgs),
    /// Write the table, every match-up and the bestiary as one HTML page, or as CSV
    Report(ReportArgs),
}

#[derive(clap::Args)]
struct ShowArgs {
    #[command(flatten)]
    on: PackArg,
    /// A troop, a building or a faction [default: list every troop and building]
    name: Option<String>,
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let result = match &args.command {
        Command::Hit(args) => hit(args, globals),
        Command::Table(args) => table(args, globals),
        Command::Show(args) => show(args, globals),
        Command::Counters(args) => counters(args, globals),
        Command::Fight(args) => fight(args, globals),
        Command::Report(args) => report(args, globals),
    };
    // A rule that cannot go on is an error in the pack, and not in the command line.
    if let Err(error) = &result
        && let Some(QueryError::Troop(TroopError::Rule(_))) = error.downcast_ref()
    {
        report_failure(error, globals.lang());
        return Ok(Outcome::Failed);
    }
    result
}

fn table(args: &PackArg, globals: &Globals) -> anyhow::Result<Outcome> {
    let is_coloured = use_colour(&io::stdout());
    let as_text = |report: &_, lang| render::troops_table(report, lang, is_coloured);
    globals.answer(
        &globals.load(&args.pack)?,
        &query::TroopsTableRequest::new(),
        query::troops_table,
        as_text,
    )
}

fn show(args: &ShowArgs, globals: &Globals) -> anyhow::Result<Outcome> {
    let (path, names) = pack_and_words(&args.on.pack, args.name.as_slice(), 1);
    let pack = globals.load(&path)?;
    let request = query::TroopsShowRequest::new(names.first().cloned());
    globals.answer(&pack, &request, query::troops_show, render::troops_show)
}

#[derive(clap::Args)]
struct HitArgs {
    #[command(flatten)]
    on: PackArg,
    /// The troop or building that strikes, in place of the figures
    #[arg(conflicts_with_all = ["attack", "armor", "damage", "points", "resistance"])]
    attacker: Option<String>,
    /// The troop or building that is struck
    defender: Option<String>,
    /// One of the attacker's weapons [default: the first that reaches]
    #[arg(long, value_name = "ID", conflicts_with = "attack")]
    weapon: Option<String>,
    /// The attack type, or `spell`
    #[arg(long, value_name = "TYPE", required_unless_present = "attacker")]
    attack: Option<String>,
    /// The armour type
    #[arg(long, alias = "armour", value_name = "TYPE", required_unless_present = "attacker")]
    armor: Option<String>,
    /// The damage before the table
    #[arg(long, value_name = "N", required_unless_present = "attacker", allow_negative_numbers = true)]
    damage: Option<f64>,
    /// Armour points
    #[arg(long, value_name = "N", default_value_t, allow_negative_numbers = true)]
    points: f64,
    /// Resistance to magic
    #[arg(long, value_name = "PERCENT", default_value = "0", value_parser = percent, allow_negative_numbers = true)]
    resistance: f64,
    /// Show the cell, the armour factor, the damage before rounding, and the file and line of each rule that set a figure
    #[arg(long)]
    explain: bool,
}

fn percent(typed: &str) -> Result<f64, std::num::ParseFloatError> {
    typed.trim_end_matches('%').parse()
}

fn hit(args: &HitArgs, globals: &Globals) -> anyhow::Result<Outcome> {
    let typed = [args.attacker.as_slice(), args.defender.as_slice()].concat();
    let troop_count = if args.attack.is_some() { 0 } else { 2 };
    let (path, troops) = pack_and_words(&args.on.pack, &typed, troop_count);
    let pack = globals.load(&path)?;
    let mut request = query::TroopsHitRequest::default();
    request.attacker = troops.first().cloned();
    request.defender = troops.get(1).cloned();
    request.weapon = args.weapon.clone();
    request.attack = args.attack.clone();
    request.armor = args.armor.clone();
    request.damage = args.damage;
    request.points = args.points;
    request.resistance = args.resistance;
    request.explain = args.explain;

    let report = query::troops_hit(&pack, &request, &globals.context())?;
    if let Some(warning) = render::troops_hit_warning(&report, globals.lang()) {
        message(&warning);
    }
    globals.print(&report, render::troops_hit)?;
    Ok(Outcome::failed_if(pack.has_errors()))
}

/// Where a fight takes place.
#[derive(clap::Args)]
struct Ground {
    /// An obstacle across the lane, such as a wall [default: open ground]
    #[arg(long, value_name = "ID")]
    terrain: Option<String>,
    /// Seeds the dice of any ability that rolls them
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
}

#[derive(clap::Args)]
struct FightArgs {
    #[command(flatten)]
    on: PackArg,
    /// An army; give it twice. A troop with no number stands for 1
    #[arg(long, value_name = "ID:N[,ID:N...]", required = true)]
    army: Vec<String>,
    /// Find how many it takes to win; the first army is then one troop with no number
    #[arg(long)]
    break_even: bool,
    #[command(flatten)]
    ground: Ground,
}

#[derive(clap::Args)]
struct CountersArgs {
    #[command(flatten)]
    on: PackArg,
    /// What to beat. A troop with no number stands for 10
    #[arg(value_name = "ID[:N][,ID:N...]")]
    army: String,
    /// Try only this faction's troops
    #[arg(long, value_name = "ID")]
    faction: Option<String>,
    /// What to rank by
    #[arg(long, value_enum, default_value = "cost")]
    by: CounterOrder,
    #[command(flatten)]
    ground: Ground,
}

fn fight(args: &FightArgs, globals: &Globals) -> anyhow::Result<Outcome> {
    let pack = globals.load(&args.on.pack)?;
    let mut request = query::TroopsFightRequest::new(args.army.clone());
    request.break_even = args.break_even;
    request.terrain = args.ground.terrain.clone();
    request.seed = args.ground.seed;
    globals.answer(&pack, &request, query::troops_fight, render::troops_fight)
}

fn counters(args: &CountersArgs, globals: &Globals) -> anyhow::Result<Outcome> {
    let pack = globals.load(&args.on.pack)?;
    let mut request = query::TroopsCountersRequest::new(&args.army);
    request.faction = args.faction.clone();
    request.by = args.by;
    request.terrain = args.ground.terrain.clone();
    request.seed = args.ground.seed;
    globals.answer(&pack, &request, query::troops_counters, render::troops_counters)
}

#[derive(clap::Args)]
struct ReportArgs {
    #[command(flatten)]
    on: PackArg,
    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write one part as CSV [default for a file that ends in .csv: matchups]
    #[arg(long, value_enum, value_name = "PART", num_args = 0..=1, default_missing_value = "matchups")]
    csv: Option<TroopsReportPart>,
    #[command(flatten)]
    csv_style: StyleArgs,
    /// Only this faction's troops and buildings; repeat it for more
    #[arg(long, value_name = "ID")]
    faction: Vec<String>,
}

fn report(args: &ReportArgs, globals: &Globals) -> anyhow::Result<Outcome> {
    let lang = globals.lang();
    let wants_json = globals.format == Format::Json;
    let mut request = query::TroopsReportRequest::new();
    request.faction = args.faction.clone();
    let extension = args.out.as_ref().and_then(|path| path.extension());
    let is_csv_file = extension.is_some_and(|extension| extension.eq_ignore_ascii_case("csv"));
    request.only = args.csv.or(is_csv_file.then_some(TroopsReportPart::Matchups));
    if wants_json && request.only.is_some() {
        let reason = text!("choose either CSV or `--format json`", "elige entre CSV y `--format json`");
        return Err(Failure(reason).into());
    }
    let pack = globals.load(&args.on.pack)?;
    let path = args.out.as_deref().filter(|path| path.as_os_str() != "-");
    let mut reports = Reports::plan(path, &Inputs::of([&pack]), lang)?;
    let report = query::troops_report(&pack, &request, &with_percent_bar(globals.context()))?;

    let content = match request.only {
        Some(part) => {
            // A file may be opened in Excel, which misreads accents without the byte order mark.
            let write = if path.is_some() { csv::write_marked } else { csv::write };
            write(&render::troops_csv_rows(&report, part), args.csv_style.style())
        }
        None if wants_json => serde_json::to_string(&report)? + "\n",
        None => render::troops_report_page(&report, lang),
    };
    if let Some(path) = path {
        reports.write(path, &content);
        reports.finish()?;
        message(&safe(text!("wrote {}", "se ha escrito {}", path.display()).get(lang)));
    } else {
        print_text(&content)?;
    }
    if request.only.is_some() {
        if let Some(note) = render::troops_csv_note(&report, lang) {
            message(&note);
        }
        args.csv_style.offer(lang);
    }
    Ok(Outcome::failed_if(pack.has_errors()))
}
