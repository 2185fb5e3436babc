//! Shows the troop registries to the rules, as the kinds and properties of `troops/prelude.txt`.
//!
//! - The kind `Troop` holds the troops and then the buildings.

use indexmap::{IndexMap, IndexSet};
use rulepack_lang::{Cell, KindData};
use rulepack_pbs::{Data, Id, Registry, Troop};

use super::{Kind, cells, optional};

/// What the rules read for a cell that the table lacks.
const NO_CELL: f64 = -1.0;

/// A `Num` as the rules hold it.
pub(crate) fn num(value: f64) -> Cell {
    value.to_bits() as Cell
}

/// Every troop and building by ID. A building whose ID is taken gets `_BUILDING` added.
pub(crate) fn roster(data: &Data) -> IndexMap<String, Troop> {
    let troops = data.troops.keys().map(String::from).zip(data.troops.values().cloned());
    let mut roster: IndexMap<_, _> = troops.collect();
    for (key, building) in data.buildings.keys().zip(data.buildings.values()) {
        let mut key = key.to_owned();
        while roster.contains_key(&key) {
            key += "_BUILDING";
        }
        roster.insert(key, building.into());
    }
    roster
}

fn named(kind: &str, ids: impl IntoIterator<Item = impl ToString>) -> KindData {
    KindData {
        kind: kind.into(),
        ids: ids.into_iter().map(|id| id.to_string()).collect(),
        ..KindData::default()
    }
}

fn intern<'d>(known: &mut IndexSet<&'d str>, words: &'d [String]) -> Vec<Cell> {
    let cells = words.iter().map(|word| known.insert_full(word).0 as Cell + 1);
    cells.collect::<IndexSet<_>>().into_iter().collect()
}

/// A number for each record of a registry. Those that are listed twice add up, and the rest have 0.
fn for_each<T>(registry: &Registry<T>, listed: &[(Id<T>, f64)]) -> Vec<Cell> {
    let mut numbers = vec![0.0; registry.len()];
    for (id, number) in listed {
        numbers[id.index()] += number;
    }
    numbers.into_iter().map(num).collect()
}

fn up_to(damage: f64, max_damage: Option<f64>) -> Cell {
    num(max_damage.map_or(damage, |most| most.max(damage)))
}

pub(super) fn registries(data: &Data) -> [KindData; 6] {
    let roster = roster(data);
    let mut altitudes = IndexSet::new();
    let mut abilities = IndexSet::new();
    let mut places = 0..;
    let troops = Kind { records: roster.values().collect(), kind: named("Troop", roster.keys()) }
        .flags(|troop| &troop.flags)
        .column("is_building", |_| places.next() >= Some(data.troops.len()))
        .column("hit_points", |troop| num(troop.hit_points))
        .column("damage", |troop| num(troop.damage))
        .column("attack_rate", |troop| num(troop.attack_rate))
        .column("range", |troop| num(troop.range))
        .column("move_speed", |troop| num(troop.move_speed))
        .column("cost", |troop| troop.cost)
        .column("attack_type", |troop| optional(troop.attack_type))
        .column("armor_type", |troop| optional(troop.armor_type))
        .column("armor_points", |troop| troop.armor_points)
        .column("magic_resistance", |troop| num(troop.magic_resistance))
        .column("flies", |troop| troop.flies)
        .lists("reach", |troop| intern(&mut altitudes, &troop.reach))
        .lists("abilities", |troop| intern(&mut abilities, &troop.abilities))
        .column("armor_points_fraction", |troop| num(troop.exact_armor_points.fract()))
        .column("up_to_damage", |troop| up_to(troop.damage, troop.max_damage))
        .lists("bonus_by_class", |troop| for_each(&data.armor_types, &troop.bonus_damage))
        .lists("worn_classes", |troop| cells(&troop.worn_classes()))
        .lists("armor_by_class", |troop| for_each(&data.armor_types, &troop.class_armor))
        .lists("armor_by_attack", |troop| for_each(&data.attack_types, &troop.armor_against))
        .lists("other_weapons", |troop| cells(&troop.weapons))
        .done();
    let weapons = Kind::new("TroopWeapon", &data.troop_weapons)
        .flags(|weapon| &weapon.flags)
        .column("damage", |weapon| num(weapon.damage))
        .column("up_to_damage", |weapon| up_to(weapon.damage, weapon.max_damage))
        .column("attack_rate", |weapon| num(weapon.attack_rate))
        .column("range", |weapon| num(weapon.range))
        .column("attack_type", |weapon| optional(weapon.attack_type))
        .lists("reach", |weapon| intern(&mut altitudes, &weapon.reach))
        .lists("bonus_by_class", |weapon| for_each(&data.armor_types, &weapon.bonus_damage))
        .done();
    let attacks = Kind::new("AttackType", &data.attack_types)
        .flags(|attack| &attack.flags)
        .lists("percent", |attack| {
            data.armor_types.ids().map(|armor| num(attack.percent(armor).unwrap_or(NO_CELL))).collect()
        });
    let armors = Kind::new("ArmorType", &data.armor_types).flags(|armor| &armor.flags);
    [
        troops,
        attacks.done(),
        armors.done(),
        named("Altitude", altitudes),
        named("TroopAbility", abilities),
        weapons,
    ]
}
