//! The reports of `unobtainable`, `unused` and `dex` as text.

use rulepack_base::{Lang, Text, text};

use super::{line, unless_events};
use crate::query::{DexReport, LeftoverReport};
use crate::render::safe;

/// How wide a line of IDs may be.
const WIDTH: usize = 100;

/// The IDs that a player cannot get, by kind.
pub fn unobtainable(report: &LeftoverReport, lang: Lang) -> String {
    let note = text!(
        "Ruby scripts are not run. List what they give under [GivenByScripts] in PBS/whole_game.txt.",
        "Los scripts de Ruby no se ejecutan. Anota lo que dan bajo [GivenByScripts] en PBS/whole_game.txt."
    );
    groups(report, &text!("cannot be obtained", "no se pueden conseguir"), lang) + &line(&note, lang)
}

/// The IDs that nothing names, by kind.
pub fn unused(report: &LeftoverReport, lang: Lang) -> String {
    let note = text!(
        "Ruby scripts may still name these. Search them before you delete one.",
        "Puede que los scripts de Ruby los nombren. Búscalos allí antes de borrar uno."
    );
    groups(report, &text!("are not used", "no se usan"), lang) + &line(&note, lang)
}

fn groups(report: &LeftoverReport, verdict: &Text, lang: Lang) -> String {
    let mut out = String::new();
    for group in &report.kinds {
        let table = group.table;
        let count = group.records.len();
        let total = group.total;
        out += &line(
            &text!("{table}: {count} of {total} {verdict}", "{table}: {count} de {total} {verdict}"; verdict),
            lang,
        );
        let mut row = String::new();
        for record in &group.records {
            if !row.is_empty() && row.len() + record.id.len() > WIDTH {
                out += &(std::mem::take(&mut row) + "\n");
            }
            row += &format!("  {}", safe(&record.id));
        }
        out += &row;
        out += if row.is_empty() { "\n" } else { "\n\n" };
    }
    out + &unless_events(report.has_events, lang)
}

/// Says that a site is written, and which file to open.
pub fn dex(report: &DexReport, front_page: &str, lang: Lang) -> String {
    let pages = report.files.iter().filter(|file| file.ends_with(".html")).count();
    let pictures = report.pictures.len();
    let done = text!(
        "Wrote {pages} pages and {pictures} pictures. Open {front_page}",
        "Se han escrito {pages} páginas y {pictures} imágenes. Abre {front_page}"
    );
    line(&done, lang)
}
