//! Turns a slip that a file makes over and over into one diagnostic.
//!
//! - No place and no fix is lost: they move to the first finding.

use rustc_hash::FxHashMap;

use crate::{Diagnostic, Related, Relation, Safety, Severity, text};

/// Up to this many findings alike are reported apart.
const REPORTED_APART: usize = 5;
/// Up to this many warnings of one check in one file are reported apart, however unlike.
const CROWD: usize = 20;

/// Findings of one check, about one key, in one file.
#[derive(Default)]
pub(super) struct Habit {
    /// Positions in the list of diagnostics.
    pub findings: Vec<usize>,
    /// From this many findings, it is likely that the game's compiler was changed to accept them.
    pub deliberate_from: usize,
}

/// The order of `habits` has no bearing on the result.
pub(super) fn collapse(diagnostics: Vec<Diagnostic>, habits: impl Iterator<Item = Habit>) -> Vec<Diagnostic> {
    let mut diagnostics: Vec<_> = diagnostics.into_iter().map(Some).collect();
    for habit in habits.filter(|habit| habit.findings.len() > REPORTED_APART) {
        let merged = merge(&mut diagnostics, &habit.findings);
        if let Some(merged) = merged.filter(|_| habit.findings.len() >= habit.deliberate_from) {
            take_as_deliberate(merged);
        }
    }
    let mut crowds: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    for (index, report) in diagnostics.iter().enumerate() {
        if let Some(report) = report.as_ref().filter(|report| !report.is_error()) {
            crowds.entry((report.code, report.severity, report.span.file)).or_default().push(index);
        }
    }
    for crowd in crowds.values().filter(|crowd| crowd.len() > CROWD) {
        merge(&mut diagnostics, crowd);
    }
    diagnostics.into_iter().flatten().collect()
}

/// Makes a finding less grave, because the game's compiler was probably changed to accept it.
fn take_as_deliberate(report: &mut Diagnostic) {
    report.severity = if report.is_error() { Severity::Warning } else { Severity::Note };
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

fn merge<'a>(diagnostics: &'a mut [Option<Diagnostic>], findings: &[usize]) -> Option<&'a mut Diagnostic> {
    let merged = findings.iter().filter_map(|&index| diagnostics[index].take()).reduce(absorb)?;
    Some(diagnostics[findings[0]].insert(merged))
}

fn absorb(mut first: Diagnostic, other: Diagnostic) -> Diagnostic {
    first.severity = first.severity.min(other.severity);
    first.related.push(Related::new(Relation::Alike, other.span, other.message));
    first.related.extend(other.related);
    match (&mut first.fix, other.fix) {
        (Some(fix), Some(more)) => {
            if more.safety == Safety::NeedsReview {
                fix.safety = Safety::NeedsReview;
            }
            fix.edits.extend(more.edits);
        }
        (fix, more) => *fix = fix.take().or(more),
    }
    first
}
