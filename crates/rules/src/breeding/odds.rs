//! The exact odds of each trait of a pair's eggs, read from the outcomes of the rules that lay one.

use indexmap::IndexMap;
use rulepack_lang::{Cell, Field, Outcomes, Uncertain};
use rulepack_pbs::Text;
use schemars::JsonSchema;
use serde::Serialize;

use super::creature::{CreatureGender, form_key};
use super::error::Result;
use super::host::{NONE, Said};
use super::lookup::iv_stats;
use super::pairing::BreedingPair;

/// The chance of each value of each trait, taken alone. Each map adds up to 1, and lists only what can happen.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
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
    pub gender: IndexMap<CreatureGender, f64>,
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
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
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

/// Adds up the chances that have the same key.
fn tally<K: std::hash::Hash + Eq>(chances: impl IntoIterator<Item = (K, f64)>) -> IndexMap<K, f64> {
    let mut sums = IndexMap::new();
    for (key, chance) in chances {
        *sums.entry(key).or_default() += chance;
    }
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

/// The chance of a value that is 1 for yes and 0 for no.
pub(super) fn chance_of(outcomes: &Outcomes, holds: Uncertain) -> f64 {
    outcomes.chances(holds).get(&1).copied().unwrap_or(0.0)
}

/// The cells of a list field: its length, then its room.
fn list_cells(outcomes: &Outcomes, field: Field, row: Cell) -> Vec<Uncertain> {
    (0..=field.bound()).map(|at| outcomes.cell(field.address(row) + at)).collect()
}

/// The elements among the values of [`list_cells`].
fn elements(cells: &[Cell]) -> &[Cell] {
    let room = &cells[1..];
    let length = (cells[0] as usize).min(room.len());
    &room[..length]
}

/// 1 wherever a list field holds `wanted`.
pub(super) fn holds(outcomes: &mut Outcomes, field: Field, row: Cell, wanted: Cell) -> Result<Uncertain> {
    let cells = list_cells(outcomes, field, row);
    let mut found = Uncertain::known(0);
    for (at, &element) in (0..).zip(&cells[1..]) {
        let here = outcomes
            .combine(cells[0], element, |length, element| (at < length && element == wanted).into())?;
        found = outcomes.combine(found, here, |a, b| a | b)?;
    }
    Ok(found)
}

impl BreedingPair {
    /// The exact odds of each trait. For several traits at once, see [`odds_of`](Self::odds_of).
    pub fn odds(&mut self) -> Result<EggOdds> {
        let mut outcomes = self.outcomes()?;
        let who = &self.host.rules.breeding.who;
        let species = self.species_odds(&mut outcomes)?;
        let moves = self.move_odds(&mut outcomes)?;
        let ivs = self.iv_odds(&mut outcomes)?;

        let of_egg = |field: Field| outcomes.cell(field.address(self.egg));
        let chances = |field: Field| outcomes.chances(of_egg(field)).into_iter();
        let by_name = |field: Field| {
            tally(chances(field).map(|(value, chance)| (self.host.show(field.ty, value, None), chance)))
        };
        let genders =
            chances(who.gender).filter_map(|(gender, chance)| Some((CreatureGender::of(gender)?, chance)));
        Ok(EggOdds {
            // The values are in rising order, so the last is the most.
            shiny_rolls: chances(who.shiny_rolls).next_back().map_or(0, |(rolls, _)| rolls),
            shiny: chance_of(&outcomes, of_egg(who.shiny)),
            pokerus: chance_of(&outcomes, of_egg(who.pokerus)),
            species,
            moves: moves.sets,
            move_origins: moves.origins,
            ability: by_name(who.ability),
            ability_index: by_name(who.ability_slot),
            nature: by_name(who.nature),
            gender: tally(genders),
            ball: by_name(who.ball),
            hatch_steps: by_name(who.hatch_steps),
            ivs: ivs.by_stat,
            iv_match_count: ivs.match_count,
        })
    }

    fn name(&self, field: Field, id: Cell) -> String {
        self.host.id_name(field.ty, id).unwrap_or_default()
    }

    fn species_odds(&self, outcomes: &mut Outcomes) -> Result<IndexMap<String, f64>> {
        let who = &self.host.rules.breeding.who;
        let species_and_form = [who.species, who.form].map(|field| outcomes.cell(field.address(self.egg)));
        let mut chances = Vec::new();
        for (values, chance) in outcomes.joint(&species_and_form)? {
            let species = self.name(who.species, values[0]);
            chances.push((form_key(&species, values[1]), chance));
        }
        Ok(tally(chances))
    }

    fn move_odds(&self, outcomes: &mut Outcomes) -> Result<MoveOdds> {
        let who = &self.host.rules.breeding.who;
        // The two lists run side by side: the origin of each move is at the same place as the move.
        let mut cells = list_cells(outcomes, who.moves, self.egg);
        let origins_start = cells.len();
        cells.extend(list_cells(outcomes, who.origins, self.egg));

        let mut sets = Vec::new();
        let mut ways = Vec::new();
        for (values, chance) in outcomes.joint(&cells)? {
            let moves = elements(&values[..origins_start]);
            let origins = elements(&values[origins_start..]);
            let names = Vec::from_iter(moves.iter().map(|&id| self.name(who.moves, id)));
            sets.push((names.join(","), chance));
            for (at, &id) in moves.iter().enumerate() {
                let origin = origins.get(at).copied().unwrap_or(NONE);
                ways.push(((id, origin), chance));
            }
        }

        let mut origins = Vec::new();
        for ((id, origin_id), chance) in tally(ways) {
            let origin = self.name(who.origins, origin_id);
            let text = self.word_origin(&origin);
            origins.push(MoveOrigin { r#move: self.name(who.moves, id), origin, text, chance });
        }
        Ok(MoveOdds { sets: tally(sets), origins })
    }

    /// The rules' message for where a move comes from, or else the bare ID.
    fn word_origin(&self, origin: &str) -> Text {
        match self.host.rules.program().message_named(&format!("Origin{origin}")) {
            Some(message) => self.host.word(&Said { message, values: Vec::new() }),
            None => Text::same(origin),
        }
    }

    fn iv_odds(&self, outcomes: &mut Outcomes) -> Result<IvOdds> {
        let host = &self.host;
        let who = &host.rules.breeding.who;
        let max_iv = host.rules.data().limits.max_iv as usize;
        let mut by_stat = IndexMap::new();
        let mut matches = Uncertain::known(0);
        for (stat, key) in iv_stats(&host.rules) {
            let iv = outcomes.cell(who.ivs.address(self.egg + stat));
            let of_parents = self.parents.map(|parent| who.ivs.at(&host.state, parent, stat));
            let is_same = outcomes.map(iv, |iv| of_parents.contains(&iv).into())?;
            matches = outcomes.combine(matches, is_same, |count, is_same| count + is_same)?;
            by_stat.insert(key.to_owned(), table(outcomes, iv, max_iv));
        }
        let match_count = table(outcomes, matches, by_stat.len());
        Ok(IvOdds { by_stat, match_count })
    }
}

/// The parts of [`EggOdds`] that are about moves.
struct MoveOdds {
    sets: IndexMap<String, f64>,
    origins: Vec<MoveOrigin>,
}

/// The parts of [`EggOdds`] that are about IVs.
struct IvOdds {
    by_stat: IndexMap<String, Vec<f64>>,
    match_count: Vec<f64>,
}
