//! Takes hidden places out of a finding that has several.
//!
//! A finding's places come in groups. Its own span leads the first group, and each `Alike` place leads another, with a
//! message of its own. `Same` places repeat their leader's mistake, and `Context` places explain the place before them.

use std::collections::HashSet;

use rulepack_pbs::{Diagnostic, Relation, Sources, Span, Text};

use super::places::occurrences;

/// The place that leads a group.
struct Leader {
    span: Span,
    message: Text,
    /// Whether some place that is kept already carries its message.
    is_shown: bool,
}

/// `finding` less the places that `hides` takes. If the first goes, the next takes its position.
pub(super) fn without(
    mut finding: Diagnostic,
    sources: &Sources,
    mut hides: impl FnMut(&'static str, Span) -> bool,
) -> Option<Diagnostic> {
    let hidden: HashSet<Span> = occurrences(&finding).filter(|&span| hides(finding.code, span)).collect();
    if hidden.is_empty() {
        return Some(finding);
    }
    let first = finding.span;
    let mut has_place = !hidden.contains(&first);
    let mut is_kept = has_place;
    let mut leader = Leader { span: first, message: finding.message.clone(), is_shown: has_place };
    for mut related in std::mem::take(&mut finding.related) {
        if related.relation == Relation::Alike {
            leader = Leader { span: related.span, message: related.message.clone(), is_shown: false };
        }
        // Context stays or goes with the place that it explains.
        if related.relation != Relation::Context {
            is_kept = !hidden.contains(&related.span);
        }
        if !is_kept {
            continue;
        }
        if !leader.is_shown {
            related.relation = Relation::Alike;
            related.message =
                requoted(&leader.message, sources.slice(leader.span), sources.slice(related.span));
            leader.is_shown = true;
        }
        if has_place {
            finding.related.push(related);
            continue;
        }
        // The help was worded for the first group.
        if leader.span != first {
            finding.help = None;
        }
        finding.span = related.span;
        finding.message = related.message;
        has_place = true;
    }
    drop_edits_on_lines_of(&hidden, &mut finding, sources);
    has_place.then_some(finding)
}

fn drop_edits_on_lines_of(hidden: &HashSet<Span>, finding: &mut Diagnostic, sources: &Sources) {
    let Some(fix) = &mut finding.fix else { return };
    let line_of = |span: Span| (span.file, sources.line(span));
    let hidden_lines: HashSet<_> = hidden.iter().copied().map(line_of).collect();
    fix.edits.retain(|edit| !hidden_lines.contains(&line_of(edit.span)));
    if fix.edits.is_empty() {
        finding.fix = None;
    }
}

/// A message that quotes the text of one place, reworded for another.
fn requoted(message: &Text, old: &str, new: &str) -> Text {
    let old_quote = format!("`{old}`");
    let new_quote = format!("`{new}`");
    Text::each(|lang| message.get(lang).replace(&old_quote, &new_quote))
}
