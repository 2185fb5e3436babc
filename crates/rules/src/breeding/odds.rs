//! The exact odds of each trait of a pair's eggs, read from the outcomes of the rules that lay one.

use indexmap::IndexMap;
use rulepack_lang::{Cell, Field, Outcomes, Uncertain};
use rulepack_pbs::Text;
use serde::Serialize;

use super::creature::{Gender, form_key};
use super::error::Result;
use super::lookup::iv_stats;
use super::pairing::Pairing;

/// The chance of each value of each trait, taken alone. Each map adds up to 1, and lists only what can happen.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct EggOdds {
    /// How often it rolls for being shiny; the most, if that is left to chance.
    pub shiny_rolls: i64,
    /// The chance that it is shiny.
    pub shiny: f64,
    /// The chance that it carries the virus.
    pub pokerus: f64,
    /// By `SPECIES`, or `SPECIES_n` for a form.
    pub species: IndexMap<String, f64>,
    /// By the moves in slot order, joined by commas.
    pub moves: IndexMap<String, f64>,
    /// Where each move comes from.
    pub move_origins: Vec<MoveOrigin>,
    /// By ability.
    pub ability: IndexMap<String, f64>,
    /// By the ability's slot.
    pub ability_index: IndexMap<String, f64>,
    /// By nature.
    pub nature: IndexMap<String, f64>,
    /// By gender.
    pub gender: IndexMap<Gender, f64>,
    /// By ball.
    pub ball: IndexMap<String, f64>,
    /// By the steps that it takes to hatch.
    pub hatch_steps: IndexMap<String, f64>,
    /// For each stat, the chance of each IV from 0 up.
    pub ivs: IndexMap<String, Vec<f64>>,
    /// The chance that exactly 0, 1, 2... of its IVs equal one that a parent is known to have.
    pub iv_match_count: Vec<f64>,
}

/// One way for an egg to get one move.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MoveOrigin {
    /// The move.
    pub r#move: String,
    /// The `MoveOrigin` ID that the rules gave, or nothing.
    pub origin: String,
    /// That, in words.
    #[serde(skip)]
    pub text: Text,
    /// The chance that an egg has the move in this way.
    pub chance: f64,
}

/// No rule set's IVs are listed past this.
const LONGEST_IV_TABLE: usize = 1 << 16;

fn tally<K: std::hash::Hash + Eq>(chances: impl IntoIterator<Item = (K, f64)>) -> IndexMap<K, f64> {
    let mut sums = IndexMap::new();
    chances.into_iter().for_each(|(key, chance)| *sums.entry(key).or_default() += chance);
    sums
}

/// The chance of each number from 0 to at least `last`.
fn table(outcomes: &Outcomes, value: Uncertain, last: usize) -> Vec<f64> {
    let mut table = vec![0.0; last.min(LONGEST_IV_TABLE) + 1];
    for (number, chance) in outcomes.chances(value) {
        let at = number.clamp(0, LONGEST_IV_TABLE as Cell) as usize;
        table.resize(table.len().max(at + 1), 0.0);
        table[at] += chance;
    }
    table
}

pub(super) fn chance_of(outcomes: &Outcomes, holds: Uncertain) -> f64 {
    outcomes.chances(holds).get(&1).copied().unwrap_or(0.0)
}

/// The cells of a list field: its length, then its room.
fn list_cells(outcomes: &Outcomes, field: Field, row: Cell) -> Vec<Uncertain> {
    (0..=field.bound()).map(|at| outcomes.cell(field.address(row) + at)).collect()
}

/// The elements among the values of [`list_cells`].
fn elements(cells: &[Cell]) -> &[Cell] {
    &cells[1..][..(cells[0] as usize).min(cells.len() - 1)]
}

/// 1 wherever a list field holds `wanted`.
pub(super) fn holds(outcomes: &mut Outcomes, field: Field, row: Cell, wanted: Cell) -> Result<Uncertain> {
    let (cells, mut found) = (list_cells(outcomes, field, row), Uncertain::known(0));
    for (at, &element) in (0..).zip(&cells[1..]) {
        let here = outcomes
            .combine(cells[0], element, |length, element| (at < length && element == wanted).into())?;
        found = outcomes.combine(found, here, |a, b| a | b)?;
    }
    Ok(found)
}

impl Pairing {
    /// The exact odds of each trait. For several traits at once, see [`odds_of`](Self::odds_of).
    pub fn odds(&mut self) -> Result<EggOdds> {
        let mut outcomes = self.outcomes()?;
        let (host, egg) = (&self.host, self.egg);
        let who = &host.rules.breeding.who;
        let name = |field: Field, id| host.id_name(field.ty, id).unwrap_or_default();

        let identity = [who.species, who.form].map(|field| outcomes.cell(field.address(egg)));
        let identity = outcomes.joint(&identity)?.into_iter();
        let species =
            tally(identity.map(|(key, chance)| (form_key(&name(who.species, key[0]), key[1]), chance)));

        let lists = [who.moves, who.origins].map(|field| list_cells(&outcomes, field, egg));
        let (mut moves, mut origins) = (Vec::new(), Vec::new());
        for (cells, chance) in outcomes.joint(&lists.concat())? {
            let (known, from) = cells.split_at(lists[0].len());
            let (known, from) = (elements(known), elements(from));
            moves.push((Vec::from_iter(known.iter().map(|&id| name(who.moves, id))).join(","), chance));
            origins.extend(
                known.iter().enumerate().map(|(at, &id)| ((id, from.get(at).copied().unwrap_or(0)), chance)),
            );
        }
        let move_origins = tally(origins).into_iter().map(|((id, origin), chance)| {
            let origin = name(who.origins, origin);
            let message = host.rules.program().message_named(&format!("Origin{origin}"));
            let text = message.map_or_else(|| Text::new(&origin, &origin), |id| host.word(&(id, Vec::new())));
            MoveOrigin { r#move: name(who.moves, id), origin, text, chance }
        });

        let (mut ivs, mut matches) = (IndexMap::new(), Uncertain::known(0));
        for (stat, key) in iv_stats(&host.rules) {
            let iv = outcomes.cell(who.ivs.address(egg + stat));
            let theirs = self.parents.map(|parent| who.ivs.at(&host.state, parent, stat));
            let same = outcomes.map(iv, |iv| theirs.contains(&iv).into())?;
            matches = outcomes.combine(matches, same, |count, same| count + same)?;
            ivs.insert(key.to_owned(), table(&outcomes, iv, host.rules.data().limits.max_iv as usize));
        }

        let chances = |field: Field| outcomes.chances(outcomes.cell(field.address(egg))).into_iter();
        let shown = |field: Field| {
            tally(chances(field).map(|(value, chance)| (host.show(field.ty, value, None), chance)))
        };
        Ok(EggOdds {
            shiny_rolls: chances(who.shiny_rolls).next_back().map_or(0, |(rolls, _)| rolls),
            shiny: chance_of(&outcomes, outcomes.cell(who.shiny.address(egg))),
            pokerus: chance_of(&outcomes, outcomes.cell(who.pokerus.address(egg))),
            species,
            moves: tally(moves),
            move_origins: move_origins.collect(),
            ability: shown(who.ability),
            ability_index: shown(who.ability_slot),
            nature: shown(who.nature),
            gender: tally(
                chances(who.gender).filter_map(|(gender, chance)| Some((Gender::of(gender)?, chance))),
            ),
            ball: shown(who.ball),
            hatch_steps: shown(who.hatch_steps),
            iv_match_count: table(&outcomes, matches, ivs.len()),
            ivs,
        })
    }
}
