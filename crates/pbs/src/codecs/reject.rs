//! Reports a value that is missing, or is not of the kind that its key takes.

use super::labels;
use crate::context::Context;
use crate::csv::{Cell, Cells};
use crate::{Diagnostic, Fix, Severity, Text, Trainer, Version, text};

/// The next cell, or a report that the line ended too soon.
#[inline]
pub(crate) fn take<'a>(cells: &mut Cells<'a>, cx: &mut Context) -> Option<Cell<'a>> {
    let cell = cells.next();
    if cell.is_none() {
        report_short(cells, cx);
    }
    cell
}

#[cold]
fn report_short(cells: &mut Cells, cx: &mut Context) {
    if cells.spoilt {
        return;
    }
    cells.spoilt = true;
    let key = labels::shown(cells.key);
    let message = text!("`{key}` needs more values than this", "`{key}` necesita más valores"; key);
    let help =
        text!("add the missing ones, separated by commas", "añade los que faltan, separados por comas");
    let report = Diagnostic::error("missing-value", cells.whole.span, message).help(help);
    cx.report_value(cells.key, cells.whole, report);
}

/// Reports that `cell` is not the `expected` thing, and gives up on the line.
pub(crate) fn reject(cell: Cell, expected: &Text, fix: Option<Fix>, cells: &mut Cells, cx: &mut Context) {
    let key = labels::shown(cells.key);
    let found = cell.text;
    let message = if found.is_empty() {
        text!(
            "`{key}` needs {expected} here, but it is empty",
            "`{key}` necesita aquí {expected}, pero está vacío";
            key, expected
        )
    } else {
        text!(
            "`{key}` needs {expected} here, not `{found}`",
            "`{key}` necesita aquí {expected}, no `{found}`";
            key, expected
        )
    };
    // The oldest compilers read anything in a trainer's row as 0.
    let is_tolerated = cx.version < Version::V18 && cx.kind.is::<Trainer>();
    let severity = if is_tolerated { Severity::Warning } else { Severity::Error };
    let mut report = Diagnostic::new(severity, "invalid-value", cell.span, message);
    if let Some(fix) = fix {
        let better = fix.edits.first().map_or("", |edit| &edit.replacement);
        report = report.help(text!("write `{better}`", "escribe `{better}`")).fix(fix);
    } else if cell.span != cells.whole.span {
        report = report.help(text!(
            "check that no value or comma is missing before it",
            "comprueba que no falte ningún valor ni coma antes"
        ));
    }
    cx.report_value(cells.key, cells.whole, report);
    cells.abandon();
}
