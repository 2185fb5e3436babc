//! Writes each trainer's skill and bag in the state from which a battle opens.

use rulepack_lang::Cell;
use rulepack_pbs::text;

use crate::Rules;
use crate::battle::board::Board;
use crate::battle::partners::place_of_trainer;
use crate::battle::{BattleError, Setup, Team};

/// The most items in one trainer's bag.
const MOST_ITEMS: usize = 255;

/// The skill and the bag of each of a side's trainers.
fn trainers(team: &Team) -> impl Iterator<Item = (Option<u32>, &Vec<String>)> {
    let partners = team.partners.iter().map(|partner| (partner.skill, &partner.items));
    std::iter::once((team.skill, &team.items)).chain(partners)
}

/// How many rows all the bags need.
pub(in crate::battle) fn bag_size(setup: &Setup) -> usize {
    setup.sides.iter().flat_map(trainers).map(|(_, items)| items.len().min(MOST_ITEMS)).sum()
}

/// Writes the skills, and fills the rows that [`bag_size`] asked for. The partners must be there already.
pub(in crate::battle) fn fill_bags(
    rules: &Rules,
    setup: &Setup,
    cells: &mut [Cell],
) -> Result<(), BattleError> {
    let layout = &rules.battle.trainer;
    let mut rows = rules.program().rows(cells, layout.bag.table).iter();
    for (index, team) in setup.sides.iter().enumerate() {
        let side = Board { rules, cells }.side_row(index);
        for (number, (skill, items)) in trainers(team).enumerate() {
            let partner = Board { rules, cells }.trainer_rows(index).nth(number).unwrap_or(0);
            let place = || format!("{}.items", place_of_trainer(index, number));
            match skill {
                Some(skill) if number == 0 => layout.side.skill.set(cells, side, skill.into()),
                Some(skill) => layout.partner.skill.set(cells, partner, skill.into()),
                None => {}
            }
            if items.len() > MOST_ITEMS {
                let reason = text!(
                    "a bag holds at most {MOST_ITEMS} items; take some out",
                    "en una bolsa caben como mucho {MOST_ITEMS} objetos; quita alguno"
                );
                return Err(BattleError::invalid(place(), reason));
            }
            for (name, row) in items.iter().zip(&mut rows) {
                let found = rules.lookup(layout.bag.item.ty, name);
                let item = found.map_err(|error| BattleError::unknown_name(place(), &error))?;
                layout.bag.side.set(cells, row, side);
                layout.bag.partner_trainer.set(cells, row, partner);
                layout.bag.item.set(cells, row, item);
            }
        }
    }
    Ok(())
}
