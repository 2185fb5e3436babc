//! The report of `explain` as text.

use rulepack_base::{Lang, text};

use super::Table;
use crate::query::{ExplainReport, ExplainedCheck};

/// One check with the ways to hide it, or a list of all with the first sentence about each.
pub fn explain(report: &ExplainReport, lang: Lang) -> String {
    match report {
        ExplainReport::One(check) => one(check, lang),
        ExplainReport::All { checks } => {
            Table::new(checks.iter().map(|check| [check.name, first_sentence(&check.explanation)]))
                .to_string()
        }
    }
}

fn one(check: &ExplainedCheck, lang: Lang) -> String {
    let name = check.name;
    let on_one_line = text!(
        "To ignore it on one line, put this above the line, with no indentation:",
        "Para ignorarla en una línea, pon esto encima de ella, sin sangría:"
    );
    let everywhere = text!(
        "To switch it off, put this in rulepack.txt, beside the PBS folder (`Format = 1` comes once, on the first line):",
        "Para desactivarla, pon esto en rulepack.txt, junto a la carpeta PBS (`Format = 1` va una sola vez, en la primera línea):"
    );
    let paragraphs = [
        name.to_owned(),
        check.explanation.clone(),
        format!("{}\n# rulepack: ignore {name}", on_one_line.get(lang)),
        format!("{}\nFormat = 1\n[Severity]\n{name} = off", everywhere.get(lang)),
    ];
    paragraphs.join("\n\n") + "\n"
}

fn first_sentence(text: &str) -> &str {
    text.split_inclusive(". ").next().unwrap_or_default().trim_end()
}
