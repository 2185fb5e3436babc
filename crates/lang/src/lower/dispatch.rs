//! Turns a hook's order into code that finds the handlers that are present.
//!
//! - A source costs one test of a mask until its ID has a handler here; only then are `unless` and the gate
//!   read.
//! - A stretch of entries that holds only conditions is skipped with one test, until some row has had one of
//!   them.

use std::collections::VecDeque;

use rulepack_base::{Span, text};

use super::build::{NOTHING, TRUE, choose, int, is_nothing, not, seq, then, when};
use super::pieces::{Masks, Piece};
use super::placement::{Held, Role, Slot};
use super::routes::{Journey, Route};
use super::{Lowerer, Value};
use crate::declare::{Hook, NO_GATE, Step, USUAL_GATE};
use crate::ir::Node;
use crate::report::{Checked, ORDER};
use crate::syntax::OrderEntry;
use crate::{Cell, KindId, SiteKind, TableId};

pub(super) struct Dispatch<'d, 's> {
    pub roles: Vec<Role<'d, 's>>,
    /// For `run`: the kind, and the parameter that holds the ID.
    pub only: Option<(KindId, Node)>,
}

/// For each effect, its ID and the code of its handlers.
type Cases = Vec<(Cell, Node)>;

/// How many slots an entry has.
fn slot_count(entry: &OrderEntry<'_>) -> usize {
    entry.group.iter().map(slot_count).sum::<usize>().max(1)
}

