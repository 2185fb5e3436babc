//! Lists the names that could stand at the cursor.
//!
//! - The word at the cursor is swapped for a made-up name, the probe, and the pack is loaded. The loader that
//!   meets the probe says what it would have accepted. So the list follows the schema and the types of the rules.
//! - A half-typed line is first finished in a way that is likely to parse.

mod rules;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use rulepack_pbs::MentionLog;
use rulepack_rules::declared_codes;

use super::analysis::Grammar;
use super::index::Symbol;
use super::project::BOM;
use super::{Project, words};
use crate::Pack;

/// In rules, IDs and hooks start with a capital, and variables and functions with a small letter.
const CAPITAL_PROBE: &str = "Zq0probe";
const SMALL_PROBE: &str = "zq0probe";

/// The names that fit at a cursor.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completions {
    /// The bytes of the text that an item replaces.
    pub range: Range<usize>,
    /// Sorted by name. They are not filtered by what is already typed.
    pub items: Vec<Completion>,
}

/// One name that fits.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, schemars::JsonSchema)]
#[non_exhaustive]
pub struct Completion {
    /// The name.
    pub name: String,
    /// What it names, such as `Move`, `function` or `keyword`. It is empty if that is not known.
    pub kind: String,
    /// The text to put in: the name, with ` = ` after a key on an empty line.
    pub text: String,
}

impl Completion {
    /// Whether it is a key of a record or of a scenario.
    pub fn is_key(&self) -> bool {
        self.kind.starts_with("key") && self.kind != "keyword"
    }
}

/// The kind of each name.
type Offers = BTreeMap<String, String>;

/// The place that is being completed.
struct Blank<'a> {
    project: &'a Project,
    path: &'a Path,
    word: &'a str,
    text_before: &'a str,
    text_after: &'a str,
    line_before: &'a str,
    /// Without any comment.
    line_after: &'a str,
}

impl Project {
    /// The names that fit at `offset`, in the file at `path` whose text is `text`.
    ///
    /// A comment, a number and text for people have none.
    pub fn complete(&self, path: &Path, text: &str, offset: usize) -> Option<Completions> {
        let range = words::around(text, text.floor_char_boundary(offset));
        let blank = Blank {
            project: self,
            path,
            word: &text[range.clone()],
            text_before: &text[..range.start],
            text_after: &text[range.end..],
            line_before: words::line_before(text, range.start).trim_start_matches(BOM),
            line_after: words::line_after(text, range.end).split('#').next().unwrap_or_default(),
        };
        if blank.line_before.contains('#') || blank.word.starts_with(|first: char| first.is_ascii_digit()) {
            return None;
        }
        let offers = match self.grammar_at(path) {
            Grammar::Rules if words::is_rule_prose(text, range.start) => return None,
            Grammar::Rules => blank.in_rules(),
            grammar => blank.in_records(grammar),
        };
        let items = offers.into_iter().map(|(name, kind)| blank.completion(name, kind)).collect();
        Some(Completions { range, items })
    }

    /// What a file holds, judged by its folder, so that the pack need not be loaded first.
    fn grammar_at(&self, path: &Path) -> Grammar {
        let root = self.source().root();
        let real = self.files().resolve(path);
        let within = path.strip_prefix(root).or_else(|_| real.strip_prefix(self.files().resolve(root)));
        match within {
            Ok(within) if within.starts_with("rules") => Grammar::Rules,
            Ok(within) if within.starts_with("tests") => Grammar::Scenarios,
            _ => Grammar::Records,
        }
    }
}

impl Blank<'_> {
    fn completion(&self, name: String, kind: String) -> Completion {
        let mut completion = Completion { text: name.clone(), name, kind };
        let is_alone = self.line_before.trim().is_empty() && self.line_after.trim().is_empty();
        if is_alone && completion.is_key() {
            completion.text.push_str(" = ");
        }
        completion
    }

    /// Tries each way to finish the line of a record or a scenario, until one gives some names.
    fn in_records(&self, grammar: Grammar) -> Offers {
        let line = [self.line_before, self.line_after].concat();
        let endings: &[&str] = match line.trim() {
            // A key, or else the first value of a row.
            "" => &[" = 1", "", ",1"],
            header if header.starts_with('[') && !header.ends_with(']') => &["]", ",1]"],
            row if !row.contains('=') => &["", ",1"],
            // A round needs choices for the second side too.
            _ if grammar == Grammar::Scenarios && !line.contains('|') => &["", " | auto"],
            _ => &[""],
        };
        let mut tries = endings.iter().map(|ending| self.probe(CAPITAL_PROBE, ending));
        tries.find(|offers| !offers.is_empty()).unwrap_or_default()
    }

    /// What the loaders offer with `probe` in place of the word, and `ending` at the end of its line.
    fn probe(&self, probe: &str, ending: &str) -> Offers {
        let rest_of_file = &self.text_after[self.line_after.len()..];
        let text = [self.text_before, probe, self.line_after, ending, rest_of_file].concat();
        let log = MentionLog::probing(probe);
        let Ok(pack) = self.project.supposing([(self.path, text)]).load_noting(&log) else {
            return Offers::new();
        };
        let offered = log.take_offers();
        let mut offers = Offers::new();
        // The reader of records knows only some function codes. The rules declare the rest.
        if offered.iter().any(|(_, kind)| kind == "Code") {
            offer(&mut offers, declared_codes(&pack.stack), "Code");
        }
        for (name, kind) in offered {
            // An empty name stands for every name of its kind.
            if name.is_empty() {
                offers.extend(self.all_of_kind(&pack, &kind));
            } else if kind == "variable" {
                // The compiler calls every bare name a variable, and offers some again with a more exact kind.
                offers.entry(name).or_insert(kind);
            } else {
                offers.insert(name, kind);
            }
        }
        offers.remove(probe);
        offers
    }

    fn all_of_kind(&self, pack: &Pack, kind: &str) -> Offers {
        if let Some(rules) = &pack.rules
            && let Some(known_kind) = rules.program().kind(kind)
        {
            let mut offers = Offers::new();
            offer(&mut offers, rules.program().ids(known_kind).map(|(_, id)| id), kind);
            return offers;
        }
        self.defined(|symbol| symbol.kind == kind)
    }

    /// The names that the pack defines, without the probe. This works even if the rules do not compile.
    fn defined(&self, is_wanted: impl Fn(Symbol) -> bool) -> Offers {
        let Ok((_, index)) = self.project.load_indexed() else { return Offers::new() };
        let wanted = index.defined().into_iter().filter(|&symbol| is_wanted(symbol));
        wanted.map(|symbol| (symbol.name.to_owned(), symbol.kind.to_owned())).collect()
    }
}

fn offer<'n>(offers: &mut Offers, names: impl IntoIterator<Item = &'n str>, kind: &str) {
    for name in names {
        offers.insert(name.to_owned(), kind.to_owned());
    }
}
