//! A battle that holds its own dice, and plays either side or both by a policy.
//!
//! - Between two policies, bout `number` under a seed is the battle that a simulation plays under that number.
//! - A refused order leaves the battle as it was, but a policy may have rolled. Clone the bout first to undo that.

use std::sync::Arc;

use rulepack_lang::{Mode, Prng};
use rulepack_pbs::text;

use super::{
    Battle, BattleError, Choice, Chooser, Event, MAX_ROUNDS, Outcome, Policy, Request, Setup, Simulator,
    Situation, seeded,
};
use crate::{Rules, saves};

/// The dice of a [`Bout`]: those of the battle, and those that its policies choose with.
#[derive(Clone, Debug)]
pub struct BoutDice {
    battle: Prng,
    choosing: Prng,
    is_reseeded: bool,
}

impl BoutDice {
    /// The dice of battle `number` in a simulation with this seed.
    pub fn seeded(seed: u64, number: u64) -> Self {
        let (battle, chooser) = seeded(seed, number);
        Self { battle, choosing: chooser.dice().clone(), is_reseeded: false }
    }

    /// The dice of a battle that is in no simulation: the first two streams of this seed.
    pub fn of_streams(seed: u64) -> Self {
        Self { battle: Prng::stream(seed, 0), choosing: Prng::stream(seed, 1), is_reseeded: false }
    }

    /// Dice that go on from [`battle`](Self::battle) and [`choosing`](Self::choosing), unless either is damaged.
    pub fn from_parts(battle: Prng, choosing: Prng) -> Option<Self> {
        let is_damaged = saves::is_stuck(&battle) || saves::is_stuck(&choosing);
        (!is_damaged).then_some(Self { battle, choosing, is_reseeded: false })
    }

    /// Makes each decision roll dice of its own, which the choosing dice only seed.
    #[must_use]
    pub fn reseeded(self) -> Self {
        Self { is_reseeded: true, ..self }
    }

    /// The battle's dice as they stand.
    pub fn battle(&self) -> &Prng {
        &self.battle
    }

    /// The policies' dice as they stand.
    pub fn choosing(&self) -> &Prng {
        &self.choosing
    }

    fn decide<T>(&mut self, decision: impl FnOnce(&mut Chooser) -> T) -> T {
        if self.is_reseeded {
            return decision(&mut Chooser::new(Prng::new(self.choosing.next_u64())));
        }
        let mut chooser = Chooser::new(self.choosing.clone());
        let decided = decision(&mut chooser);
        self.choosing = chooser.dice().clone();
        decided
    }
}

/// A battle with its dice and its policies.
#[derive(Clone, Debug)]
pub struct Bout {
    battle: Battle,
    dice: BoutDice,
    policies: [Option<Policy>; 2],
    partner_policy: Option<Policy>,
    events: Vec<Event>,
}

impl Bout {
    /// Opens battle `number` under a seed, between two policies.
    pub fn start(
        rules: &Arc<Rules>,
        setup: Setup,
        policies: [Policy; 2],
        seed: u64,
        number: u64,
    ) -> Result<Self, BattleError> {
        Self::start_with(rules, setup, policies.map(Some), BoutDice::seeded(seed, number))
    }

    /// Opens a battle. The caller answers for a side that has no policy.
    pub fn start_with(
        rules: &Arc<Rules>,
        setup: Setup,
        policies: [Option<Policy>; 2],
        dice: BoutDice,
    ) -> Result<Self, BattleError> {
        Self::start_in(Mode::Narrated, rules, setup, None, policies, dice)
    }

    /// As [`start_with`](Self::start_with), with more or fewer events, and from a situation if there is one.
    pub fn start_in(
        mode: Mode,
        rules: &Arc<Rules>,
        setup: Setup,
        situation: Option<&Situation>,
        policies: [Option<Policy>; 2],
        mut dice: BoutDice,
    ) -> Result<Self, BattleError> {
        let (battle, events) = match situation {
            Some(situation) => Battle::start_at(mode, rules.clone(), setup, situation, &mut dice.battle)?,
            None => Battle::start_in(mode, rules.clone(), setup, &mut dice.battle)?,
        };
        let mut bout = Self { battle, dice, policies, partner_policy: None, events };
        bout.send_replacements()?;
        Ok(bout)
    }

    /// Goes on with a battle, such as one that was just resumed. A policy answers at once if it is being asked.
    pub fn join(battle: Battle, policies: [Option<Policy>; 2], dice: BoutDice) -> Result<Self, BattleError> {
        let mut bout = Self { battle, dice, policies, partner_policy: None, events: Vec::new() };
        bout.send_replacements()?;
        Ok(bout)
    }

    /// A copy with the dice of this seed, so that it has a future of its own. A `clone` has the same future.
    ///
    /// The copy has no events yet. If the battle waits in the middle of a round, what has happened stays.
    #[must_use]
    pub fn fork(&self, seed: u64) -> Self {
        let dice = BoutDice { is_reseeded: self.dice.is_reseeded, ..BoutDice::seeded(seed, 0) };
        Self { battle: self.battle.clone(), dice, events: Vec::new(), ..*self }
    }

