//! Compiled rules, and the names by which a host finds its way around them.

mod conditions;

pub use conditions::ConditionBit;

use crate::aliases::{FormerNames, NO_OWNER, Sort};
use crate::backends::vm::{Code, CodeCache};
use crate::ir::{FuncId, Module};
use crate::layout::{Size, TableLayout};
use crate::merge::Ordered;
use crate::{Cell, Field, KindId, Message, MessageId, Mode, Rows, Shape, Site, SiteInfo, State, TableId};

/// Compiled rules. They never change, and any number of states and threads can share them.
pub struct Program {
    pub(crate) module: Module,
    pub(crate) sites: Vec<SiteInfo>,
    pub(crate) code: CodeCache,
    pub(crate) kinds: Ordered<String, Ids>,
    pub(crate) tables: Vec<TableLayout>,
    pub(crate) hooks: Ordered<String, ()>,
    pub(crate) messages: Ordered<String, Message>,
    pub(crate) former: FormerNames,
    /// The cells whose number the rules fix.
    pub(crate) fixed: usize,
    pub(crate) history: crate::recompile::History,
}

pub(crate) struct Ids {
    pub names: Ordered<Box<str>, Coverage>,
    /// How many of them the game has.
    pub present: usize,
}

impl Ids {
    /// Absent for `none`, since IDs count from 1.
    fn entry(&self, id: Cell) -> Option<(&str, Coverage)> {
        let index = usize::try_from(id).ok()?.checked_sub(1)?;
        let (name, coverage) = self.names.get_index(index)?;
        Some((name, *coverage))
    }
}

/// A hook that the host can fire. It takes the hook's passed roles, then its arguments, then its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Entry(pub(crate) FuncId);

/// What the rules say of one ID.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Coverage {
    /// It has no section.
    #[default]
    Missing,
    /// Its section says that it has nothing to do.
    Inert,
    /// It has a section.
    Defined,
}

/// The field that an address belongs to.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Location<'p> {
    /// The table.
    pub table: TableId,
    /// The row's address.
    pub row: Cell,
    /// The field's name. A condition's variable is `Condition.name`.
    pub name: &'p str,
    /// The field.
    pub field: Field,
    /// How far into the field it is. For a `per` field this is the ID. A list has its length at 0, and then
    /// its elements.
    pub within: Cell,
}

impl Program {
    /// What is at a site.
    pub fn site(&self, site: Site) -> &SiteInfo {
        &self.sites[site.0 as usize]
    }

    /// Every site, which includes every handler that is neither dormant nor switched off.
    pub fn sites(&self) -> impl Iterator<Item = (Site, &SiteInfo)> {
        (0..).map(Site).zip(&self.sites)
    }

    pub(crate) fn code(&self, mode: Mode, entry: Entry) -> &Code {
        self.code.get(&self.module, &self.sites, mode, entry)
    }

    /// The hook of this name.
    pub fn entry(&self, hook: &str) -> Option<Entry> {
        let hook = self.former.current(Sort::Hook, NO_OWNER, hook);
        self.hooks.get_index_of(hook).map(|index| Entry(FuncId(index as u32)))
    }

    /// The kind of this name.
    pub fn kind(&self, name: &str) -> Option<KindId> {
        self.kinds.get_index_of(name).map(|index| KindId(index as u32))
    }

    /// A kind's name.
    pub fn kind_name(&self, kind: KindId) -> &str {
        self.kinds.get_index(kind.index()).map_or("", |(name, _)| name)
    }

    /// The ID of this name, if the game has it.
    pub fn id(&self, kind: KindId, name: &str) -> Option<Cell> {
        self.any_id(kind, name).filter(|&id| id <= self.kinds[kind.index()].present as Cell)
    }

    /// The ID of this name or old name, even if it is only under `[Expects]`.
    pub(crate) fn any_id(&self, kind: KindId, name: &str) -> Option<Cell> {
        let name = self.former.current(Sort::Id, self.kind_name(kind), name);
        self.kinds[kind.index()].names.get_index_of(name).map(|index| index as Cell + 1)
    }

    /// An ID's name, unless it is `none`.
    pub fn id_name(&self, kind: KindId, id: Cell) -> Option<&str> {
        let (name, _) = self.kinds[kind.index()].entry(id)?;
        Some(name)
    }

    /// The IDs that the game has, with their names.
    pub fn ids(&self, kind: KindId) -> impl Iterator<Item = (Cell, &str)> {
        let ids = &self.kinds[kind.index()];
        (1..).zip(ids.names.keys().take(ids.present).map(|name| &**name))
    }

    /// Whether an ID has a section.
    pub fn coverage(&self, kind: KindId, id: Cell) -> Coverage {
        self.kinds[kind.index()].entry(id).map_or(Coverage::Missing, |(_, coverage)| coverage)
    }

