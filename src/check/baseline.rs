//! The findings that a project has accepted for now, so that only new ones are reported.
//!
//! - A place is known by its file, section, key and text. Moving lines, rewording a message or changing
//!   language changes nothing.
//! - Places are counted, so one more of the same mistake in the same section is new.

use std::collections::BTreeMap;
use std::path::Path;

use rulepack_pbs::{Decoded, Text, text};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::places::{Mark, Places, occurrences};
use super::words::is_space;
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
        let places = Places::new(&pack.stack);
        let mut baseline = Self::default();
        for finding in &report.findings {
            for span in occurrences(finding) {
                baseline.accept(places.mark(finding.code, span));
            }
        }
        baseline
    }

    fn accept(&mut self, mark: Mark) {
        *self.0.entry(mark).or_default() += 1;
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
        match self.0.get_mut(&mark) {
            Some(left @ 1..) => {
                *left -= 1;
                true
            }
            _ => false,
        }
    }

    /// Reads a file that [`write`](Self::write) made.
    pub fn read(path: &Path) -> Result<Self, CheckError> {
        let name = path.display().to_string();
        let bytes = std::fs::read(path).map_err(|error| {
            let reason = match error.kind() {
                std::io::ErrorKind::NotFound => text!("there is no such file", "el archivo no existe"),
                _ => Text::same(error),
            };
            CheckError(text!(
                "cannot read `{name}` as a baseline: {reason}; `rulepack check --write-baseline FILE` makes one",
                "no se puede leer `{name}` como línea base: {reason}; `rulepack check --write-baseline ARCHIVO` crea una";
                reason
            ))
        })?;
        Self::parse(&name, Decoded::new(&bytes).text())
    }

    /// Reads what [`to_json`](Self::to_json) gave. Messages call it `name`.
    pub fn parse(name: &str, json: &str) -> Result<Self, CheckError> {
        let json = with_plain_spaces(json);
        let damaged = |error: serde_json::Error| CheckError(not_a_baseline(name, &error));
        // The version is read first, since a newer format may list its findings in another way.
        let head: Stored<Option<IgnoredAny>> = serde_json::from_str(&json).map_err(damaged)?;
        let format = head.rulepack_baseline;
        if !(1..=BASELINE_FORMAT).contains(&format) {
            return Err(CheckError(text!(
                "`{name}` is a baseline of format {format}, and this version reads format {BASELINE_FORMAT}; update rulepack",
                "`{name}` es una línea base de formato {format}, y esta versión lee el formato {BASELINE_FORMAT}; actualiza rulepack"
            )));
        }
        let stored: Stored<Vec<Mark>> = serde_json::from_str(&json).map_err(damaged)?;
        let mut baseline = Self::default();
        for mark in stored.findings {
            baseline.accept(mark);
        }
        Ok(baseline)
    }

    /// The text of its file. It is sorted and has one place to a line, so that it changes little between commits.
    pub fn to_json(&self) -> String {
        let marks = self.0.iter().flat_map(|(mark, &count)| std::iter::repeat_n(mark, count));
        // A mark holds only strings, so writing it cannot fail.
        let lines = marks.flat_map(serde_json::to_string).map(|mark| format!("\n{mark}"));
        let findings = lines.collect::<Vec<_>>().join(",");
        format!("{{\"rulepack_baseline\":{BASELINE_FORMAT},\"findings\":[{findings}\n]}}\n")
    }

    /// Saves it. It replaces an earlier baseline, and no other file.
    pub fn write(&self, path: &Path) -> Result<(), CheckError> {
        let has_contents = path.metadata().is_ok_and(|metadata| metadata.len() > 0);
        if has_contents && Self::read(path).is_err() {
            return Err(CheckError(text!(
                "`{}` is not a baseline that this version reads, so it is left as it is; choose another name, or delete it",
                "`{}` no es una línea base que lea esta versión, así que se deja como está; elige otro nombre o bórralo",
                path.display()
            )));
        }
        super::write_whole(path, self.to_json().as_bytes())
    }
}

fn not_a_baseline(name: &str, error: &serde_json::Error) -> Text {
    let line = error.line();
    text!(
        "{name}:{line}: this is not a baseline, or it is damaged here; correct the line, or make a new file with `rulepack check --write-baseline NEW_FILE`",
        "{name}:{line}: esto no es una línea base, o está dañada aquí; corrige la línea o crea otro archivo con `rulepack check --write-baseline ARCHIVO_NUEVO`"
    )
}

/// `json` with the unusual spaces between its values made plain. Those inside strings are part of a mark, and stay.
fn with_plain_spaces(json: &str) -> String {
    let mut plain = String::with_capacity(json.len());
    let mut is_in_string = false;
    let mut is_escaped = false;
    for c in json.chars() {
        if c == '"' && !is_escaped {
            is_in_string = !is_in_string;
        }
        is_escaped = c == '\\' && !is_escaped;
        plain.push(if !is_in_string && !c.is_ascii() && is_space(c) { ' ' } else { c });
    }
    plain
}
