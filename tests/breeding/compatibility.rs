//! Who can breed, and how well.

use rulepack::rules::breeding::{CreatureGender, Pedigree, Player};
use serde_json::json;

use crate::breeding::support::*;

/// The compatibility under both rule sets, in both orders.
#[track_caller]
fn level(one: &str, other: &str) -> i64 {
    let levels = both()
        .map(|rules| [(one, other), (other, one)].map(|(a, b)| pair(rules, mon(a), mon(b)).compatibility()));
    assert_eq!(levels, [[levels[0][0]; 2]; 2]);
    levels[0][0]
}

fn reason(one: &str, other: &str) -> String {
    pair(&ESSENTIALS, mon(one), mon(other)).reason().unwrap().en.clone()
}

#[test]
fn a_pair_needs_one_egg_group_in_common() {
    assert_eq!([level("HOUND:m", "CUB:f"), level("HOUND:m", "FISH:f"), level("CUB:m", "FISH:f")], [1, 1, 0]);
    assert_eq!(reason("CUB:m", "FISH:f"), "Cub and Fish share no egg group.");
}

#[test]
fn a_form_may_have_egg_groups_of_its_own() {
    assert_eq!(
        [level("BEAR_3:f", "GRUB:m"), level("BEAR_3:f", "HOUND:m"), level("BEAR:f", "GRUB:m")],
        [1, 0, 0]
    );
}

#[test]
fn a_pair_needs_a_male_and_a_female() {
    assert_eq!([level("CUB:m", "CUB:m"), level("CUB:f", "CUB:f"), level("GEAR", "GEAR")], [0; 3]);
    assert!(reason("CUB:m", "CUB:m").contains("one male and one female"));
}

#[test]
fn the_undiscovered_group_never_breeds() {
    assert_eq!([level("LEGEND:m", "LEGEND:f"), level("LEGEND:f", "BLOB")], [0; 2]);
    assert!(reason("BLOB", "LEGEND:f").starts_with("Legend is in the Undiscovered egg group"));
}

#[test]
fn a_shadow_creature_never_breeds() {
    for rules in both() {
        assert_eq!(pair(rules, with("CUB:f", json!({"shadow": true})), mon("BLOB")).compatibility(), 0);
    }
}

#[test]
fn the_ditto_group_breeds_with_any_gender_but_not_with_itself() {
    assert_eq!([level("BLOB", "CUB:m"), level("SLIME", "CUB:f"), level("BLOB", "GEAR")], [1; 3]);
    assert_eq!([level("BLOB", "BLOB"), level("BLOB", "SLIME")], [0; 2]);
}

/// The compatibility and the egg chance of a female CUB with each kind of partner, from best to worst.
fn chances(bag: &[&str]) -> [[(i64, i64); 5]; 2] {
    both().map(|rules| {
        [("CUB:m", 2), ("CUB:m", 1), ("HOUND:m", 2), ("HOUND:m", 1), ("FISH:m", 2)].map(|(father, ot)| {
            let parents = (with("CUB:f", json!({"ot": 1})), with(father, json!({"ot": ot})));
            let pairing = pair_for(rules, parents.0, parents.1, json!({"items": bag}));
            (pairing.compatibility(), pairing.egg_chance())
        })
    })
}

#[test]
fn the_same_species_and_another_trainer_each_raise_the_egg_chance() {
    assert_eq!(chances(&[]), [[(3, 70), (2, 50), (2, 50), (1, 20), (0, 0)]; 2]);
}

#[test]
fn the_oval_charm_raises_the_egg_chance_of_a_pair_that_can_breed() {
    assert_eq!(chances(&["OVALCHARM"]), [[(3, 88), (2, 80), (2, 80), (1, 40), (0, 0)]; 2]);
}

#[test]
fn species_are_compared_without_forms_and_trainers_by_id_alone() {
    assert_eq!([level("CUB_1:f", "CUB:m"), level("CUB:f", "BEAR:m")], [2, 1]);
    for rules in both() {
        assert_eq!(pair(rules, with("CUB:f", json!({"language": 5})), mon("CUB:m")).compatibility(), 2);
    }
}

#[test]
fn partners_are_listed_by_gender_and_a_form_only_where_it_differs() {
    let mut pedigree = Pedigree::new(&ESSENTIALS, &Player::default()).unwrap();
    let mut partners = |species, own| {
        let found = pedigree.partners(species).unwrap().partners.into_iter();
        Vec::from_iter(found.filter(|partner| partner.own_gender == own).map(|partner| partner.species))
    };
    assert_eq!(partners("grub", CreatureGender::Male), ["BLOB", "SLIME", "GRUB", "BEAR_3"]);
    assert_eq!(partners("NYMPH", CreatureGender::Female), ["BLOB", "SLIME", "ELF", "KING"]);
    assert_eq!(partners("GEAR", CreatureGender::Genderless), ["BLOB", "SLIME"]);
    assert!(partners("TOT", CreatureGender::Female).is_empty());
    let field = partners("PUP", CreatureGender::Male);
    assert!(field.contains(&"CUB".into()) && !field.contains(&"CUB_1".into()));
}