/// How many entries at the start of `order` have no step, and the handlers that are in them.
fn until_next_step<'d, 's>(
    order: &[OrderEntry<'s>],
    slots: &VecDeque<Slot<'d, 's>>,
) -> (usize, Vec<Held<'d, 's>>) {
    let mut entry_count = 0;
    let mut covered = 0;
    for entry in order {
        let end = covered + slot_count(entry);
        if slots.range(covered..end).any(|slot| !slot.steps.is_empty()) {
            break;
        }
        entry_count += 1;
        covered = end;
    }
    let held = slots.range(..covered).flat_map(|slot| &slot.held).copied().collect();
    (entry_count, held)
}

impl<'d, 's> Lowerer<'d, 's> {
    pub(super) fn dispatch(
        &mut self,
        hook: &'d Hook<'s>,
        dispatch: &Dispatch<'d, 's>,
        slots: Vec<Slot<'d, 's>>,
    ) -> Node {
        let mut queue = VecDeque::from(slots);
        let mut pieces = Vec::new();
        let mut order = &hook.order[..];
        while !order.is_empty() {
            let (entry_count, held) = until_next_step(order, &queue);
            let (stretch, later) = order.split_at(entry_count.max(1));
            let piece = self.entries(stretch, dispatch, &mut queue, &mut Vec::new());
            // `Order = b.ability, b.item, b.conditions` with `b in Battler` walks the battlers three times.
            // One walk before them all can tell that there is nothing to do. It stops at a step, which may
            // change that. A hook with no steps has such a test already, around the whole of it.
            let walks = held.iter().any(|held| dispatch.roles[held.role].each.is_some());
            let is_worth_testing = walks && dispatch.only.is_none() && !hook.steps.is_empty();
            let present =
                if is_worth_testing { self.presence(&dispatch.roles, held).unwrap_or(TRUE) } else { TRUE };
            pieces.push(piece.map(|node| when(present, node)));
            order = later;
        }
        // What has no place in the order runs last.
        for slot in queue {
            pieces.push(self.slot(slot, dispatch, &mut Vec::new()));
        }
        Piece::join(pieces).guarded()
    }

    /// `walking` lists the roles over lists whose loops are open.
    fn entries(
        &mut self,
        order: &'d [OrderEntry<'s>],
        dispatch: &Dispatch<'d, 's>,
        slots: &mut VecDeque<Slot<'d, 's>>,
        walking: &mut Vec<usize>,
    ) -> Piece {
        let mut pieces = Vec::new();
        for entry in order {
            if entry.group.is_empty() {
                if let Some(slot) = slots.pop_front() {
                    pieces.push(self.slot(slot, dispatch, walking));
                }
            } else if let Ok(role) = self.role_named(&dispatch.roles, entry.name) {
                if dispatch.roles[role].each.is_none() || entry.gate.is_some() {
                    let message = text!(
                        "a group needs a role over a list, and takes no gate",
                        "un grupo necesita un rol sobre una lista y no admite compuerta"
                    );
                    self.report.error(ORDER, entry.name.span, message);
                }
                pieces.push(self.for_role(dispatch, role, walking, |lowerer, walking| {
                    let allowed = lowerer.allowed(Some(entry), dispatch);
                    lowerer.entries(&entry.group, dispatch, slots, walking).map(|node| when(allowed, node))
                }));
            }
        }
        Piece::join(pieces)
    }

    /// What `inner` makes, once for each element if the role is over a list.
    fn for_role(
        &mut self,
        dispatch: &Dispatch<'d, 's>,
        role: usize,
        walking: &mut Vec<usize>,
        inner: impl FnOnce(&mut Self, &mut Vec<usize>) -> Piece,
    ) -> Piece {
        let Some(walk) = dispatch.roles[role].each.filter(|_| !walking.contains(&role)) else {
            return inner(self, walking);
        };
        walking.push(role);
        // The loop needs the same conditions as its body, so that it can be skipped whole.
        let mut needs = None;
        let mut is_empty = true;
        let looped = self.walker_of(&walk.over, !self.frame.view.pure).and_then(|walker| {
            self.walk(walk, walker, |lowerer, _, _| {
                let piece = inner(lowerer, walking);
                needs = piece.needs;
                is_empty = is_nothing(&piece.node);
                Ok(piece.node)
            })
        });
        walking.pop();
        match looped {
            Ok(node) if !is_empty => Piece { node, needs },
            _ => Piece { node: NOTHING, needs },
        }
    }

    /// The opposite of the entry's `unless`. A `run` ignores it.
    fn allowed(&mut self, entry: Option<&'d OrderEntry<'s>>, dispatch: &Dispatch<'d, 's>) -> Node {
        match entry.and_then(|entry| entry.unless.as_ref()) {
            Some(unless) if dispatch.only.is_none() => {
                self.purely(|lowerer| lowerer.test(unless)).map_or(TRUE, not)
            }
            _ => TRUE,
        }
    }

    fn slot(
        &mut self,
        mut slot: Slot<'d, 's>,
        dispatch: &Dispatch<'d, 's>,
        walking: &mut Vec<usize>,
    ) -> Piece {
        let entry = slot.entry;
        let mut pieces = Vec::new();
        for step in &slot.steps {
            pieces.push(self.placed_step(step, entry, dispatch, walking));
        }
        slot.held.sort_by_key(Held::running_order);
        for of_role in slot.held.chunk_by(|a, b| a.role == b.role) {
            let role = &dispatch.roles[of_role[0].role];
            pieces.push(self.for_role(dispatch, of_role[0].role, walking, |lowerer, _| {
                let mut of_routes = Vec::new();
                for of_route in of_role.chunk_by(|a, b| a.route == b.route) {
                    if let Ok(piece) = lowerer.handlers(role, of_route, entry, dispatch) {
                        of_routes.push(piece);
                    }
                }
                Piece::join(of_routes)
            }));
        }
        Piece::join(pieces)
    }

    fn placed_step(
        &mut self,
        step: &'d Step<'s>,
        entry: Option<&'d OrderEntry<'s>>,
        dispatch: &Dispatch<'d, 's>,
        walking: &mut Vec<usize>,
    ) -> Piece {
        let run =
            |lowerer: &mut Self| Piece::always(when(lowerer.allowed(entry, dispatch), lowerer.step(step)));
        match step.role.map(|role| self.role_named(&dispatch.roles, role)) {
            Some(Ok(role)) => self.for_role(dispatch, role, walking, |lowerer, _| run(lowerer)),
            Some(Err(_)) => Piece::always(NOTHING),
            None => run(self),
        }
    }

    /// The handlers that one role holds by one route.
    fn handlers(
        &mut self,
        role: &Role<'d, 's>,
        held: &[Held<'d, 's>],
        entry: Option<&'d OrderEntry<'s>>,
        dispatch: &Dispatch<'d, 's>,
    ) -> Checked<Piece> {
        let route = &role.routes[held[0].route];
        let span = entry.map_or(held[0].handler.hook.span, |entry| entry.name.span);
        let start = self.role_holder(role, span)?;
        let mut setup = Vec::new();
        let holder = self.keep(route.holder(start), &mut setup);
        let cases = self.cases(held, &Value::one(holder.clone(), route.holder));
        let allowed = self.allowed(entry, dispatch);
        if cases.is_empty() {
            return Ok(Piece::always(NOTHING));
        }
        let piece = if let Some((_, id)) = &dispatch.only {
            Piece::always(Node::Switch(Box::new(id.clone()), cases))
        } else if let Some(table) = route.table_of_conditions() {
            let mut pieces = Vec::new();
            for (id, body) in cases {
                // The entry's test is read again for each condition, since the one before may have changed
                // its answer.
                let allowed = self.allowed(entry, dispatch);
                let gated = Node::Emit(self.site(span, SiteKind::Gated(route.kind)), vec![int(id)]);
                let node = when(self.holds_any(&holder, table, &[id]), choose(allowed, body, gated));
                pieces.push(Piece { node, needs: Some(self.ever_had(table, id)) });
            }
            Piece::join(pieces)
        } else {
            let gate = match entry.and_then(|entry| entry.gate) {
                Some(gate) if gate.text == NO_GATE => None,
                Some(gate) => Some(gate.text),
                None => Some(USUAL_GATE),
            };
            Piece::always(self.by_source(route, holder, cases, allowed, gate, span)?)
        };
        Ok(piece.map(|node| then(setup, node)))
    }

    fn cases(&mut self, held: &[Held<'d, 's>], holder: &Value) -> Cases {
        let mut cases = Vec::new();
        for of_effect in held.chunk_by(|a, b| a.handler.effect == b.handler.effect) {
            let bodies = of_effect.iter().map(|held| self.handler(held.handler, holder.clone()));
            let code = seq(bodies.collect());
            if !is_nothing(&code) {
                cases.push((of_effect[0].handler.effect.id, code));
            }
        }
        cases
    }

    /// The bit that says that some row has had this condition.
    fn ever_had(&self, table: TableId, id: Cell) -> Masks {
        let seen = self.decls.tables[table.index()].layout.seen();
        self.masks(table, &[id]).into_iter().map(|(word, mask)| (seen + word, mask)).collect()
    }

    /// For an entry such as `user.ability`: reads the ID, and jumps to its handlers if it has any here.
    fn by_source(
        &mut self,
        route: &Route,
        holder: Node,
        mut cases: Cases,
        allowed: Node,
        gate: Option<&'s str>,
        span: Span,
    ) -> Checked<Node> {
        let journey = Journey { gate, is_search: false, span };
        self.follow(&route.sources, holder, allowed, journey, &mut |lowerer, id, is_open| {
            // A route has one end, so this closure is called once.
            let mut cases = std::mem::take(&mut cases);
            let ids: Vec<Cell> = cases.iter().map(|(id, _)| *id).collect();
            let has_handler = lowerer.member(route.kind, &id, &ids);
            let run = match &mut cases[..] {
                [(_, only)] => only.take(),
                _ => Node::Switch(Box::new(id.clone()), cases),
            };
            // An explanation tells of a handler that its gate kept from running.
            let gated = Node::Emit(lowerer.site(span, SiteKind::Gated(route.kind)), vec![id]);
            Ok(when(has_handler, choose(is_open, run, gated)))
        })
    }
}
