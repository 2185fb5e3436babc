//! The ways in which a bag item can be used. The bag itself is the caller's.

use super::{Battle, BattleError, Choice, opening};

impl Battle {
    /// Each legal use of an item by the battler at a position: one for every member, move or foe that the
    /// player could pick for it. If there is none, the error says why.
    pub fn item_choices(&self, position: usize, item: &str) -> Result<Vec<Choice>, BattleError> {
        self.expect_choices()?;
        let mut legal = Vec::new();
        let mut refusal = None;
        for choice in self.uses_of(position, item)? {
            match self.check(position, &choice) {
                Ok(()) => legal.push(choice),
                Err(error) => refusal = Some(error),
            }
        }
        match refusal {
            Some(error) if legal.is_empty() => Err(error),
            _ => Ok(legal),
        }
    }

    /// Each use of an item, legal or not.
    fn uses_of(&self, position: usize, item: &str) -> Result<Vec<Choice>, BattleError> {
        let layout = &self.rules.battle;
        let found = self.rules.lookup(layout.command.item.ty, item);
        let id = found.map_err(|error| BattleError::Illegal { position, reason: error.text() })?;
        let aim = opening::fire(&self.rules, layout.hooks.item_aim, &[id], &mut self.state.clone())?;
        let using = |on, on_move, target| Choice::Item { id: item.to_owned(), on, on_move, target };
        let view = self.view();
        let own_side = position % 2;
        let foe_side = 1 - own_side;
        let party = &view.sides[own_side].party;
        let mut uses = Vec::new();
        if aim == layout.aims.member {
            uses.extend((0..party.len()).map(|index| using(Some(index), None, None)));
        } else if aim == layout.aims.known {
            for (index, member) in party.iter().enumerate() {
                uses.extend(member.moves.iter().map(|id| using(Some(index), Some(id.clone()), None)));
            }
        } else if aim == layout.aims.foe {
            for (slot, active) in view.sides[foe_side].active.iter().enumerate() {
                if active.is_some() {
                    uses.push(using(None, None, Some(2 * slot + foe_side)));
                }
            }
        } else {
            uses.push(using(None, None, None));
        }
        Ok(uses)
    }
}
