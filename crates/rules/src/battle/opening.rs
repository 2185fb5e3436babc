//! Turns a [`Setup`] into the state from which a battle opens, checking every name and number.

use indexmap::{IndexMap, IndexSet};
use rulepack_lang::{Cell, Entry, Field, JustDice, Luck, Machine, Mode, Rows, Shape, State, Stop, Ty};
use rulepack_pbs::Limits;
use rulepack_pbs::text;

use super::board::Board;
use super::{BattleError, BattleKind, Creature, Setup};
use crate::{Rules, catalog};

/// What the host writes for a number that is not given.
const NOT_GIVEN: Cell = -1;

struct Filler<'r> {
    rules: &'r Rules,
    state: State,
    /// The move rows, and how many of them are taken.
    known: (Rows, usize),
    rows_each: usize,
}

/// The state with every member built, ready for the `Open` hook. Building rolls no dice of the caller's.
pub(crate) fn prepare(rules: &Rules, setup: &Setup) -> Result<State, BattleError> {
    let (program, layout) = (rules.program(), &rules.battle);
    check_sizes(rules, setup)?;
    let creatures = || setup.sides.iter().flat_map(|team| &team.party);
    let most_moves = creatures().map(|creature| creature.moves.len()).max().unwrap_or(0);
    let rows_each = most_moves.max(rules.data().limits.max_moves as usize).min(layout.member.moves.bound());
    let (slots, members) = (setup.slots(0) + setup.slots(1), creatures().count());
    let journeys = usize::from(setup.growth.is_some());
    let state = program.new_state(&[
        (layout.journey.table, journeys),
        (layout.progress.table, journeys * setup.sides[0].party.len()),
        (layout.side.table, setup.sides.len()),
        (layout.slot.table, slots),
        (layout.battler.table, slots + 1),
        (layout.member.table, members),
        (layout.known.table, rows_each * (members + slots + 1)),
    ]);
    let mut filler = Filler { rules, known: (program.rows(&state, layout.known.table), 0), state, rows_each };
    filler.field(setup)?;
    filler.places(setup);
    filler.teams(setup)?;
    filler.journey(setup)?;
    let mut state = filler.state;
    for member in program.rows(&state, layout.member.table).iter() {
        fire(rules, layout.hooks.build, &[member], &mut state)?;
    }
    check_exp(Board { rules, cells: &state }, setup)?;
    Ok(state)
}

/// Fires a hook that needs no dice of the caller's and has nothing to report.
pub(super) fn fire(
    rules: &Rules,
    hook: Entry,
    args: &[Cell],
    state: &mut State,
) -> Result<Cell, BattleError> {
    match Machine::default().call(rules.program(), Mode::Narrated, hook, args, state, &mut JustDice(Luck(0)))
    {
        Err(Stop::Fault(fault)) => Err(BattleError::fault(rules, fault)),
        given => Ok(given.unwrap_or(0)),
    }
}

/// A trainer's record is exempt, since its game's scripts may raise the limits.
fn within_limits(
    creature: &Creature,
    limits: &Limits,
    place: &dyn Fn(&str) -> String,
) -> Result<(), BattleError> {
    let highest = [
        ("level", Some(creature.level), limits.max_level),
        ("happiness", creature.happiness, limits.max_happiness),
        ("ivs", creature.ivs.values().copied().max(), limits.max_iv),
        ("evs", creature.evs.values().copied().max(), limits.max_ev),
    ];
    match highest.into_iter().find(|&(_, given, most)| !creature.from_trainer && given > Some(most)) {
        Some((key, _, most)) => Err(BattleError::invalid(
            place(key),
            text!(
                "`{key}` goes up to {most} in this pack; lower it, or raise the limit in rulepack.txt",
                "`{key}` llega hasta {most} en este paquete; bájalo o sube el límite en rulepack.txt"
            ),
        )),
        None => Ok(()),
    }
}

fn check_exp(board: Board<'_>, setup: &Setup) -> Result<(), BattleError> {
    let growing = board.rows(board.progress.table).iter().zip(&setup.sides[0].party);
    for (at, (row, &Creature { exp, level, .. })) in growing.enumerate() {
        let least = board.get(board.progress.exp, row);
        if let Some(exp) = exp.filter(|&exp| Cell::from(exp) != least) {
            let reason = text!(
                "{exp} does not fit level {level}, which starts at {least}; correct one, or leave `exp` out",
                "{exp} no encaja con el nivel {level}, que empieza en {least}; corrige uno de los dos u omite `exp`"
            );
            return Err(BattleError::invalid(format!("sides[0].party[{at}].exp"), reason));
        }
    }
    Ok(())
}

