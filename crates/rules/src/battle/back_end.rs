//! Chooses what runs a battle's rules quietly: machine code if there is any, and otherwise the interpreter.

use std::sync::Arc;

use rulepack_lang::{FaultKind, Mode, Profile, Runner, Stop, WasmEngine, WasmModule, World};

use super::policy::TrainerCode;
#[cfg(feature = "native")]
use super::widening::MachineCode;
use super::{Pairing, sample};
use crate::Rules;

#[derive(Clone)]
pub(super) struct BackEnd {
    pub rules: Arc<Rules>,
    pub trainer: Arc<TrainerCode>,
    code: Code,
}

#[derive(Clone)]
enum Code {
    Interpreted,
    #[cfg(feature = "native")]
    Native(Arc<MachineCode>),
    OnEngine(WasmModule, Arc<dyn WasmEngine>),
}

impl Code {
    fn on_engine(rules: &Rules, profile: &Profile, engine: Arc<dyn WasmEngine>) -> Self {
        let module = WasmModule::tuned(rules.program(), profile);
        let module = module.filter(|module| engine.instantiate(module).is_some());
        module.map_or(Self::Interpreted, |module| Self::OnEngine(module, engine))
    }
}

/// A runner of any kind.
pub(super) type AnyRunner<W> = Box<dyn Runner<World = W> + Send>;

impl BackEnd {
    pub fn interpreted(rules: Arc<Rules>) -> Self {
        Self { rules, trainer: Arc::default(), code: Code::Interpreted }
    }

    /// Machine code that is quickest for battles like these. It falls back on the interpreter.
    #[cfg(feature = "native")]
    pub fn compiled(rules: Arc<Rules>, pairings: &[Pairing]) -> Self {
        let code =
            MachineCode::new(&rules, pairings).map_or(Code::Interpreted, |code| Code::Native(code.into()));
        Self { rules, trainer: TrainerCode::for_pairings(pairings), code }
    }

    #[cfg(not(feature = "native"))]
    pub fn compiled(rules: Arc<Rules>, _: &[Pairing]) -> Self {
        Self::interpreted(rules)
    }

    /// As [`compiled`](Self::compiled), on the caller's engine.
    pub fn on_engine(rules: Arc<Rules>, pairings: &[Pairing], engine: Arc<dyn WasmEngine>) -> Self {
        let code = Code::on_engine(&rules, &sample::profile(&rules, pairings), engine);
        Self { rules, trainer: TrainerCode::for_pairings(pairings), code }
    }

    /// A back end of the same kind, for the hooks of another profile.
    pub fn for_other_hooks(&self, profile: impl FnOnce() -> Profile) -> Self {
        let code = match &self.code {
            Code::Interpreted => Code::Interpreted,
            #[cfg(feature = "native")]
            Code::Native(code) => {
                code.for_other_hooks(profile()).map_or(Code::Interpreted, |code| Code::Native(code.into()))
            }
            Code::OnEngine(_, engine) => Code::on_engine(&self.rules, &profile(), engine.clone()),
        };
        Self { code, ..Self::interpreted(self.rules.clone()) }
    }

    pub fn is_native(&self) -> bool {
        !matches!(self.code, Code::Interpreted)
    }

    pub fn runner<W: World + Send + 'static>(&self, world: impl Fn() -> W) -> AnyRunner<W> {
        let blank = self.rules.program().new_state(&[]);
        match &self.code {
            #[cfg(feature = "native")]
            Code::Native(code) if let Some(runner) = code.runner(&blank, &world) => runner,
            Code::OnEngine(module, engine) if let Some(instance) = engine.instantiate(module) => {
                Box::new(module.runner(instance, blank, world()))
            }
            _ => Box::new(crate::rules::interpreter(&self.rules, Mode::Quiet, blank, world())),
        }
    }
}

/// Whether machine code stopped without saying why. The interpreter must then play the same again.
pub(super) fn is_unexplained(stop: &Stop) -> bool {
    matches!(stop, Stop::Fault(fault) if fault.kind == FaultKind::Unexplained)
}
