//! Machine code that starts with only the effects that the teams bring, and takes in the rest if it must.
//!
//! - An effect that was left out stops the machine code, and the caller plays the same on the interpreter.
//! - If that keeps happening, as with a move that calls any other, the whole of the rules is compiled after all.
//!   Each runner changes over the next time that it is given a state.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use rulepack_lang::{Cell, Entry, KindId, Native, NativeRunner, Profile, Runner, State, Stop, World};

use super::back_end::{AnyRunner, is_unexplained};
use super::{Pairing, expected, sample};
use crate::Rules;

/// Playing this many battles again on the interpreter takes about a third as long as compiling everything.
const MOST_STOPS: u32 = 64;

pub(super) struct MachineCode {
    rules: Arc<Rules>,
    /// It expects any effect.
    profile: Profile,
    /// The IDs that the teams bring, by kind.
    expected: Vec<(KindId, Vec<Cell>)>,
    /// The code for the expected effects alone, if there are such.
    narrow: Option<Native>,
    whole: OnceLock<Option<Native>>,
    /// How often the narrow code has stopped.
    stops: AtomicU32,
}

impl MachineCode {
    /// There is none where machine code cannot be made.
    pub fn new(rules: &Arc<Rules>, pairings: &[Pairing]) -> Option<Self> {
        Self::of_profile(rules, sample::profile(rules, pairings), expected::effects(rules, pairings))
    }

    /// The code of another profile, for the same teams.
    pub fn for_other_hooks(&self, profile: Profile) -> Option<Self> {
        Self::of_profile(&self.rules, profile, self.expected.clone())
    }

    fn of_profile(
        rules: &Arc<Rules>,
        mut profile: Profile,
        expected: Vec<(KindId, Vec<Cell>)>,
    ) -> Option<Self> {
        profile.end_sample();
        // These are most of the state, and a round changes only a few of their rows.
        profile.expect_few_writes(rules.battle.member.table);
        profile.expect_few_writes(rules.battle.known.table);
        let mut narrow = None;
        if !expected.is_empty() {
            let mut profile = profile.clone();
            for (kind, ids) in &expected {
                profile.expect_only(*kind, ids.iter().copied());
            }
            narrow = Native::tuned(rules.program(), &profile).ok();
        }
        let code =
            Self { rules: rules.clone(), profile, expected, narrow, whole: OnceLock::new(), stops: 0.into() };
        (code.narrow.is_some() || code.whole().is_some()).then_some(code)
    }

    fn whole(&self) -> Option<&Native> {
        let compile = || Native::tuned(self.rules.program(), &self.profile).ok();
        self.whole.get_or_init(compile).as_ref()
    }

    pub fn runner<W: World + Send + 'static>(
        self: &Arc<Self>,
        state: &State,
        world: &impl Fn() -> W,
    ) -> Option<AnyRunner<W>> {
        let Some(narrow) = &self.narrow else {
            return Some(Box::new(self.whole()?.runner(state, world()).ok()?));
        };
        let runner = narrow.runner(state, world()).ok()?;
        Some(Box::new(Widening { code: self.clone(), runner, spare_world: Some(world()) }))
    }
}

struct Widening<W: 'static> {
    code: Arc<MachineCode>,
    runner: NativeRunner<W>,
    /// What the runner of the whole code starts with. It is taken at the change.
    spare_world: Option<W>,
}

impl<W: World> Widening<W> {
    fn count_stop<T>(&self, result: Result<T, Stop>) -> Result<T, Stop> {
        if result.as_ref().is_err_and(is_unexplained) {
            self.code.stops.fetch_add(1, Relaxed);
        }
        result
    }
}

impl<W: World> Runner for Widening<W> {
    type World = W;

    fn call(&mut self, entry: Entry, args: &[Cell]) -> Result<Cell, Stop> {
        let result = self.runner.call(entry, args);
        self.count_stop(result)
    }

    fn call_each(&mut self) -> Result<(), Stop> {
        let result = self.runner.call_each();
        self.count_stop(result)
    }

    fn cells(&self) -> &[Cell] {
        self.runner.cells()
    }

    fn cells_mut(&mut self) -> &mut [Cell] {
        self.runner.cells_mut()
    }

    fn hot_cells_mut(&mut self) -> &mut [Cell] {
        self.runner.hot_cells_mut()
    }

    fn world(&self) -> &W {
        self.runner.world()
    }

    fn world_mut(&mut self) -> &mut W {
        self.runner.world_mut()
    }

    fn parts(&mut self) -> (&mut [Cell], &mut W) {
        self.runner.parts()
    }

    fn load(&mut self, state: &State) {
        if self.code.stops.load(Relaxed) > MOST_STOPS
            && let Some(spare_world) = self.spare_world.take()
            && let Some(Ok(mut wide)) = self.code.whole().map(|whole| whole.runner(state, spare_world))
        {
            std::mem::swap(wide.world_mut(), self.runner.world_mut());
            self.runner = wide;
        }
        self.runner.load(state);
    }

    fn hand_over(&mut self, state: &mut State) {
        self.runner.hand_over(state);
    }
}
