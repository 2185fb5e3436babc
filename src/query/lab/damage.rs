//! `damage`: the exact range of one use of a move, and its chance to knock out.

use indexmap::IndexMap;
use rulepack_base::{Lang, text};
use rulepack_rules::battle::{BattleError, Blow, Creature, Damage, Factor, Gap, Trial};
use rulepack_rules::{Rules, notation};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::DamageSummary;
use crate::Pack;
use crate::query::{Context, QueryError, WordedEvent, worded};
use crate::render::narrate;

/// An attacker, a move and a defender, and the conditions in which they meet.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct DamageRequest {
    /// A species, or a creature on one line: `SPECIES, level 30, item ITEM, evs 252`.
    pub attacker: String,
    /// The move's ID or name. The attacker need not know it.
    pub r#move: String,
    /// A species or a creature, as for the attacker.
    pub defender: String,
    /// The weather before either comes in.
    pub weather: Option<String>,
    /// The terrain before either comes in.
    pub terrain: Option<String>,
    /// The attacker's stages, by stat.
    #[serde(default)]
    pub attacker_stages: IndexMap<String, i64>,
    /// The defender's stages, by stat.
    #[serde(default)]
    pub defender_stages: IndexMap<String, i64>,
    /// Moves that the attacker uses first.
    #[serde(default)]
    pub attacker_used: Vec<String>,
    /// Moves that the defender uses first.
    #[serde(default)]
    pub defender_used: Vec<String>,
    /// An option of the pack that the attacker takes, such as `mega`.
    pub attacker_option: Option<String>,
    /// An option that the defender takes.
    pub defender_option: Option<String>,
    /// The `BattleRule` IDs in force.
    #[serde(default)]
    pub battle_rules: Vec<String>,
    /// Whether the defender has a copy of itself as an ally.
    #[serde(default)]
    pub double: bool,
    /// Whether the defender has already had its turn.
    #[serde(default)]
    pub second: bool,
    /// Whether to give each multiplier of the strongest hit that is not critical.
    #[serde(default)]
    pub explain: bool,
    /// With `explain`, whether to explain the strongest critical hit instead.
    #[serde(default)]
    pub critical: bool,
    /// The most paths of the dice to follow before giving up.
    pub max_paths: Option<u64>,
}

/// The result of one use of a move. Each chance is from 0 to 1.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DamageReport {
    /// The move's ID.
    pub r#move: String,
    /// The defender's HP before the move.
    pub hp: i64,
    /// The defender's full HP.
    pub max_hp: i64,
    /// The chance that the defender faints.
    pub knockout: f64,
    /// The chance that the move misses.
    pub miss: f64,
    /// The chance that it does no damage, without missing.
    pub no_damage: f64,
    /// The hits that are not critical, if there can be any.
    pub normal: Option<DamageRange>,
    /// The critical hits, if there can be any.
    pub critical: Option<DamageRange>,
    /// Every way in which the move can end, by rising damage.
    pub blows: Vec<Blow>,
    /// Whether `gaps` is empty.
    pub exact: bool,
    /// The effects that the two bring and the rules lack.
    pub gaps: Vec<Gap>,
    /// How one outcome came about. It is there with `explain`, and when no hit can land.
    pub explanation: Option<DamageExplanation>,
    /// The same results, grouped and named for people.
    #[serde(skip)]
    pub summary: DamageSummary,
}

/// The damage of some of the hits that land.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DamageRange {
    /// The least damage.
    pub min: i64,
    /// The most damage.
    pub max: i64,
    /// The chance of such a hit.
    pub chance: f64,
    /// The chance that the defender faints, given such a hit.
    pub knockout: f64,
}

impl DamageRange {
    pub(super) fn of(damage: &Damage, test: impl Fn(&Blow) -> bool) -> Option<Self> {
        let (min, max) = damage.range(&test)?;
        let lands = |outcome: &Blow| outcome.hits > 0 && test(outcome);
        let chance = damage.chance(lands);
        let knockout = damage.chance(|outcome| lands(outcome) && outcome.hp_left == 0) / chance;
        Some(Self { min, max, chance, knockout })
    }
}

/// How one outcome came about.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DamageExplanation {
    /// The outcome.
    pub blow: Blow,
    /// For each strike, the numbers that went into its damage. The last is the result.
    pub strikes: Vec<Vec<Factor>>,
    /// What happened.
    pub events: Vec<WordedEvent>,
    /// What a spectator reads of those events.
    #[serde(skip)]
    pub story: Vec<String>,
}

