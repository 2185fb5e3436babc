//! `has` and `carries`.
//!
//! Which IDs have a trait is known at load. So `b has Trait` becomes one test for each route that can lead to
//! such an ID, and none for the other routes.

use rulepack_base::{Span, text};

use super::build::{FALSE, TRUE, and, equal, known, nonzero, or, then};
use super::names::Meaning;
use super::routes::{Journey, Route};
use super::{Lowerer, Value};
use crate::aliases::Sort;
use crate::declare::{CONDITION, Type, USUAL_GATE};
use crate::ir::Node;
use crate::report::{Checked, Sought, TYPE};
use crate::syntax::{Expr, ExprKind, Name};
use crate::{Cell, KindId, Ty};

/// What a holder is asked about.
pub(super) enum Query {
    Trait(usize),
    Id(KindId, Node),
}

impl<'d, 's> Lowerer<'d, 's> {
    /// Reads a trait, or an ID. A bare name is sought among the traits and `kinds`.
    pub(super) fn query(&mut self, expr: &'d Expr<'s>, kinds: &[KindId]) -> Checked<Query> {
        match &expr.kind {
            ExprKind::Field(owner, name)
                if matches!(owner.kind, ExprKind::Name(Name { text: "Trait", .. })) =>
            {
                return self.trait_named(*name);
            }
            ExprKind::Name(name) => match self.meaning(name.text) {
                // A template's parameter that stands for a trait.
                Some(Meaning::Parameter(binding)) if binding.ty.is_none() => {
                    return self.trait_named(self.decls.pass_through(*name, self.frame.view.env));
                }
                None if name.is_capital()
                    && !self.decls.constants.contains_key(self.filed(Sort::Constant, *name)) =>
                {
                    return self.bare_query(*name, kinds);
                }
                _ => {}
            },
            _ => {}
        }
        match self.expr(expr, None)? {
            Value { node, ty: Type::One(Ty::Id(kind)), .. } => Ok(Query::Id(kind, node)),
            other => Err(self.mismatch(other.ty, text!("a trait or an ID", "un rasgo o un ID"), expr.span)),
        }
    }

    fn trait_named(&mut self, name: Name<'s>) -> Checked<Query> {
        let traits = &self.decls.traits;
        let name = self.current(Sort::Trait, name);
        self.report.uses("trait", name);
        match traits.get_index_of(name.text) {
            Some(index) => Ok(Query::Trait(index)),
            None => Err(self.report.unknown(Sought::Trait, name, traits.keys().copied())),
        }
    }

    fn bare_query(&mut self, name: Name<'s>, kinds: &[KindId]) -> Checked<Query> {
        let decls = self.decls;
        let is_trait = decls.traits.contains_key(self.filed(Sort::Trait, name));
        let found: Vec<KindId> =
            kinds.iter().copied().filter(|&kind| self.find_id(kind, name).is_some()).collect();
        match (&found[..], is_trait) {
            ([], true) => self.trait_named(name),
            (&[kind], false) => Ok(Query::Id(kind, self.id(kind, name)?.node)),
            ([], false) => {
                let ids = kinds.iter().flat_map(|kind| decls.kinds[kind.index()].ids.keys());
                Err(self.report.unknown(Sought::Holdable, name, decls.traits.keys().chain(ids).copied()))
            }
            _ => {
                let mut sorts: Vec<&str> = found.iter().map(|kind| decls.kinds[kind.index()].name).collect();
                if is_trait {
                    sorts.push("Trait");
                }
                Err(self.ambiguous(name, &sorts))
            }
        }
    }

    /// The IDs of `kind` that answer a query. Absent if only play can tell, as in `user has move.type`.
    pub(super) fn answering(&self, query: &Query, kind: KindId) -> Option<Vec<Cell>> {
        let mut ids = match query {
            Query::Trait(mark) => self.decls.marked.get(&(kind, *mark)).cloned().unwrap_or_default(),
            Query::Id(asked, id) if *asked == kind => vec![known(id)?],
            Query::Id(..) => Vec::new(),
        };
        ids.retain(|&id| id != 0 && !self.decls.kinds[kind.index()].lacks(id));
        Some(ids)
    }

