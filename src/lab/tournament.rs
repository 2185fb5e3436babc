//! A round robin, on one pack or on an old and a new one with the same dice.
//!
//! - A match depends on the seed and the two teams' IDs, never on who else takes part or in what order.
//! - The two teams change sides after each battle.

use rulepack_lang::Prng;
use rulepack_rules::battle::{BattleError, Pairing, Policy, Setup, Team, Worker};

use super::{Change, Lab, Rating, Run, Tally, change, rating};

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
}

/// The battles between two teams.
#[derive(Clone, Debug, PartialEq, Eq)]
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

/// Two teams on one pack, built for each way round.
struct Court<'w> {
    pairings: [Result<Pairing, BattleError>; 2],
    worker: &'w mut Worker,
}

impl Court<'_> {
    fn play(&mut self, policy: Policy, seed: u64, number: u64) -> Run {
        let reversed = number % 2 == 1;
        let pairing = self.pairings[usize::from(reversed)].as_ref().map_err(Clone::clone);
        Run::of(number, pairing.and_then(|it| self.worker.play(it, [policy; 2], seed, number)), reversed)
    }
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
        let count = now.teams.len();
        let mut pairs: Vec<_> = (0..count).flat_map(|a| (a + 1..count).map(move |b| [a, b])).collect();
        pairs.iter_mut().for_each(|pair| pair.sort_by_key(|&team| now.teams[team].0));
        let old = |&(id, _): &(&str, &Team)| Some(before?.teams.iter().find(|team| team.0 == id)?.1);
        let old: Vec<_> = now.teams.iter().map(old).collect();
        let build = |lab: &Lab, [a, b]: [&Team; 2]| {
            [[a, b], [b, a]].map(|teams| Pairing::new(lab.simulator.rules(), &setup(teams)))
        };
        let workers = || (now.lab.simulator.worker(), before.map(|it| (it.lab, it.lab.simulator.worker())));
        let parts =
            now.lab.spread(pairs.len() as u64, workers, |played: &mut Vec<_>, (worker, earlier), job| {
                let teams = pairs[job as usize];
                let seed = seed_of(seed, teams.map(|team| now.teams[team].0));
                let mut court =
                    Court { pairings: build(now.lab, teams.map(|team| now.teams[team].1)), worker };
                let mut old_court = (earlier.as_mut().zip(old[teams[0]].zip(old[teams[1]])))
                    .map(|((lab, worker), (a, b))| Court { pairings: build(lab, [a, b]), worker });
                let (mut run, mut change) = (Run::default(), Change::default());
                for number in 0..battles {
                    let battle = court.play(policy, seed, number);
                    if let Some(court) = &mut old_court {
                        change += Change::of(court.play(policy, seed, number).tally, battle.tally);
                    }
                    run.merge(battle);
                }
                played.push((job, Match { teams, seed, run, change: old_court.map(|_| change) }));
                progress();
            });
        let mut played: Vec<_> = parts.into_iter().flatten().collect();
        played.sort_by_key(|(job, _)| *job);
        Self::of(count, battles, played.into_iter().map(|(_, played)| played).collect())
    }

    fn of(count: usize, battles: u64, mut matches: Vec<Match>) -> Self {
        let (mut records, mut changes) = (vec![Vec::new(); count], vec![None; count]);
        for Match { teams: [a, b], run, change, .. } in &matches {
            records[*a].push((*b, run.tally));
            records[*b].push((*a, run.tally.reversed()));
            if let Some(change) = change {
                *changes[*a].get_or_insert_default() += *change;
                *changes[*b].get_or_insert_default() += change.reversed();
            }
        }
        change::judge(changes.iter_mut().flatten());
        change::judge(matches.iter_mut().filter_map(|played| played.change.as_mut()));
        let standings = rating::fit(&records, battles).into_iter().zip(&records).zip(changes);
        let standings = standings.map(|((rating, record), change)| {
            let mut tally = Tally::default();
            record.iter().for_each(|(_, part)| tally += *part);
            Standing { rating, tally, change }
        });
        Self { standings: standings.collect(), matches }
    }
}

/// A match's seed. It has 32 bits, so that spreadsheets and JavaScript keep it whole.
fn seed_of(seed: u64, ids: [&str; 2]) -> u64 {
    let bytes = ids.into_iter().flat_map(|id| id.bytes().chain([0]));
    bytes.fold(seed, |seed, byte| Prng::stream_seed(seed, byte.into())) >> 32
}
