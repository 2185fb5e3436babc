//! Reads `pack.txt`: a pack's format, its name, and what it extends.

use super::LoadError;
use crate::csv::Cell;
use crate::syntax::{self, Body};
use crate::{Text, closest, text};

/// The newest `Format` of `pack.txt` that this version reads.
pub const PACK_FORMAT: u32 = 1;

const KEYS: [&str; 7] = ["Format", "Name", "Extends", "Needs", "Description", "Version", "Author"];

#[derive(Default)]
pub(super) struct Manifest {
    pub name: Option<String>,
    pub description: Option<String>,
    /// The bases, and the file and line that list them. `None` if the key is absent.
    pub extends: Option<(Vec<String>, String)>,
    /// The same for the bases that stay when the others are replaced.
    pub needs: Option<(Vec<String>, String)>,
}

impl Manifest {
    pub fn parse(path: &str, text: &str) -> Result<Self, LoadError> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let mut manifest = Self::default();
        let mut seen = Vec::new();
        let mut first_fault = None;
        for (index, line) in syntax::lines(&text).enumerate() {
            let place = format!("{path}:{}", index + 1);
            let problem = match line.body {
                Body::Blank => None,
                Body::Entry { key, .. } if seen.contains(&key) => Some(text!(
                    "`{key}` is given twice; keep one line",
                    "`{key}` aparece dos veces; deja una sola línea"
                )),
                Body::Entry { key: "Format", value, .. }
                    if !value.parse().is_ok_and(|n| (1..=PACK_FORMAT).contains(&n)) =>
                {
                    // This comes before any other fault, which a newer format may well explain.
                    let problem = text!(
                        "this version reads packs of format {PACK_FORMAT}, not `{value}`; update rulepack, or correct the line",
                        "esta versión lee packs de formato {PACK_FORMAT}, no `{value}`; actualiza rulepack o corrige la línea"
                    );
                    return Err(LoadError::Manifest { place, problem });
                }
                Body::Entry { key, value, .. } => {
                    seen.extend(KEYS.contains(&key).then_some(key));
                    manifest.set(key, value, &place)
                }
                _ => Some(text!(
                    "each line here must be `Key = value`",
                    "aquí cada línea debe ser `Clave = valor`"
                )),
            };
            first_fault = first_fault.or(problem.map(|problem| LoadError::Manifest { place, problem }));
        }
        if first_fault.is_none() && !seen.contains(&"Format") {
            let problem = text!(
                "the line `Format = {PACK_FORMAT}` is missing; add it",
                "falta la línea `Format = {PACK_FORMAT}`; añádela"
            );
            first_fault = Some(LoadError::Manifest { place: format!("{path}:1"), problem });
        }
        first_fault.map_or(Ok(manifest), Err)
    }

    fn set(&mut self, key: &str, value: &str, place: &str) -> Option<Text> {
        match key {
            "Name" => self.name = Some(value.to_owned()),
            "Description" => self.description = Some(value.to_owned()),
            "Extends" | "Needs" => {
                let bases = Cell::default()
                    .reading(value)
                    .split()
                    .into_iter()
                    .map(|cell| cell.text.trim_matches('"'));
                let list = if key == "Needs" { &mut self.needs } else { &mut self.extends };
                *list = Some((
                    bases.filter(|base| !base.is_empty()).map(str::to_owned).collect(),
                    place.to_owned(),
                ));
            }
            _ if KEYS.contains(&key) => {}
            _ => {
                return Some(match closest(key, KEYS) {
                    Some(near) => text!(
                        "unknown key `{key}`; did you mean `{near}`?",
                        "clave desconocida `{key}`; ¿querías decir `{near}`?"
                    ),
                    None => text!(
                        "unknown key `{key}`; the keys are {}",
                        "clave desconocida `{key}`; las claves son {}",
                        KEYS.join(", ")
                    ),
                });
            }
        }
        None
    }
}
