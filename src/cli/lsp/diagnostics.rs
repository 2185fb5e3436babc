//! Publishes the findings of each file, when they have changed or when the file has been edited.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use lsp_types::notification::PublishDiagnostics;
use lsp_types::{
    Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, NumberOrString, Position,
    PublishDiagnosticsParams, Range, Uri,
};
use rulepack::ide::{Analysis, Marker};
use rulepack::pbs::Severity;

use super::session::{Session, to_range};
use super::wire;

/// What the editor has been sent.
#[derive(Default)]
pub struct Published {
    files: BTreeMap<Uri, Vec<Diagnostic>>,
    revision: u64,
    /// The documents that have not had diagnostics for their present version.
    pub edited: BTreeSet<Uri>,
}

impl Published {
    pub fn update(&mut self, session: &Session) {
        if self.revision == session.workspace.revision() {
            return;
        }
        // This comes first, so that a check that panics is not tried again until something changes.
        self.revision = session.workspace.revision();
        let old = std::mem::replace(&mut self.files, gather(session));
        let mut due = std::mem::take(&mut self.edited);
        // Clearing comes first, since a file that was just opened may now go by another spelling of its URI.
        for uri in old.keys().filter(|&uri| !self.files.contains_key(uri)) {
            due.remove(uri);
            self.send(uri, session);
        }
        let changed = self.files.keys().filter(|&uri| old.get(uri) != self.files.get(uri));
        due.extend(changed.cloned());
        for uri in &due {
            self.send(uri, session);
        }
    }

    fn send(&self, uri: &Uri, session: &Session) {
        let diagnostics = self.files.get(uri).cloned().unwrap_or_default();
        let params = PublishDiagnosticsParams::new(uri.clone(), diagnostics, session.version_of(uri));
        wire::notify::<PublishDiagnostics>(params);
    }
}

fn gather(session: &Session) -> BTreeMap<Uri, Vec<Diagnostic>> {
    let mut files: BTreeMap<_, Vec<_>> = BTreeMap::new();
    // A pack and one that extends it find the same in the files that they share.
    let mut seen = HashSet::new();
    for analysis in session.workspace.analyses() {
        for marker in analysis.markers() {
            if let Some(location) = session.location(analysis, marker.span)
                && seen.insert((location.uri.clone(), marker.span.range(), marker.message))
            {
                files.entry(location.uri).or_default().push(diagnostic(session, analysis, marker));
            }
        }
    }
    for failure in session.workspace.failures() {
        let Some(uri) = session.uri_of(&failure.path) else { continue };
        let line =
            Range::new(Position::new(failure.line.saturating_sub(1), 0), Position::new(failure.line, 0));
        files.entry(uri).or_default().push(plain(line, Severity::Error, failure.message.say(session.lang)));
    }
    files
}

pub fn diagnostic(session: &Session, analysis: &Analysis, marker: Marker) -> Diagnostic {
    let mut message = marker.message.say(session.lang);
    if let Some(help) = marker.help {
        message = format!("{message}\n{}", help.get(session.lang));
    }
    let related = marker.context().filter_map(|related| {
        let location = session.location(analysis, related.span)?;
        Some(DiagnosticRelatedInformation { location, message: related.message.say(session.lang) })
    });
    Diagnostic {
        code: Some(NumberOrString::String(marker.finding.code.to_owned())),
        related_information: Some(related.collect()),
        ..plain(to_range(analysis.positions(marker.span)), marker.finding.severity, message)
    }
}

fn plain(range: Range, severity: Severity, message: String) -> Diagnostic {
    let level = match severity {
        Severity::Error => DiagnosticSeverity::ERROR,
        Severity::Warning => DiagnosticSeverity::WARNING,
        Severity::Note => DiagnosticSeverity::INFORMATION,
    };
    Diagnostic {
        range,
        severity: Some(level),
        source: Some("rulepack".into()),
        message,
        ..Default::default()
    }
}
