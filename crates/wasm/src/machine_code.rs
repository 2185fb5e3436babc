//! Runs the rules' generated module on the browser's own WebAssembly engine. `web/src/engine/machine-code.ts` is the
//! other side.
//!
//! - A battle's state is too large to copy for each call. So each instance works in a region of our own memory, which
//!   Rust borrows between calls. Only the compiler's checks keep it there; the browser's sandbox holds the two of us.
//! - Its rolls come straight to our exports, with no JavaScript between.
//! - WebAssembly cannot catch a trap, so each call goes through the worker.

mod relocate;

use std::cell::{Cell as Shared, RefCell};
use std::ptr::{self, NonNull};

use rulepack_lang::{Cell, WasmEngine, WasmImports, WasmInstance, WasmMemory, WasmModule};

const PAGE_BYTES: usize = 1 << 16;
/// A region has this much more room than its first state needs, since it cannot grow.
const SPARE_CELLS: usize = 1 << 17;
/// Stands for a trap, or for a question with no answer. If a rule really gives it, the interpreter plays that again.
const STOPPED: Cell = Cell::MIN;

#[link(wasm_import_module = "machine_code")]
unsafe extern "C" {
    /// Makes an instance of a module in our memory, in place of any that has this number. Says whether it could.
    fn instantiate(number: usize, module: *const u8, length: usize) -> bool;
    /// Calls an export of that instance. Gives [`STOPPED`] if it traps.
    fn call(number: usize, export: usize, argument: i64) -> Cell;
}

thread_local! {
    /// Memory is never given back, so regions are used again. The browser has also optimised the code that is in them.
    static IDLE: RefCell<Vec<Tenancy>> = RefCell::default();
    static REGION_COUNT: Shared<usize> = const { Shared::new(0) };
    /// The innermost call that is running. A policy makes calls of its own to answer a question.
    static RUNNING: Shared<Option<Running>> = const { Shared::new(None) };
}

/// The WebAssembly engine of the browser that we run in.
pub struct Browser;

impl WasmEngine for Browser {
    fn instantiate(&self, module: &WasmModule) -> Option<Box<dyn WasmInstance>> {
        Some(Box::new(Instance { module: module.clone(), region: None, is_refused: false }))
    }
}

/// Pages of our memory that the allocator does not know of. At any time, one instance or one idle tenancy has them.
#[derive(Clone, Copy)]
struct Region {
    /// What the worker calls the instance that is in it.
    number: usize,
    /// Its address, in bytes.
    origin: usize,
    cell_count: usize,
}

impl Region {
    /// Most of it is scratch space that is never touched, and so costs nothing.
    fn new(cell_count: usize) -> Option<Self> {
        let page_count = cell_count.checked_mul(size_of::<Cell>())?.div_ceil(PAGE_BYTES);
        // Where it cannot grow, this gives `usize::MAX`, so the product overflows.
        let origin = std::arch::wasm32::memory_grow(0, page_count).checked_mul(PAGE_BYTES)?;
        let number = REGION_COUNT.replace(REGION_COUNT.get() + 1);
        Some(Self { number, origin, cell_count })
    }

    fn cells(self) -> *mut [Cell] {
        ptr::slice_from_raw_parts_mut(ptr::with_exposed_provenance_mut(self.origin), self.cell_count)
    }
}

/// A region, and the module that the worker has an instance of in it.
struct Tenancy {
    region: Region,
    module: Option<WasmModule>,
}

/// A region of at least this many cells, with an instance of the module in it.
fn find_home(module: &WasmModule, cell_count: usize) -> Option<Region> {
    let take_idle = |is_wanted: &dyn Fn(&Tenancy) -> bool| {
        IDLE.with_borrow_mut(|idle| {
            let place = idle.iter().position(|it| it.region.cell_count >= cell_count && is_wanted(it))?;
            Some(idle.remove(place).region)
        })
    };
    let has_same_code = |idle: &Tenancy| idle.module.as_ref().is_some_and(|it| it.bytes() == module.bytes());
    if let Some(region) = take_idle(&has_same_code) {
        return Some(region);
    }
    let region = take_idle(&|_| true).or_else(|| Region::new(cell_count + SPARE_CELLS))?;
    let is_ready = relocate::to(region.origin as u32, module.bytes()).is_some_and(|moved| {
        // SAFETY: the module's addresses now start at the region, which nothing else has.
        unsafe { instantiate(region.number, moved.as_ptr(), moved.len()) }
    });
    if !is_ready {
        IDLE.with_borrow_mut(|idle| idle.push(Tenancy { region, module: None }));
    }
    is_ready.then_some(region)
}

