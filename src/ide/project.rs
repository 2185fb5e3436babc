//! A pack as the editor has it, with its unsaved files laid over the saved ones.
//!
//! - An unsaved file is loaded as it would be saved, in the encoding of its file. So opening a file changes no finding.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rulepack_pbs::{Decoded, Encoding, Files, LoadError, MAX_FILE_BYTES, MentionLog, PackSource};

use super::Analysis;
use super::index::Index;
use crate::{Loader, Pack, scenario};

/// The byte order mark. Some editors keep it at the start of the text.
pub(super) const BOM: char = '\u{FEFF}';

/// A pack and its unsaved files, ready to be loaded.
#[derive(Clone, Debug)]
pub struct Project {
    loader: Loader,
    source: PackSource,
    /// By real path.
    open_files: BTreeMap<PathBuf, OpenFile>,
    /// The editor saves every file in its own encoding, also one that it has not opened.
    pub(super) keeps_encodings: bool,
    /// What loading it gives, if that is already known.
    analysed: Option<Arc<Analysis>>,
}

/// How the editor has read a file.
#[derive(Clone, Copy, Debug)]
pub(super) struct OpenFile {
    pub has_bom: bool,
    /// It was read in the wrong encoding, so it shows a `�` for each accent.
    pub is_misread: bool,
}

impl Project {
    /// The pack at `source`, as it is saved. Any mods of `loader` are left out, since they cannot be edited here.
    pub fn new(loader: Loader, source: PackSource) -> Self {
        Self {
            loader: loader.mods([]),
            source,
            open_files: BTreeMap::new(),
            keeps_encodings: false,
            analysed: None,
        }
    }

    /// The project of `analysis`. It answers from that, and is not loaded again until something in it is changed.
    pub(crate) fn already_analysed(analysis: &Arc<Analysis>) -> Self {
        Self { analysed: Some(analysis.clone()), ..analysis.project.clone() }
    }

    pub(super) fn keeping_encodings(self) -> Self {
        Self { keeps_encodings: true, ..self }
    }

    /// Uses these texts in place of the files at these paths. A file need not exist yet.
    #[must_use]
    pub fn with_unsaved<'a>(mut self, texts: impl IntoIterator<Item = (&'a Path, &'a str)>) -> Self {
        let mut contents = Vec::new();
        for (path, text) in texts {
            let saved = self.files().read(path, MAX_FILE_BYTES).unwrap_or_default();
            contents.push((path.to_owned(), bytes_to_save(text, &saved)));
            let has_bom = text.starts_with(BOM);
            let is_misread = text.contains(char::REPLACEMENT_CHARACTER);
            self.open_files.insert(self.files().resolve(path), OpenFile { has_bom, is_misread });
        }
        if contents.is_empty() { self } else { self.with_contents(contents) }
    }

    /// Where the pack is. It reads the unsaved files in place of the saved ones.
    pub fn source(&self) -> &PackSource {
        &self.source
    }

    pub(crate) fn loader(&self) -> &Loader {
        &self.loader
    }

    /// Like [`analyse`](Self::analyse), but it gives the analysis that the project came from, if there is one.
    pub(crate) fn analysis(&self) -> Result<Arc<Analysis>, LoadError> {
        match &self.analysed {
            Some(analysis) => Ok(analysis.clone()),
            None => self.clone().analyse().map(Arc::new),
        }
    }

    /// Loads and checks the pack.
    pub fn analyse(self) -> Result<Analysis, LoadError> {
        self.analyse_after(None)
    }

    /// Like [`analyse`](Self::analyse), but quicker for what has not changed since `earlier` was loaded.
    pub(super) fn analyse_after(self, earlier: Option<Pack>) -> Result<Analysis, LoadError> {
        let pack = self.loader.load_after(earlier, &self.source)?;
        Ok(Analysis::new(self, pack))
    }

    /// Loads the pack, without the checks that an editor shows.
    pub(crate) fn load(&self) -> Result<Pack, LoadError> {
        match &self.analysed {
            Some(analysis) => Ok(analysis.pack.clone()),
            None => self.loader.load_source(&self.source),
        }
    }

    /// The pack as it would be after some changes.
    pub(crate) fn after(&self, changes: &crate::changes::ChangeSet) -> Self {
        // The changes may be to maps and pictures too.
        let loader = self.loader.clone().forget_games();
        Self { loader, source: changes.applied_to(&self.source), analysed: None, ..self.clone() }
    }

    /// The pack with these bytes in place of the files at these paths.
    pub(super) fn with_contents(&self, contents: impl IntoIterator<Item = (PathBuf, Arc<[u8]>)>) -> Self {
        Self { source: self.source.edited(contents), analysed: None, ..self.clone() }
    }

    pub(super) fn files(&self) -> &dyn Files {
        self.source.tree()
    }

    pub(super) fn open_file(&self, real: &Path) -> Option<OpenFile> {
        self.open_files.get(real).copied()
    }

    /// The pack as it would be if some files had other texts.
    pub(super) fn supposing<'a>(&self, texts: impl IntoIterator<Item = (&'a Path, String)>) -> Self {
        self.with_contents(texts.into_iter().map(|(path, text)| (path.to_owned(), text.as_bytes().into())))
    }

    /// Loads the pack and reads its scenarios, and tells `log` of the names in them.
    pub(super) fn load_noting(&self, log: &MentionLog) -> Result<Pack, LoadError> {
        let pack = self.loader.clone().mentions(log.clone()).load_source(&self.source)?;
        for &file in pack.stack.layers.iter().flat_map(|layer| &layer.test_files) {
            scenario::read_noting(pack.sources(), file, &pack.data, pack.rules.as_deref(), log);
        }
        Ok(pack)
    }

    /// Loads the pack, and lists every name in it.
    pub(super) fn load_indexed(&self) -> Result<(Pack, Index), LoadError> {
        let log = MentionLog::recording();
        let pack = self.load_noting(&log)?;
        let index = Index::new(&pack, &log);
        Ok((pack, index))
    }
}

/// The bytes that an editor would write for `text`, to a file that now holds `saved`.
fn bytes_to_save(text: &str, saved: &[u8]) -> Arc<[u8]> {
    let text = text.strip_prefix(BOM).unwrap_or(text);
    let encoding = Decoded::new(saved).encoding();
    if matches!(encoding, Encoding::Utf8 | Encoding::Utf8Bom) {
        return text.as_bytes().into();
    }
    // The editor took the file for UTF-8, and the user has changed nothing.
    if String::from_utf8_lossy(saved).trim_start_matches(BOM) == text {
        return saved.into();
    }
    match encoding.encode(text) {
        Some(bytes) => bytes.into(),
        None => text.as_bytes().into(),
    }
}
