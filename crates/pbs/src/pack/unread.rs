//! Says why a file is not read, when its name suggests that its author expects it to be.
//!
//! - A file that is plainly another program's, such as a plugin's or a backup, gets no finding.
//! - Following the advice never replaces another file.

use super::PackSource;
use super::layout::{Layout, is_game_file};
use super::listing::{Listing, is_records_folder, meant_folder, stem};
use super::names::{MANIFEST, RULES, SETTINGS, TESTS};
use crate::{Severity, Text, text};

/// What editors put after a text file's name, in place of `.txt` or as well as it.
const TEXT_EXTENSIONS: [&str; 8] = ["txt", "text", "tx", "rtf", "doc", "docx", "odt", "ini"];
const SHEET_EXTENSIONS: [&str; 5] = ["csv", "tsv", "xls", "xlsx", "ods"];
/// Files with no extension that any folder may have.
const USUAL_FILES: [&str; 4] = ["readme", "license", "licence", "makefile"];

/// The finding about one file.
pub(super) struct Unread {
    pub severity: Severity,
    pub message: Text,
    pub help: Text,
}

/// What is known of the layer whose unread files are judged.
pub(super) struct Judge<'a> {
    pub pack: &'a PackSource,
    pub listing: &'a Listing,
    pub layout: Layout,
    /// See [`Listing::records_prefix`].
    pub prefix: &'a str,
    /// The kinds of file that the layer does read.
    pub kinds: Vec<&'static str>,
    pub has_manifest: bool,
    /// A game with no `pack.txt`, whose plugins may use any name that Essentials does not.
    pub is_bare_game: bool,
}

/// `name` without the extensions of a text file: `items` for `items.TXT.txt`.
fn bare_name(mut name: &str) -> &str {
    while let Some((start, extension)) = name.trim().rsplit_once('.')
        && TEXT_EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension))
    {
        name = start;
    }
    name.trim()
}

/// The finding for a file of one of our own kinds, in a game that has no `pack.txt`.
pub(super) fn needs_manifest() -> Unread {
    Unread {
        severity: Severity::Note,
        message: text!(
            "this file is not read, because the game has no pack.txt",
            "este archivo no se lee porque el juego no tiene pack.txt"
        ),
        help: text!(
            "if it is meant for rulepack, add a pack.txt with the line `Format = 1` beside the PBS folder",
            "si es para rulepack, añade un pack.txt con la línea `Format = 1` junto a la carpeta PBS"
        ),
    }
}

