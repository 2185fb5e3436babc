//! What a battle starts from, by name. Whatever is left out, the rules fill in.

use indexmap::{IndexMap, IndexSet};
use rulepack_pbs::{Data, Gender, Id, Limits, Move, StatValues, TeamMember, Trainer};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use super::Partner;

/// Two teams, and the conditions in which they meet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Setup {
    /// Whether the second side has a trainer.
    #[serde(default)]
    pub kind: BattleKind,
    /// Slots a side, from 1 to 3. A team may state its own number, and the rules may give it fewer.
    /// It rises to the number of trainers on the side that has the most.
    #[serde(default = "one")]
    pub size: usize,
    /// The `BattleRule` IDs in force, in any case.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<String>,
    /// The lasting weather.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weather: Option<String>,
    /// The lasting terrain.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub terrain: Option<String>,
    /// The surroundings.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub environment: Option<String>,
    /// With this, the player's members gain experience, EVs and levels.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub growth: Option<Growth>,
    /// The player's side, then the other.
    pub sides: [Team; 2],
}

fn one() -> usize {
    1
}

impl Setup {
    /// A single battle between trainers.
    pub fn new(player: Team, foe: Team) -> Self {
        Self {
            kind: BattleKind::Trainer,
            size: 1,
            rules: Vec::new(),
            weather: None,
            terrain: None,
            environment: None,
            growth: None,
            sides: [player, foe],
        }
    }

    /// How many slots a side got in the first release. The rules now decide, with the hook `SlotsOfSide`.
    #[deprecated(note = "a pack can change this; ask `Battle::slots`")]
    pub fn slots(&self, side: usize) -> usize {
        let mut slots = [0, 1].map(|side| self.slots_asked(side));
        let able = self.sides.each_ref().map(|team| team.able().max(1));
        if self.kind == BattleKind::Wild {
            let own = if slots[0] == slots[1] { able[1] } else { slots[0] };
            return [own.min(able[0]), able[1]][side];
        }
        while slots[0] > able[0] || slots[1] > able[1] {
            let most = (slots[0].max(slots[1]) - 1).min(able[0].max(able[1]));
            slots = slots.map(|slots| slots.min(most));
        }
        slots[side]
    }

    pub(super) fn slots_asked(&self, side: usize) -> usize {
        let most_trainers = self.sides[0].trainer_count().max(self.sides[1].trainer_count());
        // A size of 0 stays, to be refused.
        let size = if self.size == 0 { 0 } else { self.size.max(most_trainers) };
        self.sides[side].slots.unwrap_or(size)
    }
}

/// What a game tells a battle in which creatures grow. All of it may be left out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Growth {
    /// Numbers by `GameFact` ID, such as the hour. 1 stands for yes.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub facts: IndexMap<String, u32>,
    /// The flags of the map, in any case. Those that no evolution names are passed over.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub map_flags: Vec<String>,
}

/// Whom the player faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum BattleKind {
    /// A trainer.
    #[default]
    Trainer,
    /// Wild creatures.
    Wild,
}

/// One side.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Team {
    /// Its trainer's members. The first that are able start in battle.
    pub party: Vec<Creature>,
    /// The other trainers on this side. Their members follow `party` in the side's party indexes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub partners: Vec<Partner>,
    /// Its slots, if not the setup's `size`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub slots: Option<usize>,
    /// Its trainer's type.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trainer_type: Option<String>,
    /// How many badges its trainer has.
    #[serde(default, skip_serializing_if = "is_default")]
    pub badges: u32,
    /// How well the `trainer` policy plays it. The default is the skill of its trainer's type.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub skill: Option<u32>,
    /// The bag that the `trainer` policy uses, with one entry for each copy of an item.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<String>,
}

impl Team {
    /// A team of these members.
    pub fn new(party: impl IntoIterator<Item = Creature>) -> Self {
        Self { party: party.into_iter().collect(), ..Self::default() }
    }

    pub(super) fn able(&self) -> usize {
        self.members().filter(|creature| creature.is_able()).count()
    }

    /// A trainer's team. The rules give it the defaults of a trainer's record.
    pub fn of_trainer(data: &Data, trainer: Id<Trainer>) -> Self {
        let trainer = &data.trainers[trainer];
        let trainer_type = trainer.trainer_type.map(|id| data.trainer_types.key(id).to_owned());
        let mut party = Vec::from_iter(trainer.team.iter().map(|member| Creature::of_trainer(data, member)));
        // An item that cannot be used in battle is there to allow something, and its flags say what.
        let carried = trainer.items.iter().map(|&id| &data.items[id]);
        for flag in carried.filter(|item| item.battle_use.is_none()).flat_map(|item| &item.flags) {
            for creature in &mut party {
                creature.trainer_keys.entry(flag.clone()).or_insert_with(|| true.to_string());
            }
        }
        let usable = trainer.items.iter().filter(|&&id| data.items[id].battle_use.is_some());
        let items = usable.map(|&id| data.items.key(id).to_owned()).collect();
        Self { trainer_type, items, ..Self::new(party) }
    }
}

