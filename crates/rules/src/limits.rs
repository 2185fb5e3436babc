//! Gives the rules the numbers under `[Limits]`, as constants of the same names.
//!
//! - A pack may still set one under `[Constants]`, and the hosts then make room for that number too.
//! - A rule set that states a number in both places, as ejected ones do, gives way to `[Limits]`.

use std::sync::Arc;

use indexmap::IndexMap;
use rulepack_lang::{Cell, Field, Program, State};
use rulepack_pbs::{Data, FileId, Limits, Stack};

use crate::contract::{Contract, Found, table};
use crate::sections::sections_of;

table!(LimitsRow = "LimitsInForce" {
    max_level, max_iv, max_ev, max_total_ev, max_happiness, max_moves, max_party, first_hidden_slot,
});

/// Two rule files that the engine writes.
pub(crate) struct Constants {
    /// It goes below every layer, and has the limits that no rule file sets.
    pub below: String,
    /// It goes above them all, and has those that a rule set only repeats.
    pub above: String,
}

/// Each constant's name and value.
fn values(limits: &Limits) -> [(&'static str, String); 7] {
    [
        ("MaxLevel", limits.max_level.to_string()),
        ("MaxIV", limits.max_iv.to_string()),
        ("MaxEV", limits.max_ev.to_string()),
        ("MaxTotalEV", limits.max_total_ev.to_string()),
        ("MaxHappiness", limits.max_happiness.to_string()),
        // A longer list of moves would not fit the preludes' fields.
        ("MaxMoves", format!("min({}, MostMoveRows)", limits.max_moves)),
        ("MaxParty", limits.max_party.to_string()),
    ]
}

/// The keys and values under every header of this kind.
fn keys_under<'s>(
    kind: &str,
    files: impl Iterator<Item = FileId>,
    stack: &'s Stack,
) -> IndexMap<&'s str, &'s str> {
    let mut keys = IndexMap::new();
    // Most files have no such section, and a search is far quicker than a skim.
    for text in files.map(|file| stack.sources.text(file)).filter(|text| text.contains(kind)) {
        for section in sections_of(kind, text) {
            keys.extend(section.keys());
        }
    }
    keys
}

pub(crate) fn constants(stack: &Stack, limits: &Limits) -> Constants {
    // For each constant, whether the last layer that sets it only repeats its own `[Limits]`.
    let mut is_repeat = IndexMap::new();
    for layer in &stack.layers {
        let set = keys_under("Constants", layer.rule_files.iter().copied(), stack);
        if set.is_empty() {
            continue;
        }
        let stated = keys_under("Limits", layer.record_files(), stack);
        for (name, value) in set {
            is_repeat.insert(name, stated.get(name) == Some(&value));
        }
    }
    let mut below = "[Constants]\n".to_owned();
    let mut above = below.clone();
    for (name, value) in values(limits) {
        match is_repeat.get(name) {
            None => below += &format!("{name} = {value}\n"),
            Some(true) => above += &format!("{name} = {value}\n"),
            Some(false) => {}
        }
    }
    Constants { below, above }
}

/// The constants as the rules have them, after every layer.
pub(crate) struct InForce {
    fields: LimitsRow,
    state: State,
    row: Cell,
}

impl InForce {
    pub fn of(program: &Program) -> Found<Self> {
        let fields = LimitsRow::find(Contract(program))?;
        // The fields' defaults are the constants, so a new row holds them.
        let state = program.new_state(&[(fields.table, 1)]);
        let row = program.rows(&state, fields.table).get(0);
        Ok(Self { fields, state, row })
    }

    fn get(&self, field: Field) -> u32 {
        u32::try_from(field.get(&self.state, self.row)).unwrap_or(0)
    }

    pub fn first_hidden_slot(&self) -> usize {
        self.get(self.fields.first_hidden_slot) as usize
    }

    /// The data, with each limit raised to the rules' constant where a pack has set that higher.
    pub fn make_room_in(&self, mut data: Arc<Data>) -> Arc<Data> {
        let mut limits = data.limits.clone();
        let mut is_raised = false;
        for (limit, field) in [
            (&mut limits.max_level, self.fields.max_level),
            (&mut limits.max_iv, self.fields.max_iv),
            (&mut limits.max_ev, self.fields.max_ev),
            (&mut limits.max_total_ev, self.fields.max_total_ev),
            (&mut limits.max_happiness, self.fields.max_happiness),
            (&mut limits.max_moves, self.fields.max_moves),
            (&mut limits.max_party, self.fields.max_party),
        ] {
            if self.get(field) > *limit {
                *limit = self.get(field);
                is_raised = true;
            }
        }
        // The data is shared with the caller, so a change copies all of it.
        if is_raised {
            Arc::make_mut(&mut data).limits = limits;
        }
        data
    }
}
