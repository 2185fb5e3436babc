//! A WebAssembly engine that shares no code with wasmtime. It stands in for a browser's.

use std::cell::Cell as Count;
use std::ops::Range;

use rulepack::lang::{Cell, WasmEngine, WasmImports, WasmInstance, WasmMemory, WasmModule};
use wasmi::{Engine, Error, ExternType, Instance, Linker, Memory, Module, ResumableCall, Store, Val};

const CELL: usize = size_of::<Cell>();
const PAGE: usize = 1 << 16;

thread_local!(static TRAPS: Count<u32> = const { Count::new(0) });

/// How many calls on this thread have trapped.
pub fn traps() -> u32 {
    TRAPS.get()
}

#[derive(Default)]
pub struct Wasmi(Engine);

/// The import that the module is waiting for, and its arguments.
type Pending = (String, Vec<Val>);

struct Running {
    store: Store<Pending>,
    instance: Instance,
    memory: Memory,
}

impl WasmEngine for Wasmi {
    fn instantiate(&self, module: &WasmModule) -> Option<Box<dyn WasmInstance>> {
        let module = Module::new(&self.0, module.bytes()).unwrap();
        let mut linker = Linker::<Pending>::new(&self.0);
        for import in module.imports() {
            let ExternType::Func(ty) = import.ty() else { panic!("only functions are imported") };
            let name = import.name().to_owned();
            // Each import suspends the call, and `call` answers it.
            let suspend = move |mut caller: wasmi::Caller<'_, Pending>, args: &[Val], _: &mut [Val]| {
                *caller.data_mut() = (name.clone(), args.to_vec());
                Err(Error::new("suspended"))
            };
            linker.func_new(import.module(), import.name(), ty.clone(), suspend).unwrap();
        }
        let mut store = Store::new(&self.0, Pending::default());
        let instance = linker.instantiate_and_start(&mut store, &module).unwrap();
        let memory = instance.get_memory(&store, "memory").unwrap();
        Some(Box::new(Running { store, instance, memory }))
    }
}

impl Running {
    fn answer(&self, imports: &mut WasmImports<'_>) -> Option<Val> {
        let (name, args) = self.store.data();
        let small = |at: usize| args[at].i32().unwrap() as u32;
        let float = |at: usize| args[at].f64().unwrap().to_float();
        Some(match name.as_str() {
            "roll" => Val::I32(imports.roll(small(0), small(1)) as i32),
            "below" => Val::I32(imports.below(args[0].i64().unwrap(), small(1), small(2)) as i32),
            "ask" => Val::I64(imports.ask(self, args[0].i64().unwrap(), small(1), small(2))?),
            "pow" => Val::F64(imports.pow(float(0), float(1)).into()),
            other => panic!("`{other}` was called"),
        })
    }
}

impl WasmMemory for Running {
    fn read(&self, address: usize, cells: &mut [Cell]) {
        let (stored, _) = self.memory.data(&self.store)[address * CELL..].as_chunks();
        for (cell, bytes) in cells.iter_mut().zip(stored) {
            *cell = Cell::from_le_bytes(*bytes);
        }
    }
}

impl WasmInstance for Running {
    fn reserve(&mut self, cells: usize) -> bool {
        let missing = (cells * CELL).saturating_sub(self.memory.data_size(&self.store));
        self.memory.grow(&mut self.store, missing.div_ceil(PAGE) as u64).is_ok()
    }

    fn write(&mut self, address: usize, cells: &[Cell]) {
        let (stored, _) = self.memory.data_mut(&mut self.store)[address * CELL..].as_chunks_mut();
        for (cell, bytes) in cells.iter().zip(stored) {
            *bytes = cell.to_le_bytes();
        }
    }

    fn call(&mut self, export: usize, argument: i64, imports: &mut WasmImports<'_>) -> Option<Cell> {
        let function = self.instance.get_func(&self.store, &export.to_string()).unwrap();
        let mut result = [Val::I64(0)];
        let mut call = function.call_resumable(&mut self.store, &[Val::I64(argument)], &mut result);
        while let Ok(ResumableCall::HostTrap(suspended)) = call {
            let answer = self.answer(imports)?;
            call = suspended.resume(&mut self.store, &[answer], &mut result);
        }
        if call.is_err() {
            TRAPS.set(traps() + 1);
            return None;
        }
        result[0].i64()
    }
}

/// An engine whose memory Rust can borrow, as in the workbench. A copy of the start of wasmi's stands in for it.
pub struct Lending(pub Wasmi);

struct Lent {
    inner: Box<dyn WasmInstance>,
    cells: Vec<Cell>,
    /// The cells that the runner has written: the arguments and the state.
    written: Option<Range<usize>>,
}

thread_local!(static LENT_CALLS: Count<u32> = const { Count::new(0) });

/// How many calls on this thread found the state in lent memory.
pub fn lent_calls() -> u32 {
    LENT_CALLS.get()
}

impl WasmEngine for Lending {
    fn instantiate(&self, module: &WasmModule) -> Option<Box<dyn WasmInstance>> {
        Some(Box::new(Lent { inner: self.0.instantiate(module)?, cells: Vec::new(), written: None }))
    }
}

impl WasmMemory for Lent {
    fn read(&self, address: usize, cells: &mut [Cell]) {
        assert_eq!(cells.len(), 1, "a state that is lent is not copied out");
        self.inner.read(address, cells);
    }
}

impl WasmInstance for Lent {
    fn reserve(&mut self, cells: usize) -> bool {
        self.inner.reserve(cells)
    }

    fn write(&mut self, address: usize, cells: &[Cell]) {
        let end = address + cells.len();
        let written = self.written.get_or_insert(address..end);
        *written = written.start.min(address)..written.end.max(end);
        self.cells.resize(written.end, 0);
        self.cells[address..end].copy_from_slice(cells);
    }

    fn call(&mut self, export: usize, argument: i64, imports: &mut WasmImports<'_>) -> Option<Cell> {
        LENT_CALLS.set(lent_calls() + 1);
        let written = self.written.clone()?;
        self.inner.write(written.start, &self.cells[written.clone()]);
        let result = self.inner.call(export, argument, imports);
        self.inner.read(written.start, &mut self.cells[written]);
        result
    }

    fn cells(&self) -> Option<&[Cell]> {
        Some(&self.cells)
    }

    fn cells_mut(&mut self) -> Option<&mut [Cell]> {
        Some(&mut self.cells)
    }
}