/// A creature: the one record that a game keeps, and that every host takes and gives back whole.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Creature {
    /// A species, or a form's ID.
    pub species: String,
    /// Its form's number.
    #[serde(skip_serializing_if = "is_default")]
    pub form: u32,
    /// Whether the rules pick its form instead, as they do for a creature that has just been made.
    #[serde(skip_serializing_if = "is_default")]
    pub pick_form: bool,
    /// Its level, from 1.
    pub level: u32,
    /// Its experience, if more than the least for its level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exp: Option<u32>,
    /// The name that messages use in place of its species'.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// `male`, `female` or `genderless`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gender: Option<String>,
    /// Its nature. Without one, no stat is changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nature: Option<String>,
    /// The nature that its stats follow in place of its own, after a mint.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub minted_nature: Option<String>,
    /// Its ability. `Some(None)`, which is `null` in JSON, has none; `None` has the one in `ability_index`.
    #[serde(deserialize_with = "stated", skip_serializing_if = "Option::is_none")]
    pub ability: Option<Option<String>>,
    /// The slot of its ability.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ability_index: Option<u32>,
    /// What it holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub item: Option<String>,
    /// Its moves. Without any, it knows those of its level.
    pub moves: Vec<String>,
    /// The PP left of each move. Those left out are full.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pp: Vec<u32>,
    /// The full PP of each move. Those left out have the move's own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub max_pp: Vec<u32>,
    /// Its happiness.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub happiness: Option<u32>,
    /// Its IVs, by stat.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub ivs: IndexMap<String, u32>,
    /// Its EVs, by stat.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub evs: IndexMap<String, u32>,
    /// Its HP, if not full.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hp: Option<u32>,
    /// Its status.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<String>,
    /// The turns that its status has left, if it counts them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status_turns: Option<u32>,
    /// Numbers by `MemberFact` ID, for a battle with [`Growth`]. 1 stands for yes.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub facts: IndexMap<String, u32>,
    /// Whether another trainer raised it.
    #[serde(skip_serializing_if = "is_default")]
    pub traded: bool,
    /// Its original trainer's ID.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ot: Option<u32>,
    /// Its original trainer's language. Only equality matters.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<u32>,
    /// The ball that it is kept in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ball: Option<String>,
    /// Whether it is shiny.
    #[serde(skip_serializing_if = "is_default")]
    pub shiny: bool,
    /// Whether it has the virus, or has had it.
    #[serde(skip_serializing_if = "is_default")]
    pub pokerus: bool,
    /// Whether it is a Shadow creature.
    #[serde(skip_serializing_if = "is_default")]
    pub shadow: bool,
    /// The steps left until it hatches, or 0 if it is not an egg. An egg stays on the bench.
    #[serde(skip_serializing_if = "is_default")]
    pub hatch_steps: u32,
    /// The game's own fields. No rule reads them, and every host gives them back as they came.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub custom: IndexMap<String, serde_json::Value>,
    /// Whether what is left out takes the defaults of a trainer's record.
    #[serde(skip_serializing_if = "is_default")]
    pub from_trainer: bool,
    /// The keys of its trainer's record that Essentials lacks, and the flags of the items that its trainer only carries.
    /// Those that are not inputs of the pack are passed over.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub trainer_keys: IndexMap<String, String>,
    /// Values for the pack's [inputs](crate::Rules::member_inputs). In JSON they stand beside the other keys.
    /// A battle refuses a key that is not an input.
    #[serde(flatten)]
    pub inputs: IndexMap<String, serde_json::Value>,
}

/// The moves that a trainer's member knows, of a list that may be too long or have repeats.
fn kept_moves(listed: &[Id<Move>], limits: &Limits) -> Vec<Id<Move>> {
    let most = limits.max_moves as usize;
    let first_distinct = |moves: Vec<Id<Move>>| {
        let distinct: IndexSet<_> = moves.into_iter().collect();
        distinct.into_iter().take(most).collect::<Vec<_>>()
    };
    if limits.trainers_keep_first_moves {
        return first_distinct(listed.to_vec());
    }
    let mut kept = first_distinct(listed.iter().rev().copied().collect());
    kept.reverse();
    kept
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Tells a `null` from a field that is left out.
fn stated<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Option<String>>, D::Error> {
    Option::deserialize(deserializer).map(Some)
}

impl Creature {
    /// A creature with every default.
    pub fn new(species: impl Into<String>, level: u32) -> Self {
        Self { species: species.into(), level, ..Self::default() }
    }

    /// Whether it has yet to hatch.
    pub fn is_egg(&self) -> bool {
        self.hatch_steps > 0
    }

    pub(super) fn is_able(&self) -> bool {
        self.hp != Some(0) && !self.is_egg()
    }

    fn of_trainer(data: &Data, member: &TeamMember) -> Self {
        let by_stat = |values: &Option<StatValues>| {
            let mut named = IndexMap::new();
            if let Some(values) = values {
                for (id, _) in data.stats.iter().filter(|(_, stat)| stat.main) {
                    named.insert(data.stats.key(id).to_owned(), values.get(id));
                }
            }
            named
        };
        let extras = member.origin.extras.iter().filter(|extra| !extra.value.is_empty());
        let kept = kept_moves(member.moves.as_deref().unwrap_or_default(), &data.limits);
        Self {
            form: member.form.unwrap_or(0),
            pick_form: member.form.is_none(),
            name: member.name.clone(),
            gender: member.gender.map(|gender| if gender == Gender::Male { "male" } else { "female" }.into()),
            nature: member.nature.map(|id| data.natures.key(id).into()),
            ability: member.ability.map(|id| Some(data.abilities.key(id).into())),
            ability_index: member.ability_index,
            item: member.item.map(|id| data.items.key(id).into()),
            moves: kept.iter().map(|&id| data.moves.key(id).into()).collect(),
            happiness: member.happiness,
            ivs: by_stat(&member.iv),
            evs: by_stat(&member.ev),
            from_trainer: true,
            trainer_keys: extras.map(|extra| (extra.key.clone(), extra.value.clone())).collect(),
            ..Self::new(data.species.key(data.species[member.species].base), member.level)
        }
    }
}
