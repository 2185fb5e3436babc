//! Writes a changed cell of encounters back to a map's rows.
//!
//! - A cell has the slots as the game uses them: sorted, with equal ones added up. The file may have them otherwise,
//!   so only the rows of the slots that changed are touched.

use rulepack_pbs::write::encounter_rows;

/// A map's rows, with the values of one type changed from `old` to `new`. Each is a chance, and then the slots.
pub(super) fn with_block(
    mut rows: Vec<String>,
    encounter_type: &str,
    old: &[String],
    new: &[String],
) -> Vec<String> {
    let is_its_heading =
        |row: &String| row.split(',').next().is_some_and(|name| name.trim() == encounter_type);
    let is_slot = |row: &&String| row.starts_with(|letter: char| letter.is_ascii_digit());
    let start = rows.iter().rposition(is_its_heading).unwrap_or(rows.len());
    let length =
        rows[start..].split_first().map_or(0, |(_, rest)| 1 + rest.iter().take_while(is_slot).count());
    let written = &rows[start..start + length];

    let mut block = encounter_rows(encounter_type, new);
    if !written.is_empty() && !old.is_empty() && !new.is_empty() {
        if old[0] == new[0] {
            block[0].clone_from(&written[0]);
        }
        if let Some(slots) = changed_slots(&written[1..], &old[1..], &new[1..]) {
            block.splice(1.., slots);
        }
    }
    rows.splice(start..start + length, block);
    rows
}

/// The written rows, after the changes from `old` to `new`. There are none if a slot that went cannot be found.
fn changed_slots(written: &[String], old: &[String], new: &[String]) -> Option<Vec<String>> {
    let mut added = new.to_vec();
    let mut gone = Vec::new();
    for slot in old {
        match added.iter().position(|other| other == slot) {
            Some(same) => _ = added.remove(same),
            None => gone.push(creature_of(slot)),
        }
    }

    let stays = |row: &String| (!gone.contains(&creature_of(row))).then(|| row.clone());
    let mut rows: Vec<_> = written.iter().map(stays).collect();
    for creature in &gone {
        let place = written.iter().position(|row| creature_of(row) == *creature)?;
        // A slot of the same species is this one, edited. Any other just takes its place.
        let same_species = added.iter().position(|slot| creature_of(slot).first() == creature.first());
        if !added.is_empty() {
            rows[place] = Some(added.remove(same_species.unwrap_or(0)));
        }
    }
    Some(rows.into_iter().flatten().chain(added).collect())
}

/// The species and the levels of a slot, however it is spelt.
fn creature_of(slot: &str) -> Vec<String> {
    let mut cells: Vec<_> = slot.split(',').skip(1).map(|cell| cell.trim().to_uppercase()).collect();
    // The highest level may be left out if it is the lowest.
    cells.dedup();
    cells
}
