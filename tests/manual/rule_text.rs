//! Reads the built-in rule files as text, comments included, for the pages of the reference.

use std::collections::HashMap;
use std::sync::LazyLock;

use rulepack::Pack;

/// The demo has every built-in rule set below it, and uses some things that none of them does.
pub static DEMO: LazyLock<Pack> = LazyLock::new(|| Pack::load("demo").unwrap());

/// The layers whose definitions the reference lists.
const LISTED: [&str; 3] = ["<engine>", "<essentials>", "<troops>"];

/// A line that is neither blank nor a comment.
pub struct Line {
    pub path: &'static str,
    /// The header of its section. For a header, that is the line itself.
    pub section: &'static str,
    /// The line on which its key starts.
    pub key: &'static str,
    /// The line without a comment at its end.
    pub code: &'static str,
    /// The comment lines right above it, joined.
    pub about: String,
}

impl Line {
    pub fn is_listed(&self) -> bool {
        LISTED.iter().any(|layer| self.path.starts_with(layer))
    }

    /// The name, if this is the first line of a `Name = value` key in a section with this header.
    pub fn key_in(&self, section: &str) -> Option<&'static str> {
        let is_key = self.section == section && !self.code.starts_with([' ', '[']);
        is_key.then(|| first_word(self.code))
    }

    /// What follows the kind in a header such as `[Hook,Name]`.
    pub fn header_of(&self, kind: &str) -> Option<&'static str> {
        self.code.strip_prefix('[')?.strip_prefix(kind)?.strip_prefix(',')?.strip_suffix(']')
    }

    /// The text on each side of the key's `=`. One inside brackets gives a default, and does not count.
    pub fn sides(&self) -> (&'static str, &'static str) {
        let is_outside = |at: usize| is_balanced(&self.code[..at]);
        let at = self.code.match_indices('=').map(|(at, _)| at).find(|&at| is_outside(at)).unwrap();
        (self.code[..at].trim(), self.code[at + 1..].trim())
    }
}

pub fn is_balanced(code: &str) -> bool {
    code.matches(['(', '[', '{']).count() == code.matches([')', ']', '}']).count()
}

fn is_gap(letter: char) -> bool {
    !letter.is_alphanumeric() && letter != '_'
}

pub fn first_word(text: &str) -> &str {
    text.split(is_gap).next().unwrap()
}

fn read(path: &'static str, text: &'static str) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut section = "";
    let mut key = "";
    let mut comment = Vec::new();
    for line in text.lines() {
        if let Some(words) = line.trim_start().strip_prefix('#') {
            comment.push(words.trim());
            continue;
        }
        let about = std::mem::take(&mut comment).join(" ");
        let code = line.split(" #").next().unwrap().trim_end();
        if code.is_empty() {
            continue;
        }
        if code.starts_with('[') {
            section = code;
        }
        if !code.starts_with(' ') {
            key = code;
        }
        lines.push(Line { path, section, key, code, about });
    }
    lines
}

/// Every line of every rule file, with the engine's own files first.
pub static LINES: LazyLock<Vec<Line>> = LazyLock::new(|| {
    let sources = DEMO.sources();
    let is_rules = |path: &str| path.starts_with("<engine>") || path.contains("/rules/");
    let mut files = Vec::from_iter(sources.files().filter(|&file| is_rules(sources.path(file))));
    files.sort_by_key(|&file| (!sources.path(file).starts_with("<engine>"), sources.path(file)));
    files.into_iter().flat_map(|file| read(sources.path(file), sources.text(file))).collect()
});

/// The lines of rules in which each word stands. A word after a dot is a field, and is left out.
pub static USES: LazyLock<HashMap<&str, Vec<&Line>>> = LazyLock::new(|| {
    let mut uses = HashMap::<&str, Vec<&Line>>::new();
    for line in LINES.iter() {
        let is_prose = line.section.starts_with("[Messages") || line.section == "[Traits]";
        let is_about_names = ["Alias ", "Added ", "Inert "].iter().any(|key| line.key.starts_with(key));
        if is_prose || is_about_names || line.code.starts_with('[') {
            continue;
        }
        let code = if line.code.starts_with(' ') { line.code } else { line.sides().1 };
        for path in code.split(|letter| is_gap(letter) && letter != '.').flat_map(|part| part.split("..")) {
            uses.entry(first_word(path)).or_default().push(line);
        }
    }
    uses
});
