//! Puts a pack together: its layers, then its scripts and settings, then its records, then its rules.
//!
//! - Every file is read through [`Files`], so a pack in memory loads as it does from disk.
//! - Loading after an earlier load gives the same pack as loading afresh. The records and the rules each remember
//!   what they were made from, and are kept only if that is the same. Nobody has to say what was edited.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rulepack_pbs::{
    Diagnostic, Disk, Files, Known, LayerId, LoadError, MAX_FILE_BYTES, MentionLog, PackSource, Scripts,
    Sources, Span, Stack, StackOptions, text,
};
use rulepack_rules::battle::declared_trainer_keys;
use rulepack_rules::{Rules, declared_codes, declared_keys};

use super::records::Records;
use super::{Pack, locate};
use crate::changes::UNDO_FILE;
use crate::check::{CONFIG_FILE, Config, DAMAGED_SCRIPTS, INTERRUPTED_CHANGE};
use crate::game::GameMemory;
use crate::{DEFAULT_RULES, built_in};

/// The choices that loading can be given.
#[derive(Clone, Debug)]
pub struct Loader {
    options: StackOptions,
    known: Known,
    files: Arc<dyn Files>,
    config: Option<PathBuf>,
    scripts: Option<Arc<Mutex<BTreeMap<PathBuf, Scripts>>>>,
    games: Option<GameMemory>,
}

impl Default for Loader {
    fn default() -> Self {
        Self::new()
    }
}

impl Loader {
    /// A loader that knows the built-in packs.
    pub fn new() -> Self {
        let mut options = StackOptions::default();
        options.built_in = built_in();
        options.default_bases = vec![DEFAULT_RULES.to_owned()];
        Self {
            options,
            known: Known::default(),
            files: Arc::new(Disk),
            config: None,
            scripts: None,
            games: None,
        }
    }

    /// Looks in `files`, and not on disk, for the paths given to [`load`](Self::load) and [`config`](Self::config).
    #[must_use]
    pub fn files(mut self, files: Arc<dyn Files>) -> Self {
        self.files = files;
        self
    }

    /// Uses these rule sets, built-in names or folders, in place of those that the pack declares.
    #[must_use]
    pub fn rules<S: Into<String>>(mut self, rules: impl IntoIterator<Item = S>) -> Self {
        self.options.rules = rules.into_iter().map(Into::into).collect();
        self
    }

    /// Stacks these packs over the one that is loaded, in order, so that the last has the last word.
    #[must_use]
    pub fn mods(mut self, mods: impl IntoIterator<Item = PackSource>) -> Self {
        self.options.mods = mods.into_iter().collect();
        self
    }

    /// Lets `Extends` and [`rules`](Self::rules) name one more pack.
    #[must_use]
    pub fn with_pack(mut self, name: &str, pack: PackSource) -> Self {
        self.options.built_in.insert(name.to_owned(), pack);
        self
    }

    /// Accepts names and limits that the PBS files do not declare.
    #[must_use]
    pub fn known(mut self, known: Known) -> Self {
        self.known = known;
        self
    }

    /// Notes every name that loading resolves in `log`, for an editor.
    #[must_use]
    pub fn mentions(mut self, log: MentionLog) -> Self {
        self.options.mentions = log;
        self
    }

    /// Reads settings from this file, in place of the `rulepack.txt` beside the pack's `PBS` folder.
    #[must_use]
    pub fn config(mut self, path: impl Into<PathBuf>) -> Self {
        self.config = Some(path.into());
        self
    }

    /// Searches each game's scripts only once, for this loader and its clones. Call it again to forget them.
    #[must_use]
    pub fn remember_scripts(mut self) -> Self {
        self.scripts = Some(Arc::default());
        self
    }

    /// Reads each game's maps, and lists its pictures and sounds, only once for the packs that it loads.
    /// The games must have different names, since those that are not on disk are told apart by them.
    pub(crate) fn remember_games(mut self) -> Self {
        self.games = Some(GameMemory::default());
        self
    }

    /// Forgets the maps, pictures and sounds that it has remembered. Its clones keep them.
    pub(crate) fn forget_games(mut self) -> Self {
        self.games = self.games.map(|_| GameMemory::default());
        self
    }

    /// The folder at `path`, the built-in pack of that name, or the game that the file at `path` belongs to.
    pub fn locate(&self, path: impl AsRef<Path>) -> PackSource {
        let path = path.as_ref();
        if !self.files.is_folder(path)
            && let Some(built_in) = path.to_str().and_then(|name| self.options.built_in.get(name))
        {
            return built_in.clone();
        }
        let folder =
            if self.files.is_file(path) { locate::game_of_file(&*self.files, path) } else { path.to_owned() };
        PackSource::within(self.files.clone(), folder)
    }

