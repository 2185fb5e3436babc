//! Trainer types, trainers and their teams.
//!
//! - A team member has only what its lines give. The rules fill in the rest when the team is built.
//! - A later layer that lists any member replaces the whole team.

use serde::{Deserialize, Serialize};

use super::stat::SomeStats;
use super::{Ability, Item, Move, Nature, Species, StatValues};
use crate::schema::prelude::*;
use crate::{Provenance, checks, view};

/// A gender.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Gender {
    /// Male.
    Male,
    /// Female.
    Female,
    /// Neither, both, or not stated.
    #[default]
    Unknown,
}

impl Choice for Gender {
    const WORDS: &'static [(Self, &'static [&'static str])] = &[
        (Self::Male, &["Male", "male", "M", "m", "0"]),
        (Self::Female, &["Female", "female", "F", "f", "1"]),
        (Self::Unknown, &["Unknown", "unknown", "Other", "other", "Mixed", "mixed", "X", "x", "2"]),
    ];
}

record! {
    /// A class of trainer.
    TrainerType {
        name: String = "Name" as Str,
        gender: Gender = "Gender" as OneOf<Gender>,
        base_money: u32 = "BaseMoney" as Uint,
        /// The base money, unless given.
        skill_level: u32 = "SkillLevel" as Uint,
        flags: Vec<String> = "Flags" as Flags,
        intro_bgm: Option<String> = "IntroBGM" as Opt<Str>,
        battle_bgm: Option<String> = "BattleBGM" as Opt<Str>,
        victory_bgm: Option<String> = "VictoryBGM" as Opt<Str>,
        poke_ball: Option<Id<Item>> = "PokeBall" as Opt<Ref<Item>>,
    }
}

impl Behaviour for TrainerType {
    fn finish(&mut self, _: &mut Context) {
        if self.written("SkillLevel").is_none() {
            self.skill_level = self.base_money;
        }
    }
}

record! {
    /// One member of a trainer's team. Its origin's header is its `Pokemon` line.
    TeamMember {
        form: Option<u32> = "Form" as Opt<Uint>,
        /// Its nickname.
        name: Option<String> = "Name" as Opt<Str>,
        moves: Option<Vec<Id<Move>>> = "Moves" as Opt<Set<Ref<Move>>>,
        ability: Option<Id<Ability>> = "Ability" as Opt<Ref<Ability>>,
        ability_index: Option<u32> = "AbilityIndex" as Opt<Uint>,
        item: Option<Id<Item>> = "Item" as Opt<Ref<Item>>,
        gender: Option<Gender> = "Gender" as Opt<OneOf<Gender>>,
        nature: Option<Id<Nature>> = "Nature" as Opt<Ref<Nature>>,
        iv: Option<StatValues> = "IV" as Opt<SomeStats>,
        ev: Option<StatValues> = "EV" as Opt<SomeStats>,
        happiness: Option<u32> = "Happiness" as Opt<Uint>,
        shiny: Option<bool> = "Shiny" as Opt<Bool>,
        super_shiny: Option<bool> = "SuperShiny" as Opt<Bool>,
        shadow: Option<bool> = "Shadow" as Opt<Bool>,
        ball: Option<Id<Item>> = "Ball" as Opt<Ref<Item>>,
    }
    and {
        /// Its species, which may be a form.
        species: Id<Species>,
        /// Its level.
        level: u32,
    }
}

record! {
    /// A trainer, under the key `TYPE,name,version`.
    Trainer {
        items: Vec<Id<Item>> = "Items" as List<Ref<Item>>,
        lose_text: String = "LoseText" as Prose,
    }
    and {
        /// The trainer's class.
        trainer_type: Option<Id<TrainerType>>,
        /// The trainer's name.
        name: String,
        /// Which of the teams of this class and name it is.
        version: u32,
        /// The team, in order.
        team: Vec<TeamMember>,
    }
}

const MEMBER_KEY: &str = "Pokemon";

/// The header of a trainer or a phone contact.
pub(super) fn read_header(
    section: &Section,
    cx: &mut Context,
) -> Option<(Id<TrainerType>, String, Option<u32>)> {
    read_cells::<(Ref<TrainerType>, Str, Maybe<Uint>)>(
        "[TYPE,name,version]",
        section.header,
        &section.header_cells(),
        cx,
    )
}

fn read_member(lines: &[&Entry], cx: &mut Context) -> Option<TeamMember> {
    let (first, rest) = lines.split_first()?;
    let head = read_cells::<(Ref<Species>, Pos)>(MEMBER_KEY, first.value, &first.split(), cx);
    let mut member = TeamMember::default();
    member.origin.header = Some(first.value.span);
    apply(&mut member, rest.iter().copied(), cx);
    (member.species, member.level) = head?;
    checks::team::member(&member, cx);
    Some(member)
}

impl Behaviour for Trainer {
    fn read(&mut self, section: &Section, cx: &mut Context) {
        if let Some((trainer_type, name, version)) = read_header(section, cx) {
            (self.trainer_type, self.name, self.version) = (Some(trainer_type), name, version.unwrap_or(0));
        }
        let mut own = Vec::new();
        let mut members: Vec<Vec<&Entry>> = Vec::new();
        for entry in &section.entries {
            cx.mentions.offer(entry.key.text, "key", [MEMBER_KEY]);
            match (entry.key.text, members.last_mut()) {
                (MEMBER_KEY, _) => members.push(vec![entry]),
                (key, _) if Self::position(key).is_some() => own.push(entry),
                (key, _) if checks::team::is_misspelt_member_key(key, MEMBER_KEY) => {
                    checks::team::misspelt_member_key(entry, MEMBER_KEY, cx);
                }
                (_, Some(member)) => member.push(entry),
                (key, None) if TeamMember::position(key).is_some() => {
                    checks::team::key_before_member(entry, cx)
                }
                (_, None) => own.push(entry),
            }
        }
        apply(self, own, cx);
        if !members.is_empty() {
            self.team = members.iter().filter_map(|lines| read_member(lines, cx)).collect();
        }
        checks::team::trainer(section, members.len(), cx);
    }

    fn adjust_view(&self, fields: &mut Vec<FieldView>, data: &Data) {
        let (mut members, mut parts) = (Vec::new(), Vec::new());
        for member in &self.team {
            let (species, level) = (Ref::write(&member.species, data), json!(member.level));
            let mut given = view::fields(member, data);
            given.retain(|field| field.provenance == Provenance::Written);
            let header = member.origin.header.unwrap_or_default();
            parts.push(FieldView::written(MEMBER_KEY, json!([species, level]), header));
            parts.extend(given.iter().cloned());
            let head = [("Species", species), ("Level", level)]
                .map(|(key, value)| FieldView::derived(key, value, None));
            members.push(view::object(head.into_iter().chain(given)));
        }
        let span = self.team.first().and_then(|first| first.origin.header).or(self.origin.header);
        fields.push(FieldView {
            parts,
            ..FieldView::written(MEMBER_KEY, members.into(), span.unwrap_or_default())
        });
    }
}
