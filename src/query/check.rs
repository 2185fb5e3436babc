//! `check`: every mistake in a pack, and what its safe fixes would change.

use std::collections::BTreeSet;

use rulepack_base::{Edit, FileId, Lang, Sources, Span};
use rulepack_pbs::Encoding;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use super::{Context, Findings, QueryError};
use crate::Pack;
use crate::check::{Baseline, FileRepair, Options, Repairs, Report, is_own, repairs};
use crate::game::{Game, checks};

/// What to check, and what to give besides the findings. Nothing is ever written to a file.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct CheckRequest {
    /// The text of a baseline. Only the findings that it lacks are reported.
    pub baseline: Option<String>,
    /// Also give a baseline of the findings that are reported.
    pub write_baseline: bool,
    /// Also give the safe fixes, as edits and as whole files.
    pub fix: bool,
    /// Also give the safe fixes as a unified diff.
    pub diff: bool,
    /// Also report the warnings and notes about built-in rule sets.
    pub all: bool,
    /// Also note egg moves that no chain delivers, and species that cannot be obtained.
    pub breeding: bool,
    /// Also give the marked text of each place, and the edits of each finding's fix, safe or not.
    pub details: bool,
}

impl CheckRequest {
    /// A request for the findings alone.
    pub fn new() -> Self {
        Self::default()
    }
}

/// What checking found.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CheckReport {
    /// The findings, sorted by file and position.
    pub diagnostics: Findings,
    /// What was left out.
    pub hidden: HiddenCounts,
    /// The safe fixes, if `fix` was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fixes: Option<Fixes>,
    /// The safe fixes as a unified diff of the files' text, if `diff` was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diff: Option<String>,
    /// A baseline of the findings, if `write_baseline` was asked for. In JSON it is the text of its file.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_file_text")]
    #[schemars(with = "Option<String>")]
    pub baseline: Option<Baseline>,
    /// How many places of the given baseline are no longer found.
    #[serde(skip)]
    pub gone_from_baseline: usize,
    /// The safe fixes, ready to be written.
    #[serde(skip)]
    pub repairs: Repairs,
}

/// How much was left out of a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct HiddenCounts {
    /// Places that a comment or the settings hide.
    pub ignored: usize,
    /// Places that are in the baseline.
    pub baseline: usize,
    /// Warnings and notes about built-in rule sets.
    pub built_in: usize,
}

/// What the safe fixes would change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Fixes {
    /// The files that would change.
    pub files: Vec<FixedFile>,
    /// Files with a fix that are left alone, because their encoding or their line ends are damaged.
    pub skipped: Vec<String>,
}

/// The safe fixes of one file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FixedFile {
    /// Its path from the game's folder, with `/`.
    pub file: String,
    /// The edits, in order. They do not overlap, and their places are those before any is made.
    pub edits: Vec<FixEdit>,
    /// Its whole text after the edits, without a byte order mark.
    pub text: String,
}

/// One replacement of text. Lines and columns are counted from 1, and columns are in characters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FixEdit {
    /// The line of the first character to remove.
    pub line: u32,
    /// Its column.
    pub column: u32,
    /// The line of the first character to keep.
    pub end_line: u32,
    /// Its column.
    pub end_column: u32,
    /// The text to put there.
    pub replacement: String,
}

/// Checks a pack, and its game's maps, pictures and sounds. A pack with errors is no failure: they are in the report.
pub fn check(pack: &Pack, request: &CheckRequest, context: &Context) -> Result<CheckReport, QueryError> {
    let mut options = Options { built_in: request.all, strict_encodings: true, ..Options::default() };
    if let Some(text) = &request.baseline {
        let parsed = Baseline::parse("baseline", text);
        options.baseline = Some(parsed.map_err(|error| QueryError::argument("baseline", error.0))?);
    }
    let game = Game::read(pack);
    let in_game = checks::check(&game);
    options.extra = in_game.findings;
    if request.breeding && pack.rules.is_some() {
        options.extra.extend(checks::breeding(&game)?);
    }
    context.check_cancel()?;

    let pack = &in_game.pack;
    let found = crate::check::check(pack, &options);
    let baseline = request.write_baseline.then(|| Baseline::of(&found, pack));
    let mut report = CheckReport::new(found, pack, context.lang());
    report.baseline = baseline;
    report.diagnostics.events = in_game.events;
    if request.details {
        report.diagnostics.editable = Some(editable_files(pack));
    }
    if request.fix {
        report.fixes = Some(Fixes::new(&report.repairs, pack.sources()));
    }
    if request.diff {
        let diffs = report.repairs.changes.iter().map(|change| change.diff_as(&change.path_in_game));
        report.diff = Some(diffs.collect());
    }
    Ok(report)
}

/// The files that a fix may change: the pack's own, unless writing one would change other bytes of it.
fn editable_files(pack: &Pack) -> BTreeSet<FileId> {
    let sources = pack.sources();
    let is_editable =
        |&file: &FileId| is_own(&pack.stack, file) && sources.encoding(file) != Encoding::Damaged;
    sources.files().filter(is_editable).collect()
}

impl CheckReport {
    /// The report of what [`check::check`](crate::check::check) found in `pack`.
    pub fn new(found: Report, pack: &Pack, lang: Lang) -> Self {
        Self {
            repairs: repairs(&found, pack),
            hidden: HiddenCounts {
                ignored: found.ignored,
                baseline: found.in_baseline,
                built_in: found.built_in,
            },
            gone_from_baseline: found.gone_from_baseline,
            diagnostics: Findings::new(found.findings, pack.sources(), lang),
            fixes: None,
            diff: None,
            baseline: None,
        }
    }
}

impl Fixes {
    fn new(repairs: &Repairs, sources: &Sources) -> Self {
        let fixed_file = |change: &FileRepair| FixedFile {
            file: change.path_in_game.clone(),
            edits: change.replacements().iter().map(|edit| FixEdit::new(edit, sources)).collect(),
            text: change.fixed_text().to_owned(),
        };
        Self {
            files: repairs.changes.iter().map(fixed_file).collect(),
            skipped: repairs.skipped.iter().map(|path| path.display().to_string()).collect(),
        }
    }
}

impl FixEdit {
    pub(super) fn new(edit: &Edit, sources: &Sources) -> Self {
        let (line, column) = sources.line_column(edit.span);
        let (end_line, end_column) = sources.line_column(Span { start: edit.span.end, ..edit.span });
        Self { line, column, end_line, end_column, replacement: edit.replacement.clone() }
    }
}

fn as_file_text<S: Serializer>(baseline: &Option<Baseline>, serializer: S) -> Result<S::Ok, S::Error> {
    baseline.as_ref().map(Baseline::to_json).serialize(serializer)
}
