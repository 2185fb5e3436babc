//! The answers of [`ide`](crate::ide) by file, line and column, for a tool that is not a language client.
//!
//! - Lines and columns are counted from 1, and columns are in characters, as in a finding.
//! - Each request loads the pack again, so the answer is about the files as they are now. Only a project that the
//!   protocol keeps open answers from its last edit.

use std::sync::Arc;

use rulepack_pbs::{Edit, FileId, Sources, Span, text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Context, QueryError};
use crate::ide::{Analysis, CodeAction, Completion, Project, path_of};

/// A place in a file.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CursorRequest {
    /// Its path from the game's folder, or as findings name it.
    pub file: String,
    /// The line, counted from 1.
    pub line: u32,
    /// The column, counted from 1, in characters. Past the end of the line, it stands for the end.
    pub column: u32,
    /// The whole text of the file, if it is not saved yet.
    #[serde(default)]
    pub text: Option<String>,
}

/// A name to change.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct RenameRequest {
    /// A file that has the name: its path from the game's folder, or as findings name it.
    pub file: String,
    /// The name's line, counted from 1.
    pub line: u32,
    /// A column in the name, counted from 1, in characters.
    pub column: u32,
    /// The whole text of the file, if it is not saved yet.
    #[serde(default)]
    pub text: Option<String>,
    /// What to call it.
    pub new_name: String,
}

/// A piece of a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FileRange {
    /// The file, as findings name it.
    pub file: String,
    /// The line of its first character.
    pub line: u32,
    /// The column of its first character.
    pub column: u32,
    /// The line of the first character after it.
    pub end_line: u32,
    /// The column of the first character after it.
    pub end_column: u32,
}

/// New text for a piece of a file. Its place is that before any edit is made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FileEdit {
    /// What to remove.
    #[serde(flatten)]
    pub range: FileRange,
    /// What to put there.
    pub replacement: String,
}

/// The names that fit at the cursor.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CompleteReport {
    /// The text that an item replaces.
    pub range: FileRange,
    /// Sorted by name. They are not filtered by what is already typed.
    pub items: Vec<Completion>,
}

/// What the name or the key at the cursor stands for. Both fields are null if there is none.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct HoverReport {
    /// The name or the key.
    pub range: Option<FileRange>,
    /// The explanation.
    pub markdown: Option<String>,
}

/// The places of the name at the cursor.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PlacesReport {
    /// Those in the user's own files come first.
    pub places: Vec<FileRange>,
}

/// The edits of a rename.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RenameReport {
    /// Sorted by file and position.
    pub edits: Vec<FileEdit>,
    /// What the user must still do by hand.
    pub warning: Option<String>,
}

/// The fixes for the cursor's line and for its file.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CodeActionsReport {
    /// Each is a choice of its own. Two may change the same text.
    pub actions: Vec<OfferedFix>,
}

/// Some edits that the user can choose from a menu.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct OfferedFix {
    /// `quick_fix` for one mistake, or `fix_all` for all the safe fixes of the file.
    pub kind: &'static str,
    /// What the menu shows.
    pub title: String,
    /// Whether a tool may apply it without asking.
    pub safe: bool,
    /// The edits.
    pub edits: Vec<FileEdit>,
}

impl FileRange {
    fn new(span: Span, sources: &Sources) -> Self {
        let (line, column) = sources.line_column(span);
        let (end_line, end_column) = sources.line_column(Span { start: span.end, ..span });
        Self { file: sources.path(span.file).to_owned(), line, column, end_line, end_column }
    }
}

impl FileEdit {
    fn new(edit: &Edit, sources: &Sources) -> Self {
        Self { range: FileRange::new(edit.span, sources), replacement: edit.replacement.clone() }
    }
}

impl PlacesReport {
    fn new(spans: Vec<Span>, sources: &Sources) -> Self {
        Self { places: spans.into_iter().map(|span| FileRange::new(span, sources)).collect() }
    }
}

/// Lists the names that fit at the cursor.
pub fn complete(
    project: &Project,
    request: &CursorRequest,
    _: &Context,
) -> Result<CompleteReport, QueryError> {
    let (analysis, cursor) = open(project, request)?;
    let sources = analysis.sources();
    let mut report = CompleteReport { range: FileRange::new(cursor, sources), items: Vec::new() };
    let text = sources.text(cursor.file);
    if let Some(stored) = analysis.stored(cursor.file)
        && let Some(found) = analysis.project().complete(&stored.path, text, cursor.start as usize)
    {
        report.range = FileRange::new(Span::new(cursor.file, found.range.start, found.range.end), sources);
        report.items = found.items;
    }
    Ok(report)
}

