//! `difficulty`: how hard each trainer is for the teams that a player can have by then.

mod playthrough;
mod report;
mod results;

use std::cmp::Reverse;

use rulepack_base::text;
use rulepack_pbs::{Id, Trainer};
use schemars::JsonSchema;
use serde::Deserialize;

use self::playthrough::Playthrough;
pub use self::report::{
    AssumedPlayer, DifficultyReport, EarlierFight, MemberHarm, OmittedTrainer, PlayerResult, RouteMap,
    SpeciesAnswer, TrainerDifficulty,
};
use super::sharing::{Sharing, foreign_part};
use super::{advance, check_level, thread_count};
use crate::game::Game;
use crate::game::player::{Assumptions, Cast};
pub use crate::game::player::{Omission, Placement};
use crate::lab::Shard;
use crate::lab::difficulty::{Gauntlet, Toll, spikes};
use crate::query::{Context, QueryError};
use crate::{Pack, trainers};

/// By default, about this many teams are shared among the fights.
const TEAM_BUDGET: usize = 12_000;
const FEWEST_TEAMS: usize = 30;
const MOST_TEAMS: usize = 400;
/// In a whole game, the species that answer a trainer are looked for in the spikes, and in at least this many fights.
const FEWEST_STUDIED: usize = 12;
const MOST_STUDIED: usize = 30;

/// Which trainers to measure, and how closely.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct DifficultyRequest {
    /// The trainers, in whose names `*` stands for anything. If there are none, it is the whole game.
    pub trainers: Vec<String>,
    /// Trainers to leave out of the game, named in the same way.
    pub exclude: Vec<String>,
    /// Whether to keep the trainers that no event uses.
    pub keep_unused: bool,
    /// How many teams meet each trainer. The default is from 30 to 400, and fewer the more fights there are.
    pub teams: Option<u32>,
    /// The player's level in every fight, in place of the expected one.
    pub level: Option<u32>,
    /// How many species to list as answers to a trainer. With 0, none are looked for.
    pub answers: u32,
    /// Decides every team, every roll and every choice.
    pub seed: u64,
    /// How many threads to use. The default is one for each core.
    pub threads: Option<usize>,
}

impl Default for DifficultyRequest {
    fn default() -> Self {
        Self {
            trainers: Vec::new(),
            exclude: Vec::new(),
            keep_unused: false,
            teams: None,
            level: None,
            answers: 5,
            seed: 0,
            threads: None,
        }
    }
}

/// Plays plausible teams against the trainers of `pack`, and the same players against those of `old_pack` if there is one.
pub fn difficulty(
    pack: &Pack,
    old_pack: Option<&Pack>,
    request: &DifficultyRequest,
    context: &Context,
) -> Result<DifficultyReport, QueryError> {
    let report = shared(pack, old_pack, request, &mut Sharing::default(), context)?;
    Ok(report.expect("a run that is not shared is played whole"))
}

