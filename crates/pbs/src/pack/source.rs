//! Where a pack's files come from: a folder, or memory. All of the crate's I/O is here.
//!
//! - Files are named by their path within the pack, with `/`, and are listed in byte order.
//! - Only `pack.txt` and the `.txt` files at the top, in `PBS/`, and under `rules/` and `tests/` are listed.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use super::{LoadError, MAX_FILE_BYTES, MAX_FILES, MAX_NESTING};

pub(super) const MANIFEST: &str = "pack.txt";

/// A pack that has not been read yet.
#[derive(Clone, Debug)]
pub struct PackSource(Place, Arc<Unsaved>);

/// Contents to read in place of files on disk, by canonical path.
type Unsaved = BTreeMap<PathBuf, Arc<[u8]>>;

/// Equal for two ways of naming the same pack.
#[derive(Clone, PartialEq)]
pub(super) struct Identity(Place);

#[derive(Clone, Debug, PartialEq)]
enum Place {
    Folder(PathBuf),
    Memory { name: String, files: Arc<BTreeMap<String, Cow<'static, [u8]>>> },
}

fn is_pbs(name: &str) -> bool {
    name.eq_ignore_ascii_case("PBS")
}

impl PackSource {
    /// A pack's folder, an Essentials game's folder, or the `PBS` folder of either.
    pub fn folder(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        let is_records = path.file_name().and_then(|name| name.to_str()).is_some_and(is_pbs);
        let parent = path.parent().map(|parent| if parent == "" { Path::new(".") } else { parent });
        match parent.filter(|parent| is_records && path.is_dir() && parent.join(MANIFEST).is_file()) {
            Some(parent) => Self(Place::Folder(parent.to_owned()), Arc::default()),
            None => Self(Place::Folder(path), Arc::default()),
        }
    }

    /// A pack held in memory, as paths within it (such as `PBS/moves.txt`) and their contents.
    ///
    /// Messages show its files as `<name>/path`.
    pub fn memory<P: Into<String>, B: Into<Vec<u8>>>(
        name: &str,
        files: impl IntoIterator<Item = (P, B)>,
    ) -> Self {
        let files =
            files.into_iter().map(|(path, bytes)| (path.into().replace('\\', "/"), Cow::Owned(bytes.into())));
        Self(Place::Memory { name: name.to_owned(), files: Arc::new(files.collect()) }, Arc::default())
    }

    /// Like [`memory`](Self::memory), for files that are compiled into the program.
    pub fn embedded<'a>(name: &str, files: impl IntoIterator<Item = (&'a str, &'static [u8])>) -> Self {
        let files = files.into_iter().map(|(path, bytes)| (path.to_owned(), Cow::Borrowed(bytes)));
        Self(Place::Memory { name: name.to_owned(), files: Arc::new(files.collect()) }, Arc::default())
    }

    /// Reads these bytes in place of the files at their canonical paths, here and in the folders that the pack
    /// extends. A file need not exist yet.
    #[must_use]
    pub fn with_unsaved(self, files: impl IntoIterator<Item = (PathBuf, Arc<[u8]>)>) -> Self {
        Self(self.0, Arc::new(files.into_iter().collect()))
    }

    pub(super) fn with_unsaved_of(self, other: &Self) -> Self {
        Self(self.0, other.1.clone())
    }

    /// The unsaved files under the pack's folder, by their path within it.
    fn unsaved(&self) -> impl Iterator<Item = (String, &[u8])> {
        let root = self.path().filter(|_| !self.1.is_empty()).and_then(|root| root.canonicalize().ok());
        self.1.iter().filter_map(move |(path, bytes)| {
            let parts = path.strip_prefix(root.as_ref()?).ok()?.iter().map(|part| part.to_str());
            Some((parts.collect::<Option<Vec<_>>>()?.join("/"), &**bytes))
        })
    }

    /// The folder, if the pack is on disk.
    pub fn path(&self) -> Option<&Path> {
        match &self.0 {
            Place::Folder(path) => Some(path),
            Place::Memory { .. } => None,
        }
    }

    /// The text files on disk that loading may read. There are none if the folder cannot be listed.
    pub fn disk_files(&self) -> Vec<PathBuf> {
        self.list().unwrap_or_default().iter().filter_map(|file| self.disk_path(file)).collect()
    }

    /// The files that loading would read: each one's path within the pack, and its contents.
    pub fn files(&self) -> Result<Vec<(String, Vec<u8>)>, LoadError> {
        self.list()?.into_iter().map(|file| Ok((file.clone(), self.read(&file)?.into_owned()))).collect()
    }

