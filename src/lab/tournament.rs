//! A round robin, on one pack or on an old and a new one with the same dice.
//!
//! - A match depends on the seed and the two teams' IDs, never on who else takes part or in what order.
//! - The two teams change sides after each battle.

use std::ops::ControlFlow;

use rulepack_lang::Prng;
use rulepack_rules::battle::{BattleError, Pairing, Policy, Setup, Team, Worker};
use serde::{Deserialize, Serialize};

use super::{Change, Lab, Plan, Rating, Run, Shard, Tally, change, rating};

/// The teams of one pack by ID, and the lab that has its rules.
#[derive(Clone, Copy)]
pub struct Edition<'a> {
    lab: &'a Lab,
    teams: &'a [(&'a str, &'a Team)],
}

impl<'a> Edition<'a> {
    /// The IDs must all differ.
    pub fn new(lab: &'a Lab, teams: &'a [(&'a str, &'a Team)]) -> Self {
        Self { lab, teams }
    }

    fn id(&self, index: usize) -> &'a str {
        self.teams[index].0
    }

    fn team(&self, id: &str) -> Option<&'a Team> {
        self.teams.iter().find(|(known, _)| *known == id).map(|&(_, team)| team)
    }
}

/// The battles between two teams.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Match {
    /// The teams' indexes. The first has the first side in the even battles, and the second in the odd ones.
    pub teams: [usize; 2],
    /// The seed of its battles.
    pub seed: u64,
    /// What they came to.
    pub run: Run,
    /// How that differs from the old pack, if it has both teams.
    pub change: Option<Change>,
}

/// How a team did against all the others.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// Its strength.
    pub rating: Rating,
    /// Its battles, with the team as the first party.
    pub tally: Tally,
    /// How it did on the old pack, against the teams that both packs have.
    pub change: Option<Change>,
}

/// The results of a round robin.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tournament {
    /// One for each team, in the teams' order.
    pub standings: Vec<Standing>,
    /// One for each two teams.
    pub matches: Vec<Match>,
}

impl Tournament {
    /// Plays `battles` battles between each two teams of `now`, and again on `before` where it has both IDs.
    ///
    /// `setup` sets the terms on which two teams meet. Any thread may call `progress` as a match ends.
    pub fn play(
        now: Edition<'_>,
        before: Option<Edition<'_>>,
        (policy, seed, battles): (Policy, u64, u64),
        setup: impl Fn([&Team; 2]) -> Setup + Sync,
        progress: impl Fn() + Sync,
    ) -> Self {
        let round_robin = RoundRobin {
            now,
            before,
            plan: Plan::new(seed, [policy; 2]),
            battles,
            setup: &setup,
            after_battles: &|_| ControlFlow::Continue(()),
            after_match: &progress,
        };
        Self::of(now.teams.len(), battles, round_robin.play(Shard::WHOLE))
    }

    /// Rates the teams, and judges the changes. The matches may come in any order.
    pub(crate) fn of(team_count: usize, battles: u64, mut matches: Vec<Match>) -> Self {
        matches.sort_by_key(|Match { teams: [first, second], .. }| (*first.min(second), *first.max(second)));
        let mut records = vec![Vec::new(); team_count];
        let mut changes: Vec<Option<Change>> = vec![None; team_count];
        for played in &matches {
            let [first, second] = played.teams;
            records[first].push((second, played.run.tally));
            records[second].push((first, played.run.tally.reversed()));
            if let Some(change) = played.change {
                *changes[first].get_or_insert_default() += change;
                *changes[second].get_or_insert_default() += change.reversed();
            }
        }
        change::judge(changes.iter_mut().flatten());
        change::judge(matches.iter_mut().filter_map(|played| played.change.as_mut()));

        let mut standings = Vec::new();
        for (team, rating) in rating::fit(&records, battles).into_iter().enumerate() {
            let mut tally = Tally::default();
            for &(_, against_one_foe) in &records[team] {
                tally += against_one_foe;
            }
            standings.push(Standing { rating, tally, change: changes[team] });
        }
        Self { standings, matches }
    }
}

/// The matches to play.
pub(crate) struct RoundRobin<'a> {
    pub now: Edition<'a>,
    pub before: Option<Edition<'a>>,
    pub plan: Plan,
    /// How many battles each match has.
    pub battles: u64,
    /// Sets the terms on which two teams meet.
    pub setup: &'a (dyn Fn([&Team; 2]) -> Setup + Sync),
    /// Is told of each few battles that a thread has played. It can stop that thread.
    pub after_battles: &'a (dyn Fn(u64) -> ControlFlow<()> + Sync),
    pub after_match: &'a (dyn Fn() + Sync),
}

