//! `rulepack battle watch`: narrates a seeded battle between two policies.
//!
//! - Battle `K` under a seed is the one that a simulation plays under that number.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use rulepack::lab::Plan;
use rulepack::lang::Prng;
use rulepack::pbs::{Lang, Text, text};
use rulepack::rules::Rules;
use rulepack::rules::battle::{
    self, Battle, BattleError, Chooser, Event, MAX_ROUNDS, Policy, Request, Setup, seeded,
};
use serde::Deserialize;
use serde::de::IntoDeserializer;
use serde_json::json;

use super::narrate;
use crate::cli::common::{Format, Globals, Outcome, print_json, stdout};
use crate::cli::lab::lineup;
use crate::cli::render::safe;
use crate::cli::teams::Entrant;

#[derive(clap::Args)]
pub struct Args {
    /// A pack's folder, a game's folder or its PBS folder
    pack: PathBuf,
    #[command(flatten)]
    lineup: lineup::Args,
    /// Decides every roll and every choice
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Replay the battle of this number in a simulation with the same seed
    #[arg(long, value_name = "K", default_value_t = 0)]
    battle: u64,
    /// How the sides choose: random, greedy or search; or one for each, as `greedy,random`
    #[arg(long, value_name = "POLICY[,POLICY]", default_value = "random", value_parser = policies)]
    policy: [Policy; 2],
    /// Show every event with the effect that caused it
    #[arg(long)]
    log: bool,
}

/// Reads a policy's name.
pub fn policy(name: &str) -> Result<Policy, serde::de::value::Error> {
    Policy::deserialize(name.trim().to_lowercase().into_deserializer())
}

/// Reads one policy for both sides, or two with a comma between.
pub fn policies(names: &str) -> Result<[Policy; 2], serde::de::value::Error> {
    let (first, second) = names.split_once(',').unwrap_or((names, names));
    Ok([policy(first)?, policy(second)?])
}

/// A battle that plays itself.
pub struct Bout {
    pub battle: Battle,
    /// What happened in the latest round, or in the opening.
    pub events: Vec<Event>,
    dice: Prng,
    chooser: Chooser,
    policies: [Policy; 2],
}

impl Bout {
    pub fn start(
        rules: &Arc<Rules>,
        setup: Setup,
        policies: [Policy; 2],
        seed: u64,
        number: u64,
    ) -> Result<Self, BattleError> {
        let (mut dice, chooser) = seeded(seed, number);
        let (battle, events) = Battle::start(rules.clone(), setup, &mut dice)?;
        let mut bout = Self { battle, events, dice, chooser, policies };
        bout.send_replacements().map(|()| bout)
    }

    pub fn outcome(&self) -> Option<battle::Outcome> {
        match self.battle.request() {
            Request::Over { outcome } => Some(outcome),
            _ => (self.battle.rounds() >= MAX_ROUNDS).then_some(battle::Outcome::Draw),
        }
    }

    /// Plays a round, unless the battle has ended.
    pub fn advance(&mut self) -> Result<bool, BattleError> {
        if self.outcome().is_some() {
            return Ok(false);
        }
        let [first, second] =
            [0, 1].map(|side| self.chooser.choices(&self.battle, side, self.policies[side]));
        self.events = self.battle.submit([&first, &second], &mut self.dice)?;
        self.send_replacements().map(|()| true)
    }

    fn send_replacements(&mut self) -> Result<(), BattleError> {
        while let Request::Replacement { position, .. } = self.battle.request()
            && let Some(member) = self.chooser.replacement(&self.battle, self.policies[position % 2])
        {
            self.events.extend(self.battle.replace(member, &mut self.dice)?);
        }
        Ok(())
    }

    /// The latest round under its heading.
    pub fn lines(&self, log: bool, lang: Lang) -> Vec<String> {
        let tell = if log { narrate::log } else { narrate::story };
        let told = tell(&self.battle, &self.events, lang).into_iter().map(|line| format!("  {line}"));
        std::iter::once(narrate::heading(self.battle.rounds()).get(lang).to_owned()).chain(told).collect()
    }

    /// Who won and when, if it has ended.
    pub fn verdict(&self, sides: &[Entrant; 2]) -> Option<Text> {
        let names = [sides[0].name.as_str(), &sides[1].name];
        self.outcome().map(|outcome| narrate::verdict(outcome, names, self.battle.rounds()))
    }
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let (pack, lang) = (globals.load(&args.pack)?, globals.lang());
    let Some(rules) = &pack.rules else { return Ok(Outcome::Failed) };
    let (lineup, mut plan) = (args.lineup.read(rules, args.seed, lang)?, Plan::new(args.seed, args.policy));
    plan.mirror = args.lineup.mirror;
    let (turn, policies) = plan.battle(args.battle, lineup.setups.len());
    let (sides, setup) = (&lineup.sides[turn], lineup.setups[turn].clone());
    let played = Bout::start(rules, setup, policies, args.seed, args.battle).map_err(Into::into).and_then(
        |mut bout| match globals.format {
            Format::Text => tell(args, sides, &mut bout, lang),
            _ => report(args, sides, &mut bout, lang),
        },
    );
    narrate::conclude(
        played.map(|()| Outcome::failed_if(pack.has_errors() || !lineup.errors.is_empty())),
        lang,
    )
}

fn tell(args: &Args, sides: &[Entrant; 2], bout: &mut Bout, lang: Lang) -> anyhow::Result<()> {
    let (mut out, seed, size) = (stdout(), args.seed, bout.battle.setup().size);
    let [first, second] = sides.each_ref().map(|side| format!("{} [{}]", safe(&side.name), safe(&side.id)));
    let title = text!("{first} against {second}, seed {seed}", "{first} contra {second}, semilla {seed}");
    writeln!(out, "{}", title.get(lang))?;
    if args.lineup.terms.size.is_some_and(|wanted| usize::from(wanted) > size) {
        let note = text!(
            "A team is too small for that size, so they battle {size} a side.",
            "Un equipo es demasiado pequeño para ese tamaño, así que combaten {size} contra {size}."
        );
        writeln!(out, "{}", note.get(lang))?;
    }
    loop {
        writeln!(out, "\n{}", bout.lines(args.log, lang).join("\n"))?;
        out.flush()?;
        if !bout.advance()? {
            break;
        }
    }
    writeln!(out)?;
    for remark in bout.verdict(sides).into_iter().chain(narrate::inexact(bout.battle.gaps())) {
        writeln!(out, "{}", remark.get(lang))?;
    }
    Ok(out.flush()?)
}

fn report(args: &Args, sides: &[Entrant; 2], bout: &mut Bout, lang: Lang) -> anyhow::Result<()> {
    let mut log = Vec::new();
    loop {
        let events = narrate::events_json(&bout.battle, &bout.events, lang);
        log.push(json!({"round": bout.battle.rounds(), "events": events, "state": bout.battle.view()}));
        if !bout.advance()? {
            break;
        }
    }
    let side = |at: usize| json!({"id": sides[at].id, "name": sides[at].name, "policy": bout.policies[at]});
    print_json(&json!({
        "seed": args.seed,
        "battle": args.battle,
        "size": bout.battle.setup().size,
        "sides": [side(0), side(1)],
        "outcome": bout.outcome(),
        "rounds": bout.battle.rounds(),
        "exact": bout.battle.gaps().is_empty(),
        "gaps": bout.battle.gaps(),
        "log": log,
    }))
}
