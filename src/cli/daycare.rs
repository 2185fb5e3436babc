//! `rulepack daycare`: a seeded walk, the counter's menu, and scripted visits.
//!
//! - The menu replaces its save file whole after each change. One that is not a save is never overwritten.

use std::io::{self, BufRead};
use std::path::PathBuf;

use rulepack::query::{
    self, DayCareVisitor, DaycarePlayRequest, DaycareWalkRequest, GivenCreature, QueryError,
};
use rulepack::render;
use rulepack::rules::breeding::{BreedingError, DayCare};

use super::breed::{PlayerArgs, SYNTAX};
use super::common::{Failure, Format, Globals, Outcome, print_json, print_text, stdout_is_closed};
use super::input::{PackArg, json_lines, pack_and_words, read_text};
use super::output::write_file;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Deposit one or two creatures, walk, and print what happens
    #[command(after_help = SYNTAX)]
    Walk(WalkArgs),
    /// Use the counter's menu, and keep the day care in a file
    #[command(after_help = SYNTAX)]
    Play(PlayArgs),
    /// Run visits that are given as JSON Lines, and print the states as JSON Lines
    #[command(allow_missing_positional = true)]
    Run(RunArgs),
}

#[derive(clap::Args)]
struct Start {
    /// A creature in the party; repeat it for more
    #[arg(long, value_name = "CREATURE")]
    party: Vec<String>,
    /// The same seed gives the same walk
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
    #[command(flatten)]
    player: PlayerArgs,
}

#[derive(clap::Args)]
struct WalkArgs {
    #[command(flatten)]
    on: PackArg,
    /// Who to deposit
    #[arg(value_name = "CREATURE")]
    deposit: Vec<String>,
    /// How far to walk
    #[arg(long, value_name = "N", default_value_t = DaycareWalkRequest::USUAL_STEPS)]
    #[arg(value_parser = clap::value_parser!(u64).range(..=DayCare::LONGEST_WALK))]
    steps: u64,
    /// Leave eggs waiting. Otherwise each is collected while the party has room
    #[arg(long)]
    leave_eggs: bool,
    #[command(flatten)]
    start: Start,
}

#[derive(clap::Args)]
struct PlayArgs {
    #[command(flatten)]
    on: PackArg,
    /// The save file. It is made if there is none, and only then do the party, the seed and the player apply
    #[arg(long, value_name = "FILE")]
    save: PathBuf,
    /// Carry on with a save that was made before the pack or its rules changed
    #[arg(long)]
    migrate: bool,
    #[command(flatten)]
    start: Start,
}

#[derive(clap::Args)]
struct RunArgs {
    #[command(flatten)]
    on: PackArg,
    /// The visits, or - for standard input
    file: PathBuf,
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    match &args.command {
        Command::Walk(args) => walk(args, globals),
        Command::Play(args) => play(args, globals),
        Command::Run(args) => run_visits(args, globals),
    }
}

fn creatures(typed: &[String]) -> Vec<GivenCreature> {
    typed.iter().map(|creature| creature.as_str().into()).collect()
}

fn walk(args: &WalkArgs, globals: &Globals) -> anyhow::Result<Outcome> {
    // The rules decide how many can be deposited.
    let (path, deposit) = pack_and_words(&args.on.pack, &args.deposit, usize::MAX);
    let pack = globals.load(&path)?;
    let mut request = DaycareWalkRequest::new(creatures(&deposit));
    request.steps = args.steps;
    request.leave_eggs = args.leave_eggs;
    request.party = creatures(&args.start.party);
    request.seed = args.start.seed;
    request.player = args.start.player.player();
    globals.answer(&pack, &request, query::daycare_walk, render::daycare_walk)
}

/// A bad line gets an error, and the others still run.
fn run_visits(args: &RunArgs, globals: &Globals) -> anyhow::Result<Outcome> {
    let pack = globals.load(&args.on.pack)?;
    pack.playable_rules()?;
    let context = globals.context();
    let mut failed = pack.has_errors();
    for line in json_lines(&args.file)? {
        match query::daycare_run_line(&pack, &line, &context) {
            Ok(report) => print_json(&report)?,
            Err(error) => {
                print_json(&error)?;
                failed = true;
            }
        }
    }
    Ok(Outcome::failed_if(failed))
}

fn play(args: &PlayArgs, globals: &Globals) -> anyhow::Result<Outcome> {
    let pack = globals.load(&args.on.pack)?;
    let mut request = DaycarePlayRequest::new();
    if args.save.try_exists()? {
        request.save = Some(read_text(&args.save)?);
    }
    request.migrate = args.migrate;
    request.party = creatures(&args.start.party);
    request.seed = args.start.seed;
    request.player = args.start.player.player();
    let mut visitor = match DayCareVisitor::open(&pack, &request) {
        Err(QueryError::Breeding(BreedingError::Save(reason))) => {
            return Err(Failure(reason.prefixed(format!("{}: ", args.save.display()))).into());
        }
        opened => opened?,
    };
    write_file(&args.save, &visitor.save())?;

    let context = globals.context();
    globals.print(&visitor.look(&context), render::daycare_reply)?;
    prompt(&format!("{}\n> ", query::daycare_menu().get(context.lang())), globals)?;
    let mut lines = io::stdin().lock().split(b'\n');
    while !stdout_is_closed() {
        let Some(line) = lines.next().transpose()? else {
            prompt("\n", globals)?;
            break;
        };
        let Some(reply) = visitor.command(&String::from_utf8_lossy(&line), &context)? else { break };
        if reply.changed {
            write_file(&args.save, &visitor.save())?;
        }
        globals.print(&reply, render::daycare_reply)?;
        prompt("> ", globals)?;
    }
    Ok(Outcome::failed_if(pack.has_errors()))
}

/// Writes what only a person needs, and so nothing between lines of JSON.
fn prompt(words: &str, globals: &Globals) -> io::Result<()> {
    if globals.format == Format::Text { print_text(words) } else { Ok(()) }
}
