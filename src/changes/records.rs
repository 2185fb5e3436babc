//! Finds where each record of a pack is edited, and gathers the edits of all its files.
//!
//! - Only the pack's own files change. A record of a pack that it extends gets a section that overrides it.

use std::collections::HashMap;

use indexmap::IndexMap;
use rulepack_pbs::edit::{EditError, FileEditor, Part};
use rulepack_pbs::write::TableWriter;
use rulepack_pbs::{Diagnostic, FileId, Layer, Relation, Sources, Span, Version};

use super::{ChangeError, ChangeSet, own_path};
use crate::Pack;
use crate::check::is_own;

/// A `pack.txt` that changes nothing else about a game.
pub(crate) const PLAIN_MANIFEST: &str = "Format = 1\r\n";
pub(crate) const MANIFEST: &str = "pack.txt";

/// Essentials starts its files with this, and old editors on Windows need it to see UTF-8.
pub(crate) const BYTE_ORDER_MARK: &str = "\u{FEFF}";

/// The warning that a value is cut short at a comma.
const CUT_VALUE: &str = "extra-values";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Target {
    Loaded(FileId),
    /// A file that the pack lacks, by its name without `.txt`.
    New(&'static str),
}

/// A record or a team member in one of the files.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    file: Target,
    pub part: Part,
}

pub(crate) struct RecordEdits<'p> {
    pack: &'p Pack,
    editors: IndexMap<Target, FileEditor>,
    needs_manifest: bool,
}

impl<'p> RecordEdits<'p> {
    pub fn new(pack: &'p Pack) -> Self {
        Self { pack, editors: IndexMap::new(), needs_manifest: false }
    }

    fn layer(&self) -> &'p Layer {
        self.pack.stack.layers.last().expect("a pack has a layer")
    }

    /// The version of Essentials that reads the pack's own files.
    pub fn version(&self) -> Version {
        self.layer().version
    }

    fn open(&mut self, file: Target) -> Result<&mut FileEditor, EditError> {
        if !self.editors.contains_key(&file) {
            let editor = match file {
                Target::Loaded(file) => FileEditor::open(&self.pack.stack, file)?,
                Target::New(kind) => FileEditor::new(kind, BYTE_ORDER_MARK.as_bytes())?,
            };
            self.editors.insert(file, editor);
        }
        Ok(&mut self.editors[&file])
    }

    /// The editor of the file that has this place.
    pub fn editor(&mut self, place: Place) -> &mut FileEditor {
        &mut self.editors[&place.file]
    }

    /// The record or the member that holds `span`, if that is in one of the pack's own files.
    pub fn at(&mut self, span: Span) -> Result<Option<Place>, EditError> {
        if !is_own(&self.pack.stack, span.file) {
            return Ok(None);
        }
        let file = Target::Loaded(span.file);
        let part = self.open(file)?.record_at(span.start as usize).ok_or(EditError::BadPlace)?;
        Ok(Some(Place { file, part }))
    }

    /// The pack's own section for a record that a lower layer defines. It is added if there is none.
    pub fn overriding(&mut self, table: &TableWriter, header: &str) -> Result<Place, EditError> {
        let kind = table.schema.file.ok_or(EditError::BadPlace)?;
        let mut files: Vec<_> = self.layer().files_of(kind).map(Target::Loaded).collect();
        files.extend(self.editors.get_key_value(&Target::New(kind)).map(|(&file, _)| file));
        for file in files.into_iter().rev() {
            if let Some(part) = self.open(file)?.find(header) {
                return Ok(Place { file, part });
            }
        }
        self.add(table, header, &[])
    }

    /// Adds a record at the end of its table's main file.
    pub fn add(
        &mut self,
        table: &TableWriter,
        header: &str,
        fields: &[(String, String)],
    ) -> Result<Place, EditError> {
        let kind = table.schema.file.filter(|_| !table.is_counted()).ok_or(EditError::BadPlace)?;
        // A game's folder has no files of our own kinds until it says that it is a pack.
        self.needs_manifest |= !table.schema.in_essentials && self.layer().manifest.is_none();
        let file = self.layer().files_of(kind).next().map_or(Target::New(kind), Target::Loaded);
        let part = self.open(file)?.add_record(header, fields)?;
        Ok(Place { file, part })
    }

    pub fn finish(self) -> Result<ChangeSet, ChangeError> {
        let any_file = self.layer().record_files().find_map(|file| own_path(self.pack, file));
        let folder = any_file.as_ref().map_or("PBS/", |path| &path[..path.rfind('/').map_or(0, |at| at + 1)]);
        let mut changes = ChangeSet::of(self.pack);
        for (target, editor) in &self.editors {
            match *target {
                Target::Loaded(file) => changes.edit_source(self.pack, file, editor.bytes())?,
                Target::New(kind) => changes.create(format!("{folder}{kind}.txt"), editor.bytes()),
            }
        }
        if self.needs_manifest {
            changes.create(MANIFEST, PLAIN_MANIFEST);
        }
        Ok(changes)
    }
}

/// Every place that has the fault of a finding.
pub(crate) fn places_of(finding: &Diagnostic) -> impl Iterator<Item = Span> {
    let others = finding.related.iter().filter(|other| other.relation != Relation::Context);
    std::iter::once(finding.span).chain(others.map(|other| other.span))
}

/// The places where `after` has an error or a cut value, and `before` had none about the same text.
pub(crate) fn new_mistakes<'a>(before: &Pack, after: &'a Pack) -> Vec<(Span, &'a Diagnostic)> {
    let mut known: HashMap<_, usize> = HashMap::new();
    for (span, finding) in mistakes(before) {
        *known.entry(sameness(before.sources(), span, finding)).or_default() += 1;
    }
    let mut new = Vec::new();
    for (span, finding) in mistakes(after) {
        match known.get_mut(&sameness(after.sources(), span, finding)) {
            Some(count @ 1..) => *count -= 1,
            _ => new.push((span, finding)),
        }
    }
    new
}

fn mistakes(pack: &Pack) -> impl Iterator<Item = (Span, &Diagnostic)> {
    let grave = pack.diagnostics.iter().filter(|finding| finding.is_error() || finding.code == CUT_VALUE);
    grave.flat_map(|finding| places_of(finding).map(move |span| (span, finding)))
}

/// What stays the same about a finding when the lines around it change.
fn sameness(sources: &Sources, span: Span, finding: &Diagnostic) -> (&'static str, String) {
    (finding.code, sources.slice(span).to_owned())
}
