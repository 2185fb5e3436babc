//! The lines in which a file's unsaved text differs from the saved one.

use std::ops::Range;

use schemars::JsonSchema;
use serde::Serialize;
use similar::{Algorithm, DiffTag, capture_diff_slices, group_diff_ops};

/// How many lines that have not changed are shown on each side of a change.
const LINES_AROUND: usize = 2;

/// One line of a comparison.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(crate) struct ComparedLine {
    /// Which of the two texts has it.
    status: LineStatus,
    /// Its number, counted from 1: in the saved text if it was removed, and else in the unsaved one.
    line: usize,
    /// Without its line end.
    text: String,
}

/// What became of a line.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum LineStatus {
    Same,
    Removed,
    Added,
}

/// Each stretch of changed lines, with a few lines around it.
pub(crate) fn changed_lines(saved: &str, unsaved: &str) -> Vec<Vec<ComparedLine>> {
    let old: Vec<_> = saved.split_inclusive('\n').collect();
    let new: Vec<_> = unsaved.split_inclusive('\n').collect();
    let mut stretches = Vec::new();
    for steps in group_diff_ops(capture_diff_slices(Algorithm::Patience, &old, &new), LINES_AROUND) {
        let mut stretch = Vec::new();
        let mut add = |status, lines: &[&str], range: Range<usize>| {
            for index in range {
                let text = lines[index].trim_end_matches(['\r', '\n']).to_owned();
                stretch.push(ComparedLine { status, line: index + 1, text });
            }
        };
        for step in steps {
            if step.tag() == DiffTag::Equal {
                add(LineStatus::Same, &new, step.new_range());
            } else if step.old_range().len() == step.new_range().len() {
                // Each line was probably changed for one, so they are easier to read in pairs.
                for (was, now) in step.old_range().zip(step.new_range()) {
                    add(LineStatus::Removed, &old, was..was + 1);
                    add(LineStatus::Added, &new, now..now + 1);
                }
            } else {
                add(LineStatus::Removed, &old, step.old_range());
                add(LineStatus::Added, &new, step.new_range());
            }
        }
        stretches.push(stretch);
    }
    stretches
}
