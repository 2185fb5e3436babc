//! Puts the WebAssembly module together, with the map that leads from its code back to the rules.

use wasm_encoder::{
    BlockType, BranchHints, CodeSection, ConstExpr, DataSection, EntityType, ExportKind, ExportSection,
    Function, FunctionSection, ImportSection, MemorySection, MemoryType, TypeSection, ValType,
};

use super::branch::table_len;
use super::changes::{ColdTable, NOTES_CELLS};
use super::emit::{Emitter, Mark};
use super::helpers;
use super::layout::{
    CHECK_PRODUCT, COPY, COUNTERS, Counter, EACH, FIRST_RULE, Layout, MEMORY, NEXT, PAGE, at,
};
use crate::ir::{Module, Node};
use crate::optimise::{Optimised, max_depth};
use crate::scopes::Scopes;
use crate::state::SCRATCH_LIMIT;
use crate::{Entry, Fault, FaultKind, Site, SiteInfo};

/// What a runner needs to know about a module.
#[cfg_attr(not(feature = "native"), allow(dead_code, reason = "only wasmtime explains a trap"))]
pub(crate) struct Map {
    pub layout: Layout,
    pub scopes: Scopes,
    /// Export number `i` is named `i`.
    pub exports: Vec<Export>,
    marks: Vec<Vec<Mark>>,
    pub is_tuned: bool,
}

pub(crate) struct Export {
    /// Its index among the functions of the rules.
    pub function: usize,
    pub params: usize,
    pub site: Site,
}

impl Map {
    /// The number of an entry's export, if there is one that takes that many arguments.
    #[inline]
    pub fn export_of(&self, entry: Entry, arg_count: usize) -> Result<usize, Fault> {
        let found = self.exports.iter().position(|export| export.function == entry.0.0 as usize);
        match found {
            Some(number) if self.exports[number].params == arg_count => Ok(number),
            _ => {
                let site = found.map_or(Site(0), |number| self.exports[number].site);
                Err(Fault { kind: FaultKind::BadInput, site, chain: Vec::new() })
            }
        }
    }

    /// The check or the call at that offset of a function.
    #[cfg(feature = "native")]
    pub fn mark(&self, function: u32, offset: usize) -> Option<Mark> {
        let marks = self.marks.get(function.checked_sub(FIRST_RULE)? as usize)?;
        marks.get(marks.partition_point(|mark| mark.end <= offset)).copied()
    }
}

/// What the functions of one module share while they are translated.
pub(super) struct Shared<'a> {
    pub sites: &'a [SiteInfo],
    pub cold_tables: &'a [ColdTable],
    pub layout: Layout,
    pub scopes: Scopes,
    /// The number in the module of each function that it has.
    pub numbers: Vec<u32>,
    /// The start of memory: the counters, the ROM, and the tables made so far.
    pub data: Vec<u8>,
}

/// Each import and each helper has the type of its own number. `FIRST_RULE + n` takes `n` cells.
fn types(most_params: usize) -> TypeSection {
    use ValType::{F64, I32, I64};
    let mut types = TypeSection::new();
    types.ty().function([I32, I32], [I32]);
    types.ty().function([I64, I32, I32], [I32]);
    types.ty().function([I64, I32, I32], [I64]);
    types.ty().function([F64, F64], [F64]);
    types.ty().function([], [I32]);
    types.ty().function([I32, I32, I32], []);
    types.ty().function([I64, I64], []);
    for params in 0..=most_params {
        types.ty().function(vec![I64; params], [I64]);
    }
    types
}

/// The functions that are still called after inlining, entries first, and the number that each gets.
fn select(mut functions: Vec<Option<Optimised>>, entries: &[usize]) -> (Vec<Optimised>, Vec<u32>) {
    let mut numbers = vec![0; functions.len()];
    let mut kept = Vec::new();
    let mut pending: Vec<_> = entries.iter().rev().copied().collect();
    while let Some(index) = pending.pop() {
        let Some(done) = functions[index].take() else { continue };
        done.function.body.each_node(&mut |node| {
            if let Node::Call(callee, ..) = node {
                pending.push(callee.0 as usize);
            }
        });
        numbers[index] = FIRST_RULE + kept.len() as u32;
        kept.push(done);
    }
    (kept, numbers)
}

fn lay_out(rom_len: usize, functions: &[Optimised], mut most_args: usize, has_notes: bool) -> Layout {
    let mut table_entries = 0;
    for done in functions {
        done.function.body.each_node(&mut |node| match node {
            Node::Switch(_, cases) => table_entries += table_len(cases).unwrap_or(0),
            Node::Ask { args, .. } => most_args = most_args.max(args.len()),
            _ => {}
        });
    }
    // A cell holds four entries of a table.
    let args = COUNTERS + rom_len + table_entries.div_ceil(4);
    let notes = args + most_args;
    let notes_end = notes + if has_notes { NOTES_CELLS } else { 0 };
    // The state starts on a cache line, which is eight cells.
    Layout { rom_len, args, notes, state: notes_end.next_multiple_of(8) }
}

