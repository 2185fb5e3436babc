//! Finds the layers of a pack and decodes their files.
//!
//! - Bases come before what extends them, in the order listed, and a shared base comes once.
//! - The pack itself comes after its bases, and only mods come after it.
//! - Rule files and scenario files are decoded but not interpreted.

mod error;
mod files;
mod layout;
mod manifest;
mod source;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use error::{LoadError, MAX_FILE_BYTES, MAX_FILES, MAX_LINE_BYTES, MAX_NESTING};
pub(crate) use layout::MACHINES_FILE;
pub use layout::Version;
use manifest::Manifest;
pub use manifest::PACK_FORMAT;
pub use source::PackSource;
use source::{Identity, MANIFEST};

use crate::{Data, Decoded, Diagnostic, FileId, Known, MentionLog, Sources, Span};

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
#[derive(Clone, Debug)]
pub(crate) struct RecordFile {
    /// Today's base name for its kind.
    pub kind: &'static str,
    pub suffix: String,
    pub file: FileId,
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
}

impl Layer {
    /// The files that its records are read from.
    pub fn record_files(&self) -> impl Iterator<Item = FileId> {
        self.record_files.iter().map(|record| record.file)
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
    disk_paths: BTreeMap<FileId, PathBuf>,
    /// What was found while decoding.
    pub(crate) diagnostics: Vec<Diagnostic>,
}

impl Stack {
    /// Finds `pack`'s layers and decodes their files.
    pub fn gather(pack: &PackSource, options: &StackOptions) -> Result<Self, LoadError> {
        let mut gatherer =
            Gatherer { options, stack: Self::default(), open: Vec::new(), done: Vec::new(), at_mods: false };
        gatherer.stack.mentions = options.mentions.clone();
        gatherer.add(pack, false, None)?;
        gatherer.at_mods = true;
        for pack in &options.mods {
            let built_in = options.built_in.values().any(|known| known.identity() == pack.identity());
            gatherer.add(pack, built_in, None)?;
        }
        Ok(gatherer.stack)
    }

    /// Reads every record. Diagnostics come sorted by file and position.
    pub fn read(&self, known: &Known) -> (Data, Vec<Diagnostic>) {
        crate::read::read(self, known)
    }

    /// Where a file is on disk, if it is.
    pub fn disk_path(&self, file: FileId) -> Option<&Path> {
        self.disk_paths.get(&file).map(PathBuf::as_path)
    }

    /// The layer that a span is in.
    pub fn layer_of(&self, span: Span) -> Option<&Layer> {
        self.layers.get(self.sources.layer(span.file)?.index())
    }
}

struct Gatherer<'a> {
    options: &'a StackOptions,
    stack: Stack,
    /// The packs whose bases are being added, with their labels.
    open: Vec<(Identity, String)>,
    done: Vec<Identity>,
    /// Whether the pack itself is done, so that its rule sets are settled.
    at_mods: bool,
}

impl Gatherer<'_> {
    /// Adds `pack` after its bases. `asked_at` is the file and line that name it.
    fn add(&mut self, pack: &PackSource, built_in: bool, asked_at: Option<&str>) -> Result<(), LoadError> {
        let identity = pack.identity();
        if let Some(start) = self.open.iter().position(|(open, _)| *open == identity) {
            // Only an `Extends` line can be at fault: a default or `--rules` may well name the pack itself.
            let Some(place) = asked_at else { return Ok(()) };
            let chain =
                self.open[start..].iter().map(|(_, label)| label.clone()).chain([pack.label()]).collect();
            return Err(LoadError::Cycle { place: place.to_owned(), chain });
        }
        if self.done.contains(&identity) {
            return Ok(());
        }
        if self.open.len() > MAX_NESTING || self.done.len() > MAX_FILES {
            return Err(LoadError::too_many(pack.label()));
        }
        let listing = pack.list()?;
        let mut manifest = Manifest::default();
        if listing.iter().any(|path| path == MANIFEST) {
            manifest =
                Manifest::parse(&pack.shown_path(MANIFEST), Decoded::new(&pack.read(MANIFEST)?).text())?;
        }
        let options = self.options;
        let (bases, place) = match &manifest.extends {
            _ if self.open.is_empty() && !self.at_mods && !options.rules.is_empty() => (&options.rules, None),
            None if self.at_mods => (&Vec::new(), None),
            Some((bases, place)) => (bases, Some(place.as_str())),
            None => (&options.default_bases, None),
        };
        self.open.push((identity.clone(), pack.label()));
        let needs = manifest
            .needs
            .iter()
            .flat_map(|(names, place)| names.iter().map(move |name| (name, Some(place.as_str()))));
        for (name, place) in needs.chain(bases.iter().map(|name| (name, place))) {
            let relative_to = if place.is_some() { pack.path() } else { Some(Path::new("")) };
            let (base, built_in) = self.resolve(name, relative_to, place)?;
            self.add(&base.with_unsaved_of(pack), built_in, place)?;
        }
        self.open.pop();
        self.done.push(identity);
        self.stack.add_layer(pack, &listing, manifest, built_in)
    }

    fn resolve(
        &self,
        name: &str,
        relative_to: Option<&Path>,
        place: Option<&str>,
    ) -> Result<(PackSource, bool), LoadError> {
        if let Some(pack) = self.options.built_in.get(name) {
            return Ok((pack.clone(), true));
        }
        // A pack.txt written on one system must work on the others.
        let portable = if place.is_some() { name.replace('\\', "/") } else { name.to_owned() };
        match relative_to.map(|folder| folder.join(portable)).filter(|folder| folder.is_dir()) {
            Some(folder) => Ok((PackSource::folder(folder), false)),
            None => Err(LoadError::UnknownBase {
                name: name.to_owned(),
                place: place.map(str::to_owned),
                built_in: self.options.built_in.keys().cloned().collect(),
            }),
        }
    }
}
