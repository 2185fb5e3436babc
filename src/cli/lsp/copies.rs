//! Gives the built-in files read-only copies in a temporary folder, since an editor can only show a file.

use std::cell::OnceCell;
use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

/// The folder is made on first use, and removed on exit.
#[derive(Default)]
pub struct Copies(OnceCell<Option<TempDir>>);

impl Copies {
    /// The copy of the file that messages call `shown`, such as `<essentials>/rules/a.txt`.
    pub fn path(&self, shown: &str, text: &str) -> Option<PathBuf> {
        let make_folder = || tempfile::Builder::new().prefix("rulepack-built-in-").tempdir().ok();
        let path = self.0.get_or_init(make_folder).as_ref()?.path().join(name_of_copy(shown));
        if !path.exists() {
            fs::create_dir_all(path.parent()?).ok()?;
            fs::write(&path, text).ok()?;
            let mut permissions = path.metadata().ok()?.permissions();
            permissions.set_readonly(true);
            fs::set_permissions(&path, permissions).ok()?;
        }
        Some(path)
    }

    /// If `path` is a copy, its [`name_of_copy`].
    pub fn name_at(&self, path: &Path) -> Option<PathBuf> {
        let folder = self.0.get()?.as_ref()?.path().canonicalize().ok()?;
        Some(path.canonicalize().ok()?.strip_prefix(folder).ok()?.to_owned())
    }
}

/// The path of a file's copy, from the temporary folder.
pub fn name_of_copy(shown: &str) -> PathBuf {
    // The engine's own declarations go under `rules`, which is how editors tell a rule file.
    let plain = shown.replace("<engine>", "engine/rules").replace(['<', '>'], "");
    plain.split(['/', '\\', ':']).filter(|part| !matches!(*part, "" | "..")).collect()
}
