//! The operations of the bytecode. Each fits in 16 bytes.
//!
//! - A function's registers are: one that holds 0, its variables with the parameters first, then temporaries.
//! - An operation reads all its operands before it writes its result.

use crate::arith::Test;
use crate::ir::{Binary, Unary};
use crate::{Cell, EventKind};

/// A register of the running function.
pub(super) type Reg = u16;

/// The register that always holds 0.
pub(super) const ZERO: Reg = 0;

/// Where a jump goes: a label while compiling, and then the index of an operation.
pub(super) type Target = u32;

/// Arithmetic takes its result, then its operands. A name that ends in `K` takes a constant last.
#[derive(Clone, Copy, Debug)]
pub(super) enum Op {
    Const(Reg, Cell),
    Move(Reg, Reg),
    Load {
        dst: Reg,
        base: Reg,
        offset: u32,
    },
    LoadIndexed {
        dst: Reg,
        base: Reg,
        index: Reg,
        offset: u32,
    },
    Rom {
        dst: Reg,
        index: Reg,
        offset: u32,
    },
    Item {
        dst: Reg,
        list: Reg,
        index: Reg,
        offset: i32,
    },
    Store {
        base: Reg,
        offset: u32,
        src: Reg,
    },
    StoreK {
        base: Reg,
        offset: u32,
        value: Cell,
    },
    /// Stores and reports it, if the value changes or `always`.
    StoreReported {
        base: Reg,
        offset: u32,
        src: Reg,
        always: bool,
    },
    Copy {
        to: Reg,
        from: Reg,
        count: Reg,
    },
    Clear {
        base: Reg,
        offset: u32,
        count: u32,
    },

    Present(Reg),
    ToNum(Reg, Reg),
    Unary(Reg, Reg, Unary),
    Offset(Reg, Reg, Reg),
    OffsetK(Reg, Reg, Cell),
    ScaleK(Reg, Reg, Cell),
    BitAndK(Reg, Reg, Cell),
    BitOrK(Reg, Reg, Cell),
    Add(Reg, Reg, Reg),
    AddK(Reg, Reg, Cell),
    Sub(Reg, Reg, Reg),
    SubK(Reg, Reg, Cell),
    Mul(Reg, Reg, Reg),
    MulK(Reg, Reg, Cell),
    DivK(Reg, Reg, Cell),
    MinK(Reg, Reg, Cell),
    MaxK(Reg, Reg, Cell),
    Compare(Reg, Reg, Reg, Test),
    CompareK(Reg, Reg, Cell, Test),
    MulNum(Reg, Reg, Reg),
    MulNumK(Reg, Reg, Cell),
    /// Any operator that has no operation of its own.
    Binary(Reg, Reg, Reg, Binary),

    Jump(Target),
    JumpIf {
        a: Reg,
        test: Test,
        b: Reg,
        to: Target,
    },
    JumpIfK {
        a: Reg,
        test: Test,
        b: Cell,
        to: Target,
    },
    JumpIfNum {
        a: Reg,
        test: Test,
        b: Reg,
        to: Target,
    },
    JumpIfLoad {
        base: Reg,
        offset: u32,
        test: Test,
        b: i32,
        to: Target,
    },
    /// These three jump if whether any bit of the mask is set equals `any`.
    JumpIfBits {
        a: Reg,
        mask: Cell,
        any: bool,
        to: Target,
    },
    JumpIfLoadBits {
        base: Reg,
        offset: u32,
        mask: u32,
        any: bool,
        to: Target,
    },
    JumpIfRomBits {
        index: Reg,
        offset: u32,
        mask: u32,
        any: bool,
        to: Target,
    },
    /// A turn of a loop over a list: goes to `done` at the `end`, or else steps on, loads and goes to `to`.
    Next {
        dst: Reg,
        cursor: Reg,
        end: Reg,
        to: Target,
        done: Target,
    },
    /// Jumps to entry `key` of the `len` that start at `table`, or else to `to`.
    Switch {
        key: Reg,
        table: u32,
        len: u32,
        to: Target,
    },
    /// The callee's registers start at `window`, so the arguments follow that one.
    Call {
        dst: Reg,
        window: Reg,
        to: Target,
    },
    Return(Reg),
    /// Takes a step and a level of depth.
    Descend,
    /// Gives back the level, and returns.
    Ascend(Reg),

    Alloc {
        dst: Reg,
        count: Reg,
    },
    Mark(Reg),
    Release(Reg),
    Charge(Reg),
    Fail(crate::FaultKind),
    Roll {
        dst: Reg,
        n: Reg,
    },
    Below {
        dst: Reg,
        k: Reg,
        n: Reg,
    },
    /// The list of options is in the register after the arguments.
    Ask {
        dst: Reg,
        args: Reg,
        count: Reg,
    },
    Report {
        kind: EventKind,
        values: Reg,
        count: Reg,
        is_message: bool,
    },
    Mute(Reg),
    Unmute(Reg),
}

const _: () = assert!(size_of::<Op>() == 16);

impl Op {
    pub fn target_mut(&mut self) -> Option<&mut Target> {
        match self {
            Self::Jump(to)
            | Self::JumpIf { to, .. }
            | Self::JumpIfK { to, .. }
            | Self::JumpIfNum { to, .. }
            | Self::JumpIfLoad { to, .. }
            | Self::JumpIfBits { to, .. }
            | Self::JumpIfLoadBits { to, .. }
            | Self::JumpIfRomBits { to, .. }
            | Self::Switch { to, .. }
            | Self::Call { to, .. } => Some(to),
            _ => None,
        }
    }
}
