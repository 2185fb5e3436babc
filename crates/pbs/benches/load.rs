//! How long reading takes: for a made-up game the size of the stock one, and for ten times that.
//!
//! With `PBS_GAME` set to a game's folder, that game is timed too.

use std::fmt::Write;

use divan::Bencher;
use rulepack_pbs::{Known, PackSource, Stack, StackOptions};

const TYPE_COUNT: usize = 19;

fn main() {
    divan::main();
}

/// A game with `scale` times 900 species. If `misspelt`, no two of its references are alike and none is defined.
fn game(scale: usize, misspelt: bool) -> PackSource {
    let species_count = 900 * scale;
    let move_count = 740 * scale;
    let mut uses = 0;
    let mut reference = |kind: &str, count: usize| {
        uses += 1;
        if misspelt { format!("{kind}X{uses}") } else { format!("{kind}{}", uses * 7 % count) }
    };

    let types: String = (0..TYPE_COUNT).map(|n| format!("[TYPE{n}]\nName = Type\n")).collect();
    let mut moves = String::new();
    for n in 0..move_count {
        let kind = reference("TYPE", TYPE_COUNT);
        writeln!(moves, "[MOVE{n}]\nName = Move\nType = {kind}\nCategory = Special\nPower = 50").unwrap();
    }
    let mut species = String::new();
    for n in 0..species_count {
        let learnt: Vec<_> =
            (1..17).map(|level| format!("{level},{}", reference("MOVE", move_count))).collect();
        let taught: Vec<_> = (0..70).map(|_| reference("MOVE", move_count)).collect();
        writeln!(species, "[SPECIES{n}]\nName = Species").unwrap();
        writeln!(species, "Types = {}\nBaseStats = 1,2,3,4,5,6", reference("TYPE", TYPE_COUNT)).unwrap();
        writeln!(species, "Moves = {}\nTutorMoves = {}", learnt.join(","), taught.join(",")).unwrap();
        writeln!(species, "Height = 1.5\nPokedex = {}", "Some words. ".repeat(12)).unwrap();
    }
    PackSource::memory("game", [("types.txt", types), ("moves.txt", moves), ("pokemon.txt", species)])
}

fn time(bencher: Bencher, pack: &PackSource) {
    let mut options = StackOptions::default();
    options.default_bases = vec![concat!(env!("CARGO_MANIFEST_DIR"), "/../../data/essentials").to_owned()];
    bencher.bench(|| Stack::gather(pack, &options).unwrap().read(&Known::default()));
}

#[divan::bench(args = [1, 10], sample_count = 10)]
fn correct(bencher: Bencher, scale: usize) {
    time(bencher, &game(scale, false));
}

#[divan::bench(args = [1, 10], sample_count = 3)]
fn every_reference_misspelt(bencher: Bencher, scale: usize) {
    time(bencher, &game(scale, true));
}

#[divan::bench(args = std::env::var("PBS_GAME"), sample_count = 20)]
fn folder(bencher: Bencher, path: &str) {
    time(bencher, &PackSource::folder(path));
}
