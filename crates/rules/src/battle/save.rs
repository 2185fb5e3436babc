//! Saves a battle by name, at any point, and resumes it.
//!
//! - The dice are not part of a battle. Save a `Prng` beside it to get the same future.

use std::sync::Arc;

use rulepack_lang::{Cell, Luck, Mode, Snapshot};
use rulepack_pbs::{Text, text};
use serde::{Deserialize, Serialize};

use super::board::Board;
use super::exposure::Exposure;
use super::tape::Tape;
use super::{Battle, BattleError, Gap, Setup, opening};
use crate::Rules;

/// The version of [`SavedBattle`] that this release writes. It reads every version up to this one.
pub const SAVE_FORMAT: u32 = 1;

/// A battle as plain data, for any serde format that names its fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedBattle {
    format: u32,
    pack: String,
    setup: Setup,
    rounds: u32,
    gaps: Vec<Gap>,
    shown: [Exposure; 2],
    /// With a tape, this is the state at the start of the round that is waiting.
    state: Snapshot,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    tape: Option<Tape>,
}

fn damaged() -> BattleError {
    BattleError::BadSave(text!(
        "this saved battle is damaged: its state does not fit its teams or its round",
        "este combate guardado está dañado: su estado no encaja con sus equipos o con su turno"
    ))
}

impl Battle {
    /// Saves it, even while it waits for a replacement.
    pub fn save(&self) -> SavedBattle {
        let waiting = self.waiting.as_deref();
        SavedBattle {
            format: SAVE_FORMAT,
            pack: self.rules.fingerprint(),
            setup: Setup::clone(&self.setup),
            rounds: self.rounds,
            gaps: self.gaps.clone(),
            shown: self.exposure.clone(),
            state: self.rules.program().snapshot(waiting.map_or(&self.state, |waiting| &waiting.checkpoint)),
            tape: waiting.map(|waiting| waiting.tape.clone()),
        }
    }

    /// Resumes a saved battle, under the pack that saved it.
    pub fn resume(rules: Arc<Rules>, saved: &SavedBattle) -> Result<Self, BattleError> {
        if let Some(reason) = saved.mismatch(&rules) {
            return Err(BattleError::BadSave(reason));
        }
        let state =
            rules.program().restore(&saved.state).map_err(|error| BattleError::BadSave(error.text()))?;
        let fresh = opening::prepare(&rules, &saved.setup).map_err(|_| damaged())?;
        if !(Board { rules: &rules, cells: &state }).has_shape_of(&fresh) || saved.rounds == u32::MAX {
            return Err(damaged());
        }
        let (setup, gaps) = (Arc::new(saved.setup.clone()), saved.gaps.clone());
        let mut battle = Self {
            rules,
            setup,
            state: state.clone(),
            waiting: None,
            gaps,
            exposure: Default::default(),
            rounds: saved.rounds,
            mode: Mode::Narrated,
        };
        if let Some(tape) = &saved.tape {
            battle.play(saved.rounds, state, tape.clone(), &mut Luck(0))?;
            if battle.waiting.as_ref().is_none_or(|waiting| waiting.tape != *tape) {
                return Err(damaged());
            }
        }
        battle.exposure = saved.shown.clone();
        Ok(battle)
    }
}

impl Board<'_> {
    /// Whether all that the host laid out is as in the state of a new battle, and the members' HP in range.
    fn has_shape_of(self, fresh: &[Cell]) -> bool {
        let (new, layout) = (Board { cells: fresh, ..self }, &self.rules.battle);
        let (side, slot, battler, member) = (&layout.side, &layout.slot, &layout.battler, &layout.member);
        let tables =
            [side.table, slot.table, battler.table, member.table, layout.known.table, layout.progress.table];
        let lists = [(side.table, side.slots), (side.table, side.party), (member.table, member.move_rows)];
        let links = [
            (slot.table, slot.side),
            (slot.table, slot.position),
            (battler.table, battler.command),
            (member.table, member.side),
            (member.table, member.progress),
        ];
        tables.iter().all(|&table| self.rows(table).len() == new.rows(table).len())
            && lists.iter().all(|&(table, field)| {
                self.rows(table).iter().all(|row| self.list(field, row) == new.list(field, row))
            })
            && links.iter().all(|&(table, field)| {
                self.rows(table).iter().all(|row| self.get(field, row) == new.get(field, row))
            })
            && self
                .rows(slot.table)
                .iter()
                .all(|row| self.get(battler.side, self.get(slot.battler, row)) == self.get(slot.side, row))
            && self
                .rows(member.table)
                .iter()
                .all(|row| (0..=self.get(member.max_hp, row)).contains(&self.get(member.hp, row)))
    }
}

impl SavedBattle {
    fn mismatch(&self, rules: &Rules) -> Option<Text> {
        let format = self.format;
        if !(1..=SAVE_FORMAT).contains(&format) {
            return Some(text!(
                "this battle was saved in format {format}, and this release reads up to {SAVE_FORMAT}; update rulepack",
                "este combate se guardó en el formato {format} y esta versión lee hasta el {SAVE_FORMAT}; actualiza rulepack"
            ));
        }
        (self.pack != rules.fingerprint()).then(|| {
            text!(
                "this battle was saved with other rules or data; resume it with the pack as it was then",
                "este combate se guardó con otras reglas u otros datos; reanúdalo con el paquete tal como estaba"
            )
        })
    }
}
