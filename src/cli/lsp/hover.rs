//! Says what the name or the key under the cursor stands for.
//!
//! - A record shows the values that count, after every layer. A rule shows its text and the comment above it.
//! - All that comes from a pack is inside a code block, so it is never taken for Markdown.

use rulepack::inspect;
use rulepack::pbs::syntax::{self, Body};
use rulepack::pbs::{Provenance, RecordView, Role, Span, text};
use serde_json::{Value, json};

use super::index::{Index, Symbol};
use super::project::{Grammar, grammar};
use super::requests::Point;
use super::words;
use super::workspace::View;

const MAX_LINES: usize = 24;
const MAX_COLUMNS: usize = 200;
const MAX_DEFINITIONS: usize = 4;

pub fn at(point: &Point) -> Option<Value> {
    let named =
        point.symbol().and_then(|(symbol, span)| Some((describe(point.view, point.index, symbol)?, span)));
    let (markdown, span) = named.or_else(|| key(point))?;
    Some(json!({ "contents": { "kind": "markdown", "value": markdown }, "range": point.view.range(span) }))
}

/// Markdown about a name, if the pack defines it.
pub fn describe(view: View, index: &Index, symbol: Symbol) -> Option<String> {
    let (analysis, mut blocks) = (view.analysis, Vec::new());
    if let Some(record) = record(view, symbol) {
        let stated = record
            .fields
            .iter()
            .filter(|field| field.provenance != Provenance::Default && !inspect::is_blank(&field.value));
        let fields = stated.map(|field| format!("{} = {}", field.key, inspect::plain(&field.value)));
        let place = record.span.map(|span| format!("# {}", analysis.place(span)));
        blocks
            .push(block("rulepack-pbs", place.into_iter().chain([format!("[{}]", record.id)]).chain(fields)));
    }
    let in_rules =
        index.definitions(symbol).filter(|span| grammar(&analysis.pack, span.file) == Grammar::Rules);
    let mut spans: Vec<_> = in_rules.collect();
    if symbol.kind == "message" {
        let is_wording = |span: &Span| {
            words::line_around(analysis.sources().text(span.file), span.start as usize).0.is_empty()
        };
        spans = index.of(symbol).map(|name| name.span).filter(is_wording).collect();
    }
    for &span in spans.iter().take(MAX_DEFINITIONS) {
        let lines = definition(analysis.sources().text(span.file), span.start as usize);
        let place = format!("# {}", analysis.place(span));
        blocks
            .push(block("rulepack-rules", std::iter::once(place).chain(lines.into_iter().map(String::from))));
    }
    (!blocks.is_empty()).then(|| blocks.join("\n"))
}

fn record(view: View, symbol: Symbol) -> Option<RecordView> {
    let words = symbol
        .kind
        .char_indices()
        .flat_map(|(at, c)| (at > 0 && c.is_uppercase()).then_some('_').into_iter().chain([c]));
    let table = inspect::find_table(&words.collect::<String>()).ok().filter(|_| symbol.is_id())?;
    view.analysis.pack.data.record(table, symbol.name)
}

/// The section or the key whose first line holds `offset`, with the comment just above it.
fn definition(text: &str, offset: usize) -> Vec<&str> {
    let (above, below) = text.split_at(offset - words::line_around(text, offset).0.len());
    let mut lines: Vec<_> = above.lines().rev().take_while(|line| line.starts_with('#')).collect();
    lines.reverse();
    let continues = |line: &&str| match below.starts_with('[') {
        true => !line.starts_with('['),
        false => line.starts_with([' ', '\t']),
    };
    lines.extend(below.lines().next().into_iter().chain(below.lines().skip(1).take_while(continues)));
    while lines.last().is_some_and(|line| line.trim().is_empty() || line.starts_with('#')) {
        lines.pop();
    }
    lines
}

/// For a key of a record: the value that counts, and where it is set.
fn key(&Point { view, index, at }: &Point) -> Option<(String, Span)> {
    let sources = view.analysis.sources();
    let whole = sources.line_span(at);
    let line = syntax::lines(sources.slice(whole)).next()?;
    let Body::Entry { key, .. } = line.body else { return None };
    let start = whole.start as usize + line.indent.len();
    let span = Span::new(at.file, start, start + key.len());
    if grammar(&view.analysis.pack, at.file) != Grammar::Records || at.start < span.start || at.end > span.end
    {
        return None;
    }
    let above = &index.names[..index.names.partition_point(|name| name.span < span)];
    let header = above
        .iter()
        .rev()
        .take_while(|name| name.span.file == at.file)
        .find(|name| name.role == Role::Defines)?;
    let field = record(view, index.symbol(header))?.fields.into_iter().find(|field| field.key == key)?;
    let place = view.analysis.place(field.span?);
    let note = text!("# the value that counts, from {place}", "# el valor que cuenta, de {place}");
    let lines = [note.get(view.workspace.lang).into(), format!("{key} = {}", inspect::plain(&field.value))];
    Some((block("rulepack-pbs", lines.into_iter()), span))
}

fn block(language: &str, lines: impl Iterator<Item = String>) -> String {
    let shorten = |(number, line): (usize, String)| match line.char_indices().nth(MAX_COLUMNS) {
        _ if number == MAX_LINES => "…".to_owned(),
        Some((at, _)) => format!("{}…", &line[..at]),
        None => line,
    };
    let code = lines.take(MAX_LINES + 1).enumerate().map(shorten).collect::<Vec<_>>().join("\n");
    let longest_run = code.split(|c| c != '`').map(str::len).max().unwrap_or_default();
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}{language}\n{code}\n{fence}")
}
