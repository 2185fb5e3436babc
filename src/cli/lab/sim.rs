//! `rulepack sim`: plays many battles, and gives the win rates.

use std::path::PathBuf;

use rulepack::lab::{Lab, Plan};
use rulepack::rules::battle::{Pairing, Policy, Setup};
use serde::Deserialize;
use serde::de::IntoDeserializer;
use serde_json::json;

use crate::cli::common::{Failure, Globals, Outcome, print_json};
use crate::cli::input::json_lines;

#[derive(clap::Args)]
pub struct Args {
    /// A pack's folder, a game's folder or its PBS folder
    pack: PathBuf,
    /// Pairs of teams to take in rotation, as JSON Lines
    #[arg(long, value_name = "FILE")]
    teams: PathBuf,
    /// How many battles to play
    #[arg(long, value_name = "N", default_value_t = 1000)]
    battles: u64,
    /// How the sides choose: random, greedy or search; or one for each, as `greedy,random`
    #[arg(long, default_value = "random", value_parser = policies)]
    policy: [Policy; 2],
    /// Play each pair of teams twice, the policies changing teams
    #[arg(long)]
    mirror: bool,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<u8>,
    /// Decides every roll and every choice
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

fn policies(names: &str) -> Result<[Policy; 2], serde::de::value::Error> {
    let (a, b) = names.split_once(',').unwrap_or((names, names));
    let [a, b] = [a, b].map(|name| Policy::deserialize(name.into_deserializer()));
    Ok([a?, b?])
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let pack = globals.load(&args.pack)?;
    let Some(rules) = &pack.rules else { return Ok(Outcome::Failed) };
    let mut pairings = Vec::new();
    for line in json_lines(&args.teams)? {
        let setup = line.parse(|v| Setup::deserialize(json!({"size": v["size"], "sides": v["sides"]})));
        let pairing = setup.and_then(|setup| Pairing::new(rules, &setup).map_err(|error| error.text()));
        pairings.push(pairing.map_err(|error| Failure(line.locate(&error)))?);
    }
    let mut plan = Plan::new(args.seed, args.policy);
    plan.mirror = args.mirror;
    let lab = Lab::suited_to(rules.clone(), &plan, args.battles, args.threads.unwrap_or(0).into());
    let run = lab.run(&pairings, &plan, 0..args.battles, |_| ());
    print_json(&run)?;
    Ok(Outcome::failed_if(pack.has_errors() || run.stopped.is_some()))
}
