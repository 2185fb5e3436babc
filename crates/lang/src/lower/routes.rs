//! The ways in which a row or an ID holds effects, and the code that follows one.
//!
//! - A route may cross one link, and then passes through sources: a source's ID may have sources of its own.
//! - A gate is worked out only after the ID has been found to matter, so none is cached.

use std::rc::Rc;

use rulepack_base::{Span, text};
use rustc_hash::FxHashMap;

use super::build::{TRUE, and, load, then};
use super::frame::Bound;
use super::{Lazy, Lowerer, Value};
use crate::declare::{CONDITION, Decls, Type};
use crate::ir::{FuncId, Node};
use crate::report::{Checked, Reported};
use crate::{Field, KindId, SiteKind, Ty};

#[derive(Clone)]
pub(super) struct Route {
    link: Option<Field>,
    /// The type of `self` for the effects at its end.
    pub holder: Ty,
    /// Without sources, it leads to a row's conditions or to the ID itself.
    pub sources: Vec<usize>,
    pub kind: KindId,
}

impl Route {
    pub fn holder(&self, start: Node) -> Node {
        self.link.map_or(start.clone(), |link| load(start, link.offset))
    }

    pub fn is_linked(&self) -> bool {
        self.link.is_some()
    }

    pub fn leads_to_conditions(&self) -> bool {
        self.sources.is_empty() && matches!(self.holder, Ty::Row(_))
    }
}

/// Which gate of each source to use. `None` uses none, and the empty name the usual one.
pub(super) type Gate<'s> = Option<&'s str>;

/// Gets an ID that a route leads to, and the test of the gates on the way.
type Visit<'v, L> = dyn FnMut(&mut L, Node, Node) -> Checked<Node> + 'v;

pub(super) struct Routes {
    kinds: Vec<Lazy<KindId>>,
    gates: FxHashMap<(usize, usize), Lazy<FuncId>>,
    known: FxHashMap<Ty, Rc<[Route]>>,
}

impl Routes {
    pub fn new(decls: &Decls<'_>) -> Self {
        Self {
            kinds: vec![Lazy::Waiting; decls.sources.len()],
            gates: FxHashMap::default(),
            known: FxHashMap::default(),
        }
    }
}

impl<'d, 's> Lowerer<'d, 's> {
    pub(super) fn check_sources(&mut self) {
        for (index, source) in self.decls.sources.iter().enumerate() {
            if self.source_kind(index).is_some() {
                (0..source.gates.len())
                    .for_each(|gate| _ = self.gate_function(index, gate, source.name.span));
            }
        }
    }

    fn source_value(&mut self, index: usize, holder: Node) -> Checked<Value> {
        let source = &self.decls.sources[index];
        self.apart(None, |l| {
            l.bind("self", Bound::Fixed(Value::one(holder, source.holder)));
            l.expr(&source.is, None)
        })
    }

    /// Absent for a source that has an error, or whose own `Is` is asking.
    fn source_kind(&mut self, index: usize) -> Option<KindId> {
        if let Lazy::Waiting = self.routes.kinds[index] {
            self.routes.kinds[index] = Lazy::Working;
            let value = self.framed(|l| {
                let holder = Node::Get(l.local());
                l.source_value(index, holder)
            });
            self.routes.kinds[index] = match value.map(|value| value.ty) {
                Ok(Type::One(Ty::Id(kind)) | Type::List(Ty::Id(kind))) => Lazy::Done(kind),
                Ok(other) => {
                    self.mismatch(
                        other,
                        text!("an ID or a list of IDs", "un ID o una lista de IDs"),
                        self.decls.sources[index].is.span,
                    );
                    Lazy::Failed
                }
                Err(Reported) => Lazy::Failed,
            };
        }
        if let Lazy::Done(kind) = self.routes.kinds[index] { Some(kind) } else { None }
    }

