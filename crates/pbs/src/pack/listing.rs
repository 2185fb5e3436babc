//! Lists what a pack's folder holds, without opening any file.
//!
//! - Paths are from the pack's folder, with `/`, and in byte order.
//! - It covers the top, the `PBS` folder, `rules` and `tests`, and folders that were probably meant as those.

use std::path::{Path, PathBuf};

use super::names::{RECORDS, RULES, TESTS};
use super::{LoadError, MAX_FILES, MAX_NESTING, PackSource};
use crate::files::PathKind;

#[derive(Default)]
pub(super) struct Listing {
    /// Every file, of any type.
    pub files: Vec<String>,
    /// What cannot be read as a file: a link that leads nowhere, a pipe, or a folder with a file's name.
    pub broken: Vec<String>,
    /// How many files and folders were looked at.
    seen: usize,
}

/// `name` without `.txt`, which Windows takes in any case.
pub(super) fn stem(name: &str) -> Option<&str> {
    let (stem, extension) = name.rsplit_once('.')?;
    extension.eq_ignore_ascii_case("txt").then_some(stem)
}

pub(super) fn is_records_folder(name: &str) -> bool {
    name.eq_ignore_ascii_case(RECORDS)
}

/// `rules` or `tests`, if `name` is that in any case, or in the singular.
pub(super) fn meant_folder(name: &str) -> Option<&'static str> {
    let name = name.trim().to_ascii_lowercase();
    [RULES, TESTS].into_iter().find(|folder| *folder == name || folder.strip_suffix('s') == Some(&name))
}

/// Whether loading reads from the folder of this file.
fn is_in_read_folder(path: &str) -> bool {
    match path.split_once('/') {
        None | Some((RULES | TESTS, _)) => true,
        Some((top, rest)) => is_records_folder(top) && !rest.contains('/'),
    }
}

impl Listing {
    pub fn of(pack: &PackSource) -> Result<Self, LoadError> {
        if !pack.tree().is_folder(pack.root()) {
            return Err(LoadError::NotFound { path: pack.label() });
        }
        let mut listing = Self::default();
        listing.walk(pack, pack.root(), "")?;
        listing.files.sort();
        listing.broken.sort();
        Ok(listing)
    }

    pub fn has(&self, path: &str) -> bool {
        self.files.binary_search_by(|file| file.as_str().cmp(path)).is_ok()
    }

    /// The text files in the folders that loading reads from.
    pub fn text_files(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(String::as_str).filter(|path| stem(path).is_some() && is_in_read_folder(path))
    }

    /// The start of the paths of the records: the `PBS` folder, or nothing if that holds no text file.
    pub fn records_prefix(&self) -> &str {
        // Capitals sort first, so `PBS` wins where there is also a `pbs`.
        let prefix = self.text_files().find_map(|path| {
            let (top, _) = path.split_once('/')?;
            is_records_folder(top).then(|| &path[..=top.len()])
        });
        prefix.unwrap_or_default()
    }

    fn walk(&mut self, pack: &PackSource, folder: &Path, prefix: &str) -> Result<(), LoadError> {
        let entries =
            pack.tree().list(folder).map_err(|error| LoadError::unreadable(pack.show(folder), error))?;
        self.seen += entries.len();
        if self.seen > MAX_FILES || prefix.matches('/').count() > MAX_NESTING {
            return Err(LoadError::too_many(pack.show(folder)));
        }
        for (name, kind) in entries {
            let shown = name.to_string_lossy();
            // Names that start so are editors' lock files and the like.
            if shown.starts_with('.') || shown.starts_with("~$") {
                continue;
            }
            let path = format!("{prefix}{shown}");
            match kind {
                PathKind::File => self.files.push(path),
                PathKind::Folder if is_read(prefix, &shown) => {
                    self.walk(pack, &folder.join(&name), &format!("{path}/"))?;
                }
                PathKind::Folder if is_misplaced(prefix, &shown) => {
                    self.look_into(pack, &folder.join(&name), &format!("{path}/"));
                }
                PathKind::Folder if stem(&shown).is_none() => {}
                _ => self.broken.push(path),
            }
        }
        Ok(())
    }

    /// Lists a folder only in order to warn of it. It may be another program's, so no fault in it stops the load.
    fn look_into(&mut self, pack: &PackSource, folder: &Path, prefix: &str) {
        let mut inside = Self::default();
        if inside.walk(pack, folder, prefix).is_ok() {
            self.files.extend(inside.files);
        }
    }
}

/// Whether the folder `name`, in the folder `prefix`, is a part of a pack.
fn is_read(prefix: &str, name: &str) -> bool {
    match prefix.strip_suffix('/') {
        None => is_records_folder(name) || name == RULES || name == TESTS,
        Some(parent) => !is_records_folder(parent),
    }
}

/// Whether it was probably meant as one: `Rules`, `test` or `PBS/rules`.
fn is_misplaced(prefix: &str, name: &str) -> bool {
    let is_near_the_top = prefix.strip_suffix('/').is_none_or(is_records_folder);
    is_near_the_top && meant_folder(name).is_some()
}

impl PackSource {
    /// The text files on disk that loading may read. There are none if the folder cannot be listed.
    pub fn disk_files(&self) -> Vec<PathBuf> {
        let listing = Listing::of(self).unwrap_or_default();
        listing.text_files().filter_map(|file| self.disk_path(file)).collect()
    }

    /// The files that loading would read: each one's path within the pack, and its contents.
    pub fn files(&self) -> Result<Vec<(String, Vec<u8>)>, LoadError> {
        let listing = Listing::of(self)?;
        listing.text_files().map(|file| Ok((file.to_owned(), self.read(file)?.into_owned()))).collect()
    }
}
