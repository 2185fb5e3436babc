//! `battle play`: a person plays the first side against a policy.
//!
//! - A [`PlaySession`] is the battle with its dice and the player's bag. [`PlayMenus`] turn typed lines into answers.
//! - [`battle_play`] does a whole visit in one call, for a caller that keeps only the save.

mod bag;
mod buttons;
mod menus;
mod save;
mod session;
mod words;

use indexmap::IndexMap;
use rulepack_rules::battle::{Choice, Gap, Options, Policy, Request, View};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::buttons::{Button, ButtonMenu, ButtonMove};
pub use self::menus::{MenuEntry, MenuEntryKind, MenuReply, PlayMenu, PlayMenus};
pub use self::session::PlaySession;
pub use self::words::MenuWord;
use super::film::Camera;
use super::{Film, WordedEvent};
use crate::Pack;
use crate::query::{Context, QueryError, TeamSource, Terms};

/// A new battle or a saved one, and the player's answers.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct BattlePlayRequest {
    /// Whose team and bag the player takes. The default is the trainer nearest in level to the foe.
    pub player: Option<TeamSource>,
    /// Whom the player faces. The default is the trainer nearest in level to the player.
    pub foe: Option<TeamSource>,
    /// Wild creatures to face in place of a trainer, each written as in a scenario.
    pub wild: Vec<String>,
    /// More items for the bag, each as `ITEM` or `ITEM:N`.
    pub bag: Vec<String>,
    /// How the foe chooses.
    pub policy: Policy,
    /// Decides every roll.
    pub seed: u64,
    /// How the teams meet.
    pub terms: Terms,
    /// A save to go on with. The fields above are then not used.
    pub resume: Option<String>,
    /// Whether to go on with it even if records or rules that it uses have changed.
    pub migrate: bool,
    /// The player's answers, in order. The first that is refused ends the list.
    pub answers: Vec<PlayAnswer>,
    /// Whether the report holds a save.
    pub save: bool,
    /// Whether the report holds a `screen`.
    pub screen: bool,
    /// For the menu of `screen`: the choices that the first slots have made for the coming round.
    pub chosen: Vec<Choice>,
}

impl Default for BattlePlayRequest {
    fn default() -> Self {
        Self {
            player: None,
            foe: None,
            wild: Vec::new(),
            bag: Vec::new(),
            policy: Policy::Greedy,
            seed: 0,
            terms: Terms::default(),
            resume: None,
            migrate: false,
            answers: Vec::new(),
            save: false,
            screen: false,
            chosen: Vec::new(),
        }
    }
}

/// The player's answer to what the battle is waiting for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum PlayAnswer {
    /// A choice for each slot.
    Choices(Vec<Choice>),
    /// The party index of the member that comes in.
    Send(usize),
}

/// What has just happened, and what the player may do now.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct BattlePlayReport {
    /// How many rounds have begun.
    pub round: u32,
    /// Why the last answer was refused.
    pub error: Option<String>,
    /// What the last answer led to, or the opening.
    pub events: Vec<WordedEvent>,
    /// What the battle is waiting for.
    pub next: Request,
    /// What each of the player's slots may choose.
    pub options: Vec<Options>,
    /// How many of each item the player has left.
    pub bag: IndexMap<String, u32>,
    /// How the battle stands.
    pub state: View,
    /// The seed that it began with.
    pub seed: u64,
    /// Whether there are no gaps.
    pub exact: bool,
    /// The effects that it has met and the rules lack.
    pub gaps: Vec<Gap>,
    /// With `save`, what `resume` takes. It is also the text of the file that `battle play --save` writes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub save: Option<String>,
    /// With `screen`, all that a screen needs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub screen: Option<BattleScreen>,
}

/// A battle that is being played, ready to draw.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct BattleScreen {
    /// Everything since the battle began or was resumed.
    pub film: Film,
    /// How many of the request's answers were played.
    pub answered: usize,
    /// What the player can do now, unless the battle is over.
    pub menu: Option<ButtonMenu>,
}

/// Starts or resumes a battle, gives it the answers, and reports the last step.
pub fn battle_play(
    pack: &Pack,
    request: &BattlePlayRequest,
    context: &Context,
) -> Result<BattlePlayReport, QueryError> {
    let rules = pack.playable_rules()?;
    let mut session = match &request.resume {
        Some(saved) => PlaySession::resume(rules, saved, request.migrate)?,
        None => PlaySession::start(rules, request)?,
    };
    let lang = context.lang();
    let mut camera =
        request.screen.then(|| Camera::new(session.battle(), session.events(), session.names(), lang));
    let mut answered = 0;
    let mut refusal = None;
    for answer in &request.answers {
        context.check_cancel()?;
        refusal = session.answer(answer)?;
        if refusal.is_some() {
            break;
        }
        answered += 1;
        if let Some(camera) = &mut camera {
            camera.record(session.battle(), session.events());
        }
    }
    let mut report = session.report(lang);
    if let Some(reason) = refusal {
        report.error = Some(reason.say(lang));
        report.events.clear();
    }
    report.save = request.save.then(|| session.save());
    if let Some(camera) = camera {
        let film = camera.finish(session.battle(), report.state.outcome);
        let menu = (!session.is_over()).then(|| ButtonMenu::new(&session, &request.chosen, lang));
        report.screen = Some(BattleScreen { film, answered, menu: menu.transpose()? });
    }
    Ok(report)
}
