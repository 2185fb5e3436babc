//! `rulepack dex`: writes a game's wiki into a folder.
//!
//! - The site lists its own files. Writing it again replaces or removes those, and never touches any other.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use rulepack::pbs::text;
use rulepack::query::{self, DexReport, DexRequest};
use rulepack::{atomic, render};

use super::common::{Failure, Globals, Outcome};
use super::output::finish_writing_on_interrupt;
use super::progress::with_percent_bar;

/// The file that lists the others, one to a line, after [`LIST_HEADER`].
const LIST: &str = ".rulepack-dex";
const LIST_HEADER: &str = "Format = 1";

#[derive(clap::Args)]
pub struct Args {
    /// A pack's folder, a game's folder, or its PBS folder
    #[arg(default_value = ".")]
    pack: PathBuf,
    /// The folder to write the site in
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The site's title [default: the game's name]
    #[arg(long, value_name = "NAME")]
    title: Option<String>,
    /// Leave out trainers, legendary species, and what events give
    #[arg(long)]
    no_spoilers: bool,
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let pack = globals.load(&args.pack)?;
    let mut request = DexRequest::default();
    request.title.clone_from(&args.title);
    request.no_spoilers = args.no_spoilers;
    request.contents = true;
    let mut report = query::dex(&pack, &request, &with_percent_bar(globals.context()))?;

    let old_files = listed(&args.out);
    let names = report.files.iter().chain(report.pictures.keys());
    let is_foreign =
        |name: &&String| !old_files.contains(*name) && args.out.join(name).symlink_metadata().is_ok();
    if let Some(name) = names.into_iter().find(is_foreign) {
        let path = args.out.join(name);
        let path = path.display();
        return Err(Failure(text!(
            "`{path}` already exists, so nothing was written; choose a new or an empty folder",
            "`{path}` ya existe, así que no se ha escrito nada; elige una carpeta nueva o vacía"
        ))
        .into());
    }
    finish_writing_on_interrupt();
    write(&args.out, &report, &old_files).map_err(|error| {
        let folder = args.out.display();
        let reason = atomic::explain(&error);
        Failure(
            text!("cannot write `{folder}`: {reason}", "no se puede escribir `{folder}`: {reason}"; reason),
        )
    })?;

    // The text went to the files, and only their names are printed.
    report.contents.clear();
    let front_page = args.out.join(&report.files[0]);
    globals.print(&report, |report, lang| render::dex(report, &front_page.to_string_lossy(), lang))?;
    Ok(Outcome::failed_if(pack.has_errors()))
}

/// The files of the site that is in `folder`. A name that could lead out of the folder is not one of ours.
fn listed(folder: &Path) -> BTreeSet<String> {
    let list = fs::read_to_string(folder.join(LIST)).unwrap_or_default();
    let is_plain = |name: &&str| {
        let name = name.strip_prefix("pictures/").unwrap_or(name);
        name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_.".contains(letter))
    };
    list.lines().filter(is_plain).map(String::from).collect()
}

fn write(folder: &Path, report: &DexReport, old_files: &BTreeSet<String>) -> io::Result<()> {
    let _writing = atomic::lock();
    fs::create_dir_all(folder)?;
    // The whole site is made first, so that a full disk leaves the old one as it was.
    let staging = tempfile::tempdir_in(folder)?;
    if !report.pictures.is_empty() {
        fs::create_dir(staging.path().join("pictures"))?;
        fs::create_dir_all(folder.join("pictures"))?;
    }
    for (name, text) in &report.contents {
        fs::write(staging.path().join(name), text)?;
    }
    for (name, source) in &report.pictures {
        fs::write(staging.path().join(name), report.game.read(source).map_err(io::Error::other)?)?;
    }

    let new_files: BTreeSet<_> = report.files.iter().chain(report.pictures.keys()).cloned().collect();
    let write_list = |names: &mut dyn Iterator<Item = &String>| {
        let lines: String = names.map(|name| format!("{name}\n")).collect();
        fs::write(staging.path().join(LIST), format!("{LIST_HEADER}\n{lines}"))?;
        fs::rename(staging.path().join(LIST), folder.join(LIST))
    };
    // While files are moved, the list has both sets. A run that is cut short can then be repeated.
    write_list(&mut old_files.union(&new_files))?;
    for name in &new_files {
        fs::rename(staging.path().join(name), folder.join(name))?;
    }
    for stale in old_files.difference(&new_files).map(|name| folder.join(name)).filter(|path| path.is_file())
    {
        fs::remove_file(stale)?;
    }
    write_list(&mut new_files.iter())
}
