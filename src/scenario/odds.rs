//! Reads and judges an `Odds` line: how likely the `trainer` policy is to make a choice.

use std::cmp::Ordering;

use rulepack_pbs::{Text, text};
use rulepack_rules::battle::{Battle, BattleError, Choice};

use super::check::OPERATORS;
use super::failure::Failure;
use super::words::Words;
use super::{Parsed, choices, unreadable};

#[derive(Clone, Debug)]
pub(super) struct OddsCheck {
    position: usize,
    choice: Choice,
    orderings: &'static [Ordering],
    percent: u32,
}

impl OddsCheck {
    /// Reads `foe: MOVE >= 50`.
    pub fn read(whole: Words<'_>) -> Parsed<Self> {
        if let Some((slot, rest)) = whole.split_once(":") {
            for (operator, orderings) in OPERATORS {
                let Some((choice, percent)) = rest.split_once(operator) else { continue };
                let position = slot.position()?;
                return Ok(Self {
                    position,
                    choice: choices::choice(choice)?,
                    orderings,
                    percent: percent.number()?,
                });
            }
        }
        Err(unreadable(whole.span, text!("write `foe: choice >= 50`", "escribe `foe: elección >= 50`")))
    }

    /// Why it does not hold, if it does not. A choice that is not legal is an error, so a typo cannot pass.
    pub fn objection(&self, battle: &Battle) -> Result<Option<Text>, BattleError> {
        battle.check(self.position, &self.choice)?;
        let odds = battle.trainer_odds(self.position, &[])?;
        let chance = odds.iter().find(|odds| odds.choice == self.choice).map_or(0.0, |odds| odds.chance);
        let percent = (100.0 * chance).round() as u32;
        let holds = self.orderings.contains(&percent.cmp(&self.percent));
        Ok((!holds).then(|| Failure::DoesNotHold { found: percent.to_string() }.text()))
    }
}
