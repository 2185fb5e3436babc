//! Rewrites a generated module to work in a part of another module's memory, which it imports as `host.memory`.
//!
//! - The origin goes into the constant offset that each load and store already has, so the code is no slower.
//! - A module that does anything else with its memory is refused.

use std::collections::HashMap;
use std::convert::Infallible;

use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{
    BranchHint, BranchHints, CodeSection, ConstExpr, DataSection, Function, ImportSection, MemArg,
    MemoryType, Module, RawSection, ValType,
};
use wasmparser::{
    BranchHintSectionReader, DataKind, DataSectionReader, FunctionBody, KnownCustom, Operator, Parser,
    Payload,
};

const ANY_MEMORY: MemoryType =
    MemoryType { minimum: 0, maximum: None, memory64: false, shared: false, page_size_log2: None };

/// The module with its address 0 at `origin`, if it can be moved.
pub fn to(origin: u32, bytes: &[u8]) -> Option<Vec<u8>> {
    let mut mover = Mover { origin, ..Mover::default() };
    let mut module = Module::new();
    let mut code = CodeSection::new();
    let mut data = DataSection::new();
    let mut import_count = 0;
    // The parameters of each type, and then of each function that has a body.
    let mut type_params = Vec::new();
    let mut function_params = Vec::new();
    for payload in Parser::new(0).parse_all(bytes) {
        let payload = payload.ok()?;
        let mut is_kept = false;
        match &payload {
            Payload::TypeSection(types) => {
                for ty in types.clone().into_iter_err_on_gc_types() {
                    type_params.push(ty.ok()?.params().len() as u32);
                }
                is_kept = true;
            }
            Payload::ImportSection(old_imports) => {
                // They are all functions.
                import_count = old_imports.count();
                let mut imports = ImportSection::new();
                mover.parse_import_section(&mut imports, old_imports.clone()).ok()?;
                module.section(imports.import("host", "memory", ANY_MEMORY));
            }
            Payload::FunctionSection(functions) => {
                for ty in functions.clone() {
                    function_params.push(*type_params.get(ty.ok()? as usize)?);
                }
                is_kept = true;
            }
            Payload::CustomSection(section) => {
                if let KnownCustom::BranchHints(hints) = section.as_known() {
                    mover.read_hints(hints)?;
                }
            }
            Payload::CodeSectionEntry(body) => {
                let param_count = *function_params.get(code.len() as usize)?;
                code.function(&mover.function(import_count + code.len(), param_count, body)?);
            }
            Payload::DataSection(segments) => data = mover.segments(segments.clone())?,
            Payload::MemorySection(_) | Payload::CodeSectionStart { .. } => {}
            _ => is_kept = true,
        }
        if is_kept && let Some((id, range)) = payload.as_section() {
            module.section(&RawSection { id, data: &bytes[range] });
        }
    }
    module.section(&mover.hints).section(&code).section(&data);
    Some(module.finish())
}

#[derive(Default)]
struct Mover {
    origin: u32,
    /// Whether a branch is usually taken, by its function and its old offset there. Offsets change as the code grows.
    old_hints: HashMap<(u32, u32), bool>,
    hints: BranchHints,
}

impl Reencode for Mover {
    type Error = Infallible;

    fn mem_arg(&mut self, access: wasmparser::MemArg) -> Result<MemArg, reencode::Error> {
        let access = reencode::utils::mem_arg(self, access)?;
        Ok(MemArg { offset: access.offset + u64::from(self.origin), ..access })
    }
}

impl Mover {
    fn read_hints(&mut self, functions: BranchHintSectionReader<'_>) -> Option<()> {
        for function in functions {
            let function = function.ok()?;
            for hint in function.hints {
                let hint = hint.ok()?;
                self.old_hints.insert((function.func, hint.func_offset), hint.taken);
            }
        }
        Some(())
    }

    fn function(&mut self, number: u32, param_count: u32, body: &FunctionBody<'_>) -> Option<Function> {
        let mut locals = Vec::new();
        for group in body.get_locals_reader().ok()? {
            let (count, ty) = group.ok()?;
            locals.push((count, self.val_type(ty).ok()?));
        }
        // Two more hold the operands that lie on top of an address.
        let second = param_count + locals.iter().map(|(count, _)| count).sum::<u32>();
        let length = second + 1;
        locals.push((2, ValType::I32));

        let origin = self.origin.cast_signed();
        let mut function = Function::new(locals);
        let mut hints = Vec::new();
        for read in body.get_operators_reader().ok()?.into_iter_with_offsets() {
            let (operator, position) = read.ok()?;
            match operator {
                Operator::If { .. } | Operator::BrIf { .. } => {
                    let old_offset = (position - body.range().start) as u32;
                    if let Some(&is_taken) = self.old_hints.get(&(number, old_offset)) {
                        let branch_func_offset = function.byte_len() as u32;
                        hints.push(BranchHint { branch_func_offset, branch_hint_value: is_taken.into() });
                    }
                }
                // These two take their addresses from the stack alone. A fill's second operand is a byte.
                Operator::MemoryCopy { .. } | Operator::MemoryFill { .. } => {
                    let mut code = function.instructions();
                    code.local_set(length).local_set(second).i32_const(origin).i32_add().local_get(second);
                    if matches!(operator, Operator::MemoryCopy { .. }) {
                        code.i32_const(origin).i32_add();
                    }
                    code.local_get(length);
                }
                Operator::MemorySize { .. } | Operator::MemoryGrow { .. } | Operator::MemoryInit { .. } => {
                    return None;
                }
                _ => {}
            }
            function.instruction(&self.instruction(operator).ok()?);
        }
        if !hints.is_empty() {
            self.hints.function_hints(number, hints);
        }
        Some(function)
    }

    fn segments(&self, segments: DataSectionReader<'_>) -> Option<DataSection> {
        let mut data = DataSection::new();
        for segment in segments {
            let segment = segment.ok()?;
            let DataKind::Active { offset_expr, .. } = segment.kind else { return None };
            let Operator::I32Const { value } = offset_expr.get_operators_reader().read().ok()? else {
                return None;
            };
            let address = self.origin.checked_add(value.cast_unsigned())?;
            data.active(0, &ConstExpr::i32_const(address.cast_signed()), segment.data.iter().copied());
        }
        Some(data)
    }
}
