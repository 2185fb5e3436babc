//! One thread's instance of the machine code, with its own state and world.

use std::sync::Arc;

use wasmtime::{Caller, Func, Instance, Memory, Store, TypedFunc, format_err};

use super::layout::{Counter, EACH, Layout, MEMORY, PAGE};
use super::module::Map;
use super::{Native, NativeError};
use crate::memory::{self, Halt};
use crate::state::{SCRATCH_LIMIT, SLACK};
use crate::{Cell, Entry, Runner, Site, State, Stop, World, arith};

/// The [`Runner`] for machine code. It reports no events.
pub struct NativeRunner<W: 'static> {
    native: Native,
    store: Store<Host<W>>,
    memory: Memory,
    /// In the order of the map's exports.
    entries: Vec<TypedFunc<i64, i64>>,
    each: TypedFunc<i64, i64>,
    layout: Layout,
}

struct Host<W> {
    world: W,
    memory: Option<Memory>,
    /// The length of the state.
    len: usize,
    /// Why a question ended the call.
    halt: Option<Halt>,
    /// The entry that the world gave last.
    latest: Option<Entry>,
}

/// Asks the world for the next entry, and gives its export's number. Any other number ends the module's loop.
fn next<W: World>(mut caller: Caller<'_, Host<W>>, map: &Map) -> u32 {
    let Some(memory) = caller.data().memory else { return u32::MAX };
    let (bytes, host) = memory.data_and_store_mut(&mut caller);
    let state = &mut bytemuck::cast_slice_mut(bytes)[map.layout.state..][..host.len];
    host.latest = host.world.next_entry(state);
    let number = host.latest.and_then(|entry| map.export_of(entry, 0).ok());
    number.map_or(u32::MAX, |number| number as u32)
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
    let rom = &all[layout.rom..][..layout.rom_len];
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
        let mut store = Store::new(
            native.module.engine(),
            Host { world, memory: None, len: 0, halt: None, latest: None },
        );
        let map = Arc::clone(&native.map);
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
            Func::wrap(&mut store, move |caller: Caller<'_, Host<W>>| next(caller, &map)),
        ];
        let instance = Instance::new(&mut store, &native.module, &imports.map(Into::into))?;
        let memory = instance.get_memory(&mut store, MEMORY).ok_or_else(|| format_err!("no memory"))?;
        store.data_mut().memory = Some(memory);

        let mut entries = Vec::new();
        for number in 0..native.map.exports.len() {
            entries.push(instance.get_typed_func(&mut store, &number.to_string())?);
        }
        let each = instance.get_typed_func(&mut store, EACH)?;
        let mut runner = Self { native, store, memory, entries, each, layout };
        runner.try_load(state)?;
        Ok(runner)
    }

    fn try_load(&mut self, state: &State) -> wasmtime::Result<()> {
        let needed = (self.layout.state + state.len() + SCRATCH_LIMIT + SLACK) * size_of::<Cell>();
        let missing = needed.saturating_sub(self.memory.data_size(&self.store));
        if missing > 0 {
            self.memory.grow(&mut self.store, missing.div_ceil(PAGE) as u64)?;
        }
        self.store.data_mut().len = state.len();
        self.cells_mut().copy_from_slice(state);
        Ok(())
    }

    /// Gives the world back.
    pub fn into_world(self) -> W {
        self.store.into_data().world
    }

    #[cold]
    fn stop(&mut self, trap: &wasmtime::Error, export: usize) -> Stop {
        let entry = self.native.map.exports[export].site;
        let counters: &[Cell] = bytemuck::cast_slice(self.memory.data(&self.store));
        // Tuned code may reach a question after its steps have run out.
        let is_overdrawn = counters[Counter::Steps as usize] < 0;
        match self.store.data_mut().halt.take() {
            Some(Halt::Paused) if !is_overdrawn => Stop::Paused,
            Some(Halt::Fault(kind)) => self.native.fault(trap, Some(kind), entry).into(),
            _ => self.native.fault(trap, None, entry).into(),
        }
    }
}

impl<W: World> Runner for NativeRunner<W> {
    type World = W;

    fn call(&mut self, entry: Entry, args: &[Cell]) -> Result<Cell, Stop> {
        let number = self.native.map.export_of(entry, args.len())?;
        if !args.is_empty() {
            let all: &mut [Cell] = bytemuck::cast_slice_mut(self.memory.data_mut(&mut self.store));
            all[self.layout.args..][..args.len()].copy_from_slice(args);
        }
        let len = self.store.data().len as i64;
        self.entries[number].call(&mut self.store, len).map_err(|trap| self.stop(&trap, number))
    }

    fn call_each(&mut self) -> Result<(), Stop> {
        let len = self.store.data().len as i64;
        let ended = self.each.call(&mut self.store, len);
        let Some(entry) = self.store.data().latest else { return Ok(()) };
        // The loop also ends at an entry that the module lacks.
        let number = self.native.map.export_of(entry, 0)?;
        ended.map(drop).map_err(|trap| self.stop(&trap, number))
    }

    fn cells(&self) -> &[Cell] {
        &bytemuck::cast_slice(self.memory.data(&self.store))[self.layout.state..][..self.store.data().len]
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
        (&mut bytemuck::cast_slice_mut(bytes)[self.layout.state..][..host.len], &mut host.world)
    }

    /// # Panics
    ///
    /// As a `Vec` does, if the state is larger than any before and there is no memory for it.
    fn load(&mut self, state: &State) {
        self.try_load(state).expect("out of memory for the state");
    }
}
