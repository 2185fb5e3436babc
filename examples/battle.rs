//! A wild battle in a game: a creature goes in, grows, and comes out. Run it with `cargo run --example battle`.

use rulepack::Pack;
use rulepack::pbs::Lang;
use rulepack::rules::battle::{Battle, BattleKind, Creature, Growth, Policy, Request, Setup, Team, seeded};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rules = Pack::load("demo")?.rules.ok_or("the rules have errors")?;

    let mut partner = Creature::new("REEDLET", 15);
    (partner.hp, partner.exp) = (Some(30), Some(2500));
    let mut setup = Setup::new(Team::new([partner]), Team::new([Creature::new("MUDGRUB", 9)]));
    (setup.kind, setup.growth) = (BattleKind::Wild, Some(Growth::default()));

    let (mut dice, mut chooser) = seeded(7, 0);
    let (mut battle, mut events) = Battle::start(rules, setup, &mut dice)?;
    loop {
        let player = battle.seen_by(0);
        for sentence in player.events(&events).iter().filter_map(|event| player.word(event, Lang::En)) {
            println!("{sentence}");
        }
        events = match battle.request() {
            Request::Choices => {
                // A game would show `battle.options(0)` as a menu here.
                let own = chooser.choices(&battle, 0, Policy::Trainer);
                let foe = chooser.choices(&battle, 1, Policy::Random);
                battle.submit([&own, &foe], &mut dice)?
            }
            Request::Replacement { options, .. } => battle.replace(options[0], &mut dice)?,
            _ => break,
        };
    }

    let [party, _] = battle.aftermath()?;
    for member in party {
        let creature = &member.creature;
        let gained = member.exp_gained;
        println!("{} gained {gained}, and is at level {}", creature.species, creature.level);
        if let Some(evolution) = member.evolution {
            println!("it may evolve into {}", evolution.creature.species);
        }
    }
    Ok(())
}
