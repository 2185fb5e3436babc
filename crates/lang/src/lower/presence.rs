//! A quick test of whether any of some handlers could run, so that play skips their code whole.
//!
//! Most hooks have nothing to do most of the time: few battlers hold anything that acts `On Touched`.
//!
//! - It reads one mask for each route of each role, and neither gates nor filters. So it may pass in vain,
//!   but never fails when a handler would have run.
//! - It is worked out afresh each time. Nothing is cached, so nothing can go stale.

use rulepack_base::Span;

use super::Lowerer;
use super::build::{FALSE, STATE_START, TRUE, and, any_bit, load, or, then};
use super::frame::Bound;
use super::placement::{Held, Role};
use super::routes::Journey;
use crate::ir::Node;
use crate::report::{Checked, Reported};
use crate::syntax::{Name, Walk};
use crate::{Cell, Ty};

impl<'d, 's> Lowerer<'d, 's> {
    /// Whoever has a role that is in scope.
    pub(super) fn role_holder(&mut self, role: &Role<'d, 's>, span: Span) -> Checked<Node> {
        let value = match self.frame.scope.iter().rfind(|(name, _)| *name == role.name) {
            Some(&(text, _)) => self.name(Name { text, span }, None)?,
            None => self.single(role.name).ok_or(Reported)?,
        };
        Ok(value.node)
    }

    /// Whether someone holds the effect of one of these handlers.
    pub(super) fn presence(&mut self, roles: &[Role<'d, 's>], mut held: Vec<Held<'d, 's>>) -> Checked<Node> {
        held.retain(|held| {
            let effect = held.handler.effect;
            !self.lacking(Ty::Id(effect.kind), effect.id)
        });
        held.sort_by_key(Held::running_order);
        let mut test = FALSE;
        for of_role in held.chunk_by(|a, b| a.role == b.role) {
            let role = &roles[of_role[0].role];
            let present = self.purely(|lowerer| match role.each {
                None => lowerer.role_presence(role, of_role),
                Some(walk) => lowerer.presence_in_list(role, walk, of_role),
            })?;
            test = or(test, present);
        }
        Ok(test)
    }

    /// For a role such as `partner in allies(user)`.
    fn presence_in_list(
        &mut self,
        role: &Role<'d, 's>,
        walk: &'d Walk<'s>,
        held: &[Held<'d, 's>],
    ) -> Checked<Node> {
        let walker = self.walker_of(&walk.over, false)?;
        let someone = self.any(walker, |lowerer, element| {
            lowerer.bind(walk.var.text, Bound::Fixed(element));
            lowerer.role_presence(role, held)
        })?;
        // The cheap test comes first, since it may save making the list.
        Ok(and(self.ever_added(role, held), someone))
    }

    /// For handlers of conditions alone: whether any row has ever had one of them.
    fn ever_added(&self, role: &Role<'d, 's>, held: &[Held<'d, 's>]) -> Node {
        let mut test = FALSE;
        for of_route in held.chunk_by(|a, b| a.route == b.route) {
            let Some(table) = role.routes[of_route[0].route].table_of_conditions() else { return TRUE };
            let seen = self.decls.tables[table.index()].layout.seen();
            for (word, mask) in self.masks(table, &ids(of_route)) {
                test = or(test, any_bit(load(STATE_START, seen + word), mask));
            }
        }
        test
    }

    fn role_presence(&mut self, role: &Role<'d, 's>, held: &[Held<'d, 's>]) -> Checked<Node> {
        let mut test = FALSE;
        for of_route in held.chunk_by(|a, b| a.route == b.route) {
            let route = &role.routes[of_route[0].route];
            let span = of_route[0].handler.hook.span;
            let effects = ids(of_route);
            let mut setup = Vec::new();
            let start = self.role_holder(role, span)?;
            let holder = self.keep(route.holder(start), &mut setup);
            let present = match route.table_of_conditions() {
                Some(table) => self.holds_any(&holder, table, &effects),
                None => {
                    let journey = Journey { gate: None, is_search: true, span };
                    self.follow(&route.sources, holder, TRUE, journey, &mut |lowerer, id, _| {
                        Ok(lowerer.member(route.kind, &id, &effects))
                    })?
                }
            };
            test = or(test, then(setup, present));
        }
        Ok(test)
    }
}

fn ids(held: &[Held<'_, '_>]) -> Vec<Cell> {
    let mut ids: Vec<Cell> = held.iter().map(|held| held.handler.effect.id).collect();
    ids.dedup();
    ids
}
