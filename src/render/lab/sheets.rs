//! A tournament's results for a spreadsheet. The headings are the same in every language.

use crate::lab::Tally;
use crate::query::{TestedChange, TournamentReport};
use crate::render::csv::{self, Cell, Style};

const TALLY_HEADINGS: [&str; 5] = ["battles", "wins", "losses", "draws", "score"];
const CHANGE_HEADINGS: [&str; 5] = ["score_before", "score_after", "better", "worse", "beyond_noise"];

/// CSV with a row for each team.
pub fn tournament_teams_csv(report: &TournamentReport, style: Style) -> String {
    let own_headings = ["rank", "id", "name", "level", "rating", "margin", "missing_effects"];
    let mut rows = vec![heading_row(report, &own_headings)];
    for (index, team) in report.teams.iter().enumerate() {
        let missing: Vec<&str> = team.gaps.iter().map(|gap| gap.id()).collect();
        let mut row = vec![
            Cell::number(index + 1),
            Cell::text(&team.id),
            Cell::text(&team.name),
            Cell::number(format!("{:.1}", team.level)),
            Cell::number(team.rating.points),
            Cell::number(team.rating.margin),
            Cell::text(missing.join(" ")),
        ];
        row.extend(result_cells(report, team.tally, team.change));
        rows.push(row);
    }
    csv::write_marked(&rows, style)
}

/// CSV with a row for each two teams.
pub fn tournament_matches_csv(report: &TournamentReport, style: Style) -> String {
    let mut rows = vec![heading_row(report, &["team", "opponent", "seed", "exact"])];
    for one in &report.matches {
        let mut row = vec![
            Cell::text(&one.teams[0]),
            Cell::text(&one.teams[1]),
            Cell::number(one.seed),
            Cell::text(one.exact.to_string()),
        ];
        row.extend(result_cells(report, one.run.tally, one.change));
        rows.push(row);
    }
    csv::write_marked(&rows, style)
}

fn heading_row(report: &TournamentReport, own_headings: &[&str]) -> Vec<Cell> {
    let mut headings = own_headings.to_vec();
    headings.extend(TALLY_HEADINGS);
    if report.has_old_pack() {
        headings.extend(CHANGE_HEADINGS);
    }
    headings.into_iter().map(Cell::text).collect()
}

/// The cells that both sheets end with.
fn result_cells(report: &TournamentReport, tally: Tally, change: Option<TestedChange>) -> Vec<Cell> {
    let mut cells = vec![
        Cell::number(tally.battles),
        Cell::number(tally.wins[0]),
        Cell::number(tally.wins[1]),
        Cell::number(tally.draws),
        score(tally),
    ];
    if let Some(TestedChange { counts, .. }) = change {
        cells.extend([
            score(counts.before),
            score(counts.after),
            Cell::number(counts.better),
            Cell::number(counts.worse),
            Cell::text(counts.beyond_noise.to_string()),
        ]);
    } else if report.has_old_pack() {
        // A team that is new has nothing to be compared with.
        cells.extend(CHANGE_HEADINGS.map(|_| Cell::default()));
    }
    cells
}

fn score(tally: Tally) -> Cell {
    Cell::number(format!("{:.4}", tally.score()))
}
