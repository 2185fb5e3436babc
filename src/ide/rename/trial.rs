//! Loads the pack as it would be after a rename, and compares it with the pack as it is.
//!
//! - A rename moves text within its line, but never to another line. So places are compared by line.

use std::collections::{BTreeMap, BTreeSet};

use rulepack_pbs::{FileId, Severity, Span};

use super::{RenameError, Target};
use crate::ide::index::Index;
use crate::ide::{Analysis, Marker, Project};

type Line = (FileId, u32);

/// How many names of each kind each line has.
type Meanings = BTreeMap<(Line, String), usize>;

impl Target<'_> {
    /// Refuses if putting `new` at `places` would cause a finding, or would change what some name means.
    pub(super) fn try_out(&self, places: &BTreeSet<Span>, new: &str) -> Result<(), RenameError> {
        let before = self.analysis;
        let project = self.renamed(places, new);
        let (pack, index) = project.load_indexed()?;
        let after = Analysis::new(project, pack);

        if let Some(marker) = new_mistake(before, &after) {
            let place = after.place(marker.span);
            return Err(RenameError::CausesMistake {
                new: new.to_owned(),
                place,
                mistake: marker.message.clone(),
            });
        }
        let spellings = [self.symbol.name, new];
        let old_meanings = meanings(before, self.index, spellings);
        let new_meanings = meanings(&after, &index, spellings);
        for key in old_meanings.keys().chain(new_meanings.keys()) {
            if old_meanings.get(key) != new_meanings.get(key) {
                let ((file, line), _) = key;
                let place = format!("{}:{line}", before.sources().path(*file));
                return Err(RenameError::ChangesMeaning { new: new.to_owned(), place });
            }
        }
        Ok(())
    }

    fn renamed(&self, places: &BTreeSet<Span>, new: &str) -> Project {
        let analysis = self.analysis;
        let mut texts = BTreeMap::new();
        // From the end, so that each edit leaves the offsets of the rest as they are.
        for span in places.iter().rev() {
            let Some(stored) = analysis.stored(span.file) else { continue };
            let original = || analysis.sources().text(span.file).to_owned();
            texts.entry(stored.path.as_path()).or_insert_with(original).replace_range(span.range(), new);
        }
        analysis.project.supposing(texts)
    }
}

fn line_of(analysis: &Analysis, span: Span) -> Line {
    (span.file, analysis.sources().line(span))
}

/// An error or a warning that `after` has and `before` lacks.
fn new_mistake<'a>(before: &Analysis, after: &'a Analysis) -> Option<Marker<'a>> {
    let known: BTreeSet<_> =
        before.markers().map(|marker| (marker.finding.code, line_of(before, marker.span))).collect();
    let is_new = |marker: &Marker| !known.contains(&(marker.finding.code, line_of(after, marker.span)));
    let caused = after.markers().filter(|marker| marker.finding.severity != Severity::Note).filter(is_new);
    // A place in the user's own files says the most.
    caused.min_by_key(|marker| after.is_built_in(marker.span.file))
}

/// The meanings of the names that have one of these spellings.
fn meanings(analysis: &Analysis, index: &Index, spellings: [&str; 2]) -> Meanings {
    let mut counts = Meanings::new();
    for name in index.names.iter().filter(|name| spellings.contains(&index.symbol(name).name)) {
        let key = (line_of(analysis, name.span), name.kind.to_string());
        *counts.entry(key).or_default() += 1;
    }
    counts
}
