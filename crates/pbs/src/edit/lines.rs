//! The lines of a file that is being edited.
//!
//! - A line keeps its number for good. New lines get higher numbers, and are linked into their places.

use std::ops::Range;

use super::error::EditError;
use crate::syntax::{self, Body};

/// What starts on a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// `[header]`, and the lines under it.
    Section,
    /// A team member's entry, and the entries under it.
    Member,
    /// A record on one line.
    Row,
    /// A trainer of the old layout: three lines, and a row for each member.
    OldTrainer,
    /// One of those rows.
    OldMember,
}

impl Shape {
    pub fn is_member(self) -> bool {
        matches!(self, Self::Member | Self::OldMember)
    }
}

#[derive(Clone, Debug, Default)]
struct Line {
    /// Without its line end.
    text: String,
    ending: String,
    starts: Option<Shape>,
    previous: Option<usize>,
    next: Option<usize>,
    is_removed: bool,
    /// Whether its offsets in the unedited text no longer mean anything.
    is_rewritten: bool,
    /// Each stretch that was replaced, by its offsets in the unedited line, with the length that it has now.
    replaced: Vec<(Range<usize>, usize)>,
}

#[derive(Clone, Debug)]
pub(super) struct Lines {
    lines: Vec<Line>,
    /// Where each of the unedited lines is in the unedited text, without its line end.
    ranges: Vec<Range<usize>>,
    last: Option<usize>,
    usual_ending: String,
    lacks_final_ending: bool,
}

impl Lines {
    pub fn new(text: &str) -> Self {
        // Essentials writes Windows line ends, so a new file gets them too.
        let is_unix = text.find('\n').is_some_and(|at| !text[..at].ends_with('\r'));
        let mut all = Self {
            lines: Vec::new(),
            ranges: Vec::new(),
            last: None,
            usual_ending: if is_unix { "\n" } else { "\r\n" }.to_owned(),
            lacks_final_ending: !text.is_empty() && !text.ends_with('\n'),
        };
        let mut start = 0;
        for whole in text.split_inclusive('\n') {
            let (visible, ending) = whole.split_at(whole.trim_end_matches(['\r', '\n']).len());
            let number = all.push(visible.to_owned(), None);
            ending.clone_into(&mut all.lines[number].ending);
            all.ranges.push(start..start + visible.len());
            start += whole.len();
        }
        all
    }

    pub fn text(&self, line: usize) -> &str {
        &self.lines[line].text
    }

