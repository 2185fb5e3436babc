//! One way to write a creature, for battles and for breeding.

use rulepack::rules::breeding::CreatureGender;
use rulepack::rules::notation::{NotationErrorKind, for_battle, for_breeding};

use crate::battle::RULES;

const SPELLINGS: [&str; 4] = [
    "SPROUT, gender female, item LEFTOVERS, level 7, moves RIDDLE HIT, ivs 3",
    "SPROUT:f@LEFTOVERS,level=7,moves=RIDDLE/HIT,ivs=3/3/3/3/3/3",
    "Sprout (F) @ LEFTOVERS, level 7, moves RIDDLE / HIT, ivs 3",
    "sprout:hembra, Item = LEFTOVERS, level = 7, moves RIDDLE, moves=HIT, ivs=9, ivs 3, iv.hp=3",
];

#[test]
fn every_spelling_gives_the_same_creature_to_both_hosts() {
    let data = RULES.data();
    let fighter = for_battle(SPELLINGS[0], data).unwrap();
    let parent = for_breeding(SPELLINGS[0], data).unwrap();
    assert_eq!((fighter.level, fighter.gender.as_deref(), fighter.ivs["SPEED"]), (7, Some("female"), 3));
    assert_eq!((parent.gender, parent.item.as_deref()), (Some(CreatureGender::Female), Some("LEFTOVERS")));
    for typed in SPELLINGS {
        assert_eq!(for_battle(typed, data).unwrap(), fighter, "{typed}");
        assert_eq!(for_breeding(typed, data).unwrap(), parent, "{typed}");
    }
}

#[test]
fn a_species_may_go_by_the_name_that_players_see() {
    assert_eq!(for_battle("erratic, level 3", RULES.data()).unwrap().species, "RATEERRATIC");
}

#[test]
fn an_error_gives_the_part_at_fault() {
    for (typed, kind, part) in [
        ("", NotationErrorKind::Missing, ""),
        ("SPROUT level 5", NotationErrorKind::LeftOver, "level 5"),
        ("SPROUT, level=ñ", NotationErrorKind::NotANumber, "ñ"),
        ("SPROUT, levle 5", NotationErrorKind::UnknownKey, "levle"),
        ("SPROUT:x", NotationErrorKind::NotAGender, "x"),
        ("SPROUT, ivs=1/2", NotationErrorKind::WrongCount(6), "1/2"),
        ("SPROUT, ivs HP", NotationErrorKind::Missing, ""),
    ] {
        let error = for_breeding(typed, RULES.data()).unwrap_err();
        assert_eq!((error.kind, &typed[error.range]), (kind, part), "{typed}");
    }
}
