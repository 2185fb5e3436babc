//! Writes a situation's conditions.
//!
//! - A variable that is left out gets what the rules assume. If they assume nothing, it is refused, since 0 would
//!   change the battle in silence.

use indexmap::IndexMap;
use rulepack_lang::{Cell, Field, TableId};
use rulepack_pbs::{Text, closest, text};

use super::{Conditions, Vars, Writer};
use crate::battle::{BattleError, opening};

/// A condition that a row has been given, and whose variables are yet to be written.
pub(super) struct Held<'a> {
    row: Cell,
    fields: IndexMap<&'a str, Field>,
    given: &'a Vars,
    place: String,
}

impl<'a> Writer<'a> {
    /// Gives a row its conditions, and adds each to `held`.
    pub(super) fn conditions(
        &mut self,
        table: TableId,
        row: Cell,
        given: &'a Conditions,
        place: &str,
        held: &mut Vec<Held<'a>>,
    ) -> Result<(), BattleError> {
        let program = self.rules.program();
        for (written, given) in given {
            let place = format!("{place}.{}", written.escape_debug());
            let Some(name) = program.add_condition(self.state, table, row, written) else {
                return Err(BattleError::invalid(place, self.no_such_condition(table, written)));
            };
            let fields: IndexMap<&str, Field> = program.condition_vars(table, name).collect();
            if let Some(unknown) = given.keys().find(|var| !fields.contains_key(var.as_str())) {
                let place = format!("{place}.{}", unknown.escape_debug());
                return Err(BattleError::invalid(place, no_such_variable(&fields)));
            }
            held.push(Held { row, fields, given, place });
        }
        Ok(())
    }

    /// Has the rules assume the variables of every condition, and writes those that were given over them.
    pub(super) fn condition_variables(&mut self, held: &[Held<'_>]) -> Result<(), BattleError> {
        opening::fire(self.rules, self.rules.battle.hooks.assume_variables, &[], self.state)?;
        for Held { row, fields, given, place } in held {
            for (&var, &field) in fields {
                let written = match given.get(var) {
                    Some(value) => self.write(field, *row, value),
                    None if field.get(self.state, *row) != 0 => Ok(()),
                    None => Err(text!(
                        "the rules assume no value for this variable; give one",
                        "las reglas no suponen ningún valor para esta variable; indica uno"
                    )),
                };
                written.map_err(|reason| BattleError::invalid(format!("{place}.{var}"), reason))?;
            }
        }
        Ok(())
    }

    fn no_such_condition(&self, table: TableId, name: &str) -> Text {
        let program = self.rules.program();
        let holder = program.table_name(table);
        match closest(name, program.conditions_of(table)) {
            Some(near) => text!(
                "a `{holder}` has no such condition; did you mean `{near}`?",
                "`{holder}` no tiene esa condición; ¿querías decir `{near}`?"
            ),
            None => text!(
                "a `{holder}` has no such condition; put it where a view shows it",
                "`{holder}` no tiene esa condición; ponla donde la muestra una vista"
            ),
        }
    }
}

fn no_such_variable(fields: &IndexMap<&str, Field>) -> Text {
    if fields.is_empty() {
        return text!(
            "this condition has no variables; give `{{}}`",
            "esta condición no tiene variables; indica `{{}}`"
        );
    }
    let names = fields.keys().map(|var| format!("`{var}`")).collect::<Vec<_>>().join(", ");
    text!(
        "this condition has no such variable; use one of these: {names}",
        "esta condición no tiene esa variable; usa una de estas: {names}"
    )
}
