//! A loaded pack with its findings, and where each of its files is stored.
//!
//! - An edit costs at most one plain load. Names are listed in a second load, the first time that a request needs them.
//! - A byte order mark counts as a column only if the editor has it in its text.

use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;

use rulepack_pbs::{Encoding, FileId, Sources, Span};

use super::index::Index;
use super::project::OpenFile;
use super::{LineIndex, Project, TextPosition};
use crate::Pack;
use crate::check::{self, Report};

/// A loaded pack, which answers an editor's questions. A cursor is an empty [`Span`].
#[derive(Debug)]
pub struct Analysis {
    pub(super) project: Project,
    pub(super) pack: Pack,
    report: OnceLock<Report>,
    /// In the order of the pack's sources.
    files: Vec<FileDetails>,
    index: OnceLock<Option<Index>>,
}

#[derive(Debug)]
struct FileDetails {
    stored: Option<StoredFile>,
    lines: OnceLock<LineIndex>,
}

/// Where a file is, among the files of its project.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StoredFile {
    /// A path that is spelt like the project's own folder.
    pub path: PathBuf,
    /// The one path that all spellings lead to.
    pub real: PathBuf,
}

/// The three sorts of text file in a pack.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Grammar {
    Records,
    Rules,
    Scenarios,
}

impl Analysis {
    pub(super) fn new(project: Project, pack: Pack) -> Self {
        let details = |file| FileDetails { stored: locate(&project, &pack, file), lines: OnceLock::new() };
        let files = pack.sources().files().map(details).collect();
        Self { project, pack, report: OnceLock::new(), files, index: OnceLock::new() }
    }

    /// The findings that an editor shows.
    pub(super) fn report(&self) -> &Report {
        self.report.get_or_init(|| check::check(&self.pack, &check::Options::default()))
    }

    /// The project that was loaded.
    pub fn project(&self) -> &Project {
        &self.project
    }

    /// The pack.
    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    /// The text of its files, which every span refers to.
    pub fn sources(&self) -> &Sources {
        self.pack.sources()
    }

    /// Where a file is stored. A file that is built into the program is stored nowhere.
    pub fn stored(&self, file: FileId) -> Option<&StoredFile> {
        self.files[file.index()].stored.as_ref()
    }

    /// The file at `path`, if the pack loads it.
    pub fn file_at(&self, path: &Path) -> Option<FileId> {
        let real = self.project.files().resolve(path);
        self.sources().files().find(|&file| self.stored(file).is_some_and(|stored| stored.real == real))
    }

    /// Where a span starts and ends, as the editor counts.
    pub fn positions(&self, span: Span) -> [TextPosition; 2] {
        let text = self.sources().text(span.file);
        [span.start, span.end].map(|offset| {
            let mut position = self.lines(span.file).position(text, offset as usize);
            position.column += self.margin(span.file, position.line);
            position
        })
    }

    /// The cursor at one of the editor's positions.
    pub fn cursor(&self, file: FileId, mut position: TextPosition) -> Span {
        position.column = position.column.saturating_sub(self.margin(file, position.line));
        let offset = self.lines(file).offset(self.sources().text(file), position);
        Span::new(file, offset, offset)
    }

    fn lines(&self, file: FileId) -> &LineIndex {
        self.files[file.index()].lines.get_or_init(|| LineIndex::of(self.sources().text(file)))
    }

    /// How many columns the editor counts before the first character of a line.
    fn margin(&self, file: FileId, line: u32) -> u32 {
        u32::from(line == 0 && self.open_file(file).is_some_and(|open| open.has_bom))
    }

    fn open_file(&self, file: FileId) -> Option<OpenFile> {
        self.project.open_file(&self.stored(file)?.real)
    }

    /// Whether the editor could change this file without damage. It takes a file that it has not opened for UTF-8.
    pub(super) fn keeps_encoding(&self, file: FileId) -> bool {
        match self.sources().encoding(file) {
            Encoding::Utf8 | Encoding::Utf8Bom => true,
            Encoding::Damaged => false,
            _ => self.project.keeps_encodings || self.open_file(file).is_some_and(|open| !open.is_misread),
        }
    }

    pub(super) fn is_built_in(&self, file: FileId) -> bool {
        let layer = self.pack.stack.layer_of(Span::new(file, 0, 0));
        self.stored(file).is_none() || layer.is_some_and(|layer| layer.built_in)
    }

    pub(super) fn grammar(&self, file: FileId) -> Grammar {
        match self.pack.stack.layer_of(Span::new(file, 0, 0)) {
            Some(layer) if layer.rule_files.contains(&file) => Grammar::Rules,
            Some(layer) if layer.test_files.contains(&file) => Grammar::Scenarios,
            // The engine's own declarations are rules that belong to no layer.
            None if self.stored(file).is_none() => Grammar::Rules,
            _ => Grammar::Records,
        }
    }

    /// `file:line`, with the file's path from the folder of its pack.
    pub(super) fn place(&self, span: Span) -> String {
        let shown = Path::new(self.sources().path(span.file));
        let folder = self.pack.stack.layer_of(span).and_then(|layer| layer.folder.as_ref());
        let within = folder.and_then(|folder| shown.strip_prefix(folder).ok()).unwrap_or(shown);
        format!("{}:{}", within.display(), self.sources().line(span))
    }

    /// Every name in the pack. There are none if a saved file has changed since the pack was loaded.
    pub(super) fn index(&self) -> Option<&Index> {
        let build = || {
            let (pack, index) = self.project.load_indexed().ok()?;
            have_same_text(self.sources(), pack.sources()).then_some(index)
        };
        self.index.get_or_init(build).as_ref()
    }
}

fn have_same_text(old: &Sources, new: &Sources) -> bool {
    old.files().len() == new.files().len() && old.files().all(|file| old.text(file) == new.text(file))
}

fn locate(project: &Project, pack: &Pack, file: FileId) -> Option<StoredFile> {
    let path = path_in_project(project, pack, file)?;
    let real = project.files().resolve(path);
    // Editors do not understand `..` or a relative path.
    let is_plain = path.is_absolute() && path.components().all(|part| part != Component::ParentDir);
    let path = if is_plain { path.to_owned() } else { real.clone() };
    Some(StoredFile { path, real })
}

fn path_in_project<'p>(project: &Project, pack: &'p Pack, file: FileId) -> Option<&'p Path> {
    let files = project.files();
    if let Some(layer) = pack.stack.layer_of(Span::new(file, 0, 0)) {
        let is_on_disk = layer.source().tree().is_on_disk();
        let is_among_the_files = is_on_disk == files.is_on_disk() && (is_on_disk || !layer.built_in);
        return pack.stack.file_path(file).filter(|_| is_among_the_files);
    }
    // Settings and scripts belong to no layer, and have only the path that messages show.
    // For a pack in memory, that path starts with the pack's name.
    let shown = pack.sources().path(file);
    let without_name = shown.strip_prefix(&project.source().shown_path(""));
    [Some(shown), without_name].into_iter().flatten().map(Path::new).find(|path| files.kind(path).is_some())
}
