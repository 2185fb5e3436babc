//! The report of `diff`, as text and as Markdown.

use rulepack_base::{Lang, text};
use serde_json::Value;

use super::safe;
use crate::inspect::{Difference, FieldChange, Status, is_blank, list_item, plain};
use crate::query::DiffReport;

/// The differences for a terminal.
pub fn diff(report: &DiffReport, lang: Lang) -> String {
    Style { is_markdown: false, lang }.report(report)
}

/// The differences for a pull request.
pub fn diff_markdown(report: &DiffReport, lang: Lang) -> String {
    Style { is_markdown: true, lang }.report(report)
}

struct Style {
    is_markdown: bool,
    lang: Lang,
}

/// A run of backticks longer than any in `text`.
fn fence(text: &str, at_least: usize) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(at_least.max(longest_run + 1))
}

impl Style {
    fn report(&self, report: &DiffReport) -> String {
        let heading = if self.is_markdown { "### " } else { "" };
        let mut text = String::new();
        for differences in report.differences.chunk_by(|one, next| one.table == next.table) {
            text += &format!("{heading}{}\n", differences[0].table);
            text.extend(differences.iter().map(|difference| self.difference(difference)));
            text.push('\n');
        }
        let added = report.count(Status::Added);
        let removed = report.count(Status::Removed);
        let changed = report.count(Status::Changed);
        let summary = text!(
            "added: {added}, removed: {removed}, changed: {changed}",
            "añadidos: {added}, eliminados: {removed}, modificados: {changed}"
        );
        text + summary.get(self.lang) + "\n"
    }

    /// A pack's text. In Markdown it is code, so that it cannot be a link, a tag or a mention.
    fn quote(&self, text: &str) -> String {
        let text = safe(text);
        if !self.is_markdown {
            return text.into_owned();
        }
        let fence = fence(&text, 1);
        // Spaces keep the fence apart from a backtick of the text, and from the closing fence.
        let gap = if fence.len() > 1 || text.is_empty() { " " } else { "" };
        format!("{fence}{gap}{text}{gap}{fence}")
    }

    fn difference(&self, difference: &Difference) -> String {
        let sign = match difference.status {
            Status::Added => '+',
            Status::Removed => '-',
            Status::Changed => '~',
        };
        let word = match difference.status {
            Status::Added => text!("Added", "Añadido"),
            Status::Removed => text!("Removed", "Eliminado"),
            Status::Changed => text!("Changed", "Modificado"),
        };
        let record_lead =
            if self.is_markdown { format!("- {}", word.get(self.lang)) } else { format!("  {sign}") };
        let field_lead = if self.is_markdown { "  - " } else { "      " };
        let mut text = format!("{record_lead} {}\n", self.quote(&difference.id));
        for field in &difference.fields {
            text += &format!("{field_lead}{}:{}\n", self.quote(&field.key), self.change(field));
        }
        text
    }

    /// What follows a field's key.
    fn change(&self, field: &FieldChange) -> String {
        if let Some([removed, added]) = field.items() {
            let signed = |sign: char, item: &Value| format!(" {sign}{}", self.quote(&list_item(item)));
            let mut items: Vec<_> = removed.into_iter().map(|item| signed('-', item)).collect();
            items.extend(added.into_iter().map(|item| signed('+', item)));
            return items.join(",");
        }
        let old = plain(&field.old);
        let new = plain(&field.new);
        if old.contains('\n') || new.contains('\n') {
            return self.changed_lines(&(old + "\n"), &(new + "\n"));
        }
        let shown = |value: &Value, text: &str| {
            if is_blank(value) { text!("(none)", "(nada)").say(self.lang) } else { self.quote(text) }
        };
        format!(" {} -> {}", shown(&field.old, &old), shown(&field.new, &new))
    }

    /// A value of several lines, compared line by line.
    fn changed_lines(&self, old: &str, new: &str) -> String {
        let diff = similar::TextDiff::from_lines(old, new);
        let changes = diff.iter_all_changes().filter(|change| !change.value().trim().is_empty());
        let mut lines: Vec<_> =
            changes.map(|change| format!("{} {}", change.tag(), safe(change.value().trim_end()))).collect();
        if self.is_markdown {
            let fence = fence(&lines.join("\n"), 3);
            lines.insert(0, format!("{fence}diff"));
            lines.push(fence);
        }
        let indent = if self.is_markdown { "\n    " } else { "\n        " };
        lines.iter().flat_map(|line| [indent, line]).collect()
    }
}
