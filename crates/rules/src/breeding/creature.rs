//! Creatures and the player as callers describe them, by name, and their way into and out of the state.
//!
//! - Every name and number is checked against the pack before a rule sees it.

use indexmap::{IndexMap, IndexSet};
use rulepack_lang::{Cell, Field, Shape, Ty};
use rulepack_pbs::{Id, Species, Text, text};
use serde::{Deserialize, Serialize};

use super::error::{BreedingError, Result};
use super::host::Host;
use crate::Rules;
use crate::catalog::{self, cell};

/// A creature's gender.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Gender {
    /// Male.
    Male = 1,
    /// Female.
    Female = 2,
    /// Neither.
    Genderless = 3,
}

impl Gender {
    const ALL: [Self; 3] = [Self::Male, Self::Female, Self::Genderless];

    /// The gender with this English or Spanish name or initial.
    pub fn parse(word: &str) -> Option<Self> {
        match word.to_lowercase().as_str() {
            "m" | "male" | "macho" | "♂" => Some(Self::Male),
            "f" | "female" | "h" | "hembra" | "♀" => Some(Self::Female),
            "n" | "genderless" | "ninguno" => Some(Self::Genderless),
            _ => None,
        }
    }

    /// Its name. The English one is also its name in JSON.
    pub fn text(self) -> Text {
        match self {
            Self::Male => text!("male", "macho"),
            Self::Female => text!("female", "hembra"),
            Self::Genderless => text!("genderless", "sin sexo"),
        }
    }

    pub(super) fn of(cell: Cell) -> Option<Self> {
        Self::ALL.into_iter().find(|&gender| gender as Cell == cell)
    }
}

/// A parent, an egg or a party member. Names are PBS IDs, in any case. The rules fill in what is left out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Creature {
    /// Its species, or `SPECIES_n` for a form.
    pub species: String,
    /// The number of its form.
    pub form: Option<u32>,
    /// Its level. `exp` takes precedence.
    pub level: Option<u32>,
    /// Its experience.
    pub exp: Option<u32>,
    /// Its gender. A parent needs one, unless its species has only one.
    pub gender: Option<Gender>,
    /// Its nature, if known.
    pub nature: Option<String>,
    /// Its ability.
    pub ability: Option<String>,
    /// Its ability's slot: the ordinary ones from 0, then the hidden ones.
    pub ability_index: Option<u32>,
    /// What it holds.
    pub item: Option<String>,
    /// Its moves, in slot order.
    pub moves: Option<Vec<String>>,
    /// The IVs that are known, by stat.
    pub ivs: IndexMap<String, u32>,
    /// Its original trainer's ID.
    pub ot: Option<u32>,
    /// Its original trainer's language. Only equality matters.
    pub language: Option<u32>,
    /// The ball that it is kept in.
    pub ball: Option<String>,
    /// Its happiness.
    pub happiness: Option<u32>,
    /// The steps left until it hatches, or 0 if it is not an egg.
    pub hatch_steps: u32,
    /// Whether it is shiny.
    pub shiny: bool,
    /// Whether it carries the virus.
    pub pokerus: bool,
    /// Whether it is a Shadow creature.
    pub shadow: bool,
    /// Whether it has fainted.
    pub fainted: bool,
}

impl Creature {
    /// A creature of which only the species is known.
    pub fn new(species: impl Into<String>) -> Self {
        Self { species: species.into(), ..Self::default() }
    }

    /// Its species, with `_n` after it unless the form is 0.
    pub fn key(&self) -> String {
        form_key(&self.species, self.form.unwrap_or(0).into())
    }
}

pub(super) fn form_key(species: &str, form: Cell) -> String {
    if form == 0 { species.to_owned() } else { format!("{species}_{form}") }
}

/// The player and the surroundings.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Player {
    /// The items in the bag that matter to breeding.
    pub items: Vec<String>,
    /// The trainer ID.
    pub id: u32,
    /// The secret ID.
    pub secret_id: u32,
    /// The language, which a creature without one shares.
    pub language: u32,
    /// The number of the region.
    pub region: u32,
    /// What is underfoot.
    pub environment: Option<String>,
}