    /// Every route from a value of this type: its own, then those of each link.
    pub(super) fn routes(&mut self, ty: Ty) -> Rc<[Route]> {
        if let Some(routes) = self.routes.known.get(&ty) {
            return routes.clone();
        }
        let links = if let Ty::Row(table) = ty { &self.decls.tables[table.index()].links[..] } else { &[] };
        let mut routes = Vec::new();
        for link in std::iter::once(None).chain(links.iter().copied().map(Some)) {
            let holder = link.map_or(ty, |link| link.ty);
            let direct = |kind| Route { link, holder, sources: Vec::new(), kind };
            if let Ty::Id(kind) = holder {
                routes.push(direct(kind));
            }
            self.extend_routes(&direct(CONDITION), holder, &mut routes);
            if let Ty::Row(_) = holder {
                routes.push(direct(CONDITION));
            }
        }
        let routes: Rc<[Route]> = routes.into();
        if !self.routes.kinds.iter().any(|kind| matches!(kind, Lazy::Working)) {
            self.routes.known.insert(ty, routes.clone());
        }
        routes
    }

    fn extend_routes(&mut self, so_far: &Route, from: Ty, routes: &mut Vec<Route>) {
        const MAX_SOURCES: usize = 3;
        for (index, _) in self.decls.sources.iter().enumerate().filter(|(_, source)| source.holder == from) {
            let open = so_far.sources.len() < MAX_SOURCES && !so_far.sources.contains(&index);
            if let Some(kind) = self.source_kind(index).filter(|_| open) {
                let route =
                    Route { sources: [&so_far.sources[..], &[index]].concat(), kind, ..so_far.clone() };
                routes.push(route.clone());
                self.extend_routes(&route, Ty::Id(kind), routes);
            }
        }
    }

    /// Whether the route passes through a source of this name.
    pub(super) fn passes(&self, route: &Route, source: &str) -> bool {
        let conditions = source == "conditions" && route.leads_to_conditions();
        conditions || route.sources.iter().any(|&index| self.decls.sources[index].name.text == source)
    }

    fn gate_function(&mut self, index: usize, gate: usize, span: Span) -> Checked<FuncId> {
        let source = &self.decls.sources[index];
        match self.routes.gates.get(&(index, gate)) {
            Some(Lazy::Done(function)) => return Ok(*function),
            Some(Lazy::Working) => return Err(self.circular(source.name.text, span)),
            Some(_) => return Err(Reported),
            None => self.routes.gates.insert((index, gate), Lazy::Working),
        };
        let kind = self.source_kind(index).ok_or(Reported)?;
        let function = self.framed(|l| {
            for (name, ty) in [("self", source.holder), ("it", Ty::Id(kind))] {
                let value = Value::one(Node::Get(l.local()), ty);
                l.bind(name, Bound::Fixed(value));
            }
            let test = &source.gates[gate].1;
            let body = l.purely(|l| l.test(test))?;
            let body = l.freeing_scratch(body, Type::BOOL);
            let function = l.finish(test.span, SiteKind::Function(source.name.text.into()), 2, body);
            Ok(l.add_function(function))
        });
        self.routes.gates.insert((index, gate), function.map_or(Lazy::Failed, Lazy::Done));
        function
    }

    /// Visits each ID at the end of `sources`, starting from `holder`, which can be read twice. With `search`,
    /// `visit` makes a test and the result is whether any passes; without, it makes a statement.
    pub(super) fn follow(
        &mut self,
        sources: &[usize],
        (holder, open): (Node, Node),
        (gate, search, span): (Gate<'s>, bool, Span),
        visit: &mut Visit<'_, Self>,
    ) -> Checked<Node> {
        let [index, rest @ ..] = sources else { return visit(self, holder, open) };
        let gates = &self.decls.sources[*index].gates;
        let named = |name| gates.iter().position(|(known, _)| *known == name);
        let function = gate
            .and_then(|name| named(name).or(named("")))
            .map(|at| self.gate_function(*index, at, span))
            .transpose()?;
        let value = self.source_value(*index, holder.clone())?;
        let mut onward = |l: &mut Self, id: Node| {
            let works = function.map_or(TRUE, |function| {
                Node::Call(function, vec![holder.clone(), id.clone()], l.plain(span))
            });
            l.follow(rest, (id, and(open.clone(), works)), (gate, search, span), visit)
        };
        if let Type::One(_) = value.ty {
            let mut setup = Vec::new();
            let id = self.keep(value.node, &mut setup);
            return Ok(then(setup, onward(self, id)?));
        }
        let walker = self.walker(value, !search && !self.frame.view.pure, span)?;
        if search {
            self.any(walker, |l, id| onward(l, id.node))
        } else {
            self.iterate(walker, |l, id, _| onward(l, id.node))
        }
    }
}