    /// Loads a pack's folder, a game's folder, a `PBS` folder, or a built-in pack by name.
    ///
    /// Any file of a game stands for that game. So does a folder that is not a pack, but holds exactly one game.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Pack, LoadError> {
        let path = path.as_ref();
        let loaded = self.load_source(&self.locate(path));
        if let Err(LoadError::NotAPack { .. } | LoadError::OnlyUnread { .. }) = loaded
            && let Some(game) = locate::only_game_in(&*self.files, path)
        {
            return self.load_source(&PackSource::within(self.files.clone(), game));
        }
        loaded
    }

    /// Loads a pack from a folder or from memory.
    pub fn load_source(&self, source: &PackSource) -> Result<Pack, LoadError> {
        self.load_after(None, source)
    }

    /// Like [`load_source`](Self::load_source), but keeps those parts of an earlier load that nothing has touched.
    pub(crate) fn load_after(&self, earlier: Option<Pack>, source: &PackSource) -> Result<Pack, LoadError> {
        let (mut stack, scripts) = Stack::gather_game(source, &self.options, |game| self.scripts_of(game))?;
        let mut known = self.known.clone();
        known.keys.extend(declared_keys(&stack).map(String::from));
        known.keys.extend(declared_trainer_keys(&stack));
        known.rule_codes.extend(declared_codes(&stack).map(String::from));
        let damaged_scripts = tell_scripts(scripts, &mut stack, &mut known);
        let config = self.read_settings(source, &mut stack, &mut known)?;

        let (earlier_records, earlier_rules) = earlier.map(|pack| (pack.records, pack.rules)).unzip();
        let records = Records::read(earlier_records, &stack, known);
        let data = records.data.clone();
        // Compiled rules are changed in place, so they are of no use while something else still holds them.
        let earlier_rules = earlier_rules.flatten().and_then(Arc::into_inner);
        let (rules, faults_in_rules) = Rules::recompile(earlier_rules, &mut stack, data.clone());

        let mut diagnostics = records.diagnostics.clone();
        diagnostics.extend(damaged_scripts);
        diagnostics.extend(interrupted_change(&source.game(), &mut stack.sources));
        diagnostics.extend(faults_in_rules);
        diagnostics.sort_by_key(|diagnostic| diagnostic.span);
        Ok(Pack {
            stack,
            data,
            rules: rules.map(Arc::new),
            diagnostics,
            config,
            records,
            games: self.games.clone(),
        })
    }

    fn scripts_of(&self, game: &PackSource) -> Result<Scripts, LoadError> {
        let by_name = || self.games.as_ref().map(|_| PathBuf::from(game.shown_path("")));
        if let Some(folder) = game.path().map(Path::to_owned).or_else(by_name)
            && let Some(remembered) = &self.scripts
            && let Ok(mut remembered) = remembered.lock()
        {
            if !remembered.contains_key(&folder) {
                remembered.insert(folder.clone(), Scripts::of(game)?);
            }
            return Ok(remembered[&folder].clone());
        }
        Scripts::of(game)
    }

    /// Adds to `known` the names and limits in the settings of every layer, and returns the pack's own settings.
    fn read_settings(
        &self,
        own: &PackSource,
        stack: &mut Stack,
        known: &mut Known,
    ) -> Result<Config, LoadError> {
        // A base's records need the names and limits that its own settings declare.
        for layer in stack.layers.iter().filter(|layer| !layer.built_in && !layer.source().is_same_as(own)) {
            settings_of(layer.source(), &mut stack.sources)?.tell(known);
        }
        let config = match &self.config {
            Some(path) => {
                let shown = path.display().to_string();
                let bytes = self.files.read(path, MAX_FILE_BYTES);
                let bytes = bytes.map_err(|error| LoadError::unreadable(shown.clone(), error))?;
                Config::read(&shown, &bytes, &mut stack.sources)?
            }
            None => settings_of(own, &mut stack.sources)?,
        };
        config.tell(known);
        Ok(config)
    }
}

/// Adds to `known` what the scripts of each layer define, and reports those that are damaged.
fn tell_scripts(by_layer: Vec<Option<Scripts>>, stack: &mut Stack, known: &mut Known) -> Vec<Diagnostic> {
    let mut damaged = Vec::new();
    // The first limit that is found is kept, so the highest layer goes first.
    for (index, scripts) in by_layer.into_iter().enumerate().rev() {
        let Some(scripts) = scripts else { continue };
        damaged.extend(scripts.damaged().iter().map(|path| damaged_script(path, &mut stack.sources)));
        scripts.tell(known, stack, LayerId(index as u16));
    }
    damaged
}

/// The settings beside a pack's `PBS` folder, or the defaults if it has none.
fn settings_of(pack: &PackSource, sources: &mut Sources) -> Result<Config, LoadError> {
    let game = pack.game();
    if !game.has_file(CONFIG_FILE) {
        return Ok(Config::default());
    }
    let shown = game.shown_path(CONFIG_FILE);
    let shown = shown.strip_prefix("./").or(shown.strip_prefix(".\\")).unwrap_or(&shown);
    Config::read(shown, &game.read(CONFIG_FILE)?, sources)
}

fn interrupted_change(game: &PackSource, sources: &mut Sources) -> Option<Diagnostic> {
    if !game.has_file(UNDO_FILE) {
        return None;
    }
    let message = text!(
        "a change to this game's files is only partly made",
        "un cambio de los archivos de este juego está hecho solo en parte"
    );
    let help = text!(
        "unless a command is still making it, run `rulepack check --fix` to undo it",
        "salvo que una orden lo esté haciendo ahora, ejecuta `rulepack check --fix` para deshacerlo"
    );
    let start = Span::new(sources.add(game.shown_path(UNDO_FILE), ""), 0, 0);
    Some(Diagnostic::error(INTERRUPTED_CHANGE, start, message).help(help))
}

fn damaged_script(path: &str, sources: &mut Sources) -> Diagnostic {
    let message = text!(
        "these scripts cannot be read to their end, so what they define is not known",
        "estos scripts no se pueden leer hasta el final, así que no se sabe qué definen"
    );
    let help = text!(
        "restore the file from a backup or, if Git LFS stores it, run `git lfs pull`",
        "restaura el archivo de una copia o, si lo guarda Git LFS, ejecuta `git lfs pull`"
    );
    let start = Span::new(sources.add(path, ""), 0, 0);
    Diagnostic::warning(DAMAGED_SCRIPTS, start, message).help(help)
}
