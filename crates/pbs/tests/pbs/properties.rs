//! What holds for any input. Set `PROPTEST_CASES` and `PROPTEST_RNG_SEED` to search for longer.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use rulepack_pbs::syntax::Document;
use rulepack_pbs::{Decoded, Known, PackSource, Stack, StackOptions};

use crate::game::{FILES, Game, Loaded, options};
use crate::old_versions::V17;

fn config() -> ProptestConfig {
    let mut config = ProptestConfig { failure_persistence: None, ..ProptestConfig::default() };
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1);
    }
    config
}

/// The records of the built-in rule set, in memory so that no case reads the disk.
static OPTIONS: LazyLock<StackOptions> = LazyLock::new(|| {
    let mut options = options();
    let stack = Stack::gather(&options.built_in["essentials"], &options).unwrap();
    let files = stack.layers[0].record_files().map(|file| {
        let name = stack.disk_path(file).unwrap().file_name().unwrap().to_str().unwrap();
        (name, stack.sources.text(file))
    });
    options.built_in.insert("essentials".to_owned(), PackSource::memory("essentials", files));
    options
});

/// Bytes that mean something to the reader, mixed with any others.
fn noise() -> impl Strategy<Value = Vec<u8>> {
    let tokens = "\n|\r\n|\r|[|]|[]|=|,|,,|#|\"|\\\"| |;|:|-|.|0|1|99999999999|é|\u{A0}|\u{FEFF}|<<<<<<<|=======|CINDLE|CINDLE_1|\
                  \nPokemon = |\nEvolution = |\nType2=|\nInternalName=|\nHidden = true\n|\n[CINDLE,1]\n|Land|Level";
    let token = select(tokens.split('|').collect::<Vec<_>>()).prop_map(|token| token.as_bytes().to_vec());
    let piece = prop_oneof![6 => token, 1 => any::<u8>().prop_map(|byte| vec![byte])];
    prop::collection::vec(piece, 0..4).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn any_bytes_print_back_exactly(
        mark in select(vec![&b""[..], b"\xEF\xBB\xBF", b"\xFF\xFE", b"\xFE\xFF", b"a\0b\0"]),
        body in prop_oneof![any::<Vec<u8>>(), prop::collection::vec(noise(), 0..30).prop_map(|parts| parts.concat())],
    ) {
        let bytes = [mark, &body].concat();
        let decoded = Decoded::new(&bytes);
        prop_assert_eq!(Document::parse(decoded.text()).to_string(), decoded.text());
        prop_assert_eq!(&decoded.to_bytes(), &bytes);
        if let Some(encoded) = decoded.encoding().encode(decoded.text()) {
            prop_assert_eq!(encoded, bytes);
        }
    }

    #[test]
    fn a_damaged_game_still_exports_and_every_span_is_in_its_file(
        is_old: bool,
        damage in prop::collection::vec((any::<Index>(), any::<Index>(), 0..12_usize, noise()), 1..40),
    ) {
        let mut game = Game::of(if is_old { &V17 } else { &FILES });
        for (file, at, cut, noise) in damage {
            let file = file.index(game.0.len());
            let bytes = game.0.values_mut().nth(file).unwrap();
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + cut), noise);
        }
        let loaded = Loaded::new(Stack::gather(&game.source(), &OPTIONS).unwrap(), &Known::default());
        prop_assert!(loaded.data.export().contains_key("species"));
        for report in &loaded.diagnostics {
            let mut edits: Vec<_> = report.fix.iter().flat_map(|fix| &fix.edits).map(|edit| edit.span).collect();
            edits.sort();
            prop_assert!(edits.windows(2).all(|pair| pair[0].file != pair[1].file || pair[0].end <= pair[1].start), "{:?}", report);
            for span in report.related.iter().map(|related| related.span).chain(edits).chain([report.span]) {
                prop_assert!(loaded.stack.sources.text(span.file).get(span.range()).is_some(), "{:?}", report);
            }
        }
    }
}
