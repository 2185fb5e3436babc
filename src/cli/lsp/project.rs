//! One pack that the editor is working on, and what loading it gave.
//!
//! - An edit costs one plain load. Names are noted in a second load, the first time that a request needs them.
//! - The game's scripts are searched again only when something on disk has changed.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use rulepack::check::{self, Stamp};
use rulepack::pbs::{Diagnostic, FileId, LoadError, MentionLog, PackSource, Sources, Span};
use rulepack::{Loader, Pack, scenario};

use super::buffers::Buffers;
use super::index::Index;
use super::position::Lines;
use super::uri;

const MANIFEST: &str = "pack.txt";

/// Contents to load in place of files on disk, by real path.
pub type Overlay = BTreeMap<PathBuf, Arc<[u8]>>;

pub fn is_pack(folder: &Path) -> bool {
    folder.join(MANIFEST).is_file() || ["PBS", "pbs"].iter().any(|name| folder.join(name).is_dir())
}

/// The nearest pack that could read a file. Other text files are none of the server's business.
pub fn root_of(file: &Path) -> Option<PathBuf> {
    let folder = file.parent().filter(|_| file.extension().is_some_and(|end| end == "txt"))?;
    let is_part = |path: &&Path| {
        path.file_name()
            .is_some_and(|name| name.eq_ignore_ascii_case("PBS") || name == "rules" || name == "tests")
    };
    let above_parts = folder.ancestors().filter(is_part).filter_map(Path::parent);
    std::iter::once(folder).chain(above_parts).find(|root| is_pack(root)).map(Into::into)
}

pub struct Project {
    /// As the editor spells it.
    pub root: PathBuf,
    /// Whether it is a folder of the workspace, and so is checked with no file open.
    pub is_pinned: bool,
    loader: Loader,
    /// The folders of its layers, and their state when it was loaded.
    folders: Vec<PathBuf>,
    stamp: Stamp,
    overlay: Overlay,
    /// Empty when it has to be loaded again.
    loaded: Option<Result<Analysis, LoadError>>,
    /// Whether the editor has not had the findings of the last load.
    pub has_news: bool,
}

impl Project {
    pub fn new(root: PathBuf, loader: &Loader) -> Self {
        let (folders, loader) = (vec![root.clone()], loader.clone().remember_scripts());
        let stamp = Stamp::take(&folders);
        Self {
            root,
            is_pinned: false,
            loader,
            folders,
            stamp,
            overlay: Overlay::new(),
            loaded: None,
            has_news: false,
        }
    }

    /// Whether the file at this real path could be among those that it loads.
    fn may_read(&self, real: &Path) -> bool {
        self.folders.iter().any(|folder| real.starts_with(uri::real(folder)))
    }

    /// Notes that a buffer has changed, opened or closed.
    pub fn touch(&mut self, real: &Path, path: &Path) {
        if self.may_read(real) || path.starts_with(&self.root) {
            self.loaded = None;
        }
    }

    /// Notes any change on disk.
    pub fn look_at_disk(&mut self) {
        let stamp = Stamp::take(&self.folders);
        if stamp != self.stamp {
            (self.stamp, self.loaded) = (stamp, None);
            self.loader = self.loader.clone().remember_scripts();
        }
    }

    pub fn is_stale(&self) -> bool {
        self.loaded.is_none()
    }

    /// Takes in the buffers, for the loads that follow.
    pub fn read_buffers(&mut self, buffers: &Buffers) {
        self.overlay.clear();
        for (real, buffer) in buffers {
            let bytes = buffer.bytes();
            self.overlay.insert(self.listed_as(&buffer.path), bytes.clone());
            self.overlay.insert(real.clone(), bytes);
        }
    }

    /// The path by which loading seeks a file. It is not the real one if there is a link inside the pack.
    fn listed_as(&self, path: &Path) -> PathBuf {
        let within = path.strip_prefix(&self.root).ok().filter(|within| !goes_up(within));
        within.map_or_else(|| uri::real(path), |within| uri::real(&self.root).join(within))
    }

    pub fn refresh(&mut self, buffers: &Buffers) {
        if !self.is_stale() {
            return;
        }
        // If loading panics, it is not tried again until something changes.
        self.loaded = Some(Err(LoadError::NotAPack { path: String::new() }));
        self.has_news = true;
        self.read_buffers(buffers);
        let loaded = self.load([], None).map(Analysis::new);
        if let Ok(analysis) = &loaded {
            let folders: Vec<_> =
                analysis.pack.stack.layers.iter().filter_map(|layer| layer.folder.clone()).collect();
            if folders != self.folders {
                (self.stamp, self.folders) = (Stamp::take(&folders), folders);
            }
        }
        self.loaded = Some(loaded);
    }

