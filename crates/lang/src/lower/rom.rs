//! The ROM, which holds the constant cells: lists, properties, and the masks that say which IDs are in a set.
//!
//! `b.ability has Trait` asks whether an ID is one of many. Each such set gets one bit in a column that has a
//! cell for every ID of the kind, so the test is one read and one mask, however large the set is.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Lowerer;
use super::build::{EMPTY_LIST, any_bit, equals_any, known};
use crate::ir::Node;
use crate::{Cell, KindId};

/// A set of at most this many IDs is tested by comparing.
const FEW: usize = 2;

pub(super) struct Rom {
    pub cells: Vec<Cell>,
    /// Each column and ID whose value was put into the code, or may have been.
    pub read_at_load: Vec<(u32, Cell)>,
    /// Where each list starts, by its hash, so that equal lists share their cells.
    lists: FxHashMap<u64, usize>,
    sets: FxHashMap<(KindId, Vec<Cell>), SetBit>,
    /// For each kind, the bit that its newest set took.
    newest: FxHashMap<KindId, SetBit>,
}

/// Where a set of IDs is marked.
#[derive(Clone, Copy)]
struct SetBit {
    column: u32,
    bit: u32,
}

impl Rom {
    pub fn new() -> Self {
        // No list may start at 0, which has no negative.
        Self {
            cells: vec![0],
            read_at_load: Vec::new(),
            lists: FxHashMap::default(),
            sets: FxHashMap::default(),
            newest: FxHashMap::default(),
        }
    }

    /// Adds `count` cells of 0, and returns where they start.
    pub fn reserve(&mut self, count: usize) -> u32 {
        let start = self.cells.len();
        self.cells.resize(start + count, 0);
        start as u32
    }

    /// The address of a list, or of a map with these keys and values. It is negative, as is any in the ROM.
    pub fn list(&mut self, elements: &[Cell], values: &[Cell]) -> Cell {
        if elements.is_empty() {
            return 0;
        }
        let start = self.cells.len();
        self.cells.push(elements.len() as Cell);
        self.cells.extend(elements);
        self.cells.extend(values);
        let list = &self.cells[start..];
        let first = *self.lists.entry(FxBuildHasher.hash_one(list)).or_insert(start);
        if first < start && self.cells[first..start].starts_with(list) {
            self.cells.truncate(start);
            return -(first as Cell);
        }
        -(start as Cell)
    }

    /// The elements of a constant list.
    pub fn elements(&self, list: &Node) -> Option<&[Cell]> {
        if *list == EMPTY_LIST {
            return Some(&[]);
        }
        let start = usize::try_from(-known(list)?).ok()?;
        let length = self.cells[start] as usize;
        Some(&self.cells[start + 1..][..length])
    }

    /// The bit that marks `set`. A new column has `width` cells.
    fn bit_of(&mut self, kind: KindId, width: usize, set: &[Cell]) -> SetBit {
        let key = (kind, set.to_vec());
        if let Some(&place) = self.sets.get(&key) {
            return place;
        }
        let place = match self.newest.get(&kind) {
            Some(&SetBit { column, bit }) if bit + 1 < Cell::BITS => SetBit { column, bit: bit + 1 },
            _ => SetBit { column: self.reserve(width), bit: 0 },
        };
        for &id in set {
            self.cells[place.column as usize + id as usize] |= 1 << place.bit;
        }
        self.newest.insert(kind, place);
        self.sets.insert(key, place);
        place
    }
}

impl Lowerer<'_, '_> {
    /// Whether `id`, which may be read twice, is one of `set`.
    pub(super) fn member(&mut self, kind: KindId, id: &Node, set: &[Cell]) -> Node {
        if set.len() <= FEW || known(id).is_some() {
            return equals_any(id, set);
        }
        let SetBit { column, bit } = self.rom.bit_of(kind, self.decls.width(kind), set);
        any_bit(Node::Rom(Box::new(id.clone()), column), 1 << bit)
    }
}
