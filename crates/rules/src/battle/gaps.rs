//! Finds the effects that a game uses and its rule set lacks.

use std::cell::LazyCell;

use rulepack_lang::{Coverage, State};
use rulepack_pbs::{Ability, Id, Item, Move};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::board::Board;
use super::opening::fire;
use super::{Battle, Choice, Event, EventKind};
use crate::{Rules, catalog};

/// An effect that has no section in the rules, so that a battle which meets it is not exact.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", content = "id", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Gap {
    /// A move's function code.
    Code(String),
    /// An ability.
    Ability(String),
    /// An item that may matter in battle.
    Item(String),
}

impl Gap {
    /// The gap that a move falls into, if any.
    pub fn of_move(rules: &Rules, id: Id<Move>) -> Option<Self> {
        of_move(rules, id, &mut rules.program().new_state(&[]))
    }

    /// The kind in the header of the section that would close it.
    pub fn section(&self) -> &'static str {
        match self {
            Self::Code(_) => "Code",
            Self::Ability(_) => "Ability",
            Self::Item(_) => "Item",
        }
    }

    /// The ID in that header.
    pub fn id(&self) -> &str {
        let (Self::Code(id) | Self::Ability(id) | Self::Item(id)) = self;
        id
    }
}

/// Everything in the game's files that the rules lack, in the order of those files.
pub fn gaps(rules: &Rules) -> Vec<Gap> {
    let data = rules.data();
    let mut blank = rules.program().new_state(&[]);
    let codes: indexmap::IndexSet<Gap> =
        data.moves.ids().filter_map(|id| of_move(rules, id, &mut blank)).collect();
    let abilities = data.abilities.ids().filter_map(|id| of_ability(rules, id));
    codes
        .into_iter()
        .chain(abilities)
        .chain(data.items.ids().filter_map(|id| of_item(rules, id, &mut blank)))
        .collect()
}

fn is_missing(rules: &Rules, kind: &str, name: &str) -> bool {
    let program = rules.program();
    program.kind(kind).is_some_and(|kind| {
        program.id(kind, name).is_none_or(|id| program.coverage(kind, id) == Coverage::Missing)
    })
}

fn of_move(rules: &Rules, id: Id<Move>, blank: &mut State) -> Option<Gap> {
    let moves = &rules.data().moves;
    let code = &rules.data().moves[id].function_code;
    let has_no_rule = is_missing(rules, "Code", code) && is_missing(rules, "Move", moves.key(id));
    (has_no_rule || fire(rules, rules.battle.hooks.has_data, &[catalog::cell(id)], blank) == Ok(0))
        .then(|| Gap::Code(code.clone()))
}

fn of_ability(rules: &Rules, id: Id<Ability>) -> Option<Gap> {
    let name = rules.data().abilities.key(id);
    is_missing(rules, "Ability", name).then(|| Gap::Ability(name.into()))
}

fn of_item(rules: &Rules, id: Id<Item>, blank: &mut State) -> Option<Gap> {
    let name = rules.data().items.key(id);
    let hook = rules.battle.hooks.needs_section;
    (is_missing(rules, "Item", name) && fire(rules, hook, &[catalog::cell(id)], blank) != Ok(0))
        .then(|| Gap::Item(name.into()))
}

impl Board<'_> {
    /// What the members' moves, abilities and items lack.
    pub fn gaps(self) -> Vec<Gap> {
        let rules = self.rules;
        let data = self.rules.data();
        let mut blank = self.rules.program().new_state(&[]);
        let mut found = Vec::new();
        for member in self.rows(self.member.table).iter() {
            let moves = self.list(self.member.moves, member).iter().map(|&row| self.get(self.known.id, row));
            found.extend(moves.filter_map(|id| of_move(rules, catalog::id(&data.moves, id)?, &mut blank)));
            found.extend(
                catalog::id(&data.abilities, self.get(self.member.ability, member))
                    .and_then(|id| of_ability(rules, id)),
            );
            found.extend(
                catalog::id(&data.items, self.get(self.member.item, member))
                    .and_then(|id| of_item(rules, id, &mut blank)),
            );
        }
        found.sort();
        found.dedup();
        found
    }
}

impl Battle {
    /// The effects that the teams brought or that have turned up since, and that the rules lack.
    /// The battle is exact only while this is empty.
    pub fn gaps(&self) -> &[Gap] {
        &self.gaps
    }

    pub(super) fn note_gaps<'c>(&mut self, choices: impl IntoIterator<Item = &'c Choice>, events: &[Event]) {
        let rules = &*self.rules;
        let data = self.rules.data();
        let board = self.board();
        let bag = choices.into_iter().filter_map(|choice| {
            if let Choice::Item { id, .. } = choice { data.items.find_ignoring_case(id) } else { None }
        });
        let used = events.iter().filter_map(|event| {
            if let EventKind::MoveUsed { id, .. } = &event.kind { data.moves.find(id) } else { None }
        });
        let abilities = board
            .rows(board.battler.table)
            .iter()
            .filter_map(|battler| catalog::id(&data.abilities, board.get(board.battler.ability, battler)));
        let mut blank = LazyCell::new(|| rules.program().new_state(&[]));
        let mut found: Vec<Gap> = bag.filter_map(|id| of_item(rules, id, &mut blank)).collect();
        found.extend(used.filter_map(|id| of_move(rules, id, &mut blank)));
        found.extend(abilities.filter_map(|id| of_ability(rules, id)));
        for gap in found {
            if let Err(at) = self.gaps.binary_search(&gap) {
                self.gaps.insert(at, gap);
            }
        }
    }
}
