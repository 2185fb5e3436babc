//! Tells a file's layout as reading does, and finds where its records and members start.

use super::cells::{Column, REST};
use super::lines::{Lines, Shape};
use crate::csv::Cell;
use crate::read::legacy::{
    ITEM_COLUMNS, MEMBER_COLUMNS, MOVE_COLUMNS, NUMBER_AND_ID, Need, OTHER_COLUMNS, Row,
    TRAINER_TYPE_COLUMNS, has_old_layout, most_rows,
};
use crate::syntax::Body;
use crate::{FileId, Version};

/// The key that starts a team member.
pub(super) const MEMBER_KEY: &str = "Pokemon";

/// The key that holds the ID of a section whose header is a number.
pub(super) const ID_KEY: &str = "InternalName";

/// The third line of an old trainer: how many members it has, and its items.
pub(super) const TEAM_SIZE: Column = Column::new("", 0, 1);
pub(super) const TRAINER_ITEMS: Column = Column::new("Items", 1, REST);

#[derive(Clone, Debug)]
pub(super) enum Layout {
    /// `[ID]`, and entries or rows.
    Sections,
    /// `[number]`, with the ID in an entry.
    NumberedSections,
    /// Sections with members, which may be mixed with trainers of the old layout.
    Trainers { is_all_old: bool },
    /// `number,ID,values`.
    Rows { columns: Vec<Column>, keeps_hashes: bool },
    /// `ID = values`.
    Assignments { columns: Vec<Column> },
}

impl Layout {
    /// `kind` is today's name for the file, without `.txt`.
    pub fn of(kind: &str, version: Option<Version>, text: &str, lines: &Lines) -> Self {
        let is_old = has_old_layout(kind, text);
        match kind {
            "trainers" => Self::Trainers { is_all_old: is_old },
            "pokemon" | "types" if is_old => Self::NumberedSections,
            "moves" | "items" | "abilities" | "trainer_types" | "ribbons" if is_old => {
                let keeps_hashes =
                    kind == "items" || kind == "trainer_types" && version == Some(Version::V19);
                Self::Rows { columns: row_columns(kind, lines), keeps_hashes }
            }
            "berry_plants" if is_old => {
                let hours = Column::new("HoursPerStage", 0, 1);
                let drying = Column::new("DryingPerHour", 1, 1);
                Self::Assignments { columns: vec![hours, drying, Column::new("Yield", 2, REST)] }
            }
            "shadow_pokemon" if is_old => Self::Assignments { columns: vec![Column::new("Moves", 0, REST)] },
            _ => Self::Sections,
        }
    }

    /// Notes what starts on each line.
    pub fn mark(&self, lines: &mut Lines) {
        let with_content: Vec<_> = lines.all().filter(|&line| lines.has_content(line)).collect();
        let has_teams = matches!(self, Self::Trainers { .. });
        let mut is_in_old_trainer = false;
        let mut rest = with_content.into_iter();
        while let Some(line) = rest.next() {
            let shape = match lines.parsed(line).body {
                _ if matches!(self, Self::Rows { .. } | Self::Assignments { .. }) => Shape::Row,
                Body::Header { .. } => Shape::Section,
                Body::Entry { key: MEMBER_KEY, .. } if has_teams => Shape::Member,
                Body::Row(row) if is_in_old_trainer && row.contains(',') => Shape::OldMember,
                Body::Row(row) if has_teams && cell(row).is_id_in(Version::V18) => {
                    // The lines of its name and of its items start nothing, whatever they look like.
                    rest.nth(1);
                    Shape::OldTrainer
                }
                _ => continue,
            };
            is_in_old_trainer = matches!(shape, Shape::OldTrainer | Shape::OldMember);
            lines.mark(line, shape);
        }
    }
}

fn cell(text: &str) -> Cell<'_> {
    Cell::new(text, FileId::default(), 0)
}

fn row_columns(kind: &str, lines: &Lines) -> Vec<Column> {
    let with_content = lines.all().filter(|&line| lines.has_content(line));
    let rows: Vec<_> = with_content.map(|line| Row::new(cell(lines.text(line)))).collect();
    let mut listed = match kind {
        "moves" => MOVE_COLUMNS,
        "items" => ITEM_COLUMNS,
        "trainer_types" => TRAINER_TYPE_COLUMNS,
        _ => OTHER_COLUMNS,
    }
    .to_vec();
    // One bare word stands before the description, where other games have the description itself.
    let names_contest = |row: &Row| {
        let word = cell(row.move_column("ContestType"));
        word.is_id() && !row.move_column("Description").is_empty()
    };
    if kind == "moves" && !most_rows(&rows, names_contest) {
        listed.retain(|(key, _)| *key != "ContestType");
    }
    if kind == "items" && most_rows(&rows, |row| row.lacks_plural()) {
        listed.retain(|(key, _)| *key != "NamePlural");
    }
    let mut columns = Vec::new();
    for (index, (key, need)) in listed.into_iter().enumerate() {
        let is_required = need == Need::Required;
        columns.push(Column { is_required, ..Column::new(key, NUMBER_AND_ID + index, 1) });
    }
    columns
}

/// Where a field is in the row of an old trainer's member.
pub(super) fn member_column(key: &str) -> Option<Column> {
    let species_and_level = Column { is_required: true, ..Column::new(MEMBER_KEY, 0, 2) };
    if key == MEMBER_KEY {
        return Some(species_and_level);
    }
    let index = MEMBER_COLUMNS.iter().position(|&column| column == key)?;
    let width = MEMBER_COLUMNS.iter().filter(|&&column| column == key).count();
    Some(Column::new(MEMBER_COLUMNS[index], species_and_level.width + index, width))
}

/// The keys of that row, in order.
pub(super) fn member_keys() -> Vec<&'static str> {
    let mut keys = vec![MEMBER_KEY];
    keys.extend(MEMBER_COLUMNS);
    keys.dedup();
    keys
}
