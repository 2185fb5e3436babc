//! The two functions that every module has besides its rules.

use wasm_encoder::{BlockType, Function};

use super::layout::at;

/// Most lists are short, and a loop moves them sooner than `memory.copy`, which leaves the generated code.
pub(super) fn copy() -> Function {
    const LONG: i32 = 256;
    // The numbers of its parameters.
    let to = 0;
    let from = 1;
    let len = 2;
    let mut function = Function::new([]);
    let mut code = function.instructions();
    // `memory.copy` does it if the loop would write over cells that it has not read yet, or the run is long.
    code.local_get(to).local_get(from).i32_sub().local_get(len).i32_lt_u();
    code.local_get(len).i32_const(LONG).i32_gt_u().i32_or().if_(BlockType::Empty);
    code.local_get(to).local_get(from).local_get(len).memory_copy(0, 0).return_().end();
    // Otherwise one cell at a time, until none is left.
    code.loop_(BlockType::Empty).local_get(len).i32_eqz().br_if(1);
    code.local_get(to).local_get(from).i64_load(at(0)).i64_store(at(0));
    for (local, step) in [(to, 8), (from, 8), (len, -8)] {
        code.local_get(local).i32_const(step).i32_add().local_set(local);
    }
    code.br(0).end().end();
    function
}

/// A product fits if dividing it by one factor gives the other.
///
/// The one product that passes that test wrongly is -1 times the lowest number. There the division traps.
pub(super) fn check_product() -> Function {
    // The numbers of its parameters.
    let a = 0;
    let b = 1;
    let mut function = Function::new([]);
    let mut code = function.instructions();
    code.local_get(a).i64_eqz().br_if(0);
    code.local_get(a).local_get(b).i64_mul().local_get(a).i64_div_s();
    code.local_get(b).i64_ne().if_(BlockType::Empty).unreachable().end();
    code.end();
    function
}
