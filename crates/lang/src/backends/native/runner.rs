//! One thread's instance of the machine code, with its own state and world.

use std::sync::Arc;

use wasmtime::{Caller, Func, Instance, Memory, Store, TypedFunc, format_err};

use super::changes::ColdBlocks;
use super::{Native, NativeError};
use crate::backends::wasm::layout::{COUNTERS, Counter, EACH, Layout, MEMORY, PAGE};
use crate::backends::wasm::module::Map;
use crate::memory::{self, Halt};
use crate::state::Stamp;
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
    /// The stamp that it gave out last.
    last_stamp: Stamp,
    /// The stamp of a state that has the same cold blocks as its own cells, except where the notes say.
    /// If no table is cold, the two are equal.
    origin: Option<Stamp>,
    cold_blocks: ColdBlocks,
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
    let rom = &all[COUNTERS..][..layout.rom_len];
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

/// The state, and the notes of which of its blocks have been written to.
fn cells_and_notes<W>(
    memory: Memory,
    store: &mut Store<Host<W>>,
    layout: Layout,
) -> (&mut [Cell], &mut [u8]) {
    let (bytes, host) = memory.data_and_store_mut(store);
    let (before, state) = bytemuck::cast_slice_mut::<u8, Cell>(bytes).split_at_mut(layout.state);
    (&mut state[..host.len], bytemuck::cast_slice_mut(&mut before[layout.notes..]))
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
        let mut runner = Self {
            native,
            store,
            memory,
            entries,
            each,
            layout,
            last_stamp: Stamp::first(),
            origin: None,
            cold_blocks: ColdBlocks::default(),
        };
        runner.try_load(state)?;
        Ok(runner)
    }

    fn try_load(&mut self, state: &State) -> wasmtime::Result<()> {
        let needed = self.layout.cells_for(state.len()) * size_of::<Cell>();
        let missing = needed.saturating_sub(self.memory.data_size(&self.store));
        if missing > 0 {
            self.memory.grow(&mut self.store, missing.div_ceil(PAGE) as u64)?;
        }
        self.store.data_mut().len = state.len();
        self.cells_mut().copy_from_slice(state);
        self.start_from(state);
        Ok(())
    }

    /// Starts its notes afresh. `state` must equal its own cells.
    fn start_from(&mut self, state: &State) {
        let (_, notes) = cells_and_notes(self.memory, &mut self.store, self.layout);
        self.cold_blocks.start(&self.native.cold_tables, state, notes);
        self.take_as_origin(state);
    }

    fn take_as_origin(&mut self, state: &State) {
        self.origin = Some(*state.stamp.get_or_init(|| {
            self.last_stamp = self.last_stamp.next();
            self.last_stamp
        }));
    }

    fn started_from(&self, state: &State) -> bool {
        self.origin.is_some() && self.origin.as_ref() == state.stamp.get()
    }

    /// Without notes, a change leaves nothing to gain from knowing the origin.
    fn expect_change(&mut self) {
        if self.native.cold_tables.is_empty() {
            self.origin = None;
        }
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
        self.expect_change();
        let number = self.native.map.export_of(entry, args.len())?;
        if !args.is_empty() {
            let all: &mut [Cell] = bytemuck::cast_slice_mut(self.memory.data_mut(&mut self.store));
            all[self.layout.args..][..args.len()].copy_from_slice(args);
        }
        let len = self.store.data().len as i64;
        self.entries[number].call(&mut self.store, len).map_err(|trap| self.stop(&trap, number))
    }

    fn call_each(&mut self) -> Result<(), Stop> {
        // The world may write anywhere between two entries.
        self.origin = None;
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

    fn hot_cells_mut(&mut self) -> &mut [Cell] {
        self.expect_change();
        cells_and_notes(self.memory, &mut self.store, self.layout).0
    }

    fn world(&self) -> &W {
        &self.store.data().world
    }

    fn world_mut(&mut self) -> &mut W {
        &mut self.store.data_mut().world
    }

    fn parts(&mut self) -> (&mut [Cell], &mut W) {
        self.origin = None;
        let (bytes, host) = self.memory.data_and_store_mut(&mut self.store);
        (&mut bytemuck::cast_slice_mut(bytes)[self.layout.state..][..host.len], &mut host.world)
    }

    /// # Panics
    ///
    /// As a `Vec` does, if the state is larger than any before and there is no memory for it.
    fn load(&mut self, state: &State) {
        if !self.started_from(state) {
            self.try_load(state).expect("out of memory for the state");
        } else if !self.native.cold_tables.is_empty() {
            let (cells, notes) = cells_and_notes(self.memory, &mut self.store, self.layout);
            self.cold_blocks.copy_changes(notes, state, cells);
        }
    }

    fn hand_over(&mut self, state: &mut State) {
        if self.started_from(state) {
            let (cells, notes) = cells_and_notes(self.memory, &mut self.store, self.layout);
            self.cold_blocks.copy_changes(notes, cells, state);
            self.take_as_origin(state);
        } else {
            self.copy_to(state);
            self.start_from(state);
        }
    }
}
