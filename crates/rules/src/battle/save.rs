//! Saves a battle by name, at any point, and resumes it.
//!
//! - The dice are not part of a battle. Save a `Prng` beside it to get the same future.
//! - Whatever the rules have done to the state, a save that nobody has touched resumes.

use std::sync::Arc;

use rulepack_lang::{Cell, Mode, Snapshot, State};
use rulepack_pbs::text;
use serde::{Deserialize, Serialize};

use super::board::Board;
use super::exposure::Exposure;
use super::opening::{self, Sizes};
use super::tape::Tape;
use super::{Battle, BattleError, Gap, Setup, Team};
use crate::Rules;
use crate::fingerprint::LineHash;
use crate::saves::{self, Change, Uses};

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
    // The first release wrote neither of these.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    uses: Option<Uses>,
    /// A hash of `state`, which tells what rules did from what damage did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    seal: Option<String>,
}

fn damaged() -> BattleError {
    BattleError::BadSave(text!(
        "this saved battle is damaged: its state does not fit its teams or its round",
        "este combate guardado está dañado: su estado no encaja con sus equipos o con su turno"
    ))
}

fn seal(state: &Snapshot) -> String {
    let mut hash = LineHash::default();
    hash.add(&serde_json::to_string(state).unwrap_or_default());
    hash.hex()
}

impl Battle {
    /// Saves it, even while it waits for a replacement.
    pub fn save(&self) -> SavedBattle {
        let waiting = self.waiting.as_deref();
        let cells = waiting.map_or(&self.state, |waiting| &waiting.checkpoint);
        let state = self.rules.program().snapshot(cells);
        SavedBattle {
            format: SAVE_FORMAT,
            pack: self.rules.fingerprint(),
            setup: Setup::clone(&self.setup),
            rounds: self.rounds,
            gaps: self.gaps.clone(),
            shown: self.exposure.clone(),
            tape: waiting.map(|waiting| waiting.tape.clone()),
            uses: Some(Uses::of(&self.rules, cells)),
            seal: Some(seal(&state)),
            state,
        }
    }

    /// Resumes a saved battle. Changes to built-in packs, to text and to records that it does not use make no
    /// difference. After any other change it is refused until it is [migrated](Self::migrate).
    pub fn resume(rules: Arc<Rules>, saved: &SavedBattle) -> Result<Self, BattleError> {
        let state = saved.restore(&rules)?;
        if let Some(reason) = saves::refusal(&saved.changes(&rules, &state)) {
            return Err(BattleError::BadSave(reason));
        }
        saved.reopen(rules, state)
    }

    /// Resumes a saved battle under a pack that may have changed, as long as it has every record in the save.
    /// The members keep their HP, stats and PP, and the battle goes on by the new data and rules.
    /// Their experience is [refitted](crate::creatures::Action::Refit) to their levels.
    pub fn migrate(rules: Arc<Rules>, saved: &SavedBattle) -> Result<Self, BattleError> {
        let mut state = saved.restore(&rules)?;
        let mut saved = saved.clone();
        if saved.pack != rules.fingerprint() {
            saved.refit_exp(&rules, &mut state)?;
        }
        saved.reopen(rules, state)
    }
}

impl SavedBattle {
    /// The saved state, once it is known to be whole.
    fn restore(&self, rules: &Rules) -> Result<State, BattleError> {
        let format = self.format;
        if !(1..=SAVE_FORMAT).contains(&format) {
            return Err(BattleError::BadSave(text!(
                "this battle was saved in format {format}, and this release reads up to {SAVE_FORMAT}; update rulepack",
                "este combate se guardó en el formato {format} y esta versión lee hasta el {SAVE_FORMAT}; actualiza rulepack"
            )));
        }
        let state = saves::restore(rules, &self.state).map_err(|error| BattleError::BadSave(error.text()))?;
        let board = Board { rules, cells: &state };
        let sizes = Sizes::of_state(board, &self.setup).ok_or_else(damaged)?;
        let laid_out = opening::lay_out(rules, &self.setup, sizes).map_err(|error| match error {
            BattleError::Invalid { .. } | BattleError::UnknownKey { .. }
                if self.pack != rules.fingerprint() =>
            {
                BattleError::BadSave(error.text())
            }
            _ => damaged(),
        })?;
        if self.rounds == u32::MAX || !board.has_rows_of(&laid_out) {
            return Err(damaged());
        }
        if self.seal == Some(seal(&self.state)) {
            return Ok(state);
        }
        // Without a seal, only a pack's own rules could have put HP out of range.
        let has_own_rules = rules.layers.iter().any(|layer| !layer.built_in && !layer.rule_files.is_empty());
        let hp_is_sound = board.has_hp_in_range() || (self.seal.is_none() && has_own_rules);
        let fresh = opening::build(rules, laid_out.clone()).unwrap_or(laid_out);
        if hp_is_sound && board.has_links_of(&fresh) { Ok(state) } else { Err(damaged()) }
    }