/// The record of a species or of `SPECIES_n`.
pub(super) fn find_record(rules: &Rules, name: &str) -> Result<Id<Species>> {
    let species = &rules.data().species;
    let plain = name.strip_suffix("_0").unwrap_or(name);
    (species.find(name).or_else(|| species.find_ignoring_case(plain))).ok_or_else(|| {
        BreedingError::Input(rules.find(rules.breeding.who.species.ty, name).err().unwrap_or_default())
    })
}

/// The species and, if it is stated, the form. A form need not have a record.
pub(super) fn find_form(rules: &Rules, name: &str) -> Result<(Id<Species>, Option<u32>)> {
    let numbered = name.rsplit_once('_').and_then(|(base, form)| Some((base, form.parse().ok()?)));
    let record = find_record(rules, name).map(|id| &rules.data().species[id]);
    match (record, numbered) {
        (Ok(record), _) if record.form > 0 => Ok((record.base, Some(record.form))),
        (Ok(record), _) if !name.ends_with("_0") => Ok((record.base, None)),
        (_, Some((base, form))) => Ok((rules.data().species[find_record(rules, base)?].base, Some(form))),
        (record, None) => record.map(|record| (record.base, None)),
    }
}

pub(super) fn find(rules: &Rules, ty: Ty, name: &str) -> Result<Cell> {
    rules.find(ty, name).map_err(BreedingError::Input)
}

/// The stats that have an IV.
pub(super) fn iv_stats(rules: &Rules) -> impl Iterator<Item = (Cell, &str)> {
    let stats = &rules.data().stats;
    stats.iter().filter(|(_, stat)| stat.main).map(|(id, _)| (cell(id), stats.key(id)))
}

/// A stat that has an IV, by its ID or its short name.
pub(super) fn find_stat(rules: &Rules, name: &str) -> Result<Cell> {
    let stats = &rules.data().stats;
    let short = stats.iter().find(|(_, stat)| stat.short_name.eq_ignore_ascii_case(name)).map(|(id, _)| id);
    let found = stats.find_ignoring_case(name).or(short).filter(|&id| stats[id].main);
    found.map(cell).ok_or_else(|| {
        let (name, known) =
            (name.escape_debug(), Vec::from_iter(iv_stats(rules).map(|stat| stat.1)).join(", "));
        BreedingError::Input(text!(
            "`{name}` is not a stat with an IV; use one of {known}",
            "`{name}` no es una estadística con IV; usa una de estas: {known}"
        ))
    })
}

pub(super) fn in_range(what: &str, value: usize, low: usize, high: usize) -> Result<()> {
    if (low..=high).contains(&value) {
        return Ok(());
    }
    Err(BreedingError::Input(text!(
        "`{what}`: {value} is out of range; use from {low} to {high}",
        "`{what}`: {value} está fuera de rango; usa de {low} a {high}"
    )))
}

impl Host {
    fn named(&self, field: Field, name: Option<&String>) -> Result<Cell> {
        name.map_or(Ok(0), |name| find(&self.rules, field.ty, name))
    }

    pub(super) fn write_player(&mut self, player: &Player) -> Result<()> {
        let rules = self.rules.clone();
        let care = &rules.breeding.care;
        let bag = player.items.iter().map(|item| find(&rules, care.bag.ty, item));
        let bag = Vec::from_iter(bag.collect::<Result<IndexSet<_>>>()?);
        in_range("items", bag.len(), 0, care.bag.bound())?;
        let environment = self.named(care.environment, player.environment.as_ref())?;
        self.set_list(care.bag, self.care, &bag);
        for (field, value) in [
            (care.environment, environment),
            (care.trainer_id, player.id.into()),
            (care.secret_id, player.secret_id.into()),
            (care.language, player.language.into()),
            (care.region, player.region.into()),
        ] {
            field.set(&mut self.state, self.care, value);
        }
        Ok(())
    }

