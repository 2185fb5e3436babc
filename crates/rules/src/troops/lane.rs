//! The state of two armies on a lane, and the calls into the rules that move it on.
//!
//! - Each call concerns one unit, so the limit on steps does not depend on the size of the armies.
//! - A tick takes time in proportion to the living units: a squad is nearly in order when it is sorted again.

use rulepack_lang::{
    Cell, Entry, Field, Interpreter, JustDice, Mode, Prng, Program, Runner, Stop, TableId, World,
};
use rulepack_pbs::text;

use super::{Layout, TroopError, TroopId, Troops};
use crate::Rules;

/// The living units of one kind in one army, foremost first.
pub(super) struct Squad {
    pub side: usize,
    pub troop: TroopId,
    pub row: Cell,
    pub units: Vec<Cell>,
}

pub(super) struct Lane<'r, W = JustDice<Prng>> {
    rules: &'r Rules,
    pub runner: Interpreter<&'r Program, W>,
    pub skirmish: Cell,
    pub armies: [Cell; 2],
    pub squads: Vec<Squad>,
}

fn number(field: Field, cells: &[Cell], row: Cell) -> f64 {
    f64::from_bits(field.get(cells, row) as u64)
}

impl<'r> Troops<'r> {
    /// A lane with nobody on it.
    pub(super) fn empty_lane(&self) -> Result<Lane<'r>, TroopError> {
        Lane::open(self.rules, [&[], &[]], 0, JustDice(Prng::new(0)))
    }
}

impl<'r, W: World> Lane<'r, W> {
    /// Musters the armies.
    pub fn open(
        rules: &'r Rules,
        sides: [&[(TroopId, u32)]; 2],
        obstacle: Cell,
        world: W,
    ) -> Result<Self, TroopError> {
        let (program, at) = (rules.program(), &rules.troops);
        let listed =
            || (0..2).flat_map(|side| sides[side].iter().map(move |&(troop, count)| (side, troop, count)));
        let state = program.new_state(&[
            (at.skirmish.table, 1),
            (at.quote.table, 1),
            (at.army.table, 2),
            (at.squad.table, listed().count()),
            (at.unit.table, listed().map(|(.., count)| count as usize).sum()),
        ]);
        let rows = |table| program.rows(&state, table);
        let (skirmish, armies) =
            (rows(at.skirmish.table).get(0), [0, 1].map(|side| rows(at.army.table).get(side)));
        let mut units = rows(at.unit.table).iter();
        let squads = listed().zip(rows(at.squad.table).iter()).map(|((side, troop, count), row)| Squad {
            side,
            troop,
            row,
            units: units.by_ref().take(count as usize).collect(),
        });
        let squads = squads.collect();
        let runner = Interpreter::new(program, Mode::Quiet, state, world);
        let mut lane = Self { rules, runner, skirmish, armies, squads };
        lane.link(obstacle);
        lane.fire(at.opens, skirmish)?;
        lane.fire_for_units(at.musters)?;
        lane.line_up();
        Ok(lane)
    }

    fn link(&mut self, obstacle: Cell) {
        let (at, cells) = (&self.rules.troops, self.runner.cells_mut());
        at.skirmish.obstacle.set(cells, self.skirmish, obstacle);
        for (side, &army) in self.armies.iter().enumerate() {
            at.army.skirmish.set(cells, army, self.skirmish);
            at.army.foe.set(cells, army, self.armies[1 - side]);
        }
        for squad in &self.squads {
            let (army, troop) = (self.armies[squad.side], squad.troop.0 as Cell + 1);
            at.squad.army.set(cells, squad.row, army);
            at.squad.troop.set(cells, squad.row, troop);
            for &unit in &squad.units {
                at.unit.army.set(cells, unit, army);
                at.unit.squad.set(cells, unit, squad.row);
                at.unit.troop.set(cells, unit, troop);
            }
        }
    }

    /// Takes out the dead, and orders each squad from front to back.
    fn line_up(&mut self) {
        let (Layout { unit, army, .. }, cells) = (&self.rules.troops, self.runner.cells_mut());
        self.armies.iter().for_each(|&row| army.leaders.set(cells, row, 0));
        for Squad { units, side, .. } in &mut self.squads {
            units.retain(|&row| number(unit.hp, cells, row) > 0.0);
            units.sort_by(|&a, &b| number(unit.depth, cells, a).total_cmp(&number(unit.depth, cells, b)));
            let mut behind = 0;
            for &row in units.iter().rev() {
                unit.behind.set(cells, row, behind);
                behind = row;
            }
            if behind != 0 {
                army.leaders.push(cells, self.armies[*side], behind);
            }
        }
    }

    /// Works out every unit's figures, as each tick begins by doing.
    pub fn ready(&mut self) -> Result<(), TroopError> {
        let at = &self.rules.troops;
        for army in self.armies {
            self.fire(at.readies, army)?;
        }
        self.fire_for_units(at.stats)
    }

    /// Plays the tick of this number, counted from 1.
    pub fn tick(&mut self, tick: u32) -> Result<(), TroopError> {
        let at = &self.rules.troops;
        self.ready()?;
        self.fire_for_units(at.acts)?;
        self.fire_for_units(at.settles)?;
        self.line_up();
        self.set(at.skirmish.ticks, self.skirmish, tick.into());
        self.fire(at.judged, self.skirmish).map(drop)
    }

    pub fn fire(&mut self, hook: Entry, argument: Cell) -> Result<Cell, TroopError> {
        self.runner.call(hook, &[argument]).map_err(|stop| stopped(self.rules, stop))
    }

    fn fire_for_units(&mut self, hook: Entry) -> Result<(), TroopError> {
        for &unit in self.squads.iter().flat_map(|squad| &squad.units) {
            self.runner.call(hook, &[unit]).map_err(|stop| stopped(self.rules, stop))?;
        }
        Ok(())
    }

    pub fn first_row(&self, table: TableId) -> Cell {
        self.rules.program().rows(self.runner.cells(), table).get(0)
    }

    pub fn get(&self, field: Field, row: Cell) -> Cell {
        field.get(self.runner.cells(), row)
    }

    pub fn number(&self, field: Field, row: Cell) -> f64 {
        number(field, self.runner.cells(), row)
    }

    pub fn set(&mut self, field: Field, row: Cell, value: Cell) {
        field.set(self.runner.cells_mut(), row, value);
    }

    pub fn tick_seconds(&self) -> f64 {
        self.number(self.rules.troops.skirmish.tick_seconds, self.skirmish)
    }

    /// The conditions that a unit has.
    pub fn effects(&self, unit: Cell) -> impl Iterator<Item = &str> {
        self.rules.program().conditions(self.runner.cells(), self.rules.troops.unit.table, unit)
    }
}

fn stopped(rules: &Rules, stop: Stop) -> TroopError {
    TroopError::Rule(match stop {
        Stop::Fault(fault) => rules.word_fault(&fault),
        Stop::Paused => text!(
            "troops fight unaided, so their rules cannot `ask`",
            "las tropas luchan solas, así que sus reglas no pueden usar `ask`"
        ),
    })
}