fn check_sizes(rules: &Rules, setup: &Setup) -> Result<(), BattleError> {
    let side = &rules.battle.side;
    for (index, team) in setup.sides.iter().enumerate() {
        let (slots, most_slots, most_members) =
            (setup.slots_asked(index), side.slots.bound(), side.party.bound());
        let able = team.able();
        let reason = if !(1..=most_slots).contains(&slots) {
            text!(
                "a side has from 1 to {most_slots} slots, not {slots}",
                "un bando tiene de 1 a {most_slots} puestos, no {slots}"
            )
        } else if team.party.len() > most_members {
            text!(
                "a party has at most {most_members} members",
                "un equipo tiene como mucho {most_members} miembros"
            )
        } else if able == 0 {
            text!(
                "it has no member that is able to battle; add one, or give one some HP",
                "no tiene ningún miembro capaz de combatir; añade uno o dale PS a alguno"
            )
        } else if index == 1 && setup.kind == BattleKind::Wild && able > most_slots {
            text!(
                "wild creatures all start in battle, and at most {most_slots} fit, not {able}",
                "las criaturas salvajes empiezan todas en combate, y caben como mucho {most_slots}, no {able}"
            )
        } else {
            continue;
        };
        return Err(BattleError::invalid(format!("sides[{index}]"), reason));
    }
    Ok(())
}

