//! `rank`: what each species, move and ability adds to a team's win rate.

use std::collections::BTreeSet;

use rulepack_base::text;
use rulepack_rules::Rules;
use rulepack_rules::battle::{Gap, Pairing};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{advance, check_battles, check_level, thread_count};
use crate::Pack;
use crate::game::Game;
use crate::game::player::{Assumptions, Cast, Route, Supply, TrainerLevels};
use crate::game::record::{Kind, Record};
use crate::inspect::find_table;
use crate::lab::difficulty::{Subject, Trials, plan};
use crate::lab::{Change, Lab, Stopped, Tally};
use crate::query::{Context, QueryError, RecordLabel};

/// The version of the report's JSON.
const FORMAT: u32 = 1;
/// How many battles show the compiler what the rest are like.
const SAMPLE: u64 = 24;
const SUBJECTS: [(Kind, Subject); 3] =
    [(Kind::Species, Subject::Species), (Kind::Move, Subject::Moves), (Kind::Ability, Subject::Abilities)];

/// What to rank, and in what battles.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct RankRequest {
    /// Only these of `species`, `moves` and `abilities`. If it is empty, all three.
    pub only: Vec<String>,
    /// How many battles to play for each of those.
    pub battles: u32,
    /// The level of every member. The default is the player's at the game's last fight.
    pub level: Option<u32>,
    /// How many members a team has.
    pub members: u32,
    /// Whether to take in the species and the machines that a player cannot get.
    pub everything: bool,
    /// Decides every team, every roll and every choice.
    pub seed: u64,
    /// How many threads to use. The default is one for each core.
    pub threads: Option<usize>,
}

impl Default for RankRequest {
    fn default() -> Self {
        Self {
            only: Vec::new(),
            battles: 40_000,
            level: None,
            members: 3,
            everything: false,
            seed: 0,
            threads: None,
        }
    }
}

/// What things add to a team's win rate.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RankReport {
    /// The version of this format.
    pub format: u32,
    /// The request's seed.
    pub seed: u64,
    /// How many battles were played for each ranking.
    pub battles: u32,
    /// The level of every member.
    pub level: u32,
    /// How many members a team had.
    pub members: u32,
    /// How many species the teams were drawn from.
    pub species_count: usize,
    /// One for each kind that was asked for.
    pub rankings: Vec<Ranking>,
    /// The effects that any team brought and the rules lack, and the settings that the rules do not follow.
    pub gaps: BTreeSet<Gap>,
}

/// The records of one kind.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Ranking {
    /// `species`, `moves` or `abilities`.
    pub table: &'static str,
    /// Those that decided battles were played with, the most useful first.
    pub records: Vec<RankedRecord>,
    /// The battles that a faulty rule stopped. They count for nobody.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Stopped>,
}

/// What one species, move or ability adds.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RankedRecord {
    /// Its ID.
    pub id: String,
    /// Its name.
    pub name: String,
    /// The win rate of the side that has more of it, less a half. So it is from -0.5 to 0.5.
    pub gain: f64,
    /// Wilson's 95% interval for that gain.
    pub interval: [f64; 2],
    /// How many battles that is measured on. Draws are not counted.
    pub battles: u64,
    /// Whether luck is an unlikely cause of the gain, given how many records were looked at.
    pub beyond_noise: bool,
    /// Whether the rules have its effect. It is always true of a species.
    pub exact: bool,
}

