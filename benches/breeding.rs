//! How long breeding's questions take, on the demo pack. With `PBS_GAME` set to a game's folder, the searches run
//! on that game too. Loading is not timed.

use std::sync::Arc;

use divan::Bencher;
use rulepack::Pack;
use rulepack::rules::Rules;
use rulepack::rules::breeding::{
    BreedingCreature, BreedingPair, CreatureGender, DayCare, Pedigree, Player, check,
};

fn main() {
    divan::main();
}

fn packs() -> impl Iterator<Item = String> {
    std::iter::once("demo".to_owned()).chain(std::env::var("PBS_GAME"))
}

fn load(pack: &str) -> Arc<Rules> {
    Pack::load(pack).unwrap().rules.unwrap()
}

fn parents() -> [BreedingCreature; 2] {
    [(CreatureGender::Female, "DESTINYKNOT"), (CreatureGender::Male, "POWERBELT")].map(|(gender, item)| {
        let mut parent = BreedingCreature::new("PUDDLEPUP");
        parent.gender = Some(gender);
        parent.item = Some(item.into());
        parent
    })
}

#[divan::bench(args = packs(), sample_count = 10)]
fn every_chain(bencher: Bencher, pack: &str) {
    let rules = load(pack);
    bencher.bench(|| Pedigree::new(&rules, &Player::default()).unwrap().all_chains().unwrap());
}

#[divan::bench(args = packs(), sample_count = 10)]
fn notes_for_check(bencher: Bencher, pack: &str) {
    let rules = load(pack);
    bencher.bench(|| check(&rules).unwrap());
}

#[divan::bench]
fn exact_odds(bencher: Bencher) {
    let mut pairing = BreedingPair::new(&load("demo"), parents().each_ref(), &Player::default()).unwrap();
    bencher.bench_local(|| pairing.odds().unwrap());
}

#[divan::bench(sample_count = 20)]
fn a_million_steps(bencher: Bencher) {
    let mut care = DayCare::new(&load("demo"), &Player::default(), 0).unwrap();
    for parent in parents() {
        let member = care.join(&parent).unwrap();
        care.deposit(member).unwrap();
    }
    bencher.with_inputs(|| care.clone()).bench_local_values(|mut care| care.walk(1_000_000).unwrap());
}
