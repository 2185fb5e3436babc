//! The columns of the old layouts that have a row of `number,ID,...` for each record.

use crate::FileId;
use crate::context::Context;
use crate::csv::Cell;
use crate::read::section;

/// Whether the game's compiler lets a column be empty or left out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Need {
    Required,
    Optional,
}
use Need::{Optional, Required};

/// A column after the number and the ID, by today's key.
pub(crate) type Column = (&'static str, Need);

pub(crate) const MOVE_COLUMNS: &[Column] = &[
    ("Name", Optional),
    ("FunctionCode", Optional),
    ("Power", Required),
    ("Type", Required),
    ("Category", Required),
    ("Accuracy", Required),
    ("TotalPP", Required),
    ("EffectChance", Required),
    ("Target", Required),
    ("Priority", Required),
    ("Flags", Optional),
    ("ContestType", Optional),
    ("Description", Optional),
];

pub(crate) const ITEM_COLUMNS: &[Column] = &[
    ("Name", Optional),
    ("NamePlural", Optional),
    ("Pocket", Required),
    ("Price", Required),
    ("Description", Optional),
    ("FieldUse", Required),
    ("BattleUse", Required),
    ("Flags", Optional),
    ("Move", Optional),
];

pub(crate) const TRAINER_TYPE_COLUMNS: &[Column] = &[
    ("Name", Optional),
    ("BaseMoney", Optional),
    ("BattleBGM", Optional),
    ("VictoryBGM", Optional),
    ("IntroBGM", Optional),
    ("Gender", Optional),
    ("SkillLevel", Optional),
    ("SkillCode", Optional),
];

pub(crate) const OTHER_COLUMNS: &[Column] = &[("Name", Optional), ("Description", Optional)];

/// How many columns come before those above.
pub(crate) const NUMBER_AND_ID: usize = 2;

/// A line, and the same split at its commas.
pub(crate) struct Row<'a> {
    pub whole: Cell<'a>,
    pub cells: Vec<Cell<'a>>,
}

impl<'a> Row<'a> {
    pub fn new(whole: Cell<'a>) -> Self {
        Self { whole, cells: whole.split() }
    }

    /// The text of a column of a move's row, up to its flags. Later columns differ from game to game.
    pub fn move_column(&self, key: &str) -> &'a str {
        let position = MOVE_COLUMNS.iter().position(|(name, _)| *name == key);
        position.and_then(|at| self.cells.get(NUMBER_AND_ID + at)).map_or("", |cell| cell.text)
    }

    /// Whether this is an item's row with the pocket where later versions have the plural.
    pub fn lacks_plural(&self) -> bool {
        matches!(self.cells.get(3..6), Some([pocket, _, after]) if pocket.is_digits() && !after.is_digits())
    }
}

pub(crate) fn most_rows(rows: &[Row], test: impl Fn(&Row) -> bool) -> bool {
    rows.iter().filter(|row| test(row)).count() * 2 > rows.len()
}

/// Whether a file of items has the layout from before version 16.
pub(crate) fn items_lack_plurals(file: FileId, cx: &Context) -> bool {
    let rows: Vec<_> = section::rows(cx.sources.text(file), file).map(Row::new).collect();
    most_rows(&rows, |row| row.lacks_plural())
}
