//! `rulepack battle play`: the user plays the first side against a policy.
//!
//! - It reads and writes whole lines, so it works in any terminal and through a pipe.
//! - No input stops it but `quit` or the end of input, and a refused order changes nothing.

mod menus;
mod protocol;
mod screen;
mod session;
mod words;

use std::io::{BufRead, Read};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use rulepack::pbs::{Data, Text, text};
use rulepack::rules::Rules;
use rulepack::rules::battle::{BattleError, BattleKind, Choice, Event, Policy, Request, Team};

use self::session::{Session, Table};
use super::{narrate, watch};
use crate::cli::common::{Failure, Format, Globals, Outcome};
use crate::cli::damage::creature;
use crate::cli::teams::{self, Entrant, Terms};

/// The longest line of input that is kept, in bytes.
const MAX_LINE: u64 = 1 << 16;

#[derive(clap::Args)]
pub struct Args {
    /// A pack's folder, a game's folder or its PBS folder
    pack: PathBuf,
    /// The trainer to face, as `TYPE,Name` or just `Name` [default: the one nearest in level to you]
    foe: Option<String>,
    /// The trainer whose team and bag you take [default: the one nearest in level to the foe]
    #[arg(long = "as", value_name = "TRAINER")]
    player: Option<String>,
    /// Face a wild creature instead, written as in a scenario; repeat it for two or three
    #[arg(long, value_name = "CREATURE", conflicts_with_all = ["foe", "size"])]
    wild: Vec<String>,
    /// More items for your bag
    #[arg(long, value_name = "ITEM[:N],..", value_delimiter = ',')]
    bag: Vec<String>,
    /// How the foe chooses: random, greedy or search
    #[arg(long, default_value = "greedy", value_parser = watch::policy)]
    policy: Policy,
    /// Decides every roll [default: from the clock]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    terms: Terms,
    /// Save the battle to this file each time that it waits for you
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on with a saved battle
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["foe", "player", "wild", "bag", "policy", "seed", "size", "level"])]
    resume: Option<PathBuf>,
    /// Go on with it even if records or rules that it uses have changed
    #[arg(long, requires = "resume")]
    migrate: bool,
}

/// What the player answers.
enum Order {
    Choices(Vec<Choice>),
    Send(usize),
    Save(Option<PathBuf>),
    Quit,
}

/// A way of talking to the player.
trait Player {
    /// Tells what has just happened.
    fn tell(&mut self, session: &Session, events: &[Event]) -> anyhow::Result<()>;
    /// Gets the answer to what the battle is waiting for.
    fn ask(&mut self, session: &Session) -> anyhow::Result<Order>;
    fn refuse(&mut self, reason: &Text) -> anyhow::Result<()>;
    fn remark(&mut self, remark: &Text) -> anyhow::Result<()>;
    /// Tells how it ended.
    fn finish(&mut self, session: &Session) -> anyhow::Result<()>;
}

/// The next line of standard input, trimmed, or nothing at its end.
fn read_line() -> Option<String> {
    if crate::cli::common::stdout_is_closed() {
        return None;
    }
    let (mut input, mut line) = (std::io::stdin().lock(), Vec::new());
    let length = input.by_ref().take(MAX_LINE).read_until(b'\n', &mut line).ok()?;
    if length as u64 == MAX_LINE && line.last() != Some(&b'\n') {
        input.skip_until(b'\n').ok()?;
    }
    (length > 0).then(|| String::from_utf8_lossy(&line).trim_start_matches('\u{FEFF}').trim().to_owned())
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let (pack, lang) = (globals.load(&args.pack)?, globals.lang());
    let Some(rules) = &pack.rules else { return Ok(Outcome::Failed) };
    let played = match globals.format {
        Format::Text => play(args, rules, &mut menus::Terminal::new(lang)),
        _ => play(args, rules, &mut protocol::Protocol::new(lang)),
    };
    narrate::conclude(played.map(|()| Outcome::failed_if(pack.has_errors())), lang)
}

