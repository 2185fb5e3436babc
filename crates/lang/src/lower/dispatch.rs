//! Turns a hook's order into code that finds the handlers that are present.
//!
//! - A source costs one test of a mask until its ID has a handler here; only then are `unless` and the gate read.
//! - A stretch of entries that holds only conditions is skipped with one test, until some row has had one of them.

use std::collections::{BTreeMap, VecDeque};

use rulepack_base::text;

use super::build::{FALSE, NOTHING, TRUE, any_bit, choose, int, is_nothing, load, not, or, seq, then, when};
use super::placement::{Held, Role, Slot};
use super::routes::Route;
use super::{Lowerer, Value};
use crate::declare::{Hook, Step};
use crate::ir::Node;
use crate::report::{Checked, ORDER};
use crate::syntax::OrderEntry;
use crate::{Cell, KindId, SiteKind, Ty};

pub(super) struct Dispatch<'d, 's> {
    pub roles: Vec<Role<'d, 's>>,
    /// For `run`: the kind, and the parameter that holds the ID.
    pub only: Option<(KindId, Node)>,
}

/// Masks of conditions, by the address of the word that says which have ever been added.
type Masks = BTreeMap<u32, Cell>;

/// Code, and the conditions without which it does nothing.
struct Piece {
    node: Node,
    needs: Option<Masks>,
}

impl Piece {
    fn always(node: Node) -> Self {
        Self { node, needs: None }
    }

    fn map(self, wrap: impl FnOnce(Node) -> Node) -> Self {
        if is_nothing(&self.node) { self } else { Self { node: wrap(self.node), ..self } }
    }

    /// The code, skipped while no row has had any of its conditions.
    fn guarded(self) -> Node {
        let Some(needs) = self.needs.filter(|_| !matches!(self.node, Node::If(..))) else { return self.node };
        when(
            needs
                .into_iter()
                .fold(FALSE, |test, (address, mask)| or(test, any_bit(load(FALSE, address), mask))),
            self.node,
        )
    }

    /// Pieces in turn. Each stretch that needs conditions shares one test.
    fn join(pieces: Vec<Piece>) -> Self {
        let mut runs: Vec<(Vec<Node>, Option<Masks>)> = Vec::new();
        for piece in pieces.into_iter().filter(|piece| !is_nothing(&piece.node)) {
            match (runs.last_mut(), piece.needs.clone()) {
                (Some((nodes, Some(all))), Some(needs)) => {
                    needs.into_iter().for_each(|(address, mask)| *all.entry(address).or_default() |= mask);
                    nodes.push(piece.guarded());
                }
                (_, needs) => runs.push((vec![piece.guarded()], needs)),
            }
        }
        let mut runs: Vec<Piece> =
            runs.into_iter().map(|(nodes, needs)| Piece { node: seq(nodes), needs }).collect();
        if runs.len() == 1 {
            runs.swap_remove(0)
        } else {
            Self::always(seq(runs.into_iter().map(Piece::guarded).collect()))
        }
    }
}

/// How many slots an entry has.
fn leaves(entry: &OrderEntry<'_>) -> usize {
    entry.group.iter().map(leaves).sum::<usize>().max(1)
}

impl<'d, 's> Lowerer<'d, 's> {
    pub(super) fn dispatch(
        &mut self,
        hook: &'d Hook<'s>,
        dispatch: &Dispatch<'d, 's>,
        slots: Vec<Slot<'d, 's>>,
    ) -> Node {
        let mut slots = VecDeque::from(slots);
        let mut pieces = Vec::new();
        let mut order = &hook.order[..];
        while !order.is_empty() {
            // The entries up to the next step share one test, if they would otherwise walk a list.
            let (mut entries, mut covered) = (0, 0);
            while let Some(count) = order.get(entries).map(leaves)
                && slots.range(covered..covered + count).all(|slot| slot.steps.is_empty())
            {
                (entries, covered) = (entries + 1, covered + count);
            }
            let held: Vec<_> = slots.range(..covered).flat_map(|slot| &slot.held).copied().collect();
            let (stretch, later) = order.split_at(entries.max(1));
            let piece = self.entries(
                stretch,
                dispatch,
                &mut std::iter::from_fn(|| slots.pop_front()),
                &mut Vec::new(),
            );
            let walks = held.iter().any(|held| dispatch.roles[held.role].each.is_some());
            let tested = walks && dispatch.only.is_none() && !hook.steps.is_empty();
            let present = if tested { self.presence(&dispatch.roles, held).unwrap_or(TRUE) } else { TRUE };
            pieces.push(piece.map(|node| when(present, node)));
            order = later;
        }
        pieces.extend(slots.into_iter().map(|slot| self.slot(slot, dispatch, &mut Vec::new())));
        Piece::join(pieces).guarded()
    }

