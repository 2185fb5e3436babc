//! Writes the files that the user asked for, whole or not at all.
//!
//! - No output replaces a pack's file or an input of the same command.
//! - A report replaces only an empty file, an earlier report, or a file that is named as one (`.csv`, `.html`).
//! - A report that cannot be put in its place is kept under another name.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Once;

use rulepack::Pack;
use rulepack::atomic::{self, Draft};
use rulepack::check::CONFIG_FILE;
use rulepack::pbs::{Lang, Text, text};
use same_file::{Handle, is_same_file};

use super::common::{Failure, message, stdout};
use rulepack::render::safe;

/// The exit status that shells give to a program that Ctrl+C stopped.
const INTERRUPTED: i32 = 130;

/// From now on, Ctrl+C waits for the file that is being written, so that no temporary file is left.
/// A set of changes that is half written is taken back.
///
/// Call it just before writing, never before long work: it also takes over the signal that `nohup` ignores.
pub fn finish_writing_on_interrupt() {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // Without a handler the write still works, so a failure here is no reason to stop.
        let _ = ctrlc::set_handler(|| {
            atomic::interrupt();
            let _writing = atomic::lock();
            std::process::exit(INTERRUPTED);
        });
    });
}

/// Makes or replaces a save. The caller has seen that what is there is a save too, or is empty.
pub fn write_file(path: &Path, content: &str) -> Result<(), Failure> {
    prepare_to_write(path, &Inputs::default())?;
    let written = Draft::new(path).and_then(|draft| draft.finish(content.as_bytes()));
    written.map_err(|error| cannot_write(path, &atomic::explain(&error)))
}

/// Comes before writing a save or a baseline, whose own writer refuses any other content.
pub fn prepare_to_write(path: &Path, inputs: &Inputs) -> Result<(), Failure> {
    inputs.protect(path)?;
    // An empty file can still matter to a pack.
    if path.metadata().is_ok_and(|file| file.len() == 0) && is_placed_as_pack_file(path) {
        return Err(belongs_to_pack(path));
    }
    finish_writing_on_interrupt();
    Ok(())
}

/// The files that a command reads.
#[derive(Default)]
pub struct Inputs(Vec<PathBuf>);

impl Inputs {
    /// The files of every layer of these packs.
    pub fn of<'a>(packs: impl IntoIterator<Item = &'a Pack>) -> Self {
        let mut paths = Vec::new();
        for pack in packs {
            let sources = pack.sources();
            for file in sources.files() {
                // Settings belong to no layer, and have only the path that messages show.
                paths.push(pack.stack.disk_path(file).unwrap_or(sources.path(file).as_ref()).to_owned());
            }
        }
        Self(paths)
    }

    /// Adds the files behind teams as they were typed: `FILE`, or `FILE#NAME`.
    pub fn with_teams<'a>(mut self, teams: impl IntoIterator<Item = &'a String>) -> Self {
        for typed in teams {
            let ends = typed.match_indices('#').map(|(at, _)| at).chain([typed.len()]);
            self.0.extend(ends.map(|end| PathBuf::from(&typed[..end])));
        }
        self
    }

    /// Adds files that are named by options.
    pub fn with_files<'a>(mut self, files: impl IntoIterator<Item = &'a PathBuf>) -> Self {
        self.0.extend(files.into_iter().cloned());
        self
    }

    fn protect(&self, path: &Path) -> Result<(), Failure> {
        // Comparing opens both files, which would wait for ever on a named pipe.
        let is_same = |input: &PathBuf| input.is_file() && is_same_file(input, path).unwrap_or(false);
        if path.is_file() && self.0.iter().any(is_same) {
            let reason = text!(
                "this command reads that file, so it is left as it is; choose another name",
                "esta orden lee ese archivo, así que se deja como está; elige otro nombre"
            );
            return Err(cannot_write(path, &reason));
        }
        Ok(())
    }
}

/// Where the bytes for a path go.
#[derive(PartialEq)]
enum Target {
    Stdout,
    Stderr,
    /// Something that the shell opened, such as `/dev/fd/3`.
    Descriptor(PathBuf),
    /// A file, by a spelling that is the same for all of its names.
    File(PathBuf),
}

