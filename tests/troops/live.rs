//! Hits in a game that moves its own units.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use rulepack::lang::Prng;
use rulepack::rules::troops::{Aura, HitResolver, HitSetup, LiveHit, LiveUnit, TroopError};
use rulepack::{Loader, Pack};
use serde_json::{Value, json};

use crate::troops::empires;
use crate::troops::packs::load;

const TROOPS: &str = "
[PLAIN]\nHitPoints = 100\nDamage = 10\nAttackRate = 1\nAttackType = Chaos\nArmorType = Light\n
[WILD]\nHitPoints = 100\nDamage = 10\nMaxDamage = 13\nAttackRate = 1\nAttackType = Chaos\nArmorType = Light\nAbilities = DRAIN\n
[DRUM]\nHitPoints = 100\nArmorType = Light\nAbilities = CHEER\n
[GHOUL]\nHitPoints = 100\nArmorType = Light\nAbilities = DREAD\n";
const RULES: &str = "
[TroopUpgrade,WHETSTONE]\nOn UnitStats = self.damage += 2
[TroopAbility,CHEER]\nOn UnitStats as bearer = if within_range(self, unit, 5): unit.damage += 1
[TroopAbility,DREAD]\nOn UnitStats as rival = if within_range(self, unit, 5): unit.damage /= 2
[TroopAbility,DRAIN]\nOn UnitAttacks as attacker =\n    self.mending += 4\n    add(defender, Bitten, turns: 30)
[Condition,Bitten,Unit]\nTurns = 1\nOn Blow as defender = factor *= 2
[Condition,Ward,Unit]\nVars = charges: Int = 2\nOn Blow as defender = factor = 0
On UnitAttacks as defender =\n    my.charges -= 1\n    if my.charges == 0: remove(self, Ward)\n";

static PACK: LazyLock<Pack> =
    LazyLock::new(|| load("demo", &[("PBS/troops.txt", TROOPS), ("rules/own.txt", RULES)]));

fn resolver(pack: &Pack) -> HitResolver {
    HitResolver::new(pack.rules.as_ref().unwrap()).unwrap()
}

fn try_batch(pack: &Pack, units: Value, hits: Value) -> Result<Value, TroopError> {
    let batch = serde_json::from_value(json!({"units": units, "hits": hits, "seed": 3})).unwrap();
    resolver(pack).resolve_batch(&batch).map(|report| json!(report))
}

/// The first unit hits the second so many times.
fn batch(units: Value, count: usize) -> Value {
    try_batch(&PACK, units, json!(vec![json!({"attacker": 0, "defender": 1}); count])).unwrap()
}

fn each(report: &Value, key: &str) -> Value {
    report["hits"].as_array().unwrap().iter().map(|hit| hit[key].clone()).collect()
}

/// The damage of this attacker on an ordinary defender.
fn damage_of(attacker: Value) -> f64 {
    batch(json!([attacker, {"troop": "PLAIN"}]), 1)["hits"][0]["damage"].as_f64().unwrap()
}

#[test]
fn hp_goes_down_through_a_batch_until_the_defender_is_dead() {
    let report = batch(json!([{"troop": "PLAIN"}, {"troop": "PLAIN", "hp": 15}]), 3);
    assert_eq!(each(&report, "result"), json!(["landed", "killed", "already_dead"]));
    assert_eq!(each(&report, "damage"), json!([10.0, 5.0, 0.0]));
    assert_eq!(report["units"], json!([{"troop": "PLAIN", "hp": 100.0}, {"troop": "PLAIN", "hp": 0.0}]));
}

#[test]
fn an_upgrade_acts_once_for_each_time_that_it_is_listed() {
    assert_eq!(damage_of(json!({"troop": "PLAIN", "upgrades": ["WHETSTONE", "whetstone"]})), 14.0);
}

#[test]
fn the_rules_decide_whether_an_aura_is_near_enough_and_on_the_right_side() {
    let with = |auras: Value| damage_of(json!({"troop": "PLAIN", "auras": auras}));
    let drum = |distance| json!({"troop": "DRUM", "distance": distance});
    let ghoul = |distance| json!({"troop": "GHOUL", "distance": distance, "enemy": true});
    assert_eq!([with(json!([drum(5)])), with(json!([drum(6)]))], [11.0, 10.0]);
    assert_eq!([with(json!([ghoul(5)])), with(json!([ghoul(6)]))], [5.0, 10.0]);
    assert_eq!(with(json!([drum(9), drum(1), drum(2), drum(8)])), 11.0);
    assert_eq!(with(json!([{"troop": "DRUM", "enemy": true}, {"troop": "GHOUL"}])), 10.0);
}

