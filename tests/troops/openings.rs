//! Conditions that a troop starts with and that run out.

use std::sync::LazyLock;

use rulepack::Pack;
use rulepack::rules::troops::{HitSetup, Troops};

use crate::troops::packs::{hit, load, troops};

const RULES: &str = "
[TroopAbility,FURY]
On UnitMusters = add(self, Furious, turns: ticks_in(2))
[Condition,Furious,Unit]
Turns = 1
On UnitStats = self.damage *= 3
On Expire = add(self, Winded, turns: ticks_in(1))
[Condition,Winded,Unit]
Turns = 1
On UnitStats = self.damage /= 2

[TroopAbility,CLOAK]
On UnitMusters = add(self, Cloaked, turns: ticks_in(4))
[Condition,Cloaked,Unit]
Turns = 1
On CanTarget as defender = require false
On UnitSettles =
    self.wounds += 1
    count_down()

[TroopAbility,BANNER]
On UnitStats =
    add(self, Inspired, turns: 2)
    self.damage += 10
[Condition,Inspired,Unit]
Turns = 1

[TroopAbility,PULSE]
On UnitStats = if not self has Pulsing: add(self, Pulsing, turns: 3)
[Condition,Pulsing,Unit]
Turns = 1
";

fn field() -> Troops<'static> {
    static PACK: LazyLock<Pack> = LazyLock::new(|| {
        let body = "HitPoints = 100\nDamage = 10\nAttackRate = 1\nAttackType = Normal\nArmorType = Heavy\n";
        let each =
            ["FURY", "CLOAK", "BANNER", "PULSE"].map(|id| format!("[T{id}]\n{body}Abilities = {id}\n"));
        let all = format!("[PLAIN]\n{body}{}", each.concat());
        load("standard", &[("PBS/troops.txt", &all), ("rules/own.txt", RULES)])
    });
    troops(&PACK)
}

/// The damage at the start, and each condition with its side and the tenth of a second at which it ends.
fn opening(attacker: &str, defender: &str) -> Option<(Option<f64>, Vec<String>)> {
    let troops = field();
    let blow = HitSetup::Troops(troops.find(attacker).unwrap(), troops.find(defender).unwrap());
    let opening = troops.opening_hit(blow).unwrap()?;
    let conditions = opening.conditions.iter().map(|it| format!("{} {} {:.1}", it.id, it.side, it.ends));
    Some((opening.damage, conditions.collect()))
}

#[test]
fn a_hit_counts_no_timed_bonus_and_the_opening_names_it_and_what_follows_it() {
    let lasting = hit(&field(), "TFURY", "PLAIN").unwrap();
    assert_eq!((lasting.damage, lasting.kill.unwrap().hits), (10.0, 10));
    let (damage, conditions) = opening("TFURY", "PLAIN").unwrap();
    assert_eq!((damage, conditions[0].as_str()), (Some(30.0), "Furious 0 2.0"));
    assert!(conditions.len() == 2 && conditions[1].starts_with("Winded 0"), "{conditions:?}");
    assert_eq!(opening("PLAIN", "PLAIN"), None);
}

#[test]
fn a_defender_that_starts_out_of_reach_is_hit_later_and_still_unhurt() {
    assert_eq!(hit(&field(), "PLAIN", "TCLOAK").unwrap().kill.unwrap().hits, 10);
    assert_eq!(opening("PLAIN", "TCLOAK"), Some((None, vec!["Cloaked 1 4.0".to_owned()])));
}

#[test]
fn a_condition_that_is_always_renewed_counts_as_permanent() {
    assert_eq!(hit(&field(), "TBANNER", "PLAIN").unwrap().damage, 20.0);
    assert_eq!(opening("TBANNER", "PLAIN"), None);
    assert_eq!(opening("TPULSE", "PLAIN"), None);
}

#[test]
fn a_sheet_keeps_the_opening_figures_apart() {
    let troops = field();
    let sheet = troops.sheet(troops.find("TFURY").unwrap()).unwrap();
    assert_eq!((sheet.damage, sheet.opening.unwrap().damage), (10.0, 30.0));
    assert_eq!(sheet.effects, ["Furious"]);
}
