//! `rulepack battle play`: the user plays the first side against a policy.
//!
//! - No input stops it but `quit` or the end of input, and a refused order changes nothing.
//! - Saving is atomic, and replaces no file but a saved battle or an empty one.

mod players;

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rulepack::Pack;
use rulepack::pbs::{Text, text};
use rulepack::query::{BattlePlayRequest, PlaySession};
use rulepack::rules::battle::Policy;

use self::players::{Order, Player, Program, Terminal};
use crate::cli::common::{Failure, Format, Globals, Outcome};
use crate::cli::input::read_text;
use crate::cli::output::write_file;
use crate::cli::teams::{self, TermsArgs};

#[derive(clap::Args)]
pub struct Args {
    /// A pack's folder, a game's folder or its PBS folder
    #[arg(default_value = ".")]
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
    /// How the foe chooses: random, greedy, search or trainer
    #[arg(long, default_value = "greedy", value_parser = teams::policy)]
    policy: Policy,
    /// Decides every roll [default: from the clock]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    terms: TermsArgs,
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

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let pack = globals.load(&args.pack)?;
    let session = open(args, &pack)?;
    match globals.format {
        Format::Text => play(args, session, &mut Terminal::new(globals.lang()))?,
        Format::Json => play(args, session, &mut Program::new(globals.lang()))?,
    }
    Ok(Outcome::failed_if(pack.has_errors()))
}

fn open(args: &Args, pack: &Pack) -> anyhow::Result<PlaySession> {
    let rules = pack.playable_rules()?;
    if let Some(path) = &args.resume {
        let resumed = PlaySession::resume(rules, &read_text(path)?, args.migrate);
        return Ok(resumed.map_err(|error| Failure(error.text().prefixed(format!("{}: ", path.display()))))?);
    }
    let clock = || SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.subsec_micros().into());
    let mut request = BattlePlayRequest::default();
    request.player = args.player.as_deref().map(teams::source).transpose()?;
    request.foe = args.foe.as_deref().map(teams::source).transpose()?;
    request.wild = args.wild.clone();
    request.bag = args.bag.clone();
    request.policy = args.policy;
    request.seed = args.seed.unwrap_or_else(clock);
    request.terms = args.terms.terms();
    Ok(PlaySession::start(rules, &request)?)
}

fn play(args: &Args, mut session: PlaySession, player: &mut dyn Player) -> anyhow::Result<()> {
    // A file that cannot be written is better known before the battle than after.
    if let Some(path) = &args.save {
        save(&session, path)?;
    }
    player.tell(&session)?;
    // The file that `save` uses if it is given no name.
    let mut usual_file = args.save.clone().or(args.resume.clone());
    // The file that holds the battle as it stands.
    let mut saved_in = usual_file.clone();
    while !session.is_over() {
        match player.ask(&session)? {
            Order::Quit => return player.remark(&farewell(saved_in)),
            Order::Save(named) => {
                let Some(path) = named.or(usual_file.clone()) else {
                    player
                        .refuse(&text!("name a file: `save FILE`", "indica un archivo: `guardar ARCHIVO`"))?;
                    continue;
                };
                if try_to_save(&session, &path, player)? {
                    player.remark(&text!("Saved in {}.", "Guardado en {}.", path.display()))?;
                    saved_in = Some(path.clone());
                    usual_file = Some(path);
                }
            }
            Order::Answer(answer) => {
                if let Some(reason) = session.answer(&answer)? {
                    player.refuse(&reason)?;
                    continue;
                }
                player.tell(&session)?;
                saved_in = match &args.save {
                    Some(path) if !session.is_over() && try_to_save(&session, path, player)? => {
                        Some(path.clone())
                    }
                    _ => None,
                };
            }
        }
    }
    player.finish(&session)
}

fn save(session: &PlaySession, path: &Path) -> Result<(), Failure> {
    let is_taken = path.metadata().is_ok_and(|file| !file.is_file() || file.len() > 0);
    let is_save = path.is_file() && read_text(path).is_ok_and(|written| PlaySession::is_save(&written));
    if path.as_os_str() == "-" || (is_taken && !is_save) {
        let name = path.display();
        return Err(Failure(text!(
            "{name} is not a saved battle, so it is left alone; name another file",
            "{name} no es un combate guardado, así que no se toca; indica otro archivo"
        )));
    }
    write_file(path, &session.save())
}

/// Gives whether it worked. A failure is told, and the battle goes on.
fn try_to_save(session: &PlaySession, path: &Path, player: &mut dyn Player) -> anyhow::Result<bool> {
    let Err(Failure(reason)) = save(session, path) else { return Ok(true) };
    player.refuse(&reason)?;
    Ok(false)
}

fn farewell(saved_in: Option<PathBuf>) -> Text {
    match saved_in {
        Some(path) => text!(
            "The battle stops here. Go on with it with --resume {}",
            "El combate se detiene aquí. Puedes seguir con --resume {}",
            path.display()
        ),
        None => text!("The battle stops here, unsaved.", "El combate se detiene aquí, sin guardar."),
    }
}
