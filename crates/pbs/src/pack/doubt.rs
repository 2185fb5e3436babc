//! Makes a fix that removes text a guess, wherever it is not certain which record the text belongs to.
//!
//! When a header is damaged or missing, the lines of two records run together, and the second record's lines look like
//! repeats. Removing them would lose that record, and the game would then check clean.
//!
//! - It is safe to remove a whole line only where its section shows that it holds one record.
//! - It is safe to remove part of a line only where nothing was found wrong with its section's lines.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::syntax::{self, Body, Line, is_invisible};
use crate::{Diagnostic, Edit, FileId, Safety, Sources, Span, text};

/// The key that a record has once. Two of them in a section show that a header was lost.
const NAME_KEY: &str = "Name";
/// The key that starts a team member. Nothing shows that such a line was lost, since members need no other key.
const MEMBER_KEY: &str = "Pokemon";
const REPEATED_KEY: &str = "repeated-key";
/// The checks whose findings show that a section's lines may not be what they seem.
const SIGNS_OF_DAMAGE: [&str; 4] = ["bad-line", "merge-conflict", "misplaced-line", REPEATED_KEY];

pub(super) fn review_removals(diagnostics: &mut [Diagnostic], sources: &Sources) {
    let mut damaged = BTreeSet::new();
    for finding in diagnostics.iter().filter(|finding| SIGNS_OF_DAMAGE.contains(&finding.code)) {
        damaged.insert(finding.span);
        damaged.extend(finding.related.iter().map(|related| related.span));
    }
    // Most files have no such fix, and are never split again.
    let mut outlines: BTreeMap<FileId, Outline> = BTreeMap::new();
    let mut is_certain = |edit: &Edit| {
        let removes_text = visible_length(&edit.replacement) < visible_length(sources.slice(edit.span));
        if !removes_text {
            return true;
        }
        let file = edit.span.file;
        let outline = outlines.entry(file).or_insert_with(|| Outline::of(sources.text(file)));
        let removes_whole_line = edit.span == sources.line_span(edit.span) && edit.replacement.is_empty();
        if removes_whole_line {
            return outline.spare_lines.contains(&edit.span.range().start);
        }
        let (start, end) = outline.section_around(edit.span.range().start);
        let section = Span::new(file, start, start)..Span::new(file, end, end);
        damaged.range(section).next().is_none()
    };
    for finding in diagnostics {
        let Some(fix) = finding.fix.as_mut().filter(|fix| fix.safety == Safety::Safe) else { continue };
        let certain: Vec<_> = fix.edits.iter().filter(|edit| is_certain(edit)).cloned().collect();
        if certain.len() == fix.edits.len() {
            continue;
        }
        // One finding may stand for many places. Those that are certain can still be fixed.
        if certain.is_empty() {
            fix.safety = Safety::NeedsReview;
        } else {
            fix.edits = certain;
        }
        if finding.code == REPEATED_KEY {
            finding.help = Some(text!(
                "if a `[header]` or a `{MEMBER_KEY}` line above it is missing or damaged, correct that; if not, remove this line",
                "si más arriba falta una `[cabecera]` o una línea `{MEMBER_KEY}`, o está mal escrita, corrígela; si no, elimina esta línea"
            ));
        }
    }
}

fn visible_length(text: &str) -> usize {
    text.chars().filter(|&c| !c.is_whitespace() && !is_invisible(c)).count()
}

/// The sections of one file, as its well-formed headers divide it.
struct Outline {
    /// The offset of each header.
    headers: Vec<usize>,
    /// The offsets of the lines that certainly repeat a line of the same record.
    spare_lines: BTreeSet<usize>,
}

impl Outline {
    fn of(text: &str) -> Self {
        let lines: Vec<_> = syntax::lines(text).collect();
        let is_header = |line: &Line| matches!(line.body, Body::Header { .. });
        let headers = lines.iter().filter(|line| is_header(line)).map(|line| line.start).collect();
        let sections = lines.chunk_by(|_, next| !is_header(next)).filter(|section| is_header(&section[0]));

        // In a file where some record has no name, a lost header might leave no trace.
        let is_every_record_named = sections.clone().all(|section| count_key(section, NAME_KEY) > 0);
        let mut spare_lines = BTreeSet::new();
        if is_every_record_named {
            spare_lines.extend(sections.filter_map(certain_repeats).flatten());
        }
        Self { headers, spare_lines }
    }

    /// The offsets where the section that holds `at` starts and ends.
    fn section_around(&self, at: usize) -> (usize, usize) {
        let (before, after) = self.headers.split_at(self.headers.partition_point(|&start| start <= at));
        (before.last().copied().unwrap_or(0), after.first().copied().unwrap_or(usize::MAX))
    }
}

fn count_key(section: &[Line], wanted: &str) -> usize {
    section.iter().filter(|line| matches!(line.body, Body::Entry { key, .. } if key == wanted)).count()
}

/// The offsets of a section's repeated lines, or `None` if it may hold more than one record.
fn certain_repeats(section: &[Line]) -> Option<Vec<usize>> {
    if count_key(section, NAME_KEY) != 1 || count_key(section, MEMBER_KEY) > 0 {
        return None;
    }
    // People set records apart with blank lines or comments, so a repeat across such a gap may be another record's.
    let mut gaps = 0;
    let mut first_seen = HashMap::new();
    let mut repeats = Vec::new();
    for line in section {
        match line.body {
            Body::Header { .. } => {}
            Body::Blank => gaps += 1,
            Body::Row(_) => return None,
            Body::Entry { key, value, .. } => match first_seen.insert(key, (value, gaps)) {
                None => {}
                Some(earlier) if earlier == (value, gaps) => repeats.push(line.start),
                Some(_) => return None,
            },
        }
    }
    Some(repeats)
}