/// The reports of one command. Plan them before the long work, and write them after it.
pub struct Reports {
    targets: Vec<(PathBuf, Target)>,
    lang: Lang,
    failures: Vec<String>,
}

impl Reports {
    /// Fails now if one of `paths` cannot or must not be written.
    pub fn plan(
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        inputs: &Inputs,
        lang: Lang,
    ) -> Result<Self, Failure> {
        let mut targets = Vec::new();
        for path in paths {
            let path = path.as_ref();
            inputs.protect(path)?;
            let target = match stream_at(path) {
                Some(stream) => stream,
                None => plan_file(path, lang)?,
            };
            if targets.iter().any(|(_, earlier)| *earlier == target) {
                let reason = text!(
                    "two reports would go to this file; give each its own name",
                    "dos informes irían a este archivo; da a cada uno su propio nombre"
                );
                return Err(cannot_write(path, &reason));
            }
            targets.push((path.to_owned(), target));
        }
        Ok(Self { targets, lang, failures: Vec::new() })
    }

    /// Writes one of the planned reports. A failure waits for [`finish`](Self::finish), so the rest is not lost.
    pub fn write(&mut self, path: &Path, content: &str) {
        finish_writing_on_interrupt();
        let bytes = content.as_bytes();
        let planned = self.targets.iter().find(|(planned, _)| planned == path);
        let written = match planned.map(|(_, target)| target) {
            Some(Target::Stdout) => send(stdout(), bytes),
            Some(Target::Stderr) => send(io::stderr(), bytes),
            Some(Target::Descriptor(_)) => {
                File::options().append(true).open(path).and_then(|file| send(file, bytes))
            }
            Some(Target::File(_)) | None => Draft::new(path).and_then(|draft| draft.finish(bytes)),
        };
        let Err(error) = written else { return };
        let Failure(failure) = cannot_write(path, &atomic::explain(&error));
        self.failures.push(failure.say(self.lang));
        if let Some(copy) = self.keep_elsewhere(path, bytes) {
            let copy = copy.display();
            let note = text!("the report is saved as {copy}", "el informe se ha guardado como {copy}");
            self.failures.push(note.say(self.lang));
        }
    }

    /// Where the command prints its own results: standard output, unless a report has taken that.
    pub fn screen(&self) -> Box<dyn Write> {
        if self.targets.iter().any(|(_, target)| *target == Target::Stdout) {
            Box::new(io::stderr())
        } else {
            Box::new(stdout())
        }
    }

    /// Fails if a report is not where it was asked for. Call it after printing the results.
    pub fn finish(self) -> Result<(), Failure> {
        if self.failures.is_empty() {
            return Ok(());
        }
        Err(Failure(Text::same(self.failures.join("\n"))))
    }

    /// Saves `report.csv` as `report-2.csv` or the next free name: beside it, or else among temporary files.
    fn keep_elsewhere(&self, path: &Path, bytes: &[u8]) -> Option<PathBuf> {
        let stem = path.file_stem()?.to_string_lossy();
        let extension = path.extension().unwrap_or_default();
        let is_free = |copy: &PathBuf| {
            copy.symlink_metadata().is_err() && self.targets.iter().all(|(planned, _)| planned != copy)
        };
        for folder in [path.parent()?, &std::env::temp_dir()] {
            let numbered = |number| folder.join(format!("{stem}-{number}")).with_added_extension(extension);
            let copy = (2..u32::MAX).map(numbered).find(is_free)?;
            if Draft::new(&copy).and_then(|draft| draft.finish(bytes)).is_ok() {
                return Some(copy);
            }
        }
        None
    }
}

fn send(mut stream: impl Write, bytes: &[u8]) -> io::Result<()> {
    stream.write_all(bytes)?;
    stream.flush()
}

