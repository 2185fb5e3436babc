//! The reports of `sim`, `tournament`, `difficulty`, `rank` and `damage`.

mod chart;
mod curve;
mod damage;
mod difficulty;
mod page;
mod rank;
mod sheets;
mod sim;
mod standings;
mod tournament;
mod writer;

use rulepack_base::{Lang, Text, text};
use rulepack_rules::battle::Policy;

pub use self::damage::damage;
pub(crate) use self::difficulty::{assumptions as difficulty_assumptions, words as difficulty_words};
pub use self::difficulty::{difficulty, difficulty_page, difficulty_problems};
pub use self::page::tournament_page;
pub use self::rank::{rank, rank_page, rank_problems};
pub use self::sheets::{tournament_matches_csv, tournament_teams_csv};
pub use self::sim::{sim, sim_problems};
pub use self::tournament::{tournament, tournament_problems};
use super::{Align, Table};
use crate::lab::Stopped;

/// The headings of a table, and then its rows.
type Rows = Vec<Vec<String>>;

/// The headings of a table, which are written with `|` between them.
fn headings(all: &Text, lang: Lang) -> Vec<String> {
    all.get(lang).split('|').map(String::from).collect()
}

/// A table whose last column is a name, and whose other columns are numbers.
fn numbers_then_name(rows: &Rows) -> Table {
    let column_count = rows.first().map_or(1, Vec::len);
    let mut aligns = vec![Align::Right; column_count - 1];
    aligns.push(Align::Left);
    Table::new(rows).align(&aligns)
}

/// A policy's name, as it is typed.
fn policy_name(policy: Policy) -> String {
    format!("{policy:?}").to_lowercase()
}

fn stopped_battles(stopped: &Stopped) -> Text {
    let Stopped { count, battle, reason } = stopped;
    text!(
        "{count} battles were stopped, and count for nobody. The first was battle {battle}: {reason}",
        "se detuvieron {count} combates, que no cuentan para nadie. El primero fue el combate {battle}: {reason}";
        reason
    )
}