impl Judge<'_> {
    /// The finding for a link that leads nowhere, or anything else that is not a file.
    pub fn broken(&self, path: &str) -> Option<Unread> {
        let is_wanted = match path.split_once('/') {
            Some((RULES | TESTS, _)) => stem(path).is_some() || !path.contains('.'),
            None if is_records_folder(path) || [RULES, TESTS, MANIFEST, SETTINGS].contains(&path) => true,
            // With no file to show that it holds the records, a `PBS` folder is not the prefix.
            Some((top, name)) => is_records_folder(top) && self.is_records(&bare_name(name).to_lowercase()),
            None => self.prefix.is_empty() && self.is_records(&bare_name(path).to_lowercase()),
        };
        is_wanted.then(|| Unread {
            severity: Severity::Warning,
            message: text!(
                "this is not read, because it is a link that leads nowhere, or is not a file",
                "esto no se lee porque es un enlace roto o no es un archivo"
            ),
            help: text!(
                "put the real file in its place, or delete it",
                "pon en su lugar el archivo real o bórralo"
            ),
        })
    }

    /// The finding for a file that the layer does not read.
    pub fn unread(&self, path: &str) -> Option<Unread> {
        let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        let is_near_the_top = folder.strip_suffix('/').is_none_or(is_records_folder);
        if !is_near_the_top {
            return self.rule_or_test(path, folder, name);
        }
        if let Some(finding) = self.sheet(folder, name) {
            return Some(finding);
        }
        match bare_name(name).to_lowercase().as_str() {
            "pack" => Some(self.misnamed(path, MANIFEST)),
            "rulepack" => self.settings(path),
            bare => self.records(path, folder, bare),
        }
    }

    /// The finding for a spreadsheet that lies where a file of records would be read.
    fn sheet(&self, folder: &str, name: &str) -> Option<Unread> {
        let (start, extension) = name.rsplit_once('.')?;
        let is_sheet = SHEET_EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension));
        let start = start.to_lowercase();
        let (kind, _) = self.layout.classify(&start)?;
        if !is_sheet || !is_records_folder(folder.trim_end_matches('/')) && folder != self.prefix {
            return None;
        }
        // Beside the records that were imported from it, it is only a source.
        let severity = if self.kinds.contains(&kind) { Severity::Note } else { Severity::Warning };
        Some(Unread {
            severity,
            message: text!(
                "this file is not read, because it is a spreadsheet",
                "este archivo no se lee porque es una hoja de cálculo"
            ),
            help: text!(
                "save it as CSV, bring its rows in with `rulepack sheet import`, and keep it in another folder",
                "guárdala como CSV, incorpora sus filas con `rulepack sheet import` y déjala en otra carpeta"
            ),
        })
    }

    fn settings(&self, path: &str) -> Option<Unread> {
        let game = self.pack.game();
        if game.root() != self.pack.root() {
            return Some(self.misnamed(path, &format!("../{SETTINGS}")));
        }
        // Windows opens `Rulepack.txt` when it is asked for `rulepack.txt`.
        let is_opened =
            path.eq_ignore_ascii_case(SETTINGS) && game.has_file(SETTINGS) && !self.listing.has(SETTINGS);
        (path != SETTINGS && !is_opened).then(|| self.misnamed(path, SETTINGS))
    }

    fn rule_or_test(&self, path: &str, folder: &str, name: &str) -> Option<Unread> {
        let bare = bare_name(name);
        let is_text = bare != name || !name.contains('.');
        if !is_text || USUAL_FILES.contains(&bare.to_lowercase().as_str()) {
            return None;
        }
        let from_the_top = match folder.split_once('/') {
            Some((top, rest)) if is_records_folder(top) => rest,
            _ => folder,
        };
        let (top, below) = from_the_top.split_once('/')?;
        let mut finding = self.misnamed(path, &format!("{}/{below}{bare}.txt", meant_folder(top)?));
        // In a game that knows nothing of rulepack, the folder may be anyone's.
        if self.is_bare_game && !top.eq_ignore_ascii_case(RULES) {
            finding.severity = Severity::Note;
        }
        Some(finding)
    }

    /// `bare` is the file's name in lower case, with no extension.
    fn records(&self, path: &str, folder: &str, bare: &str) -> Option<Unread> {
        let prefix = self.prefix;
        if self.is_records(bare) {
            let mut finding = self.misnamed(path, &format!("{prefix}{bare}.txt"));
            // Games keep notes of every sort beside their PBS folder.
            if folder.is_empty() && !prefix.is_empty() && !self.has_manifest {
                finding.severity = Severity::Note;
            }
            return Some(finding);
        }
        if folder != prefix || stem(path).is_none() {
            return None;
        }
        let is_lacking = |kind: &'static str| !self.kinds.contains(&kind) && self.reads_kind(kind);
        if let Some(name) = self.layout.probably_meant(bare, is_lacking) {
            return Some(self.misnamed(path, &format!("{prefix}{name}.txt")));
        }
        let base = self.layout.base_name_in(bare)?;
        let help = if self.layout.takes_suffixes() {
            text!(
                "to have its records read, give it a name such as {base}_extra.txt; if it is a backup, move it to a subfolder",
                "para que se lean sus registros, ponle un nombre como {base}_extra.txt; si es una copia, muévelo a una subcarpeta"
            )
        } else {
            text!(
                "to have its records read, move them into {base}.txt; if it is a backup, move it to a subfolder",
                "para que se lean sus registros, pásalos a {base}.txt; si es una copia, muévelo a una subcarpeta"
            )
        };
        let message = text!(
            "this file is not read, because Essentials does not look for this name",
            "este archivo no se lee porque Essentials no busca este nombre"
        );
        Some(Unread { severity: Severity::Note, message, help })
    }

    /// Whether a file of this name, in the right folder, would be read as records.
    fn is_records(&self, bare: &str) -> bool {
        self.layout.classify(bare).is_some_and(|(kind, _)| self.reads_kind(kind))
    }

    fn reads_kind(&self, kind: &str) -> bool {
        is_game_file(kind) || !self.is_bare_game
    }

    /// The finding for a file that would be read if it were at `right`.
    fn misnamed(&self, path: &str, right: &str) -> Unread {
        let folder_of = |path: &str| path[..path.rfind('/').unwrap_or(0)].to_lowercase();
        let is_moved = folder_of(path) != folder_of(right);
        let reason = if is_moved {
            text!("it is in the wrong folder", "está en una carpeta equivocada")
        } else if path.to_lowercase() == right.to_lowercase() {
            text!("its name has capitals", "su nombre lleva mayúsculas")
        } else if stem(path).and_then(stem).is_some() {
            text!(
                "its name has `.txt` twice, and Windows may hide the second",
                "su nombre lleva `.txt` dos veces, y Windows puede ocultar el segundo"
            )
        } else if stem(path).is_none() {
            text!("its name does not end in `.txt`", "su nombre no termina en `.txt`")
        } else {
            text!("its name is not the expected one", "su nombre no es el esperado")
        };
        let differs_in_case_only = path.eq_ignore_ascii_case(right);
        let is_taken = self.listing.has(right) || !differs_in_case_only && self.pack.has_file(right);
        let help = if is_taken {
            text!(
                "copy what you need from it into {right}, and delete it",
                "copia lo que necesites a {right} y bórralo"
            )
        } else if is_moved {
            text!("move it to {right}", "muévelo a {right}")
        } else {
            text!("rename it to {right}", "cámbiale el nombre a {right}")
        };
        let message = text!("this file is not read, because {reason}", "este archivo no se lee porque {reason}"; reason);
        Unread { severity: Severity::Warning, message, help }
    }
}
