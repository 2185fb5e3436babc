//! Reads the files that say how records are read: defaults, limits, known names and old names.

use super::section::{self, Grammar};
use crate::context::{Context, Conventions, Section};
use crate::csv::Cell;
use crate::data::{CONVENTION_FILES, KINDS};
use crate::{Diagnostic, Stack, closest, text};

pub(super) fn read<'a>(stack: &'a Stack, cx: &mut Context) -> Conventions<'a> {
    let mut conventions = Conventions::default();
    for file in stack.layers.iter().flat_map(|layer| &layer.record_files) {
        if !CONVENTION_FILES.contains(&file.kind) {
            continue;
        }
        let grammar = if file.kind == "known_names" { Grammar::Rows } else { Grammar::Entries };
        for section in section::split(stack.sources.text(file.file), file.file, grammar, cx) {
            if let Some((topic, kind)) = read_header(file.kind, &section, cx) {
                conventions.add(file.kind, topic, kind, section);
            }
        }
    }
    conventions
}

/// The topic that a header names, and the kind, which may be empty.
fn read_header<'a>(file: &str, section: &Section<'a>, cx: &mut Context) -> Option<(&'a str, &'a str)> {
    let cells = section.header_cells();
    let topic = cells.first().copied().unwrap_or(section.header);
    require_one_of(&topics(file), topic, file, cx)?;

    let Some(&kind) = cells.get(1) else { return Some((topic.text, "")) };
    // A table of codes has a name of its own in place of a kind.
    if topic.text != "Codes" {
        require_one_of(&kind_files(), kind, file, cx)?;
    }
    Some((topic.text, kind.text))
}

fn require_one_of(allowed: &[&'static str], cell: Cell, file: &str, cx: &mut Context) -> Option<()> {
    let found = cell.text;
    if allowed.contains(&found) {
        return Some(());
    }
    let list = allowed.join(", ");
    let message = text!("`{found}` means nothing in {file}.txt", "`{found}` no significa nada en {file}.txt");
    let help = text!("use one of {list}", "usa uno de estos: {list}");
    let near = closest(found, allowed.iter().copied());
    cx.report(Diagnostic::error("unknown-name", cell.span, message).help(help).suggest(near));
    None
}

fn topics(file: &str) -> Vec<&'static str> {
    match file {
        "limits" => vec!["Limits", "Usual", "Expected"],
        "known_names" => vec![
            "FunctionCodes",
            "Flags",
            "Keys",
            "PluginKeys",
            "OldKeys",
            "ForkSuffixes",
            "RequiredBeforeV19",
            "RequiredBeforeV21",
        ],
        "old_names" => {
            vec!["FunctionCodes", "Keys", "UpdatedKeys", "Names", "WrongNames", "Codes", "LaterFunctionCodes"]
        }
        _ => kind_files(),
    }
}

fn kind_files() -> Vec<&'static str> {
    KINDS.iter().map(|kind| kind.file).collect()
}
