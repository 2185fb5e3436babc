//! One file that is being edited, whatever its layout.

use std::ops::Range;

use super::cells::{self, Column};
use super::error::EditError;
use super::layout::{ID_KEY, Layout, MEMBER_KEY, TEAM_SIZE, TRAINER_ITEMS, member_column, member_keys};
use super::lines::{Lines, Shape};
use super::sections;
use crate::pack::ends_lines_with_returns;
use crate::syntax::{self, Body, is_space, is_word};
use crate::{Decoded, Encoding, FileId, Stack, Version};

/// A record or a team member in one [`FileEditor`]. It stays valid through every edit but its own removal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Part(usize);

/// A key and its value, as a file has them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WrittenField {
    /// The key. It is empty for a row of a section.
    pub key: String,
    /// The value. It is empty for an empty column.
    pub value: String,
    /// Where the value is in the unedited text, unless its line is new or changed.
    pub range: Option<Range<usize>>,
}

/// A PBS file that is being edited.
///
/// Keys and values are text, as this file spells them. In an old layout with columns, a key is today's key for
/// that column, and quote marks are put on and taken off. The empty key stands for the rows of a section.
#[derive(Clone, Debug)]
pub struct FileEditor {
    lines: Lines,
    layout: Layout,
    encoding: Encoding,
}

impl FileEditor {
    /// Edits a loaded file. Its spans, such as a record's `origin.header`, are this editor's offsets.
    pub fn open(stack: &Stack, file: FileId) -> Result<Self, EditError> {
        if stack.has_bare_returns(file) {
            return Err(EditError::BareReturns);
        }
        let layer = stack.sources.layer(file).and_then(|layer| stack.layers.get(layer.index()));
        let record_file = layer.and_then(|layer| layer.record_files.iter().find(|it| it.file == file));
        let kind = record_file.map_or("", |it| it.kind);
        let version = layer.map(|layer| layer.version);
        Self::of_text(kind, version, stack.sources.text(file), stack.sources.encoding(file))
    }

    /// Edits these bytes. `kind` is today's name for such a file, without `.txt`, such as `moves`.
    pub fn new(kind: &str, bytes: &[u8]) -> Result<Self, EditError> {
        let decoded = Decoded::new(bytes);
        if ends_lines_with_returns(decoded.text()) {
            return Err(EditError::BareReturns);
        }
        Self::of_text(kind, None, decoded.text(), decoded.encoding())
    }

    fn of_text(
        kind: &str,
        version: Option<Version>,
        text: &str,
        encoding: Encoding,
    ) -> Result<Self, EditError> {
        if encoding == Encoding::Damaged {
            return Err(EditError::DamagedFile);
        }
        let mut lines = Lines::new(text);
        let layout = Layout::of(kind, version, text, &lines);
        layout.mark(&mut lines);
        Ok(Self { lines, layout, encoding })
    }

    /// The text as it is now, without a byte order mark.
    pub fn text(&self) -> String {
        self.lines.print()
    }

    /// The file as it is now, in the encoding that it had.
    pub fn bytes(&self) -> Vec<u8> {
        self.encoding.encode(&self.text()).expect("every edit checks that its characters can be stored")
    }

    /// Whether its records are rows of columns, as before version 20, and not sections.
    pub fn has_rows(&self) -> bool {
        matches!(
            self.layout,
            Layout::Rows { .. } | Layout::Assignments { .. } | Layout::Trainers { is_all_old: true }
        )
    }

    /// The record, or the member of it, that held this offset of the unedited text.
    pub fn record_at(&self, offset: usize) -> Option<Part> {
        let line = self.lines.at(offset)?;
        let mut upwards = std::iter::once(line).chain(self.lines.above(line));
        upwards.find(|&line| self.lines.starts(line).is_some()).map(Part)
    }

    /// The record that held this offset of the unedited text, even if a member of it did.
    pub fn owner_at(&self, offset: usize) -> Option<Part> {
        let Part(line) = self.record_at(offset)?;
        let mut upwards = std::iter::once(line).chain(self.lines.above(line));
        upwards.find(|&line| self.lines.starts(line).is_some_and(|shape| !shape.is_member())).map(Part)
    }

    /// The last record with this ID, or with a header such as `TYPE,Name,1`.
    pub fn find(&self, header: &str) -> Option<Part> {
        let wanted = header_parts(header);
        self.records_from_end().find(|&record| header_parts(&self.header(record)) == wanted)
    }

    /// Every record, in order.
    pub fn records(&self) -> Vec<Part> {
        let mut records: Vec<_> = self.records_from_end().collect();
        records.reverse();
        records
    }