impl Filler<'_> {
    fn rows(&self, table: rulepack_lang::TableId) -> Rows {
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
        let id = name.map(|name| self.rules.find(field.ty, name)).transpose();
        self.set(field, row, id.map_err(|reason| BattleError::invalid(place(), reason))?.unwrap_or(0));
        Ok(())
    }

    fn give_move_rows(&mut self, field: Field, owner: Cell) {
        for _ in 0..self.rows_each {
            field.push(&mut self.state, owner, self.known.0.get(self.known.1));
            self.known.1 += 1;
        }
    }

    fn field(&mut self, setup: &Setup) -> Result<(), BattleError> {
        let layout = &self.rules.battle;
        let (field, row) = (&layout.field, self.rows(layout.field.table).get(0));
        self.set(field.wild, row, setup.kind == BattleKind::Wild);
        self.set(field.stand_in, row, self.rows(layout.battler.table).iter().next_back().unwrap_or(0));
        self.set_name(field.weather, row, setup.weather.as_ref(), || "weather".into())?;
        self.set_name(field.terrain, row, setup.terrain.as_ref(), || "terrain".into())?;
        self.set_name(field.environment, row, setup.environment.as_ref(), || "environment".into())?;
        for rule in &setup.rules {
            let id = self
                .rules
                .find(field.rules.ty, rule)
                .map_err(|reason| BattleError::invalid("rules", reason))?;
            if !field.rules.push(&mut self.state, row, id) {
                let most = field.rules.bound();
                return Err(BattleError::invalid(
                    "rules",
                    text!("at most {most} can be in force", "puede haber como mucho {most} en vigor"),
                ));
            }
        }
        Ok(())
    }

    /// Comes after the teams.
    fn journey(&mut self, setup: &Setup) -> Result<(), BattleError> {
        let (Some(growth), layout) = (&setup.growth, &self.rules.battle) else { return Ok(()) };
        let (row, flags) = (self.rows(layout.journey.table).get(0), layout.journey.map_flags);
        self.set(layout.field.journey, self.rows(layout.field.table).get(0), row);
        self.by_name(layout.journey.facts, row, &growth.facts)
            .map_err(|reason| BattleError::invalid("growth.facts", reason))?;
        let known =
            growth.map_flags.iter().filter_map(|flag| self.rules.find(flags.ty, &flag.to_lowercase()).ok());
        for flag in known.collect::<IndexSet<_>>() {
            if !flags.push(&mut self.state, row, flag) {
                let most = flags.bound();
                let reason = text!("at most {most} fit", "caben como mucho {most}");
                return Err(BattleError::invalid("growth.map_flags", reason));
            }
        }
        let rows = self.rows(layout.member.table).iter().zip(self.rows(layout.progress.table).iter());
        for (at, ((member, row), creature)) in rows.zip(&setup.sides[0].party).enumerate() {
            self.set(layout.member.progress, member, row);
            self.set(layout.progress.exp, row, creature.exp.map_or(NOT_GIVEN, Cell::from));
            self.by_name(layout.progress.facts, row, &creature.facts)
                .map_err(|reason| BattleError::invalid(format!("sides[0].party[{at}].facts"), reason))?;
        }
        Ok(())
    }

    fn places(&mut self, setup: &Setup) {
        let layout = &self.rules.battle;
        let (sides, battlers) = (self.rows(layout.side.table), self.rows(layout.battler.table));
        let positions =
            (0..2 * layout.side.slots.bound()).filter(|position| position / 2 < setup.slots(position % 2));
        for ((position, slot), battler) in
            positions.zip(self.rows(layout.slot.table).iter()).zip(battlers.iter())
        {
            let side = sides.get(position % 2);
            layout.side.slots.push(&mut self.state, side, slot);
            self.set(layout.slot.side, slot, side);
            self.set(layout.slot.index, slot, position as Cell / 2);
            self.set(layout.slot.position, slot, position as Cell);
            self.set(layout.slot.battler, slot, battler);
            self.set(layout.battler.side, battler, side);
            self.set(layout.battler.slot, battler, slot);
        }
        battlers.iter().for_each(|battler| self.give_move_rows(layout.battler.spare_moves, battler));
    }

    fn teams(&mut self, setup: &Setup) -> Result<(), BattleError> {
        let (layout, types) = (&self.rules.battle, &self.rules.data().trainer_types);
        let mut members = self.rows(layout.member.table).iter();
        for (index, (team, side)) in setup.sides.iter().zip(self.rows(layout.side.table).iter()).enumerate() {
            self.set_name(layout.side.trainer, side, team.trainer_type.as_ref(), || {
                format!("sides[{index}].trainer_type")
            })?;
            let trainer = catalog::id(types, layout.side.trainer.get(&self.state, side));
            self.set(layout.side.base_money, side, trainer.map_or(0, |id| types[id].base_money));
            self.set(layout.side.badges, side, team.badges);
            for (at, (creature, member)) in team.party.iter().zip(&mut members).enumerate() {
                layout.side.party.push(&mut self.state, side, member);
                self.set(layout.member.side, member, side);
                let place = |key: &str| format!("sides[{index}].party[{at}].{key}");
                self.creature(creature, member, &place)?;
                self.moves(creature, member, &place)?;
            }
        }
        Ok(())
    }

    fn creature(
        &mut self,
        creature: &Creature,
        row: Cell,
        place: &dyn Fn(&str) -> String,
    ) -> Result<(), BattleError> {
        let (member, all) = (&self.rules.battle.member, &self.rules.data().species);
        let form = all.get(&creature.species).filter(|record| record.form > 0);
        let species = form.map_or_else(|| creature.species.clone(), |form| all.key(form.base).to_owned());
        if creature.level == 0 {
            return Err(BattleError::invalid(
                place("level"),
                text!("give a level of 1 or more", "indica un nivel de 1 o más"),
            ));
        }
        within_limits(creature, &self.rules.data().limits, place)?;
        let names = [
            ("species", member.species, Some(&species)),
            ("gender", member.gender, creature.gender.as_ref()),
            ("nature", member.nature, creature.nature.as_ref()),
            ("ability", member.ability, creature.ability.as_ref().and_then(Option::as_ref)),
            ("item", member.item, creature.item.as_ref()),
            ("status", member.status, creature.status.as_ref()),
        ];
        for (key, field, name) in names {
            self.set_name(field, row, name, || place(key))?;
        }
        for (field, number) in [
            (member.happiness, creature.happiness),
            (member.hp, creature.hp),
            (member.status_turns, creature.status_turns),
            (member.ability_slot, creature.ability_index),
        ] {
            self.set(field, row, number.map_or(NOT_GIVEN, Cell::from));
        }
        let stated = if creature.pick_form { NOT_GIVEN } else { creature.form.into() };
        self.set(member.form, row, form.map_or(stated, |form| form.form.into()));
        self.set(member.level, row, creature.level);
        self.set(member.no_ability, row, creature.ability == Some(None));
        self.set(member.traded, row, creature.traded);
        self.set(member.from_trainer, row, creature.from_trainer);
        self.by_name(member.ivs, row, &creature.ivs)
            .map_err(|reason| BattleError::invalid(place("ivs"), reason))?;
        self.by_name(member.evs, row, &creature.evs)
            .map_err(|reason| BattleError::invalid(place("evs"), reason))
    }

    fn by_name(
        &mut self,
        field: Field,
        row: Cell,
        given: &IndexMap<String, u32>,
    ) -> Result<(), rulepack_pbs::Text> {
        let Shape::Per(kind) = field.shape else { return Ok(()) };
        for (id, _) in self.rules.program().ids(kind) {
            field.set_at(&mut self.state, row, id, NOT_GIVEN);
        }
        for (name, &value) in given {
            field.set_at(&mut self.state, row, self.rules.find(Ty::Id(kind), name)?, value.into());
        }
        Ok(())
    }

    fn moves(
        &mut self,
        creature: &Creature,
        row: Cell,
        place: &dyn Fn(&str) -> String,
    ) -> Result<(), BattleError> {
        let (member, known) = (&self.rules.battle.member, &self.rules.battle.known);
        if creature.moves.len() > self.rows_each {
            let most = self.rows_each;
            return Err(BattleError::invalid(
                place("moves"),
                text!("at most {most} moves fit", "caben como mucho {most} movimientos"),
            ));
        }
        let lists = [("pp", &creature.pp), ("max_pp", &creature.max_pp)];
        if let Some((key, _)) = lists.iter().find(|(_, list)| list.len() > creature.moves.len()) {
            return Err(BattleError::invalid(
                place(key),
                text!("give one number for each move", "indica un número por movimiento"),
            ));
        }
        self.give_move_rows(member.move_rows, row);
        for (at, name) in creature.moves.iter().enumerate() {
            let slot = member.move_rows.list(&self.state, row)[at];
            member.moves.push(&mut self.state, row, slot);
            self.set_name(known.id, slot, Some(name), || place("moves"))?;
            for (field, list) in [(known.pp, &creature.pp), (known.max_pp, &creature.max_pp)] {
                self.set(field, slot, list.get(at).map_or(NOT_GIVEN, |&pp| pp.into()));
            }
        }
        Ok(())
    }
}
