//! Reads `rulepack.txt`: severities, files to ignore, names and limits to accept, and how the game is played.
//!
//! - A line that is not understood stops the load, since a setting that silently did nothing would mislead.

use std::collections::BTreeMap;

use rulepack_pbs::{Data, Decoded, FileId, Known, Limits, LoadError, Severity, Sources, Span};

use super::bad_setting::BadSetting;
use super::catalogue::find_check;
use super::play_settings::{PlayLine, PlaySetting};
use super::words::{is_space, span_of};

/// The name of the configuration, which lies beside a game's `PBS` folder.
pub const CONFIG_FILE: &str = "rulepack.txt";
/// The newest version of the configuration's format that this release reads.
pub const CONFIG_FORMAT: u32 = 1;

const SECTIONS: [&str; 8] = ["Severity", "Ignore", "Names", "Limits", "Player", "Tools", "Maps", "Trainers"];
const LEVELS: [&str; 4] = ["error", "warning", "note", "off"];
const WORD_LISTS: [&str; 3] = ["function_codes", "flags", "keys"];

/// A pack's settings for checking.
#[derive(Clone, Debug, Default)]
pub struct Config {
    /// `None` switches a check off.
    pub(super) severities: BTreeMap<&'static str, Option<Severity>>,
    pub(super) ignores: Vec<Ignore>,
    names: Vec<(&'static str, String)>,
    limits: Vec<(&'static str, u32)>,
    pub(crate) play: Vec<PlayLine>,
}

#[derive(Clone, Debug)]
pub(super) struct Ignore {
    /// `None` stands for every check.
    pub check: Option<&'static str>,
    pattern: String,
    pub span: Span,
}

impl Ignore {
    /// Whether it is for the game's maps, which an editor does not read and a repository may lack.
    pub fn is_for_maps(&self) -> bool {
        self.pattern.starts_with("data/")
    }

    pub fn covers(&self, check: &str, path: &str) -> bool {
        self.check.is_none_or(|own| own == check) && matches(&self.pattern, &path.to_lowercase())
    }
}

/// Whether `text` is `pattern`, in which `*` stands for anything.
pub(crate) fn matches(pattern: &str, text: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == text };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let Some(mut inside) = text.strip_prefix(start).and_then(|text| text.strip_suffix(end)) else {
        return false;
    };
    for part in middle.split('*') {
        let Some((_, after)) = inside.split_once(part) else { return false };
        inside = after;
    }
    true
}

fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

/// The two sides of `key = value`.
fn entry(line: &str) -> Option<(&str, &str)> {
    line.split_once('=').map(|(key, value)| (trim(key), trim(value)))
}

/// The items of a list.
pub(super) fn items(value: &str) -> impl Iterator<Item = &str> {
    value.split(',').map(|item| trim(item).trim_matches('"')).filter(|item| !item.is_empty())
}

/// Checks the first line, which gives the version of the format.
fn check_format(line: &str) -> Result<(), BadSetting> {
    let Some(("Format", value)) = entry(line) else { return Err(BadSetting::NoFormat) };
    match value.parse() {
        Ok(1..=CONFIG_FORMAT) => Ok(()),
        _ => Err(BadSetting::Format(value.to_owned())),
    }
}

/// The one of `allowed` that `word` is, in any case.
pub(super) fn one_of(word: &str, allowed: &[&'static str]) -> Result<&'static str, BadSetting> {
    let found = allowed.iter().copied().find(|known| known.eq_ignore_ascii_case(word));
    found.ok_or_else(|| BadSetting::Word { word: word.to_owned(), allowed: allowed.to_vec() })
}

impl Config {
    /// Reads the settings in `bytes`, and adds their text to `sources` under the name `path`.
    pub(crate) fn read(path: &str, bytes: &[u8], sources: &mut Sources) -> Result<Self, LoadError> {
        // Only rulepack reads this file, so any line ends will do.
        let with_plain_line_ends = Decoded::new(bytes).text().replace("\r\n", "\n").replace('\r', "\n");
        let file = sources.add(path, with_plain_line_ends);
        let text = sources.text(file);
        let fault = |number: usize, problem: BadSetting| LoadError::Manifest {
            place: format!("{path}:{number}"),
            problem: problem.text(),
        };
        let contents = text.lines().map(|line| trim(line.split('#').next().unwrap_or_default()));
        let mut lines = (1..).zip(contents).filter(|(_, line)| !line.is_empty());

        let (number, first) = lines.next().unwrap_or((1, ""));
        check_format(first).map_err(|problem| fault(number, problem))?;

        let mut config = Self::default();
        let mut section = None;
        for (number, line) in lines {
            if let Some(name) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
                section = Some(one_of(trim(name), &SECTIONS).map_err(|problem| fault(number, problem))?);
                continue;
            }
            let outcome = match (section, entry(line)) {
                (Some("Severity"), Some((check, level))) => config.set_severity(check, level),
                (Some("Ignore"), Some((check, patterns))) => config.add_ignores(check, patterns, file, text),
                (Some("Limits"), Some((key, value))) => config.set_limit(key, value),
                (Some("Names"), Some((list, names))) => config.add_names(list, names),
                (Some(section), Some((key, value))) => PlaySetting::read(section, key, value)
                    .map(|setting| config.play.push(PlayLine { place: format!("{path}:{number}"), setting })),
                _ => Err(BadSetting::Misplaced),
            };
            outcome.map_err(|problem| fault(number, problem))?;
        }
        Ok(config)
    }

    fn set_severity(&mut self, check: &str, level: &str) -> Result<(), BadSetting> {
        let severity = match one_of(level, &LEVELS)? {
            "error" => Some(Severity::Error),
            "warning" => Some(Severity::Warning),
            "note" => Some(Severity::Note),
            _ => None,
        };
        let (name, _) = find_check(check)?;
        match self.severities.insert(name, severity) {
            Some(_) => Err(BadSetting::Twice(check.to_owned())),
            None => Ok(()),
        }
    }

    /// `patterns` is a part of `text`, which is all of `file`.
    fn add_ignores(
        &mut self,
        check: &str,
        patterns: &str,
        file: FileId,
        text: &str,
    ) -> Result<(), BadSetting> {
        let check = if check == "all" { None } else { Some(find_check(check)?.0) };
        for item in items(patterns) {
            let pattern = item.replace('\\', "/").trim_start_matches("./").to_lowercase();
            self.ignores.push(Ignore { check, pattern, span: span_of(item, file, text) });
        }
        Ok(())
    }

    fn set_limit(&mut self, key: &str, value: &str) -> Result<(), BadSetting> {
        let key = one_of(key, &Limits::default().numbers().map(|(key, _)| key))?;
        let Ok(number @ 1..) = value.parse::<u32>() else {
            return Err(BadSetting::Number(value.to_owned()));
        };
        self.limits.push((key, number));
        Ok(())
    }

    fn add_names(&mut self, list: &str, names: &str) -> Result<(), BadSetting> {
        let lists: Vec<_> = WORD_LISTS.into_iter().chain(Data::scripted_tables()).collect();
        let list = one_of(list, &lists)?;
        for name in items(names) {
            if !name.chars().all(|c| c.is_alphanumeric() || c == '_') {
                return Err(BadSetting::Name(name.to_owned()));
            }
            self.names.push((list, name.to_owned()));
        }
        Ok(())
    }

    /// Adds the names and limits that this configuration vouches for.
    pub(crate) fn tell(&self, known: &mut Known) {
        known.limits.extend(self.limits.iter().map(|&(key, number)| (key.to_owned(), number)));
        for (list, name) in &self.names {
            let names = match *list {
                "function_codes" => &mut known.function_codes,
                "flags" => &mut known.flags,
                "keys" => &mut known.keys,
                table => known.names.entry(table.to_owned()).or_default(),
            };
            names.insert(name.clone());
        }
    }
}
