//! One thread's instance of the machine code, with its own state and world.

use wasmtime::{Caller, Func, Instance, Memory, Store, TypedFunc, format_err};

use super::layout::{Layout, MEMORY, PAGE, SLACK};
use super::{Native, NativeError};
use crate::memory::{self, Halt};
use crate::state::SCRATCH_LIMIT;
use crate::{Cell, Entry, Fault, FaultKind, Runner, Site, State, Stop, World, arith};

/// The [`Runner`] for machine code. It reports no events.
pub struct NativeRunner<W: 'static> {
    native: Native,
    store: Store<Host<W>>,
    memory: Memory,
    /// By the number of the function: its export, and the index of that in the map.
    entries: Vec<Option<(TypedFunc<i64, i64>, usize)>>,
    layout: Layout,
    /// The length of the state.
    len: usize,
}

struct Host<W> {
    world: W,
    memory: Option<Memory>,
    /// Why a question ended the call.
    halt: Option<Halt>,
}

/// Puts a rule's question to the world. Its `count` arguments are in memory.
fn ask<W: World>(
    mut caller: Caller<'_, Host<W>>,
    layout: Layout,
    options: Cell,
    count: u32,
    site: Site,
) -> wasmtime::Result<Cell> {
    let memory = caller.data().memory.ok_or_else(|| format_err!("no memory"))?;
    let (bytes, host) = memory.data_and_store_mut(&mut caller);
    let all: &[Cell] = bytemuck::cast_slice(bytes);
    let rom = &all[..layout.rom_len];
    let args = &all[layout.args..][..count as usize];
    let state = &all[layout.state..];
    match memory::ask(&mut host.world, state, rom, site, args, options) {
        Ok(answer) => Ok(answer),
        // Only a trap ends the call. `NativeRunner::stop` finds the reason here afterwards.
        Err(halt) => {
            host.halt = Some(halt);
            Err(format_err!("halted"))
        }
    }
}

impl Native {
    /// A runner that starts from a copy of `state`. Keep it, and [`Runner::load`] each new state into it.
    pub fn runner<W: World + 'static>(
        &self,
        state: &State,
        world: W,
    ) -> Result<NativeRunner<W>, NativeError> {
        NativeRunner::new(self.clone(), state, world).map_err(NativeError::new)
    }
}

impl<W: World> NativeRunner<W> {
    fn new(native: Native, state: &State, world: W) -> wasmtime::Result<Self> {
        let layout = native.map.layout;
        let mut store = Store::new(native.module.engine(), Host { world, memory: None, halt: None });
        let imports = [
            Func::wrap(&mut store, |mut caller: Caller<'_, Host<W>>, n: u32, site: u32| {
                caller.data_mut().world.roll(n, Site(site)).min(n - 1)
            }),
            Func::wrap(&mut store, |mut caller: Caller<'_, Host<W>>, k: Cell, n: u32, site: u32| {
                u32::from(caller.data_mut().world.below(arith::sides_below(k, n), n, Site(site)))
            }),
            Func::wrap(
                &mut store,
                move |caller: Caller<'_, Host<W>>, options: Cell, count: u32, site: u32| {
                    ask(caller, layout, options, count, Site(site))
                },
            ),
            // The system's own `pow` differs between platforms in its last bit.
            Func::wrap(&mut store, libm::pow),
        ];
        let instance = Instance::new(&mut store, &native.module, &imports.map(Into::into))?;
        let memory = instance.get_memory(&mut store, MEMORY).ok_or_else(|| format_err!("no memory"))?;
        store.data_mut().memory = Some(memory);

        let mut entries = Vec::new();
        for (number, export) in native.map.exports.iter().enumerate() {
            if entries.len() <= export.function {
                entries.resize(export.function + 1, None);
            }
            let function = instance.get_typed_func(&mut store, &number.to_string())?;
            entries[export.function] = Some((function, number));
        }
        let mut runner = Self { native, store, memory, entries, layout, len: 0 };
        runner.try_load(state)?;
        Ok(runner)
    }

    fn try_load(&mut self, state: &State) -> wasmtime::Result<()> {
        let needed = (self.layout.state + state.len() + SCRATCH_LIMIT + SLACK) * size_of::<Cell>();
        let missing = needed.saturating_sub(self.memory.data_size(&self.store));
        if missing > 0 {
            self.memory.grow(&mut self.store, missing.div_ceil(PAGE) as u64)?;
        }
        self.len = state.len();
        self.cells_mut().copy_from_slice(state);
        Ok(())
    }

    /// Gives the world back.
    pub fn into_world(self) -> W {
        self.store.into_data().world
    }

    #[cold]
    fn stop(&mut self, trap: &wasmtime::Error, entry: Site) -> Stop {
        match self.store.data_mut().halt.take() {
            Some(Halt::Paused) => Stop::Paused,
            Some(Halt::Fault(kind)) => self.native.fault(trap, Some(kind), entry).into(),
            None => self.native.fault(trap, None, entry).into(),
        }
    }
}

impl<W: World> Runner for NativeRunner<W> {
    type World = W;

    fn call(&mut self, entry: Entry, args: &[Cell]) -> Result<Cell, Stop> {
        let refuse = |site| Err(Fault { kind: FaultKind::BadInput, site, chain: Vec::new() }.into());
        let Some(Some((function, number))) = self.entries.get(entry.0.0 as usize) else {
            return refuse(Site(0));
        };
        let export = &self.native.map.exports[*number];
        let site = export.site;
        if export.params != args.len() {
            return refuse(site);
        }
        if !args.is_empty() {
            let all: &mut [Cell] = bytemuck::cast_slice_mut(self.memory.data_mut(&mut self.store));
            all[self.layout.args..][..args.len()].copy_from_slice(args);
        }
        function.call(&mut self.store, self.len as i64).map_err(|trap| self.stop(&trap, site))
    }

    fn cells(&self) -> &[Cell] {
        &bytemuck::cast_slice(self.memory.data(&self.store))[self.layout.state..][..self.len]
    }

    fn cells_mut(&mut self) -> &mut [Cell] {
        self.parts().0
    }

    fn world(&self) -> &W {
        &self.store.data().world
    }

    fn world_mut(&mut self) -> &mut W {
        &mut self.store.data_mut().world
    }

    fn parts(&mut self) -> (&mut [Cell], &mut W) {
        let (bytes, host) = self.memory.data_and_store_mut(&mut self.store);
        (&mut bytemuck::cast_slice_mut(bytes)[self.layout.state..][..self.len], &mut host.world)
    }

    /// # Panics
    ///
    /// As a `Vec` does, if the state is larger than any before and there is no memory for it.
    fn load(&mut self, state: &State) {
        self.try_load(state).expect("out of memory for the state");
    }
}
