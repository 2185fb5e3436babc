//! Reads all that a line says of a creature, whichever host it is for.

use std::ops::Range;

use indexmap::IndexMap;
use rulepack_lang::Ty;
use rulepack_pbs::{Data, Registry};
use serde_json::Value;

use super::piece::Piece;
use super::{NotationError, NotationErrorKind, plain};
use crate::Rules;
use crate::battle::MemberInput;

type Result<T> = std::result::Result<T, NotationError>;

#[derive(Default)]
pub(super) struct Written<'t> {
    pub species: String,
    pub form: Option<u32>,
    pub level: Option<u32>,
    pub gender: Option<Piece<'t>>,
    pub nature: Option<String>,
    /// `Some(None)` is `ability none`.
    pub ability: Option<Option<String>>,
    pub slot: Option<u32>,
    pub item: Option<String>,
    pub moves: Option<Vec<String>>,
    pub pp: Vec<u32>,
    pub happiness: Option<u32>,
    pub ivs: IndexMap<String, u32>,
    pub evs: IndexMap<String, u32>,
    pub hp: Option<u32>,
    pub status: Option<String>,
    pub traded: bool,
    pub ball: Option<String>,
    pub ot: Option<u32>,
    pub language: Option<u32>,
    pub inputs: IndexMap<String, Value>,
}

pub(super) struct Reader<'a> {
    data: &'a Data,
    /// With these, the pack's inputs are keys too.
    rules: Option<&'a Rules>,
    note: &'a mut dyn FnMut(&str, Range<usize>),
}

/// The ID of the first record that players know by this name. An ID is left as it is.
pub(super) fn id_by_name<'d, T>(
    registry: &'d Registry<T>,
    typed: &str,
    name: fn(&T) -> &String,
) -> Option<&'d str> {
    if typed.is_empty() || registry.find(typed).is_some() || registry.find_ignoring_case(typed).is_some() {
        return None;
    }
    let wanted = plain(typed);
    let (id, _) = registry.iter().find(|(_, record)| plain(name(record)) == wanted)?;
    Some(registry.key(id))
}

