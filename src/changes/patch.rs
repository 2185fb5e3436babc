//! Writes a unified diff of two files' bytes.
//!
//! - Only `\n` ends a line, as in Git. A carriage return or a byte order mark is part of its line.

use std::ops::Range;

use similar::{Algorithm, ChangeTag, capture_diff_slices, group_diff_ops};

/// How many unchanged lines are shown around a change.
const CONTEXT_LINES: usize = 2;

/// `before` is `None` for a new file.
pub(super) fn unified(path: &str, before: Option<&[u8]>, after: &[u8]) -> Vec<u8> {
    let old_lines = lines(before.unwrap_or_default());
    let new_lines = lines(after);
    let name = header_name(path);
    let old_name = if before.is_some() { &name } else { "/dev/null" };
    let mut patch = format!("--- {old_name}\n+++ {name}\n").into_bytes();
    // Patience goes from one unique line, such as a header, to the next, so many fixes in a large file stay quick.
    let steps = capture_diff_slices(Algorithm::Patience, &old_lines, &new_lines);
    for hunk in group_diff_ops(steps, CONTEXT_LINES) {
        let (Some(first), Some(last)) = (hunk.first(), hunk.last()) else { continue };
        let old_range = hunk_range(first.old_range().start..last.old_range().end);
        let new_range = hunk_range(first.new_range().start..last.new_range().end);
        patch.extend(format!("@@ -{old_range} +{new_range} @@\n").bytes());
        for change in hunk.iter().flat_map(|step| step.iter_changes(&old_lines, &new_lines)) {
            patch.push(match change.tag() {
                ChangeTag::Equal => b' ',
                ChangeTag::Delete => b'-',
                ChangeTag::Insert => b'+',
            });
            patch.extend(change.value());
            if !change.value().ends_with(b"\n") {
                patch.extend(b"\n\\ No newline at end of file\n");
            }
        }
    }
    patch
}

/// A move, as Git writes it.
pub(super) fn moved(from: &str, to: &str) -> Vec<u8> {
    let name = |path: &str| header_name(path).trim_end_matches('\t').to_owned();
    // Git takes the first part off the paths of the first line only.
    let bare = |path: &str| name(path.strip_prefix("./").unwrap_or(path));
    let first_line = format!("diff --git {} {}", name(from), name(to));
    format!("{first_line}\nrename from {}\nrename to {}\n", bare(from), bare(to)).into_bytes()
}

fn lines(bytes: &[u8]) -> Vec<&[u8]> {
    bytes.split_inclusive(|&byte| byte == b'\n').collect()
}

/// The first line, counted from 1, and how many there are. An empty range is named by the line before it.
fn hunk_range(lines: Range<usize>) -> String {
    match lines.len() {
        0 => format!("{},0", lines.start),
        1 => format!("{}", lines.start + 1),
        count => format!("{},{count}", lines.start + 1),
    }
}

/// A path as Git writes it in a header.
fn header_name(path: &str) -> String {
    let needs_escape = |c: char| c.is_ascii_control() || c == '"' || c == '\\';
    if path.contains(needs_escape) {
        let escape =
            |c: char| if needs_escape(c) { format!("\\{:03o}", u32::from(c)) } else { c.to_string() };
        return format!("\"{}\"", path.chars().map(escape).collect::<String>());
    }
    // Without a tab, `patch` takes the name to end at its first space.
    if path.contains(' ') { format!("{path}\t") } else { path.to_owned() }
}
