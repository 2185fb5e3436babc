//! Finds a record's pictures and sounds, as the game's version does.

use rulepack_base::{Sources, Span};
use rulepack_pbs::Gender;
use rulepack_pbs::syntax::{self, Body};

use super::Game;
use super::facts::LookUp;
use super::record::{Kind, Record};

/// The colour of a type that the pack gives none.
const PLAIN_COLOUR: &str = "5b636e";

/// What a file is wanted for: the value of each part that a path may have in braces.
pub(crate) struct Subject(Vec<(&'static str, String)>);

impl Subject {
    /// A file that a key names. Music may have its volume and pitch after colons.
    pub fn of_value(value: &str) -> Self {
        let name = value.split(':').next().unwrap_or(value);
        Self(vec![("{value}", name.trim().replace('\\', "/"))])
    }

    /// `pattern` with its parts filled in, unless one of them has no value.
    fn fill(&self, pattern: &str) -> Option<String> {
        let mut path = String::new();
        let mut rest = pattern;
        while let Some(start) = rest.find('{') {
            let (part, value) = self.0.iter().find(|(part, _)| rest[start..].starts_with(part))?;
            path += &rest[..start];
            path += value;
            rest = &rest[start + part.len()..];
        }
        Some(path + rest)
    }
}

/// The folder and the name in a path.
pub(crate) fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

impl Game<'_> {
    /// A record, for the files that are named after it.
    pub fn subject(&self, record: Record) -> Subject {
        let data = self.data;
        let mut parts = Vec::new();
        let mut named_after = record;
        if record.kind == Kind::Species {
            let species = &data.species[record.typed()];
            named_after = species.base.into();
            if species.form > 0 {
                parts.push(("{form}", species.form.to_string()));
            }
            if species
                .gender_ratio
                .is_some_and(|ratio| data.gender_ratios[ratio].always == Some(Gender::Female))
            {
                parts.push(("{female}", String::new()));
            }
        }
        if record.kind == Kind::Item
            && let Some(taught) = data.items[record.typed()].r#move
            && let Some(move_type) = data.moves[taught].r#type
        {
            parts.push(("{type}", data.types.key(move_type).to_owned()));
            parts.push(("{type number}", format!("{:03}", data.types[move_type].icon_position)));
        }
        parts.push(("{id}", named_after.id(data).to_owned()));
        let number = named_after.header(data).and_then(|header| old_number(self.pack.sources(), header));
        parts.extend(number.map(|number| ("{number}", format!("{number:03}"))));
        Subject(parts)
    }

    /// The path from the game's folder of a record's picture of one sort, such as `Front`.
    pub fn picture(&self, sort: &str, record: Record) -> Option<String> {
        self.find_file(self.facts.look_ups.get(sort)?, &self.subject(record))
    }

    /// The colour of the type with this ID, as six hexadecimal digits.
    pub fn type_colour(&self, id: &str) -> &str {
        self.facts.type_colours.get(id).map_or(PLAIN_COLOUR, String::as_str)
    }

    /// The paths, without an ending, that the game tries in turn.
    pub fn tried_paths(&self, look_up: &LookUp, subject: &Subject) -> Vec<String> {
        look_up.paths(self.version).filter_map(|pattern| subject.fill(pattern)).collect()
    }

    /// The path from the game's folder of the file that the game would use.
    pub fn find_file(&self, look_up: &LookUp, subject: &Subject) -> Option<String> {
        self.tried_paths(look_up, subject).iter().find_map(|path| {
            let (folder, name) = split(path);
            let listing = self.folders.list(folder)?;
            // A key may give a name with its ending, and the game then tries the other endings too.
            let is_ending =
                |ending: &str| look_up.endings.iter().any(|known| known.eq_ignore_ascii_case(ending));
            let stem =
                name.rsplit_once('.').filter(|(_, ending)| is_ending(ending)).map_or(name, |(stem, _)| stem);
            look_up.endings.iter().find_map(|ending| listing.find(&format!("{stem}.{ending}")))
        })
    }
}

/// The number that an old game gives to the record whose ID is at `id`: the first column of its row, or its header.
pub(crate) fn old_number(sources: &Sources, id: Span) -> Option<u32> {
    let text = sources.text(id.file);
    let line_end = sources.line_span(id).end as usize;
    for line in text[..line_end].lines().rev() {
        match syntax::lines(line).next().map(|line| line.body) {
            Some(Body::Header { inside }) => return inside.trim().parse().ok(),
            Some(Body::Row(row)) => return row.split(',').next()?.trim().parse().ok(),
            _ => {}
        }
    }
    None
}
