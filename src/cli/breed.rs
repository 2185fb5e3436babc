//! `rulepack breed`: exact odds, real eggs, partners, and chains of parents.

use std::io::Write;
use std::path::{Path, PathBuf};

use rulepack::pbs::text;
use rulepack::query::{self, GivenCreature, PairDefaults};
use rulepack::rules::breeding::Player;
use rulepack::{Pack, render};

use super::common::{self, Failure, Format, Globals, Outcome};
use super::input::{PackArg, json_lines, pack_and_words};
use super::progress::with_percent_bar;

/// How to write a parent, for `--help`.
pub const SYNTAX: &str = "\
A creature is SPECIES[_FORM][:GENDER][@ITEM][,KEY=VALUE...], and GENDER is m or f.
The keys are level, nature, ability, slot, ball, ot, language, moves=A/B/C, ivs=N or ivs=N/N/N/N/N/N, and iv.STAT=N.";

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Show the exact odds of a pair's eggs
    #[command(after_help = SYNTAX)]
    Odds(OddsArgs),
    /// Roll a pair's eggs
    #[command(after_help = SYNTAX)]
    Egg(EggArgs),
    /// List who a species can breed with
    #[command(allow_missing_positional = true)]
    Partners(PartnersArgs),
    /// Find the shortest chain of parents that brings a move to a species
    Chain(ChainArgs),
}

#[derive(clap::Args)]
struct PairArgs {
    #[command(flatten)]
    on: PackArg,
    /// The two parents
    #[arg(num_args = 1..=2, value_name = "PARENT")]
    parents: Vec<String>,
}

#[derive(clap::Args)]
struct OddsArgs {
    #[command(flatten)]
    pair: PairArgs,
    /// Read pairs from a JSON Lines file, or - for standard input
    #[arg(long, value_name = "FILE", conflicts_with = "parents")]
    pairs: Option<PathBuf>,
    /// Also give the chance of an egg like this, as in gender=f,shiny,perfect=5+
    #[arg(long, value_name = "EGG")]
    want: Option<String>,
    #[command(flatten)]
    player: PlayerArgs,
}

#[derive(clap::Args)]
struct EggArgs {
    #[command(flatten)]
    pair: PairArgs,
    /// How many eggs to roll
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u32,
    /// The same seed gives the same eggs
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
    #[command(flatten)]
    player: PlayerArgs,
}

#[derive(clap::Args)]
struct PartnersArgs {
    #[command(flatten)]
    on: PackArg,
    /// A species, or SPECIES_1 for a form
    species: String,
}

#[derive(clap::Args)]
struct ChainArgs {
    #[command(flatten)]
    on: PackArg,
    /// A species, or SPECIES_1 for a form [default: all]
    species: Option<String>,
    /// A move [default: all its egg moves]
    r#move: Option<String>,
    /// Print a Graphviz graph
    #[arg(long)]
    dot: bool,
    #[command(flatten)]
    player: PlayerArgs,
    /// Also use parents that a player cannot get
    #[arg(long)]
    any_parent: bool,
}

#[derive(clap::Args)]
pub struct PlayerArgs {
    /// Items in the player's bag, such as charms
    #[arg(long, value_name = "ITEM", value_delimiter = ',')]
    bag: Vec<String>,
    /// The number of the region
    #[arg(long, value_name = "N", default_value_t)]
    region: u32,
    /// What is underfoot
    #[arg(long, value_name = "ID")]
    environment: Option<String>,
    /// The player's secret ID
    #[arg(long, value_name = "N", default_value_t)]
    secret_id: u32,
}

impl PlayerArgs {
    pub fn player(&self) -> Player {
        let mut player = Player::default();
        player.items = self.bag.clone();
        player.region = self.region;
        player.environment = self.environment.clone();
        player.secret_id = self.secret_id;
        player
    }
}

