//! Stats, natures, and the ways a file gives one number for each stat.

use serde::{Deserialize, Serialize};

use crate::schema::prelude::*;

record! {
    /// A stat. Its place in the registry is the order in which rules go through the stats.
    Stat {
        name: String = "Name" as Str,
        short_name: String = "ShortName" as Str,
        /// Its label in teams written in Showdown's text format.
        showdown_name: String = "ShowdownName" as Str,
        /// Whether creatures have a base value, an IV and an EV for it.
        main: bool = "Main" as Bool,
        /// Whether it has stages in battle.
        battle: bool = "Battle" as Bool,
        /// Its position in lines such as `BaseStats`, counted from 0.
        pbs_order: Option<u32> = "PBSOrder" as Opt<Uint>,
    }
}

impl Behaviour for Stat {}

record! {
    /// A nature.
    Nature {
        name: String = "Name" as Str,
        /// Each stat that it changes, with the change in percent.
        stat_changes: Vec<(Id<Stat>, i32)> = "StatChanges" as List<(Ref<Stat>, Int)>,
    }
}

impl Behaviour for Nature {}

/// A number for each stat. A stat that was given none has 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StatValues(Vec<u32>);

impl StatValues {
    /// The number for one stat.
    pub fn get(&self, stat: Id<Stat>) -> u32 {
        self.0.get(stat.index()).copied().unwrap_or(0)
    }

    /// The sum over all stats.
    pub fn total(&self) -> u64 {
        self.0.iter().copied().map(u64::from).sum()
    }

    pub(crate) fn highest(&self) -> u32 {
        self.0.iter().copied().max().unwrap_or(0)
    }

    fn in_file_order(data: &Data, value: impl Fn(usize) -> Option<u32>) -> Self {
        let position = |stat: &Stat| stat.pbs_order.filter(|_| stat.main);
        Self(
            data.stats
                .values()
                .map(|stat| position(stat).and_then(|at| value(at as usize)).unwrap_or(0))
                .collect(),
        )
    }

    fn write(&self, data: &Data) -> Value {
        let main = data.stats.iter().filter(|(_, stat)| stat.main);
        Value::Object(main.map(|(id, _)| (data.stats.key(id).to_owned(), self.get(id).into())).collect())
    }
}

fn listed_stats(data: &Data) -> usize {
    data.stats.values().filter(|stat| stat.main && stat.pbs_order.is_some()).count()
}

/// A positive number for every stat, in file order.
pub(super) struct EveryStat;

impl Codec for EveryStat {
    type Out = StatValues;

    fn grammar() -> String {
        "positive for each stat".into()
    }

    fn read(cells: &mut Cells, cx: &mut Context) -> Option<StatValues> {
        let (key, wanted, given) = (cells.key, listed_stats(&cx.data), cells.rest.len());
        if given < wanted {
            let mut stats: Vec<_> =
                cx.data.stats.iter().filter_map(|(id, stat)| Some((stat.pbs_order?, id))).collect();
            stats.sort();
            let order = stats.iter().map(|&(_, id)| cx.data.stats.key(id)).collect::<Vec<_>>().join(", ");
            let message = text!(
                "`{key}` needs {wanted} values, but has {given}",
                "`{key}` necesita {wanted} valores, pero tiene {given}"
            );
            let help = text!("the order is {order}", "el orden es {order}");
            cx.report(Diagnostic::error("missing-value", cells.whole.span, message).help(help));
            cells.abandon();
            return None;
        }
        let numbers = (0..wanted).map(|_| Pos::read(cells, cx)).collect::<Option<Vec<_>>>()?;
        Some(StatValues::in_file_order(&cx.data, |at| numbers.get(at).copied()))
    }

    fn write(values: &StatValues, data: &Data) -> Value {
        values.write(data)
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
        Some(StatValues::in_file_order(&cx.data, |at| numbers.get(at).copied()))
    }

    fn write(values: &StatValues, data: &Data) -> Value {
        values.write(data)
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
        values.write(data)
    }
}
