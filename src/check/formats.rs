//! Findings for programs, straight from a [`Report`]: JSON, GitHub annotations and SARIF.
//!
//! These are short ways to [`CheckReport`] and [`render`]. For a large report, serialising those needs far less memory.

use std::path::Path;

use rulepack_base::{Diagnostic, Lang, Sources};
use serde::Serialize;
use serde_json::Value;

pub use super::repository::repository_root;
use super::{Report, RepositoryPaths};
use crate::query::{CheckReport, Finding};
use crate::{Pack, render};

/// One finding, as `check --format json` gives it.
pub fn finding_json(finding: &Diagnostic, sources: &Sources, lang: Lang) -> Value {
    to_value(Finding::new(finding, sources, lang))
}

/// A whole report as JSON.
pub fn json(report: &Report, pack: &Pack, lang: Lang) -> Value {
    to_value(CheckReport::new(report.clone(), pack, lang))
}

/// One workflow command for each finding. See [`render::github`].
pub fn github(report: &Report, pack: &Pack, root: &Path, lang: Lang) -> String {
    render::github(&CheckReport::new(report.clone(), pack, lang), &RepositoryPaths::new(pack, root), lang)
}

/// A whole report as a SARIF 2.1.0 log. See [`render::sarif`].
pub fn sarif(report: &Report, pack: &Pack, root: &Path, lang: Lang) -> Value {
    to_value(render::sarif(
        &CheckReport::new(report.clone(), pack, lang),
        &RepositoryPaths::new(pack, root),
        lang,
    ))
}

/// Only a map whose keys are not strings can fail here, and no report has one.
fn to_value(report: impl Serialize) -> Value {
    serde_json::to_value(report).unwrap_or_default()
}
