//! How long `check` takes on a made-up game on disk, with 30,000 pictures and more and more maps. Loading is timed too.
//!
//! Also how long an editor waits for its findings after an edit. That is in the demo, or in the `PBS` folder that
//! `BENCH_PACK` names.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/game/rxdata.rs"]
mod rxdata;

use std::fs;
use std::path::Path;
use std::sync::Arc;

use divan::Bencher;
use rulepack::ide::Workspace;
use rulepack::pbs::Disk;
use rulepack::query::{self, CheckRequest, Context};
use rulepack::{Loader, Pack};
use serde_json::json;

const SPECIES: u32 = 1000;
/// With three folders and this many pictures for each species, there are 30,000.
const FORMS: u32 = 10;
const EVENTS_ON_A_MAP: u32 = 30;

fn main() {
    divan::main();
}

fn write(game: &Path, file: &str, bytes: impl AsRef<[u8]>) {
    let path = game.join(file);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

fn write_species(game: &Path) {
    let mut records = String::new();
    for number in 0..SPECIES {
        records += &format!(
            "[S{number}]\nName = S\nTypes = A\nBaseStats = 1,1,1,1,1,1\nAbilities = A\nMoves = 1,A\n"
        );
        for folder in ["Front", "Back", "Icons"] {
            write(game, &format!("Graphics/Pokemon/{folder}/S{number}.png"), "");
            for form in 1..FORMS {
                write(game, &format!("Graphics/Pokemon/{folder}/S{number}_{form}.png"), "");
            }
        }
    }
    write(game, "PBS/pokemon.txt", records);
    write(game, "PBS/moves.txt", "[A]\nName = A\nType = A\n");
    for file in ["types", "abilities", "items"] {
        write(game, &format!("PBS/{file}.txt"), "[A]\nName = A\n");
    }
}

/// Each map leads to the next. Each event has 20 lines of speech and names two records.
fn write_maps(game: &Path, count: u32) {
    for map in 1..=count {
        let events = (0..EVENTS_ON_A_MAP).map(|event| {
            let mut commands = vec![(101, json!(["What a fine day it is for a walk along the shore!"])); 20];
            commands.extend(rxdata::script(&format!(
                "pbItemBall(:A)\npbAddPokemon(:S{}, 5)",
                (map + event) % SPECIES
            )));
            commands.extend(rxdata::transfer(map % count + 1));
            ("Someone", vec![commands])
        });
        write(game, &format!("Data/Map{map:03}.rxdata"), rxdata::map(&Vec::from_iter(events)));
    }
    write(game, "Data/MapInfos.rxdata", rxdata::map_names(&vec!["Route"; count as usize]));
    write(game, "Data/System.rxdata", rxdata::system(1));
}

#[divan::bench(args = [500, 5000], sample_count = 10)]
fn check(bencher: Bencher, maps: u32) {
    let game = tempfile::tempdir().unwrap();
    write_species(game.path());
    write_maps(game.path(), maps);
    bencher.bench(|| {
        let pack = Pack::load(game.path()).unwrap();
        let report = query::check(&pack, &CheckRequest::new(), &Context::default()).unwrap();
        assert_eq!(report.diagnostics.iter().len(), 0);
    });
}

/// A copy of the records to edit, in a pack with one rule of its own.
fn pack_to_edit() -> tempfile::TempDir {
    let pack = tempfile::tempdir().unwrap();
    let demo = concat!(env!("CARGO_MANIFEST_DIR"), "/data/demo/PBS");
    for entry in fs::read_dir(std::env::var_os("BENCH_PACK").unwrap_or(demo.into())).unwrap() {
        let entry = entry.unwrap();
        if entry.path().is_file() {
            write(
                &pack.path().join("PBS"),
                entry.file_name().to_str().unwrap(),
                fs::read(entry.path()).unwrap(),
            );
        }
    }
    write(pack.path(), "pack.txt", "Format = 1\n");
    write(pack.path(), "rules/mine.txt", "[Constants]\nMine = 1\n");
    pack
}

/// Each edit changes the first number after the given text.
#[divan::bench(sample_count = 30, args = [
    ("PBS/pokemon.txt", "BaseStats = "),
    ("PBS/moves.txt", "Power = "),
    ("PBS/trainers.txt", "Pokemon = "),
    ("rules/mine.txt", "Mine = "),
])]
fn edit(bencher: Bencher, (file, key): (&str, &str)) {
    let pack = pack_to_edit();
    let path = pack.path().join(file);
    let text = fs::read_to_string(&path).unwrap();
    let key_start = text.find(key).unwrap();
    let (before, rest) =
        text.split_at(key_start + text[key_start..].find(|c: char| c.is_ascii_digit()).unwrap());
    let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let mut versions = (20..50).cycle().map(|number| format!("{before}{number}{after}"));

    let mut workspace = Workspace::new(Arc::new(Disk), Loader::new());
    workspace.open(&path, text.clone());
    assert!(workspace.analyses().any(|analysis| analysis.pack().rules.is_some()));
    bencher.with_inputs(|| versions.next().unwrap()).bench_local_refs(|version| {
        workspace.edit(&path, None, version);
        workspace.analyses().flat_map(|analysis| analysis.markers()).count()
    });
}
