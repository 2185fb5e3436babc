//! The files that say how records are read: defaults, limits, known names and old names.
//!
//! - Their headers are `[Topic]` or `[Topic,kind]`, where a kind goes by its file's base name.
//! - Every layer adds to them, and they apply to all layers alike.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::section::{self, Grammar};
use super::{Context, Section};
use crate::csv::Cell;
use crate::data::KINDS;
use crate::{Diagnostic, Stack, closest, text};

pub(crate) const CONVENTION_FILES: [&str; 4] = ["defaults", "limits", "known_names", "old_names"];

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

#[derive(Default)]
struct Topic<'a> {
    file: &'static str,
    name: &'a str,
    kind: &'a str,
    sections: Vec<Section<'a>>,
    /// What the rows list.
    names: IndexSet<&'a str, FxBuildHasher>,
    /// The last value of each key.
    values: FxHashMap<&'a str, Cell<'a>>,
}

#[derive(Default)]
pub(crate) struct Conventions<'a> {
    topics: Vec<Topic<'a>>,
}

impl<'a> Conventions<'a> {
    pub(super) fn read<'c>(stack: &'a Stack, cx: &mut Context<'c>) -> Self {
        let mut conventions = Self::default();
        for layer in &stack.layers {
            for file in layer.record_files.iter().filter(|file| CONVENTION_FILES.contains(&file.kind)) {
                let grammar = if file.kind == "known_names" { Grammar::Rows } else { Grammar::Entries };
                for section in section::split(stack.sources.text(file.file), file.file, grammar, cx) {
                    conventions.add(file.kind, section, cx);
                }
            }
        }
        conventions
    }

    fn add(&mut self, file: &'static str, section: Section<'a>, cx: &mut Context) {
        let mut header = section.header_cells().into_iter();
        let (name, kind) = (header.next().unwrap_or(section.header), header.next());
        let kinds = kind.filter(|_| name.text != "Codes").map(|kind| (kind, kind_files()));
        for (cell, allowed) in [(name, topics(file))].into_iter().chain(kinds) {
            if !allowed.contains(&cell.text) {
                let (found, list) = (cell.text, allowed.join(", "));
                let message = text!(
                    "`{found}` means nothing in {file}.txt",
                    "`{found}` no significa nada en {file}.txt"
                );
                let report = Diagnostic::error("unknown-name", cell.span, message);
                return cx.report(
                    report
                        .help(text!("use one of {list}", "usa uno de estos: {list}"))
                        .suggest(closest(found, allowed)),
                );
            }
        }
        let (name, kind) = (name.text, kind.unwrap_or_default().text);
        let index = self.position(file, name, kind).unwrap_or_else(|| {
            self.topics.push(Topic { file, name, kind, ..Topic::default() });
            self.topics.len() - 1
        });
        let topic = &mut self.topics[index];
        for entry in &section.entries {
            if entry.key.is_empty() {
                topic.names.extend(entry.split().iter().map(|cell| cell.text));
            } else {
                topic.values.insert(entry.key.text, entry.value);
            }
        }
        topic.sections.push(section);
    }

    fn position(&self, file: &str, name: &str, kind: &str) -> Option<usize> {
        self.topics.iter().position(|topic| topic.name == name && topic.kind == kind && topic.file == file)
    }

    fn topic(&self, file: &str, name: &str, kind: &str) -> Option<&Topic<'a>> {
        self.position(file, name, kind).map(|index| &self.topics[index])
    }

    /// The sections `[name,kind]` of `file`, lowest layer first.
    pub fn sections(&self, file: &str, name: &str, kind: &str) -> &[Section<'a>] {
        self.topic(file, name, kind).map_or(&[], |topic| &topic.sections)
    }

    /// Whether `[topic,kind]` of known_names.txt lists `name`.
    pub fn knows(&self, topic: &str, kind: &str, name: &str) -> bool {
        self.topic("known_names", topic, kind).is_some_and(|topic| topic.names.contains(name))
    }

    /// All that `[topic,kind]` of known_names.txt lists.
    pub fn known(&self, topic: &str, kind: &str) -> impl Iterator<Item = &'a str> + Clone + use<'_, 'a> {
        self.topic("known_names", topic, kind).into_iter().flat_map(|topic| topic.names.iter().copied())
    }

    /// What `[topic,kind]` of old_names.txt gives for `old`.
    pub fn old_name(&self, topic: &str, kind: &str, old: &str) -> Option<&'a str> {
        self.old_cell(topic, kind, old).map(|cell| cell.text)
    }

    /// The same, with the place where it is written.
    pub fn old_cell(&self, topic: &str, kind: &str, old: &str) -> Option<Cell<'a>> {
        self.old_names(topic, kind)?.get(old).copied()
    }

    /// All that `[topic,kind]` of old_names.txt gives.
    pub fn old_names(&self, topic: &str, kind: &str) -> Option<&FxHashMap<&'a str, Cell<'a>>> {
        self.topic("old_names", topic, kind).map(|topic| &topic.values)
    }
}
