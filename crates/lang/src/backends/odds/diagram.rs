//! Values that depend on rolls, kept as decision diagrams.
//!
//! - A value forks only on the draws that it depends on, earliest first, so independent ones never multiply.
//! - Equal values are the same [`Uncertain`], however they came about.
//! - Every arm of a fork has a chance above 0.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::OddsError;
use crate::Cell;

/// The most draws in one run. It bounds how deep the operations here recurse.
pub(super) const MAX_DRAWS: usize = 1000;

/// A value that may depend on rolls. It means something only to the [`Outcomes`](super::Outcomes) that gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Uncertain(Form);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Form {
    Known(Cell),
    /// An index into [`Diagram::forks`].
    Fork(u32),
}

/// A test that fails on every path.
pub(super) const NO: Uncertain = Uncertain::known(0);
/// A test that passes on every path.
pub(super) const YES: Uncertain = Uncertain::known(1);
/// The number 0. It is also the value of a statement, and of an operand that an operation does not have.
pub(super) const ZERO: Uncertain = Uncertain::known(0);

impl Uncertain {
    /// A value that depends on no roll.
    pub const fn known(value: Cell) -> Self {
        Self(Form::Known(value))
    }

    pub(super) fn constant(self) -> Option<Cell> {
        if let Form::Known(value) = self.0 { Some(value) } else { None }
    }
}

#[derive(Clone, Copy)]
enum Draw {
    /// That many arms, each as likely as the others.
    Even(u32),
    /// Arm 1 comes up `k` times in `n`.
    Below(u32, u32),
}

type Made<T = Uncertain> = Result<T, OddsError>;
type Arms = Rc<[Uncertain]>;

pub(super) struct Diagram {
    draws: Vec<Draw>,
    /// A fork comes after all of its arms.
    forks: IndexSet<(usize, Arms), FxBuildHasher>,
    /// The results of `choose` so far.
    chosen: FxHashMap<[Uncertain; 3], Uncertain>,
    /// The results of `within` so far.
    narrowed: FxHashMap<[Uncertain; 2], Uncertain>,
    /// The paths followed so far, and the most that may be.
    spent: u64,
    cap: u64,
}

impl Diagram {
    pub fn new(cap: u64) -> Self {
        Self {
            draws: Vec::new(),
            forks: IndexSet::default(),
            chosen: FxHashMap::default(),
            narrowed: FxHashMap::default(),
            spent: 0,
            cap,
        }
    }

    pub fn spend(&mut self, paths: usize) -> Made<()> {
        self.spent += paths as u64;
        if self.spent > self.cap { Err(OddsError::TooManyPaths(self.cap)) } else { Ok(()) }
    }

    /// A fresh draw from 0 to `n - 1`.
    pub fn roll(&mut self, n: u32) -> Made {
        if n == 1 { Ok(ZERO) } else { self.draw(Draw::Even(n)) }
    }

    /// A fresh draw that is 1 with a chance of `k` in `n`.
    pub fn below(&mut self, k: u32, n: u32) -> Made {
        match k {
            0 => Ok(NO),
            _ if k >= n => Ok(YES),
            _ => self.draw(Draw::Below(k, n)),
        }
    }

    fn draw(&mut self, draw: Draw) -> Made {
        if self.draws.len() == MAX_DRAWS {
            return Err(OddsError::TooManyRolls(MAX_DRAWS));
        }
        self.draws.push(draw);
        self.fork(self.draws.len() - 1, |_, arm| Ok(Uncertain::known(arm as Cell)))
    }

    fn width(&self, draw: usize) -> usize {
        if let Draw::Even(n) = self.draws[draw] { n as usize } else { 2 }
    }

    /// The value that is `arm(at)` wherever `draw` comes up `at`.
    fn fork(&mut self, draw: usize, mut arm: impl FnMut(&mut Self, usize) -> Made) -> Made {
        let width = self.width(draw);
        self.spend(width)?;
        let mut arms = Vec::with_capacity(width);
        for at in 0..width {
            arms.push(arm(self, at)?);
        }
        // The draw makes no difference, so the value does not depend on it.
        if arms.iter().all(|&other| other == arms[0]) {
            return Ok(arms[0]);
        }
        let (index, _) = self.forks.insert_full((draw, arms.into()));
        Ok(Uncertain(Form::Fork(index as u32)))
    }

    /// The earliest draw that `value` depends on, or `usize::MAX`.
    fn top(&self, value: Uncertain) -> usize {
        if let Form::Fork(index) = value.0 { self.forks[index as usize].0 } else { usize::MAX }
    }

    /// `value`, once `draw` has come up `at`. It depends on no earlier draw.
    fn arm(&self, value: Uncertain, draw: usize, at: usize) -> Uncertain {
        let Form::Fork(index) = value.0 else { return value };
        let (own, arms) = &self.forks[index as usize];
        if *own == draw { arms[at] } else { value }
    }

