//! Why a question about troops has no answer.

use rulepack_lang::Stop;
use rulepack_pbs::{Text, text};

use crate::Rules;

/// Why a question about troops has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.text())]
#[non_exhaustive]
pub enum TroopError {
    /// No layer of the pack has troop rules.
    NoRules,
    /// A name, a number or an army cannot be used.
    Input(Text),
    /// A rule could not go on.
    Rule(Text),
    /// The fight outlasted the work that one fight may take.
    TooLong,
    /// A [`Spectator`](super::Spectator) asked for the work to stop.
    Stopped,
    /// One part of a batch of live hits cannot be used.
    InBatch {
        /// Which, such as `units[2].hp`.
        place: String,
        /// The cause and the next step.
        reason: Text,
    },
}

impl TroopError {
    /// The cause and the next step.
    pub fn text(&self) -> Text {
        match self {
            Self::NoRules => text!(
                "this pack has no troop rules; add `--rules standard` or `--rules frozen-throne`, or name one of them after `Extends` in pack.txt",
                "este paquete no tiene reglas de tropas; añade `--rules standard` o `--rules frozen-throne`, o pon uno de ellos tras `Extends` en pack.txt"
            ),
            Self::Input(text) | Self::Rule(text) => text.clone(),
            Self::TooLong => text!(
                "this fight goes on for too long; use smaller armies, or lower the time limit in the rules",
                "este combate dura demasiado; usa ejércitos más pequeños o baja el límite de tiempo en las reglas"
            ),
            Self::Stopped => text!("the fight was cancelled", "se ha cancelado el combate"),
            Self::InBatch { place, reason } => reason.prefixed(format!("{place}: ")),
        }
    }

    /// The same error with its place in a batch, if the input is its cause.
    pub(super) fn at(self, outer: impl std::fmt::Display) -> Self {
        match self {
            Self::Input(reason) => Self::InBatch { place: outer.to_string(), reason },
            Self::InBatch { place, reason } => Self::InBatch { place: format!("{outer}.{place}"), reason },
            other => other,
        }
    }

    /// Rules that were ejected before the engine could do what is asked.
    pub(super) fn old_rules() -> Self {
        Self::Rule(text!(
            "this pack's copy of the troop rules is too old for live hits, weapons, classes, ranges of damage and fractions of armour; extend `troops` in its place, or eject that again",
            "la copia de las reglas de tropas de este paquete es demasiado antigua para golpes en vivo, armas, clases, intervalos de daño y fracciones de armadura; extiende `troops` en su lugar o vuelve a extraerlo"
        ))
    }

    /// A call into the rules that did not finish.
    pub(super) fn of_stop(rules: &Rules, stop: Stop) -> Self {
        let cause = match stop {
            Stop::Fault(fault) => rules.word_fault(&fault),
            Stop::Paused => text!(
                "troops fight unaided, so their rules cannot `ask`",
                "las tropas luchan solas, así que sus reglas no pueden usar `ask`"
            ),
        };
        Self::of_rule(rules, cause)
    }

    /// Rules whose tick is not above 0.
    pub(super) fn bad_tick(rules: &Rules, seconds: f64) -> Self {
        let cause = if seconds == 0.0 {
            text!(
                "division by zero: the troop rules divide time by the length of a tick, which they set to 0",
                "división entre cero: las reglas de tropas dividen el tiempo entre la duración de un paso, que han fijado en 0"
            )
        } else {
            text!(
                "time cannot pass: the troop rules set the length of a tick to `{seconds}`",
                "el tiempo no puede avanzar: las reglas de tropas fijan la duración de un paso en `{seconds}`"
            )
        };
        Self::of_rule(rules, cause)
    }

    /// A fight that does not end. If a constant is the cause, the error names it.
    pub(super) fn too_long(rules: &Rules) -> Self {
        if rules.bad_constants(rules.troops.ranges).is_empty() {
            return Self::TooLong;
        }
        Self::of_rule(rules, Self::TooLong.text())
    }

    fn of_rule(rules: &Rules, cause: Text) -> Self {
        Self::Rule(rules.blame_constants(rules.troops.ranges, cause))
    }
}
