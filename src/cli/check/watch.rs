//! `check --watch`: checks again whenever a file changes.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::Duration;

use rulepack::Pack;
use rulepack::check::Stamp;
use rulepack::pbs::text;

use super::{Args, load_and_check, print};
use crate::cli::common::{self, Globals, Outcome, Output};

/// How often it looks for changes.
const POLL: Duration = Duration::from_millis(400);
const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

/// Once it has started, a pack that cannot be loaded is reported and waited on, as the next save may correct it.
pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let (first_pack, _) = load_and_check(args, globals)?;
    let mut paths = watched(args, &first_pack);
    drop(first_pack);
    loop {
        // The stamp comes first, so that a save during the check brings another.
        let stamp = Stamp::take(&paths);
        if globals.output == Output::Text && common::use_colour(&io::stdout()) && io::stderr().is_terminal() {
            write!(io::stderr(), "{CLEAR_SCREEN}")?;
        }
        match load_and_check(args, globals) {
            Ok((pack, report)) => {
                print(&report, &pack, globals)?;
                paths = watched(args, &pack);
            }
            Err(error) => common::report_failure(&error, globals.lang()),
        }
        if common::stdout_is_closed() {
            return Ok(Outcome::Done);
        }
        let waiting = text!("waiting for changes; Ctrl+C stops", "esperando cambios; Ctrl+C para salir");
        common::message(waiting.get(globals.lang()));
        while Stamp::take(&paths) == stamp {
            std::thread::sleep(POLL);
        }
    }
}

fn watched(args: &Args, pack: &Pack) -> Vec<PathBuf> {
    let mut paths = vec![args.pack.clone()];
    paths.extend(args.baseline.clone());
    paths.extend(args.config.clone());
    paths.extend(pack.stack.layers.iter().filter_map(|layer| layer.folder.clone()));
    paths
}
