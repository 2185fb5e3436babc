//! The meaning of each operator. Constant folding and the bytecode both use it, so they cannot differ.

use crate::ir::{Binary, Compare, Unary};
use crate::{Cell, FaultKind, Site};

/// A value, or why there is none.
pub(crate) type Checked = Result<Cell, FaultKind>;

#[inline(always)]
pub(crate) fn num(cell: Cell) -> f64 {
    f64::from_bits(cell as u64)
}

#[inline(always)]
pub(crate) fn bits(num: f64) -> Cell {
    num.to_bits() as Cell
}

/// A comparison as the set of outcomes that pass it, so that testing it takes no branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Test(u8);

impl Test {
    const UNORDERED: u8 = 1;
    const LESS: u8 = 2;
    const GREATER: u8 = 4;
    const EQUAL: u8 = 8;

    /// The test that passes when `compare` gives `when`.
    pub fn new(compare: Compare, when: bool) -> Self {
        let outcomes = match compare {
            Compare::Eq => Self::EQUAL,
            Compare::Ne => Self::LESS | Self::GREATER | Self::UNORDERED,
            Compare::Lt => Self::LESS,
            Compare::Le => Self::LESS | Self::EQUAL,
            Compare::Gt => Self::GREATER,
            Compare::Ge => Self::GREATER | Self::EQUAL,
        };
        Self(if when { outcomes } else { !outcomes })
    }

    #[inline(always)]
    pub fn passes<T: PartialOrd>(self, a: T, b: T) -> bool {
        // This gives the outcome's bit: neither test holds if they are unordered, and both if they are equal.
        let outcome = u8::from(a <= b) + 2 * u8::from(a >= b);
        (self.0 >> outcome) & 1 != 0
    }
}

#[inline(always)]
pub(crate) fn add(a: Cell, b: Cell) -> Checked {
    a.checked_add(b).ok_or(FaultKind::Overflow)
}

#[inline(always)]
pub(crate) fn sub(a: Cell, b: Cell) -> Checked {
    a.checked_sub(b).ok_or(FaultKind::Overflow)
}

#[inline(always)]
pub(crate) fn mul(a: Cell, b: Cell) -> Checked {
    a.checked_mul(b).ok_or(FaultKind::Overflow)
}

#[inline]
pub(crate) fn div(a: Cell, b: Cell) -> Checked {
    if b == 0 {
        return Err(FaultKind::ZeroDivisor);
    }
    let quotient = a.checked_div(b).ok_or(FaultKind::Overflow)?;
    // Rust rounds towards zero. The rules round down, as Ruby does: `-7 div 2` is -4.
    let was_rounded_up = a % b != 0 && (a ^ b) < 0;
    Ok(quotient - Cell::from(was_rounded_up))
}

#[inline]
pub(crate) fn modulo(a: Cell, b: Cell) -> Checked {
    if b == 0 {
        return Err(FaultKind::ZeroDivisor);
    }
    let rest = a.wrapping_rem(b);
    // The result has the sign of the divisor: `-7 mod 2` is 1.
    Ok(if rest != 0 && (rest ^ b) < 0 { rest + b } else { rest })
}

#[inline]
pub(crate) fn div_num(a: Cell, b: Cell) -> Checked {
    if num(b) == 0.0 { Err(FaultKind::ZeroDivisor) } else { Ok(bits(num(a) / num(b))) }
}

/// A float with no fraction, as a whole number.
#[inline]
fn whole(value: f64) -> Checked {
    const LOWEST: f64 = Cell::MIN as f64;
    if (LOWEST..-LOWEST).contains(&value) { Ok(value as Cell) } else { Err(FaultKind::NotWhole) }
}

/// The number of sides of a die.
#[inline]
pub(crate) fn sides(n: Cell) -> Result<u32, FaultKind> {
    u32::try_from(n).ok().filter(|&n| n > 0).ok_or(FaultKind::BadRoll)
}

/// How many of a die's sides are below `k`.
#[inline]
pub(crate) fn sides_below(k: Cell, sides: u32) -> u32 {
    k.clamp(0, sides.into()) as u32
}

impl Unary {
    #[inline]
    pub(crate) fn apply(self, a: Cell) -> Checked {
        match self {
            Self::Not => Ok((a == 0).into()),
            Self::ToNum => Ok(bits(a as f64)),
            Self::NegNum => Ok(bits(-num(a))),
            Self::Sqrt => Ok(bits(num(a).sqrt())),
            Self::Floor(_) => whole(num(a).floor()),
            Self::Ceil(_) => whole(num(a).ceil()),
            Self::Round(_) => whole(num(a).round()),
            Self::Present(_) if a == 0 => Err(FaultKind::WriteToNone),
            Self::Present(_) => Ok(a),
        }
    }

    /// Where this faults, if it can.
    pub(crate) fn fault_site(self) -> Option<Site> {
        match self {
            Self::Floor(site) | Self::Ceil(site) | Self::Round(site) | Self::Present(site) => Some(site),
            Self::Not | Self::ToNum | Self::NegNum | Self::Sqrt => None,
        }
    }
}

impl Binary {
    #[inline]
    pub(crate) fn apply(self, a: Cell, b: Cell) -> Checked {
        Ok(match self {
            Self::Offset => a.wrapping_add(b),
            Self::Scale => a.wrapping_mul(b),
            Self::BitAnd => a & b,
            Self::BitOr => a | b,
            Self::Add(_) => add(a, b)?,
            Self::Sub(_) => sub(a, b)?,
            Self::Mul(_) => mul(a, b)?,
            Self::Div(_) => div(a, b)?,
            Self::Mod(_) => modulo(a, b)?,
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Compare(compare) => Test::new(compare, true).passes(a, b).into(),
            Self::AddNum => bits(num(a) + num(b)),
            Self::SubNum => bits(num(a) - num(b)),
            Self::MulNum => bits(num(a) * num(b)),
            Self::DivNum(_) => div_num(a, b)?,
            Self::Pow => bits(libm::pow(num(a), num(b))),
            Self::CompareNum(compare) => Test::new(compare, true).passes(num(a), num(b)).into(),
        })
    }

    /// Where this faults, if it can with that second operand.
    pub(crate) fn fault_site(self, b: Option<Cell>) -> Option<Site> {
        match (self, b) {
            (Self::Div(_) | Self::Mod(_), Some(1..)) => None,
            (Self::DivNum(_), Some(b)) if num(b) != 0.0 => None,
            (Self::Add(site) | Self::Sub(site) | Self::Mul(site), _) => Some(site),
            (Self::Div(site) | Self::Mod(site) | Self::DivNum(site), _) => Some(site),
            _ => None,
        }
    }
}
