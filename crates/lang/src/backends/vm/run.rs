//! The machine that runs bytecode.
//!
//! - Scratch space, depth, steps and muting all start afresh with each call from the host.

use super::Code;
use super::op::{Op, Reg, ZERO};
use crate::arith::{self, bits, num};
use crate::memory::{self, Halt, cell, index, read};
use crate::scopes::Place;
use crate::state::SCRATCH_LIMIT;
use crate::{Cell, Entry, Event, EventKind, Fault, FaultKind, Mode, Program, Site, State, Stop, World};

/// Registers and a call stack, kept between calls so that they need not be allocated again.
/// It holds nothing else, so one machine serves any programs and states.
#[derive(Clone, Debug, Default)]
pub struct Machine {
    registers: Vec<Cell>,
    frames: Vec<Frame>,
}

/// A caller that waits for its result.
#[derive(Clone, Copy, Debug)]
struct Frame {
    /// The operation after the call.
    resume: u32,
    base: usize,
    dst: Reg,
}

/// What one call from the host works with, apart from the registers and the cells.
struct Run<'a> {
    code: &'a Code,
    rom: &'a [Cell],
    world: &'a mut dyn World,
    frames: &'a mut Vec<Frame>,
    steps: i64,
    depth: u32,
    /// How many open blocks mute messages.
    muted: Cell,
    /// The end of the scratch space in use.
    top: usize,
    /// The length of the state.
    bottom: usize,
}

impl Machine {
    /// Runs an entry of `program` on `state`, and gives its result.
    pub fn call(
        &mut self,
        program: &Program,
        mode: Mode,
        entry: Entry,
        args: &[Cell],
        state: &mut State,
        world: &mut dyn World,
    ) -> Result<Cell, Stop> {
        self.run(program.code(mode, entry), &program.module.rom, entry, args, state, world)
    }

    pub(crate) fn run(
        &mut self,
        code: &Code,
        rom: &[Cell],
        entry: Entry,
        args: &[Cell],
        state: &mut State,
        world: &mut dyn World,
    ) -> Result<Cell, Stop> {
        let function = code.functions.get(entry.0.0 as usize).and_then(Option::as_ref);
        let Some(function) = function.filter(|function| function.params as usize == args.len()) else {
            let site = function.map_or(Site(0), |function| function.site);
            return Err(Fault { kind: FaultKind::BadInput, site, chain: Vec::new() }.into());
        };
        if self.registers.len() < code.frame {
            self.registers.resize(code.frame, 0);
        }
        self.registers[1..=args.len()].copy_from_slice(args);
        self.frames.clear();
        let mut run = Run {
            code,
            rom,
            world,
            frames: &mut self.frames,
            steps: code.max_steps,
            depth: 0,
            muted: 0,
            top: state.len(),
            bottom: state.len(),
        };
        match run.execute(function.start as usize, &mut self.registers, state.memory_mut()) {
            Ok(result) => Ok(result),
            Err((Halt::Paused, _)) => Err(Stop::Paused),
            Err((Halt::Fault(kind), next)) => {
                let chain = code.scopes.chain(run.places(next));
                Err(Fault { kind, site: run.site(next), chain }.into())
            }
        }
    }
}

