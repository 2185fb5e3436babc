//! Turns a mistake that a file makes many times into one diagnostic.
//!
//! - No place and no fix is lost: they move to the first finding.

use rustc_hash::FxHashMap;

use crate::{Diagnostic, Fix, Related, Relation, Safety, Severity, text};

/// Up to this many findings alike are reported apart.
const REPORTED_APART: usize = 5;
/// Up to this many warnings of one check in one file are reported apart, however unlike.
const CROWD: usize = 20;
/// From this many places, passing a limit looks deliberate.
const RAISED_LIMIT: usize = 3;

/// Findings of one check, about one key, in one file.
#[derive(Default)]
pub(super) struct Habit {
    /// Positions in the list of diagnostics.
    pub findings: Vec<usize>,
    /// From this many findings, it is likely that the game's compiler was changed to accept them.
    pub deliberate_from: usize,
}

/// Joins the findings of each habit, and then the warnings that crowd a file.
///
/// The order of `habits` does not change the result.
pub(super) fn collapse(diagnostics: Vec<Diagnostic>, habits: impl Iterator<Item = Habit>) -> Vec<Diagnostic> {
    // A finding that moves into another leaves its slot empty, so that the habits' positions stay right.
    let mut slots: Vec<_> = diagnostics.into_iter().map(Some).collect();
    for habit in habits {
        let count = habit.findings.len();
        if count > REPORTED_APART
            && let Some(merged) = merge(&mut slots, &habit.findings)
            && count >= habit.deliberate_from
        {
            take_as_deliberate(merged);
        }
    }

    let mut crowds: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    for (index, slot) in slots.iter().enumerate() {
        if let Some(report) = slot
            && !report.is_error()
        {
            crowds.entry((report.code, report.severity, report.span.file)).or_default().push(index);
        }
    }
    for crowd in crowds.values() {
        if crowd.len() > CROWD {
            merge(&mut slots, crowd);
        }
    }
    slots.into_iter().flatten().collect()
}

/// Makes a limit that is passed many times less grave, because a script has probably raised it.
pub(super) fn allow_for_scripts(report: &mut Diagnostic) {
    let places = report.related.len() + 1;
    if matches!(report.code, "above-limit" | "slot-count") && places >= RAISED_LIMIT {
        lower_severity(report);
    }
}

fn lower_severity(report: &mut Diagnostic) {
    report.severity = if report.is_error() { Severity::Warning } else { Severity::Note };
}

/// Makes a finding less grave, because the game's compiler was probably changed to accept it.
fn take_as_deliberate(report: &mut Diagnostic) {
    lower_severity(report);
    if report.code != "extra-values" || report.fix.is_some() {
        return;
    }
    // If a plugin reads these values, calling them ignored would lead to their being deleted.
    report.message = text!(
        "many lines here have more values than stock Essentials reads, so a plugin probably adds a column",
        "muchas líneas tienen más valores de los que lee Essentials de serie, así que probablemente un plugin añade una columna"
    );
    report.help = Some(text!(
        "to be sure, check the game's whole folder so that its scripts are searched",
        "para asegurarte, comprueba la carpeta completa del juego para que se busque en sus scripts"
    ));
    for related in &mut report.related {
        related.message = text!("also here", "también aquí");
    }
}

/// Moves these findings into the first of them.
fn merge<'a>(slots: &'a mut [Option<Diagnostic>], findings: &[usize]) -> Option<&'a mut Diagnostic> {
    let merged = findings.iter().filter_map(|&index| slots[index].take()).reduce(absorb)?;
    Some(slots[findings[0]].insert(merged))
}

fn absorb(mut first: Diagnostic, other: Diagnostic) -> Diagnostic {
    // The gravest severity sorts first.
    first.severity = first.severity.min(other.severity);
    first.related.push(Related::new(Relation::Alike, other.span, other.message));
    first.related.extend(other.related);

    let Some(other_fix) = other.fix else { return first };
    let fix = first.fix.get_or_insert(Fix { safety: Safety::Safe, edits: Vec::new() });
    if other_fix.safety == Safety::NeedsReview {
        fix.safety = Safety::NeedsReview;
    }
    fix.edits.extend(other_fix.edits);
    first
}
