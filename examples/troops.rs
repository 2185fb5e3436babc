//! Troop damage in a game: one hit, a skirmish and a break-even. Run it with `cargo run --example troops`.

use rulepack::Pack;
use rulepack::rules::troops::{BreakEven, FightOptions, HitSetup, Troops};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let pack = Pack::load("demo")?;
    let troops = Troops::new(pack.rules.as_ref().ok_or("the rules have errors")?)?;

    // A game that moves its own units asks only for the damage of each hit.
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
