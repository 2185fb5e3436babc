//! The layers of a pack, once they are found and decoded.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Serialize;

use super::PackSource;
use super::names::RECORDS;
use crate::data::WHOLE_GAME_FILE;
use crate::{
    Diagnostic, Encoding, FileId, GamePlace, GameRules, LayerId, MentionLog, Sources, Span, Version,
};

/// How to find a pack's bases.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct StackOptions {
    /// The packs that `Extends` can name without a folder.
    pub built_in: BTreeMap<String, PackSource>,
    /// What a pack extends if it has no `Extends` line, or no `pack.txt` at all.
    pub default_bases: Vec<String>,
    /// If not empty, replaces what the pack extends. Folders are relative to the working directory.
    pub rules: Vec<String>,
    /// Packs to load after the pack itself, in order, each after any bases that its `Extends` line names.
    pub mods: Vec<PackSource>,
    /// Where to note the names that are resolved. It is off by default.
    pub mentions: MentionLog,
}

/// A file of records.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RecordFile {
    /// Today's base name for its kind.
    pub kind: &'static str,
    pub suffix: String,
    pub file: FileId,
}

/// Why a layer is in a [`Stack`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LayerReason {
    /// It is the pack that was loaded.
    Own,
    /// It is the base of a pack that names none.
    Default,
    /// A game has the plugin that it stands for.
    Plugin,
    /// `Extends` or `Needs` names it.
    Manifest,
    /// It was given with `--rules`, or in the options of loading.
    Chosen,
    /// It is a mod that was stacked over the pack.
    Mod,
}

/// One pack in a [`Stack`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Layer {
    /// The name in its `pack.txt`, or else that of its folder.
    pub name: String,
    /// The description in its `pack.txt`.
    pub description: Option<String>,
    /// Its folder, if it is on disk.
    pub folder: Option<PathBuf>,
    /// Whether it was found among [`StackOptions::built_in`].
    pub built_in: bool,
    /// The name that it has there, which need not be the one in its `pack.txt`.
    pub built_in_name: Option<String>,
    /// Why it is in the stack.
    pub reason: LayerReason,
    /// The line of another pack's `pack.txt` that names it.
    pub named_at: Option<GamePlace>,
    /// Whether it is there only because of a game's plugin, as that plugin's rule set or as a base of it.
    pub is_for_plugin: bool,
    /// Its `pack.txt`. A bare game has none.
    pub manifest: Option<FileId>,
    /// The version of Essentials that its records are written for.
    pub version: Version,
    /// Whether it is from an engine that branched off Essentials, with keys and names of its own.
    pub fork: bool,
    /// Its `rules/**/*.txt`, sorted by path.
    pub rule_files: Vec<FileId>,
    /// Its `tests/**/*.txt`, sorted by path.
    pub test_files: Vec<FileId>,
    pub(crate) record_files: Vec<RecordFile>,
    pub(super) source: PackSource,
}

impl Layer {
    /// Where it was read from.
    pub fn source(&self) -> &PackSource {
        &self.source
    }

    /// The files that its records are read from.
    pub fn record_files(&self) -> impl Iterator<Item = FileId> {
        self.record_files.iter().map(|record| record.file)
    }

    /// Those of them that hold one kind of record, by today's name of its file, such as `pokemon_forms`.
    pub fn files_of(&self, kind: &str) -> impl Iterator<Item = FileId> {
        self.record_files.iter().filter(move |record| record.kind == kind).map(|record| record.file)
    }

    /// Its `whole_game.txt` files, which say how a game's events, pictures and sounds name its records.
    pub fn whole_game_files(&self) -> impl Iterator<Item = FileId> {
        self.files_of(WHOLE_GAME_FILE)
    }

    /// Whether the two have the same files, in the same roles. The files' text is not compared.
    fn is_laid_out_as(&self, other: &Self) -> bool {
        self.name == other.name
            && self.folder == other.folder
            && self.built_in == other.built_in
            && self.manifest == other.manifest
            && self.version == other.version
            && self.fork == other.fork
            && self.rule_files == other.rule_files
            && self.test_files == other.test_files
            && self.record_files == other.record_files
    }
}