    /// A part's own fields, in order. A row gives every column of its layout.
    pub fn fields(&self, part: Part) -> Vec<WrittenField> {
        let keys = match (self.shape(part), &self.layout) {
            (Ok(Shape::Section | Shape::Member), _) => return self.entries(part),
            (Ok(Shape::OldMember), _) => member_keys(),
            (Ok(Shape::OldTrainer), _) => vec![TRAINER_ITEMS.key],
            (Ok(Shape::Row), Layout::Rows { columns, .. } | Layout::Assignments { columns }) => {
                columns.iter().map(|column| column.key).collect()
            }
            _ => Vec::new(),
        };
        let mut fields = Vec::new();
        for (line, column) in keys.into_iter().filter_map(|key| self.column(part, key).ok()?) {
            let row = self.row(line);
            let text = &self.lines.text(line)[row.clone()];
            let within = column.range(text);
            let range = self.lines.unedited_range(line, row.start + within.start..row.start + within.end);
            fields.push(WrittenField {
                key: column.key.to_owned(),
                value: column.get(text).unwrap_or_default(),
                range,
            });
        }
        fields
    }

    fn entries(&self, part: Part) -> Vec<WrittenField> {
        let mut fields = Vec::new();
        for line in sections::own_lines(&self.lines, part.0) {
            let Some((key, value)) = sections::field(&self.lines, line) else { continue };
            let end = self.row(line).end;
            let range = self.lines.unedited_range(line, end - value.len()..end);
            fields.push(WrittenField { key: key.to_owned(), value: value.to_owned(), range });
        }
        fields
    }

    /// The members of a trainer's team, in order.
    pub fn members(&self, trainer: Part) -> Vec<Part> {
        if self.shape(trainer).is_err() {
            return Vec::new();
        }
        self.lines.inside(trainer.0).filter(|&line| self.lines.starts(line).is_some()).map(Part).collect()
    }

    /// The value of a field. If its key repeats, it is the last one.
    pub fn get(&self, part: Part, key: &str) -> Option<String> {
        self.get_all(part, key).pop()
    }

    /// Every value of a key, in order.
    pub fn get_all(&self, part: Part, key: &str) -> Vec<String> {
        match self.column(part, key) {
            Ok(Some((line, column))) => Vec::from_iter(column.get(&self.lines.text(line)[self.row(line)])),
            Ok(None) => {
                let found = sections::lines_of(&self.lines, part.0, key).into_iter();
                let fields = found.filter_map(|line| sections::field(&self.lines, line));
                fields.map(|(_, value)| value.to_owned()).collect()
            }
            Err(_) => Vec::new(),
        }
    }

    /// Changes a field, or adds it after the others. If its key repeats, the last one is changed.
    pub fn set(&mut self, part: Part, key: &str, value: &str) -> Result<(), EditError> {
        let mut values = self.get_all(part, key);
        values.pop();
        values.push(value.to_owned());
        self.set_all(part, key, &values)
    }

    /// Removes every line of a field. In a row, it empties the column.
    pub fn remove_field(&mut self, part: Part, key: &str) -> Result<(), EditError> {
        self.set_all(part, key, &[""; 0])
    }

    /// Gives a key that repeats exactly these values, one to a line. A line that has its value stays as it is.
    pub fn set_all(&mut self, part: Part, key: &str, values: &[impl AsRef<str>]) -> Result<(), EditError> {
        let values: Vec<_> = values.iter().map(|value| value.as_ref().trim_matches(is_space)).collect();
        for value in &values {
            self.check_field(key, value)?;
        }
        if let Some((line, column)) = self.column(part, key)? {
            return self.set_column(line, column, &values.join(","));
        }
        let is_member = self.shape(part)?.is_member();
        // Members come and go whole, and a trainer's own keys are never a member's.
        let changes_team = key == MEMBER_KEY && self.has_teams() && !(is_member && values.len() == 1);
        if changes_team || is_member && sections::is_trainers_key(key) {
            return Err(EditError::BadPlace);
        }
        let mut old = sections::lines_of(&self.lines, part.0, key);
        let mut new = values.as_slice();
        let mut above = sections::last_own_line(&self.lines, part.0);
        // The last lines are matched first, so that a value that comes or goes in the middle moves no other.
        while let ([.., _, line], [earlier @ .., value]) = (old.as_slice(), new)
            && sections::field(&self.lines, *line) == Some((key, value))
            && !earlier.is_empty()
        {
            old.pop();
            new = earlier;
        }
        for (&line, value) in old.iter().zip(new) {
            sections::set_value(&mut self.lines, line, value);
            above = line;
        }
        for &line in old.iter().skip(new.len()) {
            self.lines.remove(line);
        }
        for value in new.iter().skip(old.len()) {
            above = sections::insert(&mut self.lines, above, key, value, is_member);
        }
        Ok(())
    }

