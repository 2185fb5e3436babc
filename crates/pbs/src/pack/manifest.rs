//! Reads `pack.txt`: a pack's format, its name, and what it extends.
//!
//! - Only rulepack reads this file, so it takes any line ends, and any kind of space around keys and values.

use super::LoadError;
use crate::csv::Cell;
use crate::syntax::is_invisible;
use crate::{GamePlace, Text, closest, text};

/// The newest `Format` of `pack.txt` that this version reads.
pub const PACK_FORMAT: u32 = 1;

const KEYS: [&str; 7] = ["Format", "Name", "Extends", "Needs", "Description", "Version", "Author"];

#[derive(Default)]
pub(super) struct Manifest {
    pub name: Option<String>,
    pub description: Option<String>,
    /// `None` if the key is absent.
    pub extends: Option<Bases>,
    /// The bases that stay when the others are replaced.
    pub needs: Option<Bases>,
}

/// The packs that one line names.
pub(super) struct Bases {
    pub names: Vec<String>,
    /// The file and line.
    pub place: GamePlace,
}

fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || is_invisible(c))
}

impl Bases {
    fn parse(value: &str, place: &GamePlace) -> Self {
        let cells = Cell::default().reading(value).split();
        let names =
            cells.iter().map(|cell| trim(cell.text).trim_matches('"')).filter(|name| !name.is_empty());
        Self { names: names.map(str::to_owned).collect(), place: place.clone() }
    }
}

impl Manifest {
    pub fn parse(path: &str, text: &str) -> Result<Self, LoadError> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let mut manifest = Self::default();
        let mut seen = Vec::new();
        let mut first_fault = None;
        for (line, number) in text.lines().zip(1..) {
            let content = trim(line.split('#').next().unwrap_or_default());
            if content.is_empty() {
                continue;
            }
            let place = format!("{path}:{number}");
            let problem = match content.split_once('=').map(|(key, value)| (trim(key), trim(value))) {
                Some((key, _)) if seen.contains(&key) => {
                    text!(
                        "`{key}` is given twice; keep one line",
                        "`{key}` aparece dos veces; deja una sola línea"
                    )
                }
                // This comes before any other fault, which a newer format may well explain.
                Some(("Format", value)) if !value.parse().is_ok_and(|n| (1..=PACK_FORMAT).contains(&n)) => {
                    return Err(LoadError::Manifest { place, problem: unknown_format(value) });
                }
                Some((key, value)) if KEYS.contains(&key) => {
                    seen.push(key);
                    manifest.set(key, value, &GamePlace::at_line(path, number));
                    continue;
                }
                Some((key, _)) => unknown_key(key),
                None => {
                    text!("each line here must be `Key = value`", "aquí cada línea debe ser `Clave = valor`")
                }
            };
            first_fault.get_or_insert(LoadError::Manifest { place, problem });
        }
        if let Some(fault) = first_fault {
            return Err(fault);
        }
        if !seen.contains(&"Format") {
            let problem = text!(
                "the line `Format = {PACK_FORMAT}` is missing; add it",
                "falta la línea `Format = {PACK_FORMAT}`; añádela"
            );
            return Err(LoadError::Manifest { place: format!("{path}:1"), problem });
        }
        Ok(manifest)
    }

    fn set(&mut self, key: &str, value: &str, place: &GamePlace) {
        match key {
            "Name" => self.name = Some(value.to_owned()),
            "Description" => self.description = Some(value.to_owned()),
            "Extends" => self.extends = Some(Bases::parse(value, place)),
            "Needs" => self.needs = Some(Bases::parse(value, place)),
            // The other keys are for people.
            _ => {}
        }
    }
}

fn unknown_format(value: &str) -> Text {
    text!(
        "this version reads packs of format {PACK_FORMAT}, not `{value}`; update rulepack, or write `Format = {PACK_FORMAT}`",
        "esta versión lee paquetes de formato {PACK_FORMAT}, no `{value}`; actualiza rulepack o escribe `Format = {PACK_FORMAT}`"
    )
}

fn unknown_key(key: &str) -> Text {
    match closest(key, KEYS) {
        Some(near) => {
            text!(
                "unknown key `{key}`; did you mean `{near}`?",
                "clave desconocida `{key}`; ¿querías decir `{near}`?"
            )
        }
        None => text!(
            "unknown key `{key}`; the keys are {}",
            "clave desconocida `{key}`; las claves son {}",
            KEYS.join(", ")
        ),
    }
}
