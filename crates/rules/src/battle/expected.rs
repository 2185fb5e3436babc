//! Works out which effects some teams bring, so that the handlers of all the others need not be compiled.
//!
//! It is a guess, and decides only the speed. See `widening.rs` for an effect that turns up unexpected.

use std::collections::BTreeSet;

use rulepack_lang::{Cell, Field, KindId, TableId, Ty};

use super::Pairing;
use super::board::Board;
use crate::{Rules, catalog};

/// With more than one move in this many, too little is left out to be worth the risk of compiling twice.
const FEW_OF_THE_MOVES: usize = 3;

/// For each kind of effect that a team brings, the IDs in these teams. There are none if they are too many.
pub(super) fn effects(rules: &Rules, pairings: &[Pairing]) -> Vec<(KindId, Vec<Cell>)> {
    let layout = &rules.battle;
    let moves = ids_in(rules, pairings, layout.known.table, layout.known.id);
    let all_moves = &rules.data().moves;
    if pairings.is_empty() || moves.len() * FEW_OF_THE_MOVES > all_moves.len() {
        return Vec::new();
    }
    let mut expected = Vec::new();
    if let Some(kind) = rules.program().kind("Code") {
        let records = moves.iter().filter_map(|&id| catalog::id(all_moves, id));
        let codes = records.filter_map(|id| rules.program().id(kind, &all_moves[id].function_code));
        expected.push((kind, codes.collect()));
    }
    let member = &layout.member;
    let bag = &layout.trainer.bag;
    for (table, field) in [
        (member.table, member.ability),
        (member.table, member.item),
        (member.table, member.species),
        (bag.table, bag.item),
    ] {
        if let Ty::Id(kind) = field.ty {
            expected.push((kind, ids_in(rules, pairings, table, field)));
        }
    }
    expected
}

/// Each ID that this field has in any row of any pairing, once.
fn ids_in(rules: &Rules, pairings: &[Pairing], table: TableId, field: Field) -> Vec<Cell> {
    let mut ids = BTreeSet::new();
    let mut state = rules.program().new_state(&[]);
    for pairing in pairings {
        pairing.state().unpack(&mut state);
        let board = Board { rules, cells: &state };
        ids.extend(board.rows(table).iter().map(|row| board.get(field, row)));
    }
    ids.into_iter().collect()
}