/// What one thread plays with.
struct Workers {
    now: Worker,
    before: Option<Worker>,
}

impl RoundRobin<'_> {
    /// The matches that a shard is dealt, in no order. If it is stopped, some are missing.
    pub fn play(&self, shard: Shard) -> Vec<Match> {
        let pairs = self.pairs();
        let new_workers = || Workers {
            now: self.now.lab.simulator.worker(),
            before: self.before.map(|edition| edition.lab.simulator.worker()),
        };
        let play_job = |played: &mut Vec<Match>, workers: &mut Workers, nth: u64| {
            played.push(self.play_match(pairs[shard.dealt_job(nth) as usize], workers)?);
            (self.after_match)();
            ControlFlow::Continue(())
        };
        self.now.lab.spread(shard.dealt_count(pairs.len() as u64), new_workers, play_job).concat()
    }

    /// Each two teams, in the order of their IDs, so that the order of the field cannot change a match.
    fn pairs(&self) -> Vec<[usize; 2]> {
        let count = self.now.teams.len();
        let mut pairs = Vec::new();
        for first in 0..count {
            for second in first + 1..count {
                let mut pair = [first, second];
                pair.sort_by_key(|&team| self.now.id(team));
                pairs.push(pair);
            }
        }
        pairs
    }

    fn play_match(&self, teams: [usize; 2], workers: &mut Workers) -> ControlFlow<(), Match> {
        let ids = teams.map(|team| self.now.id(team));
        let plan = Plan::new(match_seed(self.plan.seed, ids), self.plan.policies);
        let new_teams = teams.map(|team| self.now.teams[team].1);
        let mut new_court = self.court(self.now.lab, new_teams, &mut workers.now);
        let mut old_court = workers.before.as_mut().and_then(|worker| self.old_court(ids, worker));

        let mut run = Run::default();
        let mut change = Change::default();
        let mut start = 0;
        while start < self.battles {
            let end = start.saturating_add(plan.batch_size()).min(self.battles);
            for number in start..end {
                let battle = new_court.play(&plan, number);
                if let Some(old_court) = &mut old_court {
                    change += Change::of(old_court.play(&plan, number).tally, battle.tally);
                }
                run.merge(battle);
            }
            (self.after_battles)(end - start)?;
            start = end;
        }
        ControlFlow::Continue(Match { teams, seed: plan.seed, run, change: old_court.map(|_| change) })
    }

    /// The two teams on the old pack, if it has both.
    fn old_court<'w>(&self, ids: [&str; 2], worker: &'w mut Worker) -> Option<Court<'w>> {
        let before = self.before?;
        let teams = [before.team(ids[0])?, before.team(ids[1])?];
        Some(self.court(before.lab, teams, worker))
    }

    fn court<'w>(&self, lab: &Lab, [first, second]: [&Team; 2], worker: &'w mut Worker) -> Court<'w> {
        let prepare = |teams| Pairing::new(lab.simulator.rules(), &(self.setup)(teams));
        Court { in_order: prepare([first, second]), reversed: prepare([second, first]), worker }
    }
}

/// Two teams on one pack, built for each way round.
struct Court<'w> {
    in_order: Result<Pairing, BattleError>,
    reversed: Result<Pairing, BattleError>,
    worker: &'w mut Worker,
}

impl Court<'_> {
    fn play(&mut self, plan: &Plan, number: u64) -> Run {
        let is_reversed = number % 2 == 1;
        let prepared = if is_reversed { &self.reversed } else { &self.in_order };
        let played = match prepared {
            Ok(battle) => self.worker.play(battle, plan.policies, plan.seed, number),
            Err(error) => Err(error.clone()),
        };
        Run::of(number, played, is_reversed)
    }
}

/// A match's seed. It has 32 bits, so that spreadsheets and JavaScript keep it whole.
fn match_seed(tournament_seed: u64, ids: [&str; 2]) -> u64 {
    ids.into_iter().fold(tournament_seed, named_seed) >> 32
}

/// A seed that depends only on another seed and on a name.
pub(crate) fn named_seed(seed: u64, name: &str) -> u64 {
    // The 0 marks where a name ends, so that `ab` and then `c` differ from `a` and then `bc`.
    name.bytes().chain([0]).fold(seed, |seed, byte| Prng::stream_seed(seed, byte.into()))
}
