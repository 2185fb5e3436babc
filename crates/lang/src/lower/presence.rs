//! A quick test of whether any of some handlers could run, so that play skips their code whole.
//!
//! - It reads one mask for each route of each role, and neither gates nor filters. So it may pass in vain,
//!   but never fails when a handler would have run.
//! - It is worked out afresh each time. Nothing is cached, so nothing can go stale.

use rulepack_base::Span;

use super::Lowerer;
use super::build::{FALSE, TRUE, and, any_bit, load, or, then};
use super::frame::Bound;
use super::placement::{Held, Role};
use crate::ir::Node;
use crate::report::{Checked, Reported};
use crate::syntax::Name;
use crate::{Cell, Ty};

impl<'d, 's> Lowerer<'d, 's> {
    /// Whoever has a role that is in scope.
    pub(super) fn role_holder(&mut self, role: &Role<'d, 's>, span: Span) -> Checked<Node> {
        let value = match self.frame.scope.iter().rev().find(|(name, _)| *name == role.name) {
            Some(&(text, _)) => self.name(Name { text, span }, None)?,
            None => self.single(role.name).ok_or(Reported)?,
        };
        Ok(value.node)
    }

    pub(super) fn presence(&mut self, roles: &[Role<'d, 's>], mut held: Vec<Held<'d, 's>>) -> Checked<Node> {
        held.retain(|held| !self.decls.kinds[held.handler.effect.kind.index()].lacks(held.handler.effect.id));
        held.sort_by_key(|held| (held.role, held.route, held.handler.effect.id));
        let mut test = FALSE;
        for of_role in held.chunk_by(|a, b| a.role == b.role) {
            let role = &roles[of_role[0].role];
            let present = match role.each {
                None => self.purely(|l| l.role_presence(role, of_role))?,
                Some(walk) => self.purely(|l| {
                    let walker = l.walker_of(&walk.over, false)?;
                    let someone = l.any(walker, |l, element| {
                        l.bind(walk.var.text, Bound::Fixed(element));
                        l.role_presence(role, of_role)
                    })?;
                    Ok(and(l.ever_added(role, of_role), someone))
                })?,
            };
            test = or(test, present);
        }
        Ok(test)
    }

    /// For handlers of conditions alone: whether any row has ever had one of them.
    fn ever_added(&self, role: &Role<'d, 's>, held: &[Held<'d, 's>]) -> Node {
        let mut test = FALSE;
        for of_route in held.chunk_by(|a, b| a.route == b.route) {
            let route = &role.routes[of_route[0].route];
            let (true, Ty::Row(table)) = (route.leads_to_conditions(), route.holder) else { return TRUE };
            for (word, mask) in self.masks(table, &ids(of_route)) {
                test = or(
                    test,
                    any_bit(load(FALSE, self.decls.tables[table.index()].layout.seen() + word), mask),
                );
            }
        }
        test
    }

    fn role_presence(&mut self, role: &Role<'d, 's>, held: &[Held<'d, 's>]) -> Checked<Node> {
        let mut test = FALSE;
        for of_route in held.chunk_by(|a, b| a.route == b.route) {
            let (route, span, set) =
                (&role.routes[of_route[0].route], of_route[0].handler.hook.span, ids(of_route));
            let mut setup = Vec::new();
            let start = self.role_holder(role, span)?;
            let holder = self.keep(route.holder(start), &mut setup);
            let present = match route.holder {
                Ty::Row(table) if route.leads_to_conditions() => self.holds_any(&holder, table, &set),
                _ => self.follow(&route.sources, (holder, TRUE), (None, true, span), &mut |l, id, _| {
                    Ok(l.member(route.kind, &id, &set))
                })?,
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