/// Explains the name or the key at the cursor.
pub fn hover(
    project: &Project,
    request: &CursorRequest,
    context: &Context,
) -> Result<HoverReport, QueryError> {
    let (analysis, cursor) = open(project, request)?;
    let found = analysis.hover(cursor, context.lang());
    let range = found.as_ref().map(|hover| FileRange::new(hover.span, analysis.sources()));
    Ok(HoverReport { range, markdown: found.map(|hover| hover.markdown) })
}

/// Finds the records and the rules that define the name at the cursor.
pub fn definition(
    project: &Project,
    request: &CursorRequest,
    _: &Context,
) -> Result<PlacesReport, QueryError> {
    let (analysis, cursor) = open(project, request)?;
    Ok(PlacesReport::new(analysis.definitions(cursor), analysis.sources()))
}

/// Finds every use of the name at the cursor, without its definitions.
pub fn references(
    project: &Project,
    request: &CursorRequest,
    _: &Context,
) -> Result<PlacesReport, QueryError> {
    let (analysis, cursor) = open(project, request)?;
    Ok(PlacesReport::new(analysis.references(cursor, false), analysis.sources()))
}

/// Works out the edits that rename the name at the cursor.
pub fn rename(
    project: &Project,
    request: &RenameRequest,
    context: &Context,
) -> Result<RenameReport, QueryError> {
    let RenameRequest { file, line, column, text, new_name } = request.clone();
    let (analysis, cursor) = open(project, &CursorRequest { file, line, column, text })?;
    let renaming = analysis.rename(cursor, &new_name, [])?;
    Ok(RenameReport {
        edits: renaming.edits.iter().map(|(_, edit)| FileEdit::new(edit, analysis.sources())).collect(),
        warning: renaming.warning.map(|warning| warning.say(context.lang())),
    })
}

/// Lists the fixes for the cursor's line and for its file.
pub fn code_actions(
    project: &Project,
    request: &CursorRequest,
    context: &Context,
) -> Result<CodeActionsReport, QueryError> {
    let (analysis, cursor) = open(project, request)?;
    let offer = |kind, action: CodeAction| OfferedFix {
        kind,
        title: action.title.say(context.lang()),
        safe: action.is_safe,
        edits: action.edits.iter().map(|edit| FileEdit::new(edit, analysis.sources())).collect(),
    };
    let mut actions: Vec<_> =
        analysis.quick_fixes(cursor).into_iter().map(|fix| offer("quick_fix", fix)).collect();
    actions.extend(analysis.fix_all(cursor.file).map(|fix| offer("fix_all", fix)));
    Ok(CodeActionsReport { actions })
}

/// Loads the pack with the request's text, and finds its cursor.
fn open(project: &Project, request: &CursorRequest) -> Result<(Arc<Analysis>, Span), QueryError> {
    let name = &request.file;
    let path = path_of(name, project.source());
    let unsaved = request.text.as_deref().map(|text| (path.as_path(), text));
    let analysis = project.clone().with_unsaved(unsaved).analysis()?;
    let sources = analysis.sources();
    // A built-in file has a name and no path. It cannot have unsaved text.
    let by_name = || sources.files().find(|&file| sources.path(file) == name && request.text.is_none());
    let Some(file) = analysis.file_at(&path).or_else(by_name) else {
        let reason = text!(
            "the pack loads no file `{name}`; give its path from the game's folder, such as `PBS/moves.txt`",
            "el paquete no carga ningún archivo `{name}`; indica su ruta desde la carpeta del juego, como `PBS/moves.txt`"
        );
        return Err(QueryError::argument("file", reason));
    };
    let cursor = cursor_in(file, sources.text(file), request)?;
    Ok((analysis, cursor))
}

fn cursor_in(file: FileId, text: &str, request: &CursorRequest) -> Result<Span, QueryError> {
    let lines: Vec<_> = text.split('\n').collect();
    let count = lines.len();
    let Some(line_index) = (request.line as usize).checked_sub(1).filter(|&index| index < count) else {
        let reason = text!("give a line from 1 to {count}", "indica una línea de 1 a {count}");
        return Err(QueryError::argument("line", reason));
    };
    let Some(characters_before) = (request.column as usize).checked_sub(1) else {
        let reason = text!("columns are counted from 1", "las columnas se cuentan desde 1");
        return Err(QueryError::argument("column", reason));
    };
    let line_start: usize = lines[..line_index].iter().map(|line| line.len() + 1).sum();
    let line = lines[line_index].trim_end_matches('\r');
    let in_line = line.char_indices().nth(characters_before).map_or(line.len(), |(at, _)| at);
    Ok(Span::new(file, line_start + in_line, line_start + in_line))
}
