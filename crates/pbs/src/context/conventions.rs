//! What the files of defaults, limits, known names and old names say.
//!
//! - Their headers are `[Topic]` or `[Topic,kind]`, where a kind goes by its file's base name.
//! - Every layer adds to them, and they apply to all layers alike.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::section::Section;
use crate::csv::Cell;

/// All the sections that have one header in one of these files.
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
    /// Adds a section of `file` whose header is `[name,kind]`.
    pub fn add(&mut self, file: &'static str, name: &'a str, kind: &'a str, section: Section<'a>) {
        let index = self.position(file, name, kind).unwrap_or(self.topics.len());
        if index == self.topics.len() {
            self.topics.push(Topic { file, name, kind, ..Topic::default() });
        }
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
