//! `daycare walk`: one seeded walk, with each egg collected as it comes.

use rulepack_base::{Lang, text};
use rulepack_rules::Rules;
use rulepack_rules::breeding::{BreedingCreature, BreedingError, DayCare, Player};
use schemars::JsonSchema;
use serde::Deserialize;

use super::action::LEG;
use super::state::{DayCareState, WalkEvent};
use crate::Pack;
use crate::query::breed::GivenCreature;
use crate::query::{Context, QueryError, creature_words};

/// Who to deposit, and how far to walk.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct DaycareWalkRequest {
    /// Who to deposit: at least one.
    pub deposit: Vec<GivenCreature>,
    /// How far to walk, up to 100,000,000.
    #[serde(default = "usual_steps")]
    pub steps: u64,
    /// Whether to leave eggs waiting. Otherwise each is collected while the party has room.
    #[serde(default)]
    pub leave_eggs: bool,
    /// The party.
    #[serde(default)]
    pub party: Vec<GivenCreature>,
    /// The same seed gives the same walk.
    #[serde(default)]
    pub seed: u64,
    /// The player's bag and whereabouts.
    #[serde(default)]
    pub player: Player,
}

fn usual_steps() -> u64 {
    DaycareWalkRequest::USUAL_STEPS
}

impl DaycareWalkRequest {
    /// How far a walk goes unless it is told.
    pub const USUAL_STEPS: u64 = 10_000;

    /// A walk of the usual length with these deposited.
    pub fn new(deposit: Vec<GivenCreature>) -> Self {
        let player = Player::default();
        Self { deposit, steps: Self::USUAL_STEPS, leave_eggs: false, party: Vec::new(), seed: 0, player }
    }

    fn check(&self) -> Result<(), QueryError> {
        if self.deposit.is_empty() {
            let reason = text!("name a creature to deposit", "indica una criatura que dejar en la guardería");
            return Err(QueryError::argument("deposit", reason));
        }
        if self.steps > DayCare::LONGEST_WALK {
            let most = DayCare::LONGEST_WALK;
            let reason =
                text!("walk at most {most} steps at once", "camina como mucho {most} pasos de una vez");
            return Err(QueryError::argument("steps", reason));
        }
        Ok(())
    }
}

/// Deposits, walks, and gives the day care with all that happened.
pub fn daycare_walk(
    pack: &Pack,
    request: &DaycareWalkRequest,
    context: &Context,
) -> Result<DayCareState, QueryError> {
    let rules = pack.playable_rules()?;
    let lang = context.lang();
    request.check()?;
    let mut care = DayCare::new(rules, &request.player, request.seed)?;
    for parent in &request.deposit {
        let member = care.join(&parent.read(rules.data())?)?;
        care.deposit(member)?;
    }
    join_all(&mut care, rules, &request.party)?;

    let task = context.task(request.steps);
    let mut collects = !request.leave_eggs;
    let mut timeline = Vec::new();
    while care.steps() < request.steps {
        let start = care.steps();
        let leg = (request.steps - start).min(LEG);
        let events = care.walk_until(leg, |care| collects && care.egg_waiting())?;
        timeline.extend(WalkEvent::each(&events, lang));
        task.advance(care.steps() - start)?;
        if !collects || !care.egg_waiting() {
            continue;
        }
        match care.collect() {
            Ok(egg) => timeline.push(collected(care.steps(), egg, lang)),
            // Nobody leaves the party on this walk, so no later egg would fit either.
            Err(BreedingError::PartyFull) => {
                collects = false;
                timeline.push(party_full(care.steps(), lang));
            }
            Err(error) => return Err(error.into()),
        }
    }
    Ok(DayCareState::worded(&care, timeline, lang))
}

pub(super) fn join_all(
    care: &mut DayCare,
    rules: &Rules,
    party: &[GivenCreature],
) -> Result<(), BreedingError> {
    for member in party {
        care.join(&member.read(rules.data())?)?;
    }
    Ok(())
}

fn collected(step: u64, egg: BreedingCreature, lang: Lang) -> WalkEvent {
    let shown = creature_words::describe(&egg, lang);
    let text = text!("You collect it: {shown}.", "Lo recoges: {shown}.").say(lang);
    WalkEvent {
        step,
        event: "Collected".into(),
        values: None,
        slot: None,
        member: None,
        egg: Some(egg),
        text,
    }
}

fn party_full(step: u64, lang: Lang) -> WalkEvent {
    let text = text!("The party is full, so it stays there.", "El equipo está lleno, así que se queda allí.");
    WalkEvent {
        step,
        event: "PartyFull".into(),
        values: None,
        slot: None,
        member: None,
        egg: None,
        text: text.say(lang),
    }
}
