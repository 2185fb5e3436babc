//! Finds rows in a battle's state, and names what is in them.

use std::ops::Deref;

use rulepack_lang::{Cell, Field, Rows, TableId, Ty};

use super::{Layout, MemberRef, Outcome};
use crate::Rules;

/// A battle's cells with the rules that lay them out. It dereferences to the [`Layout`].
#[derive(Clone, Copy)]
pub(crate) struct Board<'a> {
    pub rules: &'a Rules,
    pub cells: &'a [Cell],
}

impl Deref for Board<'_> {
    type Target = Layout;

    fn deref(&self) -> &Layout {
        &self.rules.battle
    }
}

impl<'a> Board<'a> {
    #[inline]
    pub fn rows(self, table: TableId) -> Rows {
        self.rules.program().rows(self.cells, table)
    }

    #[inline]
    pub fn get(self, field: Field, row: Cell) -> Cell {
        field.get(self.cells, row)
    }

    #[inline]
    pub fn is(self, field: Field, row: Cell) -> bool {
        self.get(field, row) != 0
    }

    #[inline]
    pub fn list(self, field: Field, row: Cell) -> &'a [Cell] {
        field.list(self.cells, row)
    }

    /// The name of the ID in a field, unless it is `none`.
    pub fn name(self, field: Field, row: Cell) -> Option<String> {
        self.id_name(field, self.get(field, row))
    }

    /// As [`name`](Self::name), without making a string.
    pub fn borrowed_name(self, field: Field, row: Cell) -> Option<&'a str> {
        self.borrowed_id_name(field, self.get(field, row))
    }

    /// The name of an ID of the field's kind.
    pub fn id_name(self, field: Field, id: Cell) -> Option<String> {
        self.borrowed_id_name(field, id).map(String::from)
    }

    fn borrowed_id_name(self, field: Field, id: Cell) -> Option<&'a str> {
        let Ty::Id(kind) = field.ty else { return None };
        self.rules.program().id_name(kind, id)
    }

    #[inline]
    pub fn field_row(self) -> Cell {
        self.rows(self.field.table).get(0)
    }

    #[inline]
    pub fn side_row(self, side: usize) -> Cell {
        self.rows(self.side.table).get(side)
    }

    pub fn party(self, side: usize) -> &'a [Cell] {
        self.list(self.side.party, self.side_row(side))
    }

    #[inline]
    pub fn slots(self, side: usize) -> &'a [Cell] {
        self.list(self.side.slots, self.side_row(side))
    }

    /// The slot at a position, or 0.
    pub fn slot_at(self, position: usize) -> Cell {
        self.slots(position % 2).get(position / 2).copied().unwrap_or(0)
    }

    /// The battler at a position, or 0.
    pub fn battler_at(self, position: usize) -> Cell {
        self.get(self.slot.battler, self.slot_at(position))
    }

    pub fn position(self, slot: Cell) -> usize {
        self.get(self.slot.position, slot) as usize
    }

    /// The side and the party index of a row of `Member`. Row 0, which is `none`, has neither.
    pub fn member_ref(self, member: Cell) -> Option<MemberRef> {
        // Every step asks whom each battler looks like, which is mostly nobody.
        if member == 0 {
            return None;
        }
        for side in 0..2 {
            if let Some(index) = self.party(side).iter().position(|&row| row == member) {
                return Some(MemberRef { side, index });
            }
        }
        None
    }

    #[inline]
    pub fn outcome(self) -> Option<Outcome> {
        let known = &self.rules.battle.outcomes;
        Some(match self.get(self.field.outcome, self.field_row()) {
            0 => return None,
            id if id == known.win => Outcome::Win,
            id if id == known.loss => Outcome::Loss,
            id if id == known.caught => Outcome::Caught,
            id if id == known.fled => Outcome::Fled,
            _ => Outcome::Draw,
        })
    }
}
