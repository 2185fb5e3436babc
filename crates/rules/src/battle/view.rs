//! A battle as it stands, by name.

use indexmap::IndexMap;
use rulepack_lang::{Cell, TableId};
use schemars::JsonSchema;
use serde::Serialize;

use super::board::Board;
use super::{Battle, Outcome, Setup, TrainerView};

/// All that can be seen of a battle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct View {
    /// The player's side, then the other.
    pub sides: [SideView; 2],
    /// The weather, even while something negates it.
    pub weather: Option<String>,
    /// The terrain.
    pub terrain: Option<String>,
    /// The field's conditions.
    pub conditions: Vec<String>,
    /// How it ended.
    pub outcome: Option<Outcome>,
    /// The money that the player won.
    pub prize: i64,
}

/// One side of a [`View`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SideView {
    /// Its members, in the order of the setup.
    pub party: Vec<MemberView>,
    /// Each slot's battler, unless it is empty.
    pub active: Vec<Option<ActiveView>>,
    /// The side's conditions.
    pub conditions: Vec<String>,
    /// The conditions of each of its slots.
    pub slot_conditions: Vec<Vec<String>>,
    /// Its trainers, if it has more than one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub trainers: Vec<TrainerView>,
}

impl SideView {
    /// How many of its members have not fainted.
    pub(super) fn able(&self) -> usize {
        self.party.iter().filter(|member| member.hp > 0).count()
    }
}

/// A member of a party.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MemberView {
    /// Its species.
    pub species: String,
    /// Its form's number.
    pub form: i64,
    /// Its level.
    pub level: i64,
    /// Its HP.
    pub hp: i64,
    /// Its full HP.
    pub max_hp: i64,
    /// Its status. A fainted member has none.
    pub status: Option<String>,
    /// What it holds.
    pub item: Option<String>,
    /// Its own moves, and not any that it has borrowed.
    pub moves: Vec<String>,
    /// The PP of those.
    pub pp: Vec<i64>,
    /// `male`, `female` or `genderless`.
    pub gender: Option<String>,
    /// Its nickname, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The pack's own fields that are on show, unless they are `false`, 0 or `none`.
    #[serde(flatten)]
    pub shown: IndexMap<String, serde_json::Value>,
}

/// A member on the field.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ActiveView {
    /// Its party index.
    pub party: usize,
    /// The party index of the member that it passes for, if it is disguised.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub disguise: Option<usize>,
    /// Its types now, the first type first.
    pub types: Vec<String>,
    /// Its ability now, even while it is suppressed.
    pub ability: Option<String>,
    /// The stages that are not 0, by stat.
    pub stages: IndexMap<String, i64>,
    /// Its conditions.
    pub conditions: Vec<String>,
    /// The pack's own fields that are on show, unless they are `false`, 0 or `none`.
    #[serde(flatten)]
    pub shown: IndexMap<String, serde_json::Value>,
}

impl Board<'_> {
    pub fn conditions(self, table: TableId, row: Cell) -> Vec<String> {
        self.rules.program().conditions(self.cells, table, row).map(String::from).collect()
    }

    fn member_view(self, row: Cell) -> MemberView {
        let member = &self.rules.battle.member;
        let moves = self.list(self.member.moves, row);
        MemberView {
            species: self.name(member.species, row).unwrap_or_default(),
            form: self.get(member.form, row),
            level: self.get(member.level, row),
            hp: self.get(member.hp, row),
            max_hp: self.get(member.max_hp, row),
            status: self.name(member.status, row).filter(|_| self.is(member.hp, row)),
            item: self.name(member.item, row),
            moves: moves.iter().filter_map(|&known| self.name(self.known.id, known)).collect(),
            pp: moves.iter().map(|&known| self.get(self.known.pp, known)).collect(),
            gender: self.borrowed_name(member.gender, row).map(str::to_lowercase),
            name: None,
            shown: self.shown(&self.declared.of_member, row),
        }
    }

    fn active_view(self, row: Cell) -> Option<ActiveView> {
        let battler = &self.rules.battle.battler;
        if !self.is(battler.alive, row) {
            return None;
        }
        let party = self.member_ref(self.get(battler.member, row))?.index;
        let types =
            self.list(battler.types, row).iter().filter_map(|&id| self.id_name(battler.types, id)).collect();
        let mut stages = IndexMap::new();
        for (id, stat) in (1..).zip(self.rules.data().stats.keys()) {
            let stage = battler.stages.at(self.cells, row, id);
            if stage != 0 {
                stages.insert(stat.to_owned(), stage);
            }
        }
        Some(ActiveView {
            party,
            disguise: self.member_ref(self.get(battler.looks_like, row)).map(|member| member.index),
            types,
            ability: self.name(battler.ability, row),
            stages,
            conditions: self.conditions(battler.table, row),
            shown: self.shown(&self.declared.of_battler, row),
        })
    }

    fn side_view(self, side: usize) -> SideView {
        let slots = self.slots(side);
        SideView {
            party: self.party(side).iter().map(|&member| self.member_view(member)).collect(),
            active: self.battlers(side).map(|battler| self.active_view(battler)).collect(),
            conditions: self.conditions(self.side.table, self.side_row(side)),
            slot_conditions: slots.iter().map(|&slot| self.conditions(self.slot.table, slot)).collect(),
            trainers: self.trainer_views(side),
        }
    }

    /// The view with nicknames, which are not in the state.
    pub fn named_view(self, setup: &Setup) -> View {
        self.view_with_nicknames(
            setup.sides.each_ref().map(|team| team.members().map(|creature| &creature.name)),
        )
    }

    /// The view, given the nicknames of each side's members in party order.
    pub fn view_with_nicknames<'n>(
        self,
        nicknames: [impl IntoIterator<Item = &'n Option<String>>; 2],
    ) -> View {
        let mut view = self.view();
        for (side, nicknames) in view.sides.iter_mut().zip(nicknames) {
            for (member, nickname) in side.party.iter_mut().zip(nicknames) {
                member.name.clone_from(nickname);
            }
        }
        view
    }

    pub fn view(self) -> View {
        let field = &self.rules.battle.field;
        let row = self.field_row();
        View {
            sides: [self.side_view(0), self.side_view(1)],
            weather: self.name(field.weather, row),
            terrain: self.name(field.terrain, row),
            conditions: self.conditions(field.table, row),
            outcome: self.outcome(),
            prize: self.get(field.prize, row),
        }
    }
}

impl Battle {
    /// The battle as it stands, with nothing hidden.
    pub fn view(&self) -> View {
        self.board().named_view(&self.setup)
    }
}
