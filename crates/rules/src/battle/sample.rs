//! Plays a few short battles on the interpreter, so that the compiler learns which rules run often.
//!
//! The sample decides how fast the machine code is, and nothing else.

use std::borrow::Cow;
use std::sync::Arc;

use rulepack_lang::{Cell, Profile, Runner, World};

use super::arena::Arena;
use super::back_end::BackEnd;
use super::board::Board;
use super::sim::{begin, streams};
use super::{Creature, Pairing, Policy, Setup, Team};
use crate::Rules;
use crate::rules::SharedProgram;

/// Many short battles meet more effects than a few long ones. These take about 30 ms in all.
const BATTLES: usize = 24;
const ROUNDS: u32 = 30;
/// How often the end of each one is appraised.
const APPRAISALS: usize = 8;

/// How many rounds of each battle [`each_menu`] shows.
const MENU_ROUNDS: u32 = 6;

/// The size of a made-up team, and the level of its members.
const PARTY: usize = 6;
const LEVEL: u32 = 50;

/// A profile of battles between some of these pairings, or between made-up teams if there are none.
pub(super) fn profile(rules: &Arc<Rules>, pairings: &[Pairing]) -> Profile {
    let hooks = &rules.battle.hooks;
    let profile = Profile::new(rules.program(), &[hooks.menu, hooks.round, hooks.appraise, hooks.open]);
    let pairings = given_or_made_up(rules, pairings);

    let arena = Arena::new(&BackEnd::interpreted(rules.clone()));
    let mut runner = profile.runner(SharedProgram(rules.clone()), rules.program().new_state(&[]), arena);
    for number in 0..BATTLES {
        let Some(pairing) = pairings.get(number * pairings.len() / BATTLES) else { break };
        begin(&mut runner, pairing, [Policy::Random; 2], streams(0, number as u64));
        runner.world_mut().last_round = ROUNDS;
        // A long battle runs out of PP, which these short ones would never show.
        if number == 0 {
            runner.world_mut().last_round = 1;
            take_all_pp(rules, runner.cells_mut());
        }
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

/// Shows `visit` the state and a side that is to choose, in the first rounds of some such battles.
pub(super) fn each_menu(rules: &Arc<Rules>, pairings: &[Pairing], mut visit: impl FnMut(&[Cell], usize)) {
    let pairings = given_or_made_up(rules, pairings);
    let back_end = BackEnd::interpreted(rules.clone());
    let mut runner = back_end.runner(|| Arena::new(&back_end));
    for (number, pairing) in pairings.iter().cycle().take(BATTLES).enumerate() {
        begin(runner.as_mut(), pairing, [Policy::Random; 2], streams(0, number as u64));
        runner.world_mut().last_round = MENU_ROUNDS;
        loop {
            let (cells, arena) = runner.parts();
            let Some(hook) = arena.next_entry(cells) else { break };
            if runner.call(hook, &[]).is_err() {
                break;
            }
            if runner.world().is_at_menu() {
                visit(runner.cells(), runner.world().rounds as usize % 2);
            }
        }
    }
}

fn given_or_made_up<'a>(rules: &Rules, given: &'a [Pairing]) -> Cow<'a, [Pairing]> {
    if given.is_empty() { made_up_pairings(rules).into() } else { given.into() }
}

fn take_all_pp(rules: &Rules, cells: &mut [Cell]) {
    let known = &rules.battle.known;
    for row in rules.program().rows(cells, known.table).iter() {
        known.pp.set(cells, row, 0);
    }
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
