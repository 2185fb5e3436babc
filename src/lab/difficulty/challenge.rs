//! Many players' teams against each trainer, on one pack or on an old and a new one with the same players and dice.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use rulepack_lang::Prng;
use rulepack_pbs::Data;
use rulepack_rules::battle::{BattleError, Gap, Outcome, Pairing, Setup, Team, View, Worker};
use serde::{Deserialize, Serialize};

use super::{hp_share, plan, player_team};
use crate::game::player::{Member, Stock, Style};
use crate::lab::{Change, Lab, Run, Shard, Tally, change, named_seed};

/// How many teams a thread takes at a time.
const BATCH: u64 = 4;

/// One trainer, and what a player can bring against it.
pub(crate) struct Challenge {
    /// The trainer's ID, which decides the dice.
    pub id: String,
    pub foe: Team,
    /// The slots on each side.
    pub size: u32,
    pub stock: Stock,
    /// The casual player, and the careful one.
    pub styles: [Style; 2],
}

impl Challenge {
    /// The team of the player with this number.
    pub fn team(&self, data: &Data, seed: u64, number: u64) -> Vec<Member> {
        self.stock.team(data, Prng::stream_seed(seed, number))
    }

    pub fn setup(&self, data: &Data, members: &[Member], style: Style) -> Setup {
        let medicine = self.stock.medicine.map(|item| data.items.key(item).to_owned());
        let bag = medicine.map_or(Vec::new(), |item| vec![item; style.items as usize]);
        let mut setup = Setup::new(player_team(members, style.skill, bag), self.foe.clone());
        setup.size = self.size as usize;
        setup
    }
}

/// What one member of a trainer's team did to the players' teams.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Harm {
    /// The HP that they lost while it was on the field, as shares of a member's.
    pub hp: u64,
    pub knockouts: u64,
}

/// What the battles against one trainer came to. Each pair is for the casual player and the careful one.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Toll {
    pub runs: [Run; 2],
    /// The players' members that had fainted at the end.
    pub fainted: [u64; 2],
    /// How the battles differ from those on the old pack.
    pub changes: [Change; 2],
    /// One for each of the trainer's members.
    pub harm: Vec<Harm>,
    /// The missing effects that either side brought.
    pub gaps: BTreeSet<Gap>,
}

impl Toll {
    /// For each of `count` challenges, the sum of its tolls in these lists.
    fn add_up(count: usize, lists: Vec<Vec<Self>>) -> Vec<Self> {
        let mut sums = vec![Self::default(); count];
        for list in lists {
            for (sum, toll) in sums.iter_mut().zip(list) {
                sum.merge(toll);
            }
        }
        sums
    }

    /// One toll for each of `count` challenges, from what every shard played, with the changes judged.
    pub fn of_shards(count: usize, shards: Vec<Vec<Self>>) -> Vec<Self> {
        let mut tolls = Self::add_up(count, shards);
        change::judge(tolls.iter_mut().flat_map(|toll| &mut toll.changes));
        tolls
    }

    fn merge(&mut self, other: Self) {
        for (player, run) in other.runs.into_iter().enumerate() {
            self.runs[player].merge(run);
            self.fainted[player] += other.fainted[player];
            self.changes[player] += other.changes[player];
        }
        self.harm.resize(self.harm.len().max(other.harm.len()), Harm::default());
        for (sum, harm) in self.harm.iter_mut().zip(other.harm) {
            sum.hp += harm.hp;
            sum.knockouts += harm.knockouts;
        }
        self.gaps.extend(other.gaps);
    }

    /// Lays each round's losses on the members that faced the player at its start.
    fn add_harm(&mut self, views: &[View]) {
        for [before, after] in views.array_windows() {
            let mut hp_lost = 0;
            let mut knockouts = 0;
            for (was, is) in before.sides[0].party.iter().zip(&after.sides[0].party) {
                hp_lost += hp_share(was).saturating_sub(hp_share(is));
                knockouts += u64::from(was.hp > 0 && is.hp == 0);
            }
            let foes = &before.sides[1];
            self.harm.resize(foes.party.len(), Harm::default());
            let on_field: Vec<usize> = foes.active.iter().flatten().map(|active| active.party).collect();
            for &member in &on_field {
                self.harm[member].hp += hp_lost / on_field.len() as u64;
                self.harm[member].knockouts += knockouts * Self::KNOCKOUT / on_field.len() as u64;
            }
        }
    }