#[test]
fn the_defenders_own_aura_counts_from_the_distance_of_the_hit() {
    let from = |distance, auras: Value| {
        let units = json!([{"troop": "PLAIN", "auras": auras}, {"troop": "GHOUL"}]);
        let report = try_batch(&PACK, units, json!([{"attacker": 0, "defender": 1, "distance": distance}]));
        report.unwrap()["hits"][0]["damage"].as_f64().unwrap()
    };
    let nearer = json!([{"troop": "GHOUL", "distance": 2, "enemy": true}]);
    assert_eq!([from(5, json!([])), from(6, json!([])), from(6, nearer)], [5.0, 10.0, 5.0]);
}

#[test]
fn conditions_act_and_come_back_changed() {
    assert_eq!(damage_of(json!({"troop": "PLAIN", "conditions": ["Rushing"]})), 12.5);
    let caged = batch(json!([{"troop": "PLAIN", "conditions": ["Caged"]}, {"troop": "PLAIN"}]), 1);
    assert_eq!(each(&caged, "result"), json!(["held"]));

    let warded = json!([{"troop": "PLAIN"}, {"troop": "PLAIN", "conditions": ["Ward"], "values": {"Ward.charges": 2}}]);
    let once = batch(warded, 1);
    assert_eq!(once["units"][1]["values"], json!({"Ward.charges": 1.0}));
    let again = batch(once["units"].clone(), 2);
    assert_eq!(each(&again, "damage"), json!([0.0, 10.0]));
    assert_eq!(again["units"][1], json!({"troop": "PLAIN", "hp": 90.0}));

    let bite = batch(json!([{"troop": "WILD", "hp": 98}, {"troop": "PLAIN"}]), 1);
    assert_eq!(
        (&bite["units"][0]["hp"], &bite["units"][1]["conditions"]),
        (&json!(100.0), &json!(["Bitten"]))
    );
    assert_eq!(bite["units"][1]["values"], json!({"Bitten.turns": 30.0}));
}

#[test]
fn a_new_unit_has_what_it_would_start_a_fight_with() {
    let resolver = resolver(&PACK);
    let unit = resolver.muster(resolver.troops().find("REAVER").unwrap()).unwrap();
    let named = json!(resolver.name_unit(&unit));
    assert_eq!(
        (&named["conditions"], &named["values"]),
        (&json!(["Rushing"]), &json!({"Rushing.turns": 50.0}))
    );
}

#[test]
fn weapons_are_chosen_by_distance_or_named_and_a_range_is_rolled() {
    let units = json!([{"troop": "SKIRMISHER"}, {"troop": "BILLMAN", "hp": 9000}]);
    let mut hits = vec![
        json!({"attacker": 0, "defender": 1, "distance": 5}),
        json!({"attacker": 0, "defender": 1, "weapon": "DART"}),
        json!({"attacker": 0, "defender": 1, "attack": "Missile", "damage": 20}),
    ];
    hits.resize(103, json!({"attacker": 0, "defender": 1}));
    let dealt = each(&try_batch(&empires::PACK, units, json!(hits)).unwrap(), "damage");
    let dealt = Vec::from_iter(dealt.as_array().unwrap().iter().map(Value::to_string));
    assert_eq!(dealt[..3], ["7.0", "7.0", "20.0"]);
    assert_eq!(Vec::from_iter(BTreeSet::from_iter(&dealt[3..])), ["4.0", "5.0", "6.0", "7.0", "8.0"]);
}

#[test]
fn damage_in_place_of_an_attack_gets_no_class_bonus() {
    let units = json!([{"troop": "BILLMAN"}, {"troop": "LANCER"}]);
    let spell = json!({"attacker": 0, "defender": 1, "attack": "Melee", "damage": 6});
    let report = try_batch(&empires::PACK, units, json!([{"attacker": 0, "defender": 1}, spell])).unwrap();
    assert_eq!(each(&report, "damage"), json!([36.0, 4.0]));
}

#[test]
fn a_live_hit_of_fresh_units_is_the_quoted_one() {
    let pack = Pack::load("demo").unwrap();
    let mut resolver = resolver(&pack);
    let ids = resolver.troops().ids();
    let mut outcomes = Vec::new();
    for (attacker, defender) in
        ids.clone().flat_map(|one| ids.clone().step_by(3).map(move |other| (one, other)))
    {
        let quoted = resolver.troops().hit(HitSetup::Troops(attacker, defender)).unwrap();
        let mut units = [attacker, defender].map(|troop| LiveUnit::new(troop, 9000.0));
        resolver.resolve(&mut units, &[LiveHit::new(0, 1)], &mut Prng::new(0), &mut outcomes).unwrap();
        assert_eq!(outcomes[0].damage, quoted.map_or(0.0, |hit| hit.damage));
    }
}

