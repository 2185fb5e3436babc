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
        let found = self.rules.find(layout.command.item.ty, item);
        let id = found.map_err(|reason| BattleError::Illegal { position, reason })?;
        let aim = opening::fire(&self.rules, layout.hooks.item_aim, &[id], &mut self.state.clone())?;
        let using = |on, on_move, target| Choice::Item { id: item.to_owned(), on, on_move, target };
        let view = self.view();
        let party = view.sides[position % 2].party.iter().enumerate();
        let foe = 1 - position % 2;
        Ok(if aim == layout.aims.member {
            party.map(|(index, _)| using(Some(index), None, None)).collect()
        } else if aim == layout.aims.known {
            let moves = party.flat_map(|(index, member)| member.moves.iter().map(move |id| (index, id)));
            moves.map(|(index, id)| using(Some(index), Some(id.clone()), None)).collect()
        } else if aim == layout.aims.foe {
            let foes = (foe..).step_by(2).zip(&view.sides[foe].active);
            foes.filter(|(_, active)| active.is_some()).map(|(at, _)| using(None, None, Some(at))).collect()
        } else {
            vec![using(None, None, None)]
        })
    }
}
