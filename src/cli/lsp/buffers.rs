//! The documents that the editor has open.
//!
//! - A buffer is loaded as it would be saved, in the encoding of its file, so opening a file changes no finding.
//! - A byte order mark counts as a column only if the editor sent it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rulepack::pbs::{Decoded, Encoding, MAX_FILE_BYTES};

use super::position::Lines;
use super::protocol::Change;

const BOM: char = '\u{FEFF}';

/// By real path.
pub type Buffers = BTreeMap<PathBuf, Buffer>;

pub struct Buffer {
    /// As the editor spells them.
    pub uri: String,
    pub path: PathBuf,
    pub version: Option<i64>,
    pub text: String,
    /// The folder of its pack.
    pub root: Option<PathBuf>,
    /// Whether the editor has not had diagnostics for this version.
    pub is_fresh: bool,
}

impl Buffer {
    pub fn apply(&mut self, Change { range, text }: Change) {
        let Some(range) = range else { return self.text = text };
        let lines = Lines::of(&self.text);
        let [start, end] = [range.start, range.end].map(|position| lines.offset(&self.text, position));
        self.text.replace_range(start.min(end)..start.max(end), &text);
    }

    pub fn has_bom(&self) -> bool {
        self.text.starts_with(BOM)
    }

    /// The bytes that saving would write.
    pub fn bytes(&self) -> Arc<[u8]> {
        let (text, saved) = (self.text.strip_prefix(BOM).unwrap_or(&self.text), read(&self.path));
        match Decoded::new(&saved).encoding() {
            Encoding::Utf8 | Encoding::Utf8Bom => text.as_bytes().into(),
            // An editor that takes the file for UTF-8 shows a sign for each byte that is not.
            _ if String::from_utf8_lossy(&saved).trim_start_matches(BOM) == text => saved.into(),
            other => other.encode(text).map_or_else(|| text.as_bytes().into(), Into::into),
        }
    }
}

/// A file's bytes, or none if it is missing, too large, or no plain file.
pub fn read(path: &Path) -> Vec<u8> {
    let fits = path.metadata().is_ok_and(|file| file.is_file() && file.len() <= MAX_FILE_BYTES as u64);
    fits.then(|| std::fs::read(path).ok()).flatten().unwrap_or_default()
}
