//! `rulepack damage`: the exact range of one use of a move, and its chance to knock out.

mod tell;

use std::io::Write;
use std::path::PathBuf;

use rulepack::pbs::{Data, Lang, Text, text};
use rulepack::rules::battle::{BattleError, Blow, Creature, Damage, Explanation, Trial};
use serde_json::{Value, json};

use super::battle::narrate;
use super::common::{Failure, Format, Globals, Outcome, print_json, stdout};
use super::render::safe;
use rulepack::trainers::plain;

#[derive(clap::Args)]
pub struct Args {
    /// A pack's folder, a game's folder or its PBS folder
    pack: PathBuf,
    /// A species, or a creature as in a scenario: "SPECIES, level 30, item ITEM, evs 252"
    attacker: String,
    /// The move's ID or name; the attacker need not know it
    #[arg(value_name = "MOVE")]
    used: String,
    /// A species or a creature, as for the attacker
    defender: String,
    /// The weather before either comes in
    #[arg(long, value_name = "ID")]
    weather: Option<String>,
    /// The terrain before either comes in
    #[arg(long, value_name = "ID")]
    terrain: Option<String>,
    /// The attacker's stages
    #[arg(long, value_name = "STAT=N,..", value_delimiter = ',', value_parser = stage)]
    attacker_stages: Vec<(String, i64)>,
    /// The defender's stages
    #[arg(long, value_name = "STAT=N,..", value_delimiter = ',', value_parser = stage)]
    defender_stages: Vec<(String, i64)>,
    /// Moves that the attacker uses first
    #[arg(long, value_name = "MOVE,..", value_delimiter = ',')]
    attacker_used: Vec<String>,
    /// Moves that the defender uses first, such as one that raises a screen
    #[arg(long, value_name = "MOVE,..", value_delimiter = ',')]
    defender_used: Vec<String>,
    /// Give the defender a copy of itself as an ally
    #[arg(long)]
    double: bool,
    /// The defender has already had its turn
    #[arg(long)]
    second: bool,
    /// Show each multiplier of the strongest hit that is not critical, with the file and line that gave it
    #[arg(long)]
    explain: bool,
    /// Explain the strongest critical hit instead
    #[arg(long, requires = "explain")]
    critical: bool,
    /// Give up after this many paths of the dice [default: 500000]
    #[arg(long, value_name = "N")]
    max_paths: Option<u64>,
}

fn stage(typed: &str) -> Result<(String, i64), &'static str> {
    let parts =
        typed.split_once('=').and_then(|(stat, stage)| Some((stat, stage.trim().parse::<i8>().ok()?)));
    let (stat, stage) = parts.ok_or("write a stat, `=` and a small whole number, as in STAT=-1")?;
    Ok((stat.trim().to_owned(), stage.into()))
}

/// Reads a creature as scenarios write it. Its species may also go by its display name.
fn creature(data: &Data, typed: &str) -> Result<Creature, Failure> {
    let (species, rest) = typed.split_once(',').unwrap_or((typed, ""));
    let species = id_of(species, data.species.keys().zip(data.species.values().map(|it| it.name.as_str())));
    rulepack::scenario::read_creature(&format!("{species},{rest}"), data)
        .map_err(|Text { en, es }| Failure(text!("in `{typed}`: {en}", "en `{typed}`: {es}")))
}

/// The ID that `typed` is, or else the first whose name it is.
fn id_of<'a>(typed: &str, mut known: impl Iterator<Item = (&'a str, &'a str)> + Clone) -> String {
    let (typed, wanted) = (typed.trim(), plain(typed));
    let by_id = known.clone().find(|(id, _)| id.eq_ignore_ascii_case(typed));
    by_id.or_else(|| known.find(|(_, name)| plain(name) == wanted)).map_or(typed, |(id, _)| id).to_owned()
}

