use rulepack::pbs::Lang;
use serde_json::json;

use crate::battle::{round, setup, start};

#[test]
fn a_side_sees_of_its_foe_only_what_the_battle_has_shown() {
    let foes = ["SLOW, moves BEAM THROW, item LEFTOVERS, ability STURDY", "SWIFT, moves JAB"];
    let mut battle = start(setup(&["PLAIN"], &foes));
    let foe = json!(battle.seen_by(0).view().foe).to_string();
    for secret in ["BEAM", "THROW", "LEFTOVERS", "STURDY", "SWIFT", "JAB", "160"] {
        assert!(!foe.contains(secret), "{secret} in {foe}");
    }

    let events = round(&mut battle, "HIT", "BEAM");
    let foe = battle.seen_by(0).view().foe;
    let [seen] = &foe.seen[..] else { panic!("{foe:?}") };
    assert_eq!((foe.members, &seen.moves[..], &seen.ability), (2, &["BEAM".to_owned()][..], &None));
    // It lost 22 of 160, and its item gave back 10.
    assert_eq!((seen.item.as_deref(), seen.hp_percent), (Some("LEFTOVERS"), 92));
    let told = json!(battle.seen_by(0).events(&events)).to_string();
    assert!(told.contains("hp_percent") && !told.contains("148") && !told.contains("cause"), "{told}");
    assert_eq!(battle.seen_by(1).view().own.party[0].hp, 148);
}

#[test]
fn a_disguise_fools_the_other_side_until_it_breaks() {
    let mut battle = start(setup(&["PLAIN, moves IDLE HIT"], &["SLOW, ability ILLUSION", "SWIFT"]));
    let species = |battle: &rulepack::rules::battle::Battle| {
        let foe = battle.seen_by(0).view().foe;
        foe.seen[foe.active[0].as_ref().unwrap().seen].species.clone()
    };
    let events = round(&mut battle, "IDLE", "HIT");
    let point = battle.seen_by(0);
    let story = String::from_iter(point.events(&events).iter().filter_map(|it| point.word(it, Lang::En)));
    assert!(story.contains("Swift") && !story.contains("Slow"), "{story}");
    assert_eq!(species(&battle), "SWIFT");
    round(&mut battle, "HIT", "HIT");
    assert_eq!(species(&battle), "SLOW");
}

#[test]
fn both_sides_see_the_conditions_of_a_side_and_of_the_field() {
    let mut battle = start(setup(&["PLAIN, moves REFLECT"], &["PLAIN, moves TRICKROOM"]));
    round(&mut battle, "REFLECT", "TRICKROOM");
    let seen = battle.seen_by(1).view();
    assert_eq!((seen.foe.conditions, seen.conditions), (vec!["Reflect".into()], vec!["TrickRoom".into()]));
    assert!(seen.own.conditions.is_empty());
}
