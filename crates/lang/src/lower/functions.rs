//! Lowers each `Get` and `Do`, and queues the functions that may take part in a cycle.

use std::rc::Rc;

use rulepack_base::{Span, text};

use super::build::{FALSE, block, seq, set, then};
use super::builtins::BUILTINS;
use super::frame::{Bound, Gift};
use super::{Home, Lazy, Lowerer, Value};
use crate::declare::Type;
use crate::ir::{FuncId, Function, Node};
use crate::report::{Checked, DUPLICATE, LIMIT, Reported, TYPE};
use crate::syntax::{Signature, Stmt, StmtKind};
use crate::{Cell, KindId, SiteKind};

#[derive(Clone)]
pub(super) struct Callee {
    pub id: FuncId,
    pub params: Rc<[Type]>,
    pub result: Type,
    pub home: Home,
    /// Whether it leaves scratch space for its caller to free.
    pub allocates: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Job {
    /// A hook's handlers for one effect of a kind.
    Run(usize, KindId),
    /// Ends a condition.
    Expire(Cell),
}

impl<'d, 's> Lowerer<'d, 's> {
    pub(super) fn defer(&mut self, job: Job) -> FuncId {
        *self.deferred.entry(job).or_insert_with(|| {
            self.pending.push(job);
            self.functions.push(None);
            FuncId(self.functions.len() as u32 - 1)
        })
    }

    pub(super) fn deferred_function(&mut self, job: Job) -> Checked<Function> {
        match job {
            Job::Run(hook, kind) => self.hook_function(hook, Some(kind)),
            Job::Expire(id) => self.framed(|l| l.expiry(id)),
        }
    }

    pub(super) fn finish(&mut self, span: Span, kind: SiteKind, params: usize, body: Node) -> Function {
        Function { site: self.site(span, kind), params: params as u32, locals: self.frame.locals, body }
    }

    pub(super) fn add_function(&mut self, function: Function) -> FuncId {
        self.functions.push(Some(function));
        FuncId(self.functions.len() as u32 - 1)
    }

    pub(super) fn circular(&mut self, name: &str, span: Span) -> Reported {
        let message = text!("`{name}` depends on itself here", "`{name}` depende aquí de sí mismo");
        let help = text!(
            "only a hook may lead back to itself; in a gate, `carries` asks without a gate",
            "solo un gancho puede volver a sí mismo; en una compuerta, `carries` pregunta sin compuertas"
        );
        self.report.advise(LIMIT, span, message, help)
    }

    pub(super) fn defined_function(&mut self, index: usize, span: Span) -> Checked<Callee> {
        let (signature, body) = &self.decls.functions[index];
        match &self.defined[index] {
            Lazy::Done(callee) => return Ok(callee.clone()),
            Lazy::Working => return Err(self.circular(signature.name.text, span)),
            Lazy::Failed => return Err(Reported),
            Lazy::Waiting => self.defined[index] = Lazy::Working,
        }
        let callee =
            body.as_ref().ok_or(Reported).and_then(|body| self.framed(|l| l.define(signature, body)));
        self.defined[index] = callee.clone().map_or(Lazy::Failed, Lazy::Done);
        callee
    }

    fn define(&mut self, signature: &'d Signature<'s>, body: &'d [Stmt<'s>]) -> Checked<Callee> {
        let (name, decls) = (signature.name, self.decls);
        if BUILTINS.contains(&name.text) {
            let message = text!("the language already has `{}`", "el lenguaje ya tiene `{}`", name.text);
            self.report.advise(
                DUPLICATE,
                name.span,
                message,
                text!("choose another name", "elige otro nombre"),
            );
        }
        let params = signature
            .params
            .iter()
            .map(|param| decls.resolve(param.ty, self.report))
            .collect::<Checked<Rc<[Type]>>>()?;
        for (param, &ty) in signature.params.iter().zip(params.iter()) {
            let local = self.local();
            let fixed = Bound::Fixed(Value::new(Node::Get(local), ty));
            self.bind(
                param.name.text,
                if let Type::One(ty) = ty { Bound::Variable(local, ty) } else { fixed },
            );
        }
        let stated = signature.result.map(|ty| decls.resolve(ty, self.report)).transpose()?;
        self.frame.view.pure = signature.pure;
        let result = self.function_body(signature, body, stated)?;
        let keeps_scratch = !matches!(result.ty, Type::One(_) | Type::Void);
        let body = if keeps_scratch { result.node } else { self.freeing_scratch(result.node, result.ty) };
        let function = self.finish(name.span, SiteKind::Function(name.text.into()), params.len(), body);
        let allocates = keeps_scratch && self.frame.allocates;
        Ok(Callee {
            id: self.add_function(function),
            params,
            result: result.ty,
            home: result.home,
            allocates,
        })
    }

