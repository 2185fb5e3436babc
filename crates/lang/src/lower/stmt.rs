//! Statements.

use rulepack_base::{Span, Text, text};

use super::Lowerer;
use super::build::{FALSE, NOTHING, block, choose, int, not, seq, set, then, when};
use super::frame::{Bound, Gift, Jump, KeptPart, LoopExits, View};
use super::places::{Place, Spot};
use crate::aliases::Sort;
use crate::declare::{Mode, Type};
use crate::ir::{Compare, Label, Node};
use crate::report::{Checked, MISPLACED, Reported};
use crate::syntax::{Body, Excuse, Expr, ExprKind, Name, Stmt, StmtKind as Kind, TypeExpr};
use crate::{Field, Shape, SiteKind};

impl<'d, 's> Lowerer<'d, 's> {
    /// Statements whose variables stay in scope.
    pub(super) fn statements(&mut self, body: &'d [Stmt<'s>]) -> Vec<Node> {
        let mut nodes = Vec::new();
        for stmt in body {
            if let Ok(node) = self.nested(stmt.span, |lowerer| lowerer.statement(stmt)) {
                nodes.push(node);
            }
        }
        nodes
    }

    pub(super) fn block(&mut self, body: &'d [Stmt<'s>]) -> Node {
        self.scoped(|lowerer| seq(lowerer.statements(body)))
    }

    fn statement(&mut self, stmt: &'d Stmt<'s>) -> Checked<Node> {
        let span = stmt.span;
        match &stmt.kind {
            Kind::Expr(expr) => self.action(expr),
            Kind::Let(name, ty, value) => match self.declare(*name, *ty, value) {
                Ok((node, bound)) => {
                    self.bind(name.text, bound);
                    Ok(node)
                }
                Err(reported) => {
                    self.bind(name.text, Bound::Broken);
                    Err(reported)
                }
            },
            Kind::Assign(target, operator, value) => self.assign(target, *operator, value),
            Kind::If(arms, otherwise) => self.conditional(arms, otherwise),
            Kind::For(walk, body) => {
                // The body may change the list, unless it can change nothing at all.
                let walker = self.walker_of(&walk.over, !self.frame.view.pure)?;
                self.walk(walk, walker, |lowerer, _, out| Ok(lowerer.loop_body(out, body)))
            }
            Kind::Repeat(count, body) => {
                let times = self.typed(count, Type::INT)?;
                let walker = self.times(times, Vec::new(), count.span);
                self.iterate(walker, |lowerer, _, out| Ok(lowerer.loop_body(out, body)))
            }
            Kind::With(target, value, body) => self.with(target, value, body),
            Kind::Say(call) => self.say(call),
            Kind::Require(test, excuse) => {
                let holds = self.test(test);
                let failure = self.fail(excuse, span);
                Ok(when(not(holds?), failure?))
            }
            Kind::Fail(excuse) => self.fail(excuse, span),
            Kind::Allow => self.verdict(Mode::Veto, span).map(|gift| self.leave(gift.exit)),
            Kind::End => self.verdict(Mode::All, span).map(|gift| self.leave(gift.exit)),
            Kind::Give(value) => self.give(value, span),
            Kind::Stop => Ok(self.frame.stop.map_or(NOTHING, |stop| self.leave(stop))),
            Kind::Break => self.innermost_loop(span).map(|exits| self.leave(exits.on_break)),
            Kind::Continue => self.innermost_loop(span).map(|exits| self.leave(exits.on_continue)),
        }
    }

    fn innermost_loop(&mut self, span: Span) -> Checked<LoopExits> {
        if let Some(&exits) = self.frame.loops.last() {
            return Ok(exits);
        }
        let message = text!("this is not inside a loop", "esto no está dentro de un bucle");
        let help = text!(
            "to leave the handler or the function, write `stop`",
            "para salir del manejador o de la función, escribe `stop`"
        );
        Err(self.report.advise(MISPLACED, span, message, help))
    }

    /// An expression that stands alone. If it does nothing, it is a mistake such as `b.hp == 0` for
    /// `b.hp = 0`.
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
            let message = text!("this value is never used", "este valor no se usa");
            let help = self.how_to_use(expr);
            return Err(self.report.advise(MISPLACED, expr.span, message, help));
        }
        Ok(value.node)
    }

    fn how_to_use(&self, unused: &Expr<'s>) -> Text {
        if matches!(unused.kind, ExprKind::Compare(Compare::Eq, _)) {
            text!(
                "to change something, write `=` in place of `==`",
                "para cambiar algo, escribe `=` en lugar de `==`"
            )
        } else if self.gift_to_give().is_some() {
            text!(
                "to end with this result, write `give` before it",
                "para acabar con este resultado, escribe `give` delante"
            )
        } else {
            text!(
                "remove it, or write `let result =` before it to keep it",
                "quítalo, o escribe `let resultado =` delante para guardarlo"
            )
        }
    }

    fn conditional(&mut self, arms: &'d [(Expr<'s>, Body<'s>)], otherwise: &'d [Stmt<'s>]) -> Checked<Node> {
        // Every arm is checked, even after a bad test, so that one run reports all the mistakes.
        let mut checked = Vec::new();
        for (test, body) in arms {
            checked.push((self.test(test), self.block(body)));
        }
        let mut rest = self.block(otherwise);
        for (test, body) in checked.into_iter().rev() {
            rest = choose(test?, body, rest);
        }
        Ok(rest)
    }

    fn loop_body(&mut self, out: Label, body: &'d [Stmt<'s>]) -> Node {
        let on_continue = self.jump();
        let on_break = Jump { label: out, ..on_continue };
        self.frame.loops.push(LoopExits { on_break, on_continue });
        let node = self.block(body);
        self.frame.loops.pop();
        block(on_continue.label, node)
    }

    /// The code of a `let`, and what its name stands for.
    fn declare(
        &mut self,
        name: Name<'s>,
        written: Option<TypeExpr<'s>>,
        expr: &'d Expr<'s>,
    ) -> Checked<(Node, Bound<'s>)> {
        let stated = written.map(|ty| self.decls.resolve(ty, self.report)).transpose()?;
        let value = self.assigning(true, |lowerer| lowerer.unsettled(expr, stated))?;
        if stated.is_none()
            && let Type::Outcome(hook) = value.ty
            && self.decls.hooks[hook].only_value().is_none()
        {
            return Ok(self.keep_outcome(value.node, hook));
        }
        let value = self.settle(value);
        let ty = self.storable(stated.unwrap_or(value.ty), expr.span)?;
        let value = self.coerce(value, ty, expr.span)?;
        let mut setup = Vec::new();
        let bound = match (ty, written) {
            (Type::One(ty), _) => {
                let local = self.local();
                let site = self.site(name.span, SiteKind::Declared(ty));
                setup.push(Node::Set(local, Box::new(value.node), Some(site)));
                Bound::Variable(local, ty)
            }
            // `let xs: List<Move, 8> = []` can grow, so it gets room for its length and every element.
            (Type::List(ty), Some(TypeExpr::List(_, Some(bound)))) => {
                let room = self.allocate(int(bound + 1), name.span, &mut setup);
                let local = self.variable(room, &mut setup);
                let spot =
                    Spot::new(None, Node::Get(local), Field { offset: 0, ty, shape: Shape::List(bound) });
                setup.push(self.write(&Place::Cells(spot), value, name.span));
                Bound::Buffer(local, ty, bound)
            }
            _ => Bound::Fixed(self.snapshot(value, expr.span, &mut setup)),
        };
        Ok((seq(setup), bound))
    }

    /// For `let m = fire Multipliers()`. All hooks leave their values in the same cells, so they are copied
    /// at once.
    fn keep_outcome(&mut self, fired: Node, hook: usize) -> (Node, Bound<'s>) {
        let mut setup = Vec::new();
        let mut parts = Vec::new();
        for (name, value) in self.outcome_parts(fired, hook) {
            match value.ty {
                Type::One(ty) => {
                    parts.push(KeptPart { name, local: self.variable(value.node, &mut setup), ty })
                }
                _ => setup.push(value.node),
            }
        }
        (seq(setup), Bound::Outcome(parts))
    }

    /// The way out of the hook, which must have this mode.
    fn verdict(&mut self, mode: Mode, span: Span) -> Checked<Gift> {
        let fits = self.frame.hook.is_some_and(|hook| self.decls.hooks[hook].mode == mode);
        self.frame.gift.filter(|_| fits).ok_or_else(|| self.wrong_exit(span))
    }

    fn wrong_exit(&mut self, span: Span) -> Reported {
        let message = text!("this way of ending does not work here", "aquí no se puede acabar así");
        let help = text!(
            "`fail`, `require` and `allow` end a `veto` hook, `give` a `first` hook or a function, and `end` an `all` hook; `stop` works anywhere",
            "`fail`, `require` y `allow` acaban un gancho `veto`; `give`, uno `first` o una función; `end`, uno `all`; `stop` vale en todas partes"
        );
        self.report.advise(MISPLACED, span, message, help)
    }

    fn fail(&mut self, excuse: &'d Excuse<'s>, span: Span) -> Checked<Node> {
        let gift = self.verdict(Mode::Veto, span)?;
        let usual = self.frame.hook.and_then(|hook| self.decls.hooks[hook].says.as_ref());
        let said = match (excuse, usual) {
            (Excuse::Message(call), _) => self.say(call)?,
            (Excuse::Usual, Some(call)) => {
                // The hook's message sees the hook's names, whatever the handler has declared since.
                let hidden = self.frame.scope.split_off(self.frame.view.own);
                let said = self.viewed(View { env: None, ..self.frame.view }, |lowerer| lowerer.say(call));
                self.frame.scope.extend(hidden);
                said?
            }
            _ => NOTHING,
        };
        Ok(seq(vec![said, set(gift.local, FALSE), self.leave(gift.exit)]))
    }

    /// What `give` would set, if it can stand here: in a function, or in a `first` hook.
    fn gift_to_give(&self) -> Option<Gift> {
        let gives = self.frame.hook.is_none_or(|hook| matches!(self.decls.hooks[hook].mode, Mode::First(_)));
        if gives { self.frame.gift } else { None }
    }

    fn give(&mut self, expr: &'d Expr<'s>, span: Span) -> Checked<Node> {
        let gift = self.gift_to_give().ok_or_else(|| self.wrong_exit(span))?;
        let value = self.assigning(true, |lowerer| lowerer.expr(expr, gift.ty))?;
        // In a function with no `->`, the first `give` settles the type of the rest.
        let ty = self.storable(gift.ty.unwrap_or(value.ty), expr.span)?;
        self.frame.gift = Some(Gift { ty: Some(ty), ..gift });
        let site = match ty {
            Type::One(ty) => Some(self.site(span, SiteKind::Declared(ty))),
            _ => None,
        };
        let value = self.coerce(value, ty, expr.span)?;
        let given = Node::Set(gift.local, Box::new(value.node), site);
        Ok(then(vec![given], self.leave(gift.exit)))
    }
}
