//! Searches a game's Ruby scripts for the names, limits and settings that they define.
//!
//! - Scripts are read as text and never run.
//! - Finding too much only hides a warning, while finding too little raises a false one. So every doubt
//!   counts in the game's favour.

mod archive;
mod assignments;
mod files;
mod load_order;
mod plugins;
mod schemas;
mod search;
mod tokens;

use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use self::archive::Part;
use self::assignments::{Assignment, assignments};
pub(crate) use self::assignments::{MODULE, is_constant};
use self::load_order::FileContents;
pub(crate) use self::load_order::Loaded;
pub(crate) use self::tokens::{Token, tokens, words};
use crate::{
    GamePlace, GamePlugin, Known, LayerId, LoadError, MAX_FILE_BYTES, PackSource, ParameterKind, Stack,
    Version, text,
};

/// The most script text that is read from one game, after inflating.
pub const MAX_SCRIPT_BYTES: usize = 128 << 20;

/// What a game's scripts define.
#[derive(Clone, Debug, Default)]
pub struct Scripts {
    bytes: usize,
    damaged: Vec<String>,
    /// The engine's own move classes were seen, and not only a plugin's.
    has_engine: bool,
    /// Something is registered under a name that only running the scripts would tell.
    has_computed_names: bool,
    classes: BTreeSet<String>,
    /// Every string that could be a name.
    words: BTreeSet<String>,
    keys: BTreeSet<String>,
    /// The keys that a schema gives a format for.
    schema_keys: BTreeSet<String>,
    names: BTreeMap<&'static str, BTreeSet<String>>,
    methods: BTreeMap<String, ParameterKind>,
    limits: BTreeMap<&'static str, u32>,
    added_pockets: u32,
    schemas: crate::formats::Schemas,
    loaded: Loaded,
}

impl Scripts {
    /// The script files of the game in `folder`, which may also be its `PBS` folder.
    pub fn files(folder: &Path) -> Result<Vec<PathBuf>, LoadError> {
        let found = files::list(&PackSource::folder(folder))?;
        Ok(found.into_iter().filter(|file| !file.is_broken).map(|file| file.path).collect())
    }

    /// Searches the scripts of the game in `folder`, which may also be its `PBS` folder. It may have none.
    pub fn search(folder: &Path) -> Result<Self, LoadError> {
        Self::of(&PackSource::folder(folder))
    }

    /// Searches the scripts of a game, wherever its files are. It may have none.
    pub fn of(game: &PackSource) -> Result<Self, LoadError> {
        let mut scripts = Self::default();
        let mut read = Vec::new();
        for file in files::list(game)? {
            let name = game.show(&file.path);
            let bytes = (!file.is_broken).then(|| game.tree().read(&file.path, MAX_FILE_BYTES));
            let contents = match bytes {
                Some(Ok(bytes)) => scripts.add_file(&name, &bytes, file.is_plugin)?,
                Some(Err(error)) if error.kind() == ErrorKind::FileTooLarge => {
                    return Err(LoadError::file_too_large(name));
                }
                _ => {
                    scripts.damaged.push(name.clone());
                    FileContents { shown: name, is_damaged: true, ..FileContents::default() }
                }
            };
            read.push((file, contents));
        }
        scripts.loaded = load_order::arrange(game, read);
        Ok(scripts)
    }

    /// The first script file of the game in `folder` with a script that passes `test`.
    pub fn find(folder: &Path, test: impl Fn(&[u8]) -> bool) -> Result<Option<PathBuf>, LoadError> {
        Self::find_in(&PackSource::folder(folder), test)
    }

    /// Like [`find`](Self::find), wherever the game's files are.
    pub fn find_in(game: &PackSource, test: impl Fn(&[u8]) -> bool) -> Result<Option<PathBuf>, LoadError> {
        let passes = |path: &PathBuf| {
            let bytes = game.tree().read(path, MAX_FILE_BYTES).unwrap_or_default();
            if !archive::is_archive(&bytes) {
                return test(&bytes);
            }
            let mut bytes_left = MAX_SCRIPT_BYTES;
            archive::streams(&bytes).any(|stream| {
                let (script, _) = archive::inflate(stream, bytes_left);
                bytes_left = bytes_left.saturating_sub(script.len());
                test(&script)
            })
        };
        let readable = files::list(game)?.into_iter().filter(|file| !file.is_broken);
        Ok(readable.map(|file| file.path).find(passes))
    }

