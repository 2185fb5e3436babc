//! The state of two armies on a lane, and the calls into the rules that move it on.
//!
//! - Each call concerns one unit or a small group, so the limit on steps does not depend on the size of the armies.
//! - A tick takes time in proportion to the living units: a squad is nearly in order when it is sorted again.

use rulepack_lang::{
    Cell, Entry, Field, Interpreter, JustDice, Mode, Prng, Program, Rows, Runner, TableId, World,
};

use super::{TroopError, TroopId, Troops};
use crate::Rules;

/// How the rules write `none`.
const NONE: Cell = 0;
/// The obstacle of a lane that has none.
pub(super) const OPEN_GROUND: Cell = NONE;

/// The most units in one call, on a lane that plays them in groups.
const GROUP_SIZE: usize = 64;

/// All of one army's units of one kind.
pub(super) struct Squad {
    pub side: usize,
    pub troop: TroopId,
    pub row: Cell,
    /// How many there were at the start.
    pub sent: u32,
    /// Those that are alive, foremost first.
    pub units: Vec<Cell>,
}

pub(super) struct Lane<'r, R> {
    pub rules: &'r Rules,
    pub runner: R,
    pub skirmish: Cell,
    pub armies: [Cell; 2],
    pub squads: Vec<Squad>,
    /// Whether one call plays a group of units. A call into machine code costs as much as the work of one unit.
    plays_in_groups: bool,
}

/// A lane as it is opened. A long fight may then move to machine code.
pub(super) type InterpretedLane<'r, W = JustDice<Prng>> = Lane<'r, Interpreter<&'r Program, W>>;

/// The dice of a question that has no seed.
pub(super) fn fixed_dice() -> JustDice<Prng> {
    JustDice(Prng::new(0))
}

pub(super) fn number(field: Field, cells: &[Cell], row: Cell) -> f64 {
    f64::from_bits(field.get(cells, row) as u64)
}

impl<'r> Troops<'r> {
    /// A lane with nobody on it.
    pub(super) fn empty_lane(&self) -> Result<InterpretedLane<'r>, TroopError> {
        InterpretedLane::open(self.rules, [&[], &[]], OPEN_GROUND, fixed_dice())
    }
}

impl<'r, W: World> InterpretedLane<'r, W> {
    /// Musters the armies.
    pub fn open(
        rules: &'r Rules,
        sides: [&[(TroopId, u32)]; 2],
        obstacle: Cell,
        world: W,
    ) -> Result<Self, TroopError> {
        let program = rules.program();
        let layout = &rules.troops;
        let unit_count = sides.into_iter().flatten().map(|&(_, count)| count as usize).sum();
        let state = program.new_state(&[
            (layout.skirmish.table, 1),
            (layout.quote.table, 1),
            (layout.army.table, 2),
            (layout.squad.table, sides[0].len() + sides[1].len()),
            (layout.unit.table, unit_count),
        ]);

        let squad_rows = program.rows(&state, layout.squad.table);
        let mut unit_rows = program.rows(&state, layout.unit.table).iter();
        let mut squads = Vec::new();
        for (side, army) in sides.into_iter().enumerate() {
            for &(troop, sent) in army {
                let row = squad_rows.get(squads.len());
                let units = unit_rows.by_ref().take(sent as usize).collect();
                squads.push(Squad { side, troop, row, sent, units });
            }
        }
        let skirmish = program.rows(&state, layout.skirmish.table).get(0);
        let armies = [0, 1].map(|side| program.rows(&state, layout.army.table).get(side));

        let runner = Interpreter::new(program, Mode::Quiet, state, world);
        let mut lane = Self { rules, runner, skirmish, armies, squads, plays_in_groups: false };
        lane.link(obstacle);
        lane.fire(layout.opens, skirmish)?;
        lane.fire_for_units(layout.musters)?;
        lane.line_up();
        Ok(lane)
    }

    /// The same lane, played in groups by a runner that has a copy of its state.
    #[cfg(feature = "native")]
    pub fn with_runner<R>(self, runner: R) -> Lane<'r, R> {
        Lane {
            rules: self.rules,
            runner,
            skirmish: self.skirmish,
            armies: self.armies,
            squads: self.squads,
            plays_in_groups: true,
        }
    }
}

