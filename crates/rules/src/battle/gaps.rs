//! Finds the effects that a game uses and its rule set lacks.

use std::cell::LazyCell;

use indexmap::IndexSet;
use rulepack_lang::{Coverage, State, Ty};
use rulepack_pbs::{Ability, GameRules, Id, Item, Move, SettingStatus};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::board::Board;
use super::opening::fire;
use super::{Battle, Choice, Event, EventKind};
use crate::{Rules, catalog};

/// An effect that has no section in the rules, or a setting that they do not follow, so that a battle which meets it is not exact.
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
    /// A setting of the game whose value only running its scripts would tell.
    UnreadSetting(String),
    /// A setting of the game whose value the rules do not model.
    UnmodelledSetting(String),
    /// A damaged file of scripts, whose settings are not known.
    UnreadScripts(String),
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
            Self::UnreadSetting(_) | Self::UnmodelledSetting(_) | Self::UnreadScripts(_) => "Settings",
        }
    }

    /// Whether it is an effect, and not a matter of the game's settings.
    pub fn is_effect(&self) -> bool {
        matches!(self, Self::Code(_) | Self::Ability(_) | Self::Item(_))
    }

    /// The ID in that header, or the name of the setting or file.
    pub fn id(&self) -> &str {
        let (Self::Code(id)
        | Self::Ability(id)
        | Self::Item(id)
        | Self::UnreadSetting(id)
        | Self::UnmodelledSetting(id)
        | Self::UnreadScripts(id)) = self;
        id
    }
}

/// Everything in the game's files that the rules lack, in the order of those files.
pub fn gaps(rules: &Rules) -> Vec<Gap> {
    let data = rules.data();
    let mut blank = rules.program().new_state(&[]);
    // Many moves share a function code, and a set lists each once.
    let mut found = IndexSet::new();
    found.extend(data.moves.ids().filter_map(|id| of_move(rules, id, &mut blank)));
    found.extend(data.abilities.ids().filter_map(|id| of_ability(rules, id)));
    found.extend(data.items.ids().filter_map(|id| of_item(rules, id, &mut blank)));
    found.into_iter().collect()
}

/// What in a game's settings keeps every battle from being exact.
pub fn setting_gaps(game: &GameRules) -> Vec<Gap> {
    let mut found = Vec::new();
    for setting in game.settings.iter().filter(|setting| setting.in_battle) {
        match setting.status {
            SettingStatus::Unread => found.push(Gap::UnreadSetting(setting.name.clone())),
            SettingStatus::NotModelled => found.push(Gap::UnmodelledSetting(setting.name.clone())),
            _ => {}
        }
    }
    found.extend(game.unread_scripts.iter().cloned().map(Gap::UnreadScripts));
    found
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
    let lacks_data = |blank| fire(rules, rules.battle.hooks.has_data, &[catalog::cell(id)], blank) == Ok(0);
    (has_no_rule || lacks_data(blank)).then(|| Gap::Code(code.clone()))
}

fn of_ability(rules: &Rules, id: Id<Ability>) -> Option<Gap> {
    // Every step asks this of each battler, so it looks nothing up by name.
    let Ty::Id(kind) = rules.battle.battler.ability.ty else { return None };
    let is_missing = rules.program().coverage(kind, catalog::cell(id)) == Coverage::Missing;
    is_missing.then(|| Gap::Ability(rules.data().abilities.key(id).into()))
}

fn of_item(rules: &Rules, id: Id<Item>, blank: &mut State) -> Option<Gap> {
    let name = rules.data().items.key(id);
    if !is_missing(rules, "Item", name) {
        return None;
    }
    // Most items, such as key items, do nothing in battle. The rules say which ones may.
    let may_matter = fire(rules, rules.battle.hooks.needs_section, &[catalog::cell(id)], blank) != Ok(0);
    may_matter.then(|| Gap::Item(name.into()))
}

impl Board<'_> {
    /// What the members' moves, abilities and items lack, and the gaps in the game's settings.
    pub fn gaps(self) -> Vec<Gap> {
        let rules = self.rules;
        let data = self.rules.data();
        let mut blank = self.rules.program().new_state(&[]);
        let mut found = rules.setting_gaps.clone();
        for member in self.rows(self.member.table).iter() {
            for &row in self.list(self.member.moves, member) {
                if let Some(id) = catalog::id(&data.moves, self.get(self.known.id, row)) {
                    found.extend(of_move(rules, id, &mut blank));
                }
            }
            if let Some(id) = catalog::id(&data.abilities, self.get(self.member.ability, member)) {
                found.extend(of_ability(rules, id));
            }
            if let Some(id) = catalog::id(&data.items, self.get(self.member.item, member)) {
                found.extend(of_item(rules, id, &mut blank));
            }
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

    /// Adds what has turned up in a step: bag items, moves called by other moves, and abilities that were gained.
    pub(super) fn note_gaps<'c>(&mut self, choices: impl IntoIterator<Item = &'c Choice>, events: &[Event]) {
        let rules = &*self.rules;
        let data = self.rules.data();
        let board = self.board();
        // A blank state is costly to make, and many steps need none.
        let mut blank = LazyCell::new(|| rules.program().new_state(&[]));
        let mut found = Vec::new();
        for choice in choices {
            if let Choice::Item { id, .. } = choice
                && let Some(item) = data.items.find_ignoring_case(id)
            {
                found.extend(of_item(rules, item, &mut blank));
            }
        }
        for event in events {
            if let EventKind::MoveUsed { id, .. } = &event.kind
                && let Some(used) = data.moves.find(id)
            {
                found.extend(of_move(rules, used, &mut blank));
            }
        }
        for battler in board.rows(board.battler.table).iter() {
            if let Some(ability) = catalog::id(&data.abilities, board.get(board.battler.ability, battler)) {
                found.extend(of_ability(rules, ability));
            }
        }
        for gap in found {
            if let Err(at) = self.gaps.binary_search(&gap) {
                self.gaps.insert(at, gap);
            }
        }
    }
}
