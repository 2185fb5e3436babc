//! The small state in which one live hit is played: two units, and those whose auras they may feel.
//!
//! - The attacker is in the first army and the defender in the second. Each unit has a squad of its own.
//! - Each row that a hit used is put back before the next, by copying it from a blank state.

use std::ops::Range;

use indexmap::IndexMap;
use rulepack_lang::{Cell, Interpreter, Mode, Rows, Runner, State};
use rulepack_pbs::{Troop, text};

use super::{Aura, HitOutcome, HitResult, LiveHit, LiveUnit, Strike, check_amount};
use crate::Rules;
use crate::catalog::troops::num;
use crate::catalog::{cell, id};
use crate::troops::lane::{fixed_dice, number};
use crate::troops::{Layout, TroopError, TroopId};

/// The attacker and the defender, which have the first rows.
const COMBATANTS: usize = 2;

/// The IDs of the prelude's kind `LiveHitResult`, in order.
const RESULTS: [HitResult; 5] =
    [HitResult::Landed, HitResult::Killed, HitResult::Unreachable, HitResult::Held, HitResult::AlreadyDead];

/// The rows of one table, and how many cells each has.
#[derive(Clone, Copy)]
struct Table {
    rows: Rows,
    width: usize,
}

impl Table {
    fn new(rows: Rows) -> Self {
        let width = (rows.get(0)..).take_while(|&address| rows.index_of(address) == Some(0)).count();
        Self { rows, width }
    }

    /// The cells of the first `count` rows.
    fn first(self, count: usize) -> Range<usize> {
        let start = self.rows.get(0) as usize;
        start..start + count * self.width
    }
}

#[derive(Clone)]
pub(super) struct Stage {
    blank: State,
    skirmish: Table,
    armies: Table,
    squads: Table,
    units: Table,
    quote: Table,
    sides: Rows,
    /// How many units the latest hit has.
    unit_count: usize,
    /// Where the attacker and the defender stand.
    depths: [f64; COMBATANTS],
}

impl Stage {
    pub fn new(rules: &Rules) -> Result<Self, TroopError> {
        let program = rules.program();
        let layout = &rules.troops;
        let most_neighbours = layout.live_side.near_allies.bound() + layout.live_side.near_enemies.bound();
        let most_units = COMBATANTS * (1 + most_neighbours);
        let mut state = program.new_state(&[
            (layout.skirmish.table, 1),
            (layout.quote.table, 1),
            (layout.army.table, COMBATANTS),
            (layout.live_side.table, COMBATANTS),
            (layout.squad.table, most_units),
            (layout.unit.table, most_units),
        ]);
        let [skirmish, armies, squads, units, quote, sides] = [
            layout.skirmish.table,
            layout.army.table,
            layout.squad.table,
            layout.unit.table,
            layout.quote.table,
            layout.live_side.table,
        ]
        .map(|table| program.rows(&state, table));

        for side in 0..COMBATANTS {
            layout.army.skirmish.set(&mut state, armies.get(side), skirmish.get(0));
            layout.army.foe.set(&mut state, armies.get(side), armies.get(1 - side));
            layout.live_side.unit.set(&mut state, sides.get(side), units.get(side));
        }
        layout.quote.attacker.set(&mut state, quote.get(0), units.get(0));
        layout.quote.defender.set(&mut state, quote.get(0), units.get(1));
        let mut runner = Interpreter::new(program, Mode::Quiet, state, fixed_dice());
        runner.call(layout.opens, &[skirmish.get(0)]).map_err(|stop| TroopError::of_stop(rules, stop))?;

        Ok(Self {
            blank: runner.state,
            skirmish: Table::new(skirmish),
            armies: Table::new(armies),
            squads: Table::new(squads),
            units: Table::new(units),
            quote: Table::new(quote),
            sides,
            unit_count: COMBATANTS,
            depths: [0.0; COMBATANTS],
        })
    }

    pub fn blank(&self) -> &State {
        &self.blank
    }

    /// The cells of a unit that no rule has touched.
    pub fn blank_unit(&self) -> &[Cell] {
        &self.blank[self.units.first(1)]
    }

    pub fn quote(&self) -> Cell {
        self.quote.rows.get(0)
    }

    /// The row of the attacker, which is side 0, or of the defender.
    pub fn combatant(&self, side: usize) -> Cell {
        self.units.rows.get(side)
    }

    /// Clears away the latest hit, and writes the question of this one.
    pub fn set(&mut self, cells: &mut [Cell], layout: &Layout, hit: &LiveHit) {
        let used = [
            self.skirmish.first(1),
            self.armies.first(COMBATANTS),
            self.squads.first(self.unit_count),
            self.units.first(self.unit_count),
            self.quote.first(1),
        ];
        for range in used {
            cells[range.clone()].copy_from_slice(&self.blank[range]);
        }
        self.unit_count = COMBATANTS;
        self.depths = [hit.distance, 0.0];
        match hit.strike {
            Strike::Attack => {}
            Strike::Weapon(weapon) => layout.quote.weapon.set(cells, self.quote(), cell(weapon)),
            Strike::Damage(attack, damage) => {
                layout.quote.attack.set(cells, self.quote(), cell(attack));
                layout.quote.damage.set(cells, self.quote(), num(damage));
            }
        }
    }

