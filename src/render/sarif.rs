//! Findings as a SARIF 2.1.0 log, for code scanning.
//!
//! - The log stays within GitHub's limits, past which it refuses the whole file. It says what it leaves out.
//! - Text from a pack is escaped, so it can never become a link or a placeholder.

use std::collections::BTreeSet;

use rulepack_base::{Diagnostic, Lang, Relation, Severity, Sources, Span, Text, text};
use serde::Serialize;

use super::diagnostic::{message_and_help, more_places};
use crate::check::{RepositoryPaths, checks};
use crate::query::CheckReport;

/// GitHub's limit on the results of one run.
const MAX_RESULTS: usize = 25_000;
/// GitHub takes 1,000 locations in a result, and the result's own is one of them.
const MAX_RELATED: usize = 999;
/// GitHub takes a file of 10 MB after compression. With this many related locations in all, a log is far smaller.
const MAX_RELATED_IN_ALL: usize = 100_000;
/// GitHub's limit on the characters of a rule's description. Messages are cut there too, to bound the file's size.
const MAX_TEXT: usize = 1_024;

/// A SARIF log. Serialise it as JSON.
#[derive(Clone, Debug, Serialize)]
pub struct Sarif {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [Run; 1],
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct Run {
    tool: Tool,
    column_kind: &'static str,
    results: Vec<Alert>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    invocations: Vec<Invocation>,
}

#[derive(Clone, Debug, Serialize)]
struct Tool {
    driver: Driver,
}

#[derive(Clone, Debug, Serialize)]
struct Driver {
    name: &'static str,
    version: &'static str,
    rules: Vec<Rule>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct Rule {
    id: &'static str,
    short_description: Message,
    full_description: Message,
    help: Message,
}

/// What SARIF calls a result.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct Alert {
    rule_id: &'static str,
    level: Severity,
    message: Message,
    locations: [Location; 1],
    related_locations: Vec<Location>,
    occurrence_count: usize,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct Location {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<usize>,
    physical_location: PhysicalLocation,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<Message>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct PhysicalLocation {
    artifact_location: Artifact,
    region: Region,
}

#[derive(Clone, Debug, Serialize)]
struct Artifact {
    uri: String,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct Region {
    start_line: u32,
    start_column: u32,
    end_column: u32,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct Invocation {
    execution_successful: bool,
    tool_execution_notifications: [Notification; 1],
}

#[derive(Clone, Debug, Serialize)]
struct Notification {
    level: Severity,
    message: Message,
}

#[derive(Clone, Debug, Serialize)]
struct Message {
    text: String,
}

/// A report as a SARIF log.
pub fn sarif(report: &CheckReport, paths: &RepositoryPaths, lang: Lang) -> Sarif {
    let all = report.diagnostics.diagnostics();
    let mut findings: Vec<_> = all.iter().collect();
    let mut invocations = Vec::new();
    if findings.len() > MAX_RESULTS {
        findings.sort_by_key(|finding| finding.severity);
        findings.truncate(MAX_RESULTS);
        invocations.push(Invocation::warning(&left_out(all.len() - MAX_RESULTS), lang));
    }
    let names: BTreeSet<_> = findings.iter().map(|finding| finding.code).collect();
    let rules = names.into_iter().map(|name| Rule::new(name, lang)).collect();
    let driver = Driver { name: "rulepack", version: env!("CARGO_PKG_VERSION"), rules };

    let writer = Writer { sources: report.diagnostics.sources(), paths, lang };
    let most_related = related_for_each(&findings);
    let results = findings.iter().map(|finding| writer.alert(finding, most_related)).collect();
    Sarif {
        schema: "https://json.schemastore.org/sarif-2.1.0.json",
        version: "2.1.0",
        runs: [Run { tool: Tool { driver }, column_kind: "unicodeCodePoints", results, invocations }],
    }
}

fn left_out(count: usize) -> Text {
    text!(
        "GitHub takes {MAX_RESULTS} results, so the {count} least serious are left out; `--format json` gives them all",
        "GitHub admite {MAX_RESULTS} resultados, así que se omiten los {count} menos graves; `--format json` los da todos"
    )
}

/// The most related locations that each result may have, so that all of them together stay within the limit.
fn related_for_each(findings: &[&Diagnostic]) -> usize {
    let total = |most: usize| findings.iter().map(|finding| finding.related.len().min(most)).sum::<usize>();
    let mut most = MAX_RELATED;
    while total(most) > MAX_RELATED_IN_ALL {
        most /= 2;
    }
    most
}

impl Rule {
    fn new(name: &'static str, lang: Lang) -> Self {
        let about = checks().get(name).map_or(name, |about| about.get(lang));
        let description = Message { text: escaped(about, &[]) };
        Self {
            id: name,
            short_description: Message { text: name.to_owned() },
            full_description: description.clone(),
            help: description,
        }
    }
}

impl Invocation {
    fn warning(message: &Text, lang: Lang) -> Self {
        let notification =
            Notification { level: Severity::Warning, message: Message::new(message.get(lang)) };
        Self { execution_successful: true, tool_execution_notifications: [notification] }
    }
}

impl Message {
    /// In a result's message, square brackets make a link.
    fn new(text: &str) -> Self {
        Self { text: escaped(text, &['\\', '[', ']']) }
    }
}

/// `text` with its braces doubled and a backslash before each of `special`, cut to [`MAX_TEXT`] characters.
fn escaped(text: &str, special: &[char]) -> String {
    let mut result = String::with_capacity(text.len());
    let mut length = 0;
    for c in text.chars() {
        let escape = match c {
            '{' | '}' => Some(c),
            _ => special.contains(&c).then_some('\\'),
        };
        length += 1 + usize::from(escape.is_some());
        if length >= MAX_TEXT {
            result.push('…');
            break;
        }
        result.extend(escape);
        result.push(c);
    }
    result
}

struct Writer<'a> {
    sources: &'a Sources,
    paths: &'a RepositoryPaths,
    lang: Lang,
}

impl Writer<'_> {
    fn alert(&self, finding: &Diagnostic, most_related: usize) -> Alert {
        let mut message = Message::new(&message_and_help(finding, self.lang));
        if let Some(more) = more_places(finding, most_related) {
            message.text += &format!("\n{}", more.get(self.lang));
        }
        let related = finding.related.iter().take(most_related).enumerate().map(|(id, related)| Location {
            id: Some(id),
            physical_location: self.place(related.span),
            message: Some(Message::new(related.message.get(self.lang))),
        });
        let repeats = finding.related.iter().filter(|related| related.relation != Relation::Context).count();
        Alert {
            rule_id: finding.code,
            level: finding.severity,
            message,
            locations: [Location { id: None, physical_location: self.place(finding.span), message: None }],
            related_locations: related.collect(),
            occurrence_count: repeats + 1,
        }
    }

    fn place(&self, span: Span) -> PhysicalLocation {
        let path = self.paths.in_repository(self.sources, span.file);
        let path = path.unwrap_or_else(|| self.paths.in_game(self.sources, span.file));
        let (line, column) = self.sources.line_column(span);
        let marked = self.sources.slice(span).lines().next().unwrap_or_default();
        let end_column = column + marked.chars().count() as u32;
        PhysicalLocation {
            artifact_location: Artifact { uri: uri(&path) },
            region: Region { start_line: line, start_column: column, end_column },
        }
    }
}

fn uri(path: &str) -> String {
    let mut uri = String::with_capacity(path.len());
    for byte in path.bytes() {
        if byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) {
            uri.push(byte.into());
        } else {
            uri += &format!("%{byte:02X}");
        }
    }
    uri
}
