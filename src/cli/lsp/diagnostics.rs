//! Shows the findings of `rulepack check` in the editor.
//!
//! - `check` lists a repeated mistake once, with its other places. The editor marks each of them.
//! - A file is published when its findings have changed, or when it has been edited.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use lsp_server::Notification;
use rulepack::pbs::{Diagnostic, Lang, LoadError, Relation, Severity, Span, Text};
use serde_json::{Value, json};

use super::project::Project;
use super::protocol::{Position, Range};
use super::workspace::{View, Workspace};
use super::{uri, wire};

/// One place of a finding.
pub struct Mark<'a> {
    pub finding: &'a Diagnostic,
    pub span: Span,
    message: &'a Text,
    help: Option<&'a Text>,
}

pub fn marks(finding: &Diagnostic) -> impl Iterator<Item = Mark<'_>> {
    let (mut message, mut help) = (&finding.message, finding.help.as_ref());
    let first = Mark { finding, span: finding.span, message, help };
    let others = finding.related.iter().filter(|related| related.relation != Relation::Context);
    std::iter::once(first).chain(others.map(move |related| {
        if related.relation == Relation::Alike {
            // The next step was worded for the first cause.
            (message, help) = (&related.message, None);
        }
        Mark { finding, span: related.span, message, help }
    }))
}

impl Mark<'_> {
    pub fn to_json(&self, view: View) -> Value {
        let (finding, lang) = (self.finding, view.workspace.lang);
        let lines: Vec<_> =
            std::iter::once(self.message).chain(self.help).map(|text| text.get(lang)).collect();
        let context = finding
            .related
            .iter()
            .filter(|related| related.relation == Relation::Context && self.span == finding.span);
        let related = context.filter_map(|related| {
            Some(json!({ "location": view.location(related.span)?, "message": related.message.get(lang) }))
        });
        let severity = match finding.severity {
            Severity::Error => 1,
            Severity::Warning => 2,
            Severity::Note => 3,
        };
        json!({
            "range": view.range(self.span),
            "severity": severity,
            "code": finding.code,
            "source": "rulepack",
            "message": lines.join("\n"),
            "relatedInformation": related.collect::<Value>(),
        })
    }
}

/// What the editor has been sent, by URI.
#[derive(Default)]
pub struct Published {
    files: BTreeMap<String, Vec<Value>>,
    /// The packs that this came from.
    roots: Vec<PathBuf>,
}

impl Published {
    pub fn update(&mut self, workspace: &mut Workspace) {
        let fresh = workspace
            .buffers
            .values_mut()
            .filter_map(|buffer| std::mem::take(&mut buffer.is_fresh).then(|| buffer.uri.clone()));
        let mut due: Vec<_> = fresh.collect();
        let has_news = workspace.projects.values().any(|project| project.has_news);
        if due.is_empty() && !has_news && workspace.projects.keys().eq(&self.roots) {
            return;
        }
        workspace.projects.values_mut().for_each(|project| project.has_news = false);
        self.roots = workspace.projects.keys().cloned().collect();
        let old = std::mem::replace(&mut self.files, gather(workspace));
        // Clearing comes first, since a file that was just opened may now go by another spelling of its URI.
        due.splice(0..0, old.keys().filter(|uri| !self.files.contains_key(*uri)).cloned());
        due.extend(
            self.files.iter().filter(|(uri, now)| old.get(*uri) != Some(now)).map(|(uri, _)| uri.clone()),
        );
        let mut sent = HashSet::new();
        for uri in due.iter().filter(|&uri| sent.insert(uri)) {
            let diagnostics = self.files.get(uri).map_or(&[][..], Vec::as_slice);
            let mut params = json!({ "uri": uri, "diagnostics": diagnostics });
            if let Some(version) = workspace.version_of(uri) {
                params["version"] = version.into();
            }
            wire::send(Notification { method: "textDocument/publishDiagnostics".into(), params });
        }
    }
}

fn gather(workspace: &Workspace) -> BTreeMap<String, Vec<Value>> {
    let (mut files, mut seen) = (BTreeMap::<_, Vec<_>>::new(), HashSet::new());
    for view in workspace.views() {
        for mark in view.analysis.findings.iter().flat_map(marks) {
            let Some(uri) = view.uri(mark.span.file) else { continue };
            // A pack and one that extends it find the same in the files that they share.
            if seen.insert((uri.clone(), mark.span.range(), mark.message)) {
                files.entry(uri).or_default().push(mark.to_json(view));
            }
        }
    }
    for project in workspace.projects.values() {
        if let Some((uri, diagnostic)) =
            project.failure().and_then(|error| failure(workspace, project, error))
        {
            files.entry(uri).or_default().push(diagnostic);
        }
    }
    files
}

/// Shows why a pack cannot be loaded: on the line to blame, or else at the top of one of its buffers.
fn failure(workspace: &Workspace, project: &Project, error: &LoadError) -> Option<(String, Value)> {
    let place = match error {
        LoadError::NotAPack { .. } | LoadError::NotFound { .. } => return None,
        LoadError::Manifest { place, .. }
        | LoadError::Cycle { place, .. }
        | LoadError::TooLarge { place, .. } => place,
        LoadError::UnknownBase { place: Some(place), .. } | LoadError::Io { path: place, .. } => place,
        _ => "",
    };
    let numbered = place.rsplit_once(':').and_then(|(path, line)| Some((path, line.parse::<u32>().ok()?)));
    let (path, line) =
        numbered.map_or((Path::new(place), 0), |(path, line)| (Path::new(path), line.saturating_sub(1)));
    let uri = if path.is_file() || numbered.is_some() {
        workspace.uri_of(path, &uri::real(path))
    } else {
        workspace.buffers.values().find(|buffer| buffer.path.starts_with(&project.root))?.uri.clone()
    };
    let [start, end] = [line, line + 1].map(|line| Position { line, character: 0 });
    let message = without_place(&error.text(), place, workspace.lang);
    Some((
        uri,
        json!({ "range": Range { start, end }, "severity": 1, "source": "rulepack", "message": message }),
    ))
}

fn without_place(message: &Text, place: &str, lang: Lang) -> String {
    let message = message.get(lang);
    message.strip_prefix(&format!("{place}: ")).unwrap_or(message).to_owned()
}