/// It gets its region, and is compiled, when it is first told how much memory it needs.
struct Instance {
    module: WasmModule,
    region: Option<Region>,
    /// Whether that failed. It is not tried again for each battle.
    is_refused: bool,
}

impl Drop for Instance {
    fn drop(&mut self) {
        if let Some(region) = self.region {
            IDLE.with_borrow_mut(|idle| idle.push(Tenancy { region, module: Some(self.module.clone()) }));
        }
    }
}

impl WasmMemory for Region {
    fn read(&self, address: usize, cells: &mut [Cell]) {
        // SAFETY: only the region's own instance reads it, when its code is not running or waits for an answer.
        let all = unsafe { &*self.cells() };
        cells.copy_from_slice(&all[address..][..cells.len()]);
    }
}

impl WasmMemory for Instance {
    fn read(&self, address: usize, cells: &mut [Cell]) {
        self.region.expect("memory is reserved before it is read").read(address, cells);
    }
}

impl WasmInstance for Instance {
    fn reserve(&mut self, cells: usize) -> bool {
        if self.region.is_none() && !self.is_refused {
            self.region = find_home(&self.module, cells);
            self.is_refused = self.region.is_none();
        }
        self.region.is_some_and(|region| region.cell_count >= cells)
    }

    fn write(&mut self, address: usize, cells: &[Cell]) {
        let all = self.cells_mut().expect("memory is reserved before it is written");
        all[address..][..cells.len()].copy_from_slice(cells);
    }

    fn call(&mut self, export: usize, argument: i64, imports: &mut WasmImports<'_>) -> Option<Cell> {
        let region = self.region?;
        let outer = RUNNING.replace(Some(Running { imports: NonNull::from(imports).cast(), region }));
        // SAFETY: the code writes to its region, and `&mut self` shows that no part of that is borrowed.
        let result = unsafe { call(region.number, export, argument) };
        RUNNING.set(outer);
        (result != STOPPED).then_some(result)
    }

    fn cells(&self) -> Option<&[Cell]> {
        // SAFETY: the region is this instance's alone, its pages are initialised, and only `&mut self` changes them.
        Some(unsafe { &*self.region?.cells() })
    }

    fn cells_mut(&mut self) -> Option<&mut [Cell]> {
        // SAFETY: as in `cells`.
        Some(unsafe { &mut *self.region?.cells() })
    }
}

/// A call that has not returned.
#[derive(Clone, Copy)]
struct Running {
    /// They live only as long as the call.
    imports: NonNull<WasmImports<'static>>,
    region: Region,
}

fn with_imports<T>(work: impl FnOnce(&mut WasmImports<'_>, Region) -> T) -> T {
    let mut running = RUNNING.get().expect("only running rules call their imports");
    // SAFETY: `Instance::call` has these borrowed until it takes them out of `RUNNING`, and its code waits for us.
    work(unsafe { running.imports.as_mut() }, running.region)
}

/// The generated module's import `roll`.
#[unsafe(no_mangle)]
pub extern "C" fn rules_roll(sides: u32, site: u32) -> u32 {
    with_imports(|imports, _| imports.roll(sides, site))
}

/// Its import `below`.
#[unsafe(no_mangle)]
pub extern "C" fn rules_below(chances: Cell, sides: u32, site: u32) -> u32 {
    with_imports(|imports, _| imports.below(chances, sides, site))
}

/// Its import `pow`.
#[unsafe(no_mangle)]
pub extern "C" fn rules_pow(base: f64, exponent: f64) -> f64 {
    with_imports(|imports, _| imports.pow(base, exponent))
}

/// What answers its import `ask`. If this gives [`STOPPED`], the worker ends the call.
#[unsafe(no_mangle)]
pub extern "C" fn rules_ask(options: Cell, count: u32, site: u32) -> Cell {
    with_imports(|imports, region| imports.ask(&region, options, count, site)).unwrap_or(STOPPED)
}
