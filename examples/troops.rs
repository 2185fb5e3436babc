//! Troop damage in a game: one hit, live hits, a skirmish and a break-even. Run it with `cargo run --example troops`.

use rulepack::Pack;
use rulepack::lang::Prng;
use rulepack::rules::troops::{Aura, BreakEven, FightOptions, HitResolver, HitSetup, LiveHit, Troops};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let pack = Pack::load("demo")?;
    let rules = pack.rules.as_ref().ok_or("the rules have errors")?;
    let troops = Troops::new(rules)?;

    let attack = troops.attack_type("Pierce")?;
    let armor = troops.armor_type("Light")?;
    if let Some(hit) =
        troops.hit(HitSetup::Figures { attack, armor, damage: 30.0, points: 5, resistance: 0.0 })?
    {
        println!("30 Pierce on Light 5 deals {:.2}", hit.damage);
    }

    let guard = troops.find("DOCKGUARD")?;
    for name in ["SLINGER", "CRAGHAWK"] {
        match troops.hit(HitSetup::Troops(guard, troops.find(name)?))? {
            Some(hit) => println!("DOCKGUARD on {name} deals {:.2}", hit.damage),
            None => println!("DOCKGUARD cannot reach {name}"),
        }
    }

    // A game that moves its own units keeps their state, and sends the hits of each tick.
    let mut resolver = HitResolver::compiled(rules)?;
    let mut units = [resolver.muster(troops.find("REAVER")?)?, resolver.muster(guard)?];
    units[1].auras.push(Aura::ally(troops.find("BELLRINGER")?, 6.0));
    let mut outcomes = Vec::new();
    resolver.resolve(
        &mut units,
        &[LiveHit::new(0, 1), LiveHit::new(1, 0)],
        &mut Prng::new(7),
        &mut outcomes,
    )?;
    for outcome in &outcomes {
        println!("a live hit deals {:.2} and leaves {:.2} HP", outcome.damage, outcome.hp);
    }

    let options = FightOptions::default();
    let guards = troops.army([(guard, 10)])?;
    let witches = troops.parse_army("PEATWITCH:10", 1)?;
    let fight = troops.fight([&guards, &witches], &options)?;
    println!("10 guards and 10 witches fight for {:.1} s, and leave {:?}", fight.seconds, fight.survivors());

    if let BreakEven::Takes(count, _) = troops.break_even(guard, &witches, &options)? {
        println!("it takes {count} guards to win");
    }
    Ok(())
}
