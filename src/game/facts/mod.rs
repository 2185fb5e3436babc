//! Reads the `whole_game.txt` files of every layer: which call names what, where files are, and lists of names.
//!
//! - Each layer adds to those below it. A line that is not understood is reported, and left out.

mod calls;
mod files;

use std::collections::{BTreeSet, HashMap};

use indexmap::IndexMap;
use rulepack_base::{Diagnostic, FileId, Lang, Span, Text, text};
use rulepack_pbs::Stack;
use rulepack_pbs::syntax::{self, Body};

pub(crate) use self::calls::{CallPattern, Role, Slot};
pub(crate) use self::files::LookUp;
use super::checks::catalogue::BAD_FACT;
use super::record::Kind;

/// The sections that are plain lists of names.
const LISTS: [&str; 11] = [
    "NeedsChance",
    "NeedsTarget",
    "CrashesWithoutTarget",
    "NeedsNoTarget",
    "FindsOwnTarget",
    "BlockableFlags",
    "Unblockable",
    "RegionalFlags",
    "GivenByScripts",
    "SpoilerFlags",
    "DoubleBattles",
];
const OTHER_SECTIONS: [&str; 7] =
    ["Calls", "Files", "Modules", "EventNames", "TrainerComments", "TypeColours", "Words"];

/// What is wrong with a line, as advice on how to write it.
#[derive(Debug)]
pub(super) struct BadLine(Text);

#[derive(Default)]
pub(crate) struct Facts {
    /// By the name of the method. Later layers come last.
    pub calls: HashMap<String, Vec<CallPattern>>,
    /// The kind of the constants in each module of old versions.
    pub modules: HashMap<String, Kind>,
    /// By the start of an event's name, in small letters: the kind that the rest of it names.
    pub event_names: HashMap<String, Kind>,
    /// By the start of a comment, in small letters: what the rest of it is.
    pub trainer_comments: HashMap<String, Slot>,
    pub look_ups: IndexMap<String, LookUp>,
    /// By the ID of a type: six hexadecimal digits.
    pub type_colours: HashMap<String, String>,
    /// By language and `Kind_ID`.
    words: HashMap<(Lang, String), String>,
    lists: HashMap<&'static str, BTreeSet<String>>,
    pub faults: Vec<Diagnostic>,
}

#[derive(Clone)]
enum Section {
    Calls(Role),
    Files(String),
    Words(Lang),
    Plain(&'static str),
    /// Its header was reported, so its lines are not.
    Unknown,
}

impl Facts {
    pub fn read(stack: &Stack) -> Self {
        let mut facts = Self::default();
        for file in stack.layers.iter().flat_map(|layer| layer.whole_game_files()) {
            facts.read_file(file, stack.sources.text(file));
        }
        facts
    }

    /// The names in one of the lists.
    pub fn list(&self, list: &str) -> impl Iterator<Item = &str> {
        self.lists.get(list).into_iter().flatten().map(String::as_str)
    }

    /// Whether one of the lists has this name.
    pub fn lists(&self, list: &str, name: &str) -> bool {
        self.lists.get(list).is_some_and(|names| names.contains(name))
    }

    /// What a wiki calls an ID of some kind, if the pack says.
    pub fn word(&self, lang: Lang, kind: &str, id: &str) -> Option<&str> {
        self.words.get(&(lang, format!("{kind}_{id}"))).map(String::as_str)
    }

    fn read_file(&mut self, file: FileId, text: &str) {
        let mut section = None;
        for line in syntax::lines(text).filter(|line| line.body != Body::Blank) {
            let content = line.body.to_string();
            let outcome = match (line.body, &section) {
                (Body::Header { inside }, _) => {
                    let read = read_header(inside);
                    section = Some(read.as_ref().map_or(Section::Unknown, Section::clone));
                    read.map(drop)
                }
                (_, Some(section)) => self.read_line(section, &content),
                (_, None) => Err(one_of(&OTHER_SECTIONS)),
            };
            if let Err(BadLine(help)) = outcome {
                let start = line.start + line.indent.len();
                let message = text!("this line is not understood", "esta línea no se entiende");
                let span = Span::new(file, start, start + content.len());
                self.faults.push(Diagnostic::error(BAD_FACT, span, message).help(help));
            }
        }
    }

