//! The `--csv-style` option, for every command that writes CSV.

use rulepack::pbs::{Lang, text};
use rulepack::render::csv::Style;

use super::common::message;

#[derive(Clone, Copy, clap::ValueEnum)]
enum StyleName {
    /// Commas between columns, and decimal points
    Comma,
    /// Semicolons between columns, and decimal commas, for Excel in Spanish
    Semicolon,
}

#[derive(Clone, Copy, clap::Args)]
pub struct StyleArgs {
    /// How CSV separates columns and decimals [default: comma]
    #[arg(long, value_enum, value_name = "STYLE")]
    csv_style: Option<StyleName>,
}

impl StyleArgs {
    pub fn style(self) -> Style {
        match self.csv_style {
            Some(StyleName::Semicolon) => Style::Semicolon,
            Some(StyleName::Comma) | None => Style::Comma,
        }
    }

    /// Call it after writing CSV. It offers the other style to someone whose language has decimal commas.
    pub fn offer(self, lang: Lang) {
        if self.csv_style.is_none() && lang.decimal_mark() == ',' {
            let note = text!(
                "note: for Excel in Spanish to open the CSV in columns, add `--csv-style semicolon`",
                "nota: para que Excel en español abra el CSV en columnas, añade `--csv-style semicolon`"
            );
            message(note.get(lang));
        }
    }
}
