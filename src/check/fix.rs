//! Applies the safe fixes of a report to the pack's own files.
//!
//! - No byte outside a fix changes, and a file keeps its encoding and line ends.
//! - A base pack is never touched, nor a file that changed since it was read.

use std::collections::BTreeMap;
use std::path::PathBuf;

use rulepack_pbs::{Edit, FileId, Safety, text};

use super::{CheckError, Report};
use crate::Pack;

/// What the safe fixes would do.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Repairs {
    /// The files to change.
    pub changes: Vec<Change>,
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
pub struct Change {
    /// The file.
    pub path: PathBuf,
    /// How many places change.
    pub edits: usize,
    /// The text before and after.
    texts: [String; 2],
    /// The same as stored.
    bytes: [Vec<u8>; 2],
}

/// Works out the safe fixes of a report, without writing anything. Of two that overlap, the first is taken.
pub fn repairs(report: &Report, pack: &Pack) -> Repairs {
    let (stack, sources) = (&pack.stack, pack.sources());
    let mut by_file: BTreeMap<FileId, Vec<&Edit>> = BTreeMap::new();
    let fixes = report.findings.iter().filter_map(|finding| finding.fix.as_ref());
    for edit in fixes.filter(|fix| fix.safety == Safety::Safe).flat_map(|fix| &fix.edits) {
        if sources.layer(edit.span.file).is_some_and(|layer| layer.index() + 1 == stack.layers.len()) {
            by_file.entry(edit.span.file).or_default().push(edit);
        }
    }
    let mut repairs = Repairs::default();
    for (file, mut edits) in by_file {
        let Some(path) = stack.disk_path(file).map(PathBuf::from) else { continue };
        edits.sort_by_key(|edit| edit.span);
        edits.dedup();
        let (old, mut new, mut copied, mut count) = (sources.text(file), String::new(), 0, 0);
        for edit in edits {
            let range = edit.span.range();
            if let (Some(before), Some(_)) = (old.get(copied..range.start), old.get(range.clone())) {
                new.extend([before, &edit.replacement]);
                (copied, count) = (range.end, count + 1);
            }
        }
        new.push_str(&old[copied..]);
        match [old, &new].map(|text| sources.encoding(file).encode(text)) {
            [Some(before), Some(after)] => {
                repairs.changes.push(Change {
                    path,
                    edits: count,
                    texts: [old.into(), new],
                    bytes: [before, after],
                });
            }
            _ => repairs.skipped.push(path),
        }
    }
    repairs
}

impl Change {
    /// The change as a unified diff.
    pub fn diff(&self) -> String {
        let path = self.path.to_string_lossy().replace('\\', "/");
        let diff = similar::TextDiff::from_lines(&self.texts[0], &self.texts[1]);
        diff.unified_diff().context_radius(2).header(&path, &path).to_string()
    }

    /// Replaces the file in one step.
    pub fn write(&self) -> Result<(), CheckError> {
        if std::fs::read(&self.path).ok().as_ref() != Some(&self.bytes[0]) {
            return Err(CheckError(text!(
                "`{}` changed while it was being checked, so it is left as it is; run the command again",
                "`{}` cambió mientras se comprobaba, así que se deja como está; repite la orden",
                self.path.display()
            )));
        }
        super::write_whole(&self.path, &self.bytes[1])
    }
}
