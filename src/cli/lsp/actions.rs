//! Offers the fixes of the findings as code actions.
//!
//! - "Fix all" applies to one document what `rulepack check --fix` would: the safe fixes, and no guess.

use rulepack::pbs::{Edit, FileId, Safety, Text, text};
use serde_json::{Value, json};

use super::diagnostics::{Mark, marks};
use super::protocol::Selection;
use super::workspace::{Edits, View, Workspace};

pub const QUICK_FIX: &str = "quickfix";
pub const FIX_ALL: &str = "source.fixAll.rulepack";

/// How many characters of an edit its title quotes.
const QUOTED: usize = 40;

/// `only` lists the kinds of action wanted, if not all are.
pub fn list(workspace: &Workspace, selection: &Selection, only: Option<&[String]>) -> Value {
    let Some(&(view, file)) = workspace.find(&selection.text_document.uri).first() else {
        return Value::Null;
    };
    let wanted = |kind: &str| only.is_none_or(|only| only.iter().any(|start| kind.starts_with(start)));
    let mut actions = Vec::new();
    if wanted(QUICK_FIX) {
        // Whole lines count, as editors in a terminal send only the cursor.
        let is_selected = |mark: &Mark| {
            let (range, selected) = (view.range(mark.span), selection.range);
            range.start.line <= selected.end.line && selected.start.line <= range.end.line
        };
        for mark in view
            .analysis
            .findings
            .iter()
            .flat_map(marks)
            .filter(|mark| mark.span.file == file)
            .filter(is_selected)
        {
            actions.extend(quick_fixes(view, &mark));
        }
    }
    if wanted(FIX_ALL) {
        actions.extend(fix_all(view, file));
    }
    actions.into()
}

fn action(view: View, kind: &str, title: &Text, edits: &[&Edit]) -> Value {
    let mut all = Edits::new();
    edits.iter().for_each(|edit| view.add_edit(&mut all, edit));
    json!({ "title": title.get(view.workspace.lang), "kind": kind, "edit": view.workspace.edit(all) })
}

/// The fix for this place and, if the mistake is repeated, the fix for every place.
fn quick_fixes(view: View, mark: &Mark) -> Vec<Value> {
    let Some(fix) = &mark.finding.fix else { return Vec::new() };
    let edits: Vec<_> = fix.edits.iter().filter(|edit| !view.analysis.is_built_in(edit.span)).collect();
    let places = marks(mark.finding).count();
    let line = view.analysis.sources().line_span(mark.span);
    let touches = |span: rulepack::pbs::Span| -> Vec<&Edit> {
        let touching = |edit: &&Edit| {
            edit.span.file == span.file
                && edit.span.start < span.end
                && span.start <= edit.span.end
                && (span.start < edit.span.end || edit.span.start == edit.span.end)
        };
        edits.iter().copied().filter(touching).collect()
    };
    let here = match touches(mark.span) {
        _ if places == 1 => edits.clone(),
        none if none.is_empty() => touches(line),
        some => some,
    };
    let mut actions = Vec::new();
    let is_editable = |edit: &&Edit| view.keeps_encoding(edit.span.file);
    if let Some(first) = here.first().filter(|_| here.iter().all(is_editable)) {
        let mut one = action(view, QUICK_FIX, &title(view, first), &here);
        one["diagnostics"] = json!([mark.to_json(view)]);
        one["isPreferred"] = (fix.safety == Safety::Safe && is_own(view, mark.span.file)).into();
        actions.push(one);
    }
    let edits: Vec<_> = edits.into_iter().filter(is_editable).collect();
    if edits.iter().any(|edit| !here.contains(edit)) && places > 1 {
        let fixed = marks(mark.finding).filter(|mark| view.keeps_encoding(mark.span.file)).count();
        let title = if fixed == places {
            text!("Fix this in all {places} places", "Corregirlo en los {places} sitios")
        } else {
            text!(
                "Fix this in {fixed} of {places} places (the others are in files that are not UTF-8)",
                "Corregirlo en {fixed} de {places} sitios (los demás están en archivos que no son UTF-8)"
            )
        };
        actions.push(action(view, QUICK_FIX, &title, &edits));
    }
    actions
}

fn title(view: View, edit: &Edit) -> Text {
    let quote = |text: &str| match text.trim().lines().next().unwrap_or_default() {
        line if line.chars().count() > QUOTED => line.chars().take(QUOTED).chain(['…']).collect(),
        line => line.to_owned(),
    };
    match (quote(view.analysis.sources().slice(edit.span)), quote(&edit.replacement)) {
        (old, new) if old == new => text!("Mend the spacing", "Corregir los espacios"),
        (old, new) if new.is_empty() => text!("Remove `{old}`", "Eliminar `{old}`"),
        (old, new) if old.is_empty() => text!("Add `{new}`", "Añadir `{new}`"),
        (_, new) => text!("Change to `{new}`", "Cambiar a `{new}`"),
    }
}

/// `check --fix` leaves the files of a base pack alone.
fn is_own(view: View, file: FileId) -> bool {
    view.analysis
        .sources()
        .layer(file)
        .is_some_and(|layer| layer.index() + 1 == view.analysis.pack.stack.layers.len())
}

fn fix_all(view: View, file: FileId) -> Option<Value> {
    if !is_own(view, file) || !view.keeps_encoding(file) {
        return None;
    }
    let fixes = view.analysis.findings.iter().filter_map(|finding| finding.fix.as_ref());
    let safe = fixes.filter(|fix| fix.safety == Safety::Safe).flat_map(|fix| &fix.edits);
    let mut edits: Vec<_> =
        safe.filter(|edit| edit.span.file == file && !view.analysis.is_built_in(edit.span)).collect();
    edits.sort_by_key(|edit| edit.span);
    edits.dedup_by(|later, earlier| later.span.start < earlier.span.end);
    let title =
        text!("Apply the safe fixes in this file", "Aplicar las correcciones seguras de este archivo");
    (!edits.is_empty()).then(|| action(view, FIX_ALL, &title, &edits))
}
