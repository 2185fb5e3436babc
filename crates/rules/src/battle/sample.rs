//! Plays a few short battles on the interpreter, so that the compiler learns which rules run often.
//!
//! The sample decides how fast the machine code is, and nothing else.

use std::sync::Arc;

use rulepack_lang::{Profile, Runner};

use super::arena::Arena;
use super::back_end::BackEnd;
use super::board::Board;
use super::sim::streams;
use super::{Creature, Pairing, Policy, Setup, Team};
use crate::Rules;
use crate::rules::SharedProgram;

/// Many short battles meet more effects than a few long ones. These take about 30 ms in all.
const BATTLES: usize = 24;
const ROUNDS: u32 = 30;
/// How often the end of each one is appraised.
const APPRAISALS: usize = 8;

/// The size of a made-up team, and the level of its members.
const PARTY: usize = 6;
const LEVEL: u32 = 50;

/// A profile of battles between some of these pairings, or between made-up teams if there are none.
pub(super) fn profile(rules: &Arc<Rules>, pairings: &[Pairing]) -> Profile {
    let hooks = &rules.battle.hooks;
    let profile = Profile::new(rules.program(), &[hooks.menu, hooks.round, hooks.appraise, hooks.open]);
    let made_up = if pairings.is_empty() { made_up_pairings(rules) } else { Vec::new() };
    let pairings = if pairings.is_empty() { &made_up } else { pairings };

    let arena = Arena::new(&BackEnd::interpreted(rules.clone()));
    let mut runner = profile.runner(SharedProgram(rules.clone()), rules.program().new_state(&[]), arena);
    for number in 0..BATTLES {
        let Some(pairing) = pairings.get(number * pairings.len() / BATTLES) else { break };
        runner.load(pairing.state());
        let arena = runner.world_mut();
        arena.begin(pairing, [Policy::Random; 2], streams(0, number as u64));
        arena.last_round = ROUNDS;
        // A rule that stops has still shown what runs. The real battles will report it.
        let _ = runner.call_each();
        // Policies that think appraise every round that they imagine.
        let side = Board { rules, cells: runner.cells() }.side_row(0);
        for _ in 0..APPRAISALS {
            let _ = runner.call(hooks.appraise, &[side]);
        }
    }
    profile
}

/// Single battles between species from all through the pack, with the moves that they know by level.
fn made_up_pairings(rules: &Rules) -> Vec<Pairing> {
    let all_species = &rules.data().species;
    let ids: Vec<_> = all_species.ids().filter(|&id| all_species[id].form == 0).collect();
    let wanted = BATTLES * 2 * PARTY;
    let mut spread = (0..wanted).filter_map(|place| ids.get(place * ids.len() / wanted));
    let mut next_team = || {
        let party = spread.by_ref().take(PARTY).map(|&id| Creature::new(all_species.key(id), LEVEL));
        Team::new(party)
    };
    let setups = (0..BATTLES).map(|_| Setup::new(next_team(), next_team()));
    setups.filter_map(|setup| Pairing::new(rules, &setup).ok()).collect()
}
