//! Applies the safe fixes of a report to the pack's own files.
//!
//! - No byte outside a fix changes, and a file keeps its encoding and line ends.
//! - A base pack is never touched, nor a file that changed since it was read.

use std::collections::BTreeMap;
use std::path::PathBuf;

use rulepack_pbs::{Edit, FileId, Safety};

use super::{CheckError, Report};
use crate::Pack;
use crate::changes::{Action, ChangeSet, FileChange, own_path};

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

    /// All of the fixes as one set of changes.
    pub fn as_set(&self) -> ChangeSet {
        let mut set = self.changes.first().map(|first| first.game.clone()).unwrap_or_default();
        for repair in &self.changes {
            repair.add_to(&mut set);
        }
        set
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
    /// No changes yet to the game that the file is in.
    game: ChangeSet,
    /// Like `path_in_game`, as the disk spells it.
    stored_at: String,
    old_bytes: Vec<u8>,
    new_bytes: Vec<u8>,
    new_text: String,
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
        let path = pack.stack.disk_path(file).map_or_else(|| sources.path(file).into(), PathBuf::from);
        let encoding = sources.encoding(file);
        let new_text = edited(sources.text(file), &edits);
        match (encoding.encode(sources.text(file)), encoding.encode(&new_text)) {
            (Some(old_bytes), Some(new_bytes)) => repairs.changes.push(FileRepair {
                path,
                path_in_game: pack.stack.path_in_game(file).unwrap_or_default(),
                edits: edits.len(),
                replacements: edits.into_iter().cloned().collect(),
                game: ChangeSet::of(pack),
                stored_at: own_path(pack, file).unwrap_or_default(),
                old_bytes,
                new_bytes,
                new_text,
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
        self.as_change(name).diff("")
    }

    /// The change as a patch of the file's bytes, in the file's own encoding, for `git apply` or `patch`.
    ///
    /// `path` is the file's path, with `/`, from the folder where the patch will be applied.
    pub fn patch(&self, path: &str) -> Vec<u8> {
        self.as_change(path).patch("")
    }

    fn as_change(&self, path: &str) -> FileChange {
        FileChange::new(path, Action::Edit { before: self.old_bytes.clone(), after: self.new_bytes.clone() })
    }

    fn add_to(&self, set: &mut ChangeSet) {
        set.edit(&self.stored_at, self.old_bytes.clone(), self.new_bytes.clone());
    }

    /// The edits, in order. They do not overlap.
    pub fn replacements(&self) -> &[Edit] {
        &self.replacements
    }

    /// The whole text of the fixed file.
    pub fn fixed_text(&self) -> &str {
        &self.new_text
    }

    /// The fixed file as it would be stored, in the encoding that it had.
    pub fn fixed_bytes(&self) -> &[u8] {
        &self.new_bytes
    }

    /// Replaces the file in one step. It fails for a pack in memory: use [`fixed_bytes`](Self::fixed_bytes).
    pub fn write(&self) -> Result<(), CheckError> {
        let mut set = self.game.clone();
        self.add_to(&mut set);
        set.write_each().map_err(|error| CheckError(error.text()))
    }
}
