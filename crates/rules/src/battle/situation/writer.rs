//! Writes a situation into a battle's state, checking every name and value.

use indexmap::IndexMap;
use rulepack_lang::{Cell, Field, Shape, State, TableId, Ty};
use rulepack_pbs::{Text, text};
use serde_json::Value;

use super::conditions::Held;
use super::{ActiveSituation, SideSituation, Situation, Vars};
use crate::Rules;
use crate::battle::board::Board;
use crate::battle::{BattleError, opening};

/// Fields that other fields depend on, so that only the setup or the rules may set them.
const NOT_VARIABLES: &[&str] =
    &["alive", "caught", "form", "hp", "level", "max_hp", "outcome", "species", "wild"];

pub(in crate::battle) struct Writer<'a> {
    pub rules: &'a Rules,
    pub state: &'a mut State,
}

type Written = Result<(), BattleError>;

impl<'a> Writer<'a> {
    fn board(&self) -> Board<'_> {
        Board { rules: self.rules, cells: self.state }
    }

    pub(super) fn situation(&mut self, given: &'a Situation) -> Written {
        let mut held = Vec::new();
        let field = &self.rules.battle.field;
        let row = self.board().field_row();
        self.name(field.weather, row, &given.weather, "situation.weather")?;
        self.name(field.terrain, row, &given.terrain, "situation.terrain")?;
        self.conditions(field.table, row, &given.conditions, "situation.conditions", &mut held)?;
        self.vars(&[(field.table, row)], &given.vars, "situation.vars")?;
        for (side, given) in given.sides.iter().enumerate() {
            self.side(side, given, &format!("situation.sides[{side}]"), &mut held)?;
        }
        self.condition_variables(&held)
    }

    fn side(
        &mut self,
        side: usize,
        given: &'a SideSituation,
        place: &str,
        held: &mut Vec<Held<'a>>,
    ) -> Written {
        let layout = &self.rules.battle;
        let row = self.board().side_row(side);
        let slots = self.board().slots(side).to_vec();
        let most = slots.len();
        for (key, count) in [("active", given.active.len()), ("slot_conditions", given.slot_conditions.len())]
        {
            if count > most {
                let reason = text!(
                    "give no more than one for each slot: {most}, not {count}",
                    "indica como mucho uno por puesto: {most}, no {count}"
                );
                return Err(BattleError::invalid(format!("{place}.{key}"), reason));
            }
        }
        self.conditions(layout.side.table, row, &given.conditions, &format!("{place}.conditions"), held)?;
        self.vars(&[(layout.side.table, row)], &given.vars, &format!("{place}.vars"))?;
        for (at, (&slot, given)) in slots.iter().zip(&given.slot_conditions).enumerate() {
            self.conditions(layout.slot.table, slot, given, &format!("{place}.slot_conditions[{at}]"), held)?;
        }
        for (at, (&slot, given)) in slots.iter().zip(&given.active).enumerate() {
            let battler = self.board().get(layout.slot.battler, slot);
            self.battler(battler, given, &format!("{place}.active[{at}]"), held)?;
        }
        Ok(())
    }

    fn battler(
        &mut self,
        row: Cell,
        given: &'a ActiveSituation,
        place: &str,
        held: &mut Vec<Held<'a>>,
    ) -> Written {
        let layout = &self.rules.battle;
        let board = self.board();
        let member = board.get(layout.battler.member, row);
        let standing = board.member_ref(member).map(|member| member.index);
        if standing.is_none() || given.party.is_some_and(|index| Some(index) != standing) {
            let reason = text!(
                "give the index of a member that has HP, belongs to this slot's trainer and stands in no other slot, counting from 0",
                "indica el índice de un miembro que tenga PS, sea del entrenador de este puesto y no ocupe otro, contando desde 0"
            );
            return Err(BattleError::invalid(format!("{place}.party"), reason));
        }
        self.name(layout.battler.ability, row, &given.ability, &format!("{place}.ability"))?;
        self.stages(row, &given.stages, &format!("{place}.stages"))?;
        self.conditions(layout.battler.table, row, &given.conditions, &format!("{place}.conditions"), held)?;
        let rows = [(layout.battler.table, row), (layout.member.table, member)];
        self.vars(&rows, &given.vars, &format!("{place}.vars"))
    }

    fn name(&mut self, field: Field, row: Cell, name: &Option<String>, place: &str) -> Written {
        if let Some(name) = name {
            let id = self
                .rules
                .lookup(field.ty, name)
                .map_err(|error| BattleError::unknown_name(place, &error))?;
            field.set(self.state, row, id);
        }
        Ok(())
    }

    /// Sets these stages of a battler, and leaves its others.
    pub fn stages(&mut self, battler: Cell, stages: &IndexMap<String, i64>, place: &str) -> Written {
        let rules = self.rules;
        let field = rules.battle.battler.stages;
        let Shape::Per(kind) = field.shape else { return Ok(()) };
        let most = opening::fire(rules, rules.battle.hooks.stage_limit, &[], self.state)?;
        for (name, &stage) in stages {
            let stat =
                rules.lookup(Ty::Id(kind), name).map_err(|error| BattleError::unknown_name(place, &error))?;
            if stage.saturating_abs() > most {
                let reason = text!(
                    "a stage goes from -{most} to {most}",
                    "un nivel de característica va de -{most} a {most}"
                );
                return Err(BattleError::invalid(place, reason));
            }
            field.set_at(self.state, battler, stat, stage);
        }
        Ok(())
    }

    /// Each variable goes to the first of `rows` whose table has it.
    fn vars(&mut self, rows: &[(TableId, Cell)], given: &Vars, place: &str) -> Written {
        let program = self.rules.program();
        for (name, value) in given {
            let invalid = |reason| BattleError::invalid(format!("{place}.{}", name.escape_debug()), reason);
            let found = rows.iter().find_map(|&(table, row)| Some((program.field(table, name)?, row)));
            let Some((field, row)) = found.filter(|_| !name.contains('.')) else {
                let table = program.table_name(rows[0].0);
                return Err(invalid(text!(
                    "the rules have no such variable; name one that is under `[Vars,{table}]`",
                    "las reglas no tienen esa variable; indica una de las de `[Vars,{table}]`"
                )));
            };
            if matches!(field.ty, Ty::Row(_)) || NOT_VARIABLES.contains(&name.as_str()) {
                return Err(invalid(text!(
                    "this follows from the setup; leave it out here",
                    "esto se deduce de `setup`; quítalo de aquí"
                )));
            }
            self.write(field, row, value).map_err(invalid)?;
        }
        Ok(())
    }

    pub(super) fn write(&mut self, field: Field, row: Cell, value: &Value) -> Result<(), Text> {
        match (field.shape, value) {
            (Shape::One, _) => {
                let cell = self.cell(field.ty, value)?;
                field.set(self.state, row, cell);
            }
            (Shape::List(most), Value::Array(elements)) => {
                // The first cell of a list is its length.
                field.set(self.state, row, 0);
                for element in elements {
                    let cell = self.cell(field.ty, element)?;
                    if !field.push(self.state, row, cell) {
                        return Err(text!("at most {most} fit", "caben como mucho {most}"));
                    }
                }
            }
            (Shape::Per(kind), Value::Object(values)) => {
                for (name, value) in values {
                    let id = self.rules.lookup(Ty::Id(kind), name)?;
                    let cell = self.cell(field.ty, value)?;
                    field.set_at(self.state, row, id, cell);
                }
            }
            (Shape::List(_), _) => return Err(text!("give a list", "indica una lista")),
            (Shape::Per(_), _) => return Err(text!("give an object, by ID", "indica un objeto, por ID")),
        }
        Ok(())
    }

    fn cell(&self, ty: Ty, value: &Value) -> Result<Cell, Text> {
        match (ty, value) {
            (Ty::Bool, _) => value
                .as_bool()
                .map(Cell::from)
                .ok_or_else(|| text!("give true or false", "indica true o false")),
            (Ty::Int, _) => {
                value.as_i64().ok_or_else(|| text!("give a whole number", "indica un número entero"))
            }
            (Ty::Num, _) => {
                let number = value.as_f64().ok_or_else(|| text!("give a number", "indica un número"))?;
                Ok(number.to_bits() as Cell)
            }
            (Ty::Id(_) | Ty::Row(_), Value::Null) => Ok(0),
            (Ty::Id(_), Value::String(name)) => Ok(self.rules.lookup(ty, name)?),
            (Ty::Id(_), _) => Err(text!("give an ID, or null", "indica un ID o null")),
            (Ty::Row(table), _) => self.row(table, value),
        }
    }

    fn row(&self, table: TableId, value: &Value) -> Result<Cell, Text> {
        let board = self.board();
        let index = |value: &Value| usize::try_from(value.as_u64()?).ok();
        if table == board.member.table {
            let side = index(&value["side"]).filter(|&side| side < 2);
            let member = side.and_then(|side| board.party(side).get(index(&value["index"])?));
            return member.copied().ok_or_else(|| {
                text!("give the `side` and the `index` of a member", "indica `side` e `index` de un miembro")
            });
        }
        if table != board.slot.table && table != board.battler.table {
            return Err(text!("only null can go here", "aquí solo puede ir null"));
        }
        match index(value).map_or(0, |position| board.slot_at(position)) {
            0 => Err(text!("give a position in this battle", "indica una posición de este combate")),
            slot if table == board.slot.table => Ok(slot),
            slot => Ok(board.get(board.slot.battler, slot)),
        }
    }
}
