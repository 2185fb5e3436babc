//! The upgrades, conditions and values that a pack's units can have, and how they go into a row and come back.

use indexmap::IndexMap;
use rulepack_lang::{Cell, ConditionBit, Field, Shape, Ty};
use rulepack_pbs::{Text, text};

use super::{HitResolver, LiveUnit};
use crate::Rules;
use crate::catalog::troops::num;
use crate::troops::TroopError;
use crate::troops::names::look_up;

/// A `[TroopUpgrade,ID]` of the rules. [`HitResolver::upgrade`] finds one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Upgrade(pub(super) Cell);

/// A `[Condition,ID,Unit]` of the rules. [`HitResolver::condition`] finds one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UnitCondition(usize);

/// A number or a truth that the rules keep for a unit. [`HitResolver::value`] finds one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UnitValue(usize);

struct Condition {
    bit: ConditionBit,
    variables: Vec<UnitValue>,
}

struct Variable {
    field: Field,
    /// The condition whose variable it is.
    owner: Option<UnitCondition>,
    /// Whether a unit with that condition must give it. The count of turns need not be, since the game owns time.
    is_needed: bool,
}

impl Variable {
    fn get(&self, cells: &[Cell], row: Cell) -> f64 {
        let cell = self.field.get(cells, row);
        if self.field.ty == Ty::Num { f64::from_bits(cell as u64) } else { cell as f64 }
    }

    /// The cell for a number, or else what the variable takes.
    fn cell_for(&self, number: f64) -> Result<Cell, Text> {
        match self.field.ty {
            Ty::Num if number.is_finite() => Ok(num(number)),
            Ty::Num => Err(text!("a number", "un número")),
            Ty::Bool if number != 0.0 && number != 1.0 => Err(text!("0 or 1", "0 o 1")),
            _ if number as Cell as f64 == number => Ok(number as Cell),
            _ => Err(text!("a whole number", "un número entero")),
        }
    }
}

pub(super) struct Vocabulary {
    conditions: IndexMap<String, Condition>,
    variables: IndexMap<String, Variable>,
}

impl Vocabulary {
    pub fn of(rules: &Rules) -> Self {
        let unit = &rules.troops.unit;
        let mut conditions = IndexMap::new();
        for (name, bit) in rules.program().bit_of_each_condition(unit.table) {
            conditions.insert(name.to_owned(), Condition { bit, variables: Vec::new() });
        }
        let set_for_each_hit = [unit.hp, unit.depth, unit.damage, unit.armor_points];
        let mut variables = IndexMap::new();
        for (name, field) in rules.program().named_fields(unit.table) {
            let is_number = field.shape == Shape::One && matches!(field.ty, Ty::Bool | Ty::Int | Ty::Num);
            if !is_number || set_for_each_hit.contains(&field) {
                continue;
            }
            let owner = name.split_once('.').and_then(|(owner, _)| conditions.get_index_of(owner));
            if let Some(owner) = owner {
                conditions[owner].variables.push(UnitValue(variables.len()));
            }
            let is_needed = !name.ends_with(".turns");
            variables.insert(name.to_owned(), Variable { field, owner: owner.map(UnitCondition), is_needed });
        }
        Self { conditions, variables }
    }

    pub fn condition_name(&self, condition: UnitCondition) -> &str {
        self.conditions.get_index(condition.0).map_or("", |(name, _)| name)
    }

    pub fn value_name(&self, value: UnitValue) -> &str {
        self.variables.get_index(value.0).map_or("", |(name, _)| name)
    }