    /// Fills a row, and has the rules complete it.
    pub(super) fn write(&mut self, row: Cell, given: &Creature) -> Result<()> {
        let rules = self.rules.clone();
        let (who, care, data) = (&rules.breeding.who, &rules.breeding.care, rules.data());
        let (species, form) = find_form(&rules, &given.species)?;
        let always = data.species[species].gender_ratio.and_then(|ratio| data.gender_ratios[ratio].always);
        if let Some(Text { en, es }) = always
            .and_then(|always| Gender::of(catalog::gender(always)))
            .filter(|&always| given.gender.is_some_and(|gender| gender != always))
            .map(Gender::text)
        {
            let name = data.species.key(species);
            return Err(BreedingError::Input(text!(
                "{name} is always {en}; leave its gender out",
                "{name} siempre es {es}; no indiques su sexo"
            )));
        }
        in_range("level", given.level.unwrap_or(1) as usize, 1, data.limits.max_level as usize)?;
        let moves = given.moves.iter().flatten().map(|name| find(&rules, who.moves.ty, name));
        let moves = moves.collect::<Result<Vec<_>>>()?;
        in_range("moves", moves.len(), 0, who.moves.bound().min(data.limits.max_moves as usize))?;
        let number = |value: Option<u32>| value.map_or(-1, Cell::from);
        self.clear(row);
        self.set_list(who.moves, row, &moves);
        for (field, value) in [
            (who.species, cell(species)),
            (who.form, number(form.or(given.form))),
            (who.level, number(given.level)),
            (who.exp, number(given.exp)),
            (who.gender, given.gender.map_or(0, |gender| gender as Cell)),
            (who.nature, self.named(who.nature, given.nature.as_ref())?),
            (who.ability, self.named(who.ability, given.ability.as_ref())?),
            (who.ability_slot, number(given.ability_index)),
            (who.item, self.named(who.item, given.item.as_ref())?),
            (who.moves_given, given.moves.is_some().into()),
            (who.ot, given.ot.map_or(self.get(care.trainer_id), Cell::from)),
            (who.language, given.language.map_or(self.get(care.language), Cell::from)),
            (who.ball, self.named(who.ball, given.ball.as_ref())?),
            (who.happiness, number(given.happiness)),
            (who.hatch_steps, given.hatch_steps.into()),
            (who.shiny, given.shiny.into()),
            (who.pokerus, given.pokerus.into()),
            (who.shadow, given.shadow.into()),
            (who.fainted, given.fainted.into()),
        ] {
            field.set(&mut self.state, row, value);
        }
        iv_stats(&rules).for_each(|(stat, _)| who.ivs.set_at(&mut self.state, row, stat, -1));
        for (stat, &iv) in &given.ivs {
            in_range("ivs", iv as usize, 0, data.limits.max_iv as usize)?;
            who.ivs.set_at(&mut self.state, row, find_stat(&rules, stat)?, iv.into());
        }
        self.fire(rules.breeding.fill_in, &[row])
    }

    /// Refuses a parent whose gender is still open.
    pub(super) fn require_gender(&self, row: Cell) -> Result<()> {
        let Creature { species, gender: None, .. } = self.read(row) else { return Ok(()) };
        Err(BreedingError::Input(text!(
            "{species} can be male or female; say which, as in `{species}:f`",
            "{species} puede ser macho o hembra; indica cuál, como en `{species}:f`"
        )))
    }

    pub(super) fn read(&self, row: Cell) -> Creature {
        let (who, cells) = (&self.rules.breeding.who, &self.state);
        let number = |field: Field| u32::try_from(field.get(cells, row)).ok();
        let flag = |field: Field| field.get(cells, row) != 0;
        // An ID that the rules name and the game lacks reads as nothing.
        let name = |field: Field| {
            let name = self.id_name(field.ty, field.get(cells, row))?;
            matches!((field.ty, field.shape), (Ty::Id(kind), Shape::One) if self.rules.program().id(kind, &name).is_some())
                .then_some(name)
        };
        let moves = who.moves.list(cells, row).iter().filter_map(|&id| self.id_name(who.moves.ty, id));
        let ivs = iv_stats(&self.rules).filter_map(|(stat, key)| {
            Some((key.to_owned(), u32::try_from(who.ivs.at(cells, row, stat)).ok()?))
        });
        Creature {
            species: name(who.species).unwrap_or_default(),
            form: number(who.form),
            level: number(who.level),
            exp: number(who.exp),
            gender: Gender::of(who.gender.get(cells, row)),
            nature: name(who.nature),
            ability: name(who.ability),
            ability_index: number(who.ability_slot),
            item: name(who.item),
            moves: Some(moves.collect()),
            ivs: ivs.collect(),
            ot: number(who.ot),
            language: number(who.language),
            ball: name(who.ball),
            happiness: number(who.happiness),
            hatch_steps: number(who.hatch_steps).unwrap_or(0),
            shiny: flag(who.shiny),
            pokerus: flag(who.pokerus),
            shadow: flag(who.shadow),
            fainted: flag(who.fainted),
        }
    }
}
