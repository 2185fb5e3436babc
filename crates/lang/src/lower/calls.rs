//! Calls to functions and hooks, messages, and questions.

use rulepack_base::text;

use super::build::{FALSE, choose, load, nonzero, seq, then};
use super::builtins::BUILTINS;
use super::frame::Bound;
use super::functions::Job;
use super::{Lowerer, Value};
use crate::aliases::Sort;
use crate::declare::{Decls, Mode, Type};
use crate::ir::{FuncId, Node};
use crate::report::{Checked, Report, Reported};
use crate::syntax::{Call, Expr, Name};
use crate::{MessageId, SiteKind, Ty};

/// Where a parameter's value comes from.
enum Supply<'d, 's> {
    Given(&'d Expr<'s>),
    /// The caller's variable of the same name.
    Inherited(Name<'s>),
    Default(&'d Expr<'s>),
}

/// The position of an argument that goes by a name which the function does not have now.
///
/// The rule set may have renamed the parameter. Or it calls `heal(b, by: self)`, and a pack has replaced `heal`
/// with a function whose parameters have other names.
fn former_position<'s>(
    decls: &Decls<'s>,
    function: &str,
    argument: Name<'s>,
    report: &mut Report,
) -> Option<usize> {
    decls.aliases.used(Sort::Argument, function, argument, report);
    let spellings = decls.aliases.spellings(Sort::Argument, function, argument.text);
    let is_meant = |name: &&str| *name == argument.text || spellings.contains(name);
    decls.parameter_names.get(function)?.iter().rev().find_map(|names| names.iter().position(is_meant))
}

impl<'d, 's> Lowerer<'d, 's> {
    pub(super) fn call(&mut self, call: &'d Call<'s>, hint: Option<Type>) -> Checked<Value> {
        let functions = &self.decls.functions;
        let name = self.current(Sort::Function, call.name);
        match functions.get_full(name.text) {
            Some((index, _, (signature, _))) => {
                let names: Vec<&str> = signature.params.iter().map(|param| param.name.text).collect();
                let decls = self.decls;
                let given = call.arrange_with(&names, self.report, |argument, report| {
                    former_position(decls, name.text, argument, report)
                })?;
                self.invoke(index, call, &given)
            }
            None if BUILTINS.contains(&call.name.text) => self.builtin(call, hint),
            None => Err(self.report.unknown(
                text!("function", "una función"),
                call.name,
                functions.keys().chain(BUILTINS).copied(),
            )),
        }
    }

    pub(super) fn invoke(
        &mut self,
        index: usize,
        call: &Call<'s>,
        given: &[Option<&'d Expr<'s>>],
    ) -> Checked<Value> {
        let (signature, span) = (&self.decls.functions[index].0, call.name.span);
        self.report.uses("function", call.name);
        if !signature.pure {
            self.impure(span)?;
        }
        let callee = self.defined_function(index, span)?;
        let mut supplies = Vec::new();
        for (at, (param, &ty)) in signature.params.iter().zip(callee.params.iter()).enumerate() {
            let supply = given
                .get(at)
                .copied()
                .flatten()
                .map(Supply::Given)
                .or(param.default.as_ref().map(Supply::Default));
            supplies.push((
                param.name.text,
                ty,
                supply.ok_or_else(|| call.lacks(param.name.text, self.report))?,
            ));
        }
        let (setup, args) = self.assigning(!signature.pure, |l| l.arguments(supplies))?;
        self.frame.allocates |= callee.allocates;
        let node = then(setup, Node::Call(callee.id, args, self.plain(span)));
        Ok(Value { node, ty: callee.result, home: callee.home })
    }