    /// A function's whole body, which frees any scratch space that the function takes.
    pub(super) fn freeing_scratch(&mut self, body: Node, ty: Type) -> Node {
        let (mut steps, body) = (Vec::new(), if ty == Type::Void { seq(vec![body, FALSE]) } else { body });
        if !self.frame.allocates {
            return body;
        }
        let (mark, result) = (self.variable(Node::Mark, &mut steps), self.variable(body, &mut steps));
        steps.push(Node::Release(Box::new(Node::Get(mark))));
        then(steps, Node::Get(result))
    }

    fn function_body(
        &mut self,
        signature: &'d Signature<'s>,
        body: &'d [Stmt<'s>],
        stated: Option<Type>,
    ) -> Checked<Value> {
        // The last expression is the result of a `Get`, and of a `Do` that states a type.
        let (lead, last) = match body.split_last() {
            Some((Stmt { kind: StmtKind::Expr(last), .. }, lead)) if signature.pure || stated.is_some() => {
                (lead, Some(last))
            }
            _ => (body, None),
        };
        let errors = self.report.errors;
        let (local, exit) = (self.local(), self.jump());
        (self.frame.gift, self.frame.stop) = (Some(Gift { local, ty: stated, exit }), Some(exit));
        let mut steps = self.statements(lead);
        let mut ty = self.frame.gift.and_then(|gift| gift.ty);
        if let Some(last) = last {
            let mut value = self.expr(last, ty)?;
            if stated.is_some() && value.ty == Type::Void {
                steps.push(value.node);
            } else {
                let wanted = match ty {
                    Some(ty) => ty,
                    None => self.storable(value.ty, last.span)?,
                };
                value = self.coerce(value, wanted, last.span)?;
                if lead.iter().all(|stmt| matches!(stmt.kind, StmtKind::Let(..))) {
                    return Ok(Value { node: then(steps, value.node), ..value });
                }
                steps.push(set(local, value.node));
                ty = Some(wanted);
            }
        }
        let steps = block(exit.label, seq(steps));
        match ty {
            Some(ty) => Ok(Value::new(seq(vec![set(local, FALSE), steps, Node::Get(local)]), ty)),
            // An error may have hidden the `give` that tells the type.
            None if self.report.errors > errors => Err(Reported),
            None if signature.pure => Err(self.report.error(
                TYPE,
                signature.name.span,
                text!("this `Get` gives nothing", "este `Get` no da ningún valor"),
            )),
            None => Ok(Value::void(steps)),
        }
    }

    /// Checks that a variable or a result can have this type.
    pub(super) fn storable(&mut self, ty: Type, span: Span) -> Checked<Type> {
        match ty {
            Type::Nothing | Type::Empty => {
                let help = text!(
                    "state it, as in `let x: Type = ...` or `-> Type`",
                    "indícalo, como en `let x: Tipo = ...` o `-> Tipo`"
                );
                Err(self.report.advise(
                    TYPE,
                    span,
                    text!("this does not tell its type", "no se sabe de qué tipo es esto"),
                    help,
                ))
            }
            Type::Void => Err(self.mismatch(ty, text!("a value", "un valor"), span)),
            _ => Ok(ty),
        }
    }
}
