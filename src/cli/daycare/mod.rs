//! `rulepack daycare`: a seeded walk, the counter's menu, and scripted visits.

mod play;
mod script;

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use rulepack::pbs::{Lang, text};
use rulepack::protocol::day_care::{MAX_STEPS, event_json, state_json};
use rulepack::rules::Rules;
use rulepack::rules::breeding::{BreedingError, DayCare};
use serde_json::{Value, json};

use super::breed::parent::{self, PlayerArgs, SYNTAX};
use super::breed::worded;
use super::common::{Format, Globals, Outcome, stdout};
use super::render::safe;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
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

#[derive(clap::Subcommand)]
enum Command {
    /// Deposit one or two creatures, walk, and print what happens
    #[command(after_help = SYNTAX)]
    Walk {
        /// A pack's folder, a game's folder, or its PBS folder
        pack: PathBuf,
        /// Who to deposit
        #[arg(value_name = "CREATURE", required = true)]
        deposit: Vec<String>,
        /// How far to walk
        #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(..=MAX_STEPS))]
        steps: u64,
        /// Leave eggs waiting. Otherwise each is collected while the party has room
        #[arg(long)]
        leave_eggs: bool,
        #[command(flatten)]
        start: Start,
    },
    /// Use the counter's menu, and keep the day care in a file
    #[command(after_help = SYNTAX)]
    Play {
        /// A pack's folder, a game's folder, or its PBS folder
        pack: PathBuf,
        /// The save file. It is made if there is none, and the other options apply only then
        #[arg(long, value_name = "FILE")]
        save: PathBuf,
        #[command(flatten)]
        start: Start,
    },
    /// Run visits that are given as JSON Lines, and print the states as JSON Lines
    Run {
        /// A pack's folder, a game's folder, or its PBS folder
        pack: PathBuf,
        /// The visits, or - for standard input
        file: PathBuf,
    },
}

impl Start {
    fn open(&self, rules: &Arc<Rules>, deposit: &[String]) -> anyhow::Result<DayCare> {
        let mut care = DayCare::new(rules, &self.player.player(), self.seed)?;
        for typed in deposit {
            let member = care.join(&parent::parse(rules.data(), typed)?)?;
            care.deposit(member)?;
        }
        for typed in &self.party {
            care.join(&parent::parse(rules.data(), typed)?)?;
        }
        Ok(care)
    }
}

pub fn run(Args { command }: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let (Command::Walk { pack, .. } | Command::Play { pack, .. } | Command::Run { pack, .. }) = command;
    let pack = globals.load(pack)?;
    let Some(rules) = &pack.rules else { return Ok(Outcome::Failed) };
    let (mut out, lang) = (stdout(), globals.lang());
    let all_ran = match command {
        Command::Walk { deposit, steps, leave_eggs, start, .. } => start
            .open(rules, deposit)
            .and_then(|care| walk(care, *steps, !leave_eggs, &mut out, globals))
            .map(|()| true),
        Command::Play { save, start, .. } => play::run(rules, save, start, &mut out, lang).map(|()| true),
        Command::Run { file, .. } => script::run(rules, file, &mut out, lang),
    };
    out.flush()?;
    Ok(Outcome::failed_if(!all_ran.map_err(worded)? || pack.has_errors()))
}

fn walk(
    mut care: DayCare,
    steps: u64,
    mut collects: bool,
    out: &mut impl Write,
    globals: &Globals,
) -> anyhow::Result<()> {
    let (lang, mut timeline) = (globals.lang(), Vec::new());
    while care.steps() < steps {
        let events = care.walk_until(steps - care.steps(), |care| collects && care.egg_waiting())?;
        timeline.extend(events.iter().map(|event| event_json(event, lang)));
        match (collects && care.egg_waiting()).then(|| care.collect()) {
            Some(Ok(egg)) => {
                let shown = parent::describe(&egg, lang);
                let text = text!("You collect it: {shown}.", "Lo recoges: {shown}.");
                timeline.push(
                    json!({"step": care.steps(), "event": "Collected", "egg": egg, "text": text.get(lang)}),
                );
            }
            Some(Err(BreedingError::PartyFull)) => collects = false,
            Some(Err(error)) => return Err(error.into()),
            None => {}
        }
    }
    if globals.format == Format::Json {
        return Ok(writeln!(out, "{}", state_json(&care, timeline))?);
    }
    timeline.iter().try_for_each(|event| write_event(event, out))?;
    Ok(write_state(&care, out, lang)?)
}

fn write_event(event: &Value, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{:>9}  {}", event["step"].to_string(), safe(event["text"].as_str().unwrap_or_default()))
}

fn write_state(care: &DayCare, out: &mut impl Write, lang: Lang) -> io::Result<()> {
    let steps = care.steps();
    let mut lines = vec![text!("Day care, after {steps} steps:", "Guardería, tras {steps} pasos:")];
    for (number, slot) in (1..).zip(care.slots()) {
        lines.push(match slot.map(|slot| (parent::describe(&slot.creature, lang), slot.fee)) {
            Some((who, fee)) => text!("  {number}. {who}; fee {fee}", "  {number}. {who}; tarifa {fee}"),
            None => text!("  {number}. empty", "  {number}. libre"),
        });
    }
    lines.extend(care.egg_waiting().then(|| text!("  An egg is waiting.", "  Hay un huevo esperando.")));
    let party = care.party();
    lines.extend((!party.is_empty()).then(|| text!("Party:", "Equipo:")));
    for (number, who) in (1..).zip(party.iter().map(|member| parent::describe(member, lang))) {
        lines.push(text!("  {number}. {who}", "  {number}. {who}"));
    }
    lines.iter().try_for_each(|line| writeln!(out, "{}", safe(line.get(lang))))
}
