//! `check --fix` and `check --diff`: makes the safe fixes, or prints them as a patch.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use rulepack::check::Repairs;
use rulepack::pbs::{Lang, Text, text};
use rulepack::render::safe;

use crate::cli::common::{self, Failure};

/// Writes every file that can be written, and then fails with a line for each of the others.
pub fn write(repairs: &Repairs, lang: Lang) -> Result<(), Failure> {
    tell_of_skipped(repairs, lang);
    let mut failures = Vec::new();
    for change in &repairs.changes {
        let path = change.path.display();
        let count = change.edits;
        match change.write() {
            Ok(()) => tell(&text!("{path}: fixes made: {count}", "{path}: correcciones: {count}"), lang),
            Err(error) => failures.push(error.0),
        }
    }
    if failures.is_empty() {
        return Ok(());
    }
    Err(Failure(Text::each(|lang| failures.iter().map(|failure| failure.say(lang) + "\n").collect())))
}

pub fn print_patch(repairs: &Repairs, lang: Lang) -> anyhow::Result<()> {
    tell_of_skipped(repairs, lang);
    let mut out = common::stdout();
    // A person gets text that is safe to show. A file or a pipe gets the exact bytes, which `git apply` needs.
    let is_for_a_person = io::stdout().is_terminal();
    for change in &repairs.changes {
        if is_for_a_person {
            for line in change.diff().lines() {
                writeln!(out, "{}", safe(line))?;
            }
        } else {
            let path = path_from_here(&change.path).unwrap_or_else(|| change.path_in_game.clone());
            out.write_all(&change.patch(&path))?;
        }
    }
    out.flush()?;
    let count = repairs.edits();
    tell(
        &text!(
            "safe fixes: {count}; nothing was written",
            "correcciones seguras: {count}; no se ha escrito nada"
        ),
        lang,
    );
    let is_game_elsewhere = repairs.changes.iter().any(|change| path_from_here(&change.path).is_none());
    if is_game_elsewhere && !is_for_a_person {
        tell(
            &text!("apply the patch in the game's folder", "aplica el parche en la carpeta del juego"),
            lang,
        );
    }
    Ok(())
}

/// A file's path from the working directory, with `/`. A patch cannot name a file outside it.
fn path_from_here(file: &Path) -> Option<String> {
    let here = Path::new(".").canonicalize().ok()?;
    let real = file.canonicalize().ok()?;
    let parts: Vec<_> = real.strip_prefix(here).ok()?.iter().map(|part| part.to_string_lossy()).collect();
    Some(parts.join("/"))
}

fn tell_of_skipped(repairs: &Repairs, lang: Lang) {
    for path in repairs.skipped.iter().map(|path| path.display()) {
        let note = text!(
            "{path}: not fixed, since other bytes would change; first save it as UTF-8, with Windows or Unix line ends",
            "{path}: no se corrige porque cambiarían otros bytes; guárdalo antes como UTF-8, con saltos de línea de Windows o Unix"
        );
        tell(&note, lang);
    }
}

fn tell(note: &Text, lang: Lang) {
    common::message(&safe(note.get(lang)));
}
