//! Puts the old files' comments back among the new lines.
//!
//! - A comment stays above the next line that was carried over from its file, or at the end of its own line.

use std::collections::{BTreeMap, BTreeSet};

use rulepack_pbs::syntax::{self, Body};
use rulepack_pbs::{FileId, Sources, Span};

use super::files::{DIVIDER, Files, Record};

/// A file, and the number of one of its lines.
pub(super) type LineId = (FileId, u32);

/// What starts the copy of a line that could not be carried over.
pub(super) const LOST_MARK: &str = "# Not upgraded: ";

/// Old rows have a column for these, where today's files leave a 0 out.
const NEEDLESS_LINES: [&str; 3] = ["Power = 0", "Priority = 0", "EffectChance = 0"];

pub(super) fn line_id(sources: &Sources, span: Span) -> LineId {
    (span.file, sources.line(span))
}

#[derive(Default)]
struct Around {
    above: Vec<String>,
    beside: String,
    below: Vec<String>,
}

/// The lines of each file, with the comments of the old ones and a copy of each `lost` line.
pub(super) fn lay_out(
    mut files: Files,
    sources: &Sources,
    lost: &BTreeSet<LineId>,
) -> Vec<(String, Vec<String>)> {
    for record in files.values_mut().flatten() {
        restore_order(record, sources);
    }
    let all_lines = files.values().flatten().flatten();
    let carried: BTreeSet<_> = all_lines.map(|line| line_id(sources, line.span)).collect();
    let mut comments = find_comments(sources, &carried, lost);

    let mut laid_out = Vec::new();
    for (name, records) in files {
        let mut lines: Vec<String> = Vec::new();
        for line in records.into_iter().flatten() {
            // Several new lines can come from one old line. The first takes its comments.
            let around = comments.remove(&line_id(sources, line.span)).unwrap_or_default();
            let is_set_apart = around.above.iter().any(|comment| !comment.contains(char::is_alphanumeric));
            if !is_set_apart && line.text.starts_with('[') {
                lines.push(DIVIDER.to_owned());
            }
            lines.extend(around.above);
            // In some old files a `#` is text, and then the line has it already.
            let has_comment = !around.beside.is_empty() && !line.text.contains('#');
            lines.push(if has_comment { format!("{} {}", line.text, around.beside) } else { line.text });
            lines.extend(around.below);
        }
        laid_out.push((name, lines));
    }
    laid_out
}

/// Puts a record's lines in the order that they had. What came from another file goes last.
fn restore_order(record: &mut Record, sources: &Sources) {
    let home = record[0].span.file;
    let header_line = line_id(sources, record[0].span);
    record
        .retain(|line| line_id(sources, line.span) != header_line || !NEEDLESS_LINES.contains(&&*line.text));
    // A team stays after its trainer's own keys, and each member keeps its lines together.
    let own_count =
        record.iter().position(|line| line.text.starts_with("Pokemon = ")).unwrap_or(record.len());
    record[1..own_count.max(1)].sort_by_key(|line| (line.span.file != home, sources.line(line.span)));
    // That file's comments are about its own lines.
    let header = record[0].span;
    for line in record.iter_mut().filter(|line| line.span.file != home) {
        line.span = header;
    }
}

fn find_comments(
    sources: &Sources,
    carried: &BTreeSet<LineId>,
    lost: &BTreeSet<LineId>,
) -> BTreeMap<LineId, Around> {
    let mut comments: BTreeMap<LineId, Around> = BTreeMap::new();
    let files: BTreeSet<_> = carried.iter().map(|&(file, _)| file).collect();
    for file in files {
        let mut waiting = Vec::new();
        let mut last_carried = None;
        for (line, number) in syntax::lines(sources.text(file)).zip(1..) {
            let id = (file, number);
            let is_lost = lost.contains(&id);
            if is_lost {
                waiting.push(format!("{LOST_MARK}{}", line.to_string().trim()));
            } else if !carried.contains(&id) && (line.body == Body::Blank || !line.comment.is_empty()) {
                waiting.push(line.comment.to_owned());
            }
            if carried.contains(&id) {
                let beside = if is_lost { "" } else { line.comment }.to_owned();
                comments
                    .insert(id, Around { above: std::mem::take(&mut waiting), beside, below: Vec::new() });
                last_carried = Some(id);
            }
        }
        if let Some(last) = last_carried {
            comments.entry(last).or_default().below = waiting;
        }
    }
    comments
}
