//! Works out which version of Essentials a folder is from, and which kind each file holds.
//!
//! - A folder is today's version unless something in it shows that it is older.
//! - This decides which files are read. Each file's layout is then told from its own content.

use crate::Version;
use crate::data::{CONVENTION_FILES, Class, FORMS_FILE, KINDS, WHOLE_GAME_FILE};
use crate::syntax::{self, Body};
use rulepack_base::near_miss;

/// The file of old versions that lists who can learn each machine's move.
pub(crate) const MACHINES_FILE: &str = "tm";

/// File names before version 20, and today's.
const OLD_FILES: [(&str, &str); 9] = [
    ("pokemonforms", FORMS_FILE),
    ("trainertypes", "trainer_types"),
    ("berryplants", "berry_plants"),
    ("regionaldexes", "regional_dexes"),
    ("shadowmoves", "shadow_pokemon"),
    ("townmap", "town_map"),
    ("connections", "map_connections"),
    ("trainerlists", "battle_facility_lists"),
    (MACHINES_FILE, MACHINES_FILE),
];

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub version: Version,
    /// Old file names with today's sections.
    pub fork: bool,
}

fn has_line(text: Option<String>, test: fn(Body) -> bool) -> bool {
    text.is_some_and(|text| syntax::lines(&text).any(|line| test(line.body)))
}

fn is_entry(body: Body) -> bool {
    matches!(body, Body::Entry { .. })
}

/// Before version 20, a species' header is a number.
fn is_named_header(body: Body) -> bool {
    matches!(body, Body::Header { inside } if inside.starts_with(|c: char| c.is_ascii_alphabetic()))
}

/// Before version 18, a move's target is a hexadecimal number.
fn has_named_target(body: Body) -> bool {
    const TARGET_COLUMN: usize = 10;
    let is_name = |field: &str| field.trim().contains(|c: char| !c.is_ascii_hexdigit());
    matches!(body, Body::Row(row) if row.split(',').nth(TARGET_COLUMN).is_some_and(is_name))
}

impl Layout {
    /// `has` and `text` take a file's name without `.txt`.
    pub fn detect(has: impl Fn(&str) -> bool, text: impl Fn(&str) -> Option<String>) -> Self {
        let plain = |version| Self { version, fork: false };
        let has_old_names = has("trainertypes") || has("pokemonforms") && !has(FORMS_FILE);
        if has("trainer_types") || !has_old_names {
            // Version 21 added dungeon files, and gave keys to the phone's file.
            let has_dungeons = has("dungeon_parameters") || has("dungeon_tilesets");
            let is_old = has("phone") && !has_dungeons && !has_line(text("phone"), is_entry);
            return plain(if is_old { Version::V20 } else { Version::V21 });
        }
        if has_line(text("pokemon"), is_named_header) {
            Self { version: Version::V19, fork: true }
        } else if !has(MACHINES_FILE) || has("regionaldexes") {
            plain(Version::V19)
        } else if has_line(text("moves"), has_named_target) {
            plain(Version::V18)
        } else {
            plain(if has("pokemonforms") { Version::V17 } else { Version::V16 })
        }
    }

    /// Each base name that this version reads, and its kind.
    fn base_names(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let today =
            KINDS.iter().map(|kind| kind.file).chain([FORMS_FILE, WHOLE_GAME_FILE]).chain(CONVENTION_FILES);
        let old = OLD_FILES.into_iter().filter(move |_| self.version < Version::V20);
        today.map(|file| (file, file)).chain(old)
    }

    /// Whether the game also reads files such as `moves_extra.txt`.
    pub fn takes_suffixes(self) -> bool {
        self.version >= Version::V21 || self.fork
    }

    /// The kind of file that `stem` is, by today's base name, and the suffix after it.
    pub fn classify(self, stem: &str) -> Option<(&'static str, &str)> {
        let matches = self.base_names().filter_map(|(base, kind)| match stem.strip_prefix(base)? {
            "" => Some((base, kind, "")),
            rest => Some((base, kind, rest.strip_prefix('_')?)),
        });
        // The longest base name wins: `pokemon_forms` is not `pokemon` with the suffix `forms`.
        let (_, kind, suffix) = matches.max_by_key(|(base, ..)| base.len())?;
        let takes_suffix = self.takes_suffixes() || !is_game_file(kind);
        (suffix.is_empty() || takes_suffix).then_some((kind, suffix))
    }

    /// The base name that `stem` misspells or is the old name of, among the kinds that the layer lacks.
    pub fn probably_meant(
        self,
        stem: &str,
        is_lacking: impl Fn(&'static str) -> bool,
    ) -> Option<&'static str> {
        let renamed = OLD_FILES.into_iter().find(|&(old, today)| old == stem && today != MACHINES_FILE);
        if let Some((_, today)) = renamed {
            return is_lacking(today).then_some(today);
        }
        // Too many short names are one letter away from that of the machines' file.
        let lacking = self.base_names().filter(|&(_, kind)| kind != MACHINES_FILE && is_lacking(kind));
        near_miss(stem, lacking.map(|(base, _)| base))
    }

    /// The game's own file that a name such as `moves2` or `moves - copy` starts with.
    pub fn base_name_in(self, stem: &str) -> Option<&'static str> {
        let starts_with_word =
            |base: &str| stem.strip_prefix(base).is_some_and(|rest| !rest.starts_with(char::is_alphabetic));
        let bases = self.base_names().filter(|&(base, kind)| is_game_file(kind) && starts_with_word(base));
        bases.map(|(base, _)| base).max_by_key(|base| base.len())
    }
}

/// Whether Essentials itself reads files of this kind.
pub(super) fn is_game_file(file: &str) -> bool {
    [FORMS_FILE, MACHINES_FILE].contains(&file)
        || KINDS.iter().any(|kind| kind.file == file && kind.class == Class::Game)
}
