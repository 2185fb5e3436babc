//! The findings that a project has accepted for now, so that only new ones are reported.
//!
//! - A place is known by its file, section, key and text. Moving lines or changing language changes nothing.
//! - Places are counted, so one more of the same mistake in the same section is new.

use std::collections::BTreeMap;
use std::path::Path;

use rulepack_pbs::{Decoded, text};
use serde::{Deserialize, Serialize};

use super::places::{Mark, Places, occurrences};
use super::{CheckError, Report};
use crate::Pack;

/// The newest version of the baseline's format that this release reads.
pub const BASELINE_FORMAT: u32 = 1;

/// Accepted findings.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Baseline(BTreeMap<Mark, usize>);

#[derive(Serialize, Deserialize)]
struct Stored<F> {
    rulepack_baseline: u32,
    findings: F,
}

impl Baseline {
    /// Accepts all of a report's findings.
    pub fn of(report: &Report, pack: &Pack) -> Self {
        let (places, mut marks) = (Places::new(&pack.stack), BTreeMap::new());
        for finding in &report.findings {
            occurrences(finding)
                .for_each(|span| *marks.entry(places.mark(finding.code, span)).or_default() += 1);
        }
        Self(marks)
    }

    /// How many places it accepts.
    pub fn len(&self) -> usize {
        self.0.values().sum()
    }

    /// Whether it accepts nothing.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Uses up one acceptance of this place, if there is one.
    pub(super) fn take(&mut self, mark: Mark) -> bool {
        self.0.get_mut(&mark).filter(|left| **left > 0).map(|left| *left -= 1).is_some()
    }

    /// Reads a file that [`write`](Self::write) made.
    pub fn read(path: &Path) -> Result<Self, CheckError> {
        let shown = path.display();
        let unreadable = |error: &dyn std::fmt::Display| {
            CheckError(text!(
                "cannot read `{shown}` as a baseline: {error}; `rulepack check --write-baseline FILE` makes one",
                "no se puede leer `{shown}` como línea base: {error}; `rulepack check --write-baseline ARCHIVO` crea una"
            ))
        };
        let text = Decoded::new(&std::fs::read(path).map_err(|error| unreadable(&error))?).into_text();
        let head: Stored<Option<serde::de::IgnoredAny>> =
            serde_json::from_str(&text).map_err(|error| unreadable(&error))?;
        if !(1..=BASELINE_FORMAT).contains(&head.rulepack_baseline) {
            return Err(CheckError(text!(
                "`{shown}` is a baseline of format {}, and this version reads format {BASELINE_FORMAT}; update rulepack",
                "`{shown}` es una línea base de formato {}, y esta versión lee el formato {BASELINE_FORMAT}; actualiza rulepack",
                head.rulepack_baseline
            )));
        }
        let stored: Stored<Vec<Mark>> = serde_json::from_str(&text).map_err(|error| unreadable(&error))?;
        let mut marks = BTreeMap::new();
        stored.findings.into_iter().for_each(|mark| *marks.entry(mark).or_default() += 1);
        Ok(Self(marks))
    }

    /// Saves it, sorted and one place to a line. It replaces an earlier baseline, and no other file.
    pub fn write(&self, path: &Path) -> Result<(), CheckError> {
        if path.metadata().is_ok_and(|metadata| metadata.len() > 0) && Self::read(path).is_err() {
            return Err(CheckError(text!(
                "`{}` is not a baseline that this version reads, so it is left as it is; choose another name, or delete it",
                "`{}` no es una línea base que lea esta versión, así que se deja como está; elige otro nombre o bórralo",
                path.display()
            )));
        }
        let marks = self.0.iter().flat_map(|(mark, &count)| std::iter::repeat_n(mark, count));
        let lines: Vec<_> = marks.map(|mark| format!("\n{}", serde_json::json!(mark))).collect();
        let text =
            format!("{{\"rulepack_baseline\":{BASELINE_FORMAT},\"findings\":[{}\n]}}\n", lines.join(","));
        super::write_whole(path, text.as_bytes())
    }
}