fn begin(args: &Args, rules: &Arc<Rules>) -> anyhow::Result<(Session, Vec<Event>)> {
    let clock = || SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.subsec_micros().into());
    let (data, seed) = (rules.data(), args.seed.unwrap_or_else(clock));
    let [player, mut foe] = teams::pair(rules, [args.player.as_deref(), args.foe.as_deref()], seed)?;
    let mut terms = args.terms;
    if !args.wild.is_empty() {
        let wild = args.wild.iter().map(|typed| creature(data, typed)).collect::<Result<Vec<_>, _>>()?;
        let names: Vec<_> = wild.iter().map(|it| it.species.as_str()).collect();
        (foe.name, terms.size) = (names.join(", "), u8::try_from(wild.len()).ok());
        foe.team = Team::new(wild);
    }
    let mut setup = terms.setup([&player.team, &foe.team]);
    if !args.wild.is_empty() {
        (setup.kind, setup.sides[1].slots) = (BattleKind::Wild, Some(args.wild.len()));
    }
    let mut table = Table::new([player.name.clone(), foe.name], args.policy, seed);
    fill_bag(&mut table, &player, &args.bag, data)?;
    Ok(Session::start(rules, setup, table)?)
}

fn fill_bag(table: &mut Table, player: &Entrant, more: &[String], data: &Data) -> Result<(), Failure> {
    for typed in player.items.iter().chain(more) {
        let (name, count) = typed.split_once(':').unwrap_or((typed, "1"));
        let item = data.items.find_ignoring_case(name.trim()).ok_or_else(|| match data.items.closest(name) {
            Some(near) => text!(
                "there is no item `{name}`; did you mean `{near}`?",
                "no existe el objeto `{name}`; ¿querías decir `{near}`?"
            ),
            None => text!(
                "there is no item `{name}` in this pack",
                "en este paquete no existe el objeto `{name}`"
            ),
        });
        let count = count.trim().parse::<u32>().map_err(|_| {
            text!("in `{typed}`, a whole number goes after `:`", "en `{typed}`, tras `:` va un número entero")
        });
        let held = table.bag.entry(data.items.key(item.map_err(Failure)?).to_owned()).or_default();
        *held = held.saturating_add(count.map_err(Failure)?);
    }
    Ok(())
}

fn play(args: &Args, rules: &Arc<Rules>, player: &mut dyn Player) -> anyhow::Result<()> {
    let (mut session, events) = match &args.resume {
        Some(path) => (Session::resume(rules, path, args.migrate)?, Vec::new()),
        None => begin(args, rules)?,
    };
    // A file that cannot be written is better known before the battle than after.
    args.save.iter().try_for_each(|path| session.save(path))?;
    player.tell(&session, &events)?;
    // Where the battle, as it stands, is saved.
    let mut saved = args.save.clone().or(args.resume.clone());
    let mut file = saved.clone();
    while !session.is_over() {
        let stepped = match player.ask(&session)? {
            Order::Choices(choices) => session.submit(&choices),
            Order::Send(member) => session.replace(member),
            Order::Quit => return player.remark(&farewell(saved)),
            Order::Save(named) => {
                if let Some(path) = keep(&session, named.or(file.clone()), player)? {
                    player.remark(&text!("Saved in {}.", "Guardado en {}.", path.display()))?;
                    (saved, file) = (Some(path.clone()), Some(path));
                }
                continue;
            }
        };
        match stepped {
            Ok(events) => player.tell(&session, &events)?,
            Err(BattleError::Illegal { position, reason }) if position % 2 == 0 => {
                player.refuse(&reason)?;
                continue;
            }
            Err(error @ (BattleError::Invalid { .. } | BattleError::OutOfTurn(_))) => {
                player.refuse(&error.text())?;
                continue;
            }
            Err(error) => return Err(error.into()),
        }
        let goes_on = !matches!(session.battle.request(), Request::Over { .. });
        saved =
            if goes_on && args.save.is_some() { keep(&session, args.save.clone(), player)? } else { None };
    }
    player.finish(&session)
}

/// Saves, and gives the file if that worked. A failure is told, and the battle goes on.
fn keep(
    session: &Session,
    path: Option<PathBuf>,
    player: &mut dyn Player,
) -> anyhow::Result<Option<PathBuf>> {
    let unnamed = || Failure(text!("name a file: `save FILE`", "indica un archivo: `guardar ARCHIVO`"));
    match path.ok_or_else(unnamed).and_then(|path| session.save(&path).map(|()| path)) {
        Ok(path) => Ok(Some(path)),
        Err(Failure(reason)) => player.refuse(&reason).map(|()| None),
    }
}

fn farewell(saved: Option<PathBuf>) -> Text {
    match saved {
        Some(path) => text!(
            "The battle stops here. Go on with it with --resume {}",
            "El combate se detiene aquí. Puedes seguir con --resume {}",
            path.display()
        ),
        None => text!("The battle stops here, unsaved.", "El combate se detiene aquí, sin guardar."),
    }
}
