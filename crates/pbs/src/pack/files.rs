//! Picks the files of one layer that matter, and decodes them into the stack.
//!
//! - A file that the game would not read is not opened.
//! - A file that the game could not decode is reported, and read all the same.

use super::layout::{Layout, is_game_file};
use super::manifest::Manifest;
use super::source::{MANIFEST, records_prefix};
use super::{Layer, LoadError, MAX_LINE_BYTES, PackSource, RecordFile, Stack, Version};
use crate::data::Record;
use crate::syntax::{self, Body};
use crate::{
    Decoded, Diagnostic, Encoding, FacilityList, FacilityMember, FacilityTrainer, FileId, LayerId, Severity,
    Span, text,
};

impl Stack {
    pub(super) fn add_layer(
        &mut self,
        pack: &PackSource,
        listing: &[String],
        manifest: Manifest,
        built_in: bool,
    ) -> Result<(), LoadError> {
        let prefix = records_prefix(listing);
        let stems = listing.iter().filter_map(|path| path.strip_prefix(prefix)?.strip_suffix(".txt"));
        let stems: Vec<_> = stems.filter(|stem| !stem.contains('/')).collect();
        let path_of = |stem: &str| format!("{prefix}{stem}.txt");
        let has = |stem: &str| stems.contains(&stem);
        let layout =
            Layout::detect(has, |stem| Some(Decoded::new(&pack.read(&path_of(stem)).ok()?).into_text()));
        let mut adder = Adder { stack: self, pack, undecodable: Severity::Warning };

        let has_manifest = listing.iter().any(|path| path == MANIFEST);
        let mut layer = Layer {
            name: manifest.name.unwrap_or_else(|| folder_name(pack)),
            description: manifest.description,
            folder: pack.path().map(Into::into),
            built_in,
            manifest: has_manifest.then(|| adder.add(MANIFEST)).transpose()?,
            version: layout.version,
            fork: layout.fork,
            rule_files: adder.add_all(listing, "rules/")?,
            test_files: adder.add_all(listing, "tests/")?,
            record_files: Vec::new(),
        };

        if layout.version >= Version::V19 {
            adder.undecodable = Severity::Error;
        }
        // A game's plugins keep files of their own here, whose names may be the same as those of a pack's.
        let is_bare_game = !has_manifest && has("metadata");
        for stem in &stems {
            match layout.classify(stem) {
                Some((kind, _)) if is_bare_game && !is_game_file(kind) => {
                    adder.report_needs_manifest(&path_of(stem))
                }
                Some((kind, suffix)) => {
                    layer.record_files.push(RecordFile {
                        kind,
                        suffix: suffix.to_owned(),
                        file: adder.add(&path_of(stem))?,
                    });
                }
                None => {
                    let lower = stem.to_lowercase();
                    if !has(&lower)
                        && layout
                            .classify(&lower)
                            .is_some_and(|(kind, suffix)| is_game_file(kind) && suffix.is_empty())
                    {
                        adder.report_wrong_case(&path_of(stem), &lower);
                    }
                }
            }
        }
        for (kind, stem) in adder.facility_files(&layer.record_files) {
            if has(&stem) {
                layer.record_files.push(RecordFile {
                    kind,
                    suffix: String::new(),
                    file: adder.add(&path_of(&stem))?,
                });
            }
        }
        if !has_manifest && layer.record_files.is_empty() && layer.rule_files.is_empty() {
            return Err(LoadError::NotAPack { path: pack.label() });
        }
        self.layers.push(layer);
        Ok(())
    }
}

/// The index of the first line that is over the limit.
fn first_long_line(text: &str) -> Option<usize> {
    let mut start = 0;
    while let Some(window) = text.as_bytes().get(start..=start + MAX_LINE_BYTES) {
        match memchr::memrchr(b'\n', window) {
            Some(last_break) => start += last_break + 1,
            None => return Some(text[..start].matches('\n').count()),
        }
    }
    None
}

fn folder_name(pack: &PackSource) -> String {
    let Some(folder) = pack.canonical_path() else { return pack.label() };
    let name = folder.iter().rev().find(|name| !name.eq_ignore_ascii_case("PBS"));
    name.map_or_else(|| pack.label(), |name| name.to_string_lossy().into_owned())
}

struct Adder<'a> {
    stack: &'a mut Stack,
    pack: &'a PackSource,
    /// How grave it is for a file not to be UTF-8.
    undecodable: Severity,
}

