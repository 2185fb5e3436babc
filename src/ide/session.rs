//! One game that an editor has open: its unsaved texts, and the game as it would be with them.
//!
//! - A file is named as findings name it, or by its path from the game's folder.
//! - A text is never refused for what it says. One that stops the game from loading is kept, and can be saved.
//! - Scripts, maps and the names of pictures are read once. Every other file is read again at each edit.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rulepack_pbs::{Decoded, Encoding, LoadError, MAX_FILE_BYTES, PackSource, Text, text};

use super::encode::{Misfit, encode_like};
use super::listing::{ProjectFile, list_files};
use super::{Analysis, Project};
use crate::query::QueryError;
use crate::{Loader, Pack};

/// A game with its unsaved texts.
#[derive(Debug)]
pub(crate) struct Session {
    saved: Project,
    /// By real path.
    texts: BTreeMap<PathBuf, String>,
    /// The game with those texts, or why it does not load.
    analysis: Result<Arc<Analysis>, Text>,
    /// As of the last time that it loaded.
    files: Vec<ProjectFile>,
    layers: Vec<String>,
}

impl Session {
    /// Opens the game that `load` finds with the loader that it is given.
    pub fn open(
        loader: Loader,
        load: impl FnOnce(&Loader) -> Result<Pack, LoadError>,
    ) -> Result<Self, LoadError> {
        let loader = loader.mods([]).remember_scripts().remember_games();
        let pack = load(&loader)?;
        let own_layer = pack.stack.layers.last().expect("a loaded pack has a layer");
        let saved = Project::new(loader, own_layer.source().clone()).keeping_encodings();
        let analysis = Analysis::new(saved.clone(), pack);
        Ok(Self {
            saved,
            texts: BTreeMap::new(),
            files: list_files(&analysis),
            layers: layer_names(&analysis),
            analysis: Ok(Arc::new(analysis)),
        })
    }

    /// The game as it is saved.
    pub fn saved(&self) -> &Project {
        &self.saved
    }

    /// The game with its unsaved texts, or why it does not load.
    pub fn analysis(&self) -> Result<&Arc<Analysis>, &Text> {
        self.analysis.as_ref()
    }

    /// The game's own folder, as findings name it.
    pub fn folder(&self) -> String {
        let game = self.saved.source().game();
        let shown = game.shown_path("");
        match shown.trim_end_matches(['/', '\\']) {
            "" => game.root().display().to_string(),
            folder => folder.to_owned(),
        }
    }

    pub fn files(&self) -> &[ProjectFile] {
        &self.files
    }

    pub fn layers(&self) -> &[String] {
        &self.layers
    }

    /// Gives each file its text, or takes it away. Nothing is loaded until [`reload`](Self::reload).
    pub fn set_texts(&mut self, texts: BTreeMap<String, Option<String>>) -> Result<(), QueryError> {
        // All are looked at first, so that a refusal changes nothing.
        let paths: Vec<_> =
            texts.keys().map(|name| self.real_path(name, "texts")).collect::<Result<_, _>>()?;
        for (path, text) in paths.into_iter().zip(texts.into_values()) {
            match text {
                Some(text) => self.texts.insert(path, text),
                None => self.texts.remove(&path),
            };
        }
        Ok(())
    }

    /// Reads the saved files again, lays the unsaved texts over them, and redoes what has changed.
    pub fn reload(&mut self) {
        let contents = self.texts.iter().map(|(path, text)| {
            let saved = self.saved_bytes(path).ok().flatten().unwrap_or_default();
            // A character that does not fit is refused at saving. Until then the user sees the findings of their text.
            let bytes = encode_like(&saved, text).unwrap_or_else(|_| text.clone().into_bytes());
            (path.clone(), bytes.into())
        });
        let project = self.saved.with_contents(contents);
        let outdated = std::mem::replace(&mut self.analysis, Err(Text::default()));
        let earlier = outdated.ok().and_then(Arc::into_inner).map(|analysis| analysis.pack);
        self.analysis = project.analyse_after(earlier).map(Arc::new).map_err(|error| error.text());
        if let Ok(analysis) = &self.analysis {
            self.files = list_files(analysis);
            self.layers = layer_names(analysis);
        }
    }