    fn read_line(&mut self, section: &Section, line: &str) -> Result<(), BadLine> {
        match section {
            Section::Calls(role) => {
                let (method, pattern) = CallPattern::read(line, *role)?;
                self.calls.entry(method).or_default().push(pattern);
            }
            Section::Files(name) => {
                let (key, value) = entry(line)?;
                self.look_ups.entry(name.clone()).or_default().set(key, value)?;
            }
            Section::Words(lang) => {
                let (key, value) = entry(line)?;
                self.words.insert((*lang, key.to_owned()), value.to_owned());
            }
            Section::Plain(list) if LISTS.contains(list) => {
                self.lists.entry(list).or_default().extend(items(line));
            }
            Section::Plain(name) => {
                let (key, value) = entry(line)?;
                self.read_entry(name, key, value)?;
            }
            Section::Unknown => {}
        }
        Ok(())
    }

    fn read_entry(&mut self, section: &str, key: &str, value: &str) -> Result<(), BadLine> {
        let kind = || {
            Kind::named(value)
                .ok_or_else(|| one_of(&Vec::from_iter(Kind::ALL.iter().map(|kind| kind.name()))))
        };
        match section {
            "Modules" => {
                self.modules.insert(key.to_owned(), kind()?);
            }
            "EventNames" => {
                self.event_names.insert(key.to_lowercase(), kind()?);
            }
            "TrainerComments" => {
                self.trainer_comments.insert(key.to_lowercase(), Slot::read(value)?);
            }
            _ if value.len() == 6 && value.bytes().all(|digit| digit.is_ascii_hexdigit()) => {
                self.type_colours.insert(key.to_owned(), value.to_owned());
            }
            _ => {
                return Err(BadLine(text!(
                    "write a colour as six digits with no `#`, such as `c4431a`",
                    "escribe el color con seis dígitos y sin `#`, como `c4431a`"
                )));
            }
        }
        Ok(())
    }
}

fn read_header(inside: &str) -> Result<Section, BadLine> {
    let (name, detail) = inside.split_once(',').unwrap_or((inside, ""));
    let known = [&OTHER_SECTIONS[..], &LISTS[..]].concat();
    match known.iter().find(|known| **known == name.trim()) {
        Some(&"Calls") => Role::read(detail.trim()).map(Section::Calls),
        Some(&"Files") => Ok(Section::Files(detail.trim().to_owned())),
        Some(&"Words") => {
            let codes = Vec::from_iter(Lang::ALL.iter().map(|lang| lang.code()));
            Lang::from_code(detail.trim()).map(Section::Words).ok_or_else(|| one_of(&codes))
        }
        Some(name) => Ok(Section::Plain(name)),
        None => Err(one_of(&known)),
    }
}

fn entry(line: &str) -> Result<(&str, &str), BadLine> {
    let sides = line.split_once('=').map(|(key, value)| (key.trim(), value.trim()));
    sides.ok_or_else(|| BadLine(text!("write `Key = value`", "escribe `Clave = valor`")))
}

fn items(list: &str) -> impl Iterator<Item = String> {
    list.split(',').map(str::trim).filter(|item| !item.is_empty()).map(String::from)
}

fn one_of(allowed: &[&str]) -> BadLine {
    let list = allowed.join(", ");
    BadLine(text!("use one of {list}", "usa uno de estos: {list}"))
}

/// Takes `from 19` or `before 19` off the end of a line, and gives the versions that it means.
fn versions(line: &str) -> (&str, std::ops::Range<u32>) {
    if let Some((start, number)) = line.rsplit_once(' ')
        && let Ok(number) = number.parse()
    {
        if let Some(rest) = start.strip_suffix(" from") {
            return (rest.trim_end(), number..u32::MAX);
        }
        if let Some(rest) = start.strip_suffix(" before") {
            return (rest.trim_end(), 0..number);
        }
    }
    (line, 0..u32::MAX)
}
