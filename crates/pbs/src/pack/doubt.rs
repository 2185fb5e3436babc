//! Makes a fix that removes text a guess, wherever it is not certain which record the text belongs to.
//!
//! When a header is damaged or missing, the lines of two records run together, and the second record's lines look like
//! repeats. Removing them would lose that record, and the game would then check clean.
//!
//! - It is safe to remove a whole line only where its section shows that it holds one record.
//! - It is safe to remove part of a line only where nothing was found wrong with its section's lines.
//! - If a header is lost with every trace of it, the file is the same as one with a doubled line. Nothing can tell.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;

use crate::syntax::{self, Body, Line, is_invisible};
use crate::{Diagnostic, Edit, FileId, Safety, Sources, Span, text};

/// The key that a record has once. Two of them in a section show that a header was lost.
const NAME_KEY: &str = "Name";
/// The key that starts a team member. Nothing shows that such a line was lost, since members need no other key.
const MEMBER_KEY: &str = "Pokemon";
const REPEATED_KEY: &str = "repeated-key";
/// The checks whose findings show that a line of a section could not be understood.
const BROKEN_LINES: [&str; 3] = ["bad-line", "merge-conflict", "misplaced-line"];

pub(crate) fn review_removals(diagnostics: &mut [Diagnostic], sources: &Sources) {
    let broken_lines = Marks::of(diagnostics, &BROKEN_LINES);
    let repeats = Marks::of(diagnostics, &[REPEATED_KEY]);
    let unknown_keys = Marks::of(diagnostics, &["unknown-key"]);
    // Most files have no such fix, and are never split again.
    let mut outlines: BTreeMap<FileId, Outline> = BTreeMap::new();
    let mut is_certain = |edit: &Edit| {
        let removes_text = visible_length(&edit.replacement) < visible_length(sources.slice(edit.span));
        if !removes_text {
            return true;
        }
        let file = edit.span.file;
        let start = edit.span.range().start;
        let outline = outlines.entry(file).or_insert_with(|| Outline::of(sources.text(file)));
        let section = outline.section_around(start);
        if broken_lines.any_in(file, &section) {
            return false;
        }
        let removes_whole_line = edit.span == sources.line_span(edit.span) && edit.replacement.is_empty();
        if removes_whole_line {
            // An unknown key may be what is left of another record's header or name.
            outline.spare_lines.contains(&start) && !unknown_keys.any_in(file, &section)
        } else {
            !repeats.any_in(file, &section)
        }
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
                "if a `[header]` above it is missing or damaged, correct that; if not, remove this line",
                "si más arriba falta una `[cabecera]`, o está mal escrita, corrígela; si no, elimina esta línea"
            ));
        }
    }
}

/// Where a section seems to hold two records, says so in place of the advice to keep one of two lines.
///
/// Someone who followed that advice would lose a record, just as a fix would.
pub(crate) fn review_advice(diagnostics: &mut [Diagnostic], sources: &Sources) {
    let mut outlines: BTreeMap<FileId, Outline> = BTreeMap::new();
    for finding in diagnostics.iter_mut().filter(|finding| finding.code == REPEATED_KEY) {
        let file = finding.span.file;
        let outline = outlines.entry(file).or_insert_with(|| Outline::of(sources.text(file)));
        let section = outline.section_around(finding.span.range().start);
        if outline.teams.contains(&section.start) {
            finding.help = Some(text!(
                "if a `{MEMBER_KEY}` line or a `[header]` above it is missing or damaged, correct that; if not, keep one of the two lines",
                "si más arriba falta una línea `{MEMBER_KEY}` o una `[cabecera]`, o está mal escrita, corrígela; si no, deja una de las dos líneas"
            ));
        } else if outline.run_together.contains(&section.start) {
            finding.help = Some(text!(
                "two records seem to run together: if a `[header]` above it is missing or damaged, correct that; if not, keep one of the two lines",
                "parece que se han juntado dos registros: si más arriba falta una `[cabecera]`, o está mal escrita, corrígela; si no, deja una de las dos líneas"
            ));
        }
    }
}

