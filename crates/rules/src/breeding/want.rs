//! A described egg, and the exact chance of one, with all that its traits owe to each other.

use std::ops::RangeInclusive;

use rulepack_lang::{Cell, Field, Outcomes, Uncertain};
use rulepack_pbs::text;
use serde::Serialize;

use super::creature::Gender;
use super::error::{BreedingError, Result};
use super::lookup::{find, find_form, find_stat, iv_stats};
use super::odds::{chance_of, holds};
use super::pairing::Pairing;
use crate::Rules;
use crate::catalog::cell;

/// A description of an egg, for the rules that it was parsed with.
#[derive(Clone, Debug)]
pub struct Want {
    /// An egg must pass some test of each.
    terms: Vec<Vec<Test>>,
}

#[derive(Clone, Debug)]
enum Test {
    /// Each of these cells, given as a field and an offset into it, is in its range.
    Cells(Vec<(Field, Cell, RangeInclusive<Cell>)>),
    Knows(Cell),
    /// How many IVs are at the top.
    Perfect(RangeInclusive<Cell>),
}

/// How hard a described egg is to get.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WantOdds {
    /// The chance that one egg fits.
    pub chance: f64,
    /// The mean number of eggs until one fits, unless none can.
    pub expected_eggs: Option<f64>,
    /// The mean steps until that egg is found, if each is collected at once. Hatching is not counted.
    pub expected_steps: Option<f64>,
}

/// `3`, `3-5` or `3+`.
fn range(text: &str) -> Option<RangeInclusive<Cell>> {
    let number = |text: &str| text.trim().parse::<u32>().ok().map(Cell::from);
    let range = match (text.strip_suffix('+'), text.split_once('-')) {
        (Some(low), _) => number(low)?..=Cell::MAX,
        (None, Some((low, high))) => number(low)?..=number(high)?,
        (None, None) => number(text)?..=number(text)?,
    };
    (!range.is_empty()).then_some(range)
}

fn test(rules: &Rules, key: &str, value: &str) -> Result<Test> {
    let who = &rules.breeding.who;
    let unreadable = || {
        let (key, value) = (key.escape_debug(), value.escape_debug());
        BreedingError::Input(text!(
            "cannot read `{key}={value}`; use species, form, gender, nature, ability, slot, ball or move with a value, `shiny`, `iv.STAT=N`, `ivs=N` or `perfect=N`, where N may be `N-M` or `N+`",
            "no se entiende `{key}={value}`; usa species, form, gender, nature, ability, slot, ball o move con un valor, `shiny`, `iv.STAT=N`, `ivs=N` o `perfect=N`, donde N puede ser `N-M` o `N+`"
        ))
    };
    let numbers = || range(value).ok_or_else(unreadable);
    let is = |field: Field, value: Cell| (field, 0, value..=value);
    let named = |field: Field| find(rules, field.ty, value).map(|id| vec![is(field, id)]);
    let flag = |field: Field| match value {
        "" | "yes" | "true" | "si" | "sí" => Ok(vec![is(field, 1)]),
        "no" | "false" => Ok(vec![is(field, 0)]),
        _ => Err(unreadable()),
    };
    Ok(Test::Cells(match key.to_lowercase().as_str() {
        "move" => return find(rules, who.moves.ty, value).map(Test::Knows),
        "perfect" => return numbers().map(Test::Perfect),
        "species" => {
            let (species, form) = find_form(rules, value)?;
            [is(who.species, cell(species))]
                .into_iter()
                .chain(form.map(|form| is(who.form, form.into())))
                .collect()
        }
        "form" => vec![(who.form, 0, numbers()?)],
        "slot" => vec![(who.ability_slot, 0, numbers()?)],
        "gender" => vec![is(who.gender, Gender::parse(value).ok_or_else(unreadable)? as Cell)],
        "nature" => named(who.nature)?,
        "ability" => named(who.ability)?,
        "ball" => named(who.ball)?,
        "shiny" => flag(who.shiny)?,
        "pokerus" => flag(who.pokerus)?,
        "ivs" => {
            numbers().map(|ivs| iv_stats(rules).map(|(stat, _)| (who.ivs, stat, ivs.clone())).collect())?
        }
        key => {
            vec![(who.ivs, find_stat(rules, key.strip_prefix("iv.").ok_or_else(unreadable)?)?, numbers()?)]
        }
    }))
}

impl Want {
    /// Reads terms such as `gender=f,shiny,perfect=5+`. All must hold, and `/` parts the values that will do.
    pub fn parse(rules: &Rules, description: &str) -> Result<Self> {
        let terms = description.split(',').map(|term| {
            let (key, values) = term.split_once('=').unwrap_or((term, ""));
            values.split('/').map(|value| test(rules, key.trim(), value.trim())).collect()
        });
        Ok(Self { terms: terms.collect::<Result<_>>()? })
    }
}

impl Pairing {
    /// The exact chance of a described egg.
    pub fn odds_of(&mut self, want: &Want) -> Result<WantOdds> {
        let (mut outcomes, mut fits) = (self.outcomes()?, Uncertain::known(1));
        for term in &want.terms {
            let mut any = Uncertain::known(0);
            for test in term {
                let passes = self.passes(&mut outcomes, test)?;
                any = outcomes.combine(any, passes, |a, b| a | b)?;
            }
            fits = outcomes.combine(fits, any, |a, b| a & b)?;
        }
        let chance = chance_of(&outcomes, fits);
        let expected_eggs = (chance > 0.0).then(|| chance.recip());
        let expected_steps = expected_eggs.zip(self.steps_per_egg()).map(|(eggs, steps)| eggs * steps);
        Ok(WantOdds { chance, expected_eggs, expected_steps })
    }

    fn passes(&self, outcomes: &mut Outcomes, test: &Test) -> Result<Uncertain> {
        let (rules, egg) = (&self.host.rules, self.egg);
        let who = &rules.breeding.who;
        let mut count = |cells: &[(Field, Cell, RangeInclusive<Cell>)], enough: &RangeInclusive<Cell>| {
            let mut count = Uncertain::known(0);
            for (field, offset, range) in cells {
                let fits = outcomes
                    .map(outcomes.cell(field.address(egg + offset)), |value| range.contains(&value).into())?;
                count = outcomes.combine(count, fits, |count, fits| count + fits)?;
            }
            Ok(outcomes.map(count, |count| enough.contains(&count).into())?)
        };
        match test {
            Test::Cells(cells) => count(cells, &(cells.len() as Cell..=Cell::MAX)),
            Test::Perfect(enough) => {
                let top = rules.data().limits.max_iv as Cell..=Cell::MAX;
                count(&Vec::from_iter(iv_stats(rules).map(|(stat, _)| (who.ivs, stat, top.clone()))), enough)
            }
            Test::Knows(id) => holds(outcomes, who.moves, egg, *id),
        }
    }
}
