//! The rules of battles as machine code, laid out to suit a sample of battles.

use std::sync::Arc;

use rulepack_lang::{FaultKind, Mode, Runner, Stop, World};

use super::Pairing;
use crate::Rules;

/// What runs a battle's rules quietly: machine code if there is any, and otherwise the interpreter.
#[derive(Clone)]
pub(super) struct BackEnd {
    pub rules: Arc<Rules>,
    #[cfg(feature = "native")]
    native: Option<rulepack_lang::Native>,
}

/// A runner of either kind.
pub(super) type AnyRunner<W> = Box<dyn Runner<World = W> + Send>;

impl BackEnd {
    pub fn interpreted(rules: Arc<Rules>) -> Self {
        Self {
            rules,
            #[cfg(feature = "native")]
            native: None,
        }
    }

    /// Machine code that is quickest for battles like these. It falls back on the interpreter.
    #[cfg(feature = "native")]
    pub fn compiled(rules: Arc<Rules>, pairings: &[Pairing]) -> Self {
        let profile = super::sample::profile(&rules, pairings);
        let native = rulepack_lang::Native::tuned(rules.program(), &profile).ok();
        Self { rules, native }
    }

    #[cfg(not(feature = "native"))]
    pub fn compiled(rules: Arc<Rules>, _: &[Pairing]) -> Self {
        Self::interpreted(rules)
    }

    pub fn is_native(&self) -> bool {
        #[cfg(feature = "native")]
        return self.native.is_some();
        #[cfg(not(feature = "native"))]
        false
    }

    pub fn runner<W: World + Send + 'static>(&self, world: impl Fn() -> W) -> AnyRunner<W> {
        let blank = self.rules.program().new_state(&[]);
        #[cfg(feature = "native")]
        if let Some(Ok(runner)) = self.native.as_ref().map(|native| native.runner(&blank, world())) {
            return Box::new(runner);
        }
        Box::new(crate::rules::interpreter(&self.rules, Mode::Quiet, blank, world()))
    }
}

/// Whether machine code stopped without saying why. The interpreter must then play the same again.
pub(super) fn is_unexplained(stop: &Stop) -> bool {
    matches!(stop, Stop::Fault(fault) if fault.kind == FaultKind::Unexplained)
}
