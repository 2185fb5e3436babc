//! A diagnostic as programs get it: in one language, with files, lines and columns in place of spans.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use rulepack_base::{Diagnostic, FileId, Lang, Relation, Safety, Severity, Sources, Span};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Serialize, Serializer};

use super::{EventPlace, FixEdit};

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
    /// With `details`: the part of the line that it is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub marked: Option<MarkedText>,
    /// With `details`: the edits of its fix, for all of its places that are in the pack's own files.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edits: Option<Vec<FindingEdit>>,
}

/// A part of a line. Columns are counted from 1, in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MarkedText {
    /// The column of its first character.
    pub column: u32,
    /// The column of the first character after it. Text that has several lines is cut at the end of the first.
    pub end_column: u32,
}

/// One edit of a finding's fix.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FindingEdit {
    /// The file, as findings name it.
    pub file: String,
    /// The edit.
    #[serde(flatten)]
    pub edit: FixEdit,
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
    /// With `details`: the part of the line that it is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub marked: Option<MarkedText>,
    /// With `details`: the event, if the file is a map or the common events.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub event: Option<EventPlace>,
    /// With `details`: the line of that event's script.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub script: Option<String>,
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
            marked: None,
            event: None,
            script: None,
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
            marked: None,
            edits: None,
        }
    }
}

impl MarkedText {
    fn new(span: Span, sources: &Sources) -> Self {
        let (_, column) = sources.line_column(span);
        let first_line = sources.slice(span).lines().next().unwrap_or_default();
        Self { column, end_column: column + first_line.chars().count() as u32 }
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
    /// The files that a fix may change, if details were asked for.
    pub(super) editable: Option<BTreeSet<FileId>>,
}

impl Findings {
    /// Diagnostics about `sources`, to be worded in `lang`.
    pub fn new(diagnostics: Vec<Diagnostic>, sources: &Sources, lang: Lang) -> Self {
        Self { diagnostics, sources: sources.clone(), lang, events: BTreeMap::new(), editable: None }
    }

    /// Each finding, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Finding> {
        self.diagnostics.iter().map(|diagnostic| {
            let mut finding = Finding::new(diagnostic, &self.sources, self.lang);
            finding.event = self.events.get(&diagnostic.span.file).cloned();
            finding.script = self.script_line(diagnostic.span);
            if let Some(editable) = &self.editable {
                self.add_details(&mut finding, diagnostic, editable);
            }
            finding
        })
    }

    /// The line of a place, if that is in an event's script.
    fn script_line(&self, span: Span) -> Option<String> {
        let line = || self.sources.slice(self.sources.line_span(span)).trim_end().to_owned();
        self.events.contains_key(&span.file).then(line)
    }

    fn add_details(&self, finding: &mut Finding, diagnostic: &Diagnostic, editable: &BTreeSet<FileId>) {
        let sources = &self.sources;
        finding.marked = Some(MarkedText::new(diagnostic.span, sources));
        for (place, related) in finding.related.iter_mut().zip(&diagnostic.related) {
            place.marked = Some(MarkedText::new(related.span, sources));
            place.event = self.events.get(&related.span.file).cloned();
            place.script = self.script_line(related.span);
        }
        let mut edits = Vec::new();
        for edit in diagnostic.fix.iter().flat_map(|fix| &fix.edits) {
            let file = edit.span.file;
            if editable.contains(&file) && !self.events.contains_key(&file) {
                edits.push(FindingEdit {
                    file: sources.path(file).to_owned(),
                    edit: FixEdit::new(edit, sources),
                });
            }
        }
        finding.edits = Some(edits);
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
