//! Lets a policy answer a step-by-step battle.

use rulepack_lang::{Cell, Prng};

use super::{Mind, Policy, at_random, pick};
use crate::battle::board::Board;
use crate::battle::command::Command;
use crate::battle::{Battle, Choice, Request};

/// An opponent, or both sides of a battle that plays itself. It holds the dice that policies choose with.
#[derive(Clone, Debug)]
pub struct Chooser {
    dice: Prng,
}

impl Chooser {
    /// A chooser that rolls these dice, which must not be the battle's.
    pub fn new(dice: Prng) -> Self {
        Self { dice }
    }

    /// Its dice as they stand, to save beside a battle.
    pub fn dice(&self) -> &Prng {
        &self.dice
    }

    /// A legal choice for each slot of a side, or none if the battle is not asking for choices.
    pub fn choices(&mut self, battle: &Battle, side: usize, policy: Policy) -> Vec<Choice> {
        let board = battle.board();
        if battle.request() != Request::Choices || side > 1 {
            return Vec::new();
        }
        let commands = match policy {
            Policy::Random => at_random(board, side, &mut self.dice),
            _ => with_mind(battle, |mind| mind.commands(policy, &battle.state, side, &mut self.dice)),
        };
        commands[..board.slots(side).len()].iter().map(|&command| board.choice(command)).collect()
    }

    /// The party index to send in, if the battle is asking for one.
    pub fn replacement(&mut self, battle: &Battle, policy: Policy) -> Option<usize> {
        let waiting = battle.waiting.as_deref()?;
        let board = battle.board();
        let Request::Replacement { position, options } = &waiting.request else { return None };
        let party = board.party(position % 2);
        let members: Vec<Cell> = options.iter().filter_map(|&index| party.get(index).copied()).collect();
        let battler = board.battler_at(*position);
        let index = match policy {
            Policy::Random => pick(&mut self.dice, options.len()),
            // In the opening there is no earlier round to imagine from.
            Policy::Greedy | Policy::Search if battle.rounds == 0 => 0,
            _ => with_mind(battle, |mind| {
                mind.replacement(policy, &waiting.checkpoint, &battle.state, battler, &members)
            }),
        };
        options.get(index).copied()
    }
}

fn with_mind<T>(battle: &Battle, think: impl FnOnce(&mut Mind) -> T) -> T {
    match &battle.pool {
        Some(pool) => pool.with_mind(think),
        None => think(&mut Mind::interpreted(&battle.rules)),
    }
}

impl Board<'_> {
    pub(super) fn choice(self, command: Command) -> Choice {
        let target = (command.target != 0).then(|| self.position(command.target));
        if let Some(id) = self.id_name(self.command.item, command.item) {
            let on = self.member_ref(command.member).map(|member| member.index);
            return Choice::Item { id, on, on_move: self.name(self.known.id, command.known), target };
        }
        match (self.member_ref(command.member), self.name(self.known.id, command.known)) {
            (Some(member), _) => Choice::Switch(member.index),
            (None, Some(id)) => {
                Choice::fight_with(id, target, self.option(command.option).map(|option| option.name.as_str()))
            }
            (None, None) => Choice::Auto,
        }
    }
}