    /// Loads the pack with the buffers, and with other texts for some of its files.
    pub fn load<'a>(
        &self,
        changed: impl IntoIterator<Item = (&'a Path, String)>,
        log: Option<&MentionLog>,
    ) -> Result<Pack, LoadError> {
        let mut overlay = self.overlay.clone();
        overlay
            .extend(changed.into_iter().map(|(path, text)| (self.listed_as(path), text.as_bytes().into())));
        let source = PackSource::folder(&self.root).with_unsaved(overlay);
        let pack = self.loader.clone().mentions(log.cloned().unwrap_or_default()).load_source(&source)?;
        if let Some(log) = log {
            for &file in pack.stack.layers.iter().flat_map(|layer| &layer.test_files) {
                scenario::read_noting(pack.sources(), file, &pack.data, pack.rules.as_deref(), log);
            }
        }
        Ok(pack)
    }

    pub fn analysis(&self) -> Option<&Analysis> {
        self.loaded.as_ref()?.as_ref().ok()
    }

    pub fn failure(&self) -> Option<&LoadError> {
        self.loaded.as_ref()?.as_ref().err()
    }

    /// The names of the analysis. There are none if the disk has changed since it was made.
    pub fn index(&self) -> Option<&Index> {
        let analysis = self.analysis()?;
        let noted = || {
            let log = MentionLog::recording();
            let pack = self.load([], Some(&log)).ok()?;
            let (old, new) = (analysis.sources(), pack.sources());
            let is_same = old.files().len() == new.files().len()
                && old.files().all(|file| old.text(file) == new.text(file));
            is_same.then(|| Index::new(&pack, &log))
        };
        analysis.index.get_or_init(noted).as_ref()
    }
}

fn goes_up(path: &Path) -> bool {
    path.components().any(|part| part == Component::ParentDir)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grammar {
    Records,
    Rules,
    Scenarios,
}

pub fn grammar(pack: &Pack, file: FileId) -> Grammar {
    match pack.stack.layer_of(Span::new(file, 0, 0)) {
        Some(layer) if layer.rule_files.contains(&file) => Grammar::Rules,
        Some(layer) if layer.test_files.contains(&file) => Grammar::Scenarios,
        None if pack.sources().path(file).starts_with('<') => Grammar::Rules,
        _ => Grammar::Records,
    }
}

/// Where a file is on disk: by a path like the editor's, and by its real one.
pub struct OnDisk {
    pub path: PathBuf,
    pub real: PathBuf,
}

pub struct Analysis {
    pub pack: Pack,
    pub findings: Vec<Diagnostic>,
    files: Vec<(Option<OnDisk>, OnceCell<Lines>)>,
    index: OnceCell<Option<Index>>,
}

impl Analysis {
    pub fn new(pack: Pack) -> Self {
        let on_disk = |file| {
            // Settings and scripts belong to no layer, and are shown by their path.
            let shown = Some(Path::new(pack.sources().path(file))).filter(|path| path.is_absolute());
            let path = pack.stack.disk_path(file).or(shown)?;
            let real = uri::real(path);
            Some(OnDisk {
                path: if goes_up(path) || path.is_relative() { real.clone() } else { path.into() },
                real,
            })
        };
        let files = pack.sources().files().map(|file| (on_disk(file), OnceCell::new())).collect();
        let findings = check::check(&pack, &check::Options::default()).findings;
        Self { pack, findings, files, index: OnceCell::new() }
    }

    pub fn sources(&self) -> &Sources {
        &self.pack.stack.sources
    }

    pub fn on_disk(&self, file: FileId) -> Option<&OnDisk> {
        self.files[file.index()].0.as_ref()
    }

    pub fn file_at(&self, real: &Path) -> Option<FileId> {
        self.sources().files().find(|&file| self.on_disk(file).is_some_and(|own| own.real == real))
    }

    pub fn lines(&self, file: FileId) -> &Lines {
        self.files[file.index()].1.get_or_init(|| Lines::of(self.sources().text(file)))
    }

    pub fn is_built_in(&self, span: Span) -> bool {
        self.on_disk(span.file).is_none()
            || self.pack.stack.layer_of(span).is_some_and(|layer| layer.built_in)
    }

    /// `file:line`, with the file's path from the folder of its pack.
    pub fn place(&self, span: Span) -> String {
        let shown = Path::new(self.sources().path(span.file));
        let folder = self.pack.stack.layer_of(span).and_then(|layer| layer.folder.as_ref());
        let within = folder.and_then(|folder| shown.strip_prefix(folder).ok()).unwrap_or(shown);
        format!("{}:{}", within.display(), self.sources().line(span))
    }
}
