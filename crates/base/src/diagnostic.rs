//! What a check found, where, and how to repair it.
//!
//! - A diagnostic is plain data: rendering belongs to the caller.
//! - A fix touches only the spans that it names.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{Span, Text, text};

/// How much a finding matters. Sorts with the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The game would not compile, or would break.
    Error,
    /// Probably a mistake, but the game runs.
    Warning,
    /// Worth knowing.
    Note,
}

/// Whether a fix may be applied without a person looking at it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Safety {
    /// There is only one thing that the author can have meant.
    Safe,
    /// A guess.
    NeedsReview,
}

/// One replacement of text.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
pub struct Edit {
    /// The text to remove. It is empty for an insertion.
    pub span: Span,
    /// The text to put there.
    pub replacement: String,
}

/// Edits that together repair one finding.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
pub struct Fix {
    /// Whether the edits may be applied unseen.
    pub safety: Safety,
    /// The edits, which do not overlap.
    pub edits: Vec<Edit>,
}

impl Fix {
    /// A fix that replaces the text under `span`.
    pub fn replace(span: Span, replacement: impl Into<String>, safety: Safety) -> Self {
        Self { safety, edits: vec![Edit { span, replacement: replacement.into() }] }
    }
}

/// What another place has to do with a finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Relation {
    /// It helps to explain the finding.
    Context,
    /// The same mistake is there too.
    Same,
    /// It is another finding of the same check, folded into this one. The places after it are its own.
    Alike,
}

/// Another place that a finding involves.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Related {
    /// What it has to do with the finding.
    pub relation: Relation,
    /// The place.
    pub span: Span,
    /// What is there.
    pub message: Text,
}

impl Related {
    /// Another place, and what it has to do with a finding.
    pub fn new(relation: Relation, span: Span, message: Text) -> Self {
        Self { relation, span, message }
    }
}

/// One finding.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// The stable, kebab-case name of the check.
    pub code: &'static str,
    /// Where it is.
    pub span: Span,
    /// What is wrong.
    pub message: Text,
    /// The next step.
    pub help: Option<Text>,
    /// Other places involved.
    pub related: Vec<Related>,
    /// A repair.
    pub fix: Option<Fix>,
}

impl Diagnostic {
    /// A finding of the given severity.
    pub fn new(severity: Severity, code: &'static str, span: Span, message: Text) -> Self {
        Self { severity, code, span, message, help: None, related: Vec::new(), fix: None }
    }

    /// A finding that breaks the game.
    pub fn error(code: &'static str, span: Span, message: Text) -> Self {
        Self::new(Severity::Error, code, span, message)
    }

    /// A finding that is probably a mistake.
    pub fn warning(code: &'static str, span: Span, message: Text) -> Self {
        Self::new(Severity::Warning, code, span, message)
    }

    /// A finding that is only worth knowing.
    pub fn note(code: &'static str, span: Span, message: Text) -> Self {
        Self::new(Severity::Note, code, span, message)
    }

    /// Whether this is an error.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Sets how much it matters.
    #[must_use]
    pub fn with_severity(mut self, severity: Severity) -> Self {
        self.severity = severity;
        self
    }

    /// Sets the next step, in place of any set before.
    #[must_use]
    pub fn help(mut self, help: Text) -> Self {
        self.help = Some(help);
        self
    }

    /// Adds another place that is involved.
    #[must_use]
    pub fn related(mut self, span: Span, message: Text) -> Self {
        self.related.push(Related { relation: Relation::Context, span, message });
        self
    }

    /// Sets the repair.
    #[must_use]
    pub fn fix(mut self, fix: Fix) -> Self {
        self.fix = Some(fix);
        self
    }

    /// Given a near spelling, sets the help to "did you mean" and offers it as a fix that needs review.
    ///
    /// With `None` it changes nothing, so call [`help`](Self::help) first to give a fallback.
    #[must_use]
    pub fn suggest(self, near: Option<&str>) -> Self {
        let Some(near) = near else { return self };
        let fix = Fix::replace(self.span, near, Safety::NeedsReview);
        self.help(text!("did you mean `{near}`?", "¿querías decir `{near}`?")).fix(fix)
    }
}
