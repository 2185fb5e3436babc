//! Checked access to the state and the ROM, and the questions that read their options from them.

use std::ops::Range;

use crate::{Cell, FaultKind, Question, Site, World};

/// Why a back end broke off, before the place is looked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Paused,
    Fault(FaultKind),
}

impl From<FaultKind> for Halt {
    fn from(kind: FaultKind) -> Self {
        Self::Fault(kind)
    }
}

/// An address as an index. One that is negative or too large is out of every slice's range.
#[inline(always)]
pub(crate) fn index(address: Cell) -> usize {
    usize::try_from(address as u64).unwrap_or(usize::MAX)
}

#[inline(always)]
pub(crate) fn read(cells: &[Cell], base: Cell, offset: impl Into<Cell>) -> Result<Cell, FaultKind> {
    cells.get(index(base.wrapping_add(offset.into()))).copied().ok_or(FaultKind::BadInput)
}

#[inline(always)]
pub(crate) fn cell(cells: &mut [Cell], base: Cell, offset: u32) -> Result<&mut Cell, FaultKind> {
    cells.get_mut(index(base.wrapping_add(offset.into()))).ok_or(FaultKind::BadInput)
}

/// The indexes of `count` cells from `start`, if `cells` has them all.
#[inline]
pub(crate) fn span(cells: &[Cell], start: Cell, count: Cell) -> Result<Range<usize>, FaultKind> {
    let end = index(start).checked_add(index(count)).filter(|&end| end <= cells.len());
    end.map(|end| index(start)..end).ok_or(FaultKind::BadInput)
}

/// Where a list is kept, and its address there.
#[inline(always)]
pub(crate) fn list<'a>(cells: &'a [Cell], rom: &'a [Cell], list: Cell) -> (&'a [Cell], Cell) {
    if list < 0 { (rom, list.wrapping_neg()) } else { (cells, list) }
}

/// Copies to the state from a list-style address.
pub(crate) fn copy(
    cells: &mut [Cell],
    rom: &[Cell],
    to: Cell,
    from: Cell,
    count: Cell,
) -> Result<(), FaultKind> {
    let to = span(cells, to, count)?;
    if from < 0 {
        cells[to].copy_from_slice(&rom[span(rom, from.wrapping_neg(), count)?]);
    } else {
        cells.copy_within(span(cells, from, count)?, to.start);
    }
    Ok(())
}

/// The element of the list `options` that the world picks.
pub(crate) fn ask(
    world: &mut (impl World + ?Sized),
    cells: &[Cell],
    rom: &[Cell],
    site: Site,
    args: &[Cell],
    options: Cell,
) -> Result<Cell, Halt> {
    let (home, start) = list(cells, rom, options);
    let count = read(home, start, 0)?;
    let options = &home[span(home, start + 1, count)?];
    if options.is_empty() {
        return Ok(0);
    }
    let answer = world.ask(Question { site, args, options }, cells).ok_or(Halt::Paused)?;
    Ok(*options.get(answer).ok_or(FaultKind::BadAnswer)?)
}