    /// Replaces a stretch of the unedited text, within a line that only other such calls have changed.
    pub fn replace(&mut self, range: Range<usize>, text: &str) -> Result<(), EditError> {
        self.check_text(text)?;
        self.lines.replace(range, text)
    }

    /// Removes a member, or a record with the divider above it. Comments above and below it stay.
    pub fn remove(&mut self, part: Part) {
        let Ok(shape) = self.shape(part) else { return };
        let mut doomed = vec![part.0];
        doomed.extend(self.lines.inside(part.0));
        let end = self.lines.end_of(part.0);
        doomed.truncate(doomed.iter().position(|&line| line == end).map_or(1, |index| index + 1));
        match shape {
            Shape::Member => doomed.retain(|&line| {
                !sections::field(&self.lines, line).is_some_and(|(key, _)| sections::is_trainers_key(key))
            }),
            Shape::Section | Shape::OldTrainer => doomed.extend(self.divider_above(part)),
            Shape::Row | Shape::OldMember => {}
        }
        for line in doomed {
            self.lines.remove(line);
        }
        if shape == Shape::OldMember {
            let trainer =
                self.lines.above(part.0).find(|&it| self.lines.starts(it) == Some(Shape::OldTrainer));
            if let Some(trainer) = trainer {
                self.count_members(Part(trainer));
            }
        }
    }

    /// Adds a record at the end. It gets the next number, if the layout has numbers.
    ///
    /// In a trainer's `fields`, each `Pokemon` starts a member, and the fields after it describe that member.
    pub fn add_record(
        &mut self,
        header: &str,
        fields: &[(impl AsRef<str>, impl AsRef<str>)],
    ) -> Result<Part, EditError> {
        let fields = self.checked(fields)?;
        let header = header.trim_matches(is_space);
        self.check_field("Header", header)?;
        let is_one_word = header.chars().all(|c| is_word(c) || c.is_alphabetic());
        let may_have_parts = matches!(self.layout, Layout::Sections | Layout::Trainers { .. });
        if header.is_empty() || !is_one_word && !may_have_parts {
            return Err(EditError::Misspelt { text: header.to_owned() });
        }
        match &self.layout {
            Layout::Rows { columns, .. } => {
                let empty = format!("{},{header}{}", self.next_number(), ",".repeat(columns.len()));
                let row = filled_row(empty, columns, &fields)?;
                Ok(Part(self.lines.push(row, Some(Shape::Row))))
            }
            Layout::Assignments { columns } => {
                let row = filled_row(String::new(), columns, &fields)?;
                Ok(Part(self.lines.push(format!("{header} = {row}"), Some(Shape::Row))))
            }
            Layout::Trainers { is_all_old: true } => self.add_old_trainer(header, &fields),
            Layout::NumberedSections => {
                let number = self.next_number().to_string();
                Ok(self.add_section(&number, &[&[(ID_KEY, header)], fields.as_slice()].concat()))
            }
            Layout::Sections | Layout::Trainers { .. } => Ok(self.add_section(header, &fields)),
        }
    }

    /// Adds a member at the end of a team. The first of `fields` is `Pokemon`, with its species and level.
    pub fn add_member(
        &mut self,
        trainer: Part,
        fields: &[(impl AsRef<str>, impl AsRef<str>)],
    ) -> Result<Part, EditError> {
        let fields = self.checked(fields)?;
        let [(MEMBER_KEY, _), rest @ ..] = fields.as_slice() else {
            return Err(EditError::NeedsValue { key: MEMBER_KEY.to_owned() });
        };
        let shape = self.shape(trainer)?;
        if !self.has_teams() || shape.is_member() || rest.iter().any(|(key, _)| *key == MEMBER_KEY) {
            return Err(EditError::BadPlace);
        }
        let end = self.lines.end_of(trainer.0);
        if shape == Shape::OldTrainer {
            self.lines.insert_after(end, member_row(&fields)?, Some(Shape::OldMember));
            self.count_members(trainer);
        } else {
            self.insert_entries(end, &fields);
        }
        self.members(trainer).pop().ok_or(EditError::BadPlace)
    }

    fn add_section(&mut self, header: &str, fields: &[(&str, &str)]) -> Part {
        self.add_divider();
        let first = self.lines.push(format!("[{header}]"), Some(Shape::Section));
        self.insert_entries(first, fields);
        Part(first)
    }

