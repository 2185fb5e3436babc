//! Plays a scenario through the step-by-step battle.

use std::collections::VecDeque;
use std::sync::Arc;

use rulepack_lang::{Luck, Mode, Prng, State, Ty};
use rulepack_pbs::{Diagnostic, Span, Text, text};
use rulepack_rules::Rules;
use rulepack_rules::battle::{Battle, BattleError, Choice, Chooser, Event, Policy, Request};

use super::path::Scene;
use super::{FAILED, Scenario, Step, Verdict};

const USUAL_LUCK: u32 = 500;

struct Player {
    luck: Luck,
    /// The answers to the next requests for a replacement.
    sends: VecDeque<(Span, usize)>,
    /// The state before the last round.
    before: Option<State>,
    verdict: Verdict,
}

impl Scenario {
    /// Plays it. With [`Mode::Explained`], the events also say which handlers ran.
    pub fn play(&self, rules: &Arc<Rules>, mode: Mode) -> Verdict {
        let verdict = Verdict { failures: Vec::new(), battle: None, rounds: Vec::new() };
        let mut player = Player { luck: Luck(USUAL_LUCK), sends: VecDeque::new(), before: None, verdict };
        for (span, step) in &self.steps {
            if step.needs_battle()
                && player.verdict.battle.is_none()
                && let Err(error) = player.open(self, rules, mode)
            {
                player.fail(self.span, error.text());
                return player.verdict;
            }
            if let Err(error) = player.step(*span, step) {
                player.fail(*span, error.text());
                return player.verdict;
            }
        }
        if let Some((span, _)) = player.sends.pop_front() {
            player.fail(
                span,
                text!("the battle never asked for this replacement", "el combate nunca pidió este relevo"),
            );
        }
        player.verdict
    }
}

impl Player {
    fn fail(&mut self, span: Span, message: Text) {
        self.verdict.failures.push(Diagnostic::error(FAILED, span, message));
    }

    fn open(&mut self, scenario: &Scenario, rules: &Arc<Rules>, mode: Mode) -> Result<(), BattleError> {
        let (battle, events) = Battle::start_in(mode, rules.clone(), scenario.setup.clone(), &mut self.luck)?;
        self.verdict.battle = Some(battle);
        self.settle(events)
    }

    /// Answers questions until the round is over.
    fn settle(&mut self, mut events: Vec<Event>) -> Result<(), BattleError> {
        while let Some(battle) = &mut self.verdict.battle
            && let Request::Replacement { position, options } = battle.request()
        {
            let sent = self.sends.pop_front().map(|(_, member)| member);
            let has_skill = battle.setup().sides[position % 2].skill.is_some();
            let by_skill = || Chooser::new(Prng::new(0)).replacement(battle, Policy::Trainer);
            let member =
                if sent.is_none() && has_skill { by_skill() } else { sent.or(options.into_iter().min()) };
            events.extend(battle.replace(member.unwrap_or(0), &mut self.luck)?);
        }
        self.verdict.rounds.push(events);
        Ok(())
    }

    fn step(&mut self, span: Span, step: &Step) -> Result<(), BattleError> {
        match (step, &mut self.verdict.battle) {
            (Step::Luck(luck), _) => self.luck = Luck(*luck),
            (Step::Send(member), _) => self.sends.push_back((span, *member)),
            (Step::Round([own, other]), Some(battle)) => {
                self.before = Some(battle.state().clone());
                let events = battle.submit([own, other], &mut self.luck)?;
                self.settle(events)?;
            }
            (Step::Refuse(position, choice), Some(battle)) => {
                let wrong = match battle.check(*position, choice) {
                    Ok(()) => Some(text!("this choice is legal", "esta elección es válida")),
                    Err(BattleError::Illegal { .. }) => unknown_name(battle.rules(), choice),
                    Err(other) => return Err(other),
                };
                if let Some(message) = wrong {
                    self.fail(span, message);
                }
            }
            (Step::Expect(check), Some(battle)) => {
                let is_over = matches!(battle.request(), Request::Over { .. });
                // Evolutions that are due show only in the state after the battle.
                let may_evolve = is_over && battle.setup().growth.is_some();
                let wound_up = if may_evolve { Some(battle.final_state()?) } else { None };
                let scene = Scene {
                    rules: battle.rules(),
                    now: wound_up.as_ref().unwrap_or(battle.state()),
                    before: self.before.as_ref().unwrap_or(battle.state()),
                };
                let last_round = self.verdict.rounds.last().map(Vec::as_slice).unwrap_or_default();
                if let Err(failure) = check.judge(scene, last_round) {
                    self.fail(span, failure.text());
                }
            }
            (Step::Odds(check), Some(battle)) => {
                if let Some(message) = check.objection(battle)? {
                    self.fail(span, message);
                }
            }
            (_, None) => {}
        }
        Ok(())
    }
}

/// A misspelt choice is refused too, which must not pass for the rule under test.
fn unknown_name(rules: &Rules, choice: &Choice) -> Option<Text> {
    let (kind, id) = match choice {
        Choice::Move { id, .. } | Choice::MoveWith { id, .. } => ("Move", id),
        Choice::Item { id, .. } => ("Item", id),
        _ => return None,
    };
    let ty = Ty::Id(rules.program().kind(kind)?);
    rules.lookup(ty, id).err().map(|error| error.text())
}
