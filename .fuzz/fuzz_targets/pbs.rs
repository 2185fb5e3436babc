//! Any bytes, as the files of a game: they print back unchanged, load, and give spans that fit the text.
//!
//! The input is a list of files. Each starts with a form feed and a line with its name, such as `moves`.

#![no_main]

use std::sync::LazyLock;

use rulepack_pbs::syntax::Document;
use rulepack_pbs::{Decoded, Known, PackSource, Stack, StackOptions};

/// The vocabulary of the built-in rule set, without its rule files.
static OPTIONS: LazyLock<StackOptions> = LazyLock::new(|| {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../data/essentials/PBS");
    let files = std::fs::read_dir(folder).unwrap().map(|entry| {
        let entry = entry.unwrap();
        (format!("PBS/{}", entry.file_name().display()), std::fs::read(entry.path()).unwrap())
    });
    let manifest = ("pack.txt".to_owned(), b"Format = 1\nExtends =\n".to_vec());
    let mut options = StackOptions::default();
    options.built_in.insert("base".into(), PackSource::memory("base", files.chain([manifest])));
    options.default_bases.push("base".into());
    options
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let decoded = Decoded::new(bytes);
    assert_eq!(decoded.to_bytes(), bytes);
    assert_eq!(Document::parse(decoded.text()).to_string(), decoded.text());

    let files = bytes.split(|&byte| byte == 0x0C).filter_map(|file| {
        let (name, body) = file.split_at(file.iter().position(|&byte| byte == b'\n')?);
        let folder = if name == b"pack" { "" } else { "PBS/" };
        Some((format!("{folder}{}.txt", String::from_utf8_lossy(name)), &body[1..]))
    });
    let Ok(stack) = Stack::gather(&PackSource::memory("game", files), &OPTIONS) else { return };
    let mut known = Known::default();
    known.scripts_searched = bytes.len().is_multiple_of(2);
    let (data, diagnostics) = stack.read(&known);
    for report in &diagnostics {
        let edits = report.fix.iter().flat_map(|fix| &fix.edits).map(|edit| edit.span);
        for span in edits.chain(report.related.iter().map(|related| related.span)).chain([report.span]) {
            assert!(stack.sources.text(span.file).get(span.range()).is_some(), "{report:?}");
        }
    }
    for table in ["species", "forms", "moves", "trainers", "encounters", "troops"] {
        data.records(table);
    }
});
