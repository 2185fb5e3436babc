//! `check --fix` and `check --diff`: makes the safe fixes, or prints them as a patch.

use rulepack::check::Repairs;
use rulepack::pbs::{Lang, Text, text};

use crate::cli::changes::{self, tell};
use crate::cli::common::Failure;

/// Writes every file that can be written, and then fails with a line for each of the others.
///
/// No fix depends on another, so each file is a set of changes of its own.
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
    let applies_from_here = changes::print_patch(&repairs.as_set())?;
    let count = repairs.edits();
    tell(
        &text!(
            "safe fixes: {count}; nothing was written",
            "correcciones seguras: {count}; no se ha escrito nada"
        ),
        lang,
    );
    if !applies_from_here {
        tell(
            &text!("apply the patch in the game's folder", "aplica el parche en la carpeta del juego"),
            lang,
        );
    }
    Ok(())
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
