//! An army: how many there are of each troop.
//!
//! - An army is never empty nor too large, and is in data order however it was written.

use std::collections::BTreeMap;

use rulepack_pbs::text;

use super::{TroopError, TroopId, Troops};

/// The most units in one army.
pub const MAX_ARMY: u32 = 100_000;

/// An army. [`Troops::army`] and [`Troops::parse_army`] make one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Army(pub(super) Vec<(TroopId, u32)>);

impl Army {
    /// Each troop with its number, in data order.
    pub fn squads(&self) -> &[(TroopId, u32)] {
        &self.0
    }

    /// How many units it has.
    pub fn size(&self) -> u32 {
        self.0.iter().map(|(_, count)| count).sum()
    }
}

impl Troops<'_> {
    /// An army of these troops. Numbers of the same troop add up.
    pub fn army(&self, squads: impl IntoIterator<Item = (TroopId, u32)>) -> Result<Army, TroopError> {
        let mut counts = BTreeMap::new();
        let mut size = 0u32;
        for (troop, count) in squads {
            let key = self.key(troop);
            if count == 0 {
                return Err(bad_count(key, "0"));
            }
            size = size.saturating_add(count);
            if size > MAX_ARMY {
                return Err(TroopError::Input(text!(
                    "an army has at most {MAX_ARMY} units; use smaller numbers",
                    "un ejército tiene como máximo {MAX_ARMY} unidades; usa números más pequeños"
                )));
            }
            if self.record(troop).hit_points <= 0.0 {
                return Err(TroopError::Input(text!(
                    "`{key}` has no hit points; give it a `HitPoints` above 0",
                    "`{key}` no tiene puntos de vida; dale un `HitPoints` mayor que 0"
                )));
            }
            *counts.entry(troop).or_default() += count;
        }
        let most = self.rules.troops.army.leaders.bound();
        if !(1..=most).contains(&counts.len()) {
            return Err(TroopError::Input(text!(
                "an army has from 1 to {most} kinds of troop",
                "un ejército tiene entre 1 y {most} clases de tropa"
            )));
        }
        Ok(Army(counts.into_iter().collect()))
    }

    /// Reads `ID:N,ID:N`. An ID with no number stands for `unnumbered` of them.
    pub fn parse_army(&self, written: &str, unnumbered: u32) -> Result<Army, TroopError> {
        let squads = written.split(',').map(|part| self.parse_squad(part, unnumbered));
        self.army(squads.collect::<Result<Vec<_>, _>>()?)
    }

    fn parse_squad(&self, written: &str, unnumbered: u32) -> Result<(TroopId, u32), TroopError> {
        let (name, number) = match written.rsplit_once(':') {
            Some((name, number)) => (name.trim(), Some(number.trim())),
            None => (written.trim(), None),
        };
        if name.is_empty() {
            return Err(TroopError::Input(text!(
                "a troop is missing from this army; write it as ID:N,ID:N",
                "falta una tropa en este ejército; escríbelo como ID:N,ID:N"
            )));
        }
        let troop = self.find(name)?;
        let Some(number) = number else { return Ok((troop, unnumbered)) };
        if number.is_empty() || !number.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(bad_count(self.key(troop), number));
        }
        // A number too long to read is refused later, like any other that is too large.
        Ok((troop, number.parse().unwrap_or(u32::MAX)))
    }

    /// What an army costs.
    pub fn cost(&self, army: &Army) -> u64 {
        army.0.iter().map(|&(troop, count)| u64::from(self.record(troop).cost) * u64::from(count)).sum()
    }
}

fn bad_count(key: &str, count: &str) -> TroopError {
    let count = count.escape_debug();
    TroopError::Input(text!(
        "the number of `{key}` is `{count}`; write a whole number from 1 to {MAX_ARMY}",
        "la cantidad de `{key}` es `{count}`; escribe un número entero entre 1 y {MAX_ARMY}"
    ))
}