/// The open stream that `path` names. Replacing the file behind it would lose what `>>` was meant to keep.
fn stream_at(path: &Path) -> Option<Target> {
    let is_behind = |stream: io::Result<Handle>| {
        path.is_file() && stream.is_ok_and(|stream| Handle::from_path(path).is_ok_and(|file| file == stream))
    };
    let descriptor = path.strip_prefix("/dev/fd").or(path.strip_prefix("/proc/self/fd")).ok();
    if path == "/dev/stdout" || descriptor.is_some_and(|it| it == "1") || is_behind(Handle::stdout()) {
        Some(Target::Stdout)
    } else if path == "/dev/stderr" || is_behind(Handle::stderr()) {
        Some(Target::Stderr)
    } else {
        descriptor.filter(|_| path.exists()).map(|number| Target::Descriptor(number.to_owned()))
    }
}

fn plan_file(path: &Path, lang: Lang) -> Result<Target, Failure> {
    let draft = Draft::new(path).map_err(|error| cannot_write(path, &atomic::explain(&error)))?;
    let target = draft.target();
    if let Ok(old) = target.metadata()
        && !is_report(target)
    {
        if is_placed_as_pack_file(path) {
            return Err(belongs_to_pack(path));
        }
        if old.len() > 0 {
            let reason = text!(
                "it is not an earlier report, so it is left as it is; choose another name, or delete it",
                "no es un informe anterior, así que se deja como está; elige otro nombre o bórralo"
            );
            return Err(cannot_write(path, &reason));
        }
    }
    if draft.is_in_use() {
        let name = path.display();
        let warning = text!(
            "warning: {name} is open in another program, such as Excel; close it now, or the report will be \
             saved under another name",
            "aviso: {name} está abierto en otro programa, como Excel; ciérralo ahora o el informe se guardará \
             con otro nombre"
        );
        message(&safe(warning.get(lang)));
    }
    // On these systems, names that differ only in case are one file.
    if cfg!(any(windows, target_os = "macos")) {
        return Ok(Target::File(target.to_string_lossy().to_lowercase().into()));
    }
    Ok(Target::File(target.to_owned()))
}

/// Whether a file is a report, by its name or by how it starts.
fn is_report(path: &Path) -> bool {
    // A spreadsheet that saves a report again changes how it starts, but not its name.
    if ["csv", "html", "htm"].iter().any(|extension| has_extension(path, extension)) {
        return true;
    }
    let mut start = Vec::new();
    if File::open(path).and_then(|file| file.take(64).read_to_end(&mut start)).is_err() {
        return false;
    }
    // Spaces and separators vary with the language and with tools that lay out JSON.
    let start = String::from_utf8_lossy(&start).replace(['\u{FEFF}', ' ', '\r', '\n'], "").replace(';', ",");
    REPORT_STARTS.iter().any(|known| start.starts_with(known))
}

/// How each kind of report starts, without spaces.
const REPORT_STARTS: &[&str] = &[
    "<!DOCTYPEhtml>",
    "rank,id,",
    "team,opponent,",
    "attacker,",
    "troop,",
    "attack,",
    "id,name,",
    "{\"table\":",
];

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// Whether a file is where some pack or game, loaded or not, keeps its own.
fn is_placed_as_pack_file(path: &Path) -> bool {
    let is_named = |path: &Path, name: &str| path.file_name().is_some_and(|it| it.eq_ignore_ascii_case(name));
    let is_pack = |folder: &Path| folder.join("pack.txt").is_file() || folder.join("PBS").is_dir();
    let is_pack_folder = |folder: &Path| {
        let holds_rules = is_named(folder, "rules") || is_named(folder, "tests");
        is_named(folder, "PBS") || holds_rules && folder.parent().is_some_and(is_pack)
    };
    let mut spellings = [std::path::absolute(path), path.canonicalize()].into_iter().flatten();
    spellings.any(|path| {
        let is_in_pack_folder = has_extension(&path, "txt") && path.ancestors().any(is_pack_folder);
        is_in_pack_folder || is_named(&path, "pack.txt") || is_named(&path, CONFIG_FILE)
    })
}

fn belongs_to_pack(path: &Path) -> Failure {
    let reason = text!(
        "it is one of a pack's own files, so it is left as it is; choose another name",
        "es uno de los archivos de un paquete, así que se deja como está; elige otro nombre"
    );
    cannot_write(path, &reason)
}

fn cannot_write(path: &Path, reason: &Text) -> Failure {
    let name = path.display();
    Failure(text!("cannot write {name}: {reason}", "no se puede escribir {name}: {reason}"; reason))
}
