//! Starts a battle from a situation that was observed in the middle of another.
//!
//! - The setup gives what a creature keeps: HP, status, PP, item and form. The situation gives the rest.
//! - Nothing acts on entry, so the battle holds what was given and no more.

mod conditions;
mod writer;

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use rulepack_lang::{Cell, Dice, Mode, State};
use rulepack_pbs::text;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(super) use self::writer::Writer;
use super::board::Board;
use super::tape::Tape;
use super::{Battle, BattleError, Event, Request, Setup, exposure, narrator, opening};
use crate::Rules;

/// Values for variables of the rules, by name.
pub type Vars = IndexMap<String, serde_json::Value>;

/// Conditions by name, each with its variables. One may be left out if the rules assume a value for it.
pub type Conditions = IndexMap<String, Vars>;

/// How a battle stands between two rounds, apart from its teams. Any part may be left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Situation {
    /// The player's side, then the other.
    pub sides: [SideSituation; 2],
    /// The weather, if it is not the lasting one of the setup.
    pub weather: Option<String>,
    /// The terrain, if it is not the lasting one of the setup.
    pub terrain: Option<String>,
    /// The field's conditions.
    pub conditions: Conditions,
    /// The field's variables, such as how long the weather has left.
    pub vars: Vars,
}

/// One side of a [`Situation`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SideSituation {
    /// The battler of each slot, from the first.
    pub active: Vec<ActiveSituation>,
    /// The side's conditions.
    pub conditions: Conditions,
    /// The conditions of each slot, from the first.
    pub slot_conditions: Vec<Conditions>,
    /// The side's variables.
    pub vars: Vars,
}

/// One battler of a [`Situation`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ActiveSituation {
    /// Its party index. Without one, it is the first member that is able and has no slot.
    pub party: Option<usize>,
    /// Its ability now, if that is not its own.
    pub ability: Option<String>,
    /// Its stages, by stat.
    pub stages: IndexMap<String, i64>,
    /// Its conditions.
    pub conditions: Conditions,
    /// Its variables, and those of its member.
    pub vars: Vars,
}

impl Battle {
    /// Starts between two rounds, in a situation. Its one event, unless it is quiet, gives the view.
    pub fn start_at(
        mode: Mode,
        rules: Arc<Rules>,
        setup: Setup,
        situation: &Situation,
        dice: &mut impl Dice,
    ) -> Result<(Self, Vec<Event>), BattleError> {
        let mut battle = Self::unopened(Mode::Quiet, rules.clone(), setup)?;
        battle.send_out(situation, dice)?;
        Writer { rules: &rules, state: &mut battle.state }.situation(situation)?;
        if let Some(reason) = battle.veto(&battle.state, rules.battle.hooks.may_start_midway, &[])? {
            return Err(BattleError::invalid("situation", reason));
        }
        for hook in [rules.battle.hooks.situated, rules.battle.hooks.menu] {
            opening::fire(&rules, hook, &[], &mut battle.state)?;
        }
        battle.exposure = Default::default();
        let board = Board { rules: &rules, cells: &battle.state };
        exposure::settle(&mut battle.exposure, board);
        exposure::show_conditions(&mut battle.exposure, board);
        battle.note_gaps([], &[]);
        battle.mode = mode;
        let opened = (mode != Mode::Quiet).then(|| narrator::opened(battle.view(), &battle.exposure));
        Ok((battle, opened.into_iter().collect()))
    }

    /// Plays the opening. The rules send out the first members of a party, so the wanted ones go first meanwhile.
    fn send_out(&mut self, situation: &Situation, dice: &mut dyn Dice) -> Result<(), BattleError> {
        let rules = self.rules.clone();
        let board = self.board();
        let parties = [0, 1].map(|side| board.party(side).to_vec());
        let mut state = self.state.clone();
        for (side, given) in situation.sides.iter().enumerate() {
            set_party(&rules, &mut state, side, leads_first(board, side, given));
        }
        board.field.starts_midway.set(&mut state, board.field_row(), true.into());
        self.play(0, state, Tape::default(), dice)?;
        for (side, party) in parties.into_iter().enumerate() {
            set_party(&rules, &mut self.state, side, party);
        }
        if self.request() == Request::Choices {
            return Ok(());
        }
        let reason = text!(
            "with these teams the battle does not reach its first round; give each side a member with HP",
            "con estos equipos el combate no llega a su primer turno; da a cada bando un miembro con PS"
        );
        Err(BattleError::invalid("situation", reason))
    }
}

/// A party, with the member for each slot first. A member that cannot stand there is found out later.
fn leads_first(board: Board<'_>, side: usize, given: &SideSituation) -> IndexSet<Cell> {
    let party = board.party(side);
    let named = |active: &ActiveSituation| party.get(active.party?).copied();
    let taken: Vec<Cell> = given.active.iter().filter_map(named).collect();
    let mut free =
        party.iter().copied().filter(|row| board.is(board.member.hp, *row) && !taken.contains(row));
    let leads = given.active.iter().filter_map(|active| named(active).or_else(|| free.next()));
    leads.chain(party.iter().copied()).collect()
}

fn set_party(rules: &Rules, state: &mut State, side: usize, members: impl IntoIterator<Item = Cell>) {
    let row = Board { rules, cells: state }.side_row(side);
    // A list's elements count from 1.
    for (place, member) in (1..).zip(members) {
        rules.battle.side.party.set_at(state, row, place, member);
    }
}
