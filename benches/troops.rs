//! How long a troop fight takes, and how the time for one tick grows with the armies.

use std::sync::LazyLock;

use divan::Bencher;
use divan::counter::ItemsCount;
use rulepack::rules::troops::{FightOptions, Troops};
use rulepack::{Loader, Pack};

static DEMO: LazyLock<Pack> = LazyLock::new(|| Pack::load("demo").unwrap());

fn main() {
    divan::main();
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
    let empty = rulepack::pbs::PackSource::memory("empty", [("pack.txt", "Format = 1")]);
    Loader::new().rules(rules.split(' ')).load_source(&empty).unwrap()
}
