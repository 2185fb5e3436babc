//! Machine code for a binding: the engine that it runs on, and a copy of an open battle to play without JSON.
//!
//! - The copy has the rules that the battle began with, whatever has happened to its pack since.

use std::fmt;
use std::sync::Arc;

use rulepack_base::Lang;
use rulepack_lang::WasmEngine;
use rulepack_rules::Rules;
use rulepack_rules::battle::{Bout, Simulator};

use super::{Handles, Server};
use crate::query::Context;

impl Server {
    /// Makes the lab's simulations run their machine code on `engine`, such as a browser's. No result changes.
    #[must_use]
    pub fn with_engine(mut self, engine: Arc<dyn WasmEngine>) -> Self {
        self.lab_engine = LabEngine(Some(engine));
        self
    }

    /// A copy of the battle with this handle, whose policies and quiet steps use machine code.
    /// Gives `None` if no such battle is open.
    ///
    /// The first copy compiles the pack, as the operation `compile` does. If the pack has been reloaded or closed
    /// since the battle began, it compiles the battle's own rules.
    pub fn compiled_battle(&mut self, handle: u64) -> Option<Bout> {
        let mut copy = self.battles.get(handle).ok()?.clone();
        let rules = copy.battle().rules();
        let simulator = match self.packs.values().find(|pack| Arc::ptr_eq(pack.rules(), rules)) {
            Some(pack) => pack.compile().clone(),
            None => self.retired_code.compile(rules),
        };
        copy.run_on(&simulator).expect("the simulator is of the battle's own rules");
        Some(copy)
    }
}

/// The WebAssembly engine that the caller has supplied, if any.
#[derive(Default)]
pub(super) struct LabEngine(Option<Arc<dyn WasmEngine>>);

impl LabEngine {
    /// A context for queries that are to use it.
    pub fn context(&self, lang: Lang) -> Context {
        match &self.0 {
            Some(engine) => Context::new(lang).with_engine(engine.clone()),
            None => Context::new(lang),
        }
    }
}

impl fmt::Debug for LabEngine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LabEngine").finish_non_exhaustive()
    }
}

/// Machine code for rules that open battles have, and that no pack has any longer.
#[derive(Default)]
pub(super) struct RetiredCode(Vec<Simulator>);

impl RetiredCode {
    fn compile(&mut self, rules: &Arc<Rules>) -> Simulator {
        if let Some(known) = self.0.iter().find(|simulator| Arc::ptr_eq(simulator.rules(), rules)) {
            return known.clone();
        }
        let simulator = Simulator::compiled(rules.clone());
        self.0.push(simulator.clone());
        simulator
    }

    pub fn drop_unused(&mut self, battles: &Handles<Bout>) {
        self.0.retain(|simulator| {
            battles.values().any(|bout| Arc::ptr_eq(bout.battle().rules(), simulator.rules()))
        });
    }
}

impl fmt::Debug for RetiredCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RetiredCode").finish_non_exhaustive()
    }
}
