//! Offers the fixes of the findings.
//!
//! - No fix touches a built-in file, or a file whose accents the editor would destroy.
//! - "Fix all" makes in one file the very edits of `check --fix`: the safe fixes, and no guess.

use rulepack_pbs::{Edit, FileId, Safety, Span, Text, text};

use super::{Analysis, Marker};
use crate::check;

/// How many characters of an edit its title quotes.
const QUOTED: usize = 40;

/// Some edits that the user can choose from a menu.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CodeAction<'a> {
    /// What the menu shows.
    pub title: Text,
    /// The edits.
    pub edits: Vec<Edit>,
    /// Whether an editor may apply it without asking.
    pub is_safe: bool,
    /// The mistake that it fixes, if it is for one place.
    pub marker: Option<Marker<'a>>,
}

impl Analysis {
    /// The fixes for the mistakes on the lines of `selection`.
    pub fn quick_fixes(&self, selection: Span) -> Vec<CodeAction<'_>> {
        // Whole lines count, because editors in a terminal send only the cursor.
        let [first, last] = self.positions(selection);
        let mut actions = Vec::new();
        for marker in self.markers().filter(|marker| marker.span.file == selection.file) {
            let [start, end] = self.positions(marker.span);
            if start.line <= last.line && first.line <= end.line {
                actions.extend(self.fixes_for(marker));
            }
        }
        actions
    }

    /// All the safe fixes of one file, if it has any.
    pub fn fix_all(&self, file: FileId) -> Option<CodeAction<'_>> {
        if !self.keeps_encoding(file) {
            return None;
        }
        let safe = check::fix::safe_edits(self.report(), &self.pack).remove(&file)?;
        let edits: Vec<_> = safe.into_iter().cloned().collect();
        if edits.is_empty() {
            return None;
        }
        let title =
            text!("Apply the safe fixes in this file", "Aplicar las correcciones seguras de este archivo");
        Some(CodeAction { title, edits, is_safe: true, marker: None })
    }

    /// The fix for this place and, if the mistake is repeated, the fix for every place.
    fn fixes_for<'a>(&self, marker: Marker<'a>) -> Vec<CodeAction<'a>> {
        let Some(fix) = &marker.finding.fix else { return Vec::new() };
        let mut edits = fix.edits.clone();
        edits.retain(|edit| !self.is_built_in(edit.span.file));
        let places = Marker::all_of(marker.finding);
        let edits_here = if places.len() == 1 { edits.clone() } else { self.edits_at(marker.span, &edits) };
        let is_harmless = |edit: &Edit| self.keeps_encoding(edit.span.file);

        let mut actions = Vec::new();
        if !edits_here.is_empty() && edits_here.iter().all(is_harmless) {
            actions.push(CodeAction {
                title: self.title_of(&edits_here[0]),
                edits: edits_here.clone(),
                is_safe: fix.safety == Safety::Safe && check::is_own(&self.pack.stack, marker.span.file),
                marker: Some(marker),
            });
        }
        edits.retain(is_harmless);
        if edits.iter().any(|edit| !edits_here.contains(edit)) {
            let title = self.title_for_all(&places);
            actions.push(CodeAction { title, edits, is_safe: false, marker: None });
        }
        actions
    }

    /// The edits that touch `place`. If none does, those that touch its line.
    fn edits_at(&self, place: Span, edits: &[Edit]) -> Vec<Edit> {
        let touching = |span| Vec::from_iter(edits.iter().filter(|edit| touches(edit, span)).cloned());
        let at_place = touching(place);
        if at_place.is_empty() { touching(self.sources().line_span(place)) } else { at_place }
    }

    fn title_of(&self, edit: &Edit) -> Text {
        let old = quote(self.sources().slice(edit.span));
        let new = quote(&edit.replacement);
        if old == new {
            text!("Fix the spacing", "Corregir los espacios")
        } else if new.is_empty() {
            text!("Remove `{old}`", "Eliminar `{old}`")
        } else if old.is_empty() {
            text!("Add `{new}`", "Añadir `{new}`")
        } else {
            text!("Change to `{new}`", "Cambiar a `{new}`")
        }
    }

    fn title_for_all(&self, places: &[Marker]) -> Text {
        let total = places.len();
        let fixed = places.iter().filter(|place| self.keeps_encoding(place.span.file)).count();
        if fixed == total {
            return text!("Fix this in all {total} places", "Corregirlo en los {total} sitios");
        }
        text!(
            "Fix this in {fixed} of {total} places (the others are in files that are not UTF-8)",
            "Corregirlo en {fixed} de {total} sitios (los demás están en archivos que no son UTF-8)"
        )
    }
}

/// Whether an edit replaces a part of `span`, or adds text at its start or inside it.
fn touches(edit: &Edit, span: Span) -> bool {
    let adds_at_start = edit.span.range().is_empty() && edit.span.start == span.start;
    let reaches_it = span.start < edit.span.end || adds_at_start;
    edit.span.file == span.file && edit.span.start < span.end && reaches_it
}

/// The start of the first line of `text`.
fn quote(text: &str) -> String {
    super::words::shorten(text.trim().lines().next().unwrap_or_default(), QUOTED)
}
