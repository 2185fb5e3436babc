//! A described egg, and the exact chance of one, with all that its traits owe to each other.

use std::ops::RangeInclusive;

use rulepack_lang::{Cell, Field, Outcomes, Uncertain};
use rulepack_pbs::text;
use schemars::JsonSchema;
use serde::Serialize;

use super::creature::CreatureGender;
use super::error::{BreedingError, Result};
use super::lookup::{find, find_form, find_stat, iv_stats};
use super::odds::{chance_of, holds};
use super::pairing::BreedingPair;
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
    /// All of these hold.
    Cells(Vec<InRange>),
    /// It knows this move.
    Knows(Cell),
    /// How many IVs are at the top.
    Perfect(RangeInclusive<Cell>),
}

/// A field of the egg has one of these values.
#[derive(Clone, Debug)]
struct InRange {
    field: Field,
    /// The stat, for an IV. It is 0 for any other field.
    offset: Cell,
    values: RangeInclusive<Cell>,
}

impl InRange {
    fn new(field: Field, values: RangeInclusive<Cell>) -> Self {
        Self { field, offset: 0, values }
    }

    fn exactly(field: Field, value: Cell) -> Self {
        Self::new(field, value..=value)
    }

    /// One for each stat that has an IV.
    fn every_iv(rules: &Rules, values: &RangeInclusive<Cell>) -> Vec<Self> {
        let field = rules.breeding.who.ivs;
        iv_stats(rules).map(|(offset, _)| Self { field, offset, values: values.clone() }).collect()
    }
}

/// How hard a described egg is to get.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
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

/// Reads one value of one term, such as `nature` and `BOLD`.
fn test(rules: &Rules, key: &str, value: &str) -> Result<Test> {
    let who = &rules.breeding.who;
    let unreadable = || {
        let term = format!("{}={}", key.escape_debug(), value.escape_debug());
        BreedingError::Input(text!(
            "cannot read `{term}`; use species, form, gender, nature, ability, slot, ball or move with a value, `shiny`, `iv.STAT=N`, `ivs=N` or `perfect=N`, where N may be `N-M` or `N+`",
            "no se entiende `{term}`; usa species, form, gender, nature, ability, slot, ball o move con un valor, `shiny`, `iv.STAT=N`, `ivs=N` o `perfect=N`, donde N puede ser `N-M` o `N+`"
        ))
    };
    let numbers = || range(value).ok_or_else(unreadable);
    let named = |field: Field| find(rules, field.ty, value).map(|id| InRange::exactly(field, id));
    let flag = |field: Field| match value {
        "" | "yes" | "true" | "si" | "sí" => Ok(InRange::exactly(field, true.into())),
        "no" | "false" => Ok(InRange::exactly(field, false.into())),
        _ => Err(unreadable()),
    };
    let cells = match key.to_lowercase().as_str() {
        "move" => return Ok(Test::Knows(find(rules, who.moves.ty, value)?)),
        "perfect" => return Ok(Test::Perfect(numbers()?)),
        "species" => {
            let (species, form) = find_form(rules, value)?;
            let mut cells = vec![InRange::exactly(who.species, cell(species))];
            if let Some(form) = form {
                cells.push(InRange::exactly(who.form, form.into()));
            }
            cells
        }
        "form" => vec![InRange::new(who.form, numbers()?)],
        "slot" => vec![InRange::new(who.ability_slot, numbers()?)],
        "gender" => {
            let gender = CreatureGender::parse(value).ok_or_else(unreadable)?;
            vec![InRange::exactly(who.gender, gender as Cell)]
        }
        "nature" => vec![named(who.nature)?],
        "ability" => vec![named(who.ability)?],
        "ball" => vec![named(who.ball)?],
        "shiny" => vec![flag(who.shiny)?],
        "pokerus" => vec![flag(who.pokerus)?],
        "ivs" => InRange::every_iv(rules, &numbers()?),
        other => {
            let stat = other.strip_prefix("iv.").ok_or_else(unreadable)?;
            vec![InRange { field: who.ivs, offset: find_stat(rules, stat)?, values: numbers()? }]
        }
    };
    Ok(Test::Cells(cells))
}

impl Want {
    /// Reads terms such as `gender=f,shiny,perfect=5+`. All must hold, and `/` separates the values that are accepted.
    pub fn parse(rules: &Rules, description: &str) -> Result<Self> {
        let mut terms = Vec::new();
        for term in description.split(',') {
            let (key, values) = term.split_once('=').unwrap_or((term, ""));
            let mut tests = Vec::new();
            for value in values.split('/') {
                tests.push(test(rules, key.trim(), value.trim())?);
            }
            terms.push(tests);
        }
        Ok(Self { terms })
    }
}

impl BreedingPair {
    /// The exact chance of a described egg.
    pub fn odds_of(&mut self, want: &Want) -> Result<WantOdds> {
        let mut outcomes = self.outcomes()?;
        // Each of these values is 1 for the eggs that pass, and 0 for the others.
        let mut fits = Uncertain::known(1);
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
        let rules = &self.host.rules;
        match test {
            Test::Cells(cells) => {
                let all = cells.len() as Cell;
                self.enough_hold(outcomes, cells, &(all..=all))
            }
            Test::Perfect(enough) => {
                let perfect = rules.data().limits.max_iv as Cell..=Cell::MAX;
                self.enough_hold(outcomes, &InRange::every_iv(rules, &perfect), enough)
            }
            Test::Knows(id) => holds(outcomes, rules.breeding.who.moves, self.egg, *id),
        }
    }

    /// 1 for the eggs in which the number of `cells` that hold is in the range `enough`.
    fn enough_hold(
        &self,
        outcomes: &mut Outcomes,
        cells: &[InRange],
        enough: &RangeInclusive<Cell>,
    ) -> Result<Uncertain> {
        let mut count = Uncertain::known(0);
        for InRange { field, offset, values } in cells {
            let value = outcomes.cell(field.address(self.egg + offset));
            let fits = outcomes.map(value, |value| values.contains(&value).into())?;
            count = outcomes.combine(count, fits, |count, fits| count + fits)?;
        }
        Ok(outcomes.map(count, |count| enough.contains(&count).into())?)
    }
}
