//! Loads a pack on top of the built-in rule sets.
//!
//! - Loading fails only when there is nothing to read. Faults in the data are in [`Pack::diagnostics`].

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rulepack_pbs::{
    Data, Diagnostic, Known, LayerId, LoadError, MentionLog, PackSource, Scripts, Sources, Span, Stack,
    StackOptions, game_folder, text,
};

use rulepack_rules::{Rules, declared_codes};

use crate::check::{CONFIG_FILE, Config, DAMAGED_SCRIPTS};
use crate::{DEFAULT_RULES, built_in};

/// A loaded pack.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pack {
    /// Its layers and the text of their files.
    pub stack: Stack,
    /// Its records.
    pub data: Arc<Data>,
    /// Its compiled rules, unless a rule file has an error.
    pub rules: Option<Arc<Rules>>,
    /// All that was found while loading, sorted by file and position.
    pub diagnostics: Vec<Diagnostic>,
    /// Its settings for [`check`](crate::check::check).
    pub config: Config,
}

impl Pack {
    /// Loads a pack with the rule sets that it declares. See [`Loader::load`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Loader::new().load(path)
    }

    /// The text of its files, for showing a diagnostic.
    pub fn sources(&self) -> &Sources {
        &self.stack.sources
    }

    /// Its compiled rules, for a query that cannot do without them.
    pub fn playable_rules(&self) -> Result<&Arc<Rules>, crate::query::QueryError> {
        self.rules.as_ref().ok_or(crate::query::QueryError::RulesHaveErrors)
    }

    /// Whether any diagnostic is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

/// The choices that loading can be given.
#[derive(Clone, Debug)]
pub struct Loader {
    options: StackOptions,
    known: Known,
    config: Option<PathBuf>,
    scripts: Option<Arc<Mutex<BTreeMap<PathBuf, Scripts>>>>,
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
        Self { options, known: Known::default(), config: None, scripts: None }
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

    fn scripts_of(&self, folder: &Path) -> Result<Scripts, LoadError> {
        let Some(Ok(mut kept)) = self.scripts.as_ref().map(|kept| kept.lock()) else {
            return Scripts::search(folder);
        };
        if !kept.contains_key(folder) {
            kept.insert(folder.to_owned(), Scripts::search(folder)?);
        }
        Ok(kept[folder].clone())
    }

    /// The folder at `path` or, if there is none, the built-in pack of that name.
    pub fn locate(&self, path: impl AsRef<Path>) -> PackSource {
        let path = path.as_ref();
        let built_in =
            path.to_str().filter(|_| !path.is_dir()).and_then(|name| self.options.built_in.get(name));
        built_in.cloned().unwrap_or_else(|| PackSource::folder(path))
    }

    /// Loads a pack's folder, a game's folder, a `PBS` folder, or a built-in pack by name.
    ///
    /// A folder that is none of these, but holds exactly one game, stands for that game.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Pack, LoadError> {
        self.load_source(&self.locate(&path)).or_else(|error| match (&error, only_game_in(path.as_ref())) {
            (LoadError::NotAPack { .. }, Some(game)) => self.load_source(&PackSource::folder(game)),
            _ => Err(error),
        })
    }

    /// Loads a pack from a folder or from memory.
    pub fn load_source(&self, source: &PackSource) -> Result<Pack, LoadError> {
        let mut stack = Stack::gather(source, &self.options)?;
        let mut known = self.known.clone();
        known.rule_codes.extend(declared_codes(&stack).map(String::from));
        let damaged = search_scripts(self, &mut stack, &mut known)?;
        let beside = |folder: &Path| {
            let path = game_folder(folder).join(CONFIG_FILE);
            path.is_file().then(|| path.strip_prefix(".").unwrap_or(&path).to_owned())
        };
        // A base's records need the names and limits that its own settings declare.
        let bases =
            stack.layers.iter().filter(|layer| !layer.built_in).filter_map(|layer| layer.folder.as_deref());
        for path in bases.filter(|&folder| Some(folder) != source.path()).filter_map(beside) {
            Config::read(&path, &mut stack.sources)?.tell(&mut known);
        }
        let own = self.config.clone().or_else(|| source.path().and_then(beside));
        let config = own.map(|path| Config::read(&path, &mut stack.sources));
        let config = config.transpose()?.unwrap_or_default();
        config.tell(&mut known);
        let (data, mut diagnostics) = stack.read(&known);
        diagnostics.extend(damaged);
        let data = Arc::new(data);
        let (rules, found) = Rules::compile(&mut stack, data.clone());
        diagnostics.extend(found);
        diagnostics.sort_by_key(|diagnostic| diagnostic.span);
        Ok(Pack { stack, data, rules: rules.map(Arc::new), diagnostics, config })
    }
}

/// The one folder in `folder` that has a `PBS` folder, as in a repository that keeps its game a level down.
fn only_game_in(folder: &Path) -> Option<PathBuf> {
    let children = folder.read_dir().ok()?.flatten().map(|entry| entry.path());
    let mut games = children.filter(|child| child.join("PBS").is_dir());
    games.next().filter(|_| games.next().is_none())
}

/// Adds to `known` what the scripts of each game in the stack define, and reports those that are damaged.
fn search_scripts(
    loader: &Loader,
    stack: &mut Stack,
    known: &mut Known,
) -> Result<Vec<Diagnostic>, LoadError> {
    let mut damaged = Vec::new();
    for layer in (0..stack.layers.len()).rev() {
        let Some(folder) = stack.layers[layer].folder.as_ref().filter(|_| !stack.layers[layer].built_in)
        else {
            continue;
        };
        let scripts = loader.scripts_of(folder)?;
        for path in scripts.damaged() {
            let message = text!(
                "these scripts cannot be read to their end, so what they define is not known",
                "estos scripts no se pueden leer hasta el final, así que no se sabe qué definen"
            );
            let help = text!(
                "restore the file from a backup or, if Git LFS stores it, run `git lfs pull`",
                "restaura el archivo de una copia o, si lo guarda Git LFS, ejecuta `git lfs pull`"
            );
            let start = Span::new(stack.sources.add(path, ""), 0, 0);
            damaged.push(Diagnostic::warning(DAMAGED_SCRIPTS, start, message).help(help));
        }
        scripts.tell(known, stack, LayerId(layer as u16));
    }
    Ok(damaged)
}
