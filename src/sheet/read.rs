//! Splits a sheet's text into rows, and works out what each column is.
//!
//! - The header is the first row with an `ID` or a `Name` column. Whatever is above it is a title.

use rulepack_pbs::{MAX_RECORDS, Text, ValueShape, closest, text};

use super::error::{BadCell, SheetError};
use super::table::{Column, ID_TITLE, MEMBER_TITLE, Table};
use super::typed::Mistake;
use crate::changes::Note;
use crate::trainers::plain;

const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];
/// How far down the header may be.
const MOST_TITLE_ROWS: usize = 50;
const MOST_COLUMNS: usize = 1_000;
pub(super) const NAME_TITLE: &str = "Name";

/// What a column of the sheet holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Id,
    Member,
    /// The table's column at this position.
    Value(usize),
    Nothing,
}

pub(super) struct Sheet {
    pub titles: Vec<String>,
    pub meanings: Vec<Meaning>,
    /// The rows under the header that are not empty, each with its number.
    pub rows: Vec<(usize, Vec<String>)>,
    pub has_semicolons: bool,
    /// The types of armour that only the sheet has.
    pub new_armours: Vec<String>,
    pub notes: Vec<Note>,
}

/// A title's letters and digits, so that `Hit points` is `HitPoints`.
pub(super) fn bare(title: &str) -> String {
    let letters: String = plain(title).chars().filter(|letter| letter.is_alphanumeric()).collect();
    if letters == "nombre" { "name".to_owned() } else { letters }
}

/// The ID for a record that has only a name.
pub(super) fn id_from_name(name: &str) -> String {
    plain(name).chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_uppercase()
}

fn split(text: &str, separator: u8) -> impl Iterator<Item = (usize, Vec<String>)> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator);
    // The reader passes over empty lines, which a spreadsheet counts as rows.
    let mut number = 0;
    builder.from_reader(text.as_bytes()).into_records().flatten().map(move |record| {
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let after_line_end = if text[..start].ends_with('\r') { start + 1 } else { start };
        let rest = text.get(after_line_end..).unwrap_or_default();
        let empty_lines = rest.lines().take_while(|line| line.is_empty()).count();
        number += 1 + empty_lines;
        (number, record.iter().map(|cell| cell.trim().to_owned()).collect())
    })
}

fn is_header(cells: &[String]) -> bool {
    let names_record = |cell: &String| [bare(ID_TITLE), bare(NAME_TITLE)].contains(&bare(cell));
    cells.len() > 1 && cells.iter().any(names_record)
}

impl Sheet {
    /// `table` gains a column for each new type of armour.
    pub fn read(text: &str, table: &mut Table) -> Result<Self, SheetError> {
        refuse_other_formats(text)?;
        let header_with = |separator| {
            let (number, titles) =
                split(text, separator).take(MOST_TITLE_ROWS).find(|(_, row)| is_header(row))?;
            Some((separator, number, titles))
        };
        let widest = SEPARATORS.into_iter().filter_map(header_with).max_by_key(|(.., titles)| titles.len());
        let Some((separator, header_row, titles)) = widest else {
            return Err(BadCell::in_sheet(text!(
                "the sheet has no header; give it a row of titles with `ID` and the keys, as `rulepack sheet export` writes",
                "la hoja no tiene cabecera; ponle una fila de títulos con `ID` y las claves, como la de `rulepack sheet export`"
            ))
            .into());
        };
        let is_data = |(number, cells): &(usize, Vec<String>)| {
            *number > header_row && cells.iter().any(|cell| !cell.is_empty())
        };
        let rows: Vec<_> = split(text, separator).filter(is_data).take(MAX_RECORDS + 1).collect();
        if rows.len() > MAX_RECORDS || titles.len() > MOST_COLUMNS {
            return Err(BadCell::in_sheet(text!(
                "a sheet has at most {MAX_RECORDS} rows and {MOST_COLUMNS} columns; split it",
                "una hoja tiene como mucho {MAX_RECORDS} filas y {MOST_COLUMNS} columnas; divídela"
            ))
            .into());
        }
        let has_semicolons = separator == b';';
        let mut sheet = Self {
            titles,
            meanings: Vec::new(),
            rows,
            has_semicolons,
            new_armours: Vec::new(),
            notes: Vec::new(),
        };
        let mut cells = Vec::new();
        for index in 0..sheet.titles.len() {
            let meaning = sheet.meaning_of(index, table).unwrap_or_else(|reason| {
                cells.push(sheet.bad_cell(header_row, index, reason.0));
                Meaning::Nothing
            });
            sheet.meanings.push(meaning);
        }
        if cells.is_empty() { Ok(sheet) } else { Err(SheetError { cells }) }
    }

    fn meaning_of(&mut self, index: usize, table: &mut Table) -> Result<Meaning, Mistake> {
        let title = self.titles[index].clone();
        let wanted = bare(&title);
        let loosely = || table.columns.keys().position(|known| bare(known) == wanted);
        let meaning = match table.columns.get_index_of(&title).or_else(loosely) {
            _ if wanted.is_empty() => return Ok(Meaning::Nothing),
            _ if wanted == bare(ID_TITLE) => Meaning::Id,
            _ if wanted == bare(MEMBER_TITLE) && table.has_teams() => Meaning::Member,
            Some(column) => Meaning::Value(column),
            None => self.meaning_of_unknown(&title, table)?,
        };
        if meaning != Meaning::Nothing && self.meanings.contains(&meaning) {
            return Err(text!(
                "an earlier column is the same; keep one",
                "ya hay una columna igual; deja solo una"
            )
            .into());
        }
        Ok(meaning)
    }

    fn meaning_of_unknown(&mut self, title: &str, table: &mut Table) -> Result<Meaning, Mistake> {
        if let Some(near) = closest(title, table.columns.keys().map(String::as_str)) {
            return Err(text!(
                "this table has no such column; did you mean `{near}`? If not, give it a title that is less alike",
                "esta tabla no tiene esa columna; ¿querías `{near}`? Si no, ponle un título menos parecido"
            )
            .into());
        }
        if table.is_attack_table() {
            let id = id_from_name(title);
            let (column, _) =
                table.columns.insert_full(id.clone(), Column::new(&id, ValueShape::Decimal, false));
            table.rows.iter_mut().for_each(|row| row.cells.resize(table.columns.len(), Default::default()));
            self.new_armours.push(title.to_owned());
            return Ok(Meaning::Value(column));
        }
        self.notes.push(Note::general(text!(
            "the column `{title}` is not imported, because this table has no such key",
            "la columna `{title}` no se importa, porque esta tabla no tiene esa clave"
        )));
        Ok(Meaning::Nothing)
    }

    /// The position of the column with this meaning.
    pub fn position(&self, meaning: Meaning) -> Option<usize> {
        self.meanings.iter().position(|&other| other == meaning)
    }

    pub fn bad_cell(&self, row: usize, index: usize, reason: Text) -> BadCell {
        let title = self.titles.get(index).cloned().unwrap_or_default();
        BadCell { row: Some(row), column: Some((index + 1, title)), reason }
    }
}

/// A workbook has zero bytes near its start, and text never has.
fn refuse_other_formats(text: &str) -> Result<(), BadCell> {
    if !text.contains('\0') {
        return Ok(());
    }
    Err(BadCell::in_sheet(text!(
        "this is not a CSV file; in the spreadsheet, choose Save As and then CSV UTF-8",
        "esto no es un archivo CSV; en la hoja de cálculo, elige Guardar como y después CSV UTF-8"
    )))
}
