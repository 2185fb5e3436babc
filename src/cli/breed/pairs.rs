//! `rulepack breed odds --pairs`: pairs given as JSON Lines. A bad line gets an error, and the others still run.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use rulepack::rules::Rules;
use rulepack::rules::breeding::{Creature, Pairing, Player, Want};
use serde::Deserialize;
use serde_json::json;

use super::odds::Report;
use crate::cli::common::{Format, Globals, message};
use crate::cli::input::json_lines;
use crate::cli::render::safe;

#[derive(Deserialize)]
struct PairLine {
    parents: [Creature; 2],
    player: Option<Player>,
    want: Option<String>,
}

/// Tells whether every line ran. `want` and `player` stand for the lines that have none.
pub fn run(
    rules: &Arc<Rules>,
    file: &Path,
    want: Option<&str>,
    player: &Player,
    out: &mut impl Write,
    globals: &Globals,
) -> anyhow::Result<bool> {
    let (lang, json, mut all_ran) = (globals.lang(), globals.format == Format::Json, true);
    let report = |line: PairLine| {
        let want = line.want.as_deref().or(want).map(|want| Want::parse(rules, want)).transpose()?;
        let player = line.player.as_ref().unwrap_or(player);
        Report::new(Pairing::new(rules, line.parents.each_ref(), player)?, want.as_ref())
    };
    for line in json_lines(file)? {
        let found = line
            .parse(|value| PairLine::deserialize(value))
            .and_then(|pair| report(pair).map_err(|error| error.text()));
        all_ran &= found.is_ok();
        match found.map_err(|error| line.locate(&error)) {
            Ok(report) if json => writeln!(out, "{}", report.json(line.id(), lang))?,
            Ok(report) => report.write(out, lang).and_then(|()| writeln!(out))?,
            Err(error) if json => writeln!(out, "{}", json!({"id": line.id(), "error": error.get(lang)}))?,
            Err(error) => message(&format!("error: {}", safe(error.get(lang)))),
        }
    }
    Ok(all_ran)
}