    /// One knockout in [`Harm`], so that two or three members can share it.
    pub const KNOCKOUT: u64 = 6;
}

/// The battles to play.
pub(crate) struct Gauntlet<'a> {
    pub lab: &'a Lab,
    pub challenges: &'a [Challenge],
    /// The lab of the old pack, and its challenges.
    pub before: Option<(&'a Lab, &'a [Challenge])>,
    pub seed: u64,
    /// How many teams meet each trainer.
    pub teams: u64,
    /// Is told of each few teams that a thread has played. It can stop that thread.
    pub after_teams: &'a (dyn Fn(u64) -> ControlFlow<()> + Sync),
}

/// One thread's worker, and the lab that made it.
struct Bench<'a> {
    lab: &'a Lab,
    worker: Worker,
}

impl Gauntlet<'_> {
    /// For each challenge, the toll of the teams that a shard is dealt.
    pub fn play(&self, shard: Shard) -> Vec<Toll> {
        let batches = self.teams.div_ceil(BATCH);
        let new_benches = || (Bench::new(self.lab), self.before.map(|(lab, _)| Bench::new(lab)));
        let play_job = |tolls: &mut Vec<Toll>, benches: &mut (Bench, Option<Bench>), nth: u64| {
            let job = shard.dealt_job(nth);
            tolls.resize(self.challenges.len(), Toll::default());
            let index = (job / batches) as usize;
            let start = job % batches * BATCH;
            let end = (start + BATCH).min(self.teams);
            let (new_bench, old_bench) = benches;
            for number in start..end {
                tolls[index].merge(self.play_team(&self.challenges[index], number, new_bench, old_bench));
            }
            (self.after_teams)(end - start)
        };

        let job_count = shard.dealt_count(batches * self.challenges.len() as u64);
        Toll::add_up(self.challenges.len(), self.lab.spread(job_count, new_benches, play_job))
    }

    fn play_team(
        &self,
        challenge: &Challenge,
        number: u64,
        bench: &mut Bench,
        old: &mut Option<Bench>,
    ) -> Toll {
        let mut toll = bench.play(challenge, self.seed, number);
        if let (Some(old_bench), Some((_, old_challenges))) = (old, self.before)
            && let Some(old_challenge) = old_challenges.iter().find(|it| it.id == challenge.id)
        {
            let old_toll = old_bench.play(old_challenge, self.seed, number);
            toll.changes =
                [0, 1].map(|player| Change::of(old_toll.runs[player].tally, toll.runs[player].tally));
        }
        toll
    }
}

impl<'a> Bench<'a> {
    fn new(lab: &'a Lab) -> Self {
        Self { lab, worker: lab.simulator.worker() }
    }

    /// One team's two battles: in casual hands, and in careful ones.
    fn play(&mut self, challenge: &Challenge, seed: u64, number: u64) -> Toll {
        let rules = self.lab.simulator.rules();
        let members = challenge.team(rules.data(), seed, number);
        let plan = plan(named_seed(seed, &challenge.id));
        let mut toll = Toll::default();
        for (player, &style) in challenge.styles.iter().enumerate() {
            let mut trace = || -> Result<Vec<View>, BattleError> {
                let pairing = Pairing::new(rules, &challenge.setup(rules.data(), &members, style))?;
                toll.gaps.extend(pairing.gaps().iter().cloned());
                self.worker.trace(&pairing, plan.policies, plan.seed, number)
            };
            let views = match trace() {
                Ok(views) => views,
                Err(error) => {
                    toll.runs[player] = Run::of(number, Err(error), false);
                    continue;
                }
            };
            let Some(end) = views.last() else { continue };
            // The first view is that of the opening, which is no round.
            let rounds = views.len() as u64 - 1;
            toll.runs[player].tally = Tally::of_outcome(end.outcome.unwrap_or(Outcome::Draw), rounds);
            toll.fainted[player] = end.sides[0].party.iter().filter(|member| member.hp == 0).count() as u64;
            toll.add_harm(&views);
        }
        toll
    }
}
