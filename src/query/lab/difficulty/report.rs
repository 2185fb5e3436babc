//! The report of `difficulty`.

use std::collections::BTreeSet;

use rulepack_rules::battle::Gap;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Omission, Placement, hardest_first};
use crate::lab::{Change, Stopped, Tally};
use crate::query::{How, MapLabel, RecordLabel, TestedChange};

/// How hard a game's trainers are.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DifficultyReport {
    /// The version of this format.
    pub format: u32,
    /// The request's seed.
    pub seed: u64,
    /// How many teams met each trainer. Each played once as a casual player, and once as a careful one.
    pub teams: u64,
    /// Whether it covers the whole game, and not only some named trainers.
    pub is_whole_game: bool,
    /// Whether the game's maps were there to read. If not, the order of play comes from levels alone.
    pub has_events: bool,
    /// What is assumed of the player.
    pub player: AssumedPlayer,
    /// The maps that offer a species for the first time, in the order of play.
    pub route: Vec<RouteMap>,
    /// The fights, in the order of play.
    pub fights: Vec<TrainerDifficulty>,
    /// The trainers that were not played.
    pub left_out: Vec<OmittedTrainer>,
    /// The effects that any team brought and the rules lack, and the settings that the rules do not follow.
    pub gaps: BTreeSet<Gap>,
    /// With an old pack, the trainers that only the old one has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub removed: Option<Vec<String>>,
}

impl DifficultyReport {
    /// Whether the battles were also played on an old pack.
    pub fn has_old_pack(&self) -> bool {
        self.removed.is_some()
    }

    /// The spikes, and then the other fights. In each group the hardest comes first.
    pub fn hardest(&self) -> Vec<&TrainerDifficulty> {
        hardest_first(&self.fights).into_iter().map(|place| &self.fights[place]).collect()
    }

    /// The fights that differ from the old pack. Those beyond noise come first, and in each group the largest.
    pub(crate) fn changed_fights(&self) -> Vec<&TrainerDifficulty> {
        let is_felt = |fight: &&TrainerDifficulty| fight.changes().any(|change| change.is_felt());
        let mut changed: Vec<_> = self.fights.iter().filter(is_felt).collect();
        changed.sort_by(|a, b| b.gain().abs().total_cmp(&a.gain().abs()));
        changed.sort_by_key(|fight| !fight.is_beyond_noise());
        changed
    }
}

/// The settings of `[Player]` that were in force. Each pair is for the casual player and the careful one.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct AssumedPlayer {
    /// The skill levels at which they play.
    pub skills: [u32; 2],
    /// How many healing items they take into a battle.
    pub items: [u32; 2],
    /// A team has one member, and one more for each so many levels.
    pub levels_per_member: u32,
    /// How far above the player's level a creature may be met.
    pub catch_margin: u32,
    /// The level of the evolutions that name none.
    pub other_evolution_level: u32,
    /// Each team has one of these, if there are any.
    pub starters: Vec<RecordLabel>,
    /// The map on which the game starts, if that is known.
    pub start: Option<MapLabel>,
    /// The map of the weakest fight, if the first fight is so far above it that the start is in doubt.
    pub likelier_start: Option<MapLabel>,
}

/// A map on the way.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RouteMap {
    /// The map.
    pub map: MapLabel,
    /// The species that can first be had there.
    pub species: Vec<RecordLabel>,
}

/// A trainer that was not played.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct OmittedTrainer {
    /// Its ID.
    pub id: String,
    /// Why.
    pub reason: Omission,
}

/// How hard one trainer is.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TrainerDifficulty {
    /// Its place in the order of play, from 1.
    pub number: usize,
    /// What to type to get it again.
    pub id: String,
    /// What players call it.
    pub name: String,
    /// Where it is fought, if that is known.
    pub map: Option<MapLabel>,
    /// What gave it that place in the order.
    pub placement: Placement,
    /// The level of its strongest member.
    pub level: u32,
    /// The slots on each side.
    pub size: u32,
    /// The level of the player's members.
    pub player_level: u32,
    /// Whether the settings or the request give that level. If not, it is a guess.
    pub level_is_set: bool,
    /// How many species the teams were drawn from.
    pub species_count: usize,
    /// The members of the first team that was drawn.
    pub example_team: Vec<RecordLabel>,
    /// How many members that team has.
    pub team_size: usize,
    /// The healing item that the players carry.
    pub medicine: Option<RecordLabel>,
    /// How the casual player did.
    pub casual: PlayerResult,
    /// How the careful player did.
    pub careful: PlayerResult,
    /// Whether it is much harder than the fights around it. Only a whole game has spikes.
    pub is_spike: bool,
    /// Its members, in order.
    pub members: Vec<MemberHarm>,
    /// The species that do best against it, if they were looked for.
    pub answers: Option<Vec<SpeciesAnswer>>,
    /// Whether the rules have every effect that the trainer brings.
    pub exact: bool,
    /// The same fight in the old pack, if that has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<EarlierFight>,
}

impl TrainerDifficulty {
    /// The battles of the two players together.
    pub fn both_players(&self) -> Tally {
        let mut tally = self.casual.tally;
        tally += self.careful.tally;
        tally
    }

    /// How much the two players' shares of wins rose from the old pack, added together.
    pub(crate) fn gain(&self) -> f64 {
        self.changes().map(|change| change.gain()).sum()
    }

    /// Whether luck is an unlikely cause of either player's change.
    pub(crate) fn is_beyond_noise(&self) -> bool {
        self.changes().any(|change| change.beyond_noise)
    }

    fn changes(&self) -> impl Iterator<Item = Change> {
        [self.casual.change, self.careful.change].into_iter().flatten().map(|tested| tested.counts)
    }
}

/// The levels of a fight in the old pack.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct EarlierFight {
    /// The level of the trainer's strongest member.
    pub level: u32,
    /// The level of the player's members.
    pub player_level: u32,
}

/// How one sort of player did against a trainer.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PlayerResult {
    /// The share of the teams that won, from 0 to 1.
    pub win_rate: f64,
    /// Wilson's 95% interval for that share.
    pub interval: [f64; 2],
    /// How many of a team's members had fainted at the end, on average.
    pub fainted: f64,
    /// The battles, with the player as the first side.
    pub tally: Tally,
    /// The battles that a faulty rule or team stopped. They count for nobody.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Stopped>,
    /// How the battles differ from those of the old pack, if that has the fight.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change: Option<TestedChange>,
}

/// What one of a trainer's members does to the player.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MemberHarm {
    /// Its species.
    pub species: RecordLabel,
    /// Its level.
    pub level: u32,
    /// Of all the HP that players lose, the share that they lose while it is on the field, from 0 to 1.
    pub harm: f64,
    /// How many of the player's members faint in that time, in an average battle.
    pub knockouts: f64,
}

/// A species that does well against a trainer's members, one against one.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SpeciesAnswer {
    /// What it is at the player's level.
    pub species: RecordLabel,
    /// What it is when the player gets it.
    pub caught_as: RecordLabel,
    /// How the player gets it. A starter has `start`.
    pub how: How,
    /// Where it is easiest to get.
    pub map: Option<MapLabel>,
    /// The share of its duels that it won, from 0 to 1. A more harmful member counts for more.
    pub win_rate: f64,
    /// The share that it won against each of the trainer's members.
    pub win_rates: Vec<f64>,
    /// The share of a member's HP that it took, counted as `win_rate` is.
    pub damage: f64,
}
