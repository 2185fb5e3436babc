//! What saved battles and saved day cares share: restoring a state by name, and telling what has changed since.
//!
//! - Nothing in a built-in layer counts as a change, so a save outlives our own releases.
//! - Nor does text, or a record that the save does not use.

mod changes;
mod uses;

use rulepack_lang::{Misfit, MisfitCause, Prng, RestoreError, Snapshot, State};
use rulepack_pbs::{Text, text};

pub(crate) use self::changes::{Change, changes, refusal};
pub(crate) use self::uses::Uses;
use crate::Rules;
use crate::rules::PRELUDES;
use crate::sections::sections;

/// Why a saved state cannot be restored.
pub(crate) enum Unrestorable {
    /// It is damaged, or a value of it has no place.
    Broken(RestoreError),
    /// It holds a record that the pack no longer has.
    Removed { place: String, section: String },
}

impl Unrestorable {
    fn new(rules: &Rules, misfit: Misfit) -> Self {
        let MisfitCause::UnknownId(kind, name) = &misfit.cause else { return Self::Broken(misfit.into()) };
        let section = format!("[{},{}]", rules.program().kind_name(*kind), name.escape_debug());
        Self::Removed { place: RestoreError::from(misfit).place, section }
    }

    pub fn text(&self) -> Text {
        match self {
            Self::Broken(error) => error.text(),
            Self::Removed { place, section } => text!(
                "the saved `{place}` does not fit this pack, which has no {section}; put that back, or load the save with the pack that made it",
                "el valor guardado `{place}` no encaja en este paquete, que no tiene {section}; vuelve a ponerlo o carga la partida con el paquete que la guardó"
            ),
        }
    }
}

/// The state in a snapshot. Variables, conditions and tables that the rules no longer have are left out.
pub(crate) fn restore(rules: &Rules, snapshot: &Snapshot) -> Result<State, Unrestorable> {
    let (state, misfits) = rules.program().restore_what_fits(snapshot).map_err(Unrestorable::Broken)?;
    match misfits.into_iter().find(|misfit| !can_do_without(rules, misfit)) {
        Some(misfit) => Err(Unrestorable::new(rules, misfit)),
        None => Ok(state),
    }
}

fn can_do_without(rules: &Rules, misfit: &Misfit) -> bool {
    match &misfit.cause {
        MisfitCause::NoPlace => true,
        MisfitCause::OtherType => !is_in_a_prelude(misfit),
        MisfitCause::UnknownId(kind, _) => {
            !uses::is_record_kind(rules.program().kind_name(*kind)) && !is_in_a_prelude(misfit)
        }
        _ => false,
    }
}

/// Whether a host reads or writes the field. No release changes the type of such a field.
fn is_in_a_prelude(misfit: &Misfit) -> bool {
    let Some((_, field)) = &misfit.field else { return false };
    let all = PRELUDES.iter().flat_map(|(_, text)| sections(text));
    let mut of_table = all.filter(|section| section.kind == "Vars" && section.name == misfit.table);
    of_table.any(|section| section.keys().any(|(name, _)| name == field))
}

/// Whether saved dice are all zeros. Those never give another number, so a roll could wait for ever.
pub(crate) fn is_stuck(dice: &Prng) -> bool {
    let mut later = dice.clone();
    later.next_u64();
    later == *dice
}
