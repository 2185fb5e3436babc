//! Turns the sums of the battles into a report, with names and shares.

use rulepack_lang::{Luck, Mode};
use rulepack_pbs::{Id, Species};
use rulepack_rules::battle::{Battle, Gap, Pairing, Setup};

use super::playthrough::Playthrough;
use super::{
    AssumedPlayer, DifficultyReport, EarlierFight, MemberHarm, OmittedTrainer, PlayerResult, RouteMap,
    SpeciesAnswer, TrainerDifficulty,
};
use crate::game::player::Fight;
use crate::lab::difficulty::{Duels, Toll};
use crate::query::{RecordLabel, TestedChange};
use crate::trainers;

/// The version of the report's JSON.
const FORMAT: u32 = 1;

fn share(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}

impl Playthrough<'_> {
    /// The report, without its spikes and answers. There is a toll for each fight.
    pub fn report(&self, before: Option<&Self>, tolls: &[Toll], seed: u64, teams: u64) -> DifficultyReport {
        let game = self.game;
        let route_map = |(map, species): &(u32, Vec<_>)| RouteMap {
            map: game.editor_map_label(*map),
            species: self.labels(species),
        };
        let omitted = |(&id, &reason)| OmittedTrainer { id: trainers::id(game.data, id).to_owned(), reason };
        let fights = tolls.iter().enumerate().map(|(index, toll)| self.fight(index, toll, before, seed));
        DifficultyReport {
            format: FORMAT,
            seed,
            teams,
            is_whole_game: self.is_whole_game,
            has_events: game.has_events(),
            player: self.player(),
            route: self.offers.iter().map(route_map).collect(),
            fights: fights.collect(),
            left_out: self.omitted.iter().map(omitted).collect(),
            gaps: tolls.iter().flat_map(|toll| toll.gaps.iter().cloned()).collect(),
            removed: before.map(|old| old.ids_not_in(self)),
        }
    }

    fn labels(&self, species: &[Id<Species>]) -> Vec<RecordLabel> {
        species.iter().map(|&id| self.game.label(id)).collect()
    }

    fn find(&self, id: &str) -> Option<&Fight> {
        let index = self.challenges.iter().position(|challenge| challenge.id == id)?;
        Some(&self.fights[index].1)
    }

    fn ids_not_in(&self, other: &Self) -> Vec<String> {
        let ids = self.challenges.iter().map(|challenge| &challenge.id);
        ids.filter(|id| other.find(id).is_none()).cloned().collect()
    }

    fn player(&self) -> AssumedPlayer {
        let assumptions = &self.assumptions;
        let styles = [assumptions.casual, assumptions.careful];
        AssumedPlayer {
            skills: styles.map(|style| style.skill),
            items: styles.map(|style| style.items),
            levels_per_member: assumptions.levels_per_member,
            catch_margin: assumptions.catch_margin,
            other_evolution_level: assumptions.other_evolution_level,
            starters: self.labels(&self.starters),
            start: self.game.world.start.map(|map| self.game.editor_map_label(map)),
            likelier_start: self.likelier_start.map(|map| self.game.editor_map_label(map)),
        }
    }

    fn fight(&self, index: usize, toll: &Toll, before: Option<&Self>, seed: u64) -> TrainerDifficulty {
        let game = self.game;
        let (number, fight) = &self.fights[index];
        let challenge = &self.challenges[index];
        let earlier = before.and_then(|old| old.find(&challenge.id));
        let members = challenge.team(game.data, seed, 0);
        let example: Vec<_> = members.iter().map(|member| member.species).collect();
        let setup = challenge.setup(game.data, &members, self.assumptions.careful);
        let mut species: Vec<_> = challenge.stock.catches.iter().map(|catch| catch.species).collect();
        species.sort_unstable();
        species.dedup();
        TrainerDifficulty {
            number: *number,
            id: challenge.id.clone(),
            name: trainers::name(game.data, fight.trainer),
            map: fight.map.map(|map| game.editor_map_label(map)),
            placement: fight.placement,
            level: fight.top_level,
            size: self.slots_filled(setup).unwrap_or(fight.size),
            player_level: fight.player_level,
            level_is_set: fight.level_is_set,
            species_count: species.len(),
            example_team: self.labels(&example),
            team_size: example.len(),
            medicine: challenge.stock.medicine.map(|item| game.label(item)),
            casual: player_result(toll, 0, earlier.is_some()),
            careful: player_result(toll, 1, earlier.is_some()),
            is_spike: false,
            members: self.members(fight, toll),
            answers: None,
            exact: self.has_every_effect(index),
            before: earlier.map(|old| EarlierFight { level: old.top_level, player_level: old.player_level }),
        }
    }

    /// The slots of the trainer's side. They are fewer than its event asks for if either team cannot fill them.
    fn slots_filled(&self, setup: Setup) -> Option<u32> {
        let rules = self.game.pack.rules.clone()?;
        let (battle, _) = Battle::start_in(Mode::Quiet, rules, setup, &mut Luck(0)).ok()?;
        u32::try_from(battle.slots(1)).ok()
    }

    fn has_every_effect(&self, index: usize) -> bool {
        let foe = &self.challenges[index].foe;
        // A battle against itself shows which effects a team brings.
        let mirror = Setup::new(foe.clone(), foe.clone());
        let pairing = self.game.pack.rules.as_ref().and_then(|rules| Pairing::new(rules, &mirror).ok());
        pairing.is_some_and(|pairing| !pairing.gaps().iter().any(Gap::is_effect))
    }

    fn members(&self, fight: &Fight, toll: &Toll) -> Vec<MemberHarm> {
        let battles = toll.runs.iter().map(|run| run.tally.battles).sum::<u64>();
        let all_hp = toll.harm.iter().map(|harm| harm.hp).sum();
        let mut members = Vec::new();
        for (index, member) in self.game.data.trainers[fight.trainer].team.iter().enumerate() {
            let harm = toll.harm.get(index).copied().unwrap_or_default();
            members.push(MemberHarm {
                species: self.game.label(self.game.form_of(member)),
                level: member.level,
                harm: share(harm.hp, all_hp),
                knockouts: share(harm.knockouts, battles * Toll::KNOCKOUT),
            });
        }
        members
    }

    /// An answer to the fight at `index`. There is none if the duels are of another game.
    pub fn answer(&self, index: usize, duels: &Duels) -> Option<SpeciesAnswer> {
        let challenge = self.challenges.get(index)?;
        let grown = challenge.grown(duels.duellist)?;
        let catch = &challenge.stock.catches[duels.duellist.catch];
        Some(SpeciesAnswer {
            species: self.game.label(grown.species),
            caught_as: self.game.label(catch.species),
            how: catch.how,
            map: catch.map.map(|map| self.game.editor_map_label(map)),
            win_rate: duels.win_rate(),
            win_rates: duels.wins.iter().map(|&wins| share(wins, duels.tries)).collect(),
            damage: duels.damage(),
        })
    }
}

fn player_result(toll: &Toll, player: usize, has_earlier_fight: bool) -> PlayerResult {
    let run = &toll.runs[player];
    PlayerResult {
        win_rate: run.tally.win_rate(0),
        interval: run.tally.interval(0),
        fainted: share(toll.fainted[player], run.tally.battles),
        tally: run.tally,
        stopped: run.stopped.clone(),
        change: has_earlier_fight.then(|| TestedChange::new(toll.changes[player])),
    }
}
