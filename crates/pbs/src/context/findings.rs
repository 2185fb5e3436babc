//! The findings of one reading.
//!
//! - Findings with one cause are gathered into one diagnostic, whose other places are `related`.

use rustc_hash::FxHashMap;

use super::habit::{self, Habit};
use crate::{Diagnostic, Edit, FileId, Related, Relation, Sources, Span, text};

/// How many distinct causes are reported apart.
const FLOOD: usize = 1000;

/// What some findings have in common, such as one unknown name.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Cause {
    pub parts: String,
    /// A cause in a file where the game survives it is kept apart, or it could hide an error elsewhere.
    pub is_harmless: bool,
}

#[derive(Default)]
pub(super) struct Findings {
    pub list: Vec<Diagnostic>,
    /// The position in the list of each cause's diagnostic.
    pub causes: FxHashMap<Cause, usize>,
    /// By check, file and key.
    habits: FxHashMap<(&'static str, FileId, String), Habit>,
}

impl Findings {
    /// Adds `span` as another place of the finding at `index`.
    pub fn add_place(&mut self, index: usize, span: Span, sources: &Sources) {
        let report = &mut self.list[index];
        report.related.push(Related::new(Relation::Same, span, text!("also here", "también aquí")));
        // The same text can be repaired in the same way.
        if let Some(fix) = &mut report.fix
            && let Some(first) = fix.edits.first()
            && first.span == report.span
            && sources.slice(first.span) == sources.slice(span)
        {
            fix.edits.push(Edit { span, replacement: first.replacement.clone() });
        }
    }

    /// Counts `report`, which must be the next one added to the list, among the findings like it about `key`.
    pub fn count_in_habit(&mut self, key: &str, report: &Diagnostic, deliberate_from: usize) {
        let habit = self.habits.entry((report.code, report.span.file, key.to_owned())).or_default();
        habit.findings.push(self.list.len());
        habit.deliberate_from = deliberate_from;
    }

    pub fn is_flooded(&self) -> bool {
        self.causes.len() >= FLOOD
    }

    pub fn finish(self, scripts_searched: bool) -> Vec<Diagnostic> {
        let mut diagnostics = habit::collapse(self.list, self.habits.into_values());
        if !scripts_searched {
            for report in &mut diagnostics {
                habit::allow_for_scripts(report);
            }
        }
        diagnostics
    }
}
