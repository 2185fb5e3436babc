//! The layouts and lists of names that a game's scripts give its PBS compiler.
//!
//! - A format is a string with one letter for each value, such as `uusS`. A capital marks an optional value.
//! - The scripts are only searched, so a format may be one that the game no longer uses. Any that fits counts.

use std::collections::{BTreeMap, BTreeSet};

use crate::ParameterKind;
use crate::csv::Cell;
use crate::values::{is_decimal, is_whole, truth};

/// The key that stands for a slot of an encounter table, which has none.
pub(crate) const SLOT_KEY: &str = "weight,species,min,max";

/// How many formats are kept for one key, so that trying them all stays quick.
const MOST_FORMATS: usize = 32;

/// How one script says that a line is written.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Format {
    /// The Ruby class that it belongs to, such as `TownMap`. It is empty if that is not known.
    pub class: String,
    pub letters: String,
}

impl Format {
    /// Whether the key may be given on many lines.
    pub fn repeats(&self) -> bool {
        self.letters.starts_with('^')
    }

    /// Whether it takes any number of values: it is a list, or ends in text that runs to the end of the line.
    pub fn is_open_ended(&self) -> bool {
        self.letters.contains(['*', 'q', 'Q'])
    }

    fn value_letters(&self) -> &str {
        self.letters.trim_start_matches(['^', '*'])
    }

    /// Whether the game reads this many values, and drops none.
    pub fn has_room_for(&self, count: usize) -> bool {
        self.is_open_ended() || count <= self.value_letters().len()
    }

    /// Whether each of these values has the shape that its letter asks for.
    pub fn accepts(&self, values: &[Cell]) -> bool {
        let letters = self.value_letters();
        let count = if self.letters.contains('*') { values.len() } else { letters.len() };
        // In a list, the letters start again until the values run out.
        for (at, letter) in letters.chars().cycle().take(count).enumerate() {
            let value = values.get(at).map_or("", |cell| cell.text);
            if !fits(letter, value) {
                return false;
            }
        }
        true
    }
}

/// Whether a value has the shape that Essentials' compiler gives this letter.
fn fits(letter: char, value: &str) -> bool {
    if value.is_empty() {
        return letter.is_ascii_uppercase() || matches!(letter, 's' | 'q');
    }
    let is_unsigned = is_whole(value) && !value.starts_with('-');
    match letter.to_ascii_lowercase() {
        'u' => is_unsigned,
        'v' => is_unsigned && value.bytes().any(|digit| digit != b'0'),
        'i' => is_whole(value),
        'f' => is_decimal(value),
        'b' => truth(value).is_some(),
        _ => true,
    }
}

/// What the scripts say about PBS files, beyond the names that they register.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Schemas {
    /// By key, or by the file's base name for the old layouts with one record to a row.
    formats: BTreeMap<String, BTreeSet<Format>>,
    /// By table: the names that a schema lists, and the constants of versions before 19.
    names: BTreeMap<&'static str, BTreeSet<String>>,
    /// The tables whose module of constants was seen, so that all of their names are in `names`.
    pub complete_tables: BTreeSet<&'static str>,
    /// The number of each evolution method before version 19.
    pub method_numbers: BTreeMap<String, usize>,
    /// The parameter that each of those numbers takes.
    pub parameters_by_number: Vec<ParameterKind>,
    /// The parameters that version 18 gives by the method's name.
    pub parameters_by_name: BTreeMap<String, ParameterKind>,
}

impl Schemas {
    pub fn add_format(&mut self, key: &str, class: &str, letters: &str) {
        let formats = self.formats.entry(key.to_owned()).or_default();
        if formats.len() < MOST_FORMATS {
            formats.insert(Format { class: class.to_owned(), letters: letters.to_owned() });
        }
    }

    pub fn formats(&self, key: &str) -> impl Iterator<Item = &Format> {
        self.formats.get(key).into_iter().flatten()
    }

    pub fn add_name(&mut self, table: &'static str, name: &str) {
        self.names.entry(table).or_default().insert(name.to_owned());
    }

    pub fn defines(&self, table: &str, name: &str) -> bool {
        self.names.get(table).is_some_and(|names| names.contains(name))
    }

    /// The parameter of an evolution method that old scripts define. It is known after [`Self::merge`].
    pub fn parameter(&self, method: &str) -> Option<ParameterKind> {
        self.parameters_by_name.get(method).copied()
    }

    /// Adds what another game's scripts say.
    pub fn merge(&mut self, other: Self) {
        for (key, formats) in other.formats {
            self.formats.entry(key).or_default().extend(formats);
        }
        for (table, names) in other.names {
            self.names.entry(table).or_default().extend(names);
        }
        // Each game numbers its methods in its own way, so the numbers are resolved before they can mix.
        for (method, &number) in &other.method_numbers {
            if let Some(&parameter) = other.parameters_by_number.get(number) {
                self.parameters_by_name.insert(method.clone(), parameter);
            }
        }
        self.parameters_by_name.extend(other.parameters_by_name);
        self.complete_tables.extend(other.complete_tables);
    }
}
