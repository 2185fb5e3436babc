//! The operators in WebAssembly. Each finds its operands on the stack, and must agree with `crate::arith`.

use wasm_encoder::BlockType;

use super::emit::Emitter;
use super::layout::{CHECK_PRODUCT, POW};
use crate::FaultKind::{NotWhole, Overflow, WriteToNone, ZeroDivisor};
use crate::ir::{Binary, Cell, Compare, Unary};

impl Emitter<'_, '_> {
    pub fn unary(&mut self, op: Unary) {
        let [a, ..] = self.spare;
        let x = self.spare_num;
        let mut code = self.code();
        match op {
            Unary::Not => code.i32_eqz(),
            Unary::ToNum => code.f64_convert_i64_s(),
            Unary::NegNum => code.f64_neg(),
            Unary::Sqrt => code.f64_sqrt(),
            Unary::Floor(_) => code.f64_floor().i64_trunc_f64_s(),
            Unary::Ceil(_) => code.f64_ceil().i64_trunc_f64_s(),
            // Adding a full half would carry the float just below one half up to 1.
            Unary::Round(_) => {
                code.local_tee(x).f64_const(0.5_f64.next_down().into()).local_get(x).f64_copysign();
                code.f64_add().i64_trunc_f64_s()
            }
            Unary::Present(site) => {
                code.local_tee(a).local_get(a).i64_eqz();
                return self.fault_if(WriteToNone, site);
            }
        };
        // WebAssembly's own conversion traps on a float that does not fit, so no test is written.
        if let Some(site) = op.fault_site() {
            self.mark(NotWhole, site);
        }
    }

    /// Applies `op` to the stack and `k`, if there is a short way to. Gives whether there was.
    pub fn binary_by_constant(&mut self, op: Binary, k: Cell) -> bool {
        let [a, sign, _] = self.spare;
        let mut code = self.code();
        match op {
            Binary::Sub(site) if k != Cell::MIN => return self.binary_by_constant(Binary::Add(site), -k),
            // The sum overflows if `a` is past a bound that is known now.
            Binary::Add(site) => {
                code.local_tee(a).i64_const(k).i64_add().local_get(a);
                if k < 0 {
                    code.i64_const(Cell::MIN - k).i64_lt_s();
                } else {
                    code.i64_const(Cell::MAX - k).i64_gt_s();
                }
                self.fault_if(Overflow, site);
            }
            // As in `1/8 of user.max_hp`. A shift rounds down, as the language's division does.
            Binary::Div(_) if k > 0 && k.count_ones() == 1 => {
                code.i64_const(k.trailing_zeros().into()).i64_shr_s();
            }
            Binary::Mod(_) if k > 0 && k.count_ones() == 1 => {
                code.i64_const(k - 1).i64_and();
            }
            // Rounding down, a negative `a` gives `!(!a / k)`.
            Binary::Div(_) if k > 0 => {
                code.local_tee(a).local_get(a).i64_const(63).i64_shr_s().local_tee(sign).i64_xor();
                code.i64_const(k).i64_div_u().local_get(sign).i64_xor();
            }
            // `a - a / k * k`
            Binary::Mod(site) if k > 0 => {
                code.local_tee(a).local_get(a);
                self.binary_by_constant(Binary::Div(site), k);
                self.code().i64_const(k).i64_mul().i64_sub();
            }
            _ => return false,
        }
        true
    }

