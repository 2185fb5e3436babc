//! Measures what a species, a move or an ability adds to a team, by battles in which chance decides who has it.
//!
//! - For moves and abilities both sides have the same species, so a strong species lends nothing to what it knows.
//! - A battle counts for each thing that one side has more of than the other.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use rulepack_lang::Prng;
use rulepack_pbs::Data;
use rulepack_rules::battle::{Gap, Pairing, Setup, Worker};

use super::{plan, player_team};
use crate::game::player::{Grown, Member, MoveChoice};
use crate::game::record::Record;
use crate::lab::{Change, Lab, Run, change};

/// How many battles a thread takes at a time.
const BATCH: u64 = 8;

/// What is ranked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Species,
    Moves,
    Abilities,
}

/// The battles to play.
pub(crate) struct Trials<'a> {
    pub data: &'a Data,
    /// It is not empty.
    pub roster: &'a [Grown],
    pub level: u32,
    /// The members of each team.
    pub members: usize,
    pub skill: u32,
    pub seed: u64,
}

/// What the battles came to.
#[derive(Default)]
pub(crate) struct Findings {
    /// For each thing, how often the side with more of it won (`better`) and lost (`worse`).
    pub splits: BTreeMap<Record, Change>,
    pub run: Run,
    pub gaps: BTreeSet<Gap>,
}

impl Trials<'_> {
    /// `after_battles` is told of each few battles that a thread has played. It can stop that thread.
    pub fn play(
        &self,
        lab: &Lab,
        subject: Subject,
        battles: u64,
        after_battles: &(dyn Fn(u64) -> ControlFlow<()> + Sync),
    ) -> Findings {
        let play_job = |findings: &mut Findings, worker: &mut Worker, job: u64| {
            let start = job * BATCH;
            let end = (start + BATCH).min(battles);
            for number in start..end {
                self.play_one(lab, worker, subject, number, findings);
            }
            after_battles(end - start)
        };
        let mut all = Findings::default();
        for part in lab.spread(battles.div_ceil(BATCH), || lab.simulator.worker(), play_job) {
            for (record, split) in part.splits {
                *all.splits.entry(record).or_default() += split;
            }
            all.run.merge(part.run);
            all.gaps.extend(part.gaps);
        }
        change::judge(all.splits.values_mut());
        all
    }

    pub fn setup(&self, sides: &[Vec<Member>; 2]) -> Setup {
        let [first, second] = sides.each_ref().map(|members| player_team(members, self.skill, Vec::new()));
        Setup::new(first, second)
    }

    fn play_one(
        &self,
        lab: &Lab,
        worker: &mut Worker,
        subject: Subject,
        number: u64,
        findings: &mut Findings,
    ) {
        let sides = self.draw(subject, number);
        let plan = plan(self.seed);
        let played = Pairing::new(lab.simulator.rules(), &self.setup(&sides)).and_then(|pairing| {
            findings.gaps.extend(pairing.gaps().iter().cloned());
            worker.play(&pairing, plan.policies, plan.seed, number)
        });
        let run = Run::of(number, played, false);
        let [first_wins, second_wins] = run.tally.wins;
        findings.run.merge(run);

        // How many more of each thing the first side has.
        let mut leads = BTreeMap::<Record, i32>::new();
        for (members, sign) in sides.iter().zip([1, -1]) {
            for record in members.iter().flat_map(|member| self.records(subject, member)) {
                *leads.entry(record).or_default() += sign;
            }
        }
        let split = Change { better: first_wins, worse: second_wins, ..Change::default() };
        for (record, lead) in leads.into_iter().filter(|&(_, lead)| lead != 0) {
            *findings.splits.entry(record).or_default() += if lead > 0 { split } else { split.reversed() };
        }
    }

    fn records(&self, subject: Subject, member: &Member) -> Vec<Record> {
        match subject {
            Subject::Species => vec![member.species.into()],
            Subject::Moves => member.moves.iter().map(|&id| id.into()).collect(),
            Subject::Abilities => {
                let ability = member.creature.ability.iter().flatten();
                ability.filter_map(|id| self.data.abilities.find(id)).map(Record::from).collect()
            }
        }
    }

    /// The two teams of a battle.
    pub fn draw(&self, subject: Subject, number: u64) -> [Vec<Member>; 2] {
        // The battle's own dice are the first streams of its number.
        let mut dice = Prng::stream(Prng::stream_seed(self.seed, number), 2 + subject as u64);
        let mut sides = [Vec::new(), Vec::new()];
        for _ in 0..self.members {
            let grown = self.any_species(&mut dice);
            let member = grown.member(self.data, self.level, dice.next_u64(), MoveChoice::Plausible);
            let mut pair = [member.clone(), member];
            match subject {
                Subject::Species => {
                    let other = self.any_species(&mut dice);
                    pair[1] = other.member(self.data, self.level, dice.next_u64(), MoveChoice::Plausible);
                }
                Subject::Moves => {
                    for twin in &mut pair {
                        twin.teach(
                            self.data,
                            grown.choose_moves(self.data, dice.next_u64(), MoveChoice::Even),
                        );
                    }
                }
                Subject::Abilities => self.give_ability_to_one(&mut pair, &mut dice),
            }
            // Twins go to places of their own, so that they do not always meet each other.
            for (side, member) in sides.iter_mut().zip(pair) {
                side.insert(dice.pick(side.len() as u32 + 1) as usize, member);
            }
        }
        sides
    }

    fn any_species(&self, dice: &mut Prng) -> &Grown {
        &self.roster[dice.pick(self.roster.len() as u32) as usize]
    }

    fn give_ability_to_one(&self, pair: &mut [Member; 2], dice: &mut Prng) {
        let species = &self.data.species[pair[0].species];
        let abilities = [&species.abilities[..], &species.hidden_abilities[..]].concat();
        let ability = abilities.get(dice.pick(abilities.len().max(1) as u32) as usize);
        let lucky = dice.pick(2) as usize;
        pair[lucky].creature.ability = Some(ability.map(|&id| self.data.abilities.key(id).to_owned()));
        pair[1 - lucky].creature.ability = Some(None);
    }
}
