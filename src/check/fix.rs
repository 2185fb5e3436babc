//! Applies the safe fixes of a report to the pack's own files.
//!
//! - No byte outside a fix changes, and a file keeps its encoding and line ends.
//! - A base pack is never touched, nor a file that changed since it was read.

use std::collections::BTreeMap;
use std::path::PathBuf;

use rulepack_pbs::{Edit, FileId, Safety, text};

use super::{CheckError, Report, patch};
use crate::Pack;

/// What the safe fixes would do.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Repairs {
    /// The files to change.
    pub changes: Vec<FileRepair>,
    /// Files with a fix whose encoding is mixed or damaged, so that writing them would change other bytes.
    pub skipped: Vec<PathBuf>,
}

impl Repairs {
    /// How many places would change.
    pub fn edits(&self) -> usize {
        self.changes.iter().map(|change| change.edits).sum()
    }
}

/// The repair of one file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FileRepair {
    /// The file. For a pack in memory, it is the name that messages give it.
    pub path: PathBuf,
    /// The file's path from the game's folder, with `/`.
    pub path_in_game: String,
    /// How many places change.
    pub edits: usize,
    replacements: Vec<Edit>,
    is_on_disk: bool,
    before: Contents,
    after: Contents,
}

#[derive(Clone, Debug)]
struct Contents {
    text: String,
    /// The same text in the file's encoding.
    bytes: Vec<u8>,
}

/// The edits that `--fix` takes, by file and in order: the safe ones, in the pack's own files.
///
/// Of two that overlap, the first is taken.
pub(crate) fn safe_edits<'r>(report: &'r Report, pack: &Pack) -> BTreeMap<FileId, Vec<&'r Edit>> {
    let fixes = report.findings.iter().filter_map(|finding| finding.fix.as_ref());
    let mut edits: Vec<_> =
        fixes.filter(|fix| fix.safety == Safety::Safe).flat_map(|fix| &fix.edits).collect();
    edits.retain(|edit| super::is_own(&pack.stack, edit.span.file));
    edits.sort_by_key(|edit| edit.span);
    edits.dedup();

    let mut by_file: BTreeMap<FileId, Vec<&Edit>> = BTreeMap::new();
    for edit in edits {
        let fits = pack.sources().text(edit.span.file).get(edit.span.range()).is_some();
        let taken = by_file.entry(edit.span.file).or_default();
        if fits && taken.last().is_none_or(|last| last.span.end <= edit.span.start) {
            taken.push(edit);
        }
    }
    by_file
}

/// `text` after `edits`, which are in order and do not overlap.
fn edited(text: &str, edits: &[&Edit]) -> String {
    let mut result = String::with_capacity(text.len());
    let mut copied = 0;
    for edit in edits {
        let range = edit.span.range();
        result.push_str(&text[copied..range.start]);
        result.push_str(&edit.replacement);
        copied = range.end;
    }
    result + &text[copied..]
}

/// Works out the safe fixes of a report, without writing anything. Of two that overlap, the first is taken.
pub fn repairs(report: &Report, pack: &Pack) -> Repairs {
    let sources = pack.sources();
    let mut repairs = Repairs::default();
    for (file, edits) in safe_edits(report, pack) {
        let disk_path = pack.stack.disk_path(file);
        let path = disk_path.map_or_else(|| sources.path(file).into(), PathBuf::from);
        let encoded = |text: String| Some(Contents { bytes: sources.encoding(file).encode(&text)?, text });
        let old_text = sources.text(file);
        match (encoded(old_text.to_owned()), encoded(edited(old_text, &edits))) {
            (Some(before), Some(after)) => repairs.changes.push(FileRepair {
                path,
                path_in_game: pack.stack.path_in_game(file).unwrap_or_default(),
                edits: edits.len(),
                replacements: edits.into_iter().cloned().collect(),
                is_on_disk: disk_path.is_some(),
                before,
                after,
            }),
            _ => repairs.skipped.push(path),
        }
    }
    repairs
}

impl FileRepair {
    /// The change as a unified diff of the file's text, for people.
    pub fn diff(&self) -> String {
        self.diff_as(&self.path.to_string_lossy().replace('\\', "/"))
    }

    /// Like [`diff`](Self::diff), with `name` in its header.
    pub(crate) fn diff_as(&self, name: &str) -> String {
        let diff = patch::unified(name, self.before.text.as_bytes(), self.after.text.as_bytes());
        String::from_utf8_lossy(&diff).into_owned()
    }

    /// The change as a patch of the file's bytes, in the file's own encoding, for `git apply` or `patch`.
    ///
    /// `path` is the file's path, with `/`, from the folder where the patch will be applied.
    pub fn patch(&self, path: &str) -> Vec<u8> {
        // `git apply` drops the first part of a path and `patch -p0` keeps it. Both are right if that part is `.`.
        patch::unified(&format!("./{path}"), &self.before.bytes, &self.after.bytes)
    }

    /// The edits, in order. They do not overlap.
    pub fn replacements(&self) -> &[Edit] {
        &self.replacements
    }

    /// The whole text of the fixed file.
    pub fn fixed_text(&self) -> &str {
        &self.after.text
    }

    /// The fixed file as it would be stored, in the encoding that it had.
    pub fn fixed_bytes(&self) -> &[u8] {
        &self.after.bytes
    }

    /// Replaces the file in one step. It fails for a pack in memory: use [`fixed_bytes`](Self::fixed_bytes).
    pub fn write(&self) -> Result<(), CheckError> {
        let path = self.path.display();
        if !self.is_on_disk {
            return Err(CheckError(text!(
                "`{path}` is not on disk, so it cannot be written",
                "`{path}` no está en el disco, así que no se puede escribir"
            )));
        }
        if !std::fs::read(&self.path).is_ok_and(|stored| stored == self.before.bytes) {
            return Err(CheckError(text!(
                "`{path}` changed while it was being checked, so it is left as it is; run the command again",
                "`{path}` cambió mientras se comprobaba, así que se deja como está; repite la orden"
            )));
        }
        super::write_whole(&self.path, &self.after.bytes)
    }
}