#[test]
fn machine_code_gives_the_same_results_and_neither_allocates() {
    let mut interpreted = resolver(&PACK);
    let compiled = HitResolver::compiled(PACK.rules.as_ref().unwrap()).unwrap();
    assert_eq!(compiled.is_native(), cfg!(feature = "native"));
    let ids = Vec::from_iter(interpreted.troops().ids());
    let mut dice = Prng::new(1);
    let mut pick = |count: usize| dice.pick(count as u32) as usize;
    let mut units = Vec::from_iter(ids.iter().map(|&id| interpreted.muster(id).unwrap()));
    for unit in &mut units {
        unit.upgrades = vec![interpreted.upgrade("WHETSTONE").unwrap(); pick(3)];
        unit.auras = vec![Aura::ally(ids[pick(ids.len())], 3.0), Aura::enemy(ids[pick(ids.len())], 4.0)];
    }
    let hits = Vec::from_iter(
        (0..600).map(|at| LiveHit::new(at % ids.len(), (at + 1 + pick(ids.len() - 1)) % ids.len())),
    );

    let play = |resolver: &mut HitResolver| {
        let mut units = units.clone();
        for unit in &mut units {
            unit.conditions.reserve(4);
            unit.values.reserve(4);
        }
        let mut dice = Prng::new(2);
        let mut outcomes = Vec::new();
        resolver.resolve(&mut units.clone(), &hits, &mut dice, &mut outcomes).unwrap();
        let used = allocation_counter::measure(|| {
            resolver.resolve(&mut units, &hits, &mut dice, &mut outcomes).unwrap()
        });
        assert_eq!(used.count_total, 0);
        (outcomes, units, dice)
    };
    assert_eq!(play(&mut interpreted), play(&mut compiled.clone()));
}

#[test]
fn a_mistake_in_a_batch_names_its_place() {
    let plain = json!({"troop": "PLAIN"});
    let hit = json!({"attacker": 0, "defender": 1});
    let crowd = Vec::from_iter(
        PACK.data.troops.keys().chain(PACK.data.buildings.keys()).map(|key| json!({"troop": key})),
    );
    for (place, unit, hit) in [
        ("units[0].troop", json!({"troop": "PLANE"}), hit.clone()),
        ("units[0].hp", json!({"troop": "PLAIN", "hp": -1}), hit.clone()),
        ("units[0].upgrades[0]", json!({"troop": "PLAIN", "upgrades": ["X"]}), hit.clone()),
        ("units[0].upgrades", json!({"troop": "PLAIN", "upgrades": vec!["WHETSTONE"; 65]}), hit.clone()),
        ("units[0].auras[", json!({"troop": "PLAIN", "auras": crowd}), hit.clone()),
        ("units[0].values", json!({"troop": "PLAIN", "conditions": ["Ward"]}), hit.clone()),
        ("units[0].values", json!({"troop": "PLAIN", "values": {"Ward.charges": 0.5}}), hit.clone()),
        ("hits[0].defender", plain.clone(), json!({"attacker": 0, "defender": 2})),
        ("hits[0].defender", plain.clone(), json!({"attacker": 1, "defender": 1})),
        ("hits[0]", plain.clone(), json!({"attacker": 0, "defender": 1, "damage": 5})),
    ] {
        let error = try_batch(&PACK, json!([unit, plain]), json!([hit])).unwrap_err();
        assert!(
            matches!(&error, TroopError::InBatch { place: found, .. } if found.starts_with(place)),
            "{error}"
        );
    }
}

#[test]
fn rules_that_the_release_ejected_fight_as_todays_do_and_refuse_live_hits() {
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/fixtures/stored/ejected-troops");
    let files = [
        ("PBS/armor_types.txt", "[Light]\n"),
        ("PBS/attack_types.txt", "[Chaos]\nLight = 150\n"),
        (
            "PBS/troops.txt",
            "[A]\nHitPoints = 90\nDamage = 7\nAttackRate = 1\nMoveSpeed = 2\nAttackType = Chaos\nArmorType = Light\nArmorPoints = 3\n",
        ),
    ];
    let source = rulepack::pbs::PackSource::memory("test", files);
    let [old, both, new] = [&[stored][..], &["troops", stored], &["troops"]]
        .map(|rules| Loader::new().rules(rules.iter().copied()).load_source(&source).unwrap());
    let results = |pack| {
        let troops = crate::troops::packs::troops(pack);
        (crate::troops::packs::fight(&troops, "A:3", "A:2"), crate::troops::packs::hit(&troops, "A", "A"))
    };
    assert_eq!(results(&old), results(&new));
    assert_eq!(results(&both), results(&new));
    let refused =
        try_batch(&old, json!([{"troop": "A"}, {"troop": "A"}]), json!([{"attacker": 0, "defender": 1}]));
    assert!(refused.unwrap_err().to_string().contains("too old"));
}
