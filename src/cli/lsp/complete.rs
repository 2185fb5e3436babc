//! Lists the names that could stand at the cursor.
//!
//! - The word at the cursor is swapped for a made-up name and the pack is loaded. The loader that trips on it
//!   says what it would have accepted, so the list follows the schema and the types of the rules.
//! - A half-typed line is first finished in a way that is likely to parse. If it still does not, a rule gets
//!   every name that starts in the same case.

use std::collections::BTreeMap;
use std::path::Path;

use rulepack::pbs::{MentionLog, Role};
use serde_json::{Value, json};

use super::index::{Index, Symbol};
use super::position::Lines;
use super::project::{Grammar, Project};
use super::protocol::{Cursor, Range};
use super::workspace::Workspace;
use super::{hover, words};

const CAPITAL: &str = "Zq0probe";
const SMALL: &str = "zq0probe";
const KEY_WORDS: [&str; 4] = ["On", "Get", "Do", "Step"];
const BODY_WORDS: &str = "allow and ask break carries continue div else end fail false fire for from give has if in let \
    mod none not of or repeat require run say silently stop then true where with";

/// The kind of each name, as far as it is known.
type Offers = BTreeMap<String, String>;

/// The place being completed.
struct Gap<'a> {
    project: &'a Project,
    path: &'a Path,
    /// The text on either side of the word.
    text: [&'a str; 2],
    /// The same within its line, without a comment.
    line: [&'a str; 2],
    word: &'a str,
}

pub fn list(workspace: &mut Workspace, cursor: &Cursor) -> Option<Value> {
    let (buffer, project) = workspace.buffer(&cursor.text_document.uri)?;
    let (text, lines) = (buffer.text.as_str(), Lines::of(&buffer.text));
    let word = words::around(text, lines.offset(text, cursor.position));
    let (before, after) = (words::line_around(text, word.start).0, words::line_around(text, word.end).1);
    if before.contains('#') || text[word.clone()].starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let gap = Gap {
        project,
        path: &buffer.path,
        text: [&text[..word.start], &text[word.end..]],
        line: [before.trim_start_matches('\u{FEFF}'), after.split('#').next().unwrap_or_default()],
        word: &text[word.clone()],
    };
    let folder =
        buffer.path.strip_prefix(&project.root).ok().and_then(|within| within.iter().next()?.to_str());
    let offers = match folder {
        Some("rules") if words::is_rule_prose(text, word.start) => return None,
        Some("rules") => gap.in_rules(),
        Some("tests") => gap.in_records(Grammar::Scenarios),
        _ => gap.in_records(Grammar::Records),
    };
    let range = Range { start: lines.position(text, word.start), end: lines.position(text, word.end) };
    let item = |(name, kind): (String, String)| {
        let is_key = kind.starts_with("key") && kind != "keyword";
        let ending = if is_key && gap.is_bare() { " = " } else { "" };
        json!({
            "label": name,
            "kind": icon(&kind, is_key),
            "textEdit": { "range": range, "newText": format!("{name}{ending}") },
            "data": [buffer.uri, kind],
        })
    };
    Some(offers.into_iter().map(item).collect())
}

/// A `CompletionItemKind`.
fn icon(kind: &str, is_key: bool) -> u32 {
    match kind.split(' ').next().unwrap_or_default() {
        _ if is_key => 10,
        "function" | "template" => 3,
        "field" | "property" => 5,
        "variable" | "role" | "value" => 6,
        "keyword" => 14,
        "constant" => 21,
        "hook" => 23,
        _ => 20,
    }
}

/// Adds to an item what hovering over it would show.
pub fn resolve(workspace: &Workspace, mut item: Value) -> Value {
    let describe = || {
        let (uri, kind, name) =
            (item["data"][0].as_str()?, item["data"][1].as_str()?, item["label"].as_str()?);
        let &(view, _) = workspace.find(uri).first().filter(|_| !kind.starts_with("key"))?;
        let index = view.project.index()?;
        // Loaders word some kinds for people, such as "ID or constant" and "field of `Side`".
        let kind = kind.replace('`', "").replace("property of", "field of");
        let by_name = || {
            index
                .defined()
                .into_iter()
                .find(|symbol| symbol.name == name && !symbol.kind.starts_with("field"))
        };
        hover::describe(view, index, Symbol { kind: &kind, name })
            .or_else(|| hover::describe(view, index, by_name()?))
    };
    if let Some(markdown) = describe() {
        item["documentation"] = json!({ "kind": "markdown", "value": markdown });
    }
    item
}

impl Gap<'_> {
    /// Whether the word is all that its line holds.
    fn is_bare(&self) -> bool {
        self.line.iter().all(|part| part.trim().is_empty())
    }

    /// What the loaders offer with `probe` for the word, and `ending` at the end of its line.
    fn probe(&self, probe: &str, ending: &str) -> Offers {
        let ([before, after], rest) = (self.text, self.line[1]);
        let (text, log) =
            ([before, probe, rest, ending, &after[rest.len()..]].concat(), MentionLog::probing(probe));
        let Ok(pack) = self.project.load([(self.path, text)], Some(&log)) else { return Offers::new() };
        let mut offers: Offers = Offers::new();
        for (name, kind) in log.take_offers() {
            if kind == "Code" && !offers.values().any(|kind| kind == "Code") {
                offers.extend(
                    rulepack::rules::declared_codes(&pack.stack).map(|code| (code.into(), kind.clone())),
                );
            }
            if !name.is_empty() {
                offers.insert(name, kind);
                continue;
            }
            let program = pack.rules.as_ref().map(|rules| rules.program());
            match program.and_then(|program| Some(program.ids(program.kind(&kind)?))) {
                Some(ids) => offers.extend(ids.map(|(_, id)| (id.into(), kind.clone()))),
                None => offers.extend(self.defined(|symbol| symbol.kind == kind)),
            }
        }
        offers.remove(probe);
        offers
    }

    fn defined(&self, wanted: impl Fn(Symbol) -> bool) -> Offers {
        let log = MentionLog::recording();
        let Ok(pack) = self.project.load([], Some(&log)) else { return Offers::new() };
        let index = Index::new(&pack, &log);
        let defined =
            index.names.iter().filter(|name| name.role == Role::Defines).map(|name| index.symbol(name));
        defined
            .filter(|&symbol| wanted(symbol))
            .map(|symbol| (symbol.name.into(), symbol.kind.into()))
            .collect()
    }

    fn in_records(&self, grammar: Grammar) -> Offers {
        let line = self.line.concat();
        let endings: &[&str] = match line.trim() {
            // A key, or else the first value of a row.
            "" => &[" = 1", "", ",1"],
            open if open.starts_with('[') && !open.ends_with(']') => &["]", ",1]"],
            row if !row.contains('=') => &["", ",1"],
            _ if grammar == Grammar::Scenarios && !line.contains('|') => &["", " | auto"],
            _ => &[""],
        };
        endings
            .iter()
            .map(|ending| self.probe(CAPITAL, ending))
            .find(|offers| !offers.is_empty())
            .unwrap_or_default()
    }

    fn in_rules(&self) -> Offers {
        let [before, _] = self.line;
        let last_word = before.trim_end().rsplit(|c| !words::is_word(c)).next().unwrap_or_default();
        let is_head = !before.contains('=') && !before.starts_with(char::is_whitespace);
        let probes: &[&str] = match self.word.chars().next() {
            Some(first) if first.is_uppercase() => &[CAPITAL],
            Some(_) => &[SMALL],
            None if last_word == "as"
                || before.ends_with('.') && last_word.is_empty() && !follows_kind(before) =>
            {
                &[SMALL]
            }
            None if matches!(last_word, "On" | "at" | "fire" | "run" | "say" | "ask" | "fail" | "has") => {
                &[CAPITAL]
            }
            None if before.starts_with(['[', 'O']) && is_head || before.ends_with('.') => &[CAPITAL],
            None => &[CAPITAL, SMALL],
        };
        let mut offers = Offers::new();
        for &probe in probes {
            let mut found = self.probe(probe, &self.ending(is_head));
            let is_open = !is_head && !before.ends_with('.');
            if found.is_empty() && is_open && !self.word.is_empty() {
                let is_capital = |name: &str| name.starts_with(char::is_uppercase);
                found = self.defined(|symbol| {
                    is_capital(symbol.name) == is_capital(probe) && !symbol.kind.starts_with("field")
                });
            }
            if probe == SMALL
                && is_open
                && found.values().any(|kind| kind == "variable" || kind == "function")
            {
                offers.extend(BODY_WORDS.split(' ').map(|word| (word.into(), "keyword".into())));
                offers.extend(rulepack::lang::BUILTINS.iter().map(|&name| (name.into(), "function".into())));
            }
            offers.extend(found);
        }
        if before.is_empty() {
            offers.extend(KEY_WORDS.map(|word| (word.into(), "keyword".into())));
        }
        offers
    }

    /// What the line lacks in order to parse: closing brackets, and a body for a key or a test.
    fn ending(&self, is_head: bool) -> String {
        let [before, after] = self.line;
        let (line, mut open, mut has_colon) = ([before, " ", after].concat(), Vec::new(), false);
        for c in line.chars() {
            match c {
                '(' => open.push(')'),
                '[' => open.push(']'),
                '{' => open.push('}'),
                ')' | ']' | '}' => _ = open.pop(),
                ':' => has_colon |= open.is_empty(),
                _ => {}
            }
        }
        let mut below = self.text[1].lines().skip(1).filter(|line| !line.trim().is_empty());
        let indent = |line: &str| line.len() - line.trim_start().len();
        let has_block = below.next().is_some_and(|next| indent(next) > indent(before));
        let has = |word: &str| line.split(|c| !words::is_word(c)).any(|own| own == word);
        let statement = if before.starts_with(char::is_whitespace) {
            &line
        } else {
            line.split_once('=').unwrap_or_default().1
        };
        let first = statement.split_whitespace().next().unwrap_or_default();
        let tail = match first {
            _ if is_head && !line.starts_with('[') && !line.contains('=') => " = stop",
            "if" | "else" | "for" | "repeat" | "with" if !has_colon && !has("then") => {
                if has_block {
                    ":"
                } else {
                    ": stop"
                }
            }
            _ => "",
        };
        let is_call =
            ["fire", "run"].iter().any(|word| before.trim_end().ends_with(word)) && after.trim().is_empty();
        let call = if is_call { "()" } else { "" };
        call.chars().chain(open.into_iter().rev()).chain(tail.chars()).collect()
    }
}

/// Whether the text ends like `Type.`, and not like `user.` or `user.Substitute.`.
fn follows_kind(before: &str) -> bool {
    let path = before.trim_end_matches('.');
    let owner = &path[path.trim_end_matches(words::is_word).len()..];
    owner.starts_with(char::is_uppercase) && !path[..path.len() - owner.len()].ends_with('.')
}
