//! The reports of the `troops` commands as text, as one HTML page, and as CSV.

mod fight;
mod hit;
mod page;
mod sheet;
mod spreadsheet;
mod table;
mod words;

pub use fight::{troops_counters, troops_fight, troops_sample};
pub use hit::{troops_hit, troops_hit_warning};
pub use page::troops_report_page;
pub use sheet::troops_show;
pub use spreadsheet::{troops_csv_note, troops_csv_rows};
pub use table::troops_table;
