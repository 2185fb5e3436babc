//! `has` and `carries`.

use rulepack_base::{Span, text};

use super::build::{FALSE, TRUE, and, equal, known, nonzero, or, then};
use super::names::Meaning;
use super::routes::Route;
use super::{Lowerer, Value};
use crate::aliases::Sort;
use crate::declare::{CONDITION, Type};
use crate::ir::Node;
use crate::report::{Checked, TYPE};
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
        let found = traits.get_index_of(name.text).map(Query::Trait);
        found.ok_or_else(|| self.report.unknown(text!("trait", "un rasgo"), name, traits.keys().copied()))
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
                let what = text!(
                    "trait, condition or effect of this holder",
                    "un rasgo, una condición ni un efecto de este portador"
                );
                Err(self.report.unknown(what, name, decls.traits.keys().chain(ids).copied()))
            }
            _ => {
                let mut sorts: Vec<String> =
                    found.iter().map(|kind| decls.kinds[kind.index()].name.into()).collect();
                if is_trait {
                    sorts.push("Trait".into());
                }
                Err(self.ambiguous(name, &sorts))
            }
        }
    }

    /// The IDs of `kind` that answer a query known at load.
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
        let (start, all) = (self.keep(value.node, &mut setup), self.routes(ty));
        let routes: Vec<&Route> =
            all.iter().filter(|route| source.is_none_or(|source| self.passes(route, source.text))).collect();
        if let (Some(source), []) = (source, &routes[..]) {
            let known = self.decls.sources.iter().map(|source| source.name.text);
            return Err(self.report.unknown(
                text!("source of this holder", "una fuente de este portador"),
                source,
                known,
            ));
        }
        let mut kinds: Vec<KindId> = routes.iter().map(|route| route.kind).collect();
        kinds.sort_unstable();
        kinds.dedup();
        let query = match self.query(asked, &kinds)? {
            Query::Id(kind, id) => {
                self.check_holdable(&routes, kind, &id, ty, asked.span)?;
                Query::Id(kind, self.keep(id, &mut setup))
            }
            mark => mark,
        };
        let mut test = FALSE;
        for route in routes {
            test = or(test, self.route_has(route, start.clone(), &query, gated, asked.span)?);
        }
        Ok(Value::one(then(setup, test), Ty::Bool))
    }

    fn check_holdable(
        &mut self,
        routes: &[&Route],
        kind: KindId,
        id: &Node,
        holder: Ty,
        span: Span,
    ) -> Checked<()> {
        let table = match known(id) {
            Some(id @ 1..) if kind == CONDITION => self.decls.conditions[id as usize - 1].table.map(Ty::Row),
            _ => None,
        };
        let fits = |route: &&Route| {
            route.kind == kind && (!route.leads_to_conditions() || Some(route.holder) == table)
        };
        if routes.iter().any(fits) {
            return Ok(());
        }
        let holder = self.decls.show(Type::One(holder));
        let message = text!("a `{holder}` cannot have this", "un `{holder}` no puede tener esto");
        let help = text!(
            "ask the row that holds it; a condition must be named outright",
            "pregunta a la fila que lo tiene; una condición debe nombrarse directamente"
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
        if let (true, Ty::Row(table)) = (route.leads_to_conditions(), route.holder) {
            return Ok(self.holds_any(&route.holder(start), table, &set.unwrap_or_default()));
        }
        let mut setup = Vec::new();
        let holder = self.keep(route.holder(start), &mut setup);
        let test = self.follow(
            &route.sources,
            (holder, TRUE),
            (gated.then_some(""), true, span),
            &mut |l, id, open| {
                let matches = match (&set, query) {
                    (None, Query::Id(_, asked)) => and(equal(id.clone(), asked.clone()), nonzero(id)),
                    (set, _) => l.member(route.kind, &id, set.as_deref().unwrap_or_default()),
                };
                Ok(and(matches, open))
            },
        )?;
        Ok(then(setup, test))
    }
}
