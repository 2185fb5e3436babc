//! What `new`, `rules list` and `rules eject` say, as text.

use rulepack_base::{Lang, text};

use super::{Align, Table, safe};
use crate::query::{NewFiles, RulesListReport};

/// Says that a new pack is in `folder`, and which commands to try on it.
pub fn new_pack(folder: &str, lang: Lang) -> String {
    let name = safe(folder);
    let typed = if name.contains(' ') { format!("\"{name}\"") } else { name.into_owned() };
    let mut lines =
        vec![text!("Made a pack in {typed}. Try:", "Paquete creado en {typed}. Prueba:").say(lang)];
    for command in ["check", "test", "battle play"] {
        lines.push(format!("  rulepack {command} {typed}"));
    }
    lines.join("\n") + "\n"
}

/// Says which files were added to a game, and which it had already.
pub fn new_for_game(report: &NewFiles, kept: &[String], lang: Lang) -> String {
    let added = report.files.iter().map(|name| text!("Added {name}\n", "Se ha añadido {name}\n"));
    let kept = kept.iter().map(|name| {
        text!("{name} is already there, and is left as it is\n", "{name} ya existe y se deja como está\n")
    });
    added.chain(kept).map(|line| line.say(lang)).collect()
}

/// Says that the files of a rule set are in `folder`.
pub fn rules_eject(report: &NewFiles, folder: &str, lang: Lang) -> String {
    let count = report.files.len();
    let name = safe(folder);
    text!("Wrote {count} files to {name}.\n", "Se han escrito {count} archivos en {name}.\n").say(lang)
}

/// A table of the built-in packs.
pub fn rules_list(report: &RulesListReport, lang: Lang) -> String {
    let headings = [text!("Name", "Nombre"), text!("Files", "Archivos"), text!("Built on", "Se basa en")];
    let mut rows = vec![headings.map(|heading| heading.say(lang))];
    for set in &report.rule_sets {
        rows.push([set.name.clone(), set.files.to_string(), set.bases.join(", ")]);
    }
    Table::new(rows).align(&[Align::Left, Align::Right, Align::Left]).to_string()
}