    fn changes(&self, rules: &Rules, state: &[Cell]) -> Vec<Change> {
        let changes = saves::changes(rules, &self.pack, self.uses.as_ref(), state);
        if !changes.is_empty() || self.uses.is_some() || self.pack == rules.fingerprint() {
            return changes;
        }
        // The first release noted nothing of the records, but the state shows some of what they were.
        let board = Board { rules, cells: state };
        let fresh = Sizes::of_state(board, &self.setup)
            .and_then(|sizes| opening::lay_out(rules, &self.setup, sizes).ok())
            .and_then(|laid_out| opening::build(rules, laid_out).ok());
        fresh.map(|fresh| board.built_otherwise(&fresh)).unwrap_or_default()
    }

    /// A member that grows has its experience in the state, and any other has it in the setup.
    fn refit_exp(&mut self, rules: &Rules, state: &mut State) -> Result<(), BattleError> {
        let rows = rules.program().rows(state, rules.battle.member.table);
        let members = self.setup.sides.iter_mut().flat_map(Team::members_mut);
        for (creature, row) in members.zip(rows.iter()) {
            let board = Board { rules, cells: state };
            let progress = board.get(board.member.progress, row);
            if progress != 0 {
                let fitting = board.fitting_exp(row, board.get(board.progress.exp, progress))?;
                rules.battle.progress.exp.set(state, progress, fitting);
            } else if let Some(exp) = creature.exp {
                creature.exp = u32::try_from(board.fitting_exp(row, exp.into())?).ok();
            }
        }
        Ok(())
    }

    fn reopen(&self, rules: Arc<Rules>, mut state: State) -> Result<Battle, BattleError> {
        opening::fire(&rules, rules.battle.hooks.resumed, &[], &mut state)?;
        let battle = Battle {
            rules,
            setup: Arc::new(self.setup.clone()),
            state,
            waiting: None,
            gaps: self.gaps.clone(),
            exposure: self.shown.clone(),
            pool: None,
            rounds: self.rounds,
            mode: Mode::Narrated,
        };
        match &self.tape {
            Some(tape) => battle.replay(tape),
            None => Ok(battle),
        }
    }
}

impl Board<'_> {
    /// Whether the host's tables have as many rows as in the state of a new battle.
    fn has_rows_of(self, fresh: &[Cell]) -> bool {
        let new = Board { cells: fresh, ..self };
        let tables = [
            self.side.table,
            self.slot.table,
            self.battler.table,
            self.member.table,
            self.known.table,
            self.progress.table,
            self.partners.row.table,
        ];
        tables.iter().all(|&table| self.rows(table).len() == new.rows(table).len())
    }

    /// Whether the rows point to each other as in the state of a new battle.
    fn has_links_of(self, fresh: &[Cell]) -> bool {
        let new = Board { cells: fresh, ..self };
        let side = &self.side;
        let slot = &self.slot;
        let member = &self.member;
        let lists = [(side.table, side.slots), (side.table, side.party), (member.table, member.move_rows)];
        let links = [
            (slot.table, slot.side),
            (slot.table, slot.position),
            (self.battler.table, self.battler.command),
            (member.table, member.side),
            (member.table, member.progress),
            (member.table, self.partners.member.partner_trainer),
            (slot.table, self.partners.slot.partner_trainer),
            (side.table, self.partners.side.has_partners),
            (self.partners.row.table, self.partners.row.side),
        ];
        let same_lists = lists.iter().all(|&(table, field)| {
            self.rows(table).iter().all(|row| self.list(field, row) == new.list(field, row))
        });
        let same_links = links.iter().all(|&(table, field)| {
            self.rows(table).iter().all(|row| self.get(field, row) == new.get(field, row))
        });
        let is_on_its_side =
            |row| self.get(self.battler.side, self.get(slot.battler, row)) == self.get(slot.side, row);
        same_lists && same_links && self.rows(slot.table).iter().all(is_on_its_side)
    }

    fn has_hp_in_range(self) -> bool {
        let member = &self.member;
        let is_in_range = |row| (0..=self.get(member.max_hp, row)).contains(&self.get(member.hp, row));
        self.rows(member.table).iter().all(is_in_range)
    }

    /// The species and moves whose stats or PP come out otherwise when the same teams are built afresh.
    fn built_otherwise(self, fresh: &[Cell]) -> Vec<Change> {
        let new = Board { cells: fresh, ..self };
        let member = &self.member;
        let known = &self.known;
        let is_same = |field, row| self.get(field, row) == new.get(field, row);
        let mut headers = Vec::new();
        for row in self.rows(member.table).iter() {
            // A member that grows or changes form gets other stats in any case.
            let is_as_built = !self.is(member.progress, row)
                && [member.species, member.form, member.level].iter().all(|&field| is_same(field, row));
            if is_as_built && self.by_name(member.stats, row) != new.by_name(member.stats, row) {
                headers.extend(self.name(member.species, row).map(|name| format!("Species,{name}")));
            }
            for &slot in self.list(member.move_rows, row) {
                if is_same(known.id, slot) && !is_same(known.max_pp, slot) {
                    headers.extend(self.name(known.id, slot).map(|name| format!("Move,{name}")));
                }
            }
        }
        headers.sort();
        headers.dedup();
        headers.into_iter().map(Change::Section).collect()
    }
}
