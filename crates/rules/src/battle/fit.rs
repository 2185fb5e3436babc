//! Refuses a [`Setup`] whose numbers do not fit the pack or each other.
//!
//! - A saved battle is not checked here, since its pack's limits may have changed since it began.

use rulepack_lang::Cell;
use rulepack_pbs::{Text, text};

use super::board::Board;
use super::{BattleError, BattleKind, Creature, Setup, Team, partners};
use crate::Rules;

/// A key of a creature, and what is wrong with its value.
type Misfit = (&'static str, Text);

fn placed(team: &Team, side: usize, index: usize, (key, reason): Misfit) -> BattleError {
    BattleError::invalid(format!("{}.{key}", team.place_of_member(side, index)), reason)
}

/// Checks what needs no rule.
pub(super) fn before_building(rules: &Rules, setup: &Setup) -> Result<(), BattleError> {
    // Partners change the slots that both sides ask for, so their mistakes are the better clue.
    for side in 0..2 {
        partners::check_side(rules, setup, side)?;
    }
    for side in 0..2 {
        if let Some(reason) = wrong_size(rules, setup, side) {
            return Err(BattleError::invalid(format!("sides[{side}]"), reason));
        }
    }
    each_before_building(rules, setup)
}

/// The same for each creature, whatever the size of its party.
pub(super) fn each_before_building(rules: &Rules, setup: &Setup) -> Result<(), BattleError> {
    for (side, team) in setup.sides.iter().enumerate() {
        for (index, creature) in team.members().enumerate() {
            let place = |misfit| placed(team, side, index, misfit);
            within_limits(rules, creature).map_err(place)?;
            agrees_with_itself(rules, creature).map_err(place)?;
        }
    }
    Ok(())
}

/// Checks what was given against what the rules have worked out.
pub(super) fn after_building(board: Board<'_>, setup: &Setup) -> Result<(), BattleError> {
    for (side, team) in setup.sides.iter().enumerate() {
        for (index, (creature, &row)) in team.members().zip(board.party(side)).enumerate() {
            let place = |misfit| placed(team, side, index, misfit);
            hp_fits(board, creature, row).map_err(place)?;
            pp_fits(board, creature, row).map_err(place)?;
            if let Some(exp) = creature.exp {
                exp_fits(creature, exp, board.fitting_exp(row, exp.into())?).map_err(place)?;
            }
        }
    }
    Ok(())
}

/// What is wrong with the number of a side's slots or members, if anything.
fn wrong_size(rules: &Rules, setup: &Setup, side: usize) -> Option<Text> {
    let team = &setup.sides[side];
    let slots = setup.slots_asked(side);
    let most_slots = rules.battle.side.slots.bound();
    let most_members = rules.battle.side.party.bound();
    let able = team.able();
    if !(1..=most_slots).contains(&slots) {
        return Some(text!(
            "a side has from 1 to {most_slots} slots, not {slots}",
            "un bando tiene de 1 a {most_slots} puestos, no {slots}"
        ));
    }
    if team.members().count() > most_members {
        return Some(text!(
            "a party has at most {most_members} members",
            "un equipo tiene como mucho {most_members} miembros"
        ));
    }
    if able == 0 {
        return Some(text!(
            "it has no member that is able to battle; add one, or give one some HP",
            "no tiene ningún miembro capaz de combatir; añade uno o dale PS a alguno"
        ));
    }
    if side == 1 && setup.kind == BattleKind::Wild && able > most_slots {
        return Some(text!(
            "wild creatures all start in battle, and at most {most_slots} fit, not {able}",
            "las criaturas salvajes empiezan todas en combate, y caben como mucho {most_slots}, no {able}"
        ));
    }
    None
}

fn within_limits(rules: &Rules, creature: &Creature) -> Result<(), Misfit> {
    if creature.level == 0 {
        return Err(("level", text!("give a level of 1 or more", "indica un nivel de 1 o más")));
    }
    // A trainer's record is exempt, since its game's scripts may raise the limits.
    if creature.from_trainer {
        return Ok(());
    }
    let limits = &rules.data().limits;
    let highest = [
        ("level", Some(creature.level), limits.max_level),
        ("happiness", creature.happiness, limits.max_happiness),
        ("ivs", creature.ivs.values().copied().max(), limits.max_iv),
        ("evs", creature.evs.values().copied().max(), limits.max_ev),
    ];
    for (key, given, most) in highest {
        if given > Some(most) {
            let reason = text!(
                "`{key}` goes up to {most} in this pack; lower it, or raise the limit in rulepack.txt",
                "`{key}` llega hasta {most} en este paquete; bájalo o sube el límite en rulepack.txt"
            );
            return Err((key, reason));
        }
    }
    Ok(())
}

fn agrees_with_itself(rules: &Rules, creature: &Creature) -> Result<(), Misfit> {
    let data = rules.data();
    let species = &creature.species;
    let named_form = data.species.get(species).map_or(0, |record| record.form);
    let form = creature.form;
    if named_form > 0 && form > 0 && form != named_form {
        let reason = text!(
            "{species} is form {named_form}, not form {form}; leave `form` out",
            "{species} es la forma {named_form}, no la {form}; omite `form`"
        );
        return Err(("form", reason));
    }
    for (key, values) in [("ivs", &creature.ivs), ("evs", &creature.evs)] {
        for name in values.keys() {
            if data.stats.find_ignoring_case(name).is_some_and(|stat| !data.stats[stat].main) {
                let reason =
                    text!("{name} has no IV or EV; leave it out", "{name} no tiene IV ni EV; omítelo");
                return Err((key, reason));
            }
        }
    }
    if creature.status.is_none() && creature.status_turns.is_some_and(|turns| turns > 0) {
        let reason = text!(
            "it has no status whose turns could be counted; give `status`, or leave this out",
            "no tiene ningún estado cuyos turnos contar; indica `status` u omite esto"
        );
        return Err(("status_turns", reason));
    }
    Ok(())
}

fn hp_fits(board: Board<'_>, creature: &Creature, row: Cell) -> Result<(), Misfit> {
    let full = board.get(board.member.max_hp, row);
    let Some(hp) = creature.hp.filter(|&hp| Cell::from(hp) > full) else { return Ok(()) };
    let reason = text!(
        "{hp} is more than its full HP of {full}; lower it, leave `hp` out for full HP, or `refit` the creature if the data has changed",
        "{hp} supera sus PS máximos, que son {full}; bájalo, omite `hp` para que los tenga todos o, si han cambiado los datos, usa `refit` con la criatura"
    );
    Err(("hp", reason))
}

fn pp_fits(board: Board<'_>, creature: &Creature, row: Cell) -> Result<(), Misfit> {
    let slots = board.list(board.member.move_rows, row);
    for ((&pp, name), &slot) in creature.pp.iter().zip(&creature.moves).zip(slots) {
        let full = board.get(board.known.max_pp, slot);
        if Cell::from(pp) > full {
            let reason = text!(
                "{pp} is more than the {full} PP that {name} has when full; lower it, or give `max_pp` too",
                "{pp} supera los {full} PP máximos de {name}; bájalo o indica también `max_pp`"
            );
            return Err(("pp", reason));
        }
    }
    Ok(())
}

fn exp_fits(creature: &Creature, exp: u32, fitting: Cell) -> Result<(), Misfit> {
    if fitting == Cell::from(exp) {
        return Ok(());
    }
    Err(("exp", Creature::exp_misfit(exp, creature.level, fitting)))
}

impl Creature {
    /// What every host says of experience that belongs to another level. That level starts at `least`.
    pub(crate) fn exp_misfit(exp: u32, level: u32, least: Cell) -> Text {
        text!(
            "{exp} does not fit level {level}, which starts at {least}; correct one, leave `exp` out, or `refit` the creature if the data has changed",
            "{exp} no encaja con el nivel {level}, que empieza en {least}; corrige uno de los dos, omite `exp` o, si han cambiado los datos, usa `refit` con la criatura"
        )
    }
}

impl Board<'_> {
    /// The experience that a member keeps at its level, of `exp`.
    pub(super) fn fitting_exp(self, row: Cell, exp: Cell) -> Result<Cell, BattleError> {
        self.rules.fitting_exp(self.get(self.member.species, row), self.get(self.member.level, row), exp)
    }
}