    /// Puts the attacker or the defender on the stage, with its upgrades and its neighbours.
    pub fn enter(
        &mut self,
        cells: &mut [Cell],
        layout: &Layout,
        roster: &IndexMap<String, Troop>,
        side: usize,
        unit: &LiveUnit,
        opponent: TroopId,
    ) -> Result<(), TroopError> {
        let fields = &layout.live_side;
        let row = self.sides.get(side);
        check_amount(unit.hp).map_err(|error| error.at("hp"))?;
        self.place(cells, layout, side, side, unit.troop);
        layout.unit.hp.set(cells, self.combatant(side), num(unit.hp));
        layout.unit.depth.set(cells, self.combatant(side), num(self.depths[side]));

        // The first cell of a list is its length.
        for list in [fields.upgrades, fields.near_allies, fields.near_enemies] {
            list.set(cells, row, 0);
        }
        for upgrade in &unit.upgrades {
            if !fields.upgrades.push(cells, row, upgrade.0) {
                let most = fields.upgrades.bound();
                let reason = text!(
                    "a unit has at most {most} upgrades; leave out those that do nothing for it",
                    "una unidad tiene como máximo {most} mejoras; quita las que no le afectan"
                );
                return Err(TroopError::Input(reason).at("upgrades"));
            }
        }

        // Each of the two feels its own aura and the other's, as it would in a fight.
        fields.near_allies.push(cells, row, self.combatant(side));
        fields.near_enemies.push(cells, row, self.combatant(1 - side));
        layout.unit.troop.set(cells, self.combatant(1 - side), opponent.cell());
        layout.unit.depth.set(cells, self.combatant(1 - side), num(self.depths[1 - side]));
        for (at, aura) in unit.auras.iter().enumerate() {
            let hp = roster[aura.troop.0].hit_points;
            self.add_neighbour(cells, layout, side, aura, hp)
                .map_err(|error| error.at(format_args!("auras[{at}]")))?;
        }
        Ok(())
    }

    /// Makes the unit and the squad of this index one of a troop, in one of the armies.
    fn place(&self, cells: &mut [Cell], layout: &Layout, index: usize, army: usize, troop: TroopId) {
        let unit = self.units.rows.get(index);
        let squad = self.squads.rows.get(index);
        let army = self.armies.rows.get(army);
        layout.squad.army.set(cells, squad, army);
        layout.squad.troop.set(cells, squad, troop.cell());
        layout.unit.army.set(cells, unit, army);
        layout.unit.squad.set(cells, unit, squad);
        layout.unit.troop.set(cells, unit, troop.cell());
    }

    /// Adds to one of a side's lists of neighbours, which has the nearest of each troop, in data order.
    fn add_neighbour(
        &mut self,
        cells: &mut [Cell],
        layout: &Layout,
        side: usize,
        aura: &Aura,
        hp: f64,
    ) -> Result<(), TroopError> {
        check_amount(aura.distance).map_err(|error| error.at("distance"))?;
        let row = self.sides.get(side);
        let list = if aura.is_enemy { layout.live_side.near_enemies } else { layout.live_side.near_allies };
        let army = if aura.is_enemy { 1 - side } else { side };
        // Depth runs away from the other army, so an enemy's is measured the other way.
        let depth = aura.distance + if aura.is_enemy { -self.depths[side] } else { self.depths[side] };

        let listed = list.list(cells, row);
        let count = listed.len();
        let at = listed.partition_point(|&unit| layout.unit.troop.get(cells, unit) < aura.troop.cell());
        let of_same_troop =
            listed.get(at).copied().filter(|&unit| layout.unit.troop.get(cells, unit) == aura.troop.cell());
        if of_same_troop.is_some_and(|unit| number(layout.unit.depth, cells, unit) <= depth) {
            return Ok(());
        }
        let first = list.address(row) + 1;
        let unit = match of_same_troop {
            Some(unit) if unit >= self.units.rows.get(COMBATANTS) => unit,
            _ => {
                let index = self.unit_count;
                let unit = self.units.rows.get(index);
                if of_same_troop.is_some() {
                    // It is nearer than the opponent, which must stay where it is.
                    cells[first + at] = unit;
                } else if list.push(cells, row, unit) {
                    cells[first + at..=first + count].rotate_right(1);
                } else {
                    return Err(too_many_neighbours(list.bound() - 1));
                }
                self.unit_count += 1;
                self.place(cells, layout, index, army, aura.troop);
                unit
            }
        };
        layout.unit.hp.set(cells, unit, num(hp));
        layout.unit.depth.set(cells, unit, num(depth));
        Ok(())
    }

    /// What the rules made of the hit.
    pub fn outcome(&self, cells: &[Cell], rules: &Rules) -> Result<HitOutcome, TroopError> {
        let layout = &rules.troops;
        let index = (layout.quote.live_result.get(cells, self.quote()) as usize).checked_sub(1);
        let &result = index.and_then(|index| RESULTS.get(index)).ok_or_else(TroopError::old_rules)?;
        Ok(HitOutcome {
            result,
            damage: number(layout.quote.dealt, cells, self.quote()),
            hp: number(layout.unit.hp, cells, self.combatant(1)),
            attacker_hp: number(layout.unit.hp, cells, self.combatant(0)),
            weapon: id(&rules.data().troop_weapons, layout.quote.weapon.get(cells, self.quote())),
        })
    }
}

fn too_many_neighbours(most: usize) -> TroopError {
    TroopError::Input(text!(
        "a unit feels the auras of at most {most} kinds of ally and {most} of enemy; list only troops that have one",
        "una unidad recibe las auras de {most} clases de aliado y {most} de enemigo como máximo; indica solo las tropas que tengan una"
    ))
}
