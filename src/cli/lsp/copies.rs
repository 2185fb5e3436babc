//! Gives the built-in files a place on disk, since an editor can only show a file.
//!
//! - The copies are read-only, in a temporary folder that is made on first use and removed on exit.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::uri;

#[derive(Default)]
pub struct Copies(OnceCell<Option<(TempDir, PathBuf)>>);

impl Copies {
    /// The real path of the copy of the file that messages call `shown`, such as `<essentials>/rules/a.txt`.
    pub fn path(&self, shown: &str, text: &str) -> Option<PathBuf> {
        let (_, folder) = self.0.get_or_init(make).as_ref()?;
        let path = within(folder, shown);
        if !path.exists() {
            std::fs::create_dir_all(path.parent()?).ok()?;
            std::fs::write(&path, text).ok()?;
            let mut permissions = path.metadata().ok()?.permissions();
            permissions.set_readonly(true);
            std::fs::set_permissions(&path, permissions).ok()?;
        }
        Some(path)
    }

    /// Whether `path` is a copy.
    pub fn holds(&self, path: &Path) -> bool {
        self.folder().is_some_and(|folder| path.starts_with(folder))
    }

    /// Whether `path` is the copy of the file that messages call `shown`.
    pub fn is_copy_of(&self, path: &Path, shown: &str) -> bool {
        self.folder().is_some_and(|folder| within(folder, shown) == path)
    }

    fn folder(&self) -> Option<&Path> {
        Some(&self.0.get()?.as_ref()?.1)
    }
}

fn make() -> Option<(TempDir, PathBuf)> {
    let folder = tempfile::Builder::new().prefix("rulepack-built-in-").tempdir().ok()?;
    let real = uri::real(folder.path());
    Some((folder, real))
}

fn within(folder: &Path, shown: &str) -> PathBuf {
    // The engine's own declarations go under `rules`, which is how editors tell a rule file.
    let shown = shown.replace("<engine>", "engine/rules").replace(['<', '>'], "");
    let parts = shown.split(['/', '\\', ':']).filter(|part| !matches!(*part, "" | ".."));
    parts.fold(folder.to_owned(), |path, part| path.join(part))
}
