//! Finds the pictures and sounds that are named after a record, and gives them its new ID.
//!
//! - A file is moved only if it is where the game looks for such a record's files. Any other is listed.

use rulepack_pbs::text;

use super::RenameError;
use crate::changes::{ChangeSet, Note};
use crate::game::Game;
use crate::game::folder::Listing;
use crate::game::media::split;
use crate::game::record::{Kind, Record};

const MEDIA_FOLDERS: [&str; 2] = ["Graphics", "Audio"];

/// How a file in one folder is named after a record: what stands before the ID, and what may follow it.
struct Naming {
    /// In small letters.
    folder: String,
    with_subfolders: bool,
    before: String,
    after: String,
}

impl Naming {
    fn holds(&self, folder: &Listing) -> bool {
        let path = folder.path.to_lowercase();
        let below = path.strip_prefix(&self.folder).and_then(|rest| rest.strip_prefix('/'));
        below.is_some_and(|below| below.is_empty() || self.with_subfolders)
    }

    /// Where the ID starts in the name of a file, if the file is named after it.
    fn find(&self, stem: &str, id: &str) -> Option<usize> {
        let rest = strip_in_any_case(strip_in_any_case(stem, &self.before)?, id)?;
        // Old versions put letters straight after the ID, which only their case sets apart from it.
        let has_same_case = stem[self.before.len()..].starts_with(id);
        let is_old_ending = !self.after.is_empty()
            && has_same_case
            && (rest.starts_with(&self.after) || rest.starts_with(char::is_lowercase));
        (rest.is_empty() || rest.starts_with('_') || is_old_ending).then_some(self.before.len())
    }
}

fn strip_in_any_case<'t>(text: &'t str, start: &str) -> Option<&'t str> {
    let (head, rest) = text.split_at_checked(start.len())?;
    head.eq_ignore_ascii_case(start).then_some(rest)
}

fn namings(game: &Game, kind: Kind) -> Vec<Naming> {
    let mut namings = Vec::new();
    for look_up in game.facts.look_ups.values() {
        let is_of_kind = look_up.tables.contains(&kind.table());
        let part = if kind == Kind::Type { "{type}" } else { "{id}" };
        for path in look_up.paths(game.version).filter(|_| is_of_kind || kind == Kind::Type) {
            let (folder, name) = split(path);
            let Some((before, after)) = name.split_once(part) else { continue };
            let after = after.split(['_', '{']).next().unwrap_or_default().to_owned();
            namings.push(Naming {
                folder: folder.to_lowercase(),
                with_subfolders: false,
                before: before.into(),
                after,
            });
        }
        for folder in look_up.also_in.iter().filter(|_| is_of_kind) {
            let folder = folder.to_lowercase();
            namings.push(Naming {
                folder,
                with_subfolders: true,
                before: String::new(),
                after: String::new(),
            });
        }
    }
    namings
}

pub(super) fn rename(
    game: &Game,
    record: Record,
    new: &str,
    changes: &mut ChangeSet,
) -> Result<Vec<Note>, RenameError> {
    let old = record.id(game.data);
    let namings = namings(game, record.kind);
    // A file that starts with a longer ID is that record's.
    let is_form = |other: &Record| other.kind == Kind::Species && game.data.species[other.typed()].form > 0;
    let others =
        record.kind.records(game.data).filter(|other| !is_form(other)).map(|other| other.id(game.data));
    let longer: Vec<_> =
        others.filter(|id| id.len() > old.len() && strip_in_any_case(id, old).is_some()).collect();

    let mut notes = Vec::new();
    for folder in all_folders(game) {
        let here: Vec<_> = namings.iter().filter(|naming| naming.holds(&folder)).collect();
        for name in folder.files.values() {
            let stem = name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem);
            let path = format!("{}{name}", folder.path);
            let find = |id: &str| here.iter().find_map(|naming| naming.find(stem, id));
            if let Some(at) = find(old).filter(|_| !longer.iter().any(|id| find(id).is_some())) {
                let end = at + old.len();
                let new_name =
                    format!("{}{}{}", &name[..at], in_case_of(&name[at..end], old, new), &name[end..]);
                if let Some(place) = folder.find(&new_name).filter(|other| *other != path) {
                    return Err(RenameError::Taken { new: new.to_owned(), place });
                }
                changes.move_file(path, format!("{}{new_name}", folder.path));
            } else if stem == old || stem.ends_with(&format!("_{old}")) {
                let message = text!(
                    "this file keeps its name, since events or scripts may name it; rename it if none does",
                    "este archivo conserva su nombre, porque puede usarse en eventos o scripts; renómbralo si no es así"
                );
                notes.push(Note::in_file(path, message));
            }
        }
    }
    Ok(notes)
}

/// The new ID in the case that a file has the old one in.
fn in_case_of(written: &str, old: &str, new: &str) -> String {
    let small = new.to_ascii_lowercase();
    if written == old {
        new.to_owned()
    } else if written.starts_with(char::is_lowercase) {
        small
    } else if written.contains(char::is_lowercase) {
        format!("{}{}", &new[..1], &small[1..])
    } else {
        new.to_ascii_uppercase()
    }
}

fn all_folders(game: &Game) -> Vec<std::sync::Arc<Listing>> {
    let is_own_game = game.layer.index() + 1 == game.pack.stack.layers.len();
    let mut found: Vec<_> =
        MEDIA_FOLDERS.iter().filter(|_| is_own_game).filter_map(|name| game.folders.list(name)).collect();
    let mut next = 0;
    while let Some(folder) = found.get(next).cloned().filter(|_| found.len() < rulepack_pbs::MAX_FILES) {
        // A link that leads back up would never end.
        if folder.path.matches('/').count() < rulepack_pbs::MAX_NESTING {
            let below = folder
                .folders
                .values()
                .filter_map(|name| game.folders.list(&format!("{}{name}", folder.path)));
            found.extend(below);
        }
        next += 1;
    }
    found
}
