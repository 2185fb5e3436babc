//! How a thinking policy picks the member to send in.
//!
//! - A round cannot be played on from its middle. So each option is imagined switching in as the round began,
//!   to face whoever is there now.

use rulepack_lang::{Cell, State};

use super::greedy::HASTY;
use super::mind::WORST;
use super::{Commands, Mind, Policy};
use crate::battle::board::Board;
use crate::battle::command::Command;

impl Mind {
    /// Which of `options` should take the place of `battler`. `start` is the state as the round began.
    pub fn replacement(
        &mut self,
        policy: Policy,
        start: &State,
        current: &[Cell],
        battler: Cell,
        options: &[Cell],
    ) -> usize {
        if options.len() < 2 {
            return 0;
        }
        if policy == Policy::Trainer {
            // In the middle of a round, scratch space follows the state.
            return self.coach().replacement(&current[..start.len()], battler, options);
        }
        self.surely(|mind| mind.best_replacement(policy, start, current, battler, options))
    }

    fn best_replacement(
        &mut self,
        policy: Policy,
        start: &State,
        current: &[Cell],
        battler: Cell,
        options: &[Cell],
    ) -> usize {
        let rules = self.rules.clone();
        let then = Board { rules: &rules, cells: start };
        let now = Board { rules: &rules, cells: current };
        let position = now.position(now.get(now.battler.slot, battler));
        let side = position % 2;
        let switch = |member| Command { member, ..Command::of(rules.battle.actions.switch) };
        // A foe that was on the bench as the round began is imagined switching in too.
        let mut foe = Commands::default();
        for (command, battler) in foe.iter_mut().zip(now.battlers(1 - side)) {
            let member = now.get(now.battler.member, battler);
            if then.list(then.side.reserves, then.side_row(1 - side)).contains(&member) {
                *command = switch(member);
            }
        }
        self.rewind(start);
        if policy == Policy::Search {
            self.catch_up(now);
        }
        self.habits.clear();
        self.pausing(|mind, start| {
            let judge = if policy == Policy::Search { Self::prospects } else { Self::exchange };
            let mut best_index = 0;
            let mut best_worth = WORST;
            for (index, &member) in options.iter().enumerate() {
                let mut own = Commands::default();
                own[position / 2] = switch(member);
                mind.trial(start, side, &own, &foe, HASTY[0]);
                if mind.menu().is_none() {
                    continue;
                }
                let worth = mind.pausing(|mind, state| judge(mind, state, side));
                if worth > best_worth {
                    best_index = index;
                    best_worth = worth;
                }
            }
            best_index
        })
    }

    /// Gives the imagined members the HP that they have now. Fainting is the rules' to do, so the fallen keep 1.
    fn catch_up(&mut self, now: Board<'_>) {
        let hp = now.member.hp;
        let cells = self.runner.cells_mut();
        for member in now.rows(now.member.table).iter() {
            if hp.get(cells, member) > 0 {
                hp.set(cells, member, now.get(hp, member).max(1));
            }
        }
    }

    /// What one round is worth in which both sides do their worst.
    fn exchange(&mut self, state: &State, side: usize) -> Cell {
        let own = self.greedy(state, side, HASTY);
        let foe = self.greedy(state, 1 - side, HASTY);
        self.trial(state, side, &own, &foe, HASTY[0])
    }
}
