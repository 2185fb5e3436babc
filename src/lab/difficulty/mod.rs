//! Plays drawn teams against a game's trainers, and against each other.
//!
//! - Every sum is of whole numbers, so it does not depend on the threads.

mod challenge;
mod duels;
mod ranking;
mod spikes;

use rulepack_rules::battle::{MemberView, Policy, Team};

pub(crate) use self::challenge::{Challenge, Gauntlet, Toll};
pub(crate) use self::duels::Duels;
pub(crate) use self::ranking::{Subject, Trials};
pub(crate) use self::spikes::spikes;
use super::Plan;
use crate::game::player::Member;

/// A member's full HP, in the units that are added up.
const FULL_HP: u64 = 1000;

/// How both sides choose. Each does so at the skill of its own team.
pub(crate) fn plan(seed: u64) -> Plan {
    Plan::new(seed, [Policy::Trainer; 2])
}

/// A player's team, with its skill and the IDs of the items in its bag.
fn player_team(members: &[Member], skill: u32, items: Vec<String>) -> Team {
    let mut team = Team::new(members.iter().map(|member| member.creature.clone()));
    team.skill = Some(skill);
    team.items = items;
    team
}

/// A member's HP, where [`FULL_HP`] is all of it.
fn hp_share(member: &MemberView) -> u64 {
    member.hp.max(0) as u64 * FULL_HP / member.max_hp.max(1) as u64
}
