//! Statements.

use rulepack_base::{Span, text};

use super::build::{FALSE, NOTHING, block, choose, int, not, seq, set, then, when};
use super::frame::{Bound, Gift, Jump, View};
use super::places::{Place, Spot};
use super::{Lowerer, Value};
use crate::aliases::Sort;
use crate::declare::{Mode, Type};
use crate::ir::{Label, Node};
use crate::report::{Checked, MISPLACED};
use crate::syntax::{Body, Excuse, Expr, ExprKind, Name, Stmt, StmtKind as Kind, TypeExpr};
use crate::{Field, Shape, SiteKind};

impl<'d, 's> Lowerer<'d, 's> {
    /// Statements whose variables stay in scope.
    pub(super) fn statements(&mut self, body: &'d [Stmt<'s>]) -> Vec<Node> {
        body.iter().filter_map(|stmt| self.nested(stmt.span, |l| l.statement(stmt)).ok()).collect()
    }

    pub(super) fn block(&mut self, body: &'d [Stmt<'s>]) -> Node {
        self.scoped(|l| seq(l.statements(body)))
    }

    fn statement(&mut self, stmt: &'d Stmt<'s>) -> Checked<Node> {
        let span = stmt.span;
        match &stmt.kind {
            Kind::Expr(expr) => self.action(expr),
            Kind::Let(name, ty, value) => {
                let declared = self.declare(*name, *ty, value);
                self.bind(name.text, declared.as_ref().map_or(Bound::Broken, |(_, bound)| bound.clone()));
                declared.map(|(node, _)| node)
            }
            Kind::Assign(target, operator, value) => self.assign(target, *operator, value),
            Kind::If(arms, otherwise) => self.conditional(arms, otherwise),
            Kind::For(walk, body) => {
                let walker = self.walker_of(&walk.over, !self.frame.view.pure)?;
                self.walk(walk, walker, |l, _, out| Ok(l.turn(out, body)))
            }
            Kind::Repeat(count, body) => {
                let times = self.typed(count, Type::INT)?;
                let walker = self.times(times, Vec::new(), count.span);
                self.iterate(walker, |l, _, out| Ok(l.turn(out, body)))
            }
            Kind::With(target, value, body) => self.with(target, value, body),
            Kind::Say(call) => self.say(call),
            Kind::Require(test, excuse) => {
                let (test, failure) = (self.test(test), self.fail(excuse, span));
                Ok(when(not(test?), failure?))
            }
            Kind::Fail(excuse) => self.fail(excuse, span),
            Kind::Allow => self.verdict(Mode::Veto, span).map(|gift| self.leave(gift.exit)),
            Kind::End => self.verdict(Mode::All, span).map(|gift| self.leave(gift.exit)),
            Kind::Give(value) => self.give(value, span),
            Kind::Stop => Ok(self.frame.stop.map_or(NOTHING, |stop| self.leave(stop))),
            Kind::Break | Kind::Continue => match self.frame.loops.last() {
                Some(&(out, next)) => {
                    Ok(self.leave(if matches!(stmt.kind, Kind::Break) { out } else { next }))
                }
                None => Err(self.report.error(
                    MISPLACED,
                    span,
                    text!("this is not inside a loop", "esto no está dentro de un bucle"),
                )),
            },
        }
    }

    fn action(&mut self, expr: &'d Expr<'s>) -> Checked<Node> {
        let value = self.expr(expr, None)?;
        let acts = match &expr.kind {
            ExprKind::Call(call) => {
                let function = self.decls.functions.get(self.filed(Sort::Function, call.name));
                function.is_none_or(|(signature, _)| !signature.pure)
            }
            ExprKind::Fire(_) | ExprKind::Run(..) | ExprKind::Ask(..) => true,
            _ => value.ty == Type::Void,
        };
        if !acts {
            let help = text!(
                "to change something write `=`; to end with a result write `give`",
                "para cambiar algo escribe `=`; para acabar con un resultado escribe `give`"
            );
            return Err(self.report.advise(
                MISPLACED,
                expr.span,
                text!("this value is never used", "este valor no se usa"),
                help,
            ));
        }
        Ok(value.node)
    }

    fn conditional(&mut self, arms: &'d [(Expr<'s>, Body<'s>)], otherwise: &'d [Stmt<'s>]) -> Checked<Node> {
        let arms: Vec<_> = arms.iter().map(|(test, body)| (self.test(test), self.block(body))).collect();
        arms.into_iter().try_rfold(self.block(otherwise), |rest, (test, body)| Ok(choose(test?, body, rest)))
    }

    fn turn(&mut self, out: Label, body: &'d [Stmt<'s>]) -> Node {
        let next = self.jump();
        self.frame.loops.push((Jump { label: out, ..next }, next));
        let body = self.block(body);
        self.frame.loops.pop();
        block(next.label, body)
    }

    fn declare(
        &mut self,
        name: Name<'s>,
        written: Option<TypeExpr<'s>>,
        expr: &'d Expr<'s>,
    ) -> Checked<(Node, Bound<'s>)> {
        let stated = written.map(|ty| self.decls.resolve(ty, self.report)).transpose()?;
        let mut setup = Vec::new();
        let value = self.assigning(true, |l| l.unsettled(expr, stated))?;
        if let (Type::Outcome(hook), None) = (value.ty, stated)
            && (self.decls.hooks[hook].values.len() > 1 || self.decls.hooks[hook].mode != Mode::All)
        {
            let mut parts = Vec::new();
            for (part, node, ty) in self.outcome_parts(value.node, hook) {
                match ty {
                    Type::One(ty) => parts.push((part, self.variable(node, &mut setup), ty)),
                    _ => setup.push(node),
                }
            }
            return Ok((seq(setup), Bound::Outcome(parts)));
        }
        let value = self.settle(value);
        let ty = self.storable(stated.unwrap_or(value.ty), expr.span)?;
        let value = self.coerce(value, ty, expr.span)?;
        let bound = match (ty, written) {
            (Type::One(ty), _) => {
                let local = self.local();
                setup.push(Node::Set(
                    local,
                    Box::new(value.node),
                    Some(self.site(name.span, SiteKind::Declared(ty))),
                ));
                Bound::Variable(local, ty)
            }
            (Type::List(ty), Some(TypeExpr::List(_, Some(bound)))) => {
                let room = self.allocate(int(bound + 1), name.span, &mut setup);
                let local = self.variable(room, &mut setup);
                let spot = Spot::new(Node::Get(local), Field { offset: 0, ty, shape: Shape::List(bound) });
                setup.push(self.write(&Place::Cells(spot), value, name.span));
                Bound::Buffer(local, ty, bound)
            }
            _ => Bound::Fixed(self.snapshot(value, expr.span, &mut setup)),
        };
        Ok((seq(setup), bound))
    }

    /// The way out of the hook, which must have this mode.
    fn verdict(&mut self, mode: Mode, span: Span) -> Checked<Gift> {
        let fits = self.frame.hook.is_some_and(|hook| self.decls.hooks[hook].mode == mode);
        self.frame.gift.filter(|_| fits).ok_or_else(|| self.wrong_exit(span))
    }

    fn wrong_exit(&mut self, span: Span) -> crate::report::Reported {
        let help = text!(
            "`fail`, `require` and `allow` end a `veto` hook, `give` a `first` hook or a function, and `end` an `all` hook; `stop` works anywhere",
            "`fail`, `require` y `allow` acaban un gancho `veto`; `give`, uno `first` o una función; `end`, uno `all`; `stop` vale en todas partes"
        );
        self.report.advise(
            MISPLACED,
            span,
            text!("this way of ending does not work here", "aquí no se puede acabar así"),
            help,
        )
    }

    fn fail(&mut self, excuse: &'d Excuse<'s>, span: Span) -> Checked<Node> {
        let gift = self.verdict(Mode::Veto, span)?;
        let usual = self.frame.hook.and_then(|hook| self.decls.hooks[hook].says.as_ref());
        let said = match (excuse, usual) {
            (Excuse::Message(call), _) => self.say(call)?,
            (Excuse::Usual, Some(call)) => {
                // The hook's message sees the hook's names, whatever the handler has declared since.
                let hidden = self.frame.scope.split_off(self.frame.view.own);
                let said = self.viewed(View { env: None, ..self.frame.view }, |l| l.say(call));
                self.frame.scope.extend(hidden);
                said?
            }
            _ => NOTHING,
        };
        Ok(seq(vec![said, set(gift.local, FALSE), self.leave(gift.exit)]))
    }

    fn give(&mut self, expr: &'d Expr<'s>, span: Span) -> Checked<Node> {
        let gives = self.frame.hook.is_none_or(|hook| matches!(self.decls.hooks[hook].mode, Mode::First(_)));
        let gift = self.frame.gift.filter(|_| gives).ok_or_else(|| self.wrong_exit(span))?;
        let value: Value = self.assigning(true, |l| l.expr(expr, gift.ty))?;
        let ty = self.storable(gift.ty.unwrap_or(value.ty), expr.span)?;
        self.frame.gift = Some(Gift { ty: Some(ty), ..gift });
        let site = if let Type::One(ty) = ty { Some(self.site(span, SiteKind::Declared(ty))) } else { None };
        let given = Node::Set(gift.local, Box::new(self.coerce(value, ty, expr.span)?.node), site);
        Ok(then(vec![given], self.leave(gift.exit)))
    }
}
