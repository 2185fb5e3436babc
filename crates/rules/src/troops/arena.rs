//! What many fights share: machine code for the rules, and someone who follows their progress.
//!
//! - Neither changes a result.

use std::fmt;

use super::Troops;

/// With this many units over all its fights, an arena gains more from machine code than compiling costs.
#[cfg(feature = "native")]
const UNITS_WORTH_COMPILING: u64 = 5000;

/// Follows the work of an [`Arena`], and may stop it.
pub trait Spectator: Sync {
    /// Asked many times a second. If it is true, the work ends with [`Stopped`](super::TroopError::Stopped).
    fn wants_to_stop(&self) -> bool {
        false
    }

    /// A fight has gone on, and the army nearer to defeat has lost this share of its units, from 0 to 1.
    fn fight_went_on(&self, _share_fallen: f64) {}

    /// A search for the fewest that win has played so many fights, and expects about so many more.
    fn search_went_on(&self, _played: u32, _left: u32) {}
}

struct Nobody;

impl Spectator for Nobody {}

/// A place to play many fights, or long ones. Threads can share it.
#[derive(Clone)]
pub struct Arena<'t> {
    pub(super) troops: &'t Troops<'t>,
    pub(super) spectator: &'t dyn Spectator,
    #[cfg(feature = "native")]
    pub(super) native: Option<rulepack_lang::Native>,
}

impl<'t> Arena<'t> {
    /// An arena for fights that will have about so many units between them.
    ///
    /// If they are many, and with the `native` feature, it first compiles the rules to machine code.
    #[cfg_attr(not(feature = "native"), expect(unused_variables, reason = "there is nothing to compile"))]
    pub fn new(troops: &'t Troops<'t>, units: u64) -> Self {
        Self {
            troops,
            spectator: &Nobody,
            #[cfg(feature = "native")]
            native: if units >= UNITS_WORTH_COMPILING { compile(troops) } else { None },
        }
    }

    /// The same arena, with someone who follows its work.
    pub fn watched_by(self, spectator: &'t dyn Spectator) -> Self {
        Self { spectator, ..self }
    }

    /// Whether its fights run as machine code.
    pub fn is_native(&self) -> bool {
        #[cfg(feature = "native")]
        return self.native.is_some();
        #[cfg(not(feature = "native"))]
        false
    }
}

/// The hooks of a tick as machine code. Where that cannot be made, the interpreter does the same work.
#[cfg(feature = "native")]
fn compile(troops: &Troops) -> Option<rulepack_lang::Native> {
    let layout = &troops.rules.troops;
    let hooks = [layout.readies, layout.group_stats, layout.group_acts, layout.group_settles, layout.judged];
    rulepack_lang::Native::new(troops.rules.program(), &hooks).ok()
}

impl fmt::Debug for Arena<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Arena").field("native", &self.is_native()).finish_non_exhaustive()
    }
}
