//! What the commands that change a game share: `--diff`, and writing all of the files or none.
//!
//! - Ctrl+C takes back what has been written.
//! - A second process watches each write, and takes it back if this one is killed.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::{Child, Command, ExitCode, Stdio};

use rulepack::changes::{ChangeError, ChangeSet, undo_interrupted};
use rulepack::ide::Project;
use rulepack::pbs::{Lang, Text, text};
use rulepack::query::{ChangeDetail, ChangeReport, ExportedText};
use rulepack::render::{self, safe};

use super::common::{self, Failure, Format, Globals, Outcome};
use super::output::finish_writing_on_interrupt;

/// The first argument of the process that watches a write. The folder and the language follow.
const GUARD: &str = "--undo-if-killed";

#[derive(Clone, Copy, Default, clap::Args)]
pub struct Preview {
    /// Print the changes as a patch, and write nothing
    #[arg(long)]
    diff: bool,
}

impl Preview {
    pub fn detail(self) -> ChangeDetail {
        let mut detail = ChangeDetail::default();
        detail.diff = self.diff;
        detail
    }
}

/// A pack that is to be changed. Unless this is a preview, an earlier change that was cut short is undone.
pub fn open(globals: &Globals, path: &Path, preview: Preview) -> Result<Project, Failure> {
    if !preview.diff {
        undo_earlier(globals, path)?;
    }
    let loader = globals.loader();
    let source = loader.locate(path);
    Ok(Project::new(loader, source))
}

pub fn is_new_or_empty(folder: &Path) -> bool {
    folder.read_dir().map_or(!folder.exists(), |mut entries| entries.next().is_none())
}

/// Undoes a change to the game at `path` that was cut short, if there is one.
pub fn undo_earlier(globals: &Globals, path: &Path) -> Result<(), Failure> {
    match globals.loader().locate(path).game().path() {
        Some(folder) => undo(folder, globals.lang()),
        None => Ok(()),
    }
}

fn undo(folder: &Path, lang: Lang) -> Result<(), Failure> {
    let Some(undone) = undo_interrupted(folder).map_err(|error| Failure(error.text()))? else {
        return Ok(());
    };
    tell(
        &text!("a change was cut short, and has been undone", "un cambio quedó a medias y se ha deshecho"),
        lang,
    );
    for file in undone.left {
        let note = text!(
            "warning: {file} has changed since, so it is left as it is; look whether it holds a part of that change",
            "aviso: {file} ha cambiado desde entonces, así que se deja como está; mira si conserva parte de ese cambio"
        );
        tell(&note, lang);
    }
    Ok(())
}

/// Writes the changes, or shows them if this is a preview, and prints the command's report.
pub fn conclude(report: &ChangeReport, preview: Preview, globals: &Globals) -> anyhow::Result<Outcome> {
    let changes = &report.changes.set;
    let is_preview = preview.diff;
    let lang = globals.lang();
    let count = changes.files().len();
    if !is_preview {
        write(changes, lang)?;
    }
    if is_preview && globals.format == Format::Text {
        print_patch(changes)?;
        // Standard output holds only the patch.
        let _ = io::stderr().write_all(render::changes(report, lang).as_bytes());
    } else {
        globals.print(report, render::changes)?;
    }
    let summary = if is_preview {
        text!(
            "files to change: {count}; nothing was written",
            "archivos por cambiar: {count}; no se ha escrito nada"
        )
    } else {
        text!("files changed: {count}", "archivos cambiados: {count}")
    };
    tell(&summary, lang);
    Ok(Outcome::Done)
}

/// As [`conclude`], for new files that go in `folder`.
pub fn conclude_in(
    folder: &Path,
    mut report: ChangeReport,
    preview: Preview,
    globals: &Globals,
) -> anyhow::Result<Outcome> {
    if !preview.diff {
        undo(folder, globals.lang())?;
    }
    // Old files beside the new ones would be read with them.
    if !is_new_or_empty(&folder.join("PBS")) {
        let folder = folder.display();
        return Err(Failure(text!(
            "`{folder}` has a PBS folder already, so nothing was written; choose a new or an empty folder",
            "`{folder}` ya tiene una carpeta PBS, así que no se ha escrito nada; elige una carpeta nueva o vacía"
        ))
        .into());
    }
    report.changes.set = report.changes.set.at(folder);
    conclude(&report, preview, globals)
}

