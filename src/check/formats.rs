//! Findings for programs: JSON, GitHub annotations and SARIF.
//!
//! - Text from a pack is escaped, so it can never start a workflow command or a link of its own.
//! - Annotations and SARIF give paths from the repository's root, with `/`.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use rulepack_pbs::{Diagnostic, Lang, Relation, Severity, Sources, Span, text};
use serde_json::{Value, json};

use super::places::Places;
use super::{Report, checks};
use crate::Pack;

/// How many of a finding's other places an annotation lists.
const PLACES_LISTED: usize = 10;

/// One finding, as `check --format json` gives it.
pub fn finding_json(finding: &Diagnostic, sources: &Sources, lang: Lang) -> Value {
    let (line, column) = sources.line_column(finding.span);
    let related = finding.related.iter().map(|related| {
        json!({
            "file": sources.path(related.span.file),
            "line": sources.line(related.span),
            "message": related.message.get(lang),
            "relation": related.relation,
        })
    });
    json!({
        "severity": finding.severity,
        "code": finding.code,
        "message": finding.message.get(lang),
        "file": sources.path(finding.span.file),
        "line": line,
        "column": column,
        "help": finding.help.as_ref().map(|help| help.get(lang)),
        "related": Value::from_iter(related),
        "fix": finding.fix.as_ref().map(|fix| fix.safety),
    })
}

/// A whole report as JSON.
pub fn json(report: &Report, pack: &Pack, lang: Lang) -> Value {
    let findings = report.findings.iter().map(|finding| finding_json(finding, pack.sources(), lang));
    json!({
        "diagnostics": Value::from_iter(findings),
        "hidden": {"ignored": report.ignored, "baseline": report.in_baseline, "built_in": report.built_in},
    })
}

/// `path` from the root, with `.` and `..` worked out.
fn plain(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in std::path::absolute(path).as_deref().unwrap_or(path).components() {
        if part == Component::ParentDir {
            plain.pop();
        } else {
            plain.push(part);
        }
    }
    plain
}

/// The Git repository that holds the pack or, if none does, the working directory.
pub fn repository_root(pack: &Pack) -> PathBuf {
    let here = plain(Path::new("."));
    let folder = pack.stack.layers.last().and_then(|own| own.folder.as_deref()).map_or(here.clone(), plain);
    let root_of = |path: &Path| path.ancestors().find(|path| path.join(".git").exists()).map(Path::to_owned);
    root_of(&here).filter(|root| folder.starts_with(root)).or_else(|| root_of(&folder)).unwrap_or(here)
}

/// The path of a span's file from `root`, unless it is built in or lies elsewhere.
fn path_from(root: &Path, pack: &Pack, span: Span) -> Option<String> {
    let shown = Some(pack.sources().path(span.file)).filter(|shown| !shown.starts_with('<'))?;
    let path = plain(Path::new(shown));
    let parts: Vec<_> = path.strip_prefix(root).ok()?.iter().map(|part| part.to_string_lossy()).collect();
    Some(parts.join("/"))
}

fn message_and_help(finding: &Diagnostic, lang: Lang) -> String {
    let help = finding.help.as_ref().map(|help| format!("\n{}", help.get(lang)));
    format!("{}{}", finding.message.get(lang), help.unwrap_or_default())
}

/// One workflow command a finding, errors first, since GitHub shows only the first few.
pub fn github(report: &Report, pack: &Pack, root: &Path, lang: Lang) -> String {
    let escape = |text: &str| {
        let text = text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
        text.replace(|c: char| c.is_control(), "\u{FFFD}")
    };
    let sources = pack.sources();
    let place = |span: Span| {
        let path = path_from(root, pack, span).unwrap_or_else(|| sources.path(span.file).to_owned());
        format!("{path}:{}", sources.line(span))
    };
    let mut findings: Vec<_> = report.findings.iter().collect();
    findings.sort_by_key(|finding| finding.severity);
    let mut out = String::new();
    for finding in findings {
        let level = match finding.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "notice",
        };
        // The log shows the message alone, so it starts with the place.
        let mut message = format!("{}: {}", place(finding.span), message_and_help(finding, lang));
        for related in finding.related.iter().take(PLACES_LISTED) {
            message += &format!("\n{}: {}", place(related.span), related.message.get(lang));
        }
        if let more @ 1.. = finding.related.len().saturating_sub(PLACES_LISTED) {
            message += text!("\nother places: {more} more", "\notros lugares: {more} más").get(lang);
        }
        let (line, column) = sources.line_column(finding.span);
        let location = path_from(root, pack, finding.span).map(|path| {
            format!(
                ",file={},line={line},col={column}",
                escape(&path).replace(':', "%3A").replace(',', "%2C")
            )
        });
        out += &format!(
            "::{level} title={}{}::{}\n",
            finding.code,
            location.unwrap_or_default(),
            escape(&message)
        );
    }
    out
}

/// A whole report as a SARIF 2.1.0 log.
pub fn sarif(report: &Report, pack: &Pack, root: &Path, lang: Lang) -> Value {
    let (sources, places) = (pack.sources(), Places::new(&pack.stack));
    let words =
        |text: &str| json!({"text": text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]")});
    let location = |span: Span| {
        let path = path_from(root, pack, span).unwrap_or_else(|| places.path(span.file).to_owned());
        let (line, column) = sources.line_column(span);
        let width = sources.slice(span).lines().next().map_or(0, |text| text.chars().count() as u32);
        json!({
            "artifactLocation": {"uri": uri(&path)},
            "region": {"startLine": line, "startColumn": column, "endColumn": column + width},
        })
    };
    let used: BTreeSet<_> = report.findings.iter().map(|finding| finding.code).collect();
    let rules = used.iter().map(|&name| {
        let about = json!({"text": checks().get(name).map_or(name, |text| text.get(lang))});
        json!({"id": name, "shortDescription": {"text": name}, "fullDescription": about, "help": about})
    });
    let results = report.findings.iter().map(|finding| {
        let related = finding.related.iter().enumerate().map(|(id, related)| {
            json!({"id": id, "physicalLocation": location(related.span), "message": words(related.message.get(lang))})
        });
        let repeats = finding.related.iter().filter(|related| related.relation != Relation::Context).count();
        json!({
            "ruleId": finding.code,
            "level": finding.severity,
            "message": words(&message_and_help(finding, lang)),
            "locations": [{"physicalLocation": location(finding.span)}],
            "relatedLocations": Value::from_iter(related),
            "occurrenceCount": repeats + 1,
        })
    });
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {"name": "rulepack", "version": env!("CARGO_PKG_VERSION"), "rules": Value::from_iter(rules)}},
            "columnKind": "unicodeCodePoints",
            "results": Value::from_iter(results),
        }],
    })
}

fn uri(path: &str) -> String {
    let encode = |byte: u8| match byte {
        b'/' | b'-' | b'.' | b'_' | b'~' => char::from(byte).to_string(),
        _ if byte.is_ascii_alphanumeric() => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    path.bytes().map(encode).collect()
}
