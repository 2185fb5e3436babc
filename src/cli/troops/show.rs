//! `troops show`: the sheet of a troop, a building or a faction.

use rulepack::pbs::{Faction, Id, closest, text};
use rulepack::rules::troops::{TroopError, TroopId};
use serde_json::{Value, json};

use super::words::BLANK;
use super::{Job, Words, grid, sheet};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// A troop, a building or a faction [default: list every troop and building]
    name: Option<String>,
}

pub fn run(args: &Args, job: &Job) -> anyhow::Result<()> {
    let (troops, words) = (job.troops, job.words);
    let factions = &troops.rules().data().factions;
    let Some(name) = &args.name else {
        let all = everyone(job)?;
        let json = json!({"factions": Value::from_iter(factions.keys()), "members": sheets(words, &all)?});
        let listed =
            words.list(factions.keys().map(|key| format!("{key} ({})", words.named("Faction", key))));
        let last = words.say(text!("Factions: {listed}", "Facciones: {listed}"));
        return job.answer(json, &[grid::lines(&roster(words, &all)?), vec![String::new(), last]].concat());
    };
    match (troops.find(name), troops.faction(name)) {
        (Ok(troop), _) => {
            let rows = sheet::facts(words, troop)?.into_iter().map(|(label, value)| vec![label, value]);
            let head = heading(&words.troop(troop), troops.key(troop), &troops.record(troop).description);
            job.answer(sheet::to_json(words, troop)?, &[head, grid::lines(&Vec::from_iter(rows))].concat())
        }
        (_, Ok(id)) => faction(job, id),
        (_, Err(error)) if closest(name, factions.keys()).is_some() => Err(error.into()),
        (Err(error), _) => Err(error.into()),
    }
}

/// Every troop and building. A pack without any is an error.
pub fn everyone(job: &Job) -> Result<Vec<TroopId>, TroopError> {
    if job.troops.ids().len() > 0 {
        return Ok(job.troops.ids().collect());
    }
    Err(TroopError::Input(text!(
        "this pack has no troops; write them in PBS/troops.txt, or try the pack `demo`",
        "este paquete no tiene tropas; escríbelas en PBS/troops.txt o prueba el paquete `demo`"
    )))
}

fn heading(name: &str, key: &str, description: &str) -> Vec<String> {
    let lines = [format!("{name} ({key})"), description.to_owned()];
    lines.into_iter().filter(|line| !line.is_empty()).chain([String::new()]).collect()
}

fn faction(job: &Job, id: Id<Faction>) -> anyhow::Result<()> {
    let (words, factions) = (job.words, &job.troops.rules().data().factions);
    let (key, description, members) = (factions.key(id), &factions[id].description, job.troops.members(id));
    let name = words.named("Faction", key);
    let json =
        json!({"id": key, "name": name, "description": description, "members": sheets(words, &members)?});
    job.answer(json, &[heading(&name, key, description), grid::lines(&roster(words, &members)?)].concat())
}

pub fn sheets(words: Words, members: &[TroopId]) -> Result<Value, TroopError> {
    members.iter().map(|&id| sheet::to_json(words, id)).collect()
}

/// A heading, and one row for each member.
pub fn roster(words: Words, members: &[TroopId]) -> Result<Vec<Vec<String>>, TroopError> {
    let mut rows = vec![words.row([
        text!("ID", "ID"),
        text!("Name", "Nombre"),
        text!("Kind", "Clase"),
        text!("Cost", "Coste"),
        text!("Health", "Vida"),
        text!("Armour", "Armadura"),
        text!("Attack", "Ataque"),
        text!("Hits flyers", "Antiaéreo"),
        text!("Strong against", "Fuerte contra"),
    ])];
    for &id in members {
        let (troop, its) = (words.troops.record(id), words.troops.sheet(id)?);
        let kind = match (words.troops.is_building(id), troop.flies) {
            (true, _) => text!("building", "edificio"),
            (_, true) => text!("flying", "voladora"),
            _ => text!("on foot", "a pie"),
        };
        rows.push(vec![
            words.troops.key(id).to_owned(),
            words.troop(id),
            words.say(kind),
            troop.cost.to_string(),
            words.number(troop.hit_points),
            sheet::armor(words, id, &its),
            sheet::attack(words, id, &its).unwrap_or(BLANK.into()),
            words.yes(its.hits_flyers),
            sheet::armor_types(words, &its.strong),
        ]);
    }
    Ok(rows)
}
