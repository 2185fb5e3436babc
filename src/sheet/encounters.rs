//! Writes a changed cell of encounters back to a map's rows.
//!
//! - A cell has the slots as the game uses them: sorted, with equal ones added up. The file may have them otherwise,
//!   so only the rows of the slots that changed are touched.
//! - The editor matches rows by their places. So each removal is a step of its own, and no comment moves to another row.

use std::ops::Range;

use rulepack_pbs::write::encounter_rows;

/// What becomes of the written slots of one type.
struct Changes {
    /// The new text of each, or `None` if it goes.
    slots: Vec<Option<String>>,
    added: Vec<String>,
}

/// A map's rows after each step that changes one type from `old` to `new`. Each is a chance, and then the slots.
pub(super) fn steps(
    rows: &[String],
    encounter_type: &str,
    old: &[String],
    new: &[String],
) -> Vec<Vec<String>> {
    let range = block_of(rows, encounter_type);
    let with_block = |block: &[String]| [&rows[..range.start], block, &rows[range.end..]].concat();
    let written = &rows[range.clone()];
    let afresh = encounter_rows(encounter_type, new);
    let Some(Changes { slots, added }) = changes(written, old, new) else { return vec![with_block(&afresh)] };

    let heading = if old[0] == new[0] { &written[0] } else { &afresh[0] };
    let mut block = vec![heading.clone()];
    block.extend(slots.iter().zip(&written[1..]).map(|(slot, row)| slot.as_ref().unwrap_or(row).clone()));
    let mut steps = vec![with_block(&block)];
    for place in (0..slots.len()).rev().filter(|&place| slots[place].is_none()) {
        block.remove(1 + place);
        steps.push(with_block(&block));
    }
    block.extend(added);
    steps.push(with_block(&block));
    steps
}

/// Where a type's heading and slots are. If it has none, that is an empty range at the end.
fn block_of(rows: &[String], encounter_type: &str) -> Range<usize> {
    let is_its_heading =
        |row: &String| row.split(',').next().is_some_and(|name| name.trim() == encounter_type);
    let is_slot = |row: &&String| row.starts_with(|letter: char| letter.is_ascii_digit());
    match rows.iter().rposition(is_its_heading) {
        Some(start) => start..start + 1 + rows[start + 1..].iter().take_while(is_slot).count(),
        None => rows.len()..rows.len(),
    }
}

/// There are none if the whole block comes or goes, or if a slot that went is not among those written.
fn changes(written: &[String], old: &[String], new: &[String]) -> Option<Changes> {
    let written = written.get(1..)?;
    let mut added = new.get(1..)?.to_vec();
    let mut gone = Vec::new();
    for slot in old.get(1..)? {
        match added.iter().position(|other| other == slot) {
            Some(same) => _ = added.remove(same),
            None => gone.push(creature_of(slot)),
        }
    }

    let stays = |row: &String| (!gone.contains(&creature_of(row))).then(|| row.clone());
    let mut slots: Vec<_> = written.iter().map(stays).collect();
    let mut free_places = Vec::new();
    for creature in &gone {
        let place = written.iter().position(|row| creature_of(row) == *creature)?;
        // A new slot of the same species is this one, edited.
        match added.iter().position(|slot| creature_of(slot).first() == creature.first()) {
            Some(edited) => slots[place] = Some(added.remove(edited)),
            None => free_places.push(place),
        }
    }
    let mut added = added.into_iter();
    for place in free_places {
        slots[place] = added.next();
    }
    Some(Changes { slots, added: added.collect() })
}

/// The species and the levels of a slot, however it is spelt.
fn creature_of(slot: &str) -> Vec<String> {
    let mut cells: Vec<_> = slot.split(',').skip(1).map(|cell| cell.trim().to_uppercase()).collect();
    // The highest level may be left out if it is the lowest.
    cells.dedup();
    cells
}