    /// The text of a file, with or without its unsaved changes, and the encoding that it is stored in.
    pub fn text(&self, name: &str, as_saved: bool) -> Result<(String, Encoding), QueryError> {
        if let Some(text) = self.built_in_text(name) {
            return Ok((text.to_owned(), Encoding::Utf8));
        }
        let path = self.real_path(name, "file")?;
        let unsaved = self.texts.get(&path).filter(|_| !as_saved);
        let saved = self.saved_bytes(&path)?;
        if saved.is_none() && !self.texts.contains_key(&path) {
            return Err(no_such_file(name));
        }
        let saved = Decoded::new(&saved.unwrap_or_default());
        let encoding = saved.encoding();
        Ok(match unsaved {
            Some(text) => match text.strip_prefix(super::project::BOM) {
                Some(after_bom) => (after_bom.to_owned(), Encoding::Utf8Bom),
                None => (text.clone(), encoding),
            },
            None => (saved.into_text(), encoding),
        })
    }

    /// What saving a file must write.
    pub fn bytes(&self, name: &str) -> Result<Vec<u8>, QueryError> {
        let path = self.real_path(name, "file")?;
        let saved = self.saved_bytes(&path)?;
        let Some(text) = self.texts.get(&path) else {
            return saved.map(Cow::into_owned).ok_or_else(|| no_such_file(name));
        };
        encode_like(&saved.unwrap_or_default(), text).map_err(|Misfit { character, line }| {
            let reason = text!(
                "{name}:{line}: the file's encoding cannot store `{character}` here; remove that character, or change the file to UTF-8",
                "{name}:{line}: la codificación del archivo no puede guardar `{character}` aquí; quita ese carácter o pasa el archivo a UTF-8"
            );
            QueryError::argument("file", reason)
        })
    }

    fn is_built_in(&self, name: &str) -> bool {
        self.files.iter().any(|file| file.built_in && file.file == name)
    }

    fn built_in_text(&self, name: &str) -> Option<&str> {
        let sources = self.analysis.as_ref().ok().filter(|_| self.is_built_in(name))?.sources();
        sources.files().find(|&file| sources.path(file) == name).map(|file| sources.text(file))
    }

    /// Where the text file `name` is, or would be. `argument` is blamed if it cannot be one of the user's.
    fn real_path(&self, name: &str, argument: &'static str) -> Result<PathBuf, QueryError> {
        if self.is_built_in(name) {
            let reason = text!(
                "`{name}` is built in and cannot be changed; write the change in a file of your own pack",
                "`{name}` está integrado y no se puede cambiar; escribe el cambio en un archivo de tu paquete"
            );
            return Err(QueryError::argument(argument, reason));
        }
        let listed = self.files.iter().find(|file| file.file == name).and_then(|file| file.path.clone());
        let is_text_file =
            Path::new(name).extension().is_some_and(|ending| ending.eq_ignore_ascii_case("txt"));
        if listed.is_none() && !is_text_file {
            let reason = text!(
                "`{name}` is not one of a pack's text files; their names end in `.txt`",
                "`{name}` no es un archivo de texto de un paquete; sus nombres terminan en `.txt`"
            );
            return Err(QueryError::argument(argument, reason));
        }
        let path = listed.unwrap_or_else(|| path_of(name, self.saved.source()));
        Ok(self.saved.files().resolve(&path))
    }

    /// There are none if the file is new.
    fn saved_bytes(&self, path: &Path) -> Result<Option<Cow<'_, [u8]>>, LoadError> {
        match self.saved.files().read(path, MAX_FILE_BYTES) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(LoadError::unreadable(path.display().to_string(), error)),
        }
    }
}

/// The path of the file that a request calls `name`.
pub(crate) fn path_of(name: &str, source: &PackSource) -> PathBuf {
    let game = source.game();
    let from_game = game.root().join(name);
    // Findings name a file with the game's folder, or the pack's name, in front.
    match name.strip_prefix(&game.shown_path("")) {
        Some(within) if !game.tree().is_file(&from_game) => game.root().join(within),
        _ => from_game,
    }
}

fn layer_names(analysis: &Analysis) -> Vec<String> {
    analysis.pack.stack.layers.iter().map(|layer| layer.name.clone()).collect()
}

fn no_such_file(name: &str) -> QueryError {
    let reason = text!(
        "there is no file `{name}`; name one of the project's `files`",
        "no existe el archivo `{name}`; indica uno de los `files` del proyecto"
    );
    QueryError::argument("file", reason)
}
