//! A diagnostic as programs get it: in one language, with files, lines and columns in place of spans.

use std::borrow::Cow;
use std::collections::BTreeMap;

use rulepack_base::{Diagnostic, FileId, Lang, Relation, Safety, Severity, Sources};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Serialize, Serializer};

use super::EventPlace;

/// One thing that a check found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Finding {
    /// How much it matters.
    pub severity: Severity,
    /// The name of the check, which never changes.
    pub code: &'static str,
    /// What is wrong.
    pub message: String,
    /// The file.
    pub file: String,
    /// The line, counted from 1. In a map, it is the line of the event's script.
    pub line: u32,
    /// The column, counted from 1, in characters.
    pub column: u32,
    /// The next step.
    pub help: Option<String>,
    /// Other places that are involved.
    pub related: Vec<RelatedPlace>,
    /// How safe its fix is, if it has one.
    pub fix: Option<Safety>,
    /// The event, if the file is a map or the common events.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub event: Option<EventPlace>,
    /// The line of that event's script.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub script: Option<String>,
}

/// Another place that a finding involves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RelatedPlace {
    /// The file.
    pub file: String,
    /// The line, counted from 1.
    pub line: u32,
    /// What is there.
    pub message: String,
    /// What it has to do with the finding.
    pub relation: Relation,
}

impl Finding {
    /// A diagnostic about `sources`, worded in `lang`.
    pub fn new(diagnostic: &Diagnostic, sources: &Sources, lang: Lang) -> Self {
        let (line, column) = sources.line_column(diagnostic.span);
        let related = diagnostic.related.iter().map(|related| RelatedPlace {
            file: sources.path(related.span.file).to_owned(),
            line: sources.line(related.span),
            message: related.message.say(lang),
            relation: related.relation,
        });
        Self {
            severity: diagnostic.severity,
            code: diagnostic.code,
            message: diagnostic.message.say(lang),
            file: sources.path(diagnostic.span.file).to_owned(),
            line,
            column,
            help: diagnostic.help.as_ref().map(|help| help.say(lang)),
            related: related.collect(),
            fix: diagnostic.fix.as_ref().map(|fix| fix.safety),
            event: None,
            script: None,
        }
    }
}

/// Diagnostics, with the files that they are about. In JSON it is a list of [`Finding`]s.
///
/// Each finding is made only when it is asked for, since a broken game can have a million places.
#[derive(Clone, Debug)]
pub struct Findings {
    diagnostics: Vec<Diagnostic>,
    sources: Sources,
    lang: Lang,
    /// The event that each script among the sources is from.
    pub(super) events: BTreeMap<FileId, EventPlace>,
}

impl Findings {
    /// Diagnostics about `sources`, to be worded in `lang`.
    pub fn new(diagnostics: Vec<Diagnostic>, sources: &Sources, lang: Lang) -> Self {
        Self { diagnostics, sources: sources.clone(), lang, events: BTreeMap::new() }
    }

    /// Each finding, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Finding> {
        self.diagnostics.iter().map(|diagnostic| {
            let event = self.events.get(&diagnostic.span.file).cloned();
            let line = || self.sources.slice(self.sources.line_span(diagnostic.span)).trim_end().to_owned();
            let script = event.is_some().then(line);
            Finding { event, script, ..Finding::new(diagnostic, &self.sources, self.lang) }
        })
    }

    /// The same with their spans and edits, and in every language.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The files that the spans are in.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// How many have this severity.
    pub fn count(&self, severity: Severity) -> usize {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity).count()
    }
}

impl Serialize for Findings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl JsonSchema for Findings {
    fn schema_name() -> Cow<'static, str> {
        "Findings".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        <Vec<Finding>>::json_schema(generator)
    }
}
