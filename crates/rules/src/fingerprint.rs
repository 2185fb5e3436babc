//! Tells one pack from another, so that a save is never resumed under different rules.
//!
//! - A built-in layer counts by its name alone, so saves outlive corrections in later releases.
//! - Comments, blank lines and line ends don't count.
//! - Saves hold the result, so the method, FNV-1a, must never change.

use rulepack_pbs::{Layer, Sources};

pub(crate) fn of(layers: &[Layer], sources: &Sources) -> String {
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    let mut add = |line: &str| {
        for byte in line.bytes().chain([b'\n']) {
            hash = (hash ^ u64::from(byte)).wrapping_mul(0x0000_0100_0000_01b3);
        }
    };
    for layer in layers {
        if layer.built_in {
            add(&layer.name);
            continue;
        }
        let files = layer.record_files().chain(layer.rule_files.iter().copied());
        let lines = files
            .flat_map(|file| sources.text(file).lines())
            .map(|line| line.split('#').next().unwrap_or_default().trim_end());
        lines.filter(|line| !line.is_empty()).for_each(&mut add);
    }
    format!("{hash:016x}")
}
