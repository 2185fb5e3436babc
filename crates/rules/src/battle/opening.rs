//! Turns a [`Setup`] into the state from which a battle opens, checking every name.

mod aside;

use indexmap::{IndexMap, IndexSet};
use rulepack_lang::{
    Cell, Entry, Field, JustDice, Luck, Machine, Mode, Rows, Shape, State, Stop, TableId, Ty,
};
use rulepack_pbs::text;

use super::board::Board;
use super::{BattleError, BattleKind, Creature, Setup, Team, fit, partners};
use crate::{NameError, Rules, catalog};

/// What the host writes for a number that is not given.
const NOT_GIVEN: Cell = -1;

/// The numbers that fix the size of a battle's state.
#[derive(Clone, Copy)]
pub(super) struct Sizes {
    /// The slots of each side.
    slots: [usize; 2],
    /// The rows for moves that each member and each battler has.
    move_rows: usize,
    /// The rows for the lines of an encounter table. A battle has none.
    encounter_lines: usize,
}

/// The rows for moves that each member needs.
fn most_moves(rules: &Rules, setup: &Setup) -> usize {
    let creatures = setup.sides.iter().flat_map(Team::members);
    let most_given = creatures.map(|creature| creature.moves.len()).max().unwrap_or(0);
    most_given.max(rules.data().limits.max_moves as usize).min(rules.battle.member.moves.bound())
}

impl Sizes {
    pub fn of_setup(rules: &Rules, setup: &Setup) -> Result<Self, BattleError> {
        let slots = [slots_of(rules, setup, 0)?, slots_of(rules, setup, 1)?];
        partners::check_slots(rules, setup, slots)?;
        Ok(Self { slots, move_rows: most_moves(rules, setup), encounter_lines: 0 })
    }

    /// The sizes that a saved battle began with, whatever the limits are now. There are none if it is damaged.
    pub fn of_state(board: Board<'_>, setup: &Setup) -> Option<Self> {
        let owners = board.rows(board.member.table).len() + board.rows(board.battler.table).len();
        let move_rows = board.rows(board.known.table).len().checked_div(owners)?;
        let slots = [0, 1].map(|side| board.slots(side).len());
        let fits = |side: usize| {
            (setup.sides[side].trainer_count()..=board.side.slots.bound()).contains(&slots[side])
        };
        let slots_fit = fits(0) && fits(1);
        let parties_fit = setup.sides.iter().all(|team| team.members().count() <= board.side.party.bound());
        let moves_fit = move_rows <= board.member.moves.bound();
        (slots_fit && parties_fit && moves_fit).then_some(Self { slots, move_rows, encounter_lines: 0 })
    }
}

/// Asks the rules how many slots a side gets.
fn slots_of(rules: &Rules, setup: &Setup, side: usize) -> Result<usize, BattleError> {
    let asked = [0, 1].map(|side| setup.slots_asked(side) as Cell);
    let able_of = |side: usize| partners::able_for_slots(rules, &setup.sides[side]);
    let able = [able_of(0)?, able_of(1)?].map(|able| able.max(1) as Cell);
    let is_wild = setup.kind == BattleKind::Wild;
    let args = [is_wild.into(), (side == 0).into(), asked[0], asked[1], able[0], able[1]];
    let slots = fire(rules, rules.battle.hooks.slots_of_side, &args, &mut rules.program().new_state(&[]))?;
    // Each trainer needs a slot.
    let slots = slots.max(setup.sides[side].trainer_count() as Cell);
    Ok(slots.min(rules.battle.side.slots.bound() as Cell) as usize)
}

/// The state with every member built, ready for the `Open` hook. Building rolls no dice of the caller's.
pub(crate) fn prepare(rules: &Rules, setup: &Setup) -> Result<State, BattleError> {
    refuse_unknown_keys(rules, setup)?;
    fit::before_building(rules, setup)?;
    let laid_out = lay_out(rules, setup, Sizes::of_setup(rules, setup)?)?;
    let state = build(rules, laid_out)?;
    fit::after_building(Board { rules, cells: &state }, setup)?;
    Ok(state)
}

/// A misspelt key also leaves a value missing, and its spelling is the better clue. So this check comes first.
fn refuse_unknown_keys(rules: &Rules, setup: &Setup) -> Result<(), BattleError> {
    for (side, team) in setup.sides.iter().enumerate() {
        for (at, creature) in team.members().enumerate() {
            for key in creature.inputs.keys() {
                rules.expect_input(key, &|key| format!("{}.{key}", team.place_of_member(side, at)))?;
            }
        }
    }
    Ok(())
}

