//! `coverage`: the effects that a game uses and its rules lack, the most used first.

mod survey;

use rulepack_rules::battle::Gap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::survey::Survey;
use super::{Context, QueryError};
use crate::Pack;

/// `coverage` needs nothing but the pack.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CoverageRequest {}

/// What a game's rules lack.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CoverageReport {
    /// By kind, and then the most used first.
    pub gaps: Vec<MissingEffect>,
    /// How much is covered.
    pub totals: CoverageTotals,
}

/// An effect that the rules lack, and all who use it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MissingEffect {
    /// The effect.
    #[serde(flatten)]
    pub gap: Gap,
    /// The file where the game first names it.
    pub file: String,
    /// The line in that file.
    pub line: u32,
    /// A function code of nearly the same name that the rules have.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub similar: Option<String>,
    /// Whether the rules have the effect, and it is the game's files that lack what the effect reads.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub needs_data: bool,
    /// Whether a rule file can name it. The numbered codes of old games cannot be named. JSON has it only if false.
    #[serde(skip_serializing_if = "Clone::clone")]
    pub can_be_header: bool,
    /// The moves that have the function code.
    pub moves: Vec<EffectUser>,
    /// The species that learn such a move, can have the ability, or hold the item in the wild.
    pub species: Vec<EffectUser>,
    /// The trainers whose team or bag has it.
    pub trainers: Vec<EffectUser>,
}

/// A record that uses a missing effect.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct EffectUser {
    /// Its ID.
    pub id: String,
    /// The file of its header.
    pub file: String,
    /// The line of its header.
    pub line: u32,
}

/// How much of a game its rules cover.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CoverageTotals {
    /// The moves.
    pub moves: CoveredShare,
    /// The abilities.
    pub abilities: CoveredShare,
    /// The items.
    pub items: CoveredShare,
    /// The trainers' teams, among those that can be built.
    pub trainers: CoveredShare,
}

/// How many records of one kind lack nothing.
#[derive(Clone, Copy, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CoveredShare {
    /// Those that lack nothing.
    pub covered: usize,
    /// All of them.
    pub total: usize,
}

/// Finds each effect that the rules lack, and who uses it.
pub fn coverage(pack: &Pack, _: &CoverageRequest, context: &Context) -> Result<CoverageReport, QueryError> {
    let mut survey = Survey::new(pack.playable_rules()?, &pack.stack);
    survey.note_moves();
    survey.note_species();
    let trainers = survey.note_trainers(context)?;
    Ok(survey.into_report(trainers))
}