fn visible_length(text: &str) -> usize {
    text.chars().filter(|&c| !c.is_whitespace() && !is_invisible(c)).count()
}

/// Where the findings of some checks start.
struct Marks(BTreeSet<(FileId, usize)>);

impl Marks {
    fn of(diagnostics: &[Diagnostic], checks: &[&str]) -> Self {
        let start_of = |span: Span| (span.file, span.range().start);
        let mut starts = BTreeSet::new();
        for finding in diagnostics.iter().filter(|finding| checks.contains(&finding.code)) {
            starts.insert(start_of(finding.span));
            starts.extend(finding.related.iter().map(|related| start_of(related.span)));
        }
        Self(starts)
    }

    fn any_in(&self, file: FileId, offsets: &Range<usize>) -> bool {
        self.0.range((file, offsets.start)..(file, offsets.end)).next().is_some()
    }
}

/// The sections of one file, as its well-formed headers divide it.
struct Outline {
    /// The offset of each header.
    headers: Vec<usize>,
    /// The offsets of the lines that certainly repeat a line of the same record.
    spare_lines: BTreeSet<usize>,
    /// The offsets of the sections that have team members.
    teams: BTreeSet<usize>,
    /// The offsets of the sections that look like two records.
    run_together: BTreeSet<usize>,
}

impl Outline {
    fn of(text: &str) -> Self {
        let lines: Vec<_> = syntax::lines(text).collect();
        let is_header = |line: &Line| matches!(line.body, Body::Header { .. });
        let headers = lines.iter().filter(|line| is_header(line)).map(|line| line.start).collect();
        let chunks = lines.chunk_by(|_, next| !is_header(next));
        let sections: Vec<_> = chunks.filter(|chunk| is_header(&chunk[0])).collect();

        let starts_of = |test: fn(&[Line]) -> bool| {
            sections.iter().filter(|section| test(section)).map(|section| section[0].start).collect()
        };
        let teams = starts_of(|section| count_key(section, MEMBER_KEY) > 0);
        let run_together = starts_of(looks_like_two_records);

        let mut spare_lines = BTreeSet::new();
        if would_show_a_lost_header(&sections) {
            for section in sections {
                spare_lines.extend(certain_repeats(section).unwrap_or_default());
            }
        }
        Self { headers, spare_lines, teams, run_together }
    }

    /// The offsets where the section that holds `at` starts and ends.
    fn section_around(&self, at: usize) -> Range<usize> {
        let (before, after) = self.headers.split_at(self.headers.partition_point(|&start| start <= at));
        let start = before.last().copied().unwrap_or(0);
        let end = after.first().copied().unwrap_or(usize::MAX);
        start..end
    }
}

/// Whether the file is written so that a lost header leaves a trace: a second name, or a gap within a section.
fn would_show_a_lost_header(sections: &[&[Line]]) -> bool {
    let is_every_record_named = sections.iter().all(|section| count_key(section, NAME_KEY) > 0);
    let ends_in_a_gap = |section: &[Line]| section.last().is_some_and(|line| line.body == Body::Blank);
    let are_records_set_apart = sections.len() > 1 && sections.windows(2).all(|pair| ends_in_a_gap(pair[0]));
    is_every_record_named || are_records_set_apart
}

/// One key given twice is a common mistake. A second name, or several keys given twice, is another record.
fn looks_like_two_records(section: &[Line]) -> bool {
    let mut seen = BTreeSet::new();
    let mut repeated = BTreeSet::new();
    for line in section {
        if let Body::Entry { key, .. } = line.body
            && !seen.insert(key)
        {
            repeated.insert(key);
        }
    }
    repeated.contains(NAME_KEY) || repeated.len() > 2
}

fn count_key(section: &[Line], wanted: &str) -> usize {
    section.iter().filter(|line| matches!(line.body, Body::Entry { key, .. } if key == wanted)).count()
}

/// The offsets of a section's repeated lines, or `None` if it may hold more than one record.
fn certain_repeats(section: &[Line]) -> Option<Vec<usize>> {
    if count_key(section, NAME_KEY) > 1 || count_key(section, MEMBER_KEY) > 0 {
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
