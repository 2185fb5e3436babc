//! The exact odds of all that a hook can do, from the same compiled rules that play it.
//!
//! - Nothing is sampled. Chances are sums and products of the rolls' own, in 64-bit floats.
//! - A question gets its first option, and messages are not heard.
//! - Passing the cap is an error, never an approximation.

mod diagram;
mod run;

use std::collections::BTreeMap;

use indexmap::IndexSet;
use rulepack_base::{Text, text};

use crate::{Cell, Entry, Fault, Program};
use diagram::Diagram;
pub use diagram::Uncertain;

/// Why there are no exact odds.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.text())]
#[non_exhaustive]
pub enum OddsError {
    /// The rolls that depend on each other have more paths than this cap.
    TooManyPaths(u64),
    /// The rules make more rolls than this.
    TooManyRolls(usize),
    /// A rule fails on some path.
    Fault(Fault),
}

impl OddsError {
    /// What happened and what to do about it.
    pub fn text(&self) -> Text {
        match self {
            Self::TooManyPaths(cap) => text!(
                "the exact odds need more than {cap} paths; use fewer or smaller rolls, or `chance` in place of `roll`",
                "las probabilidades exactas necesitan más de {cap} caminos; usa menos tiradas o más pequeñas, o `chance` en vez de `roll`"
            ),
            Self::TooManyRolls(cap) => text!(
                "the exact odds can follow at most {cap} rolls; use fewer",
                "las probabilidades exactas admiten como mucho {cap} tiradas; usa menos"
            ),
            Self::Fault(fault) => fault.kind.text(),
        }
    }
}

/// Every state that a hook can end in, with its chance.
///
/// Cells that depend on the same rolls stay linked, so any question about several of them has an exact answer.
pub struct Outcomes {
    diagram: Diagram,
    cells: Vec<Option<Uncertain>>,
    result: Uncertain,
}

impl Outcomes {
    /// A cap on paths that takes about a second and 200 MB to reach.
    pub const USUAL_CAP: u64 = 4_000_000;

    /// Fires `entry` on the state `cells`. The run and all later questions share `cap` paths.
    pub fn of(
        program: &Program,
        entry: Entry,
        args: &[Cell],
        cells: &[Cell],
        cap: u64,
    ) -> Result<Self, OddsError> {
        let mut run = run::Run::new(program, cells, cap);
        let args = args.iter().map(|&arg| Some(Uncertain::known(arg))).collect();
        let result = run.call(entry.0.0 as usize, args)?;
        // What follows the state is scratch space.
        run.cells.truncate(cells.len());
        Ok(Self { diagram: run.diagram, cells: run.cells, result })
    }

    /// What the hook gave.
    pub fn result(&self) -> Uncertain {
        self.result
    }

    /// What is left in the cell at `address`, or 0 if the state has no such cell.
    pub fn cell(&self, address: usize) -> Uncertain {
        self.cells.get(address).copied().flatten().unwrap_or(Uncertain::known(0))
    }

    /// A value worked out from two others.
    pub fn combine(
        &mut self,
        a: Uncertain,
        b: Uncertain,
        mut apply: impl FnMut(Cell, Cell) -> Cell,
    ) -> Result<Uncertain, OddsError> {
        self.diagram.zip(a, b, &mut |a, b| Ok(apply(a, b)))
    }

    /// A value worked out from another.
    pub fn map(
        &mut self,
        value: Uncertain,
        mut apply: impl FnMut(Cell) -> Cell,
    ) -> Result<Uncertain, OddsError> {
        self.combine(value, Uncertain::known(0), |value, _| apply(value))
    }

    /// The chance of each thing that `value` can be. None of them is impossible.
    pub fn chances(&self, value: Uncertain) -> BTreeMap<Cell, f64> {
        self.diagram.chances(value)
    }

    /// The chance of each way that `values` can turn out together.
    pub fn joint(&mut self, values: &[Uncertain]) -> Result<BTreeMap<Vec<Cell>, f64>, OddsError> {
        // A value is one cell, so each combination gets a number, and the diagram follows that.
        let mut combinations = IndexSet::from([Vec::new()]);
        let mut which = Uncertain::known(0);
        for &value in values {
            which = self.combine(which, value, |so_far, value| {
                let mut longer = combinations[so_far as usize].clone();
                longer.push(value);
                let (number, _) = combinations.insert_full(longer);
                number as Cell
            })?;
        }
        let chances = self.chances(which).into_iter();
        Ok(chances.map(|(number, chance)| (combinations[number as usize].clone(), chance)).collect())
    }
}
