//! `breed odds`: the exact odds of a pair's eggs.

use rulepack_rules::breeding::{BreedingCreature, EggOdds, Player, Want, WantOdds};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::lines::{LineAnswer, LineError};
use super::parent::{GivenCreature, pair};
use crate::Pack;
use crate::json::Line;
use crate::query::{Context, QueryError, creature_words};

/// Two parents.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct BreedOddsRequest {
    /// The parents.
    pub parents: [GivenCreature; 2],
    /// An egg whose chance to give too, as in `gender=f,shiny,perfect=5+`.
    #[serde(default)]
    pub want: Option<String>,
    /// The player's bag and whereabouts.
    #[serde(default)]
    pub player: Player,
    /// Whether the report holds `words`.
    #[serde(default)]
    pub words: bool,
}

impl BreedOddsRequest {
    /// The odds of these parents, for a player with an empty bag.
    pub fn new(parents: [GivenCreature; 2]) -> Self {
        Self { parents, want: None, player: Player::default(), words: false }
    }
}

/// All that there is to say about a pair.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct BreedOddsReport {
    /// The `id` of the line that asked, or null.
    pub id: Value,
    /// How well they get on. It is 0 if they cannot breed.
    pub compatibility: i64,
    /// The chance of an egg at each check, in percent.
    pub egg_chance: i64,
    /// Why they cannot breed, if they cannot.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The steps between checks, if they can breed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub check_steps: Option<i64>,
    /// The odds of each trait, if they can breed.
    #[serde(flatten)]
    pub odds: Option<EggOdds>,
    /// The chance of the egg that was asked about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub want: Option<WantOdds>,
    /// With `words`, the sentences that go with the figures.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub words: Option<BreedOddsWords>,
    /// The parents, with all that the rules filled in.
    #[serde(skip)]
    pub parents: [BreedingCreature; 2],
    /// How they get on, as a sentence.
    #[serde(skip)]
    pub courtship: String,
}

/// A pair's odds in words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct BreedOddsWords {
    /// How they get on.
    pub courtship: String,
    /// For each of `move_origins`, how the egg gets the move.
    pub move_origins: Vec<String>,
}

/// Works out the exact odds of a pair's eggs, or why it has none.
pub fn breed_odds(
    pack: &Pack,
    request: &BreedOddsRequest,
    context: &Context,
) -> Result<BreedOddsReport, QueryError> {
    let rules = pack.playable_rules()?;
    let want = request.want.as_ref().map(|want| Want::parse(rules, want)).transpose()?;
    let mut pairing = pair(rules, &request.parents, &request.player)?;
    let mut report = BreedOddsReport {
        id: Value::Null,
        compatibility: pairing.compatibility(),
        egg_chance: pairing.egg_chance(),
        reason: pairing.reason().map(|reason| reason.say(context.lang())),
        check_steps: None,
        odds: None,
        want: None,
        words: None,
        parents: pairing.parents(),
        courtship: creature_words::courtship(&pairing).say(context.lang()),
    };
    if report.reason.is_none() {
        report.check_steps = Some(pairing.check_steps());
        report.odds = Some(pairing.odds()?);
        if let Some(want) = &want {
            context.check_cancel()?;
            report.want = Some(pairing.odds_of(want)?);
        }
    }
    if request.words {
        let origins = report.odds.iter().flat_map(|odds| &odds.move_origins);
        let move_origins = origins.map(|origin| origin.text.say(context.lang())).collect();
        report.words = Some(BreedOddsWords { courtship: report.courtship.clone(), move_origins });
    }
    Ok(report)
}

/// What the lines of a file of pairs have unless they say otherwise.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PairDefaults {
    /// The player's bag and whereabouts.
    pub player: Option<Player>,
    /// An egg whose chance to give too.
    pub want: Option<String>,
}

/// The odds for one line of a file of pairs. The line may have other keys, which are passed over.
pub fn breed_odds_of_line(
    pack: &Pack,
    line: &Line,
    usual: &PairDefaults,
    context: &Context,
) -> LineAnswer<BreedOddsReport> {
    #[derive(Deserialize)]
    struct Written {
        parents: [GivenCreature; 2],
        player: Option<Player>,
        want: Option<String>,
    }
    let refuse = |cause| LineError::new(line, &cause, context.lang());
    let written: Written = line.read().map_err(|error| refuse(error.text()))?;
    let request = BreedOddsRequest {
        parents: written.parents,
        want: written.want.or_else(|| usual.want.clone()),
        player: written.player.or_else(|| usual.player.clone()).unwrap_or_default(),
        words: false,
    };
    let report = breed_odds(pack, &request, context).map_err(|error| refuse(error.text()))?;
    Ok(BreedOddsReport { id: line.id(), ..report })
}
