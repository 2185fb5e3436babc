//! A visit to the demo pack's day care: the odds, an egg, a save, and the hatching.
//!
//! Run it with `cargo run --example day_care`.

use std::error::Error;

use rulepack::Pack;
use rulepack::rules::breeding::{BreedingCreature, CreatureGender, DayCare, Player, Want};

fn main() -> Result<(), Box<dyn Error>> {
    let rules = Pack::load("demo")?.rules.ok_or("the pack's rules have errors")?;

    let mut mother = BreedingCreature::new("PUDDLEPUP");
    mother.gender = Some(CreatureGender::Female);
    mother.nature = Some("BOLD".into());
    mother.item = Some("EVERSTONE".into());
    let mut father = BreedingCreature::new("RIMESEAL");
    father.gender = Some(CreatureGender::Male);
    father.moves = Some(vec!["LULLABY".into()]);

    let mut care = DayCare::new(&rules, &Player::default(), 7)?;
    for mut parent in [mother, father] {
        parent.level = Some(30);
        let member = care.join(&parent)?;
        care.deposit(member)?;
    }

    let mut pairing = care.pairing()?.ok_or("there is no pair")?;
    let wanted = pairing.odds_of(&Want::parse(&rules, "gender=f,nature=BOLD,move=LULLABY")?)?;
    println!("Chance of a Bold female with Lullaby: {}", wanted.chance);

    care.walk_until(100_000, DayCare::egg_waiting)?;
    let egg = care.collect()?;
    println!(
        "After {} steps: an egg of {}, with {:?}",
        care.steps(),
        egg.key(),
        egg.moves.unwrap_or_default()
    );

    let saved = serde_json::to_string(&care.save())?;
    let mut care = DayCare::load(&rules, &serde_json::from_str(&saved)?)?;

    for event in care.walk(egg.hatch_steps.into())? {
        println!("Step {}: {}", event.step, event.text.en);
    }
    println!("The mother costs {} to take back.", care.withdraw(0)?.fee);
    Ok(())
}