/// Follows every path of the dice through one use of a move.
pub fn damage(pack: &Pack, request: &DamageRequest, context: &Context) -> Result<DamageReport, QueryError> {
    let rules = pack.playable_rules()?;
    let trial = trial(request, rules)?;
    let damage = trial.run(rules).map_err(in_terms_of_request)?;
    let defender = &damage.battle.view().sides[1].party[0];
    Ok(DamageReport {
        r#move: trial.r#move.clone(),
        hp: defender.hp,
        max_hp: defender.max_hp,
        knockout: damage.chance(|outcome| outcome.hp_left == 0),
        miss: damage.chance(|outcome| outcome.hits == 0 && outcome.missed),
        no_damage: damage.chance(|outcome| outcome.hits == 0 && !outcome.missed),
        normal: DamageRange::of(&damage, |outcome| !outcome.critical),
        critical: DamageRange::of(&damage, |outcome| outcome.critical),
        exact: damage.battle.gaps().is_empty(),
        gaps: damage.battle.gaps().to_vec(),
        explanation: explanation(request, &damage, context.lang())?,
        summary: DamageSummary::new(&trial, &damage, context.lang()),
        blows: damage.blows,
    })
}

fn trial(request: &DamageRequest, rules: &Rules) -> Result<Trial, QueryError> {
    let data = rules.data();
    let attacker = creature("attacker", &request.attacker, rules)?;
    let defender = creature("defender", &request.defender, rules)?;
    let move_ids = |typed: &[String]| typed.iter().map(|name| notation::move_id(name, data)).collect();
    let mut trial = Trial::new(attacker, notation::move_id(&request.r#move, data), defender);
    trial.sides[0].stages = request.attacker_stages.clone();
    trial.sides[1].stages = request.defender_stages.clone();
    trial.sides[0].used = move_ids(&request.attacker_used);
    trial.sides[1].used = move_ids(&request.defender_used);
    trial.sides[0].option = request.attacker_option.clone();
    trial.sides[1].option = request.defender_option.clone();
    trial.battle_rules = request.battle_rules.clone();
    trial.weather = request.weather.clone();
    trial.terrain = request.terrain.clone();
    trial.double = request.double;
    trial.second = request.second;
    if let Some(max_paths) = request.max_paths {
        trial.max_paths = max_paths;
    }
    Ok(trial)
}

fn creature(argument: &'static str, typed: &str, rules: &Rules) -> Result<Creature, QueryError> {
    notation::for_battle_under(typed, rules, &mut |_, _| {}).map_err(|error| {
        let reason = error.text();
        QueryError::argument(argument, text!("in `{typed}`: {reason}", "en `{typed}`: {reason}"; reason))
    })
}

/// A battle's errors name a place in its setup. This names the attacker or the defender instead.
fn in_terms_of_request(error: BattleError) -> QueryError {
    let (BattleError::Invalid { place, reason } | BattleError::UnknownKey { place, reason }) = error else {
        return error.into();
    };
    match place.split('.').next().unwrap_or_default() {
        "sides[0]" => {
            QueryError::argument("attacker", text!("the attacker: {reason}", "el atacante: {reason}"; reason))
        }
        "sides[1]" => {
            QueryError::argument("defender", text!("the defender: {reason}", "el defensor: {reason}"; reason))
        }
        "weather" => QueryError::argument("weather", reason),
        "terrain" => QueryError::argument("terrain", reason),
        "rules" => QueryError::argument("battle_rules", reason),
        "stages" => QueryError::argument("stages", reason),
        _ => QueryError::argument("move", reason),
    }
}

fn explanation(
    request: &DamageRequest,
    damage: &Damage,
    lang: Lang,
) -> Result<Option<DamageExplanation>, BattleError> {
    // Best is an outcome that lands, then one of the kind that was asked for, and then the strongest.
    let rank = |outcome: &&Blow| {
        (outcome.hits > 0, outcome.critical == request.critical, outcome.damage, !outcome.missed)
    };
    let Some(best) = damage.blows.iter().max_by_key(rank) else { return Ok(None) };
    // When nothing lands, the story of the attempt is the answer, so it is given without being asked for.
    if !request.explain && best.hits > 0 {
        return Ok(None);
    }
    let explained = damage.explain(best)?;
    Ok(Some(DamageExplanation {
        blow: best.clone(),
        events: worded(&damage.battle, &explained.events, lang),
        story: narrate::story(&damage.battle, &explained.events, lang),
        strikes: explained.strikes,
    }))
}