/// A pack and all that it extends, decoded and ready to [`read`](Self::read).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Stack {
    /// The text of every file.
    pub sources: Sources,
    /// The layers, lowest first. A [`LayerId`](crate::LayerId) is a position here.
    pub layers: Vec<Layer>,
    /// The log of [`StackOptions::mentions`].
    pub mentions: MentionLog,
    /// What its games select. It is empty unless the stack is from [`gather_game`](Self::gather_game).
    pub game_rules: GameRules,
    /// Where each file of a layer is, in that layer's tree of files.
    pub(super) paths: BTreeMap<FileId, PathBuf>,
    /// The files whose lines end in bare carriage returns.
    pub(super) with_bare_returns: BTreeSet<FileId>,
    /// The path from its game's folder of each file that [`add_excerpt`](Self::add_excerpt) added.
    pub(super) excerpts: BTreeMap<FileId, String>,
    /// What was found while decoding.
    pub(crate) diagnostics: Vec<Diagnostic>,
}

impl Stack {
    /// What is wrong with the files' names and encodings. [`read`](Self::read) gives these too, but may lower them.
    pub fn faults_in_files(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Whether [`read`](Self::read) does the same for both, since they differ only in what their rule files and
    /// scenarios say.
    pub fn reads_as(&self, other: &Self) -> bool {
        let is_unread = |file| {
            let layer = self.layer_of(Span::new(file, 0, 0));
            layer.is_some_and(|layer| layer.rule_files.contains(&file) || layer.test_files.contains(&file))
        };
        // Reading also fills the log.
        !self.mentions.is_on()
            && self.diagnostics == other.diagnostics
            && self.layers.len() == other.layers.len()
            && self.layers.iter().zip(&other.layers).all(|(own, other)| own.is_laid_out_as(other))
            && self.sources.files().len() == other.sources.files().len()
            && self.sources.files().all(|file| is_unread(file) || self.sources.agree_on(file, &other.sources))
    }

    /// Adds text from inside another file of a layer's game, such as a script in a map, for a finding to point at.
    ///
    /// `path` is from the game's folder, with `/`. No fix can write the text back.
    pub fn add_excerpt(&mut self, layer: LayerId, path: &str, text: &str) -> FileId {
        let shown = self.layers[layer.index()].source.game().shown_path(path);
        let file = self.sources.add_decoded(shown, text, Encoding::Damaged, Some(layer));
        self.excerpts.insert(file, path.to_owned());
        file
    }

    /// Where a file of a layer is, in the [`Files`](crate::Files) that the layer was read from.
    pub fn file_path(&self, file: FileId) -> Option<&Path> {
        self.paths.get(&file).map(PathBuf::as_path)
    }

    /// Whether a file's lines end in bare carriage returns. Its encoding then counts as [`Encoding::Damaged`].
    pub fn has_bare_returns(&self, file: FileId) -> bool {
        self.with_bare_returns.contains(&file)
    }

    /// Where a file is on disk, if it is.
    pub fn disk_path(&self, file: FileId) -> Option<&Path> {
        let layer = self.layer_of(Span::new(file, 0, 0))?;
        self.file_path(file).filter(|_| layer.folder.is_some())
    }

    /// The path of a layer's file from the folder of its game, with `/`. It is the same wherever the game is.
    pub fn path_in_game(&self, file: FileId) -> Option<String> {
        if let Some(path) = self.excerpts.get(&file) {
            return Some(path.clone());
        }
        let source = &self.layer_of(Span::new(file, 0, 0))?.source;
        let path = self.file_path(file)?;
        let within = path.strip_prefix(source.root()).unwrap_or(path).to_string_lossy().replace('\\', "/");
        let is_records_folder = source.game().root() != source.root();
        Some(if is_records_folder { format!("{}/{within}", RECORDS) } else { within })
    }

    /// The layer that a span is in.
    pub fn layer_of(&self, span: Span) -> Option<&Layer> {
        self.layers.get(self.sources.layer(span.file)?.index())
    }
}