/// Prints a file for another program, or saves it as `out`. It may have been edited, so it is never replaced.
pub fn deliver(report: &ExportedText, out: Option<&Path>, globals: &Globals) -> anyhow::Result<()> {
    let Some(path) = out else {
        let line_by_line =
            |report: &ExportedText, _| report.text.split_inclusive('\n').map(safe_line).collect();
        return globals.print(report, line_by_line);
    };
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let mut changes = ChangeSet::in_folder(folder);
    changes.create(path.file_name().unwrap_or_default().to_string_lossy(), report.text.as_str());
    Ok(write(&changes, globals.lang())?)
}

fn safe_line(line: &str) -> String {
    let content = line.trim_end_matches(['\r', '\n']);
    format!("{}{}", safe(content), &line[content.len()..])
}

/// Writes all of the changes, or none.
pub fn write(changes: &ChangeSet, lang: Lang) -> Result<(), Failure> {
    finish_writing_on_interrupt();
    // Without a guard the write still works, and the next command undoes it if it is cut short.
    let guard =
        changes.folder().filter(|_| !changes.is_empty()).and_then(|folder| start_guard(folder, lang).ok());
    let written = changes.write();
    if let Some(mut guard) = guard {
        // If it has ended already, there is nothing to stop.
        let _ = guard.kill();
        let _ = guard.wait();
    }
    written.map_err(|error| match error {
        ChangeError::NotUndone { .. } => Failure(error.text()),
        _ => {
            let reason = error.text();
            Failure(
                text!("{reason}\nno file was changed", "{reason}\nno se ha cambiado ningún archivo"; reason),
            )
        }
    })
}

fn start_guard(folder: &Path, lang: Lang) -> io::Result<Child> {
    let mut command = Command::new(std::env::current_exe()?);
    command.arg(GUARD).arg(folder).arg(lang.code()).stdin(Stdio::piped()).stdout(Stdio::null());
    // In a group of its own, it outlives a signal to ours.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    command.spawn()
}

/// Does the guard's work, if these are its arguments.
pub fn run_as_guard(arguments: &[OsString]) -> Option<ExitCode> {
    let [_, first, folder, lang] = arguments else { return None };
    if first != GUARD {
        return None;
    }
    let lang = lang.to_str().and_then(Lang::from_code).unwrap_or_default();
    // The writer sends nothing. The pipe closes when it dies, and if it lives it stops this process first.
    let _ = io::copy(&mut io::stdin(), &mut io::sink());
    // The system may free the writer's lock a moment after it closes the pipe.
    if let Ok(record) = std::fs::File::open(Path::new(folder).join(rulepack::changes::UNDO_FILE)) {
        let _ = record.lock();
    }
    if let Err(failure) = undo(Path::new(folder), lang) {
        common::report_failure(&failure.into(), lang);
        return Some(ExitCode::FAILURE);
    }
    Some(ExitCode::SUCCESS)
}

/// Prints the changes as a patch. Returns `false` if that is for a program, and cannot be applied from here.
pub fn print_patch(changes: &ChangeSet) -> io::Result<bool> {
    let mut out = common::stdout();
    let prefix = changes.folder().and_then(prefix_from_here);
    // A person gets text that is safe to show. A file or a pipe gets the exact bytes, which `git apply` needs.
    let is_for_a_person = io::stdout().is_terminal();
    for change in changes.files() {
        let prefix = prefix.as_deref().unwrap_or_default();
        if is_for_a_person {
            for line in change.diff(prefix).lines() {
                writeln!(out, "{}", safe(line))?;
            }
        } else {
            out.write_all(&change.patch(prefix))?;
        }
    }
    out.flush()?;
    Ok(is_for_a_person || prefix.is_some() || changes.is_empty())
}

/// A folder's path from the working directory, with `/` after each part. A patch cannot name a folder outside it.
fn prefix_from_here(folder: &Path) -> Option<String> {
    let here = Path::new(".").canonicalize().ok()?;
    let real = rulepack::pbs::Files::resolve(&rulepack::pbs::Disk, folder);
    Some(real.strip_prefix(here).ok()?.iter().map(|part| format!("{}/", part.to_string_lossy())).collect())
}

pub fn tell(note: &Text, lang: Lang) {
    common::message(&safe(note.get(lang)));
}
