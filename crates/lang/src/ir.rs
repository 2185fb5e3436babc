//! The form between the checker and the back ends: functions over one flat array of cells.
//!
//! - Every value is one 64-bit cell: a `Bool` is 0 or 1, a `Num` is its bits, an ID counts from 1, a row is
//!   the address of its first cell, and `none` is 0. The cells at the start of the state stay 0, so reading
//!   a field of `none` needs no test.
//! - A list is the address of its length, which its elements follow. A negative address is in the ROM.
//! - The variable parts of an address in the state are never negative, so machine code adds them up unsigned.
//! - A write to a row names its `table`, which machine code relies on. Any other write has none.
//! - Operands run from left to right. Nothing here knows a hook, a trait or a condition.

use crate::TableId;
use crate::site::Site;

/// One value of any type.
pub type Cell = i64;

/// An index into [`Module::functions`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FuncId(pub u32);

/// A variable of one function. The parameters come first. Each is set before it is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Local(pub u32);

/// Names a [`Node::Block`], uniquely within its function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Label(pub u32);

/// All the compiled rules.
#[derive(Debug, Default)]
pub(crate) struct Module {
    pub functions: Vec<Function>,
    /// Constant cells: registry columns, masks and constant lists.
    pub rom: Vec<Cell>,
    /// The most calls that may be open at once.
    pub max_depth: u32,
    /// The budget that [`Node::Charge`] draws on, for each call from the host.
    pub max_steps: i64,
}

/// A hook with all its handlers, a `Get`, a `Do` or a gate. Every cycle of calls passes through a hook.
#[derive(Clone, Debug)]
pub(crate) struct Function {
    pub site: Site,
    pub params: u32,
    pub locals: u32,
    /// Its value is the function's result.
    pub body: Node,
}

/// An operation on one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unary {
    /// 1 for 0, and 0 for anything else.
    Not,
    /// `Int` to `Num`.
    ToNum,
    NegNum,
    Sqrt,
    /// `Num` to `Int`. These three fault if the result is not a number or does not fit.
    Floor(Site),
    Ceil(Site),
    /// Halves go away from zero.
    Round(Site),
    /// The value itself. Faults if it is 0, which is a write to `none`.
    Present(Site),
}

/// How two values are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Compare {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

/// An operation on two values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binary {
    /// Wrapping addition, for addresses and counters.
    Offset,
    /// Wrapping multiplication, for addresses.
    Scale,
    BitAnd,
    BitOr,
    /// These five fault on overflow or a zero divisor. `Div` and `Mod` round towards minus infinity.
    Add(Site),
    Sub(Site),
    Mul(Site),
    Div(Site),
    Mod(Site),
    Min,
    Max,
    Compare(Compare),
    AddNum,
    SubNum,
    MulNum,
    /// Faults on a zero divisor.
    DivNum(Site),
    /// `libm::pow`.
    Pow,
    CompareNum(Compare),
}

/// An expression or a statement. A statement's value is unspecified and never used.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Node {
    Const(Cell),
    Get(Local),
    /// Sets a variable. With a site, an explanation reports the old and the new value; the old value of a
    /// variable that is being declared is unspecified.
    Set(Local, Box<Node>, Option<Site>),
    /// `state[base + offset]`.
    Load(Box<Node>, u32),
    /// `rom[index + offset]`.
    Rom(Box<Node>, u32),
    /// Cell `index` of a list, 0 being its length: `state[list + index]`, or `rom[-list + index]` if `list`
    /// is negative. The index is in range.
    Item(Box<Node>, Box<Node>),
    /// `state[base + offset] = value`. With a site, the change is reported if the mode wants that site.
    Store {
        base: Box<Node>,
        offset: u32,
        value: Box<Node>,
        site: Option<Site>,
        table: Option<TableId>,
    },
    /// Copies `count` cells to the state address `to` from the list-style address `from`. They may overlap.
    Copy {
        to: Box<Node>,
        from: Box<Node>,
        count: Box<Node>,
        /// `from` is known not to be in the ROM.
        from_state: bool,
        table: Option<TableId>,
    },
    /// Sets `count` cells from `base + offset` to 0.
    Clear {
        base: Box<Node>,
        offset: u32,
        count: u32,
        table: Option<TableId>,
    },
    Unary(Unary, Box<Node>),
    Binary(Binary, Box<Node>, Box<Node>),
    /// The second runs only if the first is 1. Both are 0 or 1, as is the result.
    And(Box<Node>, Box<Node>),
    /// The second runs only if the first is 0. Both are 0 or 1, as is the result.
    Or(Box<Node>, Box<Node>),
    /// The second if the first is not 0, else the third.
    If(Box<Node>, Box<Node>, Box<Node>),
    /// Runs the case with that key, if any, as a statement. Keys are small, distinct and not negative.
    Switch(Box<Node>, Vec<(Cell, Node)>),
    /// Runs each in turn. Its value is the last one's.
    Seq(Vec<Node>),
    /// A statement that [`Node::Break`] can leave.
    Block(Label, Box<Node>),
    /// Repeats until a [`Node::Break`] leaves it. The checker has already charged for its turns.
    Loop(Box<Node>),
    Break(Label),
    Call(FuncId, Vec<Node>, Site),
    /// The address of that many fresh scratch cells, past the end of the state. Their contents are
    /// unspecified. Faults past a fixed limit. Scratch is freed when the host's call ends.
    Alloc(Box<Node>, Site),
    /// The top of the scratch space.
    Mark,
    /// Frees the scratch cells allocated since that [`Node::Mark`].
    Release(Box<Node>),
    /// Takes that many steps, never negative, from the budget. Faults if it runs out.
    Charge(Box<Node>, Site),
    /// As [`Node::Charge`], but the budget is looked at later. Only tuning for machine code makes these.
    Owe(Box<Node>),
    /// Takes one level of depth, as a guarded call does. Faults if none is left. Only tuning makes these.
    Descend(Site),
    /// Gives that level back.
    Ascend,
    /// Stops tuned code where the rules would go on. The host plays the same on the interpreter.
    GiveUp,
    /// Stops the rules: a list is past its bound.
    ListFull(Site),
    /// 0 to `n - 1`. Faults unless `n` is from 1 to `u32::MAX`.
    Roll(Box<Node>, Site),
    /// `roll(n) < k`, with `k` first. `k` may be any number; `n` is as for [`Node::Roll`].
    Below(Box<Node>, Box<Node>, Site),
    /// The element of a non-empty list that the host picks, given the arguments of the site's message.
    Ask {
        args: Vec<Node>,
        options: Box<Node>,
        site: Site,
    },
    /// Reports the site with these values, if the mode wants it. The arguments have no effects.
    Emit(Site, Vec<Node>),
    /// The second, with messages muted while the first, which has no effects, is 1. No `Break` leaves it.
    Muted(Box<Node>, Box<Node>),
    /// A handler, as a statement. A `Break` may leave it.
    Scope(Site, Box<Node>),
    /// The same as what it holds, which play mostly goes past. Only tuning for machine code makes these.
    Aside(Rarity, Box<Node>),
}

/// How seldom the code in a [`Node::Aside`] runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rarity {
    /// Much less often than the code around it, but often enough that its speed matters.
    Occasional,
    /// Hardly ever, so it had better be short than quick.
    Rare,
}
