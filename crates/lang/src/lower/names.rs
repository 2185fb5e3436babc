//! Finds what a bare name stands for.
//!
//! - A small name is, in this order: the body's own variable, a template's parameter, the hook's variable, a
//!   `Get` with no parameters, or a `Single` table.
//! - A capital name is an ID of the kind expected, a constant, an ID that only one kind has, or a whole kind
//!   or table.

use rulepack_base::text;

use super::build::int;
use super::frame::{Bound, View};
use super::{Home, Lowerer, Value};
use crate::aliases::{NO_OWNER, Sort};
use crate::declare::{Binding, Type};
use crate::ir::Node;
use crate::report::{Checked, Reported, Sought, TYPE};
use crate::syntax::{Call, Expr, ExprKind, Name};
use crate::{Cell, KindId, Ty};

/// What a name in scope stands for.
pub(super) enum Meaning<'d, 's> {
    Bound(Bound<'s>),
    /// A parameter of the template being expanded.
    Parameter(&'d Binding<'s>),
}

/// The latest of `names` that is called `name`.
fn latest<'d, 's>(names: &[(&str, Bound<'s>)], name: &str) -> Option<Meaning<'d, 's>> {
    let (_, bound) = names.iter().rfind(|(known, _)| *known == name)?;
    Some(Meaning::Bound(bound.clone()))
}

impl<'d, 's> Lowerer<'d, 's> {
    /// The name that `name` stands for today, for a sort that has no owner.
    pub(super) fn current(&mut self, sort: Sort, name: Name<'s>) -> Name<'s> {
        self.decls.aliases.used(sort, NO_OWNER, name, self.report)
    }

    /// As [`Self::current`], with no note, for asking whether a name is of this sort at all.
    pub(super) fn filed(&self, sort: Sort, name: Name<'s>) -> &'s str {
        self.decls.aliases.filed(sort, NO_OWNER, name).text
    }

    /// The ID of `kind` that has or had this name. It notes nothing.
    pub(super) fn find_id(&self, kind: KindId, name: Name<'s>) -> Option<Cell> {
        let ids = &self.decls.kinds[kind.index()];
        ids.find(self.decls.aliases.filed(Sort::Id, ids.name, name).text)
    }

    pub(super) fn meaning(&self, name: &str) -> Option<Meaning<'d, 's>> {
        let View { floor, own, env, .. } = self.frame.view;
        if let Some(variable) = latest(&self.frame.scope[own..], name) {
            return Some(variable);
        }
        if let Some(binding) = self.decls.binding(name, env) {
            return Some(Meaning::Parameter(binding));
        }
        latest(&self.frame.scope[floor..own], name)
    }

    pub(super) fn name(&mut self, name: Name<'s>, hint: Option<Type>) -> Checked<Value> {
        match self.meaning(name.text) {
            Some(Meaning::Bound(bound)) => self.read_bound(bound, name),
            Some(Meaning::Parameter(binding)) => self.argument(binding, name),
            None if name.is_capital() => {
                let value = self.capital(name, hint)?;
                self.note_lack(&value, name);
                Ok(value)
            }
            None => self.global(name),
        }
    }

    fn read_bound(&mut self, bound: Bound<'s>, name: Name<'s>) -> Checked<Value> {
        match bound {
            Bound::Fixed(value) => Ok(value),
            Bound::Variable(local, ty) => Ok(Value::one(Node::Get(local), ty)),
            Bound::Buffer(local, ty, _) => {
                Ok(Value { node: Node::Get(local), ty: Type::List(ty), home: Home::BUFFER })
            }
            Bound::Outcome(parts) => {
                let word = name.text;
                let part = parts.first().map_or("", |part| part.name);
                let message = text!("`{word}` holds several values", "`{word}` contiene varios valores");
                let help = text!("pick one: `{word}.{part}`", "elige uno: `{word}.{part}`");
                Err(self.report.advise(TYPE, name.span, message, help))
            }
            Bound::Broken => Err(Reported),
        }
    }

    /// A template's argument is lowered anew at each use, with the names of that place in sight. That is how
    /// `Like = Stronger(target.hp < user.hp, 2)` can read the roles of a hook.
    fn argument(&mut self, binding: &'d Binding<'s>, name: Name<'s>) -> Checked<Value> {
        let Some(ty) = binding.ty else {
            let message =
                text!("a message or a trait is not a value", "un mensaje o un rasgo no es un valor");
            return Err(self.report.error(TYPE, name.span, message));
        };
        let (expr, env) = &binding.value;
        self.viewed(View { env: *env, ..self.frame.view }, |lowerer| lowerer.fitted(expr, ty))
    }

    fn global(&mut self, name: Name<'s>) -> Checked<Value> {
        if let Some(this) = self.frame.view.this.filter(|_| name.text == "this") {
            return Ok(Value::one(int(this.id), Ty::Id(this.kind)));
        }
        if let Some((index, current, _)) = self.decls.functions.get_full(self.filed(Sort::Function, name)) {
            // With `let power = 2` in sight, writing the `Get`'s new name `power` would read the variable.
            let name = if self.meaning(current).is_some() {
                self.decls.aliases.used_without_fix(Sort::Function, name, self.report)
            } else {
                self.current(Sort::Function, name)
            };
            return self.invoke(index, &Call { name, args: Vec::new() }, &[]);
        }
        self.single(name.text).ok_or_else(|| self.unknown_variable(name))
    }

    fn unknown_variable(&mut self, name: Name<'s>) -> Reported {
        let View { floor, env, .. } = self.frame.view;
        let mut in_sight: Vec<&str> = self.frame.scope[floor..].iter().map(|(name, _)| *name).collect();
        if let Some(env) = env {
            in_sight.extend(self.decls.envs[env].bindings.iter().map(|binding| binding.name));
        }
        in_sight.extend(self.decls.functions.keys().copied());
        in_sight.extend(self.decls.tables.values().filter_map(|table| table.single.as_deref()));
        // An editor shows a function with another icon than a variable.
        self.report.mentions.offer(name.text, "function", self.decls.functions.keys().copied());
        self.report.unknown(Sought::Variable, name, in_sight)
    }

    fn capital(&mut self, name: Name<'s>, hint: Option<Type>) -> Checked<Value> {
        let decls = self.decls;
        let expected = if let Some(Type::One(Ty::Id(kind))) = hint { Some(kind) } else { None };
        if let Some(kind) = expected.filter(|&kind| self.find_id(kind, name).is_some()) {
            return self.id(kind, name);
        }
        if let Some((index, _, value)) = decls.constants.get_full(self.filed(Sort::Constant, name)) {
            self.current(Sort::Constant, name);
            self.report.uses("constant", name);
            self.used_constants[index] = true;
            // A constant is lowered anew at each use, so that `Cures = [DAZE]` takes its kind from the place.
            let value = value.as_ref().ok_or(Reported)?;
            return self.apart(None, |lowerer| lowerer.expr(value, hint));
        }
        if let Some(kind) = expected {
            // It is unknown, and the error can tell which kind was wanted.
            return self.id(kind, name);
        }
        let kinds = self.kinds_with(name);
        let names_whole = decls.kinds.contains_key(name.text) || decls.tables.contains_key(name.text);
        match &kinds[..] {
            _ if names_whole && (kinds.is_empty() || matches!(hint, Some(Type::List(_)))) => self.whole(name),
            [only] => self.id(*only, name),
            [] => {
                let ids = decls.kinds.values().flat_map(|kind| kind.ids.keys());
                let known = decls.constants.keys().chain(decls.kinds.keys()).chain(ids).copied();
                Err(self.report.unknown(Sought::IdOrConstant, name, known))
            }
            several => {
                let kind_names: Vec<&str> =
                    several.iter().map(|kind| decls.kinds[kind.index()].name).collect();
                Err(self.ambiguous(name, &kind_names))
            }
        }
    }

    /// The kinds that have an ID of this name.
    fn kinds_with(&self, name: Name<'s>) -> Vec<KindId> {
        let all_kinds = (0..self.decls.kinds.len() as u32).map(KindId);
        all_kinds.filter(|&kind| self.find_id(kind, name).is_some()).collect()
    }

    /// The hint for expressions that must have one type. Where the place gives none, they tell each other.
    ///
    /// A game may name a new record as it likes. If its new robot is called `SAW`, then `[SAW, AXE]` in a rule
    /// set below it must still be a list of tools.
    pub(super) fn shared_hint(&self, exprs: &[&Expr<'s>], hint: Option<Type>) -> Option<Type> {
        if hint.is_some_and(|hint| hint != Type::Nothing) {
            return hint;
        }
        let mut choices = exprs.iter().map(|expr| self.possible_kinds(expr));
        // A first one that is clear gives its type to the rest, and needs no help.
        let Some(mut shared) = choices.next().filter(|kinds| kinds.len() > 1) else { return hint };
        for kinds in choices.filter(|kinds| !kinds.is_empty()) {
            shared.retain(|kind| kinds.contains(kind));
        }
        match shared[..] {
            [only] => Some(Type::One(Ty::Id(only))),
            _ => hint,
        }
    }

    /// The kinds that an expression could be of, if it is nothing but the name of an ID.
    fn possible_kinds(&self, expr: &Expr<'s>) -> Vec<KindId> {
        let ExprKind::Name(name) = expr.kind else { return Vec::new() };
        let is_id = name.is_capital()
            && self.meaning(name.text).is_none()
            && !self.decls.constants.contains_key(self.filed(Sort::Constant, name));
        if is_id { self.kinds_with(name) } else { Vec::new() }
    }

    pub(super) fn ambiguous(&mut self, name: Name<'s>, kinds: &[&str]) -> Reported {
        let word = name.text;
        let spellings: Vec<String> = kinds.iter().map(|kind| format!("`{kind}.{word}`")).collect();
        let choices = spellings.join(", ");
        let message = text!("`{word}` could mean several things", "`{word}` puede significar varias cosas");
        let help = text!("write one of {choices}", "escribe una de estas formas: {choices}");
        self.report.advise(TYPE, name.span, message, help)
    }

    pub(super) fn id(&mut self, kind: KindId, name: Name<'s>) -> Checked<Value> {
        let ids = &self.decls.kinds[kind.index()];
        let name = self.decls.aliases.used(Sort::Id, ids.name, name, self.report);
        self.report.uses(ids.name, name);
        let id = ids.require(name, self.report)?;
        Ok(Value::one(int(id), Ty::Id(kind)))
    }
}
