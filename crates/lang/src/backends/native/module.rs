//! Puts the WebAssembly module together, with the map that leads from its code back to the rules.

use wasm_encoder::{
    BlockType, CodeSection, ConstExpr, DataSection, EntityType, ExportKind, ExportSection, Function,
    FunctionSection, GlobalSection, GlobalType, ImportSection, MemorySection, MemoryType, TypeSection,
    ValType,
};

use super::branch::table_len;
use super::emit::{Emitter, Mark};
use super::layout::{COPY, DEPTH, END, FIRST_RULE, Layout, MEMORY, PAGE, STEPS, TOP, at};
use crate::ir::{Module, Node};
use crate::optimise::{Optimised, max_depth};
use crate::scopes::Scopes;
use crate::state::SCRATCH_LIMIT;
use crate::{Site, SiteInfo};

/// What a runner needs to know about a module.
pub(super) struct Map {
    pub layout: Layout,
    pub scopes: Scopes,
    /// Export number `i` is named `i`.
    pub exports: Vec<Export>,
    marks: Vec<Vec<Mark>>,
}

pub(super) struct Export {
    /// Its index among the functions of the rules.
    pub function: usize,
    pub params: usize,
    pub site: Site,
}

impl Map {
    /// The check or the call at that offset of a function.
    pub fn mark(&self, function: u32, offset: usize) -> Option<Mark> {
        let marks = self.marks.get(function.checked_sub(FIRST_RULE)? as usize)?;
        marks.get(marks.partition_point(|mark| mark.end <= offset)).copied()
    }
}

/// What the functions of one module share while they are translated.
pub(super) struct Shared<'a> {
    pub sites: &'a [SiteInfo],
    pub layout: Layout,
    pub scopes: Scopes,
    /// The number in the module of each function that it has.
    pub numbers: Vec<u32>,
    /// The start of memory: the ROM, and the tables made so far.
    pub data: Vec<u8>,
}

/// Types 0 to 3 are those of the imports, and 4 that of the copy. `FIRST_RULE + n` takes `n` cells.
fn types(most_params: usize) -> TypeSection {
    use ValType::{F64, I32, I64};
    let mut types = TypeSection::new();
    types.ty().function([I32, I32], [I32]);
    types.ty().function([I64, I32, I32], [I32]);
    types.ty().function([I64, I32, I32], [I64]);
    types.ty().function([F64, F64], [F64]);
    types.ty().function([I32, I32, I32], []);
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

fn lay_out(rom_len: usize, functions: &[Optimised], mut most_args: usize) -> Layout {
    let mut table_entries = 0;
    for done in functions {
        done.function.body.each_node(&mut |node| match node {
            Node::Switch(_, cases) => table_entries += table_len(cases).unwrap_or(0),
            Node::Ask { args, .. } => most_args = most_args.max(args.len()),
            _ => {}
        });
    }
    // A cell holds four entries of a table.
    let args = rom_len + table_entries.div_ceil(4);
    // The state starts on a cache line, which is eight cells.
    let state = (args + most_args).next_multiple_of(8);
    Layout { rom_len, args, state }
}

pub(super) fn assemble(
    module: &Module,
    sites: &[SiteInfo],
    functions: Vec<Option<Optimised>>,
    entries: &[usize],
) -> (Vec<u8>, Map) {
    let (functions, numbers) = select(functions, entries);
    let most_params = functions.iter().map(|done| done.function.params as usize).fold(1, usize::max);
    let layout = lay_out(module.rom.len(), &functions, most_params);
    let data = module.rom.iter().flat_map(|cell| cell.to_le_bytes()).collect();
    let mut shared = Shared { sites, layout, scopes: Scopes::default(), numbers, data };

    let mut signatures = FunctionSection::new();
    let mut code = CodeSection::new();
    let mut names = ExportSection::new();
    signatures.function(COPY);
    code.function(&copy());
    let mut marks = Vec::new();
    for done in functions {
        signatures.function(FIRST_RULE + done.function.params);
        let (body, its_marks) = Emitter::function(&mut shared, done);
        code.function(&body);
        marks.push(its_marks);
    }
    let mut exports = Vec::new();
    for (number, &index) in entries.iter().enumerate() {
        let function = &module.functions[index];
        let export = Export { function: index, params: function.params as usize, site: function.site };
        // The imports take the numbers before `COPY`.
        let function_number = COPY + signatures.len();
        names.export(&number.to_string(), ExportKind::Func, function_number);
        signatures.function(FIRST_RULE + 1);
        code.function(&entry(module, &shared, &export));
        exports.push(export);
    }
    names.export(MEMORY, ExportKind::Memory, 0);

    let mut wasm = wasm_encoder::Module::new();
    wasm.section(&types(most_params));
    wasm.section(&imports());
    wasm.section(&signatures);
    wasm.section(&memory(layout));
    wasm.section(&globals());
    wasm.section(&names);
    wasm.section(&code);
    wasm.section(DataSection::new().active(0, &ConstExpr::i32_const(0), shared.data));
    (wasm.finish(), Map { layout, scopes: shared.scopes, exports, marks })
}

fn imports() -> ImportSection {
    let mut imports = ImportSection::new();
    for (number, name) in (0..).zip(["roll", "below", "ask", "pow"]) {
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

fn globals() -> GlobalSection {
    let counter = GlobalType { val_type: ValType::I64, mutable: true, shared: false };
    let mut globals = GlobalSection::new();
    for _ in [STEPS, DEPTH, TOP, END] {
        globals.global(counter, &ConstExpr::i64_const(0));
    }
    globals
}

/// The export for an entry. It takes the length of the state, and finds the arguments in memory.
fn entry(module: &Module, shared: &Shared<'_>, export: &Export) -> Function {
    let mut function = Function::new([]);
    let mut code = function.instructions();
    code.i64_const(module.max_steps.max(0)).global_set(STEPS);
    code.i64_const(max_depth(module).into()).global_set(DEPTH);
    code.local_get(0).global_set(TOP);
    code.local_get(0).i64_const(SCRATCH_LIMIT as i64).i64_add().global_set(END);
    for index in 0..export.params {
        code.i32_const(0).i64_load(at(shared.layout.args + index));
    }
    code.call(shared.numbers[export.function]).end();
    function
}

/// Most lists are short, and a loop moves them sooner than `memory.copy`, which leaves the generated code.
fn copy() -> Function {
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