    /// The pack as users know it.
    pub(super) fn label(&self) -> String {
        match &self.0 {
            Place::Folder(path) => path.display().to_string(),
            Place::Memory { name, .. } => name.clone(),
        }
    }

    pub(super) fn canonical_path(&self) -> Option<PathBuf> {
        self.path()?.canonicalize().ok()
    }

    pub(super) fn identity(&self) -> Identity {
        Identity(self.canonical_path().map_or_else(|| self.0.clone(), Place::Folder))
    }

    pub(super) fn disk_path(&self, file: &str) -> Option<PathBuf> {
        let root = self.path()?;
        let root = if root == "." { PathBuf::new() } else { root.to_owned() };
        Some(file.split('/').fold(root, |path, part| path.join(part)))
    }

    pub(super) fn shown_path(&self, file: &str) -> String {
        self.disk_path(file)
            .map_or_else(|| format!("<{}>/{file}", self.label()), |path| path.display().to_string())
    }

    pub(super) fn list(&self) -> Result<Vec<String>, LoadError> {
        let mut found = Vec::new();
        match &self.0 {
            Place::Memory { files, .. } => found.extend(files.keys().cloned()),
            Place::Folder(path) if !path.is_dir() => return Err(LoadError::NotFound { path: self.label() }),
            Place::Folder(path) => walk(path, "", &mut 0, &mut found)?,
        }
        found.extend(self.unsaved().map(|(path, _)| path).filter(|path| is_listed(path)));
        // Names that start so are editors' lock files and the like.
        let is_scrap =
            |path: &str| path.split('/').any(|part| part.starts_with('.') || part.starts_with("~$"));
        found.retain(|path| path.ends_with(".txt") && !is_scrap(path));
        found.sort();
        found.dedup();
        Ok(found)
    }

    pub(super) fn read(&self, file: &str) -> Result<Cow<'_, [u8]>, LoadError> {
        let failed = |error| LoadError::Io { path: self.shown_path(file), error };
        let within_limit = |size: u64| {
            if size > MAX_FILE_BYTES as u64 {
                Err(LoadError::file_too_large(self.shown_path(file)))
            } else {
                Ok(())
            }
        };
        match &self.0 {
            Place::Memory { files, .. } => {
                let bytes = files.get(file).ok_or_else(|| failed(io::ErrorKind::NotFound.into()))?;
                within_limit(bytes.len() as u64).map(|()| Cow::Borrowed(&**bytes))
            }
            Place::Folder(root) => {
                if let Some((_, bytes)) = self.unsaved().find(|(path, _)| path == file) {
                    return within_limit(bytes.len() as u64).map(|()| Cow::Borrowed(bytes));
                }
                let path = root.join(file);
                within_limit(fs::metadata(&path).map_err(failed)?.len())?;
                fs::read(&path).map(Cow::Owned).map_err(failed)
            }
        }
    }
}

/// The start of the paths of a pack's records: its `PBS` folder, or nothing if it has none.
pub(super) fn records_prefix(files: &[String]) -> &str {
    let in_folder = files.iter().find_map(|path| {
        path.split_once('/').filter(|(top, _)| is_pbs(top)).map(|(top, _)| &path[..=top.len()])
    });
    in_folder.unwrap_or_default()
}

/// Whether [`walk`] goes to the folder of this file.
fn is_listed(path: &str) -> bool {
    path.split_once('/')
        .is_none_or(|(top, rest)| top == "rules" || top == "tests" || is_pbs(top) && !rest.contains('/'))
}

fn walk(folder: &Path, prefix: &str, seen: &mut usize, found: &mut Vec<String>) -> Result<(), LoadError> {
    let failed = |error| LoadError::Io { path: folder.display().to_string(), error };
    for entry in fs::read_dir(folder).map_err(failed)? {
        let entry = entry.map_err(failed)?;
        *seen += 1;
        if *seen > MAX_FILES || prefix.matches('/').count() > MAX_NESTING {
            return Err(LoadError::too_many(folder.display().to_string()));
        }
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        let wanted = match prefix {
            "" => is_pbs(&name) || name == "rules" || name == "tests",
            _ => !is_pbs(prefix.trim_end_matches('/')) && !name.starts_with('.'),
        };
        if name.ends_with(".txt") && path.is_file() {
            found.push(format!("{prefix}{name}"));
        } else if wanted && path.is_dir() {
            walk(&path, &format!("{prefix}{name}/"), seen, found)?;
        }
    }
    Ok(())
}
