//! Reads each kind of file in a game's `Data` folder, and writes a file of events again.

use std::collections::BTreeMap;
use std::ops::Range;

use marshal_rs::{Arena, ValueRef};

use crate::events::{Event, Script};
use crate::reader::{MapError, Reader, number};

fn load(bytes: &[u8]) -> Result<Arena<'_>, MapError> {
    marshal_rs::load(bytes).map_err(|_| MapError::Damaged)
}

/// The events of a `MapNNN.rxdata` or of `CommonEvents.rxdata`, sorted by number.
pub fn read_events(bytes: &[u8]) -> Result<Vec<Event>, MapError> {
    let arena = load(bytes)?;
    Reader::new(bytes.len()).events(ValueRef::root(&arena))
}

/// The name of each map in `MapInfos.rxdata`, by number.
pub fn read_map_names(bytes: &[u8]) -> Result<BTreeMap<u32, String>, MapError> {
    let arena = load(bytes)?;
    let mut reader = Reader::new(bytes.len());
    let mut names = BTreeMap::new();
    for (key, info) in ValueRef::root(&arena).entries() {
        let id = number(Some(key)).ok_or(MapError::OtherContents)?;
        let name = reader.visit(info)?.get("@name");
        names.insert(id, reader.script([name])?.text().to_owned());
    }
    Ok(names)
}

/// The map that a new game starts on, from `System.rxdata`.
pub fn read_start_map(bytes: &[u8]) -> Result<u32, MapError> {
    let arena = load(bytes)?;
    number(ValueRef::root(&arena).get("@start_map_id")).ok_or(MapError::OtherContents)
}

/// A file of events with some of its text replaced, and every other value as it was.
///
/// Each edit is a script that [`read_events`] found in the same `bytes`, a part of one of its lines, and the new text.
/// An edit that overlaps a later one, or that spans two lines, is left out.
pub fn rewrite_events(bytes: &[u8], edits: &[(&Script, Range<usize>, &str)]) -> Result<Vec<u8>, MapError> {
    let mut arena = load(bytes)?;
    // Several commands can share one string, and would then each give the same edit.
    let mut by_place = BTreeMap::new();
    for (script, range, new) in edits {
        let lines_before = script.lines.partition_point(|&(start, _)| start <= range.start);
        let Some(&(start, string)) = script.lines[..lines_before].last() else { continue };
        by_place.insert((string, range.start - start), (range.len(), *new));
    }
    // From the end, so that each edit leaves the offsets of the rest as they are.
    let mut later = None;
    for (&(string, start), &(length, new)) in by_place.iter().rev() {
        let old = arena.contains(string).then(|| ValueRef::new(&arena, string).as_bytes());
        let mut content = old.flatten().ok_or(MapError::OtherContents)?.to_vec();
        let room = match later {
            Some((later_string, later_start)) if later_string == string => later_start,
            _ => content.len(),
        };
        if start + length > room {
            continue;
        }
        content.splice(start..start + length, new.bytes());
        // A string of Ruby 1.8 has no encoding, and each of these two leaves the other sort alone.
        if arena.set_str_content(string, content.clone()).is_none() {
            arena.set_bytes_content(string, content);
        }
        later = Some((string, start));
    }
    Ok(marshal_rs::dump(&arena))
}