impl Adder<'_> {
    fn add_all(&mut self, listing: &[String], prefix: &str) -> Result<Vec<FileId>, LoadError> {
        listing.iter().filter(|path| path.starts_with(prefix)).map(|path| self.add(path)).collect()
    }

    fn add(&mut self, path: &str) -> Result<FileId, LoadError> {
        let decoded = Decoded::new(&self.pack.read(path)?);
        let (mut encoding, is_utf16, first_bad) =
            (decoded.encoding(), decoded.is_utf16(), decoded.first_not_utf8());
        let mut text = decoded.into_text();
        let lone_return = (!text.contains('\n')).then(|| text.trim_end().find('\r')).flatten();
        if lone_return.is_some() {
            (text, encoding) = (text.replace('\r', "\n"), Encoding::Damaged);
        }
        if let Some(line) = first_long_line(&text) {
            return Err(LoadError::line_too_long(format!("{}:{}", self.pack.shown_path(path), line + 1)));
        }
        let file = self.register(path, text, encoding);
        let (at, message) = match (first_bad, lone_return) {
            (Some(at), _) if is_utf16 => (
                at,
                text!(
                    "this file is saved as UTF-16 (\"Unicode\"), which Essentials cannot read",
                    "este archivo está guardado como UTF-16 («Unicode»), que Essentials no puede leer"
                ),
            ),
            (Some(at), _) => (
                at,
                text!(
                    "this character is saved as Windows-1252 (\"ANSI\"), but Essentials expects UTF-8",
                    "este carácter está guardado como Windows-1252 («ANSI»), pero Essentials espera UTF-8"
                ),
            ),
            (None, Some(at)) => (
                at,
                text!(
                    "lines here end in a bare carriage return, so Essentials sees the file as one line",
                    "las líneas terminan en un retorno de carro suelto, así que Essentials ve el archivo como una sola línea"
                ),
            ),
            (None, None) => return Ok(file),
        };
        let end = self.stack.sources.text(file).ceil_char_boundary(at + 1);
        self.stack.diagnostics.push(
            Diagnostic::new(self.undecodable, "encoding", Span::new(file, at, end), message).help(text!(
                "save the file again as UTF-8, with Windows or Unix line endings",
                "guarda el archivo de nuevo como UTF-8, con saltos de línea de Windows o de Unix"
            )),
        );
        Ok(file)
    }

    fn register(&mut self, path: &str, text: String, encoding: Encoding) -> FileId {
        let layer = LayerId(self.stack.layers.len() as u16);
        let file = self.stack.sources.add_decoded(self.pack.shown_path(path), text, encoding, Some(layer));
        self.stack.disk_paths.extend(self.pack.disk_path(path).map(|path| (file, path)));
        file
    }

    /// A place to report a file that is not opened.
    fn unread(&mut self, path: &str) -> Span {
        Span::new(self.register(path, String::new(), Encoding::Damaged), 0, 0)
    }

    fn report_needs_manifest(&mut self, path: &str) {
        let message = text!(
            "this file is not read, because the game has no pack.txt",
            "este archivo no se lee porque el juego no tiene pack.txt"
        );
        let help = text!(
            "if it is meant for rulepack, add a pack.txt with the line `Format = 1` beside the PBS folder",
            "si es para rulepack, añade un pack.txt con la línea `Format = 1` junto a la carpeta PBS"
        );
        let report = Diagnostic::note("ignored-file", self.unread(path), message).help(help);
        self.stack.diagnostics.push(report);
    }

    fn report_wrong_case(&mut self, path: &str, lower: &str) {
        let message = text!(
            "this file is not read, because its name has capitals",
            "este archivo no se lee porque su nombre lleva mayúsculas"
        );
        let report = Diagnostic::warning("ignored-file", self.unread(path), message);
        self.stack
            .diagnostics
            .push(report.help(text!("rename it to {lower}.txt", "cámbiale el nombre a {lower}.txt")));
    }

    /// The kind and stem of each file that the facility lists name.
    fn facility_files(&self, files: &[RecordFile]) -> indexmap::IndexSet<(&'static str, String)> {
        let lists = files.iter().filter(|list| list.kind == FacilityList::KIND.file);
        let named =
            lists.flat_map(|list| syntax::lines(self.stack.sources.text(list.file))).filter_map(|line| {
                match line.body {
                    Body::Entry { key: "Trainers", value, .. } => Some((FacilityTrainer::KIND.file, value)),
                    Body::Entry { key: "Pokemon", value, .. } => Some((FacilityMember::KIND.file, value)),
                    _ => None,
                }
            });
        named.filter_map(|(kind, name)| Some((kind, name.strip_suffix(".txt")?.to_owned()))).collect()
    }
}
