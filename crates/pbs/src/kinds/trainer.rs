//! Reads trainer types, trainers and their teams.
//!
//! - A later layer that lists any member replaces the whole team.

use super::prelude::*;
use super::stat::SomeStats;
use crate::{Provenance, view};

/// The key that starts a team member.
const MEMBER_KEY: &str = "Pokemon";

keys!(TrainerType {
    "Name" => name: Str,
    "Gender" => gender: OneOf<Gender>,
    "BaseMoney" => base_money: Uint,
    "SkillLevel" => skill_level: Uint,
    "Flags" => flags: Flags,
    "IntroBGM" => intro_bgm: Opt<Str>,
    "BattleBGM" => battle_bgm: Opt<Str>,
    "VictoryBGM" => victory_bgm: Opt<Str>,
    "PokeBall" => poke_ball: Opt<Ref<Item>>,
});

impl Behaviour for TrainerType {
    fn finish(&mut self, _: &mut Context) {
        if self.written("SkillLevel").is_none() {
            self.skill_level = self.base_money;
        }
    }
}

keys!(TeamMember {
    "Form" => form: Opt<Uint>,
    "Name" => name: Opt<Str>,
    "Moves" => moves: Opt<Set<Ref<Move>>>,
    "Ability" => ability: Opt<Ref<Ability>>,
    "AbilityIndex" => ability_index: Opt<Uint>,
    "Item" => item: Opt<Ref<Item>>,
    "Gender" => gender: Opt<OneOf<Gender>>,
    "Nature" => nature: Opt<Ref<Nature>>,
    "IV" => iv: Opt<SomeStats>,
    "EV" => ev: Opt<SomeStats>,
    "Happiness" => happiness: Opt<Uint>,
    "Shiny" => shiny: Opt<Bool>,
    "SuperShiny" => super_shiny: Opt<Bool>,
    "Shadow" => shadow: Opt<Bool>,
    "Ball" => ball: Opt<Ref<Item>>,
});

keys!(Trainer {
    "Items" => items: List<Ref<Item>>,
    "LoseText" => lose_text: Prose,
});

impl Behaviour for Trainer {
    fn read(&mut self, section: &Section, cx: &mut Context) {
        if let Some((trainer_type, name, version)) = read_trainer_header(section, cx) {
            self.trainer_type = Some(trainer_type);
            self.name = name;
            self.version = version.unwrap_or(0);
        }
        let lines = sort_lines(section, cx);
        apply(self, lines.own, cx);
        if !lines.members.is_empty() {
            self.team.clear();
        }
        for member in &lines.members {
            self.team.extend(read_member(member, cx));
        }
        checks::team::trainer(section, lines.members.len(), cx);
    }

    /// The team is one field. Its value lists the members, and its parts are the lines of the file.
    fn adjust_view(&self, fields: &mut Vec<FieldView>, data: &Data) {
        let mut members = Vec::new();
        let mut parts = Vec::new();
        for member in &self.team {
            let species = Ref::write(&member.species, data);
            let level = json!(member.level);
            let mut given = view::fields(member, data);
            given.retain(|field| field.provenance == Provenance::Written);

            let first_line = member.origin.header.unwrap_or_default();
            parts.push(FieldView::written(MEMBER_KEY, json!([species, level]), first_line));
            parts.extend(given.iter().cloned());

            let head =
                [FieldView::derived("Species", species, None), FieldView::derived("Level", level, None)];
            members.push(view::object(head.into_iter().chain(given)));
        }
        let first_member = self.team.first().and_then(|first| first.origin.header);
        let span = first_member.or(self.origin.header).unwrap_or_default();
        fields.push(FieldView { parts, ..FieldView::written(MEMBER_KEY, members.into(), span) });
    }
}

/// The header of a trainer or a phone contact.
pub(super) fn read_trainer_header(
    section: &Section,
    cx: &mut Context,
) -> Option<(Id<TrainerType>, String, Option<u32>)> {
    read_header::<(Ref<TrainerType>, Str, Maybe<Uint>)>(labels::TRAINER_HEADER, section, cx)
}

/// The lines of a trainer's section, by whom they describe.
#[derive(Default)]
struct Lines<'a> {
    own: Vec<&'a Entry<'a>>,
    members: Vec<Vec<&'a Entry<'a>>>,
}

fn sort_lines<'a>(section: &'a Section<'a>, cx: &mut Context) -> Lines<'a> {
    let mut lines = Lines::default();
    for entry in &section.entries {
        let key = entry.key.text;
        cx.mentions.offer(key, "key", [MEMBER_KEY]);
        if key == MEMBER_KEY {
            lines.members.push(vec![entry]);
        } else if Trainer::position(key).is_some() {
            lines.own.push(entry);
        } else if checks::team::is_misspelt_member_key(key, MEMBER_KEY) {
            checks::team::misspelt_member_key(entry, MEMBER_KEY, cx);
        } else if let Some(member) = lines.members.last_mut() {
            member.push(entry);
        } else if TeamMember::position(key).is_some() {
            checks::team::key_before_member(entry, cx);
        } else {
            lines.own.push(entry);
        }
    }
    lines
}

fn read_member(lines: &[&Entry], cx: &mut Context) -> Option<TeamMember> {
    let (first, rest) = lines.split_first()?;
    let head = read_cells::<(Ref<Species>, Pos)>(MEMBER_KEY, first.value, &first.split(), cx);
    let mut member = TeamMember::default();
    member.origin.header = Some(first.value.span);
    // The other lines are read even if the first is wrong, so that one run finds every mistake.
    apply(&mut member, rest.iter().copied(), cx);
    (member.species, member.level) = head?;
    checks::team::member(&member, cx);
    Some(member)
}
