//! The documents that an editor has open, and the packs that they belong to.
//!
//! - A pack is kept while it is a folder of the workspace or has an open document.
//! - A pack is loaded when it is first asked about, so edits that arrive together cost one load.
//! - Each load is given the one before it, and keeps the records or the rules if the edits did not touch them.
//! - A game's scripts are searched again only after [`Workspace::reload`].
//! - Editors spell one file in many ways, so files are compared by their real path.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use rulepack_pbs::{FileId, Files, LoadError, PackSource, Text};

use super::{Analysis, LineIndex, Project, TextPosition};
use crate::{Loader, Pack};

/// A file that the editor has open.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OpenDocument {
    /// Its path, as the editor spells it.
    pub path: PathBuf,
    /// Its text, saved or not.
    pub text: String,
    /// The real path of its pack's folder.
    pack: Option<PathBuf>,
}

/// Why a pack cannot be loaded, and where to show that.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LoadFailure {
    /// The file to blame, or else one of the pack's open documents.
    pub path: PathBuf,
    /// The line, counted from 1.
    pub line: u32,
    /// What is wrong, and the next step.
    pub message: Text,
}

/// The open documents and packs of one editor.
#[derive(Debug)]
pub struct Workspace {
    files: Arc<dyn Files>,
    loader: Loader,
    /// By real path.
    documents: BTreeMap<PathBuf, OpenDocument>,
    /// By the real path of their folder.
    packs: BTreeMap<PathBuf, OpenPack>,
    revision: u64,
}

#[derive(Debug)]
struct OpenPack {
    /// As the editor spells it.
    folder: PathBuf,
    /// Whether it is a folder of the workspace, and so is checked with no file open.
    is_pinned: bool,
    /// Empty when it has to be loaded again.
    loaded: OnceLock<Result<Analysis, LoadError>>,
    /// The pack from before the latest edits, until the next load takes it.
    outdated: Mutex<Option<Pack>>,
}

impl OpenPack {
    /// Has it loaded again when it is next asked about.
    fn outdate(&mut self) {
        if let Some(Ok(analysis)) = self.loaded.take() {
            self.outdated = Mutex::new(Some(analysis.pack));
        }
    }
}

impl Workspace {
    /// An empty workspace, whose saved files are `files`.
    pub fn new(files: Arc<dyn Files>, loader: Loader) -> Self {
        let loader = loader.remember_scripts();
        Self { files, loader, documents: BTreeMap::new(), packs: BTreeMap::new(), revision: 0 }
    }

    /// Adds a folder to the workspace, or takes it out. A folder that is not a pack is ignored.
    pub fn pin(&mut self, folder: &Path, is_pinned: bool) {
        let game = folder.parent().filter(|_| is_records_folder(folder)).unwrap_or(folder);
        if self.is_pack(game) {
            self.open_pack(game).is_pinned = is_pinned;
            self.drop_idle_packs();
        }
    }

    /// Uses `text` for the file at `path` from now on.
    pub fn open(&mut self, path: &Path, text: String) {
        let mut document = OpenDocument { path: path.to_owned(), text, pack: None };
        if let Some(folder) = self.pack_folder_of(path) {
            self.open_pack(folder);
            document.pack = Some(self.files.resolve(folder));
        }
        self.documents.insert(self.files.resolve(path), document);
        self.touch(path);
    }

    /// Replaces the text between two positions of an open document, or all of its text.
    pub fn edit(&mut self, path: &Path, range: Option<[TextPosition; 2]>, new: &str) {
        let Some(OpenDocument { text, .. }) = self.documents.get_mut(&self.files.resolve(path)) else {
            return;
        };
        let [start, end] = match range {
            Some(positions) => {
                let lines = LineIndex::of(text);
                positions.map(|position| lines.offset(text, position))
            }
            None => [0, text.len()],
        };
        text.replace_range(start.min(end)..start.max(end), new);
        self.touch(path);
    }

    /// Goes back to the saved text of a file.
    pub fn close(&mut self, path: &Path) {
        if self.documents.remove(&self.files.resolve(path)).is_some() {
            self.touch(path);
            self.drop_idle_packs();
        }
    }

    /// Reads every file again, scripts too. Call it when a saved file has changed.
    pub fn reload(&mut self) {
        self.loader = self.loader.clone().remember_scripts();
        for pack in self.packs.values_mut() {
            pack.outdate();
        }
        self.revision += 1;
    }

    /// A number that grows whenever the findings may have changed.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The folders to watch for changes: those of the packs, and of the bases of those that are loaded.
    pub fn folders(&self) -> Vec<&Path> {
        let mut folders = Vec::new();
        for pack in self.packs.values() {
            folders.push(pack.folder.as_path());
            if let Some(Ok(analysis)) = pack.loaded.get() {
                folders.extend(analysis.pack.stack.layers.iter().filter_map(|layer| layer.folder.as_deref()));
            }
        }
        folders
    }

    /// Every pack that loads.
    pub fn analyses(&self) -> impl Iterator<Item = &Analysis> {
        self.packs.values().filter_map(|pack| self.load(pack).ok())
    }

    /// Every pack that does not.
    pub fn failures(&self) -> impl Iterator<Item = LoadFailure> {
        self.packs.values().filter_map(|pack| self.failure(pack, self.load(pack).err()?))
    }