impl<'a> Reader<'a> {
    pub fn read<'t>(
        typed: &'t str,
        data: &'a Data,
        rules: Option<&'a Rules>,
        note: &'a mut dyn FnMut(&str, Range<usize>),
    ) -> Result<Written<'t>> {
        let line = Piece::new(typed, 0);
        let parts = line.split(|letter| letter == ',');
        let Some((&head, rest)) = parts.split_first() else {
            return Err(line.end().error(NotationErrorKind::Missing));
        };
        let mut reader = Self { data, rules, note };
        let mut written = reader.head(head)?;
        for part in rest {
            let (key, value) = part.key_and_value();
            reader.key(key, value, &mut written)?;
        }
        Ok(written)
    }

    /// `SPECIES:GENDER@ITEM`, where the gender may also be in brackets.
    fn head<'t>(&mut self, head: Piece<'t>) -> Result<Written<'t>> {
        let (before_item, item) = head.split_once(|letter| letter == '@');
        // The name of a species may itself have a colon or brackets.
        let (species, gender) = match self.id_by_name("Species", before_item.text) {
            Some(_) => (before_item, None),
            None => before_item.split_once(|letter| matches!(letter, ':' | '(')),
        };
        let mut written = Written { species: self.name("Species", species)?, ..Written::default() };
        let all = &self.data.species;
        if let Some(id) = all.find(&written.species).or_else(|| all.find_ignoring_case(&written.species)) {
            written.species = all.key(id).to_owned();
        }
        if let Some(gender) = gender {
            let (word, after) = gender.split_once(|letter| letter == ')');
            if let Some(extra) = after.filter(|after| !after.text.is_empty()) {
                return Err(extra.error(NotationErrorKind::LeftOver));
            }
            written.gender = Some(word.only()?);
        }
        if let Some(item) = item {
            written.item = self.name_or_none("Item", item)?;
        }
        Ok(written)
    }

    fn key<'t>(&mut self, key: Piece<'t>, value: Piece<'t>, written: &mut Written<'t>) -> Result<()> {
        match key.text.to_lowercase().as_str() {
            "moves" => written.moves.get_or_insert_default().extend(self.moves(value)?),
            "pp" => written.pp = value.elements().into_iter().map(Piece::number).collect::<Result<_>>()?,
            "level" => written.level = Some(value.number()?),
            "form" => written.form = Some(value.number()?),
            "hp" => written.hp = Some(value.number()?),
            "happiness" => written.happiness = Some(value.number()?),
            "slot" => written.slot = Some(value.number()?),
            "ot" => written.ot = Some(value.number()?),
            "language" => written.language = Some(value.number()?),
            "ability" => written.ability = Some(self.name_or_none("Ability", value)?),
            "item" => written.item = self.name_or_none("Item", value)?,
            "ball" => written.ball = self.name_or_none("Item", value)?,
            "nature" => written.nature = self.name_or_none("Nature", value)?,
            "status" => written.status = self.name_or_none("Status", value)?,
            "gender" => written.gender = self.name_or_none("Gender", value)?.and(Some(value)),
            "ivs" => self.by_stat(value, &mut written.ivs)?,
            "evs" => self.by_stat(value, &mut written.evs)?,
            "traded" if value.text.is_empty() => written.traded = true,
            "traded" => return Err(value.error(NotationErrorKind::LeftOver)),
            other => {
                if let Some(rules) = self.rules
                    && let Some(input) = rules.member_input(key.text)
                {
                    written.inputs.insert(input.name.clone(), self.input(rules, input, value)?);
                    return Ok(());
                }
                let (values, stat) = match other.split_once('.') {
                    Some(("iv", stat)) => (&mut written.ivs, stat),
                    Some(("ev", stat)) => (&mut written.evs, stat),
                    _ => return Err(key.error(NotationErrorKind::UnknownKey)),
                };
                values.insert(self.stat(stat), value.number()?);
            }
        }
        Ok(())
    }

    /// The key of a `Bool` may stand alone, for `true`.
    fn input(&mut self, rules: &Rules, input: &MemberInput, value: Piece<'_>) -> Result<Value> {
        Ok(match input.ty() {
            Ty::Id(kind) => self.name_or_none(rules.program().kind_name(kind), value)?.into(),
            Ty::Bool if value.text.is_empty() => true.into(),
            Ty::Bool => value.only()?.text.into(),
            _ => value.number()?.into(),
        })
    }

    fn id_by_name(&self, kind: &str, typed: &str) -> Option<&'a str> {
        let data = self.data;
        match kind {
            "Species" => id_by_name(&data.species, typed, |record| &record.name),
            "Move" => id_by_name(&data.moves, typed, |record| &record.name),
            "Item" => id_by_name(&data.items, typed, |record| &record.name),
            "Ability" => id_by_name(&data.abilities, typed, |record| &record.name),
            "Nature" => id_by_name(&data.natures, typed, |record| &record.name),
            _ => None,
        }
    }

    /// An ID, or the name that players see.
    fn name(&mut self, kind: &str, piece: Piece<'_>) -> Result<String> {
        if let Some(id) = self.id_by_name(kind, piece.text) {
            return Ok(id.to_owned());
        }
        let word = piece.only()?;
        (self.note)(kind, word.range());
        Ok(word.text.to_owned())
    }

    fn name_or_none(&mut self, kind: &str, piece: Piece<'_>) -> Result<Option<String>> {
        if piece.text == "none" { Ok(None) } else { self.name(kind, piece).map(Some) }
    }

    /// Names that have spaces need a `/` between them.
    fn moves(&mut self, list: Piece<'_>) -> Result<Vec<String>> {
        let mut moves = Vec::new();
        for part in list.split(|letter| letter == '/') {
            let words = part.elements();
            let are_ids = words.iter().all(|word| self.data.moves.find(word.text).is_some());
            if !are_ids && let Some(id) = self.id_by_name("Move", part.text) {
                moves.push(id.to_owned());
                continue;
            }
            for word in words {
                moves.push(self.name("Move", word)?);
            }
        }
        Ok(moves)
    }

    /// The ID of a stat that is written in any case, or by its short name.
    fn stat(&self, typed: &str) -> String {
        let stats = &self.data.stats;
        let by_short_name = || stats.ids().find(|&id| stats[id].short_name.eq_ignore_ascii_case(typed));
        let found = stats.find_ignoring_case(typed).or_else(by_short_name);
        found.map_or(typed, |id| stats.key(id)).to_owned()
    }

    /// One number for every stat, a number for each, or pairs of a stat and a number.
    fn by_stat(&mut self, list: Piece<'_>, values: &mut IndexMap<String, u32>) -> Result<()> {
        let elements = list.elements();
        let Some(first) = elements.first() else { return Err(list.error(NotationErrorKind::Missing)) };
        if first.text.starts_with(char::is_alphabetic) {
            for pair in elements.chunks(2) {
                (self.note)("Stat", pair[0].range());
                let number = pair.get(1).ok_or_else(|| list.end().error(NotationErrorKind::Missing))?;
                values.insert(self.stat(pair[0].text), number.number()?);
            }
            return Ok(());
        }
        let numbers = elements.into_iter().map(Piece::number).collect::<Result<Vec<_>>>()?;
        let stats = &self.data.stats;
        let main: Vec<_> = stats.ids().filter(|&id| stats[id].main).collect();
        if numbers.len() != 1 && numbers.len() != main.len() {
            return Err(list.error(NotationErrorKind::WrongCount(main.len())));
        }
        for (id, number) in main.into_iter().zip(numbers.into_iter().cycle()) {
            values.insert(stats.key(id).to_owned(), number);
        }
        Ok(())
    }
}