    /// A default may use the parameters before it.
    fn arguments(
        &mut self,
        supplies: Vec<(&'s str, Type, Supply<'d, 's>)>,
    ) -> Checked<(Vec<Node>, Vec<Node>)> {
        let shares = supplies.iter().any(|(_, _, supply)| matches!(supply, Supply::Default(_)));
        let (mut setup, mut values) = (Vec::new(), Vec::<(&str, Value)>::with_capacity(supplies.len()));
        for (name, ty, supply) in supplies {
            let value = match supply {
                Supply::Given(expr) => self.fitted(expr, ty)?,
                Supply::Inherited(name) => {
                    self.name(name, Some(ty)).and_then(|value| self.coerce(value, ty, name.span))?
                }
                Supply::Default(expr) => self.apart(None, |l| {
                    values.iter().for_each(|(name, value)| l.bind(name, Bound::Fixed(value.clone())));
                    l.fitted(expr, ty)
                })?,
            };
            values.push((name, if shares { self.kept(value, &mut setup) } else { value }));
        }
        Ok((setup, values.into_iter().map(|(_, value)| value.node).collect()))
    }

    /// `fire`, or `run` for one effect.
    pub(super) fn fire(&mut self, call: &'d Call<'s>, effect: Option<&'d Expr<'s>>) -> Checked<Value> {
        let (hooks, span) = (&self.decls.hooks, call.name.span);
        let (index, _, hook) = hooks.get_full(self.current(Sort::Hook, call.name).text).ok_or_else(|| {
            self.report.unknown(text!("hook", "un gancho"), call.name, hooks.keys().copied())
        })?;
        self.report.uses("hook", call.name);
        self.fired[index] = true;
        if !hook.pure {
            self.impure(span)?;
        }
        let names: Vec<&str> = hook.params.iter().map(|param| param.name.text).collect();
        call.warn_of_swaps(&names, self.report);
        let mut supplies = Vec::new();
        for (at, (param, given)) in hook.params.iter().zip(call.arrange(&names, self.report)?).enumerate() {
            let text = param.name.text;
            let inherited = self.meaning(text).map(|_| Supply::Inherited(Name { text, span }));
            let default = param.default.as_ref().map(Supply::Default);
            let implied =
                if hook.values.contains(&at) { default.or(inherited) } else { inherited.or(default) };
            supplies.push((
                text,
                param.ty,
                given.map(Supply::Given).or(implied).ok_or_else(|| call.lacks(text, self.report))?,
            ));
        }
        let (setup, mut args) = self.assigning(!hook.pure, |l| l.arguments(supplies))?;
        let mut function = FuncId(index as u32);
        if let Some(effect) = effect {
            let value = self.assigning(false, |l| l.expr(effect, None))?;
            let Type::One(Ty::Id(kind)) = value.ty else {
                return Err(self.mismatch(value.ty, text!("an ID", "un ID"), effect.span));
            };
            args.push(value.node);
            function = self.defer(Job::Run(index, kind));
        }
        let node = then(setup, Node::Call(function, args, self.plain(span)));
        Ok(Value::new(node, if hook.values.is_empty() { hook.result() } else { Type::Outcome(index) }))
    }

    /// What a hook with values stands for when none of them is named.
    pub(super) fn settle(&mut self, value: Value) -> Value {
        let Type::Outcome(hook) = value.ty else { return value };
        let hook = &self.decls.hooks[hook];
        match (hook.mode, &hook.params[hook.values.clone()]) {
            (Mode::All, [only]) => {
                Value::new(seq(vec![value.node, load(FALSE, self.decls.results)]), only.ty)
            }
            _ => Value::new(value.node, hook.result()),
        }
    }

    /// The name, the reading and the type of each part of what `fired` leaves. The first part runs it.
    pub(super) fn outcome_parts(&self, fired: Node, hook: usize) -> Vec<(&'s str, Node, Type)> {
        let hook = &self.decls.hooks[hook];
        let values = (self.decls.results..).zip(&hook.params[hook.values.clone()]);
        let verdict = (if hook.mode == Mode::Veto { "passed" } else { "given" }, fired, hook.result());
        std::iter::once(verdict)
            .chain(values.map(|(at, value)| (value.name.text, load(FALSE, at), value.ty)))
            .collect()
    }

    pub(super) fn outcome_part(&mut self, fired: Node, hook: usize, name: Name<'s>) -> Checked<Value> {
        let mut parts = self.outcome_parts(fired, hook);
        let at = parts.iter().position(|part| part.0 == name.text).ok_or_else(|| {
            self.report.unknown(
                text!("value of this hook", "un valor de este gancho"),
                name,
                parts.iter().map(|part| part.0),
            )
        })?;
        let (_, reading, ty) = parts.swap_remove(at);
        Ok(Value::new(if at == 0 { reading } else { seq(vec![parts.swap_remove(0).1, reading]) }, ty))
    }

    fn message(&mut self, call: &'d Call<'s>) -> Checked<(MessageId, Vec<Node>)> {
        let messages = &self.decls.messages;
        let written = self.decls.pass_through(call.name, self.frame.view.env);
        let name = self.current(Sort::Message, written);
        self.report.uses("message", name);
        let (index, _, message) = messages.get_full(name.text).ok_or_else(|| {
            self.report.unknown(text!("message", "un mensaje"), name, messages.keys().copied())
        })?;
        self.used_messages[index] = true;
        let names: Vec<&str> = message.params.iter().map(|(name, _)| name.as_str()).collect();
        let mut args = Vec::new();
        for ((param, ty), given) in message.params.iter().zip(call.arrange(&names, self.report)?) {
            let given = given.ok_or_else(|| call.lacks(param, self.report))?;
            args.push(self.purely(|l| l.typed(given, Type::One(*ty))));
        }
        Ok((MessageId(index as u32), args.into_iter().collect::<Result<_, Reported>>()?))
    }

    pub(super) fn say(&mut self, call: &'d Call<'s>) -> Checked<Node> {
        let (message, args) = self.message(call)?;
        Ok(Node::Emit(self.site(call.name.span, SiteKind::Say(message)), args))
    }

    pub(super) fn ask(
        &mut self,
        call: &'d Call<'s>,
        options: &'d Expr<'s>,
        hint: Option<Type>,
    ) -> Checked<Value> {
        self.impure(call.name.span)?;
        let mut setup = Vec::new();
        let ((message, args), (options, ty)) =
            (self.message(call)?, self.kept_list(options, hint, &mut setup)?);
        let (any, site) =
            (nonzero(self.length(&options)), self.site(call.name.span, SiteKind::Ask(message, ty)));
        Ok(Value::one(
            then(setup, choose(any, Node::Ask { args, options: Box::new(options.node), site }, FALSE)),
            ty,
        ))
    }
}
