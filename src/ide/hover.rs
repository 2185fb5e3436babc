//! Says what the name or the key under the cursor stands for.
//!
//! - A record shows the values that count, after every layer. A rule shows its text and the comment above it.
//! - All that comes from a pack is inside a code block, so it is never taken for Markdown.

use rulepack_pbs::syntax::{self, Body};
use rulepack_pbs::{Lang, Provenance, RecordView, Role, Span, text};

use super::analysis::Grammar;
use super::index::{Index, Symbol};
use super::{Analysis, words};
use crate::inspect;

const MAX_LINES: usize = 24;
const MAX_COLUMNS: usize = 200;
const MAX_DEFINITIONS: usize = 4;

/// The names of our two grammars, by which an editor colours a code block.
const RECORDS: &str = "rulepack-pbs";
const RULES: &str = "rulepack-rules";

/// What to show over a name or a key.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hover {
    /// The explanation.
    pub markdown: String,
    /// The name or the key that it explains.
    pub span: Span,
}

impl Analysis {
    /// Explains the name or the key at `cursor`.
    pub fn hover(&self, cursor: Span, lang: Lang) -> Option<Hover> {
        let index = self.index()?;
        if let Some((symbol, span)) = index.at(cursor)
            && let Some(markdown) = self.describe(index, symbol)
        {
            return Some(Hover { markdown, span });
        }
        self.describe_key(index, cursor, lang)
    }

    /// Markdown about the [`Completion`](super::Completion) with this kind and name.
    pub fn describe_completion(&self, kind: &str, name: &str) -> Option<String> {
        if kind.starts_with("key") {
            return None;
        }
        let index = self.index()?;
        // Loaders word some kinds for people, such as "ID or constant" and "property of `Side`".
        let plain_kind = kind.replace('`', "").replace("property of", "field of");
        if let Some(markdown) = self.describe(index, Symbol { kind: &plain_kind, name }) {
            return Some(markdown);
        }
        let namesake =
            index.defined().into_iter().find(|symbol| symbol.name == name && !symbol.is_field())?;
        self.describe(index, namesake)
    }

    /// Markdown about a name, if the pack defines it.
    fn describe(&self, index: &Index, symbol: Symbol) -> Option<String> {
        let mut blocks = Vec::new();
        if let Some(record) = self.record(symbol) {
            blocks.push(code_block(RECORDS, &self.record_lines(&record)));
        }
        for span in self.places_in_rules(index, symbol).into_iter().take(MAX_DEFINITIONS) {
            let mut lines = vec![format!("# {}", self.place(span))];
            let written = definition(self.sources().text(span.file), span.start as usize);
            lines.extend(written.into_iter().map(String::from));
            blocks.push(code_block(RULES, &lines));
        }
        (!blocks.is_empty()).then(|| blocks.join("\n"))
    }

    fn record(&self, symbol: Symbol) -> Option<RecordView> {
        if !symbol.is_id() {
            return None;
        }
        // The records of the kind `TrainerType` are found as `Trainer_Type`.
        let mut kind = String::new();
        for letter in symbol.kind.chars() {
            if letter.is_uppercase() && !kind.is_empty() {
                kind.push('_');
            }
            kind.push(letter);
        }
        self.pack.data.record(inspect::find_table(&kind).ok()?, symbol.name)
    }

    fn record_lines(&self, record: &RecordView) -> Vec<String> {
        let mut lines = Vec::new();
        if let Some(span) = record.span {
            lines.push(format!("# {}", self.place(span)));
        }
        lines.push(format!("[{}]", record.id));
        for field in &record.fields {
            if field.provenance != Provenance::Default && !inspect::is_blank(&field.value) {
                lines.push(format!("{} = {}", field.key, inspect::plain(&field.value)));
            }
        }
        lines
    }

    /// Where rule files define a name. For a message, that is its wording in each language.
    fn places_in_rules(&self, index: &Index, symbol: Symbol) -> Vec<Span> {
        if symbol.kind != "message" {
            return index
                .definitions(symbol)
                .filter(|span| self.grammar(span.file) == Grammar::Rules)
                .collect();
        }
        let starts_its_line =
            |span: &Span| words::line_before(self.sources().text(span.file), span.start as usize).is_empty();
        index.of(symbol).map(|name| name.span).filter(starts_its_line).collect()
    }

    /// For a key of a record: the value that counts, and where it is set.
    fn describe_key(&self, index: &Index, cursor: Span, lang: Lang) -> Option<Hover> {
        let span = self.key_at(cursor)?;
        let key = self.sources().slice(span);
        let names_above = &index.names[..index.names.partition_point(|name| name.span < span)];
        let mut upwards = names_above.iter().rev().take_while(|name| name.span.file == cursor.file);
        let header = upwards.find(|name| name.role == Role::Defines)?;
        let record = self.record(index.symbol(header))?;
        let field = record.fields.iter().find(|field| field.key == key)?;

        let place = self.place(field.span?);
        let note = text!("# the value that counts, from {place}", "# el valor que cuenta, de {place}");
        let lines = [note.say(lang), format!("{key} = {}", inspect::plain(&field.value))];
        Some(Hover { markdown: code_block(RECORDS, &lines), span })
    }

    /// The key of a record that the cursor is on.
    fn key_at(&self, cursor: Span) -> Option<Span> {
        let whole_line = self.sources().line_span(cursor);
        let line = syntax::lines(self.sources().slice(whole_line)).next()?;
        let Body::Entry { key, .. } = line.body else { return None };
        let start = whole_line.start as usize + line.indent.len();
        let span = Span::new(cursor.file, start, start + key.len());
        let holds_cursor = span.start <= cursor.start && cursor.end <= span.end;
        (holds_cursor && self.grammar(cursor.file) == Grammar::Records).then_some(span)
    }
}

/// The section or the key whose first line holds `offset`, with the comment just above it.
fn definition(text: &str, offset: usize) -> Vec<&str> {
    let line_start = offset - words::line_before(text, offset).len();
    let (above, below) = text.split_at(line_start);
    let mut lines: Vec<_> = above.lines().rev().take_while(|line| line.starts_with('#')).collect();
    lines.reverse();

    let is_section = below.starts_with('[');
    let continues =
        |line: &&str| if is_section { !line.starts_with('[') } else { line.starts_with([' ', '\t']) };
    let mut rest = below.lines();
    lines.extend(rest.next());
    lines.extend(rest.take_while(continues));
    // A comment at the end is about the next section.
    while lines.last().is_some_and(|line| line.trim().is_empty() || line.starts_with('#')) {
        lines.pop();
    }
    lines
}

fn code_block(language: &str, lines: &[String]) -> String {
    let mut shown: Vec<_> =
        lines.iter().take(MAX_LINES).map(|line| words::shorten(line, MAX_COLUMNS)).collect();
    if lines.len() > MAX_LINES {
        shown.push("…".to_owned());
    }
    let code = shown.join("\n");
    // The fence is longer than any run of backticks in the code, so that the code cannot close it.
    let longest_run = code.split(|character| character != '`').map(str::len).max().unwrap_or_default();
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}{language}\n{code}\n{fence}")
}
