//! The open buffers and the packs that they belong to, and how a place in a pack is told to the editor.
//!
//! - A pack is kept while it is a folder of the workspace or has a buffer.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rulepack::Loader;
use rulepack::pbs::{Edit, Encoding, FileId, Lang, Span};
use serde_json::{Value, json};

use super::buffers::{Buffer, Buffers};
use super::copies::Copies;
use super::project::{self, Analysis, Project};
use super::protocol::{Document, Position, Range, Synchronise};
use super::uri;

/// Replacements, by URI and then by place.
pub type Edits = BTreeMap<String, BTreeMap<Range, String>>;

pub struct Workspace {
    pub lang: Lang,
    /// Whether the editor takes edits that name the version of their document.
    pub takes_versions: bool,
    pub buffers: Buffers,
    /// By the real path of their folder.
    pub projects: BTreeMap<PathBuf, Project>,
    loader: Loader,
    copies: Copies,
}

impl Workspace {
    pub fn new(loader: Loader, lang: Lang) -> Self {
        let (buffers, projects, copies) = Default::default();
        Self { lang, takes_versions: false, buffers, projects, loader, copies }
    }

    fn project(&mut self, root: &Path) -> &mut Project {
        self.projects.entry(uri::real(root)).or_insert_with(|| Project::new(root.to_owned(), &self.loader))
    }

    /// Adds a folder to the workspace, or takes it out.
    pub fn pin(&mut self, folder: &str, is_pinned: bool) {
        let Some(folder) = uri::to_path(folder) else { return };
        let is_records = folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case("PBS"));
        let root = folder.parent().filter(|_| is_records).unwrap_or(&folder);
        if project::is_pack(root) {
            self.project(root).is_pinned = is_pinned;
            self.drop_idle();
        }
    }

    fn drop_idle(&mut self) {
        let has_buffer = |root| self.buffers.values().any(|buffer| buffer.root.as_ref() == Some(root));
        let idle = self.projects.iter().filter(|(root, project)| !project.is_pinned && !has_buffer(root));
        for root in idle.map(|(root, _)| root.clone()).collect::<Vec<_>>() {
            self.projects.remove(&root);
        }
    }

    fn touch(&mut self, real: &Path, path: &Path) {
        self.projects.values_mut().for_each(|project| project.touch(real, path));
    }

    pub fn open(&mut self, Document { uri, version, text }: Document) {
        let (Some(path), Some(text)) = (uri::to_path(&uri), text) else { return };
        let real = uri::real(&path);
        if self.copies.holds(&real) {
            return;
        }
        let root = project::root_of(&path).map(|root| uri::real(&self.project(&root).root));
        self.touch(&real, &path);
        self.buffers.insert(real, Buffer { uri, path, version, text, root, is_fresh: true });
    }

    fn key_of(&self, uri: &str) -> Option<PathBuf> {
        let known = self.buffers.iter().find(|(_, buffer)| buffer.uri == uri);
        known.map(|(real, _)| real.clone()).or_else(|| Some(uri::real(&uri::to_path(uri)?)))
    }

    pub fn change(&mut self, Synchronise { text_document, content_changes }: Synchronise) {
        let Some(real) = self.key_of(&text_document.uri) else { return };
        let Some(buffer) = self.buffers.get_mut(&real) else { return };
        content_changes.into_iter().for_each(|change| buffer.apply(change));
        (buffer.version, buffer.is_fresh) = (text_document.version, true);
        let path = buffer.path.clone();
        self.touch(&real, &path);
    }

    pub fn close(&mut self, uri: &str) {
        if let Some((real, buffer)) = self.key_of(uri).and_then(|real| self.buffers.remove_entry(&real)) {
            self.touch(&real, &buffer.path);
            self.drop_idle();
        }
    }

    pub fn look_at_disk(&mut self) {
        self.projects.values_mut().for_each(Project::look_at_disk);
    }

    pub fn refresh(&mut self) {
        self.projects.values_mut().for_each(|project| project.refresh(&self.buffers));
    }

    pub fn views(&self) -> impl Iterator<Item = View<'_>> {
        (self.projects.values())
            .filter_map(|project| Some(View { workspace: self, project, analysis: project.analysis()? }))
    }

    /// A document's file in each pack that loads it, its own pack first.
    pub fn find(&self, uri: &str) -> Vec<(View<'_>, FileId)> {
        let Some(real) = self.key_of(uri) else { return Vec::new() };
        let file_in = |analysis: &Analysis| match self.copies.holds(&real) {
            true => analysis
                .sources()
                .files()
                .find(|&file| self.copies.is_copy_of(&real, analysis.sources().path(file))),
            false => analysis.file_at(&real),
        };
        let mut found: Vec<_> =
            self.views().filter_map(|view| Some((view, file_in(view.analysis)?))).collect();
        let root = self.buffers.get(&real).and_then(|buffer| buffer.root.as_ref());
        found.sort_by_key(|(view, _)| Some(&uri::real(&view.project.root)) != root);
        found
    }

    /// A document's buffer and its pack, which takes in the buffers but is not loaded.
    pub fn buffer(&mut self, uri: &str) -> Option<(&Buffer, &Project)> {
        let buffer = self.buffers.get(&self.key_of(uri)?)?;
        let project = self.projects.get_mut(buffer.root.as_ref()?)?;
        project.read_buffers(&self.buffers);
        Some((buffer, project))
    }

    /// The editor's own URI for a file, if it has the file open.
    pub fn uri_of(&self, path: &Path, real: &Path) -> String {
        self.buffers.get(real).map_or_else(|| uri::from_path(path), |buffer| buffer.uri.clone())
    }

    pub fn version_of(&self, uri: &str) -> Option<i64> {
        self.buffers.values().find(|buffer| buffer.uri == uri)?.version
    }

    /// A `WorkspaceEdit`.
    pub fn edit(&self, edits: Edits) -> Value {
        let list = |edits: BTreeMap<Range, String>| -> Value {
            edits.into_iter().map(|(range, text)| json!({ "range": range, "newText": text })).collect()
        };
        let edits = edits.into_iter().map(|(uri, edits)| (uri, list(edits)));
        if !self.takes_versions {
            return json!({ "changes": Value::Object(edits.collect()) });
        }
        let of_document = |(uri, edits): (String, Value)| json!({ "textDocument": { "version": self.version_of(&uri), "uri": uri }, "edits": edits });
        json!({ "documentChanges": edits.map(of_document).collect::<Value>() })
    }
}

