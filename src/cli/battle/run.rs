//! `rulepack battle run`: plays scripted battles, one to a line. A bad line never stops the others.

use std::path::PathBuf;

use rulepack::pbs::Text;
use rulepack::query::{self, BattleRunReport, BattleRunRequest};
use rulepack::render;
use rulepack::rules::battle::{Policy, Script};

use crate::cli::common::{Format, Globals, Outcome};
use crate::cli::input::json_lines;

#[derive(clap::Args)]
#[command(allow_missing_positional = true)]
pub struct Args {
    /// A pack's folder, a game's folder or its PBS folder
    #[arg(default_value = ".")]
    pack: PathBuf,
    /// The battles, as JSON Lines; `-` is standard input
    file: PathBuf,
    /// Show every event with the effect that caused it
    #[arg(long)]
    log: bool,
    /// Also give this policy's chance of each choice for the second side, and its reasons
    #[arg(long, value_name = "POLICY", value_parser = ["trainer"])]
    odds: Option<String>,
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let pack = globals.load(&args.pack)?;
    pack.playable_rules()?;
    let context = globals.context();
    let lang = context.lang();
    let mut failed = pack.has_errors();
    for line in json_lines(&args.file)? {
        let mut report = match line.read::<Script>() {
            Ok(script) => {
                let mut request = BattleRunRequest::new(script);
                request.script_id = line.id();
                request.log = args.log;
                request.odds = args.odds.as_ref().map(|_| Policy::Trainer);
                request.story = !args.log && globals.format == Format::Text;
                query::battle_run(&pack, &request, &context)?
            }
            Err(reason) => BattleRunReport::unreadable(line.id(), reason.text().say(lang)),
        };
        if let Some(error) = &mut report.error {
            *error = line.locate(&Text::same(&*error)).say(lang);
            failed = true;
        }
        globals.print(&report, render::battle_run)?;
    }
    Ok(Outcome::failed_if(failed))
}
