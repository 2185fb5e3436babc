//! The trainer policy's hooks as machine code.
//!
//! - They are compiled apart from the battle's own, when the policy first chooses. So other policies never wait for them.

use std::sync::{Arc, OnceLock};

use rulepack_lang::Profile;

use super::Coach;
use super::thought::Thought;
use crate::Rules;
use crate::battle::back_end::BackEnd;
use crate::battle::board::Board;
use crate::battle::{Pairing, sample};
use crate::rules::SharedProgram;

/// How many pairings are kept for the sample.
const PAIRINGS: usize = 16;

#[derive(Default)]
pub(in crate::battle) struct TrainerCode {
    pairings: Vec<Pairing>,
    back_end: OnceLock<BackEnd>,
}

impl TrainerCode {
    /// Code that will be quickest for battles like these.
    pub fn for_pairings(pairings: &[Pairing]) -> Arc<Self> {
        let step = pairings.len().div_ceil(PAIRINGS).max(1);
        Arc::new(Self {
            pairings: pairings.iter().step_by(step).cloned().collect(),
            back_end: OnceLock::new(),
        })
    }

    /// Counts what the hooks do in the rounds of some sample battles.
    fn profile(&self, rules: &Arc<Rules>) -> Profile {
        let hooks = &rules.battle.trainer;
        let entries = [
            hooks.size_up,
            hooks.choose_instead,
            hooks.score_command,
            hooks.give_up_on_moves,
            hooks.move_weight,
            hooks.choose_replacement,
            rules.battle.hooks.may_use_item,
        ];
        let profile = Profile::new(rules.program(), &entries);
        let blank = rules.program().new_state(&[]);
        let runner = profile.runner(SharedProgram(rules.clone()), blank, Thought::new(rules));
        let mut coach = Coach::new(rules, Box::new(runner));
        sample::each_menu(rules, &self.pairings, |cells, side| {
            let board = Board { rules, cells };
            coach.commands(cells, side, 0);
            coach.replacement(cells, board.battler_at(side), board.party(side));
        });
        profile
    }
}

impl Coach {
    /// A coach on the same kind of back end as this one.
    pub(in crate::battle) fn beside(back_end: &BackEnd) -> Self {
        let rules = &back_end.rules;
        let code = &back_end.trainer;
        let own = code.back_end.get_or_init(|| back_end.for_other_hooks(|| code.profile(rules)));
        Self::new(rules, own.runner(|| Thought::new(rules)))
    }
}