    /// The message of this name. One that only translates a name of the game's is left out, since it must not
    /// stand in for that name: see [`translated_name`](Self::translated_name).
    pub fn message_named(&self, name: &str) -> Option<MessageId> {
        let name = self.former.current(Sort::Message, NO_OWNER, name);
        let (index, _, message) = self.messages.get_full(name)?;
        (!message.only_translates_name).then_some(MessageId(index as u32))
    }

    /// What the message `Kind_ID` calls an ID in exactly this language.
    pub fn translated_name(&self, kind: &str, id: &str, language: &str) -> Option<String> {
        let message =
            self.messages.get(&format!("{kind}_{id}")).filter(|message| message.speaks(language))?;
        Some(message.word(language, &[], |_, _| String::new()))
    }

    /// A message's parameters and wording.
    pub fn message(&self, id: MessageId) -> &Message {
        &self.messages[id.index()]
    }

    /// Every message.
    pub fn messages(&self) -> impl Iterator<Item = &Message> {
        self.messages.values()
    }

    /// The table of this name.
    pub fn table(&self, name: &str) -> Option<TableId> {
        self.tables.iter().position(|table| table.name == name).map(|index| TableId(index as u32))
    }

    /// A table's name.
    pub fn table_name(&self, table: TableId) -> &str {
        &self.tables[table.index()].name
    }

    /// The field of this name, or the one that had this name before the rules renamed it.
    pub fn field(&self, table: TableId, name: &str) -> Option<Field> {
        let layout = &self.tables[table.index()];
        if let Some(&field) = layout.fields.get(name) {
            return Some(field);
        }
        let Some((condition, variable)) = name.split_once('.') else {
            return layout.fields.get(self.former.current(Sort::Field, &layout.name, name)).copied();
        };
        let condition = self.former.current(Sort::Id, "Condition", condition);
        let variable = self.former.current(Sort::Field, condition, variable);
        layout.fields.get(&format!("{condition}.{variable}")).copied()
    }

    /// Every field of a table, with its name. A condition's variable is `Condition.name`.
    pub fn named_fields(&self, table: TableId) -> impl Iterator<Item = (&str, Field)> {
        self.tables[table.index()].fields.iter().map(|(name, &field)| (name.as_str(), field))
    }

    /// The rows that a table has in a state of this program.
    #[inline]
    pub fn rows(&self, cells: &[Cell], table: TableId) -> Rows {
        self.tables[table.index()].rows(cells)
    }

    pub(crate) fn width(&self, field: Field) -> usize {
        match field.shape {
            Shape::One => 1,
            Shape::List(bound) => bound as usize + 1,
            Shape::Per(kind) => self.kinds[kind.index()].names.len() + 1,
        }
    }

    /// The field that holds the cell at `address`.
    pub fn locate(&self, cells: &[Cell], address: Cell) -> Option<Location<'_>> {
        (0..self.tables.len() as u32).find_map(|table| self.locate_in(TableId(table), cells, address))
    }

    fn locate_in(&self, table: TableId, cells: &[Cell], address: Cell) -> Option<Location<'_>> {
        let layout = &self.tables[table.index()];
        let rows = layout.rows(cells);
        let row = rows.get(rows.index_of(address)?);
        // Fields are in the order of their offsets.
        let after = layout.fields.partition_point(|_, field| field.address(row) as Cell <= address);
        let (name, &field) = layout.fields.get_index(after.checked_sub(1)?)?;
        let within = address - field.address(row) as Cell;
        // Past the last field are the condition bits.
        if within as usize >= self.width(field) {
            return None;
        }
        Some(Location { table, row, name, field, within })
    }

    /// A state in which every field has its default. The host's tables get these numbers of rows, or none.
    pub fn new_state(&self, sizes: &[(TableId, usize)]) -> State {
        let mut cells = vec![0; self.fixed];
        for (index, layout) in self.tables.iter().enumerate() {
            let (base, count) = match layout.size {
                Size::Fixed { rows, base } => (base as usize, rows as usize),
                Size::Per(owner, _) => (cells.len(), self.rows(&cells, owner).len()),
                Size::Host => {
                    let asked = sizes.iter().find(|(table, _)| table.index() == index);
                    (cells.len(), asked.map_or(0, |(_, rows)| *rows))
                }
            };
            cells.resize(cells.len().max(base + count * layout.stride as usize), 0);
            cells[layout.header as usize..][..2].copy_from_slice(&[base as Cell, count as Cell]);
            for (at, row) in layout.rows(&cells).iter().enumerate() {
                for &(offset, value) in &layout.defaults {
                    cells[row as usize + offset as usize] = value;
                }
                if let Size::Per(owner, link) = layout.size {
                    let owner_row = self.rows(&cells, owner).get(at);
                    cells[owner_row as usize + link as usize] = row;
                }
            }
        }
        State::new(cells)
    }
}
