//! Tells one pack from another.
//!
//! - A built-in layer counts by its name alone, so a fingerprint outlives corrections in later releases.
//! - Comments, blank lines and line ends don't count.
//! - Saves and shards hold the results, so the method, FNV-1a, must never change.

use rulepack_pbs::{FileId, Layer, Sources};

use crate::sections::code_lines;

/// A hash of lines of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LineHash(pub u64);

impl Default for LineHash {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl LineHash {
    pub fn add(&mut self, line: &str) {
        for byte in line.bytes().chain([b'\n']) {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0000_0100_0000_01b3);
        }
    }

    pub fn hex(self) -> String {
        format!("{:016x}", self.0)
    }
}

pub(crate) fn of<'a>(
    layers: impl IntoIterator<Item = &'a Layer>,
    game_constants: Option<FileId>,
    sources: &Sources,
) -> String {
    let mut hash = LineHash::default();
    for layer in layers {
        if layer.built_in {
            hash.add(&layer.name);
            continue;
        }
        for file in layer.record_files().chain(layer.rule_files.iter().copied()) {
            for line in code_lines(sources.text(file)) {
                hash.add(line);
            }
        }
    }
    for line in game_constants.into_iter().flat_map(|file| code_lines(sources.text(file))) {
        hash.add(line);
    }
    hash.hex()
}
