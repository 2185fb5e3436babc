//! The schema as plain data, for references and editors.

use crate::data::{Class, EachKind, Header, Record, each_kind};
use crate::schema::Schema;
use crate::{TeamMember, Trainer};

/// One kind of record, and the file that holds it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FileSchema {
    /// The file's name without `.txt`, or `None` for the files that `battle_facility_lists.txt` names.
    pub file: Option<&'static str>,
    /// The name of its table in an export.
    pub table: &'static str,
    /// What one record is, in English.
    pub noun: &'static str,
    /// Whether Essentials reads the same file.
    pub in_essentials: bool,
    /// How a record starts.
    pub header: &'static str,
    /// Its keys. Lines that are not `Key = value` are not among them.
    pub keys: Vec<KeySchema>,
}

/// One key of a record.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KeySchema {
    /// Its name.
    pub name: &'static str,
    /// How its value is written, such as `level,MOVE,...`. Capitals stand for the ID of a record.
    pub grammar: String,
    /// Whether it may be given on many lines.
    pub repeats: bool,
}

/// What a value is like, for a program that shows it in a cell or a form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ValueShape {
    /// A whole number.
    Whole,
    /// A number that may have decimals.
    Decimal,
    /// `true` or `false`.
    Truth,
    /// Text up to the next comma.
    Text,
    /// Text that may have commas.
    Prose,
    /// A number for every stat.
    EveryStat,
    /// IDs, words or numbers, with commas between them.
    Values,
}

impl KeySchema {
    /// What its value is like.
    pub fn shape(&self) -> ValueShape {
        match self.grammar.as_str() {
            "integer" | "whole" | "positive" => ValueShape::Whole,
            "decimal" => ValueShape::Decimal,
            "true/false" => ValueShape::Truth,
            "text" => ValueShape::Text,
            "prose" => ValueShape::Prose,
            "positive for each stat" => ValueShape::EveryStat,
            _ => ValueShape::Values,
        }
    }
}

fn keys<T: Schema>() -> Vec<KeySchema> {
    T::KEYS
        .iter()
        .map(|key| KeySchema { name: key.name, grammar: (key.grammar)(), repeats: key.repeats })
        .collect()
}

struct Listing(Vec<FileSchema>);

impl<T: Record + Schema> EachKind<T> for Listing {
    fn visit(&mut self) {
        let header = match T::KIND.header {
            Header::Id | Header::Species => "[ID]",
            Header::Number => "[number]",
            Header::Variant => "[ID] or [ID,number]",
            Header::Trainer => "[TRAINER_TYPE,name] or [TRAINER_TYPE,name,version]",
            Header::Map => "[map] or [map,version]",
            Header::Counted => "[anything]",
        };
        let file = Some(T::KIND.file).filter(|file| !file.starts_with('/'));
        let in_essentials = T::KIND.class == Class::Game;
        let kind = FileSchema {
            file,
            table: T::KIND.table,
            noun: T::KIND.noun,
            in_essentials,
            header,
            keys: keys::<T>(),
        };
        self.0.push(kind.clone());
        // Team members have keys of their own, inside a trainer's section.
        if T::KIND.is::<Trainer>() {
            let header = "Pokemon = SPECIES,level";
            self.0.push(FileSchema { noun: "team member", header, keys: keys::<TeamMember>(), ..kind });
        }
    }
}

/// Every kind of record in today's layout, in the order in which they are read.
pub fn schema() -> Vec<FileSchema> {
    let mut listing = Listing(Vec::new());
    each_kind(&mut listing);
    listing.0
}