    pub fn parsed(&self, line: usize) -> syntax::Line<'_> {
        syntax::line(0, self.text(line))
    }

    pub fn has_content(&self, line: usize) -> bool {
        self.parsed(line).body != Body::Blank
    }

    /// What starts on this line. Nothing does if it was removed, or is not a line of this file.
    pub fn starts(&self, line: usize) -> Option<Shape> {
        self.lines.get(line).filter(|line| !line.is_removed)?.starts
    }

    pub fn mark(&mut self, line: usize, shape: Shape) {
        self.lines[line].starts = Some(shape);
    }

    /// Every line, in order.
    pub fn all(&self) -> impl Iterator<Item = usize> {
        self.walk(self.last.map(|_| 0), |line| line.next)
    }

    /// Every line, from the end.
    pub fn backwards(&self) -> impl Iterator<Item = usize> {
        self.walk(self.last, |line| line.previous)
    }

    pub fn below(&self, line: usize) -> impl Iterator<Item = usize> {
        self.walk(self.lines[line].next, |line| line.next)
    }

    /// The lines above `line`, nearest first.
    pub fn above(&self, line: usize) -> impl Iterator<Item = usize> {
        self.walk(self.lines[line].previous, |line| line.previous)
    }

    fn walk(&self, first: Option<usize>, step: fn(&Line) -> Option<usize>) -> impl Iterator<Item = usize> {
        let linked = std::iter::successors(first, move |&line| step(&self.lines[line]));
        linked.filter(|&line| !self.lines[line].is_removed)
    }

    /// The lines under the first line of a record or a member, up to the next one. A record's include its members'.
    pub fn inside(&self, first: usize) -> impl Iterator<Item = usize> {
        let is_record = self.starts(first).is_some_and(|shape| !shape.is_member());
        let belongs = move |shape: Shape| is_record && shape.is_member();
        self.below(first).take_while(move |&line| self.starts(line).is_none_or(belongs))
    }

    /// The last line of a record or a member, without the comments after it.
    pub fn end_of(&self, first: usize) -> usize {
        self.inside(first).filter(|&line| self.has_content(line)).last().unwrap_or(first)
    }

    /// The line that held this offset of the unedited text, unless it was removed.
    pub fn at(&self, offset: usize) -> Option<usize> {
        let line = self.ranges.partition_point(|range| range.start <= offset).checked_sub(1)?;
        (offset <= self.ranges[line].end && !self.lines[line].is_removed).then_some(line)
    }

    /// Where a stretch of a line is in the unedited text, if that line is unedited.
    pub fn unedited_range(&self, line: usize, within: Range<usize>) -> Option<Range<usize>> {
        let start = self.ranges.get(line)?.start;
        let is_unedited = !self.lines[line].is_rewritten && self.lines[line].replaced.is_empty();
        is_unedited.then_some(start + within.start..start + within.end)
    }

    pub fn rewrite(&mut self, line: usize, text: String) {
        let line = &mut self.lines[line];
        line.is_rewritten |= line.text != text;
        line.text = text;
    }

    /// Replaces a stretch of the unedited text, within one line.
    pub fn replace(&mut self, range: Range<usize>, text: &str) -> Result<(), EditError> {
        let number = self.at(range.start).ok_or(EditError::BadPlace)?;
        let whole = &self.ranges[number];
        let line = &mut self.lines[number];
        if line.is_rewritten || range.end > whole.end || range.end < range.start {
            return Err(EditError::BadPlace);
        }
        let within = range.start - whole.start..range.end - whole.start;
        let mut added = 0;
        let mut taken = 0;
        for (earlier, length) in &line.replaced {
            if earlier.end <= within.start {
                added += length;
                taken += earlier.len();
            } else if earlier.start < within.end {
                return Err(EditError::BadPlace);
            }
        }
        let now = within.start + added - taken..within.end + added - taken;
        line.text.get(now.clone()).ok_or(EditError::BadPlace)?;
        line.text.replace_range(now, text);
        line.replaced.push((within, text.len()));
        Ok(())
    }

    pub fn remove(&mut self, line: usize) {
        self.lines[line].is_removed = true;
    }

    /// Adds a line at the end of the file.
    pub fn push(&mut self, text: String, starts: Option<Shape>) -> usize {
        if let Some(last) = self.last {
            return self.insert_after(last, text, starts);
        }
        self.lines.push(Line { text, starts, ending: self.usual_ending.clone(), ..Line::default() });
        self.last = Some(0);
        0
    }

    /// Adds a line, which ends as the one above it does.
    pub fn insert_after(&mut self, above: usize, text: String, starts: Option<Shape>) -> usize {
        let number = self.lines.len();
        let next = self.lines[above].next.replace(number);
        match next {
            Some(next) => self.lines[next].previous = Some(number),
            None => self.last = Some(number),
        }
        let ending_above = &self.lines[above].ending;
        let ending = if ending_above.ends_with('\n') { ending_above } else { &self.usual_ending }.clone();
        self.lines.push(Line { text, ending, starts, previous: Some(above), next, ..Line::default() });
        number
    }

    /// The whole file. If it had no line end after its last line, a new last line gets none either.
    pub fn print(&self) -> String {
        let last = self.backwards().next();
        let mut text = String::new();
        for number in self.all() {
            let line = &self.lines[number];
            let is_last = Some(number) == last;
            let is_new = number >= self.ranges.len();
            text.push_str(&line.text);
            if !(is_last && is_new && self.lacks_final_ending) {
                text.push_str(&line.ending);
            }
            if !is_last && !line.ending.ends_with('\n') {
                text.push_str(&self.usual_ending);
            }
        }
        text
    }
}
