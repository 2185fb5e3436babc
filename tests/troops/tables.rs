//! Every cell of the two built-in tables.

use rulepack::rules::troops::Troops;

use crate::troops::packs::{assert_near, dealt, field, frozen_throne};

const ARMORS: [&str; 7] = ["Light", "Medium", "Heavy", "Fortified", "Heroic", "Unarmored", "Divine"];

fn row(troops: &Troops, attack: &str) -> [f64; 7] {
    ARMORS.map(|armor| dealt(troops, 100.0, attack, armor, 0, 0.0))
}

macro_rules! rows {
    ($($name:ident: $pack:ident $attack:literal $cells:expr;)*) => {$(
        #[test]
        fn $name() {
            assert_eq!(row(&$pack(), $attack), $cells.map(f64::from));
        }
    )*};
}

rows! {
    normal_attacks_beat_medium_armour: field "Normal" [70, 175, 100, 50, 60, 105, 25];
    pierce_attacks_beat_light_armour: field "Pierce" [175, 100, 70, 50, 60, 105, 25];
    magic_attacks_beat_heavy_armour: field "Magic" [100, 70, 175, 40, 60, 105, 25];
    siege_attacks_beat_fortified_armour: field "Siege" [70, 70, 70, 160, 40, 100, 25];
    hero_attacks_do_a_little_more_to_common_armours: field "Hero" [110, 110, 110, 60, 60, 110, 25];
    chaos_attacks_do_the_same_to_all: field "Chaos" [100; 7];
    spells_do_the_same_to_all: field "Spell" [100; 7];
    frozen_throne_normal_beats_medium: frozen_throne "Normal" [100, 150, 100, 70, 100, 100, 5];
    frozen_throne_pierce_doubles_on_light: frozen_throne "Pierce" [200, 75, 100, 35, 50, 150, 5];
    frozen_throne_magic_doubles_on_heavy: frozen_throne "Magic" [125, 75, 200, 35, 50, 100, 5];
    frozen_throne_siege_beats_fortified_and_unarmored: frozen_throne "Siege" [100, 50, 100, 150, 50, 150, 5];
    frozen_throne_heroes_are_halved_by_fortified: frozen_throne "Hero" [100, 100, 100, 50, 100, 100, 5];
    frozen_throne_chaos_does_the_same_to_all: frozen_throne "Chaos" [100; 7];
    frozen_throne_spells_do_less_to_heroic_and_divine: frozen_throne "Spell" [100, 100, 100, 100, 70, 100, 5];
}

#[test]
fn each_corner_of_the_triangle_does_two_and_a_half_times_as_much_to_its_prey() {
    let corners = [("Pierce", "Light", "Heavy"), ("Normal", "Medium", "Light"), ("Magic", "Heavy", "Medium")];
    for (attack, prey, foil) in corners {
        let [most, least] = [prey, foil].map(|armor| dealt(&field(), 40.0, attack, armor, 3, 0.0));
        assert_near(most / least, 2.5);
    }
}

#[test]
fn only_siege_does_extra_to_buildings_and_common_attacks_do_half_or_less() {
    let troops = field();
    let on_walls = |attack| dealt(&troops, 100.0, attack, "Fortified", 0, 0.0);
    let attacks = troops.rules().data().attack_types.keys();
    assert_eq!(Vec::from_iter(attacks.filter(|attack| on_walls(attack) > 100.0)), ["Siege"]);
    assert!(["Normal", "Pierce", "Magic"].iter().all(|attack| on_walls(attack) <= 50.0));
}
