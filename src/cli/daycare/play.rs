//! `rulepack daycare play`: the counter's menu, one command a line.
//!
//! - The file is replaced whole after each change. One that cannot be read as a save is never overwritten.

use std::io::{self, BufRead, Write};
use std::path::Path;
use std::sync::Arc;

use rulepack::pbs::{Lang, Text, text};
use rulepack::protocol::day_care::{Action, event_json};
use rulepack::rules::Rules;
use rulepack::rules::breeding::{BreedingError, DayCare};

use super::Start;
use super::show::{write_event, write_state};
use crate::cli::breed::parent;
use crate::cli::common::Failure;
use crate::cli::input::read_text;
use crate::cli::output::write_file;
use crate::cli::render::safe;

fn menu() -> Text {
    text!(
        "Commands: add CREATURE, deposit N, walk STEPS, collect, withdraw N, release N, look, quit",
        "Órdenes: añadir CRIATURA, dejar N, caminar PASOS, recoger, retirar N, liberar N, ver, salir"
    )
}

fn load(rules: &Arc<Rules>, path: &Path, migrate: bool) -> Result<DayCare, Failure> {
    let name = path.display();
    let save = serde_json::from_str(&read_text(path)?).map_err(|error| {
        Failure(text!(
            "{name} is cut off or is not a saved day care ({error}); use an earlier copy, or name another file",
            "{name} está cortado o no es una guardería guardada ({error}); usa una copia anterior o indica otro archivo"
        ))
    })?;
    let loaded = if migrate { DayCare::migrate(rules, &save) } else { DayCare::load(rules, &save) };
    loaded.map_err(|error| {
        let flag = if error == BreedingError::OtherPack { " (`--migrate`)" } else { "" };
        let Text { en, es } = error.text();
        Failure(text!("{name}: {en}{flag}", "{name}: {es}{flag}"))
    })
}

fn store(care: &DayCare, path: &Path) -> Result<(), Failure> {
    write_file(path, &format!("{:#}", serde_json::json!(care.save())))
}

/// The action of a command that changes something. The numbers shown count from 1.
fn action(rules: &Rules, verb: &str, rest: &str) -> Result<Action, Text> {
    let place = || rest.parse::<usize>().ok().and_then(|number| number.checked_sub(1)).ok_or_else(menu);
    Ok(match verb {
        "add" | "añadir" => {
            Action::Join(Box::new(parent::parse(rules.data(), rest).map_err(|failure| failure.0)?))
        }
        "deposit" | "dejar" => Action::Deposit(place()?),
        "withdraw" | "retirar" => Action::Withdraw(place()?),
        "release" | "liberar" => Action::Release(place()?),
        "walk" | "caminar" => Action::Walk(rest.parse().map_err(|_| menu())?),
        "collect" | "recoger" => Action::Collect,
        _ => return Err(menu()),
    })
}

pub fn run(
    rules: &Arc<Rules>,
    path: &Path,
    migrate: bool,
    start: &Start,
    out: &mut impl Write,
    lang: Lang,
) -> anyhow::Result<()> {
    let mut care = if path.try_exists()? { load(rules, path, migrate)? } else { start.open(rules, &[])? };
    store(&care, path)?;
    write_state(&care, out, lang)?;
    writeln!(out, "{}", menu().get(lang))?;
    let mut lines = io::stdin().lock().split(b'\n');
    loop {
        write!(out, "> ")?;
        out.flush()?;
        if crate::cli::common::stdout_is_closed() {
            return Ok(());
        }
        let Some(line) = lines.next().transpose()? else { return Ok(writeln!(out)?) };
        let line = String::from_utf8_lossy(&line);
        let (verb, rest) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        match verb.to_lowercase().as_str() {
            "quit" | "salir" => return Ok(()),
            "look" | "ver" | "" => {}
            verb => {
                let slots = care.slots();
                let done = action(rules, verb, rest.trim())
                    .and_then(|action| Ok((action.apply(&mut care).map_err(|error| error.text())?, action)));
                let (events, action) = match done {
                    Ok(done) => done,
                    Err(refusal) => {
                        writeln!(out, "{}", safe(refusal.get(lang)))?;
                        continue;
                    }
                };
                store(&care, path)?;
                events.iter().try_for_each(|event| write_event(&event_json(event, lang), out))?;
                if let Action::Withdraw(slot) = action
                    && let Some(fee) = slots[slot].as_ref().map(|boarder| boarder.fee)
                {
                    writeln!(out, "{}", text!("You pay {fee}.", "Pagas {fee}.").get(lang))?;
                }
            }
        }
        write_state(&care, out, lang)?;
    }
}