impl<'r, R: Runner> Lane<'r, R> {
    /// Tells each row which rows it belongs to.
    fn link(&mut self, obstacle: Cell) {
        let layout = &self.rules.troops;
        let cells = self.runner.cells_mut();
        layout.skirmish.obstacle.set(cells, self.skirmish, obstacle);
        for (side, &army) in self.armies.iter().enumerate() {
            layout.army.skirmish.set(cells, army, self.skirmish);
            layout.army.foe.set(cells, army, self.armies[1 - side]);
        }
        for squad in &self.squads {
            let army = self.armies[squad.side];
            layout.squad.army.set(cells, squad.row, army);
            layout.squad.troop.set(cells, squad.row, squad.troop.cell());
            for &unit in &squad.units {
                layout.unit.army.set(cells, unit, army);
                layout.unit.squad.set(cells, unit, squad.row);
                layout.unit.troop.set(cells, unit, squad.troop.cell());
            }
        }
    }

    /// Takes out the dead, and orders each squad from front to back.
    fn line_up(&mut self) {
        let unit = &self.rules.troops.unit;
        let leaders = self.rules.troops.army.leaders;
        let cells = self.runner.cells_mut();
        for army in self.armies {
            // The first cell of a list is its length.
            leaders.set(cells, army, 0);
        }
        for Squad { units, side, .. } in &mut self.squads {
            units.retain(|&row| number(unit.hp, cells, row) > 0.0);
            units.sort_by(|&a, &b| number(unit.depth, cells, a).total_cmp(&number(unit.depth, cells, b)));
            let mut behind = NONE;
            for &row in units.iter().rev() {
                unit.behind.set(cells, row, behind);
                behind = row;
            }
            if let Some(&leader) = units.first() {
                leaders.push(cells, self.armies[*side], leader);
            }
        }
    }

    /// Works out every unit's figures, as each tick begins by doing.
    pub fn ready(&mut self) -> Result<(), TroopError> {
        let layout = &self.rules.troops;
        for army in self.armies {
            self.fire(layout.readies, army)?;
        }
        self.play_units(layout.stats, layout.group_stats)
    }

    /// Plays the tick of this number, counted from 1.
    pub fn tick(&mut self, tick: u32) -> Result<(), TroopError> {
        let layout = &self.rules.troops;
        self.ready()?;
        self.play_units(layout.acts, layout.group_acts)?;
        self.play_units(layout.settles, layout.group_settles)?;
        self.line_up();
        self.set(layout.skirmish.ticks, self.skirmish, tick.into());
        self.fire(layout.judged, self.skirmish)?;
        Ok(())
    }

    pub fn fire(&mut self, hook: Entry, argument: Cell) -> Result<Cell, TroopError> {
        self.runner.call(hook, &[argument]).map_err(|stop| TroopError::of_stop(self.rules, stop))
    }

    pub fn fire_for_units(&mut self, hook: Entry) -> Result<(), TroopError> {
        for squad in &self.squads {
            for &unit in &squad.units {
                self.runner.call(hook, &[unit]).map_err(|stop| TroopError::of_stop(self.rules, stop))?;
            }
        }
        Ok(())
    }

    /// Fires a hook for every living unit, by itself or through the hook that fires it for a group.
    fn play_units(&mut self, for_one: Entry, for_group: Entry) -> Result<(), TroopError> {
        if !self.plays_in_groups {
            return self.fire_for_units(for_one);
        }
        for squad in &self.squads {
            // The rules go from the first unit to the others by `behind`, which has the same order.
            for group in squad.units.chunks(GROUP_SIZE) {
                let arguments = [group[0], group.len() as Cell];
                self.runner
                    .call(for_group, &arguments)
                    .map_err(|stop| TroopError::of_stop(self.rules, stop))?;
            }
        }
        Ok(())
    }

    pub fn squads_of(&self, side: usize) -> impl Iterator<Item = &Squad> {
        self.squads.iter().filter(move |squad| squad.side == side)
    }

    pub fn rows(&self, table: TableId) -> Rows {
        self.rules.program().rows(self.runner.cells(), table)
    }

    /// The one row of `HitQuote`.
    pub fn quote_row(&self) -> Cell {
        self.rows(self.rules.troops.quote.table).get(0)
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
    pub fn conditions(&self, unit: Cell) -> impl Iterator<Item = &str> {
        self.rules.program().conditions(self.runner.cells(), self.rules.troops.unit.table, unit)
    }
}
