//! Reads `from_game.txt`, in which a rule set says what it takes from a game.
//!
//! - Only rulepack reads this file, so a mistake in it stops the load, as one in `pack.txt` does.

use super::recognise::PluginSigns;
use super::ruby::{self, Value};
use crate::scripts::{is_constant, words};
use crate::{Decoded, GamePlace, LoadError, PackSource, Text, Version, text};

const FILE: &str = "from_game.txt";

/// One `Key = value`, with the indented lines that follow it.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub key: String,
    pub value: String,
    pub place: GamePlace,
}

#[derive(Default)]
pub(super) struct Declaration {
    /// How to tell that a game has the plugin that the rule set stands for.
    pub plugin: Option<PluginSigns>,
    /// Each setting with its usual value in Ruby, and whether it can change a battle.
    pub settings: Vec<(Entry, bool)>,
    /// Each constant with its value in the effect language, in which settings stand for their values.
    pub constants: Vec<Entry>,
    /// What a game of some versions has for a setting that it does not give, in Ruby.
    pub defaults: Vec<(Vec<Version>, Entry)>,
}

enum Section {
    Plugin,
    Settings { in_battle: bool },
    Constants,
    Defaults(Vec<Version>),
}

impl Section {
    fn parse(header: &str) -> Option<Self> {
        let parts: Vec<_> = header.strip_suffix(']')?.split(',').map(str::trim).collect();
        match parts[..] {
            ["Plugin"] => Some(Self::Plugin),
            ["Settings"] => Some(Self::Settings { in_battle: true }),
            ["Settings", "breeding"] => Some(Self::Settings { in_battle: false }),
            ["Constants"] => Some(Self::Constants),
            ["Defaults", ref versions @ ..] if !versions.is_empty() => {
                versions.iter().map(|name| version_named(name)).collect::<Option<_>>().map(Self::Defaults)
            }
            _ => None,
        }
    }
}

fn version_named(name: &str) -> Option<Version> {
    serde_json::from_value(name.to_ascii_uppercase().into()).ok()
}

fn fault(place: &GamePlace, problem: Text) -> LoadError {
    LoadError::Manifest { place: place.to_string(), problem }
}

impl Declaration {
    /// The declaration of a pack, if it has one.
    pub fn of(pack: &PackSource) -> Result<Option<Self>, LoadError> {
        if !pack.has_file(FILE) {
            return Ok(None);
        }
        let bytes = pack.read(FILE)?;
        let mut declaration = Self::default();
        for (section, entries) in sections(&pack.shown_path(FILE), Decoded::new(&bytes).text())? {
            for entry in entries {
                declaration.add(&section, entry)?;
            }
        }
        Ok(Some(declaration))
    }

    fn add(&mut self, section: &Section, entry: Entry) -> Result<(), LoadError> {
        match section {
            Section::Plugin => self.add_sign(&entry)?,
            Section::Settings { in_battle } => {
                check_ruby(&entry)?;
                self.settings.push((entry, *in_battle));
            }
            Section::Constants => self.constants.push(entry),
            Section::Defaults(versions) => {
                check_ruby(&entry)?;
                self.defaults.push((versions.clone(), entry));
            }
        }
        Ok(())
    }

    fn add_sign(&mut self, entry: &Entry) -> Result<(), LoadError> {
        let signs = self.plugin.get_or_insert_default();
        let values =
            entry.value.split(',').map(str::trim).filter(|value| !value.is_empty()).map(String::from);
        match (entry.key.as_str(), entry.value.parse()) {
            ("Names", _) => signs.names.extend(values),
            ("Settings", _) => signs.settings.extend(values),
            ("FileSuffixes", _) => signs.file_suffixes.extend(values),
            ("FunctionCodes", _) => signs.function_codes.extend(values),
            ("Order", Ok(order)) => signs.order = order,
            _ => {
                let problem = text!(
                    "under [Plugin], write Names, Settings, FileSuffixes, FunctionCodes, or Order with a number",
                    "bajo [Plugin], escribe Names, Settings, FileSuffixes, FunctionCodes u Order con un número"
                );
                return Err(fault(&entry.place, problem));
            }
        }
        Ok(())
    }
}

impl Entry {
    /// Whether its value has this word.
    pub fn mentions(&self, name: &str) -> bool {
        self.value.contains(name) && words(&self.value).any(|word| word == name)
    }
}

fn check_ruby(entry: &Entry) -> Result<(), LoadError> {
    // Any number will do for the other settings, since only the form is checked.
    if is_constant(&entry.key) && ruby::evaluate(&entry.value, &|_| Some(Value::Number(1))).is_some() {
        return Ok(());
    }
    let problem = text!(
        "this must be a setting and a simple Ruby value, as in `MY_SETTING = true` or `MY_SETTING = OTHER >= 6`",
        "esto debe ser un ajuste y un valor sencillo de Ruby, como `MI_AJUSTE = true` o `MI_AJUSTE = OTRO >= 6`"
    );
    Err(fault(&entry.place, problem))
}

fn sections(path: &str, text: &str) -> Result<Vec<(Section, Vec<Entry>)>, LoadError> {
    let mut sections: Vec<(Section, Vec<Entry>)> = Vec::new();
    for (line, number) in text.lines().zip(1..) {
        let content = line.split('#').next().unwrap_or_default().trim();
        if content.is_empty() {
            continue;
        }
        let place = GamePlace::at_line(path, number);
        let last_entry = sections.last_mut().and_then(|(_, entries)| entries.last_mut());
        if let Some(entry) = last_entry.filter(|_| line.starts_with(char::is_whitespace)) {
            entry.value = format!("{} {content}", entry.value);
        } else if let Some(section) = content.strip_prefix('[').and_then(Section::parse) {
            sections.push((section, Vec::new()));
        } else if let Some((key, value)) = content.split_once('=')
            && let Some((_, entries)) = sections.last_mut()
        {
            entries.push(Entry { key: key.trim().to_owned(), value: value.trim().to_owned(), place });
        } else {
            let problem = text!(
                "write `Key = value` under [Plugin], [Settings], [Settings,breeding], [Constants] or [Defaults,v19]",
                "escribe `Clave = valor` bajo [Plugin], [Settings], [Settings,breeding], [Constants] o [Defaults,v19]"
            );
            return Err(fault(&place, problem));
        }
    }
    Ok(sections)
}
