//! Writes creatures and the player into the state, and reads creatures back.
//!
//! - Every name and number is checked against the pack before a rule sees it.

use indexmap::{IndexMap, IndexSet};
use rulepack_lang::{Cell, Field, Shape, Ty};
use rulepack_pbs::{Id, Species};

use super::creature::{BreedingCreature, CreatureGender, Player};
use super::error::Result;
use super::host::{Host, NONE};
use super::lookup::{find, find_form, find_stat, in_range, iv_stats};
use super::possible::require_possible;
use crate::catalog::{self, cell};

/// How the host writes a number that the caller did not give.
const NOT_GIVEN: Cell = -1;

impl Host {
    fn named(&self, field: Field, name: Option<&String>) -> Result<Cell> {
        name.map_or(Ok(NONE), |name| find(&self.rules, field.ty, name))
    }

    pub(super) fn write_player(&mut self, player: &Player) -> Result<()> {
        let rules = self.rules.clone();
        let care = &rules.breeding.care;
        let items = player.items.iter().map(|item| find(&rules, care.bag.ty, item));
        let distinct = items.collect::<Result<IndexSet<_>>>()?;
        let bag = Vec::from_iter(distinct);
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
    pub(super) fn write(&mut self, row: Cell, given: &BreedingCreature) -> Result<()> {
        self.fill(row, given)?;
        self.require_fitting_exp(row, given)
    }

    /// The same, without asking whether its experience fits.
    pub(super) fn fill(&mut self, row: Cell, given: &BreedingCreature) -> Result<()> {
        let rules = self.rules.clone();
        let who = &rules.breeding.who;
        let care = &rules.breeding.care;
        let data = rules.data();
        let (species, form) = find_form(&rules, &given.species)?;
        require_possible(data, species, form, given)?;
        let mut moves = Vec::new();
        for name in given.moves.iter().flatten() {
            moves.push(find(&rules, who.moves.ty, name)?);
        }
        in_range("moves", moves.len(), 0, who.moves.bound().min(data.limits.max_moves as usize))?;
        let number = |value: Option<u32>| value.map_or(NOT_GIVEN, Cell::from);

        self.clear(row);
        self.set_list(who.moves, row, &moves);
        for (field, value) in [
            (who.species, cell(species)),
            (who.form, number(form.or(given.form))),
            (who.level, number(given.level)),
            (who.exp, number(given.exp)),
            (who.gender, given.gender.map_or(NONE, |gender| gender as Cell)),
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
            (who.fainted, (given.fainted || given.hp == Some(0)).into()),
            (who.from_trade, given.traded.into()),
        ] {
            field.set(&mut self.state, row, value);
        }
        for (stat, _) in iv_stats(&rules) {
            who.ivs.set_at(&mut self.state, row, stat, NOT_GIVEN);
        }
        for (stat, &iv) in &given.ivs {
            who.ivs.set_at(&mut self.state, row, find_stat(&rules, stat)?, iv.into());
        }
        self.fire(rules.breeding.fill_in, &[row])
    }

    /// The record that stands for a species in a form.
    pub(super) fn record_of(&self, species: Cell, form: Cell) -> Option<Id<Species>> {
        let data = self.rules.data();
        let species = catalog::id(&data.species, species)?;
        let own_record = u32::try_from(form).ok().and_then(|form| data.form(species, form));
        // A form with no section of its own has the data of its species.
        Some(own_record.unwrap_or(species))
    }

    /// The facts that the rules gave an egg as it was collected.
    fn birth_facts(&self, row: Cell) -> IndexMap<String, u32> {
        let field = self.rules.breeding.who.birth_facts;
        let mut facts = IndexMap::new();
        let Shape::Per(kind) = field.shape else { return facts };
        for (fact, name) in self.rules.program().ids(kind) {
            if let Ok(value @ 1..) = u32::try_from(field.at(&self.state, row, fact)) {
                facts.insert(name.to_owned(), value);
            }
        }
        facts
    }

    pub(super) fn read(&self, row: Cell) -> BreedingCreature {
        let who = &self.rules.breeding.who;
        let cells = &self.state;
        let number = |field: Field| u32::try_from(field.get(cells, row)).ok();
        let flag = |field: Field| field.get(cells, row) != 0;
        // An ID that the rules name and the game lacks reads as nothing.
        let name = |field: Field| {
            let Ty::Id(kind) = field.ty else { return None };
            let name = self.id_name(field.ty, field.get(cells, row))?;
            self.rules.program().id(kind, &name).is_some().then_some(name)
        };
        let moves = who.moves.list(cells, row).iter().filter_map(|&id| self.id_name(who.moves.ty, id));
        let ivs = iv_stats(&self.rules).filter_map(|(stat, key)| {
            Some((key.to_owned(), u32::try_from(who.ivs.at(cells, row, stat)).ok()?))
        });
        BreedingCreature {
            species: name(who.species).unwrap_or_default(),
            form: number(who.form),
            level: number(who.level),
            exp: number(who.exp),
            gender: CreatureGender::of(who.gender.get(cells, row)),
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
            traded: flag(who.from_trade),
            facts: self.birth_facts(row),
            ..BreedingCreature::default()
        }
    }
}
