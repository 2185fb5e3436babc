//! Why a call into the rules ended early.
//!
//! - Every mode and back end gives the same fault for the same input, unless that is [`FaultKind::BadInput`].
//!   Tuned machine code only says that there is one, as [`FaultKind::Unexplained`].
//! - The state is left as it stood at that moment. The host restores its own checkpoint.

use rulepack_base::{Text, text};

use crate::Site;

/// Why a call did not finish.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    /// [`World::ask`](crate::World::ask) had no answer yet.
    #[error("the rules are waiting for an answer")]
    Paused,
    /// A rule could not go on.
    #[error(transparent)]
    Fault(#[from] Fault),
}

/// A rule that could not go on, and how the rules got there.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", kind.text())]
#[non_exhaustive]
pub struct Fault {
    /// What went wrong.
    pub kind: FaultKind,
    /// Where.
    pub site: Site,
    /// The hooks, steps and handlers that were open, outermost first.
    pub chain: Vec<Site>,
}

/// What went wrong in a [`Fault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FaultKind {
    /// A whole number left the 64-bit range.
    Overflow,
    /// A divisor was zero.
    ZeroDivisor,
    /// A `Num` could not become an `Int`.
    NotWhole,
    /// A field of `none` was written.
    WriteToNone,
    /// A list passed its bound.
    ListFull,
    /// A die had too few or too many sides.
    BadRoll,
    /// Calls nested past `Depth`.
    TooDeep,
    /// The budget of `Steps` ran out.
    TooManySteps,
    /// Temporary values needed too much memory.
    OutOfMemory,
    /// The host picked an option that was not offered.
    BadAnswer,
    /// The host's entry, arguments or state do not belong to these rules.
    BadInput,
    /// Tuned machine code stopped. The interpreter, on the same input, finds the real fault or finishes.
    Unexplained,
}

impl FaultKind {
    /// What happened and what to do about it.
    pub fn text(self) -> Text {
        match self {
            Self::Overflow => text!(
                "a whole number grew too large; limit it with `min` or `clamp`",
                "un número entero creció demasiado; limítalo con `min` o `clamp`"
            ),
            Self::ZeroDivisor => text!(
                "division by zero; check the divisor first",
                "división entre cero; comprueba antes el divisor"
            ),
            Self::NotWhole => text!(
                "this value is too large to round, or is not a number; check the formula",
                "este valor es demasiado grande para redondearlo, o no es un número; revisa la fórmula"
            ),
            Self::WriteToNone => text!(
                "a rule changed a field of `none`; test for `none` first",
                "una regla cambió un campo de `none`; comprueba antes que no sea `none`"
            ),
            Self::ListFull => text!(
                "this list is full; raise its bound or check `count` first",
                "esta lista está llena; aumenta su límite o comprueba antes `count`"
            ),
            Self::BadRoll => text!(
                "a roll needs from 1 to 4294967295 outcomes; check its range first",
                "una tirada necesita entre 1 y 4294967295 resultados; comprueba antes su rango"
            ),
            Self::TooDeep => text!(
                "hooks fired each other too many times; break the loop, or raise `Depth` in `[Limits]`",
                "los ganchos se dispararon entre sí demasiadas veces; rompe el ciclo o aumenta `Depth` en `[Limits]`"
            ),
            Self::TooManySteps => text!(
                "the rules took too many steps; shorten the loop, or raise `Steps` in `[Limits]`",
                "las reglas dieron demasiados pasos; acorta el bucle o aumenta `Steps` en `[Limits]`"
            ),
            Self::OutOfMemory => text!(
                "the rules need too much memory here; use shorter lists",
                "las reglas necesitan demasiada memoria aquí; usa listas más cortas"
            ),
            Self::BadAnswer => text!(
                "the answer is not one of the options; pick one that was offered",
                "la respuesta no es una de las opciones; elige una de las ofrecidas"
            ),
            Self::BadInput => text!(
                "the state or the arguments do not belong to these rules; use those made with the same pack",
                "el estado o los argumentos no corresponden a estas reglas; usa los creados con el mismo paquete"
            ),
            Self::Unexplained => text!(
                "the machine code stopped; run the same input on the interpreter to learn why",
                "el código máquina se detuvo; ejecuta la misma entrada en el intérprete para saber por qué"
            ),
        }
    }
}
