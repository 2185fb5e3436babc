//! `demo`: a tour of the built-in demo pack, through the queries of the other commands.

use rulepack_pbs::PackSource;
use rulepack_rules::battle::Policy;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    BattleWatchReport, BattleWatchRequest, BreedOddsReport, BreedOddsRequest, CheckReport, CheckRequest,
    Context, QueryError, SampleMatchup, battle_watch, breed_odds, check, troops_sample,
};
use crate::{Loader, Pack, built_in};

pub(crate) const DEMO_PACK: &str = "demo";
/// A mod's `moves.txt`, for the check to find fault with.
const MISTAKES: &str = include_str!("mistakes.txt");
/// Two parents, a line each.
const PARENTS: &str = include_str!("parents.txt");

/// Which tour to give.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct DemoRequest {
    /// Decides who battles, and every roll.
    pub seed: u64,
    /// Rule sets to use in place of the demo's own.
    pub rules: Vec<String>,
}

/// One sample of each thing that rulepack does.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DemoReport {
    /// The check of the demo pack.
    pub check: CheckReport,
    /// The same under a mod that has two mistakes.
    pub check_with_mistakes: CheckReport,
    /// The rest of the tour. It is null if the rules have errors.
    pub played: Option<DemoPlay>,
}

/// The parts of the tour that need working rules.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DemoPlay {
    /// A battle between two trainers.
    pub battle: BattleWatchReport,
    /// Two parents, as `breed odds` takes them.
    pub parents: [&'static str; 2],
    /// The odds of their eggs.
    pub eggs: BreedOddsReport,
    /// A troop and its counter, if the rules give any.
    pub troops: Option<SampleMatchup>,
}

/// Checks the demo pack, and plays a battle, an egg and a fight of troops with it.
pub fn demo(request: &DemoRequest, context: &Context) -> Result<DemoReport, QueryError> {
    let loader = Loader::new().rules(&request.rules);
    // A folder of the same name must not take its place.
    let source = built_in().remove(DEMO_PACK).unwrap_or_else(|| loader.locate(DEMO_PACK));
    let pack = loader.load_source(&source)?;
    let faulty_mod = PackSource::memory("mod", [("PBS/moves.txt", MISTAKES)]);
    let faulty_pack = loader.mods([faulty_mod]).load_source(&source)?;
    Ok(DemoReport {
        check: check(&pack, &CheckRequest::new(), context)?,
        check_with_mistakes: check(&faulty_pack, &CheckRequest::new(), context)?,
        played: if pack.rules.is_some() { Some(play(&pack, request.seed, context)?) } else { None },
    })
}

fn play(pack: &Pack, seed: u64, context: &Context) -> Result<DemoPlay, QueryError> {
    let watch = BattleWatchRequest { seed, policy: [Policy::Trainer; 2], ..BattleWatchRequest::default() };
    let parents = [0, 1].map(|line| PARENTS.lines().nth(line).unwrap_or_default());
    Ok(DemoPlay {
        battle: battle_watch(pack, &watch, context)?,
        parents,
        eggs: breed_odds(pack, &BreedOddsRequest::new(parents.map(Into::into)), context)?,
        troops: troops_sample(pack, context)?,
    })
}