/// A loaded pack, as the editor sees it.
#[derive(Clone, Copy)]
pub struct View<'w> {
    pub workspace: &'w Workspace,
    pub project: &'w Project,
    pub analysis: &'w Analysis,
}

impl View<'_> {
    /// How many columns the editor counts before the first character of a line.
    fn margin(&self, file: FileId, line: u32) -> u32 {
        let buffer = || self.workspace.buffers.get(&self.analysis.on_disk(file)?.real);
        u32::from(line == 0 && buffer().is_some_and(Buffer::has_bom))
    }

    /// Whether an editor would save this file as it found it. It takes a file that it has not opened for UTF-8.
    pub fn keeps_encoding(&self, file: FileId) -> bool {
        let buffer = self.analysis.on_disk(file).and_then(|own| self.workspace.buffers.get(&own.real));
        match self.analysis.sources().encoding(file) {
            Encoding::Utf8 | Encoding::Utf8Bom => true,
            Encoding::Damaged => false,
            _ => buffer.is_some_and(|buffer| !buffer.text.contains(char::REPLACEMENT_CHARACTER)),
        }
    }

    pub fn offset(&self, file: FileId, mut position: Position) -> usize {
        position.character = position.character.saturating_sub(self.margin(file, position.line));
        self.analysis.lines(file).offset(self.analysis.sources().text(file), position)
    }

    pub fn range(&self, span: Span) -> Range {
        let (lines, text) = (self.analysis.lines(span.file), self.analysis.sources().text(span.file));
        let [start, end] = [span.start, span.end].map(|offset| {
            let Position { line, character } = lines.position(text, offset as usize);
            Position { line, character: character + self.margin(span.file, line) }
        });
        Range { start, end }
    }

    pub fn uri(&self, file: FileId) -> Option<String> {
        let sources = self.analysis.sources();
        Some(match self.analysis.on_disk(file) {
            Some(own) => self.workspace.uri_of(&own.path, &own.real),
            None => uri::from_path(&self.workspace.copies.path(sources.path(file), sources.text(file))?),
        })
    }

    pub fn location(&self, span: Span) -> Option<Value> {
        Some(json!({ "uri": self.uri(span.file)?, "range": self.range(span) }))
    }

    pub fn add_edit(&self, edits: &mut Edits, Edit { span, replacement }: &Edit) {
        if let Some(uri) = self.uri(span.file) {
            edits.entry(uri).or_default().insert(self.range(*span), replacement.clone());
        }
    }
}
