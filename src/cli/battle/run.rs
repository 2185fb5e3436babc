//! `rulepack battle run`: plays scripted battles, one to a line. A bad line never stops the others.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use rulepack::pbs::{Lang, Text, text};
use rulepack::rules::Rules;
use rulepack::rules::battle::{Barred, EventKind, Gap, Script, View};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::narrate;
use crate::cli::common::{Format, Globals, Outcome, stdout};
use crate::cli::input::json_lines;
use crate::cli::render::safe;

#[derive(clap::Args)]
pub struct Args {
    /// A pack's folder, a game's folder or its PBS folder
    pack: PathBuf,
    /// The battles, as JSON Lines; `-` is standard input
    file: PathBuf,
    /// Show every event with the effect that caused it
    #[arg(long)]
    log: bool,
}

#[derive(Default, Serialize)]
struct Answer {
    id: Value,
    states: Vec<State>,
    barred: Vec<Option<BTreeMap<usize, Barred>>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    gaps: Vec<Gap>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    log: Vec<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Serialize)]
struct State {
    #[serde(flatten)]
    view: View,
    used: Vec<(usize, String)>,
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let (pack, lang) = (globals.load(&args.pack)?, globals.lang());
    let Some(rules) = &pack.rules else { return Ok(Outcome::Failed) };
    let (mut out, mut failed) = (stdout(), pack.has_errors());
    for line in json_lines(&args.file)? {
        let mut answer = Answer { id: line.id(), ..Answer::default() };
        let tell = if args.log {
            Some(narrate::log as Teller)
        } else {
            (globals.format == Format::Text).then_some(narrate::story as Teller)
        };
        let script = line.parse(|value| Script::deserialize(value));
        answer.error = script
            .and_then(|script| play(&script, rules, tell, lang, &mut answer))
            .err()
            .map(|error| line.locate(&error).get(lang).into());
        failed |= answer.error.is_some();
        if globals.format == Format::Text {
            print(&answer, lang, &mut out)?;
        } else {
            serde_json::to_writer(&mut out, &answer)?;
            writeln!(out)?;
        }
    }
    out.flush()?;
    Ok(Outcome::failed_if(failed))
}

type Teller = fn(&rulepack::rules::battle::Battle, &[rulepack::rules::battle::Event], Lang) -> Vec<String>;

fn play(
    script: &Script,
    rules: &Arc<Rules>,
    tell: Option<Teller>,
    lang: Lang,
    answer: &mut Answer,
) -> Result<(), Text> {
    let played = script.play(rules.clone(), |battle, played| {
        answer.log.extend(tell.map(|tell| tell(battle, &played.events, lang)));
        answer
            .barred
            .extend((battle.rounds() > 0).then(|| Some(played.barred).filter(|barred| !barred.is_empty())));
        answer.gaps = battle.gaps().to_vec();
        let used = played.events.into_iter().filter_map(|event| match event.kind {
            EventKind::MoveUsed { position, id, .. } => Some((position, id)),
            _ => None,
        });
        let mut view = battle.view();
        // This format has always listed types in alphabetical order, so that states compare simply.
        for active in view.sides.iter_mut().flat_map(|side| side.active.iter_mut().flatten()) {
            active.types.sort();
        }
        answer.states.push(State { view, used: used.collect() });
    });
    played.map(drop).map_err(|error| match (answer.states.len(), error.text()) {
        (0, text) => text,
        (round, Text { en, es }) => text!("round {round}: {en}", "turno {round}: {es}"),
    })
}

fn print(answer: &Answer, lang: Lang, out: &mut impl Write) -> anyhow::Result<()> {
    writeln!(out, "== {}", safe(&answer.id.as_str().map_or_else(|| answer.id.to_string(), String::from)))?;
    for (round, lines) in (0..).zip(&answer.log) {
        writeln!(out, "{}", narrate::heading(round).get(lang))?;
        lines.iter().try_for_each(|line| writeln!(out, "  {line}"))?;
    }
    let ending = answer.states.last().and_then(|state| state.view.outcome).map(narrate::ending);
    for remark in ending.into_iter().chain(narrate::inexact(&answer.gaps)) {
        writeln!(out, "{}", remark.get(lang))?;
    }
    for (index, line) in answer.error.iter().flat_map(|error| error.lines()).enumerate() {
        writeln!(out, "{}{}", if index == 0 { "error: " } else { "" }, safe(line))?;
    }
    Ok(writeln!(out)?)
}
