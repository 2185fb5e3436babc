//! A seeded sample of the battles that `examples/soak` plays.

use rulepack::lang::Mode;
use rulepack::rules::battle::{Battle, Request};

use crate::rules::packs::{assert_none, ground};
use crate::rules::play;

#[test]
fn random_battles_keep_every_invariant_under_each_rule_set() {
    let mut broken = Vec::new();
    for (name, first) in crate::rules::packs::names().zip((0..).step_by(1_000)) {
        for number in first..first + 30 {
            let played = play::battle(&ground(name).rules, number, Mode::Quiet, |_, _| {});
            broken.extend(played.err().map(|reason| format!("{name}, battle {number}: {reason}")));
        }
    }
    assert_none(&broken);
}

#[test]
fn a_battle_saved_and_resumed_at_every_request_gives_the_same_events() {
    let (rules, mut saved_mid_round) = (&ground("proving").rules, 0);
    for number in 0..20 {
        let (mut straight, mut resumed) = (Vec::new(), Vec::new());
        let whole = play::battle(rules, number, Mode::Narrated, |_, events| straight.push(events));
        let pieced = play::battle(rules, number, Mode::Narrated, |battle, events| {
            resumed.push(events);
            saved_mid_round += usize::from(matches!(battle.request(), Request::Replacement { .. }));
            let json = serde_json::to_string(&battle.save()).unwrap();
            *battle = Battle::resume(rules.clone(), &serde_json::from_str(&json).unwrap()).unwrap();
        });
        assert_eq!(straight, resumed, "battle {number}");
        assert_eq!(whole.unwrap().view(), pieced.unwrap().view(), "battle {number}");
    }
    assert!(saved_mid_round > 0);
}
