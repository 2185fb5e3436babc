//! Tells where the game's data went in the ROM, so that a changed value can be put there without compiling.

use super::{Lazy, Lowerer};
use crate::Cell;
use crate::declare::Type;

/// A column of the ROM that a [`Column`](crate::Column) of the game filled.
pub(crate) struct GameColumn {
    pub kind: String,
    pub name: String,
    /// Where it starts, which is with the place of `none`.
    pub start: usize,
    /// How many IDs the game has.
    pub id_count: usize,
    /// For a `per` property, how many cells each ID has.
    pub line_size: Option<usize>,
    /// The IDs whose value is not only here, or is not the game's: the code has it, or the rules may have set it.
    pub entangled: Vec<Cell>,
}

impl Lowerer<'_, '_> {
    /// Every column of the game that the rules use.
    pub(super) fn game_columns(&self) -> Vec<GameColumn> {
        let mut found = Vec::new();
        for (&(kind, index), column) in &self.columns {
            let ids = &self.decls.kinds[kind.index()];
            let property = &ids.properties[index];
            let (&Lazy::Done(start), Some(_)) = (column, ids.game_column(property.name.text)) else {
                continue;
            };

            let read = self.rom.read_at_load.iter().filter(|(column, _)| *column == start);
            let mut entangled: Vec<Cell> = read.map(|(_, id)| *id).collect();
            entangled.extend(property.values.iter().map(|(id, _)| *id));
            if property.decl.flag.is_some() || property.decl.key.is_some() {
                entangled.extend(1..=ids.present as Cell);
            }
            let line_size = match property.ty {
                Type::Per(key, _) => Some(self.decls.width(key)),
                _ => None,
            };
            let name = property.name.text.to_owned();
            found.push(GameColumn {
                kind: ids.name.to_owned(),
                name,
                start: start as usize,
                id_count: ids.present,
                line_size,
                entangled,
            });
        }
        found
    }
}
