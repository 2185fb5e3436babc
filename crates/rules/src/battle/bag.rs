//! The ways in which a bag item can be used. The bag itself is the caller's.

use super::{Battle, BattleError, Choice, opening};

impl Battle {
    /// Each legal use of an item by the battler at a position: one for every member, move or foe that the
    /// player could pick for it. If there is none, the error says why.
    pub fn item_choices(&self, position: usize, item: &str) -> Result<Vec<Choice>, BattleError> {
        self.expect_choices()?;
        let (rules, layout, view) = (&*self.rules, &self.rules.battle, self.view());
        let id = rules.find(layout.command.item.ty, item);
        let id = id.map_err(|reason| BattleError::Illegal { position, reason })?;
        let aim = opening::fire(rules, layout.hooks.item_aim, &[id], &mut self.state.clone())?;
        let using = |on, on_move, target| Choice::Item { id: item.to_owned(), on, on_move, target };
        let (party, other) = (view.sides[position % 2].party.iter().enumerate(), 1 - position % 2);
        let mut uses: Vec<Choice> = if aim == layout.aims.member {
            party.map(|(index, _)| using(Some(index), None, None)).collect()
        } else if aim == layout.aims.known {
            let moves = party.flat_map(|(index, member)| member.moves.iter().map(move |id| (index, id)));
            moves.map(|(index, id)| using(Some(index), Some(id.clone()), None)).collect()
        } else if aim == layout.aims.foe {
            let foes = (other..).step_by(2).zip(&view.sides[other].active);
            foes.filter(|(_, active)| active.is_some()).map(|(at, _)| using(None, None, Some(at))).collect()
        } else {
            vec![using(None, None, None)]
        };
        let mut refusal = None;
        uses.retain(|choice| self.check(position, choice).map_err(|error| refusal.replace(error)).is_ok());
        refusal.filter(|_| uses.is_empty()).map_or(Ok(uses), Err)
    }
}