pub(super) fn assemble(
    module: &Module,
    sites: &[SiteInfo],
    functions: Vec<Option<Optimised>>,
    entries: &[usize],
    is_tuned: bool,
    cold_tables: &[ColdTable],
) -> (Vec<u8>, Map) {
    let (functions, numbers) = select(functions, entries);
    let most_params = functions.iter().map(|done| done.function.params as usize).fold(1, usize::max);
    let layout = lay_out(module.rom.len(), &functions, most_params, !cold_tables.is_empty());
    let data = [0; COUNTERS].iter().chain(&module.rom).flat_map(|cell| cell.to_le_bytes()).collect();
    let mut shared = Shared { sites, cold_tables, layout, scopes: Scopes::default(), numbers, data };

    let mut signatures = FunctionSection::new();
    let mut code = CodeSection::new();
    let mut names = ExportSection::new();
    signatures.function(COPY);
    code.function(&helpers::copy());
    signatures.function(CHECK_PRODUCT);
    code.function(&helpers::check_product());
    let mut hints = BranchHints::new();
    let mut marks = Vec::new();
    for (number, done) in (FIRST_RULE..).zip(functions) {
        signatures.function(FIRST_RULE + done.function.params);
        let emitted = Emitter::function(&mut shared, done);
        code.function(&emitted.body);
        // Tuned code never says why it stopped.
        if !is_tuned {
            marks.push(emitted.marks);
        }
        if !emitted.hints.is_empty() {
            hints.function_hints(number, emitted.hints);
        }
    }
    let mut exports = Vec::new();
    let first_export = COPY + signatures.len();
    for (number, &index) in entries.iter().enumerate() {
        let function = &module.functions[index];
        let export = Export { function: index, params: function.params as usize, site: function.site };
        // The imports take the numbers before `COPY`.
        let function_number = COPY + signatures.len();
        names.export(&number.to_string(), ExportKind::Func, function_number);
        signatures.function(FIRST_RULE + 1);
        code.function(&entry(module, &shared, &export, is_tuned));
        exports.push(export);
    }
    names.export(EACH, ExportKind::Func, COPY + signatures.len());
    signatures.function(FIRST_RULE + 1);
    code.function(&each(first_export, exports.len() as u32));
    names.export(MEMORY, ExportKind::Memory, 0);

    let mut wasm = wasm_encoder::Module::new();
    wasm.section(&types(most_params));
    wasm.section(&imports());
    wasm.section(&signatures);
    wasm.section(&memory(layout));
    wasm.section(&names);
    wasm.section(&hints);
    wasm.section(&code);
    wasm.section(DataSection::new().active(0, &ConstExpr::i32_const(0), shared.data));
    let scopes = if is_tuned { Scopes::default() } else { shared.scopes };
    (wasm.finish(), Map { layout, scopes, exports, marks, is_tuned })
}

fn imports() -> ImportSection {
    let mut imports = ImportSection::new();
    for (number, name) in (0..).zip(["roll", "below", "ask", "pow", "next"]) {
        imports.import("host", name, EntityType::Function(number));
    }
    imports
}

/// Room for all that comes before the state. A runner adds the rest, once it knows the state's length.
fn memory(layout: Layout) -> MemorySection {
    let minimum = (layout.state * 8).div_ceil(PAGE) as u64;
    let mut memory = MemorySection::new();
    memory.memory(MemoryType {
        minimum,
        maximum: None,
        memory64: false,
        shared: false,
        page_size_log2: None,
    });
    memory
}

/// The export for an entry. It takes the length of the state, and finds the arguments in memory.
fn entry(module: &Module, shared: &Shared<'_>, export: &Export, is_tuned: bool) -> Function {
    // A short loop in tuned code takes no scratch space, where the interpreter's takes up to nine cells. Half the
    // limit makes up for 200,000 such loops that are open at once.
    let scratch_limit = if is_tuned { SCRATCH_LIMIT / 2 } else { SCRATCH_LIMIT };
    let mut function = Function::new([]);
    let mut code = function.instructions();
    code.i32_const(0).i64_const(module.max_steps.max(0)).i64_store(at(Counter::Steps as usize));
    code.i32_const(0).i64_const(max_depth(module).into()).i64_store(at(Counter::Depth as usize));
    code.i32_const(0).local_get(0).i64_store(at(Counter::Top as usize));
    code.i32_const(0)
        .local_get(0)
        .i64_const(scratch_limit as i64)
        .i64_add()
        .i64_store(at(Counter::End as usize));
    for index in 0..export.params {
        code.i32_const(0).i64_load(at(shared.layout.args + index));
    }
    code.call(shared.numbers[export.function]);
    // Tuned code may have taken more steps than there were.
    code.i32_const(0).i64_load(at(Counter::Steps as usize)).i64_const(0).i64_lt_s();
    code.if_(BlockType::Empty).unreachable().end();
    code.end();
    function
}

/// The export that asks the host for the number of an entry, runs it, and asks again, until there is no such entry.
fn each(first_export: u32, count: u32) -> Function {
    // Its parameter is the length of the state, as for an entry.
    let len = 0;
    let number = 1;
    let mut function = Function::new([(1, ValType::I32)]);
    let mut code = function.instructions();
    code.loop_(BlockType::Empty).call(NEXT).local_set(number);
    for export in 0..count {
        code.local_get(number).i32_const(export as i32).i32_eq().if_(BlockType::Empty);
        code.local_get(len).call(first_export + export).drop().br(1).end();
    }
    code.end().i64_const(0).end();
    function
}
