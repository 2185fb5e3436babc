//! Evolving outside battle.

use serde_json::{Value, json};

use crate::creatures::{RULES, done, item, pup, refusal, said, try_in};

#[test]
fn a_stone_evolves_it_at_once_and_it_keeps_its_level_at_another_growth_rate() {
    let clay = pup(json!({"species": "CLAY", "level": 20}));
    let change = done(&clay, item("FIRESTONE"));
    let after = &change.creature;
    assert_eq!(json!([after.species, after.level, after.exp]), json!(["BRICK", 20, 10_000]));
    assert_eq!(said(&change), ["TurnsIntoSpecies", "LearnsMove"]);
    assert_eq!(change.events[0].text, "Clay becomes Brick.");
    assert!(change.used_up && change.evolution.is_none());

    assert_eq!(refusal(&clay, item("MOONSTONE")), "DoesNothingFor");
    assert_eq!(
        refusal(&pup(json!({"species": "CLAY", "item": "EVERSTONE"})), item("FIRESTONE")),
        "KeptFromEvolving"
    );
}

#[test]
fn each_occasion_goes_by_the_facts_that_the_game_gives() {
    let outcome = |keys: &Value, occasion: &Value, game: &Value| {
        let mut clay = pup(keys.clone());
        clay.species = "CLAY".into();
        let change = try_in(&RULES, game.clone(), &clay, json!({"evolve": occasion})).unwrap();
        assert!(change.refusal.is_some() || change.creature.item.is_none());
        change.refusal.map_or(change.creature.species, |reason| reason.id)
    };
    let none = json!({});
    let cog = |item: Value| json!({"trade": {"species": "COG", "level": 5, "item": item}});
    for (keys, occasion, game, expected) in [
        (&none, json!("level"), &none, "NoEvolutionNow"),
        (&none, json!("level"), &json!({"facts": {"Hour": 22}}), "DUSK"),
        (&json!({"level": 19}), json!("level"), &json!({"facts": {"Hour": 22}}), "NoEvolutionNow"),
        (&none, json!("level"), &json!({"weather": "Rain"}), "PUDDLE"),
        (&none, json!("level"), &json!({"party": [pup(json!({}))]}), "PAL"),
        (&none, json!("level"), &json!({"party": [pup(json!({"hatch_steps": 1}))]}), "NoEvolutionNow"),
        (&none, json!({"trade": null}), &none, "NoEvolutionNow"),
        (&json!({"item": "METALCOAT"}), json!({"trade": null}), &none, "URN"),
        (&none, cog(Value::Null), &none, "JUG"),
        (&none, cog("EVERSTONE".into()), &none, "NoEvolutionNow"),
        (&none, json!({"event": 2}), &none, "NoEvolutionNow"),
        (&none, json!({"event": 3}), &none, "IDOL"),
        (&json!({"shadow": true}), json!({"event": 3}), &none, "KeptFromEvolving"),
    ] {
        assert_eq!(outcome(keys, &occasion, game), expected, "{keys} {occasion} {game}");
    }
}

#[test]
fn a_rare_candy_offers_an_evolution_even_at_the_highest_level() {
    let change = try_in(&RULES, json!({}), &pup(json!({"level": 100})), item("RARECANDY")).unwrap();
    assert!(change.used_up);
    assert_eq!(change.evolution.unwrap().creature.species, "HOUND");
}

#[test]
fn a_shell_is_left_behind_as_a_whole_creature() {
    let grub =
        pup(json!({"species": "GRUB", "level": 7, "name": "Nib", "item": "SOOTHEBELL", "status": "BURN"}));
    let change = done(&grub, json!({"evolve": "level"}));
    assert_eq!(json!([change.creature.species, change.creature.name]), json!(["MOTH", "Nib"]));
    let husk = change.byproduct.unwrap();
    assert_eq!(
        json!([husk.species, husk.hp, husk.gender, husk.ball]),
        json!(["HUSK", 1, "genderless", "POKEBALL"])
    );
    assert_eq!([husk.name, husk.item, husk.status], [None, None, None]);
    assert_eq!(husk.ivs, grub.ivs);
}
