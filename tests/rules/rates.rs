//! How often things happen under seeded dice, which constant luck cannot show.

use rulepack::lang::{Mode, Prng};
use rulepack::rules::battle::{Battle, Choice, Event, EventKind};

use crate::rules::packs::{ground, scenario};

/// Plays the first round many times, everyone using their first move, and gives what `look` sees of each.
fn sample<T>(pack: &str, teams: &str, times: usize, look: impl Fn(&Battle, &[Event]) -> T) -> Vec<T> {
    let setup = scenario(ground(pack), &format!("{teams}\nExpect = ally.hp > 0")).setup;
    let [own, other] = setup
        .sides
        .each_ref()
        .map(|team| Vec::from_iter(team.party.iter().map(|member| Choice::fight(&member.moves[0]))));
    let mut dice = Prng::new(1);
    let (opened, _) = Battle::start_in(Mode::Narrated, ground(pack).rules.clone(), setup, &mut dice).unwrap();
    let once = |_| {
        let mut battle = opened.clone();
        let events = battle.submit([&own, &other], &mut dice).unwrap();
        look(&battle, &events)
    };
    (0..times).map(once).collect()
}

/// Within four standard deviations.
#[track_caller]
fn assert_rate(seen: impl IntoIterator<Item = bool>, rate: f64) {
    let seen = Vec::from_iter(seen);
    let (times, found) = (seen.len() as f64, seen.iter().filter(|&&yes| yes).count() as f64);
    let allowed = 4.0 * (times * rate * (1.0 - rate)).sqrt();
    assert!(times > 0.0 && (found - times * rate).abs() <= allowed, "{found} of {times} is not near {rate}");
}

fn is_critical(events: &[Event]) -> bool {
    events.iter().any(|event| matches!(&event.kind, EventKind::Message { id, .. } if id == "CriticalHit"))
}

fn first_mover(events: &[Event]) -> Option<usize> {
    events.iter().find_map(|event| {
        if let EventKind::MoveUsed { position, .. } = event.kind { Some(position) } else { None }
    })
}

// B42, B43
#[test]
fn critical_hits_come_at_the_rate_of_their_stage() {
    for (attacker, rate) in [
        ("moves HIT", 1.0 / 24.0),
        ("moves KEENHIT", 1.0 / 8.0),
        ("moves KEENHIT, item RAZORCLAW", 0.5),
        ("moves KEENHIT, item RAZORCLAW, ability SUPERLUCK", 1.0),
    ] {
        let teams = format!("Ally = PLAIN, {attacker}\nFoe = PLAIN, moves IDLE");
        assert_rate(sample("standard", &teams, 3_000, |_, events| is_critical(events)), rate);
    }
}

// B35
#[test]
fn each_of_sixteen_damage_rolls_is_as_likely_with_a_critical_hit_as_without() {
    // The base is 112, so that no two rolls round to the same damage. Half of the hits are critical.
    let teams = "Ally = PLAIN, moves KEENCRUSH, item RAZORCLAW\nFoe = PLAIN, evs HP 252, moves IDLE";
    let hits = sample("standard", teams, 3_200, |battle, events| {
        let foe = &battle.view().sides[1].party[0];
        (is_critical(events), foe.max_hp - foe.hp)
    });
    for (critical, factor) in [(false, 1.0), (true, 1.5)] {
        for percent in 85..=100 {
            let damage = (112.0 * (factor * (f64::from(percent) / 100.0))).round() as i64;
            assert_rate(hits.iter().map(|&hit| hit == (critical, damage)), 1.0 / 32.0);
        }
    }
}

// B11
#[test]
fn a_speed_tie_goes_either_way_half_the_time() {
    let teams = "Ally = PLAIN, moves IDLE\nFoe = PLAIN, moves IDLE";
    assert_rate(sample("standard", teams, 2_000, |_, events| first_mover(events) == Some(0)), 0.5);
}

// B11
#[test]
fn each_of_four_tied_battlers_goes_first_a_quarter_of_the_time() {
    let teams = format!("Size = 2\n{}", "Ally = PLAIN, moves IDLE\nFoe = PLAIN, moves IDLE\n".repeat(2));
    let firsts = sample("standard", &teams, 2_000, |_, events| first_mover(events));
    (0..4).for_each(|position| assert_rate(firsts.iter().map(|&first| first == Some(position)), 0.25));
}

// B61
#[test]
fn shed_skin_cures_one_time_in_three_in_standard_and_three_in_ten_in_essentials() {
    // With this many, neither rate is within the other's bounds.
    let teams = "Ally = PLAIN, ability SHEDSKIN, status BURN, moves IDLE\nFoe = PLAIN, moves IDLE";
    for (pack, rate) in [("standard", 1.0 / 3.0), ("proving", 0.3)] {
        assert_rate(
            sample(pack, teams, 13_000, |battle, _| battle.view().sides[0].party[0].status.is_none()),
            rate,
        );
    }
}
