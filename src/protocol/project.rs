//! The operations of an editor that keeps a game open: its unsaved texts, and the bytes that saving must write.
//!
//! - Nothing here writes a file. The client saves.
//! - A misspelt argument is named before a missing `pack` is, since it may be the reason.

use std::collections::BTreeMap;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rulepack_pbs::{Encoding, Lang};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::pack::{source, stacked, tolerant};
use super::{Args, Handle, Result, Server};
use crate::ide::{ComparedLine, ProjectFile, Session, changed_lines};
use crate::query::QueryError;

/// It takes only `source`, and perhaps `rules`.
#[derive(Deserialize, JsonSchema)]
pub(super) struct OpenProjectRequest {}

/// Changes to a project's unsaved texts.
#[derive(Deserialize, JsonSchema)]
pub(super) struct EditRequest {
    /// The whole text of each file, which need not exist yet. null drops its unsaved text. Other files keep theirs.
    #[serde(default)]
    texts: BTreeMap<String, Option<String>>,
}

/// A game that is open, with its unsaved texts.
#[derive(Serialize, JsonSchema)]
pub(super) struct ProjectReport {
    /// The handle. It stands for the game with its unsaved texts.
    pack: Handle,
    /// The game's own folder. As a source, it stands for the game as it is saved.
    folder: String,
    /// The names of its layers, with its own last.
    layers: Vec<String>,
    /// Its text files, in the order of loading.
    files: Vec<ProjectFile>,
    /// Why it does not load with these texts. `layers` and `files` are then those of the last time that it did.
    failure: Option<String>,
}

/// A file to read.
#[derive(Deserialize, JsonSchema)]
pub(super) struct FileTextRequest {
    /// Its name, as findings give it.
    file: String,
    /// Leave out its unsaved changes. A new file is then empty.
    #[serde(default)]
    saved: bool,
}

/// The text of a file.
#[derive(Serialize, JsonSchema)]
pub(super) struct FileTextReport {
    /// With its own line ends, and with no byte order mark.
    text: String,
    /// How it is stored.
    encoding: FileEncoding,
}

/// How a file is stored.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum FileEncoding {
    Utf8,
    Utf8Bom,
    Utf16Le,
    Utf16Be,
    Windows1252,
    /// In more than one encoding, or with bytes that are no character.
    Mixed,
}

/// A file of a project.
#[derive(Deserialize, JsonSchema)]
pub(super) struct FileRequest {
    /// Its name, as findings give it.
    file: String,
}

/// What saving a file must write.
#[derive(Serialize, JsonSchema)]
pub(super) struct FileBytesReport {
    /// In Base64.
    bytes: String,
}

/// How a file's unsaved text differs from the saved one.
#[derive(Serialize, JsonSchema)]
pub(super) struct FileChangesReport {
    /// Each stretch of changed lines, with two lines on each side of it.
    stretches: Vec<Vec<ComparedLine>>,
}

impl From<Encoding> for FileEncoding {
    fn from(encoding: Encoding) -> Self {
        match encoding {
            Encoding::Utf8 => Self::Utf8,
            Encoding::Utf8Bom => Self::Utf8Bom,
            Encoding::Utf16Le => Self::Utf16Le,
            Encoding::Utf16Be => Self::Utf16Be,
            Encoding::Windows1252 => Self::Windows1252,
            _ => Self::Mixed,
        }
    }
}

impl ProjectReport {
    fn new(pack: Handle, session: &Session, lang: Lang) -> Self {
        Self {
            pack,
            folder: session.folder(),
            layers: session.layers().to_vec(),
            files: session.files().to_vec(),
            failure: session.analysis().err().map(|reason| reason.say(lang)),
        }
    }
}

pub(super) fn open_project(server: &mut Server, mut args: Args) -> Result<ProjectReport> {
    let lang = args.lang;
    let written: Value = args.take("source")?;
    let rules = args.take("rules")?;
    let OpenProjectRequest {} = args.read()?;
    let loader = stacked(tolerant(&server.loader), rules, None)?;
    let found = source(&loader, written.clone(), "source")?;
    let opened = Session::open(loader, |loader| match written.as_str() {
        // A folder may hold its game one level down.
        Some(path) => loader.load(path),
        None => loader.load_source(&found),
    });
    let session = opened.map_err(QueryError::from)?;
    let handle = server.next_handle();
    let report = ProjectReport::new(handle, &session, lang);
    server.packs.insert_session(handle, session);
    Ok(report)
}

pub(super) fn edit(server: &mut Server, mut args: Args) -> Result<ProjectReport> {
    let lang = args.lang;
    let handle = args.take("pack");
    let EditRequest { texts } = args.read()?;
    let handle = handle?;
    server.packs.edit(handle, texts)?;
    Ok(ProjectReport::new(handle, server.packs.session(handle)?, lang))
}

pub(super) fn file_text(server: &mut Server, mut args: Args) -> Result<FileTextReport> {
    let handle = args.take("pack");
    let FileTextRequest { file, saved } = args.read()?;
    let (text, encoding) = server.packs.session(handle?)?.text(&file, saved)?;
    Ok(FileTextReport { text, encoding: encoding.into() })
}

pub(super) fn file_bytes(server: &mut Server, mut args: Args) -> Result<FileBytesReport> {
    let handle = args.take("pack");
    let FileRequest { file } = args.read()?;
    let bytes = server.packs.session(handle?)?.bytes(&file)?;
    Ok(FileBytesReport { bytes: BASE64_STANDARD.encode(bytes) })
}

pub(super) fn file_changes(server: &mut Server, mut args: Args) -> Result<FileChangesReport> {
    let handle = args.take("pack");
    let FileRequest { file } = args.read()?;
    let session = server.packs.session(handle?)?;
    let (saved, _) = session.text(&file, true)?;
    let (unsaved, _) = session.text(&file, false)?;
    Ok(FileChangesReport { stretches: changed_lines(&saved, &unsaved) })
}