/// The state with all that the host writes, before any rule has run.
pub(super) fn lay_out(rules: &Rules, setup: &Setup, sizes: Sizes) -> Result<State, BattleError> {
    let layout = &rules.battle;
    let slots = sizes.slots[0] + sizes.slots[1];
    // The last battler is the stand-in.
    let battlers = slots + 1;
    let members = setup.sides.iter().flat_map(Team::members).count();
    // Only a battle with growth has a journey, and only the player's own members have progress.
    let journeys = usize::from(setup.growth.is_some());
    let state = rules.program().new_state(&[
        (layout.journey.table, journeys),
        (layout.progress.table, journeys * setup.sides[0].party.len()),
        (layout.side.table, setup.sides.len()),
        (layout.trainer.bag.table, super::policy::bag_size(setup)),
        (layout.slot.table, slots),
        (layout.battler.table, battlers),
        (layout.member.table, members),
        (layout.partners.row.table, partners::row_count(setup)),
        (layout.known.table, sizes.move_rows * (members + battlers)),
        (rules.creatures.line.table, sizes.encounter_lines),
    ]);
    let mut filler = Filler { rules, state, sizes, move_rows_taken: 0 };
    filler.field(setup)?;
    filler.places();
    filler.teams(setup)?;
    partners::fill(rules, setup, &mut filler.state)?;
    filler.journey(setup)?;
    super::policy::fill_bags(rules, setup, &mut filler.state)?;
    Ok(filler.state)
}

/// Has the rules complete each member.
pub(super) fn build(rules: &Rules, mut state: State) -> Result<State, BattleError> {
    for member in rules.program().rows(&state, rules.battle.member.table).iter() {
        fire(rules, rules.battle.hooks.build, &[member], &mut state)?;
    }
    Ok(state)
}

/// Fires a hook that needs no dice of the caller's and has nothing to report.
pub(super) fn fire(
    rules: &Rules,
    hook: Entry,
    args: &[Cell],
    state: &mut State,
) -> Result<Cell, BattleError> {
    let mut world = JustDice(Luck(0));
    match Machine::default().call(rules.program(), Mode::Narrated, hook, args, state, &mut world) {
        Err(Stop::Fault(fault)) => Err(BattleError::fault(rules, fault)),
        given => Ok(given.unwrap_or(0)),
    }
}

struct Filler<'r> {
    rules: &'r Rules,
    state: State,
    sizes: Sizes,
    move_rows_taken: usize,
}

/// Gives the place in the setup of one of a creature's keys.
type Place<'a> = &'a dyn Fn(&str) -> String;

