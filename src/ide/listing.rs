//! Lists the text files of a project, for an editor's list of files.

use std::collections::HashSet;
use std::path::PathBuf;

use rulepack_pbs::{FileId, Span};
use schemars::JsonSchema;
use serde::Serialize;

use super::Analysis;
use super::analysis::Grammar;
use crate::check::CONFIG_FILE;

/// One text file of a project.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(crate) struct ProjectFile {
    /// Its name, as findings give it.
    pub file: String,
    /// What it holds.
    pub kind: FileKind,
    /// Whether it is a part of the program, which can be read but not changed.
    pub built_in: bool,
    #[serde(skip)]
    pub path: Option<PathBuf>,
}

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum FileKind {
    /// The records of a PBS file.
    Records,
    /// Rules.
    Rules,
    /// Scenarios.
    Scenarios,
    /// A pack's `pack.txt` or `rulepack.txt`.
    Settings,
    /// Text that is not read, and has a finding which says so.
    Other,
}

/// In the order of loading.
pub(super) fn list_files(analysis: &Analysis) -> Vec<ProjectFile> {
    let sources = analysis.sources();
    let mut seen = HashSet::new();
    let mut files = Vec::new();
    for file in sources.files() {
        let name = sources.path(file);
        let path = analysis.stored(file).map(|stored| stored.real.clone());
        let built_in = analysis.is_built_in(file);
        // Scripts and other files are among the sources when a finding is about them.
        let is_text = built_in || name.to_ascii_lowercase().ends_with(".txt");
        if is_text && seen.insert(name) {
            files.push(ProjectFile { file: name.to_owned(), kind: kind_of(analysis, file), built_in, path });
        }
    }
    files
}

fn kind_of(analysis: &Analysis, file: FileId) -> FileKind {
    let layer = analysis.pack.stack.layer_of(Span::new(file, 0, 0));
    match (analysis.grammar(file), layer) {
        (Grammar::Rules, _) => FileKind::Rules,
        (Grammar::Scenarios, _) => FileKind::Scenarios,
        (_, Some(layer)) if layer.record_files().any(|record| record == file) => FileKind::Records,
        (_, Some(layer)) if layer.manifest == Some(file) => FileKind::Settings,
        (_, None) if analysis.sources().path(file).ends_with(CONFIG_FILE) => FileKind::Settings,
        _ => FileKind::Other,
    }
}
