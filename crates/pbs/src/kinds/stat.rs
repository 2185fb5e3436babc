//! Reads stats and natures, and the ways in which a file gives one number for each stat.

use super::prelude::*;

keys!(Stat {
    "Name" => name: Str,
    "ShortName" => short_name: Str,
    "ShowdownName" => showdown_name: Str,
    "Main" => main: Bool,
    "Battle" => battle: Bool,
    "PBSOrder" => pbs_order: Opt<Uint>,
});

impl Behaviour for Stat {}

keys!(Nature {
    "Name" => name: Str,
    "StatChanges" => stat_changes: List<(Ref<Stat>, Int)>,
});

impl Behaviour for Nature {}

/// How many numbers a line such as `BaseStats` has.
fn listed_stats(data: &Data) -> usize {
    data.stats.values().filter(|stat| stat.main && stat.pbs_order.is_some()).count()
}

/// Gives each stat the number at its position in a line such as `BaseStats`.
fn from_file_order(numbers: &[u32], data: &Data) -> StatValues {
    let number_of = |stat: &Stat| match stat.pbs_order {
        Some(position) if stat.main => numbers.get(position as usize).copied().unwrap_or(0),
        _ => 0,
    };
    StatValues(data.stats.values().map(number_of).collect())
}

fn write_by_stat(values: &StatValues, data: &Data) -> Value {
    let mut object = serde_json::Map::new();
    for (id, stat) in data.stats.iter() {
        if stat.main {
            object.insert(data.stats.key(id).to_owned(), values.get(id).into());
        }
    }
    Value::Object(object)
}

fn report_too_few(cells: &Cells, wanted: usize, cx: &mut Context) {
    let key = cells.key;
    let given = cells.rest.len();
    let stats = &cx.data.stats;
    let mut listed: Vec<_> = stats.ids().filter(|&id| stats[id].pbs_order.is_some()).collect();
    listed.sort_by_key(|&id| stats[id].pbs_order);
    let names: Vec<_> = listed.into_iter().map(|id| stats.key(id)).collect();
    let order = names.join(", ");
    let message = text!(
        "`{key}` needs {wanted} values, but has {given}",
        "`{key}` necesita {wanted} valores, pero tiene {given}"
    );
    let help = text!("the order is {order}", "el orden es {order}");
    cx.report(Diagnostic::error("missing-value", cells.whole.span, message).help(help));
}

/// A positive number for every stat, in file order.
pub(super) struct EveryStat;

impl Codec for EveryStat {
    type Out = StatValues;

    fn grammar() -> String {
        "positive for each stat".into()
    }

    fn read(cells: &mut Cells, cx: &mut Context) -> Option<StatValues> {
        let wanted = listed_stats(&cx.data);
        if cells.rest.len() < wanted {
            report_too_few(cells, wanted, cx);
            cells.abandon();
            return None;
        }
        let mut numbers = Vec::with_capacity(wanted);
        for _ in 0..wanted {
            numbers.push(Pos::read(cells, cx)?);
        }
        Some(from_file_order(&numbers, &cx.data))
    }

    fn write(values: &StatValues, data: &Data) -> Value {
        write_by_stat(values, data)
    }
}

/// Numbers in file order, of which the missing ones copy the first.
pub(super) struct SomeStats;

impl Codec for SomeStats {
    type Out = StatValues;

    fn grammar() -> String {
        "whole for each stat".into()
    }

    fn read(cells: &mut Cells, cx: &mut Context) -> Option<StatValues> {
        let first = Uint::read(cells, cx)?;
        let mut numbers = vec![first];
        for _ in 1..listed_stats(&cx.data) {
            numbers.push(Maybe::<Uint>::read(cells, cx)?.unwrap_or(first));
        }
        Some(from_file_order(&numbers, &cx.data))
    }

    fn write(values: &StatValues, data: &Data) -> Value {
        write_by_stat(values, data)
    }
}

/// Pairs of a stat and an amount or, before version 21, plain numbers in file order.
pub(super) struct NamedStats;

impl Codec for NamedStats {
    type Out = StatValues;

    fn grammar() -> String {
        "STAT,whole,...".into()
    }

    fn read(cells: &mut Cells, cx: &mut Context) -> Option<StatValues> {
        if cx.version < Version::V21 && cells.rest.first().is_some_and(|cell| cell.is_digits()) {
            return SomeStats::read(cells, cx);
        }
        let pairs = List::<(Ref<Stat>, Pos)>::read(cells, cx)?;
        let mut values = vec![0; cx.data.stats.len()];
        for (stat, amount) in pairs {
            values[stat.index()] = amount;
        }
        Some(StatValues(values))
    }

    fn write(values: &StatValues, data: &Data) -> Value {
        write_by_stat(values, data)
    }
}
