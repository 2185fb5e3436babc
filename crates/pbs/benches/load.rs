//! How long reading takes: for a made-up game the size of the stock one, and for ten times that.
//!
//! With `PBS_GAME` set to a game's folder, that game is timed too.

use std::fmt::Write;

use divan::Bencher;
use rulepack_pbs::{Known, PackSource, Stack, StackOptions};

fn main() {
    divan::main();
}

/// A game with `scale` times 900 species. If `misspelt`, no two of its references are alike and none is defined.
fn game(scale: usize, misspelt: bool) -> PackSource {
    let (species, moves) = (900 * scale, 740 * scale);
    let mut uses = 0;
    let mut name = |kind: &str, count: usize| {
        uses += 1;
        if misspelt { format!("{kind}X{uses}") } else { format!("{kind}{}", uses * 7 % count) }
    };
    let mut files =
        [("types.txt", String::new()), ("moves.txt", String::new()), ("pokemon.txt", String::new())];
    files[0].1 = (0..19).map(|n| format!("[TYPE{n}]\nName = Type\n")).collect();
    for n in 0..moves {
        let kind = name("TYPE", 19);
        writeln!(files[1].1, "[MOVE{n}]\nName = Move\nType = {kind}\nCategory = Special\nPower = 50")
            .unwrap();
    }
    for n in 0..species {
        let learnt =
            (1..17).map(|level| format!("{level},{}", name("MOVE", moves))).collect::<Vec<_>>().join(",");
        let taught = (0..70).map(|_| name("MOVE", moves)).collect::<Vec<_>>().join(",");
        let (kind, prose) = (name("TYPE", 19), "Some words. ".repeat(12));
        let keys =
            format!("Types = {kind}\nBaseStats = 1,2,3,4,5,6\nMoves = {learnt}\nTutorMoves = {taught}");
        writeln!(files[2].1, "[SPECIES{n}]\nName = Species\n{keys}\nHeight = 1.5\nPokedex = {prose}")
            .unwrap();
    }
    PackSource::memory("game", files)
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
