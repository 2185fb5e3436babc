//! What a battle makes of the whole record: eggs, Pokérus and balls. And what it says of a catch and a new level.

use rulepack::lang::{Dice, Luck};
use rulepack::rules::battle::{Battle, Choice, Creature, Event, Outcome, Request};
use serde_json::{Value, json};

use crate::creatures::{RULES, pup, typed};

fn wild_battle(party: &[Creature], foe: Creature) -> Battle {
    let setup = json!({"kind": "wild", "growth": {}, "sides": [{"party": party}, {"party": [foe]}]});
    Battle::start(RULES.clone(), typed(setup), &mut Luck(500)).unwrap().0
}

fn round(battle: &mut Battle, choice: Choice, dice: &mut impl Dice) -> Vec<Event> {
    battle.submit([&[choice], &[Choice::fight("TAP")]], dice).unwrap()
}

/// The values of the first message of this name.
fn values_of(events: &[Event], id: &str) -> Value {
    events.iter().map(|event| json!(event)).find(|event| event["id"] == id).expect(id)["values"].take()
}

#[test]
fn an_egg_stays_on_the_bench_and_comes_back_as_it_went_in() {
    let egg = pup(json!({"level": 1, "hatch_steps": 40, "custom": {"from": "a friend"}}));
    let mut battle = wild_battle(&[egg.clone(), pup(json!({"hp": 1}))], pup(json!({"level": 90})));
    let own = &battle.view().sides[0];
    assert_eq!(own.active[0].as_ref().unwrap().party, 1);
    assert_eq!(own.party[0].shown["is_egg"], true);
    assert!(battle.check(0, &Choice::Switch(0)).is_err());
    assert!(battle.item_choices(0, "REVIVE").is_err());

    round(&mut battle, Choice::fight("TAP"), &mut Luck(500));
    assert_eq!(battle.request(), Request::Over { outcome: Outcome::Loss });
    assert_eq!(battle.aftermath().unwrap()[0][0].creature, egg);
}

#[test]
fn pokerus_doubles_effort_values() {
    let gained = |pokerus: bool| {
        let mut battle = wild_battle(&[pup(json!({"pokerus": pokerus}))], pup(json!({"level": 2})));
        round(&mut battle, Choice::fight("TAP"), &mut Luck(500));
        battle.aftermath().unwrap()[0][0].creature.evs["ATTACK"]
    };
    assert_eq!([gained(false), gained(true)], [1, 2]);
}

#[test]
fn a_new_level_comes_with_the_new_stats() {
    let mut battle = wild_battle(&[pup(json!({"level": 9, "exp": 999}))], pup(json!({"level": 2, "hp": 1})));
    let stats = values_of(&round(&mut battle, Choice::fight("TAP"), &mut Luck(500)), "NewStats");
    let keys = ["max_hp", "attack", "defense", "special_attack", "special_defense", "speed"];
    assert_eq!(json!(keys.map(|key| &stats[key])), json!([31, 16, 16, 20, 20, 16]));
}

/// Passes this many of a ball's checks and fails the next. Every other roll is an ordinary one.
struct Shaking(u32);

impl Dice for Shaking {
    fn roll(&mut self, n: u32, site: rulepack::lang::Site) -> u32 {
        if n != 65_536 {
            return Luck(500).roll(n, site);
        }
        let passes = self.0 > 0;
        self.0 = self.0.saturating_sub(1);
        if passes { 0 } else { n - 1 }
    }
}

#[test]
fn a_ball_says_how_often_it_shook_and_stays_with_its_catch() {
    for (ball, passed, shakes, is_caught) in [
        ("POKEBALL", 0, 0, false),
        ("POKEBALL", 3, 3, false),
        ("POKEBALL", 4, 3, true),
        ("MASTERBALL", 0, 3, true),
    ] {
        let mut battle = wild_battle(&[pup(json!({}))], pup(json!({"level": 5, "shiny": true})));
        let throw = battle.item_choices(0, ball).unwrap().remove(0);
        assert_eq!(
            values_of(&round(&mut battle, throw, &mut Shaking(passed)), "BallShakes")["shakes"],
            shakes
        );
        let foe = &battle.aftermath().unwrap()[1][0];
        assert_eq!(json!([foe.caught, foe.creature.shiny]), json!([is_caught, true]));
        assert_eq!(foe.creature.ball.as_deref(), is_caught.then_some(ball));
    }
}
