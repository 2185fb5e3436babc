//! Picks the files of one layer that matter, and adds them to the stack.
//!
//! - It reads the files that the game would read on Windows, on every system.
//! - A file that the game would not read is not opened.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexSet;

use super::decode::decode;
use super::gather::Arrival;
use super::layout::{Layout, is_game_file};
use super::listing::{Listing, stem};
use super::manifest::Manifest;
use super::names::{MANIFEST, RULES, TESTS};
use super::unread::{self, Judge, Unread};
use super::{Layer, LoadError, PackSource, RecordFile, Stack};
use crate::data::Record;
use crate::syntax::{self, Body};
use crate::{
    Decoded, Diagnostic, Encoding, FacilityList, FacilityMember, FacilityTrainer, FileId, LayerId, Severity,
    Span, Version,
};

/// The text files of the folder that holds a layer's records.
struct RecordsFolder<'a> {
    /// Each one's name without `.txt`, and its path, in the order of reading.
    files: Vec<(&'a str, &'a str)>,
    /// Paths by name in lower case.
    in_any_case: BTreeMap<String, &'a str>,
}

impl<'a> RecordsFolder<'a> {
    fn new(listing: &'a Listing) -> Self {
        let prefix = listing.records_prefix();
        let mut files = Vec::new();
        let mut in_any_case = BTreeMap::new();
        for path in listing.text_files() {
            let Some(name) = path.strip_prefix(prefix).and_then(stem).filter(|name| !name.contains('/'))
            else {
                continue;
            };
            // Windows cannot hold both `moves.TXT` and `moves.txt`. Elsewhere the usual spelling wins.
            if path.ends_with(".txt") || !listing.has(&format!("{prefix}{name}.txt")) {
                files.push((name, path));
                // Lower case sorts last, so it wins here too.
                in_any_case.insert(name.to_lowercase(), path);
            }
        }
        Self { files, in_any_case }
    }

    /// The file that Windows opens when it is asked for `name.txt`.
    fn open(&self, name: &str) -> Option<&'a str> {
        self.in_any_case.get(&name.to_lowercase()).copied()
    }
}

impl Stack {
    pub(super) fn add_layer(
        &mut self,
        pack: &PackSource,
        listing: &Listing,
        manifest: Manifest,
        arrival: Arrival,
    ) -> Result<(), LoadError> {
        let folder = RecordsFolder::new(listing);
        let text_of = |name: &str| Some(Decoded::new(&pack.read(folder.open(name)?).ok()?).into_text());
        let layout = Layout::detect(|name| folder.open(name).is_some(), text_of);
        let has_manifest = listing.has(MANIFEST);
        let is_bare_game = !has_manifest && folder.open("metadata").is_some();
        let first_finding = self.diagnostics.len();
        let mut adder = Adder { stack: self, pack, added: BTreeSet::new(), undecodable: Severity::Warning };

        let mut layer = Layer {
            name: manifest.name.unwrap_or_else(|| pack.default_name()),
            description: manifest.description,
            folder: pack.path().map(Into::into),
            built_in: arrival.built_in_name.is_some(),
            built_in_name: arrival.built_in_name,
            reason: arrival.reason,
            named_at: arrival.named_at,
            is_for_plugin: arrival.is_for_plugin,
            manifest: has_manifest.then(|| adder.add(MANIFEST)).transpose()?,
            version: layout.version,
            fork: layout.fork,
            rule_files: adder.add_folder(listing, RULES)?,
            test_files: adder.add_folder(listing, TESTS)?,
            record_files: Vec::new(),
            source: pack.clone(),
        };
        if layout.version >= Version::V19 {
            adder.undecodable = Severity::Error;
        }
        layer.record_files = adder.add_records(&folder, layout, is_bare_game)?;

        let kinds = layer.record_files.iter().map(|file| file.kind).collect();
        let prefix = listing.records_prefix();
        adder.report_the_rest(&Judge { pack, listing, layout, prefix, kinds, has_manifest, is_bare_game });

        if !has_manifest && layer.record_files.is_empty() && layer.rule_files.is_empty() {
            return Err(self.nothing_to_read(pack, first_finding));
        }
        self.layers.push(layer);
        Ok(())
    }

    /// The error for a folder with nothing to read. It names a file that was probably meant to be read.
    fn nothing_to_read(&self, pack: &PackSource, first_finding: usize) -> LoadError {
        let is_misnamed =
            |finding: &&Diagnostic| finding.code == IGNORED_FILE && finding.severity == Severity::Warning;
        match self.diagnostics[first_finding..].iter().find(is_misnamed) {
            Some(finding) => LoadError::OnlyUnread {
                path: self.sources.path(finding.span.file).to_owned(),
                problem: finding.message.clone(),
                help: finding.help.clone().unwrap_or_default(),
            },
            None => LoadError::NotAPack { path: pack.label() },
        }
    }
}

