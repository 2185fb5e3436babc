//! `troops hit`: one hit, and how the rules came to it.

use rulepack::pbs::text;
use rulepack::rules::troops::{Blow, Hit, TroopError, Troops};
use serde_json::json;

use super::{Job, Words, grid};
use crate::cli::common::message;
use crate::cli::render::safe;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The troop or building that strikes, in place of the figures
    #[arg(requires = "defender", conflicts_with_all = ["attack", "armor", "damage", "points", "resistance"])]
    attacker: Option<String>,
    /// The troop or building that is struck
    defender: Option<String>,
    /// The attack type, or `spell`
    #[arg(long, value_name = "TYPE", required_unless_present = "attacker")]
    attack: Option<String>,
    /// The armour type
    #[arg(long, alias = "armour", value_name = "TYPE", required_unless_present = "attacker")]
    armor: Option<String>,
    /// The damage before the table
    #[arg(long, value_name = "N", required_unless_present = "attacker", allow_negative_numbers = true)]
    damage: Option<f64>,
    /// Armour points
    #[arg(long, value_name = "N", default_value_t, allow_negative_numbers = true)]
    points: i32,
    /// Resistance to magic
    #[arg(long, value_name = "PERCENT", default_value = "0", value_parser = percent, allow_negative_numbers = true)]
    resistance: f64,
    /// Show the cell, the armour factor, and the file and line of each rule that set a figure
    #[arg(long)]
    explain: bool,
}

fn percent(typed: &str) -> Result<f64, std::num::ParseFloatError> {
    typed.trim_end_matches('%').parse()
}

fn blow(args: &Args, troops: &Troops) -> Result<Blow, TroopError> {
    if let (Some(attacker), Some(defender)) = (&args.attacker, &args.defender) {
        return Ok(Blow::Troops(troops.find(attacker)?, troops.find(defender)?));
    }
    Ok(Blow::Figures {
        attack: troops.attack_type(args.attack.as_deref().unwrap_or_default())?,
        armor: troops.armor_type(args.armor.as_deref().unwrap_or_default())?,
        damage: args.damage.unwrap_or_default(),
        points: args.points,
        resistance: args.resistance,
    })
}

pub fn run(args: &Args, job: &Job) -> anyhow::Result<()> {
    let (troops, words) = (job.troops, job.words);
    let blow = blow(args, troops)?;
    let hit = troops.hit(blow)?;
    let (mut json, mut lines) = (troops.hit_json(hit.as_ref()), vec![summary(words, blow, hit.as_ref())]);
    let Some(hit) = hit else { return job.answer(json, &lines) };
    let (attack, armor, percent) =
        (words.attack(hit.attack), words.armor(hit.armor), words.number(hit.percent));
    let cell =
        hit.attack.zip(hit.armor).map(|(row, column)| (&troops.rules().data().attack_types[row], column));
    if cell.is_some_and(|(row, column)| row.percent(column).is_none()) {
        message(&safe(&words.say(text!(
            "warning: the table has no cell for {attack} against {armor}, so the rules use {percent}%",
            "aviso: la tabla no tiene casilla para {attack} contra {armor}, así que las reglas usan {percent}%"
        ))));
    }
    if args.explain {
        let sources = troops.rules().sources();
        let written = cell.and_then(|(row, column)| {
            row.cells.get(&column).map(|it| it.1).or(row.default.map(|_| row.span_of("Default")))
        });
        let place = written.map(|span| format!("{}:{}", sources.path(span.file), sources.line(span)));
        let workings = troops.explain(blow)?;
        let points = hit.points;
        let figures = [
            (text!("Damage", "Daño"), words.number(hit.base), String::new()),
            (
                text!("Cell: {attack} against {armor}", "Casilla: {attack} contra {armor}"),
                format!("{percent}%"),
                place.clone().unwrap_or_default(),
            ),
            (text!("Armour points", "Puntos de armadura"), points.to_string(), String::new()),
            (text!("Armour factor", "Factor de armadura"), words.number(hit.factor), String::new()),
        ];
        lines.push(String::new());
        lines.extend(grid::lines(&figures.map(|(label, value, place)| vec![words.say(label), value, place])));
        lines.extend([String::new(), words.say(text!("The rules set:", "Las reglas fijan:"))]);
        let steps = workings.iter().map(|it| {
            vec![it.rule.clone(), format!("{} = {}", it.name, words.number(it.value)), it.place.clone()]
        });
        lines.extend(grid::lines(&Vec::from_iter(steps)));
        json["explanation"] = json!({"cell": place, "workings": workings});
    }
    job.answer(json, &lines)
}

/// The hit in one line.
pub fn summary(words: Words, blow: Blow, hit: Option<&Hit>) -> String {
    let (attack, armor) =
        (words.attack(hit.and_then(|it| it.attack)), words.armor(hit.and_then(|it| it.armor)));
    let (from, on) = match blow {
        Blow::Troops(attacker, defender) => (words.troop(attacker), words.troop(defender)),
        _ => (attack, armor),
    };
    let pair = words.say(text!("{from} on {on}", "{from} contra {on}"));
    let Some(hit) = hit else { return format!("{pair}: {}", words.no_hit()) };
    let damage = words.amount(hit.damage);
    let line = words.say(text!("{pair}: {damage} damage", "{pair}: {damage} de daño"));
    let Some(kill) = hit.kill else { return line };
    let (hits, time) = (kill.hits, words.seconds(kill.seconds));
    words.say(if hits == 1 {
        text!("{line}; 1 hit to kill ({time})", "{line}; mata de 1 golpe ({time})")
    } else {
        text!("{line}; {hits} hits to kill ({time})", "{line}; mata en {hits} golpes ({time})")
    })
}
