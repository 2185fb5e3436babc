//! How many live hits a second one thread deals, how long a troop fight takes, and how the time for one tick grows with the armies.

use std::sync::LazyLock;

use divan::Bencher;
use divan::counter::ItemsCount;
use rulepack::lang::Prng;
use rulepack::pbs::PackSource;
use rulepack::rules::troops::{Aura, FightOptions, HitResolver, HitResult, LiveHit, LiveUnit, Troops};
use rulepack::{Loader, Pack};

static DEMO: LazyLock<Pack> = LazyLock::new(|| Pack::load("demo").unwrap());

fn main() {
    divan::main();
}

/// What the live hits add to the demo: upgrades, ranges of damage, a class bonus and a second weapon.
const ARMOURY: [(&str, &str); 3] = [
    (
        "rules/upgrades.txt",
        "[TroopUpgrade,EDGE]\nOn UnitStats = self.damage += 1\n[TroopUpgrade,MAIL]\nOn UnitStats = self.fine_armor += 0.5\n",
    ),
    (
        "PBS/troops.txt",
        "[DOCKGUARD]\nMaxDamage = 26\nBonusDamage = Light,8\n[REAVER]\nMaxDamage = 27\nWeapons = AXE\n[HARPOONER]\nMaxDamage = 30\n",
    ),
    (
        "PBS/troop_weapons.txt",
        "[AXE]\nDamage = 9\nAttackRate = 1\nRange = 5\nAttackType = Pierce\nReach = Ground,Air\n",
    ),
];

/// Batches of 10,000 hits among 1,000 units. Each item is a hit that lands.
///
/// Every unit has two upgrades and an aura nearby, one in five has a condition, and three in five roll their damage.
#[divan::bench(args = ["native", "interpreted"], sample_count = 50)]
fn live_hits(bencher: Bencher, back_end: &str) {
    let pack = Loader::new().mods([PackSource::memory("armoury", ARMOURY)]).load("demo").unwrap();
    let make = if back_end == "native" { HitResolver::compiled } else { HitResolver::new };
    let mut resolver = make(pack.rules.as_ref().unwrap()).unwrap();
    let find = |name| resolver.troops().find(name).unwrap();
    let kinds = ["DOCKGUARD", "HARPOONER", "REAVER", "SLINGER", "PEATWITCH"].map(find);
    let mut dice = Prng::new(0);

    let mut units: Vec<LiveUnit> = Vec::new();
    for &troop in kinds.iter().cycle().take(1000) {
        let mut unit = resolver.muster(troop).unwrap();
        // Nobody dies, since a hit on the dead would be less work.
        unit.hp = 1e12;
        unit.upgrades = vec![resolver.upgrade("EDGE").unwrap(), resolver.upgrade("MAIL").unwrap()];
        unit.auras = vec![Aura::ally(find("BELLRINGER"), dice.pick(12).into())];
        units.push(unit);
    }
    let mut hits = Vec::new();
    for _ in 0..10_000 {
        let mut hit = LiveHit::new(dice.pick(500) as usize, 500 + dice.pick(500) as usize);
        hit.distance = dice.pick(5).into();
        hits.push(hit);
    }

    let mut outcomes = Vec::new();
    resolver.resolve(&mut units, &hits, &mut dice, &mut outcomes).unwrap();
    assert!(outcomes.iter().all(|outcome| outcome.result == HitResult::Landed && outcome.damage > 0.0));
    let batch = || resolver.resolve(&mut units, &hits, &mut dice, &mut outcomes).unwrap();
    bencher.counter(ItemsCount::new(hits.len())).bench_local(batch);
}

/// Each item is a tick, so the items a second fall tenfold as the armies grow tenfold.
fn time(bencher: Bencher, kinds: [&[&str]; 2], size: usize) {
    let troops = Troops::new(DEMO.rules.as_ref().unwrap()).unwrap();
    let armies = kinds.map(|names| {
        let count_of_each = (size / names.len()) as u32;
        troops.parse_army(&names.join(","), count_of_each).unwrap()
    });
    let play = || troops.fight(armies.each_ref(), &FightOptions::default()).unwrap();
    bencher.counter(ItemsCount::new(play().ticks)).bench_local(play);
}

/// One kind of troop a side, with no abilities.
#[divan::bench(args = [100, 1000, 10_000], sample_count = 5)]
fn plain(bencher: Bencher, size: usize) {
    time(bencher, [&["DOCKGUARD"], &["SLINGER"]], size);
}

/// Five kinds a side, with flyers, an aura, a spell, a cage and timed effects.
#[divan::bench(args = [100, 1000, 10_000], sample_count = 5)]
fn mixed(bencher: Bencher, size: usize) {
    let watch = ["DOCKGUARD", "HARPOONER", "BELLRINGER", "NETCASTER", "STORMKEEPER"];
    time(bencher, [&watch, &["REAVER", "SLINGER", "PEATWITCH", "CRAGHAWK", "SKYSNARER"]], size);
}

/// What the troop rules add to loading: the second stack is the first with them.
#[divan::bench(args = ["essentials", "essentials troops"], sample_count = 20)]
fn load(rules: &str) -> Pack {
    let empty = PackSource::memory("empty", [("pack.txt", "Format = 1")]);
    Loader::new().rules(rules.split(' ')).load_source(&empty).unwrap()
}