    /// `yes` wherever `test` is not 0, and `no` elsewhere.
    pub fn choose(&mut self, test: Uncertain, yes: Uncertain, no: Uncertain) -> Made {
        match test.constant() {
            Some(0) => return Ok(no),
            Some(_) => return Ok(yes),
            None if yes == no => return Ok(yes),
            None => {}
        }
        let key = [test, yes, no];
        if let Some(&found) = self.chosen.get(&key) {
            return Ok(found);
        }
        let draw = self.top(test).min(self.top(yes)).min(self.top(no));
        let result = self.fork(draw, |this, at| {
            this.choose(this.arm(test, draw, at), this.arm(yes, draw, at), this.arm(no, draw, at))
        })?;
        self.chosen.insert(key, result);
        Ok(result)
    }

    /// A value that equals `value` wherever `guard` is 1, and takes no value that it doesn't take there.
    ///
    /// Each point outside the guard borrows from a point inside that depends on the guard alone, so values
    /// narrowed by one guard only meet in combinations that can really happen.
    pub fn within(&mut self, value: Uncertain, guard: Uncertain) -> Made {
        if value.constant().is_some() || guard.constant().is_some() {
            return Ok(value);
        }
        if let Some(&found) = self.narrowed.get(&[value, guard]) {
            return Ok(found);
        }
        let draw = self.top(value).min(self.top(guard));
        let inside = (0..self.width(draw)).find(|&at| self.arm(guard, draw, at) != NO).unwrap_or(0);
        let result = self.fork(draw, |this, at| {
            let at = if this.arm(guard, draw, at) == NO { inside } else { at };
            this.within(this.arm(value, draw, at), this.arm(guard, draw, at))
        })?;
        self.narrowed.insert([value, guard], result);
        Ok(result)
    }

    /// `apply` of the two values, wherever they meet.
    pub fn zip(
        &mut self,
        a: Uncertain,
        b: Uncertain,
        apply: &mut dyn FnMut(Cell, Cell) -> Made<Cell>,
    ) -> Made {
        self.zip_once(a, b, apply, &mut FxHashMap::default())
    }

    fn zip_once(
        &mut self,
        a: Uncertain,
        b: Uncertain,
        apply: &mut dyn FnMut(Cell, Cell) -> Made<Cell>,
        done: &mut FxHashMap<[Uncertain; 2], Uncertain>,
    ) -> Made {
        if let (Form::Known(a), Form::Known(b)) = (a.0, b.0) {
            return apply(a, b).map(Uncertain::known);
        }
        if let Some(&found) = done.get(&[a, b]) {
            return Ok(found);
        }
        let draw = self.top(a).min(self.top(b));
        let result = self.fork(draw, |this, at| {
            this.zip_once(this.arm(a, draw, at), this.arm(b, draw, at), apply, done)
        })?;
        done.insert([a, b], result);
        Ok(result)
    }

    /// 1 wherever `value` is `wanted`.
    pub fn is(&mut self, value: Uncertain, wanted: Cell) -> Made {
        self.zip(value, ZERO, &mut |value, _| Ok((value == wanted).into()))
    }

    /// All that `value` can be, in rising order.
    pub fn range(&self, value: Uncertain) -> BTreeSet<Cell> {
        let mut found = BTreeSet::new();
        let mut seen = FxHashSet::default();
        let mut pending = vec![value];
        while let Some(value) = pending.pop() {
            match value.0 {
                Form::Known(value) => {
                    found.insert(value);
                }
                Form::Fork(index) => {
                    if seen.insert(index) {
                        let (_, arms) = &self.forks[index as usize];
                        pending.extend(arms.iter());
                    }
                }
            }
        }
        found
    }

    /// The chance of each thing that `value` can be.
    pub fn chances(&self, value: Uncertain) -> BTreeMap<Cell, f64> {
        let mut found = BTreeMap::new();
        // The chance of reaching each fork that is still to be followed.
        let mut pending = BTreeMap::new();
        let mut reach = |pending: &mut BTreeMap<u32, f64>, value: Uncertain, chance: f64| match value.0 {
            Form::Known(value) => *found.entry(value).or_default() += chance,
            Form::Fork(index) => *pending.entry(index).or_default() += chance,
        };
        reach(&mut pending, value, 1.0);
        // A fork comes after its arms, so the last one has already been reached in every way that it can be.
        while let Some((index, chance)) = pending.pop_last() {
            let (draw, arms) = &self.forks[index as usize];
            for (at, &arm) in arms.iter().enumerate() {
                let (k, n) = match self.draws[*draw] {
                    Draw::Even(n) => (1, n),
                    Draw::Below(k, n) if at == 1 => (k, n),
                    Draw::Below(k, n) => (n - k, n),
                };
                reach(&mut pending, arm, chance * f64::from(k) / f64::from(n));
            }
        }
        found
    }
}
