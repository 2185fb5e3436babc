//! Reports slips of design: data that the game accepts, and that is almost never what its maker meant.
//!
//! - What may be a matter of taste is a note.
//! - Each check gives one finding, with every place in it.

mod moves;
mod species;
mod teams;

use rulepack_base::Diagnostic;
use rulepack_pbs::Version;

use super::joined;
use crate::Pack;
use crate::game::facts::Facts;

pub(crate) fn slips(pack: &Pack) -> Vec<Diagnostic> {
    let facts = Facts::read(&pack.stack);
    let data = &pack.data;
    let mut of_effects = [
        moves::without_chance(data, &facts),
        moves::unblockable(pack, &facts),
        moves::crashing_targets(data, &facts),
        moves::useless_targets(data, &facts),
    ];
    // The lists are of today's effects. Before version 19, many took their targets and chances in other ways.
    for slips in &mut of_effects {
        slips
            .retain(|slip| pack.stack.layer_of(slip.span).is_some_and(|layer| layer.version >= Version::V19));
    }
    let of_records = [
        moves::unlearned_machines(data),
        species::evolution_order(data),
        species::lost_forms(data),
        species::types_twice(pack),
        species::moves_twice(data),
        teams::genders(data),
        teams::ability_indexes(data),
    ];
    // An engine that branched off Essentials has rules of its own.
    let is_ours_to_judge =
        |slip: &Diagnostic| pack.stack.layer_of(slip.span).is_some_and(|layer| !layer.fork);
    let mut findings = facts.faults;
    findings.extend(
        of_effects
            .into_iter()
            .chain(of_records)
            .filter_map(|slips| joined(slips.into_iter().filter(is_ours_to_judge))),
    );
    findings
}