impl Filler<'_> {
    fn rows(&self, table: TableId) -> Rows {
        self.rules.program().rows(&self.state, table)
    }

    fn set(&mut self, field: Field, row: Cell, value: impl Into<Cell>) {
        field.set(&mut self.state, row, value.into());
    }

    fn set_name(
        &mut self,
        field: Field,
        row: Cell,
        name: Option<&String>,
        place: impl FnOnce() -> String,
    ) -> Result<(), BattleError> {
        let id = match name {
            Some(name) => self
                .rules
                .lookup(field.ty, name)
                .map_err(|error| BattleError::unknown_name(place(), &error))?,
            None => 0,
        };
        self.set(field, row, id);
        Ok(())
    }

    /// Fills a field that has a number for each ID.
    fn set_by_name(
        &mut self,
        field: Field,
        row: Cell,
        given: &IndexMap<String, u32>,
    ) -> Result<(), NameError> {
        let Shape::Per(kind) = field.shape else { return Ok(()) };
        for (id, _) in self.rules.program().ids(kind) {
            field.set_at(&mut self.state, row, id, NOT_GIVEN);
        }
        for (name, &value) in given {
            let id = self.rules.lookup(Ty::Id(kind), name)?;
            field.set_at(&mut self.state, row, id, value.into());
        }
        Ok(())
    }

    fn give_move_rows(&mut self, field: Field, owner: Cell) {
        let rows = self.rows(self.rules.battle.known.table);
        for _ in 0..self.sizes.move_rows {
            field.push(&mut self.state, owner, rows.get(self.move_rows_taken));
            self.move_rows_taken += 1;
        }
    }

    fn field(&mut self, setup: &Setup) -> Result<(), BattleError> {
        let layout = &self.rules.battle;
        let field = &layout.field;
        let row = self.rows(field.table).get(0);
        let stand_in = self.rows(layout.battler.table).iter().next_back().unwrap_or(0);
        self.set(field.wild, row, setup.kind == BattleKind::Wild);
        self.set(field.stand_in, row, stand_in);
        self.set_name(field.weather, row, setup.weather.as_ref(), || "weather".into())?;
        self.set_name(field.terrain, row, setup.terrain.as_ref(), || "terrain".into())?;
        self.set_name(field.environment, row, setup.environment.as_ref(), || "environment".into())?;
        let invalid = |reason| BattleError::invalid("rules", reason);
        for rule in &setup.rules {
            let id = self.rules.lookup(field.rules.ty, rule).map_err(|error| invalid(error.text()))?;
            if !field.rules.push(&mut self.state, row, id) {
                let most = field.rules.bound();
                let reason =
                    text!("at most {most} can be in force", "puede haber como mucho {most} en vigor");
                return Err(invalid(reason));
            }
        }
        Ok(())
    }

    fn places(&mut self) {
        let layout = &self.rules.battle;
        let sides = self.rows(layout.side.table);
        let slots = self.rows(layout.slot.table);
        let battlers = self.rows(layout.battler.table);
        let counts = self.sizes.slots;
        // A position is `2 * slot + side`, so the two sides take turns.
        let positions =
            (0..2 * layout.side.slots.bound()).filter(|position| position / 2 < counts[position % 2]);
        for (index, position) in positions.enumerate() {
            let side = sides.get(position % 2);
            let slot = slots.get(index);
            let battler = battlers.get(index);
            layout.side.slots.push(&mut self.state, side, slot);
            self.set(layout.slot.side, slot, side);
            self.set(layout.slot.index, slot, position as Cell / 2);
            self.set(layout.slot.position, slot, position as Cell);
            self.set(layout.slot.battler, slot, battler);
            self.set(layout.battler.side, battler, side);
            self.set(layout.battler.slot, battler, slot);
        }
        for battler in battlers.iter() {
            self.give_move_rows(layout.battler.spare_moves, battler);
        }
    }

    fn teams(&mut self, setup: &Setup) -> Result<(), BattleError> {
        let layout = &self.rules.battle;
        let types = &self.rules.data().trainer_types;
        let mut members = self.rows(layout.member.table).iter();
        for (index, team) in setup.sides.iter().enumerate() {
            let side = self.rows(layout.side.table).get(index);
            let type_place = || format!("sides[{index}].trainer_type");
            self.set_name(layout.side.trainer, side, team.trainer_type.as_ref(), type_place)?;
            let trainer = catalog::id(types, layout.side.trainer.get(&self.state, side));
            self.set(layout.side.base_money, side, trainer.map_or(0, |id| types[id].base_money));
            self.set(layout.side.badges, side, team.badges);
            for (at, (creature, member)) in team.members().zip(&mut members).enumerate() {
                layout.side.party.push(&mut self.state, side, member);
                self.set(layout.member.side, member, side);
                let place = |key: &str| format!("{}.{key}", team.place_of_member(index, at));
                self.creature(creature, member, &place)?;
                self.rules.write_inputs(creature, &mut self.state, member, &place)?;
                self.moves(creature, member, &place)?;
            }
        }
        Ok(())
    }

    fn creature(&mut self, creature: &Creature, row: Cell, place: Place<'_>) -> Result<(), BattleError> {
        let member = &self.rules.battle.member;
        let more = &self.rules.creatures.member;
        let all_species = &self.rules.data().species;
        // A form's ID stands for its species and its number.
        let (species, form) = match all_species.get(&creature.species).filter(|record| record.form > 0) {
            Some(record) => (all_species.key(record.base).to_owned(), record.form.into()),
            None if creature.pick_form => (creature.species.clone(), NOT_GIVEN),
            None => (creature.species.clone(), creature.form.into()),
        };
        for (key, field, name) in [
            ("species", member.species, Some(&species)),
            ("gender", member.gender, creature.gender.as_ref()),
            ("nature", member.nature, creature.nature.as_ref()),
            ("ability", member.ability, creature.ability.as_ref().and_then(Option::as_ref)),
            ("item", member.item, creature.item.as_ref()),
            ("status", member.status, creature.status.as_ref()),
            ("minted_nature", more.minted_nature, creature.minted_nature.as_ref()),
            ("ball", more.kept_in, creature.ball.as_ref()),
        ] {
            self.set_name(field, row, name, || place(key))?;
        }
        for (field, number) in [
            (member.happiness, creature.happiness),
            // With no HP, an egg stays out of the way of every rule that has never heard of eggs.
            (member.hp, if creature.is_egg() { Some(0) } else { creature.hp }),
            (member.status_turns, creature.status_turns),
            (member.ability_slot, creature.ability_index),
        ] {
            self.set(field, row, number.map_or(NOT_GIVEN, Cell::from));
        }
        self.set(member.form, row, form);
        self.set(member.level, row, creature.level);
        self.set(member.no_ability, row, creature.ability == Some(None));
        self.set(more.is_egg, row, creature.is_egg());
        self.set(member.traded, row, creature.traded);
        self.set(member.from_trainer, row, creature.from_trainer);
        for (key, field, values) in [("ivs", member.ivs, &creature.ivs), ("evs", member.evs, &creature.evs)] {
            self.set_by_name(field, row, values)
                .map_err(|error| BattleError::unknown_name(place(key), &error))?;
        }
        Ok(())
    }

    fn moves(&mut self, creature: &Creature, row: Cell, place: Place<'_>) -> Result<(), BattleError> {
        let member = &self.rules.battle.member;
        let known = &self.rules.battle.known;
        let most = self.sizes.move_rows;
        if creature.moves.len() > most {
            let reason = text!("at most {most} moves fit", "caben como mucho {most} movimientos");
            return Err(BattleError::invalid(place("moves"), reason));
        }
        for (key, numbers) in [("pp", &creature.pp), ("max_pp", &creature.max_pp)] {
            if numbers.len() > creature.moves.len() {
                let reason = text!("give one number for each move", "indica un número por movimiento");
                return Err(BattleError::invalid(place(key), reason));
            }
        }
        self.give_move_rows(member.move_rows, row);
        for (at, name) in creature.moves.iter().enumerate() {
            let slot = member.move_rows.list(&self.state, row)[at];
            member.moves.push(&mut self.state, row, slot);
            self.set_name(known.id, slot, Some(name), || place("moves"))?;
            for (field, numbers) in [(known.pp, &creature.pp), (known.max_pp, &creature.max_pp)] {
                self.set(field, slot, numbers.get(at).map_or(NOT_GIVEN, |&pp| pp.into()));
            }
        }
        Ok(())
    }

    /// Comes after the teams.
    fn journey(&mut self, setup: &Setup) -> Result<(), BattleError> {
        let Some(growth) = &setup.growth else { return Ok(()) };
        let layout = &self.rules.battle;
        let more = &self.rules.creatures.progress;
        let journey = self.rows(layout.journey.table).get(0);
        self.set(layout.field.journey, self.rows(layout.field.table).get(0), journey);
        self.set_by_name(layout.journey.facts, journey, &growth.facts)
            .map_err(|error| BattleError::unknown_name("growth.facts", &error))?;
        self.map_flags(journey, &growth.map_flags)?;
        for (at, creature) in setup.sides[0].party.iter().enumerate() {
            let member = self.rows(layout.member.table).get(at);
            let progress = self.rows(layout.progress.table).get(at);
            self.set(layout.member.progress, member, progress);
            self.set(layout.progress.exp, progress, creature.exp.map_or(NOT_GIVEN, Cell::from));
            self.set(more.has_pokerus, progress, creature.pokerus);
            self.set(more.is_shiny, progress, creature.shiny);
            self.set(more.is_shadow, progress, creature.shadow);
            self.set_by_name(layout.progress.facts, progress, &creature.facts)
                .map_err(|error| BattleError::unknown_name(format!("sides[0].party[{at}].facts"), &error))?;
        }
        Ok(())
    }

    fn map_flags(&mut self, journey: Cell, given: &[String]) -> Result<(), BattleError> {
        let field = self.rules.battle.journey.map_flags;
        // Only the flags that some evolution names are IDs.
        let known: IndexSet<_> =
            given.iter().filter_map(|flag| self.rules.lookup(field.ty, &flag.to_lowercase()).ok()).collect();
        for flag in known {
            if !field.push(&mut self.state, journey, flag) {
                let most = field.bound();
                let reason = text!("at most {most} fit", "caben como mucho {most}");
                return Err(BattleError::invalid("growth.map_flags", reason));
            }
        }
        Ok(())
    }
}
