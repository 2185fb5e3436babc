//! Shows the PBS registries to the rules, as the kinds and properties of `prelude.txt`.
//!
//! - An ID's cell is its index in the registry plus 1, so hosts convert with [`cell`] and [`id`].
//! - A `Species` is one of the records before the forms, and a `Form` is any record of that registry.

mod creatures;
pub(crate) mod keys;
pub(crate) mod troops;

use indexmap::IndexSet;
use rulepack_lang::{Cell, Column};
use rulepack_pbs::{Data, Gender, Id, Matchup, Registry};

/// An ID as the rules hold it.
pub(crate) fn cell<T>(id: Id<T>) -> Cell {
    id.index() as Cell + 1
}

/// An ID that may be `none`.
pub(crate) fn optional<T>(id: Option<Id<T>>) -> Cell {
    id.map_or(0, cell)
}

pub(crate) fn cells<T>(ids: &[Id<T>]) -> Vec<Cell> {
    ids.iter().copied().map(cell).collect()
}

/// The record that a cell names, unless it is `none` or an ID that the game lacks.
pub(crate) fn id<T>(registry: &Registry<T>, cell: Cell) -> Option<Id<T>> {
    registry.ids().nth(usize::try_from(cell).ok()?.checked_sub(1)?)
}

/// A gender as the prelude lists them.
pub(crate) fn gender(gender: Gender) -> Cell {
    match gender {
        Gender::Male => 1,
        Gender::Female => 2,
        Gender::Unknown => 3,
    }
}

/// Builds one kind from its records.
pub(crate) struct Kind<'d, T> {
    records: Vec<&'d T>,
    kind: rulepack_lang::KindData,
}

impl<'d, T> Kind<'d, T> {
    pub fn new(name: &str, registry: &'d Registry<T>) -> Self {
        let kind = rulepack_lang::KindData {
            kind: name.into(),
            ids: registry.keys().map(String::from).collect(),
            ..Default::default()
        };
        Self { records: registry.values().collect(), kind }
    }

    pub fn flags(mut self, flags: impl Fn(&T) -> &Vec<String>) -> Self {
        self.kind.flags = self.records.iter().map(|record| flags(record).clone()).collect();
        self
    }

    pub fn column<V: Into<Cell>>(mut self, name: &str, mut value: impl FnMut(&'d T) -> V) -> Self {
        let cells = self.records.iter().map(|record| value(record).into()).collect();
        self.kind.columns.push((name.into(), Column::Cells(cells)));
        self
    }

    pub fn lists(mut self, name: &str, mut list: impl FnMut(&'d T) -> Vec<Cell>) -> Self {
        let lists = self.records.iter().map(|record| list(record)).collect();
        self.kind.columns.push((name.into(), Column::Lists(lists)));
        self
    }

    pub fn done(self) -> rulepack_lang::KindData {
        self.kind
    }
}

pub(crate) fn registries(data: &Data) -> Vec<rulepack_lang::KindData> {
    let mut kinds = vec![
        types(data),
        items(data),
        Kind::new("Ability", &data.abilities).flags(|ability| &ability.flags).done(),
        Kind::new("Target", &data.targets).flags(|target| &target.flags).done(),
        Kind::new("Category", &data.categories).done(),
        Kind::new("FieldUse", &data.field_uses).done(),
        Kind::new("BattleUse", &data.battle_uses).done(),
        Kind::new("Environment", &data.environments).done(),
        Kind::new("TrainerType", &data.trainer_types)
            .flags(|kind| &kind.flags)
            .column("gender", |kind| gender(kind.gender))
            .column("base_money", |kind| kind.base_money)
            .column("skill", |kind| kind.skill_level)
            .done(),
    ];
    kinds.extend(moves(data));
    kinds.extend(creatures::registries(data));
    kinds.extend(troops::registries(data));
    kinds
}

fn types(data: &Data) -> rulepack_lang::KindData {
    // The numbers are places in `[Kind,Relation]` of the prelude.
    let relation = |matchup| match matchup {
        Matchup::Neutral => 1,
        Matchup::Weak => 2,
        Matchup::Resistant => 3,
        Matchup::Immune => 4,
    };
    Kind::new("Type", &data.types)
        .flags(|kind| &kind.flags)
        .column("pseudo", |kind| kind.is_pseudo_type)
        .column("special", |kind| kind.is_special_type)
        .column("icon_position", |kind| kind.icon_position)
        .lists("relation", |kind| data.types.ids().map(|attacker| relation(kind.matchup(attacker))).collect())
        .done()
}

fn items(data: &Data) -> rulepack_lang::KindData {
    let stones: IndexSet<usize> =
        data.species.values().filter_map(|form| Some(form.mega_stone?.index())).collect();
    // A column is filled in the order of the records, so counting gives each item's index.
    let mut places = 0..;
    Kind::new("Item", &data.items)
        .flags(|item| &item.flags)
        .column("pocket", |item| item.pocket)
        .column("price", |item| item.price)
        .column("move", |item| optional(item.r#move))
        .column("consumable", |item| item.consumable)
        .column("field_use", |item| optional(item.field_use))
        .column("battle_use", |item| optional(item.battle_use))
        .column("mega_stone", |_| places.next().is_some_and(|place| stones.contains(&place)))
        .done()
}

fn moves(data: &Data) -> [rulepack_lang::KindData; 2] {
    // Function codes have no file of their own. Each becomes an ID when a move first names it.
    let mut codes = IndexSet::new();
    let mut moves = Kind::new("Move", &data.moves)
        .flags(|record| &record.flags)
        .column("type", |record| optional(record.r#type))
        .column("category", |record| optional(record.category))
        .column("power", |record| record.power)
        .column("accuracy", |record| record.accuracy)
        .column("pp", |record| record.total_pp)
        .column("target", |record| optional(record.target))
        .column("priority", |record| record.priority)
        .column("code", |record| codes.insert_full(record.function_code.as_str()).0 as Cell + 1)
        .column("effect_chance", |record| record.effect_chance)
        .column("hidden", |record| record.hidden)
        .done();
    moves.hidden = data.moves.values().filter(|record| record.hidden).count();
    [
        moves,
        rulepack_lang::KindData {
            kind: "Code".into(),
            ids: codes.into_iter().map(String::from).collect(),
            ..Default::default()
        },
    ]
}