/// Ranks species, moves and abilities by battles between random teams. Progress counts battles.
pub fn rank(pack: &Pack, request: &RankRequest, context: &Context) -> Result<RankReport, QueryError> {
    let rules = pack.playable_rules()?;
    let threads = thread_count(request.threads)?;
    let subjects = request.subjects()?;
    request.check(pack)?;

    let game = Game::read(pack);
    let assumptions = Assumptions::of(&game)?;
    let cast = Cast::new(&game, &assumptions, &[]);
    let route = Route::new(&game, &assumptions, &cast, &[], &TrainerLevels::new());
    let last_level = route.fights.last().map(|fight| fight.player_level);
    let level = request.level.or(last_level).unwrap_or(pack.data.limits.max_level.div_ceil(2));
    let roster = Supply::new(&game, &assumptions, &route)?.roster(level, request.everything);
    if roster.is_empty() {
        let reason = text!(
            "a player can get no species by level {level}; raise `--level`, or give `--everything`",
            "el jugador no consigue ninguna especie hasta el nivel {level}; sube `--level` o indica `--everything`"
        );
        return Err(QueryError::argument("level", reason));
    }

    let members = request.members as usize;
    let skill = assumptions.careful.skill;
    let trials = Trials { data: game.data, roster: &roster, level, members, skill, seed: request.seed };
    let total = u64::from(request.battles) * subjects.len() as u64;
    let task = context.task(total);
    let setups = (0..SAMPLE).map(|number| trials.setup(&trials.draw(Subject::Species, number)));
    let sample: Vec<_> = setups.filter_map(|setup| Pairing::new(rules, &setup).ok()).collect();
    let lab = Lab::suited_on(context.engine(), rules.clone(), &sample, &plan(request.seed), total, threads);

    let mut rankings = Vec::new();
    let mut gaps = BTreeSet::new();
    for (kind, subject) in subjects {
        let findings = trials.play(&lab, subject, request.battles.into(), &|count| advance(&task, count));
        context.check_cancel()?;
        let mut records = Vec::new();
        for (&record, split) in findings.splits.iter().filter(|(_, split)| split.is_felt()) {
            let exact = is_exact(record, rules, &findings.gaps);
            records.push(RankedRecord::new(game.label(record), split, exact));
        }
        records.sort_by(|a, b| b.gain.total_cmp(&a.gain));
        rankings.push(Ranking { table: kind.table(), records, stopped: findings.run.stopped });
        gaps.extend(findings.gaps);
    }
    Ok(RankReport {
        format: FORMAT,
        seed: request.seed,
        battles: request.battles,
        level,
        members: request.members,
        species_count: roster.len(),
        rankings,
        gaps,
    })
}

fn is_exact(record: Record, rules: &Rules, gaps: &BTreeSet<Gap>) -> bool {
    match record.kind {
        Kind::Move => Gap::of_move(rules, record.typed()).is_none(),
        Kind::Ability => !gaps.contains(&Gap::Ability(record.id(rules.data()).to_owned())),
        _ => true,
    }
}

impl RankRequest {
    fn check(&self, pack: &Pack) -> Result<(), QueryError> {
        check_battles(self.battles.into())?;
        check_level(self.level, &pack.data)?;
        let most = pack.data.limits.max_party;
        if !(1..=most).contains(&self.members) {
            let reason =
                text!("a team has from 1 to {most} members", "un equipo tiene de 1 a {most} miembros");
            return Err(QueryError::argument("members", reason));
        }
        Ok(())
    }

    fn subjects(&self) -> Result<Vec<(Kind, Subject)>, QueryError> {
        let mut asked = Vec::new();
        for word in &self.only {
            let table = find_table(word).ok();
            let Some(&(kind, _)) = SUBJECTS.iter().find(|(kind, _)| Some(kind.table()) == table) else {
                let reason = text!(
                    "`{word}` cannot be ranked; use `species`, `moves` or `abilities`",
                    "`{word}` no se puede clasificar; usa `species`, `moves` o `abilities`"
                );
                return Err(QueryError::argument("only", reason));
            };
            asked.push(kind);
        }
        Ok(SUBJECTS.into_iter().filter(|(kind, _)| asked.is_empty() || asked.contains(kind)).collect())
    }
}

impl RankedRecord {
    fn new(label: RecordLabel, split: &Change, exact: bool) -> Self {
        let battles = split.better + split.worse;
        let tally = Tally { battles, wins: [split.better, split.worse], ..Tally::default() };
        Self {
            id: label.id,
            name: label.name,
            gain: tally.win_rate(0) - 0.5,
            interval: tally.interval(0).map(|end| end - 0.5),
            battles,
            beyond_noise: split.beyond_noise,
            exact,
        }
    }
}
