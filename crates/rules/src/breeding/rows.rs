//! Writes creatures and the player into the state, and reads creatures back.
//!
//! - Every name and number is checked against the pack before a rule sees it.

use indexmap::IndexSet;
use rulepack_lang::{Cell, Field, Shape, Ty};
use rulepack_pbs::{Data, Id, Species, Text, text};

use super::creature::{Creature, Gender, Player};
use super::error::{BreedingError, Result};
use super::host::Host;
use super::lookup::{find, find_form, find_stat, in_range, iv_stats};
use crate::catalog::{self, cell};

fn require_possible(data: &Data, species: Id<Species>, gender: Gender) -> Result<()> {
    let Some(ratio) = data.species[species].gender_ratio else { return Ok(()) };
    let name = data.species.key(species);
    let refusal =
        match data.gender_ratios[ratio].always.and_then(|always| Gender::of(catalog::gender(always))) {
            Some(always) if always != gender => {
                let Text { en, es } = always.text();
                text!(
                    "{name} is always {en}; leave its gender out",
                    "{name} siempre es {es}; no indiques su sexo"
                )
            }
            None if gender == Gender::Genderless => text!(
                "{name} is never genderless; make it male or female",
                "{name} siempre tiene sexo; indica macho o hembra"
            ),
            _ => return Ok(()),
        };
    Err(BreedingError::Input(refusal))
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
        given.gender.map_or(Ok(()), |gender| require_possible(data, species, gender))?;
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

    /// Refuses a parent whose ability or slot would pass nothing that the caller could have meant.
    pub(super) fn require_ability(&self, row: Cell, given: &Creature) -> Result<()> {
        let (who, data) = (&self.rules.breeding.who, self.rules.data());
        let Some(id) = self.record_of(who.species.get(&self.state, row), who.form.get(&self.state, row))
        else {
            return Ok(());
        };
        let record = &data.species[id];
        if let Some(slot) = given.ability_index {
            let last = self.rules.first_hidden_slot + record.hidden_abilities.len().saturating_sub(1);
            return in_range("slot", slot as usize, 0, last);
        }
        let own: IndexSet<_> = record.abilities.iter().chain(&record.hidden_abilities).copied().collect();
        let ability = who.ability.get(&self.state, row);
        if given.ability.is_none() || own.iter().any(|&id| cell(id) == ability) {
            return Ok(());
        }
        let (name, ability) = (data.species.key(id), self.show(who.ability.ty, ability, None));
        let own = Vec::from_iter(own.iter().map(|&id| data.abilities.key(id))).join(", ");
        Err(BreedingError::Input(text!(
            "{ability} is not an ability of {name}, which has {own}; pick one of those, or give its slot too",
            "{ability} no es una habilidad de {name}, que tiene {own}; elige una de esas o indica también su `slot`"
        )))
    }

    /// The record that stands for a species in a form.
    pub(super) fn record_of(&self, species: Cell, form: Cell) -> Option<Id<Species>> {
        let data = self.rules.data();
        let species = catalog::id(&data.species, species)?;
        u32::try_from(form).ok().and_then(|form| data.form(species, form)).or(Some(species))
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
