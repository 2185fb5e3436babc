//! Runs the module on an engine that the caller supplies, as a web page does with the browser's own.
//!
//! - If Rust can borrow the instance's memory, a state that is loaded stays there.
//! - If not, the runner keeps the state, and copies it in before each call and out after it.

use super::WasmModule;
use super::layout::{COUNTERS, Counter};
use crate::memory::{self, Halt};
use crate::{Cell, Entry, Fault, FaultKind, Runner, Site, State, Stop, World, arith};

/// Something that can run WebAssembly.
pub trait WasmEngine: Send + Sync {
    /// A new instance of the module, or `None` if this engine cannot run it.
    ///
    /// The module exports its `memory`, and imports five functions from `host`:
    ///
    /// | Import | Type | Give it |
    /// |---|---|---|
    /// | `roll` | `(i32, i32) -> i32` | [`WasmImports::roll`] |
    /// | `below` | `(i64, i32, i32) -> i32` | [`WasmImports::below`] |
    /// | `ask` | `(i64, i32, i32) -> i64` | [`WasmImports::ask`] |
    /// | `pow` | `(f64, f64) -> f64` | [`WasmImports::pow`] |
    /// | `next` | `() -> i32` | Anything. A [`WasmRunner`] never has it called |
    fn instantiate(&self, module: &WasmModule) -> Option<Box<dyn WasmInstance>>;
}

/// The memory of an instance. An address counts cells of eight bytes, least significant byte first.
pub trait WasmMemory {
    /// Fills `cells` from that address on.
    fn read(&self, address: usize, cells: &mut [Cell]);
}

/// One instance of a [`WasmModule`].
pub trait WasmInstance: WasmMemory + Send {
    /// Grows the memory until it holds at least this many cells. Gives `false` if it cannot.
    fn reserve(&mut self, cells: usize) -> bool;

    /// Writes `cells` from that address on.
    fn write(&mut self, address: usize, cells: &[Cell]);

    /// Calls the exported function whose name is this number, and whose type is `(i64) -> i64`.
    /// Gives `None` if it traps.
    fn call(&mut self, export: usize, argument: i64, imports: &mut WasmImports<'_>) -> Option<Cell>;

    /// The whole memory, if Rust can borrow it. That saves two copies of the state in each call.
    fn cells(&self) -> Option<&[Cell]> {
        None
    }

    /// The same, to be changed. Give both of these or neither.
    fn cells_mut(&mut self) -> Option<&mut [Cell]> {
        None
    }
}

/// The functions that the module calls during [`WasmInstance::call`]. Hand each its arguments as they come.
pub struct WasmImports<'a> {
    module: &'a WasmModule,
    world: &'a mut dyn World,
    /// Why a question ended the call.
    halt: Option<Halt>,
}

impl WasmImports<'_> {
    /// Rolls a die.
    pub fn roll(&mut self, sides: u32, site: u32) -> u32 {
        self.world.roll(sides, Site(site)).min(sides - 1)
    }

    /// Gives 1 if a chance comes up, and 0 if not.
    pub fn below(&mut self, chances: Cell, sides: u32, site: u32) -> u32 {
        self.world.below(arith::sides_below(chances, sides), sides, Site(site)).into()
    }

    /// Answers a question. If this gives `None`, the import must trap or throw.
    pub fn ask(&mut self, memory: &dyn WasmMemory, options: Cell, count: u32, site: u32) -> Option<Cell> {
        let layout = self.module.map.layout;
        let read = |address, len| {
            let mut cells = vec![0; len];
            memory.read(address, &mut cells);
            cells
        };
        // The options may be in scratch space, which follows the state.
        let in_use = read(Counter::Top as usize, 1)[0] as usize;
        let state = read(layout.state, in_use);
        let args = read(layout.args, count as usize);
        // A negative address is in the ROM, which is large and seldom needed.
        let rom = if options < 0 { read(COUNTERS, layout.rom_len) } else { Vec::new() };
        let answer = memory::ask(&mut self.world, &state, &rom, Site(site), &args, options);
        answer.map_err(|halt| self.halt = Some(halt)).ok()
    }

    /// A power. An engine's own may differ in the last bit.
    pub fn pow(&self, base: f64, exponent: f64) -> f64 {
        libm::pow(base, exponent)
    }
}

/// The [`Runner`] for a [`WasmInstance`]. It reports no events.
pub struct WasmRunner<W> {
    module: WasmModule,
    instance: Box<dyn WasmInstance>,
    /// It is out of date while the state is in the instance.
    state: State,
    /// The length of the state, if that stays in the instance's memory between calls.
    resident_len: Option<usize>,
    world: W,
}

impl WasmModule {
    /// A runner on an instance of this module. It starts from `state`.
    pub fn runner<W: World>(&self, instance: Box<dyn WasmInstance>, state: State, world: W) -> WasmRunner<W> {
        WasmRunner { module: self.clone(), instance, state, resident_len: None, world }
    }
}

impl<W: World> Runner for WasmRunner<W> {
    type World = W;

    fn call(&mut self, entry: Entry, args: &[Cell]) -> Result<Cell, Stop> {
        let map = &self.module.map;
        let export = map.export_of(entry, args.len())?;
        let site = map.exports[export].site;
        let unexplained = Stop::Fault(Fault { kind: FaultKind::Unexplained, site, chain: Vec::new() });
        let len = self.resident_len.unwrap_or(self.state.len());
        if self.resident_len.is_none() {
            if !self.instance.reserve(map.layout.cells_for(len)) {
                return Err(unexplained);
            }
            self.instance.write(map.layout.state, &self.state);
        }
        self.instance.write(map.layout.args, args);
        let mut imports = WasmImports { module: &self.module, world: &mut self.world, halt: None };
        let result = self.instance.call(export, len as i64, &mut imports);
        if self.resident_len.is_none() {
            self.instance.read(map.layout.state, &mut self.state);
        }
        if let Some(result) = result {
            return Ok(result);
        }
        // The module may reach a question after its steps have run out.
        let mut steps_left = [0];
        self.instance.read(Counter::Steps as usize, &mut steps_left);
        match imports.halt {
            Some(Halt::Paused) if steps_left[0] >= 0 => Err(Stop::Paused),
            _ => Err(unexplained),
        }
    }

    fn cells(&self) -> &[Cell] {
        match self.resident_len.zip(self.instance.cells()) {
            Some((len, memory)) => &memory[self.module.map.layout.state..][..len],
            None => &self.state,
        }
    }

    fn cells_mut(&mut self) -> &mut [Cell] {
        self.parts().0
    }

    fn world(&self) -> &W {
        &self.world
    }

    fn world_mut(&mut self) -> &mut W {
        &mut self.world
    }

    fn parts(&mut self) -> (&mut [Cell], &mut W) {
        let cells = match self.resident_len.zip(self.instance.cells_mut()) {
            Some((len, memory)) => &mut memory[self.module.map.layout.state..][..len],
            None => &mut self.state[..],
        };
        (cells, &mut self.world)
    }

    fn load(&mut self, state: &State) {
        let layout = self.module.map.layout;
        let has_room = self.instance.reserve(layout.cells_for(state.len()));
        if has_room && self.instance.cells().is_some() {
            self.instance.write(layout.state, state);
            self.resident_len = Some(state.len());
        } else {
            self.state.clone_from(state);
            self.resident_len = None;
        }
    }
}