    /// `walking` lists the roles over lists whose loops are open.
    fn entries(
        &mut self,
        order: &'d [OrderEntry<'s>],
        dispatch: &Dispatch<'d, 's>,
        slots: &mut dyn Iterator<Item = Slot<'d, 's>>,
        walking: &mut Vec<usize>,
    ) -> Piece {
        let mut pieces = Vec::new();
        for entry in order {
            if entry.group.is_empty() {
                pieces.extend(slots.next().map(|slot| self.slot(slot, dispatch, walking)));
            } else if let Ok(role) = self.role_named(&dispatch.roles, entry.name) {
                if dispatch.roles[role].each.is_none() || entry.gate.is_some() {
                    let message = text!(
                        "a group needs a role over a list, and takes no gate",
                        "un grupo necesita un rol sobre una lista y no admite compuerta"
                    );
                    self.report.error(ORDER, entry.name.span, message);
                }
                pieces.push(self.for_role(dispatch, role, walking, |l, walking| {
                    let allowed = l.allowed(Some(entry), dispatch);
                    l.entries(&entry.group, dispatch, slots, walking).map(|node| when(allowed, node))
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
        let (mut needs, mut empty) = (None, true);
        let looped = self.walker_of(&walk.over, !self.frame.view.pure).and_then(|walker| {
            self.walk(walk, walker, |l, _, _| {
                let piece = inner(l, walking);
                (needs, empty) = (piece.needs, is_nothing(&piece.node));
                Ok(piece.node)
            })
        });
        walking.pop();
        Piece { node: looped.ok().filter(|_| !empty).unwrap_or(NOTHING), needs }
    }

    /// The opposite of the entry's `unless`.
    fn allowed(&mut self, entry: Option<&'d OrderEntry<'s>>, dispatch: &Dispatch<'d, 's>) -> Node {
        let unless = entry.and_then(|entry| entry.unless.as_ref()).filter(|_| dispatch.only.is_none());
        unless.and_then(|test| self.purely(|l| l.test(test)).ok()).map_or(TRUE, not)
    }

    fn slot(
        &mut self,
        mut slot: Slot<'d, 's>,
        dispatch: &Dispatch<'d, 's>,
        walking: &mut Vec<usize>,
    ) -> Piece {
        let entry = slot.entry;
        let mut pieces: Vec<Piece> =
            slot.steps.iter().map(|step| self.placed_step(step, entry, dispatch, walking)).collect();
        slot.held.sort_by_key(|held| (held.role, held.route, held.handler.effect.id));
        for of_role in slot.held.chunk_by(|a, b| a.role == b.role) {
            let role = &dispatch.roles[of_role[0].role];
            pieces.push(self.for_role(dispatch, of_role[0].role, walking, |l, _| {
                let by_route = of_role.chunk_by(|a, b| a.route == b.route);
                Piece::join(
                    by_route.filter_map(|held| l.handlers(role, held, entry, dispatch).ok()).collect(),
                )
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
        let run = |l: &mut Self| Piece::always(when(l.allowed(entry, dispatch), l.step(step)));
        match step.role.map(|role| self.role_named(&dispatch.roles, role)) {
            Some(Ok(role)) => self.for_role(dispatch, role, walking, |l, _| run(l)),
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
        let (route, span) =
            (&role.routes[held[0].route], entry.map_or(held[0].handler.hook, |entry| entry.name).span);
        let start = self.role_holder(role, span)?;
        let mut setup = Vec::new();
        let holder = self.keep(route.holder(start), &mut setup);
        let mut cases = Vec::new();
        for of_effect in held.chunk_by(|a, b| a.handler.effect == b.handler.effect) {
            let bodies = of_effect
                .iter()
                .map(|held| self.handler(held.handler, Value::one(holder.clone(), route.holder)));
            cases.push((of_effect[0].handler.effect.id, seq(bodies.collect())));
        }
        cases.retain(|(_, body)| !is_nothing(body));
        let allowed = self.allowed(entry, dispatch);
        let piece = match (&dispatch.only, route.holder) {
            _ if cases.is_empty() => return Ok(Piece::always(NOTHING)),
            (Some((_, id)), _) => Piece::always(Node::Switch(Box::new(id.clone()), cases)),
            (None, Ty::Row(table)) if route.leads_to_conditions() => {
                let seen = self.decls.tables[table.index()].layout.seen();
                let mut pieces = Vec::new();
                for (id, body) in cases {
                    let needs = Some(
                        self.masks(table, &[id])
                            .into_iter()
                            .map(|(word, mask)| (seen + word, mask))
                            .collect(),
                    );
                    let allowed = self.allowed(entry, dispatch);
                    let gated = Node::Emit(self.site(span, SiteKind::Gated(route.kind)), vec![int(id)]);
                    pieces.push(Piece {
                        node: when(self.holds_any(&holder, table, &[id]), choose(allowed, body, gated)),
                        needs,
                    });
                }
                Piece::join(pieces)
            }
            (None, _) => {
                let gate = entry.and_then(|entry| entry.gate).map_or("", |gate| gate.text);
                Piece::always(self.by_source(
                    route,
                    holder,
                    cases,
                    allowed,
                    (gate != "ungated").then_some(gate),
                    span,
                )?)
            }
        };
        Ok(piece.map(|node| then(setup, node)))
    }

    fn by_source(
        &mut self,
        route: &Route,
        holder: Node,
        mut cases: Vec<(Cell, Node)>,
        allowed: Node,
        gate: Option<&'s str>,
        span: rulepack_base::Span,
    ) -> Checked<Node> {
        self.follow(&route.sources, (holder, allowed), (gate, false, span), &mut |l, id, open| {
            let mut cases = std::mem::take(&mut cases);
            let ids: Vec<Cell> = cases.iter().map(|(id, _)| *id).collect();
            let present = l.member(route.kind, &id, &ids);
            let run = if ids.len() == 1 {
                cases.swap_remove(0).1
            } else {
                Node::Switch(Box::new(id.clone()), cases)
            };
            let gated = Node::Emit(l.site(span, SiteKind::Gated(route.kind)), vec![id]);
            Ok(when(present, choose(open, run, gated)))
        })
    }
}