impl Run<'_> {
    /// The site of the operation before `next`.
    fn site(&self, next: usize) -> Site {
        self.code.places[next - 1].site
    }

    /// The place of each active function, innermost first.
    fn places(&self, next: usize) -> impl Iterator<Item = Place> {
        let callers = self.frames.iter().rev().map(|frame| frame.resume as usize);
        std::iter::once(next).chain(callers).map(|next| self.code.places[next - 1])
    }

    // Kept out of line, so that the loop of `execute` stays small.
    #[inline(never)]
    fn report(&mut self, kind: EventKind, next: usize, values: &[Cell], cells: &[Cell]) {
        let cause = self.places(next).find_map(|place| self.code.scopes.handler(place));
        let event = Event { kind, site: self.site(next), values, cause };
        self.world.event(event, cells);
    }

    #[inline(always)]
    fn charge(&mut self, steps: Cell) -> Result<(), FaultKind> {
        // Without its sign a negative count is huge, so one test refuses that too.
        if steps as u64 > self.steps as u64 {
            return Err(FaultKind::TooManySteps);
        }
        self.steps -= steps;
        Ok(())
    }

    fn allocate(&mut self, memory: &mut Vec<Cell>, count: Cell) -> Result<Cell, FaultKind> {
        let start = self.top;
        if index(count) > self.bottom + SCRATCH_LIMIT - start {
            return Err(FaultKind::OutOfMemory);
        }
        self.top += index(count);
        if memory.len() < self.top {
            memory.resize(self.top, 0);
        }
        Ok(start as Cell)
    }

    /// Runs from `next` until the first function returns. An error comes with the operation after its own.
    fn execute(
        &mut self,
        mut next: usize,
        registers: &mut Vec<Cell>,
        memory: &mut Vec<Cell>,
    ) -> Result<Cell, (Halt, usize)> {
        let code = self.code;
        let rom = self.rom;
        let ops = &code.ops[..];
        // Where the running function's registers start, and the registers from there on.
        let mut base = 0;
        let mut window = &mut registers[..];
        let mut cells = &mut memory[..];

        // These are macros because they use the variables above, or return from this function.
        // `r!(n)` is register `n` of the running function.
        macro_rules! r {
            ($register:expr) => {
                window[$register as usize]
            };
        }
        macro_rules! check {
            ($result:expr) => {
                match $result {
                    Ok(value) => value,
                    Err(halt) => return Err((Halt::from(halt), next)),
                }
            };
        }
        macro_rules! jump_if {
            ($test:expr, $to:expr) => {
                if $test {
                    next = $to as usize;
                }
            };
        }
        macro_rules! finish {
            ($result:expr) => {{
                let result = r!($result);
                let Some(caller) = self.frames.pop() else { return Ok(result) };
                next = caller.resume as usize;
                base = caller.base;
                window = &mut registers[base..];
                r!(caller.dst) = result;
            }};
        }

        loop {
            let op = &ops[next];
            next += 1;
            match *op {
                Op::Const(dst, value) => r!(dst) = value,
                Op::Move(dst, src) => r!(dst) = r!(src),
                Op::Load { dst, base, offset } => r!(dst) = check!(read(cells, r!(base), offset)),
                Op::LoadIndexed { dst, base, index, offset } => {
                    r!(dst) = check!(read(cells, r!(base).wrapping_add(r!(index)), offset));
                }
                Op::Rom { dst, index, offset } => r!(dst) = check!(read(rom, r!(index), offset)),
                Op::Item { dst, list, index, offset } => {
                    let (home, start) = memory::list(cells, rom, r!(list));
                    r!(dst) = check!(read(home, start.wrapping_add(r!(index)), offset));
                }
                Op::Store { base, offset, src } => *check!(cell(cells, r!(base), offset)) = r!(src),
                Op::StoreK { base, offset, value } => *check!(cell(cells, r!(base), offset)) = value,
                Op::StoreReported { base, offset, src, always } => {
                    let old = std::mem::replace(check!(cell(cells, r!(base), offset)), r!(src));
                    if always || old != r!(src) {
                        let address = r!(base) + Cell::from(offset);
                        self.report(EventKind::Store, next, &[address, old, r!(src)], cells);
                    }
                }
                Op::Copy { to, from, count } => check!(memory::copy(cells, rom, r!(to), r!(from), r!(count))),
                Op::Clear { base, offset, count } => {
                    let start = r!(base).wrapping_add(offset.into());
                    let span = check!(memory::span(cells, start, count.into()));
                    cells[span].fill(0);
                }

                Op::Present(row) if r!(row) == 0 => check!(Err(FaultKind::WriteToNone)),
                Op::Present(_) => {}
                Op::ToNum(dst, a) => r!(dst) = bits(r!(a) as f64),
                Op::Unary(dst, a, op) => r!(dst) = check!(op.apply(r!(a))),
                Op::Offset(dst, a, b) => r!(dst) = r!(a).wrapping_add(r!(b)),
                Op::OffsetK(dst, a, k) => r!(dst) = r!(a).wrapping_add(k),
                Op::ScaleK(dst, a, k) => r!(dst) = r!(a).wrapping_mul(k),
                Op::BitAndK(dst, a, k) => r!(dst) = r!(a) & k,
                Op::BitOrK(dst, a, k) => r!(dst) = r!(a) | k,
                Op::Add(dst, a, b) => r!(dst) = check!(arith::add(r!(a), r!(b))),
                Op::AddK(dst, a, k) => r!(dst) = check!(arith::add(r!(a), k)),
                Op::Sub(dst, a, b) => r!(dst) = check!(arith::sub(r!(a), r!(b))),
                Op::SubK(dst, a, k) => r!(dst) = check!(arith::sub(r!(a), k)),
                Op::Mul(dst, a, b) => r!(dst) = check!(arith::mul(r!(a), r!(b))),
                Op::MulK(dst, a, k) => r!(dst) = check!(arith::mul(r!(a), k)),
                Op::DivK(dst, a, k) => r!(dst) = check!(arith::div(r!(a), k)),
                Op::MinK(dst, a, k) => r!(dst) = r!(a).min(k),
                Op::MaxK(dst, a, k) => r!(dst) = r!(a).max(k),
                Op::Compare(dst, a, b, test) => r!(dst) = test.passes(r!(a), r!(b)).into(),
                Op::CompareK(dst, a, k, test) => r!(dst) = test.passes(r!(a), k).into(),
                Op::MulNum(dst, a, b) => r!(dst) = bits(num(r!(a)) * num(r!(b))),
                Op::MulNumK(dst, a, k) => r!(dst) = bits(num(r!(a)) * num(k)),
                Op::Binary(dst, a, b, op) => r!(dst) = check!(op.apply(r!(a), r!(b))),

                Op::Jump(to) => next = to as usize,
                Op::JumpIf { a, test, b, to } => jump_if!(test.passes(r!(a), r!(b)), to),
                Op::JumpIfK { a, test, b, to } => jump_if!(test.passes(r!(a), b), to),
                Op::JumpIfNum { a, test, b, to } => jump_if!(test.passes(num(r!(a)), num(r!(b))), to),
                Op::JumpIfLoad { base, offset, test, b, to } => {
                    let value = check!(read(cells, r!(base), offset));
                    jump_if!(test.passes(value, b.into()), to);
                }
                Op::JumpIfBits { a, mask, any, to } => jump_if!((r!(a) & mask != 0) == any, to),
                Op::JumpIfLoadBits { base, offset, mask, any, to } => {
                    let set_bits = check!(read(cells, r!(base), offset)) & code.masks[mask as usize];
                    jump_if!((set_bits != 0) == any, to);
                }
                Op::JumpIfRomBits { index, offset, mask, any, to } => {
                    let set_bits = check!(read(rom, r!(index), offset)) & code.masks[mask as usize];
                    jump_if!((set_bits != 0) == any, to);
                }
                Op::Next { cursor, end, done, .. } if r!(cursor) == r!(end) => next = done as usize,
                Op::Next { dst, cursor, to, .. } => {
                    r!(dst) = check!(read(cells, r!(cursor), 1));
                    r!(cursor) += 1;
                    next = to as usize;
                }
                Op::Switch { key, table, len, to } => {
                    let key = index(r!(key));
                    let target = if key < len as usize { code.tables[table as usize + key] } else { to };
                    next = target as usize;
                }
                Op::Call { dst, window: start, to } => {
                    self.frames.push(Frame { resume: next as u32, base, dst });
                    next = to as usize;
                    base += usize::from(start);
                    if registers.len() < base + code.frame {
                        registers.resize(base + code.frame, 0);
                    }
                    window = &mut registers[base..];
                    r!(ZERO) = 0;
                }
                Op::Return(result) => finish!(result),
                Op::Descend if self.depth == code.max_depth => check!(Err(FaultKind::TooDeep)),
                Op::Descend => {
                    self.depth += 1;
                    check!(self.charge(1));
                }
                Op::Ascend(result) => {
                    self.depth -= 1;
                    finish!(result);
                }

                Op::Alloc { dst, count } => {
                    r!(dst) = check!(self.allocate(memory, r!(count)));
                    // The memory may have moved as it grew.
                    cells = &mut memory[..];
                }
                Op::Mark(dst) => r!(dst) = self.top as Cell,
                Op::Release(mark) => self.top = index(r!(mark)),
                Op::Charge(steps) => check!(self.charge(r!(steps))),
                Op::Fail(kind) => check!(Err(kind)),
                Op::Roll { dst, n } => {
                    let sides = check!(arith::sides(r!(n)));
                    let site = self.site(next);
                    // The host supplies the dice, so their answer is kept in range.
                    r!(dst) = self.world.roll(sides, site).min(sides - 1).into();
                }
                Op::Below { dst, k, n } => {
                    let sides = check!(arith::sides(r!(n)));
                    let winning_sides = arith::sides_below(r!(k), sides);
                    let site = self.site(next);
                    r!(dst) = self.world.below(winning_sides, sides, site).into();
                }
                Op::Ask { dst, args, count } => {
                    let site = self.site(next);
                    let options = r!(args + count);
                    let args = &window[args.into()..][..count.into()];
                    r!(dst) = check!(memory::ask(self.world, cells, rom, site, args, options));
                }
                Op::Report { is_message: true, .. } if self.muted != 0 => {}
                Op::Report { kind, values, count, .. } => {
                    self.report(kind, next, &window[values.into()..][..count.into()], cells);
                }
                Op::Mute(when) => self.muted += Cell::from(r!(when) != 0),
                Op::Unmute(when) => self.muted -= Cell::from(r!(when) != 0),
            }
        }
    }
}