    /// The file at `path` in each pack that loads it. Its own pack comes first.
    pub fn find(&self, path: &Path) -> Vec<(&Analysis, FileId)> {
        let own_pack = self.pack_folder_of(path).map(|folder| self.files.resolve(folder));
        let mut found = Vec::new();
        for (folder, pack) in &self.packs {
            if let Ok(analysis) = self.load(pack)
                && let Some(file) = analysis.file_at(path)
            {
                let position = if own_pack.as_ref() == Some(folder) { 0 } else { found.len() };
                found.insert(position, (analysis, file));
            }
        }
        found
    }

    /// An open document and its pack, which this does not load.
    pub fn document(&self, path: &Path) -> Option<(&OpenDocument, Project)> {
        let document = self.documents.get(&self.files.resolve(path))?;
        let pack = self.packs.get(document.pack.as_ref()?)?;
        Some((document, self.project(pack)))
    }

    fn project(&self, pack: &OpenPack) -> Project {
        let source = PackSource::within(self.files.clone(), &pack.folder);
        let texts = self.documents.values().map(|document| (document.path.as_path(), document.text.as_str()));
        Project::new(self.loader.clone(), source).with_unsaved(texts)
    }

    fn load<'a>(&self, pack: &'a OpenPack) -> Result<&'a Analysis, &'a LoadError> {
        let take_outdated = || pack.outdated.lock().ok()?.take();
        pack.loaded.get_or_init(|| self.project(pack).analyse_after(take_outdated())).as_ref()
    }

    /// Outdates the packs that may read the file at `path`.
    fn touch(&mut self, path: &Path) {
        let real = self.files.resolve(path);
        for pack in self.packs.values_mut() {
            let Some(Ok(analysis)) = pack.loaded.get() else {
                // Nobody knows the bases of a pack that failed to load, so any file may be the cure.
                pack.outdate();
                continue;
            };
            let layers = analysis.pack.stack.layers.iter();
            let stored = layers.filter(|layer| layer.folder.is_some() || !layer.built_in);
            let mut games = stored.map(|layer| layer.source().game());
            let is_in_a_layer = games.any(|game| real.starts_with(self.files.resolve(game.root())));
            if is_in_a_layer || path.starts_with(&pack.folder) {
                pack.outdate();
            }
        }
        self.revision += 1;
    }

    fn open_pack(&mut self, folder: &Path) -> &mut OpenPack {
        self.revision += 1;
        let new = OpenPack {
            folder: folder.to_owned(),
            is_pinned: false,
            loaded: OnceLock::new(),
            outdated: Mutex::default(),
        };
        self.packs.entry(self.files.resolve(folder)).or_insert(new)
    }

    fn drop_idle_packs(&mut self) {
        let has_document =
            |folder: &PathBuf| self.documents.values().any(|document| document.pack.as_ref() == Some(folder));
        self.packs.retain(|folder, pack| pack.is_pinned || has_document(folder));
    }

    fn is_pack(&self, folder: &Path) -> bool {
        let has_folder = |name: &&str| self.files.is_folder(&folder.join(name));
        self.files.is_file(&folder.join("pack.txt")) || ["PBS", "pbs"].iter().any(has_folder)
    }

    /// The nearest pack that could read a file. Other text files are none of our business.
    fn pack_folder_of<'p>(&self, file: &'p Path) -> Option<&'p Path> {
        if !file.extension()?.eq_ignore_ascii_case("txt") {
            return None;
        }
        let holder = file.parent()?;
        let is_part_of_a_pack = |folder: &&Path| {
            is_records_folder(folder) || folder.ends_with("rules") || folder.ends_with("tests")
        };
        let above_parts = holder.ancestors().filter(is_part_of_a_pack).filter_map(Path::parent);
        std::iter::once(holder).chain(above_parts).find(|folder| self.is_pack(folder))
    }

    fn failure(&self, pack: &OpenPack, error: &LoadError) -> Option<LoadFailure> {
        let place = match error {
            // A folder that is still empty is no mistake.
            LoadError::NotAPack { .. } | LoadError::NotFound { .. } => return None,
            LoadError::Manifest { place, .. }
            | LoadError::Cycle { place, .. }
            | LoadError::TooLarge { place, .. }
            | LoadError::UnknownBase { place: Some(place), .. }
            | LoadError::OnlyUnread { path: place, .. }
            | LoadError::Io { path: place, .. } => place,
            _ => "",
        };
        // The editor shows the place, so the message need not.
        let prefix = format!("{place}: ");
        let whole = error.text();
        let message = Text::each(|lang| whole.get(lang).trim_start_matches(&prefix).to_owned());

        if let Some((file, number)) = place.rsplit_once(':')
            && let Ok(line) = number.parse()
        {
            return Some(LoadFailure { path: file.into(), line, message });
        }
        if self.files.is_file(Path::new(place)) {
            return Some(LoadFailure { path: place.into(), line: 1, message });
        }
        let document = self.documents.values().find(|document| document.path.starts_with(&pack.folder))?;
        Some(LoadFailure { path: document.path.clone(), line: 1, message })
    }
}

fn is_records_folder(folder: &Path) -> bool {
    folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case("PBS"))
}