const IGNORED_FILE: &str = "ignored-file";

struct Adder<'a> {
    stack: &'a mut Stack,
    pack: &'a PackSource,
    /// The paths that were read or reported.
    added: BTreeSet<String>,
    /// How serious it is for a file not to be UTF-8.
    undecodable: Severity,
}

impl Adder<'_> {
    fn add_folder(&mut self, listing: &Listing, folder: &str) -> Result<Vec<FileId>, LoadError> {
        let prefix = format!("{folder}/");
        let paths = listing.text_files().filter(|path| path.starts_with(&prefix) && path.ends_with(".txt"));
        paths.map(|path| self.add(path)).collect()
    }

    fn add_records(
        &mut self,
        folder: &RecordsFolder,
        layout: Layout,
        is_bare_game: bool,
    ) -> Result<Vec<RecordFile>, LoadError> {
        let mut records = Vec::new();
        for &(name, path) in &folder.files {
            // Before version 21 the game opens each file by name, so Windows finds `Moves.txt` too.
            // Version 21 lists the folder and compares the names itself, so there only `.txt` may be in any case.
            let lower = name.to_lowercase();
            let is_opened_by_name = layout.version < Version::V21 && folder.open(name) == Some(path);
            let in_any_case = layout
                .classify(&lower)
                .filter(|&(kind, suffix)| is_opened_by_name && is_game_file(kind) && suffix.is_empty());
            match in_any_case.or_else(|| layout.classify(name)) {
                // A game's plugins keep files of their own here, whose names may be the same as those of a pack's.
                Some((kind, _)) if is_bare_game && !is_game_file(kind) => {
                    self.report(path, unread::needs_manifest())
                }
                Some((kind, suffix)) => {
                    records.push(RecordFile { kind, suffix: suffix.to_owned(), file: self.add(path)? });
                }
                None => {}
            }
        }
        for (kind, path) in self.facility_files(&records, folder) {
            records.push(RecordFile { kind, suffix: String::new(), file: self.add(path)? });
        }
        Ok(records)
    }

    /// The kind and path of each file that the facility lists name.
    fn facility_files<'f>(
        &self,
        records: &[RecordFile],
        folder: &RecordsFolder<'f>,
    ) -> IndexSet<(&'static str, &'f str)> {
        let mut named = IndexSet::new();
        for list in records.iter().filter(|list| list.kind == FacilityList::KIND.file) {
            for line in syntax::lines(self.stack.sources.text(list.file)) {
                let (kind, name) = match line.body {
                    Body::Entry { key: "Trainers", value, .. } => (FacilityTrainer::KIND.file, value),
                    Body::Entry { key: "Pokemon", value, .. } => (FacilityMember::KIND.file, value),
                    _ => continue,
                };
                if let Some(path) = stem(name).and_then(|name| folder.open(name)) {
                    named.insert((kind, path));
                }
            }
        }
        named
    }

    fn add(&mut self, path: &str) -> Result<FileId, LoadError> {
        let decoded = decode(&self.pack.read(path)?, &self.pack.shown_path(path))?;
        let file = self.register(path, decoded.text, decoded.encoding);
        if decoded.has_bare_returns {
            self.stack.with_bare_returns.insert(file);
        }
        if let Some(fault) = decoded.fault {
            let finding = fault.diagnostic(self.undecodable, file, &self.stack.sources);
            self.stack.diagnostics.push(finding);
        }
        Ok(file)
    }

    fn register(&mut self, path: &str, text: String, encoding: Encoding) -> FileId {
        let layer = LayerId(self.stack.layers.len() as u16);
        let file = self.stack.sources.add_decoded(self.pack.shown_path(path), text, encoding, Some(layer));
        self.stack.paths.insert(file, self.pack.file_path(path));
        self.added.insert(path.to_owned());
        file
    }

    /// Reports the files that were left out, where the author may not expect it.
    fn report_the_rest(&mut self, judge: &Judge) {
        for path in &judge.listing.files {
            if !self.added.contains(path)
                && let Some(finding) = judge.unread(path)
            {
                self.report(path, finding);
            }
        }
        for path in &judge.listing.broken {
            if let Some(finding) = judge.broken(path) {
                self.report(path, finding);
            }
        }
    }

    fn report(&mut self, path: &str, finding: Unread) {
        // The file is not opened, so an empty text stands in for it.
        let file = self.register(path, String::new(), Encoding::Damaged);
        let diagnostic =
            Diagnostic::new(finding.severity, IGNORED_FILE, Span::new(file, 0, 0), finding.message);
        self.stack.diagnostics.push(diagnostic.help(finding.help));
    }
}
