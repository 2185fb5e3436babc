//! Reads `rulepack.txt`: severities, files to ignore, and names and limits to accept.
//!
//! - A line that is not understood stops the load, since a setting that silently did nothing would mislead.

use std::collections::BTreeMap;
use std::path::Path;

use rulepack_pbs::{
    Data, Decoded, FileId, Known, Limits, LoadError, MAX_FILE_BYTES, Severity, Sources, Span, Text, closest,
    text,
};

use super::catalogue::explain;

/// The name of the configuration, which lies beside a game's `PBS` folder.
pub const CONFIG_FILE: &str = "rulepack.txt";
/// The newest version of the configuration's format that this release reads.
pub const CONFIG_FORMAT: u32 = 1;

const SECTIONS: [&str; 4] = ["Severity", "Ignore", "Names", "Limits"];
const LEVELS: [(&str, Option<Severity>); 4] = [
    ("error", Some(Severity::Error)),
    ("warning", Some(Severity::Warning)),
    ("note", Some(Severity::Note)),
    ("off", None),
];
const WORD_LISTS: [&str; 3] = ["function_codes", "flags", "keys"];

/// A pack's settings for checking.
#[derive(Clone, Debug, Default)]
pub struct Config {
    /// `None` switches a check off.
    pub(super) severities: BTreeMap<&'static str, Option<Severity>>,
    pub(super) ignores: Vec<Ignore>,
    names: Vec<(&'static str, String)>,
    limits: Vec<(&'static str, u32)>,
}

#[derive(Clone, Debug)]
pub(super) struct Ignore {
    /// `None` stands for every check.
    pub check: Option<&'static str>,
    pattern: String,
    pub span: Span,
}

impl Ignore {
    pub fn covers(&self, check: &str, path: &str) -> bool {
        self.check.is_none_or(|own| own == check) && matches(&self.pattern, &path.to_lowercase())
    }
}

/// Whether `text` is `pattern`, in which `*` stands for anything.
fn matches(pattern: &str, text: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == text };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inside = text.strip_prefix(start).and_then(|text| text.strip_suffix(end));
    inside
        .and_then(|text| middle.split('*').try_fold(text, |text, part| Some(text.split_once(part)?.1)))
        .is_some()
}

/// The one of `allowed` that `word` is, in any case.
fn one_of(word: &str, allowed: &[&'static str]) -> Result<&'static str, Text> {
    allowed.iter().copied().find(|known| known.eq_ignore_ascii_case(word)).ok_or_else(|| {
        let list = closest(word, allowed.iter().copied()).map_or_else(|| allowed.join(", "), str::to_owned);
        text!(
            "`{word}` means nothing here; try: {list}",
            "`{word}` no significa nada aquí; prueba con: {list}"
        )
    })
}

impl Config {
    /// Reads the file at `path`, and adds its text to `sources`.
    pub(crate) fn read(path: &Path, sources: &mut Sources) -> Result<Self, LoadError> {
        use std::io::Read;
        let (shown, mut bytes) = (path.display().to_string(), Vec::new());
        std::fs::File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| LoadError::Io { path: shown.clone(), error })?;
        if bytes.len() > MAX_FILE_BYTES {
            return Err(LoadError::file_too_large(shown));
        }
        let file = sources.add(&shown, Decoded::new(&bytes).text().replace("\r\n", "\n").replace('\r', "\n"));
        Self::parse(sources.text(file), file)
            .map_err(|(line, problem)| LoadError::Manifest { place: format!("{shown}:{line}"), problem })
    }

    fn parse(text: &str, file: FileId) -> Result<Self, (usize, Text)> {
        let lines = text.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
        let mut lines = (1..).zip(lines).filter(|(_, line)| !line.is_empty());
        let (number, first) = lines.next().unwrap_or((1, ""));
        match first.split_once('=').map(|(key, value)| (key.trim(), value.trim())) {
            Some(("Format", value))
                if value.parse().is_ok_and(|format| (1..=CONFIG_FORMAT).contains(&format)) => {}
            Some(("Format", value)) => {
                return Err((
                    number,
                    text!(
                        "this version reads settings of format {CONFIG_FORMAT}, not `{value}`; update rulepack, or correct the line",
                        "esta versión lee ajustes de formato {CONFIG_FORMAT}, no `{value}`; actualiza rulepack o corrige la línea"
                    ),
                ));
            }
            _ => {
                return Err((
                    number,
                    text!(
                        "the file must start with the line `Format = {CONFIG_FORMAT}`",
                        "el archivo debe empezar por la línea `Format = {CONFIG_FORMAT}`"
                    ),
                ));
            }
        }
        let (mut config, mut section) = (Self::default(), None);
        let span_of = |part: &str| {
            let start = part.as_ptr().addr() - text.as_ptr().addr();
            Span::new(file, start, start + part.len())
        };
        for (number, line) in lines {
            let header = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
            let outcome = match (header, section, line.split_once('=')) {
                (Some(name), ..) => one_of(name.trim(), &SECTIONS).map(|name| section = Some(name)),
                (_, Some(section), Some((key, value))) => {
                    config.set(section, key.trim(), value.trim(), span_of)
                }
                _ => Err(text!(
                    "expected `name = value`, under [Severity], [Ignore], [Names] or [Limits]",
                    "se esperaba `nombre = valor`, debajo de [Severity], [Ignore], [Names] o [Limits]"
                )),
            };
            outcome.map_err(|problem| (number, problem))?;
        }
        Ok(config)
    }

    fn set(
        &mut self,
        section: &str,
        key: &str,
        value: &str,
        span_of: impl Fn(&str) -> Span,
    ) -> Result<(), Text> {
        let items =
            value.split(',').map(|item| item.trim().trim_matches('"')).filter(|item| !item.is_empty());
        match section {
            "Severity" => {
                let level = one_of(value, &LEVELS.map(|(name, _)| name))?;
                let severity = LEVELS.iter().find(|(name, _)| *name == level).and_then(|&(_, level)| level);
                if self.severities.insert(explain(key)?.0, severity).is_some() {
                    return Err(text!(
                        "`{key}` is given twice; keep one line",
                        "`{key}` aparece dos veces; deja una sola línea"
                    ));
                }
            }
            "Ignore" => {
                let check = if key == "all" { None } else { Some(explain(key)?.0) };
                self.ignores.extend(items.map(|item| Ignore {
                    check,
                    pattern: item.replace('\\', "/").trim_start_matches("./").to_lowercase(),
                    span: span_of(item),
                }));
            }
            "Limits" => {
                let key = one_of(key, &Limits::default().numbers().map(|(key, _)| key))?;
                let number = value.parse().ok().filter(|&number| number > 0).ok_or_else(|| {
                    text!(
                        "`{value}` is not a whole number from 1 up",
                        "`{value}` no es un número entero de 1 en adelante"
                    )
                })?;
                self.limits.push((key, number));
            }
            _ => {
                let lists: Vec<_> = WORD_LISTS.into_iter().chain(Data::scripted_tables()).collect();
                let list = one_of(key, &lists)?;
                for item in items {
                    if !item.chars().all(|c| c.is_alphanumeric() || c == '_') {
                        return Err(text!(
                            "`{item}` is not one name; put commas between names",
                            "`{item}` no es un solo nombre; separa los nombres con comas"
                        ));
                    }
                    self.names.push((list, item.to_owned()));
                }
            }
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
