//! Calls to functions and hooks, messages, and questions.

use rulepack_base::text;

use super::build::{BLANK, STATE_START, choose, load, nonzero, seq, then};
use super::builtins::BUILTINS;
use super::frame::Bound;
use super::functions::Job;
use super::{Lowerer, Value};
use crate::aliases::Sort;
use crate::declare::{Decls, Hook, Mode, Type};
use crate::ir::{FuncId, Node};
use crate::report::{Checked, Report, Reported, Sought};
use crate::syntax::{Call, Expr, Name};
use crate::{MessageId, SiteKind, Ty};

/// Where a parameter's value comes from.
enum Supply<'d, 's> {
    Given(&'d Expr<'s>),
    /// The caller's variable of the same name.
    Inherited(Name<'s>),
    Default(&'d Expr<'s>),
}

/// A parameter of one call.
struct Argument<'d, 's> {
    name: &'s str,
    ty: Type,
    supply: Supply<'d, 's>,
}

/// The position of an argument that goes by a name which the function does not have now.
///
/// The rule set may have renamed the parameter. Or it calls `heal(b, by: self)`, and a pack has replaced
/// `heal` with a function whose parameters have other names.
fn former_position<'s>(
    decls: &Decls<'s>,
    function: &str,
    argument: Name<'s>,
    report: &mut Report,
) -> Option<usize> {
    decls.aliases.used(Sort::Argument, function, argument, report);
    let spellings = decls.aliases.spellings(Sort::Argument, function, argument.text);
    let is_meant = |name: &&str| *name == argument.text || spellings.contains(name);
    let mut latest_first = decls.parameter_names.get(function)?.iter().rev();
    latest_first.find_map(|names| names.iter().position(is_meant))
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
            None => {
                let known = functions.keys().chain(BUILTINS).copied();
                Err(self.report.unknown(Sought::Function, call.name, known))
            }
        }
    }

    /// Calls the `Get` or the `Do` at `index`.
    pub(super) fn invoke(
        &mut self,
        index: usize,
        call: &Call<'s>,
        given: &[Option<&'d Expr<'s>>],
    ) -> Checked<Value> {
        let (signature, _) = &self.decls.functions[index];
        let span = call.name.span;
        self.report.uses("function", call.name);
        if !signature.pure {
            self.impure(span)?;
        }
        let callee = self.defined_function(index, span)?;
        let mut arguments = Vec::new();
        for (at, (param, &ty)) in signature.params.iter().zip(callee.params.iter()).enumerate() {
            let supply = match (given.get(at), &param.default) {
                (Some(Some(expr)), _) => Supply::Given(expr),
                (_, Some(default)) => Supply::Default(default),
                _ => return Err(call.lacks(param.name.text, self.report)),
            };
            arguments.push(Argument { name: param.name.text, ty, supply });
        }
        let mut setup = Vec::new();
        // A `Do` may store what it is given, so passing it an ID counts as assigning that ID.
        let args = self.assigning(!signature.pure, |lowerer| lowerer.arguments(arguments, &mut setup))?;
        self.frame.allocates |= callee.allocates;
        let node = then(setup, Node::Call(callee.id, args, self.plain(span)));
        Ok(Value { node, ty: callee.result, home: callee.home })
    }

    fn arguments(&mut self, arguments: Vec<Argument<'d, 's>>, setup: &mut Vec<Node>) -> Checked<Vec<Node>> {
        // A default may use the parameters before it, as in `Do heal(b: Battler, amount: Int = b.max_hp)`.
        // They are then kept in variables, so that none is worked out twice.
        let has_default = arguments.iter().any(|argument| matches!(argument.supply, Supply::Default(_)));
        let mut values: Vec<(&str, Value)> = Vec::with_capacity(arguments.len());
        for Argument { name, ty, supply } in arguments {
            let mut value = match supply {
                Supply::Given(expr) => self.fitted(expr, ty)?,
                Supply::Inherited(variable) => {
                    let inherited = self.name(variable, Some(ty))?;
                    self.coerce(inherited, ty, variable.span)?
                }
                Supply::Default(expr) => self.apart(None, |lowerer| {
                    for (earlier, value) in &values {
                        lowerer.bind(earlier, Bound::Fixed(value.clone()));
                    }
                    lowerer.fitted(expr, ty)
                })?,
            };
            if has_default {
                value = self.kept(value, setup);
            }
            values.push((name, value));
        }
        Ok(values.into_iter().map(|(_, value)| value.node).collect())
    }

    /// `fire`, or `run` for one effect.
    pub(super) fn fire(&mut self, call: &'d Call<'s>, effect: Option<&'d Expr<'s>>) -> Checked<Value> {
        let hooks = &self.decls.hooks;
        let span = call.name.span;
        let name = self.current(Sort::Hook, call.name);
        let Some((index, _, hook)) = hooks.get_full(name.text) else {
            return Err(self.report.unknown(Sought::Hook, call.name, hooks.keys().copied()));
        };
        self.report.uses("hook", call.name);
        self.fired[index] = true;
        if !hook.pure {
            self.impure(span)?;
        }
        let arguments = self.hook_arguments(hook, call)?;
        let mut setup = Vec::new();
        let mut args = self.assigning(!hook.pure, |lowerer| lowerer.arguments(arguments, &mut setup))?;
        let mut function = FuncId(index as u32);
        // `run Eat(b) of b.item` calls a second form of the hook, which takes the ID as its last argument.
        if let Some(effect) = effect {
            let value = self.assigning(false, |lowerer| lowerer.expr(effect, None))?;
            let Type::One(Ty::Id(kind)) = value.ty else {
                return Err(self.mismatch(value.ty, text!("an ID", "un ID"), effect.span));
            };
            args.push(value.node);
            function = self.defer(Job::Run(index, kind));
        }
        let node = then(setup, Node::Call(function, args, self.plain(span)));
        let ty = if hook.values.is_empty() { hook.result() } else { Type::Outcome(index) };
        Ok(Value::new(node, ty))
    }

    fn hook_arguments(&mut self, hook: &'d Hook<'s>, call: &'d Call<'s>) -> Checked<Vec<Argument<'d, 's>>> {
        let names: Vec<&str> = hook.params.iter().map(|param| param.name.text).collect();
        call.warn_of_swaps(&names, self.report);
        let given = call.arrange(&names, self.report)?;
        let mut arguments = Vec::new();
        for (at, param) in hook.params.iter().enumerate() {
            let name = param.name.text;
            let variable = Name { text: name, span: call.name.span };
            let inherited = self.meaning(name).map(|_| Supply::Inherited(variable));
            let default = param.default.as_ref().map(Supply::Default);
            // A role such as `user` passes from one hook to the next. But a value such as `power: Num = 1`
            // starts afresh, even if the caller has a `power` of its own.
            let implied =
                if hook.values.contains(&at) { default.or(inherited) } else { inherited.or(default) };
            let Some(supply) = given[at].map(Supply::Given).or(implied) else {
                return Err(call.lacks(name, self.report));
            };
            arguments.push(Argument { name, ty: param.ty, supply });
        }
        Ok(arguments)
    }

    /// What a hook with values stands for when none of them is named.
    pub(super) fn settle(&mut self, value: Value) -> Value {
        let Type::Outcome(index) = value.ty else { return value };
        let hook = &self.decls.hooks[index];
        match hook.only_value() {
            Some(only) => Value::new(seq(vec![value.node, load(STATE_START, self.decls.results)]), only.ty),
            None => Value::new(value.node, hook.result()),
        }
    }

    /// Each part of what `fired` leaves, by name. Reading the first part runs the hook.
    ///
    /// A function has one result, which is the verdict or the gift. So a hook leaves its values in fixed
    /// cells.
    pub(super) fn outcome_parts(&self, fired: Node, index: usize) -> Vec<(&'s str, Value)> {
        let hook = &self.decls.hooks[index];
        let result_name = if hook.mode == Mode::Veto { "passed" } else { "given" };
        let mut parts = vec![(result_name, Value::new(fired, hook.result()))];
        for (address, value) in (self.decls.results..).zip(&hook.params[hook.values.clone()]) {
            parts.push((value.name.text, Value::new(load(STATE_START, address), value.ty)));
        }
        parts
    }

    /// `fire Multipliers().power`.
    pub(super) fn outcome_part(&mut self, fired: Node, hook: usize, name: Name<'s>) -> Checked<Value> {
        let mut parts = self.outcome_parts(fired, hook);
        let names = parts.iter().map(|(name, _)| *name);
        let at = self.report.position(Sought::ValueOfHook, name, names)?;
        let (_, wanted) = parts.swap_remove(at);
        if at == 0 {
            return Ok(wanted);
        }
        let (_, run_hook) = parts.swap_remove(0);
        Ok(Value::new(seq(vec![run_hook.node, wanted.node]), wanted.ty))
    }

    fn message(&mut self, call: &'d Call<'s>) -> Checked<(MessageId, Vec<Node>)> {
        let messages = &self.decls.messages;
        let written = self.decls.pass_through(call.name, self.frame.view.env);
        let name = self.current(Sort::Message, written);
        self.report.uses("message", name);
        let Some((index, _, message)) = messages.get_full(name.text) else {
            return Err(self.report.unknown(Sought::Message, name, messages.keys().copied()));
        };
        self.used_messages[index] = true;
        let names: Vec<&str> = message.params.iter().map(|(name, _)| name.as_str()).collect();
        let mut args = Vec::new();
        for ((param, ty), given) in message.params.iter().zip(call.arrange(&names, self.report)?) {
            let given = given.ok_or_else(|| call.lacks(param, self.report))?;
            // A quiet run leaves out the whole `say`, so its values must have no effects.
            args.push(self.purely(|lowerer| lowerer.typed(given, Type::One(*ty))));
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
        let (message, args) = self.message(call)?;
        let (list, ty) = self.kept_list(options, hint, &mut setup)?;
        let has_options = nonzero(self.length(&list));
        let site = self.site(call.name.span, SiteKind::Ask(message, ty));
        let question = Node::Ask { args, options: Box::new(list.node), site };
        Ok(Value::one(then(setup, choose(has_options, question, BLANK)), ty))
    }
}
