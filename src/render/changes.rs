//! Writes the reports of the commands that change a game.

use indexmap::IndexMap;
use rulepack_base::{Lang, text};

use super::safe;
use crate::query::{ChangeNote, ChangeReport, ChangedFile, FileAction};

/// How many places are named for one message. The JSON has them all.
const MOST_PLACES: usize = 20;

/// Each file that changes, and then what is left to do by hand.
pub fn changes(report: &ChangeReport, lang: Lang) -> String {
    let mut lines = Vec::new();
    for in_one_folder in report.changes.files.chunk_by(are_moved_together) {
        let changed = &in_one_folder[0];
        let file = &changed.file;
        let to = changed.to.as_deref().unwrap_or_default();
        let line = match changed.action {
            FileAction::Edit => text!("edit    {file}", "editar  {file}"),
            FileAction::Create => text!("create  {file}", "crear   {file}"),
            FileAction::Move => text!("rename  {file} -> {to}", "mover   {file} -> {to}"),
        };
        lines.push(line.say(lang));
        if let more @ 1.. = in_one_folder.len() - 1 {
            lines.push(
                text!("        and {more} more in that folder", "        y {more} más en esa carpeta")
                    .say(lang),
            );
        }
    }
    if !report.notes.is_empty() {
        lines.extend([String::new(), text!("To look at:", "Por revisar:").say(lang)]);
    }
    let mut by_message: IndexMap<&str, Vec<String>> = IndexMap::new();
    for note in &report.notes {
        by_message.entry(&note.message).or_default().extend(place(note));
    }
    for (message, places) in by_message {
        if let [only] = &places[..] {
            lines.push(format!("- {only}: {message}"));
            continue;
        }
        lines.push(format!("- {message}"));
        lines.extend(places.iter().take(MOST_PLACES).map(|place| format!("    {place}")));
        if let more @ 1.. = places.len().saturating_sub(MOST_PLACES) {
            let rest = text!(
                "    and {more} more; `--format json` lists them",
                "    y {more} más; `--format json` los enumera"
            );
            lines.push(rest.say(lang));
        }
    }
    lines.iter().map(|line| format!("{}\n", safe(line))).collect()
}

fn are_moved_together(first: &ChangedFile, second: &ChangedFile) -> bool {
    let [first_folder, second_folder] =
        [first, second].map(|changed| changed.file.rsplit_once('/').map(|(folder, _)| folder));
    first.action == FileAction::Move && second.action == FileAction::Move && first_folder == second_folder
}

fn place(note: &ChangeNote) -> Option<String> {
    let file = note.file.as_ref()?;
    Some(note.line.map_or_else(|| file.clone(), |line| format!("{file}:{line}")))
}