fn trial(args: &Args, data: &Data) -> Result<Trial, Failure> {
    let moves = data.moves.keys().zip(data.moves.values().map(|it| it.name.as_str()));
    let move_id = |typed: &String| id_of(typed, moves.clone());
    let (attacker, defender) = (creature(data, &args.attacker)?, creature(data, &args.defender)?);
    let mut trial = Trial::new(attacker, move_id(&args.used), defender);
    let given = [(&args.attacker_stages, &args.attacker_used), (&args.defender_stages, &args.defender_used)];
    for (side, (stages, used)) in trial.sides.iter_mut().zip(given) {
        side.stages = stages.iter().cloned().collect();
        side.used = used.iter().map(move_id).collect();
    }
    (trial.weather, trial.terrain) = (args.weather.clone(), args.terrain.clone());
    (trial.double, trial.second) = (args.double, args.second);
    trial.max_paths = args.max_paths.unwrap_or(trial.max_paths);
    Ok(trial)
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let (pack, lang) = (globals.load(&args.pack)?, globals.lang());
    let Some(rules) = &pack.rules else { return Ok(Outcome::Failed) };
    let trial = trial(args, &pack.data)?;
    let shown =
        trial.run(rules).map_err(in_our_terms).and_then(|damage| show(args, globals, &trial, &damage));
    narrate::conclude(shown.map(|()| Outcome::failed_if(pack.has_errors())), lang)
}

/// Names the attacker or the defender where an error names a place in a setup.
fn in_our_terms(error: BattleError) -> anyhow::Error {
    let BattleError::Invalid { place, reason: Text { en, es } } = &error else { return error.into() };
    Failure(match place.split('.').next() {
        Some("sides[0]") => text!("the attacker: {en}", "el atacante: {es}"),
        Some("sides[1]") => text!("the defender: {en}", "el defensor: {es}"),
        _ => text!("{en}", "{es}"),
    })
    .into()
}

fn show(args: &Args, globals: &Globals, trial: &Trial, damage: &Damage) -> anyhow::Result<()> {
    let rank = |blow: &&Blow| (blow.hits > 0, blow.critical == args.critical, blow.damage, !blow.missed);
    // When nothing lands, the story of the attempt is the answer.
    let wanted = |blow: &&Blow| args.explain || blow.hits == 0;
    let strongest = damage.blows.iter().max_by_key(rank).filter(wanted);
    let explained = strongest.map(|blow| damage.explain(blow).map(|how| (blow, how))).transpose()?;
    if globals.format != Format::Text {
        return print_json(&to_json(trial, damage, explained.as_ref(), globals.lang()));
    }
    let mut out = stdout();
    for line in tell::lines(trial, damage, explained.as_ref(), globals.lang()) {
        writeln!(out, "{}", safe(line.trim_end()))?;
    }
    Ok(out.flush()?)
}

fn to_json(trial: &Trial, damage: &Damage, explained: Option<&(&Blow, Explanation)>, lang: Lang) -> Value {
    let group = |test: &dyn Fn(&Blow) -> bool| {
        let (min, max) = damage.range(test)?;
        let chance = damage.chance(|blow| blow.hits > 0 && test(blow));
        let knockout = damage.chance(|blow| blow.hits > 0 && test(blow) && blow.hp_left == 0) / chance;
        Some(json!({"min": min, "max": max, "chance": chance, "knockout": knockout}))
    };
    let explanation = explained.map(|(blow, how)| {
        let events = narrate::events_json(&damage.battle, &how.events, lang);
        json!({"blow": blow, "strikes": how.strikes, "events": events})
    });
    let defender = &damage.battle.view().sides[1].party[0];
    json!({
        "move": trial.r#move,
        "hp": defender.hp,
        "max_hp": defender.max_hp,
        "knockout": damage.chance(|blow| blow.hp_left == 0),
        "miss": damage.chance(|blow| blow.hits == 0 && blow.missed),
        "no_damage": damage.chance(|blow| blow.hits == 0 && !blow.missed),
        "normal": group(&|blow| !blow.critical),
        "critical": group(&|blow| blow.critical),
        "blows": damage.blows,
        "exact": damage.battle.gaps().is_empty(),
        "gaps": damage.battle.gaps(),
        "explanation": explanation,
    })
}