    pub(super) fn has(
        &mut self,
        [holder, asked]: &'d [Expr<'s>; 2],
        gated: bool,
        source: Option<Name<'s>>,
    ) -> Checked<Value> {
        let mut setup = Vec::new();
        let value = self.expr(holder, None)?;
        let Type::One(ty @ (Ty::Row(_) | Ty::Id(_))) = value.ty else {
            return Err(self.mismatch(value.ty, text!("a row or an ID", "una fila o un ID"), holder.span));
        };
        let start = self.keep(value.node, &mut setup);
        let all_routes = self.routes(ty);
        let mut routes: Vec<&Route> = all_routes.iter().collect();
        if let Some(source) = source {
            routes.retain(|route| self.passes(route, source.text));
            if routes.is_empty() {
                let known = self.source_names(&all_routes);
                return Err(self.report.unknown(Sought::SourceOfHolder, source, known));
            }
        }
        let mut kinds: Vec<KindId> = routes.iter().map(|route| route.kind).collect();
        kinds.sort_unstable();
        kinds.dedup();
        let query = match self.query(asked, &kinds)? {
            Query::Id(kind, id) => {
                self.check_holdable(&routes, kind, &id, ty, asked.span)?;
                Query::Id(kind, self.keep(id, &mut setup))
            }
            of_trait => of_trait,
        };
        let mut test = FALSE;
        for route in routes {
            test = or(test, self.route_has(route, start.clone(), &query, gated, asked.span)?);
        }
        Ok(Value::one(then(setup, test), Ty::Bool))
    }

    /// A test that could never be true is surely a mistake.
    fn check_holdable(
        &mut self,
        routes: &[&Route],
        kind: KindId,
        id: &Node,
        holder: Ty,
        span: Span,
    ) -> Checked<()> {
        let table = match known(id) {
            Some(id @ 1..) if kind == CONDITION => self.condition(id).table,
            _ => None,
        };
        if routes.iter().any(|route| route.can_hold(kind, table)) {
            return Ok(());
        }
        let shown = self.decls.show(Type::One(holder));
        let message = text!("a `{shown}` cannot have this", "un valor de tipo `{shown}` no puede tener esto");
        let help = text!(
            "ask the row that holds it; for a condition, write its name and not a variable",
            "pregunta a la fila que lo tiene; si es una condición, escribe su nombre y no una variable"
        );
        Err(self.report.advise(TYPE, span, message, help))
    }

    fn route_has(
        &mut self,
        route: &Route,
        start: Node,
        query: &Query,
        gated: bool,
        span: Span,
    ) -> Checked<Node> {
        let set = self.answering(query, route.kind);
        if set.as_ref().is_some_and(Vec::is_empty) {
            return Ok(FALSE);
        }
        if let Some(table) = route.table_of_conditions() {
            return Ok(self.holds_any(&route.holder(start), table, &set.unwrap_or_default()));
        }
        let mut setup = Vec::new();
        let holder = self.keep(route.holder(start), &mut setup);
        let journey = Journey { gate: gated.then_some(USUAL_GATE), is_search: true, span };
        let test = self.follow(&route.sources, holder, TRUE, journey, &mut |lowerer, id, is_open| {
            let matches = match (&set, query) {
                // A battler with no item does not have `none`.
                (None, Query::Id(_, asked)) => and(equal(id.clone(), asked.clone()), nonzero(id)),
                (set, _) => lowerer.member(route.kind, &id, set.as_deref().unwrap_or_default()),
            };
            // The gate comes second, since it costs more and the ID seldom matches.
            Ok(and(matches, is_open))
        })?;
        Ok(then(setup, test))
    }
}
