//! Lowers each `Get` and `Do`, and queues the functions that may take part in a cycle.

use std::rc::Rc;

use rulepack_base::{Span, text};

use super::build::{BLANK, block, seq, set, then};
use super::builtins::BUILTINS;
use super::frame::{Bound, Gift};
use super::{Home, Lazy, Lowerer, Value};
use crate::declare::Type;
use crate::ir::{FuncId, Function, Node};
use crate::report::{Checked, DUPLICATE, LIMIT, Reported, TYPE};
use crate::syntax::{Signature, Stmt, StmtKind};
use crate::{Cell, KindId, SiteKind};

/// What a caller needs to know of a `Get` or a `Do`.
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
    /// Gives a function its number now and its body later, since a handler may `run` the very hook that it is
    /// in.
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
            Job::Expire(id) => self.framed(|lowerer| lowerer.expiry(id)),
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
        let callee = match body {
            Some(body) => self.framed(|lowerer| lowerer.define(signature, body)),
            None => Err(Reported),
        };
        self.defined[index] = callee.clone().map_or(Lazy::Failed, Lazy::Done);
        callee
    }

    fn define(&mut self, signature: &'d Signature<'s>, body: &'d [Stmt<'s>]) -> Checked<Callee> {
        let name = signature.name;
        let decls = self.decls;
        if BUILTINS.contains(&name.text) {
            let message = text!("the language already has `{}`", "el lenguaje ya tiene `{}`", name.text);
            let help = text!("choose another name", "elige otro nombre");
            self.report.advise(DUPLICATE, name.span, message, help);
        }
        let mut params = Vec::new();
        for param in &signature.params {
            let ty = decls.resolve(param.ty, self.report)?;
            let local = self.local();
            // A list is passed by its address. Changing it would change the caller's, so it is read-only.
            let bound = match ty {
                Type::One(ty) => Bound::Variable(local, ty),
                _ => Bound::Fixed(Value::new(Node::Get(local), ty)),
            };
            self.bind(param.name.text, bound);
            params.push(ty);
        }
        let stated = signature.result.map(|ty| decls.resolve(ty, self.report)).transpose()?;
        self.frame.view.pure = signature.pure;
        let result = self.function_body(signature, body, stated)?;
        // The list of `Get foes(b: Battler) = [...]` is in scratch space, so only the caller can free that.
        let keeps_scratch = !matches!(result.ty, Type::One(_) | Type::Void);
        let code = if keeps_scratch { result.node } else { self.freeing_scratch(result.node, result.ty) };
        let function = self.finish(name.span, SiteKind::Function(name.text.into()), params.len(), code);
        Ok(Callee {
            id: self.add_function(function),
            params: params.into(),
            result: result.ty,
            home: result.home,
            allocates: keeps_scratch && self.frame.allocates,
        })
    }

    /// A function's whole body, which frees any scratch space that the function takes.
    pub(super) fn freeing_scratch(&mut self, body: Node, ty: Type) -> Node {
        // Every function has a result, even if no rule can read it.
        let body = if ty == Type::Void { seq(vec![body, BLANK]) } else { body };
        if !self.frame.allocates {
            return body;
        }
        let mut steps = Vec::new();
        let mark = self.variable(Node::Mark, &mut steps);
        let result = self.variable(body, &mut steps);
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
        let local = self.local();
        let exit = self.jump();
        self.frame.gift = Some(Gift { local, ty: stated, exit });
        self.frame.stop = Some(exit);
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
                // With nothing but `let` before it, there is no other way out, so the result needs no
                // variable.
                if lead.iter().all(|stmt| matches!(stmt.kind, StmtKind::Let(..))) {
                    return Ok(Value { node: then(steps, value.node), ..value });
                }
                steps.push(set(local, value.node));
                ty = Some(wanted);
            }
        }
        let code = block(exit.label, seq(steps));
        match ty {
            Some(ty) => Ok(Value::new(seq(vec![set(local, BLANK), code, Node::Get(local)]), ty)),
            // An error may have hidden the `give` that tells the type.
            None if self.report.errors > errors => Err(Reported),
            None if signature.pure => {
                let message = text!("this `Get` gives nothing", "este `Get` no da ningún valor");
                let help = text!(
                    "add a last line with `give` and the result",
                    "añade una última línea con `give` y el resultado"
                );
                Err(self.report.advise(TYPE, signature.name.span, message, help))
            }
            None => Ok(Value::void(code)),
        }
    }

    /// Checks that a variable or a result can have this type.
    pub(super) fn storable(&mut self, ty: Type, span: Span) -> Checked<Type> {
        match ty {
            Type::Nothing | Type::Empty => {
                let example = if ty == Type::Empty { "List<Int>" } else { self.decls.example_table() };
                let message = text!("this does not tell its type", "no se sabe de qué tipo es esto");
                let help = text!(
                    "state it before the `=`, as in `let x: {example}`, or `-> {example}` for a function",
                    "indícalo antes del `=`, como en `let x: {example}`, o `-> {example}` en una función"
                );
                Err(self.report.advise(TYPE, span, message, help))
            }
            Type::Void => Err(self.mismatch(ty, text!("a value", "un valor"), span)),
            _ => Ok(ty),
        }
    }
}
