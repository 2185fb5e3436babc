//! The ways in which a row or an ID holds effects, and the code that follows one.
//!
//! A battler holds its ability by the route `ability`, and its side's conditions by the link `side`.
//!
//! - A route may cross one link, and then passes through sources: a source's ID may have sources of its own.
//! - A gate is worked out only after the ID has been found to matter, so none is cached.

use std::rc::Rc;

use rulepack_base::{Span, text};
use rustc_hash::FxHashMap;

use super::build::{TRUE, and, load, then};
use super::frame::Bound;
use super::{Lazy, Lowerer, Value};
use crate::declare::{CONDITION, Decls, Type, USUAL_GATE};
use crate::ir::{FuncId, Node};
use crate::report::{Checked, Reported};
use crate::{Field, KindId, SiteKind, TableId, Ty};

/// The most sources that one route passes through.
const MAX_SOURCES: usize = 3;

#[derive(Clone)]
pub(super) struct Route {
    link: Option<Field>,
    /// The type of `self` for the effects at its end.
    pub holder: Ty,
    /// Without sources, it leads to a row's conditions or to the ID itself.
    pub sources: Vec<usize>,
    /// The kind of the effects at its end.
    pub kind: KindId,
}

impl Route {
    /// The row that the sources start from: `start`, or the one that it links to.
    pub fn holder(&self, start: Node) -> Node {
        match self.link {
            Some(link) => load(start, link.offset),
            None => start,
        }
    }

    pub fn is_linked(&self) -> bool {
        self.link.is_some()
    }

    /// The table whose conditions it leads to, if it leads to conditions.
    pub fn table_of_conditions(&self) -> Option<TableId> {
        match self.holder {
            Ty::Row(table) if self.sources.is_empty() => Some(table),
            _ => None,
        }
    }

    pub fn leads_to_conditions(&self) -> bool {
        self.table_of_conditions().is_some()
    }

    /// Whether it can lead to an effect of `kind`. For a condition, `table` is the one that has it.
    pub fn can_hold(&self, kind: KindId, table: Option<TableId>) -> bool {
        self.kind == kind && (!self.leads_to_conditions() || self.table_of_conditions() == table)
    }
}

/// How to follow a route.
#[derive(Clone, Copy)]
pub(super) struct Journey<'s> {
    /// Which gate of each source to use, if any. A source that has none of this name uses its usual one.
    pub gate: Option<&'s str>,
    /// Whether each visit makes a test, and the result is whether any passes. If not, each makes a statement.
    pub is_search: bool,
    pub span: Span,
}

/// Gets an ID that a route leads to, and the test of the gates on the way.
type Visit<'v, L> = dyn FnMut(&mut L, Node, Node) -> Checked<Node> + 'v;

