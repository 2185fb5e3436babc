//! One interface to both back ends, so that the same host code drives either.

use std::ops::Deref;

use crate::{Cell, Entry, Machine, Mode, Program, State, Stop, World};

/// Runs rules on a state and in a world that it owns. Each thread needs its own.
pub trait Runner {
    /// The host's side of a run.
    type World: World;

    /// Runs an entry, and gives its result.
    fn call(&mut self, entry: Entry, args: &[Cell]) -> Result<Cell, Stop>;

    /// Runs the entries that [`World::next_entry`] gives, until it gives none or one of them stops.
    ///
    /// Each has its own limits, as with [`call`](Self::call). Machine code is entered only once, which is quicker.
    fn call_each(&mut self) -> Result<(), Stop> {
        loop {
            let (cells, world) = self.parts();
            let Some(entry) = world.next_entry(cells) else { return Ok(()) };
            self.call(entry, &[])?;
        }
    }

    /// The state.
    fn cells(&self) -> &[Cell];

    /// The state, to be changed.
    fn cells_mut(&mut self) -> &mut [Cell];

    /// The state, to be changed anywhere but in the rows of a [cold](crate::Profile::expect_few_writes) table.
    /// Unlike [`cells_mut`](Self::cells_mut), it keeps the next [`load`](Self::load) quick.
    fn hot_cells_mut(&mut self) -> &mut [Cell] {
        self.cells_mut()
    }

    /// The world.
    fn world(&self) -> &Self::World;

    /// The world, to be changed.
    fn world_mut(&mut self) -> &mut Self::World;

    /// The state and the world at once.
    fn parts(&mut self) -> (&mut [Cell], &mut Self::World);

    /// Replaces the state with a copy of this one, which may be of another size.
    ///
    /// If it was also the last to be loaded or handed over, and has not changed since, machine code skips the
    /// parts of [cold](crate::Profile::expect_few_writes) tables that no call has written to.
    fn load(&mut self, state: &State);

    /// Copies the state over that one, keeping its allocation.
    fn copy_to(&self, state: &mut State) {
        state.assign(self.cells());
    }

    /// As [`copy_to`](Self::copy_to). If the next thing to be loaded is that state or a clone of it, unchanged,
    /// machine code need not copy it back. If it is the state that was loaded last, the saving of
    /// [`load`](Self::load) applies too.
    fn hand_over(&mut self, state: &mut State) {
        self.copy_to(state);
    }
}

/// The [`Runner`] that needs no compiling and can narrate. `P` is a `&Program`, an `Arc<Program>` or the
/// like.
#[derive(Clone, Debug)]
pub struct Interpreter<P, W> {
    /// How much the next call reports.
    pub mode: Mode,
    /// The state.
    pub state: State,
    /// The world.
    pub world: W,
    program: P,
    machine: Machine,
    /// With one, it runs that profile's code, which counts what it does.
    pub(crate) profile: Option<crate::Profile>,
}

impl<P: Deref<Target = Program>, W: World> Interpreter<P, W> {
    /// A runner of `program`.
    pub fn new(program: P, mode: Mode, state: State, world: W) -> Self {
        Self { mode, state, world, program, machine: Machine::default(), profile: None }
    }
}

impl<P: Deref<Target = Program>, W: World> Runner for Interpreter<P, W> {
    type World = W;

    fn call(&mut self, entry: Entry, args: &[Cell]) -> Result<Cell, Stop> {
        if let Some(profile) = &self.profile {
            let rom = &self.program.module.rom;
            return profile.count(&mut self.machine, rom, entry, args, &mut self.state, &mut self.world);
        }
        self.machine.call(&self.program, self.mode, entry, args, &mut self.state, &mut self.world)
    }

    fn cells(&self) -> &[Cell] {
        &self.state
    }

    fn cells_mut(&mut self) -> &mut [Cell] {
        &mut self.state
    }

    fn world(&self) -> &W {
        &self.world
    }

    fn world_mut(&mut self) -> &mut W {
        &mut self.world
    }

    fn parts(&mut self) -> (&mut [Cell], &mut W) {
        (&mut self.state, &mut self.world)
    }

    fn load(&mut self, state: &State) {
        self.state.clone_from(state);
    }
}