    /// Changes how much later steps report. [`Mode::Quiet`] reports nothing, and is the fastest.
    pub fn set_mode(&mut self, mode: Mode) {
        self.battle.set_mode(mode);
    }

    /// The battle as it stands.
    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// Its dice as they stand, to save beside the battle.
    pub fn dice(&self) -> &BoutDice {
        &self.dice
    }

    /// What happened in the latest step, or in the opening.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The policy of each side that has one.
    pub fn policies(&self) -> [Option<Policy>; 2] {
        self.policies
    }

    /// From now on, its policies and its quiet steps use the simulator's machine code. See [`Battle::run_on`].
    pub fn run_on(&mut self, simulator: &Simulator) -> Result<(), BattleError> {
        self.battle.run_on(simulator)
    }

    /// Changes who plays each side, from the next step on.
    pub fn set_policies(&mut self, policies: [Option<Policy>; 2]) {
        self.policies = policies;
    }

    /// Lets a policy play the partners of each side that the caller answers for, from the next step on.
    /// That side's choices are then only for the slots of its first trainer.
    pub fn set_partner_policy(&mut self, policy: Option<Policy>) {
        self.partner_policy = policy;
    }

    /// How it ended. As in a simulation, it counts as a draw after [`MAX_ROUNDS`].
    pub fn outcome(&self) -> Option<Outcome> {
        match self.battle.request() {
            Request::Over { outcome } => Some(outcome),
            _ => (self.battle.rounds() >= MAX_ROUNDS).then_some(Outcome::Draw),
        }
    }

    /// Lets the policies play a round. Gives `false`, and does nothing, if the battle has ended.
    pub fn advance(&mut self) -> Result<bool, BattleError> {
        if self.outcome().is_some() {
            return Ok(false);
        }
        self.submit([None, None])?;
        Ok(true)
    }

    /// Plays a round, to its end or to a question for the caller. A side without choices follows its policy.
    pub fn submit(&mut self, choices: [Option<&[Choice]>; 2]) -> Result<(), BattleError> {
        self.battle.expect_choices()?;
        let first = self.choices_of(0, choices[0])?;
        let second = self.choices_of(1, choices[1])?;
        self.events = self.battle.submit([&first, &second], &mut self.dice.battle)?;
        self.send_replacements()
    }

    /// Answers a [`Request::Replacement`] with a party index, or else by the side's policy, and plays on.
    pub fn replace(&mut self, member: Option<usize>) -> Result<(), BattleError> {
        self.events = match member {
            Some(member) => self.battle.replace(member, &mut self.dice.battle)?,
            None => Vec::new(),
        };
        self.send_replacements()
    }

    fn choices_of(&mut self, side: usize, given: Option<&[Choice]>) -> Result<Vec<Choice>, BattleError> {
        match (given, self.policies[side]) {
            (Some(choices), _) => self.with_partners(side, choices),
            (None, Some(policy)) => {
                Ok(self.dice.decide(|chooser| chooser.choices(&self.battle, side, policy)))
            }
            (None, None) => Err(BattleError::invalid(
                format!("choices[{side}]"),
                text!(
                    "this side has no policy; give its choices",
                    "este bando no tiene política; indica sus elecciones"
                ),
            )),
        }
    }

    /// Adds the choices of a side's partners to those of its first trainer, if a policy plays them.
    fn with_partners(&mut self, side: usize, given: &[Choice]) -> Result<Vec<Choice>, BattleError> {
        let has_partners = !self.battle.setup().sides[side].partners.is_empty();
        let Some(policy) = self.partner_policy.filter(|_| has_partners) else { return Ok(given.to_vec()) };
        let is_own = |slot: &usize| self.battle.trainer_at(2 * slot + side) == 0;
        let own_slots = Vec::from_iter((0..self.battle.slots(side)).filter(is_own));
        let wanted = own_slots.len();
        let count = given.len();
        if count != wanted {
            let reason = text!(
                "a policy plays the partners, so give a choice for each slot of the first trainer: {wanted}, not {count}",
                "una política juega por los compañeros, así que da una elección por puesto del primer entrenador: {wanted}, no {count}"
            );
            return Err(BattleError::invalid(format!("choices[{side}]"), reason));
        }
        // Trainers share no member and no option, so the choices of one never rule out those of another.
        let mut choices = self.dice.decide(|chooser| chooser.choices(&self.battle, side, policy));
        for (slot, choice) in own_slots.into_iter().zip(given) {
            choices[slot] = choice.clone();
        }
        Ok(choices)
    }

    /// The policy that chooses for the slot at a position, if any does.
    fn policy_at(&self, position: usize) -> Option<Policy> {
        self.policies[position % 2].or(self.partner_policy.filter(|_| self.battle.trainer_at(position) > 0))
    }

    /// Answers every question that the battle puts to a slot with a policy.
    fn send_replacements(&mut self) -> Result<(), BattleError> {
        while let Request::Replacement { position, .. } = self.battle.request()
            && let Some(policy) = self.policy_at(position)
            && let Some(member) = self.dice.decide(|chooser| chooser.replacement(&self.battle, policy))
        {
            self.events.extend(self.battle.replace(member, &mut self.dice.battle)?);
        }
        Ok(())
    }
}
