//! The constant cells: lists, and the masks that say which IDs are in a set.

use rustc_hash::FxHashMap;

use super::Lowerer;
use super::build::{FALSE, any_bit, equal, int, known, or};
use crate::ir::Node;
use crate::{Cell, KindId};

/// A set of at most this many IDs is tested by comparing.
const FEW: usize = 2;

pub(super) struct Rom {
    pub cells: Vec<Cell>,
    lists: FxHashMap<Vec<Cell>, Cell>,
    sets: FxHashMap<(KindId, Vec<Cell>), (u32, Cell)>,
    /// For each kind, its newest column of masks and how many bits of it are taken.
    masks: FxHashMap<KindId, (u32, u32)>,
}

impl Rom {
    pub fn new() -> Self {
        // No list may start at 0, which has no negative.
        Self {
            cells: vec![0],
            lists: FxHashMap::default(),
            sets: FxHashMap::default(),
            masks: FxHashMap::default(),
        }
    }

    pub fn reserve(&mut self, count: usize) -> u32 {
        self.cells.resize(self.cells.len() + count, 0);
        (self.cells.len() - count) as u32
    }

    /// The address of a list, or of a map with these keys and values.
    pub fn list(&mut self, elements: &[Cell], values: &[Cell]) -> Cell {
        if elements.is_empty() {
            return 0;
        }
        let cells = [&[elements.len() as Cell], elements, values].concat();
        *self.lists.entry(cells).or_insert_with_key(|cells| {
            self.cells.extend(cells);
            -((self.cells.len() - cells.len()) as Cell)
        })
    }

    /// The elements of a constant list.
    pub fn elements(&self, list: &Node) -> Option<&[Cell]> {
        match known(list)? {
            0 => Some(&[]),
            address => {
                let start = usize::try_from(-address).ok()?;
                Some(&self.cells[start + 1..][..self.cells[start] as usize])
            }
        }
    }
}

impl Lowerer<'_, '_> {
    /// Whether `id`, which may be read twice, is one of `set`.
    pub(super) fn member(&mut self, kind: KindId, id: &Node, set: &[Cell]) -> Node {
        if set.len() <= FEW || known(id).is_some() {
            return set.iter().fold(FALSE, |test, &known| or(test, equal(id.clone(), int(known))));
        }
        let key = (kind, set.to_vec());
        let rom = &mut self.rom;
        let (column, mask) = rom.sets.get(&key).copied().unwrap_or_else(|| {
            let open = rom.masks.get(&kind).copied().filter(|(_, taken)| *taken < Cell::BITS);
            let (column, taken) =
                open.unwrap_or_else(|| (rom.reserve(self.decls.kinds[kind.index()].ids.len() + 1), 0));
            for &id in set {
                rom.cells[column as usize + id as usize] |= 1 << taken;
            }
            rom.masks.insert(kind, (column, taken + 1));
            rom.sets.insert(key, (column, 1 << taken));
            (column, 1 << taken)
        });
        any_bit(Node::Rom(Box::new(id.clone()), column), mask)
    }
}