    fn insert_entries(&mut self, mut above: usize, fields: &[(&str, &str)]) {
        let mut is_after_member = false;
        for &(key, value) in fields {
            let starts_member = key == MEMBER_KEY && self.has_teams();
            let is_in_member = is_after_member && !starts_member && !sections::is_trainers_key(key);
            above = sections::insert(&mut self.lines, above, key, value, is_in_member);
            if starts_member {
                self.lines.mark(above, Shape::Member);
                is_after_member = true;
            }
        }
    }

    fn add_old_trainer(&mut self, header: &str, fields: &[(&str, &str)]) -> Result<Part, EditError> {
        let Some((class, name)) = header.split_once(',') else {
            return Err(EditError::Misspelt { text: header.to_owned() });
        };
        let own_count = fields.iter().take_while(|(key, _)| *key != MEMBER_KEY).count();
        let (own, team) = fields.split_at(own_count);
        let members = team.chunk_by(|_, (key, _)| *key != MEMBER_KEY);
        let rows = members.map(member_row).collect::<Result<Vec<_>, _>>()?;
        let size_and_items = filled_row(rows.len().to_string(), &[TRAINER_ITEMS], own)?;

        self.add_divider();
        let first = self.lines.push(class.trim().to_owned(), Some(Shape::OldTrainer));
        self.lines.push(name.trim().to_owned(), None);
        self.lines.push(size_and_items, None);
        for row in rows {
            self.lines.push(row, Some(Shape::OldMember));
        }
        Ok(Part(first))
    }

    /// Sets a new record apart from the last one, as that is from the one before it.
    fn add_divider(&mut self) {
        let Some(last_record) = self.records_from_end().next() else { return };
        let last_line = self.lines.backwards().next();
        if last_line.is_some_and(|line| sections::is_divider(&self.lines, line)) {
            return;
        }
        let divider = self.divider_above(last_record).map_or("", |line| self.lines.text(line));
        self.lines.push(divider.to_owned(), None);
    }

    fn divider_above(&self, record: Part) -> Option<usize> {
        self.lines.above(record.0).next().filter(|&line| sections::is_divider(&self.lines, line))
    }

    fn next_number(&self) -> u64 {
        let number = |record: Part| {
            let text = self.lines.text(record.0).trim_start_matches(|c| is_space(c) || c == '[');
            text.split(|c: char| !c.is_ascii_digit()).next()?.parse::<u32>().ok()
        };
        self.records_from_end().filter_map(number).max().map_or(1, |highest| u64::from(highest) + 1)
    }

    /// Brings the count on an old trainer's third line up to date.
    fn count_members(&mut self, trainer: Part) {
        let count = self.members(trainer).len().to_string();
        if let Some(line) = self.head_line(trainer, 1) {
            self.set_column(line, TEAM_SIZE, &count).expect("a number fits one column");
        }
    }

    /// One of the two lines under an old trainer's first.
    fn head_line(&self, trainer: Part, index: usize) -> Option<usize> {
        self.lines.inside(trainer.0).filter(|&line| self.lines.has_content(line)).nth(index)
    }

    fn has_teams(&self) -> bool {
        matches!(self.layout, Layout::Trainers { .. })
    }

    fn shape(&self, part: Part) -> Result<Shape, EditError> {
        self.lines.starts(part.0).ok_or(EditError::BadPlace)
    }

    fn records_from_end(&self) -> impl Iterator<Item = Part> {
        let starts_record = |&line: &usize| self.lines.starts(line).is_some_and(|shape| !shape.is_member());
        self.lines.backwards().filter(starts_record).map(Part)
    }

    /// What names a record, as it would stand between brackets today.
    pub fn header(&self, record: Part) -> String {
        if self.shape(record).is_err() {
            return String::new();
        }
        let text = self.lines.text(record.0);
        let content = |line: usize| &self.lines.text(line)[self.row(line)];
        match (self.lines.parsed(record.0).body, &self.layout) {
            (_, Layout::Rows { .. }) => Column::new("", 1, 1).get(text).unwrap_or_default(),
            (_, Layout::Assignments { .. }) => text.split('=').next().unwrap_or_default().trim().to_owned(),
            (_, Layout::NumberedSections) => self.get(record, ID_KEY).unwrap_or_default(),
            (Body::Header { inside }, _) => inside.to_owned(),
            _ => format!("{},{}", content(record.0), self.head_line(record, 0).map_or("", content)),
        }
    }

