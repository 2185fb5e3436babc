//! The parts of the report as rows of CSV.
//!
//! - Headings are the same in every language, so that a spreadsheet built on them keeps working.

use indexmap::{IndexMap, IndexSet};
use rulepack_base::{Lang, text};

use super::words::{self, amount, figure};
use crate::query::{NamedGrid, NamedId, TroopSheet, TroopsReport, TroopsReportPart};
use crate::render::csv::Cell;
use crate::render::safe;

/// The language of the headings. Its numbers have the decimal point that [`Cell::number`] expects.
const PLAIN: Lang = Lang::En;

type Column = (&'static str, fn(&TroopSheet) -> Cell);

/// The columns of the bestiary. Their headings are the keys of a sheet's JSON.
const COLUMNS: &[Column] = &[
    ("id", |sheet| Cell::text(&sheet.id)),
    ("name", |sheet| Cell::text(&sheet.name)),
    ("is_building", |sheet| flag(sheet.is_building)),
    ("cost", |sheet| Cell::number(sheet.cost)),
    ("hp", |sheet| Cell::number(sheet.hp)),
    ("damage", |sheet| Cell::number(sheet.damage)),
    ("attack", |sheet| ids(&sheet.attack)),
    ("attack_rate", |sheet| Cell::number(sheet.attack_rate)),
    ("range", |sheet| Cell::number(sheet.range)),
    ("reach", |sheet| ids(&sheet.reach)),
    ("hits_flyers", |sheet| flag(sheet.hits_flyers)),
    ("armor", |sheet| ids(&sheet.armor)),
    ("points", |sheet| Cell::number(sheet.points.0)),
    ("resistance", |sheet| Cell::number(sheet.resistance)),
    ("speed", |sheet| Cell::number(sheet.speed)),
    ("flies", |sheet| flag(sheet.flies)),
    ("abilities", |sheet| ids(sheet.abilities.iter().map(|line| &line.ability))),
    ("building", |sheet| ids(&sheet.building)),
    ("strong", |sheet| ids(&sheet.strong.armor)),
    ("weak", |sheet| ids(&sheet.weak.armor)),
    ("description", |sheet| Cell::text(&sheet.description)),
];

/// One part of the report, with its headings, for [`csv::write`](crate::render::csv::write).
pub fn troops_csv_rows(report: &TroopsReport, part: TroopsReportPart) -> Vec<Vec<Cell>> {
    let or_unreachable = |digits: Option<String>| match digits {
        Some(digits) => Cell::number(digits),
        None => Cell::text(words::unreachable().say(PLAIN)),
    };
    match part {
        TroopsReportPart::Matchups => rows(&report.hits, "attacker", |report| {
            or_unreachable(report.hit.damage.map(|damage| amount(damage, PLAIN)))
        }),
        TroopsReportPart::Fights => {
            rows(&report.margins, "troop", |duel| Cell::number(amount(duel.margin * 100.0, PLAIN)))
        }
        TroopsReportPart::Table => rows(&report.table, "attack", |cell| {
            or_unreachable(cell.percent.map(|percent| figure(percent, PLAIN)))
        }),
        TroopsReportPart::Troops => bestiary(&report.members),
    }
}

/// A note on the timed conditions that the figures leave out. A spreadsheet has no place for it.
pub fn troops_csv_note(report: &TroopsReport, lang: Lang) -> Option<String> {
    let of_hits = report.hits.values().flat_map(IndexMap::values).flat_map(|hit| &hit.opening);
    let of_sheets = report.members.iter().flat_map(|sheet| &sheet.opening);
    let spans = of_hits.flat_map(|it| &it.conditions).chain(of_sheets.flat_map(|it| &it.conditions));
    let distinct: IndexSet<_> = spans.map(|span| format!("{} ({})", span.id.name, span.on.name)).collect();
    if distinct.is_empty() {
        return None;
    }
    let conditions = words::list(distinct);
    let note = text!(
        "note: these figures leave out conditions that run out early in a fight: {conditions}",
        "nota: estas cifras no cuentan los efectos que se agotan al principio de un combate: {conditions}"
    );
    Some(safe(note.get(lang)).into_owned())
}

/// The names of the columns after `corner`, and then each row after its name.
fn rows<T>(grid: &NamedGrid<T>, corner: &str, cell: impl Fn(&T) -> Cell) -> Vec<Vec<Cell>> {
    let columns = grid.values().take(1).flat_map(IndexMap::keys);
    let mut heading = vec![Cell::text(corner)];
    heading.extend(columns.map(|column| Cell::text(&column.name)));
    let mut rows = vec![heading];
    for (named, values) in grid {
        let mut row = vec![Cell::text(&named.name)];
        row.extend(values.values().map(&cell));
        rows.push(row);
    }
    rows
}

fn bestiary(members: &[TroopSheet]) -> Vec<Vec<Cell>> {
    let mut rows = vec![COLUMNS.iter().map(|&(heading, _)| Cell::text(heading)).collect()];
    for sheet in members {
        rows.push(COLUMNS.iter().map(|(_, cell)| cell(sheet)).collect());
    }
    rows
}

fn flag(is_so: bool) -> Cell {
    Cell::text(is_so.to_string())
}

fn ids<'a>(all: impl IntoIterator<Item = &'a NamedId>) -> Cell {
    Cell::text(Vec::from_iter(all.into_iter().map(|named| named.id.as_str())).join(" "))
}