impl PairArgs {
    fn load(&self, globals: &Globals) -> anyhow::Result<(Pack, [GivenCreature; 2])> {
        let (path, parents) = pack_and_words(&self.on.pack, &self.parents, 2);
        let pack = globals.load(&path)?;
        let [one, other] = &parents[..] else {
            let reason = text!(
                "name two parents after the pack, as in `SPECIES:f SPECIES:m`",
                "indica dos progenitores después del paquete, como en `ESPECIE:f ESPECIE:m`"
            );
            return Err(Failure(reason).into());
        };
        Ok((pack, [one.as_str().into(), other.as_str().into()]))
    }
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    match &args.command {
        Command::Odds(args) => match &args.pairs {
            Some(file) => odds_of_file(args, file, globals),
            None => odds(args, globals),
        },
        Command::Egg(args) => eggs(args, globals),
        Command::Partners(args) => partners(args, globals),
        Command::Chain(args) => chain(args, globals),
    }
}

fn odds(args: &OddsArgs, globals: &Globals) -> anyhow::Result<Outcome> {
    let (pack, parents) = args.pair.load(globals)?;
    let mut request = query::BreedOddsRequest::new(parents);
    request.want = args.want.clone();
    request.player = args.player.player();
    globals.answer(&pack, &request, query::breed_odds, render::breed_odds)
}

/// A bad line gets an error, and the others still run.
fn odds_of_file(args: &OddsArgs, file: &Path, globals: &Globals) -> anyhow::Result<Outcome> {
    let pack = globals.load(&args.pair.on.pack)?;
    pack.playable_rules()?;
    let context = globals.context();
    let mut defaults = PairDefaults::default();
    defaults.want = args.want.clone();
    defaults.player = Some(args.player.player());
    let mut failed = pack.has_errors();
    for line in json_lines(file)? {
        let answer = query::breed_odds_of_line(&pack, &line, &defaults, &context);
        failed |= answer.is_err();
        match answer {
            Ok(report) => globals.print(&report, |report, lang| render::breed_odds(report, lang) + "\n")?,
            Err(error) if globals.format == Format::Json => common::print_json(&error)?,
            Err(error) => common::report_failure(&error.into(), context.lang()),
        }
    }
    Ok(Outcome::failed_if(failed))
}

fn eggs(args: &EggArgs, globals: &Globals) -> anyhow::Result<Outcome> {
    let (pack, parents) = args.pair.load(globals)?;
    let mut request = query::BreedEggRequest::new(parents);
    request.count = args.count;
    request.seed = args.seed;
    request.player = args.player.player();
    let lang = globals.lang();
    let mut out = common::stdout();
    for rolled in query::breed_each_egg(&pack, &request)?.take_while(|_| !common::stdout_is_closed()) {
        let egg = rolled?;
        match globals.format {
            Format::Json => writeln!(out, "{}", serde_json::to_string(&egg)?)?,
            Format::Text => write!(out, "{}", render::breed_egg(&egg, lang))?,
        }
    }
    out.flush()?;
    Ok(Outcome::failed_if(pack.has_errors()))
}

fn partners(args: &PartnersArgs, globals: &Globals) -> anyhow::Result<Outcome> {
    let pack = globals.load(&args.on.pack)?;
    let request = query::BreedPartnersRequest::new(&args.species);
    globals.answer(&pack, &request, query::breed_partners, render::breed_partners)
}

fn chain(args: &ChainArgs, globals: &Globals) -> anyhow::Result<Outcome> {
    let typed = [args.species.as_slice(), args.r#move.as_slice()].concat();
    let (path, names) = pack_and_words(&args.on.pack, &typed, 2);
    let pack = globals.load(&path)?;
    let mut request = query::BreedChainRequest::new();
    request.species = names.first().cloned();
    request.r#move = names.get(1).cloned();
    request.player = args.player.player();
    request.any_parent = args.any_parent;
    let report = query::breed_chain(&pack, &request, &with_percent_bar(globals.context()))?;
    if args.dot {
        for note in render::breed_chain_notes(&report, globals.lang()).lines() {
            common::message(note);
        }
        common::print_text(&render::breed_chain_graph(&report, globals.lang()))?;
    } else {
        globals.print(&report, render::breed_chain)?;
    }
    Ok(Outcome::failed_if(pack.has_errors()))
}