    /// `constant` is the second operand, if that is known.
    pub fn binary(&mut self, op: Binary, constant: Option<Cell>) {
        let [a, b, result] = self.spare;
        let x = self.spare_num;
        let mut code = self.code();
        match op {
            // A sum overflows when its sign differs from that of both its terms.
            Binary::Add(site) => {
                code.local_set(b).local_tee(a).local_get(b).i64_add().local_tee(result);
                code.local_get(result).local_get(a).i64_xor().local_get(result).local_get(b).i64_xor();
                code.i64_and().i64_const(0).i64_lt_s();
                self.fault_if(Overflow, site);
            }
            // A difference overflows when the sign of `a` differs from both that of `b` and the result's.
            Binary::Sub(site) => {
                code.local_set(b).local_tee(a).local_get(b).i64_sub().local_tee(result);
                code.local_get(result).local_get(a).i64_xor().local_get(a).local_get(b).i64_xor();
                code.i64_and().i64_const(0).i64_lt_s();
                self.fault_if(Overflow, site);
            }
            // Two factors from 0 to 2^31 cannot overflow. Any others take the slow test.
            Binary::Mul(site) => {
                code.local_set(b).local_tee(a).local_get(b).i64_or().i64_const(i32::MAX.into()).i64_gt_u();
                self.hint_not_taken();
                self.code().if_(BlockType::Empty).local_get(a).local_get(b).call(CHECK_PRODUCT);
                self.mark(Overflow, site);
                self.code().end().local_get(a).local_get(b).i64_mul();
            }
            Binary::Div(site) | Binary::Mod(site) => {
                code.local_set(b).local_set(a).local_get(b).i64_eqz();
                self.fault_if(ZeroDivisor, site);
                if op == Binary::Div(site) { self.divide(site) } else { self.remainder() }
            }
            Binary::DivNum(_) => {
                if let Some(site) = op.fault_site(constant) {
                    code.local_tee(x).local_get(x).f64_const(0.0.into()).f64_eq();
                    self.fault_if(ZeroDivisor, site);
                }
                self.code().f64_div();
            }
            _ => self.unchecked(op),
        }
    }

    fn unchecked(&mut self, op: Binary) {
        let [a, b, _] = self.spare;
        let mut code = self.code();
        match op {
            Binary::Offset => code.i64_add(),
            Binary::Scale => code.i64_mul(),
            Binary::BitAnd => code.i64_and(),
            Binary::BitOr => code.i64_or(),
            Binary::Min => {
                code.local_set(b).local_tee(a).local_get(b).local_get(a).local_get(b).i64_lt_s().select()
            }
            Binary::Max => {
                code.local_set(b).local_tee(a).local_get(b).local_get(a).local_get(b).i64_gt_s().select()
            }
            Binary::Compare(Compare::Eq) => code.i64_eq(),
            Binary::Compare(Compare::Ne) => code.i64_ne(),
            Binary::Compare(Compare::Lt) => code.i64_lt_s(),
            Binary::Compare(Compare::Le) => code.i64_le_s(),
            Binary::Compare(Compare::Gt) => code.i64_gt_s(),
            Binary::Compare(Compare::Ge) => code.i64_ge_s(),
            Binary::AddNum => code.f64_add(),
            Binary::SubNum => code.f64_sub(),
            Binary::MulNum => code.f64_mul(),
            Binary::Pow => code.call(POW),
            Binary::CompareNum(Compare::Eq) => code.f64_eq(),
            Binary::CompareNum(Compare::Ne) => code.f64_ne(),
            Binary::CompareNum(Compare::Lt) => code.f64_lt(),
            Binary::CompareNum(Compare::Le) => code.f64_le(),
            Binary::CompareNum(Compare::Gt) => code.f64_gt(),
            Binary::CompareNum(Compare::Ge) => code.f64_ge(),
            _ => unreachable!("{op:?} can fault"),
        };
    }

    /// The quotient of the first two spare variables, rounded down.
    fn divide(&mut self, site: crate::Site) {
        let [a, b, quotient] = self.spare;
        self.code().local_get(a).local_get(b).i64_div_s();
        self.mark(Overflow, site);
        let mut code = self.code();
        // WebAssembly rounds towards 0. That is 1 too high if something is left over and the signs differ.
        code.local_tee(quotient);
        // Is something left over?
        code.local_get(quotient).local_get(b).i64_mul().local_get(a).i64_ne().i64_extend_i32_u();
        // Do the signs differ?
        code.local_get(a).local_get(b).i64_xor().i64_const(63).i64_shr_u();
        code.i64_and().i64_sub();
    }

    /// What that division leaves, which has the sign of the divisor.
    fn remainder(&mut self) {
        let [a, b, rest] = self.spare;
        let mut code = self.code();
        // The two answers: `rest + b` and `rest`.
        code.local_get(a).local_get(b).i64_rem_s().local_tee(rest).local_get(b).i64_add();
        code.local_get(rest);
        // The first is right if `rest` is not 0 and its sign differs from that of `b`.
        code.local_get(rest).i64_const(0).i64_ne();
        code.local_get(rest).local_get(b).i64_xor().i64_const(0).i64_lt_s();
        code.i32_and().select();
    }
}
