//! The letters that stand for a move's flags. Version 16 gave some of them new meanings.

use super::keys::pairs;
use super::row::{Row, items_lack_plurals};
use crate::context::{Context, Entry};
use crate::csv::Cell;
use crate::{FileId, Span};

/// Whether these moves, from `file`, have the letters of the versions before 16.
///
/// The moves themselves are the best sign: only the old `l` is found on a move that flies, and only the new
/// one on a move that puts to sleep. If they do not tell, the layout of the items does.
pub(super) fn are_oldest(moves: &[Row], file: FileId, cx: &Context) -> bool {
    let count_signs = |table: &str| {
        let shows_sign = |row: &&Row| {
            let letter = cx.conventions.old_name("Codes", table, row.move_column("FunctionCode"));
            letter.is_some_and(|letter| row.move_column("Flags").contains(letter))
        };
        moves.iter().filter(shows_sign).count()
    };
    let old_signs = count_signs("signs_of_flags_before_v16");
    let new_signs = count_signs("signs_of_flags_from_v16");
    if old_signs != new_signs {
        return old_signs > new_signs;
    }
    let layer = cx.layer(Span::new(file, 0, 0));
    let items = layer.and_then(|layer| layer.record_files.iter().find(|file| file.kind == "items"));
    items.is_some_and(|items| items_lack_plurals(items.file, cx))
}

/// One letter for each flag. Letters that later versions dropped are left out.
pub(super) fn flags<'a>(letters: Cell<'a>, are_oldest: bool, cx: &Context<'a>) -> Entry<'a> {
    let mut flags = Vec::new();
    // This splits the text after every character.
    for letter in letters.text.split_inclusive(|_| true) {
        let usual = cx.conventions.old_cell("Codes", "move_flags", letter);
        let oldest = cx.conventions.old_cell("Codes", "move_flags_before_v16", letter).filter(|_| are_oldest);
        // A game that states its own meaning for a letter has the last word, whichever table it uses.
        let meaning = usual.into_iter().chain(oldest).max_by_key(|cell| cx.sources.layer(cell.span.file));
        if let Some(meaning) = meaning {
            flags.extend(pairs(meaning.text).map(|(_, flag)| letters.reading(flag)));
        }
    }
    Entry::of_cells("Flags", letters, flags)
}