    /// Writes a unit's conditions and values into a blank row.
    pub fn write(&self, cells: &mut [Cell], row: Cell, unit: &LiveUnit) -> Result<(), TroopError> {
        for held in &unit.conditions {
            let condition = &self.conditions[held.0];
            condition.bit.set(cells, row);
            for &value in &condition.variables {
                // A variable's default is worked out by `add`, which does not run here.
                if self.variables[value.0].is_needed && !has_value(unit, value) {
                    let name = self.value_name(value);
                    let reason = text!(
                        "the unit's condition has the variable `{name}`; give it a value",
                        "la condición de la unidad tiene la variable `{name}`; dale un valor"
                    );
                    return Err(TroopError::Input(reason).at("values"));
                }
            }
        }
        for &(value, number) in &unit.values {
            let variable = &self.variables[value.0];
            let cell = variable.cell_for(number).map_err(|wanted| {
                let name = self.value_name(value);
                let reason =
                    text!("`{name}` is `{number}`; give {wanted}", "`{name}` vale `{number}`; indica {wanted}"; wanted);
                TroopError::Input(reason).at("values")
            })?;
            // What is left of a condition that the game has taken away counts for nothing.
            if variable.owner.is_none_or(|owner| unit.conditions.contains(&owner)) {
                variable.field.set(cells, row, cell);
            }
        }
        Ok(())
    }

    /// Gives a unit the conditions of its row, their variables, and the other values that it already lists.
    pub fn read_back(&self, cells: &[Cell], row: Cell, unit: &mut LiveUnit) {
        unit.conditions.clear();
        for (index, condition) in self.conditions.values().enumerate() {
            if !condition.bit.is_set(cells, row) {
                continue;
            }
            unit.conditions.push(UnitCondition(index));
            for &value in &condition.variables {
                if !has_value(unit, value) {
                    unit.values.push((value, 0.0));
                }
            }
        }
        unit.values.retain_mut(|(value, number)| {
            let variable = &self.variables[value.0];
            *number = variable.get(cells, row);
            variable.owner.is_none_or(|owner| unit.conditions.contains(&owner))
        });
    }

    /// The values in which a row differs from `blank`, which is the cells of one unit.
    pub fn changed_values(&self, cells: &[Cell], row: Cell, blank: &[Cell]) -> Vec<(UnitValue, f64)> {
        let all = self.variables.values().enumerate();
        let changed =
            all.filter(|(_, variable)| variable.field.get(cells, row) != variable.field.get(blank, 0));
        changed.map(|(index, variable)| (UnitValue(index), variable.get(cells, row))).collect()
    }
}

fn has_value(unit: &LiveUnit, wanted: UnitValue) -> bool {
    unit.values.iter().any(|&(value, _)| value == wanted)
}

impl HitResolver {
    /// The upgrade with this ID or name, in any case and language.
    pub fn upgrade(&self, name: &str) -> Result<Upgrade, TroopError> {
        let (ids, keys): (Vec<_>, Vec<_>) = self.rules.program().ids(self.rules.troops.upgrades).unzip();
        let name_at = |at: usize, lang| self.rules.display_name("TroopUpgrade", keys[at], lang);
        let at = look_up(name, &keys, name_at, text!("upgrade", "ninguna mejora"))?;
        Ok(Upgrade(ids[at]))
    }

    /// The condition of units with this ID or name, in any case and language.
    pub fn condition(&self, name: &str) -> Result<UnitCondition, TroopError> {
        let keys = Vec::from_iter(self.vocabulary.conditions.keys().map(String::as_str));
        let name_at = |at: usize, lang| self.rules.display_name("Condition", keys[at], lang);
        look_up(name, &keys, name_at, text!("condition of a unit", "ninguna condición de unidad"))
            .map(UnitCondition)
    }

    /// A field of `[Vars,Unit]`, or a condition's variable as `Condition.name`. A truth is 0 or 1.
    pub fn value(&self, name: &str) -> Result<UnitValue, TroopError> {
        let keys = Vec::from_iter(self.vocabulary.variables.keys().map(String::as_str));
        let name_at = |at: usize, _| keys[at].to_owned();
        look_up(name, &keys, name_at, text!("value of a unit", "ningún valor de unidad")).map(UnitValue)
    }
}
