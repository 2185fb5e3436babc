//! Keeps the search for chains to the parents that a player can get.

use rulepack_pbs::{Id, Species};

use super::error::Result;
use super::pedigree::{KinId, Pedigree};

/// The kins that a player can get.
#[derive(Debug)]
pub(super) struct Stock {
    /// By kin.
    is_had: Vec<bool>,
    /// By kin: its mates among these.
    mates: Vec<Vec<KinId>>,
    /// Whether the others are known to be out of reach. If not, a chain with one is better than none.
    pub is_certain: bool,
}

/// Which parents one search may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Parents {
    Had,
    Any,
}

impl Pedigree {
    /// Makes chains use only the species and forms that pass `is_had`.
    ///
    /// A move that needs another is [`Unreachable`](super::Unreachable), and says which it needs.
    pub fn use_only(&mut self, is_had: impl Fn(Id<Species>) -> bool) -> Result<()> {
        self.set_stock(is_had, true)
    }

    /// Makes chains use the species and forms that pass `is_had`, and others only where those give no chain.
    pub fn prefer(&mut self, is_had: impl Fn(Id<Species>) -> bool) -> Result<()> {
        self.set_stock(is_had, false)
    }

    fn set_stock(&mut self, has_record: impl Fn(Id<Species>) -> bool, is_certain: bool) -> Result<()> {
        let is_had = Vec::from_iter(self.kins.iter().map(|kin| has_record(kin.record)));
        let typical_kins = self.typical_kins(|kin| is_had[kin]);
        let mut mates = vec![Vec::new(); is_had.len()];
        for kin in (0..is_had.len()).filter(|&kin| is_had[kin]) {
            mates[kin] = self.find_mates(kin, &typical_kins)?;
        }
        self.stock = Some(Stock { is_had, mates, is_certain });
        Ok(())
    }

    fn stock_for(&self, parents: Parents) -> Option<&Stock> {
        self.stock.as_ref().filter(|_| parents == Parents::Had)
    }

    pub(super) fn may_use(&self, kin: KinId, parents: Parents) -> bool {
        self.stock_for(parents).is_none_or(|stock| stock.is_had[kin])
    }

    pub(super) fn mates_of(&self, kin: KinId, parents: Parents) -> Vec<KinId> {
        self.stock_for(parents).map_or(&self.kins[kin].mates, |stock| &stock.mates[kin]).clone()
    }

    /// Whether a player is known to have no way to get this species or form.
    pub(super) fn is_out_of_reach(&self, record: Id<Species>) -> bool {
        let kins = &self.records[record.index()].kins;
        self.stock
            .as_ref()
            .is_some_and(|stock| stock.is_certain && kins.iter().all(|&kin| !stock.is_had[kin]))
    }
}
