//! Files held in memory.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use super::tree::{Files, PathKind, within_limit};

/// Files held in memory. A folder exists if it holds a file, and `/` and `\` both separate folders.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MemoryFiles {
    /// By path from the top, with `/` and with no `.` or `..`.
    files: BTreeMap<String, Cow<'static, [u8]>>,
}

impl MemoryFiles {
    /// Holds these paths and their contents.
    pub fn new<P: AsRef<Path>, B: Into<Cow<'static, [u8]>>>(files: impl IntoIterator<Item = (P, B)>) -> Self {
        let entries = files.into_iter().map(|(path, bytes)| (key(path.as_ref()), bytes.into()));
        Self { files: entries.collect() }
    }

    /// Adds a file, or replaces one.
    pub fn insert(&mut self, path: &Path, bytes: Vec<u8>) {
        self.files.insert(key(path), bytes.into());
    }

    /// The path from `folder` of each file below it, sorted.
    fn below(&self, folder: &str) -> impl Iterator<Item = &str> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        self.files.range(prefix.clone()..).map_while(move |(path, _)| path.strip_prefix(&prefix))
    }
}

/// The one spelling of `path`. A `..` that would leave the top is kept, so it matches no other path.
fn key(path: &Path) -> String {
    let path = path.to_string_lossy();
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => {
                parts.pop();
            }
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

impl Files for MemoryFiles {
    fn kind(&self, path: &Path) -> Option<PathKind> {
        let path = key(path);
        if path.is_empty() || self.below(&path).next().is_some() {
            return Some(PathKind::Folder);
        }
        self.files.contains_key(&path).then_some(PathKind::File)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, PathKind)>> {
        if !self.is_folder(folder) {
            return Err(io::ErrorKind::NotFound.into());
        }
        let folder = key(folder);
        let children = self.below(&folder).map(|path| match path.split_once('/') {
            Some((name, _)) => (name.into(), PathKind::Folder),
            None => (path.into(), PathKind::File),
        });
        let mut children: Vec<_> = children.collect();
        children.dedup();
        Ok(children)
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Cow<'_, [u8]>> {
        let bytes = self.files.get(&key(path)).ok_or(io::ErrorKind::NotFound)?;
        within_limit(Cow::Borrowed(bytes), limit)
    }

    fn canonical(&self, path: &Path) -> Option<PathBuf> {
        self.kind(path)?;
        Some(format!("/{}", key(path)).into())
    }
}