    /// The line and the column of a field, if the part has columns and not entries.
    fn column(&self, part: Part, key: &str) -> Result<Option<(usize, Column)>, EditError> {
        let found = match (self.shape(part)?, &self.layout) {
            (Shape::Section | Shape::Member, _) => return Ok(None),
            (Shape::OldMember, _) => member_column(key).map(|column| (part.0, column)),
            (Shape::Row, Layout::Rows { columns, .. } | Layout::Assignments { columns }) => {
                columns.iter().find(|column| column.key == key).map(|&column| (part.0, column))
            }
            _ if key == TRAINER_ITEMS.key => self.head_line(part, 1).map(|line| (line, TRAINER_ITEMS)),
            _ => None,
        };
        found.map(Some).ok_or_else(|| EditError::NoColumn { key: key.to_owned() })
    }

    /// Where the cells are in a line.
    fn row(&self, line: usize) -> Range<usize> {
        let text = self.lines.text(line);
        let parsed = self.lines.parsed(line);
        let end = if self.keeps_hashes() {
            text.trim_end_matches(is_space).len()
        } else {
            text.len() - parsed.gap.len() - parsed.comment.len()
        };
        let start = match self.layout {
            Layout::Assignments { .. } => text[..end].find('=').map_or(end, |equals| equals + 1),
            _ => parsed.indent.len(),
        };
        start..end
    }

    /// Whether a `#` within a line is text, as it is in some old layouts.
    fn keeps_hashes(&self) -> bool {
        matches!(self.layout, Layout::Rows { keeps_hashes: true, .. })
    }

    fn set_column(&mut self, line: usize, column: Column, value: &str) -> Result<(), EditError> {
        let range = self.row(line);
        let mut text = self.lines.text(line).to_owned();
        let mut row = column.set(&text[range.clone()], value)?;
        // A member's row stops at its last value.
        if self.lines.starts(line) == Some(Shape::OldMember) && !text[range.clone()].ends_with(',') {
            row.truncate(row.trim_end_matches(',').len());
        }
        text.replace_range(range, &row);
        self.lines.rewrite(line, text);
        Ok(())
    }

    fn checked<'f>(
        &self,
        fields: &'f [(impl AsRef<str>, impl AsRef<str>)],
    ) -> Result<Vec<(&'f str, &'f str)>, EditError> {
        let mut checked = Vec::new();
        for (key, value) in fields {
            let value = value.as_ref().trim_matches(is_space);
            self.check_field(key.as_ref(), value)?;
            checked.push((key.as_ref(), value));
        }
        Ok(checked)
    }

    /// Fails unless the field would be read back as it is given.
    fn check_field(&self, key: &str, value: &str) -> Result<(), EditError> {
        self.check_text(value)?;
        if value.contains('#') && !self.keeps_hashes() {
            return Err(EditError::Hash);
        }
        if !key.chars().all(is_word) {
            return Err(EditError::Misspelt { text: key.to_owned() });
        }
        if key.is_empty() && !matches!(syntax::line(0, value).body, Body::Row(_)) {
            return Err(EditError::Misspelt { text: value.to_owned() });
        }
        Ok(())
    }

    fn check_text(&self, text: &str) -> Result<(), EditError> {
        if text.contains(['\r', '\n']) {
            return Err(EditError::LineBreak);
        }
        let is_lost = |character: &char| self.encoding.encode(&character.to_string()).is_none();
        match text.chars().filter(|character| !character.is_ascii()).find(is_lost) {
            Some(character) => Err(EditError::Unencodable { character }),
            None => Ok(()),
        }
    }
}

/// The parts of a header without their spaces, and without a trainer's version if that is 0.
fn header_parts(header: &str) -> Vec<String> {
    let mut parts: Vec<_> = cells::split(header).into_iter().map(|part| part.trim().to_owned()).collect();
    if parts.len() == 3 && parts[2].trim_start_matches('0').is_empty() {
        parts.pop();
    }
    parts
}

fn filled_row(mut row: String, columns: &[Column], fields: &[(&str, &str)]) -> Result<String, EditError> {
    for &(key, value) in fields {
        let column = columns.iter().find(|column| column.key == key);
        row = column.ok_or_else(|| EditError::NoColumn { key: key.to_owned() })?.set(&row, value)?;
    }
    match columns.iter().find(|column| column.is_required && column.get(&row).is_none()) {
        Some(column) => Err(EditError::NeedsValue { key: column.key.to_owned() }),
        None => Ok(row),
    }
}

fn member_row(fields: &[(&str, &str)]) -> Result<String, EditError> {
    let columns: Vec<_> = fields.iter().filter_map(|(key, _)| member_column(key)).collect();
    filled_row(String::new(), &columns, fields)
}