    /// Calls `visit` with each script's file, its title if that file is an archive, and its text.
    pub fn visit(game: &PackSource, mut visit: impl FnMut(&Path, &str, &[u8])) -> Result<(), LoadError> {
        for file in files::list(game)?.into_iter().filter(|file| !file.is_broken) {
            let bytes = game.tree().read(&file.path, MAX_FILE_BYTES).unwrap_or_default();
            if !archive::is_archive(&bytes) {
                visit(&file.path, "", &bytes);
                continue;
            }
            let mut bytes_left = MAX_SCRIPT_BYTES;
            for part in archive::parts(&bytes) {
                let archive::Part::Script { title, stream } = part else { continue };
                let (script, _) = archive::inflate(stream, bytes_left);
                bytes_left = bytes_left.saturating_sub(script.len());
                visit(&file.path, &String::from_utf8_lossy(title), &script);
            }
        }
        Ok(())
    }

    /// Searches one more file: an archive if `name` ends in `.rxdata`, or else Ruby text.
    pub fn add(&mut self, name: &str, bytes: &[u8], is_plugin: bool) -> Result<(), LoadError> {
        self.add_file(name, bytes, is_plugin).map(drop)
    }

    fn add_file(&mut self, name: &str, bytes: &[u8], is_plugin: bool) -> Result<FileContents, LoadError> {
        let mut contents = FileContents { shown: name.to_owned(), ..FileContents::default() };
        if !name.to_ascii_lowercase().ends_with(".rxdata") {
            let found = self.add_text(name, bytes, is_plugin)?;
            contents.assignments.extend(found.into_iter().map(|assignment| (None, assignment)));
            return Ok(contents);
        }
        contents.is_damaged = !archive::is_archive(bytes);
        for part in archive::parts(bytes) {
            match part {
                Part::Plugin(plugin) => contents.plugins.push(GamePlugin {
                    name: String::from_utf8_lossy(plugin).into_owned(),
                    version: None,
                    place: GamePlace::whole_file(name),
                }),
                Part::Script { title, stream } => {
                    let room = MAX_SCRIPT_BYTES.saturating_sub(self.bytes) + 1;
                    let (text, is_whole) = archive::inflate(stream, room);
                    contents.is_damaged |= !is_whole;
                    let mut title = String::from_utf8_lossy(title).into_owned();
                    if let Some(plugin) = contents.plugins.last() {
                        title = format!("{}/{title}", plugin.name);
                    }
                    for assignment in self.add_text(name, &text, is_plugin)? {
                        contents.assignments.push((Some(title.clone()), assignment));
                    }
                }
            }
        }
        if contents.is_damaged {
            self.damaged.push(name.to_owned());
        }
        Ok(contents)
    }

    fn add_text(&mut self, name: &str, text: &[u8], is_plugin: bool) -> Result<Vec<Assignment>, LoadError> {
        self.bytes += text.len();
        if self.bytes > MAX_SCRIPT_BYTES {
            let limit = MAX_SCRIPT_BYTES >> 20;
            let problem = text!(
                "the game's scripts unpack to over the limit of {limit} MiB; restore this file from a backup",
                "los scripts del juego superan el límite de {limit} MiB al descomprimirse; restaura este archivo de una copia"
            );
            return Err(LoadError::TooLarge { place: name.to_owned(), problem });
        }
        let text = String::from_utf8_lossy(text);
        self.scan(&text, is_plugin);
        Ok(assignments(&text))
    }

    /// The settings and plugins, in the order in which the game loads them.
    pub(crate) fn loaded(&self) -> &Loaded {
        &self.loaded
    }

    /// The files that could not be read to their end.
    pub fn damaged(&self) -> &[String] {
        &self.damaged
    }

    /// Whether all of the game's scripts were searched, so that what they lack does not exist.
    pub fn is_whole(&self) -> bool {
        self.has_engine && self.damaged.is_empty()
    }

    /// Adds what was found to `known`. These are the scripts of `layer`.
    pub fn tell(self, known: &mut Known, stack: &Stack, layer: LayerId) {
        let game = &stack.layers[layer.index()];
        if self.is_whole() {
            // Earlier versions and forks declare their names in ways that are not searched for.
            known.scripts_searched |= game.version >= Version::V19 && !game.fork && !self.has_computed_names;
            if game.version >= Version::V20 && self.schema_keys.contains("Evolutions") {
                known.reads_singular_evolution = Some(self.schema_keys.contains("Evolution"));
            }
            known.scripted_layers.insert(layer);
        }
        for (&key, &found) in &self.limits {
            let added = if key == "Pockets" { self.added_pockets } else { 0 };
            known.script_limits.entry(key.to_owned()).or_insert(found.saturating_add(added));
        }
        for (table, names) in self.names {
            known.names.entry(table.to_owned()).or_default().extend(names);
        }
        known.evolution_methods.extend(self.methods);
        known.schemas.merge(self.schemas);
        known.keys.extend(self.keys);
        known.function_codes.extend(self.classes);
        known.flags.extend(self.words.iter().cloned());
        known.script_words.extend(self.words);
    }
}
