//! The packs under `tests/packs/`, each loaded once for all the tests.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, OnceLock};

use rulepack::Pack;
use rulepack::lang::Mode;
use rulepack::pbs::{Diagnostic, Sources};
use rulepack::rules::Rules;
use rulepack::scenario::{self, Scenario};

/// A pack, and its own scenarios.
pub struct Ground {
    pub pack: Pack,
    pub rules: Arc<Rules>,
    pub scenarios: Vec<Scenario>,
}

static GROUNDS: LazyLock<BTreeMap<String, OnceLock<Ground>>> = LazyLock::new(|| {
    let folders = root().join("tests/packs").read_dir().unwrap();
    folders.map(|folder| (folder.unwrap().file_name().into_string().unwrap(), OnceLock::new())).collect()
});

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Every file under a folder, sorted.
pub fn files(folder: &Path) -> Vec<PathBuf> {
    let mut entries = Vec::from_iter(folder.read_dir().unwrap().map(|entry| entry.unwrap().path()));
    entries.sort();
    entries.into_iter().flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

pub fn names() -> impl Iterator<Item = &'static str> {
    GROUNDS.keys().map(String::as_str)
}

pub fn ground(name: &str) -> &'static Ground {
    GROUNDS[name].get_or_init(|| {
        let pack = Pack::load(root().join("tests/packs").join(name)).unwrap();
        let (rules, mut scenarios) = (rules_of(&pack), Vec::new());
        for &file in &pack.stack.layers.last().unwrap().test_files {
            let (read, mistakes) = scenario::read_in(&pack, file);
            assert_none(&describe(pack.sources(), &mistakes));
            scenarios.extend(read);
        }
        Ground { pack, rules, scenarios }
    })
}

/// The rules of a pack that must have no error.
pub fn rules_of(pack: &Pack) -> Arc<Rules> {
    assert_none(&describe(pack.sources(), pack.diagnostics.iter().filter(|found| found.is_error())));
    pack.rules.clone().unwrap()
}

pub fn describe<'a>(sources: &Sources, found: impl IntoIterator<Item = &'a Diagnostic>) -> Vec<String> {
    let line = |found: &Diagnostic| {
        format!("{}:{}: {}", sources.path(found.span.file), sources.line(found.span), found.message.en)
    };
    found.into_iter().map(line).collect()
}

#[track_caller]
pub fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "{} found:\n{}", faults.len(), faults.join("\n"));
}

impl Ground {
    /// Its scenarios in the files whose path contains `part`. There must be some.
    pub fn within(&self, part: &str) -> Vec<&Scenario> {
        let path = |scenario: &Scenario| self.pack.sources().path(scenario.span.file).replace('\\', "/");
        let found = Vec::from_iter(self.scenarios.iter().filter(|scenario| path(scenario).contains(part)));
        assert!(!found.is_empty(), "no scenario is in {part}");
        found
    }

    /// What goes wrong when those scenarios are played under `rules`.
    pub fn failures(&self, part: &str, rules: &Arc<Rules>) -> Vec<String> {
        let verdicts = self.within(part).into_iter().map(|scenario| scenario.play(rules, Mode::Narrated));
        verdicts.flat_map(|verdict| describe(self.pack.sources(), &verdict.failures)).collect()
    }
}

/// A scenario from the lines below its title.
pub fn scenario(ground: &Ground, lines: &str) -> Scenario {
    let mut sources = Sources::default();
    let file = sources.add("inline", format!("[Inline]\n{lines}"));
    let (mut read, mistakes) = scenario::read_noting(
        &sources,
        file,
        &ground.pack.data,
        ground.pack.rules.as_deref(),
        &Default::default(),
    );
    assert_none(&describe(&sources, &mistakes));
    read.remove(0)
}
