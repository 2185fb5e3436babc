//! Reads one section of `[Files]`: where the game looks for one sort of picture or sound.

use std::ops::Range;

use rulepack_base::{Text, text};

use super::{BadLine, items, one_of, versions};
use crate::inspect::find_table;

const KEYS: [&str; 8] = ["Of", "Keys", "OnlyIfOwned", "English", "Spanish", "Endings", "Try", "AlsoIn"];
const PARTS: [&str; 7] = ["{id}", "{form}", "{female}", "{number}", "{type}", "{type number}", "{value}"];

#[derive(Clone, Debug, Default)]
pub(crate) struct LookUp {
    /// The tables whose records have such a file.
    pub tables: Vec<&'static str>,
    /// The keys whose value names the file. With none, the file is named after the record.
    pub keys: Vec<String>,
    /// Whether only what a player can own needs the file.
    pub only_if_owned: bool,
    /// What one such file is called.
    pub noun: Text,
    pub endings: Vec<String>,
    /// Other folders whose files are named after these records, with their subfolders. Only a rename looks there.
    pub also_in: Vec<String>,
    paths: Vec<(String, Range<u32>)>,
}

impl LookUp {
    pub(super) fn set(&mut self, key: &str, value: &str) -> Result<(), BadLine> {
        match key {
            "Of" => {
                for kind in items(value) {
                    self.tables.push(find_table(&kind).map_err(|error| BadLine(error.text()))?);
                }
            }
            "Keys" => self.keys.extend(items(value)),
            "OnlyIfOwned" => self.only_if_owned = value.parse().map_err(|_| one_of(&["true", "false"]))?,
            "English" => self.noun = Text::same(value),
            "Spanish" => self.noun = Text::new(self.noun.to_string(), value),
            "Endings" => self.endings.extend(items(value)),
            "AlsoIn" => self.also_in.push(value.replace('\\', "/").trim_end_matches('/').to_owned()),
            "Try" => {
                let (path, versions) = versions(value);
                let without_parts = PARTS.iter().fold(path.to_owned(), |rest, part| rest.replace(part, ""));
                if without_parts.contains(['{', '}']) || without_parts == path {
                    let parts = PARTS.join(", ");
                    return Err(BadLine(text!(
                        "a path has one or more of these parts, and no others: {parts}",
                        "una ruta lleva una o más de estas partes, y ninguna otra: {parts}"
                    )));
                }
                self.paths.push((path.replace('\\', "/"), versions));
            }
            _ => return Err(one_of(&KEYS)),
        }
        Ok(())
    }

    /// The paths that this version of the game tries, in order.
    pub fn paths(&self, version: u32) -> impl Iterator<Item = &str> {
        self.paths
            .iter()
            .filter(move |(_, versions)| versions.contains(&version))
            .map(|(path, _)| path.as_str())
    }
}
