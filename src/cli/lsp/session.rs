//! What the editor has open, and how a place in a pack is told to it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lsp_types::{
    DocumentChanges, Location, OneOf, OptionalVersionedTextDocumentIdentifier, Position, Range,
    TextDocumentEdit, TextEdit, Uri, WorkspaceEdit,
};
use rulepack::Loader;
use rulepack::check::Stamp;
use rulepack::ide::{Analysis, TextPosition, Workspace};
use rulepack::pbs::{Disk, Edit, FileId, Files, Lang, Span};

use super::copies::{Copies, name_of_copy};
use super::uri;

pub struct Session {
    pub workspace: Workspace,
    pub lang: Lang,
    /// Whether the editor takes edits that name the version of their document.
    pub takes_versions: bool,
    /// The URI and the version of each open document, by its real path.
    pub open: BTreeMap<PathBuf, (Uri, i32)>,
    pub copies: Copies,
    /// The state of each pack's folder when it was last looked at.
    stamps: BTreeMap<PathBuf, Stamp>,
}

impl Session {
    pub fn new(loader: Loader, lang: Lang) -> Self {
        let workspace = Workspace::new(Arc::new(Disk), loader);
        let copies = Copies::default();
        Self {
            workspace,
            lang,
            takes_versions: false,
            open: BTreeMap::new(),
            copies,
            stamps: BTreeMap::new(),
        }
    }

    pub fn watch_new_folders(&mut self) {
        for folder in self.workspace.folders() {
            self.stamps.entry(folder.to_owned()).or_insert_with(|| Stamp::take(&[folder.to_owned()]));
        }
    }

    pub fn look_at_disk(&mut self) {
        for (folder, stamp) in &mut self.stamps {
            let now = Stamp::take(std::slice::from_ref(folder));
            if now != *stamp {
                *stamp = now;
                self.workspace.reload();
            }
        }
    }

    /// A document's file in each pack that loads it, its own pack first.
    pub fn find(&self, document: &Uri) -> Vec<(&Analysis, FileId)> {
        let Some(path) = uri::to_path(document) else { return Vec::new() };
        let Some(copy) = self.copies.name_at(&path) else { return self.workspace.find(&path) };
        let mut found = Vec::new();
        for analysis in self.workspace.analyses() {
            let sources = analysis.sources();
            let original = sources.files().find(|&file| name_of_copy(sources.path(file)) == copy);
            found.extend(original.map(|file| (analysis, file)));
        }
        found
    }

    /// The editor's own spelling, if it has the file open.
    pub fn uri_of(&self, path: &Path) -> Option<Uri> {
        match self.open.get(&Disk.resolve(path)) {
            Some((own, _)) => Some(own.clone()),
            None => uri::from_path(path),
        }
    }

    pub fn version_of(&self, document: &Uri) -> Option<i32> {
        self.open.values().find(|(own, _)| own == document).map(|&(_, version)| version)
    }

    pub fn location(&self, analysis: &Analysis, span: Span) -> Option<Location> {
        let sources = analysis.sources();
        let uri = match analysis.stored(span.file) {
            Some(stored) => match self.open.get(&stored.real) {
                Some((own, _)) => own.clone(),
                None => uri::from_path(&stored.path)?,
            },
            None => uri::from_path(&self.copies.path(sources.path(span.file), sources.text(span.file))?)?,
        };
        Some(Location { uri, range: to_range(analysis.positions(span)) })
    }

    pub fn edit<'a>(&self, edits: impl IntoIterator<Item = (&'a Analysis, &'a Edit)>) -> WorkspaceEdit {
        // Keyed by place, because packs that share a file each give its edits.
        let mut by_place = BTreeMap::new();
        for (analysis, edit) in edits {
            if let Some(Location { uri, range }) = self.location(analysis, edit.span) {
                by_place.insert((uri, range.start, range.end), edit.replacement.clone());
            }
        }
        let mut changes: BTreeMap<Uri, Vec<TextEdit>> = BTreeMap::new();
        for ((uri, start, end), text) in by_place {
            changes.entry(uri).or_default().push(TextEdit::new(Range { start, end }, text));
        }
        if !self.takes_versions {
            return WorkspaceEdit::new(changes.into_iter().collect());
        }
        let versioned = changes.into_iter().map(|(uri, edits)| TextDocumentEdit {
            text_document: OptionalVersionedTextDocumentIdentifier { version: self.version_of(&uri), uri },
            edits: edits.into_iter().map(OneOf::Left).collect(),
        });
        WorkspaceEdit {
            document_changes: Some(DocumentChanges::Edits(versioned.collect())),
            ..Default::default()
        }
    }
}

pub fn to_range(positions: [TextPosition; 2]) -> Range {
    let [start, end] = positions.map(|position| Position::new(position.line, position.column));
    Range { start, end }
}

pub fn from_position(position: Position) -> TextPosition {
    TextPosition::new(position.line, position.character)
}