/// The first stage plays the fights, and the second looks for answers to the hardest.
pub(super) fn shared(
    pack: &Pack,
    old_pack: Option<&Pack>,
    request: &DifficultyRequest,
    sharing: &mut Sharing<'_>,
    context: &Context,
) -> Result<Option<DifficultyReport>, QueryError> {
    let threads = thread_count(request.threads)?;
    check_level(request.level, &pack.data)?;
    if request.teams == Some(0) {
        return Err(QueryError::argument(
            "teams",
            text!("ask for at least one team", "pide al menos un equipo"),
        ));
    }
    let game = Game::read(pack);
    let choice = Choice::new(&game, request)?;
    let assumptions = Assumptions::of(&game)?;
    let old_game = old_pack.map(|old_pack| Game::read_beside(old_pack, &game));
    let before = old_game.as_ref().map(|old_game| {
        // The same settings hold for both, so that only the data differs.
        let old_assumptions = Assumptions::borrowed(old_game, &pack.config);
        Playthrough::new(old_game, old_assumptions, &choice.in_other(&game, old_game), request, None)
    });
    let before = before.transpose()?;
    let now = Playthrough::new(&game, assumptions, &choice, request, before.as_ref())?;
    now.expect_fights()?;

    let fight_count = now.fights.len();
    let shared_out = (TEAM_BUDGET / fight_count).clamp(FEWEST_TEAMS, MOST_TEAMS) as u64;
    let teams = request.teams.map_or(shared_out, u64::from);
    let is_whole_game = choice.named.is_none();
    let fewest_studied = match request.answers {
        0 => 0,
        _ if is_whole_game => FEWEST_STUDIED.min(fight_count),
        _ => fight_count,
    };
    // The spikes are not known yet. So the searches for answers share what the fewest would count for, as fights.
    let search_units = teams * fewest_studied as u64;
    let task = context.task(teams * fight_count as u64 + search_units);

    let battles = 2 * teams * fight_count as u64;
    let lab_for = |edition: &Playthrough| edition.lab(request.seed, battles, threads, context);
    // An engine that only adds up the parts compiles nothing, and one that plays both stages compiles once.
    let mut first_lab = None;
    let play_fights = |shard| {
        let lab = first_lab.insert(lab_for(&now)?);
        let old_lab = before.as_ref().map(lab_for).transpose()?;
        let gauntlet = Gauntlet {
            lab,
            challenges: &now.challenges,
            before: old_lab.as_ref().zip(before.as_ref().map(|old| &old.challenges[..])),
            seed: request.seed,
            teams,
            after_teams: &|count| advance(&task, count),
        };
        let tolls = gauntlet.play(shard);
        context.check_cancel()?;
        Ok(tolls)
    };
    let Some(shards) = sharing.stage(play_fights)? else { return Ok(None) };
    // A part's seal does not cover the maps, which decide the fights too.
    if shards.iter().any(|tolls| tolls.len() != fight_count) {
        return Err(foreign_part());
    }
    let tolls = Toll::of_shards(fight_count, shards);

    let mut report = now.report(before.as_ref(), &tolls, request.seed, teams);
    if is_whole_game {
        let tallies: Vec<_> = report.fights.iter().map(TrainerDifficulty::both_players).collect();
        for (fight, is_spike) in report.fights.iter_mut().zip(spikes(&tallies)) {
            fight.is_spike = is_spike;
        }
    }
    if request.answers == 0 {
        return Ok(Some(report));
    }

    let spike_count = report.fights.iter().filter(|fight| fight.is_spike).count();
    let mut studied = hardest_first(&report.fights);
    studied.truncate(spike_count.min(MOST_STUDIED).max(fewest_studied));
    let look_for_answers = |shard: Shard| {
        let lab = first_lab.map_or_else(|| lab_for(&now), Ok)?;
        let go_on = || advance(&task, 0);
        let mut found = Vec::new();
        for nth in 0..shard.dealt_count(studied.len() as u64) {
            let index = studied[shard.dealt_job(nth) as usize];
            let count = request.answers as usize;
            found.push((
                index,
                now.challenges[index].answers(&lab, &tolls[index], request.seed, count, &go_on),
            ));
            task.advance(search_units.div_ceil(studied.len() as u64))?;
        }
        Ok(found)
    };
    let Some(shards) = sharing.stage(look_for_answers)? else { return Ok(None) };
    for (index, found) in shards.into_iter().flatten() {
        let answers: Option<Vec<_>> = found.iter().map(|duels| now.answer(index, duels)).collect();
        let fight = report.fights.get_mut(index).ok_or_else(foreign_part)?;
        fight.answers = Some(answers.ok_or_else(foreign_part)?);
    }
    Ok(Some(report))
}

/// The places of the fights: the spikes, and then the others by the wins and the members that they cost.
fn hardest_first(fights: &[TrainerDifficulty]) -> Vec<usize> {
    let cost =
        |fight: &TrainerDifficulty| (fight.casual.fainted + fight.careful.fainted) / fight.team_size as f64;
    let mut places: Vec<usize> = (0..fights.len()).collect();
    places.sort_by(|&a, &b| cost(&fights[b]).total_cmp(&cost(&fights[a])));
    places.sort_by_key(|&place| (Reverse(fights[place].is_spike), fights[place].both_players().wins[0]));
    places
}

/// The trainers that a request names.
struct Choice {
    /// There is no list for the whole game.
    named: Option<Vec<Id<Trainer>>>,
    excluded: Vec<Id<Trainer>>,
}

impl Choice {
    fn new(game: &Game, request: &DifficultyRequest) -> Result<Self, QueryError> {
        let mut named = None;
        for name in &request.trainers {
            let found = trainers::matching(game.data, name);
            let found = found.map_err(|error| QueryError::argument("trainers", error.text()))?;
            named.get_or_insert_with(Vec::new).extend(found);
        }
        Ok(Self { named, excluded: Cast::excluded(game.data, &request.exclude)? })
    }

    /// The same trainers in another edition, as far as it has them.
    fn in_other(&self, game: &Game, other: &Game) -> Self {
        let find_all = |ids: &[Id<Trainer>]| {
            ids.iter().filter_map(|&id| other.data.trainers.find(game.data.trainers.key(id))).collect()
        };
        Self { named: self.named.as_deref().map(find_all), excluded: find_all(&self.excluded) }
    }
}
