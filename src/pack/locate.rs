//! Finds the game that a user means, when the path that they give is not the game's own folder.

use std::path::{Path, PathBuf};

use rulepack_pbs::{Files, MAX_NESTING, PathKind};

/// The nearest folder above `file` that is a pack or a game. If none is, the folder that holds it.
pub(super) fn game_of_file(files: &dyn Files, file: &Path) -> PathBuf {
    let holder = above(file);
    let mut folder = holder.clone();
    for _ in 0..MAX_NESTING {
        if files.is_file(&folder.join("pack.txt")) || has_records_folder(files, &folder) {
            return folder;
        }
        folder = above(&folder);
    }
    holder
}

/// The one folder in `folder` that has a `PBS` folder, as in a repository that keeps its game a level down.
///
/// A file, such as that repository's README, stands for the folder that holds it.
pub(super) fn only_game_in(files: &dyn Files, path: &Path) -> Option<PathBuf> {
    let folder = if files.is_file(path) { above(path) } else { path.to_owned() };
    let children = files.list(&folder).ok()?.into_iter().filter(|(_, kind)| *kind == PathKind::Folder);
    let mut games =
        children.map(|(name, _)| folder.join(name)).filter(|child| has_records_folder(files, child));
    let first = games.next()?;
    games.next().is_none().then_some(first)
}

fn has_records_folder(files: &dyn Files, folder: &Path) -> bool {
    let children = files.list(folder).unwrap_or_default();
    children.iter().any(|(name, kind)| *kind == PathKind::Folder && name.eq_ignore_ascii_case("PBS"))
}

/// The folder above `path`. A relative path stays relative, so that messages show paths as they were typed.
fn above(path: &Path) -> PathBuf {
    match path.parent() {
        _ if path == Path::new(".") => "..".into(),
        // It is the root, or it ends in `..`.
        _ if path.file_name().is_none() => path.join(".."),
        Some(parent) if parent != "" => parent.to_owned(),
        _ => ".".into(),
    }
}
