//! `rulepack diff`: says what changed in meaning between two packs.

use std::io::Write;
use std::path::PathBuf;

use rulepack::inspect::{self, Difference, FieldChange, Status, is_blank, list_item, plain};
use rulepack::pbs::{Lang, text};
use serde_json::{Value, json};

use super::common::{self, Globals, Outcome, Output};
use super::render::safe;

#[derive(clap::Args)]
pub struct Args {
    /// The earlier pack or game
    old: PathBuf,
    /// The later one
    new: PathBuf,
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let (old, new, lang) = (globals.load(&args.old)?, globals.load(&args.new)?, globals.lang());
    let differences = inspect::diff(&old, &new);
    if globals.output == Output::Json {
        common::print_json(&json!({"differences": differences}))?;
    } else {
        let (mut out, style) =
            (common::stdout(), Style { markdown: globals.output == Output::Markdown, lang });
        for table in differences.chunk_by(|a, b| a.table == b.table) {
            writeln!(out, "{}{}", if style.markdown { "### " } else { "" }, table[0].table)?;
            table.iter().try_for_each(|difference| style.write(difference, &mut out))?;
            writeln!(out)?;
        }
        let count = |status| differences.iter().filter(|difference| difference.status == status).count();
        let [added, removed, changed] = [Status::Added, Status::Removed, Status::Changed].map(count);
        let summary = text!(
            "added: {added}, removed: {removed}, changed: {changed}",
            "añadidos: {added}, eliminados: {removed}, modificados: {changed}"
        );
        writeln!(out, "{}", summary.get(lang))?;
        out.flush()?;
    }
    Ok(Outcome::failed_if(old.has_errors() || new.has_errors()))
}

struct Style {
    markdown: bool,
    lang: Lang,
}

/// A run of backticks longer than any in `text`.
fn fence(text: &str, at_least: usize) -> String {
    "`".repeat(text.split(|c| c != '`').map(|run| run.len() + 1).fold(at_least, usize::max))
}

impl Style {
    /// A pack's text. In Markdown it is code, so that it cannot be a link, a tag or a mention.
    fn quote(&self, text: &str) -> String {
        let (text, fence) = (safe(text), fence(text, 1));
        let gap = if fence.len() > 1 || text.is_empty() { " " } else { "" };
        if self.markdown { format!("{fence}{gap}{text}{gap}{fence}") } else { text.into_owned() }
    }

    fn write(&self, difference: &Difference, out: &mut impl Write) -> std::io::Result<()> {
        let (sign, word) = match difference.status {
            Status::Added => ('+', text!("Added", "Añadido")),
            Status::Removed => ('-', text!("Removed", "Eliminado")),
            Status::Changed => ('~', text!("Changed", "Modificado")),
        };
        let lead = if self.markdown { format!("- {}", word.get(self.lang)) } else { format!("  {sign}") };
        writeln!(out, "{lead} {}", self.quote(&difference.id))?;
        let lead = if self.markdown { "  - " } else { "      " };
        for field in &difference.fields {
            writeln!(out, "{lead}{}:{}", self.quote(&field.key), self.change(field))?;
        }
        Ok(())
    }

    fn change(&self, field: &FieldChange) -> String {
        if let Some(sides) = field.items() {
            let signed = sides.iter().zip(['-', '+']).flat_map(|(items, sign)| {
                items.iter().map(move |item| format!(" {sign}{}", self.quote(&list_item(item))))
            });
            return signed.collect::<Vec<_>>().join(",");
        }
        let [old, new] = [&field.old, &field.new].map(plain);
        if old.contains('\n') || new.contains('\n') {
            return self.lines(&(old + "\n"), &(new + "\n"));
        }
        let shown = |value: &Value, text: &str| match is_blank(value) {
            true => text!("(none)", "(nada)").get(self.lang).to_owned(),
            false => self.quote(text),
        };
        format!(" {} -> {}", shown(&field.old, &old), shown(&field.new, &new))
    }

    /// A value of several lines, compared line by line.
    fn lines(&self, old: &str, new: &str) -> String {
        let diff = similar::TextDiff::from_lines(old, new);
        let changes = diff.iter_all_changes().filter(|change| !change.value().trim().is_empty());
        let mut lines: Vec<_> =
            changes.map(|change| format!("{} {}", change.tag(), safe(change.value().trim_end()))).collect();
        if self.markdown {
            let fence = fence(&lines.join("\n"), 3);
            lines.insert(0, format!("{fence}diff"));
            lines.push(fence);
        }
        let indent = if self.markdown { "\n    " } else { "\n        " };
        lines.iter().flat_map(|line| [indent, line]).collect()
    }
}
