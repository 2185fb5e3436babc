//! How long `check` takes on a made-up game on disk, with 30,000 pictures and more and more maps. Loading is timed too.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/game/rxdata.rs"]
mod rxdata;

use std::fs;
use std::path::Path;

use divan::Bencher;
use rulepack::Pack;
use rulepack::query::{self, CheckRequest, Context};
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