pub(super) struct Routes {
    /// The kind of each source's IDs.
    kinds: Vec<Lazy<KindId>>,
    /// The function of each gate of each source.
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
                for gate in 0..source.gates.len() {
                    let _ = self.gate_function(index, gate, source.name.span);
                }
            }
        }
    }

    fn source_value(&mut self, index: usize, holder: Node) -> Checked<Value> {
        let source = &self.decls.sources[index];
        self.apart(None, |lowerer| {
            lowerer.bind("self", Bound::Fixed(Value::one(holder, source.holder)));
            lowerer.expr(&source.is, None)
        })
    }

    /// Absent for a source that has an error, or whose own `Is` is asking.
    fn source_kind(&mut self, index: usize) -> Option<KindId> {
        if let Lazy::Waiting = self.routes.kinds[index] {
            self.routes.kinds[index] = Lazy::Working;
            let value = self.framed(|lowerer| {
                let holder = Node::Get(lowerer.local());
                lowerer.source_value(index, holder)
            });
            self.routes.kinds[index] = match value.map(|value| value.ty) {
                Ok(Type::One(Ty::Id(kind)) | Type::List(Ty::Id(kind))) => Lazy::Done(kind),
                Ok(other) => {
                    let wanted = text!("an ID or a list of IDs", "un ID o una lista de ID");
                    self.mismatch(other, wanted, self.decls.sources[index].is.span);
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
        let mut found = Vec::new();
        self.add_routes(None, ty, &mut found);
        if let Ty::Row(table) = ty {
            for &link in &self.decls.tables[table.index()].links {
                self.add_routes(Some(link), link.ty, &mut found);
            }
        }
        let routes: Rc<[Route]> = found.into();
        // While a source's own `Is` asks with `has`, that source is left out. Such a list must not be kept.
        if !self.routes.kinds.iter().any(|kind| matches!(kind, Lazy::Working)) {
            self.routes.known.insert(ty, routes.clone());
        }
        routes
    }

    /// Adds the routes from one holder, in the order in which their handlers run.
    fn add_routes(&mut self, link: Option<Field>, holder: Ty, routes: &mut Vec<Route>) {
        let direct = |kind| Route { link, holder, sources: Vec::new(), kind };
        if let Ty::Id(kind) = holder {
            routes.push(direct(kind));
        }
        self.extend_routes(&direct(CONDITION), holder, routes);
        if let Ty::Row(_) = holder {
            routes.push(direct(CONDITION));
        }
    }

    /// Adds a route for each source of `from`, and then for the sources of that source's IDs.
    fn extend_routes(&mut self, so_far: &Route, from: Ty, routes: &mut Vec<Route>) {
        for (index, source) in self.decls.sources.iter().enumerate() {
            if source.holder != from {
                continue;
            }
            let Some(kind) = self.source_kind(index) else { continue };
            if so_far.sources.len() >= MAX_SOURCES || so_far.sources.contains(&index) {
                continue;
            }
            let mut route = Route { kind, ..so_far.clone() };
            route.sources.push(index);
            routes.push(route.clone());
            self.extend_routes(&route, Ty::Id(kind), routes);
        }
    }

    /// The names that may follow `from`, or a role and a dot, for a holder with these routes.
    pub(super) fn source_names(&self, routes: &[Route]) -> Vec<&'s str> {
        let mut names: Vec<&str> = self.decls.sources.iter().map(|source| source.name.text).collect();
        names.push("conditions");
        names.retain(|name| routes.iter().any(|route| self.passes(route, name)));
        names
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
            None => {}
        }
        self.routes.gates.insert((index, gate), Lazy::Working);
        let kind = self.source_kind(index).ok_or(Reported)?;
        let function = self.framed(|lowerer| {
            for (name, ty) in [("self", source.holder), ("it", Ty::Id(kind))] {
                let value = Value::one(Node::Get(lowerer.local()), ty);
                lowerer.bind(name, Bound::Fixed(value));
            }
            let test = &source.gates[gate].test;
            let body = lowerer.purely(|lowerer| lowerer.test(test))?;
            let body = lowerer.freeing_scratch(body, Type::BOOL);
            let function = lowerer.finish(test.span, SiteKind::Function(source.name.text.into()), 2, body);
            Ok(lowerer.add_function(function))
        });
        self.routes.gates.insert((index, gate), function.map_or(Lazy::Failed, Lazy::Done));
        function
    }

    /// Visits each ID at the end of `sources`, starting from `holder`, which can be read twice.
    ///
    /// `is_open` tests the gates so far. It is handed on and not run, so the visit decides when a gate is
    /// worth asking.
    pub(super) fn follow(
        &mut self,
        sources: &[usize],
        holder: Node,
        is_open: Node,
        journey: Journey<'s>,
        visit: &mut Visit<'_, Self>,
    ) -> Checked<Node> {
        let Some((&source, rest)) = sources.split_first() else { return visit(self, holder, is_open) };
        let gate = self.gate_for(source, journey)?;
        let value = self.source_value(source, holder.clone())?;
        let mut onward = |lowerer: &mut Self, id: Node| {
            let works = match gate {
                Some(gate) => Node::Call(gate, vec![holder.clone(), id.clone()], lowerer.plain(journey.span)),
                None => TRUE,
            };
            lowerer.follow(rest, id, and(is_open.clone(), works), journey, visit)
        };
        if let Type::One(_) = value.ty {
            let mut setup = Vec::new();
            let id = self.keep(value.node, &mut setup);
            return Ok(then(setup, onward(self, id)?));
        }
        // A handler may change the list that it came from, as one that changes its holder's types does.
        let may_change = !journey.is_search && !self.frame.view.pure;
        let walker = self.walker(value, may_change, journey.span)?;
        if journey.is_search {
            self.any(walker, |lowerer, id| onward(lowerer, id.node))
        } else {
            self.iterate(walker, |lowerer, id, _| onward(lowerer, id.node))
        }
    }

    fn gate_for(&mut self, source: usize, journey: Journey<'s>) -> Checked<Option<FuncId>> {
        let Some(wanted) = journey.gate else { return Ok(None) };
        let gates = &self.decls.sources[source].gates;
        let named = |name| gates.iter().position(|gate| gate.name == name);
        match named(wanted).or(named(USUAL_GATE)) {
            Some(gate) => self.gate_function(source, gate, journey.span).map(Some),
            None => Ok(None),
        }
    }
}
