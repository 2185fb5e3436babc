//! The one way to write a creature on a line: `SPECIES:f@ITEM, level 30, moves A B`.
//!
//! - A key and its value are joined by a space or by `=`, and the elements of a list by spaces or by `/`.
//! - A battle and the day care take the same text. Each passes over the keys that only the other needs.
//! - A species, a move, an item, an ability or a nature may go by the name that players see.
//! - Nothing here refuses a name. The battle or the day care checks it.

mod error;
mod piece;
mod read;

use std::ops::Range;

use rulepack_pbs::Data;

pub use self::error::{NotationError, NotationErrorKind};
pub use self::piece::is_space;
use self::read::{Reader, Written};
use crate::{Rules, battle, breeding};

/// The keys that may follow the species.
pub const KEYS: &[&str] = &[
    "moves",
    "level",
    "ability",
    "item",
    "nature",
    "status",
    "gender",
    "form",
    "hp",
    "pp",
    "happiness",
    "ivs",
    "evs",
    "traded",
    "slot",
    "ball",
    "ot",
    "language",
];

/// The level of a battling creature that states none.
const USUAL_LEVEL: u32 = 50;

/// Reads a creature for a battle.
pub fn for_battle(typed: &str, data: &Data) -> Result<battle::Creature, NotationError> {
    for_battle_noting(typed, data, &mut |_, _| {})
}

/// As [`for_battle`], and gives `note` the kind and the bytes of each ID as it is read, for an editor.
pub fn for_battle_noting(
    typed: &str,
    data: &Data,
    note: &mut dyn FnMut(&str, Range<usize>),
) -> Result<battle::Creature, NotationError> {
    Ok(to_battle(Reader::read(typed, data, None, note)?, data))
}

/// As [`for_battle_noting`], and also takes the pack's [inputs](Rules::member_inputs) as keys.
pub fn for_battle_under(
    typed: &str,
    rules: &Rules,
    note: &mut dyn FnMut(&str, Range<usize>),
) -> Result<battle::Creature, NotationError> {
    let data = rules.data();
    Ok(to_battle(Reader::read(typed, data, Some(rules), note)?, data))
}

fn to_battle(written: Written<'_>, data: &Data) -> battle::Creature {
    battle::Creature {
        species: written.species,
        form: written.form.unwrap_or(0),
        level: written.level.unwrap_or(USUAL_LEVEL.min(data.limits.max_level)),
        gender: written.gender.map(|word| gender_for_battle(word.text)),
        nature: written.nature,
        ability: written.ability,
        ability_index: written.slot,
        item: written.item,
        moves: written.moves.unwrap_or_default(),
        pp: written.pp,
        happiness: written.happiness,
        ivs: written.ivs,
        evs: written.evs,
        hp: written.hp,
        status: written.status,
        traded: written.traded,
        inputs: written.inputs,
        ..battle::Creature::default()
    }
}

/// A battle knows genders by their English names, and refuses any other word.
fn gender_for_battle(word: &str) -> String {
    let name = breeding::CreatureGender::parse(word).map(|gender| gender.text().to_string());
    name.filter(|name| !name.eq_ignore_ascii_case(word)).unwrap_or_else(|| word.to_owned())
}

/// Reads a parent, or a member of the day care's party.
pub fn for_breeding(typed: &str, data: &Data) -> Result<breeding::BreedingCreature, NotationError> {
    let written: Written<'_> = Reader::read(typed, data, None, &mut |_, _| {})?;
    let gender = written.gender.map(|word| {
        breeding::CreatureGender::parse(word.text).ok_or_else(|| word.error(NotationErrorKind::NotAGender))
    });
    Ok(breeding::BreedingCreature {
        species: written.species,
        form: written.form,
        level: written.level,
        gender: gender.transpose()?,
        nature: written.nature,
        ability: written.ability.flatten(),
        ability_index: written.slot,
        item: written.item,
        moves: written.moves,
        ivs: written.ivs,
        ot: written.ot,
        language: written.language,
        ball: written.ball,
        happiness: written.happiness,
        fainted: written.hp == Some(0),
        ..breeding::BreedingCreature::default()
    })
}

/// The ID of a move that is typed by its ID or by its name. An unknown name is left as it is.
pub fn move_id(typed: &str, data: &Data) -> String {
    let name = typed.trim();
    match data.moves.find(name).or_else(|| data.moves.find_ignoring_case(name)) {
        Some(id) => data.moves.key(id).to_owned(),
        None => read::id_by_name(&data.moves, name, |record| &record.name).unwrap_or(name).to_owned(),
    }
}

/// A name without its case, accents, brackets and commas, for comparing what people type.
pub fn plain(name: &str) -> String {
    rulepack_pbs::plain_name(name)
}
